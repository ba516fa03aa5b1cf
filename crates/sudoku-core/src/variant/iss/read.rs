//! Reads ISS text: first the shape, then the items that bring cells, and then all in order.

use std::collections::HashSet;

use super::item::board_cell;
use super::{Item, slot};
use crate::shape::Layout;
use crate::variant::rules::{Scope, reader};
use crate::variant::size::{DEEPEST, Size, too_deep};
use crate::{Board, Digits, Error, ErrorKind, Puzzle, Rule, Shape};

/// The items that make the shape.
const SHAPING: [&str; 4] = ["Shape", "NoBoxes", "RegionSize", "Grids"];

/// The items that bring extra cells.
const WIDENING: [&str; 3] = ["Var", "ChaosConstruction", "Doppelganger"];

/// The items that hold all those up to their `End`.
const NESTING: [&str; 3] = ["Or", "And", "Replicate"];

/// An error, and the byte at which the faulty item starts.
type Located = (usize, Error);

impl Puzzle {
    /// Reads the notation of Interactive Sudoku Solver, in which a variant prints. White space is ignored.
    ///
    /// A rule that this library lacks is an error of kind [`ErrorKind::Unsupported`].
    ///
    /// ```
    /// use sudoku_core::{Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::from_iss(".Shape~6x6.Thermo~R1C1~R1C2.~R2C1_4")?;
    /// assert_eq!(puzzle.rules(), [Rule::Thermometer(vec![0, 1])]);
    /// assert_eq!(puzzle.givens().get(6), Some(4));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn from_iss(text: &str) -> Result<Puzzle, Error> {
        Puzzle::from_iss_located(text).map_err(|(offset, error)| {
            let position = text[..offset].chars().count() + 1;
            Error::new(error.kind(), format!("at position {position}: {error}"))
        })
    }

    /// As [`Puzzle::from_iss`], with the byte at which the faulty item starts. Not part of the public API.
    #[doc(hidden)]
    pub fn from_iss_located(text: &str) -> Result<Puzzle, (usize, Error)> {
        let entries = split(text)?;
        let (shape, mut layout) = shape_of(&entries)?;
        let grids = layout.clone();
        let bare = Board::new(shape, &[]);
        let mut reading = Reading::new(&bare, &entries)?;
        for entry in entries.iter().filter(|entry| WIDENING.contains(&entry.name())) {
            layout.extend(reading.rules_of(entry, Vec::new(), 0)?);
            Board::laid_out(shape, &layout).map_err(|error| (entry.offset, error))?;
        }
        let board = Board::laid_out(shape, &layout).map_err(|error| (0, error))?;
        let rules = Reading::new(&board, &entries)?.list(&mut entries.iter(), "", 0)?;
        assemble(board.shape(), grids.into_iter().chain(rules)).map_err(|error| (0, error))
    }
}

/// What follows a dot, without white space, and where that dot stands.
struct Entry {
    offset: usize,
    text: String,
}

impl Entry {
    fn name(&self) -> &str {
        self.text.split('~').next().unwrap_or_default()
    }

    fn words(&self) -> Vec<&str> {
        self.text.split('~').skip(1).collect()
    }

    /// An error in this item, which says whose it is.
    fn blame(&self, error: Error) -> Located {
        match (error.kind(), self.name()) {
            (ErrorKind::Invalid, name) if !name.is_empty() => {
                (self.offset, Error::invalid(format!("{name}: {error}")))
            }
            _ => (self.offset, error),
        }
    }
}

fn split(text: &str) -> Result<Vec<Entry>, Located> {
    if !text.trim_start().starts_with('.') {
        return Err((0, Error::invalid("ISS text starts with a dot")));
    }
    let mut entries: Vec<Entry> = Vec::new();
    let mut widening = HashSet::new();
    for (offset, _) in text.match_indices('.') {
        let rest = text[offset + 1..].split('.').next().unwrap_or_default();
        let entry = Entry { offset, text: rest.split_whitespace().collect() };
        let is_repeat = WIDENING.contains(&entry.name()) && !widening.insert(entry.text.clone());
        if !entry.text.is_empty() && !is_repeat {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// The item of this name. It may stand anywhere, and again if it says the same.
fn setting<'a>(entries: &'a [Entry], name: &str) -> Result<Option<&'a Entry>, Located> {
    let mut own = entries.iter().filter(|entry| entry.name() == name);
    let Some(first) = own.next() else { return Ok(None) };
    let says_the_same = |other: &Entry| {
        other.text == first.text
            || name == "Shape" && board_of(&other.words()).ok() == board_of(&first.words()).ok()
    };
    match own.find(|other| !says_the_same(other)) {
        Some(other) if name == "Shape" => Err((other.offset, Error::invalid("the text gives two shapes"))),
        Some(other) => Err(other.blame(Error::invalid("the text gives it twice"))),
        None => Ok(Some(first)),
    }
}

fn region_size(entries: &[Entry]) -> Result<Option<usize>, Located> {
    let size = |entry: &Entry| Item::number_in(&entry.words().join("~")).map_err(|error| entry.blame(error));
    setting(entries, "RegionSize")?.map(size).transpose()
}

/// The shape, and the rules of any overlapping grids.
fn shape_of(entries: &[Entry]) -> Result<(Shape, Vec<Rule>), Located> {
    let stated = setting(entries, "Shape")?;
    let size = stated.map_or(vec!["9x9"], Entry::words);
    if let Some(grids) = setting(entries, "Grids")? {
        return overlapping(&size, &grids.words()).map_err(|error| grids.blame(error));
    }
    let at_shape = |error| (stated.map_or(0, |entry| entry.offset), error);
    let mut shape = board_of(&size).map_err(at_shape)?;
    if let Some(size) = region_size(entries)? {
        shape = shape.with_region_size(size).map_err(at_shape)?;
    }
    let no_boxes = setting(entries, "NoBoxes")?;
    if let Some(entry) = no_boxes.filter(|entry| !entry.words().is_empty()) {
        return Err(entry.blame(Error::invalid("it takes no argument")));
    }
    if let (None, Some((height, width))) = (no_boxes, shape.usual_boxes(shape.region_size())) {
        shape = shape.with_boxes(height, width).map_err(at_shape)?;
    }
    Ok((shape, Vec::new()))
}

fn pair_in(word: &str) -> Result<(usize, usize), Error> {
    let (first, second) = word.split_once('x').ok_or_else(|| Item::expected("a size such as 9x9", word))?;
    Ok((Item::number_in(first)?, Item::number_in(second)?))
}

/// The words of a `Shape`: its size, and perhaps its digits and its kind.
fn board_of(words: &[&str]) -> Result<Shape, Error> {
    let word = |place: usize| words.get(place).copied().unwrap_or_default();
    let (rows, columns) = pair_in(word(0))?;
    let values = match word(1).split_once('-') {
        Some((lowest, highest)) => Item::number_in(lowest)?..=Item::number_in(highest)?,
        None if word(1).is_empty() => 1..=rows.max(columns),
        None => 1..=Item::number_in(word(1))?,
    };
    let layout = match words.get(2..).unwrap_or_default() {
        [] | ["Sudoku"] => Layout::Lines,
        ["Raw"] => Layout::Raw,
        other => return Err(Item::expected("Sudoku or Raw", &other.join("~"))),
    };
    Shape::board(layout, rows, columns, values)
}

/// The board's size, and the words of `Grids`: the box, and the top left cell of each grid.
fn overlapping(size: &[&str], words: &[&str]) -> Result<(Shape, Vec<Rule>), Error> {
    let (rows, columns) = pair_in(&size.join("~"))?;
    let (height, width) = pair_in(words.first().unwrap_or(&""))?;
    let grid = if height == 1 { Shape::latin(width) } else { Shape::new(height, width) }?;
    let shape = grid.overlapping(rows, columns)?;
    let corner =
        |word: &&str| board_cell(shape, word).map(Rule::Grid).ok_or_else(|| Item::expected("a cell", word));
    Ok((shape, words[1..].iter().map(corner).collect::<Result<_, _>>()?))
}

struct Reading<'a> {
    board: &'a Board<'a>,
    stated_region_size: Option<usize>,
    settings: Vec<&'a str>,
    /// That of the rules so far at each depth, so that a text which is too large is not read to its end.
    sizes: [Size; DEEPEST + 1],
}

impl<'a> Reading<'a> {
    fn new(board: &'a Board, entries: &'a [Entry]) -> Result<Reading<'a>, Located> {
        let settings = setting(entries, "FullRankTies")?.into_iter().map(|entry| &entry.text[..]).collect();
        Ok(Reading { board, stated_region_size: region_size(entries)?, settings, sizes: Default::default() })
    }

    /// The rules up to the `End` of the item `owner`, or up to the end of the text.
    fn list(
        &mut self,
        entries: &mut std::slice::Iter<Entry>,
        owner: &str,
        depth: usize,
    ) -> Result<Vec<Rule>, Located> {
        let mut list = Vec::new();
        while let Some(entry) = entries.next() {
            let mut inner = Vec::new();
            match entry.name() {
                "End" if depth > 0 => break,
                "End" => return Err(entry.blame(Error::invalid("it ends nothing"))),
                name if SHAPING.contains(&name) && depth == 0 => continue,
                name if NESTING.contains(&name) && depth >= DEEPEST => {
                    return Err((entry.offset, too_deep()));
                }
                name if NESTING.contains(&name) => inner = self.list(entries, name, depth + 1)?,
                _ => {}
            }
            let rules = self.rules_of(entry, inner, depth)?;
            // An item is one branch of an `Or`, however many rules it holds.
            if owner == "Or" && rules.len() > 1 {
                list.push(Rule::And(rules));
            } else {
                list.extend(rules);
            }
        }
        if owner != "Or" {
            let mut later = HashSet::new();
            list.reverse();
            list.retain(|rule| slot(rule).is_none_or(|slot| later.insert(slot)));
            list.reverse();
        }
        Ok(list)
    }

    fn rules_of(&mut self, entry: &Entry, inner: Vec<Rule>, depth: usize) -> Result<Vec<Rule>, Located> {
        let name = entry.name();
        let Some(read) = reader(name) else {
            let error = if SHAPING.contains(&name) {
                Error::invalid("it cannot stand inside another rule")
            } else if name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic) {
                Error::unsupported(format!("the rule `{name}` is not supported"))
            } else {
                Error::invalid("this is not the name of a rule")
            };
            return Err(entry.blame(error));
        };
        let mut item = Item {
            board: self.board,
            shape: self.board.shape(),
            stated_region_size: self.stated_region_size,
            settings: &self.settings,
            words: &entry.words(),
            inner,
        };
        let rules = read(&mut item).map_err(|error| entry.blame(error))?;
        if let Some(word) = item.words.iter().find(|word| !word.is_empty()) {
            return Err(entry.blame(Item::expected("no further argument", word)));
        }
        for rule in &rules {
            let size = self.sizes[depth].add(rule, self.board.shape());
            size.and_then(|()| self.board.check(rule)).map_err(|error| (entry.offset, error))?;
        }
        Ok(rules)
    }
}

/// The puzzle, with the givens that always hold as its own.
fn assemble(shape: Shape, rules: impl Iterator<Item = Rule>) -> Result<Puzzle, Error> {
    let mut marks = vec![shape.digits(); shape.cell_count()];
    let mut kept = Vec::new();
    for rule in rules {
        match rule {
            Rule::OneOf { cell, digits } => {
                marks[cell] &= digits.iter().filter_map(|&value| shape.digit(value)).collect::<Digits>()
            }
            rule => kept.push(rule),
        }
    }
    // A puzzle lists only so many rules, so the rest go into one.
    if kept.len() > Puzzle::MAX_RULES {
        let (whole, mut local): (Vec<_>, Vec<_>) =
            kept.into_iter().partition(|rule| rule.declaration().scope == Scope::Puzzle);
        let room = Puzzle::MAX_RULES.saturating_sub(whole.len() + 1);
        let rest = local.split_off(room);
        kept = [whole, local, vec![Rule::And(rest)]].concat();
    }
    Puzzle::from_pencilmarks(shape, marks)?.with_rules(kept)
}
