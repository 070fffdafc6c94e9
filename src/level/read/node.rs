//! JSON or XML, one member at a time, so that no tree is ever built.

use anyhow::Result;

use super::quoting::Quoting;
use crate::text::{excerpt, number};

/// The key of an XML element's text, which may come in several pieces.
pub const TEXT: &str = "#text";

pub type Visit<'a> = &'a mut dyn FnMut(&str, Value) -> Result<()>;

pub trait Node {
    /// Visits the members that are left. Whatever the visitor doesn't look into is skipped.
    fn members(&mut self, visit: Visit) -> Result<()>;
}

pub enum Value<'a> {
    Null,
    Flag(bool),
    Number(serde_json::Number),
    Text(&'a str),
    /// An object, or an element with its attributes and children.
    Record(&'a mut dyn Node),
    /// An array. Its members have empty keys.
    List(&'a mut dyn Node),
}

impl<'a> Value<'a> {
    /// A name that may have been written as a number.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Text(text) if !text.is_empty() => Some((*text).into()),
            Self::Number(number) => Some(number.to_string()),
            Self::Flag(flag) => Some(flag.to_string()),
            _ => None,
        }
    }

    /// The same value if it is no object or array, and otherwise null.
    pub fn copy(&self) -> Value<'_> {
        match self {
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Number(number) => Value::Number(number.clone()),
            Self::Text(text) => Value::Text(text),
            _ => Value::Null,
        }
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// What it is, for a message.
    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => format!("the string {}", excerpt(text.as_bytes())),
            Self::Record(_) => "an object".into(),
            Self::List(_) => "an array".into(),
            _ => self.name().unwrap_or_else(|| "null".into()),
        }
    }

    /// An error about it. `sentence` gets what it is.
    pub fn fault(&self, sentence: impl Fn(&str) -> String) -> anyhow::Error {
        Quoting::new(&self.shown(), sentence).into()
    }

    /// A finite number, which may have been written as text.
    pub fn number(&self) -> Result<f64> {
        match self {
            Self::Text(text) => number::finite_without_comma(text)
                .map_err(|fault| Quoting::excerpt(text, |text| format!("{text} {fault}")).into()),
            Self::Number(number) => {
                number.as_f64().ok_or_else(|| self.fault(|it| format!("{it} overflows f64")))
            }
            _ => Err(self.fault(|it| format!("{it} is not a number"))),
        }
    }

    /// Visits each object of a JSON array, or one XML element.
    pub fn each_record(self, mut visit: impl FnMut(&mut dyn Node) -> Result<()>) -> Result<()> {
        match self {
            Self::Record(node) => visit(node),
            Self::List(items) => items.members(&mut |_, item| match item {
                Value::Record(node) => visit(node),
                other => Err(other.fault(|it| format!("expected a list of objects, but found {it} in it"))),
            }),
            other => Err(other.fault(|it| format!("expected a list of objects, but found {it}"))),
        }
    }
}
