//! The depth-first search, and its restarts.

use sudoku_core::{
    Backend, Capabilities, End, Factory, Halt, PrimitiveKind, Puzzle, Rng, RuleClass, Search, luby,
};

use crate::domains::{Domains, Mark, Pair};
use crate::order::{ValueOrder, VariableOrder};
use crate::propagate::{Propagation, Tally};
use crate::trace::{Deed, Narrator, Witness};
use crate::variant::Techniques;

/// The backtracks that one unit of the Luby sequence allows.
const RESTART_UNIT: u64 = 64;

/// The backend `csp`. Its options are `var=mrv|first|mrv-random`, `val=ascending|lcv|random`, `dual`,
/// `restarts`, the [rules](crate) and, for variants, `derive`, `rest`, `sums`, `weights` and `halves`.
pub fn csp() -> Factory {
    use {ValueOrder as Val, VariableOrder as Var};
    Factory::new("csp", "Depth-first search over domains, with constraint propagation", |options| {
        let var = options.choice(
            "var",
            &[("mrv", Var::Mrv), ("first", Var::First), ("mrv-random", Var::MrvRandom)],
            "classic: the cell to guess: the first with the fewest digits, the first open one, any with the fewest",
        );
        let val = options.choice(
            "val",
            &[("ascending", Val::Ascending), ("lcv", Val::Lcv), ("random", Val::Random)],
            "classic: the digit to try first: the lowest, the one that constrains its peers least, or any",
        );
        let dual = options.switch(
            "dual",
            true,
            "let `mrv` guess among a digit's places in a house, if they are fewer than any cell's digits",
        );
        let rules = Propagation::read(options);
        let restarts = options.switch(
            "restarts",
            false,
            "until the first solution, start again on the Luby schedule, with random choices or a variant's weights",
        );
        let variants = Techniques::read(options, &rules, dual, restarts);
        Csp { var, val, dual, rules, restarts, variants, domains: None }
    })
}

struct Csp {
    var: VariableOrder,
    val: ValueOrder,
    dual: bool,
    rules: Propagation,
    restarts: bool,
    variants: Techniques,
    /// Kept for the next puzzle of the same shape.
    domains: Option<Domains>,
}

#[derive(Default)]
struct Work {
    backtracks: u64,
    restarts: u64,
    tally: Tally,
}

impl Backend for Csp {
    fn capabilities(&self) -> Capabilities {
        let classic = Capabilities::complete().with_step("a guess");
        let has_usual_order = matches!((self.var, self.val), (VariableOrder::Mrv, ValueOrder::Ascending));
        if has_usual_order && self.rules.suit_variants() {
            classic.with_rules(RuleClass::All).with_primitives(PrimitiveKind::ALL)
        } else {
            classic.with_advice(
                "it takes a variant only with the defaults of var, val, arc, naked-sets and hidden-sets",
            )
        }
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.variants.search(puzzle, search)
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let kept = self.domains.take().filter(|domains| domains.shape() == puzzle.shape());
        let mut domains = kept.unwrap_or_else(|| Domains::new(puzzle.shape()));
        let mut work = Work::default();
        domains.load(puzzle);
        let end = if search.is_traced() {
            let mut narrator = Narrator::new(&domains);
            self.explore(&mut domains, &mut work, search, &mut narrator)
        } else {
            self.explore(&mut domains, &mut work, search, &mut ())
        };
        self.domains = Some(domains);
        search.add("backtracks", work.backtracks);
        if self.restarts {
            search.add("restarts", work.restarts);
        }
        self.rules.report(&work.tally, search);
        end
    }
}

impl Csp {
    fn explore(
        &self,
        domains: &mut Domains,
        work: &mut Work,
        search: &mut Search,
        witness: &mut impl Witness,
    ) -> Result<End, Halt> {
        let rules = self.rules;
        let mut var = self.var;
        let mut val = self.val;
        let mut restart_at = if self.restarts { RESTART_UNIT } else { u64::MAX };
        let mut guesses: Vec<(Pair, Mark)> = Vec::new();
        let mut is_consistent = true;
        witness.saw(Deed::Start, domains, search);
        loop {
            if is_consistent && rules.propagate(domains, &mut work.tally, search, witness)? {
                if let Some(&(_, root)) = guesses.first().filter(|_| work.backtracks >= restart_at) {
                    // Digits that were refuted under no guess stay removed.
                    domains.undo(root);
                    guesses.clear();
                    var = var.randomised();
                    val = val.randomised();
                    work.restarts += 1;
                    restart_at = work.backtracks + RESTART_UNIT * luby(work.restarts + 1);
                    witness.saw(Deed::Restart, domains, search);
                }
                if let Some(variable) = self.choose(var, domains, search.rng()) {
                    search.step()?;
                    let pair = val.choose(domains, variable, search.rng());
                    guesses.push((pair, domains.mark()));
                    is_consistent = rules.assign(domains, pair);
                    witness.saw(Deed::Guess { set: variable, pair }, domains, search);
                    if !is_consistent {
                        witness.saw(Deed::Clash(pair), domains, search);
                    }
                    continue;
                }
                if search.wants_grids() { search.found(&domains.grid()) } else { search.found_many(1) }?;
                // Another run would find this solution again, so this one goes to the end.
                restart_at = u64::MAX;
            }
            let Some((pair, mark)) = guesses.pop() else { return Ok(End::Exhausted) };
            work.backtracks += 1;
            domains.undo(mark);
            domains.remove(pair);
            witness.saw(Deed::Backtrack(pair), domains, search);
            is_consistent = true;
        }
    }

    /// The variable to guess, unless every cell is assigned.
    fn choose(&self, order: VariableOrder, domains: &Domains, rng: &mut Rng) -> Option<usize> {
        let (cell, digits) = order.choose(domains.open(), if self.rules.arc { 2 } else { 1 }, rng)?;
        // Without pruning, a digit keeps its other places after it has been assigned one.
        if digits <= 2 || !self.dual || !self.rules.prunes_peers() || matches!(order, VariableOrder::First) {
            return Some(cell);
        }
        let dual = order.choose(domains.open_places(), 2, rng).filter(|&(_, places)| places < digits);
        Some(dual.map_or(cell, |(variable, _)| variable))
    }
}
