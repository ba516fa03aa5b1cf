//! Suppose a candidate, follow what must then be, and see it break.
//!
//! Consequences are followed breadth first, so that a near contradiction is met before a far one. The trail is then cut
//! down, from its end, to the inferences that the contradiction needs.

use std::collections::VecDeque;

use sudoku_core::{Candidate, Digits, Reason, Watch};

use super::inference::{Inference, Losses, Reasoner};
use super::rulebook::Rulebook;
use super::sheet::Sheet;

/// How far to follow a supposition.
#[derive(Clone, Copy)]
struct Reach {
    /// The most inferences in a row.
    depth: usize,
    /// Whether to look for pairs, needed digits and cases too, which is slower.
    is_thorough: bool,
}

const REACHES: [Reach; 6] = [
    Reach { depth: 2, is_thorough: false },
    Reach { depth: 4, is_thorough: false },
    Reach { depth: 4, is_thorough: true },
    Reach { depth: 8, is_thorough: false },
    Reach { depth: usize::MAX, is_thorough: false },
    Reach { depth: usize::MAX, is_thorough: true },
];

/// Cutting a trail down exactly is slow, so it is done for only this many of those that look shortest.
const SHORTLIST: usize = 24;

/// A supposition and what follows from it, up to an inference that fails.
pub(super) struct Trail {
    pub(super) supposed: Candidate,
    /// The first is the supposition.
    pub(super) steps: Vec<(Inference, Losses)>,
    pub(super) failure: Inference,
}

/// The shortest contradiction within the least reach that has any.
pub(super) fn shortest(
    sheet: &Sheet,
    reasoner: &mut Reasoner,
    watch: &Watch,
) -> Result<Option<Trail>, Reason> {
    let marks = &sheet.marks;
    for reach in REACHES {
        let mut trails = Vec::new();
        for cell in sheet.blanks() {
            for digit in marks[cell].iter() {
                trails.extend(follow(Candidate::new(cell, digit), marks, reach, reasoner, watch)?);
            }
        }
        trails.sort_by_cached_key(|trail| trail.cut(marks, reasoner.book, |_, _, _| false).steps.len());
        let mut shortlist = Vec::new();
        for trail in trails.iter().take(SHORTLIST) {
            watch.check()?;
            shortlist.push(trail.cut(marks, reasoner.book, |inference, marks, wanted| {
                match (reasoner.losses(inference, marks), wanted) {
                    (Ok(losses), Some(wanted)) => wanted.iter().all(|&loss| includes(&losses, loss)),
                    (outcome, wanted) => outcome.is_err() && wanted.is_none(),
                }
            }));
        }
        // Of equally short ones, that in the cell with the fewest candidates gets furthest.
        let best =
            shortlist.into_iter().min_by_key(|trail| (trail.steps.len(), marks[trail.supposed.cell()].len()));
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(None)
}

fn includes(losses: &Losses, (cell, digits): (usize, Digits)) -> bool {
    losses.iter().filter(|loss| loss.0 == cell).fold(digits, |rest, loss| rest - loss.1).is_empty()
}

/// The trail of a supposition, if it breaks.
fn follow(
    supposed: Candidate,
    marks: &[Digits],
    reach: Reach,
    reasoner: &mut Reasoner,
    watch: &Watch,
) -> Result<Option<Trail>, Reason> {
    let mut marks = marks.to_vec();
    let mut agenda = Agenda::new(reasoner.book, reach, supposed);
    let mut steps = Vec::new();
    while let Some((inference, depth)) = agenda.next() {
        if inference.clue(reasoner.book).is_some() || depth == 0 {
            watch.check()?;
        }
        let Ok(losses) = reasoner.losses(&inference, &marks) else {
            return Ok(Some(Trail { supposed, steps, failure: inference }));
        };
        for &(cell, digits) in &losses {
            marks[cell] -= digits;
        }
        if let Some(&(cell, _)) = losses.iter().find(|&&(cell, _)| marks[cell].is_empty()) {
            steps.push((inference, losses));
            return Ok(Some(Trail { supposed, steps, failure: Inference::Single(cell) }));
        }
        if !losses.is_empty() {
            agenda.note(&losses, &marks, depth + 1);
            steps.push((inference, losses));
        }
    }
    Ok(None)
}

/// The inferences that are worth a look, each with its distance from the supposition.
struct Agenda<'a> {
    book: &'a Rulebook,
    reach: Reach,
    quick: VecDeque<(Inference, usize)>,
    /// These wait until there is no quick one.
    slow: VecDeque<(Inference, usize)>,
    /// For each clue, whether it is among the quick, and whether among the slow.
    is_waiting: Vec<[bool; 2]>,
}

impl<'a> Agenda<'a> {
    fn new(book: &'a Rulebook, reach: Reach, supposed: Candidate) -> Agenda<'a> {
        let quick = VecDeque::from([(Inference::Suppose(supposed), 0)]);
        Agenda { book, reach, quick, slow: VecDeque::new(), is_waiting: vec![[false; 2]; book.clues.len()] }
    }

    fn next(&mut self) -> Option<(Inference, usize)> {
        let next = self.quick.pop_front().or_else(|| self.slow.pop_front())?;
        match next.0 {
            Inference::Clue(clue) => self.is_waiting[clue][0] = false,
            Inference::Cases(clue) => self.is_waiting[clue][1] = false,
            _ => {}
        }
        Some(next)
    }

    /// Adds the inferences that these losses may have made possible.
    fn note(&mut self, losses: &Losses, marks: &[Digits], depth: usize) {
        if depth > self.reach.depth {
            return;
        }
        let singles = losses.iter().filter(|&&(cell, _)| marks[cell].len() == 1);
        self.quick.extend(singles.map(|&(cell, _)| (Inference::Single(cell), depth)));
        for &(cell, digits) in losses {
            for &clue in &self.book.clues_of[cell] {
                self.note_clue(clue, depth);
            }
            for &house in &self.book.houses_of[cell] {
                self.quick.extend(digits.iter().map(|digit| (Inference::Places { house, digit }, depth)));
            }
            if self.reach.is_thorough && marks[cell].len() == 2 {
                let twins = self.book.peers[cell].iter().filter(|&&peer| marks[peer] == marks[cell]);
                self.slow.extend(
                    twins.map(|&twin| (Inference::Naked(vec![cell.min(twin), cell.max(twin)]), depth)),
                );
            }
        }
    }

    fn note_clue(&mut self, clue: usize, depth: usize) {
        if !std::mem::replace(&mut self.is_waiting[clue][0], true) {
            self.quick.push_back((Inference::Clue(clue), depth));
        }
        if self.reach.is_thorough && !std::mem::replace(&mut self.is_waiting[clue][1], true) {
            self.slow
                .extend(self.book.digits().iter().map(|digit| (Inference::Needs { clue, digit }, depth)));
            self.slow.push_back((Inference::Cases(clue), depth));
        }
    }
}

impl Trail {
    /// The trail with only the losses that its failure rests on, where it began with the marks `start`.
    ///
    /// `suffices` says whether an inference, on some marks, yields the wanted losses or, if none are given, fails.
    fn cut(
        &self,
        start: &[Digits],
        book: &Rulebook,
        mut suffices: impl FnMut(&Inference, &[Digits], Option<&Losses>) -> bool,
    ) -> Trail {
        let mut marks = start.to_vec();
        for &(cell, digits) in self.steps.iter().flat_map(|(_, losses)| losses) {
            marks[cell] -= digits;
        }
        let mut needed = vec![Digits::NONE; start.len()];
        let mut steps = Vec::new();
        self.add_premises(self.steps.len(), self.failure.scope(book), &marks, &mut needed, |marks| {
            suffices(&self.failure, marks, None)
        });
        for (place, (inference, losses)) in self.steps.iter().enumerate().rev() {
            losses.iter().for_each(|&(cell, digits)| marks[cell] |= digits);
            let wanted = losses.iter().map(|&(cell, digits)| (cell, digits & needed[cell]));
            let wanted: Losses = wanted.filter(|(_, digits)| !digits.is_empty()).collect();
            if !wanted.is_empty() {
                self.add_premises(place, inference.scope(book), &marks, &mut needed, |marks| {
                    suffices(inference, marks, Some(&wanted))
                });
                steps.push((inference.clone(), wanted));
            }
        }
        steps.reverse();
        Trail { supposed: self.supposed, steps, failure: self.failure.clone() }
    }

    /// Adds to `needed` the losses before step `end` that an inference cannot do without. The latest are let go first.
    fn add_premises(
        &self,
        end: usize,
        (cells, relevant): (&[usize], Digits),
        marks: &[Digits],
        needed: &mut [Digits],
        mut still_follows: impl FnMut(&[Digits]) -> bool,
    ) {
        let mut marks = marks.to_vec();
        let earlier = self.steps[..end].iter().rev().flat_map(|(_, losses)| losses);
        for &(cell, digits) in earlier.filter(|(cell, _)| cells.contains(cell)) {
            for digit in ((digits & relevant) - needed[cell]).iter().map(Digits::only) {
                marks[cell] |= digit;
                if !still_follows(&marks) {
                    marks[cell] -= digit;
                    needed[cell] |= digit;
                }
            }
        }
    }
}
