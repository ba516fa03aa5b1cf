//! The notation of Interactive Sudoku Solver (ISS), which is a variant's line: `.Name~argument~argument`.
//!
//! Each rule's own spelling is with its family, under `rules`. Overlapping grids are our addition:
//! `.Shape~21x21.Grids~3x3~R1C1~R1C13` gives the board, the boxes and the top left cell of each grid, and on such a
//! board rows and columns are decimal numbers.

pub(super) mod codes;
mod item;
mod read;
mod spell_out;
mod write;

pub(super) use item::{Item, Reader, Readers, one};
pub(super) use write::{Writer, joined};

use std::mem::{Discriminant, discriminant};

use crate::{Lane, Rule};

/// In a cell's name, rows and columns count from `1` to `9`, and then from `a` to `g`.
const RADIX: u32 = 17;

/// The place of a rule of which ISS keeps only the last in a list: one quadruple at a corner, and one outside clue of
/// a kind at a row or column.
type Slot = (Discriminant<Rule>, Option<Lane>, Vec<usize>);

fn slot(rule: &Rule) -> Option<Slot> {
    let lane = match rule {
        Rule::Sandwich { lane, .. } => Some(lane.with_start_first()),
        _ => rule.lane(),
    };
    let has_slot = lane.is_some() || matches!(rule, Rule::Quadruple { .. } | Rule::LittleKiller { .. });
    has_slot.then(|| (discriminant(rule), lane, super::lists::each_once(&rule.cells())))
}
