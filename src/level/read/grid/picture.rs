//! PNG pictures, in which a pixel is a cell and each colour a symbol.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail};
use png::{Decoder, Limits, Transformations};

use super::builder::GridBuilder;
use crate::level::model::remark::Remark;
use crate::level::read::draft::Draft;
use crate::level::read::limits::{MAX_CELLS, require_cells};
use crate::level::tiles::Symbols;

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// The signature and the first chunk, which has the size.
const PNG_HEADER_BYTES: u64 = 33;

const MAX_COLOURS: usize = 256;

/// Red, green, blue and alpha, in 16 bits each.
type Colour = [u16; 4];

/// The width and height, from the header alone.
pub fn png_size(bytes: impl Read) -> Option<[f64; 2]> {
    let mut header = Vec::new();
    bytes.take(PNG_HEADER_BYTES).read_to_end(&mut header).ok()?;
    let (width, height) = Decoder::new(Cursor::new(header)).read_header_info().ok()?.size();
    Some([width, height].map(f64::from))
}

pub fn read_png(bytes: &[u8], mut symbols: Symbols, draft: &mut Draft) -> Result<()> {
    const DAMAGED: &str = "the PNG is damaged";
    // A row may have every cell, of up to 8 bytes.
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 8 * MAX_CELLS as usize });
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().context(DAMAGED)?.size();
    require_cells(u64::from(width) * u64::from(height), || format!("a picture of {width} × {height} has"))?;
    let mut reader = decoder.read_info().context(DAMAGED)?;
    if reader.info().animation_control.is_some() {
        draft.remark(Remark::warning("animated pictures, of which only the first frame was read"));
    }
    let mut pixels = vec![0; reader.output_buffer_size().context(DAMAGED)?];
    let frame = reader.next_frame(&mut pixels).context(DAMAGED)?;
    let sample_bytes = frame.bit_depth as usize / 8;
    let pixel_bytes = frame.color_type.samples() * sample_bytes;

    let mut names = HashMap::<Colour, String>::new();
    let mut partly_transparent = HashSet::new();
    symbols.has_patches = true;
    let mut grid = GridBuilder::new(symbols);
    for (row, bytes) in pixels[..frame.buffer_size()].chunks(frame.line_size).enumerate() {
        let mut pixels = bytes.chunks(pixel_bytes).peekable();
        while let Some(pixel) = pixels.next() {
            let count = 1 + std::iter::from_fn(|| pixels.next_if_eq(&pixel)).count();
            let mut colour = colour(pixel, sample_bytes);
            if !matches!(colour[3], 0 | u16::MAX) {
                colour[3] = u16::MAX;
                partly_transparent.insert(colour);
            }
            if !names.contains_key(&colour) {
                add_name(colour, &mut names).with_context(|| format!("row {row}"))?;
            }
            grid.push(&names[&colour], count)?;
        }
        grid.end_row(draft)?;
    }
    for _ in partly_transparent {
        draft.remark(Remark::warning("colours that are partly transparent, and were read as opaque"));
    }
    grid.finish(draft)
}

fn colour(pixel: &[u8], sample_bytes: usize) -> Colour {
    let sample = |i: usize| u16::from_be_bytes([pixel[i * sample_bytes], pixel[(i + 1) * sample_bytes - 1]]);
    let colour = match pixel.len() / sample_bytes {
        1 => [sample(0), sample(0), sample(0), u16::MAX],
        2 => [0, 0, 0, 1].map(sample),
        3 => [sample(0), sample(1), sample(2), u16::MAX],
        _ => [0, 1, 2, 3].map(sample),
    };
    if colour[3] == 0 { [0; 4] } else { colour }
}

fn add_name(colour: Colour, names: &mut HashMap<Colour, String>) -> Result<()> {
    if names.len() == MAX_COLOURS {
        bail!(
            "the picture has more than {MAX_COLOURS} colours; save it without smoothing, with one for each kind of cell"
        );
    }
    let [red, green, blue, _] = colour.map(|sample| sample >> 8);
    let name = if colour[3] == 0 { "transparent".into() } else { format!("#{red:02x}{green:02x}{blue:02x}") };
    if names.iter().any(|(other, other_name)| *other_name == name && other[..3] != colour[..3]) {
        bail!("two 16-bit colours are both {name} in 8 bits; save the picture with 8 bits a channel");
    }
    names.insert(colour, name);
    Ok(())
}
