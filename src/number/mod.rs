//! Number types that run one polynomial formula at rising cost, until its sign is certain.

mod ball;
mod dyadic;
mod fraction;
mod ladder;
mod limbs;
mod long;
mod ratio;
mod ring;
mod round;
mod small;
mod vector;

pub(crate) use ball::{Ball, WideBall};
pub(crate) use dyadic::Dyadic;
pub(crate) use fraction::Fraction;
pub(crate) use ladder::{attempt, certain, decide, decide_near_zero, rarely, shortcut};
pub(crate) use long::{Long, nearest_float};
pub(crate) use ratio::Ratio;
pub(crate) use ring::Number;
pub(crate) use round::sum_rounded_up;
pub(crate) use small::Small;
pub(crate) use vector::{cross_squared, dot, minor, vector};
