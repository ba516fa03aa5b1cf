//! Automata: a digit stays if it lies on a path from the first state to the last.
//!
//! Digits that are accepted are such a path, so none of them is lost. Unless a cell is read twice, each path is
//! accepted too, and all that the plain form removes is removed.

use sudoku_core::Automaton;

use crate::mask::{self, Mask, when};
use crate::{Cell, Domains, Pruned};

/// An automaton whose states are numbered through all layers.
#[derive(Clone)]
pub(crate) struct Paths {
    layers: Vec<(Cell, Vec<Move>)>,
    states: usize,
}

#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    digits: Mask,
}

/// What is known of a state: the digits on which the first state reaches it, and on which it reaches the last.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    from_first: Mask,
    to_last: Mask,
}

impl Paths {
    /// The number of moves.
    pub(crate) fn len(&self) -> usize {
        self.layers.iter().map(|(_, moves)| moves.len()).sum()
    }

    pub(crate) fn new(automaton: &Automaton) -> Paths {
        let mut layers = Vec::new();
        let mut first = 0;
        for (place, (&cell, transitions)) in automaton.cells().iter().zip(automaton.layers()).enumerate() {
            let next = first + automaton.states_before(place);
            let moves = transitions.iter().map(|transition| Move {
                from: (first + transition.from) as u32,
                to: (next + transition.to) as u32,
                digits: mask::of(transition.digits),
            });
            layers.push((cell as Cell, moves.collect()));
            first = next;
        }
        Paths { layers, states: first + 1 }
    }

    #[inline(never)]
    pub(crate) fn prune(&self, domains: &mut impl Domains, reach: &mut Vec<Reach>) -> Pruned {
        reach.clear();
        reach.resize(self.states, Reach::default());
        reach[0].from_first = Mask::MAX;
        reach[self.states - 1].to_last = Mask::MAX;
        for (cell, moves) in &self.layers {
            let digits = domains.digits(*cell);
            for step in moves {
                reach[step.to as usize].from_first |=
                    step.digits & digits & when(reach[step.from as usize].from_first != 0);
            }
        }
        for (cell, moves) in self.layers.iter().rev() {
            let digits = domains.digits(*cell);
            let mut supported = 0;
            for step in moves {
                let onward = step.digits & digits & when(reach[step.to as usize].to_last != 0);
                let from = &mut reach[step.from as usize];
                from.to_last |= onward;
                supported |= onward & when(from.from_first != 0);
            }
            domains.keep(*cell, supported)?;
        }
        Ok(())
    }
}
