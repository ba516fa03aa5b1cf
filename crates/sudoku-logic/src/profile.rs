use std::fmt;

use crate::{Deduction, Technique, variant};

/// How hard a variant is, on no scale: the kinds of step that its explanation takes, and how many of each.
///
/// It prints them from the hardest, as in `rule (12), naked-single (30), hidden-single (25)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile(Vec<(Technique, usize)>);

impl Profile {
    /// Counts some steps.
    pub fn of(steps: &[Deduction]) -> Profile {
        let mut techniques: Vec<Technique> = steps.iter().map(Deduction::technique).collect();
        techniques.sort_by_key(|&technique| variant::rank(technique));
        Profile(techniques.chunk_by(|a, b| a == b).rev().map(|same| (same[0], same.len())).collect())
    }

    /// The technique of the hardest step, unless there is no step.
    pub fn hardest(&self) -> Option<Technique> {
        self.0.first().map(|&(technique, _)| technique)
    }

    /// Each technique that was used and its number of steps, from the hardest.
    pub fn counts(&self) -> &[(Technique, usize)] {
        &self.0
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<String> =
            self.0.iter().map(|(technique, count)| format!("{technique} ({count})")).collect();
        if counts.is_empty() { f.write_str("none") } else { f.write_str(&counts.join(", ")) }
    }
}
