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
    /// Whether its names are those of a Tiled tile layer, and not values of a layer key.
    pub is_tile_layer: bool,
    /// Whether it holds cells of a Tiled tile layer, by whatever name.
    pub has_tiles: bool,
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
    /// The same for a map from which no tiles were read. It counts only with reach or pockets.
    BoundsForReach,
    /// An area that the rules keep agents in. It is the floor if nothing else is.
    Limit,
    /// What lies around that area. It is solid if there is another floor.
    BeyondLimit,
    /// What the short rows of a grid lack, or a stricter reading adds. It is solid.
    AssumedSolid,
    /// The start that the rules give as a point.
    StartAt,
    /// The goals that they give so.
    GoalAt,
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
        Self { name: name.into(), aliases: Vec::new(), origin, is_tile_layer: false, has_tiles: false }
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
        !self.is_bounds() && !self.is_marker() && self.origin != Origin::AssumedSolid
    }

    pub fn is_bounds(&self) -> bool {
        matches!(self.origin, Origin::Bounds | Origin::BoundsForReach) || self.is_limit()
    }

    pub fn is_limit(&self) -> bool {
        matches!(self.origin, Origin::Limit | Origin::BeyondLimit)
    }

    /// Whether its points come from the rules, and so are no part of the level's geometry.
    pub fn is_marker(&self) -> bool {
        matches!(self.origin, Origin::StartAt | Origin::GoalAt)
    }

    /// Whether its name says that it is meant to be points.
    pub fn names_posts(&self) -> bool {
        const POSTS: [&str; 12] = [
            "obstacle", "post", "pole", "pillar", "column", "tree", "rock", "stone", "prop", "point", "peg",
            "mine",
        ];
        let name = self.name.to_lowercase();
        POSTS.iter().any(|post| name.contains(post))
    }

    pub fn has_undecoded_bytes(&self) -> bool {
        self.name.contains('\u{fffd}')
    }

    /// Whether one of its names is the one that a setting gives.
    pub fn is_same_name(&self, own: &str, given: &str) -> bool {
        match self.origin {
            _ if own == given => true,
            Origin::Symbol(_) if own.starts_with('#') || own == "transparent" => {
                own.eq_ignore_ascii_case(given)
            }
            Origin::Symbol(_) => own.parse::<f64>().is_ok_and(|number| symbol_value(given) == Some(number)),
            _ if own.is_ascii() && given.is_ascii() => bare(own).eq_ignore_ascii_case(bare(given)),
            _ => bare(own).to_lowercase() == bare(given).to_lowercase(),
        }
    }

    pub fn answers_to(&self, given: &str) -> bool {
        self.is_given() && self.tiers().flatten().any(|own| self.is_same_name(own, given))
    }
}

/// A name without the blanks and invisible marks around it.
pub(crate) fn bare(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}'))
}

/// The number that a symbol is. A truth value is 1 or 0.
pub(crate) fn symbol_value(symbol: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(symbol));
    truth.map(|truth| truth as f64).or_else(|| symbol.parse().ok())
}

/// The message and the hint of an error that the names of the layers may explain.
pub(crate) fn with_layers(lack: &str, labels: &[Label]) -> (String, Option<Hint>) {
    let names = labels.iter().filter(|label| label.is_given()).map(|label| format!("{:?}", label.name));
    let hint = labels.iter().any(Label::has_undecoded_bytes).then_some(Hint::ChooseEncoding);
    (format!("{lack}; the layers are {}", listed(names, 50)), hint)
}
