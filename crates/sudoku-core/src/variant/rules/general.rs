//! The rules from which setters build their own: extra cells, tables, automata, and rules of rules.

use std::sync::Arc;

use super::prelude::*;
use crate::Machine;
use crate::variant::iss::codes;
use crate::variant::regex::compile;
use crate::variant::size::Size;

pub(super) const READERS: Readers = &[
    ("", read_givens),
    ("Given", read_givens),
    ("Var", read_extra_cells),
    ("Pair", |item| read_relations(item, false, false)),
    ("PairX", |item| read_relations(item, true, false)),
    ("Binary", |item| read_relations(item, false, true)),
    ("BinaryX", |item| read_relations(item, true, true)),
    ("NFA", |item| {
        let machine = Arc::new(codes::read_machine(item.word())?);
        let rule = |(name, segments)| Rule::Automaton { name, machine: machine.clone(), segments };
        Ok(item.named_lists()?.into_iter().map(rule).collect())
    }),
    ("Regex", |item| {
        let pattern: String = codes::read_text(item.word())?.split_whitespace().collect();
        let rule = |(_, segments): (_, Vec<Vec<usize>>)| Rule::Regex {
            pattern: pattern.clone(),
            line: segments.concat(),
        };
        let lists = item.named_lists()?;
        Size::allows_texts(lists.len(), pattern.len())?;
        Ok(lists.into_iter().map(rule).collect())
    }),
    ("Or", |item| one(Rule::Or(item.take_inner()))),
    ("And", |item| one(Rule::And(item.take_inner()))),
    ("Replicate", |item| {
        let offsets = codes::read_set(item.word())?;
        let origin = if item.peek().is_empty() { 0 } else { item.cell()? };
        let targets = offsets.into_iter().map(|offset| origin + offset).collect();
        one(Rule::Replicate { origin, targets, rules: item.take_inner() })
    }),
    // It only tells ISS where to guess first.
    ("SearchPriority", |item| item.number::<i64>().and_then(|_| item.cells()).map(|_| Vec::new())),
];

pub(super) fn extra_cells<'r>(
    name: &'r str,
    label: &'r str,
    count: usize,
    columns: Option<usize>,
) -> Declaration<'r> {
    declare(
        "extra cells",
        move |_| {
            require(
                !name.is_empty() && name.chars().all(|letter| letter.is_ascii_uppercase()),
                "their name is in capitals",
            )?;
            within("their number", count, 1..=Shape::MAX_VARIANT_CELLS)?;
            within("the number of columns", columns.unwrap_or(1), 1..=Shape::MAX_VARIANT_SIDE)?;
            require(count.is_multiple_of(columns.unwrap_or(1)), "their rows are not all of one length")
        },
        |_| true,
        |_| {},
        move |iss| {
            let size = columns.map_or(count.to_string(), |columns| format!("{}x{columns}", count / columns));
            iss.item(format_args!("Var~{name}~{}~{size}", codes::escaped(label)), &[]);
        },
    )
    .about(Scope::Puzzle)
}

/// A name, and perhaps a label and a size: a count, or `ROWSxCOLUMNS`.
fn read_extra_cells(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let (name, label) = (item.word().into(), codes::unescaped(item.word()));
    let (count, columns) = match item.word() {
        "" => (1, None),
        size => match size.split_once('x') {
            Some((rows, columns)) => {
                let (rows, columns): (usize, usize) = (Item::number_in(rows)?, Item::number_in(columns)?);
                (rows.saturating_mul(columns), Some(columns))
            }
            None => (Item::number_in(size)?, None),
        },
    };
    one(Rule::ExtraCells { name, label, count, columns })
}

pub(super) fn one_of(cell: usize, digits: &[usize]) -> Declaration<'_> {
    declare(
        "given",
        |board| board.has_values(digits.iter().copied()),
        move |grid| digits.contains(&grid.at(cell)),
        move |to| to.restrict(cell, |value| digits.contains(&value)),
        move |iss| iss.given(cell, |value| digits.contains(&value)),
    )
}

/// Each word is a cell and its digits: `R1C2_3_4`.
fn read_givens(item: &mut Item) -> Result<Vec<Rule>, Error> {
    let (lowest, highest) = item.shape.values().into_inner();
    let value = |word: &str| {
        let value = word.parse().ok().filter(|value| (lowest..=highest).contains(value));
        value.ok_or_else(|| Item::expected(&format!("a digit from {lowest} to {highest}"), word))
    };
    let mut rules = Vec::new();
    for word in item.rest() {
        let mut parts = word.split('_');
        let cell = item.cell_in(parts.next().unwrap_or_default())?;
        rules.push(Rule::OneOf { cell, digits: parts.map(value).collect::<Result<_, _>>()? });
    }
    Ok(rules)
}

pub(super) fn relation<'r>(
    name: &'r str,
    pairs: &'r [(u8, u8)],
    cells: &'r [usize],
    binds_all: bool,
) -> Declaration<'r> {
    let is_listed = |a: usize, b: usize| pairs.contains(&(a as u8, b as u8));
    declare(
        "relation",
        |board| {
            within("the number of pairs", pairs.len(), 0..=board.shape().side().pow(2))?;
            board.has_values(pairs.iter().flat_map(|&(first, second)| [first.into(), second.into()]))?;
            at_least(1, cells)
        },
        move |grid| {
            if binds_all {
                each_pair(&grid.read(cells), is_listed)
            } else {
                each_step(&grid.read(cells), is_listed)
            }
        },
        move |to| to.relate(nearer_than(if binds_all { cells.len() } else { 2 }, cells), is_listed),
        move |iss| {
            let (key, name) = (codes::key(iss.shape, is_listed), codes::escaped(name));
            // ISS binds all pairs only by a symmetric relation.
            let is_symmetric = pairs.iter().all(|&(a, b)| pairs.contains(&(b, a)));
            let kind = if binds_all { "PairX" } else { "Pair" };
            iss.item_if(
                !binds_all || is_symmetric && !has_repeats(cells),
                format_args!("{kind}~{key}~_{name}"),
                cells,
            );
        },
    )
    .in_class(RuleClass::All)
}

fn read_relations(item: &mut Item, binds_all: bool, is_older: bool) -> Result<Vec<Rule>, Error> {
    // The older spelling has the last two symbols the other way round.
    let swapped = |symbol| match symbol {
        '-' if is_older => '_',
        '_' if is_older => '-',
        other => other,
    };
    let pairs = codes::read_key(item.shape, &item.word().chars().map(swapped).collect::<String>())?;
    let rule = |(name, segments): (_, Vec<Vec<usize>>)| Rule::Relation {
        name,
        pairs: pairs.clone(),
        cells: segments.concat(),
        binds_all,
    };
    Ok(item.named_lists()?.into_iter().map(rule).collect())
}

pub(super) fn automaton<'r>(
    name: &'r str,
    machine: &'r Arc<Machine>,
    segments: &'r [Vec<usize>],
) -> Declaration<'r> {
    declare(
        "automaton",
        |_| {
            require(
                !segments.is_empty() && segments.iter().all(|cells| !cells.is_empty()),
                "each segment needs a cell",
            )
        },
        |grid| {
            let symbols: Vec<Vec<usize>> = segments.iter().map(|cells| grid.digits(cells)).collect();
            machine.accepts(symbols.join(&(grid.board.shape().side() + 1)))
        },
        |to| to.machine(machine, segments),
        |iss| iss.machine(machine, name, segments),
    )
}

pub(super) fn regex<'r>(pattern: &'r str, line: &'r [usize]) -> Declaration<'r> {
    let machine = |shape| compile(pattern, shape).expect("the pattern has been checked");
    declare(
        "regex",
        |board| compile(pattern, board.shape()).and_then(|_| at_least(1, line)),
        move |grid| machine(grid.board.shape()).accepts(grid.digits(line)),
        move |to| to.machine(&Arc::new(machine(to.shape)), &[line.into()]),
        |iss| iss.item(format_args!("Regex~{}", codes::text(pattern)), line),
    )
}

fn check_inner(board: &Board, rule: &Rule) -> Checked {
    let is_of_puzzle = rule.declaration().scope == Scope::Puzzle;
    require(!is_of_puzzle, &format!("the rule {} cannot stand inside another", rule.name()))?;
    board.fault(rule)
}

pub(super) fn or(rules: &[Rule]) -> Declaration<'_> {
    declare(
        "or",
        |board| rules.iter().try_for_each(|rule| check_inner(board, rule)),
        |grid| rules.iter().any(|rule| grid.keeps(rule)),
        move |to| to.either(rules, |to, rule| to.add(rule)),
        move |iss| iss.either(rules, |iss, rule| iss.rule(rule)),
    )
}

pub(super) fn and(rules: &[Rule]) -> Declaration<'_> {
    declare(
        "and",
        |board| rules.iter().try_for_each(|rule| check_inner(board, rule)),
        |grid| rules.iter().all(|rule| grid.keeps(rule)),
        |to| rules.iter().for_each(|rule| to.add(rule)),
        |iss| iss.all("And", rules),
    )
}

pub(super) fn replicate<'r>(origin: usize, targets: &'r [usize], rules: &'r [Rule]) -> Declaration<'r> {
    declare(
        "replicate",
        move |board| {
            require(board.has_cell(origin), "its origin is no cell")?;
            let cannot_move = |rule: &Rule| rule.lane().is_some() || matches!(rule, Rule::Replicate { .. });
            require(
                !rules.iter().any(|rule| rule.is_or_holds(&cannot_move)),
                "it cannot move an outside clue or another replicate",
            )?;
            rules.iter().try_for_each(|rule| check_inner(board, rule))?;
            board
                .copies(origin, targets, rules)
                .try_for_each(|copy| board.fault(&copy.ok_or("a copy leaves its cells' grid")?))
        },
        move |grid| grid.board.copies(origin, targets, rules).flatten().all(|copy| grid.keeps(&copy)),
        move |to| {
            for copy in to.board.copies(origin, targets, rules).flatten() {
                to.add(&copy);
            }
        },
        move |iss| iss.replicate(origin, targets, rules),
    )
}
