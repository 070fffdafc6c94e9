//! Draws the shapes of a level by role.

use alloc::string::String;
use alloc::vec::Vec;

use super::reach::{self, GOAL, START};
use super::view::View;
use crate::handle::Handle;
use crate::level::model::store::{ShapeId, Store};
use crate::level::{Reach, Report, Role};
use crate::text::svg::{Svg, stroked};

/// The size of the overview, in pixels.
pub const MAP: [f64; 2] = [720.0, 600.0];
/// Edges between floors are no walls, but near misses and crossings are found on them.
const SEAM: &str = "#cfc2a0";
pub const POCKET: &str = "#f3b0a6";

const DOOR: &str = "#7c3f0c";

/// How a shape is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Role(Role),
    OpenDoor,
    NoRole,
}

/// Look, label, fill and stroke, in drawing order. Unfilled layers follow solids, which would hide them.
pub const STYLES: [(Look, &str, &str, &str); 10] = [
    (Look::Role(Role::Floor), "floor", "#f4ecd8", "#7a6a48"),
    (Look::Role(Role::Open), "open", "none", SEAM),
    (Look::OpenDoor, "open door", "#f7dcb4", DOOR),
    (Look::Role(Role::Solid), "solid", "#9aa3ad", "#2c333b"),
    (Look::Role(Role::Door), "shut door", "#b8691f", DOOR),
    (Look::NoRole, "no role", "none", "#5f6b7a"),
    (Look::Role(Role::Agent), "agent", "#cfe3f7", "#1769aa"),
    (Look::Role(Role::Key), "key", "#ffd84d", "#d99a00"),
    (Look::Role(Role::Start), "start", "none", START),
    (Look::Role(Role::Goal), "goal", "none", GOAL),
];

pub struct Picture<'a> {
    pub svg: Svg,
    pub store: &'a Store,
    pub report: &'a Report,
    pub reach: Option<&'a Reach>,
}

impl<'a> Picture<'a> {
    /// The shapes of the checked layers, with their looks.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, Look)> {
        self.store.shapes.handles().filter_map(|shape| {
            let layer = self.store.shapes[shape].layer;
            let layer_use =
                self.report.layer_uses.get(layer.index()).filter(|layer_use| layer_use.checked)?;
            let look = match layer_use.role.or_else(|| layer_use.role_of(self.store, shape)) {
                _ if self.report.open_doors.contains(&layer) => Look::OpenDoor,
                role => role.map_or(Look::NoRole, Look::Role),
            };
            Some((shape, look))
        })
    }

    /// The whole level. One in 3D is seen along its flattest axis.
    pub fn overview(&self) -> View {
        let mut low = [f64::MAX; 3];
        let mut high = [f64::MIN; 3];
        for corner in self.shapes().flat_map(|(shape, _)| self.store.runs(shape).flatten()) {
            for axis in 0..3 {
                let x = self.store.position(corner).get(axis).copied().unwrap_or(0.0);
                low[axis] = low[axis].min(x);
                high[axis] = high[axis].max(x);
            }
        }
        let half = |axis: usize| 0.5 * high[axis] - 0.5 * low[axis];
        let axes = [[0, 1], [0, 2], [1, 2]]
            [[2, 1, 0].into_iter().min_by(|&i, &j| half(i).total_cmp(&half(j))).map_or(0, |flat| 2 - flat)];
        let half_width = (1.06 * half(axes[0]).max(half(axes[1]) * (MAP[0] / MAP[1]))).min(f64::MAX);
        let centre = axes.map(|axis| low[axis].midpoint(high[axis]));
        let y_points_down = self.store.y_points_down;
        View {
            axes,
            y_points_down,
            centre,
            half_width: if half_width > 0.0 { half_width } else { 1.0 },
            corner: [16.0, 60.0],
            size: MAP,
        }
    }

    /// Each polygon is a list of rings.
    fn fill(&mut self, view: &View, polygons: impl Iterator<Item = Vec<Vec<&'a [f64]>>>, colour: &str) {
        // The thin stroke closes the seams that smoothing leaves between neighbours.
        writeln!(self.svg, r#"<g fill="{colour}" fill-rule="evenodd" stroke="{colour}">"#);
        for rings in polygons {
            let mut area = String::new();
            for ring in rings {
                view.trace(&mut area, ring, true);
            }
            self.svg.path(&area, "");
        }
        writeln!(self.svg, "</g>");
    }

    fn outline(&mut self, view: &View, shapes: &[ShapeId], colour: &str, width: f64) {
        let mut lines = String::new();
        for &shape in shapes {
            for mut run in runs(self.store, shape) {
                if self.store.shapes[shape].is_polygon {
                    run.push(run[0]);
                }
                for ends in run.windows(2) {
                    view.trace(&mut lines, ends.iter().copied(), false);
                }
            }
            // XML parsers refuse very long attributes.
            if lines.len() > 1 << 20 {
                self.stroke(&core::mem::take(&mut lines), colour, width);
            }
        }
        self.stroke(&lines, colour, width);
    }

    fn dots(&mut self, view: &View, shapes: &[ShapeId], colour: &str, width: f64) {
        let mut dots = String::new();
        for run in shapes.iter().flat_map(|&shape| runs(self.store, shape)) {
            if let [only] = run[..] {
                dots.extend(view.place(only).map(|[x, y]| format!("M{x:.1} {y:.1}h0.1")));
            }
        }
        self.stroke(&dots, colour, width);
    }

    fn tint_pockets(&mut self, view: &View) {
        let pockets = &self.report.pockets;
        let points = |ring: &'a Vec<[f64; 2]>| ring.iter().map(|p| &p[..]).collect();
        if !pockets.is_empty() {
            self.fill(view, pockets.iter().map(|rings| rings.iter().map(points).collect()), POCKET);
        }
    }

    pub fn level(&mut self, view: &View) {
        for (look, _, fill, stroke) in STYLES {
            let (polygons, others): (Vec<_>, Vec<_>) = self
                .shapes()
                .filter_map(|(shape, own)| (own == look).then_some(shape))
                .partition(|&shape| self.store.shapes[shape].is_polygon);
            let store = self.store;
            let rings = polygons.iter().map(|&polygon| runs(store, polygon));
            if look == Look::Role(Role::Floor) {
                // The fills cover the edges between floors, and the inner half of each wall.
                self.outline(view, &polygons, stroke, 3.0);
                self.fill(view, rings, fill);
                self.outline(view, &polygons, SEAM, 0.5);
                if let Some(reach) = self.reach {
                    reach::shade(&mut self.svg, view, reach);
                }
                self.tint_pockets(view);
            } else {
                if !matches!(look, Look::NoRole | Look::Role(Role::Open)) {
                    self.fill(view, rings, fill);
                }
                self.outline(view, &polygons, stroke, 1.0);
            }
            self.outline(view, &others, stroke, if look == Look::Role(Role::Door) { 4.0 } else { 1.0 });
            let dot = match look {
                Look::NoRole => 3.0,
                Look::Role(Role::Key) => 11.0,
                _ => 6.0,
            };
            self.dots(view, &others, stroke, dot);
        }
        if let Some(reach) = self.reach {
            reach::mark_places(&mut self.svg, view, reach);
        }
        self.svg.rect(view.corner, view.size, &stroked("#bbb", 1.0));
    }

    pub fn stroke(&mut self, path: &str, colour: &str, width: f64) {
        self.svg.path(path, &format!(r#"{} stroke-linecap="round""#, stroked(colour, width)));
    }
}

fn runs(store: &Store, shape: ShapeId) -> Vec<Vec<&[f64]>> {
    store.runs(shape).map(|run| run.map(|corner| store.position(corner)).collect()).collect()
}
