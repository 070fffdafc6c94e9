//! The values of settings. A flag's word and a JSON member are read by the same parser.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error as _};
use serde_json::Value;

use crate::level::read::WallBits;
use crate::level::{DoubtKind, Length, Plane, Storage};
use crate::text::{Encoding, excerpt, number};
use crate::{Grid, Rounding};

pub trait FromWord: Sized {
    /// What a value must be.
    const EXPECTED: &'static str;

    fn from_word(word: &str) -> Option<Self>;
}

#[derive(Clone, Copy)]
pub struct Parsed<T>(pub T);

impl<T: FromWord> FromStr for Parsed<T> {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        T::from_word(word).map(Self).ok_or_else(|| must_be(T::EXPECTED, word))
    }
}

impl<'de, T: FromWord> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(member: D) -> Result<Self, D::Error> {
        word(&Value::deserialize(member)?).parse().map_err(D::Error::custom)
    }
}

/// A number stands for its shortest decimal.
fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn must_be(expected: &str, given: &str) -> String {
    format!("must be {expected}, not {}", excerpt(given.as_bytes()))
}

pub fn switch<'de, D: Deserializer<'de>>(member: D) -> Result<bool, D::Error> {
    match Value::deserialize(member)? {
        Value::Null => Ok(false),
        value => value.as_bool().ok_or_else(|| D::Error::custom(must_be("true or false", &word(&value)))),
    }
}

/// One name or a list of them. A grid's symbols may be numbers or truth values.
pub fn names<'de, D: Deserializer<'de>>(member: D) -> Result<Vec<String>, D::Error> {
    names_in(&Value::deserialize(member)?).map_err(D::Error::custom)
}

fn names_in(value: &Value) -> Result<Vec<String>, String> {
    let name = |value: &Value| match (value, value.as_f64()) {
        (Value::String(text), _) => Ok(text.clone()),
        (Value::Bool(truth), _) => Ok(u8::from(*truth).to_string()),
        (_, Some(number)) => Ok((number + 0.0).to_string()),
        _ => Err(must_be("a name or a list of names", &word(value))),
    };
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(values) => values.iter().map(name).collect(),
        value => Ok(vec![name(value)?]),
    }
}

/// One kind of doubt, or a list of them.
pub fn kinds<'de, D: Deserializer<'de>>(member: D) -> Result<Vec<Parsed<DoubtKind>>, D::Error> {
    names(member)?.iter().map(|word| word.parse().map_err(D::Error::custom)).collect()
}

#[derive(Clone)]
pub struct DoorAndKey(pub String, pub String);

/// `"DOOR=KEY"`, a list of those, or an object that gives each door its keys.
pub fn doors<'de, D: Deserializer<'de>>(member: D) -> Result<Vec<Parsed<DoorAndKey>>, D::Error> {
    let read = |value: Value| {
        let Value::Object(members) = value else {
            return names_in(&value)?.iter().map(|word| word.parse()).collect();
        };
        let mut doors = Vec::new();
        for (door, keys) in members {
            let keys = Some(names_in(&keys)?).filter(|keys| !keys.is_empty());
            let keys = keys.ok_or_else(|| format!("gives {} no key", excerpt(door.as_bytes())))?;
            doors.extend(keys.into_iter().map(|key| Parsed(DoorAndKey(door.clone(), key))));
        }
        Ok::<_, String>(doors)
    };
    read(Value::deserialize(member)?).map_err(D::Error::custom)
}

#[derive(Clone)]
pub struct LayerAndRadius(pub String, pub Length);

/// `"LAYER=R"`, a list of those, or an object that gives each layer its radius.
pub fn thicknesses<'de, D: Deserializer<'de>>(member: D) -> Result<Vec<Parsed<LayerAndRadius>>, D::Error> {
    let words = match Value::deserialize(member)? {
        Value::Object(members) => {
            members.iter().map(|(layer, radius)| format!("{layer}={}", word(radius))).collect()
        }
        value => names_in(&value).map_err(D::Error::custom)?,
    };
    words.iter().map(|word| word.parse().map_err(D::Error::custom)).collect()
}

/// The lower first.
#[derive(Clone, Copy)]
pub struct Heights(pub [f64; 2]);

/// Two or three numbers. JSON puts them in brackets.
#[derive(Clone)]
pub struct OffsetNumbers(pub Vec<f64>);

#[derive(Clone, Copy)]
pub struct Point(pub [f64; 2]);

/// Two opposite corners.
#[derive(Clone, Copy)]
pub struct Rectangle(pub [f64; 4]);

/// One point or a list of them.
pub fn points<'de, D: Deserializer<'de>>(member: D) -> Result<Vec<Parsed<Point>>, D::Error> {
    let values = match Value::deserialize(member)? {
        Value::Null => Vec::new(),
        Value::Array(values) if !values.iter().any(Value::is_number) => values,
        value => vec![value],
    };
    values.iter().map(|value| word(value).parse().map_err(D::Error::custom)).collect()
}

/// A file's path, or in JSON the report itself.
#[derive(Clone)]
pub enum BaselineSource {
    Path(PathBuf),
    Report(String),
}

impl<'de> Deserialize<'de> for BaselineSource {
    fn deserialize<D: Deserializer<'de>>(member: D) -> Result<Self, D::Error> {
        match Value::deserialize(member)? {
            Value::String(path) => Ok(Self::Path(path.into())),
            report @ Value::Object(_) => Ok(Self::Report(report.to_string())),
            _ => Err(D::Error::custom("must be a path or a report")),
        }
    }
}

impl From<OsString> for BaselineSource {
    fn from(path: OsString) -> Self {
        Self::Path(path.into())
    }
}

#[derive(Clone, Copy)]
pub struct TileSize(pub f64);

#[derive(Clone)]
pub struct MinArea(pub Length);

macro_rules! from_word {
    ($($type:ty: $expected:literal, $word:ident => $parse:expr;)*) => {$(
        impl FromWord for $type {
            const EXPECTED: &'static str = $expected;

            fn from_word($word: &str) -> Option<Self> {
                $parse
            }
        }
    )*};
}

from_word! {
    usize: "a whole number", word => word.parse().ok();
    Length: "a finite length of 0 or more, such as 0.05", word => word.parse().ok();
    MinArea: "a finite area of 0 or more, such as 4", word => word.parse().ok().map(Self);
    Encoding: "an encoding's label, such as windows-1252 or shift_jis", word => word.parse().ok();
    Grid: "a whole number of at least 1", word => Grid::new(word.parse().ok()?).ok();
    TileSize: "a positive number", word => number::finite_without_comma(word).ok().filter(|&x| x > 0.0).map(Self);
    OffsetNumbers: "two or three finite numbers", word => numbers(word).filter(|all| matches!(all.len(), 2 | 3)).map(Self);
    Point: "two finite numbers, x and y", word => numbers(word)?.try_into().ok().map(Self);
    Rectangle: "four finite numbers, X0,Y0,X1,Y1, of a rectangle that has an area", word => numbers(word)?.try_into().ok().filter(|[x0, y0, x1, y1]: &[f64; 4]| x0 != x1 && y0 != y1).map(Self);
    DoubtKind: "unnamed, outside, crack, unread or height", word => choice(&DOUBTS, word);
    DoorAndKey: "two layers, as in DOOR=KEY", word => door_and_key(word);
    LayerAndRadius: "a layer and a radius of 0 or more, as in tree=0.5", word => layer_and_radius(word);
    Heights: "two finite numbers, the lower first, as in 0..1.8", word => heights(word);
    WallBits: "some of the letters N, E, S and W, each at most once", word => word.parse().ok();
    String: "a name", word => Some(word.into()).filter(|_| !word.is_empty());
    Storage: "f32 or a whole scale of at least 1", word => storage(word);
    Plane: "xy or xz or yz", word => choice(&PLANES, word);
    Rounding: "even or away", word => choice(&ROUNDINGS, word);
}

fn numbers(word: &str) -> Option<Vec<f64>> {
    word.trim_matches(['[', ']']).split(',').map(|text| number::finite(text.trim()).ok()).collect()
}

/// Either may be the symbol `=` itself.
fn door_and_key(word: &str) -> Option<DoorAndKey> {
    let (at, _) = word.match_indices('=').find(|&(at, _)| at > 0 && at + 1 < word.len())?;
    Some(DoorAndKey(word[..at].into(), word[at + 1..].into()))
}

fn layer_and_radius(word: &str) -> Option<LayerAndRadius> {
    let (layer, radius) = word.rsplit_once('=').filter(|(layer, _)| !layer.is_empty())?;
    Some(LayerAndRadius(layer.into(), radius.parse().ok()?))
}

/// `LO..HI`, or in JSON a list of the two.
fn heights(word: &str) -> Option<Heights> {
    let is_one_range = !word.contains("...") && word.starts_with('[') != word.contains("..");
    let [low, high]: [f64; 2] = numbers(&word.replace("..", ","))?.try_into().ok()?;
    (is_one_range && low < high).then_some(Heights([low, high]))
}

fn storage(word: &str) -> Option<Storage> {
    if word.eq_ignore_ascii_case("f32") {
        Some(Storage::F32)
    } else {
        Grid::from_word(word).map(Storage::Grid)
    }
}

/// A word, what it stands for, and its help.
type Choices<T> = [(&'static str, T, &'static str)];

pub const PLANES: [(&str, Plane, &str); 3] =
    [("xy", Plane::Xy, "Drop z"), ("xz", Plane::Xz, "Drop y"), ("yz", Plane::Yz, "Drop x")];
pub const ROUNDINGS: [(&str, Rounding, &str); 2] = [
    ("even", Rounding::TiesToEven, "To the even integer, as Unity does"),
    ("away", Rounding::TiesAway, "Away from zero, as Clipper2 does"),
];

pub const DOUBTS: [(&str, DoubtKind, &str); 5] = [
    ("unnamed", DoubtKind::Unnamed, "Layers or symbols that have no role"),
    ("outside", DoubtKind::Outside, "A way round the outside of the walls"),
    ("crack", DoubtKind::Crack, "A way as narrow as a rounding error"),
    ("unread", DoubtKind::Unread, "Something that may be a wall, and was skipped or guessed"),
    ("height", DoubtKind::Height, "The heights of a 3D level"),
];

fn choice<T: Copy>(choices: &Choices<T>, word: &str) -> Option<T> {
    choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1)
}

/// Lets the help and the completions list the choices.
#[cfg(feature = "cli")]
pub fn one_of<T: FromWord + Clone + Send + Sync + 'static>(
    choices: &Choices<T>,
) -> impl clap::builder::TypedValueParser<Value = Parsed<T>> + use<T> {
    use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
    let values = choices.iter().map(|choice| PossibleValue::new(choice.0).help(choice.2));
    PossibleValuesParser::new(values).try_map(|word| word.parse())
}

/// A tile's number can be negative, and a negative length deserves its own message.
#[cfg(feature = "cli")]
pub fn may_be_negative(flag: clap::Arg) -> clap::Arg {
    let takes_a_value = flag.get_action().takes_values() && !flag.is_positional();
    let may_be_a_range = flag
        .get_value_names()
        .is_some_and(|names| [["LAYER"], ["DOOR=KEY"], ["LAYER=R"]].iter().any(|own| names == own));
    let flag = if may_be_a_range { flag.allow_hyphen_values(true) } else { flag };
    flag.allow_negative_numbers(takes_a_value)
}
