//! Primitives in ISS text, for what ISS has no name for.

use super::write::symbol;
use super::{Writer, codes};
use crate::variant::Lowering;
use crate::{Automaton, Budget, Error, Halt, Machine, Primitive, Problem, Puzzle, Relation, Rule};

/// The largest coefficient that ISS takes.
const LARGEST_COEFFICIENT: i32 = 100;

/// Overlapping grids as the first of them, and an extra cell for each other cell.
pub(super) fn grids_as_extra_cells(puzzle: &Puzzle) -> Result<String, Error> {
    let problem = Problem::separable(puzzle, &Budget::unlimited().start()).map_err(Halt::into_error)?;
    let board = puzzle.board();
    let side = puzzle.shape().side();
    let first = board.grids().find_map(|corner| board.block(corner, side, side)).unwrap_or_default();
    let mut writer = Writer::new(&board);
    let mut extra = 0;
    for cell in 0..problem.cell_count() {
        let is_gap = cell < puzzle.shape().cell_count() && !board.has_cell(cell);
        extra += usize::from(!is_gap && !first.contains(&cell));
        writer.names.push(match first.iter().position(|&own| own == cell) {
            Some(place) => format!("R{}C{}", symbol(place / side + 1), symbol(place % side + 1)),
            None => format!("VA{extra}"),
        });
    }
    writer.marks = problem.candidates().into();
    writer.item(format_args!("Shape~{side}x{side}.NoBoxes"), &[]);
    if extra > 0 {
        writer.item(format_args!("Var~A~~{extra}"), &[]);
    }
    writer.primitives(&problem.primitives().cloned().collect::<Vec<_>>(), "");
    writer.finish()
}

impl Writer<'_> {
    /// Spells the rule at hand as its primitives. It must need no hidden cell.
    pub(crate) fn as_primitives(&mut self) {
        if let Some(rule) = self.current.clone() {
            self.lowered(|to| to.add(&rule));
        }
    }

    /// Spells what `state` lowers to, under the name of the rule at hand.
    pub(crate) fn lowered(&mut self, state: impl FnOnce(&mut Lowering)) {
        match Lowering::primitives_of(self.board, state) {
            Ok(primitives) => self.primitives(&primitives, self.current.as_ref().map_or("", Rule::name)),
            Err(error) => self.failure = Some(error),
        }
    }

    fn primitives(&mut self, primitives: &[Primitive], name: &str) {
        let mut relations = Vec::new();
        for primitive in primitives {
            match primitive {
                Primitive::Within(cell, digits) => self.within(*cell, *digits),
                Primitive::Distinct(cells) => self.item("AllDifferent", cells),
                Primitive::Relation(relation) => relations.push(relation),
                Primitive::Equation(equation)
                    if equation.terms().iter().all(|term| term.1.abs() <= LARGEST_COEFFICIENT) =>
                {
                    let value_less_digit = self.shape.value(1) as i32 - 1;
                    let coefficients: i32 =
                        equation.terms().iter().map(|&(_, coefficient)| coefficient).sum();
                    self.sum(equation.total() + value_less_digit * coefficients, equation.terms());
                }
                Primitive::Equation(equation) => {
                    self.automaton(equation.partial_sums(&self.any_digits()), name)
                }
                Primitive::Automaton(automaton) => self.automaton(Ok(automaton.clone()), name),
                Primitive::Tally(tally) => self.automaton(tally.partial_sums(&self.any_digits()), name),
                Primitive::Either(lists) => self.either(lists, |writer, list| writer.primitives(list, name)),
                Primitive::Area(_) | Primitive::Regions(_) => {
                    self.failure = Some(Error::unsupported("ISS cannot connect cells of overlapping grids"));
                }
            }
        }
        self.relations(&Relation::merged(relations.into_iter()), name);
    }

    fn any_digits(&self) -> Vec<crate::Digits> {
        vec![self.shape.digits(); self.marks.len()]
    }

    fn automaton(&mut self, automaton: Result<Automaton, Error>, name: &str) {
        match automaton.and_then(|automaton| Ok((Machine::of_layers(&automaton)?, automaton))) {
            Ok((machine, automaton)) => self.machine(&machine, name, &[automaton.cells().into()]),
            Err(error) => self.failure = Some(error),
        }
    }

    /// A `Pair` for each run of relations that share a truth table.
    fn relations(&mut self, relations: &[Relation], name: &str) {
        let shape = self.shape;
        let digit = |value| shape.digit(value).unwrap_or(1);
        let mut last_key = None;
        for relation in relations {
            let key = codes::key(shape, |a, b| relation.partners(0, digit(a)).contains(digit(b)));
            if last_key.as_ref() == Some(&key) {
                self.word("");
                self.cells(&relation.cells());
            } else {
                self.item(format_args!("Pair~{key}~_{}", codes::escaped(name)), &relation.cells());
                last_key = Some(key);
            }
        }
    }
}
