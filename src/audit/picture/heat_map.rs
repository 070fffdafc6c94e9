//! Draws failure rate by family and exponent.

use std::collections::BTreeMap;

use crate::Verdict;
use crate::audit::Report;
use crate::text::svg::{CENTRED, FLUSH_RIGHT, Svg, filled, stroked};

const MAX_COLUMNS: i32 = 66;
const LEFT: f64 = 130.0;
const TOP: f64 = 64.0;
const WIDTH: f64 = 760.0;
const ROW: f64 = 22.0;
const NO_CASES: &str = "#ffffff";

/// Each colour, the greatest failure rate that it stands for, and its label.
const SCALE: [(&str, f64, &str); 6] = [
    ("#d5e8f3", 0.0, "none wrong"),
    ("#fee8a8", 0.01, "up to 1%"),
    ("#fdbb62", 0.1, "up to 10%"),
    ("#f2762e", 0.5, "up to 50%"),
    ("#c92a1d", 0.9, "up to 90%"),
    ("#6b0a1e", 1.0, "over 90%"),
];

pub fn draw(report: &Report, title: &str) -> String {
    let exponents = || report.0.by_exponent.keys().map(|&(_, exponent)| exponent);
    let low = exponents().min().unwrap_or(0);
    let high = exponents().max().unwrap_or(0);
    // A power of two, so that columns and ticks start at round exponents.
    let step = (((high - low) / MAX_COLUMNS + 1).unsigned_abs().next_power_of_two()) as i32;
    let first = low.div_euclid(step);
    let last = high.div_euclid(step);
    let column_width = WIDTH / f64::from(last - first + 1);
    let left_of = |column: i32| LEFT + f64::from(column - first) * column_width;
    let mut cells = BTreeMap::<_, (u64, u64)>::new();
    for (&(family, exponent), &(cases, wrong)) in &report.0.by_exponent {
        let cell = cells.entry((family, exponent.div_euclid(step))).or_default();
        *cell = (cell.0 + cases, cell.1 + wrong);
    }

    let families: Vec<_> = report.0.families().collect();
    let right = LEFT + WIDTH;
    let bottom = TOP + ROW * families.len() as f64;
    let mut svg = Svg::titled(right + 70.0, bottom + 92.0, title);
    let totals = format!("{} wrong answers in {} cases", report.count(Verdict::Wrong), report.cases());
    svg.text([16.0, 46.0], "", format!("Failure rate by input family and exponent: {totals}"));
    svg.text([right + 56.0, TOP - 6.0], FLUSH_RIGHT, "wrong");

    for (row, &family) in families.iter().enumerate() {
        let top = TOP + ROW * row as f64;
        let mut all_cases = 0;
        let mut all_wrong = 0;
        for (&(_, column), &(cases, wrong)) in cells.range((family, first)..=(family, last)) {
            let band = SCALE.iter().find(|&&(_, most, _)| wrong as f64 <= most * cases as f64);
            let style = filled(band.unwrap_or(&SCALE[5]).0);
            let size = [column_width - 0.5, ROW - 2.0];
            svg.with_tip(format!("{wrong} of {cases}"), |svg| svg.rect([left_of(column), top], size, &style));
            (all_cases, all_wrong) = (all_cases + cases, all_wrong + wrong);
        }
        let rate = 100.0 * all_wrong as f64 / all_cases as f64;
        svg.text([LEFT - 8.0, top + 14.0], FLUSH_RIGHT, family);
        svg.text([right + 56.0, top + 14.0], FLUSH_RIGHT, format!("{rate:.1}%"));
    }

    let every = (((last - first) / 10 + 1).unsigned_abs().next_power_of_two()) as i32;
    for column in (first..=last).filter(|column| column % every == 0) {
        let x = left_of(column) + if step == 1 { column_width / 2.0 } else { 0.0 };
        svg.path(&format!("M{x:.1} {bottom}v5"), &stroked("#222", 1.0));
        svg.text([x, bottom + 18.0], CENTRED, column * step);
    }
    svg.text([LEFT + WIDTH / 2.0, bottom + 38.0], CENTRED, "binary exponent of the largest coordinate");

    let keys = SCALE.iter().map(|&(colour, _, label)| (colour, label)).chain([(NO_CASES, "no cases")]);
    for (index, (colour, label)) in keys.enumerate() {
        let [x, y] = [LEFT + 110.0 * index as f64, bottom + 58.0];
        svg.rect([x, y], [14.0; 2], &format!(r##"fill="{colour}" stroke="#999""##));
        svg.text([x + 20.0, y + 11.0], "", label);
    }
    svg.finish()
}
