//! Which bit of a maze's cell stands for which of its sides.

use std::str::FromStr;

use crate::Error;

/// The bit for north, east, south and west, or 0 for a side that has none.
#[derive(Clone, Copy, Debug)]
pub struct WallBits(pub [u8; 4]);

impl FromStr for WallBits {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        let fault = || {
            Error::invalid(format!(
                "wall bits are some of the letters N, E, S and W, each at most once, not {letters:?}"
            ))
        };
        let mut bits = [0; 4];
        for (place, letter) in letters.chars().enumerate() {
            let side =
                "NESW".find(letter.to_ascii_uppercase()).filter(|&side| bits[side] == 0).ok_or_else(fault)?;
            bits[side] = 1 << place;
        }
        if letters.is_empty() { Err(fault()) } else { Ok(Self(bits)) }
    }
}
