//! Draws where an agent can go, the start and goals, and the agent's disc where it is stopped.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Error, Write};

use super::view::View;
use crate::level::{Finding, Place, Reach};
use crate::text::{for_svg, rough};

pub const START: &str = "#1b8a3a";
pub const GOAL: &str = "#7b3fb5";
pub const REACHED: &str = "#b4e0b4";
/// What is reached, but nearer to a wall than the agent's centre can be.
const MARGIN: &str = "#dcefd2";

/// A triangle and a diamond, about a point.
pub const START_MARK: &str = "m-6 -7l13 7l-13 7z";
pub const GOAL_MARK: &str = "m0 -7l7 7l-7 7l-7 -7z";

pub fn shade(svg: &mut String, view: &View, reach: &Reach) -> Result<(), Error> {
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
        write!(area, "M{x} {y}L{0} {y}L{0} {1}L{x} {1}Z", x + width, y + height)?;
    }
    if area.is_empty() {
        return Ok(());
    }
    let clip = format!("reached-{x}-{y}");
    let margin = view.pixels(2.0 * reach.radius.unwrap_or(0.0)).min(2.0 * width);
    writeln!(
        svg,
        r#"<clipPath id="{clip}"><path d="{area}" clip-rule="evenodd"/></clipPath><g clip-path="url(#{clip})">"#
    )?;
    writeln!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{REACHED}"/>"#)?;
    writeln!(
        svg,
        r#"<path d="{edges}" fill="none" stroke="{MARGIN}" stroke-width="{margin:.1}" stroke-linecap="round"/></g>"#
    )
}

/// A goal that can't be reached is hollow.
pub fn mark_places(svg: &mut String, view: &View, reach: &Reach) -> Result<(), Error> {
    let mut mark = |place: &Place, shape: &str, [fill, stroke]: [&str; 2], note: String| {
        let Some([x, y]) = view.place(place.point()) else { return Ok(()) };
        let tip = for_svg(&format!("[{}, {}] {note}", place.layer(), place.id()));
        writeln!(
            svg,
            r#"<path d="M{x:.1} {y:.1}{shape}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"><title>{tip}</title></path>"#
        )
    };
    for goal in reach.goals() {
        let paint = if goal.is_reachable() { [GOAL, "#fff"] } else { ["#fff", GOAL] };
        mark(goal.place(), GOAL_MARK, paint, format!("widest radius {}", rough(goal.widest_radius())))?;
    }
    mark(reach.start(), START_MARK, [START, "#fff"], "start".into())
}

/// The agent to scale, at the place of a finding that stops it.
pub fn disc(
    svg: &mut String,
    view: &View,
    finding: &Finding,
    centre: &[f64],
    colour: &str,
) -> Result<(), Error> {
    let Some((radius, [x, y])) = finding.threshold().zip(view.place(centre)) else { return Ok(()) };
    let radius = view.pixels(radius).min(view.size[0]);
    writeln!(
        svg,
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}" fill-opacity="0.3" stroke="{colour}"/>"#
    )
}
