//! Validates generated levels. Every decision is exact.
//!
//! Vertices are welded by exact position, and an edge counts once whatever its direction. Walls
//! are the edges of solid layers and the outline of the floor.
//!
//! ```
//! use segdist::level::{Length, Level, Rule, Rules};
//!
//! let mut level = Level::new();
//! level.add_polygon("floor", "hall", &[[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]])?;
//! level.add_point("spawn", "player", [0.25, 4.0])?;
//!
//! let report = level.check(&Rules::default().with_radius(Length::new(0.5)?))?;
//! assert!(!report.passed());
//! assert_eq!(report.findings()[0].rule(), Rule::Clearance);
//! assert_eq!(report.findings()[0].measurement().distance(), 0.25);
//! # Ok::<(), segdist::Error>(())
//! ```

mod areas;
mod hits;
mod length;
mod model;
mod network;
mod report;
mod rules;
mod scene;
mod settings;
mod spot;
mod walls;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub use length::Length;
pub use model::Level;
pub use report::{Finding, Layer, Measurement, Place, Report, Rule};
pub use settings::{Role, Rules, Storage};

use crate::{Error, Scalar};
use hits::{Worst, measure};
use rules::Stored;
use scene::Scene;

impl<const D: usize> Level<D> {
    /// Measures the level and runs the rules that are switched on.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if the level has no shapes or a rule has nothing to check,
    /// [`Error::InvalidSetting`] for an unknown layer or one with two roles, [`Error::NonFinite`]
    /// for a bad offset, and [`Error::At`] for a vertex that overflows the grid.
    pub fn check(&self, rules: &Rules) -> Result<Report, Error> {
        if self.shapes.is_empty() {
            return Err(Error::empty("there is no geometry"));
        }
        let treatments = rules.treatments(&self.layers)?;
        match rules.grid {
            None => check(&Scene::new(self, &treatments, None, |corner| Ok(self.corners[corner]))?, rules),
            Some(grid) => check(
                &Scene::new(self, &treatments, Some(grid), |corner| grid.snap(self.corners[corner]))?,
                rules,
            ),
        }
    }
}

fn check<T: Scalar, const D: usize>(scene: &Scene<T, D>, rules: &Rules) -> Result<Report, Error> {
    let network = scene.network();
    let mut worst = Worst::new(rules);
    let mut stored = rules
        .survival
        .map(|survival| Stored::new(scene, survival, &mut |hit, _| worst.add(hit)))
        .transpose()?;
    let mut remarks = rules::run(scene, &network, rules, &mut |hit, identities| {
        worst.add(hit);
        if let Some(stored) = &mut stored {
            stored.excuse(hit.rule, identities);
        }
    });
    if let Some(error) = remarks.vacuous {
        return Err(error);
    }
    if D == 3 && rules.radius.is_some() {
        remarks.warnings.push(
            "clearance measured only distances: testing for inside a solid or off the floor needs a plane"
                .into(),
        );
    }

    let (ran, not_run): (Vec<Rule>, Vec<Rule>) = rules.switched_on().partition(|rule| rule.runs_in(D));
    let mut counts: BTreeMap<Rule, u64> =
        ran.into_iter().map(|rule| (rule, 0)).chain(worst.counts.clone()).collect();
    let mut findings = worst.findings(scene, rules, [0.0; 3]);
    if let Some((count, new)) = stored.map(|stored| stored.new_findings(rules)) {
        *counts.entry(Rule::Survival).or_default() += count;
        findings.extend(new);
        findings.sort_by(Finding::order);
        findings.truncate(rules.max_findings.unwrap_or(usize::MAX));
    }
    Ok(Report {
        layers: layers(scene),
        vertices: scene.vertices.len(),
        edges: network.edges().count(),
        zero_length_edges: scene.zero_length_edges(),
        contacts: remarks.contacts,
        minimum_clearance: rules::minimum_clearance(scene, &network)
            .map(|pieces| measure(scene, pieces, [0.0; 3])),
        counts,
        findings,
        not_run,
        warnings: remarks.warnings,
    })
}

fn layers<T, const D: usize>(scene: &Scene<T, D>) -> Vec<Layer> {
    let named = scene.level.layers.iter().zip(scene.treatments);
    let mut layers: Vec<Layer> = named
        .map(|(name, treatment)| Layer { name: name.clone(), role: treatment.role, shapes: 0 })
        .collect();
    for layer in scene
        .level
        .shapes
        .iter()
        .map(|shape| shape.layer as usize)
        .filter(|&layer| scene.treatments[layer].checked)
    {
        layers[layer].shapes += 1;
    }
    layers.retain(|layer| layer.shapes > 0);
    layers
}
