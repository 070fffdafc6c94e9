//! Files that hold several levels.

use super::grid::Block;
use super::ldtk::{Project, level_names};
use crate::words::listed;
use crate::{Error, Hint};

const NAMES_SHOWN: usize = 20;

/// Its levels are read one at a time.
pub enum Collection {
    Text(Vec<Block>),
    Ldtk(Box<Project>),
}

impl Collection {
    /// The position and name of each level, or of the `wanted` one alone. That is a name, or else a number from 1.
    pub fn levels(&self, wanted: Option<&str>) -> Result<Vec<(usize, String)>, Error> {
        let names = match self {
            Self::Text(blocks) => (1..=blocks.len()).map(|number| number.to_string()).collect(),
            Self::Ldtk(project) => level_names(project),
        };
        let mut levels: Vec<(usize, String)> = names.into_iter().enumerate().collect();
        let Some(wanted) = wanted else { return Ok(levels) };
        let numbered =
            || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&position| position < levels.len());
        match levels
            .iter()
            .position(|(_, name)| name.to_lowercase() == wanted.to_lowercase())
            .or_else(numbered)
        {
            Some(position) => Ok(vec![levels.swap_remove(position)]),
            None => Err(Error::invalid(format!(
                "there is no level {wanted:?}; the levels are {}",
                names_of(&levels)
            ))),
        }
    }
}

/// For a caller that takes only one of these.
pub fn too_many(levels: &[(usize, String)]) -> Error {
    let reason = format!("the file has {} levels: {}", levels.len(), names_of(levels));
    Error::InvalidSetting { reason, hint: Some(Hint::ChooseLevel) }
}

fn names_of(levels: &[(usize, String)]) -> String {
    listed(levels.iter().map(|(_, name)| name.clone()), NAMES_SHOWN)
}
