//! Certifies routes on fractions, and holds chokepoints and parts against the plain method. Tests and a fuzz target share this.

use segdist::level::{Route, Space};

use crate::reference::plane::Map;
use crate::reference::{Exact, Q, compare_root, pair_squared, point, round_root};

/// Asserts that a route joins two points, and keeps the radius from every wall.
pub fn certify(map: &Map, route: &Route, ends: [[f64; 2]; 2], radius: f64) {
    let points = route.points();
    assert_eq!([points[0], points[points.len() - 1]], ends);
    assert!(map.is_open(&point(&ends[0]), &point(&[1, 0])));
    for leg in points.windows(2) {
        let [from, to] = [point(&leg[0]), point(&leg[1])];
        for [a, b] in &map.walls {
            let squared = pair_squared(&from, &to, a, b);
            assert!(
                !squared.is_zero() && compare_root(&squared, &radius.exact()).is_ge(),
                "{leg:?} of {route:?}"
            );
        }
    }
}

/// Whether the docs promise a route, given the square of the widest radius.
pub fn must_have_route(widest_squared: &Q, radius: f64, largest_coordinate: f64) -> bool {
    let widest: f64 = round_root(widest_squared);
    let has_room =
        if radius > 0.0 { widest > 1.001 * radius } else { widest >= 2f64.powi(-23) * largest_coordinate };
    let has_floats = widest - radius >= 2f64.powi(-40) * largest_coordinate.max(f64::MIN_POSITIVE);
    has_room && has_floats && largest_coordinate < 2f64.powi(1020)
}

/// `squares` are those of the widest radii from the first place to the others.
pub fn ways_in_space(map: &Map, space: &Space, places: &[[f64; 2]], squares: &[Q], radius: f64) {
    let corners = space.walls().flatten().flat_map(|end| end.point().to_vec());
    let largest =
        corners.chain(places.iter().flatten().copied()).fold(0.0, |largest, x| x.abs().max(largest));
    let start = places[0];
    for (&goal, squared) in places[1..].iter().zip(squares) {
        let context = (
            start,
            goal,
            radius,
            space.walls().map(|ends| ends.map(|end| end.point().to_vec())).collect::<Vec<_>>(),
        );
        let is_reachable = !squared.is_zero() && compare_root(squared, &radius.exact()).is_ge();
        match space.route(start, goal, radius).unwrap() {
            Some(route) => certify(map, &route, [start, goal], radius),
            None => assert!(!(is_reachable && must_have_route(squared, radius, largest)), "{context:?}"),
        }

        let parts = [start, goal].map(|place| space.region_for(place, radius).unwrap());
        assert_eq!(parts[0].is_some() && parts[0] == parts[1], is_reachable, "{context:?}");

        let chokepoints = space.chokepoints(start, goal, radius).unwrap();
        assert_eq!(chokepoints.is_none(), squared.is_zero(), "{context:?}");
        let widths: Vec<f64> = chokepoints.iter().flatten().map(|gap| gap.distance()).collect();
        assert!(widths.iter().all(|&width| width <= 2.0 * radius), "{context:?}");
        if parts.iter().all(Option::is_some) && !squared.is_zero() {
            let expected = (!is_reachable).then(|| round_root(&(squared * 4.exact())));
            assert_eq!(widths.into_iter().reduce(f64::min), expected, "{context:?}");
        }
    }
}
