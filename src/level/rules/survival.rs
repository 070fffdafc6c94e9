//! `survival`: what breaks once the level is moved and stored as `f32` or on a grid.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::acceptance::Acceptance;
use super::edges::edges_of;
use super::run::{RuleRunner, RunSummary, build_walls};
use super::violation::{Emit, KeyFilter, Violation, ViolationKey};
use super::worst::Worst;
use crate::handle::PerHandle;
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::points::{Coordinate, Points};
use crate::level::geometry::scene::Scene;
use crate::level::model::label::Label;
use crate::level::model::rounding::DOUBLE_ROUNDING;
use crate::level::report::finding::Reason;
use crate::level::settings::procedure::{Detail, Procedure};
use crate::level::settings::rules::Survival;
use crate::level::{Finding, Role, Rule, Rules, Storage};
use crate::number::{Dyadic, Fraction};
use crate::segment::require_finite;
use crate::sorting::sort_by_key;
use crate::{Error, Grid};

/// Runs the other rules on a copy, for their violations alone.
fn run(copy: &Scene, rules: &Rules, watch: KeyFilter, emit: Emit) -> Result<RunSummary, Error> {
    let (walls_2d, mut summary) = build_walls(copy, rules)?;
    let edges = &*edges_of(copy, rules.measures_edges());
    RuleRunner { scene: copy, edges, rules, walls_2d: walls_2d.as_ref(), watch, detail: Detail::Verdict }
        .run(&mut summary, emit);
    Ok(summary)
}

/// A level as it would be stored.
pub(super) struct Stored<'a> {
    /// None if some vertex doesn't fit the storage.
    copy: Option<Scene<'a>>,
    offset: [f64; 3],
    /// What each vertex is in the copy. Empty if there is no copy.
    new_vertices: PerHandle<VertexId, VertexId>,
    has_merged: bool,
    /// One pair of each gap in the copy. Listing every pair of walls of every gap could take far more
    /// memory than the level, so the level as given is asked about just these.
    sought: BTreeSet<(Rule, ViolationKey)>,
}

/// What only appears once the level is stored.
pub(super) struct NewFindings {
    pub count: u64,
    pub worst: Vec<Finding>,
}

impl<'a> Stored<'a> {
    /// Stores the scene, and emits the vertices that merge or don't fit.
    pub fn new(
        scene: &Scene<'a>,
        Survival { storage, offset }: Survival,
        rules: &Rules,
        emit: Emit,
    ) -> Result<Self, Error> {
        require_finite(&offset, "the offset")?;
        let copy = match storage {
            Storage::F32 => {
                let store =
                    |x: &Fraction<Dyadic>| Some(f64::from(x.rounded::<f32>())).filter(|x| x.is_finite());
                copy(scene, offset, None, &store, emit)
            }
            Storage::Grid(grid) => copy(scene, offset, Some(grid), &|x| grid.snap_fraction(x), emit),
        };
        let renumbered =
            |copy: &Scene| scene.first_corner.values().iter().map(|&corner| copy.vertex_at[corner]).collect();
        let new_vertices: PerHandle<VertexId, VertexId> = copy.as_ref().map(renumbered).unwrap_or_default();

        let is_added = |label: &Label| label.is_marker() || label.is_limit();
        let mut is_given = PerHandle::filled(scene.vertex_count(), false);
        for shape in
            scene.shapes().filter(|&shape| !is_added(scene.store.label(shape)) && !scene.is_body(shape))
        {
            scene.vertices_of(shape).for_each(|vertex| is_given[vertex] = true);
        }
        let mut by_new_vertex: Vec<VertexId> = new_vertices.handles().filter(|&old| is_given[old]).collect();
        sort_by_key(&mut by_new_vertex, |&old| (new_vertices[old], old));
        let mut has_merged = false;
        let rounding = DOUBLE_ROUNDING * scene.largest_coordinate();
        // Vertices that differ only by rounding were meant to be one.
        let are_distinct =
            |x, y| scene.original(x).iter().zip(scene.original(y)).any(|(x, y)| (x - y).abs() > rounding);
        for merged in by_new_vertex.chunk_by(|&x, &y| new_vertices[x] == new_vertices[y]) {
            if let Some(&other) = merged[1..].iter().find(|&&other| are_distinct(merged[0], other)) {
                has_merged = true;
                emit(violation(Reason::Merged, [merged[0], other].map(|old| scene.vertex_piece(old))), &[]);
            }
        }

        let mut sought = BTreeSet::new();
        if let Some(copy) = copy.as_ref().filter(|_| rules.is_on(Rule::Gap)) {
            // The other settings decide which doors are open.
            let only_gaps = Rules { switched_on: [Rule::Gap].into(), ..rules.clone() };
            run(copy, &only_gaps, None, &mut |_, keys| {
                sought.extend(keys.iter().map(|&key| (Rule::Gap, key)))
            })?;
        }
        Ok(Self { copy, offset, new_vertices, has_merged, sought })
    }

    /// What a key in the level as given is in the copy, if there is one.
    pub fn renumbered(&self, key: ViolationKey) -> Option<ViolationKey> {
        self.copy.is_some().then(|| key.renumbered(|vertex| self.new_vertices[vertex]))
    }

    /// Whether a pair of walls of the level as given stands for a gap in the copy.
    pub fn seeks(&self, key: ViolationKey) -> bool {
        self.renumbered(key).is_some_and(|key| self.sought.contains(&(Rule::Gap, key)))
    }

    /// Runs the other rules on the copy. `known` has the violations of the level as given, renumbered,
    /// and `given` what else it showed.
    pub fn new_findings(
        &self,
        rules: &Rules,
        procedure: &Procedure,
        given: &RunSummary,
        known: &BTreeSet<(Rule, ViolationKey)>,
        acceptance: &mut Acceptance,
    ) -> Result<NewFindings, Error> {
        let Some(copy) = &self.copy else { return Ok(NewFindings { count: 0, worst: Vec::new() }) };
        let mut worst = Worst::new(copy, Some(self.offset), rules, procedure, acceptance);
        let stored =
            run(copy, rules, Some(&|key| known.contains(&(Rule::Gap, key))), &mut |violation, keys| {
                if !keys.iter().any(|&key| known.contains(&(violation.rule(), key))) {
                    worst.add(violation);
                }
            })?;
        // A rule that is left with nothing to check finds nothing.
        let has_collapsed = stored.vacuous.is_some() || (given.has_walls && !stored.has_walls);
        if has_collapsed && !self.has_merged && worst.is_empty {
            worst.add(collapse(copy));
        }
        let mut new = NewFindings { count: worst.counts.total(), worst: worst.findings() };
        new.worst.iter_mut().for_each(|finding| finding.mention(&stored.doors));
        Ok(new)
    }
}

fn collapse(copy: &Scene) -> Violation {
    let floor_first = copy.shapes_of(Role::Floor).chain(copy.wall_shapes()).chain(copy.shapes());
    let mut corners =
        floor_first.flat_map(|shape| copy.vertices_of(shape).map(move |at| Piece::new([at; 2], shape)));
    violation(Reason::Collapsed, [corners.next().expect("a scene has a vertex"); 2])
}

fn violation(reason: Reason, pieces: [Piece; 2]) -> Violation {
    Violation::new(reason, 0.0, pieces)
}

/// Moves every vertex exactly and rounds it once. None if some vertex doesn't fit.
fn copy<'a, T: Coordinate>(
    scene: &Scene<'a>,
    offset: [f64; 3],
    grid: Option<Grid>,
    store: &dyn Fn(&Fraction<Dyadic>) -> Option<T>,
    emit: Emit,
) -> Option<Scene<'a>> {
    let (mut coordinates, dimensions) = (Vec::new(), scene.dimensions());
    for vertex in scene.vertices() {
        let before = coordinates.len();
        let stored =
            |axis| store(&scene.to_world(Fraction::whole(scene.exactly(vertex, axis)), offset[axis]));
        coordinates.extend((0..dimensions).map_while(stored));
        if coordinates.len() < before + dimensions {
            emit(violation(Reason::OutOfRange, [scene.vertex_piece(vertex); 2]), &[]);
        }
    }
    if coordinates.len() < scene.vertex_count() * dimensions {
        return None;
    }
    let empty = Scene::empty(scene.store, scene.layer_uses, grid);
    let placed = match dimensions {
        2 => empty.placed(&|corner| Ok(Points::<T, 2>::of(&coordinates).at(scene.vertex_at[corner]))),
        _ => empty.placed(&|corner| Ok(Points::<T, 3>::of(&coordinates).at(scene.vertex_at[corner]))),
    };
    placed.ok()
}
