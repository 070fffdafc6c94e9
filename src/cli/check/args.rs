//! The flags of `segdist check`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueEnum};

use crate::audit::stored::ScalarType;
use crate::cli::args::{EncodingArgs, Format, GridArgs, OutputArgs};
use crate::cli::output::{name_of, names_folder, require_room_for_picture};
use crate::level::job::kept_offset;
use crate::level::{Length, Plane, Reader, Role, Rules, Storage};
use crate::text::number;

#[derive(Clone, Copy, ValueEnum)]
enum PlaneName {
    Xy,
    Xz,
    Yz,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Level files, or - for stdin. The format is recognised by content
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Draw the level and its findings. For many files, or with a final /, a folder
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// List at most N findings for each file [default: 20 in a table, else 1000]
    #[arg(long, value_name = "N")]
    max_findings: Option<usize>,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Exit with 0 even if there are error findings
    #[arg(long)]
    pub exit_zero: bool,
    /// Print only the files that fail, each with its reason, and the totals
    #[arg(long, short)]
    pub quiet: bool,
    /// Project 3D input onto a plane
    #[arg(long, value_enum)]
    plane: Option<PlaneName>,
    /// Read a grid of characters or numbers. Each symbol is a layer, and # is solid unless --solid
    /// is given
    #[arg(long)]
    tiles: bool,
    /// The side of a cell in a grid or Moving AI map [default: 1]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, value_parser = tile_size)]
    tile_size: Option<f64>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    pub output: OutputArgs,

    /// Flag agents nearer than R to a wall, inside a solid, or off the floor
    #[arg(long, value_name = "R", allow_hyphen_values = true, help_heading = "Rules")]
    radius: Option<Length>,
    /// Flag goals that an agent of the radius can't get to from the start
    #[arg(long, help_heading = "Rules")]
    reach: bool,
    /// Flag vertices nearer than T to an edge that they don't touch, and edges shorter than T
    #[arg(long, value_name = "T", allow_hyphen_values = true, help_heading = "Rules")]
    near_miss: Option<Length>,
    /// Flag walls that face each other across open space narrower than W
    #[arg(long, value_name = "W", allow_hyphen_values = true, help_heading = "Rules")]
    min_gap: Option<Length>,
    /// Flag edges that cross
    #[arg(long, help_heading = "Rules")]
    crossings: bool,
    /// Flag what breaks once coordinates are stored as f32, or on a grid of scale N
    #[arg(long, value_name = "f32|N", help_heading = "Rules")]
    survive: Option<String>,
    /// Move the level by this much before storing it
    #[arg(
        long,
        value_name = "X,Y[,Z]",
        allow_hyphen_values = true,
        requires = "survive",
        help_heading = "Rules"
    )]
    offset: Option<String>,

    /// Treat a layer as walls and obstacles (repeatable)
    #[arg(long, value_name = "LAYER", allow_negative_numbers = true, help_heading = "Layers")]
    solid: Vec<String>,
    /// Treat a layer as walkable area (repeatable)
    #[arg(long, value_name = "LAYER", allow_negative_numbers = true, help_heading = "Layers")]
    floor: Vec<String>,
    /// Treat a layer as agents and their paths (repeatable)
    #[arg(long, value_name = "LAYER", allow_negative_numbers = true, help_heading = "Layers")]
    agent: Vec<String>,
    /// Start at a layer's first shape, with its others as goals. Implies --reach [default: start,
    /// player, spawn or spawns]
    #[arg(long, value_name = "LAYER", allow_negative_numbers = true, help_heading = "Layers")]
    start: Vec<String>,
    /// Treat a layer as goals (repeatable). Implies --reach [default: goal, exit, treasure and
    /// their plurals]
    #[arg(long, value_name = "LAYER", allow_negative_numbers = true, help_heading = "Layers")]
    goal: Vec<String>,
    /// Check only this layer (repeatable)
    #[arg(long, value_name = "LAYER", allow_negative_numbers = true, help_heading = "Layers")]
    layer: Vec<String>,
    /// The property or column that names each shape's or tile's layer
    #[arg(long, value_name = "KEY", help_heading = "Layers")]
    layer_key: Option<String>,
}

impl CheckArgs {
    pub fn plane(&self) -> Option<Plane> {
        self.plane.map(|name| match name {
            PlaneName::Xy => Plane::Xy,
            PlaneName::Xz => Plane::Xz,
            PlaneName::Yz => Plane::Yz,
        })
    }

    pub fn reader(&self, rules: &Rules) -> Result<Reader> {
        let mut reader = Reader::new().with_rules(rules);
        if let Some(key) = &self.layer_key {
            reader = reader.with_layer_key(key);
        }
        if let Some(label) = &self.encoding.label {
            reader = reader.with_encoding(label).context("--encoding")?;
        }
        if let Some(size) = self.tile_size {
            reader = reader.with_tile_size(size);
        }
        Ok(if self.tiles { reader.with_tiles() } else { reader })
    }

    /// The offset, in the coordinates that are left after projecting.
    fn offset(&self) -> Result<[f64; 3]> {
        let cells = self.offset.as_deref().unwrap_or("0,0").split(',');
        let numbers =
            cells.map(|cell| number::finite(cell).map_err(|fault| anyhow!("--offset: {cell:?} {fault}")));
        kept_offset(&numbers.collect::<Result<Vec<f64>>>()?, self.plane())
            .context("--offset needs X,Y or X,Y,Z")
    }

    pub fn rules(&self) -> Result<Rules> {
        let listed = self.max_findings.unwrap_or(if self.output.format == Format::Table { 20 } else { 1000 });
        let mut rules = Rules::default().with_max_findings(listed);
        for (layers, role) in [
            (&self.solid, Role::Solid),
            (&self.floor, Role::Floor),
            (&self.agent, Role::Agent),
            (&self.start, Role::Start),
            (&self.goal, Role::Goal),
        ] {
            for layer in layers {
                rules = rules.with_role(layer, role);
            }
        }
        for layer in &self.layer {
            rules = rules.with_layer(layer);
        }
        if let Some(grid) = self.grid.grid(ScalarType::F64)? {
            rules = rules.with_grid(grid);
        }
        if let Some(radius) = &self.radius {
            rules = rules.with_radius(radius.clone());
        }
        if let Some(threshold) = &self.near_miss {
            rules = rules.with_near_miss(threshold.clone());
        }
        if let Some(width) = &self.min_gap {
            rules = rules.with_min_gap(width.clone());
        }
        if self.reach {
            rules = rules.with_reach();
        }
        if self.crossings {
            rules = rules.with_crossings();
        }
        let storage = match self.survive.as_deref().map(|text| (text, text.parse::<u64>())) {
            None => return Ok(rules),
            Some((text, _)) if text.eq_ignore_ascii_case("f32") => Storage::F32,
            Some((_, Ok(scale @ 1..))) => Storage::Grid(self.grid.with_scale(scale)?),
            Some((text, _)) => bail!("--survive takes f32 or a whole scale of at least 1, not {text:?}"),
        };
        Ok(rules.with_survival(storage, self.offset()?))
    }

    /// Where each file's picture goes.
    pub fn pictures(&self) -> Result<Vec<Option<PathBuf>>> {
        let Some(folder) = self.svg.as_ref().filter(|path| self.files.len() > 1 || names_folder(path)) else {
            self.svg.as_deref().map(require_room_for_picture).transpose()?;
            return Ok(vec![self.svg.clone(); self.files.len()]);
        };
        fs::create_dir_all(folder).with_context(|| {
            format!("--svg needs a folder for many files, and can't make {}", folder.display())
        })?;
        let mut taken = HashSet::new();
        let unique = |file: &PathBuf| {
            let names = (1..).map(|copy| {
                if copy == 1 { format!("{}.svg", stem(file)) } else { format!("{}-{copy}.svg", stem(file)) }
            });
            names.into_iter().find(|name| taken.insert(name.to_lowercase())).map(|name| folder.join(name))
        };
        Ok(self.files.iter().map(unique).collect())
    }
}

fn tile_size(text: &str) -> Result<f64, &'static str> {
    number::finite_without_comma(text).ok().filter(|&size| size > 0.0).ok_or("expected a positive number")
}

pub fn stem(path: &Path) -> String {
    Path::new(&name_of(path)).file_stem().unwrap_or_default().to_string_lossy().into()
}
