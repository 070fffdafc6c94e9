//! The polygons of a projected level, with the heights that they had.
//!
//! This works in floats. It decides only whether to doubt a pass, and which faces of a slab are its top.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::clipping::Edge;
use crate::handle::{Groups, Handle, PerHandle, handles};
use crate::index::{Bounds, SegmentTree};
use crate::level::model::store::{Raised, ShapeId, Store};
use crate::sorting::sort_by;
use crate::{Location, Segment, point_in_polygon, project};

handles! {
    FaceId,
}

pub(crate) struct Face {
    pub shape: ShapeId,
    /// As seen from above, the outer one first.
    pub rings: Vec<Vec<[f64; 2]>>,
    /// Every edge in space, with the height last. Holes run against the outer ring.
    pub(super) edges: Vec<Edge>,
    pub low: f64,
    pub high: f64,
    /// How fast it rises along each axis. None if it stands upright.
    slope: Option<[f64; 2]>,
}

impl Face {
    fn of(store: &Store, shape: ShapeId, tolerance: f64) -> Self {
        // The last corner may be right above the first, so it is kept.
        let runs = store.raised_runs(shape);
        let rings: Vec<Vec<[f64; 2]>> =
            runs.iter().map(|run| run.iter().copied().map(plan).collect()).collect();
        let (mut edges, normal) = (Vec::new(), normal_of(&runs[0]));
        for (number, mut run) in runs.into_iter().enumerate() {
            if number > 0 && normal_of(&run).iter().zip(normal).map(|(x, y)| x * y).sum::<f64>() > 0.0 {
                run.reverse();
            }
            edges.extend(run.iter().zip(run.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]));
        }
        let is_upright = normal[2].abs() <= 2.0 * tolerance * Bounds::around(&rings[0]).extent();
        let heights = || edges.iter().map(|[a, _]| a[2]);
        let [low, high] = [heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max)];
        let slope = (!is_upright).then(|| [-normal[0] / normal[2], -normal[1] / normal[2]]);
        Self { shape, rings, edges, low, high, slope }
    }

    pub fn is_upright(&self) -> bool {
        self.slope.is_none()
    }

    /// The mean of its outer corners.
    pub fn centre(&self) -> [f64; 2] {
        let corners = &self.rings[0];
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis] / corners.len() as f64).sum())
    }

    /// A point that is strictly inside it, if one is easily found.
    fn inner_point(&self) -> Option<[f64; 2]> {
        let ears = self.rings[0]
            .windows(3)
            .map(|ear| [0, 1].map(|axis| ear.iter().map(|corner| corner[axis] / 3.0).sum()));
        [self.centre()].into_iter().chain(ears).take(8).find(|&p| self.locate(p) == Location::Inside)
    }

    pub fn locate(&self, p: [f64; 2]) -> Location {
        point_in_polygon(p, &self.rings).unwrap_or(Location::Outside)
    }

    /// None if it isn't over or under the point.
    pub fn height_at(&self, p: [f64; 2]) -> Option<f64> {
        let (slope, origin) = (self.slope?, self.edges[0][0]);
        match self.locate(p) {
            Location::Outside => None,
            Location::Inside => {
                Some(origin[2] + slope[0] * (p[0] - origin[0]) + slope[1] * (p[1] - origin[1]))
            }
            // A face that isn't quite flat still meets its neighbours along its edges.
            Location::Boundary => self.edges.iter().find_map(|&[a, b]| {
                let nearest = project(p, Segment { a: plan(a), b: plan(b) })
                    .ok()
                    .filter(|nearest| nearest.distance() == 0.0)?;
                Some(a[2] + nearest.t() * (b[2] - a[2]))
            }),
        }
    }

    /// A point that the two faces share in plan, and at which their heights differ by more than the tolerance.
    pub fn step_to(&self, other: &Self, tolerance: f64) -> Option<([f64; 2], [f64; 2])> {
        if self.high.max(other.high) - self.low.min(other.low) <= tolerance {
            return None;
        }
        let at_corner = |face: &Self, other: &Self| {
            let mut meetings =
                face.edges.iter().filter_map(|&[a, _]| Some((plan(a), [a[2], other.height_at(plan(a))?])));
            meetings.find(|(_, [own, theirs])| (own - theirs).abs() > tolerance)
        };
        let at_crossing = || {
            let mut crossings = self
                .edges
                .iter()
                .flat_map(|&own| other.edges.iter().filter_map(move |&theirs| crossing(own, theirs)));
            crossings.find(|(_, [own, theirs])| (own - theirs).abs() > tolerance)
        };
        at_corner(self, other).or_else(|| at_corner(other, self)).or_else(at_crossing)
    }
}

/// Its length is twice the ring's area.
fn normal_of(ring: &[Raised]) -> [f64; 3] {
    ring.windows(2).fold([0.0; 3], |normal, ends| {
        let [a, b] = [ends[0], ends[1]].map(|end| [0, 1, 2].map(|axis| end[axis] - ring[0][axis]));
        [0, 1, 2].map(|i| normal[i] + a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
    })
}

fn plan([x, y, _]: [f64; 3]) -> [f64; 2] {
    [x, y]
}

/// Where two edges cross in plan, and the height of each there.
fn crossing([a, b]: [[f64; 3]; 2], [c, d]: [[f64; 3]; 2]) -> Option<([f64; 2], [f64; 2])> {
    let side =
        |p: [f64; 3], [a, b]: [[f64; 3]; 2]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let cut = |[a, b]: [[f64; 3]; 2], other| {
        let [from, to] = [side(a, other), side(b, other)];
        (from.min(to) < 0.0 && from.max(to) > 0.0)
            .then(|| [0, 1, 2].map(|i| a[i] + from / (from - to) * (b[i] - a[i])))
    };
    let (own, theirs) = (cut([a, b], [c, d])?, cut([c, d], [a, b])?);
    Some((plan(own), [own[2], theirs[2]]))
}

/// The polygons of one role.
pub(crate) struct Faces {
    pub all: PerHandle<FaceId, Face>,
    /// The faces that are seen from above: those that aren't upright, or under the top of their own closed mesh.
    pub tops: Vec<FaceId>,
    /// For each face that is on no closed mesh, the greatest height of the faces that it is joined to.
    pub rim: PerHandle<FaceId, Option<f64>>,
    /// The faces of each closed mesh, in order.
    pub(super) closed_meshes: Vec<Vec<FaceId>>,
    /// For each face, at how many heights its own closed mesh passes over it.
    depths: PerHandle<FaceId, usize>,
    /// The diagonal of each one's box.
    boxes: SegmentTree<f64, 2>,
}

impl Faces {
    /// Heights that differ by no more than the tolerance are one.
    pub fn of(store: &Store, shapes: &[ShapeId], tolerance: f64) -> Self {
        let all: PerHandle<FaceId, Face> =
            shapes.iter().map(|&shape| Face::of(store, shape, tolerance)).collect();
        let boxes = all.values().iter().map(|face| Bounds::around(&face.rings[0]));
        let boxes = SegmentTree::of_segments(boxes.map(|Bounds { low, high }| Segment { a: low, b: high }));
        let (is_closed, mut meshes) = meshes(store, &all);
        let mut highest = PerHandle::<FaceId, f64>::filled(all.len(), f64::MIN);
        for face in all.handles() {
            let mesh = meshes.root(face);
            highest[mesh] = highest[mesh].max(all[face].high);
        }
        let rim = all.handles().map(|face| (!is_closed[face]).then(|| highest[meshes.root(face)])).collect();
        let mut closed_meshes = BTreeMap::<FaceId, Vec<FaceId>>::new();
        for face in all.handles().filter(|&face| is_closed[face]) {
            closed_meshes.entry(meshes.root(face)).or_default().push(face);
        }
        let closed_meshes = closed_meshes.into_values().collect();
        let mut faces =
            Self { all, tops: Vec::new(), rim, closed_meshes, depths: PerHandle::default(), boxes };

        let depth = |face: FaceId| {
            let own = &faces.all[face];
            let Some(p) = (is_closed[face] && !own.is_upright()).then(|| own.inner_point()).flatten() else {
                return 0;
            };
            let mut near = faces.near(Bounds::of_point(p));
            near.retain(|&other| is_closed[other] && meshes.are_joined(face, other));
            let mut heights: Vec<f64> =
                near.into_iter().filter_map(|other| faces.all[other].height_at(p)).collect();
            heights.retain(|&height| Some(height - tolerance) > own.height_at(p));
            sort_by(&mut heights, f64::total_cmp);
            heights.chunk_by(|lower, upper| upper - lower <= tolerance).count()
        };
        faces.depths = faces.all.handles().map(depth).collect();
        faces.tops =
            faces.all.handles().filter(|&face| faces.is_upward(face) && faces.depths[face] == 0).collect();
        faces
    }

    /// Whether one could stand on a face: it isn't upright, or an underside of a closed mesh.
    pub fn is_upward(&self, face: FaceId) -> bool {
        !self.all[face].is_upright() && self.depths[face].is_multiple_of(2)
    }

    pub fn near(&self, bounds: Bounds<2>) -> Vec<FaceId> {
        let mut found = Vec::new();
        let _ = self.boxes.meeting(bounds, |entry| {
            found.push(FaceId::new(entry.index));
            ControlFlow::Continue(())
        });
        found
    }
}

/// Which faces are on a closed surface, and which are joined by edges within a layer.
fn meshes(store: &Store, faces: &PerHandle<FaceId, Face>) -> (PerHandle<FaceId, bool>, Groups<FaceId>) {
    let mut sides = Vec::new();
    for face in faces.handles() {
        for ends in faces[face].edges.iter().filter(|[a, b]| a != b) {
            let [a, b] = ends.map(|end| end.map(f64::to_bits));
            sides.push(((store.shapes[faces[face].shape].layer, a.min(b), a.max(b)), face));
        }
    }
    sort_by(&mut sides, Ord::cmp);
    let mut meshes = Groups::apart(faces.len());
    let mut edges_of = PerHandle::<FaceId, _>::filled(faces.len(), Vec::new());
    let mut pending = Vec::new();
    for edge in sides.chunk_by(|x, y| x.0 == y.0) {
        for &(_, face) in edge {
            meshes.join(face, edge[0].1);
            edges_of[face].push(edge);
        }
        pending.push(edge);
    }
    // Peeling off each face that has an edge to itself leaves the closed surfaces.
    let mut is_closed = PerHandle::filled(faces.len(), true);
    while let Some(edge) = pending.pop() {
        let mut left = edge.iter().filter(|&&(_, face)| is_closed[face]);
        if let (Some(&(_, face)), None) = (left.next(), left.next()) {
            is_closed[face] = false;
            pending.append(&mut edges_of[face]);
        }
    }
    (is_closed, meshes)
}
