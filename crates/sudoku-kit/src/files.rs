//! The front ends' guard against overwriting what they read. Not part of the public API.

use std::path::{Path, PathBuf};

use same_file::Handle;
use sudoku_core::{Error, ErrorKind};

/// The file that writing to a path replaces or makes.
#[derive(PartialEq)]
enum Target {
    Existing(Handle),
    New(PathBuf),
}

/// Refuses an output that is also an input or another output, by whatever path. `-` is standard input.
pub fn require_distinct(inputs: &[&Path], outputs: &[&Path]) -> Result<(), Error> {
    let is_read = |file: &Target| {
        inputs.iter().any(|&path| {
            let source = if path.as_os_str() == "-" {
                Handle::stdin().ok().map(Target::Existing)
            } else {
                existing(path)
            };
            source.as_ref() == Some(file)
        })
    };
    let mut written = Vec::new();
    for path in outputs {
        let Some(file) = target(path) else { continue };
        let other_use = if is_read(&file) {
            "an input"
        } else if written.contains(&file) {
            "another output"
        } else {
            written.push(file);
            continue;
        };
        let message =
            format!("{} is also {other_use}, so it was not overwritten: name another file", path.display());
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    Ok(())
}

/// A device or a pipe may be shared, and must not be opened just to look at it.
fn existing(path: &Path) -> Option<Target> {
    path.is_file().then(|| Handle::from_path(path).ok().map(Target::Existing)).flatten()
}

fn target(path: &Path) -> Option<Target> {
    if path.exists() {
        return existing(path);
    }
    let path = std::path::absolute(path).ok()?;
    Some(Target::New(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
