//! Decodes the cells of a tile layer. Nothing is unpacked beyond the size that the map declares.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use anyhow::{Context, Result, anyhow, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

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
        None => cells(packed, take),
        Some("gzip") => cells(MultiGzDecoder::new(packed), take),
        Some("zlib") => cells(ZlibDecoder::new(packed), take),
        Some("zstd") => {
            let mut stream =
                StreamingDecoder::new(packed).map_err(|error| anyhow!("the data is not zstd: {error}"))?;
            cells(&mut stream, take)?;
            let stored = stream.decoder.get_checksum_from_data();
            if stored.is_some() && stored != stream.decoder.get_calculated_checksum() {
                bail!("the data is damaged: its checksum doesn't match");
            }
            Ok(())
        }
        Some(other) => bail!("the compression {} is none of gzip, zlib and zstd", excerpt(other.as_bytes())),
    }
}

fn cells(bytes: impl Read, take: &mut impl FnMut(Gid) -> Result<()>) -> Result<()> {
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
