//! Cells, and where they lie.

use alloc::vec::Vec;
use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub row: i32,
    pub column: i32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.column, self.row)
    }
}

impl Cell {
    /// The cell that is displayed as this.
    pub fn named(name: &str) -> Option<Self> {
        let (column, row) = name.strip_prefix("column ")?.split_once(", row ")?;
        Some(Self { row: row.parse().ok()?, column: column.parse().ok()? })
    }
}

/// Cells side by side in a row, up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub row: i32,
    pub start: i32,
    pub end: i32,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.start..self.end).map(move |column| Cell { row: self.row, column })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub origin: [f64; 2],
    pub cell_size: [f64; 2],
}

impl Lattice {
    /// A point given from a cell's first corner.
    pub fn point(&self, cell: Cell, within: [f64; 2]) -> [f64; 2] {
        let steps = [cell.column, cell.row].map(f64::from);
        [0, 1].map(|axis| self.origin[axis] + (steps[axis] * self.cell_size[axis] + within[axis]))
    }

    pub fn corner(&self, cell: Cell) -> [f64; 2] {
        self.point(cell, [0.0; 2])
    }

    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        let steps = [cell.column, cell.row].map(|step| f64::from(step) + 0.5);
        [0, 1].map(|axis| self.origin[axis] + steps[axis] * self.cell_size[axis])
    }

    /// The cell whose first corner is nearest to a point.
    pub fn nearest_corner(&self, point: [f64; 2]) -> Cell {
        let [column, row] = self.steps(point).map(|x| libm::round(x) as i32);
        Cell { row, column }
    }

    /// A point in units of cells.
    fn steps(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.cell_size[axis])
    }
}

/// The rectangle of a level that is one grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub lattice: Lattice,
    /// The cell just beyond its last column and row.
    pub end: Cell,
}

impl Board {
    /// The cell that holds a point, if that is on the board or its edge.
    pub fn holding(&self, point: [f64; 2]) -> Option<Cell> {
        let far = self.lattice.corner(self.end);
        let [column, row] = self.lattice.steps(point).map(|x| libm::floor(x) as i32);
        let cell = Cell { row: row.min(self.end.row - 1), column: column.min(self.end.column - 1) };
        (0..2).all(|axis| (0.0..=far[axis]).contains(&point[axis])).then_some(cell)
    }
}

/// The cells that some polygons were joined from, kept so that findings can name one.
#[derive(Clone, Debug)]
pub(crate) struct JoinedCells {
    pub lattice: Lattice,
    /// Sorted, and apart.
    pub runs: Vec<Run>,
}

impl JoinedCells {
    fn has(&self, cell: Cell) -> bool {
        let started = self.runs.partition_point(|run| (run.row, run.start) <= (cell.row, cell.column));
        self.runs[..started].last().is_some_and(|run| run.row == cell.row && cell.column < run.end)
    }

    /// The cell of the lattice that holds a point, if it is one of these.
    pub fn holding(&self, point: [f64; 2]) -> Option<Cell> {
        let [column, row] = self.lattice.steps(point).map(|x| libm::floor(x) as i32);
        Some(Cell { row, column }).filter(|&cell| self.has(cell))
    }

    /// Its cell at a point. Of several that meet there, it is the one that lies most `towards`.
    pub fn cell_at(&self, point: [f64; 2], towards: [f64; 2]) -> Cell {
        let [point, towards] = [point, towards].map(|p| self.lattice.steps(p));
        let [column, row] = point.map(|x| libm::floor(x) as i32);
        let around = (-1..=1).flat_map(|down| {
            (-1..=1).map(move |right| Cell {
                row: row.saturating_add(down),
                column: column.saturating_add(right),
            })
        });
        let distance = |cell: &Cell, p: [f64; 2]| {
            let gap = |low: i32, x: f64| (f64::from(low) - x).max(x - f64::from(low) - 1.0).max(0.0);
            gap(cell.column, p[0]) + gap(cell.row, p[1])
        };
        let order = |x: &Cell, y: &Cell, p| distance(x, p).total_cmp(&distance(y, p));
        let nearest = around
            .filter(|&cell| self.has(cell))
            .min_by(|x, y| order(x, y, point).then(order(x, y, towards)));
        nearest.unwrap_or(Cell { row, column })
    }
}
