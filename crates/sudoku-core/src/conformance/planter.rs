//! Random rules that a solution keeps.

use std::sync::Arc;

use crate::variant::Filled;
use crate::{Board, Edge, Grid, Group, Lane, Machine, Rng, Rule};

/// Makes a rule at random, which may be malformed on the board, and which the solution may or may not keep.
pub(super) type Maker = fn(&mut Planter) -> Rule;

/// The rules that name cells or a lane. Those of the whole grid are listed with the boards.
pub(super) const MAKERS: &[Maker] = &[
    |p| Rule::Region(p.one_of_each_digit()),
    |p| Rule::AllDifferent(p.line(4)),
    |p| Rule::Odd(p.cell()),
    |p| Rule::Even(p.cell()),
    |p| Rule::Cage { sum: None, cells: p.line(3) },
    |p| Rule::Cage { sum: Some(p.number()), cells: p.line(4) },
    |p| Rule::Sum { sum: p.number() as i32, terms: p.line(5).into_iter().zip([2, -1, 1, 3, -1]).collect() },
    |p| Rule::LittleKiller { sum: p.number(), cells: p.board.ray(1, (1, 1)) },
    |p| Rule::Arrow { bulb: p.line(1), line: p.line(2) },
    |p| Rule::Arrow { bulb: p.line(2), line: p.line(5) },
    |p| Rule::DoubleArrow(p.line(5)),
    |p| Rule::RegionSum(p.line(5)),
    |p| Rule::Zipper(p.line(4)),
    |p| Rule::Zipper(p.line(5)),
    |p| Rule::Thermometer(p.line(3)),
    |p| Rule::SlowThermometer(p.line(4)),
    |p| Rule::Palindrome(p.line(3)),
    |p| Rule::Clone { cells: p.line(2), copy: p.line(2) },
    |p| Rule::Renban(p.line(3)),
    |p| Rule::Nabner(p.line(2)),
    |p| Rule::Whisper { difference: 2, line: p.line(4) },
    |p| Rule::Modular { modulus: 3, line: p.line(5) },
    |p| Rule::Entropic(p.line(4)),
    |p| Rule::Between(p.line(4)),
    |p| Rule::Lockout { difference: p.below(3), line: p.line(3) },
    |p| Rule::Difference { difference: 1 + p.below(2), cells: p.pair() },
    |p| Rule::Ratio { ratio: 2 + p.below(2), cells: p.pair() },
    |p| Rule::Xv { sum: 5, cells: p.pair() },
    |p| Rule::GreaterThan(p.pair()),
    |p| Rule::Maximum(p.cell()),
    |p| Rule::Minimum(p.cell()),
    |p| Rule::Quadruple { top_left: p.cell(), digits: p.values(2) },
    |p| Rule::ColumnIndexer(p.cell()),
    |p| Rule::RowIndexer(p.cell()),
    |p| Rule::Sandwich { sum: p.number(), lane: p.lane() },
    |p| Rule::XSum { sum: p.number(), lane: p.lane() },
    |p| Rule::Skyscraper { visible: p.below(5), lane: p.lane() },
    |p| Rule::Relation { name: "a + 2b".into(), pairs: p.pairs(), cells: p.line(3), binds_all: p.flip() },
    |p| Rule::OneOf { cell: p.cell(), digits: p.values(2) },
    |p| Rule::EqualSum(vec![p.line(2), p.line(3), p.line(2)]),
    |p| Rule::SumLine { sum: p.number(), line: p.line(5), is_loop: p.flip() },
    |p| Rule::Rellik { sum: p.number() / 2, cells: p.line(3) },
    |p| Rule::EqualityCage(p.line(4)),
    |p| Rule::Lunchbox { sum: p.number(), line: p.line(3) },
    |p| Rule::ValueIndexer(p.line(5)),
    |p| Rule::HiddenSkyscraper { digit: p.value(), lane: p.lane() },
    |p| Rule::NumberedRoom { digit: p.value(), lane: p.lane() },
    |p| Rule::FullRank { rank: p.number(), lane: p.lane(), may_tie: p.flip() },
    |p| Rule::Contains { digits: p.values(3), cells: p.line(6), is_exact: p.flip() },
    |p| Rule::LookAndSay { pairs: vec![(p.below(3), p.value()), (p.below(3), p.value())], cells: p.line(5) },
    |p| Rule::SameValues(vec![p.line(2), p.line(2)]),
    |p| Rule::SameValues(vec![p.line(1), p.line(1), p.line(1)]),
    |p| Rule::CountingCircles(p.line(3)),
    |p| Rule::CountDistinct { counter: p.cell(), cells: p.line(4) },
    |p| Rule::Connected {
        group: p.group(),
        digits: p.values(4),
        size: Some(p.number()).filter(|_| p.flip()),
    },
    |p| Rule::ChaosArrow { counter: p.cell(), arms: p.arms(), counts_start: p.flip() },
    |p| Rule::ChaosCount { counter: p.cell(), cells: p.line(4), counts_start: p.flip() },
    |p| Rule::Automaton { name: "random".into(), machine: p.machine(), segments: vec![p.line(3), p.line(2)] },
    |p| Rule::Regex {
        pattern: ["(1|[23].)*.?", ".*1.*2.*", "[^1]{2,3}(.[12])+"][p.below(3)].into(),
        line: p.line(5),
    },
    |p| Rule::Or(vec![p.any_rule(), p.any_rule(), Rule::And(vec![p.any_rule(), p.any_rule()])]),
    |p| Rule::Or(vec![p.any_rule(), p.any_rule()]),
    |p| Rule::And(vec![p.any_rule(), Rule::Or(vec![p.any_rule(), p.any_rule()])]),
    |p| Rule::Replicate {
        origin: 0,
        targets: p.targets(),
        rules: vec![Rule::Whisper { difference: 2, line: vec![0, 1] }],
    },
];

pub(super) struct Planter<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) solution: &'a Grid,
    /// The cells that the puzzle leaves open. A rule on others would say nothing.
    pub(super) blanks: Vec<usize>,
    pub(super) rng: &'a mut Rng,
}

impl Planter<'_> {
    /// A rule of this kind that the solution keeps, if a few hundred tries find one.
    pub(super) fn plant(&mut self, make: Maker) -> Option<Rule> {
        const TRIES: usize = 300;
        for _ in 0..TRIES {
            let rule = make(self);
            if self.board.check_new(&rule).is_ok() && Filled::new(self.board, self.solution).keeps(&rule) {
                return Some(rule);
            }
        }
        None
    }

    /// A rule that may stand inside another, and that the solution need not keep.
    fn any_rule(&mut self) -> Rule {
        loop {
            let make = MAKERS[self.below(MAKERS.len())];
            // Rules of rules would nest ever deeper.
            if self.rng.below(2) == 0 {
                return Rule::OneOf { cell: self.cell(), digits: self.values(2) };
            }
            let rule = make(self);
            if rule.inner().is_empty() && self.board.check_new(&Rule::And(vec![rule.clone()])).is_ok() {
                return rule;
            }
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.below(bound)
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    fn number(&mut self) -> usize {
        self.below(4 * self.board.shape().side())
    }

    fn value(&mut self) -> usize {
        let shape = self.board.shape();
        shape.value(1 + self.below(shape.side()))
    }

    fn values(&mut self, count: usize) -> Vec<usize> {
        (0..count).map(|_| self.value()).collect()
    }

    fn cell(&mut self) -> usize {
        self.blanks[self.rng.below(self.blanks.len())]
    }

    /// Different cells, the blanks first. No rule needs them to touch.
    fn line(&mut self, length: usize) -> Vec<usize> {
        let mut cells = self.blanks.clone();
        self.rng.shuffle(&mut cells);
        cells.extend(self.board.cells().filter(|cell| !self.blanks.contains(cell)));
        cells.truncate(length);
        cells
    }

    fn targets(&mut self) -> Vec<usize> {
        let mut cells = self.line(3);
        cells.sort();
        cells
    }

    fn pair(&mut self) -> [usize; 2] {
        let cell = self.cell();
        let others: Vec<usize> = self.board.neighbours(cell).chain([cell]).collect();
        [cell, others[self.below(others.len())]]
    }

    fn arms(&mut self) -> Vec<Vec<usize>> {
        let start = self.below(self.board.shape().columns());
        [(0, 1), (0, -1), (1, 0)].map(|direction| self.board.ray(start, direction)).into()
    }

    fn lane(&mut self) -> Lane {
        Lane::new(Edge::ALL[self.below(Edge::ALL.len())], self.below(self.board.shape().side()))
    }

    fn group(&mut self) -> String {
        let cell = self.cell();
        self.board.group_of(cell).map_or("", Group::name).into()
    }

    fn one_of_each_digit(&mut self) -> Vec<usize> {
        let cells = self.line(usize::MAX);
        let holder = |digit| cells.iter().copied().find(|&cell| self.solution.get(cell) == Some(digit));
        self.board.shape().digits().iter().filter_map(holder).collect()
    }

    /// A relation that is not symmetric.
    fn pairs(&self) -> Vec<(u8, u8)> {
        let values = self.board.shape().values();
        let all = values.clone().flat_map(|a| values.clone().map(move |b| (a as u8, b as u8)));
        all.filter(|(a, b)| (a + 2 * b) % 5 > 1).collect()
    }

    /// A machine that is not deterministic.
    fn machine(&mut self) -> Arc<Machine> {
        const STATES: usize = 3;
        let symbols = (self.board.shape().side() + 1).min(crate::Shape::MAX_VARIANT_SIDE);
        let moves =
            (0..STATES * symbols).map(|_| [self.below(STATES), 1 + self.below(symbols), self.below(STATES)]);
        Arc::new(Machine::new(vec![0, 1], vec![1, 2], moves.collect()).expect("it is small"))
    }
}
