//! `survival`: what breaks once the level is moved and stored as `f32` or on a grid.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::acceptance::Acceptance;
use super::run::{RuleRunner, RunSummary, build_walls};
use super::violation::{Emit, KeyFilter, Violation, ViolationKey};
use super::worst::Worst;
use crate::handle::PerHandle;
use crate::level::geometry::edge_graph::EdgeGraph;
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::scene::Scene;
use crate::level::model::label::Label;
use crate::level::model::store::CornerId;
use crate::level::report::finding::Reason;
use crate::level::settings::rules::Survival;
use crate::level::{Finding, Role, Rule, Rules, Storage};
use crate::number::{Dyadic, Fraction, Number};
use crate::segment::require_finite;
use crate::{Error, Scalar};

enum Replica<'a, const D: usize> {
    Floats(Scene<'a, f64, D>),
    Steps(Scene<'a, i64, D>),
}

impl<const D: usize> Replica<'_, D> {
    fn run(&self, rules: &Rules, watch: KeyFilter, emit: Emit) -> Result<RunSummary, Error> {
        match self {
            Self::Floats(scene) => run(scene, rules, watch, emit),
            Self::Steps(scene) => run(scene, rules, watch, emit),
        }
    }

    fn finding(&self, violation: &Violation, rules: &Rules, offset: [f64; 3]) -> Finding {
        match self {
            Self::Floats(scene) => violation.finding(scene, rules, offset),
            Self::Steps(scene) => violation.finding(scene, rules, offset),
        }
    }
}

fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    rules: &Rules,
    watch: KeyFilter,
    emit: Emit,
) -> Result<RunSummary, Error> {
    let (walls_2d, mut summary) = build_walls(scene, rules)?;
    let graph = &EdgeGraph::of(scene);
    RuleRunner { scene, graph, rules, walls_2d: walls_2d.as_ref(), watch }.run(&mut summary, emit);
    Ok(summary)
}

/// A level as it would be stored.
pub(super) struct Stored<'a, const D: usize> {
    /// None if some vertex doesn't fit the storage.
    copy: Option<Replica<'a, D>>,
    offset: [f64; 3],
    /// What each vertex is in the copy. Empty if there is no copy.
    new_vertices: PerHandle<VertexId, VertexId>,
    has_merged: bool,
    /// One pair of each gap in the copy. Listing every pair of walls of every gap could take far more
    /// memory than the level, so the level as given is asked about just these.
    sought: BTreeSet<ViolationKey>,
}

/// What only appears once the level is stored.
pub(super) struct NewFindings {
    pub count: u64,
    pub worst: Vec<Finding>,
}

impl<'a, const D: usize> Stored<'a, D> {
    /// Stores the scene, and emits the vertices that merge or don't fit.
    pub fn new<T: Scalar>(
        scene: &Scene<'a, T, D>,
        Survival { storage, offset }: Survival,
        rules: &Rules,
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
        let renumber = |vertex_at: &PerHandle<CornerId, VertexId>| -> PerHandle<VertexId, VertexId> {
            scene.first_corner.values().iter().map(|&corner| vertex_at[corner]).collect()
        };
        let new_vertices = match &copy {
            Some(Replica::Floats(stored)) => renumber(&stored.vertex_at),
            Some(Replica::Steps(stored)) => renumber(&stored.vertex_at),
            None => PerHandle::default(),
        };

        let has_markers = scene.store.layers.values().iter().any(Label::is_marker);
        let is_marker =
            |vertex| has_markers && scene.store.label(scene.vertex_piece(vertex).shape).is_marker();
        let mut by_new_vertex: Vec<VertexId> =
            new_vertices.handles().filter(|&old| !is_marker(old)).collect();
        by_new_vertex.sort_unstable_by_key(|&old| (new_vertices[old], old));
        let mut has_merged = false;
        for merged in by_new_vertex.chunk_by(|&x, &y| new_vertices[x] == new_vertices[y]) {
            if let [first, second, ..] = *merged {
                has_merged = true;
                emit(violation(Reason::Merged, [first, second].map(|old| scene.vertex_piece(old))), &[]);
            }
        }
        let mut sought = BTreeSet::new();
        if let Some(copy) = copy.as_ref().filter(|_| rules.is_on(Rule::Gap)) {
            // The other settings decide which doors are open.
            let only_gaps = Rules { switched_on: [Rule::Gap].into(), ..rules.clone() };
            copy.run(&only_gaps, None, &mut |_, keys| sought.extend(keys))?;
        }
        Ok(Self { copy, offset, new_vertices, has_merged, sought })
    }

    /// What a key in the level as given is in the copy, if there is one.
    pub fn renumbered(&self, key: ViolationKey) -> Option<ViolationKey> {
        self.copy.is_some().then(|| key.renumbered(|vertex| self.new_vertices[vertex]))
    }

    /// Whether a pair of walls of the level as given stands for a gap in the copy.
    pub fn seeks(&self, key: ViolationKey) -> bool {
        self.renumbered(key).is_some_and(|key| self.sought.contains(&key))
    }

    /// Runs the other rules on the copy. `known` has the violations of the level as given, renumbered,
    /// and `given` what else it showed.
    pub fn new_findings(
        &self,
        rules: &Rules,
        given: &RunSummary,
        known: &BTreeSet<(Rule, ViolationKey)>,
        acceptance: &mut Acceptance,
    ) -> Result<NewFindings, Error> {
        let Some(copy) = &self.copy else { return Ok(NewFindings { count: 0, worst: Vec::new() }) };
        let to_finding = |violation: &Violation| copy.finding(violation, rules, self.offset).once_stored();
        let mut worst = Worst::new(rules, acceptance, &to_finding);
        let stored =
            copy.run(rules, Some(&|key| known.contains(&(Rule::Gap, key))), &mut |violation, keys| {
                if !keys.iter().any(|&key| known.contains(&(violation.rule(), key))) {
                    worst.add(violation);
                }
            })?;
        // A rule that is left with nothing to check finds nothing.
        let has_collapsed = stored.vacuous.is_some() || (given.has_walls && !stored.has_walls);
        if has_collapsed && !self.has_merged && worst.is_empty {
            worst.add(match copy {
                Replica::Floats(scene) => collapse(scene),
                Replica::Steps(scene) => collapse(scene),
            });
        }
        let mut new = NewFindings { count: worst.counts.values().sum(), worst: worst.findings() };
        new.worst.iter_mut().for_each(|finding| finding.mention(&stored.doors));
        Ok(new)
    }
}

fn collapse<S: Scalar, const D: usize>(copy: &Scene<S, D>) -> Violation {
    let floor_first = copy.shapes_of(Role::Floor).chain(copy.wall_shapes()).chain(copy.shapes());
    let mut corners =
        floor_first.flat_map(|shape| copy.vertices_of(shape).map(move |at| Piece::new([at; 2], shape)));
    violation(Reason::Collapsed, [corners.next().expect("a scene has a vertex"); 2])
}

fn violation(reason: Reason, pieces: [Piece; 2]) -> Violation {
    Violation::new(reason, 0.0, pieces)
}

/// Moves every vertex exactly and rounds it once.
fn copy<'a, T: Scalar, S: Scalar, const D: usize>(
    scene: &Scene<'a, T, D>,
    offset: [f64; 3],
    grid: Option<crate::Grid>,
    store: impl Fn(&Fraction<Dyadic>) -> Option<S>,
    emit: Emit,
) -> Option<Scene<'a, S, D>> {
    let mut positions = PerHandle::<VertexId, [S; D]>::default();
    for vertex in scene.vertices.handles() {
        let p = scene.at(vertex);
        let stored: [Option<S>; D] =
            core::array::from_fn(|i| store(&scene.to_world(Fraction::whole(Dyadic::of(p[i])), offset[i])));
        if stored.contains(&None) {
            emit(violation(Reason::OutOfRange, [scene.vertex_piece(vertex); 2]), &[]);
        } else {
            positions.push(stored.map(|x| x.unwrap_or(S::of_i64(0))));
        }
    }
    (positions.len() == scene.vertices.len()).then(|| {
        Scene::new(scene.store, scene.layer_uses, grid, &|corner| Ok(positions[scene.vertex_at[corner]])).ok()
    })?
}
