//! Innies and outies: an area of whole houses has a known sum, so the cells that its cages leave over have one too.

use std::collections::{BTreeSet, HashSet};

use sudoku_core::{Equation, Origin, Primitive, Problem, Puzzle, Reason, Watch};

use super::clue::Clue;
use super::names;
use super::rulebook::House;
use crate::wording::list;

/// A sum of more cells seldom says anything.
const MOST_CELLS: usize = 5;

/// Houses that share no cell.
struct Area {
    name: String,
    cells: BTreeSet<usize>,
}

/// A rule that gives the sum of some cells.
#[derive(Clone, Copy)]
struct Cage<'a> {
    rule: usize,
    sum: &'a Equation,
}

/// A clue for each short sum that is left over, from the smallest area that gives it.
pub(super) fn all_in(
    puzzle: &Puzzle,
    problem: &Problem,
    houses: &[House],
    watch: &Watch,
) -> Result<Vec<Clue>, Reason> {
    let cages = cages(problem);
    let mut known: HashSet<Equation> = problem.equations().cloned().collect();
    let mut clues = Vec::new();
    for area in if cages.is_empty() { Vec::new() } else { areas(houses) } {
        watch.check()?;
        // The cages that lie wholly in the area, those that lie mostly in it, and all that touch it.
        for least_share in [1.0, 0.5, f64::MIN_POSITIVE] {
            let taken = area.cages_with(least_share, &cages);
            let sum = area.less(&taken, puzzle.shape().side());
            let is_short = (1..=MOST_CELLS).contains(&sum.terms().len());
            if !taken.is_empty() && is_short && known.insert(sum.clone()) {
                let (name, how) = (names::equation(puzzle, &sum), area.derivation(puzzle, &taken));
                clues.push(Clue::derived(
                    problem,
                    sum,
                    name,
                    how,
                    taken.iter().map(|cage| cage.rule).collect(),
                ));
            }
        }
    }
    Ok(clues)
}

fn cages(problem: &Problem) -> Vec<Cage<'_>> {
    let is_shown = |sum: &Equation| sum.terms().iter().all(|&(cell, _)| problem.is_shown(cell));
    let mut cages = Vec::new();
    for condition in problem.conditions() {
        if let (Primitive::Equation(sum), Origin::Rule(rule)) = (condition.primitive(), condition.origin())
            && sum.is_plain()
            && is_shown(sum)
        {
            cages.push(Cage { rule, sum });
        }
    }
    cages
}

/// Each house, each run of rows or of columns, and each two or three boxes, from the smallest.
fn areas(houses: &[House]) -> Vec<Area> {
    use sudoku_core::House::{Box, Column, Row};
    let of_kind = |is_wanted: fn(sudoku_core::House) -> bool| -> Vec<&House> {
        houses.iter().filter(|house| matches!(house.origin, Origin::House(own) if is_wanted(own))).collect()
    };
    let mut areas: Vec<Area> = houses.iter().map(|house| Area::of(&[house], house.name.clone())).collect();
    for lines in [of_kind(|house| matches!(house, Row(_))), of_kind(|house| matches!(house, Column(_)))] {
        for run in (2..=lines.len()).flat_map(|length| lines.windows(length)) {
            areas.push(Area::of(run, format!("{} to {}", run[0].name, run[run.len() - 1].name)));
        }
    }
    let boxes = of_kind(|house| matches!(house, Box(_)));
    let union = |houses: &[&House]| Area::of(houses, list(houses.iter().map(|house| &house.name), "and"));
    for (first_place, &first) in boxes.iter().enumerate() {
        for (second_place, &second) in boxes.iter().enumerate().skip(first_place + 1) {
            areas.push(union(&[first, second]));
            areas.extend(boxes[second_place + 1..].iter().map(|&third| union(&[first, second, third])));
        }
    }
    areas.sort_by_key(|area| area.cells.len());
    areas
}

impl Area {
    fn of(houses: &[&House], name: String) -> Area {
        Area { name, cells: houses.iter().flat_map(|house| house.cells.iter().copied()).collect() }
    }

    /// Cages that do not overlap, and have at least this share of their cells in the area.
    fn cages_with<'a>(&self, least_share: f64, cages: &[Cage<'a>]) -> Vec<Cage<'a>> {
        let mut covered = BTreeSet::new();
        let mut taken = Vec::new();
        for &cage in cages {
            let cells = cage.sum.cells();
            let inside = cells.iter().filter(|cell| self.cells.contains(cell)).count();
            if inside as f64 >= least_share * cells.len() as f64
                && !cells.iter().any(|cell| covered.contains(cell))
            {
                covered.extend(cells);
                taken.push(cage);
            }
        }
        taken
    }

    /// The sum of the area less those of the cages.
    fn less(&self, cages: &[Cage], side: usize) -> Equation {
        let own = self.cells.iter().map(|&cell| (cell, 1));
        let caged = cages.iter().flat_map(|cage| cage.sum.cells()).map(|cell| (cell, -1));
        let total = (self.cells.len() * (side + 1) / 2) as i32
            - cages.iter().map(|cage| cage.sum.total()).sum::<i32>();
        let sum = Equation::new(own.chain(caged), total);
        if sum.terms().iter().any(|&(_, coefficient)| coefficient > 0) {
            return sum;
        }
        Equation::new(sum.cells().into_iter().map(|cell| (cell, 1)), -total)
    }

    fn derivation(&self, puzzle: &Puzzle, cages: &[Cage]) -> String {
        let shape = puzzle.shape();
        let total = self.cells.len() / shape.side()
            * shape.digits().iter().map(|digit| shape.value(digit)).sum::<usize>();
        let caged: i32 = cages.iter().map(|cage| names::total(shape, cage.sum)).sum();
        let rules: Vec<_> = cages.iter().map(|cage| &puzzle.rules()[cage.rule]).collect();
        format!(
            "the sum of {} is {total}, and that of {} is {caged}",
            self.name,
            names::rules(puzzle, &rules)
        )
    }
}
