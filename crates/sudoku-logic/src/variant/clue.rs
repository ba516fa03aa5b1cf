//! A rule, or as much of one as a player takes in at a glance.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Digits, Equation, Origin, Primitive, Problem, Puzzle, Reason, Rule, Watch};
use sudoku_prune::{Cell, Conflict, Domains, Plain, Propagator, Strength, Workshop, mask};

use super::names;

/// Conditions that are thought about together, and what a player calls them.
pub(super) struct Clue {
    /// Such as `the cage of 3 at r4c1`.
    pub(super) name: String,
    /// What it asks, as a clause to follow the name.
    pub(super) demand: String,
    /// For a sum that cages leave over, how it comes about. Its name is then the sum.
    pub(super) derivation: Option<String>,
    /// The places in the puzzle's list of the rules that it rests on.
    pub(super) rules: Vec<usize>,
    pub(super) cells: Vec<usize>,
    /// The sets of digits that the cells may hold, if they are a cage or the like.
    pub(super) sets: Vec<Digits>,
    /// The cells that the lowering brought in. They are worked out afresh each time, so no step speaks of them.
    hidden: Vec<usize>,
    propagators: Vec<Propagator>,
}

/// The clues of all the rules.
pub(super) fn all_in(puzzle: &Puzzle, problem: &Problem, watch: &Watch) -> Result<Vec<Clue>, Reason> {
    let mut by_rule: BTreeMap<usize, Vec<&Primitive>> = BTreeMap::new();
    let mut definitions = Definitions::new();
    for condition in problem.conditions() {
        let primitive = condition.primitive();
        match condition.origin() {
            Origin::Rule(rule) => by_rule.entry(rule).or_default().push(primitive),
            Origin::Definition => {
                for cell in primitive.cells().into_iter().filter(|&cell| !problem.is_shown(cell)) {
                    definitions.entry(cell).or_default().push(primitive);
                }
            }
            _ => {}
        }
    }
    let related_sets = problem.related_sets(&problem.merged_relations());
    let mut clues = Vec::new();
    for (number, primitives) in by_rule {
        for (name, part) in parts(puzzle, problem, &puzzle.rules()[number], primitives) {
            watch.check()?;
            let mut clue = Clue::new(problem, name, &with_definitions(part, &definitions));
            clue.demand = names::demand(puzzle, &puzzle.rules()[number]);
            clue.rules = vec![number];
            let is_run = matches!(puzzle.rules()[number], Rule::Renban(_) | Rule::Nabner(_));
            if let Some((cells, sets)) = related_sets.iter().find(|(cells, _)| is_run && *cells == clue.cells)
            {
                clue.propagators.push(Propagator::of_sets(cells, sets));
                clue.sets = sets.clone();
            }
            clues.push(clue);
        }
    }
    Ok(clues)
}

/// For each hidden cell, the conditions that say what it holds.
type Definitions<'a> = BTreeMap<usize, Vec<&'a Primitive>>;

/// The named parts of a rule. A line or a cage is one part, and a rule of the whole grid has many.
fn parts<'a>(
    puzzle: &Puzzle,
    problem: &Problem,
    rule: &Rule,
    primitives: Vec<&'a Primitive>,
) -> Vec<(String, Vec<&'a Primitive>)> {
    // That cells differ is known to every inference.
    let says_more = |primitive: &&Primitive| !matches!(primitive, Primitive::Distinct(_));
    if !primitives.iter().any(says_more) {
        return Vec::new();
    }
    let is_local = rule.lane().is_some() || !rule.cells().is_empty();
    if *rule == Rule::Chaos || is_local && !matches!(rule, Rule::And(_) | Rule::Replicate { .. }) {
        return vec![(names::rule(puzzle, rule), primitives)];
    }
    let mut parts = Vec::new();
    let mut around: BTreeMap<usize, Vec<&Primitive>> = BTreeMap::new();
    for primitive in primitives.into_iter().filter(says_more) {
        let cells: Vec<usize> =
            primitive.cells().into_iter().filter(|&cell| problem.is_shown(cell)).collect();
        if let Primitive::Relation(_) = primitive {
            cells.iter().for_each(|&cell| around.entry(cell).or_default().push(primitive));
        } else {
            parts.push((names::part(puzzle, rule, &cells), vec![primitive]));
        }
    }
    parts.extend(around.into_iter().map(|(cell, own)| (names::part(puzzle, rule, &[cell]), own)));
    parts
}

fn with_definitions<'a>(
    mut primitives: Vec<&'a Primitive>,
    definitions: &Definitions<'a>,
) -> Vec<&'a Primitive> {
    let mut defined = BTreeSet::new();
    let mut next = 0;
    while let Some(primitive) = primitives.get(next) {
        for cell in scope(primitive).into_iter().filter(|&cell| defined.insert(cell)) {
            primitives.extend(definitions.get(&cell).into_iter().flatten());
        }
        next += 1;
    }
    primitives
}

/// The cells that the propagators of a primitive look at.
fn scope(primitive: &Primitive) -> Vec<usize> {
    let mut cells = primitive.cells();
    if let Primitive::Regions(regions) = primitive {
        cells.extend(regions.links().iter().map(|&(_, link)| link));
    }
    cells
}

impl Clue {
    fn new(problem: &Problem, name: String, primitives: &[&Primitive]) -> Clue {
        let all: BTreeSet<usize> = primitives.iter().flat_map(|primitive| scope(primitive)).collect();
        let (cells, hidden): (Vec<usize>, _) = all.into_iter().partition(|&cell| problem.is_shown(cell));
        let (mut propagators, mut sets) = (Vec::new(), Vec::new());
        for primitive in primitives {
            propagators.push(Propagator::new(primitive, problem, Strength::Combinations));
            match primitive {
                Primitive::Regions(regions) => propagators.push(Propagator::of_links(regions).0),
                Primitive::Equation(equation) if equation.cells() == cells => {
                    sets = problem.combinations(equation).unwrap_or_default();
                }
                _ => {}
            }
        }
        let (demand, rules) = (String::new(), Vec::new());
        Clue { name, demand, derivation: None, rules, cells, sets, hidden, propagators }
    }

    /// The clue of a sum that follows from some rules.
    pub(super) fn derived(
        problem: &Problem,
        sum: Equation,
        name: String,
        how: String,
        rules: Vec<usize>,
    ) -> Clue {
        Clue { derivation: Some(how), rules, ..Clue::new(problem, name, &[&Primitive::Equation(sum)]) }
    }
}

/// Room in which to try a clue.
pub(super) struct Desk<'a> {
    problem: &'a Problem,
    domains: Plain,
    workshop: Workshop,
}

impl<'a> Desk<'a> {
    pub(super) fn new(problem: &'a std::sync::Arc<Problem>) -> Desk<'a> {
        Desk { problem, domains: Plain::new(problem.clone()), workshop: Workshop::new(problem.clone()) }
    }

    /// Starts the cells of a clue with these digits, and removes what the clue rules out until it rules out no more.
    pub(super) fn settle(
        &mut self,
        clue: &Clue,
        digits_of: impl Fn(usize) -> Digits,
    ) -> Result<(), Conflict> {
        let shown = clue.cells.iter().map(|&cell| (cell, digits_of(cell)));
        for (cell, digits) in
            shown.chain(clue.hidden.iter().map(|&cell| (cell, self.problem.candidates()[cell])))
        {
            if digits.is_empty() {
                return Err(Conflict);
            }
            self.domains.set(cell as Cell, mask::of(digits));
        }
        let mut count = self.candidate_count(clue);
        loop {
            for propagator in &clue.propagators {
                propagator.prune(&mut self.domains, &mut self.workshop)?;
            }
            self.part_peers(clue)?;
            let before = std::mem::replace(&mut count, self.candidate_count(clue));
            if count == before {
                return Ok(());
            }
        }
    }

    /// What the last clue left one of its cells.
    pub(super) fn digits(&self, cell: usize) -> Digits {
        Digits::from_bits(self.domains.digits(cell as Cell).into())
    }

    fn candidate_count(&self, clue: &Clue) -> usize {
        clue.cells.iter().chain(&clue.hidden).map(|&cell| self.digits(cell).len()).sum()
    }

    /// A cell's last digit leaves the cells of the clue that see it.
    fn part_peers(&mut self, clue: &Clue) -> Result<(), Conflict> {
        for &cell in &clue.cells {
            let own = self.domains.digits(cell as Cell);
            if mask::is_single(own) {
                for &peer in clue.cells.iter().filter(|&&other| self.problem.must_differ(cell, other)) {
                    self.domains.keep(peer as Cell, !own)?;
                }
            }
        }
        Ok(())
    }
}
