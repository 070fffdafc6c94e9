//! Where input comes from and where results go.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

use segdist::text::for_terminal;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as messages and reports name it.
pub fn name_of(path: &Path) -> String {
    if is_standard(path) { "stdin".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Refuses to write over an input, or to write two results to one file.
pub fn protect<'a>(inputs: &[PathBuf], outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let identity = |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let mut taken: std::collections::HashSet<_> =
        inputs.iter().filter(|path| !is_standard(path)).filter_map(identity).collect();
    for output in outputs.into_iter().filter(|path| !is_standard(path) && (path.is_file() || !path.exists()))
    {
        if identity(output).is_some_and(|path| !taken.insert(path)) {
            bail!("{}: this file is also an input or another output; choose another name", output.display());
        }
    }
    Ok(())
}

enum Destination {
    Stdout(io::Stdout),
    /// A device or a pipe, which can't be replaced.
    Direct(File),
    /// Written beside its path, and moved there once it is whole.
    Staged(NamedTempFile, PathBuf),
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::Direct(file) => file.write(bytes),
            Self::Staged(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stdout(stdout) = self { stdout.flush() } else { Ok(()) }
    }
}

/// Standard output, or a file that is written whole or not at all.
pub struct Output {
    writer: BufWriter<Destination>,
    name: String,
    closed: bool,
}

impl Output {
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| !is_standard(path));
        let name = path.map_or("stdout".into(), name_of);
        let destination = path
            .map_or(Ok(Destination::Stdout(io::stdout())), stage)
            .with_context(|| format!("can't write {name}"))?;
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, destination), name, closed: false })
    }

    /// Lets `write!` work. A closed pipe is no error: it sets [`Self::is_closed`].
    pub fn write_fmt(&mut self, text: std::fmt::Arguments) -> Result<()> {
        let outcome = self.writer.write_fmt(text);
        self.checked(outcome)
    }

    fn checked(&mut self, outcome: io::Result<()>) -> Result<()> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            _ => outcome.with_context(|| format!("can't write {}", self.name))?,
        }
        Ok(())
    }

    /// Whether the reader has gone, so that there is no point in going on.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn finish(mut self) -> Result<()> {
        let outcome = self.writer.flush();
        self.checked(outcome)?;
        if let (Destination::Staged(file, path), _) = self.writer.into_parts() {
            file.persist(path)
                .map_err(|failure| failure.error)
                .with_context(|| format!("can't write {}", self.name))?;
        }
        Ok(())
    }
}

fn stage(path: &Path) -> io::Result<Destination> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) || path.starts_with("/dev/stdout") {
        return File::options().append(true).open(path).map(Destination::Direct);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Created as any file is, so that it gets the usual permissions.
    let file = tempfile::Builder::new()
        .prefix(".segdist")
        .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Destination::Staged(file, path))
}

/// Prints a message on stderr, if there still is one.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "segdist: {}", for_terminal(&message.to_string()));
}

/// A bar on stderr, shown only on a terminal.
pub fn progress(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"
    ));
    match style {
        Ok(style) if io::stderr().is_terminal() => ProgressBar::new(length).with_style(style),
        _ => ProgressBar::hidden(),
    }
}
