//! The serde forms. Reading goes through the checked constructors, so stored data cannot break a type.

use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Digits, Grid, Puzzle, Shape, Spec, Stats};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        /// As its text.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}
as_text!(Shape, Spec);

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

/// As `{"givens": GRID, "pencilmarks": null}`, or with a list of digits for each cell.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let marks =
            || (0..self.shape().cell_count()).map(|cell| self.allowed(cell).iter().collect()).collect();
        StoredPuzzle { givens: self.givens().clone(), pencilmarks: self.has_pencilmarks().then(marks) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Puzzle, D::Error> {
        let StoredPuzzle { givens, pencilmarks } = StoredPuzzle::deserialize(deserializer)?;
        let Some(marks) = pencilmarks else { return Ok(Puzzle::new(givens)) };
        let shape = givens.shape();
        if let Some(digit) = marks.iter().flatten().find(|&&digit| !shape.digits().contains(digit)) {
            return Err(D::Error::custom(format!("the pencilmark {digit} is not a digit of this shape")));
        }
        let marks = marks.into_iter().map(Digits::from_iter);
        let puzzle = Puzzle::from_pencilmarks(shape, marks).map_err(D::Error::custom)?;
        if puzzle.givens() == &givens {
            Ok(puzzle)
        } else {
            Err(D::Error::custom("the givens are not the cells with one pencilmark"))
        }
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
