//! Algorithm X in terms of cells, digits and cages.

use sudoku_core::{Candidate, Condition, Cover, Digits, Marking, Names, Primitive, Problem, Scene, Search};

use crate::algorithm::{Deed, View};
use crate::variant::Cages;

/// What the items and options of a matrix stand for.
#[derive(Clone, Copy)]
pub(crate) struct Legend<'a> {
    pub(crate) cover: &'a Cover,
    /// Of a variant.
    pub(crate) problem: Option<&'a Problem>,
}

impl Legend<'_> {
    /// A depth is the number of guesses in force, its own included.
    pub(crate) fn trace(self, deed: Deed, depth: usize, view: &dyn View, search: &mut Search) {
        let mut values = vec![("depth", depth as f64)];
        if let Deed::Select { option, .. } = deed
            && let Some(candidate) = self.cover.options().get(option)
        {
            values.extend([("cell", candidate.cell() as f64), ("digit", candidate.digit() as f64)]);
        }
        let compose = |scene: &mut Scene, names: &Names| self.describe(deed, view, scene, names);
        match deed {
            Deed::Start => search.show("start", &values, compose),
            Deed::Select { among: 2.., .. } => search.show_each("guess", &values, compose),
            Deed::Select { .. } if !search.skips("force") => search.show("force", &values, compose),
            Deed::DeadEnd { .. } if !search.skips("dead-end") => search.show("dead-end", &values, compose),
            Deed::Backtrack { .. } => search.show_each("backtrack", &values, compose),
            Deed::Select { .. } | Deed::DeadEnd { .. } => {}
        }
    }

    fn describe(self, deed: Deed, view: &dyn View, scene: &mut Scene, names: &Names) {
        let cells = self.problem.map_or(self.cover.shape().cell_count(), Problem::cell_count);
        scene.candidates = vec![Digits::NONE; cells];
        for candidate in self.candidates(&view.live_options()) {
            scene.candidates[candidate.cell()] |= Digits::only(candidate.digit());
        }
        for candidate in self.candidates(view.chosen()) {
            scene.place(candidate.cell(), candidate.digit());
        }
        scene.text = match deed {
            Deed::Start => {
                "Each candidate is an option, which covers its cell and its digit in each house.".into()
            }
            Deed::Select { item, option, among } => {
                let item = self.item(item, scene, names);
                let option = self.option(option, Marking::Placed, view, scene, names);
                match among {
                    1 => format!("It chooses the item “{item}”, whose only option is {option}."),
                    _ => format!(
                        "It chooses the item “{item}”, which has {among} options, and tries {option}."
                    ),
                }
            }
            Deed::DeadEnd { item } => {
                format!("The item “{}” has no option left.", self.item(item, scene, names))
            }
            Deed::Backtrack { item, option } => {
                let item = self.item(item, scene, names);
                let option = self.option(option, Marking::RuledOut, view, scene, names);
                format!("It takes back {option} with all that followed, and returns to the item “{item}”.")
            }
        };
    }

    /// The options after those of the cover are combinations of cages, and are left out.
    fn candidates(self, options: &[usize]) -> impl Iterator<Item = Candidate> {
        options.iter().filter_map(move |&option| self.cover.options().get(option).copied())
    }

    /// Marks the cells of an item, and gives its name.
    fn item(self, item: usize, scene: &mut Scene, names: &Names) -> String {
        let cages = self.problem.map(Cages::of);
        if let Some((cage, digit)) = cages.and_then(|cages| cages.meaning(item)) {
            let cage = self.cage(cage);
            scene.area = cage.primitive().cells();
            let cage = names.origin(cage.origin());
            return match digit {
                0 => format!("the combination of {cage}"),
                _ => format!("where {cage} has its {}, if it has one", names.digit(digit)),
            };
        }
        let constraint = item - cages.map_or(0, Cages::item_count);
        scene.area = self.candidates(self.cover.options_of(constraint)).map(Candidate::cell).collect();
        names.constraint(self.cover.constraints()[constraint], self.problem)
    }

    /// Marks an option, and gives its name.
    fn option(
        self,
        option: usize,
        marking: Marking,
        view: &dyn View,
        scene: &mut Scene,
        names: &Names,
    ) -> String {
        if let Some(candidate) = self.cover.options().get(option) {
            scene.mark(candidate.cell(), Digits::only(candidate.digit()), marking);
            return names.candidate(candidate.cell(), candidate.digit());
        }
        let problem = self.problem.expect("only a variant has combinations");
        let items = view.items_of(option).into_iter().filter_map(|item| Cages::of(problem).meaning(item));
        let left_out: Digits = items.map(|(_, digit)| digit).filter(|&digit| digit > 0).collect();
        format!("the combination {{{}}}", names.digits(Digits::up_to(problem.side()) - left_out))
    }

    fn cage(&self, cage: usize) -> &Condition {
        let conditions = self.problem.iter().flat_map(|problem| problem.conditions());
        let mut cages =
            conditions.filter(|condition| matches!(condition.primitive(), Primitive::Equation(_)));
        cages.nth(cage).expect("each cage is an equation")
    }
}
