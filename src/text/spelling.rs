//! Words a hint for the front end that shows it.

use alloc::string::{String, ToString};

use crate::{Error, Hint};

/// How a front end names a setting.
#[derive(Clone, Copy, Debug, Default)]
pub enum Spelling {
    /// `"plane"`, as in the JSON of the settings.
    #[default]
    Member,
    /// `--plane`
    Flag,
    /// `plane=`
    Keyword,
    /// `startAt`, as in JavaScript.
    Property,
}

impl Spelling {
    /// An error's message, and then its hint.
    pub fn describe(self, error: &Error) -> String {
        error.hint().map_or_else(|| error.to_string(), |hint| format!("{error}; {}", self.advice(hint)))
    }

    pub(crate) fn name(self, setting: &str) -> String {
        match self {
            Self::Member => format!("\"{setting}\""),
            Self::Flag => format!("--{}", setting.replace('_', "-")),
            Self::Keyword => format!("{setting}="),
            Self::Property => self.member(setting),
        }
    }

    /// A setting's name in the JSON that this front end gives.
    pub(crate) fn member(self, setting: &str) -> String {
        match (self, setting.split_once('_')) {
            (Self::Property, Some((first, rest))) => {
                format!("{first}{}{}", rest[..1].to_uppercase(), self.member(&rest[1..]))
            }
            _ => setting.into(),
        }
    }

    pub(crate) fn with_value(self, setting: &str, value: &str) -> String {
        let between = match self {
            Self::Member | Self::Property => ": ",
            Self::Flag => " ",
            Self::Keyword => "",
        };
        self.name(setting) + between + value
    }

    pub(crate) fn with_text(self, setting: &str, text: &str) -> String {
        match self {
            Self::Flag => self.with_value(setting, text),
            _ => self.with_value(setting, &format!("\"{text}\"")),
        }
    }

    pub(crate) fn with_numbers(self, setting: &str, numbers: &[String]) -> String {
        match self {
            Self::Flag => self.with_value(setting, &numbers.join(",")),
            _ => self.with_value(setting, &format!("[{}]", numbers.join(", "))),
        }
    }

    pub(crate) fn switched_on(self, setting: &str) -> String {
        match self {
            Self::Member | Self::Property => self.with_value(setting, "true"),
            Self::Flag => self.name(setting),
            Self::Keyword => self.with_value(setting, "True"),
        }
    }

    pub(crate) fn advice(self, hint: Hint) -> String {
        match hint {
            Hint::ReadTiles => format!("for a grid, pass {}", self.switched_on("tiles")),
            Hint::NameTileLayer => {
                let [solid, floor, layer] = ["solid", "floor", "layer"].map(|setting| self.name(setting));
                format!("name a tile layer with {solid}, {floor} or {layer}")
            }
            Hint::ChooseEncoding => {
                format!("some bytes don't decode, so the file may need {}", self.name("encoding"))
            }
            Hint::ChoosePlane => format!("choose xy, xz or yz with {}", self.name("plane")),
            Hint::OmitPlane => format!("leave out {}", self.name("plane")),
            Hint::MakeOptional => format!("if a level may lack it, name it with {}", self.name("optional")),
            Hint::ChooseLevel => format!("choose one with {}", self.name("level")),
            Hint::ChooseMember => format!("choose one with {}", self.name("member")),
            Hint::GivePoint => {
                format!("for a point, pass {} or {}", self.name("start_at"), self.name("goal_at"))
            }
        }
    }
}
