//! The geometric tests behind the `gap` rule.

use crate::exact::{formula, region};
use crate::level::network::Network;
use crate::level::piece::{Piece, VertexId};
use crate::level::scene::{Scene, planar};
use crate::level::spot::Spot;
use crate::level::walls::Walls;
use crate::number::{Number, decide, dot, minor, vector};
use crate::predicate::turn;
use crate::scalar::U;
use crate::{Scalar, Segment};

/// Whether no wall that leaves the vertex, or its nearest point on `piece`, heads closer to the other.
pub(super) fn is_local_minimum<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    vertex: VertexId,
    piece: Piece,
) -> bool {
    let neighbours =
        |from: VertexId| network.meeting_at(from).map(move |(_, wall)| scene.at(wall.other_end(from)));
    let p = scene.at(vertex);
    let segment = scene.segment(piece);
    if let Some(end) = formula::closest_end(segment, region(p, segment)) {
        let heads_away = |from: VertexId, target: [T; D]| {
            let origin = scene.at(from);
            neighbours(from).all(|next| {
                decide!(N => dot::<N, D>(&vector(origin, next), &vector(origin, target)).sign()).is_le()
            })
        };
        return heads_away(vertex, end) && heads_away(piece.ends[usize::from(end != segment.a)], p);
    }
    let side = turn(planar(segment.a), planar(segment.b), planar(p));
    neighbours(vertex).all(|next| {
        decide!(N => minor::<N, D>(&vector(segment.a, segment.b), &vector(p, next), 0, 1).sign())
            != side.reverse()
    })
}

/// Whether two edges run side by side, so that every point of that stretch is a local minimum.
///
/// Rotating a corridor rounds its corners, which leaves its sides converging by a few ulps. With
/// closed ends it would then have no local minimum at all, so edges also count if rounding their
/// original coordinates accounts for the angle between them.
pub(super) fn run_parallel<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    first: Piece,
    second: Piece,
) -> bool {
    if first.is_point() || second.is_point() {
        return false;
    }
    let original = |piece: Piece| {
        Segment::new(planar(scene.original(piece.ends[0])), planar(scene.original(piece.ends[1])))
    };
    let given_first = original(first);
    let given_second = original(second);
    let corners = [given_first.a, given_first.b, given_second.a, given_second.b];
    // x·cos − y·sin + offset takes four roundings of values up to twice the largest coordinate,
    // and an edge's direction is the difference of two such results.
    let slack = 16.0 * U * corners.as_flattened().iter().fold(0.0, |largest, x| x.abs().max(largest));
    decide!(N => side_by_side::<N, f64>(given_first, given_second, slack))
        || decide!(N => side_by_side::<N, T>(scene.segment(first).planar(), scene.segment(second).planar(), 0.0))
}

/// Whether the edges are parallel, and overlap when projected onto each other, once each component
/// of their directions may be off by `slack`.
fn side_by_side<N: Number, T: Scalar>(
    first: Segment<T, 2>,
    second: Segment<T, 2>,
    slack: f64,
) -> Option<bool> {
    let magnitude = |x: T, y: T| if x < y { N::difference(y, x) } else { N::difference(x, y) };
    let allowance =
        |s: Segment<T, 2>| magnitude(s.a[0], s.b[0]).plus(&magnitude(s.a[1], s.b[1])).times(&N::of(slack));
    let direction = vector::<N, T, 2>(first.a, first.b);
    let cross = minor(&direction, &vector(second.a, second.b), 0, 1);
    let margin = allowance(first);
    if cross.squared().compare(&margin.plus(&allowance(second)).squared())?.is_gt() {
        return Some(false);
    }
    // One end of the second edge lies past the first's start, and one before the first's end.
    let beyond =
        |from: [T; 2], to: [T; 2]| Some(dot(&vector(from, to), &direction).compare(&margin)?.is_gt());
    Some(
        (beyond(first.a, second.a)? || beyond(first.a, second.b)?)
            && (beyond(second.a, first.b)? || beyond(second.b, first.b)?),
    )
}

/// Whether the way between two spots has its middle on the floor and outside every solid, and no
/// third wall across it.
pub(super) fn is_in_the_open<T: Scalar, const D: usize>(walls: &Walls<T, D>, from: &Spot, to: &Spot) -> bool {
    let middle = from.halfway_to(to);
    if walls.solids.cover(&middle) || walls.is_off_floor(&middle) {
        return false;
    }
    let mut parted = false;
    walls.network.tree.for_each_meeting(from.bounds().union(to.bounds()).extruded(), |wall| {
        parted = parted || from.is_parted_from(to, wall.segment.planar());
    });
    !parted
}
