//! The settings of a check. Each field is a flag, a member of the bindings' JSON and a Python keyword.

use std::cell::Cell;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value};

use super::Checker;
use super::baseline::Baseline;
use super::values::{
    BaselineSource, DoorAndKey, Heights, LayerAndRadius, MinArea, OffsetNumbers, Parsed, Point, Rectangle,
    TileSize, doors, kinds, names, points, switch, thicknesses,
};
#[cfg(feature = "cli")]
use super::values::{DOUBTS, PLANES, ROUNDINGS, may_be_negative, one_of};
use crate::level::read::WallBits;
use crate::level::settings::layer_name::LayerName;
use crate::level::settings::procedure::Procedure;
use crate::level::{DoubtKind, Length, Plane, Reader, Role, Rules, Storage};
use crate::text::{Encoding, Spelling, excerpt};
use crate::{Error, Grid, Rounding};

/// Those of [`CheckSettings`]. A test compares them with the flags.
#[rustfmt::skip]
const FIELDS: [&str; 43] = [
    "max_findings", "deny_warnings", "allow", "baseline", "level", "plane", "heights", "tiles", "tile_size", "wall_bits",
    "member", "encoding", "scale", "rounding", "weld", "bounds", "radius", "reach", "start_at", "goal_at", "within", "route",
    "diagonal", "connected", "min_area", "near_miss", "min_gap", "crossings", "survive", "offset", "solid", "floor", "agent",
    "open", "strict", "start", "goal", "door", "thicken", "optional", "layer", "layer_key", "tile_layer",
];

// A field that `checker` doesn't read fails the lint for dead code.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(mut_args = may_be_negative))]
#[serde(default, deny_unknown_fields)]
pub struct CheckSettings {
    /// List at most N findings for each file [default: 20 in a table, else 1000]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_findings: Option<Parsed<usize>>,
    /// Fail on warnings too
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(deserialize_with = "switch")]
    deny_warnings: bool,
    /// Let a level pass in spite of doubts of this kind (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", value_parser = one_of(&DOUBTS)))]
    #[serde(deserialize_with = "kinds")]
    allow: Vec<Parsed<DoubtKind>>,
    /// Accept the findings that an earlier report of --format json lists
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    pub baseline: Option<BaselineSource>,
    /// Of a file that has several levels, check only this one: its name, or its number from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    level: Option<Parsed<String>>,
    /// Project 3D input onto a plane
    #[cfg_attr(feature = "cli", arg(long, value_parser = one_of(&PLANES)))]
    plane: Option<Parsed<Plane>>,
    /// With --plane, check one storey: the floors from height LO to HI, and the solids strictly between
    #[cfg_attr(feature = "cli", arg(long, value_name = "LO..HI", allow_hyphen_values = true))]
    heights: Option<Parsed<Heights>>,
    /// Read a grid: characters, numbers, a JSON array or a PNG. Each symbol or colour is a layer, and
    /// # and black are solid unless they have another role
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(deserialize_with = "switch")]
    tiles: bool,
    /// The side of a cell in a grid or Moving AI map [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    tile_size: Option<Parsed<TileSize>>,
    /// Read a maze whose cells are numbers or hex digits. Their bits, from the lowest, are walls on these sides.
    /// Implies --tiles
    #[cfg_attr(feature = "cli", arg(long, value_name = "NESW"))]
    wall_bits: Option<Parsed<WallBits>>,
    /// Read the grid in this member of a JSON object. Implies --tiles
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    member: Option<Parsed<String>>,
    /// The encoding of input without a byte-order mark, such as windows-1252 [default: utf-8]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LABEL"))]
    encoding: Option<Parsed<Encoding>>,
    /// Map coordinates to integers first, by multiplying by N and rounding
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    scale: Option<Parsed<Grid>>,
    /// How the mapping rounds ties [default: even]
    #[cfg_attr(feature = "cli", arg(long, value_parser = one_of(&ROUNDINGS)))]
    rounding: Option<Parsed<Rounding>>,
    /// Close cracks first: join vertices of floors and solids that are within T, and bend edges through them
    #[cfg_attr(feature = "cli", arg(long, value_name = "T"))]
    weld: Option<Parsed<Length>>,

    /// End open space at this rectangle
    #[cfg_attr(feature = "cli", arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true))]
    bounds: Option<Parsed<Rectangle>>,

    /// Flag agents nearer than R to a wall, inside a solid, or off the floor
    #[cfg_attr(feature = "cli", arg(long, value_name = "R", help_heading = "Rules"))]
    radius: Option<Parsed<Length>>,
    /// Flag goals that an agent of the radius can't get to from the start
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    #[serde(deserialize_with = "switch")]
    reach: bool,
    /// Start at a point, in world units. Implies --reach
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "X,Y", help_heading = "Rules", allow_hyphen_values = true)
    )]
    start_at: Option<Parsed<Point>>,
    /// Treat a point as a goal (repeatable). Implies --reach
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "X,Y", help_heading = "Rules", allow_hyphen_values = true)
    )]
    #[serde(deserialize_with = "points")]
    goal_at: Vec<Parsed<Point>>,
    /// Count a goal or key as reached if the agent's rim gets within D of it, walls or not. Implies --reach
    #[cfg_attr(feature = "cli", arg(long, value_name = "D", help_heading = "Rules"))]
    within: Option<Parsed<Length>>,
    /// Give a certified route to each goal that is reached, and draw it. Implies --reach
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    #[serde(deserialize_with = "switch")]
    route: bool,
    /// Let an agent with no radius step between open tiles that share only a corner
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    #[serde(deserialize_with = "switch")]
    diagonal: bool,
    /// Flag pockets: parts of open space that are sealed off from the main one, or that an agent of the radius
    /// has room in but can't get to
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    #[serde(deserialize_with = "switch")]
    connected: bool,
    /// Ignore pockets of less area than A. Implies --connected
    #[cfg_attr(feature = "cli", arg(long, value_name = "A", help_heading = "Rules"))]
    min_area: Option<Parsed<MinArea>>,
    /// Flag vertices nearer than T to an edge that they don't touch, and edges shorter than T
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", help_heading = "Rules"))]
    near_miss: Option<Parsed<Length>>,
    /// Flag walls that face each other across open space narrower than W
    #[cfg_attr(feature = "cli", arg(long, value_name = "W", help_heading = "Rules"))]
    min_gap: Option<Parsed<Length>>,
    /// Flag edges that cross
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    #[serde(deserialize_with = "switch")]
    crossings: bool,
    /// Flag what breaks once coordinates are stored as f32, or on a grid of scale N
    #[cfg_attr(feature = "cli", arg(long, value_name = "f32|N", help_heading = "Rules"))]
    survive: Option<Parsed<Storage>>,
    /// Move the level by this much before storing it
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y[,Z]", help_heading = "Rules"))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true, requires = "survive"))]
    offset: Option<Parsed<OffsetNumbers>>,

    /// Treat a layer as walls and obstacles (repeatable). Any LAYER may be a range, such as 1..30 or #000000..#7f7f7f
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    solid: Vec<String>,
    /// Treat a layer as walkable area (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    floor: Vec<String>,
    /// Treat a layer as agents and their paths (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    agent: Vec<String>,
    /// Say that a layer blocks nothing (repeatable) [default: a grid's ground]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    open: Vec<String>,
    /// Treat the lines, polygons and cells of layers that have no role as solid
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Layers"))]
    #[serde(deserialize_with = "switch")]
    strict: bool,
    /// Start at a layer's first shape, with its others as goals. Implies --reach [default: start,
    /// player, spawn or spawns]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    start: Vec<String>,
    /// Treat a layer as goals (repeatable). Implies --reach [default: goal, exit, treasure and
    /// their plurals]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    goal: Vec<String>,
    /// Keep the layer DOOR solid until the agent reaches a shape of the layer KEY (repeatable). Implies
    /// --reach
    #[cfg_attr(feature = "cli", arg(long, value_name = "DOOR=KEY", help_heading = "Layers"))]
    #[serde(deserialize_with = "doors")]
    door: Vec<Parsed<DoorAndKey>>,
    /// Make a layer's points discs of radius R, and its lines capsules (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER=R", help_heading = "Layers"))]
    #[serde(deserialize_with = "thicknesses")]
    thicken: Vec<Parsed<LayerAndRadius>>,
    /// Let a file lack a layer that another flag names (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    optional: Vec<String>,
    /// Check only this layer (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYER", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    layer: Vec<String>,
    /// The property or column that names each shape's or tile's layer, or gid for Tiled's tile ids.
    /// If repeated, the first that a shape has counts
    #[cfg_attr(feature = "cli", arg(long, value_name = "KEY", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    layer_key: Vec<String>,
    /// With --layer-key, take tiles only from this tile layer (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "Layers"))]
    #[serde(deserialize_with = "names")]
    tile_layer: Vec<String>,
}

impl Checker {
    /// Takes a JSON object with a member for each flag of `segdist check`, as the bindings do.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] for an unknown name or a bad value.
    ///
    /// ```
    /// let checker = segdist::level::Checker::from_json(r#"{"reach": true, "radius": 0.5}"#)?;
    /// assert!(!checker.open("examples/data/rooms.geojson")?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn from_json(settings: &str) -> Result<Self, Error> {
        CheckSettings::from_json(settings, Spelling::Member)?.checker(Spelling::Member)
    }
}

impl CheckSettings {
    /// A member that is null counts as absent. It is named as the field is, or as the `spelling` has it.
    pub fn from_json(text: &str, spelling: Spelling) -> Result<Self, Error> {
        let members: Map<String, Value> = serde_json::from_str(text)
            .map_err(|error| Error::invalid(format!("the settings must be a JSON object: {error}")))?;
        let mut fields = Vec::new();
        for (name, value) in &members {
            let Some(field) =
                FIELDS.into_iter().find(|field| field == name || spelling.member(field) == *name)
            else {
                let choices: Vec<String> = FIELDS.into_iter().map(|field| spelling.member(field)).collect();
                let (unknown, choices) = (excerpt(name.as_bytes()), choices.join(", "));
                return Err(Error::invalid(format!("there is no setting {unknown}; choose from {choices}")));
            };
            fields.push((name.as_str(), field, value));
        }
        let current = Cell::new("");
        let members = fields.into_iter().map(|(name, field, value)| {
            current.set(name);
            (field, value)
        });
        Self::deserialize(MapDeserializer::new(members))
            .map_err(|error: serde_json::Error| Error::invalid(format!("{} {error}", current.get())))
    }

    pub fn checker(self, spelling: Spelling) -> Result<Checker, Error> {
        let reader = Reader {
            layer_keys: self.layer_key.clone(),
            tile_layers: self.tile_layer.clone(),
            encoding: self.encoding.map(|encoding| encoding.0).unwrap_or_default(),
            is_grid: self.tiles || self.wall_bits.is_some() || self.member.is_some(),
            wall_bits: self.wall_bits.map(|sides| sides.0),
            member: self.member.clone().map(|name| name.0),
            level: self.level.clone().map(|name| name.0),
            tile_size: self.tile_size.map(|Parsed(TileSize(size))| size),
            ..Reader::default()
        };
        let checker = Checker::new(self.rules()?, reader);
        Ok(Checker {
            baseline: self.baseline.map(|source| Baseline::load(source, spelling)).transpose()?,
            plane: self.plane.map(|plane| plane.0),
            deny_warnings: self.deny_warnings,
            procedure: Procedure { spelling, ..checker.procedure },
            ..checker
        })
    }

    fn rules(&self) -> Result<Rules, Error> {
        let mut rules = Rules {
            only_layers: self.layer.iter().map(|layer| LayerName::new(layer)).collect(),
            optional: self.optional.iter().map(|layer| LayerName::new(layer)).collect(),
            is_strict: self.strict,
            is_diagonal: self.diagonal,
            heights: self.heights.map(|Parsed(Heights(heights))| heights),
            thicknesses: (self.thicken.iter())
                .map(|Parsed(LayerAndRadius(layer, radius))| (LayerName::new(layer), radius.clone()))
                .collect(),
            allowed: self.allow.iter().map(|kind| kind.0).collect(),
            bounds: self.bounds.map(|Parsed(Rectangle(corners))| corners),
            weld: self.weld.clone().map(|tolerance| tolerance.0),
            grid: self.scale.map(|Parsed(grid)| self.with_rounding(grid)),
            max_findings: Some(self.max_findings.map_or(1000, |count| count.0)),
            ..Rules::default()
        };
        for (layers, role) in [
            (&self.solid, Role::Solid),
            (&self.floor, Role::Floor),
            (&self.agent, Role::Agent),
            (&self.open, Role::Open),
            (&self.start, Role::Start),
            (&self.goal, Role::Goal),
        ] {
            rules = layers.iter().fold(rules, |rules, layer| rules.with_role(layer, role));
        }
        if let Some(Parsed(Point(start))) = self.start_at {
            rules = rules.with_start_at(start);
        }
        rules = self.goal_at.iter().fold(rules, |rules, &Parsed(Point(goal))| rules.with_goal_at(goal));
        rules =
            self.door.iter().fold(rules, |rules, Parsed(DoorAndKey(door, key))| rules.with_door(door, key));
        if let Some(Parsed(radius)) = &self.radius {
            rules = rules.with_radius(radius.clone());
        }
        if let Some(Parsed(threshold)) = &self.near_miss {
            rules = rules.with_near_miss(threshold.clone());
        }
        if let Some(Parsed(width)) = &self.min_gap {
            rules = rules.with_min_gap(width.clone());
        }
        if self.reach {
            rules = rules.with_reach();
        }
        if let Some(Parsed(distance)) = &self.within {
            rules = rules.with_within(distance.clone());
        }
        if self.route {
            rules = rules.with_routes();
        }
        if self.connected {
            rules = rules.with_connected();
        }
        if let Some(Parsed(MinArea(area))) = &self.min_area {
            rules = rules.with_min_area(area.clone());
        }
        if self.crossings {
            rules = rules.with_crossings();
        }
        match self.survive {
            Some(Parsed(Storage::Grid(grid))) => {
                Ok(rules.with_survival(Storage::Grid(self.with_rounding(grid)), self.kept_offset()))
            }
            Some(Parsed(storage)) => Ok(rules.with_survival(storage, self.kept_offset())),
            None if self.offset.is_some() => {
                Err(Error::invalid("offset needs survive, the rule that it is for"))
            }
            None => Ok(rules),
        }
    }

    fn with_rounding(&self, grid: Grid) -> Grid {
        self.rounding.map_or(grid, |Parsed(rounding)| grid.with_rounding(rounding))
    }

    /// The offset, in the coordinates that are left after projecting.
    fn kept_offset(&self) -> [f64; 3] {
        let Some(Parsed(OffsetNumbers(numbers))) = &self.offset else { return [0.0; 3] };
        match self.plane.map(|plane| plane.0.axes()) {
            Some([i, j]) if numbers.len() == 3 => [numbers[i], numbers[j], 0.0],
            _ => [numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(0.0)],
        }
    }
}
