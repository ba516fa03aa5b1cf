//! One item of ISS text, as a rule's reader sees it.

use std::str::FromStr;

use super::{RADIX, codes};
use crate::shape::Layout;
use crate::variant::size::Size;
use crate::{Board, Edge, Error, Lane, Rule, Shape};

/// Takes the words of an item, and gives the rules that they mean.
pub(crate) type Reader = fn(&mut Item) -> Result<Vec<Rule>, Error>;

/// Names of ISS text, each with its reader.
pub(crate) type Readers = &'static [(&'static str, Reader)];

pub(crate) fn one(rule: Rule) -> Result<Vec<Rule>, Error> {
    Ok(vec![rule])
}

/// The words after an item's name. Each method takes what it reads from the front.
pub(crate) struct Item<'a> {
    pub(crate) board: &'a Board<'a>,
    pub(crate) shape: Shape,
    /// What a `RegionSize` item says.
    pub(crate) stated_region_size: Option<usize>,
    /// The items that set something for the whole text.
    pub(super) settings: &'a [&'a str],
    pub(super) words: &'a [&'a str],
    /// The rules between this item and its `End`.
    pub(super) inner: Vec<Rule>,
}

/// A list of cells in segments, and its name.
type NamedList = (String, Vec<Vec<usize>>);

impl<'a> Item<'a> {
    pub(crate) fn expected(what: &str, word: &str) -> Error {
        /// Enough to recognise it by.
        const SHOWN: usize = 24;
        Error::invalid(format!("expected {what}, not `{}`", word.chars().take(SHOWN).collect::<String>()))
    }

    pub(crate) fn number_in<T: FromStr>(word: &str) -> Result<T, Error> {
        word.parse().map_err(|_| Item::expected("a whole number", word))
    }

    /// Numbers that are joined by `_`.
    pub(crate) fn numbers_in<T: FromStr>(word: &str) -> Result<Vec<T>, Error> {
        word.split('_').map(Item::number_in).collect()
    }

    pub(crate) fn has_item(&self, text: &str) -> bool {
        self.settings.contains(&text)
    }

    pub(crate) fn take_inner(&mut self) -> Vec<Rule> {
        std::mem::take(&mut self.inner)
    }

    /// The next word, which stays. It is empty if there is none.
    pub(crate) fn peek(&self) -> &'a str {
        self.words.first().unwrap_or(&"")
    }

    /// The next word. It is empty if there is none.
    pub(crate) fn word(&mut self) -> &'a str {
        self.words.split_off_first().unwrap_or(&"")
    }

    pub(crate) fn rest(&mut self) -> &'a [&'a str] {
        std::mem::take(&mut self.words)
    }

    /// Takes the last word, if it is this one.
    pub(crate) fn ends_with(&mut self, word: &str) -> bool {
        self.words.last() == Some(&word) && self.words.split_off_last().is_some()
    }

    pub(crate) fn choice<T: Clone>(&mut self, choices: &[(&str, T)]) -> Result<T, Error> {
        let word = self.word();
        let names =
            || choices.iter().map(|&(name, _)| name).filter(|name| !name.is_empty()).collect::<Vec<_>>();
        let chosen = choices.iter().find(|&&(name, _)| name == word);
        chosen.map(|(_, value)| value.clone()).ok_or_else(|| Item::expected(&names().join(" or "), word))
    }

    pub(crate) fn number<T: FromStr>(&mut self) -> Result<T, Error> {
        Item::number_in(self.word())
    }

    pub(crate) fn optional_number(&mut self) -> Result<Option<usize>, Error> {
        Some(self.word()).filter(|word| !word.is_empty()).map(Item::number_in).transpose()
    }

    pub(crate) fn numbers(&mut self) -> Result<Vec<usize>, Error> {
        Item::numbers_in(self.word())
    }

    pub(crate) fn cell(&mut self) -> Result<usize, Error> {
        let word = self.word();
        self.cell_in(word)
    }

    /// All the words that are left, as cells.
    pub(crate) fn cells(&mut self) -> Result<Vec<usize>, Error> {
        self.rest().iter().map(|word| self.cell_in(word)).collect()
    }

    /// All the words that are left, as lists of cells with `-` between them.
    pub(crate) fn segments(&mut self) -> Result<Vec<Vec<usize>>, Error> {
        let words = self.rest();
        self.segments_in(words)
    }

    fn segments_in(&self, words: &[&str]) -> Result<Vec<Vec<usize>>, Error> {
        let cells = |words: &[&str]| words.iter().map(|word| self.cell_in(word)).collect();
        if words.is_empty() { Ok(Vec::new()) } else { words.split(|&word| word == "-").map(cells).collect() }
    }

    /// All the words that are left. A name, which starts with `_`, or an empty word starts the next list.
    pub(crate) fn named_lists(&mut self) -> Result<Vec<NamedList>, Error> {
        let starts_list = |word: &str| word.is_empty() || word.starts_with('_');
        let mut lists = Vec::new();
        let mut name = "";
        for mut words in self.rest().chunk_by(|_, next| !starts_list(next)) {
            if starts_list(words[0]) {
                name = words[0].strip_prefix('_').unwrap_or(name);
                words = &words[1..];
            }
            if !words.is_empty() {
                Size::allows_texts(lists.len() + 1, name.len())?;
                lists.push((codes::unescaped(name), self.segments_in(words)?));
            }
        }
        if lists.is_empty() { Err(Error::invalid("it lists no cell")) } else { Ok(lists) }
    }

    pub(crate) fn cell_in(&self, word: &str) -> Result<usize, Error> {
        let cell = board_cell(self.shape, word).or_else(|| self.extra_cell(word));
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        cell.ok_or_else(|| Item::expected(&format!("a cell of a {rows}x{columns} grid, such as R1C2"), word))
    }

    fn extra_cell(&self, word: &str) -> Option<usize> {
        let name = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let mut cells = self.board.group(name).filter(|_| !name.is_empty())?.cells();
        match &word[name.len()..] {
            "" if cells.len() == 1 => cells.next(),
            number => cells.nth(number.parse::<usize>().ok()?.checked_sub(1)?),
        }
    }

    /// A row or a column from its start, and from its end. Its number is decimal, or one symbol as in a cell.
    pub(crate) fn lanes(&mut self) -> Result<[Lane; 2], Error> {
        let word = self.word();
        let (edges, count) = match word.chars().next() {
            Some('R' | 'r') => ([Edge::Left, Edge::Right], self.shape.rows()),
            Some('C' | 'c') => ([Edge::Top, Edge::Bottom], self.shape.columns()),
            _ => ([Edge::Left; 2], 0),
        };
        let index = word.get(1..).and_then(|number| index(number, count));
        let index = index.ok_or_else(|| Item::expected("a row or a column, such as R3", word))?;
        Ok(edges.map(|edge| Lane::new(edge, index)))
    }

    /// A row or a column, and a clue for either end or both.
    pub(crate) fn clues(&mut self, rule: impl Fn(usize, Lane) -> Rule) -> Result<Vec<Rule>, Error> {
        let (lanes, clues) = (self.lanes()?, self.rest());
        if clues.len() > lanes.len() || clues.iter().all(|clue| clue.is_empty()) {
            return Err(Item::expected("a clue for one end or for both", &clues.join("~")));
        }
        let given = clues.iter().zip(lanes).filter(|(clue, _)| !clue.is_empty());
        given.map(|(clue, lane)| Ok(rule(Item::number_in(clue)?, lane))).collect()
    }
}

/// The row or column, from 0, that one symbol or a decimal number names among so many.
fn index(number: &str, count: usize) -> Option<usize> {
    let radix = if number.len() == 1 { RADIX } else { 10 };
    usize::from_str_radix(number, radix)
        .ok()?
        .checked_sub(1)
        .filter(|&index| index < count && !number.starts_with('+'))
}

pub(super) fn board_cell(shape: Shape, word: &str) -> Option<usize> {
    let rest = word.strip_prefix(['R', 'r'])?;
    // The symbol of row 12 is itself a `c`.
    let (row, column) = rest.split_at(rest.get(1..)?.find(['C', 'c'])? + 1);
    let column = &column[1..];
    let is_well_formed = shape.layout() == Layout::Grids || row.len() == 1 && column.len() == 1;
    Some(shape.cell(index(row, shape.rows())?, index(column, shape.columns())?)).filter(|_| is_well_formed)
}
