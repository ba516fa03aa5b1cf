//! The propagators: they see the trail as domains, and what they remove comes back to it as literals.
//!
//! | file | what it does |
//! |---|---|
//! | `view` | the domains that a propagator works on in its turn |
//! | `reasons` | finds out afterwards why a propagator removed a digit |

mod reasons;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_core::{Digits, Problem};
use sudoku_prune::mask::{self, Mask, positions};
use sudoku_prune::{Cell, Fact, Propagator, Workshop};

use crate::cells::Cells;
use crate::literal::Lit;
use crate::trail::{Reason, Trail, Value};

/// Whether two cells differ whatever is assumed.
pub(crate) type Apart = Arc<dyn Fn(usize, usize) -> bool + Send + Sync>;

/// A propagator, with the cells that it looks at and the literal under which it binds.
pub(crate) struct Member {
    pub(crate) propagator: Propagator,
    pub(crate) scope: Vec<Cell>,
    pub(crate) guard: Lit,
    /// About how many nanoseconds a turn takes.
    pub(crate) cost: u64,
}

/// A turn that forced something.
#[derive(Clone, Copy)]
struct Turn {
    member: usize,
    /// The length of the trail when it began.
    time: usize,
}

pub(crate) struct Theory {
    members: Vec<Member>,
    words: Words,
    apart: Apart,
    /// The domains, as far as the trail has been read.
    digits: Vec<Mask>,
    read: usize,
    /// For each cell, the members that look at it.
    watchers: Vec<Vec<u32>>,
    /// For each literal, the members that it guards.
    guarded: Vec<Vec<u32>>,
    /// The members that have not seen the latest domains: the quick ones, and the slow ones.
    queues: [VecDeque<u32>; 2],
    is_queued: Vec<bool>,
    turns: Vec<Turn>,
    /// For each variable whose reason is `Told`, its causes.
    told: Vec<Vec<Lit>>,
    facts: Vec<Fact>,
    spare: reasons::Spare,
    workshop: Workshop,
    effort: u64,
}

/// The literals in which facts about cells can be said.
struct Words {
    cells: Arc<Cells>,
    /// For each cell, the literals that stand for several of its digits.
    withins: Vec<Vec<(Mask, Lit)>>,
}

/// A member that costs more than this waits until the others have finished.
const SLOW: u64 = 1000;

impl Theory {
    pub(crate) fn new(problem: Arc<Problem>, cells: Arc<Cells>, apart: Apart) -> Theory {
        Theory {
            members: Vec::new(),
            digits: (0..cells.count()).map(|cell| mask::of(cells.candidates(cell))).collect(),
            read: 0,
            watchers: vec![Vec::new(); cells.count()],
            guarded: Vec::new(),
            queues: Default::default(),
            is_queued: Vec::new(),
            turns: Vec::new(),
            told: Vec::new(),
            facts: Vec::new(),
            spare: reasons::Spare::new(cells.count()),
            workshop: Workshop::new(problem),
            effort: 0,
            words: Words { withins: vec![Vec::new(); cells.count()], cells },
            apart,
        }
    }

    /// Notes a literal that stands for several digits of a cell.
    pub(crate) fn add_within(&mut self, literal: Lit, cell: usize, digits: Digits) {
        let others = self.words.cells.candidates(cell) - digits;
        self.words.withins[cell].extend([(mask::of(digits), literal), (mask::of(others), !literal)]);
    }

    pub(crate) fn add(&mut self, member: Member) {
        let number = self.members.len() as u32;
        for &cell in &member.scope {
            self.watchers[usize::from(cell)].push(number);
        }
        if self.guarded.len() <= member.guard.index() {
            self.guarded.resize(member.guard.index() + 1, Vec::new());
        }
        self.guarded[member.guard.index()].push(number);
        self.is_queued.push(true);
        self.queues[usize::from(member.cost > SLOW)].push_back(number);
        self.members.push(member);
    }

    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }

    /// Gives a cell back the digit that a literal had taken, if any.
    #[inline]
    pub(crate) fn undo(&mut self, literal: Lit) {
        if let Some((cell, digit)) = self.words.cells.meaning(!literal) {
            self.digits[cell] |= 1 << (digit - 1);
        }
    }

    /// The trail is now this long, as it was when every member had seen it.
    pub(crate) fn back_to(&mut self, time: usize) {
        self.read = self.read.min(time);
        self.turns.truncate(self.turns.partition_point(|turn| turn.time < time));
        for member in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.is_queued[member as usize] = false;
        }
    }

    /// Gives turns to members until one forces something, after which the clauses go first. It is false at a conflict.
    pub(crate) fn propagate(&mut self, trail: &mut Trail, conflict: &mut Vec<Lit>) -> bool {
        self.read_trail(trail);
        while trail.literals.len() == self.read
            && let Some(member) = self.queues.iter_mut().find_map(VecDeque::pop_front)
        {
            self.is_queued[member as usize] = false;
            if !self.take_turn(Turn { member: member as usize, time: self.read }, trail, conflict) {
                return false;
            }
        }
        true
    }

    fn read_trail(&mut self, trail: &Trail) {
        self.told.resize(trail.variable_count(), Vec::new());
        for &literal in &trail.literals[self.read..] {
            let woken = match self.words.cells.meaning(!literal) {
                Some((cell, digit)) => {
                    self.digits[cell] &= !(1 << (digit - 1));
                    &self.watchers[cell][..]
                }
                None => self.guarded.get(literal.index()).map_or(&[][..], Vec::as_slice),
            };
            for &member in woken {
                if !std::mem::replace(&mut self.is_queued[member as usize], true) {
                    self.queues[usize::from(self.members[member as usize].cost > SLOW)].push_back(member);
                }
            }
        }
        self.read = trail.literals.len();
    }

    fn take_turn(&mut self, turn: Turn, trail: &mut Trail, conflict: &mut Vec<Lit>) -> bool {
        let guard = self.members[turn.member].guard;
        let owed = Reason::Owed(self.turns.len() as u32);
        let is_consistent = match trail.value(guard) {
            Value::True => self.prune(turn.member, owed, trail, conflict),
            // It may not have to hold, so all that it can find out is that it cannot.
            Value::Open if self.would_fail(turn.member) => {
                trail.assign(!guard, owed);
                true
            }
            Value::Open | Value::False => true,
        };
        if trail.literals.len() > turn.time {
            self.turns.push(turn);
        }
        if !is_consistent && conflict.is_empty() {
            self.find_causes(turn, None, trail, conflict);
            conflict.push(guard);
        }
        is_consistent
    }

    /// What a literal says of a cell, if anything.
    #[cfg(test)]
    pub(crate) fn fact(&self, literal: Lit) -> Option<Fact> {
        let digit =
            |literal| self.words.cells.meaning(literal).map(|(cell, digit)| (cell as Cell, 1 << (digit - 1)));
        let within =
            |(cell, own): (Cell, &Vec<(Mask, Lit)>)| Some((cell, own.iter().find(|own| own.1 == literal)?.0));
        digit(literal)
            .or(digit(!literal).map(|(cell, digit): Fact| (cell, !digit)))
            .or_else(|| (0..).zip(&self.words.withins).find_map(within))
    }

    /// The causes of a literal whose reason is `Told`.
    #[inline]
    pub(crate) fn told(&self, effect: Lit) -> &[Lit] {
        &self.told[effect.variable()]
    }
}

impl Words {
    #[inline]
    fn literal(&self, cell: Cell, position: usize) -> Lit {
        self.cells.literal(cell.into(), position + 1)
    }

    #[inline]
    fn candidates(&self, cell: Cell) -> Mask {
        mask::of(self.cells.candidates(cell.into()))
    }

    /// The one literal that says just that a cell holds one of these digits, if there is one.
    #[inline]
    fn within(&self, cell: Cell, digits: Mask) -> Option<Lit> {
        let digits = digits & self.candidates(cell);
        if mask::is_single(digits) {
            return positions(digits).next().map(|position| self.literal(cell, position));
        }
        self.withins[usize::from(cell)].iter().find(|within| within.0 == digits).map(|within| within.1)
    }

    /// Says a fact in few literals, which all held by a time.
    #[inline]
    fn say(&self, (cell, digits): Fact, trail: &Trail, time: usize, literals: &mut Vec<Lit>) {
        let gone = self.candidates(cell) & !digits;
        if gone == 0 {
            return;
        }
        match self.within(cell, digits).filter(|&within| trail.held_at(within, time)) {
            Some(within) => literals.push(within),
            None => literals.extend(positions(gone).map(|position| !self.literal(cell, position))),
        }
    }
}
