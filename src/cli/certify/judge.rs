//! Reads one row and judges it.

use crate::audit::internal::{Function, Judgement, textbook_segment_distance};
use crate::text::Queries;
use crate::{
    FloatFrom, Scalar, Segment, Tolerance, certify, certify_closest, certify_segments, certify_squared,
    certify_textbook, certify_within, float,
};
use anyhow::Result;

use super::judged::Judged;
use crate::cli::input::{Coordinate, Input, floats, segments};

pub struct Judge<'a> {
    pub input: Input<'a>,
    pub function: Function,
    pub tolerance: Tolerance,
    pub float_from: FloatFrom,
}

impl Judge<'_> {
    /// Without a claim, the textbook's answer is judged.
    pub fn next<T: Coordinate, const D: usize>(&mut self) -> Result<Option<Judged>> {
        match self.function {
            Function::Distance => self.next_with(Self::distance::<T, D>),
            Function::Squared => self.next_with(Self::squared::<T, D>),
            Function::Closest => self.next_with(Self::closest::<T, D>),
            Function::Within => self.next_with(Self::within::<T, D>),
            Function::Segments => self.next_with(Self::segments::<T, D>),
        }
    }

    fn next_with<T: Coordinate, const D: usize, const N: usize>(
        &mut self,
        judge: impl FnOnce(&mut Self, [[T; D]; N]) -> Result<Judgement>,
    ) -> Result<Option<Judged>> {
        let Some((row, points)) = self.input.next_row::<T, D, N>()? else { return Ok(None) };
        let size = floats(points).as_flattened().iter().fold(0.0, |size, &x| x.into().abs().max(size));
        Ok(Some(Judged::new(row, judge(self, points)?.with_tolerance(self.tolerance), size)))
    }

    fn claim<T: Coordinate>(&mut self, axis: usize) -> Result<Option<T::Float>> {
        self.input.read(|queries| queries.claim(axis))
    }

    fn distance<T: Coordinate, const D: usize>(
        &mut self,
        points @ [p, a, b]: [[T; D]; 3],
    ) -> Result<Judgement> {
        let [float_p, float_a, float_b] = floats(points);
        let float_segment = Segment { a: float_a, b: float_b };
        let certificate = match (self.input.grid, self.claim::<T>(0)?) {
            (None, Some(claim)) => certify(p, Segment { a, b }, claim),
            (None, None) => certify_textbook(p, Segment { a, b }),
            (Some(grid), Some(claim)) => grid.certify(float_p, float_segment, claim),
            (Some(grid), None) => grid.certify_textbook(float_p, float_segment, self.float_from),
        };
        Ok(certificate?.into())
    }

    fn squared<T: Coordinate, const D: usize>(&mut self, [p, a, b]: [[T; D]; 3]) -> Result<Judgement> {
        let claim = self.claim::<T>(0)?.unwrap_or_else(|| float::distance_squared(p, Segment { a, b }));
        Ok(certify_squared(p, Segment { a, b }, claim)?.into())
    }

    fn closest<T: Coordinate, const D: usize>(&mut self, [p, a, b]: [[T; D]; 3]) -> Result<Judgement> {
        let mut claim = float::project(p, Segment { a, b })?.closest();
        for (axis, coordinate) in claim.iter_mut().enumerate() {
            *coordinate = self.claim::<T>(axis)?.unwrap_or(*coordinate);
        }
        Ok(certify_closest(p, Segment { a, b }, claim)?.into())
    }

    fn within<T: Coordinate, const D: usize>(&mut self, points: [[T; D]; 3]) -> Result<Judgement> {
        // Beside integers, a radius may still have a fraction.
        match self.input.queries.radius::<T>() {
            Ok(radius) => self.within_radius(points, radius, radius.to_float()),
            Err(_) => {
                let radius: T::Float = self.input.read(Queries::radius)?;
                self.within_radius(points, radius, radius)
            }
        }
    }

    fn within_radius<T: Coordinate, const D: usize>(
        &mut self,
        [p, a, b]: [[T; D]; 3],
        radius: impl Scalar,
        rounded: T::Float,
    ) -> Result<Judgement> {
        let claim = self
            .input
            .read(Queries::flag)?
            .unwrap_or_else(|| float::distance(p, Segment { a, b }) <= rounded);
        Ok(certify_within(p, Segment { a, b }, radius, claim)?.into())
    }

    fn segments<T: Coordinate, const D: usize>(&mut self, points: [[T; D]; 4]) -> Result<Judgement> {
        let claim = self.claim::<T>(0)?.unwrap_or_else(|| {
            let [first, second] = segments(floats(points));
            textbook_segment_distance(first, second)
        });
        let [first, second] = segments(points);
        Ok(certify_segments(first, second, claim)?.into())
    }
}
