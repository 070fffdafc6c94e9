//! Exact distances between points and the segments between them.

use core::cmp::Ordering;

use super::direction::Direction;
use super::rational_point::{Planar, RationalPoint, offset};
use crate::array::Mapped;
use crate::index::Bounds;
use crate::number::{Dyadic, Fraction, Number, Ratio, decide, dot, minor};
use crate::{Grid, Segment, distance, project};

/// A segment, or a point if its ends are equal.
#[derive(Clone, Copy)]
pub(crate) struct RationalSegment<'a> {
    pub ends: [&'a RationalPoint; 2],
    /// A segment that holds this one and runs the same way. Its ends are simpler numbers.
    pub line: [&'a RationalPoint; 2],
}

impl<'a> RationalSegment<'a> {
    pub fn new(a: &'a RationalPoint, b: &'a RationalPoint) -> Self {
        Self { ends: [a, b], line: [a, b] }
    }

    pub fn direction(self) -> Direction<'a> {
        Direction::new(self.line[0], self.line[1])
    }

    pub fn boxes(self) -> [Bounds<2>; 2] {
        self.ends.mapped(RationalPoint::bounds)
    }

    pub fn plain(self) -> Option<Segment<f64, 2>> {
        Some(Segment { a: self.ends[0].plain()?, b: self.ends[1].plain()? })
    }

    /// Which end is the nearest point to `p`, if one is.
    pub fn nearest_end(self, p: &'a RationalPoint) -> Option<usize> {
        let ahead_of = |end: usize| Direction::new(self.ends[end], p).dot(self.direction());
        if ahead_of(0).is_le() { Some(0) } else { ahead_of(1).is_ge().then_some(1) }
    }

    /// The shortest way from a point to this.
    pub fn separation(self, from: &'a RationalPoint) -> Separation<'a> {
        self.separation_to(from, self.nearest_end(from))
    }

    /// The same, given the [`nearest_end`](Self::nearest_end).
    pub fn separation_to(self, from: &'a RationalPoint, end: Option<usize>) -> Separation<'a> {
        Separation {
            from,
            to: end.map_or(Target::Line(self.line), |end| Target::RationalPoint(self.ends[end])),
            is_halved: false,
        }
    }

    /// The side of the other's line that each end is on.
    pub fn sides_of(self, other: Self) -> [Ordering; 2] {
        self.ends.mapped(|end| end.side_of(other.line))
    }

    /// Whether the other's line passes strictly between the ends.
    pub fn straddles(self, other: Self) -> bool {
        let [first, second] = self.sides_of(other);
        first.is_ne() && second == first.reverse()
    }

    /// Whether they share one point, strictly inside both.
    pub fn crosses(self, other: Self) -> bool {
        self.straddles(other) && other.straddles(self)
    }

    /// From each end of either to the other. The first two are from the ends of this one.
    fn separations(self, other: Self) -> [Separation<'a>; 4] {
        [
            other.separation(self.ends[0]),
            other.separation(self.ends[1]),
            self.separation(other.ends[0]),
            self.separation(other.ends[1]),
        ]
    }

    /// A separation as long as the distance between the two.
    pub fn apart_from(self, other: Self) -> Separation<'a> {
        if self.ends[0] == self.ends[1] {
            return other.separation(self.ends[0]);
        }
        if self.crosses(other) {
            return Separation::between(self.ends[0], self.ends[0]);
        }
        let [first, rest @ ..] = self.separations(other);
        rest.into_iter().fold(first, |least, next| if next.compare(least).is_lt() { next } else { least })
    }

    /// The nearest points, on this and on the other, by the tie rule of [`crate::closest_pair`].
    pub fn closest_pair(self, other: Self) -> [RationalPoint; 2] {
        if self.crosses(other) {
            let crossing = RationalPoint::crossing(self.line, other.line);
            return [crossing.clone(), crossing];
        }
        let least = self.apart_from(other);
        let tied = self
            .separations(other)
            .into_iter()
            .enumerate()
            .filter(|(_, separation)| separation.compare(least).is_eq());
        let pairs = tied.map(|(index, separation)| {
            if index < 2 {
                [separation.from.clone(), separation.foot()]
            } else {
                [separation.foot(), separation.from.clone()]
            }
        });
        let sorted = |[p, q]: &[RationalPoint; 2]| [p.min(q).clone(), p.max(q).clone()];
        pairs.min_by_key(sorted).expect("one of the four is the least")
    }
}

/// The way from a point to another, or straight onto a line.
#[derive(Clone, Copy)]
pub(crate) struct Separation<'a> {
    pub from: &'a RationalPoint,
    to: Target<'a>,
    /// Whether its length counts half, as for the radius of a disc that has it as a diameter.
    is_halved: bool,
}

#[derive(Clone, Copy)]
enum Target<'a> {
    RationalPoint(&'a RationalPoint),
    /// The foot lies between these two points.
    Line([&'a RationalPoint; 2]),
}

impl<'a> Separation<'a> {
    pub fn between(from: &'a RationalPoint, to: &'a RationalPoint) -> Self {
        Self { from, to: Target::RationalPoint(to), is_halved: false }
    }

    pub fn halved(self) -> Self {
        Self { is_halved: true, ..self }
    }

    pub fn kept(self) -> KeptSeparation {
        let to = self.target_ends().map(Clone::clone);
        KeptSeparation { from: self.from.clone(), to, is_halved: self.is_halved }
    }

    fn target_ends(self) -> [&'a RationalPoint; 2] {
        match self.to {
            Target::RationalPoint(to) => [to; 2],
            Target::Line(line) => line,
        }
    }

    pub fn direction(self) -> Direction<'a> {
        match self.to {
            Target::RationalPoint(to) => Direction::new(self.from, to),
            Target::Line([a, b]) if self.from.side_of([a, b]).is_lt() => Direction::new(a, b).turned(),
            Target::Line([a, b]) => Direction::new(b, a).turned(),
        }
    }

    /// A point that is as far along the direction as the foot is.
    pub fn level_with_foot(self) -> &'a RationalPoint {
        self.target_ends()[0]
    }

    /// The vector to the foot, as a multiple of it and that multiplier, which is positive.
    pub fn scaled_vector<N: Planar>(self) -> ([N; 2], N) {
        match self.to {
            Target::RationalPoint(to) => (offset(self.from, to), N::of(1)),
            Target::Line([a, b]) => {
                let normal = Direction::new(a, b).turned().vector::<N>();
                let height = dot(&normal, &offset(self.from, a));
                ([normal[0].times(&height), normal[1].times(&height)], dot(&normal, &normal))
            }
        }
    }

    /// Where it ends.
    pub fn foot(self) -> RationalPoint {
        let [a, b] = match self.to {
            Target::RationalPoint(to) => return to.clone(),
            Target::Line(line) => line,
        };
        match self.plain() {
            Some(([x, _], line)) if line.a[1] == line.b[1] => RationalPoint::at([x, line.a[1]]),
            Some(([_, y], line)) if line.a[0] == line.b[0] => RationalPoint::at([line.a[0], y]),
            _ => {
                let along = offset::<Ratio>(a, b);
                a.along(b, &dot(&offset(a, self.from), &along).over(&dot(&along, &along)))
            }
        }
    }

    /// Where it ends, correctly rounded.
    pub fn rounded_foot(self) -> [f64; 2] {
        let projection = self.plain().and_then(|(p, segment)| project(p, segment).ok());
        projection.map_or_else(|| self.foot().rounded(), |projection| projection.closest())
    }

    fn plain(self) -> Option<([f64; 2], Segment<f64, 2>)> {
        let [a, b] = self.target_ends();
        Some((self.from.plain()?, RationalSegment::new(a, b).plain()?))
    }

    fn squared<N: Planar>(self) -> Fraction<N> {
        let whole = match self.to {
            Target::RationalPoint(to) => {
                let way = offset::<N>(self.from, to);
                Fraction::whole(dot(&way, &way))
            }
            Target::Line([a, b]) => {
                let along = offset::<N>(a, b);
                let area = minor(&along, &offset(a, self.from), 0, 1);
                Fraction { numerator: area.squared(), denominator: dot(&along, &along) }
            }
        };
        if self.is_halved { whole.over(&N::of(4)) } else { whole }
    }

    pub fn exact_squared(self) -> Fraction<Dyadic> {
        let Fraction { numerator, denominator } = self.squared::<Ratio>();
        numerator.over(&denominator).into_fraction()
    }

    /// The length, correctly rounded.
    pub fn rounded(self) -> f64 {
        match self.plain().map(|(p, segment)| distance(p, segment)) {
            Some(whole) if !self.is_halved => whole,
            // Among normal numbers, halving and rounding commute.
            Some(whole) if (0.25 * whole).is_normal() => 0.5 * whole,
            _ => self.exact_squared().rounded_root(),
        }
    }

    /// The length in world units, correctly rounded. With a grid, coordinates are its steps.
    pub fn in_world(self, grid: Option<Grid>) -> f64 {
        grid.map_or_else(|| self.rounded(), |grid| grid.squared_to_world(self.exact_squared()).rounded_root())
    }

    /// Compares lengths.
    pub fn compare(self, other: Self) -> Ordering {
        decide!(N up to Ratio => self.squared::<N>().compare(&other.squared()))
    }

    /// Compares the length with a finite value that isn't negative.
    pub fn compare_with(self, length: f64) -> Ordering {
        decide!(N up to Ratio => self.squared::<N>().compare_root(&N::of(length)))
    }

    pub fn is_zero(self) -> bool {
        self.compare_with(0.0).is_eq()
    }
}

/// A separation that outlives the walls that it was measured between.
#[derive(Clone)]
pub(crate) struct KeptSeparation {
    from: RationalPoint,
    /// Two points of a line, or one point twice.
    to: [RationalPoint; 2],
    is_halved: bool,
}

impl KeptSeparation {
    pub fn get(&self) -> Separation<'_> {
        let [a, b] = &self.to;
        let to = if a == b { Target::RationalPoint(a) } else { Target::Line([a, b]) };
        Separation { from: &self.from, to, is_halved: self.is_halved }
    }
}
