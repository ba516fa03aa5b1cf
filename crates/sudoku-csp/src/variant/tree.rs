//! Depth-first search. A guess leaves a cell some of its digits, and the branch that waits leaves it the others.

use std::sync::Arc;

use sudoku_core::{End, Halt, Pool, Problem, Search, luby};
use sudoku_prune::Domains;
use sudoku_prune::mask::least;

use super::board::State;
use super::choice::{Chooser, Guess};
use super::network::Network;
use super::trace::Narrator;
use super::{Derive, Techniques};

const LEAVES_PER_ROUND: u64 = 100;

/// Deriving sums takes about as long as this many leaves, so a lazy search does not until it has had them.
const LEAVES_BEFORE_DERIVING: u64 = 2 * LEAVES_PER_ROUND;

/// The first guesses matter most, and are made when the weights know least. So the search starts again after each of
/// its first so many rounds, unless it has found a solution.
const WARM_UPS: u64 = 10;

/// A search that lasts this many leaves is worth starting threads for.
const LEAVES_BEFORE_SHARING: u64 = (WARM_UPS + 1) * LEAVES_PER_ROUND;

/// The derived sums that rest get another trial after this many leaves.
const LEAVES_PER_REST: u64 = 200;

/// A guess that waits to be tried in a state.
#[derive(Clone)]
struct Branch<const W: usize> {
    state: State<W>,
    guess: Guess,
}

impl<const W: usize> Branch<W> {
    /// The branch that rules nothing out.
    fn whole(state: &State<W>) -> Self {
        Branch { state: state.clone(), guess: Guess::VOID }
    }
}

#[derive(Clone)]
struct Explorer<const W: usize> {
    problem: Arc<Problem>,
    network: Network<W>,
    chooser: Chooser<W>,
    techniques: Techniques,
    root: Branch<W>,
    pending: Vec<Branch<W>>,
    /// The descents that have ended, in a conflict or a solution.
    leaves: u64,
    restarts: u64,
    /// The leaves before the last of those.
    last_restart: u64,
    has_found: bool,
}

/// An explorer of any width. It can be stopped between two descents, and taken up again.
pub(super) trait Resumable: Send {
    fn resume(&mut self, search: &mut Search) -> Result<End, Halt>;
}

impl<const W: usize> Resumable for Explorer<W> {
    fn resume(&mut self, search: &mut Search) -> Result<End, Halt> {
        self.run(search)
    }
}

pub(super) fn start<const W: usize>(
    problem: Problem,
    techniques: Techniques,
    search: &mut Search,
) -> Result<Box<dyn Resumable>, Halt> {
    Ok(Box::new(Explorer::<W>::new(Arc::new(problem), techniques, search)?))
}

pub(super) fn resume(mut explorer: Box<dyn Resumable>, search: &mut Search) -> Result<End, Halt> {
    let end = explorer.resume(search);
    search.park(explorer);
    end
}

impl<const W: usize> Explorer<W> {
    fn new(problem: Arc<Problem>, techniques: Techniques, search: &mut Search) -> Result<Self, Halt> {
        let derived = if techniques.derive == Derive::On { problem.derived_equations() } else { Vec::new() };
        search.add("equations", (problem.equations().count() + derived.len()) as u64);
        let mut network = Network::new(&problem, &derived, techniques);
        if search.is_traced() {
            let text = "Each blank cell has the candidates that the givens leave.";
            Narrator::new(&problem, &network.board.state, 0, search).announce("start", text);
        }
        let is_possible = network.propagate(&problem, 0, search)?.is_ok();
        let root = Branch::whole(&network.board.state);
        Ok(Explorer {
            chooser: Chooser::new(&problem, &derived, techniques),
            problem,
            techniques,
            network,
            pending: if is_possible { vec![root.clone()] } else { Vec::new() },
            root,
            leaves: 0,
            restarts: 0,
            last_restart: 0,
            has_found: false,
        })
    }

    /// Searches in rounds, between which it may derive sums, start again, or call in other threads.
    fn run(&mut self, search: &mut Search) -> Result<End, Halt> {
        loop {
            let end_of_round = (self.leaves + 1).next_multiple_of(LEAVES_PER_ROUND);
            self.work(search, |explorer| explorer.leaves >= end_of_round)?;
            if self.pending.is_empty() {
                return Ok(End::Exhausted);
            }
            let is_time_to_derive =
                self.techniques.derive == Derive::Lazy && self.leaves == LEAVES_BEFORE_DERIVING;
            if is_time_to_derive && !self.derive(search)? {
                return Ok(End::Exhausted);
            }
            if self.is_time_to_restart() {
                self.restarts += 1;
                self.last_restart = self.leaves;
                self.pending = vec![self.root.clone()];
                self.announce(
                    "restart",
                    "It drops every guess, and starts again where conflicts have been.",
                    search,
                );
            }
            if self.leaves >= LEAVES_BEFORE_SHARING && search.threads() > 1 {
                let branches = std::mem::take(&mut self.pending);
                return search.share(branches, vec![self.clone(); search.threads()], Explorer::work_for);
            }
        }
    }

    /// Traces something that happens at the root.
    fn announce(&self, kind: &'static str, text: &str, search: &mut Search) {
        if search.is_traced() {
            Narrator::new(&self.problem, &self.root.state, 0, search).announce(kind, text);
        }
    }

    fn is_time_to_restart(&self) -> bool {
        let warm_ups = if self.techniques.weights { WARM_UPS } else { 0 };
        let rounds = (self.leaves - self.last_restart) / LEAVES_PER_ROUND;
        // Another run would find the same solutions again.
        !self.has_found
            && (self.restarts < warm_ups
                || self.techniques.restarts && rounds >= luby(self.restarts - warm_ups + 1))
    }

    /// Adds the derived sums in mid-search, and applies them to the root. It is false if that leaves no solution.
    fn derive(&mut self, search: &mut Search) -> Result<bool, Halt> {
        let derived = self.problem.derived_equations();
        search.add("equations", derived.len() as u64);
        self.network.add_derived(&self.problem, &derived);
        self.chooser.weigh_sums(&derived);
        self.network.board.restore(&self.root.state);
        self.network.board.touch_all();
        self.announce(
            "derive",
            "The search is not short, so it derives sums, and tries them under no guess.",
            search,
        );
        let is_possible = self.network.propagate(&self.problem, 0, search)?.is_ok();
        self.root = Branch::whole(&self.network.board.state);
        Ok(is_possible)
    }

    /// Searches one branch, and gives the oldest of its own to any thread that has none.
    fn work_for(
        &mut self,
        branch: Branch<W>,
        pool: &Pool<Branch<W>>,
        search: &mut Search,
    ) -> Result<End, Halt> {
        self.pending = vec![branch];
        loop {
            self.work(search, |explorer| explorer.pending.len() > 1 && pool.is_hungry())?;
            if self.pending.is_empty() {
                return Ok(End::Exhausted);
            }
            pool.give(self.pending.remove(0));
        }
    }

    /// Searches the pending branches until none is left, or until it `should_pause`.
    fn work(&mut self, search: &mut Search, should_pause: impl Fn(&Self) -> bool) -> Result<(), Halt> {
        let before = self.leaves;
        let mut result = Ok(());
        while result.is_ok() && !should_pause(self) && !self.pending.is_empty() {
            result = search.exert(self.network.take_effort()).and_then(|()| self.descend(search));
        }
        search.add("backtracks", self.leaves - before);
        result
    }

    /// Takes up the latest branch, and guesses on until a conflict or a solution.
    fn descend(&mut self, search: &mut Search) -> Result<(), Halt> {
        let Some(Branch { state, mut guess }) = self.pending.pop() else { return Ok(()) };
        if search.is_traced() && guess != Guess::VOID {
            Narrator::new(&self.problem, &state, self.pending.len() + 1, search).backtrack(guess);
        }
        self.network.board.restore(&state);
        loop {
            let was_open = self.network.board.state.open();
            if self.network.board.keep(guess.cell, guess.digits).is_err()
                || self.network.propagate(&self.problem, self.pending.len(), search)?.is_err()
            {
                let board = &self.network.board;
                self.chooser.blame(board, was_open - board.state.open(), self.network.last_scope());
                break;
            }
            let state = &self.network.board.state;
            let Some(next) = self.chooser.choose(&self.network.board) else {
                self.has_found = true;
                if search.wants_grids() {
                    search.found(&self.problem.grid(|cell| least(state.digits(cell as u16)) as usize))
                } else {
                    search.found_many(1)
                }?;
                break;
            };
            search.step()?;
            self.pending.push(Branch { state: state.clone(), guess: Guess { digits: !next.digits, ..next } });
            if search.is_traced() {
                Narrator::new(&self.problem, state, self.pending.len(), search).guess(next);
            }
            guess = next;
        }
        self.leaves += 1;
        if self.leaves.is_multiple_of(LEAVES_PER_REST) {
            self.network.roster.wake_all();
        }
        Ok(())
    }
}
