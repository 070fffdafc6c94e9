//! Draws a level by role, with numbered findings and zoomed insets of the worst.

use std::collections::HashMap;
use std::fmt::{Error, Write};

use segdist::level::{Finding, Report, Role};

use super::print::totals;
use super::view::View;
use crate::read::level::{Kind, Sketch};
use crate::text::{for_svg, rough};

const MAP: [f64; 2] = [720.0, 600.0];
const INSET: [f64; 2] = [200.0, 158.0];
const INSETS: usize = 6;
const NUMBERED: usize = 50;
const ERROR: &str = "#d11a2a";
const WARNING: &str = "#c77700";

/// Role, label, fill and stroke, in drawing order. Unfilled layers follow solids, which would hide them.
const STYLES: [(Option<Role>, &str, &str, &str); 4] = [
    (Some(Role::Floor), "floor", "#f4ecd8", "#7a6a48"),
    (Some(Role::Solid), "solid", "#9aa3ad", "#2c333b"),
    (None, "no role", "none", "#5f6b7a"),
    (Some(Role::Agent), "agent", "#cfe3f7", "#1769aa"),
];

struct Picture<'a> {
    svg: String,
    sketch: &'a Sketch,
    /// For each layer, its role if it was checked.
    roles: Vec<Option<Option<Role>>>,
}

pub fn draw(name: &str, sketch: &Sketch, report: &Report) -> Result<String, Error> {
    let checked: HashMap<_, _> = report.layers().iter().map(|layer| (layer.name(), layer.role())).collect();
    let roles = sketch.layers.iter().map(|layer| checked.get(layer.as_str()).copied()).collect();
    let width = MAP[0] + 32.0 + if report.findings().is_empty() { 0.0 } else { 2.0 * (INSET[0] + 12.0) };
    let height = MAP[1] + 100.0;
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    let mut picture = Picture { svg, sketch, roles };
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
    for (index, finding) in report.findings().iter().enumerate().take(INSETS) {
        picture.inset(&overview, index, finding)?;
    }
    picture.legend(&overview)?;
    Ok(picture.svg + "</svg>\n")
}

fn colour(finding: &Finding) -> &'static str {
    if finding.rule().is_error() { ERROR } else { WARNING }
}

fn middle(finding: &Finding) -> Vec<f64> {
    let [from, to] = finding.measurement().places();
    from.point().iter().zip(to.point()).map(|(x, y)| x.midpoint(*y)).collect()
}

impl Picture<'_> {
    /// The whole level. One in 3D is seen along its flattest axis.
    fn overview(&self) -> View {
        let (mut low, mut high) = ([f64::MAX; 3], [f64::MIN; 3]);
        for shape in self.sketch.shapes.iter().filter(|shape| self.roles[shape.layer].is_some()) {
            for p in self.sketch.runs(shape).flatten() {
                (low, high) = ([0, 1, 2].map(|i| low[i].min(p[i])), [0, 1, 2].map(|i| high[i].max(p[i])));
            }
        }
        let half = |axis: usize| 0.5 * high[axis] - 0.5 * low[axis];
        let axes = [[0, 1], [0, 2], [1, 2]]
            [[2, 1, 0].into_iter().min_by(|&i, &j| half(i).total_cmp(&half(j))).map_or(0, |flat| 2 - flat)];
        let reach = (1.06 * half(axes[0]).max(half(axes[1]) * (MAP[0] / MAP[1]))).min(f64::MAX);
        let (centre, y_points_down) =
            (axes.map(|axis| low[axis].midpoint(high[axis])), self.sketch.y_points_down);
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
            let (mut lines, mut dots) = (String::new(), String::new());
            for shape in &self.sketch.shapes {
                if self.roles[shape.layer] != Some(role) {
                    continue;
                }
                let mut area = String::new();
                for run in self.sketch.runs(shape) {
                    if let [only] = run {
                        view.place(only).map(|[x, y]| write!(dots, "M{x:.1} {y:.1}h0.1")).transpose()?;
                    } else if shape.kind == Kind::Polygon {
                        view.trace(&mut area, run.iter().map(|p| &p[..]), true);
                        view.trace(&mut lines, [&run[run.len() - 1][..], &run[0]], false);
                    }
                    run.windows(2)
                        .for_each(|ends| view.trace(&mut lines, ends.iter().map(|p| &p[..]), false));
                }
                if !area.is_empty() && role.is_some() {
                    writeln!(self.svg, r#"<path d="{area}" fill="{fill}" fill-rule="evenodd"/>"#)?;
                }
                // XML parsers refuse very long attributes.
                if lines.len() > 1 << 20 {
                    self.stroke(&std::mem::take(&mut lines), stroke, 1.0)?;
                }
            }
            self.stroke(&lines, stroke, 1.0)?;
            self.stroke(&dots, stroke, if role.is_some() { 6.0 } else { 3.0 })?;
        }
        let ([x, y], [width, height]) = (view.corner, view.size);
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
        let (colour, [from, _]) = (colour(finding), finding.measurement().places());
        let tip =
            for_svg(&format!("{}: {} [{}, {}]", finding.rule(), finding.message(), from.layer(), from.id()));
        writeln!(
            self.svg,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="8" fill="none" stroke="{colour}" stroke-width="2"><title>{tip}</title></circle>"#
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

    fn inset(&mut self, overview: &View, index: usize, finding: &Finding) -> Result<(), Error> {
        let (measurement, middle) = (finding.measurement(), middle(finding));
        let centre = overview.axes.map(|axis| middle[axis]);
        // A gap of a few ulps can't be drawn faithfully in floats, so show its surroundings.
        let is_drawable = measurement.distance() > 1e-11 * centre[0].abs().max(centre[1].abs());
        let reach = if is_drawable {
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

        let (colour, ends) = (colour(finding), measurement.places().each_ref().map(|place| place.point()));
        let mut span = String::new();
        view.trace(&mut span, ends, false);
        self.stroke(&span, colour, 2.0)?;
        for [x, y] in ends.into_iter().filter_map(|end| view.place(end)) {
            writeln!(self.svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)?;
        }
        let (x, y, distance) = (corner[0], corner[1] + INSET[1] + 15.0, rough(measurement.distance()));
        let limit = finding.threshold().map_or(String::new(), |limit| format!(" &lt; {}", rough(limit)));
        writeln!(
            self.svg,
            r#"<text x="{x}" y="{y}"><tspan font-weight="bold" fill="{colour}">{}. {}</tspan> {distance}{limit}</text>"#,
            index + 1,
            finding.rule()
        )?;
        let message = finding.message().rsplit(": ").next().unwrap_or_default();
        writeln!(
            self.svg,
            r##"<text x="{x}" y="{}" font-size="9" fill="#555">{}</text>"##,
            y + 13.0,
            for_svg(message)
        )
    }

    fn legend(&mut self, overview: &View) -> Result<(), Error> {
        let (mut x, y) = (16.0, MAP[1] + 72.0);
        let roles = STYLES
            .iter()
            .filter(|style| self.roles.contains(&Some(style.0)))
            .map(|&(_, label, fill, stroke)| (label, fill, stroke, 0));
        for (label, fill, stroke, radius) in
            roles.chain([("error", "none", ERROR, 7), ("warning", "none", WARNING, 7)])
        {
            writeln!(
                self.svg,
                r#"<rect x="{x}" y="{y}" width="14" height="14" rx="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
            )?;
            writeln!(self.svg, r#"<text x="{}" y="{}">{label}</text>"#, x + 20.0, y + 11.0)?;
            x += 80.0;
        }
        let across = rough(2.0 * overview.reach);
        writeln!(
            self.svg,
            r#"<text x="{}" y="{}" text-anchor="end">{across} units across</text>"#,
            MAP[0] + 16.0,
            y + 11.0
        )
    }
}
