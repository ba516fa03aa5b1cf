//! The events of a variant's search. A depth is the number of guesses in force, its own included.

use sudoku_core::{Digits, Marking, Names, Origin, Primitive, Problem, Scene, Search};
use sudoku_prune::mask::Mask;
use sudoku_prune::{Cell, Pruned};

use super::board::State;
use super::cells::Cells;
use super::choice::Guess;
use crate::trace::placement;

/// What has had a turn at the domains.
#[derive(Clone, Copy)]
pub(super) enum Cause<const W: usize> {
    Singles,
    /// A house that needs a digit, which counts from 0.
    House(Cells<W>, usize),
    Relation([Cell; 2]),
    /// It has no origin if it joins several relations.
    Constraint(Cells<W>, Option<Origin>),
}

/// Is told of each turn, and hands its result back. `()` hears nothing, so an untraced search pays nothing.
pub(super) trait Witness<const W: usize> {
    #[inline(always)]
    fn saw(&mut self, _cause: impl Fn() -> Cause<W>, _state: &State<W>, pruned: Pruned) -> Pruned {
        pruned
    }
}

impl<const W: usize> Witness<W> for () {}

/// Puts a search in the trace.
pub(super) struct Narrator<'a, 'b> {
    problem: &'a Problem,
    search: &'a mut Search<'b>,
    depth: usize,
    /// The domains after the last event.
    domains: Vec<Digits>,
}

fn digits(mask: Mask) -> Digits {
    Digits::from_bits(mask.into())
}

impl<'a, 'b> Narrator<'a, 'b> {
    pub(super) fn new<const W: usize>(
        problem: &'a Problem,
        state: &State<W>,
        depth: usize,
        search: &'a mut Search<'b>,
    ) -> Self {
        let domains = (0..problem.cell_count()).map(|cell| digits(state.digits(cell as Cell))).collect();
        Narrator { problem, search, depth, domains }
    }

    /// Shows the state as it is.
    pub(super) fn announce(self, kind: &'static str, text: &str) {
        self.search.show_each(kind, &[("depth", self.depth as f64)], |scene, _| {
            scene.set_domains(self.domains);
            scene.text = text.into();
        });
    }

    /// A guess of several digits has their range, in place of a `digit`.
    pub(super) fn guess(mut self, guess: Guess) {
        let cell = usize::from(guess.cell);
        let (kept, lost) = self.keep(guess);
        let [depth, place, lowest] = placement(self.depth, cell, kept.first().unwrap_or(0));
        let highest = kept.iter().last().unwrap_or(0) as f64;
        let several = [depth, place, ("lowest", lowest.1), ("highest", highest)];
        let values: &[_] = if kept.len() == 1 { &[depth, place, lowest] } else { &several };
        self.search.show_each("guess", values, |scene, names| {
            scene.set_domains(self.domains);
            scene.area = vec![cell];
            scene.text = if let Some(digit) = kept.single() {
                scene.mark(cell, kept, Marking::Placed);
                format!("It guesses {}.", names.candidate(cell, digit))
            } else {
                scene.mark(cell, kept, Marking::Either);
                scene.mark(cell, lost, Marking::RuledOut);
                let (kept, lost) = (names.digits(kept), names.digits(lost));
                format!("It guesses that {} is one of {kept}, and keeps {lost} for later.", names.cell(cell))
            };
        });
    }

    /// The search goes on with the digits that a guess had left for later.
    pub(super) fn backtrack(mut self, rest: Guess) {
        let cell = usize::from(rest.cell);
        let (kept, lost) = self.keep(rest);
        self.search.show_each("backtrack", &[("depth", self.depth as f64)], |scene, names| {
            scene.set_domains(self.domains);
            scene.area = vec![cell];
            scene.mark(cell, lost, Marking::RuledOut);
            let (name, kept, lost) = (names.cell(cell), names.digits(kept), names.digits(lost));
            scene.text = format!(
                "It takes back the guess of {lost} in {name} with all that followed, which leaves {kept}."
            );
        });
    }

    /// Applies a guess, and gives the digits that its cell keeps and loses.
    fn keep(&mut self, guess: Guess) -> (Digits, Digits) {
        let domain = &mut self.domains[usize::from(guess.cell)];
        let lost = *domain - digits(guess.digits);
        *domain -= lost;
        (*domain, lost)
    }
}

impl<const W: usize> Witness<W> for Narrator<'_, '_> {
    fn saw(&mut self, cause: impl Fn() -> Cause<W>, state: &State<W>, pruned: Pruned) -> Pruned {
        let mut losses = Vec::new();
        for (cell, domain) in self.domains.iter_mut().enumerate() {
            let left = digits(state.digits(cell as Cell));
            if left != *domain {
                losses.push((cell, std::mem::replace(domain, left) - left));
            }
        }
        let kind = if pruned.is_ok() { "prune" } else { "dead-end" };
        if pruned.is_ok() && losses.is_empty() || self.search.skips(kind) {
            return pruned;
        }
        self.search.show(kind, &[("depth", self.depth as f64)], |scene, names| {
            scene.set_domains(self.domains.iter().copied());
            for (cell, lost) in losses {
                match self.domains[cell] {
                    left if left.len() == 1 => scene.mark(cell, left, Marking::Placed),
                    _ => scene.mark(cell, lost, Marking::RuledOut),
                }
            }
            let mut subject = cause().describe(self.problem, scene, names);
            subject[..1].make_ascii_uppercase();
            let emptied = self.domains.iter().position(|digits| digits.is_empty());
            scene.text = match (&pruned, emptied) {
                (Ok(()), _) => format!("{subject} {}.", scene.effect(names)),
                (Err(_), Some(cell)) => format!("{subject} leaves {} no digit.", names.cell(cell)),
                (Err(_), None) => format!("{subject} cannot be met."),
            };
        });
        pruned
    }
}

impl<const W: usize> Cause<W> {
    /// Marks its cells, and gives its name.
    fn describe(self, problem: &Problem, scene: &mut Scene, names: &Names) -> String {
        scene.area = match self {
            Cause::Singles => Vec::new(),
            Cause::House(cells, _) | Cause::Constraint(cells, _) => cells.iter().map(usize::from).collect(),
            Cause::Relation(cells) => cells.map(usize::from).to_vec(),
        };
        let origins = |is_of_kind: fn(&Primitive) -> bool| -> Vec<String> {
            let has_area = |cells: Vec<usize>| {
                cells.len() == scene.area.len() && cells.iter().all(|cell| scene.area.contains(cell))
            };
            let conditions = problem.conditions().iter();
            let own =
                conditions.filter(|own| is_of_kind(own.primitive()) && has_area(own.primitive().cells()));
            own.map(|condition| names.origin(condition.origin())).collect()
        };
        match self {
            Cause::Singles => "taking each placed digit from its peers".into(),
            Cause::House(_, digit) => {
                let house =
                    origins(|primitive| matches!(primitive, Primitive::Distinct(_))).into_iter().next();
                format!(
                    "the need for {} in {}",
                    names.digit(digit + 1),
                    house.as_deref().unwrap_or("a house")
                )
            }
            Cause::Relation([first, second]) => {
                let mut rules = origins(|primitive| matches!(primitive, Primitive::Relation(_)));
                rules.dedup();
                let (first, second) = (names.cell(first.into()), names.cell(second.into()));
                format!("between {first} and {second}, {}", rules.join(" with "))
            }
            Cause::Constraint(_, Some(origin)) => names.origin(origin),
            Cause::Constraint(_, None) => "a group of related cells, taken together,".into(),
        }
    }
}
