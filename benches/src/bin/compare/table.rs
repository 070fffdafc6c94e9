//! Rows that time an operation against a yardstick.

use segdist_benches::timing::race;

pub fn heading(title: &str) {
    println!("\n### {title}\n\n| operation | time | ratio | to |\n|---|---|---|---|");
}

/// Each closure does `count` operations. `compare`'s `ONLY` variable picks rows by part of a name.
pub fn row(name: &str, yardstick: &str, count: usize, mut ours: impl FnMut(), mut theirs: impl FnMut()) {
    if std::env::var("ONLY").is_ok_and(|part| !name.contains(&part)) {
        return;
    }
    let times = race(&mut [&mut ours, &mut theirs]);
    let (each, ratio) = (times[0] * 1e9 / count as f64, times[0] / times[1]);
    let ratio = if ratio < 0.05 { format!("1/{:.0}", 1.0 / ratio) } else { format!("{ratio:.2}×") };
    println!("| {name} | {each:.1} ns | {ratio} | {yardstick} |");
}
