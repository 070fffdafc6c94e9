//! Keeps results from replacing the user's files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use same_file::Handle;

use super::identity::{FileIdentity, is_descriptor};
use super::is_standard;

/// The files that a command is going to write.
pub struct Guard {
    outputs: HashMap<FileIdentity, PathBuf>,
    /// The first output that turned out to be an input.
    clash: OnceLock<PathBuf>,
}

/// Refuses to write over an input, or to write two results to one file.
pub fn protect<'a>(inputs: &[PathBuf], outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Guard> {
    let mut guard = Guard { outputs: HashMap::new(), clash: OnceLock::new() };
    for output in outputs.into_iter().filter(|path| !is_standard(path)) {
        let earlier = FileIdentity::of(output).and_then(|file| guard.outputs.insert(file, output.clone()));
        if earlier.is_some_and(|earlier| !(is_descriptor(&earlier) && is_descriptor(output))) {
            let _ = guard.clash.set(output.clone());
        }
    }
    inputs.iter().for_each(|input| guard.add_input(input));
    guard.verify()?;
    Ok(guard)
}

impl Guard {
    /// Takes an input, which may be one that only another input names.
    pub fn add_input(&self, path: &Path) {
        let file =
            if is_standard(path) { FileIdentity::of_handle(Handle::stdin()) } else { FileIdentity::of(path) };
        if let Some(output) = file.and_then(|file| self.outputs.get(&file)) {
            let _ = self.clash.set(output.clone());
        }
    }

    pub fn verify(&self) -> Result<()> {
        if let Some(output) = self.clash.get() {
            bail!("{}: this file is also an input or another output; choose another name", output.display());
        }
        Ok(())
    }
}

/// Whether writing to a path would replace something.
pub fn is_occupied(path: &Path) -> bool {
    !is_standard(path)
        && !is_descriptor(path)
        && fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// Whether a file starts with these bytes.
pub fn starts_with(path: &Path, expected: &[u8]) -> bool {
    let mut start = vec![0; expected.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == expected
}

/// A forgotten name makes `--svg` take the next word, which is often an input.
pub fn require_room_for_picture(path: &Path) -> Result<()> {
    let is_picture =
        || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")) || starts_with(path, b"<svg");
    if is_occupied(path) && !is_picture() {
        bail!("{}: --svg would replace this file, which is not an SVG; choose another name", path.display());
    }
    Ok(())
}
