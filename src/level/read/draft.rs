//! A level file while it is being read.

use alloc::format;
use alloc::string::String;
use std::collections::BTreeMap;
use std::fmt::Display;

use anyhow::{Result, bail};

use super::file::{LevelFile, Warning};
use crate::Error;
use crate::level::{Level, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A polyline, or a point if it has one vertex.
    Line,
    Polygon,
}

/// x, y, and z if the file gives it.
pub type Position = ([f64; 2], Option<f64>);

pub struct Draft {
    file: LevelFile,
    pub default_layer: String,
    pub layer_key: Option<String>,
    pub layer_key_was_found: bool,
}

impl Draft {
    pub fn new(default_layer: &str, layer_key: Option<&str>) -> Self {
        Self {
            file: LevelFile { level: Level::new(), corners_with_z: 0, warnings: BTreeMap::new() },
            default_layer: default_layer.into(),
            layer_key: layer_key.map(String::from),
            layer_key_was_found: false,
        }
    }

    /// Adds a shape. One with no vertices is counted as skipped.
    pub fn add(
        &mut self,
        layer: &str,
        id: impl Display,
        kind: Kind,
        runs: &[impl AsRef<[Position]>],
    ) -> Result<()> {
        let positions = runs.iter().flat_map(AsRef::as_ref);
        if positions.clone().next().is_none() {
            self.skip(layer, "empty geometries");
            return Ok(());
        }
        if runs.iter().any(|run| run.as_ref().is_empty()) {
            bail!("a ring has no vertices");
        }
        let in_space = |([x, y], z): Position| [x, y, z.unwrap_or(0.0)];
        if !positions.clone().flat_map(|&position| in_space(position)).all(f64::is_finite) {
            bail!("a vertex overflows f64");
        }
        self.file.corners_with_z += positions.filter(|(_, z)| z.is_some()).count();
        Ok(self.file.level.add(layer, &id, kind == Kind::Polygon, runs, in_space)?)
    }

    pub fn point_y_down(&mut self) {
        self.file.level.store.y_points_down = true;
    }

    pub fn skip(&mut self, layer: &str, what: &str) {
        self.warn(layer, format!("skipped {what}"));
    }

    /// Counts one occurrence of something. An empty layer stands for the whole file.
    pub fn warn(&mut self, layer: &str, text: impl Into<String>) {
        *self.file.warnings.entry(Warning { text: text.into(), layer: layer.to_lowercase() }).or_default() +=
            1;
    }

    pub fn finish(self) -> Result<LevelFile, Error> {
        if self.file.level.shapes().len() == 0 {
            let mut reasons = self.file.warnings(&Rules::default());
            reasons.insert(0, "there is no geometry".into());
            return Err(Error::empty(reasons.join("; ")));
        }
        match &self.layer_key {
            Some(key) if !self.layer_key_was_found => Err(Error::invalid(format!(
                "the layer key is {key:?}, but no shape has such a property or column"
            ))),
            _ => Ok(self.file),
        }
    }
}
