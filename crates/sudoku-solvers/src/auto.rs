//! `auto`: hands each puzzle to the fastest backend that is compiled in and takes it.

use std::ops::RangeInclusive;

use sudoku_core::{Backend, Batch, Capabilities, End, Factory, Halt, Puzzle, Registry, Search, Shape};

/// Specs from the fastest down, with the sides at which that holds. `docs/performance.md` has the figures.
const PREFERENCES: [(&str, RangeInclusive<usize>); 6] = [
    ("simd", 9..=9),
    ("csp", 4..=12),
    ("csp:restarts=on", 13..=16),
    ("sat:presolve=singles", 17..=Shape::MAX_SIDE),
    ("dlx", 4..=Shape::MAX_SIDE),
    ("csp", 4..=Shape::MAX_SIDE),
];

struct Choice {
    backend: Box<dyn Backend>,
    capabilities: Capabilities,
    sides: RangeInclusive<usize>,
}

struct Auto {
    choices: Vec<Choice>,
}

pub(crate) fn factory(others: Registry) -> Factory {
    Factory::new("auto", "The fastest backend that is compiled in, by the puzzle's size", move |_| {
        let rest = others.factories().map(|factory| (factory.name(), 4..=Shape::MAX_SIDE));
        let choice = |(spec, sides): (&str, RangeInclusive<usize>)| {
            let backend = others.factory(spec.split(':').next()?).ok()?.backend(spec).ok()?;
            Some(Choice { capabilities: backend.capabilities(), backend, sides })
        };
        let mut choices: Vec<Choice> = PREFERENCES.into_iter().chain(rest).filter_map(choice).collect();
        // `auto` must keep one promise for all sizes, so the incomplete serve only when alone.
        if choices.iter().any(|choice| choice.capabilities.can_count()) {
            choices.retain(|choice| choice.capabilities.can_count());
        }
        Auto { choices }
    })
}

impl Choice {
    fn takes(&self, puzzle: &Puzzle) -> bool {
        self.sides.contains(&puzzle.shape().side()) && self.capabilities.takes(puzzle)
    }
}

impl Backend for Auto {
    fn capabilities(&self) -> Capabilities {
        let is_complete = self.choices.iter().all(|choice| choice.capabilities.can_count());
        let capabilities = if is_complete {
            Capabilities::complete().detecting_clashes()
        } else {
            Capabilities::incomplete()
        };
        capabilities.with_step("a step of the backend that it picks")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let Some(choice) = self.choices.iter_mut().find(|choice| choice.takes(puzzle)) else {
            let side = puzzle.shape().side();
            return Err(Halt::unsupported(format!(
                "no backend that is compiled in takes this {side}x{side} puzzle: turn on the feature `dlx`, `csp` or `sat`"
            )));
        };
        if !choice.capabilities.detects_clashes() && puzzle.clash().is_some() {
            return Ok(End::Exhausted);
        }
        choice.backend.search(puzzle, search)
    }

    fn search_batch(&mut self, batch: &mut Batch) {
        match self.choices.first_mut() {
            Some(first)
                if first.capabilities.detects_clashes()
                    && batch.waiting().iter().all(|puzzle| first.takes(puzzle)) =>
            {
                first.backend.search_batch(batch);
            }
            _ => batch.search_each(self),
        }
    }
}
