//! The JSON form of errors by distance from the origin.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Tolerance;
use crate::audit::tally::WorldTally;
use crate::audit::{ByDistance, Octave};
use crate::text::number::json_float;

#[derive(Serialize, Deserialize)]
pub struct StoredOctave {
    up_to: f64,
    cases: u64,
    wrong: u64,
    worst_error: Value,
}

#[derive(Serialize, Deserialize)]
pub struct Remedies {
    relative: StoredRemedy,
    f64: StoredRemedy,
}

#[derive(Serialize, Deserialize)]
struct StoredRemedy {
    worst_error: Value,
    wrong: u64,
    by_distance: Vec<StoredOctave>,
}

impl Remedies {
    pub(super) fn new(world: &WorldTally) -> Self {
        let [relative, f64] = world.remedies.each_ref().map(|errors| StoredRemedy {
            worst_error: json_float(errors.worst_error()),
            wrong: errors.wrong(),
            by_distance: store(errors),
        });
        Self { relative, f64 }
    }
}

pub fn store(errors: &ByDistance) -> Vec<StoredOctave> {
    let stored = |octave: Octave| StoredOctave {
        up_to: octave.up_to(),
        cases: octave.cases(),
        wrong: octave.wrong(),
        worst_error: json_float(octave.worst_error()),
    };
    errors.octaves().map(stored).collect()
}

/// Each list of octaves must have `cases` in all.
pub(super) fn load(
    subject: &[StoredOctave],
    remedies: &Remedies,
    tolerance: Tolerance,
    cases: u64,
) -> Result<WorldTally> {
    Ok(WorldTally {
        tolerance,
        subject: load_octaves(subject, cases)?,
        remedies: [
            load_octaves(&remedies.relative.by_distance, cases)?,
            load_octaves(&remedies.f64.by_distance, cases)?,
        ],
    })
}

fn load_octaves(octaves: &[StoredOctave], total: u64) -> Result<ByDistance> {
    let sum: u128 = octaves.iter().map(|octave| u128::from(octave.cases)).sum();
    ensure!(
        sum == total.into() && octaves.iter().all(|octave| octave.wrong <= octave.cases),
        "its counts by distance don't add up"
    );
    let mut errors = ByDistance::default();
    for StoredOctave { up_to, cases, wrong, worst_error } in octaves {
        let error = if worst_error == "inf" { Some(f64::INFINITY) } else { worst_error.as_f64() };
        let error = error.filter(|&error| error >= 0.0 && *up_to > 0.0);
        let error =
            error.with_context(|| format!("the octave up to {up_to} has no sound size or worst error"))?;
        errors.add(Octave { up_to: *up_to, cases: *cases, wrong: *wrong, worst_error: error });
    }
    Ok(errors)
}
