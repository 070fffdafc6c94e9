//! The spacing of segments that follow the lines of a square lattice, as the outlines of tiles do.
//!
//! An end of one such segment is on another, or at least the spacing away. That spares tiles two searches.

use num_integer::Integer;

use crate::Segment;

/// Below this size a coordinate is exact even if it was an integer, and so are the sums of two.
const LARGEST: i32 = 1 << 24;

/// The greatest whole number that divides every coordinate, if there is one and each segment follows an axis.
pub(crate) fn lattice_spacing(segments: impl Iterator<Item = Option<Segment<f64, 2>>>) -> Option<f64> {
    let mut spacing = 0;
    for segment in segments {
        let Segment { a, b } = segment.filter(|Segment { a, b }| a[0] == b[0] || a[1] == b[1])?;
        for coordinate in [a[0], a[1], b[0], b[1]] {
            let whole = coordinate as i32;
            if f64::from(whole) != coordinate || !(-LARGEST..=LARGEST).contains(&whole) {
                return None;
            }
            if spacing != 1 && !whole.is_multiple_of(&spacing) {
                spacing = whole.gcd(&spacing);
            }
        }
    }
    (spacing > 0).then_some(f64::from(spacing))
}
