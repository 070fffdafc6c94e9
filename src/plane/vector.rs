//! Plain float vectors, for the searches whose results are verified exactly afterwards.

use core::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub fn of([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }

    pub fn array(self) -> [f64; 2] {
        [self.x, self.y]
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The greater magnitude of a coordinate.
    pub fn largest(self) -> f64 {
        self.x.abs().max(self.y.abs())
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn to the left.
    pub fn turned(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// It holds at any exponent.
    pub fn length(self) -> f64 {
        let squared = self.dot(self);
        if (1e-290..1e290).contains(&squared) { libm::sqrt(squared) } else { libm::hypot(self.x, self.y) }
    }

    /// The direction, which is exact along an axis. Zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { Self { x: self.x / length, y: self.y / length } } else { self }
    }

    /// The point that is a `share` of the way to `other`. A coordinate that they share is kept exactly.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The direction in which this point lies from the nearest point of a segment, and its distance.
    pub fn away_from(self, [a, b]: [Self; 2]) -> (Self, f64) {
        let along = (b - a).unit();
        if (self - a).dot(along) <= 0.0 {
            ((self - a).unit(), (self - a).length())
        } else if (self - b).dot(along) >= 0.0 {
            ((self - b).unit(), (self - b).length())
        } else {
            let height = along.cross(self - a);
            (along.turned() * height.signum(), height.abs())
        }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
