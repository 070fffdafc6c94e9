//! Reads the stored queries in `tests/data`, whose results were computed on Python fractions.

use std::collections::HashMap;
use std::str::FromStr;
use std::vec::Vec;

pub struct Row(HashMap<&'static str, &'static str>);

impl Row {
    pub fn text(&self, column: &str) -> Option<&'static str> {
        self.0.get(column).copied()
    }

    pub fn number<T: FromStr<Err: std::fmt::Debug>>(&self, column: &str) -> T {
        self.0[column].parse().unwrap()
    }

    /// P, A and B.
    pub fn points<T: FromStr<Err: std::fmt::Debug>, const D: usize>(&self) -> [[T; D]; 3] {
        ["p", "a", "b"]
            .map(|point| std::array::from_fn(|i| self.number(&std::format!("{point}{}", ["x", "y", "z"][i]))))
    }
}

/// The rows for a scalar and dimension, such as `f64` and 2.
pub fn rows(scalar: &str, dimension: usize) -> Vec<Row> {
    let path = std::format!("{}/tests/data/{scalar}_{dimension}d.csv", env!("CARGO_MANIFEST_DIR"));
    let mut lines = std::fs::read_to_string(path).unwrap().leak().lines();
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|line| Row(header.split(',').zip(line.split(',')).collect())).collect();
    assert!(rows.len() >= 200);
    rows
}

/// Inputs of kinds that went wrong in other libraries.
pub fn regressions() -> impl Iterator<Item = serde_json::Value> {
    include_str!("../data/regressions.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}
