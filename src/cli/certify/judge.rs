//! Reads one row and judges it.

use anyhow::{Context, Result};

use super::judged::Judged;
use crate::audit::function::case::Case;
use crate::audit::function::textbook::textbook_answer;
use crate::audit::function::{CasePoints, Function};
use crate::audit::patterns::kind::Outcome;
use crate::audit::patterns::profile::Profile;
use crate::audit::query_file::QueryFile;
use crate::certify::ruling::Ruling;
use crate::cli::args::for_scalar;
use crate::cli::input::{Coordinate, Input, floats};
use crate::scalar::Repr;
use crate::{FloatFrom, Scalar, Segment, Tolerance};

pub struct Judge<'a> {
    pub input: Input<'a>,
    pub function: Function,
    pub tolerance: Tolerance,
    pub float_from: FloatFrom,
    /// Of the rows so far.
    pub profile: Profile,
}

impl Judge<'_> {
    /// Without a claim, the textbook's answer is judged.
    pub fn next(&mut self) -> Result<Option<Judged>> {
        for_scalar!(self.input.scalar(), self.input.queries.dimensions(), Self::next_as(self))
    }

    fn next_as<T: Coordinate, const D: usize>(&mut self) -> Result<Option<Judged>> {
        let Some((row, given)) = self.input.next_row::<T, D, 4>()? else { return Ok(None) };
        self.function.validate::<T>()?;
        let mut case = Case::of_row(self.function, given, T::default());
        let points = case.points();
        let ruling = match self.function.has_radius().then(|| self.input.queries.radius::<T>()) {
            None => self.ruling(points, T::default())?,
            Some(Ok(radius)) => {
                case.radius = radius;
                self.input.read(|_| case.require_fair().with_context(|| format!("row {row}")))?;
                self.ruling(points, radius)?
            }
            // Beside integers, a radius may still have a fraction.
            Some(Err(_)) => {
                let radius: T::Float = self.input.read(QueryFile::radius)?;
                case.radius = radius.cast_to();
                self.ruling(points, radius)?
            }
        };
        let judged = Judged::new(row, ruling.with_tolerance(self.tolerance), case.largest());
        self.profile
            .count(case.kind(&judged.ruling, Outcome::of(&judged.ruling, judged.verdict, judged.cause)));
        Ok(Some(judged))
    }

    fn ruling<T: Coordinate, const D: usize>(
        &mut self,
        points: CasePoints<T, D>,
        radius: impl Scalar,
    ) -> Result<Ruling> {
        let claim = self.input.read(QueryFile::claim::<T::Float>)?;
        let Some(grid) = self.input.grid else {
            let answer =
                claim.unwrap_or_else(|| textbook_answer(self.function, floats(points), radius.cast_to()));
            return Ok(self.function.judge::<T, T::Float, D>(points, radius, answer)?);
        };
        let [p, a, b, _] = floats(points);
        let certificate = match claim {
            Some(claim) => grid.certify(p, Segment { a, b }, T::Float::of_f64(claim.components()[0])),
            None => grid.certify_textbook(p, Segment { a, b }, self.float_from),
        };
        Ok(certificate?.ruling())
    }
}
