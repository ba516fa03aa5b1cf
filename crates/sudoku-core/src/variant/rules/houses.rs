//! Rules that make cells differ.

use super::prelude::*;
use crate::shape::Layout;
use crate::variant::board::Move;
use crate::variant::iss::Writer;

// Each list leaves out the opposite moves, so that a pair of cells comes once.
const KNIGHT: [Move; 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const DIAGONAL: [Move; 2] = [(1, -1), (1, 1)];
const KING: [Move; 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

pub(super) const READERS: Readers = &[
    ("Jigsaw", read_jigsaw),
    ("Diagonal", |item| one(item.choice(&[("1", Rule::RisingDiagonal), ("-1", Rule::FallingDiagonal)])?)),
    ("Windoku", |item| {
        read_box_rule(item, Rule::Windoku, item.stated_region_size.unwrap_or(item.shape.side()))
    }),
    ("DisjointSets", |item| read_box_rule(item, Rule::Disjoint, item.shape.region_size())),
    ("AllDifferent", |item| one(Rule::AllDifferent(item.cells()?))),
    ("AntiKnight", |_| one(Rule::AntiKnight)),
    ("AntiKing", |_| one(Rule::AntiKing)),
    ("Doppelganger", |_| one(Rule::Doppelganger)),
];

/// A rule that only names sets of cells.
fn of_sets<'r>(
    name: &'static str,
    check: impl Fn(&Board) -> Checked + 'r,
    sets: impl Fn(&Board) -> Vec<Vec<usize>> + 'r,
    write: impl Fn(&mut Writer) + 'r,
) -> Declaration<'r> {
    declare(name, check, |_| true, |_| {}, write)
        .with_distinct(sets)
        .in_class(RuleClass::Distinct)
        .about(Scope::Puzzle)
}

pub(super) fn all_different(cells: &[usize]) -> Declaration<'_> {
    let sets = |_: &Board| vec![each_once(cells)];
    let write = |iss: &mut Writer| iss.item("AllDifferent", &without_repeats(cells));
    of_sets("all different", |_| at_least(1, cells), sets, write).about(Scope::Cells)
}

pub(super) fn region(cells: &[usize]) -> Declaration<'_> {
    let check = |board: &Board| {
        let size = board.shape().region_size();
        require(cells.len() == size && !has_repeats(cells), &format!("a region has {size} different cells"))?;
        require(cells.iter().all(|cell| board.groups()[0].cells().contains(cell)), "it holds an extra cell")
    };
    // The regions are written together, with the shape.
    of_sets("jigsaw", check, |_| vec![each_once(cells)], |_| {})
}

pub(super) fn diagonal(is_rising: bool) -> Declaration<'static> {
    let sets = move |board: &Board| {
        vec![if is_rising { board.ray(board.shape().columns() - 1, (1, -1)) } else { board.ray(0, (1, 1)) }]
    };
    let write = move |iss: &mut Writer| iss.item(if is_rising { "Diagonal~1" } else { "Diagonal~-1" }, &[]);
    of_sets("diagonal", |board| board.is_square(), sets, write)
}

fn has_boxes(board: &Board) -> Checked {
    require(board.shape().has_boxes(), "it needs boxes")?;
    board.is_square()
}

pub(super) fn windoku() -> Declaration<'static> {
    let sets = |board: &Board| {
        let shape = board.shape();
        let starts = |length: usize| (1..shape.rows().saturating_sub(length)).step_by(length + 1);
        let mut windows = Vec::new();
        for row in starts(shape.box_height()) {
            for column in starts(shape.box_width()) {
                windows.extend(board.block(shape.cell(row, column), shape.box_height(), shape.box_width()));
            }
        }
        windows
    };
    let write = |iss: &mut Writer| {
        let shape = iss.shape;
        let is_usual = iss.has_usual_boxes
            && shape.box_height() == shape.box_width()
            && shape.region_size() == shape.side();
        iss.item_if(is_usual, "Windoku", &[]);
    };
    of_sets("windoku", has_boxes, sets, write)
}

pub(super) fn disjoint() -> Declaration<'static> {
    let sets = |board: &Board| {
        let boxes = board.boxes();
        let at = |place: usize| boxes.iter().map(|cells| cells[place]).collect();
        (0..board.shape().region_size()).map(at).collect()
    };
    of_sets("disjoint", has_boxes, sets, |iss| iss.item_if(iss.has_usual_boxes, "DisjointSets", &[]))
}

pub(super) fn anti_knight() -> Declaration<'static> {
    let write = |iss: &mut Writer| iss.item_if(iss.shape.layout() != Layout::Raw, "AntiKnight", &[]);
    of_sets("anti-knight", |_| Ok(()), |board| pairs_apart(board, &KNIGHT), write)
}

pub(super) fn anti_king() -> Declaration<'static> {
    // A king's other moves stay in a row or a column.
    let sets = |board: &Board| pairs_apart(board, if board.shape().has_lines() { &DIAGONAL } else { &KING });
    let write = |iss: &mut Writer| iss.item_if(iss.shape.layout() != Layout::Raw, "AntiKing", &[]);
    of_sets("anti-king", |_| Ok(()), sets, write)
}

fn pairs_apart(board: &Board, moves: &[Move]) -> Vec<Vec<usize>> {
    board.pairs_apart(moves).into_iter().map(Vec::from).collect()
}

pub(super) fn grid(corner: usize) -> Declaration<'static> {
    let check = move |board: &Board| {
        let shape = board.shape();
        require(shape.layout() == Layout::Grids, "it needs a board of overlapping grids")?;
        let is_on_board = board.groups()[0].cells().contains(&corner);
        require(
            is_on_board && board.block(corner, shape.side(), shape.side()).is_some(),
            "it leaves the board",
        )
    };
    let sets = move |board: &Board| {
        let shape = board.shape();
        let side = shape.side();
        let boxes = shape.has_boxes().then_some((shape.box_height(), shape.box_width()));
        let sizes = [(1, side), (side, 1)].into_iter().chain(boxes);
        sizes.flat_map(|size| board.tiles(corner, (side, side), size)).collect()
    };
    // The grids are written together, with the shape.
    of_sets("grid", check, sets, |_| {}).in_class(RuleClass::Extended)
}

pub(super) fn doppelganger() -> Declaration<'static> {
    declare(
        "doppelganger",
        |board| {
            board.is_square()?;
            let shape = board.shape();
            let fits = shape.values() == (0..=shape.rows()) && shape.region_size() == shape.rows();
            require(fits, "it needs the digits from 0 to the length of a row")
        },
        |grid| {
            let lacking = lacking_cells(grid.board);
            let differ_at = |cell| all_differ(&grid.read(&lacking_around(&lacking, cell)));
            lacking.iter().all(|&(_, lack)| grid.at(lack) != 0)
                && grid.board.main_cells().filter(|&cell| grid.at(cell) == 0).all(differ_at)
        },
        |to| {
            let lacking = lacking_cells(to.board);
            for &(_, lack) in &lacking {
                to.restrict(lack, |value| value != 0);
            }
            for cell in to.board.main_cells() {
                to.either([false, true], |to, is_zero| match is_zero {
                    false => to.restrict(cell, |value| value != 0),
                    true => to.distinct(lacking_around(&lacking, cell)),
                });
            }
        },
        |iss| iss.item("Doppelganger", &[]),
    )
    .with_distinct(|board| {
        let completed = lacking_cells(board).into_iter().map(|(house, lack)| [house, vec![lack]].concat());
        let kinds = Group::LACKING.iter().filter_map(|name| Some(board.group(name)?.cells().collect()));
        completed.chain(kinds).collect()
    })
    .about(Scope::Puzzle)
}

/// Each house, with the extra cell that holds what it lacks.
fn lacking_cells(board: &Board) -> Vec<(Vec<usize>, usize)> {
    let lacks = Group::LACKING.iter().filter_map(|name| board.group(name)).flat_map(Group::cells);
    board.houses().into_iter().map(|(_, cells)| cells).zip(lacks).collect()
}

fn lacking_around(lacking: &[(Vec<usize>, usize)], cell: usize) -> Vec<usize> {
    lacking.iter().filter(|(house, _)| house.contains(&cell)).map(|&(_, lack)| lack).collect()
}

/// A map with a symbol for each cell. Older texts put the shape before it.
fn read_jigsaw(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let symbols: Vec<char> = item.rest().last().unwrap_or(&"").chars().collect();
    let (count, size) = (item.shape.rows() * item.shape.columns(), item.shape.region_size());
    if symbols.len() != count {
        return Err(Error::invalid(format!("the map has {} cells, not {count}", symbols.len())));
    }
    let mut cells: Vec<usize> = (0..count).collect();
    cells.sort_by_key(|&cell| symbols.iter().position(|&symbol| symbol == symbols[cell]));
    let areas = cells.chunk_by(|&a, &b| symbols[a] == symbols[b]);
    let (regions, others): (Vec<_>, Vec<_>) = areas.partition(|area| area.len() == size && size < count);
    // One symbol may stand for all the cells that are in no region.
    if let [_, area, ..] = others[..] {
        let symbol = symbols[area[0]];
        return Err(Error::invalid(format!("the region `{symbol}` has {} cells, not {size}", area.len())));
    }
    Ok(regions.into_iter().map(|cells| Rule::Region(cells.to_vec())).collect())
}

/// ISS takes these rules to be about the usual boxes of a size, even on a board that has others or none.
fn read_box_rule(item: &Item, rule: Rule, size: usize) -> Result<Vec<Rule>, Error> {
    item.board.is_square().map_err(Error::invalid)?;
    let Some((height, width)) = item.shape.usual_boxes(size) else { return Ok(Vec::new()) };
    let usual = item.shape.with_boxes(height, width)?;
    if usual == item.shape {
        return one(rule);
    }
    Ok(rule.distinct_sets(usual).into_iter().map(Rule::AllDifferent).collect())
}
