//! `auto`: hands each puzzle to the fastest backend that is compiled in and takes it.

use std::ops::RangeInclusive;

use sudoku_core::{Backend, Batch, Capabilities, End, Factory, Halt, Puzzle, Registry, Search, Shape};

const LARGEST: usize = Shape::MAX_SIDE;

/// Specs from the fastest down, with the sides at which that holds. `docs/performance.md` has the figures.
const PREFERENCES: [(&str, RangeInclusive<usize>); 7] = [
    ("simd", 9..=9),
    ("backtrack", 4..=4),
    ("csp", 4..=12),
    ("sat:presolve=singles", 13..=LARGEST),
    ("csp:restarts=on", 13..=LARGEST),
    ("dlx", 4..=LARGEST),
    ("csp", 4..=LARGEST),
];

/// On large grids the fastest backend depends on the share of givens as well, but those that win do so in few
/// steps. So these specs, at these sides, get this many steps for each blank cell before the preferred one starts.
const OPENINGS: [(&str, RangeInclusive<usize>, u64); 2] =
    [("csp:restarts=on", 13..=LARGEST, 2), ("gradient", 21..=LARGEST, 25)];

struct Choice {
    backend: Box<dyn Backend>,
    capabilities: Capabilities,
    sides: RangeInclusive<usize>,
}

struct Auto {
    openings: Vec<(Choice, u64)>,
    choices: Vec<Choice>,
}

pub(crate) fn factory(others: Registry) -> Factory {
    Factory::new("auto", "The fastest backend that is compiled in, by the puzzle's size", move |_| {
        let choice = |(spec, sides): (&str, RangeInclusive<usize>)| {
            let backend = others.factory(spec.split(':').next()?).ok()?.backend(spec).ok()?;
            Some(Choice { capabilities: backend.capabilities(), backend, sides })
        };
        let rest = others.factories().map(|factory| (factory.name(), 4..=LARGEST));
        let mut choices: Vec<Choice> = PREFERENCES.into_iter().chain(rest).filter_map(choice).collect();
        // `auto` must keep one promise for all sizes, so the incomplete have the last word only when alone.
        if choices.iter().any(|choice| choice.capabilities.can_count()) {
            choices.retain(|choice| choice.capabilities.can_count());
        }
        let opening = |(spec, sides, steps)| Some((choice((spec, sides))?, steps));
        Auto { openings: OPENINGS.into_iter().filter_map(opening).collect(), choices }
    })
}

impl Choice {
    fn takes(&self, puzzle: &Puzzle) -> bool {
        self.sides.contains(&puzzle.shape().side()) && self.capabilities.takes(puzzle)
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        if !self.capabilities.detects_clashes() && puzzle.clash().is_some() {
            return Ok(End::Exhausted);
        }
        let end = self.backend.search(puzzle, search)?;
        Ok(if self.capabilities.is_complete() { end } else { End::GaveUp })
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
        capabilities.with_step("a step of a backend that it picks")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let Some(choice) = self.choices.iter_mut().find(|choice| choice.takes(puzzle)) else {
            let side = puzzle.shape().side();
            return Err(Halt::unsupported(format!(
                "no backend that is compiled in takes this {side}x{side} puzzle: turn on the feature `dlx`, `csp` or `sat`"
            )));
        };
        for (opening, steps) in &mut self.openings {
            let blanks = || puzzle.givens().values().filter(|&value| value == 0).count() as u64;
            if opening.takes(puzzle)
                && (opening.capabilities.can_count() || search.remaining() == 1)
                && let Some(end) = search.attempt(*steps * blanks(), |search| opening.search(puzzle, search))
            {
                return end;
            }
        }
        choice.search(puzzle, search)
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
