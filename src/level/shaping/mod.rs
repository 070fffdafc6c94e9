//! Gives a level the shapes that its rules mean.
//!
//! 1. `storey` keeps what lies between two heights. It knows closed meshes from `faces`, and cuts them by `clipping`.
//! 2. `thickness` gives each point and line that has a radius a body of polygons, which `capsule` draws.

pub mod capsule;
mod clipping;
pub mod faces;
pub mod storey;
mod thickness;

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::Rules;
use super::model::remark::Remark;
use super::model::store::Store;
use crate::Error;

/// Also gives remarks on what was left out.
pub(super) fn shaped<'a>(store: &'a Store, rules: &Rules) -> Result<(Cow<'a, Store>, Vec<Remark>), Error> {
    let (mut store, mut remarks) = (Cow::Borrowed(store), Vec::new());
    if let Some(heights) = rules.heights {
        store = Cow::Owned(storey::between(&store, rules, heights, &mut remarks)?);
    }
    Ok((thickness::thickened(&store, rules, &mut remarks)?.map_or(store, Cow::Owned), remarks))
}
