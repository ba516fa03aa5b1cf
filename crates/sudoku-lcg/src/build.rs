//! From a puzzle to an engine: which conditions become clauses, and which get a propagator.

use std::sync::Arc;

use sudoku_core::{Digits, Equation, Grid, Halt, Origin, Primitive, Problem, Puzzle, Watch};
use sudoku_encode::{Context, Encoder, Formula, Literal};
use sudoku_prune::{Cell, Propagator, Strength};

use crate::cells::Cells;
use crate::engine::Engine;
use crate::literal::Lit;
use crate::techniques::{Form, Techniques};
use crate::theory::{Apart, Member, Theory};

/// Past this many transitions in all, and this many relations, the rest get propagators. That bounds the memory.
const MOST_TRANSITIONS: usize = 1_000_000;
const MOST_RELATIONS: usize = 30_000;

/// The largest cage, sum and tally that become clauses. Larger ones measured faster with a propagator, or no slower.
const MOST_COMBINATIONS: usize = 100;
const MOST_MOVES_OF_A_SUM: usize = 300;
const MOST_MOVES_OF_A_TALLY: usize = 100;

/// A puzzle in an engine.
pub(crate) struct Instance {
    pub(crate) engine: Engine,
    pub(crate) cells: Arc<Cells>,
    source: Source,
}

enum Source {
    Classic(Grid),
    Variant(Arc<Problem>),
}

impl Instance {
    pub(crate) fn classic(puzzle: &Puzzle, techniques: Techniques, watch: &Watch) -> Result<Instance, Halt> {
        let (shape, givens) = (puzzle.shape(), puzzle.givens());
        let mut candidates = puzzle.candidates();
        for (cell, digit) in givens.filled() {
            candidates[cell] = Digits::only(digit);
        }
        let mut engine = Engine::new(techniques);
        let cells = Cells::new(&mut engine, candidates, shape.side());
        for house in shape.houses() {
            watch.check()?;
            cells.keep_apart(&mut engine, house, shape.digits());
        }
        if techniques.locked {
            cells.add_segments(&mut engine, shape, watch)?;
        }
        Ok(Instance { engine, cells: Arc::new(cells), source: Source::Classic(givens.clone()) })
    }

    /// The conditions of each `optional` origin stand under a guard, which is given with it.
    pub(crate) fn variant(
        problem: Problem,
        optional: &[Origin],
        techniques: Techniques,
        watch: &Watch,
    ) -> Result<(Instance, Vec<Lit>), Halt> {
        let problem = Arc::new(problem);
        let mut engine = Engine::new(techniques);
        let cells = Arc::new(Cells::new(&mut engine, problem.candidates().into(), problem.side()));
        if techniques.locked && problem.shape().is_regular() {
            cells.add_segments(&mut engine, problem.shape(), watch)?;
        }
        let guards: Vec<Lit> = optional.iter().map(|_| engine.fresh(false)).collect();
        let guard_of = |origin| {
            optional.iter().position(|&other| other == origin).map_or(Lit::TRUE, |place| guards[place])
        };
        let apart = always_apart(&problem, optional);
        let builder = Builder {
            engine,
            cells: &cells,
            problem: &problem,
            members: Vec::new(),
            splits: Vec::new(),
            transitions: 0,
            relations: 0,
        };
        let mut encoder = Encoder::new(builder, &problem, true, Some(watch.clone()));
        for own in problem.conditions().chunk_by(|a, b| a.origin() == b.origin()) {
            let guard = guard_of(own[0].origin());
            let must_differ = |a, b| {
                apart(a, b)
                    || guard != Lit::TRUE && own.iter().any(|other| other.primitive().keeps_apart(a, b))
            };
            for condition in own {
                encoder.state(
                    condition.primitive(),
                    Context { guard: guard.to_encoded(), must_differ: &must_differ },
                )?;
            }
        }
        if are_rules_fixed(optional) {
            for (cells, sets) in problem.related_sets(&problem.merged_relations()) {
                encoder.cage(cells, &sets, sudoku_encode::TRUE);
            }
        }
        for (cell, digits) in std::mem::take(&mut encoder.formula.splits) {
            encoder.within(cell, digits);
        }
        let withins = encoder.withins();
        let Builder { mut engine, members, .. } = encoder.formula;
        if !members.is_empty() || problem.equations().next().is_some() {
            let theory = engine.theory.insert(Theory::new(problem.clone(), cells.clone(), apart.clone()));
            for (literal, cell, digits) in withins {
                theory.add_within(Lit::from_encoded(literal), cell, digits);
            }
            for member in members {
                theory.add(member);
            }
        }
        Ok((Instance { engine, cells, source: Source::Variant(problem) }, guards))
    }

    /// Adds the sums that follow from the others. No rule may be optional.
    pub(crate) fn derive(&mut self) {
        let Source::Variant(problem) = &self.source else { return };
        self.engine.back_to(0);
        let Some(theory) = &mut self.engine.theory else { return };
        for equation in problem.derived_equations() {
            let propagator = Propagator::of_equation(&equation, problem, Strength::Combinations);
            theory.add(member(propagator, &equation.cells(), Lit::TRUE));
        }
    }

    /// Whether two solutions that differ in this cell are two.
    pub(crate) fn is_shown(&self, cell: usize) -> bool {
        match &self.source {
            Source::Classic(_) => true,
            Source::Variant(problem) => problem.is_shown(cell),
        }
    }

    /// The solution that the trail is.
    pub(crate) fn grid(&self) -> Grid {
        let digit = |cell| self.cells.digit(cell, &self.engine.trail);
        match &self.source {
            Source::Variant(problem) => problem.grid(digit),
            Source::Classic(givens) => {
                let mut grid = givens.clone();
                for cell in 0..self.cells.count() {
                    grid.set(cell, digit(cell));
                }
                grid
            }
        }
    }

    /// The literals that put its digits in the cells that it shows.
    pub(crate) fn solution(&self) -> Vec<Lit> {
        let shown = (0..self.cells.count()).filter(|&cell| self.is_shown(cell));
        shown.map(|cell| self.cells.literal(cell, self.cells.digit(cell, &self.engine.trail))).collect()
    }
}

fn are_rules_fixed(optional: &[Origin]) -> bool {
    optional.iter().all(|origin| matches!(origin, Origin::Given(_)))
}

/// Which cells differ even if all that is optional is left out.
fn always_apart(problem: &Arc<Problem>, optional: &[Origin]) -> Apart {
    if are_rules_fixed(optional) {
        let problem = problem.clone();
        return Arc::new(move |first, second| problem.must_differ(first, second));
    }
    let mut sets_of = vec![Vec::new(); problem.cell_count()];
    for (number, condition) in problem.conditions().iter().enumerate() {
        if let Primitive::Distinct(cells) = condition.primitive()
            && !optional.contains(&condition.origin())
        {
            for &cell in cells {
                sets_of[cell].push(number);
            }
        }
    }
    Arc::new(move |first, second| {
        first != second && sets_of[first].iter().any(|set| sets_of[second].contains(set))
    })
}

fn member(propagator: Propagator, scope: &[usize], guard: Lit) -> Member {
    Member {
        cost: propagator.cost(),
        propagator,
        scope: scope.iter().map(|&cell| cell as Cell).collect(),
        guard,
    }
}

/// At most how many transitions the partial sums of an equation have.
fn moves_of(equation: &Equation, problem: &Problem) -> usize {
    let span = |&(cell, coefficient): &(usize, i32)| {
        let digits = problem.candidates()[cell];
        (digits.iter().last().unwrap_or(0) - digits.first().unwrap_or(0))
            * coefficient.unsigned_abs() as usize
    };
    let whole: usize = equation.terms().iter().map(span).sum();
    let (mut before, mut moves) = (0usize, 0);
    for term in equation.terms() {
        // A partial sum must be in reach of both ends.
        let states = 1 + before.min(whole - before);
        before += span(term);
        moves += states * problem.candidates()[term.0].len().min(1 + whole - before);
    }
    moves
}

/// An engine, as the encoder sees it.
struct Builder<'a> {
    engine: Engine,
    cells: &'a Cells,
    problem: &'a Problem,
    members: Vec<Member>,
    /// The sets of a cell's digits that propagators will speak of, and that should get a literal.
    splits: Vec<(usize, Digits)>,
    transitions: usize,
    relations: usize,
}

impl Builder<'_> {
    fn wants_clauses(&mut self, primitive: &Primitive, context: Context) -> bool {
        let techniques = self.engine.techniques;
        let mut has_room = |form, transitions: usize, most: usize| {
            let fits = form == Form::Clauses
                && transitions <= most
                && self.transitions + transitions <= MOST_TRANSITIONS;
            self.transitions += if fits { transitions } else { 0 };
            fits
        };
        match primitive {
            Primitive::Relation(_) => {
                self.relations += 1;
                self.relations <= MOST_RELATIONS
            }
            Primitive::Equation(equation) if equation.is_cage(context.must_differ) => has_room(
                techniques.cages,
                equation.combinations(self.problem.candidates()).len(),
                MOST_COMBINATIONS,
            ),
            Primitive::Equation(equation) => {
                has_room(techniques.sums, moves_of(equation, self.problem), MOST_MOVES_OF_A_SUM)
            }
            Primitive::Automaton(automaton) => {
                has_room(techniques.automata, automaton.layers().iter().map(Vec::len).sum(), MOST_TRANSITIONS)
            }
            Primitive::Tally(tally) => {
                let span: i32 = tally.terms().iter().map(|term| term.2.abs()).sum();
                has_room(techniques.tallies, tally.terms().len() * span as usize, MOST_MOVES_OF_A_TALLY)
            }
            Primitive::Area(_) => false,
            _ => true,
        }
    }

    fn note_splits(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Tally(tally) => {
                self.splits.extend(tally.terms().iter().map(|&(cell, digits, _)| (cell, digits)))
            }
            Primitive::Area(area) => {
                self.splits.extend(area.cells().iter().map(|&cell| (cell, area.digits())))
            }
            _ => {}
        }
    }
}

impl Formula for Builder<'_> {
    fn fresh(&mut self) -> Literal {
        self.engine.fresh(false).to_encoded()
    }

    fn digit(&self, cell: usize, digit: usize) -> Literal {
        self.cells.literal(cell, digit).to_encoded()
    }

    fn clause(&mut self, literals: &[Literal]) {
        self.engine.add_clause(literals.iter().map(|&literal| Lit::from_encoded(literal)));
    }

    fn takes(&mut self, primitive: &Primitive, context: Context) -> bool {
        let guard = Lit::from_encoded(context.guard);
        match primitive {
            Primitive::Distinct(cells) if guard == Lit::TRUE => {
                self.cells.keep_apart(
                    &mut self.engine,
                    cells,
                    self.problem.needed_digits(cells).unwrap_or_default(),
                );
                return true;
            }
            Primitive::Regions(regions) => {
                let (links, scope) = Propagator::of_links(regions);
                self.members.push(member(links, &scope, guard));
                // With the rest of their rule, the links say it all.
                return true;
            }
            _ => {}
        }
        if self.wants_clauses(primitive, context) {
            return false;
        }
        self.note_splits(primitive);
        let propagator =
            Propagator::knowing(primitive, self.problem, Strength::Combinations, context.must_differ);
        self.members.push(member(propagator, &primitive.cells(), guard));
        true
    }

    fn takes_at_most_one(&mut self, literals: &[Literal]) -> bool {
        self.engine
            .add_at_most_one(&literals.iter().map(|&literal| Lit::from_encoded(literal)).collect::<Vec<_>>());
        true
    }
}
