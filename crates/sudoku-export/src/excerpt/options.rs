//! A part in the exact cover of `dlx`.

use sudoku_core::{Digits, Error, ErrorKind, Primitive};
use sudoku_dlx::Item;

use super::part::digits_name;
use super::{Excerpt, Part};
use crate::names;

impl Part<'_> {
    /// The options that hold one of its items, each with all its items. Of a classic puzzle, they are those that are
    /// left once the givens have been selected.
    pub fn options(&self) -> Result<Excerpt, Error> {
        let cover = &self.cover;
        let (item_count, options) = match &self.problem {
            Some(problem) => {
                if !sudoku_dlx::factory().capabilities().takes(self.puzzle) {
                    let why = "the exact cover of dlx can say only that cells differ, and the sums of cages";
                    return Err(Error::new(ErrorKind::Unsupported, why));
                }
                sudoku_dlx::variant_options(problem, cover)?
            }
            None => {
                let items =
                    |option| cover.constraints_of(option).iter().map(|&it| Item::Constraint(it)).collect();
                (cover.constraints().len(), (0..cover.options().len()).map(items).collect())
            }
        };
        let cages = self.primitives().filter(|(primitive, _)| matches!(primitive, Primitive::Equation(_)));
        let is_own_cage: Vec<bool> = cages.map(|(_, is_own)| is_own).collect();
        let is_own = |item: &Item| match *item {
            Item::Constraint(constraint) => self.constraints.contains(&constraint),
            Item::Cage(cage) | Item::CageDigit(cage, _) => is_own_cage[cage],
        };
        let own: Vec<(usize, &Vec<Item>)> =
            options.iter().enumerate().filter(|(_, items)| items.iter().any(is_own)).collect();

        let (option_names, constraint_names) = (names::options(cover), names::constraints(cover));
        let item_name = |item: &Item| match *item {
            Item::Constraint(constraint) => constraint_names[constraint].clone(),
            Item::Cage(cage) => format!("k{}", cage + 1),
            Item::CageDigit(cage, digit) => format!("k{}d{}", cage + 1, cover.shape().value(digit)),
        };
        Ok(Excerpt::new([(item_count, "items"), (options.len(), "options")], &own, |&(option, items)| {
            let name = option_names.get(option).cloned().unwrap_or_else(|| self.combination_name(items));
            format!("{name}: {}", Vec::from_iter(items.iter().map(item_name)).join(" "))
        }))
    }

    /// A combination covers its cage, and the digits that it leaves out.
    fn combination_name(&self, items: &[Item]) -> String {
        let mut digits = Digits::up_to(self.cover.shape().side());
        let mut number = 0;
        for item in items {
            match *item {
                Item::Cage(cage) => number = cage + 1,
                Item::CageDigit(_, digit) => digits -= Digits::only(digit),
                Item::Constraint(_) => {}
            }
        }
        format!("k{number}is{}", digits_name(&self.cover, digits))
    }
}
