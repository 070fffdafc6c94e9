//! The WebAssembly half of the npm package. The TypeScript half gives it finite numbers in arrays of the
//! right lengths.

#[cfg(feature = "validate")]
pub mod audit;
#[cfg(feature = "measure")]
pub mod batches;
#[cfg(feature = "validate")]
pub mod certify;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "validate")]
pub mod level;
#[cfg(feature = "measure")]
pub mod measure;

/// Evaluates an expression with `D` as a number of dimensions, which is 2 or 3.
#[macro_export]
macro_rules! in_dimensions {
    ($dimensions:expr => $body:expr) => {
        if $dimensions == 2 {
            const D: usize = 2;
            $body
        } else {
            const D: usize = 3;
            $body
        }
    };
}

/// The first `N` points of some coordinates.
pub fn points<const D: usize, const N: usize>(numbers: &[f64]) -> [[f64; D]; N] {
    std::array::from_fn(|point| numbers.as_chunks().0[point])
}

/// The segment's number, the distance, and then the point.
pub fn flattened<const D: usize>(closest: segdist::Closest<f64, D>) -> impl Iterator<Item = f64> {
    [closest.index() as f64, closest.distance()].into_iter().chain(closest.point())
}
