//! Decides whether the file that is already at an output's path may be replaced.
//!
//! A flag whose name was forgotten takes the next word, which is often the first of the inputs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::identity::is_descriptor;
use super::is_standard;
use crate::Error;
use crate::audit::function::Function;
use crate::audit::query_file::QueryFile;
use crate::audit::query_file::saved::QuerySettings;
use crate::level::Reader;
use crate::text::Encoding;

const START_BYTES: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Results,
    Counterexamples,
    Queries,
    Level,
    Unknown,
}

/// A flag that writes a file.
pub struct Replacer<'a> {
    pub flag: &'a str,
    pub writes: Contents,
    /// The files that the command takes without a flag.
    pub inputs: &'a [PathBuf],
    /// How the command reads levels, if it does.
    pub reader: Option<&'a Reader>,
}

impl<'a> Replacer<'a> {
    pub fn of_results(inputs: &'a [PathBuf]) -> Self {
        Self { flag: "--output", writes: Contents::Results, inputs, reader: None }
    }

    /// `path` is the flag's value, if it was given.
    pub fn require_room(&self, path: Option<&Path>) -> Result<()> {
        let Some(path) = path.filter(|path| is_occupied(path)) else { return Ok(()) };
        let what = match self.contents(path) {
            Contents::Results => return Ok(()),
            contents if contents == self.writes => return Ok(()),
            Contents::Counterexamples => "holds saved counterexamples",
            Contents::Queries => "is a query file",
            Contents::Level => "is a level",
            // A damaged input reads as nothing.
            Contents::Unknown if self.is_followed_by_an_input(path) => "may be meant as an input",
            Contents::Unknown if start_of(path).contains('\0') => "may be an input in another encoding",
            Contents::Unknown => return Ok(()),
        };
        bail!("{}: {} would replace this file, which {what}; choose another name", path.display(), self.flag)
    }

    fn contents(&self, path: &Path) -> Contents {
        let reads_it = |reader: &Reader| !matches!(reader.open_path(path), Err(Error::Unreadable { .. }));
        if is_results(&start_of(path)) {
            Contents::Results
        } else if let Some(queries) = as_queries(path) {
            if queries.has_counterexamples() { Contents::Counterexamples } else { Contents::Queries }
        } else if reads_it(&Reader::new()) || self.reader.is_some_and(reads_it) {
            Contents::Level
        } else {
            Contents::Unknown
        }
    }

    fn is_followed_by_an_input(&self, path: &Path) -> bool {
        let words: Vec<OsString> = std::env::args_os().collect();
        words.windows(3).any(|words| {
            words[0] == self.flag && words[1] == path && self.inputs.iter().any(|input| *input == words[2])
        })
    }
}

fn as_queries(path: &Path) -> Option<QueryFile<'static>> {
    // Without a header, the function decides how wide a row can be.
    [Function::Distance, Function::Within, Function::Segments, Function::Cast].into_iter().find_map(
        |function| {
            let given = QuerySettings { function: Some(function), ..QuerySettings::default() };
            QueryFile::open(File::open(path).map(|file| Encoding::default().decode(file)).ok()?, given).ok()
        },
    )
}

/// Whether text starts as the results of some command do, even if they were reformatted since.
fn is_results(start: &str) -> bool {
    const OPENINGS: [&str; 11] = [
        "{version:1files:",
        "{version:1rows:",
        "{version:1cases:",
        "{files:[",
        "fileruleseverity",
        "familyverdictcause",
        "rowdistanceregion",
        "rowdistancedistance_squared",
        "rowclaimeddistance",
        "rowclaimedexpected",
        "Judgedthe",
    ];
    let bare = |text: &str| text.replace(|c: char| c.is_whitespace() || ",;\"".contains(c), "");
    let (whole, first_line) = (bare(start), start.lines().next().unwrap_or_default());
    let is_rows = bare(first_line) == "rowdistance" || bare(first_line).starts_with("rowclaimed_");
    let is_check = first_line.ends_with(": passed")
        || first_line.ends_with(": FAILED")
        || first_line.ends_with(": UNDECIDED")
        || first_line.contains(" files failed")
        || first_line.contains(" levels failed")
        || first_line.contains(": the pass rests on ");
    let is_audit = start.lines().take(3).any(|line| line.starts_with("Audit of "));
    whole.is_empty()
        || OPENINGS.iter().any(|opening| whole.starts_with(opening))
        || is_rows
        || is_check
        || is_audit
}

/// Whether writing to a path would replace something.
pub fn is_occupied(path: &Path) -> bool {
    !is_standard(path)
        && !is_descriptor(path)
        && fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// The first text of a file, or U+FFFD if it can't be read.
pub fn start_of(path: &Path) -> String {
    let text = File::open(path).map(|file| Encoding::default().decode(file.take(START_BYTES)));
    text.and_then(io::read_to_string).unwrap_or("\u{fffd}".into())
}

pub fn require_room_for_picture(path: &Path) -> Result<()> {
    let is_picture = || {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"))
            || start_of(path).starts_with("<svg")
    };
    if is_occupied(path) && !is_picture() {
        bail!("{}: --svg would replace this file, which is not an SVG; choose another name", path.display());
    }
    Ok(())
}
