//! The serde forms. Reading goes through the checked constructors, so stored data cannot break a type.

use serde::de::Error as _;
use serde::ser::{Error as _, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{AnyPuzzle, Board, Caption, Digits, Error, Grid, Puzzle, Rule, Shape, Spec, Stats};

macro_rules! as_text {
    ($($type:ty: $parse:path),*) => {$(
        /// As its text.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}
as_text!(Shape: Shape::from_text, Spec: str::parse);

#[derive(Serialize, Deserialize)]
struct StoredGrid {
    shape: Shape,
    cells: Vec<usize>,
}

/// As `{"shape": "3x3", "cells": [5, 0, ...]}`.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredGrid { shape: self.shape(), cells: self.values().collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
        let StoredGrid { shape, cells } = StoredGrid::deserialize(deserializer)?;
        Grid::from_values(shape, cells).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    givens: Grid,
    pencilmarks: Option<Vec<Vec<usize>>>,
}

/// As `{"givens": GRID, "pencilmarks": null}`, or with a list of digits for each cell. A variant is an error,
/// since a reader of this form would drop its rules: store an [`AnyPuzzle`], which also keeps the caption.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.require_classic("the serde form of `Puzzle`, unlike that of `AnyPuzzle`,")
            .map_err(S::Error::custom)?;
        StoredPuzzle { givens: self.givens().clone(), pencilmarks: listed_marks(self) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Puzzle, D::Error> {
        let StoredPuzzle { givens, pencilmarks } = StoredPuzzle::deserialize(deserializer)?;
        let puzzle = with_listed_marks(givens, pencilmarks).map_err(D::Error::custom)?;
        puzzle.require_classic("the serde form of `Puzzle`").map_err(D::Error::custom)?;
        Ok(puzzle)
    }
}

fn listed_marks(puzzle: &Puzzle) -> Option<Vec<Vec<usize>>> {
    let cells = 0..puzzle.shape().cell_count();
    puzzle.has_pencilmarks().then(|| cells.map(|cell| puzzle.allowed(cell).iter().collect()).collect())
}

fn with_listed_marks(givens: Grid, marks: Option<Vec<Vec<usize>>>) -> Result<Puzzle, Error> {
    let Some(marks) = marks else { return Ok(Puzzle::new(givens)) };
    let shape = givens.shape();
    if let Some(digit) = marks.iter().flatten().find(|&&digit| !shape.digits().contains(digit)) {
        return Err(Error::invalid(format!("the pencilmark {digit} is not a digit of this shape")));
    }
    let puzzle = Puzzle::from_pencilmarks(shape, marks.into_iter().map(Digits::from_iter))?;
    if puzzle.givens() == &givens {
        Ok(puzzle)
    } else {
        Err(Error::invalid("the givens are not the cells with one pencilmark"))
    }
}

/// The versions of the form: the first has a regular shape, and the second any other, under the key `board`.
const REGULAR_VERSION: u32 = 1;
const BOARD_VERSION: u32 = 2;

/// No key is one that the forms of `Puzzle` and `Grid` need, so neither can read it and drop the rules.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredVariant {
    variant: u32,
    side: usize,
    boxes: Option<Shape>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<Shape>,
    digits: Vec<usize>,
    marks: Option<Vec<Vec<usize>>>,
    rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Caption::is_empty")]
    caption: Caption,
}

/// As `{"variant": 1, "side": 9, "boxes": "3x3", "digits": [5, 0, ...], "marks": null, "rules": [...]}`, where
/// `variant` is the version of the form, and `boxes` is `null` for a Latin shape. A puzzle with a [`Caption`]
/// also has `"caption": {"title": "", "author": "", "rules": "", "drawings": []}`, less what is empty.
///
/// A shape that is not regular is version 2. It has the key `board`, whose value is the text of the shape, and its
/// `digits` and `marks` count from 1 even if its values start at 0.
impl Serialize for AnyPuzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let AnyPuzzle(puzzle) = self;
        let shape = puzzle.shape();
        let stored = StoredVariant {
            variant: if shape.is_regular() { REGULAR_VERSION } else { BOARD_VERSION },
            side: shape.side(),
            boxes: (shape.has_boxes() && shape.is_regular()).then_some(shape),
            board: (!shape.is_regular()).then_some(shape),
            digits: puzzle.givens().values().collect(),
            marks: listed_marks(puzzle),
            rules: puzzle.rules().to_vec(),
            caption: puzzle.caption().clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AnyPuzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<AnyPuzzle, D::Error> {
        StoredVariant::deserialize(deserializer)?.into_puzzle().map(AnyPuzzle).map_err(D::Error::custom)
    }
}

impl StoredVariant {
    fn into_puzzle(self) -> Result<Puzzle, Error> {
        if !matches!(self.variant, REGULAR_VERSION | BOARD_VERSION) {
            return Err(Error::invalid(format!("version {} of the variant form is not known", self.variant)));
        }
        let shape = self.board.or(self.boxes).map_or_else(|| Shape::latin(self.side), Ok)?;
        if shape.side() != self.side {
            return Err(Error::invalid(format!("{shape} boxes do not make a side of {}", self.side)));
        }
        let plain = with_listed_marks(Grid::from_values(shape, self.digits)?, self.marks)?;
        // Even with no rule, the shape must be one that these rules make.
        if !shape.is_regular() && Board::checked(shape, &self.rules)?.shape() != shape {
            return Err(Error::invalid("the board lacks the extra cells of its rules"));
        }
        plain.with_caption(self.caption).with_rules(self.rules)
    }
}

/// As `{"steps": 12, "counters": {"backtracks": 3}}`.
impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Stats", 2)?;
        fields.serialize_field("steps", &self.steps())?;
        fields.serialize_field("counters", &self.counters().collect::<std::collections::BTreeMap<_, _>>())?;
        fields.end()
    }
}
