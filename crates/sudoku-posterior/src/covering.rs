//! One descent through the exact-cover model.

use sudoku_core::{Cover, Rng};

use crate::descent::Leaf;

/// In place of its number of options, this marks a constraint that is met.
const MET: u8 = u8::MAX;

pub(crate) struct Covering {
    pub(crate) cover: Cover,
    /// The number of options of each constraint, before any choice.
    sizes: Vec<u8>,
}

impl Covering {
    /// The cover must state the whole puzzle.
    pub(crate) fn new(cover: Cover) -> Covering {
        let sizes = (0..cover.constraints().len()).map(|index| cover.options_of(index).len() as u8).collect();
        Covering { cover, sizes }
    }

    /// A solution and the logarithm of its weight, or `None` at a dead end.
    pub(crate) fn descend(&self, rng: &mut Rng) -> Option<Leaf> {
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
            let option = *branches.nth(rng.below(fewest.into()))?;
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
        Some(Leaf { digits: cover.decode(chosen).filled().collect(), log_weight })
    }
}
