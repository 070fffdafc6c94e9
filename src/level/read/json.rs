//! Parses JSON, and hands it to the reader for its dialect.

use alloc::string::ToString;

use anyhow::{Result, anyhow};
use serde_json::error::Category;
use serde_json::{Deserializer, Value};

use super::draft::Draft;
use super::limits::MAX_NESTING;
use super::{geojson, tiled};

/// Reads one document, or several in a row.
pub fn read(text: &str, draft: &mut Draft) -> Result<()> {
    for (number, document) in Deserializer::from_str(text).into_iter::<Value>().enumerate() {
        let document = document.map_err(|error| match error.classify() {
            Category::Eof => anyhow!("the JSON is cut short: {error}"),
            _ if error.to_string().starts_with("recursion") => {
                anyhow!("the JSON nests deeper than the limit of {MAX_NESTING}: {error}")
            }
            // NaN and infinity, as many programs write them, end up here.
            _ if ["expected value", "number"].iter().any(|cause| error.to_string().contains(cause)) => {
                anyhow!("bad JSON (coordinates must be finite numbers): {error}")
            }
            _ => anyhow!("bad JSON: {error}"),
        })?;
        if document["layers"].is_array() && document.get("features").is_none() {
            tiled::read(&document, draft)?;
        } else {
            geojson::read(&document, number, draft)?;
        }
    }
    Ok(())
}
