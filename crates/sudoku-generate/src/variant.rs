//! A variant's rules and solution. No construction gives a grid that keeps any rules, so a solver is asked.

use sudoku_core::{Digits, Error, ErrorKind, Grid, Outcome, Puzzle, Rng, Rule, Shape};

use crate::Failure;
use crate::dig::{Digger, fitting};
use crate::jigsaw::Regions;

/// The steps allowed to find any grid that keeps the rules, and then to find one with a chosen change.
const STEPS_FOR_FIRST_GRID: u64 = 2_000_000;
const STEPS_FOR_CHANGE: u64 = 1000;
/// A jigsaw's regions are reshaped so many times for each of them, which is enough to hide the boxes.
const RESHAPINGS_PER_REGION: usize = 4;

/// What a request adds to classic Sudoku.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variant {
    pub(crate) rules: Vec<Rule>,
    /// Where each of several overlapping grids starts.
    pub(crate) corners: Vec<(usize, usize)>,
    pub(crate) has_regions: bool,
    pub(crate) has_cages: bool,
}

impl Variant {
    pub(crate) fn adds_nothing(&self) -> bool {
        self.rules.is_empty() && self.corners.is_empty() && !self.has_regions && !self.has_cages
    }

    /// The board with its rules, and no given.
    pub(crate) fn blank(&self, shape: Shape) -> Result<Puzzle, Error> {
        let board = match self.corners[..] {
            [] => Puzzle::new(Grid::empty(shape)),
            _ => Puzzle::overlapping(shape, &self.corners)?,
        };
        board.with_rules(self.rules.clone())
    }

    /// A random solution, as a full puzzle with its rules and regions. Cages come later, as they follow from it.
    pub(crate) fn solution(
        &self,
        shape: Shape,
        digger: &mut Digger,
        rng: &mut Rng,
    ) -> Result<Puzzle, Failure> {
        let mut empty = self.blank(shape)?;
        let mut witness = match digger.solve_within(&empty, STEPS_FOR_FIRST_GRID)? {
            Outcome::Solved(grid) => grid,
            Outcome::Unsolvable => {
                let why = format!("no {0}x{0} grid keeps these rules", shape.side());
                return Err(Failure::refusal(ErrorKind::Invalid, why));
            }
            _ => return Err(Failure::NotFound(1)),
        };
        if self.has_regions {
            (empty, witness) = with_regions(&empty, witness, digger, rng)?;
        }
        let solution = random_solution(&empty, witness, digger, rng)?;
        Ok(Puzzle::new(solution).with_rules(empty.rules().to_vec())?)
    }
}

/// Adds random regions to a Latin puzzle that `witness` solves, and gives a solution of the result. Many layouts
/// have none, so the regions change a little at a time, and a change stays only if a solution is found.
fn with_regions(
    latin: &Puzzle,
    mut witness: Grid,
    digger: &mut Digger,
    rng: &mut Rng,
) -> Result<(Puzzle, Grid), Failure> {
    let side = latin.shape().side();
    // Rows are regions that add nothing, so the witness keeps them. Boxes are a rounder start, if they work.
    let mut regions = Regions::of_boxes(latin.shape());
    let mut proposal = Regions::of_boxes(Shape::from_side(side).unwrap_or(latin.shape()));
    for _ in 0..RESHAPINGS_PER_REGION * side {
        let jigsaw = latin.clone().with_rules(proposal.rules())?;
        if let Outcome::Solved(grid) = digger.solve_within(&jigsaw, STEPS_FOR_CHANGE)? {
            regions = proposal;
            witness = grid;
        }
        proposal = regions.reshaped(rng);
    }
    Ok((latin.clone().with_rules(regions.rules())?, witness))
}

/// Gives each cell in turn a random digit with which a solution is still found. `witness` is always one.
fn random_solution(
    empty: &Puzzle,
    mut witness: Grid,
    digger: &mut Digger,
    rng: &mut Rng,
) -> Result<Grid, Failure> {
    let mut cells: Vec<usize> = empty.board().cells().collect();
    rng.shuffle(&mut cells);
    let mut chosen = empty.clone();
    for cell in cells {
        let mut digits: Vec<usize> = fitting_on_board(&chosen, cell).iter().collect();
        rng.shuffle(&mut digits);
        for digit in digits {
            let next = chosen.with_allowed(cell, Digits::only(digit));
            if witness.get(cell) != Some(digit) {
                let Outcome::Solved(grid) = digger.solve_within(&next, STEPS_FOR_CHANGE)? else { continue };
                witness = grid;
            }
            chosen = next;
            break;
        }
    }
    Ok(witness)
}

/// As [`fitting`], where a shape of overlapping grids knows no peers and its rules do.
fn fitting_on_board(puzzle: &Puzzle, cell: usize) -> Digits {
    let board = puzzle.board();
    let houses = board.grids().flat_map(|corner| board.distinct_sets(&Rule::Grid(corner)));
    let peers = houses.filter(|house| house.contains(&cell)).flatten();
    fitting(puzzle.givens(), cell) - peers.filter_map(|peer| puzzle.givens().get(peer)).collect()
}

/// The cells above, below and beside a cell.
pub(crate) fn neighbours(side: usize, cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / side, cell % side);
    let above = (row > 0).then(|| cell - side);
    let left = (column > 0).then(|| cell - 1);
    let right = (column + 1 < side).then_some(cell + 1);
    let below = (row + 1 < side).then_some(cell + side);
    [above, left, right, below].into_iter().flatten()
}
