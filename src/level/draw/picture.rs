//! Lays out the page: the level, numbered findings, zoomed insets of the worst, and a legend.

use alloc::string::String;
use alloc::vec::Vec;

use super::reach::{self, GOAL, GOAL_MARK, REACHED, START, START_MARK};
use super::scenery::{MAP, Picture, STYLES};
use super::view::View;
use crate::level::model::store::Store;
use crate::level::report::finding::Reason;
use crate::level::{Finding, Level, Report, Role, Rule};
use crate::text::rough;
use crate::text::svg::{BOLD, FLUSH_RIGHT, Svg, filled, stroked};

const INSET: [f64; 2] = [200.0, 158.0];
const INSETS: usize = 6;
const NUMBERED: usize = 50;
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

pub(crate) fn draw(store: &Store, report: &Report, title: &str) -> String {
    let width = MAP[0] + 32.0 + if report.findings().is_empty() { 0.0 } else { 2.0 * (INSET[0] + 12.0) };
    let mut picture = Picture { svg: Svg::new(width, MAP[1] + 100.0), store, report, reach: report.reach() };
    let overview = picture.overview();
    picture.svg.text([16.0, 26.0], &format!(r#"font-size="16" {BOLD}"#), title);
    let counts = format!("{} vertices, {} edges; {}", report.vertices(), report.edges(), report.totals());
    picture.svg.text([16.0, 46.0], "", counts);
    picture.level(&overview);
    // The worst goes on top, so that a warning never hides an error.
    for finding in report.findings().iter().take(NUMBERED).rev() {
        picture.ring(&overview, finding);
    }
    let mut labels = Vec::new();
    for (index, finding) in report.findings().iter().enumerate().take(NUMBERED) {
        picture.label(&overview, index + 1, finding, &mut labels);
    }
    // Goals behind one bottleneck share an inset.
    let mut enlarged: Vec<&Finding> = Vec::new();
    for (index, finding) in report.findings().iter().enumerate().take(NUMBERED) {
        let is_same =
            |shown: &&Finding| shown.reason == finding.reason && shown.measurement() == finding.measurement();
        if enlarged.len() < INSETS && !enlarged.iter().any(is_same) {
            picture.inset(&overview, enlarged.len(), index + 1, finding);
            enlarged.push(finding);
        }
    }
    picture.legend(&overview);
    picture.svg.finish()
}

fn colour(finding: &Finding) -> &'static str {
    if finding.rule().is_error() { ERROR } else { WARNING }
}

/// Whether a finding shows the agent's disc.
fn stops_the_agent(finding: &Finding) -> bool {
    finding.reason.rule() == Rule::Unreachable
        && !matches!(finding.reason, Reason::Sealed | Reason::GoalShut | Reason::StartShut)
}

/// Where a finding is marked: between its places, or at the start or goal that it is about.
fn middle(finding: &Finding) -> Vec<f64> {
    let [from, to] = finding.measurement().places();
    if finding.reason.rule() == Rule::Unreachable && finding.reason != Reason::Bottleneck {
        return from.point().to_vec();
    }
    from.point().iter().zip(to.point()).map(|(x, y)| x.midpoint(*y)).collect()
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
        let tip = format!("{}: {} [{}, {}]", finding.rule(), finding.message(), from.layer(), from.id());
        self.svg.with_tip(tip, |svg| svg.circle([x, y], radius, &stroked(colour, 2.0)));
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
        let measurement = finding.measurement();
        let middle = middle(finding);
        let centre = overview.axes.map(|axis| middle.get(axis).copied().unwrap_or(0.0));
        // A gap of a few ulps can't be drawn faithfully in floats, so show its surroundings.
        let is_drawable = measurement.distance() > 1e-11 * centre[0].abs().max(centre[1].abs());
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
        self.level(&view);

        let colour = colour(finding);
        let ends = measurement.places().each_ref().map(|place| place.point());
        if stops_the_agent(finding) {
            reach::disc(&mut self.svg, &view, finding, &middle, colour);
        }
        if stops_the_agent(finding) || finding.reason.rule() != Rule::Unreachable {
            let mut span = String::new();
            view.trace(&mut span, ends, false);
            self.stroke(&span, colour, 2.0);
            for end in ends.into_iter().filter_map(|end| view.place(end)) {
                self.svg.circle(end, 3.0, &filled(colour));
            }
        }
        let [x, y] = [corner[0], corner[1] + INSET[1] + 15.0];
        let name = format!(r#"<tspan {BOLD} fill="{colour}">{number}. {}</tspan>"#, finding.rule());
        let distance = rough(measurement.distance());
        let limit = finding.threshold().map_or(String::new(), |limit| format!(" &lt; {}", rough(limit)));
        writeln!(self.svg, r#"<text x="{x}" y="{y}">{name} {distance}{limit}</text>"#);
        self.svg.text([x, y + 13.0], r##"font-size="9" fill="#555""##, finding.reason.text());
    }

    fn legend(&mut self, overview: &View) {
        let mut x = 16.0;
        let y = MAP[1] + 72.0;
        let has_role = |role| self.report.layers().iter().any(|layer| layer.role() == role);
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
            .filter(|style| !matches!(style.0, Some(Role::Start | Role::Goal)) && has_role(style.0));
        let mut keys: Vec<_> =
            roles.map(|&(_, label, fill, stroke)| (label, square(fill, stroke, 0))).collect();
        if self.reach.is_some() {
            keys.extend([
                ("reached", square(REACHED, REACHED, 0)),
                ("start", mark(START_MARK, START, START)),
                ("goal", mark(GOAL_MARK, GOAL, GOAL)),
                ("cut off", mark(GOAL_MARK, "#fff", GOAL)),
            ]);
        }
        keys.extend([("error", square("none", ERROR, 7)), ("warning", square("none", WARNING, 7))]);
        for (label, key) in keys {
            writeln!(self.svg, r#"<g transform="translate({x} {y})">{key}</g>"#);
            self.svg.text([x + 19.0, y + 11.0], "", label);
            x += 34.0 + 6.5 * label.len() as f64;
        }
        let across = format!("{} units across", rough(2.0 * overview.half_width));
        self.svg.text([MAP[0] + 16.0, 46.0], FLUSH_RIGHT, across);
    }
}
