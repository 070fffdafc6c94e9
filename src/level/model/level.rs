//! A level as its generator describes it: shapes on named layers.

use core::fmt::{self, Display};

use super::label::Label;
use super::store::{ShapeId, Store};
use crate::Error;
use crate::handle::Handle;
use crate::segment::require_dimension;

/// Points, polylines and polygons on named layers, in 2 or 3 dimensions.
///
/// Every shape has an `id` of your choice, which findings quote. Coordinates are held as `f64`.
/// The `_f32` methods take points of `f32`, such as glam's, and lose nothing.
#[derive(Clone, Debug)]
pub struct Level<const D: usize> {
    pub(crate) store: Store,
}

impl<const D: usize> Default for Level<D> {
    fn default() -> Self {
        Self { store: Store::new(D) }
    }
}

impl<const D: usize> Level<D> {
    /// An empty level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a point.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite. The level is then unchanged.
    pub fn add_point(&mut self, layer: &str, id: impl Display, p: impl Into<[f64; D]>) -> Result<(), Error> {
        self.add_polyline(layer, id, &[p.into()])
    }

    /// Adds a polyline. It encloses no area, even if it ends where it starts.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite, or there are no vertices. The level is
    /// then unchanged.
    pub fn add_polyline(
        &mut self,
        layer: &str,
        id: impl Display,
        vertices: &[impl Copy + Into<[f64; D]>],
    ) -> Result<(), Error> {
        self.add(layer, &id, false, &[vertices], Into::into)
    }

    /// Adds a polyline that is [thick](crate::level::Rules::with_thickness) by this radius, or for one vertex a disc. That
    /// counts on layers of solids and floors, and on those that have no role.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite, or there are no vertices, and [`Error::InvalidSetting`]
    /// if the radius is negative or not finite. The level is then unchanged.
    pub fn add_thick_polyline(
        &mut self,
        layer: &str,
        id: impl Display,
        vertices: &[impl Copy + Into<[f64; D]>],
        radius: f64,
    ) -> Result<(), Error> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::invalid(format!("a radius must be finite and 0 or more, not {radius}")));
        }
        let added = self.store.next_shape();
        self.add_polyline(layer, id, vertices).map(|()| self.store.set_radius(added, radius))
    }

    /// Adds a polygon: its outer ring, then its holes. A ring may run either way, and need not
    /// repeat its first vertex.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite, or there is no ring or an empty one. The
    /// level is then unchanged.
    pub fn add_polygon<P: Copy + Into<[f64; D]>>(
        &mut self,
        layer: &str,
        id: impl Display,
        rings: &[impl AsRef<[P]>],
    ) -> Result<(), Error> {
        self.add(layer, &id, true, rings, P::into)
    }

    /// [`add_point`](Self::add_point) for `f32` coordinates.
    ///
    /// # Errors
    ///
    /// As [`add_point`](Self::add_point).
    ///
    /// ```
    /// let mut level = segdist::level::Level::new();
    /// level.add_point_f32("spawn", "player", glam::vec2(0.25, 4.0))?;
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn add_point_f32(
        &mut self,
        layer: &str,
        id: impl Display,
        p: impl Into<[f32; D]>,
    ) -> Result<(), Error> {
        self.add_polyline_f32(layer, id, &[p.into()])
    }

    /// [`add_polyline`](Self::add_polyline) for `f32` coordinates.
    ///
    /// # Errors
    ///
    /// As [`add_polyline`](Self::add_polyline).
    pub fn add_polyline_f32(
        &mut self,
        layer: &str,
        id: impl Display,
        vertices: &[impl Copy + Into<[f32; D]>],
    ) -> Result<(), Error> {
        self.add(layer, &id, false, &[vertices], |p| p.into().map(f64::from))
    }

    /// [`add_polygon`](Self::add_polygon) for `f32` coordinates.
    ///
    /// # Errors
    ///
    /// As [`add_polygon`](Self::add_polygon).
    pub fn add_polygon_f32<P: Copy + Into<[f32; D]>>(
        &mut self,
        layer: &str,
        id: impl Display,
        rings: &[impl AsRef<[P]>],
    ) -> Result<(), Error> {
        self.add(layer, &id, true, rings, |p| p.into().map(f64::from))
    }

    fn add<P: Copy>(
        &mut self,
        layer: &str,
        id: &dyn Display,
        is_polygon: bool,
        runs: &[impl AsRef<[P]>],
        position: impl Fn(P) -> [f64; D],
    ) -> Result<(), Error> {
        require_dimension::<D>();
        self.store.add(&Label::plain(layer), id, is_polygon, &mut |take| {
            for run in runs {
                for &p in run.as_ref() {
                    take(Some(&position(p)));
                }
                take(None);
            }
        })
    }

    /// The shapes, in the order that they were added.
    ///
    /// ```
    /// let mut level = segdist::level::Level::new();
    /// level.add_polyline("walls", "fence", &[[0.0, 0.0], [3.0, 4.0]])?;
    ///
    /// let fence = level.shapes().next().unwrap();
    /// assert_eq!((fence.layer(), fence.id(), fence.is_polygon()), ("walls", "fence", false));
    /// assert!(fence.runs().eq([[[0.0, 0.0], [3.0, 4.0]]]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = Shape<'_, D>> {
        let store = &self.store;
        let unlisted = store.bounds_for_reach.map_or(usize::MAX, ShapeId::index);
        let count = store.shapes.len() - usize::from(store.bounds_for_reach.is_some());
        (0..count).map(move |i| Shape { store, handle: ShapeId::new(i + usize::from(i >= unlisted)) })
    }
}

/// A point, polyline or polygon of a [`Level`].
#[derive(Clone, Copy)]
pub struct Shape<'a, const D: usize> {
    store: &'a Store,
    handle: ShapeId,
}

impl<'a, const D: usize> Shape<'a, D> {
    /// The name of its layer.
    pub fn layer(&self) -> &'a str {
        self.store.layer_name(self.handle)
    }

    /// Its id, as text.
    pub fn id(&self) -> &'a str {
        self.store.id(self.handle)
    }

    /// Whether it encloses an area. If not, it is a polyline, or a point if it has one vertex.
    pub fn is_polygon(&self) -> bool {
        self.store.shapes[self.handle].is_polygon
    }

    /// Its vertices as they were given: one run for a point or polyline, and one for each ring of
    /// a polygon.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = &'a [[f64; D]]> + use<'a, D> {
        let corners = self.store.corners();
        self.store.given_runs(self.handle).map(|run| &corners[run])
    }
}

impl<const D: usize> fmt::Debug for Shape<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape [{}, {}] ", self.layer(), self.id())?;
        f.debug_list().entries(self.runs()).finish()
    }
}
