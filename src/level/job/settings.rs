//! Settings that the binary and the bindings read alike.

use crate::level::Plane;

/// An offset of two or three numbers, in the coordinates that are left after projecting.
pub fn kept_offset(numbers: &[f64], plane: Option<Plane>) -> Option<[f64; 3]> {
    match (numbers, plane.map(Plane::axes)) {
        (&[x, y], _) => Some([x, y, 0.0]),
        (&[x, y, z], None) => Some([x, y, z]),
        (spatial @ [_, _, _], Some([i, j])) => Some([spatial[i], spatial[j], 0.0]),
        _ => None,
    }
}
