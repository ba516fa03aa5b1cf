//! The backend: encode, solve, block, and solve again.

use sudoku_core::{
    Backend, Batch, Capabilities, End, Factory, Halt, Model, PrimitiveKind, Puzzle, RuleClass, Search, Shape,
};

use crate::cnf::literal;
use crate::engine::{Engine, EngineKind, NO_CADICAL};
use crate::presolve::{Presolve, presolve};
use crate::{AtMostOne, Cnf, Encoding, SumEncoding, trace};

/// Up to this many options, a constraint with one option is assumed and not asserted. varisat would delete
/// each clause that follows from it and log that in the proof, which a short search never repays.
const FEW_OPTIONS: usize = 1000;

const CLAUSES_BETWEEN_POLLS: u64 = 4096;

/// Learnt clauses pile up in a kept solver and slow it down, so it is replaced after this many puzzles.
const PUZZLES_PER_SOLVER: usize = 32;

/// The backend `sat`, with the options `encoding=reduced|minimal|extended`, `amo=pairwise|sequential`,
/// `presolve=off|singles|probing`, `incremental`, `engine=varisat|cadical` and, for
/// variants, `sum=combinations|partial-sums` and `derive`.
pub fn factory() -> Factory {
    Factory::new("sat", "Boolean satisfiability by clause learning, on varisat or CaDiCaL", |options| {
        let encoding = options.choice(
            "encoding",
            &[
                ("reduced", Encoding::Reduced),
                ("minimal", Encoding::Minimal),
                ("extended", Encoding::Extended),
            ],
            "classic: the clauses. What the givens leave open, the bare rules, or the redundant ones too",
        );
        let at_most_one = options.choice(
            "amo",
            &[("pairwise", AtMostOne::Pairwise), ("sequential", AtMostOne::Sequential)],
            "at most one: a clause for each pair, or a sequential counter",
        );
        let presolve = options.choice(
            "presolve",
            &[("off", Presolve::Off), ("singles", Presolve::Singles), ("probing", Presolve::Probing)],
            "classic: propagation before encoding: singles, or also removing each candidate that singles refute",
        );
        let is_incremental = options.switch(
            "incremental",
            false,
            "classic: keep one solver, with the givens as assumptions (`reduced` becomes `extended`); it learns \
             across a batch, so times, and which of several solutions comes first, depend on earlier puzzles",
        );
        let encoding =
            if is_incremental && encoding == Encoding::Reduced { Encoding::Extended } else { encoding };
        let sums = options.choice(
            "sum",
            &[("combinations", SumEncoding::Combinations), ("partial-sums", SumEncoding::PartialSums)],
            "variants: a variable for each combination of a cage, or for each partial sum",
        );
        let derives = Model::derive_option(options, false);
        let engine = options.choice(
            "engine",
            &[("varisat", EngineKind::Varisat), ("cadical", EngineKind::Cadical)],
            "the solver: varisat, in pure Rust, or CaDiCaL, which needs the feature `cadical`",
        );
        if engine == EngineKind::Cadical && !cfg!(feature = "cadical") {
            options.reject(NO_CADICAL);
        }
        Sat { encoding, at_most_one, presolve, is_incremental, sums, derives, engine }
    })
}

struct Sat {
    encoding: Encoding,
    at_most_one: AtMostOne,
    presolve: Presolve,
    is_incremental: bool,
    sums: SumEncoding,
    derives: bool,
    engine: EngineKind,
}

/// A solver that holds the rules of a shape. It is not `Send`, so it lives within one call.
struct Kept {
    engine: Box<dyn Engine>,
    shape: Shape,
    puzzles: usize,
}

impl Backend for Sat {
    fn capabilities(&self) -> Capabilities {
        let classic = Capabilities::complete().with_step("a conflict").with_engine(self.engine.name());
        if self.encoding == Encoding::Reduced && self.presolve == Presolve::Off {
            classic.with_rules(RuleClass::All).with_primitives(PrimitiveKind::ALL)
        } else {
            classic
                .with_advice("it takes a variant only with `encoding=reduced,presolve=off,incremental=off`")
        }
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.run(puzzle, search, &mut None)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let mut problem = search.problem(puzzle)?;
        if self.derives {
            problem.derive();
        }
        let cnf = Cnf::watched(&problem, self.at_most_one, self.sums, Some(search.watch()))?;
        search.add("variables", cnf.variable_count() as u64);
        enumerate(&mut *load_rules(self.engine, &cnf, search)?, puzzle, &cnf, None, search)
    }

    fn search_batch(&mut self, batch: &mut Batch) {
        let mut kept = None;
        while let Some(mut job) = batch.take() {
            let end = self.run(job.puzzle(), job.search(), &mut kept);
            // An engine that was stopped, while loading or while solving, cannot be used again.
            if end.as_ref().is_err_and(|halt| !halt.is_satisfied()) {
                kept = None;
            }
            batch.finish(job, end);
        }
    }
}

impl Sat {
    fn run(&self, puzzle: &Puzzle, search: &mut Search, kept: &mut Option<Kept>) -> Result<End, Halt> {
        let cnf = if self.presolve == Presolve::Off {
            Cnf::new(puzzle, self.encoding, self.at_most_one)
        } else {
            let Some(smaller) = presolve(puzzle, self.presolve, search)? else { return Ok(End::Exhausted) };
            Cnf::new(&smaller, self.encoding, self.at_most_one)
        };
        search.add("variables", cnf.variable_count() as u64);
        if !self.is_incremental {
            let mut engine = load_rules(self.engine, &cnf, search)?;
            for unit in cnf.units() {
                engine.add_clause(&[unit]);
            }
            search.add("clauses", cnf.cover().fixed().len() as u64);
            return enumerate(&mut *engine, puzzle, &cnf, None, search);
        }

        let shape = puzzle.shape();
        kept.take_if(|kept| kept.shape != shape || kept.puzzles == PUZZLES_PER_SOLVER);
        let Kept { engine, puzzles, .. } = match kept {
            Some(kept) => kept,
            None => kept.insert(Kept { engine: load_rules(self.engine, &cnf, search)?, shape, puzzles: 0 }),
        };
        engine.follow(search);
        // This puzzle's blocking clauses bind only while its own guard is assumed.
        *puzzles += 1;
        let guard = (cnf.variable_count() + *puzzles) as isize;
        let retired = (1..*puzzles as isize).map(|age| -(guard - age));
        engine.assume(&retired.chain([guard]).chain(cnf.units()).collect::<Vec<_>>());
        enumerate(&mut **engine, puzzle, &cnf, Some(guard), search)
    }
}

fn load_rules(kind: EngineKind, cnf: &Cnf, search: &mut Search) -> Result<Box<dyn Engine>, Halt> {
    let mut engine = kind.start(search)?;
    let assumes_units = kind == EngineKind::Varisat && cnf.cover().options().len() <= FEW_OPTIONS;
    let mut units = Vec::new();
    let mut clauses = 0;
    let loaded = cnf.try_for_each_rule(&mut |clause| {
        match *clause {
            [unit] if assumes_units => units.push(unit),
            _ => engine.add_clause(clause),
        }
        clauses += 1;
        if clauses % CLAUSES_BETWEEN_POLLS == 0 { search.poll() } else { Ok(()) }
    });
    engine.assume(&units);
    search.add("clauses", clauses);
    if search.is_traced() {
        trace::encoded(cnf.cover(), cnf.variable_count(), clauses, kind, search);
    }
    loaded.map(|()| engine)
}

fn enumerate(
    engine: &mut dyn Engine,
    puzzle: &Puzzle,
    cnf: &Cnf,
    guard: Option<isize>,
    search: &mut Search,
) -> Result<End, Halt> {
    let options = cnf.cover().options();
    loop {
        search.poll()?;
        search.add("solves", 1);
        let chosen = engine.solve(cnf.cover(), search)?;
        trace::solved(cnf.cover(), chosen.as_deref(), search);
        let Some(chosen) = chosen else { return Ok(End::Exhausted) };
        let grid = cnf.cover().decode(chosen.iter().copied());
        puzzle
            .verify(&grid)
            .map_err(|fault| Halt::failed(format!("the engine gave a wrong model: {fault}")))?;
        search.found(&grid)?;

        let is_blank = |cell| cnf.cover().is_shown(cell) && puzzle.givens().get(cell).is_none();
        let blanks = chosen.into_iter().filter(|&option| is_blank(options[option].cell()));
        let blocking = blanks.map(|option| literal(option, false)).chain(guard.map(|guard| -guard));
        engine.add_clause(&blocking.collect::<Vec<_>>());
    }
}
