//! Gives each colour of a picture its symbol.

use std::collections::HashMap;

use anyhow::{Result, bail};

use crate::level::Rules;
use crate::level::settings::layer_name::{ColourRange, colour_named};
use crate::sorting::sort_by_key;

const MAX_COLOURS: usize = 256;

/// Red, green, blue and alpha, in 16 bits each.
pub type Pixel = [u16; 4];

pub struct Palette<'a> {
    /// With ranges, these alone keep their own names.
    singled_out: Vec<[u8; 3]>,
    /// The narrowest first. Each is one symbol, so that a smoothed edge makes no more shapes than a sharp one.
    ranges: Vec<(ColourRange, &'a str)>,
    names: HashMap<Pixel, String>,
}

impl<'a> Palette<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let names = || rules.names_with_roles().chain(&rules.only_layers);
        let mut ranges: Vec<_> =
            names().filter_map(|name| Some((name.colours()?, name.text.as_str()))).collect();
        let volume = |ColourRange([low, high]): ColourRange| {
            (0..3).map(|i| 1 + u32::from(low[i].abs_diff(high[i]))).product()
        };
        sort_by_key::<_, u32>(&mut ranges, |&(range, _)| volume(range));
        // Black and white have roles of their own, unless a range gives them another.
        let usual = [[0; 3], [255; 3]]
            .into_iter()
            .filter(|&colour| !ranges.iter().any(|(range, _)| range.holds(colour)));
        let singled_out = names().filter_map(|name| colour_named(&name.text)).chain(usual).collect();
        Self { singled_out, ranges, names: HashMap::new() }
    }

    pub fn symbol(&mut self, pixel: Pixel) -> Result<&str> {
        let colour @ [red, green, blue] = [0, 1, 2].map(|channel| (pixel[channel] >> 8) as u8);
        if pixel[3] == 0 {
            return Ok("transparent");
        } else if !(self.ranges.is_empty() || self.singled_out.contains(&colour)) {
            return Ok(self
                .ranges
                .iter()
                .find(|(range, _)| range.holds(colour))
                .map_or("other", |&(_, name)| name));
        }
        // With ranges, nothing rests on the lower bits of a channel.
        let key = if self.ranges.is_empty() { pixel } else { pixel.map(|sample| sample >> 8) };
        let name = || format!("#{red:02x}{green:02x}{blue:02x}");
        if self.ranges.is_empty() && !self.names.contains_key(&key) {
            self.require_room_for(&name())?;
        }
        Ok(self.names.entry(key).or_insert_with(name))
    }

    fn require_room_for(&self, name: &str) -> Result<()> {
        const RANGES: &str = "name the solids by a range of colours, such as #000000..#7f7f7f";
        if self.names.len() == MAX_COLOURS {
            bail!("the picture has more than {MAX_COLOURS} colours; save it without smoothing, or {RANGES}");
        } else if self.names.values().any(|other| other == name) {
            bail!(
                "two 16-bit colours are both {name} in 8 bits; save the picture with 8 bits a channel, or {RANGES}"
            );
        }
        Ok(())
    }
}
