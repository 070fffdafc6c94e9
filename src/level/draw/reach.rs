//! Draws where an agent can go, the start and goals, and the agent's disc where it is stopped.

use alloc::string::String;
use alloc::vec::Vec;

use super::view::View;
use crate::level::{Finding, Place, Reach};
use crate::text::rough;
use crate::text::svg::{Svg, filled, stroked};

pub const START: &str = "#1b8a3a";
pub const GOAL: &str = "#7b3fb5";
pub const REACHED: &str = "#b4e0b4";
/// What is reached, but nearer to a wall than the agent's centre can be.
const MARGIN: &str = "#dcefd2";

/// A triangle and a diamond, about a point.
pub const START_MARK: &str = "m-6 -7l13 7l-13 7z";
pub const GOAL_MARK: &str = "m0 -7l7 7l-7 7l-7 -7z";

pub fn shade(svg: &mut Svg, view: &View, reach: &Reach) {
    let mut area = String::new();
    let mut edges = String::new();
    for outline in &reach.area.outlines {
        // Detail below half a pixel would only swell the file.
        let mut points: Vec<[f64; 2]> = outline.clone();
        points.dedup_by(|next, last| (0..2).all(|i| view.pixels((next[i] - last[i]).abs()) < 0.5));
        view.trace(&mut area, points.iter().map(|p| &p[..]), true);
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            view.trace(&mut edges, [&from[..], to], false);
        }
    }
    let [x, y] = view.corner;
    let [width, height] = view.size;
    if reach.area.is_unbounded {
        area += &format!("M{x} {y}L{0} {y}L{0} {1}L{x} {1}Z", x + width, y + height);
    }
    if area.is_empty() {
        return;
    }
    let clip = format!("reached-{x}-{y}");
    let margin = view.pixels(2.0 * reach.radius.unwrap_or(0.0)).min(2.0 * width);
    writeln!(svg, r#"<clipPath id="{clip}"><path d="{area}" clip-rule="evenodd"/></clipPath>"#);
    writeln!(svg, r#"<g clip-path="url(#{clip})" stroke-linecap="round">"#);
    svg.rect(view.corner, view.size, &filled(REACHED));
    svg.path(&edges, &stroked(MARGIN, margin));
    writeln!(svg, "</g>");
}

/// A goal that can't be reached is hollow.
pub fn mark_places(svg: &mut Svg, view: &View, reach: &Reach) {
    let mut mark = |place: &Place, shape: &str, [fill, stroke]: [&str; 2], note: String| {
        let Some([x, y]) = view.place(place.point()) else { return };
        let style = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.5""#);
        let tip = format!("[{}, {}] {note}", place.layer(), place.id());
        svg.with_tip(tip, |svg| svg.path(&format!("M{x:.1} {y:.1}{shape}"), &style));
    };
    for goal in reach.goals() {
        let paint = if goal.is_reachable() { [GOAL, "#fff"] } else { ["#fff", GOAL] };
        mark(goal.place(), GOAL_MARK, paint, format!("widest radius {}", rough(goal.widest_radius())));
    }
    mark(reach.start(), START_MARK, [START, "#fff"], "start".into());
}

/// The agent to scale, at the place of a finding that stops it.
pub fn disc(svg: &mut Svg, view: &View, finding: &Finding, centre: &[f64], colour: &str) {
    let Some((radius, [x, y])) = finding.threshold().zip(view.place(centre)) else { return };
    let style = format!(r#"fill="{colour}" fill-opacity="0.3" stroke="{colour}""#);
    svg.circle([x, y], view.pixels(radius).min(view.size[0]), &style);
}
