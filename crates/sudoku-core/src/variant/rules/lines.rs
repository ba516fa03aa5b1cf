//! Lines whose digits are compared with each other.

use super::prelude::*;

/// How far apart the digits of a `Whisper` are, unless it says.
const GERMAN_WHISPER: usize = 5;

pub(super) const READERS: Readers = &[
    ("Thermo", |item| one(Rule::Thermometer(item.cells()?))),
    ("Palindrome", |item| one(Rule::Palindrome(item.cells()?))),
    ("Renban", |item| one(Rule::Renban(item.cells()?))),
    ("Whisper", |item| {
        let difference = if item.peek().parse::<usize>().is_ok() { item.number()? } else { GERMAN_WHISPER };
        one(Rule::Whisper { difference, line: item.cells()? })
    }),
    ("Modular", |item| one(Rule::Modular { modulus: item.number()?, line: item.cells()? })),
    ("Entropic", |item| one(Rule::Entropic(item.cells()?))),
    ("Between", |item| one(Rule::Between(item.cells()?))),
    // In ISS the two ends always differ.
    ("Lockout", |item| {
        one(Rule::Lockout { difference: item.number::<usize>()?.max(1), line: item.cells()? })
    }),
];

pub(super) fn thermometer(line: &[usize]) -> Declaration<'_> {
    declare(
        "thermometer",
        |_| at_least(1, line),
        |grid| each_step(&grid.read(line), |a, b| a < b),
        |to| to.relate(steps(line), |a, b| a < b),
        |iss| iss.item("Thermo", line),
    )
    .in_class(RuleClass::All)
}

pub(super) fn slow_thermometer(line: &[usize]) -> Declaration<'_> {
    declare(
        "slow thermometer",
        |_| at_least(1, line),
        |grid| each_step(&grid.read(line), |a, b| a <= b),
        |to| to.relate(steps(line), |a, b| a <= b),
        |iss| iss.as_primitives(),
    )
    .in_class(RuleClass::All)
}

pub(super) fn palindrome(line: &[usize]) -> Declaration<'_> {
    declare(
        "palindrome",
        |_| at_least(1, line),
        |grid| grid.read(line).iter().eq(grid.read(line).iter().rev()),
        |to| to.relate(mirrored(line), |a, b| a == b),
        |iss| iss.item("Palindrome", line),
    )
    .in_class(RuleClass::All)
}

pub(super) fn clone<'r>(cells: &'r [usize], copy: &'r [usize]) -> Declaration<'r> {
    let twins = move || cells.iter().zip(copy).map(|(&cell, &twin)| [cell, twin]);
    declare(
        "clone",
        |_| {
            require(cells.len() == copy.len(), "its two parts differ in size")?;
            at_least(1, cells)
        },
        |grid| grid.read(cells) == grid.read(copy),
        move |to| to.relate(twins(), |a, b| a == b),
        move |iss| {
            for pair in twins() {
                iss.item("Palindrome", &pair);
            }
        },
    )
    .in_class(RuleClass::All)
}

pub(super) fn renban(line: &[usize]) -> Declaration<'_> {
    declare(
        "renban",
        |_| at_least(1, line),
        |grid| each_step(&sorted(grid.read(&each_once(line))), |a, b| b == a + 1),
        |to| {
            // k different digits that are all less than k apart are a run.
            let cells = each_once(line);
            to.relate(all_pairs(&cells), |a, b| a != b && a.abs_diff(b) < cells.len());
            to.distinct(cells);
        },
        |iss| iss.item("Renban", &without_repeats(line)),
    )
    .in_class(RuleClass::All)
}

pub(super) fn nabner(line: &[usize]) -> Declaration<'_> {
    let relate = |to: &mut Lowering| to.relate(all_pairs(&each_once(line)), |a, b| a.abs_diff(b) > 1);
    declare(
        "nabner",
        |_| at_least(1, line),
        |grid| each_step(&sorted(grid.read(&each_once(line))), |a, b| b > a + 1),
        move |to| {
            relate(to);
            to.distinct(each_once(line));
        },
        move |iss| iss.lowered(relate),
    )
    .in_class(RuleClass::All)
}

pub(super) fn whisper(difference: usize, line: &[usize]) -> Declaration<'_> {
    declare(
        "whisper",
        move |_| has_difference(difference, line),
        move |grid| each_step(&grid.read(line), |a, b| a.abs_diff(b) >= difference),
        move |to| to.relate(steps(line), |a, b| a.abs_diff(b) >= difference),
        move |iss| iss.item(format_args!("Whisper~{difference}"), line),
    )
    .in_class(RuleClass::All)
}

fn has_difference(difference: usize, line: &[usize]) -> Checked {
    within("the difference", difference, 0..=Shape::MAX_VARIANT_SIDE)?;
    at_least(2, line)
}

pub(super) fn modular(modulus: usize, line: &[usize]) -> Declaration<'_> {
    declare(
        "modular",
        move |board| {
            within("the modulus", modulus, 1..=board.shape().side())?;
            at_least(1, line)
        },
        move |grid| classes_differ(&grid.read(line), modulus, |value| value % modulus),
        move |to| cycle(to, line, modulus, |value| value % modulus),
        move |iss| iss.item_if(!has_repeats(line), format_args!("Modular~{modulus}"), line),
    )
    .in_class(RuleClass::All)
}

pub(super) fn entropic(line: &[usize]) -> Declaration<'_> {
    let third = |shape: Shape| move |value: usize| (value - shape.value(1)) / (shape.side() / 3);
    declare(
        "entropic",
        |board| {
            require(board.shape().side().is_multiple_of(3), "the digits do not fall into thirds")?;
            at_least(1, line)
        },
        move |grid| classes_differ(&grid.read(line), 3, third(grid.board.shape())),
        move |to| cycle(to, line, 3, third(to.shape)),
        |iss| iss.item_if(iss.shape.values() == (1..=9), "Entropic", line),
    )
    .in_class(RuleClass::All)
}

/// Whether any `length` values in a row, or all of a shorter line, are in different classes.
fn classes_differ(values: &[usize], length: usize, class: impl Fn(usize) -> usize) -> bool {
    values.windows(length.min(values.len())).all(|run| each_pair(run, |a, b| class(a) != class(b)))
}

/// Any `period` cells in a row are in different classes, of which there are as many. So the classes repeat.
fn cycle(to: &mut Lowering, line: &[usize], period: usize, class: impl Fn(usize) -> usize) {
    to.relate(nearer_than(period, line), |a, b| class(a) != class(b));
    let a_period_apart = line.windows(period + 1).map(|run| [run[0], run[period]]);
    to.relate(a_period_apart, |a, b| class(a) == class(b));
}

pub(super) fn between(line: &[usize]) -> Declaration<'_> {
    declare(
        "between",
        |_| at_least(2, line),
        |grid| {
            let ([low, high], rest) = ends_and_rest(grid.read(line));
            rest.into_iter().all(|value| low < value && value < high)
        },
        |to| ends_first(to, line, 0, |low, high, value| low < value && value < high),
        |iss| iss.item("Between", line),
    )
    .in_class(RuleClass::All)
}

pub(super) fn lockout(difference: usize, line: &[usize]) -> Declaration<'_> {
    declare(
        "lockout",
        move |_| has_difference(difference, line),
        move |grid| {
            let ([low, high], rest) = ends_and_rest(grid.read(line));
            high - low >= difference && rest.into_iter().all(|value| value < low || high < value)
        },
        move |to| ends_first(to, line, difference, |low, high, value| value < low || high < value),
        move |iss| iss.item_if(difference > 0, format_args!("Lockout~{difference}"), line),
    )
    .in_class(RuleClass::All)
}

/// The lower and the higher end of a line, and what lies between them.
fn ends_and_rest(mut values: Vec<usize>) -> ([usize; 2], Vec<usize>) {
    let last = values.remove(values.len() - 1);
    let first = values.remove(0);
    ([first.min(last), first.max(last)], values)
}

/// Reads both ends of a line first. The state is then the lower and the higher, which the rest must suit.
fn ends_first(to: &mut Lowering, line: &[usize], least_gap: usize, suits: fn(usize, usize, usize) -> bool) {
    let mut cells = line.to_vec();
    cells.rotate_right(1);
    let next = |(low, high): (usize, usize), place, value: usize| match place {
        0 => Some((value, value)),
        1 => (value.abs_diff(low) >= least_gap).then_some((value.min(low), value.max(low))),
        _ => suits(low, high, value).then_some((low, high)),
    };
    to.automaton(cells, (0, 0), next, |_| true);
}
