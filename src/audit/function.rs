//! What an audited function computes.

use std::fmt;

/// For the `segdist` binary. Not a stable interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Function {
    #[default]
    Distance,
    Squared,
    Closest,
    Within,
    Segments,
}

impl Function {
    pub const ALL: [Self; 5] = [Self::Distance, Self::Squared, Self::Closest, Self::Within, Self::Segments];

    pub fn name(self) -> &'static str {
        match self {
            Self::Distance => "distance",
            Self::Squared => "squared",
            Self::Closest => "closest",
            Self::Within => "within",
            Self::Segments => "segments",
        }
    }

    /// The points of a query, in the order of a file.
    pub fn point_names(self) -> &'static [&'static str] {
        if self == Self::Segments { &["a", "b", "c", "d"] } else { &["p", "a", "b"] }
    }

    pub(super) fn points(self) -> usize {
        self.point_names().len()
    }

    /// The columns of a query file, up to the claim.
    pub fn query_columns(self, dimensions: usize) -> Vec<String> {
        let points = self.point_names().iter();
        let coordinates =
            points.flat_map(|point| AXES[..dimensions].iter().map(move |axis| format!("{point}{axis}")));
        coordinates.chain((self == Self::Within).then(|| "radius".into())).collect()
    }

    /// The columns that hold an answer, such as `claimed`, or `claimed_x` and `claimed_y`.
    pub fn answer_columns(self, name: &str, dimensions: usize) -> Vec<String> {
        if self != Self::Closest {
            return [name.into()].into();
        }
        AXES[..dimensions].iter().map(|axis| format!("{name}_{axis}")).collect()
    }
}

const AXES: [&str; 3] = ["x", "y", "z"];

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
