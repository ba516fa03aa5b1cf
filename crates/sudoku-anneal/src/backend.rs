//! The schedule, and the loop that follows it.

use sudoku_core::{
    Backend, Capabilities, End, Factory, Halt, Options, PrimitiveKind, Puzzle, RuleClass, Search,
};

use crate::metropolis::{Landscape, Metropolis};
use crate::state::State;
use crate::variant::VariantState;

/// A sweep of very few moves still takes time to set up, so it is charged for this many.
const LEAST_CHARGE: u64 = 64;

/// The backend `anneal`, with the options `schedule`, `hot`, `cold`, `sweeps`, `reheats`, `candidates`,
/// `effort` and `snapshots`.
pub fn factory() -> Factory {
    Factory::new("anneal", "Simulated annealing over permutations of the boxes", Anneal::new)
}

#[derive(Clone, Copy)]
enum Schedule {
    Geometric,
    Linear,
}

struct Anneal {
    schedule: Schedule,
    hot: f64,
    cold: f64,
    sweeps: u64,
    reheats: bool,
    candidates: bool,
    effort: u64,
    snapshots: bool,
}

#[derive(Default)]
struct Counters {
    sweeps: u64,
    swaps: u64,
    reheats: u64,
}

impl Anneal {
    fn new(options: &mut Options) -> Anneal {
        let schedules = [("geometric", Schedule::Geometric), ("linear", Schedule::Linear)];
        let anneal = Anneal {
            schedule: options.choice("schedule", &schedules, "how the temperature falls"),
            hot: options.number("hot", 0.42, 0.01..=100.0, "the temperature at which a cooling starts"),
            cold: options.number("cold", 0.26, 0.01..=100.0, "the temperature at which it ends"),
            sweeps: options.number("sweeps", 2000, 1..=1_000_000_000, "the length of a cooling"),
            reheats: options.switch("reheats", true, "cool again and again; if off, give up after once"),
            candidates: options.switch(
                "candidates",
                true,
                "limit moves to the candidates that the givens leave; if off, classic only",
            ),
            effort: options.number("effort", 400, 1..=1_000_000_000, "give up after this many million moves"),
            snapshots: options.switch(
                "snapshots",
                false,
                "put the grid in a trace, before each sweep's event",
            ),
        };
        if anneal.cold > anneal.hot {
            options.reject(format!("`cold` ({}) cannot be above `hot` ({})", anneal.cold, anneal.hot));
        }
        anneal
    }

    fn temperature(&self, sweep: u64) -> f64 {
        let progress = (sweep % self.sweeps) as f64 / self.sweeps as f64;
        match self.schedule {
            Schedule::Geometric => self.hot * (self.cold / self.hot).powf(progress),
            Schedule::Linear => self.hot + (self.cold - self.hot) * progress,
        }
    }

    fn run(&self, mut state: impl Landscape, search: &mut Search) -> Result<End, Halt> {
        let mut counters = Counters::default();
        let end = self.anneal(&mut state, search, &mut counters);
        search.add("sweeps", counters.sweeps);
        search.add("swaps", counters.swaps);
        search.add("reheats", counters.reheats);
        end.map(|()| End::GaveUp)
    }

    fn anneal(
        &self,
        state: &mut impl Landscape,
        search: &mut Search,
        counters: &mut Counters,
    ) -> Result<(), Halt> {
        let moves = state.move_count() as u64;
        let affordable = self.effort * 1_000_000 / moves.max(LEAST_CHARGE);
        let last = if self.reheats { affordable } else { affordable.min(self.sweeps) };
        for sweep in 0..=last {
            let temperature = self.temperature(sweep);
            let is_last = state.energy() == 0 || sweep == last || moves == 0;
            if search.is_traced() {
                self.trace(state, sweep, is_last, search);
            }
            if state.energy() == 0 {
                return search.found(&state.grid());
            }
            if is_last {
                break;
            }
            search.steps(moves)?;
            counters.reheats = sweep / self.sweeps;
            counters.sweeps += 1;
            counters.swaps += state.sweep(&Metropolis::at(temperature), search.rng());
        }
        Ok(())
    }

    /// Shows the state after so many sweeps.
    #[cold]
    fn trace(&self, state: &impl Landscape, sweep: u64, is_last: bool, search: &mut Search) {
        let is_reheated = !is_last && sweep > 0 && sweep.is_multiple_of(self.sweeps);
        if is_reheated && !search.skips("reheat") {
            let opening =
                format!("A cooling has ended unsolved, so it heats the same grid to {} again.", self.hot);
            show("reheat", opening, self.hot, state, search);
        }
        if !is_last && search.skips("sweep") {
            return;
        }
        if self.snapshots {
            for (cell, digit) in state.grid().filled() {
                search.trace("digit", &[("cell", cell as f64), ("digit", digit as f64)]);
            }
        }
        let temperature = self.temperature(sweep);
        let opening = match sweep {
            0 => "The digits are dealt at random.".into(),
            _ => format!("Sweep {sweep} is done, and the temperature is {temperature:.3}."),
        };
        show("sweep", opening, temperature, state, search);
    }
}

fn show(kind: &'static str, opening: String, temperature: f64, state: &impl Landscape, search: &mut Search) {
    let energy = state.energy();
    search.show(kind, &[("energy", energy.into()), ("temperature", temperature)], |scene, names| {
        let wrong_sums = state.wrong_sums();
        scene.grid = state.grid();
        scene.area = wrong_sums.concat();
        scene.text = match wrong_sums.len() {
            0 => format!("{opening} The energy is {energy}."),
            sums => format!("{opening} The energy is {energy}, with {}.", names.count(sums, "wrong sum")),
        };
    });
}

impl Backend for Anneal {
    fn capabilities(&self) -> Capabilities {
        let classic = Capabilities::incomplete().with_step("a move offered");
        if !self.candidates {
            return classic;
        }
        classic
            .with_rules(RuleClass::Cages)
            .with_primitives(&[PrimitiveKind::Distinct, PrimitiveKind::Equation])
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let allowed = || (0..puzzle.shape().cell_count()).map(|cell| puzzle.allowed(cell)).collect();
        let candidates = if self.candidates { puzzle.candidates() } else { allowed() };
        self.run(State::deal(puzzle, &candidates, search.rng()), search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let problem = search.problem(puzzle)?;
        self.run(VariantState::deal(puzzle, &problem, search.rng()), search)
    }
}
