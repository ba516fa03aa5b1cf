use std::ops::RangeInclusive;

use crate::variant::{Form, Lowering};
use crate::{Batch, Error, ErrorKind, Origin, PrimitiveKind, Puzzle, Reason, RuleClass, Search, Shape};

/// One way of solving. Its author writes one search, and [`Solver`](crate::Solver) derives solving,
/// counting and enumeration from it.
///
/// ```
/// use sudoku_core::{Backend, Capabilities, End, Grid, Halt, Puzzle, Search, Solver};
///
/// struct Plain;
///
/// impl Backend for Plain {
///     fn capabilities(&self) -> Capabilities {
///         Capabilities::complete().with_step("a digit tried")
///     }
///
///     fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
///         fill(puzzle, &mut puzzle.givens().clone(), search)?;
///         Ok(End::Exhausted)
///     }
/// }
///
/// fn fill(puzzle: &Puzzle, grid: &mut Grid, search: &mut Search) -> Result<(), Halt> {
///     let Some(cell) = grid.values().position(|value| value == 0) else { return search.found(grid) };
///     let taken = puzzle.shape().peers(cell).iter().filter_map(|&peer| grid.get(peer)).collect();
///     for digit in (puzzle.allowed(cell) - taken).iter() {
///         search.step()?;
///         grid.set(cell, digit);
///         fill(puzzle, grid, search)?;
///     }
///     grid.clear(cell);
///     Ok(())
/// }
///
/// let empty: Puzzle = "................".parse()?;
/// assert_eq!(Solver::new(Plain).count(&empty, 1000)?.exact(), Some(288));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
pub trait Backend: Send {
    /// What this backend takes and what it can prove. It is handed no puzzle that these exclude.
    fn capabilities(&self) -> Capabilities;

    /// Reports each solution once to `search`, and passes on with `?` any [`Halt`] that it answers.
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt>;

    /// As [`Backend::search`], for a puzzle that is not [classic](Puzzle::is_classic). The other two methods are
    /// never handed one. To take variants, declare [`Capabilities::with_primitives`] and search the puzzle's
    /// [`Problem`](Search::problem) here. By default, it refuses.
    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let _ = search;
        Err(Halt::unsupported(rule_refusal(puzzle, RuleClass::Classic)))
    }

    /// Searches many puzzles, with the answers that [`Backend::search`] gives. By default, one by one.
    fn search_batch(&mut self, batch: &mut Batch) {
        batch.search_each(self);
    }
}

/// How a search ended by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Every solution has been reported. Only this proves that there are no others.
    Exhausted,
    /// The method has nothing more to try.
    GaveUp,
}

/// Why a search must stop early. Most come from [`Search`]; a backend makes its own for what only it knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halt(pub(crate) Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Enough,
    Interrupted(Reason),
    /// Boxed, so that the result of every step stays small.
    Error(Box<Error>),
}

impl Halt {
    /// The backend does not take this puzzle, for a reason that its capabilities cannot express.
    pub fn unsupported(why: impl Into<String>) -> Halt {
        Error::new(ErrorKind::Unsupported, why).into()
    }

    /// Whether the search is to stop only because the caller has all the solutions that it wants.
    pub fn is_satisfied(&self) -> bool {
        self.0 == Cause::Enough
    }

    /// The backend or its engine went wrong.
    pub fn failed(why: impl Into<String>) -> Halt {
        Error::new(ErrorKind::Failed, why).into()
    }

    /// Why the budget ended the work, if it did.
    pub fn reason(&self) -> Option<Reason> {
        if let Cause::Interrupted(reason) = self.0 { Some(reason) } else { None }
    }

    /// The error that it carries, or else one that says why the work stopped.
    pub fn into_error(self) -> Error {
        match self.0 {
            Cause::Error(error) => *error,
            Cause::Interrupted(reason) => {
                Error::new(ErrorKind::Failed, format!("it stopped early: {reason}"))
            }
            Cause::Enough => Error::new(ErrorKind::Failed, "it stopped early, with enough solutions"),
        }
    }
}

impl From<Reason> for Halt {
    #[inline]
    fn from(reason: Reason) -> Halt {
        Halt(Cause::Interrupted(reason))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt(Cause::Error(Box::new(error)))
    }
}

/// What a backend takes and what it can prove. By default it takes classic puzzles of every side,
/// and pencilmarks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capabilities {
    sides: RangeInclusive<usize>,
    pencilmarks: bool,
    rules: RuleClass,
    primitives: Vec<PrimitiveKind>,
    complete: bool,
    counts: bool,
    detects_clashes: bool,
    step: Option<&'static str>,
    engine: Option<String>,
    /// What to do about a variant that it refuses.
    advice: Option<&'static str>,
}

impl Capabilities {
    /// A backend that finds every solution, given time. It can prove unsolvability and count.
    pub fn complete() -> Capabilities {
        Capabilities {
            sides: 4..=Shape::MAX_SIDE,
            pencilmarks: true,
            rules: RuleClass::Classic,
            primitives: Vec::new(),
            complete: true,
            counts: true,
            detects_clashes: false,
            step: None,
            engine: None,
            advice: None,
        }
    }

    /// A backend that may miss solutions. When it fails the answer is unknown, and it does not count.
    pub fn incomplete() -> Capabilities {
        Capabilities { complete: false, ..Capabilities::complete().without_counting() }
    }

    /// Takes only these sides.
    pub fn with_sides(self, sides: RangeInclusive<usize>) -> Capabilities {
        Capabilities { sides, ..self }
    }

    /// Says what one step is, such as "a guess". Without it, the backend reports no steps.
    pub fn with_step(self, step: &'static str) -> Capabilities {
        Capabilities { step: Some(step), ..self }
    }

    /// Names the library that does the search, with its version, for a benchmark's results to record.
    pub fn with_engine(self, engine: impl Into<String>) -> Capabilities {
        Capabilities { engine: Some(engine.into()), ..self }
    }

    /// Takes variants with the rules of this class, in [`Backend::search_variant`]. No class above
    /// [`RuleClass::All`] can be declared, since later releases may add any rule to it.
    pub fn with_rules(self, rules: RuleClass) -> Capabilities {
        Capabilities { rules: rules.min(RuleClass::All), ..self }
    }

    /// Also takes any variant whose [`Problem`](crate::Problem) has only these kinds of primitive, on any board and
    /// with any hidden cells.
    pub fn with_primitives(self, kinds: &[PrimitiveKind]) -> Capabilities {
        let is_taken = |kind: &PrimitiveKind| {
            kinds.contains(kind) || *kind == PrimitiveKind::Cage && kinds.contains(&PrimitiveKind::Equation)
        };
        Capabilities { primitives: PrimitiveKind::ALL.iter().copied().filter(is_taken).collect(), ..self }
    }

    /// Says, when it refuses a variant, how to have it taken. Not part of the public API.
    #[doc(hidden)]
    pub fn with_advice(self, advice: &'static str) -> Capabilities {
        Capabilities { advice: Some(advice), ..self }
    }

    /// Takes no pencilmarks.
    pub fn without_pencilmarks(self) -> Capabilities {
        Capabilities { pencilmarks: false, ..self }
    }

    /// Finds at most one solution.
    pub fn without_counting(self) -> Capabilities {
        Capabilities { counts: false, ..self }
    }

    /// Refutes clashing givens at once by itself. Other backends are never handed such a puzzle.
    pub fn detecting_clashes(self) -> Capabilities {
        Capabilities { detects_clashes: true, ..self }
    }

    /// The sides that it takes.
    pub fn sides(&self) -> RangeInclusive<usize> {
        self.sides.clone()
    }

    /// Whether it takes pencilmarks.
    pub fn takes_pencilmarks(&self) -> bool {
        self.pencilmarks
    }

    /// The rules that it takes.
    pub fn rules(&self) -> RuleClass {
        self.rules
    }

    /// The kinds of primitive that it takes, in a puzzle of any class.
    pub fn primitives(&self) -> &[PrimitiveKind] {
        &self.primitives
    }

    /// Whether it can prove that there is no solution.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether it counts and enumerates.
    pub fn can_count(&self) -> bool {
        self.counts
    }

    /// What one step is, or `None` if it reports none.
    pub fn step(&self) -> Option<&'static str> {
        self.step
    }

    /// The library that does the search, if it is not the backend's own work.
    pub fn engine(&self) -> Option<&str> {
        self.engine.as_deref()
    }

    /// Whether it takes this puzzle.
    #[inline]
    pub fn takes(&self, puzzle: &Puzzle) -> bool {
        self.takes_side(puzzle.shape())
            && (self.pencilmarks || !puzzle.has_pencilmarks())
            && (puzzle.is_classic() || self.rule_refusal(puzzle).is_none())
    }

    /// No regular shape has a side below 4, so a backend that starts there takes any smaller board too.
    #[inline]
    fn takes_side(&self, shape: Shape) -> bool {
        self.sides.contains(&shape.side().max(4))
    }

    /// Why it does not take the rules or the board of a puzzle, unless it does.
    fn rule_refusal(&self, puzzle: &Puzzle) -> Option<String> {
        if self.primitives == PrimitiveKind::ALL || puzzle.rule_class() <= self.rules {
            return None;
        }
        if self.primitives.is_empty() {
            return Some(rule_refusal(puzzle, self.rules));
        }
        // If the problem is too large, the backend's own lowering says so.
        let problem = Lowering::lower(puzzle, Form::Survey, None).ok()?;
        let is_taken = |condition| problem.kinds(condition).iter().all(|kind| self.primitives.contains(kind));
        let mut refused = problem.conditions().iter().filter(|condition| !is_taken(condition)).peekable();
        refused.peek()?;
        let rules = refused.filter_map(|condition| match condition.origin() {
            Origin::Rule(number) => Some(&puzzle.rules()[number]),
            _ => None,
        });
        Some(format!("does not take {}", puzzle.name_rules(rules)))
    }

    /// Whether it refutes clashing givens at once by itself.
    #[inline]
    pub fn detects_clashes(&self) -> bool {
        self.detects_clashes
    }

    /// Why it does not take this puzzle.
    pub(crate) fn refusal(&self, puzzle: &Puzzle) -> String {
        let side = puzzle.shape().side();
        let least = self.sides.start();
        let most = self.sides.end();
        if let Some(why) = self.rule_refusal(puzzle) {
            why + &self.advice.map(|advice| format!(": {advice}")).unwrap_or_default()
        } else if self.takes_side(puzzle.shape()) {
            "takes no pencilmarks".into()
        } else if least == most {
            format!("takes only {most}x{most} puzzles, not {side}x{side}")
        } else {
            format!("takes sides from {least} to {most}, not {side}")
        }
    }
}

fn rule_refusal(puzzle: &Puzzle, taken: RuleClass) -> String {
    format!("does not take {}", puzzle.rules_beyond(taken))
}
