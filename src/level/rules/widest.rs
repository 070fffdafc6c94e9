//! The widest radius between two points that a generator names.

use super::run::NO_WALLS;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::geometry::weld::with_weld;
use crate::level::model::label::with_layers;
use crate::level::{Level, Rules};
use crate::plane::{RationalPoint, WidestPaths};
use crate::segment::require_finite;
use crate::{Error, Scalar};

impl Level<2> {
    /// The greatest radius of a disc that can move from one point to another, correctly rounded.
    ///
    /// The disc's centre stays in open space, and it may touch walls. The result is 0 if there is
    /// no way, or only through a point. Of the `rules`, only the roles, layers, grid and weld count.
    /// For many goals, one [`check`](Self::check) [with reach](Rules::with_reach) is faster.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] for either point, [`Error::Empty`] if there are no walls, and otherwise
    /// as [`check`](Self::check).
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polygon("floor", "hall", &[[[0.0, 0.0], [20.0, 0.0], [20.0, 6.0], [0.0, 6.0]]])?;
    /// level.add_polyline("walls", "screen", &[[10.0, 0.0], [10.0, 5.0]])?;
    /// assert_eq!(level.widest_radius([3.0, 3.0], [17.0, 3.0], &Rules::default())?, 0.5);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn widest_radius(
        &self,
        from: impl Into<[f64; 2]>,
        to: impl Into<[f64; 2]>,
        rules: &Rules,
    ) -> Result<f64, Error> {
        self.widest_between(from.into(), to.into(), rules)
    }

    fn widest_between(&self, from: [f64; 2], to: [f64; 2], rules: &Rules) -> Result<f64, Error> {
        require_finite(&from, "the start")?;
        require_finite(&to, "the goal")?;
        let layer_uses = rules.layer_uses(&self.store)?;
        match rules.grid {
            None => widest(&Scene::as_given(&self.store, &layer_uses)?, rules, from, to),
            Some(grid) => widest(
                &Scene::on_grid(&self.store, &layer_uses, grid)?,
                rules,
                grid.snap(from)?,
                grid.snap(to)?,
            ),
        }
    }
}

fn widest<T: Scalar>(given: &Scene<T, 2>, rules: &Rules, from: [T; 2], to: [T; 2]) -> Result<f64, Error> {
    Ok(with_weld(given, rules.weld.as_ref(), |scene| widest_once_welded(scene, from, to))?.0)
}

fn widest_once_welded<T: Scalar>(scene: &Scene<T, 2>, from: [T; 2], to: [T; 2]) -> Result<f64, Error> {
    let walls_2d = Walls2d::of(scene, &Default::default(), &[])?;
    if walls_2d.walls.all.len() == 0 {
        let (reason, hint) = with_layers(NO_WALLS, scene.store.layers.values());
        return Err(Error::Empty { reason, hint });
    }
    Ok(WidestPaths::with(&walls_2d.walls, &RationalPoint::at(from), &[RationalPoint::at(to)], |ways| {
        let radius = ways.to_goals().find_map(|way| way.radius());
        radius.map_or(0.0, |separation| scene.length_in_world(separation.exact_squared()))
    }))
}
