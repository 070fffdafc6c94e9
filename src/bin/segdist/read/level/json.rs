//! Parses JSON, and hands it to the reader for its dialect.

use anyhow::{Result, anyhow};
use serde_json::error::Category;
use serde_json::{Deserializer, Value};

use super::{MAX_NESTING, Sketch, geojson, tiled};

/// Reads one document, or several in a row.
pub fn read(text: &str, sketch: &mut Sketch) -> Result<()> {
    for (number, document) in Deserializer::from_str(text).into_iter::<Value>().enumerate() {
        let document = document.map_err(|error| match error.classify() {
            Category::Eof => anyhow!("the JSON is cut short: {error}"),
            _ if error.to_string().starts_with("recursion") => {
                anyhow!("the JSON nests deeper than the limit of {MAX_NESTING}: {error}")
            }
            _ => anyhow!("bad JSON (coordinates must be finite numbers): {error}"),
        })?;
        if document["layers"].is_array() && document.get("features").is_none() {
            tiled::read(&document, sketch)?;
        } else {
            geojson::read(&document, number, sketch)?;
        }
    }
    Ok(())
}

/// A name that may have been written as a number.
pub(super) fn name(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
