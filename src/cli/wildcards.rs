//! Expands `*` and `?` in the names of files, which Windows shells leave to the program.
//!
//! Only lists of files are expanded, because `*` can also be a tile, or a word of an audited command.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use glob::{MatchOptions, glob_with};

pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut expanded = Vec::new();
    for path in paths {
        // No Windows file has either character in its name, but `\\?\` starts a long path.
        let has_wildcard = |text: &&str| text.trim_start_matches(r"\\?\").contains(['*', '?']);
        let Some(pattern) = path.to_str().filter(has_wildcard).filter(|_| cfg!(windows)) else {
            expanded.push(path.clone());
            continue;
        };
        let any_case = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
        let found = glob_with(&pattern.replace('[', "[[]"), any_case)?.collect::<Result<Vec<_>, _>>()?;
        ensure!(!found.is_empty(), "{pattern}: no file matches");
        expanded.extend(found);
    }
    Ok(expanded)
}
