//! The finite automata that a rule can hold, and how to make one from a function.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use super::lists::reached;
use super::problem::Numbering;
use crate::{Automaton, Digits, Error, Halt, Rule, Shape};

/// A finite automaton, which need not be deterministic.
///
/// It reads *symbols*: 1 for the lowest digit, n for the highest, and n + 1 for the break between two segments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
pub struct Machine {
    starts: Vec<usize>,
    accepting: Vec<usize>,
    /// Each a state, a symbol and the next state, in ascending order.
    moves: Vec<[usize; 3]>,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    starts: Vec<usize>,
    accepting: Vec<usize>,
    moves: Vec<[usize; 3]>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Machine {
    type Error = Error;

    fn try_from(stored: Unchecked) -> Result<Machine, Error> {
        Machine::new(stored.starts, stored.accepting, stored.moves)
    }
}

impl Machine {
    /// The most states, which is what ISS text has room for.
    pub(crate) const MOST_STATES: usize = u16::MAX as usize;
    pub(crate) const MOST_MOVES: usize = 1_000_000;
    const MOST_STARTS: usize = 30;

    /// Drops the states that cannot be reached, and renumbers the rest as ISS text does: first the starts, and then
    /// the others that accept.
    pub(crate) fn new(
        starts: Vec<usize>,
        accepting: Vec<usize>,
        mut moves: Vec<[usize; 3]>,
    ) -> Result<Machine, Error> {
        let (starts, accepting) = (BTreeSet::from_iter(starts), BTreeSet::from_iter(accepting));
        let too_many =
            |most: usize, what: &str| Error::unsupported(format!("an automaton has at most {most} {what}"));
        if moves.len() > Machine::MOST_MOVES {
            return Err(too_many(Machine::MOST_MOVES, "moves"));
        }
        if starts.len() > Machine::MOST_STARTS {
            return Err(too_many(Machine::MOST_STARTS, "start states"));
        }
        if moves.iter().any(|&[_, symbol, _]| !(1..=Shape::MAX_VARIANT_SIDE).contains(&symbol)) {
            return Err(Error::invalid(format!(
                "an automaton's symbols are 1 to {}",
                Shape::MAX_VARIANT_SIDE
            )));
        }
        moves.sort_unstable();
        let next = |state| moves_from(&moves, state).iter().map(|&[_, _, to]| to);
        let live: BTreeSet<usize> = starts.iter().flat_map(|&start| reached(start, next)).collect();
        if live.len() > Machine::MOST_STATES {
            return Err(too_many(Machine::MOST_STATES, "states"));
        }
        let mut numbering = Numbering::default();
        for state in starts.iter().chain(live.intersection(&accepting)).chain(&live) {
            numbering.number(state);
        }
        moves.retain(|[from, _, _]| live.contains(from));
        for [from, _, to] in &mut moves {
            *from = numbering.number(from);
            *to = numbering.number(to);
        }
        moves.sort_unstable();
        moves.dedup();
        let accepting: BTreeSet<usize> =
            live.intersection(&accepting).map(|state| numbering.number(state)).collect();
        Ok(Machine { starts: (0..starts.len()).collect(), accepting: accepting.into_iter().collect(), moves })
    }

    /// The machine that accepts just what an unrolled automaton does.
    pub(crate) fn of_layers(automaton: &Automaton) -> Result<Machine, Error> {
        let mut moves = Vec::new();
        let mut first = 0;
        for (place, layer) in automaton.layers().iter().enumerate() {
            let next = first + automaton.states_before(place);
            for transition in layer {
                let (from, to) = (first + transition.from, next + transition.to);
                moves.extend(transition.digits.iter().map(|digit| [from, digit, to]));
            }
            first = next;
        }
        Machine::new(vec![0], vec![first], moves)
    }

    /// The states that it starts in. States are numbered from 0.
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    /// The states in which it accepts, in ascending order.
    pub fn accepting(&self) -> &[usize] {
        &self.accepting
    }

    /// Each move: a state, a symbol and the next state. They are in ascending order.
    pub fn moves(&self) -> &[[usize; 3]] {
        &self.moves
    }

    /// Whether some path on these symbols leads from a start to a state that accepts.
    pub(crate) fn accepts(&self, symbols: impl IntoIterator<Item = usize>) -> bool {
        let last =
            symbols.into_iter().fold(self.starts.clone(), |states, symbol| self.after(&states, symbol));
        self.any_accepts(&last)
    }

    fn any_accepts(&self, states: &[usize]) -> bool {
        states.iter().any(|state| self.accepting.binary_search(state).is_ok())
    }

    /// The states that a symbol leads to from any of these, in ascending order.
    fn after(&self, states: &[usize], symbol: usize) -> Vec<usize> {
        let moves = states.iter().flat_map(|&state| moves_from(&self.moves, state));
        let mut next: Vec<usize> = moves.filter(|step| step[1] == symbol).map(|step| step[2]).collect();
        next.sort_unstable();
        next.dedup();
        next
    }
}

fn moves_from(moves: &[[usize; 3]], state: usize) -> &[[usize; 3]] {
    &moves[moves.partition_point(|step| step[0] < state)..moves.partition_point(|step| step[0] <= state)]
}

/// A machine made deterministic as far as it is read: each state here is a set of the machine's. So a solution has
/// one path, however many the machine has.
pub(crate) struct Determinised {
    machine: Arc<Machine>,
    break_symbol: usize,
    sets: Numbering<Vec<usize>>,
    /// For each set that has been left, where each symbol leads.
    exits: Vec<Option<Vec<Option<usize>>>>,
    /// The moves of the machine that have been looked at.
    work: usize,
}

impl Determinised {
    /// The subset construction can take exponential time. It is given up once it has looked at each move this often.
    const MOST_LOOKS: usize = 30;

    /// A small machine may have this much work in any case.
    const LEAST_WORK: usize = 50_000;

    fn has_given_up(&self) -> bool {
        self.work > Determinised::LEAST_WORK + Determinised::MOST_LOOKS * self.machine.moves.len()
    }

    pub(crate) fn new(machine: Arc<Machine>, side: usize) -> Determinised {
        Determinised {
            machine,
            break_symbol: side + 1,
            sets: Numbering::default(),
            exits: Vec::new(),
            work: 0,
        }
    }

    fn after(&mut self, set: usize, symbol: usize) -> Option<usize> {
        self.exits.resize(self.sets.items.len(), None);
        if self.has_given_up() {
            return None;
        }
        if self.exits[set].is_none() {
            let mut targets = vec![Vec::new(); self.break_symbol + 1];
            for &state in &self.sets.items[set] {
                for &[_, symbol, to] in moves_from(&self.machine.moves, state) {
                    self.work += 1;
                    // A machine may have been made for a grid with more digits.
                    if let Some(targets) = targets.get_mut(symbol) {
                        targets.push(to);
                    }
                }
            }
            let mut number = |mut states: Vec<usize>| {
                states.sort_unstable();
                states.dedup();
                (!states.is_empty()).then(|| self.sets.number(&states))
            };
            self.exits[set] = Some(targets.into_iter().map(&mut number).collect());
        }
        self.exits[set].as_ref()?[symbol]
    }

    /// The automaton over segments of cells with these candidates. Its cells are numbered through all segments. If the
    /// sets of states are too many, it keeps the machine's own states, and is not deterministic.
    pub(crate) fn unroll(
        &mut self,
        segments: &[Vec<Digits>],
        mut spend: impl FnMut(usize) -> Result<(), Halt>,
    ) -> Result<Automaton, Halt> {
        let candidates = segments.concat();
        let places = || (0..candidates.len()).collect();
        let follows_break: Vec<bool> =
            segments.iter().flat_map(|own| (0..own.len()).map(|place| place == 0)).collect();
        let follows_break = |place: usize| place > 0 && follows_break[place];
        let is_last = |place: usize| place + 1 == candidates.len();
        if !self.has_given_up() {
            let start = self.sets.number(&self.machine.starts);
            let next = |&set: &usize, place: usize, digit| {
                let set = if follows_break(place) { self.after(set, self.break_symbol)? } else { set };
                let set = self.after(set, digit)?;
                (!is_last(place) || self.machine.any_accepts(&self.sets.items[set])).then_some(set)
            };
            let automaton = Automaton::unroll(places(), &candidates, start, next, |_| true, &mut spend)?;
            if !self.has_given_up() {
                return Ok(automaton);
            }
        }
        let machine = &self.machine;
        // The state before the first cell stands for all starts.
        let next = |&state: &usize, place: usize, digit| {
            let states = if place == 0 { machine.starts.clone() } else { vec![state] };
            let states =
                if follows_break(place) { machine.after(&states, self.break_symbol) } else { states };
            let mut states = machine.after(&states, digit);
            states.retain(|&state| !is_last(place) || machine.any_accepts(&[state]));
            states
        };
        Automaton::unroll(places(), &candidates, 0, next, |_| true, spend)
    }
}

impl Rule {
    /// A rule of your own: the values of a few cells, in this order, pass a test. It is tried on every choice of
    /// them, so a 9x9 grid allows six cells. [`Rule::from_steps`] takes longer lines.
    ///
    /// ```
    /// use sudoku_core::{Grid, Puzzle, Rule, Shape};
    ///
    /// let shape = Shape::from_side(4)?;
    /// let product = Rule::from_predicate("product", shape, vec![0, 6, 15], |v| v[0] * v[1] == v[2])?;
    /// let puzzle = Puzzle::new(Grid::empty(shape)).with_rules([product])?;
    /// let broken = puzzle.verify(&"1243342143122134".parse()?).unwrap_err();
    /// assert_eq!(broken.to_string(), "it breaks the rule product at r1c1");
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn from_predicate(
        name: &str,
        shape: Shape,
        cells: Vec<usize>,
        mut holds: impl FnMut(&[usize]) -> bool,
    ) -> Result<Rule, Error> {
        const MOST_CHOICES: usize = 2_000_000;
        let length = cells.len();
        if cells.iter().fold(1, |choices: usize, _| choices.saturating_mul(shape.side())) > MOST_CHOICES {
            let why = format!(
                "{name}: {length} cells are too many to try every choice of; state the rule in steps"
            );
            return Err(Error::unsupported(why));
        }
        // The last step forgets the values, so that no layer has a state for every choice.
        let step = |before: &Vec<usize>, value| {
            let values = [&before[..], &[value]].concat();
            if values.len() < length { Some(values) } else { holds(&values).then(Vec::new) }
        };
        Rule::from_steps(name, shape, cells, Vec::new(), step, |_| true)
    }

    /// A rule of your own, which reads its cells in order. From `start`, `step` gives the state after each value, or
    /// `None` if the rule is broken. At the end, the state must be one that it `accepts`.
    ///
    /// ```
    /// use sudoku_core::{Grid, Puzzle, Rule, Shape};
    ///
    /// let shape = Shape::CLASSIC;
    /// let diagonal = (0..9).map(|place| shape.cell(place, place)).collect();
    /// let step = |odd: &usize, value| Some(odd + value % 2);
    /// let rule = Rule::from_steps("two odd", shape, diagonal, 0, step, |&odd| odd == 2)?;
    /// assert!(Puzzle::new(Grid::empty(shape)).with_rules([rule])?.to_string().starts_with(".NFA~"));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn from_steps<State: Clone + Eq + Hash>(
        name: &str,
        shape: Shape,
        cells: Vec<usize>,
        start: State,
        mut step: impl FnMut(&State, usize) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Rule, Error> {
        let named = |error: Error| Error::new(error.kind(), format!("{name}: {error}"));
        if shape.side() > Shape::MAX_VARIANT_SIDE {
            return Err(named(Error::unsupported(format!(
                "a variant has a side of at most {}",
                Shape::MAX_VARIANT_SIDE
            ))));
        }
        let next = |state: &State, _, digit| step(state, shape.value(digit));
        let candidates = vec![shape.digits(); cells.len()];
        let machine =
            Automaton::unroll((0..cells.len()).collect(), &candidates, start, next, accepts, |_| Ok(()))
                .and_then(|automaton| Machine::of_layers(&automaton))
                .map_err(named)?;
        Ok(Rule::Automaton { name: name.into(), machine: Arc::new(machine), segments: vec![cells] })
    }
}
