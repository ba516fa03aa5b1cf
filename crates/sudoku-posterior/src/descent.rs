//! Knuth's estimate of a search tree: the mean, over random descents, of one over the chance of the way taken.

use sudoku_core::{Cover, Halt, Primitive, Problem, Puzzle, Rng, Shape, Watch};

use crate::Estimate;
use crate::covering::Covering;
use crate::propagating::Propagating;

/// A descent counts as at least this much work, so that those of a full grid come to an end too.
const LEAST_WORK: usize = 64;

/// A propagator's effort for which an option of a cover could be visited.
const EFFORT_OF_AN_OPTION: u64 = 40;

/// The solution at the end of a descent.
pub(crate) struct Leaf {
    /// Each cell with its digit.
    pub(crate) digits: Vec<(usize, usize)>,
    pub(crate) log_weight: f64,
}

enum Tree {
    Covering(Box<Covering>),
    Propagating(Box<Propagating>),
}

/// The totals of the descents so far. Weights outgrow a float, so they are kept relative to the largest.
pub(crate) struct Descents {
    tree: Tree,
    shape: Shape,
    rng: Rng,
    count: u64,
    log_of_largest: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_by_candidate: Vec<f64>,
}

impl Descents {
    pub(crate) fn new(puzzle: &Puzzle, rng: Rng, watch: &Watch) -> Result<Descents, Halt> {
        let shape = puzzle.shape();
        let problem = (!puzzle.is_classic()).then(|| Problem::watched(puzzle, watch)).transpose()?;
        let tree = match problem {
            None => Tree::Covering(Box::new(Covering::new(Cover::reduced(puzzle)))),
            Some(problem)
                if problem.primitives().all(|primitive| matches!(primitive, Primitive::Distinct(_))) =>
            {
                Tree::Covering(Box::new(Covering::new(Cover::of_problem(&problem))))
            }
            Some(problem) => Tree::Propagating(Box::new(Propagating::new(puzzle, problem))),
        };
        Ok(Descents {
            sum_by_candidate: vec![0.0; shape.cell_count() * shape.side()],
            tree,
            shape,
            rng,
            count: 0,
            log_of_largest: 0.0,
            sum: 0.0,
            sum_of_squares: 0.0,
        })
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Whether the puzzle has rules beyond distinct cells.
    pub(crate) fn propagates(&self) -> bool {
        matches!(self.tree, Tree::Propagating(_))
    }

    /// What the descents so far have cost, in options visited.
    pub(crate) fn work(&self) -> u64 {
        match &self.tree {
            Tree::Covering(tree) => self.count * tree.cover.options().len().max(LEAST_WORK) as u64,
            Tree::Propagating(tree) => self.count * LEAST_WORK as u64 + tree.effort / EFFORT_OF_AN_OPTION,
        }
    }

    /// Makes one more descent.
    pub(crate) fn add(&mut self) {
        self.count += 1;
        let leaf = match &mut self.tree {
            Tree::Covering(tree) => tree.descend(&mut self.rng),
            Tree::Propagating(tree) => tree.descend(&mut self.rng),
        };
        let Some(Leaf { digits, log_weight }) = leaf else { return };
        if log_weight > self.log_of_largest {
            let scale = (self.log_of_largest - log_weight).exp();
            for sum in &mut self.sum_by_candidate {
                *sum *= scale;
            }
            self.sum *= scale;
            self.sum_of_squares *= scale * scale;
            self.log_of_largest = log_weight;
        }
        let weight = (log_weight - self.log_of_largest).exp();
        for (cell, digit) in digits {
            self.sum_by_candidate[cell * self.shape.side() + digit - 1] += weight;
        }
        self.sum += weight;
        self.sum_of_squares += weight * weight;
    }

    /// The mean weight and its standard error, once a descent has reached a solution.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        let count = self.count as f64;
        let relative_variance = count * self.sum_of_squares / (self.sum * self.sum) - 1.0;
        (self.sum > 0.0).then(|| Estimate {
            log10: (self.log_of_largest + (self.sum / count).ln()) / std::f64::consts::LN_10,
            // One descent says nothing of its own error.
            relative_error: if self.count == 1 {
                1.0
            } else {
                (relative_variance.max(0.0) / (count - 1.0)).sqrt()
            },
            descents: self.count,
        })
    }

    /// The share of the weight that each digit of each cell has.
    pub(crate) fn marginals(&self) -> Vec<f64> {
        self.sum_by_candidate.iter().map(|sum| sum / self.sum).collect()
    }
}
