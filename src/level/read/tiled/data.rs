//! Decodes the cells of a tile layer. Nothing is unpacked beyond the size that the map declares.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use anyhow::{Context, Result, anyhow, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::model::{Chunk, Gid, MapLayer};
use crate::text::excerpt;

/// Hands over exactly `count` cells, row by row.
pub fn decode(
    layer: &MapLayer,
    chunk: &Chunk,
    count: u64,
    mut take: impl FnMut(Gid) -> Result<()>,
) -> Result<()> {
    let mut found = 0;
    let mut counted = |gid: Gid| {
        found += 1;
        if found > count {
            bail!("the data has more than the {count} cells that are declared");
        }
        take(gid)
    };
    match layer.encoding.as_deref().filter(|_| !chunk.was_listed) {
        None | Some("csv") => csv(&chunk.data, &mut counted)?,
        Some("base64") => base64(&chunk.data, layer.compression.as_deref(), &mut counted)?,
        Some(other) => bail!("the encoding {} is neither csv nor base64", excerpt(other.as_bytes())),
    }
    if found < count {
        bail!("the data has {found} cells, but {count} are declared");
    }
    Ok(())
}

fn csv(text: &str, take: &mut impl FnMut(Gid) -> Result<()>) -> Result<()> {
    // Some programs leave out the comma at the end of a row.
    let words = text.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|word| !word.is_empty());
    for (index, word) in words.enumerate() {
        let gid = word.parse().map(Gid).ok().or_else(|| Gid::of(word.parse().ok()?));
        take(gid.ok_or_else(|| {
            anyhow!("cell {index}: {} is not the number of a tile", excerpt(word.as_bytes()))
        })?)?;
    }
    Ok(())
}

fn base64(text: &str, compression: Option<&str>, take: &mut impl FnMut(Gid) -> Result<()>) -> Result<()> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD_PAD_INDIFFERENT.decode(letters).context("the data is not base64")?;
    let packed = &packed[..];
    match compression {
        None => cells(&mut &*packed, take),
        // Tiled tells these two apart by the data, whichever is declared.
        Some("gzip" | "zlib") if packed.starts_with(&[0x1f, 0x8b]) => {
            cells(&mut MultiGzDecoder::new(packed), take)
        }
        Some("gzip" | "zlib") => cells(&mut ZlibDecoder::new(packed), take),
        Some("zstd") => cells(&mut ZstdFrames { rest: packed, frame: FrameDecoder::new() }, take),
        Some(other) => bail!("the compression {} is none of gzip, zlib and zstd", excerpt(other.as_bytes())),
    }
}

/// The frames of zstd data, one after another. Each is held against its checksum.
struct ZstdFrames<'a> {
    rest: &'a [u8],
    frame: FrameDecoder,
}

impl Read for ZstdFrames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { rest, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                frame
                    .decode_blocks(&mut *rest, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(io::Error::other)?;
                continue;
            }
            if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
            {
                return Err(io::Error::other("its checksum doesn't match"));
            }
            if rest.is_empty() {
                return Ok(0);
            }
            match frame.reset(&mut *rest) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => *rest = rest.get(length as usize..).ok_or(ErrorKind::UnexpectedEof)?,
                outcome => outcome.map_err(|error| io::Error::other(format!("it is not zstd: {error}")))?,
            }
        }
        frame.read(buffer)
    }
}

fn cells(bytes: &mut dyn Read, take: &mut impl FnMut(Gid) -> Result<()>) -> Result<()> {
    let mut bytes = BufReader::new(bytes);
    let mut cell = [0; 4];
    while !bytes.fill_buf().context("the data is damaged")?.is_empty() {
        match bytes.read_exact(&mut cell) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => bail!("the data ends within a cell"),
            outcome => outcome.context("the data is damaged")?,
        }
        take(Gid(u32::from_le_bytes(cell)))?;
    }
    Ok(())
}
