//! Draws a level by role, with numbered findings and zoomed insets of the worst.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Error, Write};

use super::reach::{self, GOAL, GOAL_MARK, REACHED, START, START_MARK};
use super::view::View;
use crate::handle::PerHandle;
use crate::level::rule::Reason;
use crate::level::store::{LayerId, ShapeId, Store};
use crate::level::{Finding, Layer, Level, Reach, Report, Role, Rule};
use crate::text::{for_svg, rough};

const MAP: [f64; 2] = [720.0, 600.0];
const INSET: [f64; 2] = [200.0, 158.0];
const INSETS: usize = 6;
const NUMBERED: usize = 50;
const ERROR: &str = "#d11a2a";
const WARNING: &str = "#c77700";

/// Role, label, fill and stroke, in drawing order. Unfilled layers follow solids, which would hide them.
const STYLES: [(Option<Role>, &str, &str, &str); 6] = [
    (Some(Role::Floor), "floor", "#f4ecd8", "#7a6a48"),
    (Some(Role::Solid), "solid", "#9aa3ad", "#2c333b"),
    (None, "no role", "none", "#5f6b7a"),
    (Some(Role::Agent), "agent", "#cfe3f7", "#1769aa"),
    (Some(Role::Start), "start", "none", START),
    (Some(Role::Goal), "goal", "none", GOAL),
];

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
        draw(&self.store, report, title).expect("writing to a string can't fail")
    }

    /// Chooses whether pictures have y pointing down the page. It points up, unless the level
    /// was read from a Tiled map.
    pub fn set_y_points_down(&mut self, down: bool) {
        self.store.y_points_down = down;
    }
}

struct Picture<'a> {
    svg: String,
    store: &'a Store,
    /// None for a layer that wasn't checked.
    layers: PerHandle<LayerId, Option<&'a Layer>>,
    reach: Option<&'a Reach>,
}

fn draw(store: &Store, report: &Report, name: &str) -> Result<String, Error> {
    let checked: BTreeMap<_, _> = report.layers().iter().map(|layer| (layer.name(), layer)).collect();
    let layers = store.layers.values().iter().map(|name| checked.get(name.as_str()).copied()).collect();
    let width = MAP[0] + 32.0 + if report.findings().is_empty() { 0.0 } else { 2.0 * (INSET[0] + 12.0) };
    let height = MAP[1] + 100.0;
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    let mut picture = Picture { svg, store, layers, reach: report.reach() };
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
    /// The shapes of the checked layers, with their roles.
    fn shapes(&self) -> impl Iterator<Item = (ShapeId, Option<Role>)> {
        self.store
            .shapes
            .handles()
            .filter_map(|shape| Some((shape, self.layers[self.store.shapes[shape].layer]?.role())))
    }

    /// The whole level. One in 3D is seen along its flattest axis.
    fn overview(&self) -> View {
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
        let reach = (1.06 * half(axes[0]).max(half(axes[1]) * (MAP[0] / MAP[1]))).min(f64::MAX);
        let centre = axes.map(|axis| low[axis].midpoint(high[axis]));
        let y_points_down = self.store.y_points_down;
        View {
            axes,
            y_points_down,
            centre,
            reach: if reach > 0.0 { reach } else { 1.0 },
            corner: [16.0, 60.0],
            size: MAP,
        }
    }

    fn level(&mut self, view: &View) -> Result<(), Error> {
        for (role, _, fill, stroke) in STYLES {
            let mut lines = String::new();
            let mut dots = String::new();
            let shapes: Vec<_> = self.shapes().filter(|&(_, own)| own == role).collect();
            for (shape, _) in shapes {
                let mut area = String::new();
                for run in self.store.runs(shape) {
                    let run: Vec<&[f64]> = run.map(|corner| self.store.position(corner)).collect();
                    if let [only] = run[..] {
                        view.place(only).map(|[x, y]| write!(dots, "M{x:.1} {y:.1}h0.1")).transpose()?;
                    } else if self.store.shapes[shape].is_polygon {
                        view.trace(&mut area, run.iter().copied(), true);
                        view.trace(&mut lines, [run[run.len() - 1], run[0]], false);
                    }
                    for ends in run.windows(2) {
                        view.trace(&mut lines, ends.iter().copied(), false);
                    }
                }
                if !area.is_empty() && role.is_some() {
                    writeln!(self.svg, r#"<path d="{area}" fill="{fill}" fill-rule="evenodd"/>"#)?;
                }
                // XML parsers refuse very long attributes.
                if lines.len() > 1 << 20 {
                    self.stroke(&core::mem::take(&mut lines), stroke, 1.0)?;
                }
            }
            self.stroke(&lines, stroke, 1.0)?;
            if let Some(reach) = self.reach.filter(|_| role == Some(Role::Floor)) {
                reach::shade(&mut self.svg, view, reach)?;
            }
            self.stroke(&dots, stroke, if role.is_some() { 6.0 } else { 3.0 })?;
        }
        if let Some(reach) = self.reach {
            reach::mark_places(&mut self.svg, view, reach)?;
        }
        let [x, y] = view.corner;
        let [width, height] = view.size;
        writeln!(
            self.svg,
            r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="#bbb"/>"##
        )
    }

    fn stroke(&mut self, path: &str, colour: &str, width: f64) -> Result<(), Error> {
        if path.is_empty() {
            return Ok(());
        }
        writeln!(
            self.svg,
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
        )
    }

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
        let reach = if let Some(radius) = radius {
            (4.0 * radius).min(overview.reach)
        } else if is_drawable {
            (4.0 * measurement.distance()).min(overview.reach)
        } else {
            overview.reach / 12.0
        };
        let corner = [
            MAP[0] + 28.0 + (INSET[0] + 12.0) * (index % 2) as f64,
            60.0 + (INSET[1] + 44.0) * (index / 2) as f64,
        ];
        let view = View { centre, reach: reach.max(f64::MIN_POSITIVE), corner, size: INSET, ..*overview };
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
        let has_role = |role| self.layers.values().iter().flatten().any(|layer| layer.role() == role);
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
        let across = rough(2.0 * overview.reach);
        writeln!(
            self.svg,
            r#"<text x="{}" y="{}" text-anchor="end">{across} units across</text>"#,
            MAP[0] + 16.0,
            46
        )
    }
}
