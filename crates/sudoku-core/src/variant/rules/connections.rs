//! Cells that must be connected, and regions that are to be found.

use super::prelude::*;
use crate::variant::board::AROUND;
use crate::variant::iss::joined;
use crate::variant::lists::reached;
use crate::variant::problem::Neighbours;
use crate::{Area, Primitive, Regions};

pub(super) const READERS: Readers = &[
    ("ConnectedValues", |item| {
        one(Rule::Connected {
            group: item.word().into(),
            digits: item.numbers()?,
            size: item.optional_number()?,
        })
    }),
    ("ChaosConstruction", |_| one(Rule::Chaos)),
    ("ChaosArrow", read_arrow),
    ("ChaosCount", read_count),
];

fn cells_of(board: &Board, group: &str) -> Vec<usize> {
    board.group(group).into_iter().flat_map(Group::cells).filter(|&cell| board.has_cell(cell)).collect()
}

fn neighbours_among(board: &Board, cells: &[usize]) -> Neighbours {
    let places_around =
        |&cell| board.neighbours(cell).filter_map(|other| cells.binary_search(&other).ok()).collect();
    cells.iter().map(places_around).collect()
}

/// Whether there are any such cells, and all are joined.
fn is_one_area(board: &Board, cells: &[usize]) -> bool {
    let next = |cell| board.neighbours(cell).filter(|other| cells.binary_search(other).is_ok());
    cells.first().is_some_and(|&first| reached(first, next).len() == cells.len())
}

fn lower_area(to: &mut Lowering, area: Area) {
    let sizes = area.size.map_or(1..=i32::MAX, |size| size as i32..=size as i32);
    to.tally(area.cells.iter().map(|&cell| (cell, area.digits, 1)), sizes);
    to.state(Primitive::Area(area));
}

pub(super) fn connected<'r>(group: &'r str, digits: &'r [usize], size: Option<usize>) -> Declaration<'r> {
    declare(
        "connected",
        move |board| {
            require(
                board.group(group).is_some(),
                &format!("there are no extra cells `{}`", group.escape_default()),
            )?;
            within("the size", size.unwrap_or(1), 1..=Shape::MAX_VARIANT_CELLS)?;
            within("the number of digits", digits.len(), 1..=Shape::MAX_VARIANT_SIDE)?;
            board.has_values(digits.iter().copied())
        },
        move |grid| {
            let mut inside = cells_of(grid.board, group);
            inside.retain(|&cell| digits.contains(&grid.at(cell)));
            is_one_area(grid.board, &inside) && size.is_none_or(|size| inside.len() == size)
        },
        move |to| {
            let cells = cells_of(to.board, group);
            let neighbours = neighbours_among(to.board, &cells);
            lower_area(
                to,
                Area { cells, neighbours, digits: to.digits(|value| digits.contains(&value)), size },
            );
        },
        move |iss| {
            iss.item(format_args!("ConnectedValues~{group}~{}", joined(digits)), &[]);
            if let Some(size) = size {
                iss.word(size);
            }
        },
    )
    .about(Scope::Puzzle)
}

/// The extra cell that holds the number of a cell's region.
fn label_of(board: &Board, cell: usize) -> usize {
    board.group(Group::REGIONS).map_or(0, |labels| labels.cells().start) + cell
}

pub(super) fn chaos() -> Declaration<'static> {
    declare(
        "chaos construction",
        |board| {
            board.has_lines()?;
            let shape = board.shape();
            let (cells, size) = (shape.rows() * shape.columns(), shape.region_size());
            require(
                size > 1 && cells.is_multiple_of(size),
                &format!("regions of {size} cells do not fill the board"),
            )?;
            require(cells / size <= shape.side(), "it has more regions than digits to number them")
        },
        |grid| {
            let (board, shape) = (grid.board, grid.board.shape());
            let labels: Vec<usize> = board.main_cells().map(|cell| grid.at(label_of(board, cell))).collect();
            let is_region = |label: usize| {
                let cells: Vec<usize> = board.main_cells().filter(|&cell| labels[cell] == label).collect();
                cells.len() == shape.region_size()
                    && is_one_area(board, &cells)
                    && all_differ(&grid.read(&cells))
            };
            without_repeats(&labels)
                .into_iter()
                .zip(shape.values())
                .all(|(label, due)| label == due && is_region(label))
        },
        lower_chaos,
        |iss| iss.item("ChaosConstruction", &[]),
    )
    .about(Scope::Puzzle)
}

fn lower_chaos(to: &mut Lowering) {
    let (cells, labels) = (cells_of(to.board, ""), cells_of(to.board, Group::REGIONS));
    let neighbours = neighbours_among(to.board, &cells);
    let size = to.shape.region_size();
    let numbers = Digits::up_to(cells.len() / size);
    for &label in &labels {
        to.within(label, numbers);
    }
    for digits in numbers.iter().map(Digits::only) {
        lower_area(
            to,
            Area { cells: labels.clone(), neighbours: neighbours.clone(), digits, size: Some(size) },
        );
    }
    // Regions are numbered as they come, so that each division is one solution. The state is the next new number.
    let next = |unused: usize, _, value: usize| (value <= unused).then_some(unused.max(value + 1));
    to.automaton(labels.clone(), to.shape.value(1), next, |_| true);
    for pair in to.board.adjacent_pairs() {
        link(to, pair);
    }
    let links = to.links.iter().map(|(&pair, &link)| (pair, link)).collect();
    to.state(Primitive::Regions(Regions { cells, labels, neighbours, size, links }));
}

/// The hidden cell that says whether two cells of the board are in one region.
fn link(to: &mut Lowering, [a, b]: [usize; 2]) -> usize {
    let pair = [a.min(b), a.max(b)];
    if let Some(&link) = to.links.get(&pair) {
        return link;
    }
    let joined = to.shape.value(Regions::JOINED);
    let link = to.hidden(Digits::up_to(Regions::JOINED), |to, link| {
        // The state is first the one label, and then 1 if the other is the same.
        let next = |state: usize, place, value: usize| match place {
            0 => Some(value),
            1 => Some(usize::from(value == state)),
            _ => ((value == joined) == (state == 1)).then_some(0),
        };
        to.automaton(vec![label_of(to.board, a), label_of(to.board, b), link], 0, next, |_| true);
    });
    to.links.insert(pair, link);
    link
}

/// The link of the cells that two labels belong to, if they are the labels of two cells. A region's number is known
/// late, so a rule that only compares labels should speak of their links too.
pub(crate) fn link_of_labels(to: &mut Lowering, pair: [usize; 2]) -> Option<usize> {
    let labels = to.board.group(Group::REGIONS)?.cells();
    let are_labels = pair[0] != pair[1] && pair.iter().all(|cell| labels.contains(cell));
    are_labels.then(|| link(to, pair.map(|label| label - labels.start)))
}

/// Sets the link of each of these pairs that is of two labels.
pub(crate) fn set_links(to: &mut Lowering, pairs: impl IntoIterator<Item = [usize; 2]>, are_joined: bool) {
    let joined = Digits::only(Regions::JOINED);
    for pair in pairs {
        if let Some(link) = link_of_labels(to, pair) {
            to.within(link, if are_joined { joined } else { Digits::up_to(Regions::JOINED) - joined });
        }
    }
}

fn are_in_chaos(board: &Board, cells: &[usize]) -> Checked {
    require(board.group(Group::REGIONS).is_some(), "it needs a chaos construction")?;
    require(cells.iter().all(|cell| board.groups()[0].cells().contains(cell)), "it counts an extra cell")?;
    at_least(1, cells)
}

pub(super) fn arrow(counter: usize, arms: &[Vec<usize>], counts_start: bool) -> Declaration<'_> {
    declare(
        "chaos arrow",
        |board| {
            are_in_chaos(board, &arms.concat())?;
            let starts_alike = arms.iter().all(|arm| arm.first() == arms[0].first() && !has_repeats(arm));
            require(starts_alike, "its arms must start in one cell, and none may list a cell twice")
        },
        move |grid| {
            let region = |&cell: &usize| grid.at(label_of(grid.board, cell));
            let run =
                |arm: &Vec<usize>| arm[1..].iter().take_while(|cell| region(cell) == region(&arm[0])).count();
            arms.iter().map(run).sum::<usize>() + usize::from(counts_start) == grid.at(counter)
        },
        move |to| {
            let joined = to.shape.value(Regions::JOINED);
            let room = to.shape.region_size();
            let mut cells = Vec::new();
            let mut starts_arm = Vec::new();
            for arm in arms {
                // No run is longer than a region.
                for (place, pair) in steps(arm).take(room - 1).enumerate() {
                    cells.push(link(to, pair));
                    starts_arm.push(place == 0);
                }
            }
            cells.push(counter);
            // The state is the count so far, and whether the arm at hand is still in the region.
            let highest = *to.shape.values().end();
            let next = |(count, is_inside): (usize, bool), place: usize, value: usize| {
                let Some(&starts_arm) = starts_arm.get(place) else {
                    return (value == count).then_some((0, false));
                };
                let is_inside = (is_inside || starts_arm) && value == joined;
                Some((count + usize::from(is_inside), is_inside)).filter(|&(count, _)| count <= highest)
            };
            to.automaton(cells, (usize::from(counts_start), false), next, |_| true);
        },
        move |iss| {
            let labels = |arm: &Vec<usize>| arm.iter().map(|&cell| label_of(iss.board, cell)).collect();
            let arms: Vec<Vec<usize>> = arms.iter().map(labels).collect();
            iss.segments(format!("ChaosArrow~{}~{}", iss.cell_name(counter), u8::from(!counts_start)), &arms);
        },
    )
}

pub(super) fn count(counter: usize, cells: &[usize], counts_start: bool) -> Declaration<'_> {
    declare(
        "chaos count",
        |board| are_in_chaos(board, cells),
        move |grid| {
            let region = |&cell: &usize| grid.at(label_of(grid.board, cell));
            let others = cells[1..].iter().filter(|cell| region(cell) == region(&cells[0])).count();
            others + usize::from(counts_start) == grid.at(counter)
        },
        move |to| {
            let (same, others): (Vec<usize>, Vec<usize>) =
                cells[1..].iter().partition(|&&cell| cell == cells[0]);
            let mut terms = to.value_terms(counter, 1);
            terms.extend(
                others
                    .into_iter()
                    .map(|cell| (link(to, [cells[0], cell]), Digits::only(Regions::JOINED), -1)),
            );
            let certain = same.len() as i32 + i32::from(counts_start);
            to.tally(terms, certain..=certain);
        },
        move |iss| {
            let labels: Vec<usize> = cells.iter().map(|&cell| label_of(iss.board, cell)).collect();
            iss.item(format!("ChaosCount~{}~{}", iss.cell_name(counter), u8::from(!counts_start)), &labels);
        },
    )
}

/// The counter, whether the start counts, and the cells of the board whose labels are listed.
fn read_clue(item: &mut Item) -> Result<(usize, bool, Vec<Vec<usize>>), Error> {
    let labels = item
        .board
        .group(Group::REGIONS)
        .ok_or_else(|| Error::invalid("it needs a chaos construction"))?
        .cells();
    let counter = item.cell()?;
    let counts_start = item.choice(&[("0", true), ("1", false), ("", true)])?;
    let mut lists = item.segments()?;
    for cell in lists.iter_mut().flatten() {
        if !labels.contains(cell) {
            return Err(Error::invalid(format!(
                "{} is not the label of a region",
                item.board.cell_name(*cell)
            )));
        }
        *cell -= labels.start;
    }
    Ok((counter, counts_start, lists))
}

/// Without arms, it looks in all four directions.
fn read_arrow(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let (counter, counts_start, mut arms) = read_clue(item)?;
    if arms.is_empty() {
        arms = AROUND.into_iter().map(|direction| item.board.ray(counter, direction)).collect();
    }
    one(Rule::ChaosArrow { counter, arms, counts_start })
}

/// Without cells, it counts the three by three around the counter.
fn read_count(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let (counter, counts_start, lists) = read_clue(item)?;
    let mut cells = lists.concat();
    if cells.is_empty() {
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
        cells.push(counter);
        cells.extend(AROUND.into_iter().chain(corners).filter_map(|step| item.board.moved(counter, step)));
    }
    one(Rule::ChaosCount { counter, cells, counts_start })
}
