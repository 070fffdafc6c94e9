//! Draws the start and goals, and the agent's disc where it is stopped.

use alloc::string::String;
use alloc::vec::Vec;

use super::view::View;
use crate::level::{Finding, Goal, Place, Reach};
use crate::text::rough;
use crate::text::svg::Svg;

pub const START: &str = "#1b8a3a";
pub const GOAL: &str = "#7b3fb5";
pub const ROUTE: &str = "#0b57d0";
pub const REACHED: &str = "#b4e0b4";

/// With fewer pixels than this to a goal, one mark stands for all in a square as wide as it.
const PIXELS_PER_MARK: f64 = 100.0;
const MARK_WIDTH: f64 = 14.0;

/// A triangle and a diamond, about a point.
pub const START_MARK: &str = "m-6 -7l13 7l-13 7z";
pub const GOAL_MARK: &str = "m0 -7l7 7l-7 7l-7 -7z";

/// A goal that can't be reached is hollow.
pub fn mark_places(svg: &mut Svg, view: &View, reach: &Reach) {
    let mut mark = |place: &Place, shape: &str, [fill, stroke]: [&str; 2], note: String| {
        let Some([x, y]) = view.place(place.point()) else { return };
        let style = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.5""#);
        let tip = format!("[{:.60}, {:.60}] {note}", place.layer(), place.id());
        svg.with_tip(tip, |svg| svg.path(&format!("M{x:.1} {y:.1}{shape}"), &style));
    };
    for goal in marked_goals(view, reach) {
        let paint = if goal.is_reachable() { [GOAL, "#fff"] } else { ["#fff", GOAL] };
        mark(goal.place(), GOAL_MARK, paint, format!("widest radius {}", rough(goal.widest_radius())));
    }
    mark(reach.start(), START_MARK, [START, "#fff"], "start".into());
}

/// Those in the panel. Where one stands for several, it is the one with the least room.
fn marked_goals<'a>(view: &View, reach: &'a Reach) -> Vec<&'a Goal> {
    let visible = || reach.goals().iter().filter_map(|goal| Some((view.place(goal.place().point())?, goal)));
    if visible().nth((view.size[0] * view.size[1] / PIXELS_PER_MARK) as usize).is_none() {
        return visible().map(|(_, goal)| goal).collect();
    }
    let [columns, rows] = view.size.map(|side| (side / MARK_WIDTH) as usize + 2);
    let mut squares = vec![None; columns * rows];
    for (place, goal) in visible() {
        let [x, y] = [0, 1].map(|axis| {
            ((place[axis] / MARK_WIDTH) as usize).saturating_sub((view.corner[axis] / MARK_WIDTH) as usize)
        });
        let tightest: &mut &Goal = squares[x.min(columns - 1) * rows + y.min(rows - 1)].get_or_insert(goal);
        if (goal.is_reachable(), goal.widest_radius()) < (tightest.is_reachable(), tightest.widest_radius()) {
            *tightest = goal;
        }
    }
    squares.into_iter().flatten().collect()
}

/// The agent to scale, at the place of a finding that stops it.
pub fn disc(svg: &mut Svg, view: &View, finding: &Finding, centre: &[f64], colour: &str) {
    let Some((radius, [x, y])) = finding.threshold().zip(view.place(centre)) else { return };
    let style = format!(r#"fill="{colour}" fill-opacity="0.3" stroke="{colour}""#);
    svg.circle([x, y], view.pixels(radius).min(view.size[0]), &style);
}
