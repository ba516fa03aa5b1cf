//! Rules in which a digit says where another one is, or is not.

use super::prelude::*;

pub(super) const READERS: Readers = &[
    ("Indexing", |item| {
        let indexer =
            item.choice::<fn(usize) -> Rule>(&[("C", Rule::ColumnIndexer), ("R", Rule::RowIndexer)])?;
        Ok(item.cells()?.into_iter().map(indexer).collect())
    }),
    ("NumberedRoom", |item| item.clues(|digit, lane| Rule::NumberedRoom { digit, lane })),
    ("ValueIndexing", |item| one(Rule::ValueIndexer(item.cells()?))),
    ("AntiTaxicab", |_| one(Rule::AntiTaxicab)),
    ("DutchFlatmates", |_| one(Rule::DutchFlatmates)),
];

pub(super) fn indexer(cell: usize, names_column: bool) -> Declaration<'static> {
    // The line that it points into, and its own place in that, from 1.
    let line_and_place = move |shape: Shape| {
        let (row, column) = (cell / shape.columns(), cell % shape.columns());
        match names_column {
            true => (Lane::new(Edge::Left, row).cells(shape), column + 1),
            false => (Lane::new(Edge::Top, column).cells(shape), row + 1),
        }
    };
    declare(
        "indexing",
        move |board| {
            board.has_lines()?;
            require(board.groups()[0].cells().contains(&cell), "it is on an extra cell")
        },
        move |grid| {
            let (line, place) = line_and_place(grid.board.shape());
            grid.pointed_at(cell, &line) == Some(place)
        },
        move |to| {
            let (line, place) = line_and_place(to.shape);
            index(to, cell, &line, place);
        },
        move |iss| iss.item(if names_column { "Indexing~C" } else { "Indexing~R" }, &[cell]),
    )
    .in_class(RuleClass::All)
}

pub(super) fn numbered_room(digit: usize, lane: Lane) -> Declaration<'static> {
    declare(
        "numbered room",
        move |board| board.has_values([digit]),
        move |grid| {
            let line = lane.cells(grid.board.shape());
            grid.pointed_at(line[0], &line) == Some(digit)
        },
        move |to| {
            let line = lane.cells(to.shape);
            index(to, line[0], &line, digit);
        },
        move |iss| iss.clue("NumberedRoom", digit, lane),
    )
    .about(Scope::Lane(lane))
}

/// The `pointer` says where in a row or a column the value `target` is. That value is nowhere else in it.
fn index(to: &mut Lowering, pointer: usize, line: &[usize], target: usize) {
    to.restrict(pointer, |place| (1..=line.len()).contains(&place));
    for (&cell, place) in line.iter().zip(1..) {
        to.relate([[pointer, cell]], |pointed, value| (pointed == place) == (value == target));
    }
}

pub(super) fn value_indexer(line: &[usize]) -> Declaration<'_> {
    declare(
        "value indexing",
        |_| at_least(3, line),
        |grid| grid.pointed_at(line[1], &line[2..]) == Some(grid.at(line[0])),
        |to| {
            to.either(line[2..].iter().zip(1..), |to, (&cell, place)| {
                to.restrict(line[1], |pointed| pointed == place);
                to.relate([[line[0], cell]], |a, b| a == b);
            });
        },
        |iss| iss.item("ValueIndexing", line),
    )
}

pub(super) fn anti_taxicab() -> Declaration<'static> {
    declare(
        "anti-taxicab",
        |board| require(board.shape().value(1) == 1, "it needs digits that start at 1"),
        |grid| {
            let cells: Vec<usize> = grid.board.main_cells().collect();
            let board = &grid.board.groups()[0];
            let distance = |a, b| {
                let ((row_a, column_a), (row_b, column_b)) = (board.position(a), board.position(b));
                row_a.abs_diff(row_b) + column_a.abs_diff(column_b)
            };
            !all_pairs(&cells).any(|[a, b]| grid.at(a) == grid.at(b) && grid.at(a) == distance(a, b))
        },
        |to| {
            for value in to.shape.values() {
                let distance = value as isize;
                // Half of the diamond around a cell, so that a pair comes once.
                let moves: Vec<_> =
                    (1 - distance..=distance).map(|right| (distance - right.abs(), right)).collect();
                to.relate(to.board.pairs_apart(&moves), |a, b| (a, b) != (value, value));
            }
        },
        |iss| iss.item("AntiTaxicab", &[]),
    )
    .about(Scope::Puzzle)
}

pub(super) fn dutch_flatmates() -> Declaration<'static> {
    // The cells that could be a cell's flatmates, each with the value that it would need.
    let flatmates = |board: &Board, cell| {
        [((-1, 0), 1), ((1, 0), 9)]
            .map(|(step, value)| Some((board.moved(cell, step)?, value)))
            .into_iter()
            .flatten()
    };
    declare(
        "Dutch flatmates",
        |board| require(board.shape().values() == (1..=9), "it needs the digits 1 to 9"),
        move |grid| {
            let has_flatmate =
                |cell| flatmates(grid.board, cell).any(|(other, value)| grid.at(other) == value);
            grid.board.main_cells().filter(|&cell| grid.at(cell) == 5).all(has_flatmate)
        },
        move |to| {
            for cell in to.board.main_cells() {
                let found = flatmates(to.board, cell).map(|(other, value)| (other, Digits::only(value), 1));
                to.tally(found.chain([(cell, Digits::only(5), -1)]), 0..=i32::MAX);
            }
        },
        |iss| iss.item("DutchFlatmates", &[]),
    )
    .about(Scope::Puzzle)
}
