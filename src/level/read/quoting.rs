//! Messages that quote a file. A map can name any file, so those of linked files leave the text out.

use std::{error, fmt};

use crate::text::excerpt;

/// A cause, or the place of one. No other error of a Tiled parser may hold the file's text.
#[derive(Debug)]
pub struct Quoting {
    whole: String,
    redacted: String,
    cause: Option<anyhow::Error>,
}

impl Quoting {
    /// `sentence` puts a piece of the file into words.
    pub fn new(piece: &str, sentence: impl Fn(&str) -> String) -> Self {
        Self { whole: sentence(piece), redacted: sentence("…"), cause: None }
    }

    /// The same, with the piece cut short and in quotes.
    pub fn excerpt(text: &str, sentence: impl Fn(&str) -> String) -> Self {
        Self::new(&excerpt(text.as_bytes()), sentence)
    }

    pub fn because(self, cause: anyhow::Error) -> Self {
        Self { cause: Some(cause), ..self }
    }
}

impl fmt::Display for Quoting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.whole)
    }
}

impl error::Error for Quoting {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.cause.as_ref().map(AsRef::as_ref)
    }
}

/// An error's places and cause, without the file's text.
pub fn redacted(error: &anyhow::Error) -> String {
    let links = error.chain().map(|link| match link.downcast_ref::<Quoting>() {
        Some(quoting) => quoting.redacted.clone(),
        None => link.to_string(),
    });
    links.collect::<Vec<_>>().join(": ")
}
