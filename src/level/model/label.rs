//! What a layer is called, and where it came from.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Hint;
use crate::words::listed;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label {
    pub name: String,
    /// Other names that it answers to, such as those of its groups. The nearest come first, and
    /// those in one list are equally near.
    pub aliases: Vec<Vec<String>>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "read"), expect(dead_code))]
pub(crate) enum Origin {
    Shapes,
    /// The cells of a tile layer.
    Tiles(CellShape),
    /// The cells of a grid that have one symbol.
    Symbol(CellShape),
    /// Tiles that had no role when their file was read. There are no shapes.
    Unread,
    /// The rectangle around a grid, which is the floor if nothing else is.
    Bounds,
    /// What the short rows of a grid lack, which is solid.
    MissingCells,
}

/// What a cell stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CellShape {
    Area,
    Centre,
}

impl Label {
    pub fn plain(name: &str) -> Self {
        Self::new(name, Origin::Shapes)
    }

    pub fn new(name: &str, origin: Origin) -> Self {
        Self { name: name.into(), aliases: Vec::new(), origin }
    }

    /// Its own name, and then each list of aliases.
    pub fn tiers(&self) -> impl Iterator<Item = &[String]> {
        [core::slice::from_ref(&self.name)].into_iter().chain(self.aliases.iter().map(Vec::as_slice))
    }

    pub fn form(&self) -> Option<CellShape> {
        match self.origin {
            Origin::Tiles(form) | Origin::Symbol(form) => Some(form),
            _ => None,
        }
    }

    /// Whether the level gave it, so that settings can name it.
    pub fn is_given(&self) -> bool {
        !matches!(self.origin, Origin::Bounds | Origin::MissingCells)
    }

    pub fn has_undecoded_bytes(&self) -> bool {
        self.name.contains('\u{fffd}')
    }

    /// Whether one of its names is the one that a setting gives.
    pub fn is_same_name(&self, own: &str, given: &str) -> bool {
        match self.origin {
            _ if own == given => true,
            Origin::Symbol(_) => own.parse::<f64>().is_ok_and(|number| given.parse() == Ok(number)),
            _ if own.is_ascii() && given.is_ascii() => own.eq_ignore_ascii_case(given),
            _ => own.to_lowercase() == given.to_lowercase(),
        }
    }

    pub fn answers_to(&self, given: &str) -> bool {
        self.is_given() && self.tiers().flatten().any(|own| self.is_same_name(own, given))
    }
}

/// The message and the hint of an error that the names of the layers may explain.
pub(crate) fn with_layers(lack: &str, labels: &[Label]) -> (String, Option<Hint>) {
    let names = labels.iter().filter(|label| label.is_given()).map(|label| format!("{:?}", label.name));
    let hint = labels.iter().any(Label::has_undecoded_bytes).then_some(Hint::ChooseEncoding);
    (format!("{lack}; the layers are {}", listed(names, 50)), hint)
}
