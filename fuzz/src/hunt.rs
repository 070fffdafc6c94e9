//! The textbook float against the exact result.

use arbitrary::{Result, Unstructured};
use segdist::audit::Query;
use segdist::{Float, Verdict, certify_textbook};

pub fn hunt(bytes: &[u8]) {
    let bytes = &mut Unstructured::new(bytes);
    let _ = match bytes.int_in_range(0..=3).unwrap_or(0) {
        0 => judge::<f64, 2>(bytes, -40),
        1 => judge::<f64, 3>(bytes, -40),
        2 => judge::<f32, 2>(bytes, -16),
        _ => judge::<f32, 3>(bytes, -16),
    };
}

/// Panics on a wrong answer, unless its error is below 2^`noise` times the largest coordinate.
fn judge<F: Float, const D: usize>(bytes: &mut Unstructured, noise: i32) -> Result<()> {
    let Query { p, segment } = bytes.arbitrary::<Query<F, D>>()?;
    let certificate = certify_textbook(p, segment).unwrap();
    let coordinates = [p, segment.a, segment.b].concat();
    let largest = coordinates.iter().fold(0.0, |largest, &x| x.into().abs().max(largest));
    if certificate.verdict() == Verdict::Wrong && certificate.error_bound() >= largest * 2f64.powi(noise) {
        let row: Vec<String> =
            coordinates.iter().chain([&certificate.claim()]).map(|x| format!("{x:?}")).collect();
        panic!(
            "{certificate}\nReplay this row with `segdist certify --type {} -`:\n{}",
            std::any::type_name::<F>(),
            row.join(",")
        );
    }
    Ok(())
}
