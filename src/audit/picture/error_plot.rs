//! Draws the worst error against the distance from the origin, on log axes.

use crate::audit::results::by_distance::Results;
use crate::audit::results::tally::WorldTally;
use crate::audit::wording::words::grouped;
use crate::audit::{ByDistance, Octave};
use crate::text::svg::{BOLD, CENTRED, FLUSH_RIGHT, Svg, filled, stroked};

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
    svg: Svg,
    across: Axis,
    up: Axis,
}

pub fn draw(world: &WorldTally, opening: &str, title: &str) -> String {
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
    let mut plot = Plot {
        svg: Svg::new(RIGHT + 44.0, BOTTOM + 88.0),
        across: Axis::around(world.subject.octaves().map(|octave| octave.up_to()), 0.03),
        up: Axis::around(errors.chain(limit), 0.08),
    };
    plot.heading(opening, title);
    if let Some(safe) = world.subject.safe_up_to() {
        plot.safe_range(safe);
    }
    plot.axes();
    if let Some(limit) = limit {
        plot.tolerance(limit);
    }
    all.iter().for_each(|series| plot.series(series));
    plot.wrong_octaves(&world.subject);
    plot.legend(&all);
    plot.svg.finish()
}

impl Series<'_> {
    fn style(&self) -> String {
        format!(r#"{} stroke-dasharray="{}""#, stroked(self.colour, 2.0), self.dashes)
    }
}

impl Plot {
    fn x(&self, distance: f64) -> f64 {
        LEFT + WIDTH * self.across.share(distance)
    }

    fn y(&self, error: f64) -> f64 {
        BOTTOM - HEIGHT * self.up.share(error)
    }

    fn place(&self, octave: Octave) -> [f64; 2] {
        [self.x(octave.up_to()), self.y(octave.worst_error())]
    }

    fn heading(&mut self, sentence: &str, title: &str) {
        let mut shown: String = title.chars().take(MAX_TITLE_CHARS).collect();
        shown.extend((shown.len() < title.len()).then_some('…'));
        // A bold letter is about 0.6 of its size wide.
        let size = (RIGHT / (0.6 * sentence.len() as f64)).min(16.0);
        self.svg.text([16.0, 28.0], &format!(r#"font-size="{size:.0}" {BOLD}"#), sentence);
        self.svg.text([16.0, 48.0], "", shown);
    }

    fn safe_range(&mut self, safe: f64) {
        self.svg.rect([LEFT, TOP], [self.x(safe) - LEFT, HEIGHT], &filled("#eef6ee"));
        let label = format!("no wrong answer up to {}", grouped(safe));
        self.svg.text([LEFT + 8.0, TOP - 6.0], &filled("#1b6a3c"), label);
    }

    fn axes(&mut self) {
        let label = |tick: f64, is_short: bool| if is_short { grouped(tick) } else { format!("{tick:e}") };
        for tick in self.across.ticks() {
            let x = self.x(tick);
            self.svg.path(&format!("M{x:.1} {TOP}V{BOTTOM}"), &stroked("#ddd", 1.0));
            self.svg.text([x, BOTTOM + 18.0], CENTRED, label(tick, tick < 1e9));
        }
        for tick in self.up.ticks() {
            let y = self.y(tick);
            self.svg.path(&format!("M{LEFT} {y:.1}H{RIGHT}"), &stroked("#ddd", 1.0));
            self.svg.text([LEFT - 6.0, y + 4.0], FLUSH_RIGHT, label(tick, (1e-3..1e6).contains(&tick)));
        }
        self.svg.rect([LEFT, TOP], [WIDTH, HEIGHT], &stroked("#888", 1.0));
        let across = "distance from the origin (the largest coordinate)";
        self.svg.text([LEFT + WIDTH / 2.0, BOTTOM + 40.0], CENTRED, across);
        let upright = format!(r#"transform="translate(26 {}) rotate(-90)" {CENTRED}"#, TOP + HEIGHT / 2.0);
        self.svg.text([0.0; 2], &upright, "worst error, in world units");
    }

    fn tolerance(&mut self, limit: f64) {
        let y = self.y(limit);
        self.svg.path(&format!("M{LEFT} {y:.1}H{RIGHT}"), &stroked(WRONG, 1.5));
        self.svg.text([LEFT + 8.0, y - 6.0], &filled(WRONG), format!("tolerance {}", grouped(limit)));
    }

    fn series(&mut self, series: &Series) {
        let points: Vec<[f64; 2]> = series.errors.octaves().map(|octave| self.place(octave)).collect();
        let path: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        writeln!(self.svg, r#"<polyline points="{}" {}/>"#, path.join(" "), series.style());
        for &point in points.iter().filter(|_| points.len() <= MAX_MARKERS) {
            self.svg.circle(point, 2.5, &filled(series.colour));
        }
    }

    fn wrong_octaves(&mut self, errors: &ByDistance) {
        let radius = if errors.octaves().count() <= MAX_MARKERS { 4.5 } else { 1.5 };
        for octave in errors.octaves().filter(|x| x.wrong() > 0) {
            let Results { wrong, cases, worst_error } = octave.results;
            let place = self.place(octave);
            let tip = format!("{wrong} of {cases} wrong, off by up to {worst_error:?}");
            self.svg.with_tip(tip, |svg| svg.circle(place, radius, &filled(WRONG)));
        }
    }

    fn legend(&mut self, all: &[Series; 3]) {
        let y = BOTTOM + 66.0;
        for (series, x) in all.iter().zip([LEFT + 330.0, LEFT + 535.0, LEFT]) {
            self.svg.path(&format!("M{x} {y}h26"), &series.style());
            self.svg.text([x + 32.0, y + 4.0], "", series.label);
        }
        self.svg.circle([LEFT + 185.0, y], 4.5, &filled(WRONG));
        self.svg.text([LEFT + 195.0, y + 4.0], "", "has wrong answers");
    }
}
