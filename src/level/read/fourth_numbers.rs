//! Tells a position with a measure from one with decimal commas: `[0,5,2,5]` may mean (0.5, 2.5).

use crate::level::model::remark::{Remark, Risk};

#[derive(Clone, Copy, Default)]
pub struct FourthNumbers {
    is_present: bool,
    /// Whether any number shows that the file has no decimal commas.
    are_measures: bool,
}

impl FourthNumbers {
    /// Takes the number at an index of a position.
    pub fn see(&mut self, index: usize, number: f64) {
        self.is_present |= index == 3;
        self.are_measures |= number.fract() != 0.0 || (index == 3 && number < 0.0);
    }

    pub fn add(&mut self, other: Self) {
        self.is_present |= other.is_present;
        self.are_measures |= other.are_measures;
    }

    pub fn doubt(self) -> Option<Remark> {
        let text = "files whose positions of four whole numbers may have decimal commas, but were read as x, y, z \
                    and a fourth number that was dropped";
        (self.is_present && !self.are_measures)
            .then(|| Remark::warning(text).risking(Risk::Shape("write decimals with a point")))
    }
}
