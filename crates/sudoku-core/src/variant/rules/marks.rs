//! Marks on one cell or between two, and the rules that all marks are shown.

use std::collections::HashSet;

use super::prelude::*;
use crate::variant::iss::Writer;

pub(super) const READERS: Readers = &[
    ("WhiteDot", |item| read_marks(item, |cells| Rule::Difference { difference: 1, cells })),
    ("BlackDot", |item| read_marks(item, |cells| Rule::Ratio { ratio: 2, cells })),
    ("X", |item| read_marks(item, |cells| Rule::Xv { sum: 10, cells })),
    ("V", |item| read_marks(item, |cells| Rule::Xv { sum: 5, cells })),
    ("GreaterThan", |item| read_marks(item, Rule::GreaterThan)),
    ("AntiConsecutive", |_| one(Rule::NonConsecutive)),
    ("StrictKropki", |_| Ok(vec![Rule::AllDifferencesShown, Rule::AllRatiosShown])),
    ("StrictXV", |_| one(Rule::AllXvShown)),
];

/// A mark between each two of the cells that are next to each other.
fn read_marks(item: &mut Item, mark: fn([usize; 2]) -> Rule) -> Result<Vec<Rule>, Error> {
    let mut marks = Vec::new();
    let mut earlier = HashSet::new();
    for cell in without_repeats(&item.cells()?) {
        let joined = item.board.neighbours(cell).filter(|other| earlier.contains(other));
        marks.extend(joined.map(|other| mark([other, cell])));
        earlier.insert(cell);
    }
    if marks.is_empty() {
        Err(Error::invalid("no two of its cells are next to each other"))
    } else {
        Ok(marks)
    }
}

pub(super) fn parity(name: &'static str, remainder: usize, cell: usize) -> Declaration<'static> {
    declare(
        name,
        |_| Ok(()),
        move |grid| grid.at(cell) % 2 == remainder,
        move |to| to.restrict(cell, |value| value % 2 == remainder),
        move |iss| iss.given(cell, |value| value % 2 == remainder),
    )
    .in_class(RuleClass::Distinct)
}

pub(super) fn difference(difference: usize, cells: [usize; 2]) -> Declaration<'static> {
    declare(
        "white dot",
        move |board| {
            within("the difference", difference, 1..=board.shape().side())?;
            board.next_to(cells)
        },
        move |grid| grid.at(cells[0]).abs_diff(grid.at(cells[1])) == difference,
        move |to| to.relate([cells], |a, b| a.abs_diff(b) == difference),
        move |iss| iss.item_if(difference == 1, "WhiteDot", &cells),
    )
    .in_class(RuleClass::All)
}

pub(super) fn ratio(ratio: usize, cells: [usize; 2]) -> Declaration<'static> {
    declare(
        "black dot",
        move |board| {
            within("the ratio", ratio, 2..=board.shape().side().max(2))?;
            board.next_to(cells)
        },
        move |grid| {
            let [a, b] = cells.map(|cell| grid.at(cell));
            a == ratio * b || b == ratio * a
        },
        move |to| to.relate([cells], |a, b| a.max(b) == ratio * a.min(b)),
        move |iss| iss.item_if(ratio == 2, "BlackDot", &cells),
    )
    .in_class(RuleClass::All)
}

pub(super) fn xv(sum: usize, cells: [usize; 2]) -> Declaration<'static> {
    declare(
        "XV",
        move |board| {
            require(matches!(sum, 5 | 10), "the sum is 5 or 10")?;
            board.next_to(cells)
        },
        move |grid| grid.total(&cells) == sum,
        move |to| to.equation(times(1, &cells), sum as i32),
        move |iss| iss.item(if sum == 5 { "V" } else { "X" }, &cells),
    )
    .in_class(RuleClass::All)
}

pub(super) fn greater_than(cells: [usize; 2]) -> Declaration<'static> {
    greater_in_pairs("greater than", move |board| board.next_to(cells), move |_| vec![cells])
}

pub(super) fn maximum(cell: usize) -> Declaration<'static> {
    let pairs = move |board: &Board| {
        unlike_neighbours(board, cell, Rule::Maximum).map(|other| [cell, other]).collect()
    };
    greater_in_pairs("maximum", |_| Ok(()), pairs)
}

pub(super) fn minimum(cell: usize) -> Declaration<'static> {
    let pairs = move |board: &Board| {
        unlike_neighbours(board, cell, Rule::Minimum).map(|other| [other, cell]).collect()
    };
    greater_in_pairs("minimum", |_| Ok(()), pairs)
}

/// In each of some pairs of cells, the first is greater.
fn greater_in_pairs(
    name: &'static str,
    check: impl Fn(&Board) -> Checked + 'static,
    pairs: impl Fn(&Board) -> Vec<[usize; 2]> + Copy + 'static,
) -> Declaration<'static> {
    declare(
        name,
        check,
        move |grid| pairs(grid.board).into_iter().all(|[greater, less]| grid.at(greater) > grid.at(less)),
        move |to| to.relate(pairs(to.board), |a, b| a > b),
        move |iss| {
            for pair in pairs(iss.board) {
                iss.item("GreaterThan", &pair);
            }
        },
    )
    .in_class(RuleClass::All)
}

/// The cells next to a maximum or a minimum that lack the same `mark`.
fn unlike_neighbours(board: &Board, cell: usize, mark: fn(usize) -> Rule) -> impl Iterator<Item = usize> {
    board.neighbours(cell).filter(move |&other| !board.rules().contains(&mark(other)))
}

pub(super) fn non_consecutive() -> Declaration<'static> {
    shown("non-consecutive", |_| None, |a, b| a.abs_diff(b) == 1, |iss| iss.item("AntiConsecutive", &[]))
}

pub(super) fn all_differences_shown() -> Declaration<'static> {
    let write = |iss: &mut Writer| {
        if is_strict_kropki(iss.board) {
            iss.item("StrictKropki", &[]);
        } else {
            iss.item_if(!iss.board.has_rule(|rule| dot(rule).is_some()), "AntiConsecutive", &[]);
        }
    };
    shown("all white dots shown", dot, |a, b| a.abs_diff(b) == 1, write)
}

pub(super) fn all_ratios_shown() -> Declaration<'static> {
    let write = |iss: &mut Writer| {
        if !is_strict_kropki(iss.board) {
            iss.as_primitives();
        }
    };
    shown("all black dots shown", dot, |a, b| a == 2 * b || b == 2 * a, write)
}

pub(super) fn all_xv_shown() -> Declaration<'static> {
    let write = |iss: &mut Writer| iss.item_if(!has_conditional(iss.board, x_or_v), "StrictXV", &[]);
    shown("all XV shown", x_or_v, |a, b| a + b == 5 || a + b == 10, write)
}

/// The two cells of a rule, if it is a mark of some kind.
type Mark = fn(&Rule) -> Option<[usize; 2]>;

fn dot(rule: &Rule) -> Option<[usize; 2]> {
    if let &(Rule::Difference { cells, .. } | Rule::Ratio { cells, .. }) = rule { Some(cells) } else { None }
}

fn x_or_v(rule: &Rule) -> Option<[usize; 2]> {
    if let &Rule::Xv { cells, .. } = rule { Some(cells) } else { None }
}

/// Cells next to each other have no `relation`, unless a `mark` joins them. One inside an `Or` does not count.
fn shown(
    name: &'static str,
    mark: Mark,
    relation: fn(usize, usize) -> bool,
    write: fn(&mut Writer),
) -> Declaration<'static> {
    let unmarked_pairs = move |board: &Board| {
        let marks = board.plain_rules().into_iter().filter_map(|rule| mark(&rule));
        let marked: HashSet<[usize; 2]> = marks.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        board.adjacent_pairs().into_iter().filter(|pair| !marked.contains(pair)).collect::<Vec<_>>()
    };
    declare(
        name,
        |_| Ok(()),
        move |grid| !unmarked_pairs(grid.board).into_iter().any(|[a, b]| relation(grid.at(a), grid.at(b))),
        move |to| to.relate(unmarked_pairs(to.board), |a, b| !relation(a, b)),
        write,
    )
    .in_class(RuleClass::All)
    .about(Scope::Puzzle)
}

/// Whether `StrictKropki` says it: both kinds are all shown, and ISS sees every dot as one.
fn is_strict_kropki(board: &Board) -> bool {
    let is_usual =
        |dot: &Rule| matches!(dot, Rule::Difference { difference: 1, .. } | Rule::Ratio { ratio: 2, .. });
    board.rules().contains(&Rule::AllDifferencesShown)
        && board.rules().contains(&Rule::AllRatiosShown)
        && !board.has_rule(|rule| dot(rule).is_some() && !is_usual(rule))
        && !has_conditional(board, dot)
}

/// Whether a mark stands inside an `Or`, which ISS refuses when all marks are shown.
fn has_conditional(board: &Board, mark: Mark) -> bool {
    board.has_rule(|rule| matches!(rule, Rule::Or(_)) && rule.is_or_holds(&|inner| mark(inner).is_some()))
}
