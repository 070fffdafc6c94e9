//! Finds the goals and pockets that only cracks of rounding cut off, and names a crack for each.
//!
//! The welded level decides which those are. Floats only choose the crack to name.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::cut_off::Target;
use super::doors::Doors;
use super::reach;
use super::violation::Violation;
use crate::index::{SearchRadius, SegmentTree};
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::stand_in::stand_in;
use crate::level::geometry::threshold::{Threshold, is_below};
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::geometry::weld::Weld;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Repair;
use crate::level::{Length, Place, Role, Rules};
use crate::plane::{Position, RationalPoint, RationalSegment, Separation, Walls, WidestPaths};
use crate::scalar::pow2;
use crate::{Scalar, Segment, distance};

/// Rounding is held to make cracks of up to this share of the largest coordinate.
const ROUNDING: f64 = pow2(-48);
/// A weld moves each of two vertices by up to its tolerance, which may be as far from an edge.
/// So the walls that it closes lie within this many tolerances of the seam.
const CRACK_WIDTH: f64 = 4.0;

/// The tolerance that closes cracks of rounding, unless the rules weld as much already.
pub(super) fn tolerance<T: Scalar, const D: usize>(given: &Scene<T, D>, rules: &Rules) -> Option<Length> {
    let tolerance = Length::new(ROUNDING * given.largest_coordinate()).ok()?;
    rules.weld.as_ref().is_none_or(|own| own.value() < tolerance.value()).then_some(tolerance)
}

/// Gives a repair to each of the violations that welding ends. They were found on `scene`, which is
/// `given` after any weld of the rules' own.
pub(super) fn explain<T: Scalar, const D: usize>(
    [given, scene]: [&Scene<T, D>; 2],
    walls: &Walls,
    rules: &Rules,
    tolerance: &Length,
    violations: &mut [Violation],
) {
    let weld = Weld::of(given, tolerance);
    let width = CRACK_WIDTH * Threshold::new(tolerance, scene.grid).rounded;
    let examine = |welded: &Scene<T, D>| {
        Ok(Welded::of(welded, &Doors::unlock(welded, rules, &[])?.1, walls, rules, width))
    };
    // A welded level that is past the limits mends nothing.
    let Some(Ok(Some(welded))) = (weld.changes() > 0).then(|| weld.with_scene(given, examine)) else {
        return;
    };

    let advised = Some(power_of_ten_above(tolerance)).filter(|round| Weld::of(given, round) == weld);
    let tolerance = advised.as_ref().unwrap_or(tolerance).value();
    let for_goals = welded.cracks_before_goals(scene, walls, rules, violations);
    let seams = SegmentTree::of_segments(welded.cracks.iter().map(|crack| crack.seam));
    let mut for_pockets = None;
    for (violation, on_the_way) in violations.iter_mut().zip(for_goals) {
        let at_wall = violation.points().map(|[_, wall]| Segment::point(wall.rounded()));
        let Some(cut_off) = &mut violation.cut_off else { continue };
        let crack = match &cut_off.target {
            Target::Goal(lost) if welded.reached.contains(&lost.goal.piece.shape) => {
                // The start or the goal may be too near a crack, or in one.
                let beside = || seams.nearest(at_wall?, SearchRadius::covering(width), |_| true);
                on_the_way.or_else(|| Some(beside()?.index))
            }
            Target::Goal(_) => continue,
            Target::Pocket(pocket) => {
                let regions =
                    || welded.probes().map(|probe| Position::of(walls, probe).region).collect::<Vec<_>>();
                match for_pockets
                    .get_or_insert_with(|| first_cracks(pocket.main, &regions()))
                    .get(&pocket.region)
                {
                    Some(&crack) => Some(crack),
                    None => continue,
                }
            }
        };
        cut_off.repair =
            Some(Repair { tolerance, crack: crack.map(|crack| welded.cracks[crack].places.clone()) });
    }
}

fn power_of_ten_above(length: &Length) -> Length {
    let exponent =
        format!("{:e}", length.value()).split_once('e').and_then(|(_, text)| text.parse::<i32>().ok());
    exponent.and_then(|exponent| format!("1e{}", exponent + 1).parse().ok()).unwrap_or_else(|| length.clone())
}

/// An edge that two floors share once they are welded, and along which a wall ran before.
struct Crack {
    seam: Segment<f64, 2>,
    /// Just clear of it, on either side.
    probes: [RationalPoint; 2],
    places: [Place; 2],
}

/// What the welded level shows.
struct Welded {
    reached: BTreeSet<ShapeId>,
    /// The longest first.
    cracks: Vec<Crack>,
}

impl Welded {
    /// None if no wall is left.
    fn of<T: Scalar, const D: usize>(
        scene: &Scene<T, D>,
        walls_2d: &Walls2d,
        before: &Walls,
        rules: &Rules,
        width: f64,
    ) -> Option<Self> {
        if walls_2d.walls.all.len() == 0 {
            return None;
        }
        let shapes = reach::start_and_goals(scene);
        let mut reached = BTreeSet::new();
        if let [_, goals @ ..] = &shapes[..] {
            let reach = reach::run(scene, walls_2d, &shapes, rules.radius.as_ref(), &mut |_, _| {});
            reached.extend(
                goals
                    .iter()
                    .zip(reach.goals())
                    .filter(|(_, goal)| goal.is_reachable())
                    .map(|(shape, _)| shape),
            );
        }
        let mut edges: Vec<Piece> =
            scene.shapes_of(Role::Floor).flat_map(|shape| scene.pieces(shape)).collect();
        edges.sort_unstable();
        let shared = edges.chunk_by(|x, y| x.ends == y.ends).filter_map(<[Piece]>::first_chunk);
        let mut cracks: Vec<Crack> = shared
            .filter_map(|&pieces| Crack::along(scene, pieces, [before, &walls_2d.walls], width))
            .collect();
        let length = |crack: &Crack| distance(crack.seam.a, Segment::point(crack.seam.b));
        cracks.sort_by(|x, y| length(y).total_cmp(&length(x)));
        Some(Self { reached, cracks })
    }

    fn probes(&self) -> impl Iterator<Item = &RationalPoint> {
        self.cracks.iter().flat_map(|crack| &crack.probes)
    }

    /// For each violation that is about a goal, the first crack on an agent's way to it.
    fn cracks_before_goals<T: Scalar, const D: usize>(
        &self,
        scene: &Scene<T, D>,
        walls: &Walls,
        rules: &Rules,
        violations: &[Violation],
    ) -> Vec<Option<usize>> {
        let Some(start) = reach::start(scene).map(|start| stand_in(scene, walls, start)) else {
            return vec![None; violations.len()];
        };
        let goal = |violation: &Violation| {
            let unreached = violation.cut_off.as_ref().and_then(|cut_off| cut_off.unreached());
            unreached.map_or(&start, |unreached| &unreached.goal).ends[0].clone()
        };
        let points: Vec<RationalPoint> = violations.iter().map(goal).chain(self.probes().cloned()).collect();
        let radius = rules.radius.as_ref().map(|radius| Threshold::new(radius, scene.grid));
        let fits =
            |separation: Separation| radius.as_ref().is_none_or(|radius| !is_below(separation, radius));
        let parts = WidestPaths::with(walls, &start.ends[0], &points, |ways| ways.components(walls, fits));
        let (of_goals, of_probes) = parts[1..].split_at(violations.len());
        let first = parts[0].map_or_else(BTreeMap::new, |source| first_cracks(source, of_probes));
        of_goals.iter().map(|&part| first.get(&part?).copied()).collect()
    }
}

impl Crack {
    fn along<T: Scalar, const D: usize>(
        scene: &Scene<T, D>,
        pieces: [Piece; 2],
        [before, after]: [&Walls; 2],
        width: f64,
    ) -> Option<Self> {
        let [a, b] = pieces[0].ends.map(|end| scene.in_plane(end).map(T::as_f64));
        let length = distance(a, Segment::point(b));
        let normal = [(a[1] - b[1]) / length, (b[0] - a[0]) / length];
        let at = |share: f64, aside: f64| {
            let p = [0, 1].map(|i| a[i] + share * (b[i] - a[i]) + aside * normal[i]);
            p.iter().all(|x| x.is_finite()).then(|| RationalPoint::at(p))
        };
        let probes = [at(0.5, 2.0 * width)?, at(0.5, -2.0 * width)?];
        let [left, right] = probes.each_ref().map(|probe| Position::of(after, probe).region);
        // Walls touch the ends of every doorway.
        let inner = [at(1.0 / 64.0, 0.0)?, at(63.0 / 64.0, 0.0)?];
        let (_, to_wall) =
            before.nearest(RationalSegment::new(&inner[0], &inner[1]), SearchRadius::covering(width))?;
        let is_crack = left.is_some() && left == right && to_wall.compare_with(width).is_le();
        let middle = at(0.5, 0.0).filter(|_| is_crack)?;
        let places = pieces.map(|piece| Site::at(piece, &middle).place(scene, [0.0; 3]));
        Some(Self { seam: Segment { a, b }, probes, places })
    }
}

/// For each part of open space that cracks lead to from the source, the first crack on the way, by the
/// longest cracks there are. `sides` has the parts on the two sides of each crack in turn.
fn first_cracks<Part: Copy + Ord>(source: Part, sides: &[Option<Part>]) -> BTreeMap<Part, usize> {
    let mut exits = BTreeMap::<Part, Vec<(usize, Part)>>::new();
    for (crack, parts) in sides.chunks(2).enumerate() {
        if let [Some(left), Some(right)] = *parts {
            exits.entry(left).or_default().push((crack, right));
            exits.entry(right).or_default().push((crack, left));
        }
    }
    let from_source = exits.remove(&source).unwrap_or_default();
    let mut pending: BinaryHeap<_> =
        from_source.into_iter().map(|(crack, part)| (Reverse(crack), part, crack)).collect();
    let mut first = BTreeMap::new();
    while let Some((_, part, first_crack)) = pending.pop() {
        if let Some(onward) = exits.remove(&part) {
            first.insert(part, first_crack);
            pending.extend(onward.into_iter().map(|(crack, beyond)| (Reverse(crack), beyond, first_crack)));
        }
    }
    first
}
