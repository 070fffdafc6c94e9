//! Says what cuts off a goal or a pocket, in words that a designer can act on.

use alloc::string::{String, ToString};

use super::cut_off::{CutOff, Narrowness, Target, Unreached};
use crate::level::geometry::scene::Scene;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::{Obstruction, Reason, Repair};
use crate::level::{Measurement, Place, Role};
use crate::words::{listed, number, to_digits};

const GOALS_NAMED: usize = 3;

pub(super) struct Wording<'a> {
    pub scene: &'a Scene<'a>,
    pub reason: Reason,
    pub radius: Option<f64>,
    pub measurement: &'a Measurement,
    pub obstruction: &'a Obstruction,
}

impl Wording<'_> {
    pub fn message(&self, cut_off: &CutOff) -> String {
        let outcome = match &cut_off.target {
            Target::Goal(unreached) => self.outcome(unreached),
            Target::Pocket(pocket) => {
                let outcome = if cut_off.narrowness.is_some() {
                    self.is_out_of_reach()
                } else {
                    "is sealed off".into()
                };
                format!("a pocket of area {} {outcome}", number(to_digits(pocket.area, 4)))
            }
        };
        if let Some(Repair { crack: Some([first, second]), .. }) = &cut_off.repair {
            let ([first, second], at) = ([first, second].map(name_of), point(first, 0.0));
            let place = if first == second {
                format!("beside {first}")
            } else {
                format!("between {first} and {second}")
            };
            return format!("{outcome}: a crack of rounding lies {place}, at {at}");
        }
        let cause = match (&self.obstruction.barrier, &cut_off.narrowness) {
            (Some(barrier), _) => self.barrier(barrier),
            (None, Some(narrowness)) => self.narrowness(narrowness),
            (None, None) => self.reason.text().into(),
        };
        let doubt = if cut_off.repair.is_some() { ", but only within rounding" } else { "" };
        format!("{outcome}: {cause}{doubt}")
    }

    fn outcome(&self, unreached: &Unreached) -> String {
        let store = self.scene.store;
        let name = |&goal: &ShapeId| name(store.layer_name(goal), store.id(goal));
        let first = &unreached.goal.piece.shape;
        let (goals, are) = match unreached.others.len() {
            0 => (name(first), "is"),
            others => {
                // The name of a cell has a comma of its own.
                let names =
                    [first].into_iter().chain(&unreached.others).map(|goal| format!("[{}]", name(goal)));
                (format!("{} goals, {},", others + 1, listed(names, GOALS_NAMED)), "are")
            }
        };
        match (unreached.start_area, self.reason) {
            (Some(area), _) => format!(
                "the start is shut in a pocket of area {}, sealed off from {}",
                number(to_digits(area, 4)),
                goals.trim_end_matches(',')
            ),
            (_, Reason::Sealed) => format!("{goals} {are} sealed off"),
            (_, Reason::Pinched) => format!("{goals} {are} sealed off, but for a point where walls touch"),
            _ => format!("{goals} {}", self.is_out_of_reach()),
        }
    }

    fn is_out_of_reach(&self) -> String {
        format!(
            "can't be reached{}",
            self.radius.map_or(String::new(), |radius| format!(" at radius {radius:?}"))
        )
    }

    fn narrowness(&self, &Narrowness { widest_radius, fitting_radius, key, .. }: &Narrowness) -> String {
        let store = self.scene.store;
        let key = key.map(|key| format!("key [{}]", name(store.layer_name(key), store.id(key))));
        let to_key = key.as_ref().map_or(String::new(), |key| format!(" to {key}"));
        let [from, to] = self.measurement.places().each_ref().map(|place| {
            let [x, y] = rounded(place, widest_radius);
            format!("{} at ({x:?}, {y:?})", name_of(place))
        });
        let shown = |radii: f64| short_of(radii * widest_radius, radii * self.radius.unwrap_or(0.0));
        let on_a_wall = format!("lies on a wall, {to}, where no agent's centre can be");
        let cause = match self.reason {
            Reason::Bottleneck | Reason::NarrowPocket => {
                format!("the widest way{to_key} is {:?} across, between {from} and {to}", shown(2.0))
            }
            Reason::StartTooTight => format!("the start is only {:?} from {to}", shown(1.0)),
            Reason::GoalTooTight => {
                format!("{} is only {:?} from {to}", key.as_deref().unwrap_or("it"), shown(1.0))
            }
            Reason::StartOnWall => format!("the start {on_a_wall}"),
            Reason::GoalOnWall => format!("it {on_a_wall}"),
            reason => reason.text().into(),
        };
        cause + &fitting_radius.map_or(String::new(), |radius| format!("; radius {radius:?} fits"))
    }

    fn barrier(&self, barrier: &Measurement) -> String {
        let thickness = barrier.distance();
        let [first, second] = barrier.places().each_ref().map(name_of);
        let [from, to] = barrier.places().each_ref().map(|place| point(place, thickness));
        let extent = match (first == second, thickness == 0.0) {
            (true, true) => format!("{first}, at {from}"),
            (true, false) => format!("{first}, from {from} to {to}"),
            (false, true) => format!("where {first} touches {second}, at {from}"),
            (false, false) => format!("from {first} at {from} to {second} at {to}"),
        };
        let across =
            self.cell_off_the_floor(barrier).map_or(String::new(), |cell| format!(", across {cell}"));
        format!("the thinnest barrier is {} thick, {extent}{across}", number(to_digits(thickness, 4)))
    }

    /// A cell that blocks the way only by not being floor. No wall is named after it.
    fn cell_off_the_floor(&self, barrier: &Measurement) -> Option<String> {
        let [from, to] = barrier.places().each_ref().map(Place::point);
        let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        let cells = || self.scene.store.cells_at(middle);
        let makes_walls = |shape| matches!(self.scene.role(shape), Some(Role::Floor | Role::Solid));
        let is_off_the_floor = barrier.distance() > 0.0 && !cells().any(|(shape, _)| makes_walls(shape));
        let (shape, cell) =
            cells().next().filter(|_| is_off_the_floor && !self.may_lie_on_a_floor(middle))?;
        Some(format!("{}, which is no floor", name(self.scene.store.layer_name(shape), &cell.to_string())))
    }

    /// Whether the box of a floor that isn't made of cells holds a point.
    fn may_lie_on_a_floor(&self, p: [f64; 2]) -> bool {
        let scene = self.scene;
        scene.shapes_of(Role::Floor).filter(|&shape| scene.store.joined_cells(shape).is_none()).any(|shape| {
            let along =
                |axis: usize| scene.vertices_of(shape).map(move |vertex| scene.original(vertex)[axis]);
            (0..2).all(|axis| along(axis).any(|x| x <= p[axis]) && along(axis).any(|x| x >= p[axis]))
        })
    }
}

/// The narrowest place on the way to a goal that is reached.
pub(super) fn narrow_way(goal: &Place, [from, to]: [Place; 2], radius: f64) -> String {
    let [goal, first, second] = [goal, &from, &to].map(name_of);
    let (width, at) = (number(to_digits(2.0 * radius, 2)), point(&from, 0.0));
    format!("the way to {goal} is only {width} across, between {first} and {second} at {at}")
}

/// A length to four digits, unless that would hide that it is less than what is needed.
fn short_of(length: f64, needed: f64) -> f64 {
    Some(to_digits(length, 4)).filter(|&short| short < needed).unwrap_or(length)
}

/// A shape's layer and id, or the id alone if it says as much.
fn name(layer: &str, id: &str) -> String {
    let singular = layer.to_lowercase();
    if layer.len() > 1 && id.to_lowercase().starts_with(singular.trim_end_matches('s')) {
        id.into()
    } else {
        format!("{layer} {id}")
    }
}

fn name_of(place: &Place) -> String {
    name(place.layer(), place.id()) + &place.part().map_or(String::new(), |part| format!(" (part {part})"))
}

/// Three decimals are enough to find a place, unless the way is narrower than that shows.
fn rounded(place: &Place, width: f64) -> [f64; 2] {
    let is_coarse_enough = width == 0.0 || width >= 0.01;
    let short = |x: f64| if is_coarse_enough { format!("{x:.3}").parse().unwrap_or(x) } else { x };
    [short(place.point()[0]), short(place.point()[1])]
}

fn point(place: &Place, width: f64) -> String {
    let [x, y] = rounded(place, width).map(number);
    format!("({x}, {y})")
}
