//! Which constraints and primitives a cell, a house or a rule comes down to.

use std::collections::BTreeSet;

use sudoku_core::{Constraint, Cover, Digits, Error, House, Origin, Primitive, Problem, Puzzle};

/// What to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// That this cell holds one digit.
    Cell(usize),
    /// That no digit repeats in this house.
    House(House),
    /// The rule at this place in [`Puzzle::rules`].
    Rule(usize),
}

/// The part of a puzzle that is in focus.
pub struct Part<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) focus: Focus,
    /// A classic puzzle needs none.
    pub(super) problem: Option<Problem>,
    pub(super) cover: Cover,
    /// The constraints of the cover that belong to the part.
    pub(super) constraints: BTreeSet<usize>,
    /// For each condition of the problem, whether it does.
    is_own: Vec<bool>,
}

impl<'a> Part<'a> {
    /// It fails if the puzzle is too large to be lowered.
    pub fn new(puzzle: &'a Puzzle, focus: Focus) -> Result<Part<'a>, Error> {
        let problem = if puzzle.is_classic() { None } else { Some(Problem::new(puzzle)?) };
        let cover = problem.as_ref().map_or_else(|| Cover::reduced(puzzle), Cover::of_problem);
        let is_own = problem.as_ref().map(|problem| own_conditions(problem, focus)).unwrap_or_default();
        let mut part = Part { puzzle, focus, problem, cover, constraints: BTreeSet::new(), is_own };

        let sets = part.distinct_sets();
        let belongs = |constraint: Constraint| match constraint {
            Constraint::Cell(cell) => focus == Focus::Cell(cell),
            Constraint::House { house: set, .. } | Constraint::Set { set, .. } => sets[set].1,
            _ => false,
        };
        let constraints = part.cover.constraints();
        part.constraints = (0..constraints.len()).filter(|&number| belongs(constraints[number])).collect();
        Ok(part)
    }

    /// The cover whose options are the named variables.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The cells that it is about.
    pub fn cells(&self) -> BTreeSet<usize> {
        let mut cells = BTreeSet::from_iter(self.own_sets().concat());
        cells.extend(self.primitives().filter(|&(_, is_own)| is_own).flat_map(|(it, _)| it.cells()));
        match self.focus {
            Focus::Cell(cell) => cells.extend([cell]),
            Focus::Rule(number) => {
                cells.extend(self.puzzle.rules().get(number).iter().flat_map(|it| it.cells()))
            }
            Focus::House(_) => {}
        }
        cells
    }

    /// Each primitive of a variant, and whether it belongs to the part.
    pub(super) fn primitives(&self) -> impl Iterator<Item = (&Primitive, bool)> {
        self.problem.iter().flat_map(Problem::primitives).zip(self.is_own.iter().copied())
    }

    /// The sets of cells that differ, as the cover numbers them, and whether each belongs to the part.
    fn distinct_sets(&self) -> Vec<(&[usize], bool)> {
        if self.problem.is_none() {
            let shape = self.puzzle.shape();
            let is_own = |house| self.focus == Focus::House(shape.house_name(house));
            return (0..shape.house_count()).map(|house| (shape.house(house), is_own(house))).collect();
        }
        let sets = self.primitives().filter_map(|(primitive, is_own)| match primitive {
            Primitive::Distinct(cells) => Some((&cells[..], is_own)),
            _ => None,
        });
        sets.collect()
    }

    pub(super) fn own_sets(&self) -> Vec<&[usize]> {
        self.distinct_sets().into_iter().filter(|&(_, is_own)| is_own).map(|(cells, _)| cells).collect()
    }

    /// What the clauses and the rows state beside the cover, in their order, and whether each belongs to the part.
    /// Relations on the same two cells are stated as one, which belongs to each of their rules.
    pub(super) fn statements(&self) -> Vec<(Primitive, bool)> {
        let own_relations =
            self.primitives().filter(|&(it, is_own)| is_own && matches!(it, Primitive::Relation(_)));
        let own_pairs: BTreeSet<Vec<usize>> = own_relations.map(|(relation, _)| relation.cells()).collect();
        let mut statements = Vec::new();
        for relation in self.problem.iter().flat_map(Problem::merged_relations).map(Primitive::Relation) {
            let is_own = own_pairs.contains(&relation.cells());
            statements.push((relation, is_own));
        }
        for (primitive, is_own) in self.primitives() {
            if !matches!(primitive, Primitive::Distinct(_) | Primitive::Relation(_)) {
                statements.push((primitive.clone(), is_own));
            }
        }
        statements
    }
}

/// For each condition, whether it comes from what is in focus, or defines a hidden cell that such a condition reads.
fn own_conditions(problem: &Problem, focus: Focus) -> Vec<bool> {
    let origin = match focus {
        Focus::Cell(cell) => Origin::Given(cell),
        Focus::House(house) => Origin::House(house),
        Focus::Rule(number) => Origin::Rule(number),
    };
    let conditions = problem.conditions();
    let hidden_cells = |primitive: &Primitive| {
        primitive.cells().into_iter().filter(|&cell| cell >= problem.shape().cell_count())
    };
    let own = conditions.iter().filter(|condition| condition.origin() == origin);
    let read: BTreeSet<usize> = own.flat_map(|condition| hidden_cells(condition.primitive())).collect();
    let defines = |primitive| hidden_cells(primitive).any(|cell| read.contains(&cell));
    conditions
        .iter()
        .map(|it| it.origin() == origin || (it.origin() == Origin::Definition && defines(it.primitive())))
        .collect()
}

/// Digits as they stand in a name: `125`, or `1_2_10` on a large grid.
pub(super) fn digits_name(cover: &Cover, digits: Digits) -> String {
    let shape = cover.shape();
    let values: Vec<String> = digits.iter().map(|digit| shape.value(digit).to_string()).collect();
    values.join(if shape.value(shape.side()) > 9 { "_" } else { "" })
}
