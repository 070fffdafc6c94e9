//! What the readers refuse.

pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The limit on nested arrays, objects, groups and collections. It is serde_json's own.
pub const MAX_NESTING: usize = 128;
