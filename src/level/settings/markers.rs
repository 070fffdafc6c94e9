//! The shapes that rules add to a level: its bounds, and a start and goals that are points.

use alloc::borrow::Cow;

use crate::index::Bounds;
use crate::level::Rules;
use crate::level::model::label::{Label, Origin};
use crate::level::model::store::Store;
use crate::words::number;
use crate::{Error, Hint};

impl Rules {
    /// The level with those on layers of their own, after all its shapes.
    pub(crate) fn with_markers_on<'a>(&self, store: &'a Store) -> Result<Cow<'a, Store>, Error> {
        let mut store = Cow::Borrowed(store);
        if store.dimensions == 3 {
            // Reach doesn't run, and says so.
            let reason = "bounds need a plane, and the level is 3D".into();
            return self
                .bounds
                .map_or(Ok(store), |_| Err(Error::InvalidSetting { reason, hint: Some(Hint::ChoosePlane) }));
        }
        if let Some(bounds) = self.bounds {
            add_limit(store.to_mut(), bounds)?;
        }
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

fn add_limit(store: &mut Store, bounds @ [x0, y0, x1, y1]: [f64; 4]) -> Result<(), Error> {
    if x0 == x1 || y0 == y1 || !bounds.iter().all(|x| x.is_finite()) {
        return Err(Error::invalid(
            "bounds must be two opposite corners of a rectangle that is finite and has an area",
        ));
    }
    let ring = |Bounds { low: [x0, y0], high: [x1, y1] }| [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
    let limit = Bounds::around(&[[x0, y0], [x1, y1]]);
    let around = limit.union(Bounds::around(store.corners::<2>()));
    let id = &"edge of the bounds";
    store.add_planar(&Label::new("bounds", Origin::Limit), id, true, [ring(limit)])?;
    store.add_planar(&Label::new("bounds", Origin::BeyondLimit), id, true, [ring(around), ring(limit)])
}
