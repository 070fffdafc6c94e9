//! The shapes of objects, from their positions and before they are turned.

use super::model::{ObjectShape, Tile, Tileset, or_size, stretch};
use super::screen::sin_cos;
use crate::level::read::draft::Kind;
use crate::level::shaping::capsule::Fit;

/// An ellipse becomes a polygon with this many vertices.
const ELLIPSE_VERTICES: u32 = 64;
const QUARTER: u32 = ELLIPSE_VERTICES / 4;

pub struct ObjectOutline {
    pub kind: Kind,
    pub points: Vec<[f64; 2]>,
}

impl ObjectOutline {
    fn polygon(points: Vec<[f64; 2]>) -> Self {
        Self { kind: Kind::Polygon, points }
    }

    fn line(points: Vec<[f64; 2]>) -> Self {
        Self { kind: Kind::Line, points }
    }

    fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self::polygon(vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
    }

    /// An object with no shape is a rectangle. None for text.
    pub fn of(shape: Option<&ObjectShape>, size: [f64; 2], fit: Fit) -> Option<Self> {
        Some(match shape {
            Some(ObjectShape::Text) => return None,
            Some(ObjectShape::Polygon(points)) => Self::polygon(points.to_vec()),
            Some(ObjectShape::Polyline(points)) => Self::line(points.to_vec()),
            Some(ObjectShape::Point) => Self::line(vec![[0.0; 2]]),
            _ if size == [0.0; 2] => Self::line(vec![[0.0; 2]]),
            _ if size.contains(&0.0) => Self::line(vec![[0.0; 2], size]),
            Some(ObjectShape::Ellipse) => {
                let vertex = |[x, y]: [f64; 2]| [0.5 * size[0] * (1.0 + x), 0.5 * size[1] * (1.0 + y)];
                Self::polygon(
                    (0..4)
                        .flat_map(|quarter| arc(quarter, fit).into_iter().take(QUARTER as usize))
                        .map(vertex)
                        .collect(),
                )
            }
            Some(ObjectShape::Capsule) => Self::capsule(size, fit),
            None => Self::rectangle([0.0; 2], size),
        })
    }

    /// A rectangle whose corners are rounded as far as they go.
    fn capsule(size: [f64; 2], fit: Fit) -> Self {
        let radius = 0.5 * size[0].abs().min(size[1].abs());
        let mut points = Vec::new();
        for (corner, is_far) in (0..).zip([[true, true], [false, true], [false, false], [true, false]]) {
            let centre = [0, 1].map(|axis| {
                if is_far[axis] { size[axis].max(0.0) - radius } else { size[axis].min(0.0) + radius }
            });
            points.extend(
                arc(corner, fit).into_iter().map(|[x, y]| [centre[0] + radius * x, centre[1] + radius * y]),
            );
        }
        points.dedup();
        Self::polygon(points)
    }

    /// The rectangle that a tile object is drawn in. None if its size is unknown.
    pub fn of_tile(
        tileset: &Tileset,
        tile: Option<&Tile>,
        size: [f64; 2],
        is_isometric: bool,
    ) -> Option<Self> {
        let natural = tileset.natural_size(tile);
        let room = Some(or_size(size, natural)).filter(|room| !room.contains(&0.0))?;
        let drawn = tileset.drawn_size(natural, room);
        let alignment =
            tileset.alignment.as_deref().unwrap_or(if is_isometric { "bottom" } else { "bottomleft" });
        let corner = |axis: usize, near: &str, far: &str| {
            let anchor = match (alignment.contains(near), alignment.contains(far)) {
                (true, _) => 0.0,
                (_, true) => 1.0,
                _ => 0.5,
            };
            tileset.offset[axis] * stretch(natural, drawn)[axis] - anchor * room[axis]
                + 0.5 * (room[axis] - drawn[axis])
        };
        Some(Self::rectangle([corner(0, "left", "right"), corner(1, "top", "bottom")], drawn))
    }
}

/// The vertices for one quarter of the unit circle. Those within it are on it, and include both ends.
fn arc(quarter: u32, fit: Fit) -> Vec<[f64; 2]> {
    let first = quarter * QUARTER;
    match fit {
        Fit::Around => fit.unit_polygon()[first as usize..][..QUARTER as usize].into(),
        Fit::Within => (first..=first + QUARTER).map(on_circle).collect(),
    }
}

fn on_circle(step: u32) -> [f64; 2] {
    let (sin, cos) = sin_cos(f64::from(step) * 360.0 / f64::from(ELLIPSE_VERTICES));
    [cos, sin]
}
