//! The outside engines that enter by name alone.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use sha2::{Digest, Sha256};
use sudoku_core::Error;
use tempfile::TempDir;

use crate::invalid;
use crate::outside::process::quoted;

/// How to run an engine. Its commands run in a folder of their own.
#[derive(Debug)]
pub(crate) struct Engine {
    pub(crate) format: &'static str,
    pub(crate) version: Option<String>,
    /// What must be done first, outside the timer.
    pub(crate) before: Option<String>,
    pub(crate) command: String,
    /// What makes an answer of its solution, outside the timer. It prints only the cells that flattening left open.
    pub(crate) after: Option<&'static str>,
    pub(crate) flattened: Flattened,
}

/// The folders of flattened models, by the models' hashes. Flattening takes longer than most searches, and each round
/// would repeat it.
#[derive(Debug, Default)]
pub(crate) struct Flattened(Mutex<HashMap<Vec<u8>, Arc<TempDir>>>);

impl Flattened {
    /// A large model takes some megabytes of disk.
    const MOST: usize = 500;

    pub(crate) fn get(&self, model: &[u8]) -> Option<Arc<TempDir>> {
        self.0.lock().ok()?.get(&Sha256::digest(model)[..]).cloned()
    }

    pub(crate) fn keep(&self, model: &[u8], folder: &Arc<TempDir>) {
        let Ok(mut folders) = self.0.lock() else { return };
        if folders.len() == Flattened::MOST {
            folders.clear();
        }
        folders.insert(Sha256::digest(model).to_vec(), folder.clone());
    }
}

/// An engine that reads our model itself.
struct Program {
    name: &'static str,
    format: &'static str,
    arguments: &'static str,
    /// The argument on which it prints its version.
    version: Option<&'static str>,
}

/// Each with its default search, on one thread, and with no time limit of its own: the harness stops it. To MiniSat the
/// seed 0 is an error, and to CBC the time of day.
const PROGRAMS: [Program; 6] = [
    Program {
        name: "cadical",
        format: "dimacs",
        arguments: "-q --seed={seed} {model}",
        version: Some("--version"),
    },
    Program {
        name: "kissat",
        format: "dimacs",
        arguments: "-q --seed={seed} {model}",
        version: Some("--version"),
    },
    Program {
        name: "minisat",
        format: "dimacs",
        arguments: "-verb=0 -rnd-seed=$(({seed} + 1)) {model} {answer}",
        version: None,
    },
    Program {
        name: "cbc",
        format: "reduced-lp",
        arguments: "{model} randomSeed $(({seed} + 1)) randomCbcSeed $(({seed} + 1)) solve solution {answer}",
        version: Some("-quit"),
    },
    Program {
        name: "highs",
        format: "reduced-lp",
        arguments: "{model} --options_file options --random_seed {seed} --solution_file {answer}",
        version: Some("--version"),
    },
    Program {
        name: "glpsol",
        format: "reduced-lp",
        arguments: "--lp {model} --seed {seed} -o {answer}",
        version: Some("--version"),
    },
];

/// Before version 1.15, HiGHS takes the number of its threads only from a file.
const HIGHS_OPTIONS: &str = "echo 'threads = 1' > options";

/// An engine that reads FlatZinc, which MiniZinc makes of our model for it.
struct Flat {
    name: &'static str,
    /// How the names end under which MiniZinc may know it.
    ids: &'static [&'static str],
    arguments: &'static str,
}

/// With `-f`, a solver that learns follows its own activities.
const FLAT: [Flat; 3] = [
    Flat { name: "gecode", ids: &["gecode"], arguments: "-r {seed}" },
    Flat { name: "chuffed", ids: &["chuffed"], arguments: "-f -r $(({seed} + 1))" },
    Flat { name: "cp-sat", ids: &["cp-sat", "sat", "or-tools"], arguments: "-f -p 1 -r {seed}" },
];

/// The library of Gecode 6.2 has these under names that MiniZinc no longer looks for. Without this, each would be broken
/// into small constraints, and Gecode's own propagators would go unused.
const GECODE_6_2_GLOBALS: &str = "\
echo 'include \"all_different_int.mzn\";
predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);' > fzn_all_different_int.mzn
echo 'include \"table_int.mzn\";
predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) = table_int(x, t);' > fzn_table_int.mzn
";

impl Engine {
    pub(crate) fn installed(name: &str) -> Result<Engine, Error> {
        if let Some(program) = PROGRAMS.iter().find(|program| program.name == name) {
            return program.engine();
        }
        if let Some(flat) = FLAT.iter().find(|flat| flat.name == name) {
            return flat.engine();
        }
        let names = [&PROGRAMS.map(|program| program.name)[..], &FLAT.map(|flat| flat.name)].concat();
        Err(invalid(format!("`{name}` is not NAME=COMMAND, nor one of the engines {}", names.join(", "))))
    }
}

impl Program {
    fn engine(&self) -> Result<Engine, Error> {
        require_installed(self.name)?;
        Ok(Engine {
            format: self.format,
            version: self.version.and_then(|argument| version_in(&printed(self.name, argument))),
            before: (self.name == "highs").then(|| HIGHS_OPTIONS.into()),
            command: format!("exec {} {}", self.name, self.arguments),
            after: None,
            flattened: Flattened::default(),
        })
    }
}

impl Flat {
    fn engine(&self) -> Result<Engine, Error> {
        require_installed("minizinc")?;
        let solvers: Vec<Value> =
            serde_json::from_str(&printed("minizinc", "--solvers-json")).unwrap_or_default();
        let usable = solvers.iter().filter_map(|solver| {
            Some((
                solver["id"].as_str()?,
                solver["version"].as_str()?,
                solver["extraInfo"]["executable"].as_str()?,
            ))
        });
        let (id, version, program) = usable
            .into_iter()
            .find(|(id, ..)| id.rsplit('.').next().is_some_and(|last| self.ids.contains(&last)))
            .ok_or_else(|| {
                invalid(format!("MiniZinc has no solver `{}`: see `minizinc --solvers`", self.name))
            })?;

        let globals =
            if self.name == "gecode" && version.starts_with("6.2") { GECODE_6_2_GLOBALS } else { "" };
        let minizinc = version_in(&printed("minizinc", "--version")).unwrap_or_default();
        Ok(Engine {
            format: "minizinc",
            version: Some(format!("{version} with MiniZinc {minizinc}")),
            before: Some(format!("{globals}minizinc --compile -I . --solver {} {{model}}", quoted(id))),
            command: format!("exec {} {} model.fzn", quoted(program), self.arguments),
            after: Some("minizinc --ozn-file model.ozn"),
            flattened: Flattened::default(),
        })
    }
}

fn require_installed(program: &str) -> Result<(), Error> {
    let absent = |_| invalid(format!("`{program}` is not installed: it is in no folder of the PATH"));
    which::which(program).map(drop).map_err(absent)
}

fn printed(program: &str, argument: &str) -> String {
    let output = Command::new(program).arg(argument).stdin(Stdio::null()).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into()).unwrap_or_default()
}

/// The first word with a digit in it.
fn version_in(banner: &str) -> Option<String> {
    banner.split_whitespace().find(|word| word.contains(|it: char| it.is_ascii_digit())).map(Into::into)
}
