//! Lines that mean more in SudokuMaker than a rule for each: those of one constraint are joined where they meet.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Error, Rule};

use crate::setters::board::Board;
use crate::setters::values::unsupported;

type Line = Vec<usize>;

/// The sets of the lines' cells that hang together by steps along them for which `joins` is true.
fn components(lines: &[Line], joins: impl Fn(usize, usize) -> bool) -> Vec<BTreeSet<usize>> {
    // Each cell points to the lowest cell of its set.
    let mut lowest: BTreeMap<usize, usize> = lines.iter().flatten().map(|&cell| (cell, cell)).collect();
    for step in lines.iter().flat_map(|line| line.windows(2)).filter(|step| joins(step[0], step[1])) {
        let (first, second) = (lowest[&step[0]], lowest[&step[1]]);
        for own in lowest.values_mut().filter(|own| **own == first.max(second)) {
            *own = first.min(second);
        }
    }
    group_by(lowest.keys().copied(), |cell| lowest[&cell])
}

fn group_by<K: Ord>(cells: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<BTreeSet<usize>> {
    let mut groups: BTreeMap<K, BTreeSet<usize>> = BTreeMap::new();
    for cell in cells {
        groups.entry(key(cell)).or_default().insert(cell);
    }
    groups.into_values().collect()
}

/// The line that is all of these cells, each once, if no other line meets it.
fn sole_line<'a>(lines: &'a [Line], cells: &BTreeSet<usize>) -> Option<&'a Line> {
    let mut own = lines.iter().filter(|line| cells.contains(&line[0]));
    own.next().filter(|line| line.len() == cells.len() && own.next().is_none())
}

pub(super) fn renbans(lines: &[Line]) -> Vec<Rule> {
    let renban = |cells: BTreeSet<usize>| {
        Rule::Renban(sole_line(lines, &cells).cloned().unwrap_or_else(|| Vec::from_iter(cells)))
    };
    components(lines, |_, _| true).into_iter().map(renban).collect()
}

/// With `has_one_total`, all the visits of a line to a region are one sum.
pub(super) fn region_sums(lines: &[Line], has_one_total: bool, board: &Board) -> Result<Vec<Rule>, Error> {
    if lines.iter().flatten().any(|&cell| board.region_of(cell).is_none()) {
        return Err(unsupported("one that leaves the regions is not supported"));
    }
    let visits = components(lines, |a, b| board.region_of(a) == board.region_of(b));
    let mut rules = Vec::new();
    for cells in components(lines, |_, _| true) {
        let parts = match sole_line(lines, &cells) {
            _ if has_one_total => group_by(cells.iter().copied(), |cell| board.region_of(cell)),
            Some(line) => {
                rules.push(Rule::RegionSum(line.clone()));
                continue;
            }
            None => visits.iter().filter(|visit| visit.is_subset(&cells)).cloned().collect(),
        };
        for pair in parts.windows(2) {
            let terms = pair[0].iter().map(|&cell| (cell, 1)).chain(pair[1].iter().map(|&cell| (cell, -1)));
            rules.push(Rule::Sum { sum: 0, terms: terms.collect() });
        }
    }
    Ok(rules)
}

/// The steps along a sequence are all alike, so each digit is the mean of its neighbours.
pub(super) fn sequences(lines: &[Line]) -> Vec<Rule> {
    let mean = |run: &[usize]| Rule::Sum { sum: 0, terms: vec![(run[0], 1), (run[1], -2), (run[2], 1)] };
    lines.iter().flat_map(|line| line.windows(3)).map(mean).collect()
}

/// Lines along which `groups` of digits take turns. Bit d of a group is set if it has the digit d.
pub(super) fn entropic(lines: &[Line], groups: &[usize], board: &Board) -> Result<Vec<Rule>, Error> {
    let (side, count) = (board.side(), groups.len());
    let groups_of = |digit: usize| (0..count).filter(move |&group| groups[group] >> digit & 1 == 1);
    if !lines.is_empty() && (1..=side).any(|digit| groups_of(digit).count() != 1) {
        return Err(unsupported("only groups that hold each digit once are supported"));
    }
    let group_of = |digit: usize| groups_of(digit).next().unwrap_or(0);
    let are_groups = |class: &dyn Fn(usize) -> usize| {
        (1..=side).all(|a| (1..=side).all(|b| (class(a) == class(b)) == (group_of(a) == group_of(b))))
    };
    let rules = |line: &Line| {
        if count == 3 && side.is_multiple_of(3) && are_groups(&|digit| (digit - 1) / (side / 3)) {
            vec![Rule::Entropic(line.clone())]
        } else if count <= side && are_groups(&|digit| digit % count) {
            vec![Rule::Modular { modulus: count, line: line.clone() }]
        } else {
            board.groups_alternate(line, count, group_of)
        }
    };
    Ok(lines.iter().flat_map(rules).take(sudoku_core::Puzzle::MAX_RULES + 1).collect())
}
