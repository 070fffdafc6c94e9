//! A GeoJSON geometry, whose members may come in any order.

use anyhow::{Context, Result, anyhow, bail};

use super::coordinates::{Coordinates, Cursor};
use super::path::Path;
use crate::level::model::label::Label;
use crate::level::model::limits::require_room;
use crate::level::read::draft::{Draft, Kind};
use crate::level::read::node::Value;
use crate::level::read::sizes::Sizes;
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq)]
pub enum Primitive {
    Point,
    Line,
    Polygon,
}

#[derive(Default, PartialEq)]
pub enum Type {
    #[default]
    Missing,
    FeatureCollection,
    Feature,
    Collection,
    Single(Primitive),
    Multi(Primitive),
    /// With the start of its name, quoted.
    Unknown(Box<str>),
}

impl Type {
    fn named(name: &str) -> Self {
        match &*name.to_lowercase() {
            "featurecollection" => Self::FeatureCollection,
            "feature" => Self::Feature,
            "geometrycollection" => Self::Collection,
            "point" => Self::Single(Primitive::Point),
            // GeoJSON has no rings of their own, but shapely writes them.
            "linestring" | "linearring" => Self::Single(Primitive::Line),
            "polygon" => Self::Single(Primitive::Polygon),
            "multipoint" => Self::Multi(Primitive::Point),
            "multilinestring" => Self::Multi(Primitive::Line),
            "multipolygon" => Self::Multi(Primitive::Polygon),
            _ => Self::Unknown(excerpt(name.as_bytes()).into()),
        }
    }
}

/// What all the geometries of one feature hold.
#[derive(Default)]
pub struct Contents {
    pub coordinates: Coordinates,
    geometries: usize,
    faults: usize,
}

impl Contents {
    /// So many faults aren't all in foreign members, and keeping them would take memory.
    const MAX_FAULTS: usize = 1000;

    /// Lets a member's fault wait, since the type may show that the member is foreign.
    fn defer<T>(&mut self, outcome: Result<T>) -> Result<Option<Result<T>>> {
        self.faults += usize::from(outcome.is_err());
        match outcome {
            Err(fault) if self.faults > Self::MAX_FAULTS => Err(fault),
            _ => Ok(Some(outcome)),
        }
    }
}

#[derive(Default)]
pub struct Geometry {
    pub kind: Type,
    pub coordinates: Option<Result<Cursor>>,
    parts: Option<Result<Box<[Geometry]>>>,
    /// What its members say, apart from `width`.
    sizes: Sizes,
    width: Option<serde_json::Number>,
    has_height: bool,
}

/// What a geometry takes from its own members, and from whatever it is in.
#[derive(Clone, Copy, Default)]
pub struct Stroke {
    pub sizes: Sizes,
    /// Whether a polygon is only its rings.
    pub is_outline: bool,
}

pub struct Feature<'a, 'd> {
    pub draft: &'a mut Draft<'d>,
    pub layer: &'a Label,
    pub id: &'a str,
    pub contents: &'a Contents,
}

impl Geometry {
    pub fn read(value: Value, path: &Path, contents: &mut Contents) -> Result<Self> {
        let Value::Record(node) = value else {
            bail!("{path}: expected a geometry, but found {}", value.shown())
        };
        contents.geometries += 1;
        require_room(2 * contents.geometries)?;
        let mut geometry = Self::default();
        node.members(&mut |key, value| geometry.take(key, value, path, contents))?;
        Ok(geometry)
    }

    pub fn take(&mut self, key: &str, value: Value, path: &Path, contents: &mut Contents) -> Result<()> {
        let path = Path::Member(path, key);
        match key {
            "type" => self.kind = value.text().map_or(Type::Missing, Type::named),
            "coordinates" => {
                let kept = contents.coordinates.keep(value, &path);
                self.coordinates = contents.defer(kept)?;
            }
            "geometries" => {
                let parts = read_parts(value, &path, contents);
                self.parts = contents.defer(parts)?;
            }
            "width" => {
                self.width =
                    value.number().ok().filter(|&width| width > 0.0).and_then(serde_json::Number::from_f64)
            }
            "height" => self.has_height = true,
            _ => self.sizes.take(key, &value),
        }
        Ok(())
    }

    /// Generators of towns give a wall or road as its centre line, with a `width`. Beside a
    /// `height`, that is only a size.
    pub fn within(&self, outer: Stroke) -> Stroke {
        let (mut sizes, width) = (self.sizes, self.width.clone().filter(|_| !self.has_height));
        let is_outline = outer.is_outline || width.is_some();
        width.into_iter().for_each(|width| sizes.take("width", &Value::Number(width)));
        Stroke { sizes: sizes.or(outer.sizes), is_outline }
    }

    pub fn add(self, path: &Path, outer: Stroke, target: &mut Feature) -> Result<()> {
        let stroke = self.within(outer);
        let member =
            Path::Member(path, if self.kind == Type::Collection { "geometries" } else { "coordinates" });
        let lack = || anyhow!("{member}: expected an array, but there is none");
        let coordinates = &target.contents.coordinates;
        match self.kind {
            Type::Collection => {
                let mut parts = self.parts.ok_or_else(lack)??.into_iter().enumerate();
                parts.try_for_each(|(index, part)| part.add(&Path::Item(&member, index), stroke, target))
            }
            Type::Single(primitive) => {
                target.add(primitive, stroke, &mut self.coordinates.ok_or_else(lack)??, &member)
            }
            Type::Multi(primitive) => {
                let mut cursor = self.coordinates.ok_or_else(lack)??;
                if coordinates
                    .list(&mut cursor, &member, |cursor, path| target.add(primitive, stroke, cursor, path))?
                    .is_empty()
                {
                    target.draft.skip(target.layer, "empty geometries", None);
                }
                Ok(())
            }
            Type::Unknown(name) => bail!("{path}: {name} is not a GeoJSON geometry type"),
            Type::Missing => bail!("{path}: expected a GeoJSON object with a \"type\""),
            Type::Feature | Type::FeatureCollection => {
                bail!("{path}: expected a geometry, but found features")
            }
        }
    }
}

fn read_parts(value: Value, path: &Path, contents: &mut Contents) -> Result<Box<[Geometry]>> {
    let mut parts = Vec::new();
    path.each_item(value, |item, _, path| Geometry::read(item, path, contents).map(|part| parts.push(part)))?;
    Ok(parts.into())
}

impl Feature<'_, '_> {
    fn add(&mut self, primitive: Primitive, stroke: Stroke, cursor: &mut Cursor, path: &Path) -> Result<()> {
        let coordinates = &self.contents.coordinates;
        let runs = match primitive {
            _ if coordinates.take_empty(cursor) => Vec::new(),
            Primitive::Point => vec![vec![coordinates.position(cursor, path)?]],
            Primitive::Line => vec![coordinates.positions(cursor, path)?],
            Primitive::Polygon => {
                coordinates.list(cursor, path, |cursor, path| coordinates.positions(cursor, path))?
            }
        };
        let kind = match primitive {
            Primitive::Polygon if stroke.is_outline => Kind::Outline,
            Primitive::Polygon => Kind::Polygon,
            _ => Kind::Line,
        };
        let Self { layer, id, .. } = *self;
        let add = |draft: &mut Draft| draft.add(layer, &id, kind, &runs);
        self.draft.add_sized(stroke.sizes, layer, add).with_context(|| path.to_string())
    }
}
