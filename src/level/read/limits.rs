//! What the readers refuse.

use crate::Error;

/// For a level file, and again for all the files that it names.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// For one statement of an OBJ file.
pub const MAX_STATEMENT_BYTES: usize = 64 << 20;

/// The limit on nested arrays, objects, elements and collections.
pub const MAX_NESTING: usize = 128;

/// For a grid, or for all the tile layers that are read from a map.
pub const MAX_CELLS: u64 = 100_000_000;

/// In one file.
const MAX_LEVELS: usize = 100_000;

pub fn too_deep(what: &str) -> Error {
    Error::too_large(format!("{what} deeper than the limit of {MAX_NESTING}"))
}

/// `what` is the subject of a sentence, with its verb.
pub fn require_cells(count: u64, what: impl FnOnce() -> String) -> Result<(), Error> {
    if count > MAX_CELLS {
        return Err(Error::too_large(format!("{} more cells than the limit of {MAX_CELLS}", what())));
    }
    Ok(())
}

pub fn require_levels(count: usize) -> Result<(), Error> {
    if count > MAX_LEVELS {
        return Err(Error::too_large(format!("the file has more levels than the limit of {MAX_LEVELS}")));
    }
    Ok(())
}
