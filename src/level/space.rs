//! A level's open space, built once for many questions.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::geometry::routing::Path;
use super::geometry::scene::Scene;
use super::geometry::threshold::{AgentRadius, Threshold};
use super::geometry::walls_2d::Walls2d;
use super::geometry::weld::with_weld;
use super::model::label::with_layers;
use super::model::store::Store;
use super::rules::{Doors, NO_WALLS};
use super::shaping::shaped;
use super::{Length, Level, Measurement, Place, Route, Rules};
use crate::handle::Handle;
use crate::plane::{Narrow, Position, RationalPoint, Router, WallId};
use crate::segment::require_finite;
use crate::{Error, Grid};

/// The floors of a level less its solids, as [`Level::space`] builds it. Every answer is exact or
/// correctly rounded. With a [grid](Rules::with_grid), points are snapped to it as the level was.
///
/// ```
/// use segdist::level::{Level, Rules};
///
/// let rules = Rules::default();
/// let space = Level::from_tiles(&[b"..#.", b"..#."].map(|row| row.map(char::from)), 1.0, &rules)?.space(&rules)?;
/// assert_eq!((space.clearance([1.0, 1.0])?, space.clearance([2.25, 1.0])?), (1.0, -0.25));
/// assert!(space.fits([1.0, 1.0], 1.0)? && !space.fits([2.5, 1.0], 0.0)?);
/// assert_ne!(space.region([1.0, 1.0])?, space.region([3.5, 1.0])?);
/// assert_eq!(space.widest_radius([1.0, 1.0], [1.0, 1.5])?, 0.5);
/// assert_eq!(space.walls().len(), 8);
/// # Ok::<(), segdist::Error>(())
/// ```
pub struct Space {
    store: Store,
    grid: Option<Grid>,
    walls_2d: Walls2d,
    router: Router,
    pub(crate) warnings: Vec<String>,
}

impl Level<2> {
    /// Builds the level's open space, at about the cost of a check with reach.
    ///
    /// The roles, layers, thicknesses, heights, diagonal steps, grid and weld of the `rules` count. Doors are open if the agent can open
    /// them from the start, and shut if there is none.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if there are no walls, and otherwise as [`check`](Self::check).
    pub fn space(&self, rules: &Rules) -> Result<Space, Error> {
        // No way may lead off a map.
        let rules = &rules.clone().with_connected();
        let (store, remarks) = shaped(&self.store, rules)?;
        let store = rules.with_markers_on(&store)?.into_owned();
        let layer_uses = rules.layer_uses(&store)?;
        let given = Scene::of(&store, &layer_uses, rules.grid)?;
        let (walls_2d, _) =
            with_weld(&given, rules.weld.as_ref(), |scene| Ok(Doors::unlock(scene, rules, &[], &[])?.1))?;
        if walls_2d.walls.all.len() == 0 {
            let (reason, hint) = with_layers(NO_WALLS, store.layers.values());
            return Err(Error::Empty { reason, hint });
        }
        let router = Router::of(&walls_2d.walls);
        Ok(Space {
            store,
            grid: rules.grid,
            walls_2d,
            router,
            warnings: remarks.into_iter().map(|remark| remark.text).collect(),
        })
    }

    /// [`Space::widest_radius`], for one question.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and otherwise as [`space`](Self::space).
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
        let (from, to) = (from.into(), to.into());
        require_finite(&from, "the start").and(require_finite(&to, "the goal"))?;
        self.space(rules)?.widest_radius(from, to)
    }
}

impl Space {
    /// The distance to the nearest wall, which is negative outside open space.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] for such a point, or an error if it overflows the grid.
    pub fn clearance(&self, p: impl Into<[f64; 2]>) -> Result<f64, Error> {
        self.clearance_at(p.into())
    }

    /// Whether a disc lies in open space. It may touch walls.
    ///
    /// # Errors
    ///
    /// As [`clearance`](Self::clearance), and [`Error::InvalidSetting`] if the radius is negative
    /// or not finite.
    pub fn fits(&self, centre: impl Into<[f64; 2]>, radius: f64) -> Result<bool, Error> {
        self.fits_at(centre.into(), radius)
    }

    /// The number of the point's [region](super::Report::regions), from 0. None on a wall, and
    /// outside open space.
    ///
    /// # Errors
    ///
    /// As [`clearance`](Self::clearance).
    pub fn region(&self, p: impl Into<[f64; 2]>) -> Result<Option<usize>, Error> {
        Ok(self.position(&self.point(p.into(), "the point")?).region.map(Handle::index))
    }

    /// A number that is equal for just those places between which a disc of this radius can move. None where it doesn't
    /// fit, and on a wall. The numbers are not consecutive.
    ///
    /// # Errors
    ///
    /// As [`fits`](Self::fits).
    pub fn region_for(&self, p: impl Into<[f64; 2]>, radius: f64) -> Result<Option<usize>, Error> {
        self.region_at(p.into(), radius)
    }

    /// A certified route for a disc, which is about as short as any. None if the disc can't get there.
    ///
    /// It may also be none if the disc only just fits, since no floats may lie on the one line that it could take. There is a
    /// route if the widest radius exceeds the radius by a thousandth, and among tiles at half a tile.
    ///
    /// # Errors
    ///
    /// As [`fits`](Self::fits).
    pub fn route(
        &self,
        from: impl Into<[f64; 2]>,
        to: impl Into<[f64; 2]>,
        radius: f64,
    ) -> Result<Option<Route>, Error> {
        self.route_between(from.into(), to.into(), radius)
    }

    /// Every bottleneck on the widest way that is too narrow for a disc, in order. Each distance is a whole width. None if
    /// the points are not in one [region](Self::region). Whether the disc [fits](Self::fits) at them is another question.
    ///
    /// # Errors
    ///
    /// As [`fits`](Self::fits).
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polygon("floor", "hall", &[[[0.0, 0.0], [20.0, 0.0], [20.0, 6.0], [0.0, 6.0]]])?;
    /// level.add_polyline("walls", "screen", &[[10.0, 0.0], [10.0, 5.0]])?;
    /// let (space, west, east) = (level.space(&Rules::default())?, [3.0, 3.0], [17.0, 3.0]);
    /// assert_eq!(space.chokepoints(west, east, 0.75)?.unwrap()[0].distance(), 1.0);
    /// assert_ne!(space.region_for(west, 0.75)?, space.region_for(east, 0.75)?);
    /// assert_eq!(space.region_for(west, 0.5)?, space.region_for(east, 0.5)?);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn chokepoints(
        &self,
        from: impl Into<[f64; 2]>,
        to: impl Into<[f64; 2]>,
        radius: f64,
    ) -> Result<Option<Vec<Measurement>>, Error> {
        self.chokepoints_between(from.into(), to.into(), radius)
    }

    /// The greatest radius of a disc that can move from one point to another.
    ///
    /// The disc's centre stays in open space, and it may touch walls. The result is 0 if there is
    /// no way, or only through a point.
    ///
    /// # Errors
    ///
    /// As [`clearance`](Self::clearance).
    pub fn widest_radius(&self, from: impl Into<[f64; 2]>, to: impl Into<[f64; 2]>) -> Result<f64, Error> {
        self.widest_between(from.into(), to.into())
    }

    /// The ends of each wall, with its shape. Walls meet only at their ends, and a post has no length.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = [Place; 2]> {
        let walls = &self.walls_2d.walls;
        (0..walls.all.len())
            .map(Handle::new)
            .map(|wall| walls.segment(wall).ends.map(|end| self.place(wall, end)))
    }

    /// If it came from a file, what was skipped or may have been misread, and the layers that block
    /// nothing only because they have no role.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn clearance_at(&self, p: [f64; 2]) -> Result<f64, Error> {
        let point = self.point(p, "the point")?;
        let Position { separation, region, .. } = self.position(&point);
        let distance = separation.in_world(self.grid);
        Ok(if region.is_some() || separation.is_zero() { distance } else { 0.0 - distance })
    }

    fn fits_at(&self, centre: [f64; 2], radius: f64) -> Result<bool, Error> {
        let (radius, point) = (self.radius(radius)?, self.point(centre, "the centre")?);
        let Position { separation, region, .. } = self.position(&point);
        Ok((region.is_some() || separation.is_zero()) && radius.fits(separation))
    }

    fn region_at(&self, p: [f64; 2], radius: f64) -> Result<Option<usize>, Error> {
        let (agent, point) = (self.radius(radius)?, self.point(p, "the point")?);
        let position = self.position(&point);
        if radius == 0.0 {
            return Ok(position.region.map(Handle::index));
        }
        Ok(self.router.passages.part(&self.walls_2d.walls, position, &|room| agent.fits(room)))
    }

    fn widest_between(&self, from: [f64; 2], to: [f64; 2]) -> Result<f64, Error> {
        let ends = self.ends(from, to)?;
        let radius = self
            .router
            .passages
            .widest_radius(&self.walls_2d.walls, ends.each_ref().map(|p| self.position(p)));
        Ok(radius.map_or(0.0, |radius| radius.in_world(self.grid)))
    }

    fn route_between(&self, from: [f64; 2], to: [f64; 2], radius: f64) -> Result<Option<Route>, Error> {
        let (radius, ends) = (self.radius(radius)?, self.ends(from, to)?);
        let path = Path::between(&self.router, &self.walls_2d.walls, ends.each_ref(), &radius, self.grid);
        Ok(path.map(|path| Route { points: path.in_world(self.grid).collect() }))
    }

    fn chokepoints_between(
        &self,
        from: [f64; 2],
        to: [f64; 2],
        radius: f64,
    ) -> Result<Option<Vec<Measurement>>, Error> {
        let (radius, ends) = (self.radius(radius)?, self.ends(from, to)?);
        let ends = ends.each_ref().map(|p| self.position(p));
        let found = self.router.passages.chokepoints(&self.walls_2d.walls, ends, &|room| radius.fits(room));
        let measure = |Narrow { width, walls }: Narrow| Measurement {
            distance: width.get().in_world(self.grid),
            places: [self.place(walls[0], width.get().from), self.place(walls[1], &width.get().foot())],
        };
        Ok(found.map(|found| found.into_iter().map(measure).collect()))
    }

    /// A point of a wall.
    fn place(&self, wall: WallId, point: &RationalPoint) -> Place {
        let in_world = |point: &RationalPoint| match self.grid {
            Some(grid) => point.coordinates().map(|x| grid.to_world(x).rounded()),
            None => point.rounded(),
        };
        let [a, b] = self.walls_2d.walls.segment(wall).ends.map(in_world);
        Place::on(
            &self.store,
            self.walls_2d.edge(wall).shape,
            &in_world(point),
            [0, 1].map(|axis| a[axis].midpoint(b[axis])),
        )
    }

    fn radius(&self, radius: f64) -> Result<AgentRadius, Error> {
        Ok(AgentRadius(Some(match self.grid {
            None if (0.0..f64::INFINITY).contains(&radius) => Threshold::exactly(radius),
            grid => Threshold::new(&Length::new(radius)?, grid),
        })))
    }

    fn ends(&self, from: [f64; 2], to: [f64; 2]) -> Result<[RationalPoint; 2], Error> {
        Ok([self.point(from, "the start")?, self.point(to, "the goal")?])
    }

    fn point(&self, p: [f64; 2], name: &'static str) -> Result<RationalPoint, Error> {
        require_finite(&p, name)?;
        self.grid.map_or(Ok(RationalPoint::at(p)), |grid| grid.snap(p).map(RationalPoint::at))
    }

    fn position<'a>(&'a self, point: &'a RationalPoint) -> Position<'a> {
        Position::of(&self.walls_2d.walls, point)
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walls = &self.walls_2d.walls;
        write!(f, "Space of {} walls and {} regions", walls.all.len(), walls.region_count)
    }
}
