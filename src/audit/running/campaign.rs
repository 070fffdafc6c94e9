//! The settings of an audit.

use std::ops::Range;

use crate::audit::inputs::generator::Generator;
use crate::{Error, Scalar, Tolerance};

/// What to run. The same settings give the same report at any thread count.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub(crate) generator: Generator,
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    pub(crate) tolerance: Tolerance,
    pub(crate) threads: usize,
    pub(crate) shard: (u64, u64),
    /// Whether counterexamples from a query file are shrunk, as others always are.
    pub(crate) shrinks_rows: bool,
}

impl Campaign {
    /// A campaign of `cases` in total, over every family, with seed 0 and the default tolerance.
    pub fn new(cases: u64) -> Self {
        Self {
            generator: Generator::default(),
            seed: 0,
            cases,
            tolerance: Tolerance::default(),
            threads: 0,
            shard: (1, 1),
            shrinks_rows: false,
        }
    }

    /// Chooses the families and exponents, or with `world.into()` a [`World`](crate::audit::World).
    #[must_use]
    pub fn with_generator(self, generator: Generator) -> Self {
        Self { generator, ..self }
    }

    /// Chooses the random stream.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses what separates close from wrong.
    #[must_use]
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Limits the threads. The default, 0, uses every core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Runs only share `index` of `count`, numbered from 1.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless 1 ≤ `index` ≤ `count` ≤ the number of cases.
    pub fn with_shard(self, index: u64, count: u64) -> Result<Self, Error> {
        if !(1..=count).contains(&index) || count > self.cases {
            let cases = self.cases;
            return Err(Error::invalid(format!(
                "shard {index}/{count} must be I/N with 1 ≤ I ≤ N ≤ {cases}, the number of cases"
            )));
        }
        Ok(Self { shard: (index, count), ..self })
    }

    /// The numbers of the cases that this campaign, or its shard, runs.
    pub fn case_range(&self) -> Range<u64> {
        let (index, count) = self.shard;
        let boundary = |index: u64| (u128::from(self.cases) * u128::from(index) / u128::from(count)) as u64;
        boundary(index - 1)..boundary(index)
    }

    pub(crate) fn validate<T: Scalar>(&self) -> Result<(), Error> {
        if self.cases == 0 {
            return Err(Error::empty("a campaign needs at least one case"));
        }
        self.generator.validate::<T>()
    }
}
