//! Prints the comparison with other libraries as Markdown tables of ratios from one run.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml --bin compare [-- TABLE…]`

mod batches;
mod campaigns;
mod casts;
mod families;
mod operations;
mod pairs;
#[path = "../../../../tests/reference/plain.rs"]
mod plain;
mod table;

fn main() {
    segdist_benches::peers::silence_parry();
    let tables: [(&str, fn()); 11] = [
        ("casts", casts::table),
        ("campaigns", campaigns::table),
        ("operations", operations::table),
        ("batches", batches::table),
        ("pairs", pairs::table),
        ("f64-2d", families::f64_2d),
        ("f64-3d", families::f64_3d),
        ("f32-2d", families::f32_2d),
        ("f32-3d", families::f32_3d),
        ("i32-2d", families::i32_2d),
        ("i32-3d", families::i32_3d),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, print) in tables {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            print();
        }
    }
}
