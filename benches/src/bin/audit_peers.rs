//! Audits geo, parry and kurbo, and prints the share of wrong answers as a Markdown table.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml --bin audit_peers`

use segdist::audit::{Campaign, Family, Report, audit};
use segdist::{Error, Verdict};
use segdist_benches::peers;

fn main() -> Result<(), Error> {
    peers::silence_parry();
    let campaign = Campaign::new(1_600_000);
    let reports = [
        audit::<f64, f64, 2>(&campaign, segdist::float::distance)?,
        audit(&campaign, peers::geo::<f64>)?,
        audit(&campaign, peers::parry_f64_2d)?,
        audit(&campaign, peers::kurbo)?,
    ];
    println!("| family | textbook | geo | parry | kurbo |\n|---|---|---|---|---|");
    for family in Family::ALL.iter().copied().map(Some).chain([None]) {
        let shares = reports.each_ref().map(|report| wrong_share(report, family));
        println!(
            "| {} | {} |",
            family.map_or("**all**".into(), |family| family.to_string()),
            shares.join(" | ")
        );
    }
    Ok(())
}

fn wrong_share(report: &Report, wanted: Option<Family>) -> String {
    let (mut wrong, mut all) = (0, 0);
    for (_, verdict, _, cases) in
        report.counts().filter(|(family, ..)| wanted.is_none_or(|wanted| wanted == *family))
    {
        wrong += if verdict == Verdict::Wrong { cases } else { 0 };
        all += cases;
    }
    if wrong == 0 { "0".into() } else { format!("{:.2}%", 100.0 * wrong as f64 / all as f64) }
}
