//! What a rule states its primitives with. Its closures speak of [values](Shape::value), and a problem of digits.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Condition;
use crate::variant::lists::{all_pairs, times};
use crate::variant::machine::Determinised;
use crate::variant::rules::set_links;
use crate::{
    Automaton, Board, Digits, Equation, Error, Group, Halt, Machine, Model, Origin, Primitive, Problem,
    Puzzle, Relation, Rule, Shape, Tally, Watch,
};

/// What a lowering is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// For [`Problem::new`].
    Folded,
    /// For [`Problem::separable`].
    Separable,
    /// For [`Model::new`]: only its four primitives, and no hidden cell.
    FourLists,
    /// To learn the candidates and the kinds of primitive. No automaton is unrolled, which is the slow part.
    Survey,
}

/// How much a problem may hold. With these, no backend needs more than 2 GB to start.
struct Limits {
    /// Relations between two cells, counting repeats.
    pairs: usize,
    /// Terms of equations and tallies, and cells of distinct sets.
    terms: usize,
    transitions: usize,
    /// Moves that are tried in unrolling automata, which bounds the time.
    moves: usize,
}

const LIMITS: Limits = Limits { pairs: 300_000, terms: 1_000_000, transitions: 3_000_000, moves: 50_000_000 };
const MODEL_LIMITS: Limits =
    Limits { pairs: 200_000, terms: 100_000, transitions: Model::MAX_TRANSITIONS, moves: usize::MAX };

/// The clock is read once in this many primitives.
const PRIMITIVES_BETWEEN_POLLS: usize = 256;

pub(crate) struct Lowering<'a> {
    pub(crate) board: &'a Board<'a>,
    pub(crate) shape: Shape,
    form: Form,
    watch: Option<&'a Watch>,
    candidates: Vec<Digits>,
    conditions: Vec<Condition>,
    origin: Origin,
    /// The lists of the `Either`s that are being stated, the innermost last.
    open_lists: Vec<Vec<Primitive>>,
    /// For two cells of a chaos construction, the hidden cell that says whether they are in one region.
    pub(crate) links: BTreeMap<[usize; 2], usize>,
    machines: FxHashMap<*const Machine, Unrolled>,
    left: Limits,
    stated: usize,
    has_skipped_automata: bool,
    /// Once there is one, nothing more is stated.
    failure: Option<Halt>,
}

/// What has been made of a machine so far. Puzzles often have many copies of one rule.
struct Unrolled {
    determinised: Determinised,
    /// The pieces of the automaton for the candidates of each segment. Their cells are places in the rule's list.
    pieces: FxHashMap<Vec<Vec<Digits>>, Vec<Automaton>>,
}

impl<'a> Lowering<'a> {
    pub(crate) fn lower(puzzle: &Puzzle, form: Form, watch: Option<&Watch>) -> Result<Problem, Halt> {
        let board = Board::laid_out(puzzle.shape(), puzzle.rules())?;
        let shape = board.shape();
        let first_candidates = |cell| match form {
            _ if !board.has_cell(cell) => Digits::only(1),
            Form::Separable => shape.digits(),
            Form::Folded | Form::FourLists | Form::Survey => puzzle.allowed(cell),
        };
        let mut candidates: Vec<Digits> = (0..shape.cell_count()).map(first_candidates).collect();
        if form == Form::Folded {
            // Automata are far smaller if they know the candidates that all the rules leave.
            let mut survey = Lowering::new(&board, Form::Survey, watch, candidates);
            survey.puzzle(puzzle);
            let is_all = !survey.has_skipped_automata;
            let problem = survey.finish(puzzle)?;
            if is_all {
                return Ok(problem);
            }
            candidates = problem.candidates[..shape.cell_count()].into();
        }
        let mut lowering = Lowering::new(&board, form, watch, candidates);
        lowering.puzzle(puzzle);
        lowering.finish(puzzle)
    }

    /// The primitives that `state` comes to, on cells that may hold any digit.
    pub(crate) fn primitives_of(
        board: &Board,
        state: impl FnOnce(&mut Lowering),
    ) -> Result<Vec<Primitive>, Error> {
        let candidates = vec![board.shape().digits(); board.shape().cell_count()];
        let mut lowering = Lowering::new(board, Form::Separable, None, candidates);
        state(&mut lowering);
        let primitives = lowering.conditions.into_iter().map(|condition| condition.primitive).collect();
        lowering.failure.map_or(Ok(primitives), |halt| Err(halt.into_error()))
    }

    fn new(board: &'a Board, form: Form, watch: Option<&'a Watch>, candidates: Vec<Digits>) -> Lowering<'a> {
        Lowering {
            board,
            shape: board.shape(),
            form,
            watch,
            candidates,
            conditions: Vec::new(),
            origin: Origin::Definition,
            open_lists: Vec::new(),
            links: BTreeMap::new(),
            machines: FxHashMap::default(),
            left: Lowering::limits(form),
            stated: 0,
            has_skipped_automata: false,
            failure: None,
        }
    }

    fn limits(form: Form) -> Limits {
        if form == Form::FourLists { MODEL_LIMITS } else { LIMITS }
    }

    fn puzzle(&mut self, puzzle: &Puzzle) {
        for (house, cells) in self.board.houses() {
            self.origin = Origin::House(house);
            self.distinct(cells);
        }
        if self.form == Form::Separable {
            for cell in self.board.cells() {
                self.origin = Origin::Given(cell);
                self.within(cell, puzzle.allowed(cell));
            }
        }
        // The regions of a chaos construction come last, since they list the links that its clues bring.
        let (chaos, others): (Vec<_>, Vec<_>) =
            puzzle.rules().iter().enumerate().partition(|(_, rule)| matches!(rule, Rule::Chaos));
        for (number, rule) in others.into_iter().chain(chaos) {
            self.origin = Origin::Rule(number);
            self.add(rule);
        }
    }

    fn finish(self, puzzle: &Puzzle) -> Result<Problem, Halt> {
        if let Some(halt) = self.failure {
            return Err(halt);
        }
        let all_digits = self.candidates.iter().fold(self.shape.digits(), |all, &digits| all | digits);
        let mut problem = Problem {
            shape: self.shape,
            side: all_digits.len(),
            candidates: self.candidates,
            is_shown: (0..self.shape.cell_count()).map(|cell| self.board.has_cell(cell)).collect(),
            conditions: self.conditions,
            apart: Vec::new(),
        };
        problem.find_peers(self.form != Form::Separable);
        if self.form != Form::Separable {
            problem.strike_givens(puzzle.givens());
        }
        Ok(problem)
    }

    /// Whether only the primitives of a `Model` may be stated.
    pub(crate) fn is_for_model(&self) -> bool {
        self.form == Form::FourLists
    }

    pub(crate) fn add(&mut self, rule: &Rule) {
        if self.failure.is_none() {
            let declaration = rule.declaration();
            for cells in (declaration.distinct_sets)(self.board) {
                if self.board.group(Group::REGIONS).is_some() {
                    set_links(self, all_pairs(&cells), false);
                }
                self.distinct(cells);
            }
            (declaration.lower)(self);
        }
    }

    pub(crate) fn state(&mut self, primitive: Primitive) {
        if let Err(halt) = self.charge(&primitive) {
            self.failure.get_or_insert(halt);
        } else if let Some(list) = self.open_lists.last_mut() {
            list.push(primitive);
        } else if let (Primitive::Within(cell, digits), false) = (&primitive, self.form == Form::Separable) {
            self.candidates[*cell] &= *digits;
        } else {
            self.conditions.push(Condition { primitive, origin: self.origin });
        }
    }

    fn charge(&mut self, primitive: &Primitive) -> Result<(), Halt> {
        self.stated += 1;
        if self.stated.is_multiple_of(PRIMITIVES_BETWEEN_POLLS) {
            self.watch.map_or(Ok(()), Watch::check)?;
        }
        let (left, limits) = (&mut self.left, Lowering::limits(self.form));
        let mut spend_terms = |terms| spend(&mut left.terms, terms, limits.terms, "terms in sums and sets");
        match primitive {
            Primitive::Relation(_) => spend(&mut left.pairs, 1, limits.pairs, "relations between two cells"),
            Primitive::Automaton(automaton) => {
                let transitions = automaton.layers().iter().map(Vec::len).sum();
                spend(&mut left.transitions, transitions, limits.transitions, "transitions of automata")
            }
            Primitive::Distinct(cells) => spend_terms(cells.len()),
            Primitive::Equation(equation) => spend_terms(equation.terms().len()),
            Primitive::Tally(tally) => spend_terms(tally.terms().len()),
            Primitive::Area(area) => spend_terms(area.cells().len()),
            Primitive::Within(..) | Primitive::Either(_) | Primitive::Regions(_) => spend_terms(1),
        }
    }

    /// The digits whose values pass a test.
    pub(crate) fn digits(&self, passes: impl Fn(usize) -> bool) -> Digits {
        self.shape.digits().iter().filter(|&digit| passes(self.shape.value(digit))).collect()
    }

    pub(crate) fn restrict(&mut self, cell: usize, allows: impl Fn(usize) -> bool) {
        self.within(cell, self.digits(allows));
    }

    pub(crate) fn within(&mut self, cell: usize, digits: Digits) {
        if digits.is_empty() || !(self.candidates[cell] - digits).is_empty() {
            self.state(Primitive::Within(cell, digits));
        }
    }

    fn impossible(&mut self) {
        let cell = self.board.cells().next().expect("a board has a cell");
        self.within(cell, Digits::NONE);
    }

    /// The cells, of which none is listed twice, all differ.
    pub(crate) fn distinct(&mut self, mut cells: Vec<usize>) {
        cells.sort();
        if cells.len() > self.shape.side() {
            // Searching would find this out only by trying every way to fill them.
            self.within(cells[0], Digits::NONE);
        } else if cells.len() > 1 {
            self.state(Primitive::Distinct(cells));
        }
    }

    pub(crate) fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        holds: impl Fn(usize, usize) -> bool,
    ) {
        let forward: Arc<[Digits]> = self.shape.values().map(|a| self.digits(|b| holds(a, b))).collect();
        let backward: Arc<[Digits]> = self.shape.values().map(|b| self.digits(|a| holds(a, b))).collect();
        for [first, second] in pairs {
            if self.failure.is_some() {
                return;
            } else if first == second {
                self.restrict(first, |value| holds(value, value));
            } else if first < second {
                self.state(Primitive::Relation(Relation::new([first, second], forward.clone())));
            } else {
                self.state(Primitive::Relation(Relation::new([second, first], backward.clone())));
            }
        }
    }

    /// The values of the cells, each times its coefficient, have the total.
    pub(crate) fn equation(&mut self, terms: impl IntoIterator<Item = (usize, i32)>, total: i32) {
        let terms: Vec<(usize, i32)> = terms.into_iter().collect();
        let digit_less_value = 1 - self.shape.value(1) as i32;
        let total = total + digit_less_value * terms.iter().map(|&(_, coefficient)| coefficient).sum::<i32>();
        let equation = Equation::new(terms, total);
        match equation.terms() {
            [] if total == 0 => {}
            [] => self.impossible(),
            _ => self.state(Primitive::Equation(equation)),
        }
    }

    /// Each part has the sum of the shortest, which says the most about it.
    pub(crate) fn equal_sums(&mut self, parts: &[impl AsRef<[usize]>]) {
        let Some(shortest) = parts.iter().map(AsRef::as_ref).min_by_key(|part| part.len()) else { return };
        for part in parts {
            self.equation(times(1, part.as_ref()).chain(times(-1, shortest)), 0);
        }
    }

    pub(crate) fn tally(
        &mut self,
        terms: impl IntoIterator<Item = (usize, Digits, i32)>,
        totals: RangeInclusive<i32>,
    ) {
        let tally = Tally::new(terms.into_iter().collect(), totals);
        if tally.totals().is_empty() {
            self.impossible();
        } else if !tally.terms().is_empty() {
            self.state(Primitive::Tally(tally));
        }
    }

    /// The terms of a tally that add the value of a cell, times `sign`.
    pub(crate) fn value_terms(&self, cell: usize, sign: i32) -> Vec<(usize, Digits, i32)> {
        let term = |digit| (cell, Digits::only(digit), sign * self.shape.value(digit) as i32);
        self.shape.digits().iter().map(term).collect()
    }

    /// At least one of the choices is right: all that `state` says of it holds.
    pub(crate) fn either<T>(&mut self, choices: impl IntoIterator<Item = T>, state: impl Fn(&mut Self, T)) {
        let mut lists = Vec::new();
        for choice in choices {
            self.open_lists.push(Vec::new());
            state(self, choice);
            let list = self.open_lists.pop().expect("it was opened above");
            let is_ruled_out = |primitive: &Primitive| matches!(primitive, &Primitive::Within(cell, digits) if (digits & self.candidates[cell]).is_empty());
            match &list[..] {
                [Primitive::Either(inner)] => lists.extend_from_slice(inner),
                _ if list.iter().any(is_ruled_out) => {}
                _ => lists.push(list),
            }
        }
        if lists.is_empty() {
            self.impossible();
        } else if lists.len() == 1 {
            for primitive in lists.remove(0) {
                self.state(primitive);
            }
        } else if lists.iter().all(|list| !list.is_empty()) {
            self.state(Primitive::Either(lists));
        }
    }

    /// A new hidden cell with these candidates. What `define` states of it must leave it exactly one digit, whatever
    /// the puzzle's cells hold, and so it is stated outside any `Either`.
    pub(crate) fn hidden(&mut self, digits: Digits, define: impl FnOnce(&mut Self, usize)) -> usize {
        if self.candidates.len() == Problem::MAX_CELLS {
            let why = format!("the rules need more than {} cells, with hidden ones", Problem::MAX_CELLS);
            self.failure.get_or_insert(Halt::unsupported(why));
            return 0;
        }
        let cell = self.candidates.len();
        self.candidates.push(digits);
        let open_lists = std::mem::take(&mut self.open_lists);
        let origin = std::mem::replace(&mut self.origin, Origin::Definition);
        define(self, cell);
        self.open_lists = open_lists;
        self.origin = origin;
        cell
    }

    /// The automaton that starts in `start`, and on the value at each place goes to the state that `next` gives,
    /// ends in one that it `accepts`.
    pub(crate) fn automaton<State: Copy + Eq + Hash>(
        &mut self,
        cells: Vec<usize>,
        start: State,
        next: impl Fn(State, usize, usize) -> Option<State>,
        accepts: impl Fn(State) -> bool,
    ) {
        if self.skips_automaton(&cells) {
            return;
        }
        let shape = self.shape;
        let next = |&state: &State, place, digit| next(state, place, shape.value(digit));
        let spend = spend_moves(&mut self.left, self.watch);
        match Automaton::unroll(cells, &self.candidates, start, next, |&state| accepts(state), spend) {
            Ok(automaton) if self.is_for_model() => self.state(Primitive::Automaton(automaton)),
            Ok(automaton) => automaton.pieces().into_iter().for_each(|piece| self.piece(piece)),
            Err(halt) => self.failure = Some(halt),
        }
    }

    /// The machine accepts the digits of the segments, with a break between each two.
    pub(crate) fn machine(&mut self, machine: &Arc<Machine>, segments: &[Vec<usize>]) {
        let cells = segments.concat();
        if self.skips_automaton(&cells) {
            return;
        }
        let candidates_of =
            |segment: &Vec<usize>| segment.iter().map(|&cell| self.candidates[cell]).collect();
        let candidates: Vec<Vec<Digits>> = segments.iter().map(candidates_of).collect();
        // The entry keeps its machine alive, so no other can come to lie at that address.
        let unrolled = self.machines.entry(Arc::as_ptr(machine)).or_insert_with(|| Unrolled {
            determinised: Determinised::new(machine.clone(), self.shape.side()),
            pieces: FxHashMap::default(),
        });
        if !unrolled.pieces.contains_key(&candidates) {
            match unrolled.determinised.unroll(&candidates, spend_moves(&mut self.left, self.watch)) {
                Ok(automaton) => unrolled.pieces.insert(candidates.clone(), automaton.pieces()),
                Err(halt) => return self.failure = Some(halt),
            };
        }
        for piece in unrolled.pieces[&candidates].clone() {
            let own: Vec<usize> = piece.cells().iter().map(|&place| cells[place]).collect();
            self.piece(piece.over(&own));
        }
    }

    fn skips_automaton(&mut self, cells: &[usize]) -> bool {
        if self.form == Form::Survey {
            self.has_skipped_automata = true;
            self.state(Primitive::Automaton(Automaton::placeholder(cells.into())));
        }
        self.form == Form::Survey || self.failure.is_some()
    }

    /// States an automaton as the simplest primitive that it is.
    fn piece(&mut self, piece: Automaton) {
        let shape = self.shape;
        match *piece.cells() {
            [cell] => self.within(cell, piece.layers()[0].first().map_or(Digits::NONE, |only| only.digits)),
            [first, second] if first.max(second) < shape.cell_count() => {
                self.relate([[first, second]], |a, b| {
                    piece.accepts([a, b].into_iter().flat_map(|value| shape.digit(value)))
                });
            }
            _ => self.state(Primitive::Automaton(piece)),
        }
    }
}

fn spend(left: &mut usize, amount: usize, limit: usize, what: &str) -> Result<(), Halt> {
    let too_many = || Halt::unsupported(format!("the rules need more than {limit} {what}"));
    *left = left.checked_sub(amount).ok_or_else(too_many)?;
    Ok(())
}

fn spend_moves(left: &mut Limits, watch: Option<&Watch>) -> impl FnMut(usize) -> Result<(), Halt> {
    /// Reading the clock costs as much as a few moves.
    const MANY_MOVES: usize = 256;
    move |moves| {
        watch.filter(|_| moves >= MANY_MOVES).map_or(Ok(()), Watch::check)?;
        spend(&mut left.moves, moves, LIMITS.moves, "moves of automata")
    }
}
