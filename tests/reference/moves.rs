//! When a moving disc first hits a segment, by dot products and whole square roots.

use num_bigint::BigInt;

use super::floats::{Exact, power_of_two};
use super::fraction::Q;
use super::geometry::{Point, along, closest_pair, dot, pair_squared, point, project, sub};

pub struct Move {
    pub p: Point,
    pub q: Point,
    pub a: Point,
    pub b: Point,
    pub radius: Q,
}

/// The multiple of 2^−`bits` at or next below a value's magnitude, or below its root's.
fn truncated(value: &Q, bits: i32, is_root: bool) -> Q {
    let (top, bottom) = value.integers();
    let whole: BigInt = if is_root { ((top << (2 * bits)) / bottom).sqrt() } else { (top << bits) / bottom };
    Q::whole(whole) * power_of_two(-bits)
}

impl Move {
    pub fn new<T: Exact, const D: usize>([p, q, a, b]: [[T; D]; 4], radius: T) -> Self {
        Self { p: point(&p), q: point(&q), a: point(&a), b: point(&b), radius: radius.exact() }
    }

    pub fn centre(&self, t: &Q) -> Point {
        along(&self.p, &self.q, t)
    }

    /// The segment's point that is nearest to another.
    pub fn foot(&self, centre: &[Q]) -> Point {
        along(&self.a, &self.b, &project(centre, &self.a, &self.b).t)
    }

    /// How the squared distance compares with the squared radius at a time, and the sign of its slope.
    fn state(&self, t: &Q) -> [std::cmp::Ordering; 2] {
        let centre = self.centre(t);
        let offset = sub(&centre, &self.foot(&centre));
        [dot(&offset, &offset).cmp(&self.radius.squared()), dot(&offset, &sub(&self.q, &self.p)).sign()]
    }

    /// The least squared distance up to a time.
    pub fn least_squared(&self, t: &Q) -> Q {
        pair_squared(&self.p, &self.centre(t), &self.a, &self.b)
    }

    pub fn is_hit(&self) -> bool {
        let least = self.least_squared(&1.exact());
        match self.radius.is_zero() {
            true => least.is_zero(),
            false => least < self.radius.squared() && least < self.least_squared(&0.exact()),
        }
    }

    /// Orders the start of a disc's hit against a time that is positive.
    pub fn against(&self, t: &Q) -> std::cmp::Ordering {
        if self.radius.is_zero() {
            return self.time(0).cmp(t);
        }
        let [distance, slope] = self.state(t);
        if slope.is_lt() { distance } else { std::cmp::Ordering::Less }
    }

    /// When the hit begins: exactly for a ray, and otherwise within 2^−`bits`.
    pub fn time(&self, bits: i32) -> Q {
        let Self { p, q, a, b, radius } = self;
        if self.state(&0.exact())[0].is_le() {
            return 0.exact();
        } else if radius.is_zero() {
            let (_, [met, _]) = closest_pair(p, q, a, b);
            let on_the_way = [&met, a, b].map(|common| project(common, p, q));
            return on_the_way.into_iter().filter(|at| at.squared.is_zero()).map(|at| at.t).min().unwrap();
        }
        // Each end's ball, and the line's cylinder by Pythagoras. The root that the hit begins at is checked.
        let (v, u) = (sub(q, p), sub(b, a));
        let ball = |end: &Point| {
            [dot(&v, &v), dot(&sub(p, end), &v), dot(&sub(p, end), &sub(p, end)) - radius.squared()]
        };
        let (pace, start, length) = (dot(&v, &u), dot(&sub(p, a), &u), dot(&u, &u));
        let [square, linear, constant] = ball(a);
        let cylinder = [
            square * &length - pace.squared(),
            linear * &length - &pace * &start,
            constant * &length - start.squared(),
        ];
        let step = power_of_two(-bits);
        let root = |[square, linear, constant]: [Q; 3]| {
            let discriminant = linear.squared() - &square * constant;
            (!square.is_zero() && discriminant.sign().is_ge()).then(|| {
                let half_width = truncated(&(discriminant / square.squared()), bits + 2, true);
                0.exact() - truncated(&(linear / square), bits + 2, false) - half_width
            })
        };
        let is_start = |t: &Q| {
            let before = t - &step;
            (before.sign().is_le() || self.against(&before).is_gt())
                && *t > 0.exact() - &step
                && self.against(&(t + &step)).is_lt()
        };
        [cylinder, ball(a), ball(b)].into_iter().filter_map(root).find(is_start).unwrap()
    }
}
