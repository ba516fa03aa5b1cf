use std::collections::HashSet;

use sudoku_core::{Puzzle, Reason, Watch};

use crate::ladder::{LADDER, Rung};
use crate::position::Rules;
use crate::scan::{Scan, Stop, Want};
use crate::technique::Techniques;
use crate::{Deduction, Position, Rating, Technique, variant};

/// From this rating on, steps are found by long searches that turn up many at once.
const CHAINS: Rating = Rating(65);
pub(crate) const BELOW_CHAINS: Rating = Rating(CHAINS.0 - 1);

/// A person who knows some techniques. By default they know all, but do not assume a unique solution.
///
/// Each method stops with the [`Reason`] when its [`Watch`] says so.
///
/// ```
/// use sudoku_core::{Budget, Puzzle};
/// use sudoku_logic::{Ending, Logic, Technique};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let logic = Logic::new().with_techniques([Technique::NakedSingle]);
/// let explanation = logic.explain(&puzzle, &Budget::unlimited().start());
/// assert_eq!((explanation.steps().len(), explanation.ending()), (12, Ending::Solved));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Logic {
    known: Techniques,
    /// Those known that may be used.
    allowed: Techniques,
    unique: bool,
}

impl Default for Logic {
    fn default() -> Logic {
        Logic::of(Technique::listed().collect(), false)
    }
}

impl Logic {
    /// Every technique that does not need a unique solution.
    pub fn new() -> Logic {
        Logic::default()
    }

    fn of(known: Techniques, unique: bool) -> Logic {
        let usable = |&it: &Technique| known.contains(it) && (unique || !it.needs_uniqueness());
        Logic { known, allowed: Technique::listed().filter(usable).collect(), unique }
    }

    /// Uses only these techniques.
    pub fn with_techniques(self, techniques: impl IntoIterator<Item = Technique>) -> Logic {
        Logic::of(techniques.into_iter().collect(), self.unique)
    }

    /// Says whether the puzzle is known to have exactly one solution. If that is claimed and untrue,
    /// deductions may be wrong.
    pub fn assuming_unique(self, unique: bool) -> Logic {
        Logic::of(self.known, unique)
    }

    /// Uses only those of its techniques that pass a test.
    pub(crate) fn keeping(self, is_kept: impl Fn(Technique) -> bool) -> Logic {
        self.with_techniques(Technique::listed().filter(|&it| self.known.contains(it) && is_kept(it)))
    }

    pub(crate) fn assumes_unique(&self) -> bool {
        self.unique
    }

    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.allowed.contains(technique)
    }

    /// The easiest deduction, if there is one.
    pub fn hint(&self, position: &Position, watch: &Watch) -> Result<Option<Deduction>, Reason> {
        match &position.rules {
            Rules::OfLayout => Ok(self.next(position, None, None, watch)?.pop()),
            Rules::Variant(sheet) => variant::easiest_step(*self, sheet, watch),
            Rules::Unread => watch.check().and(Err(Reason::Unsupported)),
        }
    }

    /// Every deduction that applies now, by technique and then from the easiest. Where a technique reaches
    /// the same conclusion in several ways, only the easiest is given.
    pub fn hints(&self, position: &Position, watch: &Watch) -> Result<Vec<Deduction>, Reason> {
        match &position.rules {
            Rules::OfLayout => self.hints_up_to(position, None, watch),
            Rules::Variant(sheet) => variant::all_steps(*self, sheet, watch),
            Rules::Unread => watch.check().and(Err(Reason::Unsupported)),
        }
    }

    /// Those of a position under a layout, from the rungs that start no higher than `ceiling`.
    pub(crate) fn hints_up_to(
        &self,
        position: &Position,
        ceiling: Option<Rating>,
        watch: &Watch,
    ) -> Result<Vec<Deduction>, Reason> {
        let mut all = Vec::new();
        for rung in self.rungs(ceiling) {
            let (mut found, mut seen) = (self.scan(rung, position, Want::All, watch)?, HashSet::new());
            found.sort_by_key(|deduction| deduction.cost);
            found.retain(|it| {
                seen.insert((it.technique(), it.placements().to_vec(), it.eliminations().to_vec()))
            });
            all.append(&mut found);
        }
        Ok(all)
    }

    /// Takes the easiest step again and again, for as long as there is one.
    pub fn explain(&self, puzzle: &Puzzle, watch: &Watch) -> Explanation {
        let start = Position::watched(puzzle, watch).unwrap_or_else(|_| Position::unread(puzzle));
        self.explain_from(start, watch)
    }

    /// As [`Logic::explain`], from any position.
    pub fn explain_from(&self, mut position: Position, watch: &Watch) -> Explanation {
        let mut steps = Vec::new();
        let ending = loop {
            if position.is_solved() {
                break Ending::Solved;
            } else if position.is_broken() {
                break Ending::Broken;
            }
            match self.hint(&position, watch) {
                Ok(Some(step)) => {
                    position.apply(&step);
                    steps.push(step);
                }
                Ok(None) => break Ending::Stuck,
                Err(reason) => break Ending::Interrupted(reason),
            }
        };
        Explanation { steps, position, ending }
    }

    /// The easiest step in a position under a layout, from the rungs that start no higher than `ceiling`.
    ///
    /// Once the `hardest` step so far is a chain, it gives all the steps of the lowest rung that are no
    /// harder. They cannot raise the rating, and it saves a long search for each.
    pub(crate) fn next(
        &self,
        position: &Position,
        hardest: Option<Rating>,
        ceiling: Option<Rating>,
        watch: &Watch,
    ) -> Result<Vec<Deduction>, Reason> {
        watch.check()?;
        let free = hardest.filter(|&hardest| hardest >= CHAINS);
        for rung in self.rungs(ceiling) {
            let want = if rung.varies { Want::Easiest { free } } else { Want::First };
            let found = self.scan(rung, position, want, watch)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    fn rungs(&self, ceiling: Option<Rating>) -> impl Iterator<Item = &'static Rung> {
        let known =
            LADDER.iter().filter(|rung| rung.techniques.iter().any(|&technique| self.uses(technique)));
        known.filter(move |rung| ceiling.is_none() || rung.floor() <= ceiling)
    }

    fn scan(&self, rung: &Rung, at: &Position, want: Want, watch: &Watch) -> Result<Vec<Deduction>, Reason> {
        let mut scan = Scan::new(self.allowed, want, watch);
        match (rung.find)(at, &mut scan) {
            Err(Stop::Interrupted(reason)) => Err(reason),
            Ok(()) | Err(Stop::Enough) => Ok(scan.into_found()),
        }
    }
}

/// A solution step by step, as far as it got.
#[derive(Clone, Debug)]
pub struct Explanation {
    steps: Vec<Deduction>,
    position: Position,
    ending: Ending,
}

impl Explanation {
    /// The steps in order. [`Position::apply`] replays them.
    pub fn steps(&self) -> &[Deduction] {
        &self.steps
    }

    /// The position after the last step.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Why there are no more steps.
    pub fn ending(&self) -> Ending {
        self.ending
    }
}

/// Why an [`Explanation`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The grid is full.
    Solved,
    /// No technique applies.
    Stuck,
    /// The position has no solution; see [`Position::is_broken`].
    Broken,
    /// The watch stopped it, or the puzzle is a variant that is too large.
    Interrupted(Reason),
}
