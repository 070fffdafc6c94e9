//! The maps of the Moving AI benchmarks.

use anyhow::{Context, Result, anyhow, bail};

use super::builder::GridBuilder;
use super::lines::numbered_lines;
use crate::level::read::draft::Draft;
use crate::level::read::limits::require_cells;
use crate::level::tiles::Symbols;
use crate::text::excerpt;

/// Out of bounds, trees, and water, which can't be entered from land; then ground and swamp.
const TERRAINS: [(&str, &str); 6] =
    [("@", "solid"), ("O", "solid"), ("T", "solid"), ("W", "solid"), ("G", "open"), ("S", "open")];

pub fn read_moving_ai(text: &str, mut symbols: Symbols, draft: &mut Draft) -> Result<()> {
    let mut rows = numbered_lines(text)?.into_iter().filter(|(_, row)| !row.trim().is_empty());
    let [width, height] = moving_ai_size(&mut rows)?;
    require_cells(u64::from(width) * u64::from(height), || format!("a map of {width} × {height} has"))?;
    symbols.terrains = &TERRAINS;
    symbols.columns = width as i32;
    let mut grid = GridBuilder::new(symbols, draft);
    let mut count = 0;
    for (line, row) in rows {
        let row = row.trim();
        if row.chars().count() > width as usize {
            bail!("line {line}: the row is longer than the header's width of {width}");
        }
        grid.characters(row).and_then(|()| grid.end_row(draft)).with_context(|| format!("line {line}"))?;
        count += 1;
    }
    if count != height {
        bail!("the map has {count} rows, but its header gives a height of {height}");
    }
    grid.finish(draft)
}

/// Reads the header, and gives the width and height.
fn moving_ai_size<'a>(rows: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<[u32; 2]> {
    let mut size = [None; 2];
    for (line, row) in rows {
        let row = row.to_lowercase();
        let whole = |text: &str| {
            let number = text.parse::<u32>().ok().filter(|&number| number > 0);
            number.ok_or_else(|| {
                anyhow!("line {line}: {} is not a positive whole number", excerpt(text.as_bytes()))
            })
        };
        match (&row.split_whitespace().take(3).collect::<Vec<_>>()[..], size) {
            (["type", "hex"], _) => bail!("line {line}: hexagonal maps are not read"),
            (["type", _], _) => {}
            (["width", text], _) => size[0] = Some(whole(text)?),
            (["height", text], _) => size[1] = Some(whole(text)?),
            (["map"], [Some(width), Some(height)]) => return Ok([width, height]),
            _ => bail!(
                "line {line}: a Moving AI header has lines for type, height, width and map, not {}",
                excerpt(row.as_bytes())
            ),
        }
    }
    bail!("the Moving AI header is cut short")
}
