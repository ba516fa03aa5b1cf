//! One puzzle in nine vectors: a vector for each place in a box, and a lane for each box.

use sudoku_core::{Digits, Halt, Marking, Scene, Search};

use crate::kernel::{self, ACROSS, Board, Notes, Round, SWEEPS_A_ROUND};
use crate::state::State;
use crate::tree::{self, Node, Position, Verdict};
use crate::vector::Boxes;

/// The bits of all sixteen lanes.
const EVERY_BOX: u32 = 0xffff;

/// For each place in a box and each lane, the cell's number in the grid.
const NUMBERS: [[u16; 16]; 9] = {
    let mut numbers = [[0; 16]; 9];
    let mut index = 0;
    while index < 9 * 16 {
        let (place, lane) = (index / 16, index % 16);
        numbers[place][lane] = ((lane / 4 % 3 * 3 + place / 3) * 9 + lane % 4 % 3 * 3 + place % 3) as u16;
        index += 1;
    }
    numbers
};

/// The layout in memory, which unlike a vector type is the same for every instruction set.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Folded([[u16; 16]; 9]);

impl Folded {
    #[inline(always)]
    pub(crate) fn new(state: &State) -> Folded {
        let mut folded = Folded::BLANK;
        for (mask, &cell) in folded.0.as_flattened_mut().iter_mut().zip(NUMBERS.as_flattened()) {
            *mask = state.0[usize::from(cell)];
        }
        folded
    }
}

impl Position for Folded {
    type Saved = Folded;
    const BLANK: Folded = Folded([[0; 16]; 9]);

    #[inline(always)]
    fn split(&mut self, cell: usize, rest: &mut Folded) {
        let place = cell / 9 % 3 * 3 + cell % 3;
        *rest = *self;
        // Whole rows are rewritten, since a narrow store would stall the vector load that follows.
        for ((own, rest), &number) in self.0[place].iter_mut().zip(&mut rest.0[place]).zip(&NUMBERS[place]) {
            let (others, is_cell) = (*own & own.wrapping_sub(1), number == cell as u16);
            (*own, *rest) = if is_cell { (*own ^ others, others) } else { (*own, *own) };
        }
    }

    #[inline(always)]
    fn state(&self) -> State {
        let mut state = State::BLANK;
        for (masks, numbers) in self.0.iter().zip(&NUMBERS) {
            for lane in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
                state.0[usize::from(numbers[lane])] = masks[lane];
            }
        }
        state
    }
}

struct Lone<V>([V; 9]);

impl<V: Boxes> Board for Lone<V> {
    type V = V;
    const SPAN: usize = 1;

    #[inline(always)]
    fn cell(&mut self, _: usize, _: usize, row: usize, column: usize) -> &mut V {
        &mut self.0[3 * row + column]
    }

    #[inline(always)]
    fn line_number<const WAY: bool>(_: usize, line: usize) -> V {
        V::load(
            &NUMBERS[if WAY == ACROSS { 3 * line } else { line }]
                .map(|cell| if WAY == ACROSS { cell / 9 * 9 } else { cell % 9 }),
        )
    }

    #[inline(always)]
    fn others<const WAY: bool>(values: &[V; 3], _: usize) -> (V, V) {
        if WAY == ACROSS { values[0].others_in_band() } else { values[0].others_in_stack() }
    }
}

/// Sweeps until there is a verdict. The rules are those of `Lanes::judge`, one puzzle at a time.
#[inline(always)]
fn judge<V: Boxes>(position: &mut Folded) -> Verdict {
    let mut board = Lone([V::splat(0); 9]);
    for (vector, masks) in board.0.iter_mut().zip(&position.0) {
        *vector = V::load(masks);
    }
    let verdict = 'rounds: loop {
        let mut round = Round::new();
        for _ in 0..SWEEPS_A_ROUND {
            round.sweep(&mut board);
            if round.alive() != EVERY_BOX {
                return Verdict::Dead;
            } else if round.looks_full::<Lone<V>>() == EVERY_BOX && kernel::solved(&mut board) == EVERY_BOX {
                break 'rounds Verdict::Solved;
            } else if round.quiet() == EVERY_BOX {
                break;
            }
        }
        if round.stalled() == EVERY_BOX {
            let choice = kernel::choose(&mut board, &mut Notes::new());
            let mut keys = [0; 16];
            choice.key.store(&mut keys);
            let cell = usize::from(keys[0] & 127);
            if choice.has_empty != 0 || choice.has_open == 0 {
                return Verdict::Dead;
            } else if choice.all_pairs != EVERY_BOX {
                break Verdict::Guess(cell);
            } else if round.quiet() == EVERY_BOX {
                break Verdict::MirroredGuess(cell);
            }
        }
    };
    for (vector, masks) in board.0.iter().zip(&mut position.0) {
        vector.store(masks);
    }
    verdict
}

/// Searches the pending nodes, last first, until none is left or `turn` verdicts have been reached.
#[inline(always)]
pub(crate) fn search<V: Boxes>(
    pending: &mut Vec<Node<Folded>>,
    turn: u32,
    search: &mut Search,
) -> Result<(), Halt> {
    let Some(mut node) = pending.pop() else { return Ok(()) };
    for _ in 0..turn {
        let verdict = judge::<V>(&mut node.position);
        let goes_on =
            tree::advance::<V, _>(verdict, &mut node.position, &mut node.doublings, pending, search)?;
        if search.is_traced() {
            trace(verdict, &node.position, pending, search);
        }
        if !goes_on {
            let Some(next) = pending.pop() else { return Ok(()) };
            node = next;
        }
    }
    pending.push(node);
    Ok(())
}

#[cold]
fn trace(verdict: Verdict, position: &Folded, pending: &[Node<Folded>], search: &mut Search) {
    let draw = |state: State, scene: &mut Scene| {
        scene.set_domains(state.0.map(|mask| Digits::from_bits(mask.into())))
    };
    let depth = ("depth", pending.len() as f64);
    if let Verdict::Guess(cell) | Verdict::MirroredGuess(cell) = verdict {
        let digit = position.state().0[cell].trailing_zeros() as usize + 1;
        search.show_each(
            "guess",
            &[depth, ("cell", cell as f64), ("digit", digit as f64)],
            |scene, names| {
                draw(position.state(), scene);
                scene.mark(cell, Digits::only(digit), Marking::Placed);
                scene.text = format!(
                    "Its sweeps have left these candidates, and it guesses {}.",
                    names.candidate(cell, digit)
                );
            },
        );
    } else if let Some(next) = pending.last() {
        search.show_each("backtrack", &[depth], |scene, _| {
            draw(next.position.state(), scene);
            scene.text = "It takes back the last guess, and goes on with that cell's other digits.".into();
        });
    }
}
