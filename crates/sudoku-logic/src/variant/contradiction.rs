//! Suppose a candidate, follow what must then be, and see it break.
//!
//! Consequences are followed breadth first, so that a near contradiction is met before a far one. The trail is then cut
//! down, from its end, to the inferences that the contradiction needs.

use std::collections::VecDeque;

use sudoku_core::{Budget, Candidate, Digits, Reason, Watch};

use super::inference::{Inference, Losses, Reasoner};
use super::rulebook::Rulebook;
use super::sheet::Sheet;

/// Which inferences a supposition is followed by. Each level adds slower ones to those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// Singles, locked digits and clues.
    Plain,
    /// Pairs and needed digits.
    Pairs,
    /// The cases of a clue.
    Cases,
    /// Plain contradictions within the contradiction.
    Nested,
}

/// How far to follow a supposition.
#[derive(Clone, Copy)]
struct Reach {
    level: Level,
    /// The most inferences in a row.
    depth: usize,
}

/// Most contradictions are this near, and it is quick to see that there is none.
const NEAR: usize = 3;

/// Cutting a trail down exactly is slow, so it is done for only this many of those that look shortest.
const SHORTLIST: usize = 16;

/// A nested contradiction is so slow to find that the search ends with this many.
const MOST_NESTED: usize = 3;

/// An inner supposition is made only in a cell with at most this many candidates.
const MOST_INNER_CANDIDATES: usize = 3;

/// The clock is read once in this many inferences.
const INFERENCES_BETWEEN_POLLS: usize = 64;

/// A supposition and what follows from it, up to an inference that fails.
pub(super) struct Trail {
    pub(super) supposed: Candidate,
    /// The first is the supposition.
    pub(super) steps: Vec<(Inference, Losses)>,
    pub(super) failure: Inference,
    /// How many inferences in a row lead to the failure.
    depth: usize,
}

/// The shortest contradiction that is found at the lowest level that has any.
///
/// Nesting is slow, and all in vain on a puzzle with many solutions, so the caller says whether it `may_nest`.
pub(super) fn shortest(
    sheet: &Sheet,
    may_nest: bool,
    reasoner: &mut Reasoner,
    watch: &Watch,
) -> Result<Option<Trail>, Reason> {
    let marks = &sheet.marks;
    let far = [Level::Plain, Level::Pairs, Level::Cases].into_iter().chain(may_nest.then_some(Level::Nested));
    let near = Reach { level: Level::Plain, depth: NEAR };
    for reach in [near].into_iter().chain(far.map(|level| Reach { level, depth: usize::MAX })) {
        let mut trails = nearest(sheet, reach, reasoner, watch)?;
        trails.sort_by_cached_key(|trail| trail.cut(marks, reasoner.book, |_, _, _| false).steps.len());
        let shortlist = trails.iter().take(SHORTLIST).map(|trail| trail.essence(marks, reasoner, watch));
        // Of equally short ones, that in the cell with the fewest candidates gets furthest.
        let best = shortlist.min_by_key(|trail| (trail.steps.len(), marks[trail.supposed.cell()].len()));
        watch.check()?;
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(None)
}

/// Trails that break. Once there is one, no other is followed much further than it went.
fn nearest(
    sheet: &Sheet,
    mut reach: Reach,
    reasoner: &mut Reasoner,
    watch: &Watch,
) -> Result<Vec<Trail>, Reason> {
    let mut trails = Vec::new();
    for supposed in suppositions(&sheet.marks, usize::MAX) {
        if let Some(trail) = follow(supposed, &sheet.marks, reach, reasoner, watch)? {
            reach.depth = reach.depth.min(trail.depth + 1);
            trails.push(trail);
        }
        if reach.level == Level::Nested && trails.len() == MOST_NESTED {
            break;
        }
    }
    Ok(trails)
}

/// The candidates of the open cells that have at most so many, from the cell with the fewest.
fn suppositions(marks: &[Digits], most: usize) -> Vec<Candidate> {
    let mut cells: Vec<usize> =
        (0..marks.len()).filter(|&cell| (2..=most).contains(&marks[cell].len())).collect();
    cells.sort_by_key(|&cell| marks[cell].len());
    cells
        .into_iter()
        .flat_map(|cell| marks[cell].iter().map(move |digit| Candidate::new(cell, digit)))
        .collect()
}

/// The trail of an inner supposition, if it breaks. It is plain, and so too quick to need a watch.
pub(super) fn refutation(supposed: Candidate, marks: &[Digits], reasoner: &mut Reasoner) -> Option<Trail> {
    let reach = Reach { level: Level::Plain, depth: usize::MAX };
    follow(supposed, marks, reach, reasoner, &Budget::unlimited().start()).ok()?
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
    for turn in 0.. {
        let Some((inference, depth)) = agenda.next(&marks) else { break };
        if turn % INFERENCES_BETWEEN_POLLS == 0 || matches!(inference, Inference::Refute(_)) {
            watch.check()?;
        }
        let Ok(losses) = reasoner.losses(&inference, &marks) else {
            return Ok(Some(Trail { supposed, steps, failure: inference, depth }));
        };
        for &(cell, digits) in &losses {
            marks[cell] -= digits;
        }
        if let Some(&(cell, _)) = losses.iter().find(|&&(cell, _)| marks[cell].is_empty()) {
            steps.push((inference, losses));
            return Ok(Some(Trail { supposed, steps, failure: Inference::Single(cell), depth }));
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
    /// For each house, the digits whose places are among the quick.
    waiting_digits: Vec<Digits>,
    /// For each clue, whether it is among the quick.
    is_waiting: Vec<bool>,
    /// For each clue, whether its needs and its cases are among the slow.
    is_waiting_long: Vec<bool>,
    /// The depth of the last losses, if inner suppositions have not been listed since.
    unprobed: Option<usize>,
}

impl<'a> Agenda<'a> {
    fn new(book: &'a Rulebook, reach: Reach, supposed: Candidate) -> Agenda<'a> {
        Agenda {
            book,
            reach,
            quick: VecDeque::from([(Inference::Suppose(supposed), 0)]),
            slow: VecDeque::new(),
            waiting_digits: vec![Digits::NONE; book.houses.len()],
            is_waiting: vec![false; book.clues.len()],
            is_waiting_long: vec![false; book.clues.len()],
            unprobed: None,
        }
    }

    fn next(&mut self, marks: &[Digits]) -> Option<(Inference, usize)> {
        if self.reach.level == Level::Nested
            && self.quick.is_empty()
            && self.slow.is_empty()
            && let Some(depth) = self.unprobed.take()
        {
            let inner = suppositions(marks, MOST_INNER_CANDIDATES).into_iter();
            self.slow.extend(inner.map(|candidate| (Inference::Refute(candidate), depth)));
        }
        let next = self.quick.pop_front().or_else(|| self.slow.pop_front())?;
        match next.0 {
            Inference::Places { house, digit } => self.waiting_digits[house] -= Digits::only(digit),
            Inference::Clue(clue) => self.is_waiting[clue] = false,
            Inference::Needs { clue, digit: 1 } => self.is_waiting_long[clue] = false,
            _ => {}
        }
        Some(next)
    }

    /// Adds the inferences that these losses may have made possible.
    fn note(&mut self, losses: &Losses, marks: &[Digits], depth: usize) {
        if depth > self.reach.depth {
            return;
        }
        self.unprobed = Some(depth);
        let singles = losses.iter().filter(|&&(cell, _)| marks[cell].len() == 1);
        self.quick.extend(singles.map(|&(cell, _)| (Inference::Single(cell), depth)));
        for &(cell, digits) in losses {
            for &clue in &self.book.clues_of[cell] {
                self.note_clue(clue, depth);
            }
            for &house in &self.book.houses_of[cell] {
                for digit in (digits - self.waiting_digits[house]).iter() {
                    self.quick.push_back((Inference::Places { house, digit }, depth));
                }
                self.waiting_digits[house] |= digits;
            }
            if self.reach.level >= Level::Pairs && marks[cell].len() == 2 {
                let twins = self.book.peers[cell].iter().filter(|&&peer| marks[peer] == marks[cell]);
                self.slow.extend(
                    twins.map(|&twin| (Inference::Naked(vec![cell.min(twin), cell.max(twin)]), depth)),
                );
            }
        }
    }

    fn note_clue(&mut self, clue: usize, depth: usize) {
        if !std::mem::replace(&mut self.is_waiting[clue], true) {
            self.quick.push_back((Inference::Clue(clue), depth));
        }
        if self.reach.level >= Level::Pairs && !std::mem::replace(&mut self.is_waiting_long[clue], true) {
            self.slow
                .extend(self.book.digits().iter().map(|digit| (Inference::Needs { clue, digit }, depth)));
            if self.reach.level >= Level::Cases {
                self.slow.push_back((Inference::Cases(clue), depth));
            }
        }
    }
}

impl Trail {
    /// Every candidate that this trail refutes, since to suppose it gives the same first losses.
    pub(super) fn refuted(&self, marks: &[Digits], reasoner: &mut Reasoner) -> Vec<Candidate> {
        let Some((Inference::Suppose(_), first)) = self.steps.first() else { return vec![self.supposed] };
        let starts_alike = |&candidate: &Candidate| {
            let losses = reasoner.losses(&Inference::Suppose(candidate), marks).unwrap_or_default();
            candidate == self.supposed || first.iter().all(|&loss| includes(&losses, loss))
        };
        let mut refuted: Vec<Candidate> =
            suppositions(marks, usize::MAX).into_iter().filter(starts_alike).collect();
        refuted.sort();
        refuted
    }

    /// The trail with only what its failure cannot do without. If time runs out, more is left in.
    pub(super) fn essence(&self, start: &[Digits], reasoner: &mut Reasoner, watch: &Watch) -> Trail {
        self.cut(start, reasoner.book, |inference, marks, wanted| {
            watch.check().is_ok()
                && match (reasoner.losses(inference, marks), wanted) {
                    (Ok(losses), Some(wanted)) => wanted.iter().all(|&loss| includes(&losses, loss)),
                    (outcome, wanted) => outcome.is_err() && wanted.is_none(),
                }
        })
    }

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
        Trail { supposed: self.supposed, steps, failure: self.failure.clone(), depth: self.depth }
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
