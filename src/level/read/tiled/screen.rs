//! Offsets, rotations and tiles apply on the screen, but an isometric or oblique map keeps its
//! objects in coordinates of its own.

use super::model::Map;

#[derive(Clone, Copy)]
pub struct Screen {
    /// The rows of the linear part of the step from the map's coordinates to the screen's.
    projection: Option<[[f64; 2]; 2]>,
    pub is_isometric: bool,
    doubt: Option<&'static str>,
}

/// The sine and cosine of an angle in degrees, exact at multiples of 90 and the same everywhere.
pub fn sin_cos(degrees: f64) -> (f64, f64) {
    let turn = degrees % 360.0;
    let (sin, cos) = libm::sincos(turn.to_radians());
    if turn % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

impl Screen {
    pub const PLAIN: Self = Self { projection: None, is_isometric: false, doubt: None };

    pub fn of(map: &Map) -> Self {
        let [width, height] = map.tile_size;
        let orientation = map.orientation.as_deref().unwrap_or("orthogonal");
        let (projection, doubt) = match orientation {
            "orthogonal" | "staggered" | "hexagonal" => return Self::PLAIN,
            "isometric" => {
                let across = width / (2.0 * height);
                (
                    Some([[across, -across], [0.5, 0.5]]),
                    "isometric maps measured in their own coordinates, not as drawn",
                )
            }
            "oblique" => (
                Some([[1.0, map.skew[0] / height], [map.skew[1] / width, 1.0]]),
                "oblique maps measured in their own coordinates, without their skew",
            ),
            _ => (None, "maps of an unknown orientation, measured as if orthogonal"),
        };
        let projection = projection.filter(|&[[a, b], [c, d]]| (a * d - b * c).is_normal());
        Self { projection, is_isometric: orientation == "isometric", doubt: Some(doubt) }
    }

    pub fn doubt(self) -> Option<&'static str> {
        self.doubt
    }

    fn project(self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.projection.map_or([x, y], |[[a, b], [c, d]]| [a * x + b * y, c * x + d * y])
    }

    /// A step on the screen, in the map's coordinates.
    pub fn unproject(self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.projection
            .map_or([x, y], |[[a, b], [c, d]]| [d * x - b * y, a * y - c * x].map(|z| z / (a * d - b * c)))
    }

    /// Turns steps clockwise on the screen, and gives them in the map's coordinates.
    pub fn turning(self, degrees: f64, is_on_screen: bool) -> impl Fn([f64; 2]) -> [f64; 2] {
        let (sin, cos) = sin_cos(degrees);
        move |step| {
            if degrees % 360.0 == 0.0 && !is_on_screen {
                return step;
            }
            let [x, y] = if is_on_screen { step } else { self.project(step) };
            self.unproject([x * cos - y * sin, x * sin + y * cos])
        }
    }
}
