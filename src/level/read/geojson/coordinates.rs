//! The nested arrays of a `coordinates` member, kept flat until its geometry's type is known.

use anyhow::{Result, anyhow, bail};

use super::path::Path;
use crate::level::model::limits::require_room;
use crate::level::read::draft::Position;
use crate::level::read::fourth_numbers::FourthNumbers;
use crate::level::read::node::Value;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open,
    Close,
    Number,
}

/// Holds those of all the geometries of one feature.
#[derive(Default)]
pub struct Coordinates {
    marks: Vec<Mark>,
    numbers: Vec<f64>,
    arrays: usize,
    pub fourth_numbers: FourthNumbers,
}

/// A place in [`Coordinates`].
#[derive(Clone, Copy)]
pub struct Cursor {
    mark: u32,
    number: u32,
}

impl Coordinates {
    /// Keeps a value, and gives the place where it starts.
    pub fn keep(&mut self, value: Value, path: &Path) -> Result<Cursor> {
        let start = Cursor { mark: self.marks.len() as u32, number: self.numbers.len() as u32 };
        self.arrays += 1;
        require_room(self.arrays)?;
        self.marks.push(Mark::Open);
        path.each_item(value, |item, index, path| {
            let number = match item {
                Value::List(_) => return self.keep(item, path).map(drop),
                Value::Number(_) if index >= 4 => bail!("{path}: a position has at most 4 numbers"),
                Value::Number(_) => item.number()?,
                // A fourth number is a measure, not a coordinate.
                Value::Null if index == 3 => f64::NAN,
                _ => bail!("{path}: a coordinate must be a finite number, but is {}", item.shown()),
            };
            self.fourth_numbers.see(index, number);
            self.marks.push(Mark::Number);
            self.numbers.push(number);
            Ok(())
        })?;
        self.marks.push(Mark::Close);
        Ok(start)
    }

    fn mark(&self, cursor: Cursor) -> Mark {
        self.marks[cursor.mark as usize]
    }

    /// Passes an array if it is empty.
    pub fn take_empty(&self, cursor: &mut Cursor) -> bool {
        let is_empty = self.marks[cursor.mark as usize..].starts_with(&[Mark::Open, Mark::Close]);
        cursor.mark += if is_empty { 2 } else { 0 };
        is_empty
    }

    /// Reads an array, each of whose items `item` must pass.
    pub fn list<T>(
        &self,
        cursor: &mut Cursor,
        path: &Path,
        mut item: impl FnMut(&mut Cursor, &Path) -> Result<T>,
    ) -> Result<Vec<T>> {
        if self.mark(*cursor) != Mark::Open {
            bail!("{path}: expected an array, but found {:?}", self.numbers[cursor.number as usize]);
        }
        cursor.mark += 1;
        let mut items = Vec::new();
        while self.mark(*cursor) != Mark::Close {
            items.push(item(cursor, &Path::Item(path, items.len()))?);
        }
        cursor.mark += 1;
        Ok(items)
    }

    pub fn positions(&self, cursor: &mut Cursor, path: &Path) -> Result<Vec<Position>> {
        self.list(cursor, path, |cursor, path| self.position(cursor, path))
    }

    pub fn position(&self, cursor: &mut Cursor, path: &Path) -> Result<Position> {
        let first = cursor.number as usize;
        self.list(cursor, path, |cursor, path| {
            if self.mark(*cursor) != Mark::Number {
                bail!("{path}: a coordinate must be a finite number, but is an array");
            }
            cursor.mark += 1;
            cursor.number += 1;
            Ok(())
        })?;
        match self.numbers[first..cursor.number as usize] {
            [x, y] => Ok(([x, y], None)),
            [x, y, z, ..] => Ok(([x, y], Some(z))),
            ref few => Err(anyhow!("{path}: a position needs 2 to 4 numbers, but is {few:?}")),
        }
    }
}
