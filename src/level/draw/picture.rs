//! Lays out the page: the level, numbered findings, zoomed insets of the worst, and a legend.

use alloc::string::String;
use alloc::vec::Vec;

use super::reach::{self, GOAL, GOAL_MARK, REACHED, ROUTE, START, START_MARK};
use super::scenery::{Look, MAP, POCKET, STYLES, Scenery};
use super::view::View;
use crate::level::model::store::Store;
use crate::level::report::finding::Reason;
use crate::level::{Finding, Level, Place, Report, Role, Rule};
use crate::text::rough;
use crate::text::svg::{BOLD, FLUSH_RIGHT, Svg, filled, round_stroked, stroked};

const INSET: [f64; 2] = [200.0, 158.0];
const INSETS: usize = 6;
const NUMBERED: usize = 50;
const CHOKEPOINTS_DRAWN: usize = 1000;
const ERROR: &str = "#d11a2a";
const WARNING: &str = "#c77700";

impl<const D: usize> Level<D> {
    /// Draws the level by role as an SVG document, with the findings of its `report` numbered and
    /// the worst of them enlarged. A 3D level is seen along its flattest axis.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polyline("walls", "fence", &[[0.0, 0.0], [3.0, 4.0]]);
    /// let svg = level.draw(&level.check(&Rules::default())?, "seed 7");
    /// assert!(svg.starts_with("<svg"));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn draw(&self, report: &Report, title: &str) -> String {
        draw(&self.store, report, title)
    }

    /// Chooses whether pictures have y pointing down the page. It points up, unless the level
    /// is made of tiles or was read from a Tiled map.
    pub fn set_y_points_down(&mut self, down: bool) {
        self.store.y_points_down = down;
    }
}

fn page_width(has_insets: bool) -> f64 {
    MAP[0] + 32.0 + if has_insets { 2.0 * (INSET[0] + 12.0) } else { 0.0 }
}

fn page(title: &str, has_insets: bool) -> Svg {
    Svg::titled(page_width(has_insets), MAP[1] + 118.0, title)
}

pub(crate) fn draw(store: &Store, report: &Report, title: &str) -> String {
    let has_insets = !report.findings().is_empty();
    let scenery = Scenery { store: report.shaped.0.as_deref().unwrap_or(store), report };
    let overview = scenery.overview();
    let mut picture = Picture { svg: page(title, has_insets), scenery };
    let mut counts = format!("{} vertices, {} edges; {}", report.vertices(), report.edges(), report.totals());
    if let Some(doubt) = report.doubts().iter().find(|doubt| !doubt.is_allowed()) {
        counts = format!("undecided ({}); {counts}", doubt.kind());
    }
    picture.svg.text([16.0, 46.0], "", counts);
    picture.scenery.draw(&mut picture.svg, &overview);
    let marked = marked(report);
    // The worst goes on top, so that a warning never hides an error.
    for (_, finding) in marked.iter().rev() {
        picture.ring(&overview, finding);
    }
    let mut labels = Vec::new();
    for &(number, finding) in &marked {
        picture.label(&overview, number, finding, &mut labels);
    }
    for (index, &(number, finding)) in marked.iter().take(INSETS).enumerate() {
        picture.inset(&overview, index, number, finding);
    }
    picture.legend(&overview, page_width(has_insets));
    picture.svg.finish()
}

/// The worst findings, with their numbers. Of goals behind one bottleneck or barrier, it has the first.
fn marked(report: &Report) -> Vec<(usize, &Finding)> {
    let mut marked: Vec<(usize, &Finding)> = Vec::new();
    for (number, finding) in (1..).zip(report.findings()) {
        let is_same = |(_, shown): &(_, &Finding)| {
            shown.reason == finding.reason && shown.culprit() == finding.culprit()
        };
        if marked.len() == NUMBERED {
            break;
        } else if !marked.iter().any(is_same) {
            marked.push((number, finding));
        }
    }
    marked
}

fn is_crack(finding: &Finding) -> bool {
    finding.repair().is_some_and(|repair| repair.crack.is_some())
}

/// Whether a finding is marked where the level must be cut or welded.
fn is_a_seal(finding: &Finding) -> bool {
    finding.barrier().is_some() || is_crack(finding)
}

fn colour(finding: &Finding) -> &'static str {
    if finding.rule().is_error() { ERROR } else { WARNING }
}

/// Whether a finding shows the agent's disc.
fn stops_the_agent(finding: &Finding) -> bool {
    (finding.reason.rule() == Rule::Unreachable || finding.reason == Reason::NarrowPocket)
        && !is_a_seal(finding)
        && !matches!(finding.reason, Reason::GoalShut | Reason::StartShut)
}

/// Where a finding is marked: between its places, or at the start or goal that it is about.
fn middle(finding: &Finding) -> Vec<f64> {
    let [from, to] = finding.culprit();
    if finding.reason.rule() == Rule::Unreachable
        && finding.reason != Reason::Bottleneck
        && !is_a_seal(finding)
    {
        return from.point().to_vec();
    }
    from.point().iter().zip(to.point()).map(|(x, y)| x.midpoint(*y)).collect()
}

struct Picture<'a> {
    svg: Svg,
    scenery: Scenery<'a>,
}

impl Picture<'_> {
    fn ring(&mut self, view: &View, finding: &Finding) {
        let Some([x, y]) = view.place(&middle(finding)) else { return };
        let colour = colour(finding);
        let [from, _] = finding.measurement().places();
        let mut radius = 8.0;
        if stops_the_agent(finding) {
            reach::disc(&mut self.svg, view, finding, &middle(finding), colour);
            radius = 3.0 + view.pixels(finding.threshold().unwrap_or(0.0)).clamp(5.0, view.size[0]);
        }
        if is_a_seal(finding) {
            self.span(view, finding, 0.0);
        }
        let mut chokepoints = String::new();
        for gap in finding.chokepoints().iter().take(CHOKEPOINTS_DRAWN) {
            view.trace(&mut chokepoints, gap.places().each_ref().map(Place::point), false);
        }
        self.svg.path(&chokepoints, &round_stroked(colour, 2.0));
        let tip = format!(
            "{}: {:.1000} [{:.60}, {:.60}]",
            finding.rule(),
            finding.message(),
            from.layer(),
            from.id()
        );
        self.svg.with_tip(tip, |svg| svg.circle([x, y], radius, &stroked(colour, 2.0)));
    }

    /// The line between a finding's places, with a dot of this radius at each.
    fn span(&mut self, view: &View, finding: &Finding, dot: f64) {
        let ends = finding.culprit().each_ref().map(Place::point);
        let mut line = String::new();
        view.trace(&mut line, ends, false);
        self.svg.path(&line, &round_stroked(colour(finding), if is_a_seal(finding) { 3.0 } else { 2.0 }));
        for end in ends.into_iter().filter_map(|end| view.place(end)).filter(|_| dot > 0.0) {
            self.svg.circle(end, dot, &filled(colour(finding)));
        }
    }

    /// Numbers a finding at a corner of its ring that no earlier label has taken.
    fn label(&mut self, view: &View, number: usize, finding: &Finding, labels: &mut Vec<[f64; 2]>) {
        let Some([x, y]) = view.place(&middle(finding)) else { return };
        let colour = colour(finding);
        let is_free = |[x, y]: &[f64; 2]| {
            labels.iter().all(|taken| (taken[0] - x).abs() > 16.0 || (taken[1] - y).abs() > 12.0)
        };
        let corners = [[x + 8.0, y - 8.0], [x + 8.0, y + 18.0], [x - 22.0, y - 8.0], [x - 22.0, y + 18.0]];
        let Some([x, y]) = corners.into_iter().find(is_free) else { return };
        labels.push([x, y]);
        for paint in [r##"fill="#fff" stroke="#fff" stroke-width="3""##.into(), filled(colour)] {
            self.svg.text([x, y], &format!(r#"{BOLD} font-size="13" {paint}"#), number);
        }
    }

    fn inset(&mut self, overview: &View, index: usize, number: usize, finding: &Finding) {
        let measurement = finding.barrier().unwrap_or(finding.measurement());
        let middle = middle(finding);
        let centre = overview.axes.map(|axis| middle.get(axis).copied().unwrap_or(0.0));
        // A gap of a few ulps can't be drawn faithfully in floats, so show its surroundings.
        let is_drawable =
            !is_crack(finding) && measurement.distance() > 1e-11 * centre[0].abs().max(centre[1].abs());
        let radius = finding.threshold().filter(|&radius| radius > 0.0 && stops_the_agent(finding));
        let half_width = if let Some(radius) = radius {
            (4.0 * radius).min(overview.half_width)
        } else if is_drawable {
            (4.0 * measurement.distance()).min(overview.half_width)
        } else {
            overview.half_width / 12.0
        };
        let corner = [
            MAP[0] + 28.0 + (INSET[0] + 12.0) * (index % 2) as f64,
            60.0 + (INSET[1] + 44.0) * (index / 2) as f64,
        ];
        let view =
            View { centre, half_width: half_width.max(f64::MIN_POSITIVE), corner, size: INSET, ..*overview };
        self.scenery.draw(&mut self.svg, &view);

        let colour = colour(finding);
        if stops_the_agent(finding) {
            reach::disc(&mut self.svg, &view, finding, &middle, colour);
        }
        if !matches!(finding.reason, Reason::GoalShut | Reason::StartShut) || is_crack(finding) {
            self.span(&view, finding, 3.0);
        }
        let [x, y] = [corner[0], corner[1] + INSET[1] + 15.0];
        let name = format!(r#"<tspan {BOLD} fill="{colour}">{number}. {}</tspan>"#, finding.rule());
        let distance = rough(measurement.distance());
        let (size, cause) = match finding.threshold() {
            _ if is_crack(finding) => ("crack".into(), "welding closes it"),
            _ if is_a_seal(finding) => (format!("{distance} thick"), finding.reason.text()),
            Some(limit) => (format!("{distance} &lt; {}", rough(limit)), finding.reason.text()),
            None => (distance, finding.reason.text()),
        };
        writeln!(self.svg, r#"<text x="{x}" y="{y}">{name} {size}</text>"#);
        self.svg.text([x, y + 13.0], r##"font-size="9" fill="#555""##, cause);
    }

    fn legend(&mut self, overview: &View, page_width: f64) {
        let report = self.scenery.report;
        let mut x = 16.0;
        let mut y = MAP[1] + 72.0;
        let is_drawn = |look| self.scenery.shapes().any(|(_, own)| own == look);
        let square = |fill: &str, stroke: &str, round: u8| {
            format!(
                r#"<rect width="14" height="14" rx="{round}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
            )
        };
        let mark = |shape: &str, fill: &str, stroke: &str| {
            format!(r#"<path d="M7 7{shape}" fill="{fill}" stroke="{stroke}"/>"#)
        };
        let roles = STYLES
            .iter()
            .filter(|style| !matches!(style.0, Look::Role(Role::Start | Role::Goal)) && is_drawn(style.0));
        let mut keys: Vec<_> =
            roles.map(|&(_, label, fill, stroke)| (label, square(fill, stroke, 0))).collect();
        if report.reach().is_some() {
            keys.extend([
                ("reached", square(REACHED, REACHED, 0)),
                ("start", mark(START_MARK, START, START)),
                ("goal", mark(GOAL_MARK, GOAL, GOAL)),
                ("cut off", mark(GOAL_MARK, "#fff", GOAL)),
            ]);
        }
        let line = |colour, width| format!(r#"<path d="M0 7h14" {}/>"#, stroked(colour, width));
        keys.extend(self.scenery.routes().next().map(|_| ("route", line(ROUTE, 2.0))));
        keys.extend((!report.pockets.is_empty()).then(|| ("pocket", square(POCKET, POCKET, 0))));
        if report.findings().iter().any(|finding| finding.barrier().is_some()) {
            keys.push(("barrier", line(ERROR, 3.0)));
        }
        if report.findings().iter().any(|finding| !finding.chokepoints().is_empty()) {
            keys.push(("chokepoint", line(ERROR, 2.0)));
        }
        if !report.findings().is_empty() {
            keys.extend([("error", square("none", ERROR, 7)), ("warning", square("none", WARNING, 7))]);
        }
        for (label, key) in keys {
            let width = 34.0 + 6.5 * label.len() as f64;
            if x + width > page_width {
                [x, y] = [16.0, y + 22.0];
            }
            writeln!(self.svg, r#"<g transform="translate({x} {y})">{key}</g>"#);
            self.svg.text([x + 19.0, y + 11.0], "", label);
            x += width;
        }
        let across = format!("{} units across", rough(2.0 * overview.half_width));
        self.svg.text([page_width - 16.0, MAP[1] + 106.0], FLUSH_RIGHT, across);
    }
}

/// Whether text starts as the picture of a level with this title does.
#[cfg(feature = "cli")]
pub(crate) fn is_picture_of(start: &str, title: &str) -> bool {
    [false, true].into_iter().any(|has_insets| {
        let opening = page(title, has_insets).finish();
        // A checkout may have changed the line ends.
        opening.trim_end_matches("</svg>\n").lines().zip(start.lines().chain([""])).all(|(x, y)| x == y)
    })
}
