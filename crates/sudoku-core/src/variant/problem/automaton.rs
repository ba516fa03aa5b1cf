//! Rules that read cells one after another.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::variant::lists::each_once;
use crate::{Digits, Error};

/// An automaton, unrolled over the cells that it reads.
///
/// Each cell has a layer of transitions. The digits are accepted if they lead from state 0 before the first
/// cell to state 0 after the last. Every state lies on such a path. If nothing is accepted, the layers are empty.
///
/// One of a [`Model`](crate::Model) is always [deterministic](Automaton::is_deterministic), and one of a
/// [`Problem`](crate::Problem) unless that would make it too large.
#[derive(Clone, Debug)]
pub struct Automaton {
    cells: Vec<usize>,
    /// Copies of one rule share them.
    layers: Arc<[Vec<Transition>]>,
}

/// The digits on which a state moves to one of the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Transition {
    /// The state before the cell.
    pub from: usize,
    /// The state after it.
    pub to: usize,
    /// What the cell may hold.
    pub digits: Digits,
}

/// The most moves that an automaton may have before its states are merged.
const MOST_MOVES: usize = 5_000_000;

/// A layer before its states are merged.
struct RawLayer {
    states: usize,
    /// Each a state, a digit and the next state, in ascending order.
    moves: Vec<[u32; 3]>,
}

impl Automaton {
    /// The automaton that starts in `start`, and on the digit at each place goes to any state that `next` gives.
    /// It accepts if it ends in a state that `accepts`. Only digits among the cells' `candidates` are tried.
    /// Before each layer, `spend` is told the number of its moves, and may refuse them.
    pub(crate) fn unroll<State: Clone + Eq + Hash, Next: IntoIterator<Item = State>, Stop: From<Error>>(
        cells: Vec<usize>,
        candidates: &[Digits],
        start: State,
        mut next: impl FnMut(&State, usize, usize) -> Next,
        accepts: impl Fn(&State) -> bool,
        mut spend: impl FnMut(usize) -> Result<(), Stop>,
    ) -> Result<Automaton, Stop> {
        let mut states = vec![start];
        let mut layers = Vec::new();
        let mut moves = 0;
        for (place, &cell) in cells.iter().enumerate() {
            moves += states.len() * candidates[cell].len();
            if moves > MOST_MOVES {
                return Err(Error::unsupported(format!(
                    "a rule needs an automaton of more than {MOST_MOVES} moves"
                ))
                .into());
            }
            spend(states.len() * candidates[cell].len())?;
            let mut reached = Numbering::default();
            let mut layer = RawLayer { states: states.len(), moves: Vec::new() };
            for (from, state) in states.iter().enumerate() {
                for digit in candidates[cell].iter() {
                    for state in next(state, place, digit) {
                        layer.moves.push([from, digit, reached.number(&state)].map(|number| number as u32));
                    }
                }
            }
            // Where a digit leads to several states, there are more moves than were charged for.
            let extra = layer.moves.len().saturating_sub(states.len() * candidates[cell].len());
            moves += extra;
            spend(extra)?;
            layers.push(layer);
            states = reached.items;
        }
        let last = states.iter().map(|state| accepts(state).then_some(0)).collect();
        Ok(Automaton { cells, layers: minimise(layers, last).into() })
    }

    /// One that only names its cells, for a lowering that looks at the kinds of primitive.
    pub(super) fn placeholder(cells: Vec<usize>) -> Automaton {
        Automaton { cells, layers: Arc::new([]) }
    }

    /// The same automaton over other cells.
    pub(super) fn over(&self, cells: &[usize]) -> Automaton {
        Automaton { cells: cells.into(), layers: self.layers.clone() }
    }

    /// The automaton cut wherever it has just one state, since what follows then depends on nothing before.
    pub(super) fn pieces(self) -> Vec<Automaton> {
        let length = self.cells.len();
        let cuts: Vec<usize> = (0..=length).filter(|&place| self.states_before(place) == 1).collect();
        if cuts.len() <= 2 {
            return vec![self];
        }
        let piece = |ends: &[usize]| Automaton {
            cells: self.cells[ends[0]..ends[1]].into(),
            layers: self.layers[ends[0]..ends[1]].into(),
        };
        cuts.windows(2).map(piece).collect()
    }

    /// Whether it accepts these digits, one for each place.
    pub(super) fn accepts(&self, digits: impl IntoIterator<Item = usize>) -> bool {
        let mut states = vec![0];
        for (layer, digit) in self.layers.iter().zip(digits) {
            let exits = |state| {
                layer[layer.partition_point(|exit| exit.from < state)..]
                    .iter()
                    .take_while(move |exit| exit.from == state)
            };
            let taken = states.into_iter().flat_map(exits).filter(|exit| exit.digits.contains(digit));
            states = each_once(&taken.map(|exit| exit.to).collect::<Vec<_>>());
        }
        !states.is_empty()
    }

    /// Whether no digit leads from a state to two. Then digits have one path, and no two states of a layer accept the
    /// same rest.
    pub fn is_deterministic(&self) -> bool {
        self.layers.iter().flat_map(|layer| layer.chunk_by(|a, b| a.from == b.from)).all(|exits| {
            let all = exits.iter().fold(Digits::NONE, |all, exit| all | exit.digits);
            all.len() == exits.iter().map(|exit| exit.digits.len()).sum::<usize>()
        })
    }

    /// The cells, in the order that they are read. One may come twice.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// For each cell, its transitions, in ascending order of the state that they leave.
    pub fn layers(&self) -> &[Vec<Transition>] {
        &self.layers
    }

    /// The number of states before the cell at this place, or after the last.
    pub fn states_before(&self, place: usize) -> usize {
        self.layers.get(place).and_then(|layer| layer.last()).map_or(1, |last| last.from + 1)
    }
}

/// From the last layer back, drops the states that lead nowhere and merges those with the same exits.
/// `renamed` says what became of each state after the layer at hand.
fn minimise(layers: Vec<RawLayer>, mut renamed: Vec<Option<usize>>) -> Vec<Vec<Transition>> {
    let mut minimal = Vec::new();
    // The moves out of one state: each next state with the digits that lead to it.
    let mut exits: Vec<(usize, Digits)> = Vec::new();
    for layer in layers.into_iter().rev() {
        let mut merged = Numbering::default();
        let mut numbers = vec![None; layer.states];
        for own in layer.moves.chunk_by(|a, b| a[0] == b[0]) {
            exits.clear();
            for &[_, digit, to] in own {
                let Some(to) = renamed[to as usize] else { continue };
                match exits.iter_mut().find(|(known, _)| *known == to) {
                    Some((_, digits)) => *digits |= Digits::only(digit as usize),
                    None => exits.push((to, Digits::only(digit as usize))),
                }
            }
            exits.sort_unstable_by_key(|&(to, digits)| (digits.first(), to));
            numbers[own[0][0] as usize] = (!exits.is_empty()).then(|| merged.number(&exits));
        }
        renamed = numbers;
        let mut transitions = Vec::new();
        for (from, exits) in merged.items.into_iter().enumerate() {
            transitions.extend(exits.into_iter().map(|(to, digits)| Transition { from, to, digits }));
        }
        minimal.push(transitions);
    }
    minimal.reverse();
    minimal
}

/// Numbers items in the order that they first appear.
pub(crate) struct Numbering<T> {
    pub(crate) items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Numbering { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub(crate) fn number(&mut self, item: &T) -> usize {
        if let Some(&number) = self.numbers.get(item) {
            return number;
        }
        self.numbers.insert(item.clone(), self.items.len());
        self.items.push(item.clone());
        self.items.len() - 1
    }
}
