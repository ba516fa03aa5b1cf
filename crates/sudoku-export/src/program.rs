//! A puzzle as a linear program with names, which LP and MPS spell in their own ways.

use sudoku_core::{Budget, Cover, Error, Grid, Halt, Problem, Puzzle};
use sudoku_linear::{Added, Linear, Row};

use crate::answer::options_of;
use crate::names;

/// Every variable lies between 0 and 1.
pub(crate) struct Program {
    pub(crate) title: String,
    pub(crate) variables: Vec<Variable>,
    pub(crate) rows: Vec<(String, Row)>,
    /// See [`Linear::ends`].
    #[cfg(feature = "excerpt")]
    pub(crate) statement_ends: Vec<usize>,
}

pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) is_whole: bool,
    /// The value that the puzzle fixes it at, if any.
    pub(crate) value: Option<u8>,
}

impl Program {
    /// A classic puzzle is the exact cover that `classic` makes of it, full or reduced. A variant is the cover of
    /// its candidates, and more rows for its other rules. Each forbidden solution is one more row.
    pub(crate) fn new(
        puzzle: &Puzzle,
        classic: fn(&Puzzle) -> Cover,
        forbidden: &[Grid],
    ) -> Result<Program, Error> {
        let (cover, linear) = if puzzle.is_classic() {
            (classic(puzzle), Linear::default())
        } else {
            let problem = Problem::new(puzzle)?;
            let cover = Cover::of_problem(&problem);
            let linear = Linear::new(&problem, &cover, &Budget::unlimited().start());
            (cover, linear.map_err(Halt::into_error)?)
        };

        let options = names::options(&cover).into_iter().map(|name| (name, true));
        let added = linear.added().iter().zip(1..).map(|(added, number)| match added {
            Added::Indicator => (format!("or{number}"), true),
            Added::Flow => (format!("flow{number}"), false),
        });
        let mut variables: Vec<Variable> =
            options.chain(added).map(|(name, is_whole)| Variable { name, is_whole, value: None }).collect();
        for &(option, is_chosen) in cover.fixed() {
            variables[option].value = Some(is_chosen.into());
        }
        // No cell has a candidate, but readers need some variable.
        if variables.is_empty() {
            variables.push(Variable { name: "none".into(), is_whole: true, value: Some(0) });
        }

        let mut rows = Vec::new();
        for (constraint, name) in names::constraints(&cover).into_iter().enumerate() {
            let terms = cover.options_of(constraint).iter().map(|&option| (option, 1)).collect();
            rows.push((name, Row { terms, is_equality: constraint < cover.required(), bound: 1 }));
        }
        rows.extend((1..).map(|number| format!("rule{number}")).zip(linear.rows().iter().cloned()));
        for (solution, number) in forbidden.iter().zip(1..) {
            let terms: Vec<(usize, i32)> =
                options_of(&cover, solution).into_iter().map(|option| (option, 1)).collect();
            let all_but_one = terms.len() as i32 - 1;
            rows.push((format!("cut{number}"), Row { terms, is_equality: false, bound: all_but_one }));
        }
        // Readers need some row too, which a full grid does not leave.
        if rows.is_empty() {
            rows.push(("filled".into(), Row { terms: vec![(0, 1)], is_equality: true, bound: 0 }));
        }
        // Nor do they take an empty sum.
        for (_, row) in rows.iter_mut().filter(|(_, row)| row.terms.is_empty()) {
            row.terms.push((0, 0));
        }
        Ok(Program {
            title: names::title(puzzle),
            variables,
            rows,
            #[cfg(feature = "excerpt")]
            statement_ends: linear.ends().iter().map(|end| cover.constraints().len() + end).collect(),
        })
    }
}
