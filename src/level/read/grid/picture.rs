//! PNG pictures, in which a pixel is a cell and each colour a symbol.

use std::collections::HashSet;
use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use png::{Decoder, Limits, Transformations};

use super::builder::GridBuilder;
use super::palette::{Palette, Pixel};
use crate::level::model::remark::Remark;
use crate::level::read::draft::Draft;
use crate::level::read::limits::{MAX_CELLS, require_cells};
use crate::level::tiles::Symbols;

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// The signature and the first chunk, which has the size.
const PNG_HEADER_BYTES: u64 = 33;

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

    let mut palette = Palette::new(draft.rules);
    let mut partly_transparent = HashSet::new();
    symbols.has_patches = true;
    let mut grid = GridBuilder::new(symbols, draft);
    for (row, bytes) in pixels[..frame.buffer_size()].chunks(frame.line_size).enumerate() {
        let mut pixels = bytes.chunks(pixel_bytes).peekable();
        while let Some(pixel) = pixels.next() {
            let count = 1 + std::iter::from_fn(|| pixels.next_if_eq(&pixel)).count();
            let [red, green, blue, alpha] = colour(pixel, sample_bytes);
            let opaque = [red, green, blue, if alpha == 0 { 0 } else { u16::MAX }];
            let symbol = palette.symbol(opaque).with_context(|| format!("row {row}"))?;
            if alpha != opaque[3] && !partly_transparent.contains(symbol) {
                partly_transparent.insert(symbol.to_owned());
            }
            grid.push(symbol, count)?;
        }
        grid.end_row(draft)?;
    }
    for _ in partly_transparent {
        draft.remark(Remark::warning("colours that are partly transparent, and were read as opaque"));
    }
    grid.finish(draft)
}

fn colour(pixel: &[u8], sample_bytes: usize) -> Pixel {
    let sample = |i: usize| u16::from_be_bytes([pixel[i * sample_bytes], pixel[(i + 1) * sample_bytes - 1]]);
    match pixel.len() / sample_bytes {
        1 => [sample(0), sample(0), sample(0), u16::MAX],
        2 => [0, 0, 0, 1].map(sample),
        3 => [sample(0), sample(1), sample(2), u16::MAX],
        _ => [0, 1, 2, 3].map(sample),
    }
}
