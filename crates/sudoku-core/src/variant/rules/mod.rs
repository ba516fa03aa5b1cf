//! The rules, a file for each family. `docs/adding-a-rule.md` walks through one.

mod connections;
mod counts;
mod general;
mod houses;
mod indexes;
mod lines;
mod marks;
mod outside;
mod ranks;
mod sums;

pub(crate) use connections::set_links;

use super::check::Checked;
use super::iss::{Reader, Writer};
use super::{Filled, Lowering};
use crate::{Board, Lane, Rule, RuleClass, Shape};

/// How each name of ISS text is read.
pub(super) fn reader(name: &str) -> Option<Reader> {
    let families = [
        houses::READERS,
        sums::READERS,
        lines::READERS,
        marks::READERS,
        indexes::READERS,
        outside::READERS,
        ranks::READERS,
        counts::READERS,
        connections::READERS,
        general::READERS,
    ];
    families.into_iter().flatten().find(|(known, _)| *known == name).map(|&(_, reader)| reader)
}

/// Everything about one rule.
pub(crate) struct Declaration<'r> {
    name: &'static str,
    class: RuleClass,
    pub(super) scope: Scope,
    /// The sets of cells that it makes differ. They are judged and lowered for it.
    pub(super) distinct_sets: Box<SetsOf<'r>>,
    /// What is wrong with it, once its cells are known to exist.
    pub(super) check: Box<dyn Fn(&Board) -> Checked + 'r>,
    /// Whether a full grid keeps it.
    pub(super) judge: Box<dyn Fn(&Filled) -> bool + 'r>,
    /// States its primitives.
    pub(super) lower: Box<dyn Fn(&mut Lowering) + 'r>,
    /// Spells it in ISS text.
    pub(super) write: Box<dyn Fn(&mut Writer) + 'r>,
}

type SetsOf<'r> = dyn Fn(&Board) -> Vec<Vec<usize>> + 'r;

/// What a rule is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The cells that it lists.
    Cells,
    Lane(Lane),
    /// The puzzle as a whole, so it cannot stand inside another rule.
    Puzzle,
}

fn declare<'r>(
    name: &'static str,
    check: impl Fn(&Board) -> Checked + 'r,
    judge: impl Fn(&Filled) -> bool + 'r,
    lower: impl Fn(&mut Lowering) + 'r,
    write: impl Fn(&mut Writer) + 'r,
) -> Declaration<'r> {
    Declaration {
        name,
        class: RuleClass::Extended,
        scope: Scope::Cells,
        distinct_sets: Box::new(|_| Vec::new()),
        check: Box::new(check),
        judge: Box::new(judge),
        lower: Box::new(lower),
        write: Box::new(write),
    }
}

impl<'r> Declaration<'r> {
    /// No new rule may call this: a backend that declared the class has never heard of it.
    fn in_class(self, class: RuleClass) -> Self {
        Declaration { class, ..self }
    }

    fn about(self, scope: Scope) -> Self {
        Declaration { scope, ..self }
    }

    fn with_distinct(self, sets: impl Fn(&Board) -> Vec<Vec<usize>> + 'r) -> Self {
        Declaration { distinct_sets: Box::new(sets), ..self }
    }
}

impl Rule {
    /// What people call its kind, such as `anti-knight`.
    pub fn name(&self) -> &'static str {
        self.declaration().name
    }

    /// The name that its maker gave an automaton, and otherwise that of its kind.
    pub fn title(&self) -> String {
        match self {
            Rule::Automaton { name, .. } if !name.is_empty() => name.replace(char::is_control, " "),
            _ => self.name().into(),
        }
    }

    /// The least class that holds it.
    pub fn class(&self) -> RuleClass {
        self.declaration().class
    }

    /// The row or column of an outside clue.
    pub fn lane(&self) -> Option<Lane> {
        match self.declaration().scope {
            Scope::Lane(lane) => Some(lane),
            Scope::Cells | Scope::Puzzle => None,
        }
    }

    /// The sets of cells that the rule makes differ by naming them: regions, windows, cages and the like.
    pub fn distinct_sets(&self, shape: Shape) -> Vec<Vec<usize>> {
        Board::new(shape, &[]).distinct_sets(self)
    }

    pub(super) fn declaration(&self) -> Declaration<'_> {
        match self {
            Rule::Region(cells) => houses::region(cells),
            Rule::RisingDiagonal => houses::diagonal(true),
            Rule::FallingDiagonal => houses::diagonal(false),
            Rule::Windoku => houses::windoku(),
            Rule::Disjoint => houses::disjoint(),
            Rule::AllDifferent(cells) => houses::all_different(cells),
            Rule::AntiKnight => houses::anti_knight(),
            Rule::AntiKing => houses::anti_king(),
            Rule::Grid(corner) => houses::grid(*corner),
            Rule::Doppelganger => houses::doppelganger(),

            Rule::Cage { sum, cells } => sums::cage(*sum, cells),
            Rule::Sum { sum, terms } => sums::sum(*sum, terms),
            Rule::LittleKiller { sum, cells } => sums::little_killer(*sum, cells),
            Rule::Arrow { bulb, line } => sums::arrow(bulb, line),
            Rule::DoubleArrow(line) => sums::double_arrow(line),
            Rule::RegionSum(line) => sums::region_sum(line),
            Rule::Zipper(line) => sums::zipper(line),
            Rule::EqualSum(parts) => sums::equal_sum(parts),
            Rule::SumLine { sum, line, is_loop } => sums::sum_line(*sum, line, *is_loop),
            Rule::Rellik { sum, cells } => sums::rellik(*sum, cells),

            Rule::Thermometer(line) => lines::thermometer(line),
            Rule::SlowThermometer(line) => lines::slow_thermometer(line),
            Rule::Palindrome(line) => lines::palindrome(line),
            Rule::Clone { cells, copy } => lines::clone(cells, copy),
            Rule::Renban(line) => lines::renban(line),
            Rule::Nabner(line) => lines::nabner(line),
            Rule::Whisper { difference, line } => lines::whisper(*difference, line),
            Rule::Modular { modulus, line } => lines::modular(*modulus, line),
            Rule::Entropic(line) => lines::entropic(line),
            Rule::Between(line) => lines::between(line),
            Rule::Lockout { difference, line } => lines::lockout(*difference, line),

            Rule::Odd(cell) => marks::parity("odd", 1, *cell),
            Rule::Even(cell) => marks::parity("even", 0, *cell),
            Rule::Difference { difference, cells } => marks::difference(*difference, *cells),
            Rule::Ratio { ratio, cells } => marks::ratio(*ratio, *cells),
            Rule::Xv { sum, cells } => marks::xv(*sum, *cells),
            Rule::GreaterThan(cells) => marks::greater_than(*cells),
            Rule::Maximum(cell) => marks::maximum(*cell),
            Rule::Minimum(cell) => marks::minimum(*cell),
            Rule::NonConsecutive => marks::non_consecutive(),
            Rule::AllDifferencesShown => marks::all_differences_shown(),
            Rule::AllRatiosShown => marks::all_ratios_shown(),
            Rule::AllXvShown => marks::all_xv_shown(),

            Rule::ColumnIndexer(cell) => indexes::indexer(*cell, true),
            Rule::RowIndexer(cell) => indexes::indexer(*cell, false),
            Rule::NumberedRoom { digit, lane } => indexes::numbered_room(*digit, *lane),
            Rule::ValueIndexer(line) => indexes::value_indexer(line),
            Rule::AntiTaxicab => indexes::anti_taxicab(),
            Rule::DutchFlatmates => indexes::dutch_flatmates(),

            Rule::Sandwich { sum, lane } => outside::sandwich(*sum, *lane),
            Rule::Lunchbox { sum, line } => outside::lunchbox(*sum, line),
            Rule::XSum { sum, lane } => outside::x_sum(*sum, *lane),
            Rule::Skyscraper { visible, lane } => outside::skyscraper(*visible, *lane),
            Rule::HiddenSkyscraper { digit, lane } => outside::hidden_skyscraper(*digit, *lane),

            Rule::FullRank { rank, lane, may_tie } => ranks::full_rank(*rank, *lane, *may_tie),
            Rule::NoRankTies => ranks::no_ties(),

            Rule::Quadruple { top_left, digits } => counts::quadruple(*top_left, digits),
            Rule::Contains { digits, cells, is_exact } => counts::contains(digits, cells, *is_exact),
            Rule::LookAndSay { pairs, cells } => counts::look_and_say(pairs, cells),
            Rule::EqualityCage(cells) => counts::equality_cage(cells),
            Rule::SameValues(sets) => counts::same_values(sets),
            Rule::RegionSameValues => counts::region_same_values(),
            Rule::CountingCircles(cells) => counts::counting_circles(cells),
            Rule::CountDistinct { counter, cells } => counts::count_distinct(*counter, cells),
            Rule::GlobalEntropy => counts::global_entropy(),
            Rule::GlobalModular => counts::global_modular(),

            Rule::Connected { group, digits, size } => connections::connected(group, digits, *size),
            Rule::Chaos => connections::chaos(),
            Rule::ChaosArrow { counter, arms, counts_start } => {
                connections::arrow(*counter, arms, *counts_start)
            }
            Rule::ChaosCount { counter, cells, counts_start } => {
                connections::count(*counter, cells, *counts_start)
            }

            Rule::ExtraCells { name, label, count, columns } => {
                general::extra_cells(name, label, *count, *columns)
            }
            Rule::OneOf { cell, digits } => general::one_of(*cell, digits),
            Rule::Relation { name, pairs, cells, binds_all } => {
                general::relation(name, pairs, cells, *binds_all)
            }
            Rule::Automaton { name, machine, segments } => general::automaton(name, machine, segments),
            Rule::Regex { pattern, line } => general::regex(pattern, line),
            Rule::Or(rules) => general::or(rules),
            Rule::And(rules) => general::and(rules),
            Rule::Replicate { origin, targets, rules } => general::replicate(*origin, targets, rules),
        }
    }
}

impl Board<'_> {
    /// As [`Rule::distinct_sets`], for a board whose gaps and extra cells are known.
    pub fn distinct_sets(&self, rule: &Rule) -> Vec<Vec<usize>> {
        (rule.declaration().distinct_sets)(self)
    }
}

/// What the files of the families all use.
mod prelude {
    pub(super) use super::{Declaration, Scope, declare};
    pub(super) use crate::variant::check::{Checked, at_least, is_sum, require, within};
    pub(super) use crate::variant::iss::{Item, Readers, one};
    pub(super) use crate::variant::judge::{all_differ, all_equal, each_pair, each_step, sorted};
    pub(super) use crate::variant::lists::{
        all_pairs, each_once, has_repeats, mirrored, nearer_than, steps, times, without_repeats,
    };
    pub(super) use crate::variant::{Filled, Lowering};
    pub(super) use crate::{Board, Digits, Edge, Error, Group, Lane, Rule, RuleClass, Shape};
}
