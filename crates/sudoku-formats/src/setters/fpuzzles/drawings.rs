//! Drawings for the rules that f-puzzles has only through a user script. SudokuPad shows none of those without them.
//!
//! Each names its rule as the script does, so that the script takes it for its own and does not draw it twice.

use serde_json::{Value, json};
use sudoku_core::Rule;

/// The drawings of a rule that was written as this item, each with the key of its list.
pub(super) fn of(rule: &Rule, item: &Value, side: usize) -> Vec<(&'static str, Value)> {
    let line = |name: &str, colour: &str| {
        ("line", json!({ "lines": item["lines"], "outlineC": colour, "width": 0.2, "fromConstraint": name }))
    };
    let circle = |name: &str, colour: &str, index: usize| {
        let cells = [&item["lines"][0][index]];
        (
            "circle",
            json!({ "cells": cells, "baseC": "#FFFFFF", "outlineC": colour, "width": 0.8, "height": 0.8, "fromConstraint": name }),
        )
    };
    let cage = |name: &str, colour: &str| {
        (
            "cage",
            json!({ "cells": item["cells"], "outlineC": colour, "fontC": "#000000", "fromConstraint": name }),
        )
    };
    let text = |name: &str, value: &Value, size: f64| {
        (
            "text",
            json!({ "cells": [item["cell"]], "value": value, "fontC": "#000000", "size": size, "fromConstraint": name }),
        )
    };
    let clue =
        |name: &str, outline: &str| vec![text(name, &outline.into(), 1.2), text(name, &item["value"], 0.7)];
    match rule {
        Rule::Renban(_) => vec![line("Renban", "#E080E0")],
        Rule::Whisper { difference, .. } if *difference == side.div_ceil(2) => {
            vec![line("German Whispers", "#60D060")]
        }
        Rule::Whisper { .. } => vec![line("Dutch Whispers", "#FFA030")],
        Rule::Entropic(_) => vec![line("Entropic Line", "#FFC8A0")],
        Rule::Modular { .. } => vec![line("Modular Line", "#30B0B0")],
        Rule::RegionSum(_) => vec![line("Region Sum Line", "#40C0FF")],
        Rule::Nabner(_) => vec![line("Nabner", "#D0C060")],
        Rule::Zipper(_) => vec![line("Zipper Line", "#C0A8F0")],
        Rule::SlowThermometer(_) => {
            let (name, colour) = ("Slow Thermometer", "#7098E8");
            vec![line(name, colour), circle(name, colour, 0)]
        }
        Rule::DoubleArrow(cells) => {
            let (name, colour) = ("Double Arrow", "#C05090");
            vec![line(name, colour), circle(name, colour, 0), circle(name, colour, cells.len() - 1)]
        }
        Rule::RowIndexer(_) => vec![cage("Row Indexer", "#70C070")],
        Rule::ColumnIndexer(_) => vec![cage("Column Indexer", "#D07070")],
        Rule::XSum { .. } => clue("X Sum", "◯"),
        Rule::Skyscraper { .. } => clue("Skyscraper", "▯"),
        _ => Vec::new(),
    }
}
