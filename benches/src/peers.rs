//! Other libraries' point-to-segment distance, each called the way its documentation shows.

use geo::{Distance, Euclidean};
use kurbo::ParamCurveNearest;
use segdist::Segment;

#[inline]
pub fn geo<F: geo::GeoFloat>(p: [F; 2], segment: Segment<F, 2>) -> F {
    Euclidean.distance(&geo::Point::from(p), &geo::Line::new(segment.a, segment.b))
}

/// The textbook formula without branches, as games write it.
#[inline]
pub fn clamped(p: [f32; 2], Segment { a, b }: Segment<f32, 2>) -> f32 {
    let ([x, y], [dx, dy]) = ([p[0] - a[0], p[1] - a[1]], [b[0] - a[0], b[1] - a[1]]);
    let t = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    let [x, y] = [x - t * dx, y - t * dy];
    (x * x + y * y).sqrt()
}

#[inline]
pub fn kurbo(p: [f64; 2], segment: Segment<f64, 2>) -> f64 {
    kurbo_squared(p, segment).sqrt()
}

#[inline]
pub fn kurbo_squared(p: [f64; 2], segment: Segment<f64, 2>) -> f64 {
    let point = |[x, y]: [f64; 2]| kurbo::Point::new(x, y);
    kurbo::Line::new(point(segment.a), point(segment.b)).nearest(point(p), 0.0).distance_sq
}

/// Keeps parry's panics off the terminal.
pub fn silence_parry() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| location.file().contains("parry")) {
            report(panic);
        }
    }));
}

macro_rules! parry {
    ($($name:ident: $parry:ident, $float:ty, $dimension:literal;)*) => {$(
        #[inline]
        pub fn $name(p: [$float; $dimension], segment: Segment<$float, $dimension>) -> $float {
            use $parry::query::PointQuery;
            let segment = $parry::shape::Segment::new(segment.a.into(), segment.b.into());
            // It panics on some segments whose squared length underflows. That counts as NaN.
            std::panic::catch_unwind(|| segment.distance_to_local_point(p.into(), true)).unwrap_or(<$float>::NAN)
        }
    )*};
}

parry! {
    parry_f32_2d: parry2d, f32, 2;
    parry_f32_3d: parry3d, f32, 3;
    parry_f64_2d: parry2d_f64, f64, 2;
    parry_f64_3d: parry3d_f64, f64, 3;
}
