//! Finds the goals and pockets that only cracks of rounding cut off, and names a crack for each.
//!
//! The welded level decides which those are. Floats only choose the crack to name.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::cut_off::{Pocket, Target};
use super::reach::{self, Doors};
use super::violation::Violation;
use crate::handle::Handle;
use crate::index::{SearchRadius, SegmentTree};
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::{AgentRadius, Threshold};
use crate::level::geometry::weld::Weld;
use crate::level::model::rounding::{DOUBLE_ROUNDING, SINGLE_ROUNDING};
use crate::level::model::store::{ShapeId, Store};
use crate::level::report::finding::Repair;
use crate::level::settings::layer_roles::LayerUse;
use crate::level::settings::procedure::Detail;
use crate::level::{Length, Place, Role, Rules};
use crate::plane::{
    Component, Components, Position, RationalPoint, RationalSegment, RegionId, Regions, Router, Separation,
    Walls,
};
use crate::sorting::sort_by;
use crate::{Segment, distance};

/// Far from the origin, a crack of `f32` may be as much as a real wall. So a weld for it stays below this share of the median edge.
const SHARE_OF_AN_EDGE: f64 = 1.0 / 64.0;
/// A weld moves each of two vertices by up to its tolerance, which may be as far from an edge.
/// So the walls that it closes lie within this many tolerances of the seam.
const CRACK_WIDTH: f64 = 4.0;

/// The tolerances that close cracks of rounding, the finer first. None is below the `least` that could change
/// anything, or within the rules' own weld.
pub(crate) fn tolerances(store: &Store, layer_uses: &[LayerUse], rules: &Rules, least: f64) -> Vec<Length> {
    let largest = store.largest_coordinate(&|layer| layer_uses[layer.index()].checked);
    let [fine, coarse] = [DOUBLE_ROUNDING, SINGLE_ROUNDING].map(|share| share * largest);
    if coarse < least {
        return Vec::new();
    }
    let coarse =
        Some(coarse.min(SHARE_OF_AN_EDGE * median_edge(store, layer_uses))).filter(|&coarse| coarse > fine);
    let is_new = |&tolerance: &f64| {
        least <= tolerance && rules.weld.as_ref().is_none_or(|own| own.value() < tolerance)
    };
    [fine]
        .into_iter()
        .chain(coarse)
        .filter(is_new)
        .filter_map(|tolerance| Length::new(tolerance).ok())
        .collect()
}

/// Of the floors and solids, measured along the axis on which it is longest.
fn median_edge(store: &Store, layer_uses: &[LayerUse]) -> f64 {
    let mut bits = Vec::new();
    for shape in store.shapes.handles() {
        if layer_uses[store.shapes[shape].layer.index()].makes_walls(store, shape) {
            let corners = store.planar_corners(shape);
            let lengths = corners
                .windows(2)
                .map(|ends| (ends[1][0] - ends[0][0]).abs().max((ends[1][1] - ends[0][1]).abs()));
            bits.extend(lengths.map(f64::to_bits));
        }
    }
    let middle = bits.len() / 2;
    if bits.is_empty() { f64::INFINITY } else { f64::from_bits(*bits.select_nth_unstable(middle).1) }
}

/// Gives a repair to each violation that welding ends.
pub(super) struct Repairs<'a> {
    scene: &'a Scene<'a>,
    walls: &'a Walls,
    welded: Welded,
    seams: SegmentTree<f64, 2>,
    width: f64,
    /// The tolerance to advise.
    tolerance: f64,
    radius: AgentRadius,
    start: Option<RationalPoint>,
    /// Found for the first goal or part that a bottleneck may cut off.
    components: Option<Components<'a>>,
    /// For a part of open space, the first crack on the way from there to each other.
    first_cracks: BTreeMap<Component, BTreeMap<Component, usize>>,
    /// Found for the first pocket, with the welded region that the main one becomes.
    for_pockets: Option<(BTreeMap<Component, usize>, Regions<'a>, Option<RegionId>)>,
}

impl<'a> Repairs<'a> {
    /// `walls` are those of `scene`, which is `given` after any weld of the rules' own. None if
    /// welding can end no violation.
    pub fn new(
        [given, scene]: [&'a Scene<'a>; 2],
        walls: &'a Walls,
        rules: &Rules,
        tolerance: &Length,
    ) -> Option<Self> {
        let weld = Some(Weld::of(given, tolerance)).filter(|weld| weld.changes() > 0)?;
        let width = CRACK_WIDTH * Threshold::new(tolerance, scene.grid).rounded;
        let examine = |welded: &Scene| Ok(Welded::of(welded, walls, rules, width));
        // A welded level that is past the limits mends nothing.
        let welded = weld.with_scene(given, examine).ok()??;
        let advised = Some(power_of_ten_above(tolerance)).filter(|round| Weld::of(given, round) == weld);
        Some(Self {
            scene,
            walls,
            seams: SegmentTree::of_segments(welded.cracks.iter().map(|crack| crack.seam)),
            width,
            tolerance: advised.as_ref().unwrap_or(tolerance).value(),
            radius: AgentRadius::new(rules.radius.as_ref(), scene.grid),
            start: reach::start_point(scene, walls, rules),
            components: None,
            first_cracks: BTreeMap::new(),
            for_pockets: None,
            welded,
        })
    }

    /// Says whether welding ends the violation.
    pub fn add_to(&mut self, violation: &mut Violation) -> bool {
        let at_wall = violation.points().map(|[_, wall]| Segment::point(wall.rounded()));
        let Some(cut_off) = &mut violation.cut_off else { return false };
        let crack = match &cut_off.target {
            Target::Goal(lost) if self.welded.reached.binary_search(&lost.goal.piece.shape).is_ok() => {
                // The start or the goal may be too near a crack, or in one.
                let start = self.start.clone();
                start.and_then(|start| self.first_crack_between(&start, &lost.goal.ends[0])).or_else(|| {
                    Some(self.seams.nearest(at_wall?, SearchRadius::covering(self.width), |_| true)?.index)
                })
            }
            Target::Goal(_) => return false,
            Target::Pocket(Pocket { places: Some(places @ [main, own]), .. }) => {
                if !self.welded.joins(places, &self.radius) {
                    return false;
                }
                self.first_crack_between(main, own)
            }
            Target::Pocket(pocket) => {
                let Self { walls, welded, for_pockets, width, .. } = self;
                let (first, regions, main) = for_pockets.get_or_insert_with(|| {
                    let sides: Vec<_> = welded
                        .probes()
                        .map(|probe| Some((Position::of(walls, probe).region?, None)))
                        .collect();
                    let regions = Regions::of(walls);
                    let main = welded.region_at(&point_of(&regions, pocket.main, *width), *width);
                    (first_cracks((pocket.main, None), &sides), regions, main)
                });
                let crack = first.get(&(pocket.region, None)).copied();
                // A sliver vanishes, and leaves no region but perhaps the main one.
                let region = || welded.region_at(&point_of(regions, pocket.region, *width), *width);
                if crack.is_none() && region().is_some_and(|region| Some(region) != *main) {
                    return false;
                }
                crack
            }
        };
        // Where floors share no whole edge, a barrier that is as thin as a crack is one.
        let is_thin = |[from, to]: &&[Site; 2]| {
            Separation::between(&from.ends[0], &to.ends[0]).compare_with(self.width).is_le()
        };
        let barrier = || {
            Some(
                cut_off
                    .barrier
                    .as_ref()
                    .filter(is_thin)?
                    .each_ref()
                    .map(|site| site.place(self.scene, [0.0; 3])),
            )
        };
        let crack = crack.map(|crack| self.welded.cracks[crack].places.clone()).or_else(barrier);
        cut_off.repair = Some(Repair { tolerance: self.tolerance, crack });
        true
    }

    /// The first crack on an agent's way from one point to another.
    fn first_crack_between(&mut self, from: &RationalPoint, to: &RationalPoint) -> Option<usize> {
        let Self { walls, radius, welded, .. } = self;
        let components = self
            .components
            .get_or_insert_with(|| Components::new(walls, radius.rounded(), &|room| radius.fits(room)));
        let mut part_at = |point: &RationalPoint| components.at(Position::of(walls, point));
        let (source, target) = (part_at(from)?, part_at(to)?);
        let find = || first_cracks(source, &welded.probes().map(part_at).collect::<Vec<_>>());
        self.first_cracks.entry(source).or_insert_with(find).get(&target).copied()
    }
}

/// A point of a region that is clear of any crack, or else a point of its outline.
fn point_of(regions: &Regions, region: RegionId, width: f64) -> RationalPoint {
    const SIDES_TRIED: usize = 64;
    let walls = regions.walls;
    let ends = |side| [walls.tail(side), walls.head(side)].map(|node| walls.nodes[node].rounded());
    let sides = regions.sides(region);
    let tried = sides.iter().step_by(sides.len().div_ceil(SIDES_TRIED));
    let mut points = tried.filter_map(|&side| beside(ends(side), 0.5, 2.0 * width));
    let is_clear = |point: &RationalPoint| {
        let position = Position::of(walls, point);
        position.region == Some(region) && position.separation.compare_with(width).is_ge()
    };
    points.find(is_clear).unwrap_or_else(|| {
        let [a, b] = walls.segment(sides[0].wall()).ends;
        a.halfway_to(b)
    })
}

/// The point that is a `share` of the way along a segment, and then `aside` to its left.
fn beside([a, b]: [[f64; 2]; 2], share: f64, aside: f64) -> Option<RationalPoint> {
    let length = distance(a, Segment::point(b));
    let normal = [(a[1] - b[1]) / length, (b[0] - a[0]) / length];
    let p = [0, 1].map(|i| a[i] + share * (b[i] - a[i]) + aside * normal[i]);
    p.iter().all(|x| x.is_finite()).then(|| RationalPoint::at(p))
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
    walls: Walls,
    router: Option<Router>,
    /// In order.
    reached: Vec<ShapeId>,
    /// The longest first.
    cracks: Vec<Crack>,
}

impl Welded {
    /// None if no wall is left, or if they are past the limits.
    fn of(scene: &Scene, before: &Walls, rules: &Rules, width: f64) -> Option<Self> {
        let shapes = reach::start_and_goals(scene);
        let (doors, walls_2d) = Doors::unlock(scene, rules, &[], shapes.get(1..).unwrap_or_default()).ok()?;
        if walls_2d.walls.all.len() == 0 {
            return None;
        }
        let mut reached = Vec::new();
        if !shapes.is_empty() {
            let outcome =
                reach::run(scene, &walls_2d, &shapes, &doors.history, rules, Detail::Verdict, &mut |_, _| {});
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
        Some(Self { walls: walls_2d.walls, router: None, reached, cracks })
    }

    /// The region that a point is in, or else is within `width` of.
    fn region_at(&self, point: &RationalPoint, width: f64) -> Option<RegionId> {
        let Position { region, wall, separation, .. } = Position::of(&self.walls, point);
        let beside = || wall.sides().into_iter().find_map(|side| self.walls.region(side));
        region.or_else(|| beside().filter(|_| separation.compare_with(width).is_le()))
    }

    fn probes(&self) -> impl Iterator<Item = &RationalPoint> {
        self.cracks.iter().flat_map(|crack| &crack.probes)
    }

    /// Whether the agent can get from one point to the other.
    fn joins(&mut self, places: &[RationalPoint; 2], radius: &AgentRadius) -> bool {
        let Router { passages, .. } = self.router.get_or_insert_with(|| Router::of(&self.walls));
        let ends = places.each_ref().map(|place| Position::of(&self.walls, place));
        // The places may be ones where it only just fits, which the weld has moved walls beside.
        passages
            .chokepoints(&self.walls, ends, &|room| radius.fits(room))
            .is_some_and(|found| found.is_empty())
    }
}

impl Crack {
    fn along(scene: &Scene, pieces: [Piece; 2], [before, after]: [&Walls; 2], width: f64) -> Option<Self> {
        let [a, b] = pieces[0].ends.map(|end| scene.in_plane(end).rounded());
        let at = |share: f64, aside: f64| beside([a, b], share, aside);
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
