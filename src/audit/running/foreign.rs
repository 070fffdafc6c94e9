//! Audits a function of another language, for the bindings.

use serde::{Deserialize, Serialize};

use crate::audit::function::case::Case;
use crate::audit::function::{Function, Returns};
use crate::audit::inputs::settings::GeneratorSettings;
use crate::audit::query_file::QueryFile;
use crate::audit::query_file::saved::{QuerySettings, function_named, scalar_named};
use crate::audit::stored::merge::{Audit, merge};
use crate::audit::stored::{AuditSettings, ScalarType, Shard};
use crate::audit::{Campaign, Family, Generator, Subject};
use crate::certify::answer::Answer;
use crate::scalar::Repr;
use crate::text::{Decoder, Encoding};
use crate::{Error, Scalar, Tolerance};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    computes: Function,
    cases: u64,
    seed: u64,
    shard: Option<(u64, u64)>,
    /// What tells the function from others, so that their shards don't merge.
    name: Option<String>,
    families: Option<Vec<String>>,
    exponents: Option<(i32, i32)>,
    world: Option<f64>,
    length: Option<(f64, f64)>,
    near: Option<f64>,
}

/// Takes the points in the order of a file, and any radius. Gives the numbers of the answer, where
/// true and false are 1 and 0, NaN is no answer, and none at all is no hit. `None` stops the campaign.
type AskOne<'a, T, const D: usize> = dyn Fn(&[[T; D]], Option<T>) -> Option<Vec<f64>> + Sync + 'a;

/// Audits a function by `settings` in JSON, or on the rows of a query file to `replay`. Only this thread
/// calls it.
pub fn audit_foreign<T: Scalar, const D: usize>(
    settings: &str,
    tolerance: Tolerance,
    replay: Option<&[u8]>,
    ask: &AskOne<T, D>,
) -> Result<Audit, Error> {
    let settings: Settings =
        serde_json::from_str(settings).map_err(|error| Error::invalid(error.to_string()))?;
    let generator = settings.generator(replay.is_some())?;
    let subject = Subject::of_batches::<T::Float>(settings.computes, |_, cases| {
        cases.iter().map_while(|case| answer(case, ask)).collect()
    });
    let mut campaign = Campaign::new(settings.cases).with_generator(generator).with_seed(settings.seed);
    if let Some((index, count)) = settings.shard {
        campaign = campaign.with_shard(index, count)?;
    }
    let report = match replay {
        Some(queries) => subject.replay(queries, tolerance).map_err(|error| error.at("replay".into()))?,
        None => subject.audit(&campaign.clone().with_tolerance(tolerance).with_threads(1))?,
    };
    campaign.tolerance = report.0.tolerance;
    campaign.cases = if replay.is_some() { report.cases() } else { settings.cases };
    let signature = (settings.computes, ScalarType::of::<T>(), D as u8);
    let (replay, command) = (replay.map(|_| "a file".into()), settings.name.into_iter().collect());
    Ok(Audit {
        settings: AuditSettings::new(&campaign, signature, replay, command),
        shard: Shard::of(&campaign),
        report,
    })
}

/// Joins the JSON of all of a campaign's shards. Messages call them by their positions in `reports`.
pub fn merge_foreign(reports: &[String]) -> Result<Audit, Error> {
    let load =
        |(position, text): (usize, &String)| Ok((format!("reports[{position}]"), Audit::from_json(text)?));
    merge(&mut reports.iter().enumerate().map(load)).map_err(|error| Error::invalid(format!("{error:#}")))
}

/// How to call a function on the rows of a query file.
#[derive(Serialize)]
pub struct Replay {
    /// The name of the coordinates' type.
    pub scalar: &'static str,
    /// The name of the function.
    pub computes: String,
    /// Those of the rows.
    pub dimensions: usize,
    /// Why a pass would prove nothing, if it would.
    pub doubt: Option<String>,
}

/// Takes from a query file whatever its user didn't say. `type_setting` is what the user calls the type.
pub fn plan_replay(
    queries: &[u8],
    [scalar, computes]: [Option<&str>; 2],
    tolerance: Tolerance,
    type_setting: &str,
) -> Result<Replay, Error> {
    let decoder = Decoder::new(Encoding::default(), u64::MAX);
    let read = || {
        let scalar = scalar.map(scalar_named).transpose()?;
        let given = QuerySettings { scalar, function: computes.map(function_named).transpose()?, tolerance };
        let mut file = QueryFile::open(decoder.open(queries), given)?;
        while file.next_row::<f64, 3, 4>()?.is_some() {}
        anyhow::Ok(Replay {
            scalar: file.settings.scalar.unwrap_or("f64"),
            computes: file.settings.function.unwrap_or_default().to_string(),
            dimensions: file.dimensions(),
            doubt: file.doubt_about_type(type_setting).map(|doubt| format!("replay: {doubt}")),
        })
    };
    read().map_err(|error| decoder.explain(error).at("replay".into()))
}

fn answer<T: Scalar, const D: usize>(case: &Case<T, D>, ask: &AskOne<T, D>) -> Option<Answer> {
    let function = case.function;
    let points = &function.in_a_row(case.points())[..function.point_names().len()];
    let mut numbers = ask(points, function.has_radius().then_some(case.radius))?;
    numbers.iter_mut().for_each(|number| *number = T::Float::of_f64(*number).as_f64());
    Some(match function.returns() {
        Returns::Time if numbers.is_empty() => Answer::NoHit,
        Returns::Flag if !numbers[0].is_nan() => Answer::Flag(numbers[0] != 0.0),
        returns => returns.answer(&numbers),
    })
}

impl Settings {
    fn generator(&self, is_replay: bool) -> Result<Generator, Error> {
        if self.world.is_none() && (self.length.is_some() || self.near.is_some()) {
            return Err(Error::invalid("length and near describe a world, so they need world"));
        }
        if is_replay && self.shard.is_some() {
            return Err(Error::invalid("a replay has no shards, so give only one of them"));
        }
        let has_families = self.families.is_some() || self.exponents.is_some();
        if [has_families, self.world.is_some(), is_replay].into_iter().filter(|&is_given| is_given).count()
            > 1
        {
            return Err(Error::invalid(
                "a world or a replay takes the place of the families and exponents, so give only one",
            ));
        }
        let families: Vec<Family> = match &self.families {
            Some(names) => names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            None => Family::ALL.into(),
        };
        let Self { exponents, world, length, near, .. } = *self;
        GeneratorSettings { families: &families, exponents, world, length, near }.generator(|error, _| error)
    }
}
