use std::ops::RangeInclusive;

use sudoku_core::{Budget, ErrorKind, Grid, Puzzle, Rng, Shape, Watch};
use sudoku_logic::{Grade, Rating, rate, rate_up_to};

use crate::dig::Digger;
use crate::{Failure, Layout, random_grid};

/// Up to this side, every question to the solver is quick, so none is cut short and puzzles are minimal.
const ALWAYS_MINIMAL: usize = 9;
/// Up to that side, so many minimal puzzles are tried before clues are put back to make one easier.
const TRIES_BEFORE_EASING: u64 = 200;

/// A request for puzzles with exactly one solution. By default they are minimal and have no symmetry.
///
/// Above side 9 a clue stays if the solver cannot soon prove it needless, so puzzles may not be minimal.
///
/// ```
/// use sudoku_core::Shape;
/// use sudoku_generate::Generator;
///
/// let generator = Generator::new(Shape::CLASSIC).with_clues(30..=30).with_rating("2.6".parse()?, Some("4".parse()?));
/// assert_eq!(generator.puzzle(0)?.givens().filled().count(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    pub(crate) shape: Shape,
    layout: Layout,
    pub(crate) clues: RangeInclusive<usize>,
    easiest: Rating,
    hardest: Option<Rating>,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
}

impl Generator {
    /// Puzzles of this shape, from seed 0.
    pub fn new(shape: Shape) -> Generator {
        let (layout, clues, budget) = (Layout::None, 0..=usize::MAX, Budget::unlimited());
        Generator { shape, layout, clues, easiest: Rating::default(), hardest: None, seed: 0, budget }
    }

    /// Clues in this pattern. A puzzle is then minimal only among those with the pattern's symmetry.
    pub fn with_layout(self, layout: Layout) -> Generator {
        Generator { layout, ..self }
    }

    /// A number of clues in this range. Digging stops at its lower end.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Generator {
        Generator { clues, ..self }
    }

    /// A rating in this range, ends included. Where minimal puzzles prove too hard, clues are put back.
    pub fn with_rating(self, easiest: Rating, hardest: Option<Rating>) -> Generator {
        Generator { easiest, hardest, ..self }
    }

    /// Puzzles from this seed.
    pub fn with_seed(self, seed: u64) -> Generator {
        Generator { seed, ..self }
    }

    /// The time and the cancel switch for each puzzle. A time replaces the limit on tries.
    pub fn with_budget(self, budget: Budget) -> Generator {
        Generator { budget, ..self }
    }

    /// The puzzle of this index. It depends on no other, so threads can share out the indices.
    pub fn puzzle(&self, index: u64) -> Result<Puzzle, Failure> {
        let (mut digger, mut rng) = (self.digger()?, Rng::stream(self.seed, index));
        let tries = if self.budget.time().is_some() { u64::MAX } else { self.effort().0 };
        for attempt in 0..tries {
            digger.watch.check()?;
            let solution = random_grid(self.shape, &mut rng);
            let mut givens = solution.clone();
            let blanked = digger.dig(&mut givens, *self.clues.start(), &mut rng)?;
            if self.hardest.is_some()
                && (self.shape.side() > ALWAYS_MINIMAL || attempt >= TRIES_BEFORE_EASING)
            {
                givens = self.ease(&digger, &solution, &blanked)?;
            }
            let puzzle = Puzzle::new(givens);
            if self.is_met_by(&puzzle, &digger.watch)? {
                return Ok(puzzle);
            }
        }
        Err(Failure::NotFound(tries))
    }

    /// How often to dig before giving up, and the solver's steps for each clue: less where they take longer.
    fn effort(&self) -> (u64, Option<u64>) {
        match self.shape.side() {
            ..=ALWAYS_MINIMAL => (20_000, None),
            10..=12 => (1000, Some(20_000)),
            13..=16 => (50, Some(20_000)),
            17..=25 => (5, Some(2000)),
            _ => (3, Some(200)),
        }
    }

    /// Refuses a request that is plainly impossible, or starts the clock for one puzzle.
    pub(crate) fn digger(&self) -> Result<Digger, Failure> {
        let (side, cells) = (self.shape.side(), self.shape.cell_count());
        // With two digits missing they could be swapped. The other bounds are from exhaustive searches.
        let fewest = match side {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => side - 1,
        };
        let why = if self.clues.is_empty() || self.hardest.is_some_and(|hardest| hardest < self.easiest) {
            "a range ends before it starts".into()
        } else if *self.clues.end() < fewest {
            format!("no {side}x{side} puzzle with one solution has fewer than {fewest} clues")
        } else if *self.clues.start() > cells {
            format!("a {side}x{side} grid has only {cells} cells")
        } else if self.hardest.is_some_and(|hardest| hardest.value() < 1.0) {
            "ratings start at 1.0".into()
        } else if side <= 9 && self.easiest.value() >= 10.0 {
            "a rating of 10 or more is beyond the techniques that we rate by".into()
        } else {
            return Digger::new(self.shape, self.layout, self.effort().1, self.budget.start());
        };
        Err(Failure::refusal(ErrorKind::Invalid, why))
    }

    /// Goes back, by bisection, to a late stage of a dig that is not too hard.
    fn ease(&self, digger: &Digger, solution: &Grid, blanked: &[usize]) -> Result<Grid, Failure> {
        let stage = |count: usize| {
            let mut givens = solution.clone();
            blanked[..count]
                .iter()
                .flat_map(|&orbit| &digger.orbits[orbit])
                .for_each(|&cell| givens.clear(cell));
            givens
        };
        let (mut easy, mut hard) = (0, blanked.len() + 1);
        while hard - easy > 1 {
            let middle = easy.midpoint(hard);
            match self.grade(&Puzzle::new(stage(middle)), &digger.watch)? {
                Some(_) => easy = middle,
                None => hard = middle,
            }
        }
        Ok(stage(easy))
    }

    /// A puzzle's grade, unless it is too hard.
    pub(crate) fn grade(&self, puzzle: &Puzzle, watch: &Watch) -> Result<Option<Grade>, Failure> {
        Ok(match self.hardest {
            Some(hardest) => rate_up_to(puzzle, hardest, watch)?,
            None => Some(rate(puzzle, watch)?),
        })
    }

    pub(crate) fn is_met_by(&self, puzzle: &Puzzle, watch: &Watch) -> Result<bool, Failure> {
        let any_rating = self.easiest == Rating::default() && self.hardest.is_none();
        Ok(self.clues.contains(&puzzle.givens().filled().count())
            && (any_rating || self.grade(puzzle, watch)?.is_some_and(|grade| grade.rating() >= self.easiest)))
    }
}
