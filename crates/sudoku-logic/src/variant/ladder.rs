//! The order in which a variant's techniques are tried, and where each looks.

use std::cmp::Reverse;

use sudoku_core::{Digits, Reason, Watch};

use super::contradiction;
use super::inference::{Inference, Losses, Reasoner, holders, union};
use super::narrator::Narrator;
use super::sheet::Sheet;
use crate::Technique::{self, *};
use crate::logic::BELOW_CHAINS;
use crate::{Deduction, Logic};

/// A technique, and the inferences of its kind that are worth a look.
type Rung = (Technique, fn(&Sheet) -> Vec<Inference>);

/// These come before the classic patterns.
const BASICS: &[Rung] = &[
    (HiddenSingle, |sheet| places(sheet, |count| count == 1)),
    (NakedSingle, |sheet| {
        sheet.blanks().filter(|&it| sheet.marks[it].len() == 1).map(Inference::Single).collect()
    }),
    (Rule, |sheet| clues(sheet, false).map(Inference::Clue).collect()),
    (Pointing, |sheet| places(sheet, |count| count > 1)),
    (NakedPair, |sheet| naked_sets(sheet, 2)),
    (HiddenPair, |sheet| hidden_sets(sheet, 2)),
    (NeededDigit, |sheet| needs(sheet, false)),
    (InniesAndOuties, |sheet| clues(sheet, true).map(Inference::Clue).chain(needs(sheet, true)).collect()),
    (NakedTriple, |sheet| naked_sets(sheet, 3)),
    (HiddenTriple, |sheet| hidden_sets(sheet, 3)),
    (RuleCases, |sheet| (0..sheet.book.clues.len()).map(Inference::Cases).collect()),
];

/// This comes after them, and so finds the sets that lie in no one house.
const LATE: &[Rung] = &[(NakedQuad, |sheet| naked_sets(sheet, 4))];

/// Whether a classic technique can find what the basics do not.
fn is_pattern(technique: Technique) -> bool {
    technique.rating().is_none_or(|rating| Some(rating) >= XWing.rating())
        && BASICS.iter().all(|rung| rung.0 != technique)
}

/// How hard a technique is in a variant: the greater, the harder.
pub(crate) fn rank(technique: Technique) -> usize {
    let basic = BASICS.iter().position(|rung| rung.0 == technique);
    basic.unwrap_or(BASICS.len() + technique as usize)
}

/// The easiest deduction, if there is one.
pub(crate) fn easiest_step(logic: Logic, sheet: &Sheet, watch: &Watch) -> Result<Option<Deduction>, Reason> {
    let mut climber = Climber::new(logic, sheet, watch);
    if let Some(step) = climber.first_of(BASICS)? {
        return Ok(Some(step));
    }
    if let Some(position) = sheet.position()
        && let Some(step) =
            climber.logic.keeping(is_pattern).next(&position, None, Some(BELOW_CHAINS), watch)?.pop()
    {
        return Ok(Some(climber.narrator.classic_step(&step, &position)));
    }
    match climber.first_of(LATE)? {
        Some(step) => Ok(Some(step)),
        None => climber.contradiction(),
    }
}

/// Every deduction that applies now, but of contradictions only the shortest.
pub(crate) fn all_steps(logic: Logic, sheet: &Sheet, watch: &Watch) -> Result<Vec<Deduction>, Reason> {
    let mut climber = Climber::new(logic, sheet, watch);
    let mut steps = Vec::new();
    for rung in BASICS.iter().chain(LATE) {
        let finds = climber.finds(rung)?;
        steps
            .extend(finds.iter().map(|(inference, losses)| climber.narrator.step(rung.0, inference, losses)));
    }
    if let Some(position) = sheet.position() {
        let patterns = climber.logic.keeping(|it| is_pattern(it) && it != NakedQuad);
        let found = patterns.hints_up_to(&position, Some(BELOW_CHAINS), watch)?;
        steps.extend(found.iter().map(|step| climber.narrator.classic_step(step, &position)));
    }
    steps.extend(climber.contradiction()?);
    steps.sort_by_key(|step| rank(step.technique()));
    Ok(steps)
}

struct Climber<'a> {
    logic: Logic,
    is_unique: bool,
    sheet: &'a Sheet,
    watch: &'a Watch,
    reasoner: Reasoner<'a>,
    narrator: Narrator<'a>,
}

impl<'a> Climber<'a> {
    fn new(logic: Logic, sheet: &'a Sheet, watch: &'a Watch) -> Climber<'a> {
        // Another rule may be all that tells the two ways to fill a deadly pattern apart.
        let (is_unique, logic) = (logic.assumes_unique(), logic.assuming_unique(false));
        Climber {
            logic,
            is_unique,
            sheet,
            watch,
            reasoner: Reasoner::new(&sheet.book),
            narrator: Narrator::new(sheet),
        }
    }

    fn first_of(&mut self, rungs: &[Rung]) -> Result<Option<Deduction>, Reason> {
        for rung in rungs {
            if let Some((inference, losses)) = self.finds(rung)?.first() {
                return Ok(Some(self.narrator.step(rung.0, inference, losses)));
            }
        }
        Ok(None)
    }

    /// The inferences of a rung that yield something, from the easiest.
    fn finds(&mut self, &(technique, worth_a_look): &Rung) -> Result<Vec<(Inference, Losses)>, Reason> {
        let mut finds = Vec::new();
        for inference in if self.logic.uses(technique) { worth_a_look(self.sheet) } else { Vec::new() } {
            self.watch.check()?;
            let Ok(losses) = self.reasoner.losses(&inference, &self.sheet.marks) else { continue };
            if !losses.is_empty() || matches!(technique, HiddenSingle | NakedSingle) {
                finds.push((inference, losses));
            }
        }
        // A clue with few blanks is the easiest to think about.
        finds.sort_by_cached_key(|(inference, losses)| {
            let cells = &inference.clue(&self.sheet.book)?.cells;
            let blanks = cells.iter().filter(|&&cell| self.sheet.is_blank(cell)).count();
            let is_roundabout = matches!(inference, Inference::Needs { .. });
            Some((
                is_roundabout,
                blanks,
                Reverse(losses.iter().map(|(_, digits)| digits.len()).sum::<usize>()),
            ))
        });
        Ok(finds)
    }

    fn contradiction(&mut self) -> Result<Option<Deduction>, Reason> {
        if !self.logic.uses(Contradiction) {
            return Ok(None);
        }
        let trail = contradiction::shortest(self.sheet, self.is_unique, &mut self.reasoner, self.watch)?;
        Ok(trail.map(|trail| {
            self.narrator.contradiction(&trail, &trail.refuted(&self.sheet.marks, &mut self.reasoner))
        }))
    }
}

/// Each house and digit that is still to be placed there, with the cells that can take it.
fn open_places(sheet: &Sheet) -> impl Iterator<Item = (usize, usize, Vec<usize>)> {
    let digits = sheet.book.digits();
    let all = sheet.book.houses.iter().enumerate().flat_map(move |(number, house)| {
        digits.iter().map(move |digit| (number, digit, holders(&house.cells, digit, &sheet.marks)))
    });
    all.filter(|(_, _, cells)| cells.iter().all(|&cell| sheet.is_blank(cell)))
}

fn places(sheet: &Sheet, is_wanted: fn(usize) -> bool) -> Vec<Inference> {
    let wanted = open_places(sheet).filter(|(_, _, cells)| is_wanted(cells.len()));
    wanted.map(|(house, digit, _)| Inference::Places { house, digit }).collect()
}

fn clues(sheet: &Sheet, are_derived: bool) -> impl Iterator<Item = usize> {
    let clues = &sheet.book.clues;
    (0..clues.len()).filter(move |&clue| clues[clue].derivation.is_some() == are_derived)
}

fn needs(sheet: &Sheet, are_derived: bool) -> Vec<Inference> {
    let of_clue = |clue| sheet.book.digits().iter().map(move |digit| Inference::Needs { clue, digit });
    clues(sheet, are_derived).flat_map(of_clue).collect()
}

/// Sets of cells that all see each other, whether or not in one house.
fn naked_sets(sheet: &Sheet, size: usize) -> Vec<Inference> {
    let mut sets: Vec<Vec<usize>> = sheet.blanks().map(|cell| vec![cell]).collect();
    for _ in 1..size {
        let grown = sets.iter().flat_map(|set| {
            let joins = |&&peer: &&usize| {
                sheet.is_blank(peer) && set.iter().all(|&cell| cell < peer && sheet.book.sees(cell, peer))
            };
            sheet.book.peers[set[0]].iter().filter(joins).map(move |&peer| [&set[..], &[peer]].concat())
        });
        sets = grown.filter(|set| union(set, &sheet.marks).len() <= size).collect();
    }
    sets.into_iter().map(Inference::Naked).collect()
}

fn hidden_sets(sheet: &Sheet, size: usize) -> Vec<Inference> {
    let mut sets = vec![vec![Digits::NONE]; sheet.book.houses.len()];
    for (house, digit, _) in open_places(sheet).filter(|(_, _, cells)| cells.len() <= size) {
        let smaller = sets[house].iter().filter(|set| set.len() < size);
        let grown: Vec<Digits> = smaller.map(|&set| set | Digits::only(digit)).collect();
        sets[house].extend(grown);
    }
    let of_house = |(house, sets): (usize, Vec<Digits>)| {
        sets.into_iter()
            .filter(|set| set.len() == size)
            .map(move |digits| Inference::Hidden { house, digits })
    };
    sets.into_iter().enumerate().flat_map(of_house).collect()
}
