//! Measures a level and runs its rules once. The walls and trees that this takes are gone when it ends.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::cracks::{self, Repairs};
use super::edges::edges_of;
use super::run::{RuleRunner, RunSummary, build_walls};
use super::survival::Stored;
use super::violation::{ViolationKey, measure};
use super::worst::Worst;
use crate::Error;
use crate::level::geometry::scene::Scene;
use crate::level::settings::procedure::{Detail, Procedure};
use crate::level::{Measurement, Rule, Rules};

pub(super) struct Survey {
    pub vertices: usize,
    pub edges: usize,
    pub minimum_clearance: Option<Measurement>,
    pub summary: RunSummary,
    /// What each violation would be in the stored copy, if there is one.
    pub keys: BTreeSet<(Rule, ViolationKey)>,
}

impl Survey {
    /// `scene` is `given` after any weld. Violations go to `worst`.
    pub fn of(
        [given, scene]: [&Scene; 2],
        rules: &Rules,
        procedure: &Procedure,
        stored: Option<&Stored>,
        worst: &mut Worst,
    ) -> Result<Self, Error> {
        let measure_edges = || {
            // A baseline's findings are known by their cracks too, which follow from the minimum clearance.
            let is_bare = procedure.detail == Detail::Verdict && procedure.known.is_none();
            let edges = edges_of(scene, !is_bare || rules.measures_edges());
            let closest = edges.minimum_clearance(scene);
            (edges, closest.map(|pieces| measure(scene, pieces, [0.0; 3])))
        };
        let ((edges, minimum_clearance), walls) =
            both(procedure, measure_edges, || build_walls(scene, rules));
        let (walls_2d, mut summary) = walls?;
        worst.acceptance.compare_doors(&summary.doors);

        // Cracks are sought only once something is cut off. A weld changes nothing below the minimum clearance.
        let mut repairs = None;
        let find_repairs = || {
            let Some((least, walls_2d)) = minimum_clearance.as_ref().zip(walls_2d.as_ref()) else {
                return Vec::new();
            };
            let tolerances =
                cracks::tolerances(given.store, given.layer_uses.values(), rules, least.distance);
            tolerances
                .iter()
                .filter_map(|tolerance| Repairs::new([given, scene], &walls_2d.walls, rules, tolerance))
                .collect()
        };
        let mut keys = BTreeSet::new();
        let is_sought = stored.map(|stored| |key| stored.seeks(key));
        let runner = RuleRunner {
            scene,
            edges: &*edges,
            rules,
            walls_2d: walls_2d.as_ref(),
            watch: is_sought.as_ref().map(|test| test as _),
            detail: procedure.detail,
        };
        runner.run(&mut summary, &mut |mut violation, own_keys| {
            keys.extend(
                own_keys.iter().filter_map(|&key| Some((violation.rule(), stored?.renumbered(key)?))),
            );
            if violation.cut_off.is_some() {
                repairs
                    .get_or_insert_with(find_repairs)
                    .iter_mut()
                    .any(|repairs| repairs.add_to(&mut violation));
            }
            worst.add(violation);
        });
        if let Some(error) = summary.vacuous {
            return Err(error);
        }
        Ok(Self {
            vertices: edges.vertex_count(scene),
            edges: edges.edge_count(),
            minimum_clearance,
            summary,
            keys,
        })
    }
}

/// Runs two jobs at once, if the command line has a core to spare.
#[cfg(feature = "cli")]
fn both<A: Send, B>(
    procedure: &Procedure,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if !procedure.has_spare_core {
        return (first(), second());
    }
    std::thread::scope(|scope| {
        let (helper, second) = (scope.spawn(first), second());
        (helper.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload)), second)
    })
}

#[cfg(not(feature = "cli"))]
fn both<A, B>(_: &Procedure, first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}
