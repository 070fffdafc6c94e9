//! Lays out the page: the level, numbered findings, zoomed insets of the worst, and a legend.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Error, Write};

use super::reach::{self, GOAL, GOAL_MARK, REACHED, START, START_MARK};
use super::scenery::{MAP, Picture, STYLES};
use super::view::View;
use crate::level::model::store::Store;
use crate::level::report::finding::Reason;
use crate::level::{Finding, Level, Report, Role, Rule};
use crate::text::{for_svg, rough, svg_head};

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
    /// level.add_polyline("walls", "fence", &[[0.0, 0.0], [3.0, 4.0]])?;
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
    page(store, report, title).expect("writing to a string can't fail")
}

fn page(store: &Store, report: &Report, name: &str) -> Result<String, Error> {
    let width = MAP[0] + 32.0 + if report.findings().is_empty() { 0.0 } else { 2.0 * (INSET[0] + 12.0) };
    let height = MAP[1] + 100.0;
    let svg = svg_head(width, height);
    let mut picture = Picture { svg, store, report, reach: report.reach() };
    let overview = picture.overview();
    writeln!(
        picture.svg,
        r#"<text x="16" y="26" font-size="16" font-weight="bold">{}</text>"#,
        for_svg(name)
    )?;
    writeln!(
        picture.svg,
        r#"<text x="16" y="46">{} vertices, {} edges; {}</text>"#,
        report.vertices(),
        report.edges(),
        totals(report)
    )?;
    picture.level(&overview)?;
    // The worst goes on top, so that a warning never hides an error.
    for finding in report.findings().iter().take(NUMBERED).rev() {
        picture.ring(&overview, finding)?;
    }
    let mut labels = Vec::new();
    for (index, finding) in report.findings().iter().enumerate().take(NUMBERED) {
        picture.label(&overview, index + 1, finding, &mut labels)?;
    }
    // Goals behind one bottleneck share an inset.
    let mut enlarged: Vec<&Finding> = Vec::new();
    for (index, finding) in report.findings().iter().enumerate().take(NUMBERED) {
        let is_same =
            |shown: &&Finding| shown.reason == finding.reason && shown.measurement() == finding.measurement();
        if enlarged.len() < INSETS && !enlarged.iter().any(is_same) {
            picture.inset(&overview, enlarged.len(), index + 1, finding)?;
            enlarged.push(finding);
        }
    }
    picture.legend(&overview)?;
    Ok(picture.svg + "</svg>\n")
}

fn totals(report: &Report) -> String {
    let counts: Vec<String> = report.counts().map(|(rule, count)| format!("{count} {rule}")).collect();
    if counts.is_empty() { "no rule was run".into() } else { format!("findings: {}", counts.join(", ")) }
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
    fn ring(&mut self, view: &View, finding: &Finding) -> Result<(), Error> {
        let Some([x, y]) = view.place(&middle(finding)) else { return Ok(()) };
        let colour = colour(finding);
        let [from, _] = finding.measurement().places();
        let mut radius = 8.0;
        if stops_the_agent(finding) {
            reach::disc(&mut self.svg, view, finding, &middle(finding), colour)?;
            radius = 3.0 + view.pixels(finding.threshold().unwrap_or(0.0)).clamp(5.0, view.size[0]);
        }
        let tip =
            for_svg(&format!("{}: {} [{}, {}]", finding.rule(), finding.message(), from.layer(), from.id()));
        writeln!(
            self.svg,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="none" stroke="{colour}" stroke-width="2"><title>{tip}</title></circle>"#
        )
    }

    /// Numbers a finding at a corner of its ring that no earlier label has taken.
    fn label(
        &mut self,
        view: &View,
        number: usize,
        finding: &Finding,
        labels: &mut Vec<[f64; 2]>,
    ) -> Result<(), Error> {
        let Some([x, y]) = view.place(&middle(finding)) else { return Ok(()) };
        let colour = colour(finding);
        let is_free = |[x, y]: &[f64; 2]| {
            labels.iter().all(|taken| (taken[0] - x).abs() > 16.0 || (taken[1] - y).abs() > 12.0)
        };
        let corners = [[x + 8.0, y - 8.0], [x + 8.0, y + 18.0], [x - 22.0, y - 8.0], [x - 22.0, y + 18.0]];
        let Some([x, y]) = corners.into_iter().find(is_free) else { return Ok(()) };
        labels.push([x, y]);
        for paint in [r##"fill="#fff" stroke="#fff" stroke-width="3""##.into(), format!(r#"fill="{colour}""#)]
        {
            writeln!(
                self.svg,
                r#"<text x="{x:.1}" y="{y:.1}" font-weight="bold" font-size="13" {paint}>{number}</text>"#
            )?;
        }
        Ok(())
    }

    fn inset(
        &mut self,
        overview: &View,
        index: usize,
        number: usize,
        finding: &Finding,
    ) -> Result<(), Error> {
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
        self.level(&view)?;

        let colour = colour(finding);
        let ends = measurement.places().each_ref().map(|place| place.point());
        if stops_the_agent(finding) {
            reach::disc(&mut self.svg, &view, finding, &middle, colour)?;
        }
        if stops_the_agent(finding) || finding.reason.rule() != Rule::Unreachable {
            let mut span = String::new();
            view.trace(&mut span, ends, false);
            self.stroke(&span, colour, 2.0)?;
            for [x, y] in ends.into_iter().filter_map(|end| view.place(end)) {
                writeln!(self.svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)?;
            }
        }
        let x = corner[0];
        let y = corner[1] + INSET[1] + 15.0;
        let distance = rough(measurement.distance());
        let limit = finding.threshold().map_or(String::new(), |limit| format!(" &lt; {}", rough(limit)));
        writeln!(
            self.svg,
            r#"<text x="{x}" y="{y}"><tspan font-weight="bold" fill="{colour}">{}. {}</tspan> {distance}{limit}</text>"#,
            number,
            finding.rule()
        )?;
        let message = finding.reason.text();
        writeln!(
            self.svg,
            r##"<text x="{x}" y="{}" font-size="9" fill="#555">{}</text>"##,
            y + 13.0,
            for_svg(message)
        )
    }

    fn legend(&mut self, overview: &View) -> Result<(), Error> {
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
            writeln!(
                self.svg,
                r#"<g transform="translate({x} {y})">{key}<text x="19" y="11">{label}</text></g>"#
            )?;
            x += 34.0 + 6.5 * label.len() as f64;
        }
        let across = rough(2.0 * overview.half_width);
        writeln!(
            self.svg,
            r#"<text x="{}" y="{}" text-anchor="end">{across} units across</text>"#,
            MAP[0] + 16.0,
            46
        )
    }
}
