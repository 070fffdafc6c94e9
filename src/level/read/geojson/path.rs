//! Where a value is in a document.

use std::fmt;

use anyhow::{Result, bail};

use crate::level::read::node::Value;

/// It is displayed as in `features[3].geometry`.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    Root,
    Member(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl Path<'_> {
    /// Visits each item of the array that is here, with its index and path.
    pub fn each_item(
        &self,
        array: Value,
        mut visit: impl FnMut(Value, usize, &Path) -> Result<()>,
    ) -> Result<()> {
        let Value::List(items) = array else {
            bail!("{self}: expected an array, but found {}", array.shown())
        };
        let mut count = 0;
        items.members(&mut |_, item| {
            count += 1;
            visit(item, count - 1, &Path::Item(self, count - 1))
        })
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("the document"),
            Self::Member(Self::Root, name) => f.write_str(name),
            Self::Member(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}
