//! Gives a level the shapes that its rules mean.

pub mod faces;
