//! Keeps what lies between two heights, in a level that was projected onto a plane.
//!
//! The shadow of a closed mesh is that of its faces, together with its section just above the lower height.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::clipping::{Clipped, Edge, lines_of, rings_of};
use super::faces::{Face, FaceId, Faces};
use crate::handle::PerHandle;
use crate::level::model::remark::{Remark, Risk};
use crate::level::model::rounding::SINGLE_ROUNDING;
use crate::level::model::store::{LayerId, Raised, ShapeId, Store};
use crate::level::{Role, Rules};
use crate::plane::Fill;
use crate::sorting::sort_by;
use crate::words::number;
use crate::{Error, Hint};

/// What becomes of a layer's shapes.
#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    Floor,
    /// Layers without a role too, since they may turn out to be solid.
    Solid,
    /// Each is kept whole if any of it is in the storey.
    Place,
    /// It blocks nothing, or isn't checked.
    Scenery,
}

/// A level's polygons, with their heights.
pub(crate) struct Building<'a> {
    store: &'a Store,
    treatments: PerHandle<LayerId, Treatment>,
    /// Heights that differ by no more than this are one.
    tolerance: f64,
}

impl<'a> Building<'a> {
    pub fn new(store: &'a Store, rules: &Rules) -> Self {
        let treatment = |label| match rules.role_of(label) {
            _ if !rules.checks(label) => Treatment::Scenery,
            Some(Role::Open) => Treatment::Scenery,
            Some(Role::Floor) => Treatment::Floor,
            Some(Role::Solid) | None => Treatment::Solid,
            Some(_) => Treatment::Place,
        };
        let heights = store.provenance.heights.iter();
        let largest = heights.fold(store.largest_coordinate(&|_| true), |largest, x| x.abs().max(largest));
        let treatments = store.layers.values().iter().map(treatment).collect();
        Self { store, treatments, tolerance: SINGLE_ROUNDING * largest }
    }

    fn shapes(&self, treatment: Treatment) -> impl Iterator<Item = ShapeId> {
        self.store.shapes.handles().filter(move |&shape| self.treatment(shape) == treatment)
    }

    fn treatment(&self, shape: ShapeId) -> Treatment {
        self.treatments[self.store.shapes[shape].layer]
    }

    fn faces(&self, treatment: Treatment) -> Faces {
        let polygons: Vec<ShapeId> =
            self.shapes(treatment).filter(|&shape| self.store.shapes[shape].is_polygon).collect();
        Faces::of(self.store, &polygons, self.tolerance)
    }

    fn heights_of(&self, shape: ShapeId) -> impl Iterator<Item = f64> + Clone + use<'a> {
        let runs: Vec<_> = self.store.given_runs(shape).collect();
        self.store.provenance.heights[runs[0].start..runs[runs.len() - 1].end].iter().copied()
    }

    fn reaches_into(&self, shape: ShapeId, [low, high]: [f64; 2]) -> bool {
        self.heights_of(shape).any(|height| height >= low)
            && self.heights_of(shape).any(|height| height <= high)
    }

    /// How many shapes of starts, goals, keys and agents lie outside a storey.
    pub fn places_outside(&self, heights: [f64; 2]) -> usize {
        self.shapes(Treatment::Place).filter(|&shape| !self.reaches_into(shape, heights)).count()
    }

    /// The heights at which a storey may begin, the lowest first: those of the floors at a point, or else of the lowest
    /// floor, or else of the foot of the walls.
    pub fn grounds(&self, point: Option<[f64; 2]>) -> Vec<f64> {
        let floors = self.faces(Treatment::Floor);
        let upward =
            || floors.all.handles().filter(|&face| floors.is_upward(face)).map(|face| &floors.all[face]);
        let mut heights: Vec<f64> = upward()
            .filter(|face| point.and_then(|p| face.height_at(p)).is_some())
            .map(|face| face.low)
            .collect();
        let foot = || self.least_solid_height_above(f64::MIN);
        if heights.is_empty() {
            heights.extend(upward().map(|face| face.low).reduce(f64::min).or_else(foot));
        }
        sort_by(&mut heights, f64::total_cmp);
        heights.dedup();
        heights
    }

    pub fn least_solid_height_above(&self, ground: f64) -> Option<f64> {
        let heights = self.shapes(Treatment::Solid).flat_map(|shape| self.heights_of(shape));
        heights.filter(|&height| height > ground + self.tolerance).reduce(f64::min)
    }
}

pub(super) fn between(
    store: &Store,
    rules: &Rules,
    heights: [f64; 2],
    remarks: &mut Vec<Remark>,
) -> Result<Store, Error> {
    let [low, high] = heights.map(|height| height + 0.0);
    if !(low < high && low.is_finite() && high.is_finite()) {
        return Err(Error::invalid("heights must be two finite numbers, the lower first"));
    } else if store.dimensions == 3 {
        let reason = "heights need a plane, which says which way is up".into();
        return Err(Error::InvalidSetting { reason, hint: Some(Hint::ChoosePlane) });
    } else if store.provenance.heights.is_empty() {
        return Err(Error::invalid(
            "heights are for a 3D level, and every vertex of this one is at height 0",
        ));
    }
    let building = Building::new(store, rules);
    let [floors, solids] = [Treatment::Floor, Treatment::Solid].map(|treatment| building.faces(treatment));
    let mut storey =
        Storey { building: &building, low, high, sections: sections(&solids, low), kept: BTreeSet::new() };
    let (mut floor_faces, mut solid_faces) = (floors.all.handles(), solids.all.values().iter());
    let new = store.rebuilt(&mut |shape, new| match (
        building.treatment(shape),
        store.shapes[shape].is_polygon,
    ) {
        (Treatment::Floor, true) => {
            // A level sliver is too thin to tell from an upright face, but leaving it out would open a crack.
            let is_level = |face: &Face| face.high - face.low <= building.tolerance;
            let is_walked_on = |&face: &FaceId| {
                floors.is_upward(face) || (floors.all[face].is_upright() && is_level(&floors.all[face]))
            };
            let face = floor_faces.next().filter(is_walked_on);
            face.map_or(Ok(()), |face| storey.add_face(&floors.all[face], [f64::ge, f64::le], new))
        }
        (Treatment::Solid, true) => {
            solid_faces.next().map_or(Ok(()), |face| storey.add_face(face, [f64::gt, f64::lt], new))
        }
        (Treatment::Floor, false) => storey.add_line(shape, [f64::ge, f64::le], new),
        // A point or line has no height of its own, so one that lies on the floor stands for what is above it.
        (Treatment::Solid, false) => storey.add_line(shape, [f64::ge, f64::lt], new),
        _ if building.reaches_into(shape, heights) => {
            new.add_like(store, shape, &store.raised_runs(shape)).map(drop)
        }
        _ => Ok(()),
    })?;
    storey.account_for_losses(rules, remarks).map(|()| new)
}

/// Whether a height is kept beside the storey's lower one, and beside its upper one.
type Limits = [fn(&f64, &f64) -> bool; 2];

type Section = (Vec<Vec<Raised>>, Fill);

struct Storey<'a> {
    building: &'a Building<'a>,
    low: f64,
    high: f64,
    /// By the first face of each closed mesh.
    sections: BTreeMap<ShapeId, Section>,
    /// The layers of floors and solids that have something left.
    kept: BTreeSet<LayerId>,
}

impl Storey<'_> {
    fn add(&mut self, like: ShapeId, runs: &[Vec<Raised>], fill: Fill, new: &mut Store) -> Result<(), Error> {
        let store = self.building.store;
        if !runs.is_empty() {
            new.add_like(store, like, runs)?.fill = fill;
            self.kept.insert(store.shapes[like].layer);
        }
        Ok(())
    }

    fn add_face(&mut self, face: &Face, [is_above, is_below]: Limits, new: &mut Store) -> Result<(), Error> {
        if let Some((rings, fill)) = self.sections.remove(&face.shape) {
            self.add(face.shape, &rings, fill, new)?;
        }
        if is_above(&face.low, &self.low) && is_below(&face.high, &self.high) {
            return self.add(
                face.shape,
                &self.building.store.raised_runs(face.shape),
                Fill::OuterLessHoles,
                new,
            );
        }
        let mut edges = face.edges.clone();
        for (height, is_kept) in [(self.low, is_above), (self.high, is_below)] {
            let mut clipped = Clipped::at(&edges, height, is_kept);
            edges = [clipped.cut(), clipped.kept].concat();
        }
        self.add(face.shape, &rings_of(&edges, true).unwrap_or_default(), Fill::NonZero, new)
    }

    fn add_line(
        &mut self,
        shape: ShapeId,
        [is_above, is_below]: Limits,
        new: &mut Store,
    ) -> Result<(), Error> {
        let runs = self.building.store.raised_runs(shape);
        if runs[0].iter().all(|corner| is_above(&corner[2], &self.low) && is_below(&corner[2], &self.high)) {
            return self.add(shape, &runs, Fill::OuterLessHoles, new);
        }
        let edges: Vec<Edge> = runs[0].windows(2).map(|ends| [ends[0], ends[1]]).collect();
        let edges = Clipped::at(&Clipped::at(&edges, self.low, is_above).kept, self.high, is_below).kept;
        lines_of(&edges).into_iter().try_for_each(|line| self.add(shape, &[line], Fill::OuterLessHoles, new))
    }

    /// Without a floor the whole plane would be open, and without a solid its place would be.
    fn account_for_losses(&self, rules: &Rules, remarks: &mut Vec<Remark>) -> Result<(), Error> {
        let Self { building, low, high, .. } = *self;
        let (store, range) = (building.store, format!("{} to {}", number(low), number(high)));
        let is_lost = |&shape: &ShapeId| !self.kept.contains(&store.shapes[shape].layer);
        if building.shapes(Treatment::Floor).next().is_some()
            && building.shapes(Treatment::Floor).all(|shape| is_lost(&shape))
        {
            return Err(Error::empty(format!("no floor lies at the heights from {range}")));
        }
        let is_footprint = |&shape: &ShapeId| building.heights_of(shape).all(|height| height == low);
        let stands_out = |&shape: &ShapeId| rules.role_of(store.label(shape)) == Some(Role::Solid);
        let lost = || building.shapes(Treatment::Solid).filter(is_lost);
        // A slab under the floor has faces below that height too.
        let deep: BTreeSet<LayerId> =
            lost().filter(|shape| !is_footprint(shape)).map(|shape| store.shapes[shape].layer).collect();
        if let Some(shape) =
            lost().filter(stands_out).find(|&shape| !deep.contains(&store.shapes[shape].layer))
        {
            let text = format!("a solid that lies flat at height {} was taken for the ground", number(low));
            let risk = Risk::Wall("make it a floor if it is, and otherwise begin the heights below it");
            remarks.push(Remark::warning(text).on(store.label(shape)).risking(risk));
        }
        let outside = building.places_outside([low, high]);
        let text = format!(
            "starts, goals, keys and agents that were left out, since they are not at the heights from {range}"
        );
        remarks.extend((outside > 0).then(|| Remark::warning(format!("{text}: {outside}"))));
        Ok(())
    }
}

/// What each closed mesh covers just above a height.
fn sections(solids: &Faces, height: f64) -> BTreeMap<ShapeId, Section> {
    let section = |mesh: &Vec<FaceId>| {
        let faces = || mesh.iter().map(|&face| &solids.all[face]);
        let cut: Vec<Edge> =
            faces().flat_map(|face| Clipped::at(&face.edges, height, f64::gt).cut()).collect();
        // If all faces are wound the same way round, boxes that overlap don't cancel.
        let sorted = |from: usize| {
            let ends = |edge: &Edge| [edge[from], edge[1 - from]].map(|end| end.map(f64::to_bits));
            let mut edges: Vec<_> = faces().flat_map(|face| &face.edges).map(ends).collect();
            sort_by(&mut edges, Ord::cmp);
            edges
        };
        let is_oriented = !cut.is_empty() && sorted(0) == sorted(1);
        let fill = if is_oriented { Fill::NonZero } else { Fill::EvenOdd };
        Some((solids.all[mesh[0]].shape, (rings_of(&cut, is_oriented)?, fill)))
    };
    solids.closed_meshes.iter().filter_map(section).collect()
}
