//! The distance to a polyline.

use alloc::format;

use super::nearest::{Contender, Nearest, Race};
use crate::compiled::compiled;
use crate::scalar::FloatOf;
use crate::segment::require_finite;
use crate::{Error, Scalar, Segment};

/// The distance from a point to a polyline, with its nearest segment.
///
/// Segment `i` joins vertices `i` and `i + 1`. A single vertex counts as one zero-length segment.
///
/// # Errors
///
/// [`Error::NonFinite`] for the point, [`Error::At`] for a vertex that is NaN or infinite, and
/// [`Error::Empty`] if there are no vertices.
///
/// ```
/// let nearest = segdist::polyline_distance([6, 3], &[[0, 0], [4, 0], [4, 9]])?;
/// assert_eq!((nearest.index(), nearest.distance()), (1, 2.0));
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn polyline_distance<T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    vertices: &[impl Copy + Into<[T; D]>],
) -> Result<Nearest<T::Float>, Error> {
    let measure = compiled!(
        [T: Scalar, D] measure,
        fn([T; D], Vertices<T, D>) -> Result<Nearest<FloatOf<T>>, Error>
    );
    measure(p.into(), &mut vertices.iter().map(|&vertex| vertex.into()))
}

type Vertices<'a, T, const D: usize> = &'a mut dyn Iterator<Item = [T; D]>;

fn measure<T: Scalar, const D: usize>(
    p: [T; D],
    vertices: Vertices<T, D>,
) -> Result<Nearest<T::Float>, Error> {
    require_finite(&p, "the point")?;
    let mut race = Race::default();
    let mut previous = None;
    for (index, b) in vertices.enumerate() {
        require_finite(&b, "the vertex").map_err(|error| error.at(format!("vertex {index}")))?;
        // The first vertex runs as a zero-length segment 0, which the real one can only beat.
        let segment = Segment { a: previous.replace(b).unwrap_or(b), b };
        race.enter(Contender::new(Segment::point(p), segment, index.saturating_sub(1)));
    }
    race.leader.map(Contender::into_nearest).ok_or_else(|| Error::empty("the polyline has no vertices"))
}
