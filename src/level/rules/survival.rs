//! `survival`: what breaks once the level is moved and stored as `f32` or on a grid.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::level::hits::{Emit, Hit, Identity, Worst};
use crate::level::network::Piece;
use crate::level::scene::Scene;
use crate::level::{Finding, Rule, Rules, Storage};
use crate::number::{Dyadic, Fraction, Number};
use crate::segment::require_finite;
use crate::{Error, Scalar};

enum Replica<'a, const D: usize> {
    Floats(Scene<'a, f64, D>),
    Steps(Scene<'a, i64, D>),
    /// Some vertex doesn't fit the storage.
    Impossible,
}

/// A level as it would be stored, and the hits that it had before.
pub(in crate::level) struct Stored<'a, const D: usize> {
    copy: Replica<'a, D>,
    offset: [f64; 3],
    /// Each vertex's number in the copy.
    new_numbers: Vec<u32>,
    known: BTreeSet<(Rule, Identity)>,
}

impl<'a, const D: usize> Stored<'a, D> {
    /// Stores the scene, and emits the vertices that merge or don't fit.
    pub fn new<T: Scalar>(
        scene: &Scene<'a, T, D>,
        (storage, offset): (Storage, [f64; 3]),
        emit: Emit,
    ) -> Result<Self, Error> {
        require_finite(&offset, "the offset")?;
        let copy = match storage {
            Storage::F32 => {
                let store =
                    |x: &Fraction<Dyadic>| Some(f64::from(x.rounded::<f32>())).filter(|x| x.is_finite());
                copy(scene, offset, None, store, emit).map(Replica::Floats)
            }
            Storage::Grid(grid) => {
                copy(scene, offset, Some(grid), |x| grid.snap_fraction(x), emit).map(Replica::Steps)
            }
        };
        let vertex_at = match &copy {
            Some(Replica::Floats(stored)) => &stored.vertex_at[..],
            Some(Replica::Steps(stored)) => &stored.vertex_at[..],
            _ => &[],
        };
        let new_numbers: Vec<u32> =
            scene.first_corner.iter().filter_map(|&corner| vertex_at.get(corner as usize).copied()).collect();

        let mut by_new_number: Vec<(u32, u32)> = new_numbers.iter().copied().zip(0..).collect();
        by_new_number.sort_unstable();
        for merged in by_new_number.chunk_by(|x, y| x.0 == y.0).filter(|merged| merged.len() > 1) {
            emit(
                hit(
                    "distinct vertices merge once stored",
                    [merged[0].1, merged[1].1].map(|v| scene.vertex_piece(v)),
                ),
                &[],
            );
        }
        Ok(Self { copy: copy.unwrap_or(Replica::Impossible), offset, new_numbers, known: BTreeSet::new() })
    }

    /// Notes a hit of the level as given, so that it doesn't count as new.
    pub fn excuse(&mut self, rule: Rule, identities: &[Identity]) {
        if !self.new_numbers.is_empty() {
            self.known.extend(
                identities
                    .iter()
                    .map(|identity| (rule, identity.renumbered(|v| self.new_numbers[v as usize]))),
            );
        }
    }

    /// Runs the other rules on the copy. Gives the number of new findings, and the worst of them.
    pub fn new_findings(&self, rules: &Rules) -> (u64, Vec<Finding>) {
        match &self.copy {
            Replica::Floats(scene) => self.rerun(scene, rules),
            Replica::Steps(scene) => self.rerun(scene, rules),
            Replica::Impossible => (0, Vec::new()),
        }
    }

    fn rerun<T: Scalar>(&self, scene: &Scene<T, D>, rules: &Rules) -> (u64, Vec<Finding>) {
        let mut worst = Worst::new(rules);
        // A rule can only be left with nothing to check because vertices merged, which is reported.
        super::run(scene, &scene.network(), rules, &mut |hit, identities| {
            if !identities.iter().any(|&identity| self.known.contains(&(hit.rule, identity))) {
                worst.add(hit);
            }
        });
        let findings =
            worst.findings(scene, rules, self.offset).into_iter().map(Finding::once_stored).collect();
        (worst.counts.values().sum(), findings)
    }
}

fn hit(message: &'static str, pieces: [Piece; 2]) -> Hit {
    Hit { rule: Rule::Survival, message, share: 0.0, pieces }
}

/// Moves every vertex exactly and rounds it once.
fn copy<'a, T: Scalar, S: Scalar, const D: usize>(
    scene: &Scene<'a, T, D>,
    offset: [f64; 3],
    grid: Option<crate::Grid>,
    store: impl Fn(&Fraction<Dyadic>) -> Option<S>,
    emit: Emit,
) -> Option<Scene<'a, S, D>> {
    let mut positions = Vec::with_capacity(scene.vertices.len());
    for (vertex, p) in (0..).zip(&scene.vertices) {
        let stored: [Option<S>; D] =
            core::array::from_fn(|i| store(&scene.to_world(Fraction::whole(Dyadic::of(p[i])), offset[i])));
        if stored.contains(&None) {
            emit(hit("a vertex is out of the storage's range", [scene.vertex_piece(vertex); 2]), &[]);
        } else {
            positions.push(stored.map(|x| x.unwrap_or(S::of_i64(0))));
        }
    }
    (positions.len() == scene.vertices.len()).then(|| {
        Scene::new(scene.level, scene.treatments, grid, |corner| {
            Ok(positions[scene.vertex_at[corner] as usize])
        })
        .ok()
    })?
}
