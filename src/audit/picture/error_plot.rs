//! Draws the worst error against the distance from the origin, on log axes.

use std::fmt::{Error, Write};

use crate::audit::ByDistance;
use crate::audit::tally::WorldTally;
use crate::audit::words::{grouped, headline};
use crate::text::{for_svg, svg_head};

const LEFT: f64 = 96.0;
const TOP: f64 = 76.0;
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 330.0;
const RIGHT: f64 = LEFT + WIDTH;
const BOTTOM: f64 = TOP + HEIGHT;
const MAX_TICKS: f64 = 9.0;
/// More points than this are left as a line.
const MAX_MARKERS: usize = 70;
const MAX_TITLE_CHARS: usize = 125;
const WRONG: &str = "#c92a1d";

struct Series<'a> {
    errors: &'a ByDistance,
    label: &'static str,
    colour: &'static str,
    dashes: &'static str,
}

/// A log scale between two exponents of ten.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    /// Covers the values that have a logarithm, with a margin.
    fn around(values: impl Iterator<Item = f64>, margin: f64) -> Self {
        let logs: Vec<f64> = values.map(f64::log10).filter(|log| log.is_finite()).collect();
        let low = logs.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = logs.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let margin = (margin * (high - low)).max((1.2 - (high - low)) / 2.0);
        Self { low: low - margin, high: high + margin }
    }

    /// From 0 to 1. Zero and infinity lie on the edges.
    fn share(self, value: f64) -> f64 {
        ((value.log10() - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let step = ((self.high - self.low) / MAX_TICKS).ceil() as i32;
        let exponents =
            (self.low.ceil() as i32..=self.high.floor() as i32).filter(move |exponent| exponent % step == 0);
        exponents
            .filter_map(|exponent| format!("1e{exponent}").parse().ok())
            .filter(|tick: &f64| tick.is_normal())
    }
}

struct Plot {
    svg: String,
    across: Axis,
    up: Axis,
}

pub fn draw(world: &WorldTally, title: &str) -> Result<String, Error> {
    let limit = world.tolerance.absolute;
    let all = [
        Series {
            errors: &world.remedies[0],
            label: "textbook, subtract A first",
            colour: "#1b8a4c",
            dashes: "6 3",
        },
        Series {
            errors: &world.remedies[1],
            label: "textbook, compute in f64",
            colour: "#2a6fbb",
            dashes: "2 3",
        },
        Series { errors: &world.subject, label: "the audited function", colour: "#222", dashes: "none" },
    ];
    let errors = all.iter().flat_map(|series| series.errors.octaves()).map(|octave| octave.worst_error());
    let (width, height) = (RIGHT + 44.0, BOTTOM + 88.0);
    let mut plot = Plot {
        svg: svg_head(width, height),
        across: Axis::around(world.subject.octaves().map(|octave| octave.up_to()), 0.03),
        up: Axis::around(errors.chain(limit), 0.08),
    };
    plot.heading(&headline(world).unwrap_or_default(), title)?;
    plot.safe_range(world.subject.safe_up_to())?;
    plot.axes()?;
    limit.map_or(Ok(()), |limit| plot.tolerance(limit))?;
    all.iter().try_for_each(|series| plot.series(series))?;
    plot.wrong_octaves(&world.subject)?;
    plot.legend(&all)?;
    Ok(plot.svg + "</svg>\n")
}

impl Plot {
    fn x(&self, distance: f64) -> f64 {
        LEFT + WIDTH * self.across.share(distance)
    }

    fn y(&self, error: f64) -> f64 {
        BOTTOM - HEIGHT * self.up.share(error)
    }

    fn heading(&mut self, sentence: &str, title: &str) -> Result<(), Error> {
        let mut shown: String = title.chars().take(MAX_TITLE_CHARS).collect();
        shown.extend((shown.len() < title.len()).then_some('…'));
        // A bold letter is about 0.6 of its size wide.
        let size = (RIGHT / (0.6 * sentence.len() as f64)).min(16.0);
        writeln!(
            self.svg,
            r#"<text x="16" y="28" font-size="{size:.0}" font-weight="bold">{sentence}</text>"#
        )?;
        writeln!(self.svg, r#"<text x="16" y="48">{}</text>"#, for_svg(&shown))
    }

    fn safe_range(&mut self, safe: Option<f64>) -> Result<(), Error> {
        let Some(safe) = safe else { return Ok(()) };
        let width = self.x(safe) - LEFT;
        writeln!(
            self.svg,
            r##"<rect x="{LEFT}" y="{TOP}" width="{width:.1}" height="{HEIGHT}" fill="#eef6ee"/>"##
        )?;
        writeln!(
            self.svg,
            r##"<text x="{}" y="{}" fill="#1b6a3c">no wrong answer up to {}</text>"##,
            LEFT + 8.0,
            TOP - 6.0,
            grouped(safe)
        )
    }

    fn axes(&mut self) -> Result<(), Error> {
        for tick in self.across.ticks() {
            let x = self.x(tick);
            writeln!(
                self.svg,
                r##"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="#ddd"/><text x="{x:.1}" y="{}" text-anchor="middle">{}</text>"##,
                BOTTOM + 18.0,
                if tick < 1e9 { grouped(tick) } else { format!("{tick:e}") }
            )?;
        }
        for tick in self.up.ticks() {
            let y = self.y(tick);
            writeln!(
                self.svg,
                r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/><text x="{}" y="{:.1}" text-anchor="end">{}</text>"##,
                LEFT - 6.0,
                y + 4.0,
                if (1e-3..1e6).contains(&tick) { grouped(tick) } else { format!("{tick:e}") }
            )?;
        }
        writeln!(
            self.svg,
            r##"<rect x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="#888"/>"##
        )?;
        writeln!(
            self.svg,
            r#"<text x="{}" y="{}" text-anchor="middle">distance from the origin (the largest coordinate)</text>"#,
            LEFT + WIDTH / 2.0,
            BOTTOM + 40.0
        )?;
        writeln!(
            self.svg,
            r#"<text transform="translate(26 {}) rotate(-90)" text-anchor="middle">worst error, in world units</text>"#,
            TOP + HEIGHT / 2.0
        )
    }

    fn tolerance(&mut self, limit: f64) -> Result<(), Error> {
        let y = self.y(limit);
        writeln!(
            self.svg,
            r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{WRONG}" stroke-width="1.5"/><text x="{}" y="{:.1}" fill="{WRONG}">tolerance {}</text>"#,
            LEFT + 8.0,
            y - 6.0,
            grouped(limit)
        )
    }

    fn series(&mut self, Series { errors, colour, dashes, .. }: &Series) -> Result<(), Error> {
        let points: Vec<[f64; 2]> =
            errors.octaves().map(|octave| [self.x(octave.up_to()), self.y(octave.worst_error())]).collect();
        let path: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        writeln!(
            self.svg,
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#,
            path.join(" ")
        )?;
        for [x, y] in points.iter().filter(|_| points.len() <= MAX_MARKERS) {
            writeln!(self.svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)?;
        }
        Ok(())
    }

    fn wrong_octaves(&mut self, errors: &ByDistance) -> Result<(), Error> {
        let radius = if errors.octaves().count() <= MAX_MARKERS { 4.5 } else { 1.5 };
        for octave in errors.octaves().filter(|octave| octave.wrong() > 0) {
            let [x, y] = [self.x(octave.up_to()), self.y(octave.worst_error())];
            writeln!(
                self.svg,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{WRONG}"><title>{} of {} wrong, off by up to {:?}</title></circle>"#,
                octave.wrong(),
                octave.cases(),
                octave.worst_error()
            )?;
        }
        Ok(())
    }

    fn legend(&mut self, all: &[Series; 3]) -> Result<(), Error> {
        let y = BOTTOM + 66.0;
        let baseline = y + 4.0;
        for (series, x) in all.iter().zip([LEFT + 330.0, LEFT + 535.0, LEFT]) {
            let Series { label, colour, dashes, .. } = series;
            writeln!(
                self.svg,
                r#"<path d="M{x} {y}h26" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/><text x="{}" y="{baseline}">{label}</text>"#,
                x + 32.0
            )?;
        }
        let x = LEFT + 185.0;
        writeln!(
            self.svg,
            r#"<circle cx="{x}" cy="{y}" r="4.5" fill="{WRONG}"/><text x="{}" y="{baseline}">has wrong answers</text>"#,
            x + 10.0
        )
    }
}
