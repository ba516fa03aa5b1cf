//! The propagators of a problem, and the loop that applies them until none has more to do.

use std::collections::HashMap;
use std::sync::Arc;

use sudoku_core::{Condition, Equation, Halt, Origin, Primitive, Problem, Relation, Search};
use sudoku_prune::mask::{self, MOST_DIGITS, Mask, positions};
use sudoku_prune::{Cell, Domains, Propagator, Pruned, Strength, Workshop};

use super::Techniques;
use super::board::{Board, MOST_HOUSES, houses};
use super::cells::{Cells, PerCell};
use super::rest::Roster;
use super::trace::{Cause, Narrator, Witness};

/// The constraints that one word has bits for.
pub(super) const BLOCK: usize = u64::BITS as usize;

/// The effort of a guess and of its singles, for each word of cells.
const COST_OF_A_WORD: u64 = 1200;

/// After a round of propagation with more effort than this, the clock is read.
const LONG_ROUND: u64 = 50_000;

/// One direction of a relation: the partners of any set of digits, by its low byte and by its high byte.
#[derive(Clone)]
struct Partners([[Mask; 256]; 2]);

#[derive(Clone)]
pub(super) struct Network<const W: usize> {
    pub(super) board: Board<W>,
    pub(super) roster: Roster,
    techniques: Techniques,
    constraints: Vec<Propagator>,
    scopes: Vec<Cells<W>>,
    /// What a trace calls each constraint.
    origins: Vec<Option<Origin>>,
    /// For each block of constraints and each cell, those that it is in.
    watchers: Vec<PerCell<u64, W>>,
    /// For each block, those that have not seen the latest domains.
    pending: Vec<u64>,
    /// For each cell, the cells that it has a relation with, and the number of the table for that.
    arcs: Vec<Vec<(Cell, u32)>>,
    related: Cells<W>,
    tables: Vec<Partners>,
    workshop: Workshop,
    /// The [cost](Propagator::cost) of each constraint, and of the work that has not been asked about.
    costs: Vec<u64>,
    effort: u64,
    /// The constraint that was applied last in this round of propagation.
    last: Option<usize>,
}

impl<const W: usize> Network<W> {
    /// The `derived` equations follow from the problem.
    pub(super) fn new(problem: &Arc<Problem>, derived: &[Equation], techniques: Techniques) -> Self {
        let relations = problem.merged_relations();
        let mut network = Network {
            board: Board::new(problem, techniques.locked),
            roster: Roster::default(),
            techniques,
            constraints: Vec::new(),
            scopes: Vec::new(),
            origins: Vec::new(),
            watchers: Vec::new(),
            pending: Vec::new(),
            arcs: vec![Vec::new(); problem.cell_count()],
            related: Cells::of(relations.iter().flat_map(Relation::cells)),
            tables: Vec::new(),
            workshop: Workshop::new(problem.clone()),
            costs: Vec::new(),
            effort: 0,
            last: None,
        };
        network.add_relations(&relations, problem.side());
        for (cells, needed) in houses(problem).skip(MOST_HOUSES).filter(|_| techniques.hidden_singles) {
            let is_house =
                |own: &&Condition| matches!(own.primitive(), Primitive::Distinct(set) if set[..] == *cells);
            let origin = problem.conditions().iter().find(is_house).map(Condition::origin);
            network.add(cells, origin, Propagator::of_house(cells, needed));
        }
        if techniques.sums == Strength::Combinations {
            for (cells, sets) in problem.related_sets(&relations) {
                network.add(cells, None, Propagator::of_sets(cells, &sets));
            }
        }
        for condition in problem.conditions() {
            if let Primitive::Equation(equation) = condition.primitive() {
                let sum = Propagator::of_equation(equation, problem, techniques.sums);
                network.add(&equation.cells(), Some(condition.origin()), sum);
            }
        }
        network.add_derived(problem, derived);
        // The slowest propagators come last.
        for condition in problem.conditions() {
            let primitive = condition.primitive();
            let origin = Some(condition.origin());
            if !matches!(primitive, Primitive::Distinct(_) | Primitive::Relation(_) | Primitive::Equation(_))
            {
                network.add(&primitive.cells(), origin, Propagator::new(primitive, problem, techniques.sums));
            }
            if let Primitive::Regions(regions) = primitive {
                let (links, cells) = Propagator::of_links(regions);
                network.add(&cells, origin, links);
            }
        }
        network
    }

    pub(super) fn add_derived(&mut self, problem: &Problem, derived: &[Equation]) {
        let first = self.constraints.len();
        for equation in derived {
            let sum = Propagator::of_equation(equation, problem, self.techniques.sums);
            self.add(&equation.cells(), Some(Origin::Derived), sum);
        }
        if self.techniques.rest {
            self.roster.let_rest(first..self.constraints.len());
        }
    }

    fn add(&mut self, cells: &[usize], origin: Option<Origin>, constraint: Propagator) {
        let number = self.constraints.len();
        self.watchers.resize_with(number / BLOCK + 1, || PerCell::new(0));
        self.pending.resize(number / BLOCK + 1, 0);
        for &cell in cells {
            self.watchers[number / BLOCK][cell as Cell] |= 1 << (number % BLOCK);
        }
        self.scopes.push(Cells::of(cells.iter().copied()));
        self.origins.push(origin);
        self.costs.push(constraint.cost());
        self.constraints.push(constraint);
        self.roster.enrol();
    }

    fn add_relations(&mut self, relations: &[Relation], side: usize) {
        let mut numbers = HashMap::new();
        for relation in relations {
            for place in 0..2 {
                let mut rows = [0; MOST_DIGITS];
                for digit in 1..=side {
                    rows[digit - 1] = mask::of(relation.partners(place, digit));
                }
                let number = *numbers.entry(rows).or_insert_with(|| {
                    self.tables.push(Partners::new(&rows));
                    self.tables.len() as u32 - 1
                });
                self.arcs[relation.cells()[place]].push((relation.cells()[1 - place] as Cell, number));
            }
        }
    }

    /// The cells of the constraint that was applied last, which is the likeliest cause of a conflict.
    pub(super) fn last_scope(&self) -> Cells<W> {
        self.last.map_or(Cells::NONE, |constraint| self.scopes[constraint])
    }

    /// Applies the rules until none has more to do. The problem and the depth are for a trace.
    pub(super) fn propagate(
        &mut self,
        problem: &Problem,
        depth: usize,
        search: &mut Search,
    ) -> Result<Pruned, Halt> {
        let before = self.effort;
        let pruned = if search.is_traced() {
            self.reach_fixpoint(&mut Narrator::new(problem, &self.board.state, depth, search))
        } else {
            self.reach_fixpoint(&mut ())
        };
        self.effort += COST_OF_A_WORD * W as u64;
        if self.effort - before > LONG_ROUND {
            search.poll()?;
        }
        Ok(pruned)
    }

    /// The effort since this was last asked.
    pub(super) fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    fn reach_fixpoint(&mut self, witness: &mut impl Witness<W>) -> Pruned {
        self.pending.fill(0);
        self.last = None;
        loop {
            self.settle(witness)?;
            if self.techniques.hidden_singles {
                self.board.scan_houses(witness)?;
            }
            if !self.board.has_changed() && self.pending.iter().all(|&block| block == 0) {
                return Ok(());
            }
            self.settle(witness)?;
            for block in 0..self.pending.len() {
                self.sweep(block, witness)?;
            }
        }
    }

    /// Goes once through a block of constraints, and applies those that are pending when their turn comes.
    #[inline(always)]
    fn sweep(&mut self, block: usize, witness: &mut impl Witness<W>) -> Pruned {
        let mut later = u64::MAX;
        while self.pending[block] & later != 0 {
            let bit = (self.pending[block] & later).trailing_zeros();
            later = !1 << bit;
            self.pending[block] &= !(1 << bit);
            let constraint = BLOCK * block + bit as usize;
            self.last = Some(constraint);
            self.effort += self.costs[constraint];
            let pruned = self.constraints[constraint].prune(&mut self.board, &mut self.workshop);
            self.roster.record(constraint, pruned.is_err() | self.board.has_changed());
            let cause = || Cause::Constraint(self.scopes[constraint], self.origins[constraint]);
            witness.saw(cause, &self.board.state, pruned)?;
            if self.board.has_changed() {
                let was_open = self.board.state.open();
                self.settle(witness)?;
                // A second go seldom finds more. But a constraint must always see a cell that has been filled.
                if self.board.state.open() == was_open {
                    self.pending[block] &= !(1 << bit);
                }
            }
        }
        Ok(())
    }

    /// Follows naked singles and relations to their end, and notes the constraints whose cells have changed.
    #[inline(never)]
    fn settle(&mut self, witness: &mut impl Witness<W>) -> Pruned {
        while self.board.has_changed() {
            let pruned = self.board.place_singles();
            witness.saw(|| Cause::Singles, &self.board.state, pruned)?;
            let changed = self.board.take_changed();
            for (block, watchers) in self.watchers.iter().enumerate() {
                let touched = changed.iter().fold(0, |touched, cell| touched | watchers[cell]);
                self.pending[block] |= touched & self.roster.at_work(block);
            }
            for cell in (changed & self.related).iter() {
                let digits = self.board.digits(cell);
                for &(other, table) in &self.arcs[usize::from(cell)] {
                    let pruned = self.board.keep(other, self.tables[table as usize].of(digits));
                    witness.saw(|| Cause::Relation([cell, other]), &self.board.state, pruned)?;
                }
            }
        }
        Ok(())
    }
}

impl Partners {
    fn new(rows: &[Mask; MOST_DIGITS]) -> Partners {
        let of = |digits: usize| positions(digits as Mask).fold(0, |all, digit| all | rows[digit]);
        Partners([std::array::from_fn(of), std::array::from_fn(|byte| of(byte << 8))])
    }

    #[inline(always)]
    fn of(&self, digits: Mask) -> Mask {
        let [low, high] = digits.to_le_bytes();
        self.0[0][usize::from(low)] | self.0[1][usize::from(high)]
    }
}
