//! Tells when two names stand for one file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// A regular file, or the place for a new one.
#[derive(PartialEq, Eq, Hash)]
pub enum FileIdentity {
    /// The hash of its handle. Holding the handle would keep the file open, and Windows could then
    /// refuse to replace it.
    Existing(u64),
    Path(PathBuf),
}

impl FileIdentity {
    /// None for a device, pipe or folder, which holds nothing that writing could destroy.
    pub fn of(path: &Path) -> Option<Self> {
        // Opening a pipe could wait for ever.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        Self::of_handle(Handle::from_path(path)).or_else(|| links(path).last().map(Self::of_place))
    }

    /// None unless it is a regular file, such as one that a standard stream is redirected to.
    pub fn of_handle(handle: io::Result<Handle>) -> Option<Self> {
        let file = handle.ok().filter(|file| file.as_file().metadata().is_ok_and(|found| found.is_file()))?;
        Some(Self::Existing(BuildHasherDefault::<DefaultHasher>::default().hash_one(file)))
    }

    fn of_place(path: PathBuf) -> Self {
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Self::Path(if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path })
    }
}

/// A path and each one that its links lead to in turn, with their folders resolved.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    let next = move |link: &PathBuf| resolved(&link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(resolved(path), next).take(MAX_LINKS)
}

/// Whether a path names a descriptor that is already open, as `/dev/stderr` and `/dev/fd/3` do, or a
/// device of Windows, as `NUL` does.
pub fn is_descriptor(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    whole.to_str().is_some_and(|whole| whole.starts_with(r"\\.\") && !whole.contains(':'))
        || links(path).any(|link| {
            (link.starts_with("/proc") || link.starts_with("/dev"))
                && link.parent().is_some_and(|folder| folder.ends_with("fd"))
        })
}
