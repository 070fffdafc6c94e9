//! `segdist generate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::audit::Campaign;
use crate::audit::function::Function;
use crate::cli::args::for_scalar;
use crate::cli::cases::CaseArgs;
use crate::cli::input::Coordinate;
use crate::cli::outcome::Outcome;
use crate::cli::output::{Contents, Output, Replacer};

#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    cases: CaseArgs,
    /// Write the queries to this file, whole or not at all
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &GenerateArgs) -> Result<Outcome> {
    Replacer { writes: Contents::Queries, ..Replacer::of_results(&[]) }
        .require_room(args.output.as_deref())?;
    let (cases, campaign) = (&args.cases, args.cases.campaign()?);
    let row = for_scalar!(cases.scalar(), cases.dim, rows_of(&campaign, cases.function()))?;
    let mut output = Output::create(args.output.as_deref())?;
    writeln!(output, "{}", cases.function().query_columns(cases.dim.into()).join(","))?;
    let mut numbers = campaign.case_range();
    while !output.is_closed()
        && let Some(number) = numbers.next()
    {
        writeln!(output, "{}", row(number).join(","))?;
    }
    output.finish().map(|()| Outcome::Passed)
}

/// Gives the cells of the case with a number.
type Row<'a> = Box<dyn Fn(u64) -> Vec<String> + 'a>;

fn rows_of<T: Coordinate, const D: usize>(campaign: &Campaign, function: Function) -> Result<Row<'_>> {
    function.validate::<T>()?;
    campaign.validate::<T>()?;
    Ok(Box::new(move |number| {
        campaign.generator.case::<T, D>(function, campaign.seed, number).texts(T::exact_text)
    }))
}
