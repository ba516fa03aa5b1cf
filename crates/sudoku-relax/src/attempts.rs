//! What the two methods share: iterating, rounding and restarting.

use sudoku_core::{Cover, Grid, Halt, Options, Rng, Search};

/// A number for each option, and a way to improve them.
pub(crate) trait Relaxation {
    /// Starts afresh.
    fn start(&mut self, rng: &mut Rng);
    /// Updates every number once. Gives whether to go on, which is no use at a fixed point.
    fn iterate(&mut self) -> bool;
    /// Whether an option's number rounds to 1.
    fn is_chosen(&self, option: usize) -> bool;
    fn trace(&self, search: &mut Search);
}

/// How long to try.
#[derive(Clone, Copy)]
pub(crate) struct Attempts {
    pub(crate) restarts: bool,
    patience: u64,
    effort: u64,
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
        if (0..cover.constraints().len()).any(|constraint| cover.options_of(constraint).is_empty()) {
            return Ok(None);
        }
        let patience = self.patience * (cover.options().len() as u64 / 256).max(1);
        let (mut restarts, mut age) = (0, 0);
        for iteration in 0..self.effort * 1_000_000 / cover.options().len().max(64) as u64 {
            search.step()?;
            if cover.options().len() > 10_000 {
                search.poll()?;
            }
            let (is_moving, solution) = (state.iterate(), round(cover, state));
            if search.is_traced() && (search.is_due(iteration) || !is_moving || solution.is_some()) {
                state.trace(search);
            }
            if solution.is_some() || !(is_moving || self.restarts) {
                return Ok(solution);
            }
            age += 1;
            if self.restarts && (!is_moving || age >= patience + patience * restarts / 100) {
                (restarts, age) = (restarts + 1, 0);
                search.add("restarts", 1);
                state.start(search.rng());
            }
        }
        Ok(None)
    }
}

/// The grid of the options that round to 1, if they meet each constraint once.
fn round(cover: &Cover, state: &impl Relaxation) -> Option<Grid> {
    let is_chosen = |&option: &usize| state.is_chosen(option);
    let is_met = |constraint| cover.options_of(constraint).iter().copied().filter(is_chosen).count() == 1;
    (0..cover.constraints().len())
        .all(is_met)
        .then(|| cover.decode((0..cover.options().len()).filter(is_chosen)))
}
