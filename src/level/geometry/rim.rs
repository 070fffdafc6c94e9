//! Searches the outline of a marker, or the curve at some distance from it, for the point that suits an agent best.
//!
//! The places that an agent can get to are connected. If they meet a marker and the start isn't in it, they meet its
//! outline, so the search needs only one dimension. Floats choose where to look. Each point is exact, and so is its score.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::marker::Marker;
use crate::index::SearchRadius;
use crate::number::{Number, Ratio};
use crate::plane::{Position, RationalPoint, RationalSegment, Vector, WallId, Walls, offset};
use crate::scalar::{exponent_of, pow2};
use crate::sorting::sorted_set;

/// The search ends once no point can score this many times the best, unless only such a point may be enough.
const WORTH_SEEKING: f64 = 1.0 + 1.0 / 16.0;
/// Or else after so many points, beside the ends of the tracks.
const MAX_POINTS: usize = 4096;
/// Unless the agent is as small, a radius below this share of the coordinates isn't sought.
const NEGLIGIBLE: f64 = pow2(-30);
/// The bounds are in floats. This share of the coordinates is far more than their rounding.
const ROUNDING: f64 = pow2(-48);

/// How large an agent can be at a point. It may change no faster than the point moves, and is no more than the room there.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Score {
    pub is_enough: bool,
    pub radius: f64,
}

pub(crate) type Scoring<'a> = &'a dyn Fn(Position) -> Score;

/// Curves that together hold the edge of all that is within `distance` of a marker, and go no farther from it.
pub(crate) struct Rim {
    tracks: Vec<Track>,
    distance: Ratio,
    rounded_distance: f64,
}

enum Track {
    /// An edge, moved aside in one direction. Its parameter runs from 0 to 1, or along the axis that the edge follows.
    Beside { ends: [RationalPoint; 2], aside: Heading },
    /// A quarter of a circle. Its parameter is the heading's.
    Round { centre: RationalPoint, quarter: usize },
}

/// A rational unit vector: so many quarter turns, and then the angle whose half has this tangent.
#[derive(Clone, Copy)]
struct Heading {
    quarter: usize,
    half_tangent: f64,
}

impl Heading {
    fn near(direction: Vector) -> Self {
        let mut unit = direction.unit();
        let mut quarter = 0;
        while quarter < 3 && !(unit.x > 0.0 && unit.y >= 0.0) {
            (unit, quarter) = (unit.turned() * -1.0, quarter + 1);
        }
        Self { quarter, half_tangent: Some(unit.y / (1.0 + unit.x)).filter(|t| t.is_finite()).unwrap_or(0.0) }
    }

    fn vector(self) -> [Ratio; 2] {
        let (one, t) = (Ratio::of(1), Ratio::of(self.half_tangent));
        let unit = [one.minus(&t.squared()), t.plus(&t)].map(|x| x.over(&one.plus(&t.squared())));
        (0..self.quarter).fold(unit, |[x, y], _| [Ratio::of(0).minus(&y), x])
    }
}

impl Track {
    fn range(&self) -> [f64; 2] {
        match self {
            Self::Beside { ends, .. } => match ends.each_ref().map(RationalPoint::plain) {
                [Some(a), Some(b)] if a[0] == b[0] && a[1] != b[1] => [a[1], b[1]],
                [Some(a), Some(b)] if a[1] == b[1] && a[0] != b[0] => [a[0], b[0]],
                _ => [0.0, 1.0],
            },
            Self::Round { .. } => [0.0, 1.0],
        }
    }
}

struct Sample {
    parameter: f64,
    point: RationalPoint,
    nearest: WallId,
    score: Score,
    room: f64,
}

impl Rim {
    /// None if it may leave the range of `f64`.
    pub fn of(marker: &Marker, distance: Ratio) -> Option<Self> {
        let rounded_distance: f64 = distance.clone().into_fraction().rounded();
        let is_in_range = |corner: &RationalPoint| {
            Vector::of(corner.rounded()).largest() + rounded_distance < 0.5 * f64::MAX
        };
        if rounded_distance > 0.0 && !marker.edges.iter().flatten().all(is_in_range) {
            return None;
        }
        let mut tracks = Vec::new();
        for ends @ [a, b] in marker.edges.iter().filter(|[a, b]| a != b || rounded_distance == 0.0) {
            let normal = (Vector::of(b.rounded()) * 0.5 - Vector::of(a.rounded()) * 0.5).turned();
            let sides = [1.0, -1.0].into_iter().take(if rounded_distance > 0.0 { 2 } else { 1 });
            tracks.extend(
                sides.map(|sign| Track::Beside { ends: ends.clone(), aside: Heading::near(normal * sign) }),
            );
        }
        let corners = marker.edges.iter().flatten().filter(|_| rounded_distance > 0.0);
        for centre in sorted_set(corners.collect()) {
            tracks.extend((0..4).map(|quarter| Track::Round { centre: centre.clone(), quarter }));
        }
        Some(Self { tracks, distance, rounded_distance })
    }

    fn point(&self, track: &Track, parameter: f64) -> RationalPoint {
        let (on_marker, heading) = match track {
            Track::Beside { ends: [a, b], aside } => {
                let [first, last] = track.range().map(Ratio::of);
                (a.along(b, &Ratio::of(parameter).minus(&first).over(&last.minus(&first))), *aside)
            }
            Track::Round { centre, quarter } => {
                (centre.clone(), Heading { quarter: *quarter, half_tangent: parameter })
            }
        };
        if self.rounded_distance == 0.0 {
            return on_marker;
        }
        let [x, y] = offset::<Ratio>(&RationalPoint::of_f64([0.0; 2]), &on_marker);
        let [right, up] = heading.vector().map(|part| part.times(&self.distance));
        RationalPoint::exactly([x.plus(&right), y.plus(&up)])
    }

    /// About the best point. One that is enough has a radius of at least `needed`, to within rounding.
    pub fn best(&self, walls: &Walls, scoring: Scoring, needed: f64) -> RationalPoint {
        self.search(walls, scoring, needed, &|best, most| {
            most > WORTH_SEEKING * best.radius || (!best.is_enough && most >= needed && most > best.radius)
        })
    }

    /// Whether some point was found that is enough.
    pub fn has_enough(&self, walls: &Walls, scoring: Scoring, needed: f64) -> bool {
        let best = self.search(walls, scoring, needed, &|best, most| !best.is_enough && most >= needed);
        scoring(Position::of(walls, &best)).is_enough
    }

    /// Halves the stretch that could score most, for as long as that `is_worth` it beside the best so far.
    fn search(
        &self,
        walls: &Walls,
        scoring: Scoring,
        needed: f64,
        is_worth: &dyn Fn(Score, f64) -> bool,
    ) -> RationalPoint {
        let mut samples: Vec<Sample> = Vec::new();
        let mut best = 0;
        let add = |samples: &mut Vec<Sample>, best: &mut usize, track: usize, parameter: f64| {
            let point = self.point(&self.tracks[track], parameter);
            let position = Position::of(walls, &point);
            let (nearest, score, room) = (position.wall, scoring(position), position.room());
            if samples.get(*best).is_some_and(|best| (score, room) > (best.score, best.room)) {
                *best = samples.len();
            }
            samples.push(Sample { parameter, point, nearest, score, room });
            samples.len() - 1
        };
        let mut pending = BinaryHeap::new();
        let stretch = |samples: &[Sample], track: usize, ends: [usize; 2]| {
            let most = self.most_between(walls, &self.tracks[track], ends.map(|end| &samples[end]), needed);
            (most.to_bits(), track, ends)
        };
        for track in 0..self.tracks.len() {
            let ends =
                self.tracks[track].range().map(|parameter| add(&mut samples, &mut best, track, parameter));
            pending.push(stretch(&samples, track, ends));
        }
        while let Some((most, track, [first, last])) = pending.pop()
            && most > 0
            && is_worth(samples[best].score, f64::from_bits(most))
            && samples.len() < MAX_POINTS + 2 * self.tracks.len()
        {
            if let Some(parameter) = short_number_between(samples[first].parameter, samples[last].parameter) {
                let middle = add(&mut samples, &mut best, track, parameter);
                pending.extend([[first, middle], [middle, last]].map(|ends| stretch(&samples, track, ends)));
            }
        }
        samples.swap_remove(best).point
    }

    /// A bound on the scores between two points of a track, or 0 if none there can be of use.
    fn most_between(&self, walls: &Walls, track: &Track, [first, last]: [&Sample; 2], needed: f64) -> f64 {
        let [a, b] = [first, last].map(|sample| Vector::of(sample.point.rounded()));
        let (chord, size) = ((b - a).length(), a.largest().max(b.largest()));
        // An arc of at most a right angle is within chord² / (4 · radius) of its chord.
        let bulge = if matches!(track, Track::Round { .. }) {
            0.25 * chord * (chord / self.rounded_distance)
        } else {
            0.0
        };
        // The distance to one wall is convex, so along a chord it is greatest at an end.
        let farthest_from = |wall: WallId| {
            let ends = walls.segment(wall).ends.map(|end| Vector::of(end.rounded()));
            a.away_from(ends).1.max(b.away_from(ends).1)
        };
        let by_room = farthest_from(first.nearest).min(farthest_from(last.nearest));
        let by_slope = 0.5 * (first.score.radius + last.score.radius + chord);
        let most = by_room.min(by_slope) + bulge + ROUNDING * size;

        // An agent that has room all along the stretch gets to all of it, or to none.
        let ends = [a, b].map(|end| RationalPoint::of_f64(end.array()));
        let enough_room = first.score.radius + bulge + ROUNDING * size;
        let nearest =
            walls.nearest(RationalSegment::new(&ends[0], &ends[1]), SearchRadius::covering(enough_room));
        let is_level = nearest.is_none_or(|(_, room)| room.rounded() > enough_room);
        let is_negligible = most < NEGLIGIBLE * size && (needed == 0.0 || most < needed);
        if is_level || is_negligible { 0.0 } else { most }
    }
}

/// A number with few bits in the middle half of a range, since ties lie at such. None if there is none inside.
fn short_number_between(x: f64, y: f64) -> Option<f64> {
    let step = pow2((exponent_of(0.5 * x - 0.5 * y)).clamp(-1022, 1023));
    let short = libm::round(x.midpoint(y) / step) * step;
    [short, x.midpoint(y)].into_iter().find(|&middle| x.min(y) < middle && middle < x.max(y))
}
