//! Rules on how often digits occur.

use super::connections::{link_of_labels, set_links};
use super::prelude::*;
use crate::Regions;
use crate::variant::iss::joined;

/// The digit of a hidden cell whose statement is true. Otherwise it holds 1.
const TRUE: usize = 2;

pub(super) const READERS: Readers = &[
    ("Quad", |item| {
        let top_left = item.cell()?;
        one(Rule::Quadruple {
            top_left,
            digits: item.rest().iter().map(|word| Item::number_in(word)).collect::<Result<_, _>>()?,
        })
    }),
    ("ContainAtLeast", |item| {
        one(Rule::Contains { digits: item.numbers()?, cells: item.cells()?, is_exact: false })
    }),
    ("ContainExact", |item| {
        one(Rule::Contains { digits: item.numbers()?, cells: item.cells()?, is_exact: true })
    }),
    ("LookAndSay", read_look_and_say),
    ("EqualityCage", |item| one(Rule::EqualityCage(item.cells()?))),
    ("SameValues", read_same_values),
    ("RegionSameValues", |_| one(Rule::RegionSameValues)),
    ("CountingCircles", |item| one(Rule::CountingCircles(item.cells()?))),
    ("CountDistinct", |item| one(Rule::CountDistinct { counter: item.cell()?, cells: item.cells()? })),
    ("GlobalEntropy", |_| one(Rule::GlobalEntropy)),
    ("GlobalMod", |_| one(Rule::GlobalModular)),
];

/// The terms of a tally that add `weight` for each of the cells that holds one of the digits.
fn counted(cells: &[usize], digits: Digits, weight: i32) -> impl Iterator<Item = (usize, Digits, i32)> {
    cells.iter().map(move |&cell| (cell, digits, weight))
}

fn times_listed(values: &[usize], value: usize) -> usize {
    values.iter().filter(|&&listed| listed == value).count()
}

pub(super) fn quadruple(top_left: usize, digits: &[usize]) -> Declaration<'_> {
    let cells = move |board: &Board| board.block(top_left, 2, 2).unwrap_or_default();
    declare(
        "quadruple",
        move |board| {
            require(!cells(board).is_empty(), "its four cells leave the grid")?;
            within("the number of digits", digits.len(), 1..=4)?;
            board.has_values(digits.iter().copied())
        },
        move |grid| {
            digits.iter().all(|&digit| grid.count(&cells(grid.board), digit) >= times_listed(digits, digit))
        },
        move |to| {
            // The state has a bit for each listed digit that is still missing.
            let next = |missing: u8, _, value| {
                let met =
                    (0..digits.len()).find(|&entry| missing >> entry & 1 == 1 && digits[entry] == value);
                Some(met.map_or(missing, |entry| missing ^ 1 << entry))
            };
            to.automaton(cells(to.board), (1 << digits.len()) - 1, next, |missing| missing == 0);
        },
        move |iss| iss.quadruple(top_left, digits),
    )
    .in_class(RuleClass::All)
}

pub(super) fn contains<'r>(digits: &'r [usize], cells: &'r [usize], is_exact: bool) -> Declaration<'r> {
    declare(
        if is_exact { "contains exactly" } else { "contains" },
        |board| {
            require(
                !digits.is_empty() && digits.len() <= cells.len(),
                "it lists no digit, or more than it has cells",
            )?;
            board.has_values(digits.iter().copied())
        },
        move |grid| {
            digits.iter().all(|&digit| {
                let (held, listed) = (grid.count(cells, digit), times_listed(digits, digit));
                held == listed || held > listed && !is_exact
            })
        },
        move |to| {
            let counts: Vec<_> =
                each_once(digits).into_iter().map(|digit| (times_listed(digits, digit), digit)).collect();
            lower_counts(to, &counts, cells, is_exact);
        },
        move |iss| {
            let name = if is_exact { "ContainExact" } else { "ContainAtLeast" };
            iss.item_if(!has_repeats(cells), format_args!("{name}~{}", joined(digits)), cells);
        },
    )
}

/// For each count and value, the cells hold the value just so often or, unless it `is_exact`, more often.
fn lower_counts(to: &mut Lowering, counts: &[(usize, usize)], cells: &[usize], is_exact: bool) {
    let shape = to.shape;
    let mut state = |count: usize, digits| {
        to.tally(counted(cells, digits, 1), count as i32..=if is_exact { count as i32 } else { i32::MAX });
    };
    let mut all = Digits::NONE;
    for &(count, value) in counts {
        let digits: Digits = shape.digit(value).into_iter().collect();
        state(count, digits);
        all |= digits;
    }
    // This follows from the others, and shows when no cell is left for any other digit.
    if counts.len() > 1 {
        state(counts.iter().map(|&(count, _)| count).sum(), all);
    }
}

pub(super) fn look_and_say<'r>(pairs: &'r [(usize, usize)], cells: &'r [usize]) -> Declaration<'r> {
    declare(
        "look and say",
        |board| {
            let digits: Vec<usize> = pairs.iter().map(|&(_, digit)| digit).collect();
            require(!digits.is_empty() && !has_repeats(&digits), "it names no digit, or one twice")?;
            pairs
                .iter()
                .try_for_each(|&(count, digit)| within("a figure of the clue", count.max(digit), 0..=9))?;
            board.has_values(digits)?;
            at_least(1, cells)
        },
        |grid| pairs.iter().all(|&(count, digit)| grid.count(cells, digit) == count),
        |to| lower_counts(to, pairs, cells, true),
        |iss| {
            let clue: String = pairs.iter().map(|(count, digit)| format!("{count}{digit}")).collect();
            iss.item_if(!has_repeats(cells), format_args!("LookAndSay~{clue}"), cells);
        },
    )
}

fn read_look_and_say(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let clue = item.word();
    let figures: Option<Vec<usize>> =
        clue.chars().map(|figure| Some(figure.to_digit(10)? as usize)).collect();
    let figures = figures
        .filter(|figures| figures.len() % 2 == 0)
        .ok_or_else(|| Item::expected("pairs of figures", clue))?;
    one(Rule::LookAndSay {
        pairs: figures.chunks(2).map(|pair| (pair[0], pair[1])).collect(),
        cells: item.cells()?,
    })
}

pub(super) fn equality_cage(cells: &[usize]) -> Declaration<'_> {
    declare(
        "equality cage",
        |_| {
            require(!has_repeats(cells), "it lists a cell twice")?;
            require(!cells.is_empty() && cells.len().is_multiple_of(2), "it needs an even number of cells")
        },
        |grid| {
            let (lowest, highest) = grid.board.shape().values().into_inner();
            let is_half = |passes: &dyn Fn(usize) -> bool| {
                2 * grid.read(cells).into_iter().filter(|&value| passes(value)).count() == cells.len()
            };
            is_half(&|value| value % 2 == 1)
                && is_half(&|value| 2 * value < lowest + highest)
                && is_half(&|value| 2 * value > lowest + highest)
        },
        move |to| {
            let half = cells.len() as i32 / 2;
            let side = to.shape.side();
            let (low, high) = (Digits::up_to(side / 2), to.shape.digits() - Digits::up_to(side.div_ceil(2)));
            for &cell in cells {
                to.within(cell, low | high);
            }
            for digits in [low, to.digits(|value| value % 2 == 1)] {
                to.tally(counted(cells, digits, 1), half..=half);
            }
        },
        |iss| iss.item("EqualityCage", cells),
    )
    .with_distinct(|_| vec![each_once(cells)])
}

pub(super) fn same_values(sets: &[Vec<usize>]) -> Declaration<'_> {
    declare(
        "same values",
        |_| {
            let is_of_one_size = all_equal(sets.iter().map(Vec::len));
            require(
                sets.first().is_some_and(|set| !set.is_empty()) && is_of_one_size,
                "it needs sets of one size",
            )
        },
        |grid| hold_the_same(grid, sets),
        |to| lower_same_values(to, sets),
        |iss| iss.item(format_args!("SameValues~{}", sets.len()), &sets.concat()),
    )
}

fn read_same_values(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let (sets, cells): (usize, _) = (item.number()?, item.cells()?);
    if cells.is_empty() || !cells.len().is_multiple_of(sets) {
        return Err(Error::invalid(format!("{} cells do not make {sets} sets of one size", cells.len())));
    }
    one(Rule::SameValues(cells.chunks(cells.len() / sets).map(Vec::from).collect()))
}

pub(super) fn region_same_values() -> Declaration<'static> {
    // Sets that hold every digit are the same anyway.
    let largest = |board: &Board| {
        let houses = board.houses().into_iter().map(|(_, cells)| cells);
        let mut sets: Vec<Vec<usize>> = houses.chain(board.regions().map(Vec::from)).collect();
        let size = sets.iter().map(Vec::len).max();
        sets.retain(|set| Some(set.len()) == size && set.len() < board.shape().side());
        sets
    };
    declare(
        "regions of the same values",
        |board| board.has_lines(),
        move |grid| hold_the_same(grid, &largest(grid.board)),
        move |to| lower_same_values(to, &largest(to.board)),
        |iss| iss.item_if(iss.keeps_regions, "RegionSameValues", &[]),
    )
    .about(Scope::Puzzle)
}

fn hold_the_same(grid: &Filled, sets: &[Vec<usize>]) -> bool {
    sets.windows(2).all(|pair| sorted(grid.read(&pair[0])) == sorted(grid.read(&pair[1])))
}

fn lower_same_values(to: &mut Lowering, sets: &[Vec<usize>]) {
    let Some((first, others)) = sets.split_first() else { return };
    if first.len() == 1 {
        set_links(to, steps(&sets.concat()), true);
    }
    for other in others {
        if let ([a], [b]) = (&first[..], &other[..]) {
            to.relate([[*a, *b]], |a, b| a == b);
            continue;
        }
        for digit in to.shape.digits().iter().map(Digits::only) {
            to.tally(counted(first, digit, 1).chain(counted(other, digit, -1)), 0..=0);
        }
    }
}

pub(super) fn counting_circles(cells: &[usize]) -> Declaration<'_> {
    declare(
        "counting circles",
        |_| require(!has_repeats(cells), "it lists a cell twice").and_then(|()| at_least(1, cells)),
        |grid| cells.iter().all(|&cell| grid.count(cells, grid.at(cell)) == grid.at(cell)),
        |to| {
            let mut sum_of_values = Vec::new();
            for digit in to.shape.digits().iter() {
                let value = to.shape.value(digit) as i32;
                let occurs = (occurrence(to, cells, digit), Digits::only(TRUE), -value);
                to.tally(counted(cells, Digits::only(digit), 1).chain([occurs]), 0..=0);
                sum_of_values.push(occurs);
            }
            // So the values that occur add up to the number of circles.
            let count = cells.len() as i32;
            to.tally(sum_of_values, -count..=-count);
        },
        |iss| iss.item("CountingCircles", cells),
    )
}

pub(super) fn count_distinct(counter: usize, cells: &[usize]) -> Declaration<'_> {
    declare(
        "count of different digits",
        |_| at_least(1, cells),
        move |grid| each_once(&grid.read(cells)).len() == grid.at(counter),
        move |to| {
            to.restrict(counter, |count| (1..=cells.len()).contains(&count));
            if let Some(repeats) = repeats_of_regions(to, &without_repeats(cells)) {
                let count = repeats.len() as i32 + 1;
                to.tally(
                    counted(&repeats, Digits::only(TRUE), 1).chain(to.value_terms(counter, 1)),
                    count..=count,
                );
                return;
            }
            let occurring: Vec<usize> =
                to.shape.digits().iter().map(|digit| occurrence(to, cells, digit)).collect();
            to.tally(counted(&occurring, Digits::only(TRUE), 1).chain(to.value_terms(counter, -1)), 0..=0);
        },
        move |iss| iss.item("CountDistinct", &[&[counter], cells].concat()),
    )
}

/// If the cells are a few labels: for each but the first, a hidden cell that says whether its region came before.
fn repeats_of_regions(to: &mut Lowering, cells: &[usize]) -> Option<Vec<usize>> {
    /// Each two of them need a link.
    const MOST_LABELS: usize = 12;
    let labels = to.board.group(Group::REGIONS)?.cells();
    if cells.len() > MOST_LABELS || !cells.iter().all(|cell| labels.contains(cell)) {
        return None;
    }
    let is_repeat = |later: usize| {
        let links: Vec<usize> =
            cells[..later].iter().flat_map(|&cell| link_of_labels(to, [cell, cells[later]])).collect();
        occurrence(to, &links, Regions::JOINED)
    };
    Some((1..cells.len()).map(is_repeat).collect())
}

/// A hidden cell that says whether any of the cells holds a digit.
fn occurrence(to: &mut Lowering, cells: &[usize], digit: usize) -> usize {
    to.hidden(Digits::up_to(TRUE), |to, occurs| {
        let holders = || counted(cells, Digits::only(digit), 1);
        to.tally(holders().chain([(occurs, Digits::only(TRUE), -1)]), 0..=i32::MAX);
        to.tally(holders().chain([(occurs, Digits::only(TRUE), -(cells.len() as i32))]), i32::MIN..=0);
    })
}

pub(super) fn global_entropy() -> Declaration<'static> {
    let check = |board: &Board| require(board.shape().values() == (1..=9), "it needs the digits 1 to 9");
    each_class_in_each_square("global entropy", "GlobalEntropy", check, |value| (value - 1) / 3)
}

pub(super) fn global_modular() -> Declaration<'static> {
    let check = |board: &Board| require(board.shape().side() == 9, "it needs nine digits");
    each_class_in_each_square("global modular", "GlobalMod", check, |value| value % 3)
}

/// Any two by two cells hold a value of each of three classes.
fn each_class_in_each_square(
    name: &'static str,
    spelling: &'static str,
    check: fn(&Board) -> Checked,
    class: fn(usize) -> usize,
) -> Declaration<'static> {
    let squares =
        |board: &Board| board.main_cells().filter_map(|cell| board.block(cell, 2, 2)).collect::<Vec<_>>();
    declare(
        name,
        check,
        move |grid| {
            let classes = |square: &[usize]| grid.read(square).into_iter().map(class).collect::<Vec<_>>();
            squares(grid.board).iter().all(|square| each_once(&classes(square)).len() == 3)
        },
        move |to| {
            // The state has a bit for each class that has been met.
            for square in squares(to.board) {
                to.automaton(square, 0u8, |met, _, value| Some(met | 1 << class(value)), |met| met == 0b111);
            }
        },
        move |iss| iss.item(spelling, &[]),
    )
    .about(Scope::Puzzle)
}
