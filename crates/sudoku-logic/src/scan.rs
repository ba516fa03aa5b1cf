use sudoku_core::{Digits, Reason, Watch};

use crate::deduction::Cost;
use crate::technique::Techniques;
use crate::{Deduction, Rating, Technique};

/// A tick is at most some microseconds of work, and reading the clock is not free.
const TICKS_BETWEEN_POLLS: u32 = 128;

/// Which of a technique's finds are of interest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    First,
    /// All that are rated no higher than `free` or, if there are none, the easiest.
    Easiest {
        free: Option<Rating>,
    },
    All,
}

/// Why a technique stops looking.
pub(crate) enum Stop {
    Enough,
    Interrupted(Reason),
}

pub(crate) type Flow = Result<(), Stop>;

/// What a technique reports to: it keeps the deductions that are wanted, and says when to stop.
pub(crate) struct Scan<'a> {
    allowed: Techniques,
    want: Want,
    watch: &'a Watch,
    ticks: u32,
    found: Vec<Deduction>,
    easiest: Option<Deduction>,
    /// The buffers of [`Scan::subsets`], which is called for every house.
    sets: Vec<(usize, Digits)>,
    picked: Vec<usize>,
}

impl<'a> Scan<'a> {
    pub(crate) fn new(allowed: Techniques, want: Want, watch: &'a Watch) -> Scan<'a> {
        Scan {
            allowed,
            want,
            watch,
            ticks: 0,
            found: Vec::new(),
            easiest: None,
            sets: Vec::new(),
            picked: Vec::new(),
        }
    }

    pub(crate) fn into_found(self) -> Vec<Deduction> {
        if self.found.is_empty() { self.easiest.into_iter().collect() } else { self.found }
    }

    pub(crate) fn allows(&self, technique: Technique) -> bool {
        self.allowed.contains(technique)
    }

    /// Whether a deduction of this cost could be kept. If not, nor could a costlier one.
    pub(crate) fn wants(&self, cost: Cost) -> bool {
        let Want::Easiest { free } = self.want else { return true };
        Some(cost.0) <= free
            || self.found.is_empty() && self.easiest.as_ref().is_none_or(|it| cost <= it.cost)
    }

    /// Reports a find. One that concludes nothing is dropped.
    pub(crate) fn offer(&mut self, deduction: Deduction) -> Flow {
        let yield_of = |it: &Deduction| it.placements().len() + it.eliminations().len();
        if yield_of(&deduction) == 0 || !self.allows(deduction.technique()) {
            return Ok(());
        }
        match self.want {
            Want::Easiest { free } if Some(deduction.cost.0) > free => {
                let rank = |it: &Deduction| (it.cost, std::cmp::Reverse(yield_of(it)));
                if self.easiest.as_ref().is_none_or(|easiest| rank(&deduction) < rank(easiest)) {
                    self.easiest = Some(deduction);
                }
            }
            _ => self.found.push(deduction),
        }
        if self.want == Want::First { Err(Stop::Enough) } else { Ok(()) }
    }

    /// Marks a small piece of work, and checks the watch now and then.
    #[inline]
    pub(crate) fn tick(&mut self) -> Flow {
        self.ticks += 1;
        if self.ticks < TICKS_BETWEEN_POLLS { Ok(()) } else { self.poll() }
    }

    /// Checks the watch now.
    pub(crate) fn poll(&mut self) -> Flow {
        self.ticks = 0;
        self.watch.check().map_err(Stop::Interrupted)
    }

    /// Visits each way to pick `size` of the labelled sets so that their union has at most `limit` members.
    ///
    /// This one search finds naked sets (cells and their digits), hidden sets (digits and their places),
    /// fish (lines and their places) and almost locked sets.
    pub(crate) fn subsets(
        &mut self,
        sets: impl Iterator<Item = (usize, Digits)>,
        (size, limit): (usize, usize),
        mut visit: impl FnMut(&mut Scan, &[usize], Digits) -> Flow,
    ) -> Flow {
        let mut small = std::mem::take(&mut self.sets);
        let mut picked = std::mem::take(&mut self.picked);
        small.clear();
        small.extend(sets.filter(|(_, set)| set.len() <= limit));
        self.extend(&small, (size, limit), &mut picked, Digits::NONE, &mut visit)?;
        self.sets = small;
        self.picked = picked;
        Ok(())
    }

    fn extend(
        &mut self,
        sets: &[(usize, Digits)],
        (wanted, limit): (usize, usize),
        picked: &mut Vec<usize>,
        union: Digits,
        visit: &mut impl FnMut(&mut Scan, &[usize], Digits) -> Flow,
    ) -> Flow {
        self.tick()?;
        if wanted == 0 {
            return visit(self, picked, union);
        }
        for (index, &(label, set)) in sets.iter().enumerate().take((sets.len() + 1).saturating_sub(wanted)) {
            if (union | set).len() <= limit {
                picked.push(label);
                self.extend(&sets[index + 1..], (wanted - 1, limit), picked, union | set, visit)?;
                picked.pop();
            }
        }
        Ok(())
    }
}
