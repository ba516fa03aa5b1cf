use std::ops::RangeInclusive;

use sudoku_core::{Budget, ErrorKind, Grid, Puzzle, Rng, Rule, Shape, Watch};
use sudoku_logic::{Rating, Technique};

use crate::difficulty::Difficulty;
use crate::dig::Digger;
use crate::killer::Cages;
use crate::variant::Variant;
use crate::{Failure, Layout, random_grid};

/// Up to this side, every question to the solver is quick, so none is cut short and puzzles are minimal.
const ALWAYS_MINIMAL: usize = 9;
/// Up to that side, so many minimal puzzles are tried before clues are put back to make one easier.
const TRIES_BEFORE_EASING: u64 = 200;
/// A variant's grid takes a search, so it gets fewer tries.
const MOST_VARIANT_TRIES: u64 = 200;
/// No technique that we know is rated this high on grids up to 9x9.
const UNREACHED_RATING: f64 = 10.0;

/// How hard to try: less on the grids where it takes longer.
struct Effort {
    tries: u64,
    steps_per_clue: Option<u64>,
}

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
    pub(crate) difficulty: Difficulty,
    variant: Variant,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
}

impl Generator {
    /// Puzzles of this shape, from seed 0.
    pub fn new(shape: Shape) -> Generator {
        Generator {
            shape,
            layout: Layout::None,
            clues: 0..=usize::MAX,
            difficulty: Difficulty::default(),
            variant: Variant::default(),
            seed: 0,
            budget: Budget::unlimited(),
        }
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
        Generator { difficulty: Difficulty { easiest, hardest, ..self.difficulty }, ..self }
    }

    /// Puzzles that need a technique: those [before it](Technique::all) get stuck, and with it they finish.
    pub fn with_technique(self, technique: Technique) -> Generator {
        Generator { difficulty: Difficulty { technique: Some(technique), ..self.difficulty }, ..self }
    }

    /// Variants that have these rules too. They cannot be asked for a rating or a technique.
    ///
    /// ```
    /// use sudoku_core::{Rule, Shape};
    /// use sudoku_generate::Generator;
    ///
    /// let puzzle = Generator::new(Shape::from_side(6)?).with_rules([Rule::AntiKnight]).with_cages().puzzle(0)?;
    /// assert_eq!(puzzle.givens().filled().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Generator {
        for rule in rules {
            if !self.variant.rules.contains(&rule) {
                self.variant.rules.push(rule);
            }
        }
        self
    }

    /// Jigsaws, each with random regions of its own. The shape must be [Latin](Shape::latin).
    pub fn with_regions(mut self) -> Generator {
        self.variant.has_regions = true;
        self
    }

    /// Overlapping grids of this generator's shape, with their top left cells in these rows and columns. They take
    /// neither regions nor cages.
    ///
    /// ```
    /// use sudoku_core::Shape;
    /// use sudoku_generate::Generator;
    ///
    /// let twins = Generator::new(Shape::from_side(4)?).with_grids([(0, 0), (2, 2)]).puzzle(0)?;
    /// assert_eq!(twins.board().cells().count(), 28);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_grids(mut self, corners: impl IntoIterator<Item = (usize, usize)>) -> Generator {
        self.variant.corners = corners.into_iter().collect();
        self
    }

    /// Killers, each with random cages of its own. Up to side 9 they have no givens, unless some are asked for.
    pub fn with_cages(mut self) -> Generator {
        self.variant.has_cages = true;
        self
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
        self.puzzle_and_solution(index).map(|(puzzle, _)| puzzle)
    }

    /// As [`Generator::puzzle`], with the grid that it was dug from, which on a large one saves a long search.
    pub fn puzzle_and_solution(&self, index: u64) -> Result<(Puzzle, Grid), Failure> {
        let mut digger = self.digger()?;
        let mut rng = Rng::stream(self.seed, index);
        let tries = if self.budget.time().is_some() { u64::MAX } else { self.effort().tries };
        for attempt in 0..tries {
            digger.watch.check()?;
            let made = if self.is_classic() {
                Some(self.classic(attempt, &mut digger, &mut rng)?)
            } else {
                self.variant(&mut digger, &mut rng)?
            };
            if let Some((puzzle, solution)) = made
                && self.is_met_by(&puzzle, &digger.watch)?
            {
                return Ok((puzzle, solution));
            }
        }
        Err(Failure::NotFound(tries))
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.shape.has_boxes() && self.variant.adds_nothing()
    }

    pub(crate) fn is_met_by(&self, puzzle: &Puzzle, watch: &Watch) -> Result<bool, Failure> {
        Ok(self.clues.contains(&puzzle.givens().filled().count())
            && self.difficulty.is_met_by(puzzle, watch)?)
    }

    fn classic(&self, attempt: u64, digger: &mut Digger, rng: &mut Rng) -> Result<(Puzzle, Grid), Failure> {
        let solution = random_grid(self.shape, rng);
        let mut givens = solution.clone();
        let blanked = digger.dig(&mut givens, &[], *self.clues.start(), rng)?;
        let minimal_is_too_hard = self.shape.side() > ALWAYS_MINIMAL || attempt >= TRIES_BEFORE_EASING;
        if self.difficulty.has_ceiling() && minimal_is_too_hard {
            givens = self.ease(digger, &solution, &blanked)?;
        }
        Ok((Puzzle::new(givens), solution))
    }

    /// One try at a variant. It comes to nothing if a small killer would need givens.
    fn variant(&self, digger: &mut Digger, rng: &mut Rng) -> Result<Option<(Puzzle, Grid)>, Failure> {
        let solved = self.variant.solution(self.shape, digger, rng)?;
        let mut rules = solved.rules().to_vec();
        let mut givens = solved.givens().clone();
        if self.variant.has_cages {
            let mut cages = Cages::random(solved.givens(), rng);
            let needs_no_given = cages.settle(&rules, digger, rng)?;
            if !needs_no_given && self.shape.side() <= ALWAYS_MINIMAL {
                return Ok(None);
            }
            if needs_no_given && *self.clues.start() == 0 {
                givens = Grid::empty(self.shape);
            }
            rules.extend(cages.rules());
        }
        digger.dig(&mut givens, &rules, *self.clues.start(), rng)?;
        Ok(Some((Puzzle::new(givens).with_rules(rules)?, solved.givens().clone())))
    }

    fn effort(&self) -> Effort {
        let side = self.shape.side();
        let classic = match side {
            ..=ALWAYS_MINIMAL => Effort { tries: 20_000, steps_per_clue: None },
            10..=12 => Effort { tries: 1000, steps_per_clue: Some(20_000) },
            13..=16 => Effort { tries: 50, steps_per_clue: Some(20_000) },
            17..=25 => Effort { tries: 5, steps_per_clue: Some(2000) },
            _ => Effort { tries: 3, steps_per_clue: Some(200) },
        };
        match side {
            _ if self.is_classic() => classic,
            ..=ALWAYS_MINIMAL => Effort { tries: MOST_VARIANT_TRIES, ..classic },
            _ => Effort { tries: 5, steps_per_clue: Some(500) },
        }
    }

    /// Refuses a request that is plainly impossible, or starts the clock for one puzzle.
    pub(crate) fn digger(&self) -> Result<Digger, Failure> {
        if !self.is_classic() && self.difficulty != Difficulty::default() {
            let why = "ratings and techniques are only for classic Sudoku, not for variants";
            return Err(Failure::refusal(ErrorKind::Unsupported, why));
        }
        if let Some(technique) = Technique::of_variants().find(|&it| self.difficulty.technique == Some(it)) {
            let why = format!("only variants have `{technique}`, and they cannot be asked for a technique");
            return Err(Failure::refusal(ErrorKind::Unsupported, why));
        }
        if !self.is_classic() && self.shape.side() > Shape::MAX_VARIANT_SIDE {
            let why = format!("a variant has a side of at most {}", Shape::MAX_VARIANT_SIDE);
            return Err(Failure::refusal(ErrorKind::Unsupported, why));
        }
        let blank = self.variant.blank(self.shape)?;
        if let Some(why) = self.impossibility(&blank) {
            return Err(Failure::refusal(ErrorKind::Invalid, why));
        }
        let digger = Digger::new(&blank, self.layout, self.effort().steps_per_clue, self.budget.start())?;
        Ok(if self.is_classic() { digger } else { digger.reproducible() })
    }

    fn impossibility(&self, blank: &Puzzle) -> Option<String> {
        let side = self.shape.side();
        let cells = blank.board().cells().count();
        let (rows, columns) = (blank.shape().rows(), blank.shape().columns());
        let Difficulty { easiest, hardest, .. } = self.difficulty;
        // With two digits missing they could be swapped. The other bounds are from exhaustive searches.
        let fewest = match side {
            _ if !self.is_classic() => 0,
            4 => 4,
            6 => 8,
            9 => 17,
            _ => side - 1,
        };
        Some(if self.clues.is_empty() || hardest.is_some_and(|hardest| hardest < easiest) {
            "a range ends before it starts".into()
        } else if *self.clues.end() < fewest {
            format!("no {side}x{side} puzzle with one solution has fewer than {fewest} clues")
        } else if *self.clues.start() > cells {
            format!("a {rows}x{columns} grid has only {cells} cells")
        } else if hardest.is_some_and(|hardest| hardest.value() < 1.0) {
            "ratings start at 1.0".into()
        } else if side <= 9 && easiest.value() >= UNREACHED_RATING {
            "a rating of 10 or more is beyond the techniques that we rate by".into()
        } else if self.variant.has_regions && self.shape.has_boxes() {
            "a jigsaw's regions take the place of the boxes, so its shape must be Latin".into()
        } else if !blank.shape().is_regular() && (self.variant.has_regions || self.variant.has_cages) {
            "regions and cages are made only on one square grid, with no extra cells".into()
        } else {
            return None;
        })
    }

    /// Goes back, by bisection, to a late stage of a dig that is not too hard.
    fn ease(&self, digger: &Digger, solution: &Grid, blanked: &[usize]) -> Result<Grid, Failure> {
        let stage = |count: usize| {
            let mut givens = solution.clone();
            for &cell in blanked[..count].iter().flat_map(|&orbit| &digger.orbits[orbit]) {
                givens.clear(cell);
            }
            givens
        };
        let mut easy = 0;
        let mut hard = blanked.len() + 1;
        while hard - easy > 1 {
            let middle = easy.midpoint(hard);
            if self.difficulty.is_easy_enough(&Puzzle::new(stage(middle)), &digger.watch)? {
                easy = middle;
            } else {
                hard = middle;
            }
        }
        Ok(stage(easy))
    }
}
