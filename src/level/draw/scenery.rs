//! Draws the shapes of a level by role.

use alloc::vec::Vec;

use super::canvas::Canvas;
use super::paths::Paths;
use super::raster::Raster;
use super::reach::{GOAL, ROUTE, START, mark_places};
use super::view::View;
use crate::handle::Handle;
use crate::level::model::store::{ShapeId, Store};
use crate::level::{Report, Role, Route};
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

/// A level, and what its check found.
pub struct Scenery<'a> {
    pub store: &'a Store,
    pub report: &'a Report,
}

impl<'a> Scenery<'a> {
    /// The shapes of the checked layers, with their looks.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, Look)> {
        self.store.shapes.handles().filter_map(|shape| {
            let layer = self.store.shapes[shape].layer;
            let layer_use =
                self.report.layer_uses.get(layer.index()).filter(|layer_use| layer_use.checked)?;
            let look = match layer_use.role.or_else(|| layer_use.role_of(self.store, shape)) {
                _ if self.report.open_doors.binary_search(&layer).is_ok() => Look::OpenDoor,
                role => role.map_or(Look::NoRole, Look::Role),
            };
            Some((shape, look))
        })
    }

    /// The whole level. One in 3D is seen along its flattest axis.
    pub fn overview(&self) -> View {
        let mut low = [f64::MAX; 3];
        let mut high = [f64::MIN; 3];
        let corners = self.shapes().flat_map(|(shape, _)| self.store.runs(shape).flatten());
        let on_routes = self.routes().flat_map(Route::points).map(|point| &point[..]);
        for point in corners.map(|corner| self.store.position(corner)).chain(on_routes) {
            for axis in 0..3 {
                let x = point.get(axis).copied().unwrap_or(0.0);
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

    fn draw_on(&self, canvas: &mut impl Canvas) {
        let store = self.store;
        for (look, _, fill, stroke) in STYLES {
            let (polygons, others): (Vec<_>, Vec<_>) = self
                .shapes()
                .filter_map(|(shape, own)| (own == look).then_some(shape))
                .partition(|&shape| store.shapes[shape].is_polygon);
            let rings = polygons.iter().map(|&polygon| runs(store, polygon).collect());
            if look == Look::Role(Role::Floor) {
                // The fills cover the edges between floors, and the inner half of each wall.
                canvas.lines(edges(store, &polygons), stroke, 3.0);
                canvas.fill(rings, fill);
                canvas.lines(edges(store, &polygons), SEAM, 0.5);
                self.report.reach().inspect(|reach| canvas.shade(reach));
                self.tint_pockets(canvas);
            } else {
                if !matches!(look, Look::NoRole | Look::Role(Role::Open)) {
                    canvas.fill(rings, fill);
                }
                canvas.lines(edges(store, &polygons), stroke, 1.0);
            }
            canvas.lines(
                edges(store, &others),
                stroke,
                if look == Look::Role(Role::Door) { 4.0 } else { 1.0 },
            );
            let dot = match look {
                Look::NoRole => 3.0,
                Look::Role(Role::Key) => 11.0,
                _ => 6.0,
            };
            let lone = others.iter().flat_map(|&shape| store.runs(shape)).filter(|run| run.len() == 1);
            canvas.dots(lone.map(|run| store.position(run.start)), stroke, dot);
        }
        if self.routes().next().is_some() {
            let legs = self.routes().flat_map(|route| route.points().windows(2));
            canvas.lines(legs.map(|leg| [&leg[0][..], &leg[1]]), ROUTE, 2.0);
        }
    }

    pub fn routes(&self) -> impl Iterator<Item = &'a Route> {
        self.report.reach().into_iter().flat_map(|reach| reach.goals()).filter_map(|goal| goal.route())
    }

    fn tint_pockets(&self, canvas: &mut impl Canvas) {
        let pockets = &self.report.pockets;
        let points = |ring: &'a Vec<[f64; 2]>| ring.iter().map(|p| &p[..]).collect();
        if !pockets.is_empty() {
            canvas.fill(pockets.iter().map(|rings| rings.iter().map(points).collect()), POCKET);
        }
    }

    /// Draws a panel: as paths if they fit, and otherwise as pixels.
    pub fn draw(&self, svg: &mut Svg, view: &View) {
        if !Paths::try_on(svg, view, |paths| self.draw_on(paths)) {
            let mut raster = Raster::new(view);
            self.draw_on(&mut raster);
            raster.write(svg);
        }
        if let Some(reach) = self.report.reach() {
            mark_places(svg, view, reach);
        }
        svg.rect(view.corner, view.size, &stroked("#bbb", 1.0));
    }
}

fn runs(store: &Store, shape: ShapeId) -> impl Iterator<Item = Vec<&[f64]>> {
    store.runs(shape).map(|run| run.map(|corner| store.position(corner)).collect())
}

fn edges<'a>(store: &'a Store, shapes: &[ShapeId]) -> impl Iterator<Item = [&'a [f64]; 2]> {
    let of_shape = move |&shape: &ShapeId| {
        store.runs(shape).flat_map(move |run| {
            let closing = store.shapes[shape].is_polygon.then_some([run.end - 1, run.start]);
            run.skip(1).map(|corner| [corner - 1, corner]).chain(closing)
        })
    };
    shapes.iter().flat_map(of_shape).map(|ends| ends.map(|corner| store.position(corner)))
}
