//! Draws the share of wrong answers among the cases of each trait.

use crate::audit::Pattern;
use crate::audit::patterns::kind::Kind;
use crate::audit::patterns::profile::Profile;
use crate::audit::wording::words::{counted, trait_label};
use crate::text::svg::{FLUSH_RIGHT, Svg, filled};

const LEFT: f64 = 170.0;
const TOP: f64 = 84.0;
const WIDTH: f64 = 520.0;
const ROW: f64 = 24.0;

pub fn draw(profile: &Profile, opening: &str, title: &str) -> String {
    let row = |pattern: &Pattern| (trait_label(pattern), pattern.wrong(), pattern.cases());
    let mut rows = vec![("every case".into(), profile.total(Kind::is_wrong), profile.total(|_| true))];
    rows.extend(profile.by_trait().iter().filter(|pattern| pattern.cases() > 0).map(row));

    let mut svg = Svg::titled(LEFT + WIDTH + 170.0, TOP + ROW * rows.len() as f64 + 16.0, opening);
    svg.text([16.0, 48.0], "", title);
    svg.text([LEFT, TOP - 8.0], "", "the share of the cases that are wrong, from none to all");
    for (index, (label, wrong, cases)) in rows.into_iter().enumerate() {
        let y = TOP + ROW * index as f64;
        svg.text([LEFT - 8.0, y + 14.0], FLUSH_RIGHT, label);
        svg.rect([LEFT, y], [WIDTH, ROW - 5.0], &filled("#eef0f2"));
        if wrong > 0 {
            svg.rect(
                [LEFT, y],
                [(WIDTH * wrong as f64 / cases as f64).max(1.5), ROW - 5.0],
                &filled("#c92a1d"),
            );
        }
        svg.text([LEFT + WIDTH + 8.0, y + 14.0], "", format!("{} of {}", counted(wrong), counted(cases)));
    }
    svg.finish()
}
