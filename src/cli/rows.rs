//! Streams rows of results as a table, CSV or JSON.

use std::fmt::{Display, Write};

use anyhow::Result;

use crate::Float;
use crate::cli::args::Format;
use crate::cli::output::Output;
use crate::cli::text::Shortest;

/// Cells hold only numbers and the program's own words, so nothing here needs escaping.
pub struct Rows {
    output: Output,
    format: Format,
    columns: Vec<String>,
    line: String,
    column: usize,
    is_first: bool,
}

impl Rows {
    pub fn start(mut output: Output, format: Format, columns: Vec<String>) -> Result<Self> {
        if format == Format::Json {
            write!(output, "{{\"version\":1,\"rows\":[")?;
        }
        let mut rows = Self { output, format, columns, line: String::new(), column: 0, is_first: true };
        if format != Format::Json {
            rows.columns.clone().into_iter().for_each(|name| _ = rows.cell(&name, false));
            rows.end_row()?;
        }
        Ok(rows)
    }

    fn cell(&mut self, value: &dyn Display, is_string: bool) -> &mut Self {
        let name = self.columns[self.column].as_str();
        let comma = if self.column == 0 { "" } else { "," };
        let quote = if is_string { "\"" } else { "" };
        let _ = match self.format {
            Format::Csv => write!(self.line, "{comma}{value}"),
            Format::Json => write!(self.line, "{comma}\"{name}\":{quote}{value}{quote}"),
            Format::Table => {
                let width = match name {
                    "row" | "verdict" => 7,
                    "region" | "cause" => 12,
                    "ulps" => 19,
                    _ => 24,
                };
                write!(self.line, "{:<width$} ", value.to_string())
            }
        };
        self.column += 1;
        self
    }

    /// A count or a truth value.
    pub fn plain(&mut self, value: impl Display) -> &mut Self {
        self.cell(&value, false)
    }

    pub fn float<F: Float>(&mut self, value: F) -> &mut Self {
        self.cell(&Shortest(value), !value.into().is_finite())
    }

    /// A cell that is a string in JSON, or null.
    pub fn word(&mut self, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.cell(&value, true),
            None => self.cell(&if self.format == Format::Json { "null" } else { "" }, false),
        }
    }

    pub fn end_row(&mut self) -> Result<()> {
        match self.format {
            Format::Json => {
                write!(self.output, "{}\n{{{}}}", if self.is_first { "" } else { "," }, self.line)?
            }
            _ => writeln!(self.output, "{}", self.line.trim_end())?,
        }
        self.line.clear();
        (self.column, self.is_first) = (0, false);
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.output.is_closed()
    }

    /// Ends the rows. JSON also gets these members.
    pub fn end(mut self, members: &[(&str, serde_json::Value)]) -> Result<Output> {
        if self.format == Format::Json {
            write!(self.output, "\n]")?;
            members.iter().try_for_each(|(name, value)| write!(self.output, ",\"{name}\":{value}"))?;
            writeln!(self.output, "}}")?;
        }
        Ok(self.output)
    }
}
