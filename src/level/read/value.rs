//! What the JSON dialects have in common.

use alloc::string::{String, ToString};

use serde_json::Value;

/// A name that may have been written as a number.
pub(super) fn name(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
