//! Keeps a run's results safe on disk while it goes on.
//!
//! Each measurement is appended to a journal beside the results file, which survives a kill. The file itself
//! is only ever replaced whole, and an earlier run's file is left alone until this run is complete.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sudoku_bench::{Campaign, Measurement, Results};

use crate::common::file::OutputFile;
use crate::common::output;

/// About ten million timings. Results are held whole, and this much of them fits in a gigabyte.
const LARGEST_FILE: u64 = 256 << 20;

pub struct Store {
    path: PathBuf,
    /// Absent where the results go to a device or a pipe.
    journal: Option<File>,
    /// When to bring the file up to date, if it is this run's own.
    next_snapshot: Option<Instant>,
}

fn journal_path(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".partial");
    name.into()
}

fn read(path: &Path) -> Result<Results> {
    let read = || {
        let (file, mut json) = (File::open(path)?, Vec::new());
        let too_large = format!("results may take {} MiB", LARGEST_FILE >> 20);
        ensure!(file.metadata()?.len() <= LARGEST_FILE, too_large);
        ensure!(file.take(LARGEST_FILE + 1).read_to_end(&mut json)? as u64 <= LARGEST_FILE, too_large);
        Ok(Results::parse(&json)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Saved results, with what the journal of the same run adds to them.
pub fn load(path: &Path) -> Result<Results> {
    let (saved, journal) = (read(path)?, journal_path(path));
    Ok(match read(&journal) {
        Ok(later) if later.is_same_run(&saved) && !saved.is_finished() => later,
        Ok(later) if !later.is_same_run(&saved) => {
            output::note(format_args!("{} holds a later, unfinished run", journal.display()));
            saved
        }
        _ => saved,
    })
}

impl Store {
    /// Starts a run, or takes up the one that was saved.
    pub fn open(path: &Path, resumes: bool, campaign: &Campaign) -> Result<(Store, Results)> {
        let journal = journal_path(path);
        let results = match [&journal, path].into_iter().find(|path| resumes && path.is_file()) {
            Some(source) => {
                let results = read(source)?;
                campaign.check(&results).with_context(|| format!("cannot resume {}", source.display()))?;
                results
            }
            None => campaign.start(),
        };
        // This finds out now, and not after hours, whether the file can be written.
        drop(OutputFile::create(path)?);
        let mut store = Store { path: path.into(), journal: None, next_snapshot: None };
        if path.is_file() || !path.exists() {
            OutputFile::create(&journal)?.commit(|out| results.write(out))?;
            store.journal = Some(File::options().append(true).open(&journal)?);
            if !path.exists() || (resumes && read(path).is_ok_and(|saved| saved.is_same_run(&results))) {
                store.snapshot(&results)?;
            }
        }
        Ok((store, results))
    }

    pub fn add(&mut self, results: &Results, measurement: &Measurement) -> io::Result<()> {
        let appended = self
            .journal
            .as_mut()
            .map_or(Ok(()), |journal| journal.write_all(format!("{measurement}\n").as_bytes()));
        appended.map_err(|error| {
            io::Error::other(format!("cannot write {}: {error}", journal_path(&self.path).display()))
        })?;
        if self.next_snapshot.is_some_and(|due| Instant::now() >= due) {
            self.snapshot(results).map_err(|error| io::Error::other(format!("{error:#}")))?;
        }
        Ok(())
    }

    /// Ends the run, whether it is complete or was interrupted.
    pub fn close(mut self, results: &Results) -> Result<()> {
        if results.is_finished() || self.next_snapshot.is_some() || self.journal.is_none() {
            self.snapshot(results)?;
            self.journal.take().map(|_| fs::remove_file(journal_path(&self.path))).transpose()?;
        }
        Ok(())
    }

    fn snapshot(&mut self, results: &Results) -> Result<()> {
        let started = Instant::now();
        OutputFile::create(&self.path)?.commit(|out| results.write(out))?;
        // However large the results grow, rewriting them takes a fiftieth of the run at most.
        self.next_snapshot = Some(Instant::now() + (50 * started.elapsed()).max(Duration::from_secs(1)));
        Ok(())
    }
}
