//! Knuth's estimate of a search tree, on the exact-cover model.

use sudoku_core::{Constraint, Cover, Halt, Problem, Puzzle, Rng, Watch};

use crate::Estimate;

/// In place of its number of options, this marks a constraint that is met.
const MET: u8 = u8::MAX;
/// A descent counts as at least this much work, so that those of a full grid come to an end too.
const LEAST_WORK: usize = 64;

/// The totals of the descents so far. Weights outgrow a float, so they are kept relative to the largest.
pub(crate) struct Descents {
    cover: Cover,
    /// A variant, whose other rules the cover does not state.
    variant: Option<Puzzle>,
    /// The number of options of each constraint, before any choice.
    sizes: Vec<u8>,
    rng: Rng,
    count: u64,
    log_of_largest: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_by_option: Vec<f64>,
}

impl Descents {
    pub(crate) fn new(puzzle: &Puzzle, rng: Rng, watch: &Watch) -> Result<Descents, Halt> {
        let variant = (!puzzle.is_classic()).then(|| puzzle.clone());
        let cover = match &variant {
            Some(variant) => Cover::of_problem(&Problem::watched(variant, watch)?),
            None => Cover::reduced(puzzle),
        };
        // The puzzle's cells decide the hidden ones, so a choice among their digits would count a solution again.
        let size = |(index, constraint): (usize, &Constraint)| match *constraint {
            Constraint::Cell(cell) if !cover.is_shown(cell) => MET,
            _ => cover.options_of(index).len() as u8,
        };
        Ok(Descents {
            sizes: cover.constraints().iter().enumerate().map(size).collect(),
            sum_by_option: vec![0.0; cover.options().len()],
            cover,
            variant,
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

    /// What the descents so far have cost, in options visited.
    pub(crate) fn work(&self) -> u64 {
        self.count * self.cover.options().len().max(LEAST_WORK) as u64
    }

    /// Makes one more descent.
    pub(crate) fn add(&mut self) {
        self.count += 1;
        let Some((chosen, log_weight)) = self.descend() else { return };
        if log_weight > self.log_of_largest {
            let scale = (self.log_of_largest - log_weight).exp();
            for sum in &mut self.sum_by_option {
                *sum *= scale;
            }
            self.sum *= scale;
            self.sum_of_squares *= scale * scale;
            self.log_of_largest = log_weight;
        }
        let weight = (log_weight - self.log_of_largest).exp();
        for option in chosen {
            self.sum_by_option[option] += weight;
        }
        self.sum += weight;
        self.sum_of_squares += weight * weight;
    }

    /// The options of a solution and the logarithm of its weight, or `None` at a dead end.
    fn descend(&mut self) -> Option<(Vec<usize>, f64)> {
        let cover = &self.cover;
        let mut sizes = self.sizes.clone();
        let mut is_open = vec![true; cover.options().len()];
        let mut chosen = Vec::new();
        let mut log_weight = 0.0;
        // Branching where there are the fewest options keeps dead ends rare, and the weights alike.
        while let Some(fewest) = sizes[..cover.required()].iter().copied().min().filter(|&size| size != MET) {
            if fewest == 0 {
                return None;
            }
            let constraint = sizes.iter().position(|&size| size == fewest)?;
            let mut branches = cover.options_of(constraint).iter().filter(|&&option| is_open[option]);
            let option = *branches.nth(self.rng.below(fewest.into()))?;
            log_weight += f64::from(fewest).ln();
            chosen.push(option);
            for &met in cover.constraints_of(option) {
                for &rival in cover.options_of(met) {
                    if std::mem::take(&mut is_open[rival]) {
                        for &other in cover.constraints_of(rival) {
                            sizes[other] -= 1;
                        }
                    }
                }
                sizes[met] = MET;
            }
        }
        let is_broken = |variant: &Puzzle| variant.verify(&cover.decode(chosen.iter().copied())).is_err();
        if self.variant.as_ref().is_some_and(is_broken) {
            return None;
        }
        Some((chosen, log_weight))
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
        let shape = self.cover.shape();
        let givens = self.cover.decode([]);
        let mut marginals = vec![0.0; shape.cell_count() * shape.side()];
        let shares = self.cover.options().iter().zip(&self.sum_by_option);
        let shares = shares.filter(|(option, _)| self.cover.is_shown(option.cell()));
        let shares = shares.map(|(option, sum)| ((option.cell(), option.digit()), sum / self.sum));
        for ((cell, digit), share) in givens.filled().map(|given| (given, 1.0)).chain(shares) {
            marginals[cell * shape.side() + digit - 1] = share;
        }
        marginals
    }
}
