//! The layout of a variant: its houses and the cells that must differ, which is all that the classic techniques need.
//! What follows from those alone holds whatever other rules there are.

use sudoku_core::{House, Origin, Primitive, Problem, Puzzle, Rule};

use crate::layout::{Kind, Lattice, Layout, Purpose};

/// The sets that hold each digit once. Boxes come first, since a digit's places are easiest to see there.
pub(super) fn houses(problem: &Problem) -> Vec<(Origin, &[usize])> {
    let mut houses = Vec::new();
    for condition in problem.conditions() {
        if let Primitive::Distinct(cells) = condition.primitive()
            && cells.len() == problem.shape().side()
            && cells.iter().all(|&cell| problem.is_shown(cell))
        {
            houses.push((condition.origin(), &cells[..]));
        }
    }
    houses.sort_by_key(|(origin, _)| !matches!(origin, Origin::House(House::Box(_))));
    houses
}

/// The layout for solving. Its houses are numbered as in [`houses`].
pub(crate) fn solving_layout(puzzle: &Puzzle, problem: &Problem) -> Layout {
    layout(puzzle, problem, Purpose::Solving, Vec::new())
}

/// A layout with the puzzle's houses, and then some that they imply.
pub(super) fn layout(
    puzzle: &Puzzle,
    problem: &Problem,
    purpose: Purpose,
    implied: Vec<(Kind, Vec<usize>)>,
) -> Layout {
    let mut all = Vec::new();
    for (origin, cells) in houses(problem) {
        let mut cells = cells.to_vec();
        cells.sort();
        all.push((kind(puzzle, origin, &cells), cells));
    }
    all.extend(implied);
    let mut layout = Layout::new(puzzle.shape(), purpose, all);
    layout.cells = puzzle.board().cells().collect();
    for cell in puzzle.board().cells() {
        for peer in problem.peers(cell).filter(|&peer| problem.is_shown(peer)) {
            layout.add_peer(cell, peer);
        }
    }
    let mut corners: Vec<usize> = puzzle.board().grids().collect();
    if corners.is_empty() {
        corners.push(0);
    }
    layout.lattices = corners.into_iter().filter_map(|corner| lattice(puzzle, &layout, corner)).collect();
    layout
}

fn kind(puzzle: &Puzzle, origin: Origin, cells: &[usize]) -> Kind {
    let width = puzzle.shape().columns();
    match origin {
        Origin::House(House::Row(_)) => Kind::Row,
        Origin::House(House::Column(_)) => Kind::Column,
        Origin::House(_) => Kind::Box,
        Origin::Rule(rule) => match puzzle.rules()[rule] {
            Rule::Grid(_) if cells.iter().all(|cell| cell / width == cells[0] / width) => Kind::Row,
            Rule::Grid(_) if cells.iter().all(|cell| cell % width == cells[0] % width) => Kind::Column,
            Rule::Grid(_) => Kind::Box,
            Rule::Region(_) if !puzzle.shape().has_boxes() => Kind::Box,
            Rule::Disjoint => Kind::DisjointGroup,
            Rule::Windoku => Kind::Window,
            _ => Kind::Other,
        },
        _ => Kind::Other,
    }
}

/// The square grid whose top left cell is `corner`, if all of its rows and columns are houses.
fn lattice(puzzle: &Puzzle, layout: &Layout, corner: usize) -> Option<Lattice> {
    let (side, width) = (puzzle.shape().side(), puzzle.shape().columns());
    let line = |start: usize, stride: usize| {
        let cells: Vec<usize> = (0..side).map(|index| start + index * stride).collect();
        layout.houses.iter().position(|house| *house == cells)
    };
    Some(Lattice {
        rows: (0..side).map(|row| line(corner + row * width, 1)).collect::<Option<_>>()?,
        columns: (0..side).map(|column| line(corner + column, width)).collect::<Option<_>>()?,
    })
}
