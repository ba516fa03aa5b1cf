use std::fmt;

/// Why a request could not be carried out. The message is written for the person who made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A shape, grid or puzzle is malformed.
    Invalid,
    /// A spec names a backend, option or value that is not available.
    Spec,
    /// The backend does not take this puzzle or this task.
    Unsupported,
    /// The backend, or the engine behind it, went wrong.
    Failed,
}

impl Error {
    /// An error of the given kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into().into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn spec(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Spec, message)
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The end of a message about an unknown word: the nearest of `known` if one is near, and all of them.
pub(crate) fn suggest(word: &str, known: &[&str]) -> String {
    let word = word.to_lowercase();
    let edits = |name: &str| if name.starts_with(&word) { 1 } else { strsim::osa_distance(&word, name) };
    let all = known.join(", ");
    match known
        .iter()
        .map(|&name| (edits(name), name))
        .filter(|&(edits, name)| edits <= name.len().div_ceil(3))
        .min()
    {
        Some((_, nearest)) => format!("did you mean `{nearest}`? Choose from: {all}"),
        None if known.is_empty() => "there are none".into(),
        None => format!("choose from: {all}"),
    }
}
