use crate::{Digits, Grid, Model, Problem, Puzzle, Shape};

const NOT_CLASSIC: &str = "this cover would drop the rules of a variant: use `Cover::of_problem`";

/// A digit in a cell: an option of the exact-cover model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Candidate {
    cell: usize,
    digit: usize,
}

impl Candidate {
    /// This digit in this cell.
    #[inline]
    pub fn new(cell: usize, digit: usize) -> Candidate {
        Candidate { cell, digit }
    }

    /// The cell.
    #[inline]
    pub fn cell(self) -> usize {
        self.cell
    }

    /// The digit.
    #[inline]
    pub fn digit(self) -> usize {
        self.digit
    }
}

/// What an exactly-one constraint demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constraint {
    /// This cell holds one digit.
    Cell(usize),
    /// A house holds a digit once.
    House {
        /// The house, numbered as in [`Shape::house`].
        house: usize,
        /// The digit.
        digit: usize,
    },
    /// A further set of a variant holds a digit: once if it is a house, and otherwise at most once.
    Set {
        /// The set, numbered as in [`Problem::distinct`] or [`Model::distinct`].
        set: usize,
        /// The digit.
        digit: usize,
    },
}

/// A puzzle as exact cover: choose options so that each constraint has exactly one of its own chosen.
///
/// Options and constraints are numbered from 0. Options come by cell, then digit. The constraints of the
/// cells come first, then those of the houses.
///
/// ```
/// use sudoku_core::{Cover, Puzzle};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let (full, reduced) = (Cover::full(&puzzle), Cover::reduced(&puzzle));
/// assert_eq!((full.options().len(), full.constraints().len()), (64, 64));
/// assert_eq!((reduced.options().len(), reduced.constraints().len()), (20, 48));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cover {
    givens: Grid,
    /// For each cell of a variant, whether a solution shows it.
    is_shown: Option<Vec<bool>>,
    options: Vec<Candidate>,
    constraints: Vec<Constraint>,
    required: usize,
    constraints_of: Lists,
    options_of: Lists,
    fixed: Vec<(usize, bool)>,
}

impl Cover {
    /// Every option and constraint of the shape. The puzzle appears only in [`Cover::fixed`], so all
    /// puzzles of a shape share one numbering.
    ///
    /// # Panics
    /// If the puzzle has [rules](Puzzle::rules), or a shape that is not regular.
    pub fn full(puzzle: &Puzzle) -> Cover {
        assert!(puzzle.rules().is_empty() && puzzle.shape().is_regular(), "{NOT_CLASSIC}");
        let shape = puzzle.shape();
        let mut cover = Cover::open_part(&Grid::empty(shape), &vec![shape.digits(); shape.cell_count()]);
        let fixed =
            |(option, &Candidate { cell, digit }): (usize, &Candidate)| match puzzle.givens().get(cell) {
                Some(given) => (given == digit).then_some((option, true)),
                None => (!puzzle.allowed(cell).contains(digit)).then_some((option, false)),
            };
        cover.fixed = cover.options.iter().enumerate().filter_map(fixed).collect();
        cover
    }

    /// Only the constraints that no given satisfies, and the options that no given or pencilmark rules out.
    ///
    /// A constraint may be left with no option, and then there is no solution. So it is when givens clash.
    ///
    /// # Panics
    /// If the puzzle has [rules](Puzzle::rules), or a shape that is not regular.
    pub fn reduced(puzzle: &Puzzle) -> Cover {
        assert!(puzzle.rules().is_empty() && puzzle.shape().is_regular(), "{NOT_CLASSIC}");
        Cover::open_part(puzzle.givens(), &puzzle.candidates())
    }

    /// [`Cover::of_problem`] for a model.
    pub fn of_model(model: &Model) -> Cover {
        Cover::of_problem(model.problem())
    }

    /// The [distinct sets](Problem::distinct) of a variant, over its candidates. A given is a cell with one option.
    ///
    /// The constraints from [`Cover::required`] on may stay unmet. The other primitives are left to the caller.
    pub fn of_problem(problem: &Problem) -> Cover {
        let shape = problem.shape();
        let mut options = Vec::new();
        let mut constraints = Vec::new();
        let mut options_of = Lists::with_capacity(problem.cell_count());
        let mut numbers = vec![vec![None; problem.side() + 1]; problem.cell_count()];
        for (cell, candidates) in problem.candidates().iter().enumerate() {
            let first = options.len();
            for digit in candidates.iter() {
                numbers[cell][digit] = Some(options.len());
                options.push(Candidate { cell, digit });
            }
            constraints.push(Constraint::Cell(cell));
            options_of.push(first..options.len());
        }
        let sets =
            problem.distinct().enumerate().map(|(set, cells)| (set, cells, problem.needed_digits(cells)));
        let (houses, smaller): (Vec<_>, Vec<_>) = sets.partition(|(_, _, needed)| needed.is_some());
        let required = constraints.len() + houses.iter().map(|(_, cells, _)| cells.len()).sum::<usize>();
        for (set, cells, needed) in houses.into_iter().chain(smaller) {
            for digit in needed.unwrap_or(shape.digits()).iter() {
                let rivals = cells.iter().filter_map(|&cell| numbers[cell][digit]);
                if needed.is_some() || rivals.clone().count() > 1 {
                    let is_of_shape = set < shape.house_count();
                    constraints.push(if is_of_shape {
                        Constraint::House { house: set, digit }
                    } else {
                        Constraint::Set { set, digit }
                    });
                    options_of.push(rivals);
                }
            }
        }
        let constraints_of = options_of.transposed(options.len());
        Cover {
            givens: Grid::empty(shape),
            is_shown: Some((0..problem.cell_count()).map(|cell| problem.is_shown(cell)).collect()),
            options,
            constraints,
            required,
            constraints_of,
            options_of,
            fixed: Vec::new(),
        }
    }

    /// The model of what `givens` leaves open, with these candidates for the blanks.
    fn open_part(givens: &Grid, candidates: &[Digits]) -> Cover {
        let shape = givens.shape();
        let blanks = || (0..shape.cell_count()).filter(|&cell| givens.get(cell).is_none());
        let mut constraints = Vec::with_capacity(4 * shape.cell_count());
        constraints.extend(blanks().map(Constraint::Cell));
        let mut numbers = vec![0; shape.house_count() * shape.side()];
        for (house, cells) in shape.houses().enumerate() {
            let placed: Digits = cells.iter().filter_map(|&cell| givens.get(cell)).collect();
            for digit in (shape.digits() - placed).iter() {
                numbers[house * shape.side() + digit - 1] = constraints.len();
                constraints.push(Constraint::House { house, digit });
            }
        }

        let size = blanks().map(|cell| candidates[cell].len()).sum();
        let (mut options, mut constraints_of) = (Vec::with_capacity(size), Lists::with_capacity(size));
        for (own, cell) in blanks().enumerate() {
            let houses = shape.houses_of(cell);
            for digit in candidates[cell].iter() {
                options.push(Candidate { cell, digit });
                let in_houses = houses.iter().map(|house| numbers[house * shape.side() + digit - 1]);
                constraints_of.push(std::iter::once(own).chain(in_houses));
            }
        }
        let options_of = constraints_of.transposed(constraints.len());
        let required = constraints.len();
        Cover {
            givens: givens.clone(),
            is_shown: None,
            required,
            options,
            constraints,
            constraints_of,
            options_of,
            fixed: Vec::new(),
        }
    }

    /// The shape.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// What each option stands for.
    #[inline]
    pub fn options(&self) -> &[Candidate] {
        &self.options
    }

    /// What each constraint stands for.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// How many constraints, from the first, need an option. The rest take at most one, and only a
    /// [variant](Cover::of_problem) has any.
    #[inline]
    pub fn required(&self) -> usize {
        self.required
    }

    /// The number of the option that puts a digit in a cell, if there is one.
    pub fn option(&self, cell: usize, digit: usize) -> Option<usize> {
        self.options.binary_search(&Candidate { cell, digit }).ok()
    }

    /// The constraints that an option satisfies, in ascending order.
    #[inline]
    pub fn constraints_of(&self, option: usize) -> &[usize] {
        self.constraints_of.get(option)
    }

    /// The options that satisfy a constraint, in ascending order.
    #[inline]
    pub fn options_of(&self, constraint: usize) -> &[usize] {
        self.options_of.get(constraint)
    }

    /// The options that the puzzle decides: `true` for a given, `false` for a digit that pencilmarks deny.
    /// The reduced model has none.
    pub fn fixed(&self) -> &[(usize, bool)] {
        &self.fixed
    }

    /// Whether a solution shows this cell, which is so unless it is [hidden or a gap](Problem::is_shown).
    #[inline]
    pub fn is_shown(&self, cell: usize) -> bool {
        self.is_shown.as_ref().is_none_or(|is_shown| is_shown[cell])
    }

    /// The grid that the chosen options make, with the givens that the model left out.
    pub fn decode(&self, chosen: impl IntoIterator<Item = usize>) -> Grid {
        let mut grid = self.givens.clone();
        for option in chosen {
            let Candidate { cell, digit } = self.options[option];
            if self.is_shown(cell) {
                grid.set(cell, digit);
            }
        }
        grid
    }
}

/// Many short lists in one allocation.
#[derive(Clone, Debug)]
struct Lists {
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Lists {
    fn with_capacity(lists: usize) -> Lists {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Lists { starts, items: Vec::with_capacity(4 * lists) }
    }

    fn push(&mut self, list: impl Iterator<Item = usize>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    #[inline]
    fn get(&self, list: usize) -> &[usize] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }

    /// For each item below `count`, the lists that hold it.
    fn transposed(&self, count: usize) -> Lists {
        let mut starts = vec![0; count + 1];
        for &item in &self.items {
            starts[item] += 1;
        }
        // Each start is first the end of its list, and moves back as the list is filled from behind.
        for item in 1..=count {
            starts[item] += starts[item - 1];
        }
        let mut items = vec![0; self.items.len()];
        for list in (0..self.starts.len() - 1).rev() {
            for &item in self.get(list) {
                starts[item] -= 1;
                items[starts[item]] = list;
            }
        }
        Lists { starts, items }
    }
}
