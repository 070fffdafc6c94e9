//! The textbook float against the exact result.

use segdist::audit::{Generator, Subject};
use segdist::{Float, Segment, Tolerance, certify_textbook};

pub fn hunt(bytes: &[u8]) {
    let Some((choice, bytes)) = bytes.split_first() else { return };
    match choice % 4 {
        0 => judge::<f64, 2>(bytes, -40),
        1 => judge::<f64, 3>(bytes, -40),
        2 => judge::<f32, 2>(bytes, -16),
        _ => judge::<f32, 3>(bytes, -16),
    }
}

/// Panics on a wrong answer, unless its error is below 2^`noise` times the largest coordinate.
fn judge<F: Float, const D: usize>(bytes: &[u8], noise: i32) {
    let textbook = |p: [F; D], segment: Segment<F, D>| {
        let certificate = certify_textbook(p, segment).unwrap();
        let largest =
            [p, segment.a, segment.b].concat().iter().fold(0.0, |largest, &x| x.into().abs().max(largest));
        let is_noise = certificate.error_bound() < largest * 2f64.powi(noise);
        if is_noise { segdist::distance(p, segment) } else { certificate.claim() }
    };
    Subject::distance(textbook).fuzz(bytes, Generator::default(), Tolerance::default());
}
