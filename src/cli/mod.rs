//! The `segdist` command line: flags, files and printing.

mod args;
mod audit;
mod cases;
mod certify;
mod check;
mod distance;
mod generate;
mod input;
mod outcome;
mod output;
mod rows;
mod signals;
mod text;
mod wildcards;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use outcome::Outcome;

/// Correctly rounded, certified point-to-segment distance
#[derive(Parser)]
#[command(
    name = "segdist",
    version,
    after_help = "Example:
  segdist certify queries.csv

Exit codes: 0 passed, 1 wrong claims or a level that failed or is undecided, 2 bad input or usage, 130 audit interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compute correctly rounded distances and closest points
    #[command(after_help = "Examples:
  segdist distance --point 1,2 --from 0,0 --to 3,3 --exact
  segdist distance queries.csv --format csv")]
    Distance(distance::DistanceArgs),
    /// Judge the claimed column of a query file, or else the textbook algorithm
    #[command(after_help = "Examples:
  segdist certify queries.csv
  segdist certify queries.csv --type f32 --max-abs 1e-4 --format json
  segdist certify answers.csv --function closest")]
    Certify(certify::CertifyArgs),
    /// Search for inputs that break the textbook algorithm or another program
    #[command(after_help = "Examples:
  segdist audit --type f32 --save failures.csv
  segdist audit --type f32 --world 1e6 --max-abs 0.001 --svg errors.svg -- python3 adapter.py
  segdist audit --function closest --via-files -- ./engine \"{queries}\" \"{answers}\"")]
    Audit(Box<audit::AuditArgs>),
    /// Write a campaign's queries as a query file, to answer anywhere and certify afterwards
    #[command(after_help = "Example:
  segdist generate --type f32 --world 1e6 --cases 10000 --output queries.csv")]
    Generate(generate::GenerateArgs),
    /// Validate levels in GeoJSON, WKT, CSV, Tiled, LDtk or OBJ files, or in grids of tiles
    #[command(after_help = "Examples:
  segdist check level.geojson --radius 0.5 --min-gap 1 --svg level.svg
  segdist check seeds/*.geojson --radius 0.5 --reach --quiet
  segdist check cave.txt --tiles --start S --goal E --radius 0.5
  segdist check seeds/*.tmx --solid Collisions --near-miss 0.01 --format json")]
    Check(Box<check::CheckArgs>),
    /// Print a completion script for a shell
    #[command(after_help = "Example:
  source <(segdist completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    let mut output = output::Output::create(None)?;
    clap_complete::generate(shell, &mut Cli::command(), "segdist", &mut script);
    write!(output, "{}", String::from_utf8_lossy(&script))?;
    output.finish().map(|()| Outcome::Passed)
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Distance(args) => distance::run(&args),
        Command::Certify(args) => certify::run(&args),
        Command::Audit(args) => audit::run(*args),
        Command::Generate(args) => generate::run(&args),
        Command::Check(args) => check::run(*args),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        output::tell(text::describe(&error));
        Outcome::BadInput
    }) as u8)
}
