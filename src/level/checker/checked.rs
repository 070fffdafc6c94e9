//! A level that was checked, and its verdict.

#[cfg(feature = "draw")]
use crate::level::model::store::Store;
use crate::level::report::finding::Advice;
use crate::level::{Doubt, Finding, LevelVerdict, Report, Rule};
use crate::text::Spelling;
use crate::words::number;
use crate::{Error, Hint};

/// What a [`Checker`](super::Checker) found. It prints its verdict and its worst findings.
#[derive(Clone, Debug)]
pub struct Checked {
    pub(crate) report: Report,
    /// Its name among the levels of its file.
    pub(crate) level: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
    /// The optional layers that it doesn't have.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) lacking_layers: Vec<String>,
    #[cfg(feature = "draw")]
    pub(crate) store: Store,
    pub(super) has_baseline: bool,
    pub(super) spelling: Spelling,
}

impl Checked {
    /// The report's [verdict](Report::verdict), which is that of `segdist check`.
    pub fn verdict(&self) -> LevelVerdict {
        self.report.verdict()
    }

    /// Whether the verdict is a pass.
    pub fn passed(&self) -> bool {
        self.report.passed()
    }

    /// The report's [doubts](Report::doubts).
    pub fn doubts(&self) -> &[Doubt] {
        self.report.doubts()
    }

    /// The measurements and findings.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What was skipped or may have been misread, the report's warnings, and the rules that were not run.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What was read as documented, but may come as a surprise.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The layers without a role, if reach, pockets and clearance found no error but would
    /// [with them solid](crate::level::Rules::with_strict). Otherwise it is empty.
    ///
    /// ```
    /// let checker = segdist::level::Checker::from_json(r#"{"tiles": true, "start": "S", "goal": "E"}"#)?;
    /// assert_eq!(checker.read("S.~E".as_bytes())?.assumed_open(), ["~"]);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn assumed_open(&self) -> &[String] {
        &self.report.assumed_open
    }

    /// The picture of [`Level::draw`](crate::level::Level::draw).
    #[cfg(feature = "draw")]
    pub fn draw(&self, title: &str) -> String {
        crate::level::draw::picture::draw(&self.store, &self.report, title)
    }

    /// Why the level counts as bad input, if passing would say nothing of what was asked.
    pub(crate) fn refusal(&self) -> Option<Error> {
        let not_run = self.report.not_run();
        let reason = if not_run.contains(&Rule::Unreachable) {
            "reach was not checked, because the level is 3D"
        } else if not_run.contains(&Rule::Pocket) {
            "pockets were not sought, because the level is 3D"
        } else if !not_run.is_empty() && self.report.counts().next().is_none() {
            "no rule was run, because the level is 3D"
        } else {
            return None;
        };
        Some(Error::InvalidSetting { reason: reason.into(), hint: Some(Hint::ChoosePlane) })
    }

    pub(crate) fn unless_refused(self) -> Result<Self, Error> {
        self.refusal().map_or(Ok(self), Err)
    }
}

impl Report {
    /// A layer without a role, whose name differs from this one only in letter case.
    pub(crate) fn layer_in_other_case(&self, name: &str) -> Option<&str> {
        let unnamed = self.layers().iter().filter(|layer| layer.role().is_none());
        unnamed.map(|layer| layer.name()).find(|own| own.to_lowercase() == name.to_lowercase())
    }
}

impl Finding {
    pub(crate) fn severity(&self) -> &'static str {
        if self.rule().is_error() { "error" } else { "warning" }
    }

    /// Its message, with what to do if rounding may explain it.
    pub(crate) fn describe(&self, spelling: Spelling) -> String {
        if let Some(repair) = self.repair() {
            let weld = spelling.with_value("weld", &format!("{:e}", repair.tolerance));
            return format!("{}; pass {weld} to close such cracks", self.message());
        }
        let mut text = self.message().to_string();
        if self.is_within_rounding() {
            let advice = format!("pass {} to say what the decimals mean", spelling.name("scale"));
            text += &format!(", but only within rounding of the threshold; {advice}");
        }
        if let Some(within) = self.obstruction.as_ref().and_then(|obstruction| obstruction.within) {
            let nearness = if within == 0.0 {
                "touch it".into()
            } else {
                format!("get within {} of it", number(within))
            };
            text += &format!(
                "; the agent can {nearness}, and if that is enough, pass {}",
                spelling.with_value("within", &number(within))
            );
        }
        text + &self.advice.map_or(String::new(), |advice| advice.describe(spelling))
    }
}

impl Advice {
    fn describe(self, spelling: Spelling) -> String {
        match self {
            Self::Diagonal => {
                format!("; if the agent may step diagonally, pass {}", spelling.switched_on("diagonal"))
            }
            Self::Heights(heights) => {
                let [low, high] = heights.map(number);
                let setting = spelling.with_text("heights", &format!("{low}..{high}"));
                format!(
                    "; that rests on what lies outside the heights from {low} to {high}, so if the agent stays within those, pass {setting}"
                )
            }
            Self::Centre { setting, point } => {
                format!(
                    "; that point is a cell's corner, and for its centre pass {}",
                    spelling.with_numbers(setting, &point.map(number))
                )
            }
        }
    }
}

/// What reports and baselines call a level of a file.
pub(crate) fn full_name(file: &str, level: Option<&str>) -> String {
    level.map_or_else(|| file.into(), |level| format!("{file}#{level}"))
}
