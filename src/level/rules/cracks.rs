//! Finds the goals and pockets that only cracks of rounding cut off, and names a crack for each.
//!
//! The welded level decides which those are. Floats only choose the crack to name.

use alloc::collections::{BTreeMap, BinaryHeap};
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
use crate::level::geometry::threshold::{AgentRadius, Threshold};
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::geometry::weld::Weld;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Repair;
use crate::level::settings::procedure::Detail;
use crate::level::{Length, Place, Role, Rules};
use crate::plane::{Component, Components, Position, RationalPoint, RationalSegment, Walls};
use crate::scalar::pow2;
use crate::sorting::sort_by;
use crate::{Segment, distance};

/// Rounding is held to make cracks of up to this share of the largest coordinate.
const ROUNDING: f64 = pow2(-48);
/// A weld moves each of two vertices by up to its tolerance, which may be as far from an edge.
/// So the walls that it closes lie within this many tolerances of the seam.
const CRACK_WIDTH: f64 = 4.0;

/// The tolerance that closes cracks of rounding, unless the rules weld as much already.
pub(super) fn tolerance(given: &Scene, rules: &Rules) -> Option<Length> {
    let tolerance = Length::new(ROUNDING * given.largest_coordinate()).ok()?;
    rules.weld.as_ref().is_none_or(|own| own.value() < tolerance.value()).then_some(tolerance)
}

/// Gives a repair to each violation that welding ends.
pub(super) struct Repairs<'a> {
    walls: &'a Walls,
    welded: Welded,
    seams: SegmentTree<f64, 2>,
    width: f64,
    /// The tolerance to advise.
    tolerance: f64,
    /// Present if there are goals, and the start is in open space.
    for_goals: Option<(Components<'a>, BTreeMap<Component, usize>)>,
    /// Found for the first pocket.
    for_pockets: Option<BTreeMap<Component, usize>>,
}

impl<'a> Repairs<'a> {
    /// `walls` are those of `scene`, which is `given` after any weld of the rules' own. None if
    /// welding can end no violation.
    pub fn new(
        [given, scene]: [&Scene; 2],
        walls: &'a Walls,
        rules: &Rules,
        tolerance: &Length,
    ) -> Option<Self> {
        let weld = Some(Weld::of(given, tolerance)).filter(|weld| weld.changes() > 0)?;
        let width = CRACK_WIDTH * Threshold::new(tolerance, scene.grid).rounded;
        let examine = |welded: &Scene| {
            Ok(Welded::of(welded, &Doors::unlock(welded, rules, &[])?.1, walls, rules, width))
        };
        // A welded level that is past the limits mends nothing.
        let welded = weld.with_scene(given, examine).ok()??;
        let advised = Some(power_of_ten_above(tolerance)).filter(|round| Weld::of(given, round) == weld);
        Some(Self {
            walls,
            seams: SegmentTree::of_segments(welded.cracks.iter().map(|crack| crack.seam)),
            width,
            tolerance: advised.as_ref().unwrap_or(tolerance).value(),
            for_goals: welded.cracks_before_components(scene, walls, rules),
            for_pockets: None,
            welded,
        })
    }

    pub fn add_to(&mut self, violation: &mut Violation) {
        let at_wall = violation.points().map(|[_, wall]| Segment::point(wall.rounded()));
        let Some(cut_off) = &mut violation.cut_off else { return };
        let crack = match &cut_off.target {
            Target::Goal(lost) if self.welded.reached.binary_search(&lost.goal.piece.shape).is_ok() => {
                // The start or the goal may be too near a crack, or in one.
                self.crack_before(&lost.goal.ends[0]).or_else(|| {
                    Some(self.seams.nearest(at_wall?, SearchRadius::covering(self.width), |_| true)?.index)
                })
            }
            Target::Goal(_) => return,
            Target::Pocket(pocket) => {
                let Self { walls, welded, for_pockets, .. } = self;
                let regions = || {
                    welded
                        .probes()
                        .map(|probe| Some((Position::of(walls, probe).region?, None)))
                        .collect::<Vec<_>>()
                };
                let first = for_pockets.get_or_insert_with(|| first_cracks((pocket.main, None), &regions()));
                let Some(&crack) = first.get(&(pocket.region, None)) else { return };
                Some(crack)
            }
        };
        let crack = crack.map(|crack| self.welded.cracks[crack].places.clone());
        cut_off.repair = Some(Repair { tolerance: self.tolerance, crack });
    }

    /// The first crack on an agent's way to a goal.
    fn crack_before(&mut self, goal: &RationalPoint) -> Option<usize> {
        let (components, first) = self.for_goals.as_mut()?;
        first.get(&components.at(Position::of(self.walls, goal))?).copied()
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
    /// In order.
    reached: Vec<ShapeId>,
    /// The longest first.
    cracks: Vec<Crack>,
}

impl Welded {
    /// None if no wall is left.
    fn of(scene: &Scene, walls_2d: &Walls2d, before: &Walls, rules: &Rules, width: f64) -> Option<Self> {
        if walls_2d.walls.all.len() == 0 {
            return None;
        }
        let shapes = reach::start_and_goals(scene);
        let mut reached = Vec::new();
        if !shapes.is_empty() {
            let outcome = reach::run(scene, walls_2d, &shapes, rules, Detail::Verdict, &mut |_, _| {});
            reached.extend(outcome.reached());
        }
        let mut edges: Vec<Piece> =
            scene.shapes_of(Role::Floor).flat_map(|shape| scene.pieces(shape)).collect();
        edges.sort_unstable();
        let shared = edges.chunk_by(|x, y| x.ends == y.ends).filter_map(<[Piece]>::first_chunk);
        let mut cracks: Vec<Crack> = shared
            .filter_map(|&pieces| Crack::along(scene, pieces, [before, &walls_2d.walls], width))
            .collect();
        let length = |crack: &Crack| distance(crack.seam.a, Segment::point(crack.seam.b));
        sort_by(&mut cracks, |x, y| length(y).total_cmp(&length(x)));
        Some(Self { reached, cracks })
    }

    fn probes(&self) -> impl Iterator<Item = &RationalPoint> {
        self.cracks.iter().flat_map(|crack| &crack.probes)
    }

    /// The first crack on an agent's way from the start to each component that cracks lead to.
    fn cracks_before_components<'a>(
        &self,
        scene: &Scene,
        walls: &'a Walls,
        rules: &Rules,
    ) -> Option<(Components<'a>, BTreeMap<Component, usize>)> {
        let start = stand_in(scene, walls, reach::start(scene).filter(|_| !self.reached.is_empty())?);
        let radius = AgentRadius::new(rules.radius.as_ref(), scene.grid);
        let mut components = Components::new(walls, radius.rounded(), |room| radius.fits(room));
        let source = components.at(Position::of(walls, &start))?;
        let sides: Vec<_> = self.probes().map(|probe| components.at(Position::of(walls, probe))).collect();
        Some((components, first_cracks(source, &sides)))
    }
}

impl Crack {
    fn along(scene: &Scene, pieces: [Piece; 2], [before, after]: [&Walls; 2], width: f64) -> Option<Self> {
        let [a, b] = pieces[0].ends.map(|end| scene.in_plane(end).rounded());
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
fn first_cracks(source: Component, sides: &[Option<Component>]) -> BTreeMap<Component, usize> {
    let mut exits = Vec::new();
    for (crack, parts) in sides.chunks(2).enumerate() {
        if let [Some(left), Some(right)] = *parts {
            exits.extend([(left, crack, right), (right, crack, left)]);
        }
    }
    sort_by(&mut exits, Ord::cmp);
    let leaving = |part| {
        exits[exits.partition_point(|exit| exit.0 < part)..].iter().take_while(move |exit| exit.0 == part)
    };
    let mut pending: BinaryHeap<_> =
        leaving(source).map(|&(_, crack, part)| (Reverse(crack), part, crack)).collect();
    let mut first = BTreeMap::new();
    while let Some((_, part, first_crack)) = pending.pop() {
        if part != source && !first.contains_key(&part) {
            first.insert(part, first_crack);
            pending.extend(leaving(part).map(|&(_, crack, beyond)| (Reverse(crack), beyond, first_crack)));
        }
    }
    first
}
