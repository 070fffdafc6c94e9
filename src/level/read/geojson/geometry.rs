//! A GeoJSON geometry, whose members may come in any order.

use anyhow::{Context, Result, anyhow, bail};

use super::coordinates::{Coordinates, Cursor};
use super::path::Path;
use crate::level::model::label::Label;
use crate::level::model::limits::require_room;
use crate::level::model::remark::Remark;
use crate::level::read::draft::{Draft, Kind, SIZE_IGNORED};
use crate::level::read::node::Value;
use crate::level::read::size_property::SizeProperty;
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
    pub size: Option<SizeProperty>,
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
    has_width: bool,
    has_height: bool,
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
            "width" => self.has_width = value.number().is_ok_and(|width| width != 0.0),
            "height" => self.has_height = true,
            _ => contents.size = contents.size.or(SizeProperty::of(key, &value)),
        }
        Ok(())
    }

    /// Generators of towns give a wall or road as its centre line, with a `width`. Beside a
    /// `height`, that is only a size.
    pub fn add(self, path: &Path, in_stroke: bool, target: &mut Feature) -> Result<()> {
        let is_stroke = in_stroke || (self.has_width && !self.has_height);
        let member =
            Path::Member(path, if self.kind == Type::Collection { "geometries" } else { "coordinates" });
        let lack = || anyhow!("{member}: expected an array, but there is none");
        let coordinates = &target.contents.coordinates;
        match self.kind {
            Type::Collection => {
                let mut parts = self.parts.ok_or_else(lack)??.into_iter().enumerate();
                parts.try_for_each(|(index, part)| part.add(&Path::Item(&member, index), is_stroke, target))
            }
            Type::Single(primitive) => {
                target.add(primitive, is_stroke, &mut self.coordinates.ok_or_else(lack)??, &member)
            }
            Type::Multi(primitive) => {
                let mut cursor = self.coordinates.ok_or_else(lack)??;
                if coordinates
                    .list(&mut cursor, &member, |cursor, path| {
                        target.add(primitive, is_stroke, cursor, path)
                    })?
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
    fn add(&mut self, primitive: Primitive, is_stroke: bool, cursor: &mut Cursor, path: &Path) -> Result<()> {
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
            Primitive::Polygon if is_stroke => Kind::Outline,
            Primitive::Polygon => Kind::Polygon,
            _ => Kind::Line,
        };
        if is_stroke {
            let text = "shapes whose width is ignored, so that each is only a line or outline";
            self.draft.remark(Remark::warning(text).on(self.layer).risking(SIZE_IGNORED));
        }
        self.draft.add(self.layer, &self.id, kind, &runs).with_context(|| path.to_string())
    }
}
