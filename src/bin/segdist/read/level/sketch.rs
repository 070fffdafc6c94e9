//! What every level reader produces.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::ops::Range;

use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A polyline, or a point if it has one vertex.
    Line,
    Polygon,
}

/// x, y, and z if the file gives it.
pub type Position = ([f64; 2], Option<f64>);

pub struct Shape {
    pub layer: usize,
    pub kind: Kind,
    pub id: Box<str>,
    runs: Range<usize>,
}

#[derive(Default)]
pub struct Sketch {
    pub layers: Vec<String>,
    pub shapes: Vec<Shape>,
    pub points: Vec<[f64; 3]>,
    pub y_points_down: bool,
    /// The points of each polyline or ring.
    runs: Vec<Range<usize>>,
    points_with_z: usize,
    layer_numbers: HashMap<String, usize>,
    /// How often each warning applies, by layer.
    warnings: BTreeMap<(String, String), u64>,
    pub(super) default_layer: String,
    pub(super) layer_key: Option<String>,
    pub(super) layer_key_was_found: bool,
}

impl Sketch {
    pub fn new(default_layer: &str, layer_key: Option<&str>) -> Self {
        Self {
            default_layer: default_layer.into(),
            layer_key: layer_key.map(String::from),
            ..Self::default()
        }
    }

    /// Adds a shape. One with no vertices is counted as skipped.
    pub(super) fn add(
        &mut self,
        layer: &str,
        id: impl Display,
        kind: Kind,
        runs: &[impl AsRef<[Position]>],
    ) -> Result<()> {
        if runs.iter().all(|run| run.as_ref().is_empty()) {
            self.skip(layer, "empty geometries");
            return Ok(());
        }
        let first_run = self.runs.len();
        for run in runs.iter().map(AsRef::as_ref) {
            if run.is_empty() {
                bail!("a ring has no vertices");
            }
            self.runs.push(self.points.len()..self.points.len() + run.len());
            for &([x, y], z) in run {
                let point = [x, y, z.unwrap_or(0.0)];
                if !point.iter().all(|x| x.is_finite()) {
                    bail!("a vertex overflows f64");
                }
                self.points.push(point);
                self.points_with_z += usize::from(z.is_some());
            }
        }
        let layer = self.layer_numbers.get(layer).copied().unwrap_or_else(|| {
            self.layer_numbers.insert(layer.into(), self.layers.len());
            self.layers.push(layer.into());
            self.layers.len() - 1
        });
        self.shapes.push(Shape { layer, kind, id: id.to_string().into(), runs: first_run..self.runs.len() });
        Ok(())
    }

    pub(super) fn skip(&mut self, layer: &str, what: &str) {
        self.warn(layer, format!("skipped {what}"));
    }

    /// Counts one occurrence of something. An empty layer stands for the whole file.
    pub(super) fn warn(&mut self, layer: &str, warning: impl Into<String>) {
        *self.warnings.entry((warning.into(), layer.to_lowercase())).or_default() += 1;
    }

    pub(super) fn finish(self) -> Result<Self> {
        if self.shapes.is_empty() {
            bail!(
                "there is no geometry{}",
                self.warnings(&[]).iter().map(|warning| format!("; {warning}")).collect::<String>()
            );
        }
        match &self.layer_key {
            Some(key) if !self.layer_key_was_found => {
                bail!("--layer-key is {key:?}, but no shape has such a property or column")
            }
            _ => Ok(self),
        }
    }

    /// The warnings about some layers, or about all if none is named, with their counts.
    pub fn warnings(&self, layers: &[String]) -> Vec<String> {
        let mut totals = BTreeMap::<&str, u64>::new();
        for ((warning, layer), count) in &self.warnings {
            if layers.is_empty()
                || layer.is_empty()
                || layers.iter().any(|wanted| wanted.to_lowercase() == *layer)
            {
                *totals.entry(warning).or_default() += count;
            }
        }
        if (1..self.points.len()).contains(&self.points_with_z) {
            totals.insert(
                "vertices without z were put at z = 0",
                (self.points.len() - self.points_with_z) as u64,
            );
        }
        totals.iter().map(|(warning, count)| format!("{warning}: {count}")).collect()
    }

    pub fn is_spatial(&self) -> bool {
        self.points_with_z > 0
    }

    pub fn runs(&self, shape: &Shape) -> impl Iterator<Item = &[[f64; 3]]> {
        self.runs[shape.runs.clone()].iter().map(|run| &self.points[run.clone()])
    }
}
