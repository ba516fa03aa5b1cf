//! Rules that add digits up.

use super::prelude::*;
use crate::variant::board::Move;
use crate::variant::check::LARGEST_SUM;

/// These keep every partial sum far inside an `i32`.
const COEFFICIENTS: std::ops::RangeInclusive<i32> = -100..=100;

/// What each cell of an arrow's bulb counts for, from the last.
const PLACE_VALUES: [i32; 3] = [1, 10, 100];

/// The largest sum of a sum line that ISS takes.
const LARGEST_STRETCH: usize = 30;

pub(super) const READERS: Readers = &[
    ("Cage", |item| {
        one(Rule::Cage { sum: item.optional_number()?.filter(|&sum| sum != 0), cells: item.cells()? })
    }),
    ("Sum", read_sum),
    ("LittleKiller", read_little_killer),
    ("Arrow", |item| one(Rule::Arrow { bulb: vec![item.cell()?], line: item.cells()? })),
    ("PillArrow", read_pill),
    ("DoubleArrow", |item| one(Rule::DoubleArrow(item.cells()?))),
    ("RegionSumLine", |item| one(Rule::RegionSum(item.cells()?))),
    ("Zipper", |item| one(Rule::Zipper(item.cells()?))),
    ("EqualSum", |item| one(Rule::EqualSum(item.segments()?))),
    ("SumLine", |item| {
        one(Rule::SumLine { sum: item.number()?, is_loop: item.ends_with("LOOP"), line: item.cells()? })
    }),
    ("RellikCage", |item| one(Rule::Rellik { sum: item.number()?, cells: item.cells()? })),
];

pub(super) fn cage(sum: Option<usize>, cells: &[usize]) -> Declaration<'_> {
    declare(
        "cage",
        move |_| {
            within("the sum", sum.unwrap_or(1), 1..=LARGEST_SUM)?;
            at_least(1, cells)
        },
        move |grid| sum.is_none_or(|sum| grid.total(cells) == sum),
        move |to| {
            if let Some(sum) = sum {
                to.equation(times(1, cells), sum as i32);
            }
        },
        move |iss| iss.item_if(!has_repeats(cells), format_args!("Cage~{}", sum.unwrap_or(0)), cells),
    )
    .with_distinct(|_| vec![each_once(cells)])
    .in_class(if sum.is_some() { RuleClass::Cages } else { RuleClass::Distinct })
}

pub(super) fn sum(sum: i32, terms: &[(usize, i32)]) -> Declaration<'_> {
    declare(
        "sum",
        move |_| {
            within("the size of the sum", sum.unsigned_abs() as usize, 0..=LARGEST_SUM)?;
            require(!terms.is_empty(), "it needs a cell")?;
            let are_small = terms.iter().all(|(_, coefficient)| COEFFICIENTS.contains(coefficient));
            require(are_small, "a coefficient is from -100 to 100")
        },
        move |grid| {
            terms.iter().map(|&(cell, coefficient)| coefficient * grid.at(cell) as i32).sum::<i32>() == sum
        },
        move |to| to.equation(terms.iter().copied(), sum),
        move |iss| iss.sum(sum, terms),
    )
    .in_class(RuleClass::All)
}

/// `SUM`, or `SUM_=_C_C` with a coefficient for each cell.
fn read_sum(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let head = item.word();
    let cells = item.cells()?;
    let (sum, coefficients) = match head.split_once("_=_") {
        Some((sum, list)) => (sum, Item::numbers_in(list)?),
        None => (head, vec![1; cells.len()]),
    };
    if coefficients.len() != cells.len() {
        return Err(Error::invalid(format!(
            "it has {} coefficients for {} cells",
            coefficients.len(),
            cells.len()
        )));
    }
    one(Rule::Sum { sum: Item::number_in(sum)?, terms: cells.into_iter().zip(coefficients).collect() })
}

pub(super) fn little_killer(sum: usize, cells: &[usize]) -> Declaration<'_> {
    declare(
        "little killer",
        move |board| {
            is_sum(sum)?;
            board.has_lines()?;
            require(is_whole_diagonal(board, cells), "its cells are not a diagonal from edge to edge")
        },
        move |grid| grid.total(cells) == sum,
        move |to| to.equation(times(1, cells), sum as i32),
        move |iss| {
            let diagonals = iss_diagonals(iss.board);
            // Its cells would not move with a `Replicate`.
            match diagonals.iter().find(|own| each_once(own) == each_once(cells) && !iss.is_in_pattern) {
                Some(own) => iss.item(format_args!("LittleKiller~{sum}"), &own[..1]),
                None => iss.item(format_args!("Sum~{sum}"), cells),
            }
        },
    )
    .in_class(RuleClass::All)
}

fn is_whole_diagonal(board: &Board, cells: &[usize]) -> bool {
    let Some(&start) = cells.first() else { return false };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(down, right)| {
        board.moved(start, (-down, -right)).is_none() && board.ray(start, (down, right)) == cells
    })
}

/// The diagonals that ISS knows, each of which it names by its first cell.
fn iss_diagonals(board: &Board) -> Vec<Vec<usize>> {
    let shape = board.shape();
    let (last_row, last_column) = (shape.rows() - 1, shape.columns() - 1);
    let mut starts: Vec<(usize, Move)> = Vec::new();
    starts.extend((0..last_row).map(|row| (shape.cell(row, 0), (1, 1))));
    starts.extend((1..last_row).map(|row| (shape.cell(row, last_column), (-1, -1))));
    starts.extend((1..=last_column).map(|column| (shape.cell(0, column), (1, -1))));
    starts.extend((1..last_column).map(|column| (shape.cell(last_row, column), (-1, 1))));
    let mut diagonals: Vec<Vec<usize>> = Vec::new();
    for (start, direction) in starts {
        let cells = board.ray(start, direction);
        if cells.len() > 1 && !diagonals.iter().any(|known| each_once(known) == each_once(&cells)) {
            diagonals.push(cells);
        }
    }
    diagonals
}

fn read_little_killer(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let (sum, start) = (item.number()?, item.cell()?);
    let shape = item.shape;
    let named = iss_diagonals(item.board).into_iter().find(|cells| cells[0] == start);
    // Our own texts have also started at the two bottom corners.
    let from_corner = match start.checked_sub(shape.cell(shape.rows() - 1, 0)) {
        Some(0) => Some(vec![start]),
        Some(column) if column + 1 == shape.columns() => Some(item.board.ray(start, (-1, -1))),
        _ => None,
    };
    let no_diagonal = || Error::invalid(format!("no diagonal starts at {}", item.board.cell_name(start)));
    one(Rule::LittleKiller { sum, cells: named.or(from_corner).ok_or_else(no_diagonal)? })
}

pub(super) fn arrow<'r>(bulb: &'r [usize], line: &'r [usize]) -> Declaration<'r> {
    let terms = || times(1, line).chain(bulb.iter().rev().copied().zip(PLACE_VALUES.map(|value| -value)));
    declare(
        "arrow",
        |_| {
            within("the number of cells in the bulb", bulb.len(), 1..=PLACE_VALUES.len())?;
            require(!line.is_empty(), "it needs a cell outside the bulb")
        },
        |grid| {
            let figures = grid.read(bulb);
            let number = figures.iter().fold(0, |number, figure| 10 * number + figure);
            figures[1..].iter().all(|&figure| figure < 10) && number == grid.total(line)
        },
        move |to| {
            for &cell in &bulb[1..] {
                to.restrict(cell, |figure| figure < 10);
            }
            to.equation(terms(), 0);
        },
        move |iss| {
            let reads_on = |[a, b]: [usize; 2]| {
                [(0, 1), (1, 0), (1, 1)].iter().any(|&step| iss.board.moved(a, step) == Some(b))
            };
            if bulb.len() == 1 {
                iss.item("Arrow", &[bulb, line].concat());
            } else if steps(bulb).all(reads_on) {
                iss.item(format_args!("PillArrow~{}", bulb.len()), &[bulb, line].concat());
            } else if iss.shape.values().contains(&10) {
                iss.as_primitives();
            } else {
                iss.sum(0, &terms().collect::<Vec<_>>());
            }
        },
    )
    .in_class(RuleClass::All)
}

/// The cells of a pill are read in the order of the grid, whatever their order in the text.
fn read_pill(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let size: usize = item.number()?;
    let mut bulb = item.cells()?;
    let line = bulb.split_off(size.min(bulb.len()));
    one(Rule::Arrow { bulb: sorted(bulb), line })
}

pub(super) fn double_arrow(line: &[usize]) -> Declaration<'_> {
    let rest_and_ends = || [line[1..line.len() - 1].to_vec(), vec![line[0], line[line.len() - 1]]];
    declare(
        "double arrow",
        |_| at_least(3, line),
        move |grid| all_equal(rest_and_ends().map(|part| grid.total(&part))),
        move |to| to.equal_sums(&rest_and_ends()),
        |iss| iss.item("DoubleArrow", line),
    )
    .in_class(RuleClass::All)
}

pub(super) fn region_sum(line: &[usize]) -> Declaration<'_> {
    declare(
        "region sum",
        |board| {
            require(board.group(Group::REGIONS).is_none(), "it needs regions that are known beforehand")?;
            at_least(1, line)
        },
        |grid| all_equal(stretches(grid.board, line).into_iter().map(|stretch| grid.total(stretch))),
        |to| to.equal_sums(&stretches(to.board, line)),
        |iss| iss.item_if(iss.keeps_regions, "RegionSumLine", line),
    )
    .in_class(RuleClass::All)
}

/// A line cut wherever it enters another box or, without boxes, another region.
fn stretches<'a>(board: &Board, line: &'a [usize]) -> Vec<&'a [usize]> {
    let areas =
        if board.shape().has_boxes() { board.boxes() } else { board.regions().map(Vec::from).collect() };
    let area_of = |cell: &usize| areas.iter().position(|area| area.contains(cell));
    line.chunk_by(|a, b| area_of(a) == area_of(b)).collect()
}

pub(super) fn zipper(line: &[usize]) -> Declaration<'_> {
    declare(
        "zipper",
        |_| at_least(2, line),
        |grid| {
            let values = grid.read(line);
            let last = values.len() - 1;
            let with_mirror =
                |place: usize| values[place] + if 2 * place == last { 0 } else { values[last - place] };
            all_equal((0..=last).map(with_mirror))
        },
        |to| {
            let middle = (line.len() % 2 == 1).then(|| vec![line[line.len() / 2]]);
            to.equal_sums(&middle.into_iter().chain(mirrored(line).map(Vec::from)).collect::<Vec<_>>());
        },
        |iss| iss.item("Zipper", line),
    )
    .in_class(RuleClass::All)
}

pub(super) fn equal_sum(parts: &[Vec<usize>]) -> Declaration<'_> {
    declare(
        "equal sum",
        |_| require(!parts.is_empty() && parts.iter().all(|part| !part.is_empty()), "each part needs a cell"),
        |grid| all_equal(parts.iter().map(|part| grid.total(part))),
        |to| to.equal_sums(parts),
        |iss| iss.segments("EqualSum", parts),
    )
}

pub(super) fn sum_line(sum: usize, line: &[usize], is_loop: bool) -> Declaration<'_> {
    // What a stretch has after one more value. One that is full gives way to the next.
    let add = move |so_far: usize, value: usize| (so_far + value <= sum).then(|| (so_far + value) % sum);
    declare(
        "sum line",
        move |_| {
            within("the sum", sum, 1..=LARGEST_STRETCH)?;
            at_least(1, line)
        },
        move |grid| {
            let values = grid.read(line);
            let splits_from =
                |start| values[start..].iter().chain(&values[..start]).copied().try_fold(0, add) == Some(0);
            if is_loop { (0..line.len()).any(splits_from) } else { splits_from(0) }
        },
        move |to| {
            // A loop may be entered in the middle of a stretch, and must be left there.
            to.either(0..if is_loop { sum } else { 1 }, |to, start| {
                to.automaton(line.into(), start, |so_far, _, value| add(so_far, value), |end| end == start);
            });
        },
        move |iss| {
            iss.item(format_args!("SumLine~{sum}"), line);
            if is_loop {
                iss.word("LOOP");
            }
        },
    )
}

pub(super) fn rellik(sum: usize, cells: &[usize]) -> Declaration<'_> {
    declare(
        "rellik cage",
        move |_| {
            within("the sum", sum, 1..=LARGEST_SUM)?;
            require(!has_repeats(cells), "it lists a cell twice")?;
            at_least(1, cells)
        },
        move |grid| !has_choice_with_sum(&grid.read(cells), sum),
        move |to| {
            // The state is the set of the digits so far. Those above the sum cannot matter.
            let shape = to.shape;
            let next = |held: Digits, _, value: usize| {
                let values: Vec<usize> = held.iter().map(|digit| shape.value(digit)).collect();
                let Some(rest) = sum.checked_sub(value) else { return Some(held) };
                let digit = shape.digit(value)?;
                (!held.contains(digit) && !has_choice_with_sum(&values, rest))
                    .then(|| held | Digits::only(digit))
            };
            to.automaton(cells.into(), Digits::NONE, next, |_| true);
        },
        // Inside an `Or`, ISS does not see that its cells differ, and refuses it.
        move |iss| iss.item_if(!iss.is_nested(), format_args!("RellikCage~{sum}"), cells),
    )
    .with_distinct(|_| vec![each_once(cells)])
}

fn has_choice_with_sum(values: &[usize], sum: usize) -> bool {
    let total: usize = values.iter().sum();
    let Some((&last, rest)) = values.split_last().filter(|_| 0 < sum && sum <= total) else {
        return sum == 0;
    };
    last <= sum && has_choice_with_sum(rest, sum - last) || has_choice_with_sum(rest, sum)
}
