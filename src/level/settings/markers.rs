//! The start and the goals that rules give as points.

use alloc::borrow::Cow;

use crate::Error;
use crate::level::Rules;
use crate::level::model::label::{Label, Origin};
use crate::level::model::store::Store;
use crate::words::number;

impl Rules {
    /// A 2D level with those points on layers of their own, after all its shapes.
    pub(crate) fn with_markers_on<'a>(&self, store: &'a Store) -> Result<Cow<'a, Store>, Error> {
        let mut store = Cow::Borrowed(store);
        for (label, points) in [
            (Label::new("start", Origin::StartAt), self.start_at.as_slice()),
            (Label::new("goal", Origin::GoalAt), &self.goals_at),
        ] {
            for &[x, y] in points {
                store.to_mut().add_planar(
                    &label,
                    &format!("at ({}, {})", number(x), number(y)),
                    false,
                    [[[x, y]]],
                )?;
            }
        }
        Ok(store)
    }
}
