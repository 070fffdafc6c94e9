//! Tells when two names stand for one file.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// A regular file, or the place for a new one.
#[derive(PartialEq, Eq, Hash)]
pub enum FileIdentity {
    #[cfg_attr(not(unix), expect(dead_code))]
    Inode {
        device: u64,
        number: u64,
    },
    Path(PathBuf),
}

impl FileIdentity {
    /// None for a device, pipe or folder, which holds nothing that writing could destroy.
    pub fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(metadata) if !metadata.is_file() => None,
            found => found.ok().and_then(Self::inode).or_else(|| links(path).last().map(Self::Path)),
        }
    }

    #[cfg(unix)]
    fn inode(metadata: Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        metadata.is_file().then(|| Self::Inode { device: metadata.dev(), number: metadata.ino() })
    }

    #[cfg(not(unix))]
    fn inode(_: Metadata) -> Option<Self> {
        None
    }

    /// The file that a standard stream is redirected to.
    #[cfg(unix)]
    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        Self::inode(fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?)
    }

    #[cfg(not(unix))]
    pub fn of_stream<S>(_: S) -> Option<Self> {
        None
    }

    pub fn of_stdin() -> Option<Self> {
        Self::of_stream(io::stdin())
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

/// Whether a path names a descriptor that is already open, as `/dev/stderr` and `/dev/fd/3` do.
pub fn is_descriptor(path: &Path) -> bool {
    links(path).any(|link| {
        (link.starts_with("/proc") || link.starts_with("/dev"))
            && link.parent().is_some_and(|folder| folder.ends_with("fd"))
    })
}
