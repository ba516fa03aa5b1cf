//! What the two methods share: iterating, rounding and restarting.

use sudoku_core::{Candidate, Cover, Grid, Halt, Options, Rng, Search};

/// `patience` is for this many variables, which is about a hard 9x9.
const VARIABLES_PER_PATIENCE: u64 = 256;

/// An iteration over very few variables still takes time, so it is charged for this many.
const LEAST_CHARGE: u64 = 64;

/// With more variables than this, an iteration is long enough to read the clock after each.
const SLOW_ITERATION: u64 = 10_000;

/// A snapshot leaves out the numbers below this, which are most of them.
const LEAST_SHOWN: f64 = 0.01;

/// A number for each option, and a way to improve them.
pub(crate) trait Relaxation {
    /// Starts afresh.
    fn start(&mut self, rng: &mut Rng);
    /// Updates every number once. Gives whether to go on, which is no use at a fixed point.
    fn iterate(&mut self) -> bool;
    /// Whether an option's number rounds to 1.
    fn is_chosen(&self, option: usize) -> bool;
    /// An option's number, from 0 to 1.
    fn probability(&self, option: usize) -> f64;
    /// What a trace says of the state.
    fn measures(&self) -> Vec<(&'static str, f64)>;
}

/// How long to try.
#[derive(Clone, Copy)]
pub(crate) struct Attempts {
    pub(crate) restarts: bool,
    patience: u64,
    effort: u64,
    snapshots: bool,
}

impl Attempts {
    pub(crate) fn new(options: &mut Options) -> Attempts {
        Attempts {
            restarts: options.switch(
                "restarts",
                true,
                "start afresh when stuck; if off, keep to one attempt",
            ),
            patience: options.number(
                "patience",
                300,
                1..=1_000_000_000,
                "the iterations of the first attempt, for each 256 variables; a restart adds 1%",
            ),
            effort: options.number(
                "effort",
                600,
                1..=1_000_000_000,
                "give up after this many million updates",
            ),
            snapshots: options.switch(
                "snapshots",
                false,
                "put the numbers in a trace, before each iteration's event",
            ),
        }
    }

    /// Iterates until the state rounds to a solution, or the effort is spent.
    pub(crate) fn run(
        self,
        cover: &Cover,
        state: &mut impl Relaxation,
        search: &mut Search,
    ) -> Result<Option<Grid>, Halt> {
        search.add("restarts", 0);
        state.start(search.rng());
        // With a constraint that has no option, no rounding can succeed.
        if (0..cover.required()).any(|constraint| cover.options_of(constraint).is_empty()) {
            return Ok(None);
        }
        let variables = cover.options().len() as u64;
        let patience = self.patience * (variables / VARIABLES_PER_PATIENCE).max(1);
        let mut restarts = 0;
        let mut age = 0;
        for iteration in 0..self.effort * 1_000_000 / variables.max(LEAST_CHARGE) {
            search.step()?;
            if variables > SLOW_ITERATION {
                search.poll()?;
            }
            let is_moving = state.iterate();
            let solution = round(cover, state);
            let is_last = solution.is_some() || !(is_moving || self.restarts);
            if search.is_traced() && (is_last || !search.skips("iteration")) {
                self.trace(iteration + 1, cover, state, search);
            }
            if let Some(grid) = &solution {
                search.show("round", &[], |scene, _| {
                    scene.grid = grid.clone();
                    scene.text =
                        "It rounds each number to 0 or 1, and for the first time that breaks no rule.".into();
                });
            }
            if is_last {
                return Ok(solution);
            }
            age += 1;
            if self.restarts && (!is_moving || age >= patience + patience * restarts / 100) {
                restarts += 1;
                age = 0;
                search.add("restarts", 1);
                state.start(search.rng());
                if !search.skips("restart") {
                    search.show("restart", &[], |scene, _| {
                        scene.shares = self.shares(cover, state);
                        let why = if is_moving { "has taken too long" } else { "has come to rest" };
                        scene.text = format!("Attempt {restarts} {why} unsolved, so it starts afresh.");
                    });
                }
            }
        }
        Ok(None)
    }

    #[cold]
    fn trace(self, iteration: u64, cover: &Cover, state: &impl Relaxation, search: &mut Search) {
        let shares = self.shares(cover, state);
        for &(candidate, probability) in &shares {
            let (cell, digit) = (candidate.cell() as f64, candidate.digit() as f64);
            search.trace("probability", &[("cell", cell), ("digit", digit), ("probability", probability)]);
        }
        let measures = state.measures();
        search.show("iteration", &measures, |scene, _| {
            let words: Vec<String> =
                measures.iter().map(|(name, value)| format!("the {name} is {value:.3}")).collect();
            scene.shares = shares;
            scene.text = format!("After iteration {iteration}, {}.", words.join(" and "));
        });
    }

    /// The numbers that a snapshot shows, if snapshots are on.
    fn shares(self, cover: &Cover, state: &impl Relaxation) -> Vec<(Candidate, f64)> {
        if !self.snapshots {
            return Vec::new();
        }
        let all = cover.options().iter().enumerate().map(|(option, &own)| (own, state.probability(option)));
        all.filter(|&(candidate, share)| share >= LEAST_SHOWN && cover.is_shown(candidate.cell())).collect()
    }
}

/// The grid of the options that round to 1, if they keep every constraint.
fn round(cover: &Cover, state: &impl Relaxation) -> Option<Grid> {
    let is_chosen = |&option: &usize| state.is_chosen(option);
    let is_met = |constraint| match cover.options_of(constraint).iter().copied().filter(is_chosen).count() {
        0 => constraint >= cover.required(),
        chosen => chosen == 1,
    };
    (0..cover.constraints().len())
        .all(is_met)
        .then(|| cover.decode((0..cover.options().len()).filter(is_chosen)))
}
