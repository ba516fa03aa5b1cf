//! The backend: find a solution, rule it out, and search on.
//!
//! The first few solutions are ruled out by a clause each, which leaves the search free to prove that there is no other.
//! Such clauses would pile up, so the rest are listed in order, as a backtracking search does: the digits that led to a
//! solution become assumptions, and the last that has not been is turned into its negation.

use sudoku_core::{Backend, Capabilities, End, Factory, Halt, PrimitiveKind, Puzzle, RuleClass, Search};

use crate::build::Instance;
use crate::cells::Cells;
use crate::engine::{Engine, Moment, Verdict};
use crate::literal::Lit;
use crate::techniques::Settings;
use crate::trace;
use crate::trail::Value;

/// Deriving sums takes about as long as this many conflicts, so the search does not until it has had them.
const CONFLICTS_BEFORE_DERIVING: u64 = 50;

/// The backend `lcg`. Its options are `restarts`, `place`, `causes`, `decay`, `minimise`, `forget`, `block`, `locked` and, for variants,
/// `cages`, `sums`, `automata`, `tallies` and `derive`.
pub fn factory() -> Factory {
    Factory::new(
        "lcg",
        "Lazy clause generation: propagators that give reasons, and clause learning",
        |options| Lcg(Settings::read(options)),
    )
}

struct Lcg(Settings);

impl Backend for Lcg {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete()
            .with_step("a conflict")
            .with_rules(RuleClass::All)
            .with_primitives(PrimitiveKind::ALL)
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        Listing::new(Instance::classic(puzzle, self.0.classic, &search.watch())?, false, search).run(search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let mut listing = match search.unpark() {
            Some(listing) => listing,
            None => {
                let (instance, _) =
                    Instance::variant(search.problem(puzzle)?, &[], self.0.variants, &search.watch())?;
                Listing::new(instance, self.0.variants.derives, search)
            }
        };
        let end = listing.run(search);
        search.park(listing);
        end
    }
}

struct Listing {
    instance: Instance,
    blocked: usize,
    assumptions: Vec<Lit>,
    /// For each assumption, whether its negation has been searched.
    is_flipped: Vec<bool>,
    will_derive: bool,
    /// The effort that the search has been told of.
    effort: u64,
}

impl Listing {
    fn new(instance: Instance, will_derive: bool, search: &mut Search) -> Listing {
        search.add("variables", instance.engine.trail.variable_count() as u64 - 1);
        instance.announce("start", "Each candidate is a variable, true or false.", search);
        Listing {
            instance,
            blocked: 0,
            assumptions: Vec::new(),
            is_flipped: Vec::new(),
            will_derive,
            effort: 0,
        }
    }

    fn run(&mut self, search: &mut Search) -> Result<End, Halt> {
        loop {
            let pause = if self.will_derive { CONFLICTS_BEFORE_DERIVING } else { u64::MAX };
            let Instance { engine, cells, .. } = &mut self.instance;
            let verdict = engine.solve(&self.assumptions, pause, |engine, moment| {
                report(engine, cells, moment, search)?;
                search.exert(engine.effort() - std::mem::replace(&mut self.effort, engine.effort()))
            })?;
            match verdict {
                Verdict::Refuted => return Ok(End::Exhausted),
                Verdict::Paused => {
                    self.will_derive = false;
                    self.instance.derive();
                    self.instance.announce("derive", "The search is not short, so it derives sums.", search);
                    continue;
                }
                Verdict::Denied(place) => self.assumptions.truncate(place + 1),
                Verdict::Solved => {
                    search.poll()?;
                    self.instance.announce("solve", "The rest is forced, and no clause is broken.", search);
                    if search.wants_grids() {
                        search.found(&self.instance.grid())
                    } else {
                        search.found_many(1)
                    }?;
                    if self.blocked < self.instance.engine.techniques.blocked {
                        self.blocked += 1;
                        let solution = self.instance.solution();
                        self.instance.engine.add_clause(solution.into_iter().map(|literal| !literal));
                        continue;
                    }
                    self.assume_solution();
                }
            }
            if !self.flip() {
                return Ok(End::Exhausted);
            }
        }
    }

    /// Adds assumptions until they leave only the solution at hand. They must be digits of cells that it shows: on any
    /// other literal, one solution might lie on both sides.
    fn assume_solution(&mut self) {
        let Instance { engine, cells, .. } = &self.instance;
        let is_shown = |literal| cells.meaning(literal).is_some_and(|(cell, _)| self.instance.is_shown(cell));
        let guesses = (self.assumptions.len()..engine.trail.level())
            .map(|level| engine.trail.literals[engine.trail.end_of(level)]);
        self.assumptions.extend(guesses.take_while(|&guess| is_shown(guess) || is_shown(!guess)));
        if self.assumptions.len() == engine.trail.level() {
            return;
        }
        let solution = self.instance.solution();
        let engine = &mut self.instance.engine;
        engine.back_to(self.assumptions.len());
        for digit in solution {
            if engine.trail.value(digit) == Value::Open {
                self.assumptions.push(digit);
                engine.choose(digit);
                assert!(engine.propagate(), "a solution breaks no rule");
            }
        }
    }

    /// All under the assumptions has been searched. It is false if nothing else is left.
    fn flip(&mut self) -> bool {
        self.is_flipped.resize(self.assumptions.len(), false);
        let Some(last) = self.is_flipped.iter().rposition(|is_flipped| !is_flipped) else { return false };
        self.assumptions.truncate(last + 1);
        self.is_flipped.truncate(last + 1);
        self.assumptions[last] = !self.assumptions[last];
        self.is_flipped[last] = true;
        self.instance.engine.back_to(last);
        true
    }
}

/// Counts a moment against the budget, and traces it.
#[inline]
fn report(engine: &Engine, cells: &Cells, moment: Moment, search: &mut Search) -> Result<(), Halt> {
    match moment {
        Moment::Learnt(_) => search.step()?,
        Moment::Restart => search.add("restarts", 1),
        Moment::Guess(_) => {}
    }
    if search.is_traced() {
        trace::moment(&moment, &engine.trail, cells, search);
    }
    search.poll()
}
