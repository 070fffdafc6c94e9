//! The settings of a check, as a JSON object with a member for each flag of `segdist check`.

use serde_json::{Map, Value};

use super::Job;
use crate::level::{Length, Plane, Reader, Role, Rules, Storage};
use crate::text::excerpt;
use crate::{Error, Grid, Rounding};

const NAMES: [&str; 22] = [
    "radius",
    "reach",
    "near_miss",
    "min_gap",
    "crossings",
    "survive",
    "offset",
    "solid",
    "floor",
    "agent",
    "start",
    "goal",
    "layer",
    "layer_key",
    "plane",
    "tiles",
    "tile_size",
    "encoding",
    "scale",
    "rounding",
    "max_findings",
    "deny_warnings",
];

impl Job {
    /// A member that is null counts as absent.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let members = serde_json::from_str(text)
            .map_err(|error| Error::invalid(format!("the settings must be a JSON object: {error}")))?;
        let settings = Settings(members);
        if let Some(unknown) = settings.0.keys().find(|name| !NAMES.contains(&name.as_str())) {
            let unknown = excerpt(unknown.as_bytes());
            return Err(Error::invalid(format!(
                "there is no setting {unknown}; choose from {}",
                NAMES.join(", ")
            )));
        }
        let plane = settings.choice("plane", &[("xy", Plane::Xy), ("xz", Plane::Xz), ("yz", Plane::Yz)])?;
        let rules = settings.rules(plane)?;
        let reader = settings.reader(&rules)?;
        Ok(Self { rules, reader, plane, deny_warnings: settings.flag("deny_warnings")? })
    }
}

struct Settings(Map<String, Value>);

impl Settings {
    fn rules(&self, plane: Option<Plane>) -> Result<Rules, Error> {
        let listed =
            self.read("max_findings", "a whole number", |value| usize::try_from(value.as_u64()?).ok())?;
        let mut rules = Rules {
            radius: self.length("radius")?,
            near_miss: self.length("near_miss")?,
            min_gap: self.length("min_gap")?,
            reach: self.flag("reach")?,
            crossings: self.flag("crossings")?,
            only_layers: self.layers("layer")?,
            grid: self.grid("scale", "a whole number of at least 1")?,
            max_findings: Some(listed.unwrap_or(1000)),
            ..Rules::default()
        };
        for role in [Role::Solid, Role::Floor, Role::Agent, Role::Start, Role::Goal] {
            for layer in self.layers(&role.to_string())? {
                rules = rules.with_role(&layer, role);
            }
        }
        let offset = self.read("offset", "two or three finite numbers", |value| {
            kept_offset(&value.as_array()?.iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?, plane)
        })?;
        let storage = match self.0.get("survive").and_then(Value::as_str) {
            Some("f32") => Some(Storage::F32),
            _ => self.grid("survive", "\"f32\" or a whole scale of at least 1")?.map(Storage::Grid),
        };
        match (storage, offset) {
            (Some(storage), offset) => Ok(rules.with_survival(storage, offset.unwrap_or_default())),
            (None, Some(_)) => Err(Error::invalid("offset needs survive, the rule that it is for")),
            (None, None) => Ok(rules),
        }
    }

    fn reader(&self, rules: &Rules) -> Result<Reader, Error> {
        let mut reader = Reader::new().with_rules(rules);
        if let Some(key) = self.read("layer_key", "text", Value::as_str)? {
            reader = reader.with_layer_key(key);
        }
        if let Some(label) = self.read("encoding", "text", Value::as_str)? {
            reader = reader.with_encoding(label).map_err(|error| error.at("encoding".into()))?;
        }
        let positive = |value: &Value| value.as_f64().filter(|&size| size > 0.0);
        if let Some(size) = self.read("tile_size", "a positive number", positive)? {
            reader = reader.with_tile_size(size);
        }
        Ok(if self.flag("tiles")? { reader.with_tiles() } else { reader })
    }

    fn read<'a, X>(
        &'a self,
        name: &str,
        expected: &str,
        read: impl Fn(&'a Value) -> Option<X>,
    ) -> Result<Option<X>, Error> {
        let Some(value) = self.0.get(name).filter(|value| !value.is_null()) else { return Ok(None) };
        let given = value.as_str().map_or_else(|| value.to_string(), String::from);
        let fault =
            || Error::invalid(format!("{name} must be {expected}, not {}", excerpt(given.as_bytes())));
        read(value).map(Some).ok_or_else(fault)
    }

    fn flag(&self, name: &str) -> Result<bool, Error> {
        Ok(self.read(name, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    fn choice<X: Copy>(&self, name: &str, choices: &[(&str, X)]) -> Result<Option<X>, Error> {
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        self.read(name, &words.join(" or "), |value| Some(choices.iter().find(|(word, _)| value == word)?.1))
    }

    /// A number stands for its shortest decimal, and text for the decimal that it spells.
    fn length(&self, name: &str) -> Result<Option<Length>, Error> {
        self.read(name, "a finite length of 0 or more", |value| match value {
            Value::String(text) => text.parse().ok(),
            _ => Length::new(value.as_f64()?).ok(),
        })
    }

    fn grid(&self, name: &str, expected: &str) -> Result<Option<Grid>, Error> {
        let ties =
            self.choice("rounding", &[("even", Rounding::TiesToEven), ("away", Rounding::TiesAway)])?;
        self.read(name, expected, |value| {
            Some(Grid::new(value.as_u64()?).ok()?.with_rounding(ties.unwrap_or_default()))
        })
    }

    /// One name or a list of them. A grid's symbols may be numbers or truth values.
    fn layers(&self, name: &str) -> Result<Vec<String>, Error> {
        let layer = |value: &Value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Bool(truth) => Some(u8::from(*truth).to_string()),
            _ => Some((value.as_f64()? + 0.0).to_string()),
        };
        let layers = self.read(name, "a layer's name or a list of them", |value| match value {
            Value::Array(values) => values.iter().map(layer).collect(),
            _ => Some(alloc::vec![layer(value)?]),
        });
        Ok(layers?.unwrap_or_default())
    }
}

/// An offset of two or three numbers, in the coordinates that are left after projecting.
pub fn kept_offset(numbers: &[f64], plane: Option<Plane>) -> Option<[f64; 3]> {
    match (numbers, plane.map(Plane::axes)) {
        (&[x, y], _) => Some([x, y, 0.0]),
        (&[x, y, z], None) => Some([x, y, z]),
        (spatial @ [_, _, _], Some([i, j])) => Some([spatial[i], spatial[j], 0.0]),
        _ => None,
    }
}
