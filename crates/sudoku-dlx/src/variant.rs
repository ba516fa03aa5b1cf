//! A variant as exact cover.
//!
//! A distinct set that is smaller than a house has a secondary item for each digit. A cage has a primary item
//! of its own and one for each digit. A cell's option covers its digit's item, and the option of a combination
//! covers the cage and each digit that it leaves out, so the cells must cover just the digits that it holds.

use sudoku_core::{Cover, Digits, Equation, Halt, Problem};

use crate::ExactCover;

/// The most combinations of all cages together. A cage of a 16x16 grid can have 526.
const MOST_COMBINATIONS: usize = 1_000_000;

/// The items of the cages, which come before those of the cover.
#[derive(Clone, Copy)]
pub(crate) struct Cages {
    count: usize,
    side: usize,
}

impl Cages {
    pub(crate) fn of(problem: &Problem) -> Cages {
        Cages { count: problem.equations().count(), side: problem.side() }
    }

    /// A cage's own item comes first, as if it were that of digit 0.
    fn item(self, cage: usize, digit: usize) -> usize {
        cage * (self.side + 1) + digit
    }

    pub(crate) fn item_count(self) -> usize {
        self.item(self.count, 0)
    }

    /// The cage and the digit of an item, if it is one of these.
    pub(crate) fn meaning(self, item: usize) -> Option<(usize, usize)> {
        (item < self.item_count()).then(|| (item / (self.side + 1), item % (self.side + 1)))
    }
}

/// The options of the cover keep their numbers, and the combinations follow.
pub(crate) fn exact_cover(
    problem: &Problem,
    cover: &Cover,
    poll: impl Fn() -> Result<(), Halt>,
) -> Result<ExactCover, Halt> {
    let cages: Vec<&Equation> = problem.equations().collect();
    let items = Cages::of(problem);
    let first_constraint = items.item_count();
    let secondary = cover.constraints().len() - cover.required();
    let mut matrix = ExactCover::with_secondary(first_constraint + cover.required(), secondary)?;

    let mut cages_of = vec![Vec::new(); problem.cell_count()];
    for (cage, equation) in cages.iter().enumerate() {
        for cell in equation.cells() {
            cages_of[cell].push(cage);
        }
    }
    for (option, candidate) in cover.options().iter().enumerate() {
        poll()?;
        let constraints = cover.constraints_of(option).iter().map(|constraint| first_constraint + constraint);
        let in_cages = cages_of[candidate.cell()].iter().map(|&cage| items.item(cage, candidate.digit()));
        matrix.add_option(&constraints.chain(in_cages).collect::<Vec<_>>())?;
    }
    for (cage, equation) in cages.iter().enumerate() {
        poll()?;
        let refusal = || Halt::unsupported("does not take a cage that lists a cell twice");
        for digits in problem.combinations(equation).ok_or_else(refusal)? {
            let left_out =
                (Digits::up_to(problem.side()) - digits).iter().map(|digit| items.item(cage, digit));
            let option = matrix.add_option(&left_out.chain([items.item(cage, 0)]).collect::<Vec<_>>())?;
            if option >= cover.options().len() + MOST_COMBINATIONS {
                return Err(Halt::unsupported(format!(
                    "the cages have more than {MOST_COMBINATIONS} combinations"
                )));
            }
        }
    }
    Ok(matrix)
}
