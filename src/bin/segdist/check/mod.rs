//! `segdist check`.

mod picture;
mod print;
mod view;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use rayon::prelude::*;
use segdist::level::{Length, Level, Report, Role, Rules, Storage};

use crate::Outcome;
use crate::args::{Format, GridArgs, OutputArgs, ScalarType};
use crate::output::{Output, name_of, open, progress, protect, tell};
use crate::read::level::{self, Kind, Sketch};
use crate::read::{number, require_size};

#[derive(Clone, Copy, ValueEnum)]
enum Plane {
    Xy,
    Xz,
    Yz,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Level files, or - for stdin. The format is recognised by content
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Draw the level and its findings. For many files, a folder
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// List at most N findings for each file [default: 20 in a table, else 1000]
    #[arg(long, value_name = "N")]
    max_findings: Option<usize>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Exit with 0 even if there are error findings
    #[arg(long)]
    exit_zero: bool,
    /// Project 3D input onto a plane
    #[arg(long, value_enum)]
    plane: Option<Plane>,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    output: OutputArgs,

    /// Flag agents nearer than R to a wall, inside a solid, or off the floor
    #[arg(long, value_name = "R", allow_hyphen_values = true, help_heading = "Rules")]
    radius: Option<Length>,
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
    #[arg(long, value_name = "LAYER", help_heading = "Layers")]
    solid: Vec<String>,
    /// Treat a layer as walkable area (repeatable)
    #[arg(long, value_name = "LAYER", help_heading = "Layers")]
    floor: Vec<String>,
    /// Treat a layer as agents and their paths (repeatable)
    #[arg(long, value_name = "LAYER", help_heading = "Layers")]
    agent: Vec<String>,
    /// Check only this layer (repeatable)
    #[arg(long, value_name = "LAYER", help_heading = "Layers")]
    layer: Vec<String>,
    /// The property or column that names each shape's layer
    #[arg(long, value_name = "KEY", help_heading = "Layers")]
    layer_key: Option<String>,
}

/// A level that was read and checked.
struct Checked {
    report: Report,
    warnings: Vec<String>,
}

struct FileResult {
    name: String,
    outcome: Outcome,
    checked: Result<Checked, String>,
}

impl CheckArgs {
    fn axes(&self) -> Option<[usize; 2]> {
        self.plane.map(|plane| match plane {
            Plane::Xy => [0, 1],
            Plane::Xz => [0, 2],
            Plane::Yz => [1, 2],
        })
    }

    /// The offset, in the coordinates that are left after projecting.
    fn offset(&self) -> Result<[f64; 3]> {
        let cells = self.offset.as_deref().unwrap_or("0,0").split(',');
        let numbers =
            cells.map(|cell| number::finite(cell).map_err(|fault| anyhow!("--offset: {cell:?} {fault}")));
        match (&numbers.collect::<Result<Vec<f64>>>()?[..], self.axes()) {
            (&[x, y], _) => Ok([x, y, 0.0]),
            (&[x, y, z], None) => Ok([x, y, z]),
            (spatial @ [_, _, _], Some([i, j])) => Ok([spatial[i], spatial[j], 0.0]),
            _ => bail!("--offset needs X,Y or X,Y,Z"),
        }
    }

    fn rules(&self) -> Result<Rules> {
        let listed = self.max_findings.unwrap_or(if self.output.format == Format::Table { 20 } else { 1000 });
        let mut rules = Rules::default().with_max_findings(listed);
        for (layers, role) in
            [(&self.solid, Role::Solid), (&self.floor, Role::Floor), (&self.agent, Role::Agent)]
        {
            rules = layers.iter().fold(rules, |rules, layer| rules.with_role(layer, role));
        }
        rules = self.layer.iter().fold(rules, |rules, layer| rules.with_layer(layer));
        rules = self.grid.grid(ScalarType::F64)?.into_iter().fold(rules, Rules::with_grid);
        rules = self.radius.clone().into_iter().fold(rules, Rules::with_radius);
        rules = self.near_miss.clone().into_iter().fold(rules, Rules::with_near_miss);
        rules = self.min_gap.clone().into_iter().fold(rules, Rules::with_min_gap);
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
    fn pictures(&self) -> Result<Vec<Option<PathBuf>>> {
        let Some(folder) = self.svg.as_ref().filter(|path| self.files.len() > 1 || path.is_dir()) else {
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

fn stem(path: &Path) -> String {
    Path::new(&name_of(path)).file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn run(args: &CheckArgs) -> Result<Outcome> {
    let (rules, pictures) = (args.rules()?, args.pictures()?);
    protect(&args.files, pictures.iter().flatten().chain(&args.output.output))?;
    let mut output = args.output.create()?;
    let bar =
        if args.files.len() > 1 { progress(args.files.len() as u64, "files") } else { ProgressBar::hidden() };
    let check = |(path, picture): (&PathBuf, &Option<PathBuf>)| {
        let checked =
            check_file(args, &rules, path, picture.as_deref()).map_err(|error| format!("{error:#}"));
        bar.inc(1);
        FileResult {
            name: name_of(path),
            outcome: checked.as_ref().map_or(Outcome::BadInput, |checked| checked.outcome(args)),
            checked,
        }
    };
    let results: Vec<FileResult> = args.files.par_iter().zip(&pictures).map(check).collect();
    bar.finish_and_clear();

    print::print(&mut output, args.output.format, &results)?;
    output.finish()?;
    for FileResult { name, outcome, checked } in &results {
        match checked {
            Err(error) => tell(format_args!("{name}: {error}")),
            Ok(_) if *outcome == Outcome::BadInput => {
                tell(format_args!("{name}: no rule was run, because the level is 3D; pass --plane"))
            }
            Ok(_) => {}
        }
    }
    let worst = results.iter().map(|result| result.outcome).max();
    Ok(worst.filter(|&outcome| !(args.exit_zero && outcome == Outcome::Failed)).unwrap_or(Outcome::Passed))
}

impl Checked {
    fn outcome(&self, args: &CheckArgs) -> Outcome {
        if !self.report.not_run().is_empty() && self.report.counts().next().is_none() {
            return Outcome::BadInput;
        }
        let has_findings =
            self.report.counts().any(|(rule, count)| count > 0 && (rule.is_error() || args.deny_warnings));
        Outcome::failed_if(has_findings || (args.deny_warnings && !self.warnings.is_empty()))
    }
}

fn check_file(args: &CheckArgs, rules: &Rules, path: &Path, picture: Option<&Path>) -> Result<Checked> {
    require_size(fs::metadata(path).map_or(0, |metadata| metadata.len()), level::MAX_FILE_BYTES)?;
    let mut sketch = level::read(open(path)?, &stem(path), args.layer_key.as_deref())?;
    if let Some([i, j]) = args.axes() {
        if j == 2 && !sketch.is_spatial() {
            bail!("the level has no z, so --plane would flatten it to a line");
        }
        sketch.points.iter_mut().for_each(|p| *p = [p[i], p[j], 0.0]);
    }
    let mut warnings = sketch.warnings(&args.layer);
    let is_spatial = sketch.is_spatial() && args.plane.is_none();
    let (report, sketch) = if is_spatial {
        check_sketch::<3>(sketch, rules, picture)?
    } else {
        check_sketch::<2>(sketch, rules, picture)?
    };
    warnings.extend_from_slice(report.warnings());
    warnings.extend(
        report.not_run().iter().map(|rule| {
            format!("the {rule} rule was not run: it needs a plane, so pass --plane xy, xz or yz")
        }),
    );
    if let Some(sketch) = sketch {
        let mut file = Output::create(picture)?;
        write!(file, "{}", picture::draw(&name_of(path), &sketch, &report)?)?;
        file.finish()?;
    }
    Ok(Checked { report, warnings })
}

/// Gives the sketch back if it will be drawn. Otherwise it is freed before the rules run.
fn check_sketch<const D: usize>(
    sketch: Sketch,
    rules: &Rules,
    picture: Option<&Path>,
) -> Result<(Report, Option<Sketch>)> {
    let mut level = Level::<D>::new();
    for shape in &sketch.shapes {
        let runs: Vec<Vec<[f64; D]>> = sketch
            .runs(shape)
            .map(|run| run.iter().map(|p| std::array::from_fn(|i| p[i])).collect())
            .collect();
        match shape.kind {
            Kind::Line => level.add_polyline(&sketch.layers[shape.layer], &shape.id, &runs[0])?,
            Kind::Polygon => level.add_polygon(&sketch.layers[shape.layer], &shape.id, &runs)?,
        }
    }
    let sketch = picture.is_some().then_some(sketch);
    Ok((level.check(rules)?, sketch))
}
