//! How large a level from a file may be, so that checking it fits in 4 GiB.

use crate::Error;

/// A vertex counts 1 towards this, and so does a shape.
pub(crate) const MAX_SIZE: usize = 16_000_000;

/// What a layer counts, or anything else with a name and lists of its own.
pub(crate) const LAYER_SIZE: usize = 4;

/// This many bytes of names count 1.
pub(crate) const NAME_BYTES: usize = 64;

/// For rules that need walls: the edges of solids and floors, once they are cut where they meet.
pub(crate) const MAX_WALL_PIECES: usize = 4_000_000;

pub(crate) fn require_room(size: usize) -> Result<(), Error> {
    if size > MAX_SIZE {
        return Err(Error::too_large(format!(
            "the level is larger than the limit of {MAX_SIZE} vertices and shapes"
        )));
    }
    Ok(())
}
