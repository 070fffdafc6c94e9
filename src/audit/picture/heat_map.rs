//! Draws failure rate by family and exponent.

use std::collections::BTreeMap;
use std::fmt::{Error, Write};

use crate::Verdict;
use crate::audit::Report;
use crate::text::{for_svg, svg_head};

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

pub fn draw(report: &Report, title: &str) -> Result<String, Error> {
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
    let width = right + 70.0;
    let height = bottom + 92.0;
    let mut svg = svg_head(width, height);
    writeln!(svg, r#"<text x="16" y="26" font-size="16" font-weight="bold">{}</text>"#, for_svg(title))?;
    let wrong = report.count(Verdict::Wrong);
    let cases = report.cases();
    writeln!(
        svg,
        r#"<text x="16" y="46">Failure rate by input family and exponent: {wrong} wrong answers in {cases} cases</text>"#
    )?;
    writeln!(svg, r#"<text x="{}" y="{}" text-anchor="end">wrong</text>"#, right + 56.0, TOP - 6.0)?;

    for (row, &family) in families.iter().enumerate() {
        let top = TOP + ROW * row as f64;
        let mut all_cases = 0;
        let mut all_wrong = 0;
        for (&(_, column), &(cases, wrong)) in cells.range((family, first)..=(family, last)) {
            let colour = SCALE
                .iter()
                .find(|&&(_, most, _)| wrong as f64 <= most * cases as f64)
                .unwrap_or(&SCALE[5])
                .0;
            let x = left_of(column);
            let w = column_width - 0.5;
            let h = ROW - 2.0;
            writeln!(
                svg,
                r#"<rect x="{x:.1}" y="{top}" width="{w:.1}" height="{h}" fill="{colour}"><title>{wrong} of {cases}</title></rect>"#
            )?;
            (all_cases, all_wrong) = (all_cases + cases, all_wrong + wrong);
        }
        let y = top + 14.0;
        let rate = 100.0 * all_wrong as f64 / all_cases as f64;
        writeln!(svg, r#"<text x="{}" y="{y}" text-anchor="end">{family}</text>"#, LEFT - 8.0)?;
        writeln!(svg, r#"<text x="{}" y="{y}" text-anchor="end">{rate:.1}%</text>"#, right + 56.0)?;
    }

    let every = (((last - first) / 10 + 1).unsigned_abs().next_power_of_two()) as i32;
    for column in (first..=last).filter(|column| column % every == 0) {
        let x = left_of(column) + if step == 1 { column_width / 2.0 } else { 0.0 };
        writeln!(
            svg,
            r##"<path d="M{x:.1} {bottom}v5" stroke="#222"/><text x="{x:.1}" y="{}" text-anchor="middle">{}</text>"##,
            bottom + 18.0,
            column * step
        )?;
    }
    writeln!(
        svg,
        r#"<text x="{}" y="{}" text-anchor="middle">binary exponent of the largest coordinate</text>"#,
        LEFT + WIDTH / 2.0,
        bottom + 38.0
    )?;
    for (index, (colour, label)) in
        SCALE.iter().map(|&(colour, _, label)| (colour, label)).chain([(NO_CASES, "no cases")]).enumerate()
    {
        let x = LEFT + 110.0 * index as f64;
        let y = bottom + 58.0;
        writeln!(
            svg,
            r##"<rect x="{x}" y="{y}" width="14" height="14" fill="{colour}" stroke="#999"/><text x="{}" y="{}">{label}</text>"##,
            x + 20.0,
            y + 11.0
        )?;
    }
    Ok(svg + "</svg>\n")
}
