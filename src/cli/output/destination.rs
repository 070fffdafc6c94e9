//! Writes a file whole or not at all, and appends to what can't be replaced.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::identity::{FileIdentity, is_descriptor, links};
use crate::cli::signals::Delay;

pub enum Destination {
    Stream(Box<dyn Write>),
    /// The draft has no name, so nothing is left behind however the process ends.
    Staged {
        draft: File,
        path: PathBuf,
    },
}

impl Destination {
    pub fn stdout() -> Self {
        Self::Stream(Box::new(io::stdout()))
    }

    pub fn at(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let file = FileIdentity::of(path);
        // Opening such a file again would write at an offset of its own.
        if file.is_some() && file == FileIdentity::of_handle(Handle::stdout()) {
            return Ok(Self::stdout());
        } else if file.is_some() && file == FileIdentity::of_handle(Handle::stderr()) {
            return Ok(Self::Stream(Box::new(io::stderr())));
        } else if is_descriptor(path) || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
        }

        if let Some(metadata) = existing {
            // Renaming asks only the folder for permission, and an administrator may write anything.
            if metadata.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            File::options().append(true).open(path)?;
        }
        if names_folder(path) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let path = links(path).last().ok_or_else(|| io::Error::other("its folder doesn't exist"))?;
        Ok(Self::Staged { draft: tempfile::tempfile_in(path.parent().unwrap_or(&path))?, path })
    }

    /// Puts a draft in its place.
    pub fn commit(self) -> io::Result<()> {
        let Self::Staged { mut draft, path } = self else { return Ok(()) };
        let _delay = Delay::begin();
        // Created as any file is, so that it gets the usual permissions.
        let mut whole = tempfile::Builder::new()
            .prefix(".segdist")
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        if let Ok(metadata) = fs::metadata(&path) {
            whole.as_file().set_permissions(metadata.permissions())?;
        }
        draft.rewind()?;
        io::copy(&mut draft, whole.as_file_mut())?;
        whole.persist(path).map(drop).map_err(|failure| failure.error)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Staged { draft, .. } => draft,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Whether a path is a folder, or is written as one.
pub fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}
