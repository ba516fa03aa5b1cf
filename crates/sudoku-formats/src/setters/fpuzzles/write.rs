//! Writes f-puzzles JSON.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sudoku_core::{Edge, Error, ErrorKind, Grid, Lane, Puzzle, Rule, Shape};

use super::{SWITCHES, drawings, usual_region};

pub(crate) fn link(puzzle: &Puzzle) -> Result<String, Error> {
    Ok(format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json(puzzle)?.as_str())))
}

/// A link that opens a puzzle in SudokuPad, with its title, author and written rules, and with a solution by which to
/// check a player's grid. It takes the rules that f-puzzles has.
pub fn sudokupad_link(puzzle: &Puzzle, solution: Option<&Grid>) -> Result<String, Error> {
    let mut object = object(puzzle)?;
    if let Some(solution) = solution {
        object["solution"] = solution.values().collect();
    }
    let packed = lz_str::compress_to_base64(object.to_string().as_str());
    Ok(format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&packed, NON_ALPHANUMERIC)))
}

pub(crate) fn json(puzzle: &Puzzle) -> Result<String, Error> {
    Ok(object(puzzle)?.to_string())
}

fn object(puzzle: &Puzzle) -> Result<Value, Error> {
    let shape = puzzle.shape();
    if shape.side() > Shape::MAX_VARIANT_SIDE {
        return Err(cannot_say("a side above 16"));
    }
    if !shape.is_regular() {
        return Err(cannot_say("any board but one square grid of the digits from 1, with no extra cells"));
    }
    let cells: Vec<Value> =
        (0..shape.cell_count()).map(|cell| grid_cell(puzzle, cell)).collect::<Result<_, _>>()?;
    let mut object = json!({ "size": shape.side(), "grid": cells.chunks(shape.side()).collect::<Vec<_>>() });
    let has_dots =
        puzzle.rules().iter().any(|rule| matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. }));
    let caption = puzzle.caption();
    for (key, text) in
        [("title", caption.title()), ("author", caption.author()), ("ruleset", caption.rules())]
    {
        if let Some(text) = text {
            object[key] = text.into();
        }
    }
    for rule in puzzle.rules() {
        if let Some(what) = misread(rule, puzzle) {
            return Err(cannot_say(what));
        }
        // Its non-consecutive rule spares the pairs with a dot, so it is ours only where there is none.
        let rule = if *rule == Rule::NonConsecutive && !has_dots { &Rule::AllDifferencesShown } else { rule };
        match SWITCHES.iter().find(|(_, known)| known == rule) {
            Some((key, _)) => object[key] = true.into(),
            None => {
                for (key, item) in items(rule, shape)? {
                    for (key, drawing) in drawings::of(rule, &item, shape.side()) {
                        append(&mut object[key], drawing);
                    }
                    append(&mut object[key], item);
                }
            }
        }
    }
    Ok(object)
}

fn append(list: &mut Value, item: Value) {
    match list.as_array_mut() {
        Some(items) => items.push(item),
        None => *list = json!([item]),
    }
}

/// What the rule is, if the format has a key for it whose readers would ignore it or take it otherwise.
fn misread(rule: &Rule, puzzle: &Puzzle) -> Option<&'static str> {
    let side = puzzle.shape().side();
    let has = |is_wanted: &dyn Fn(&Rule) -> bool| puzzle.rules().iter().any(is_wanted);
    let has_region = |cell: &usize| {
        puzzle.shape().has_boxes() || has(&|rule| matches!(rule, Rule::Region(cells) if cells.contains(cell)))
    };
    let is_german_or_dutch =
        |difference: usize| (side.div_ceil(2) - 1..=side.div_ceil(2)).contains(&difference);
    let repeats = |line: &[usize]| (1..line.len()).any(|index| line[..index].contains(&line[index]));
    Some(match rule {
        Rule::Modular { modulus, .. } if *modulus != 3 => "a modular line whose modulus is not 3",
        Rule::Whisper { difference, .. } if !is_german_or_dutch(*difference) => {
            "a whisper that is neither German nor Dutch"
        }
        Rule::Renban(line) | Rule::Nabner(line) if repeats(line) => {
            "a renban or a nabner that visits a cell twice"
        }
        Rule::RegionSum(line) if !line.iter().all(has_region) => "a region sum outside the regions",
        Rule::LittleKiller { sum: 0, .. } => "a little killer of 0",
        Rule::Arrow { bulb, .. } if bulb.len() > 1 && side > 9 => "a pill above side 9",
        Rule::AllRatiosShown if has(&|rule| matches!(rule, Rule::Ratio { ratio, .. } if *ratio != 2)) => {
            "that all black dots are shown, beside one whose ratio is not 2"
        }
        _ => return None,
    })
}

fn cannot_say(what: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("f-puzzles cannot say {what}"))
}

fn grid_cell(puzzle: &Puzzle, cell: usize) -> Result<Value, Error> {
    let shape = puzzle.shape();
    let allowed = puzzle.allowed(cell);
    let mut object = match puzzle.givens().get(cell) {
        Some(digit) => json!({ "value": digit, "given": true }),
        None if allowed.is_empty() => return Err(cannot_say("a cell without a candidate")),
        None if allowed == shape.digits() => json!({}),
        None => json!({ "givenPencilMarks": allowed.iter().collect::<Vec<_>>() }),
    };
    let region = if shape.has_boxes() {
        shape.houses().skip(2 * shape.side()).position(|house| house.contains(&cell))
    } else {
        let mut regions = puzzle.rules().iter().filter(|rule| matches!(rule, Rule::Region(_)));
        regions.position(|rule| matches!(rule, Rule::Region(cells) if cells.contains(&cell)))
    };
    if region != Some(usual_region(shape.side(), cell)) {
        object["region"] = json!(region);
    }
    Ok(object)
}

/// The items that say a rule, each with the key of its list.
fn items(rule: &Rule, shape: Shape) -> Result<Vec<(&'static str, Value)>, Error> {
    let side = shape.side();
    let name = |cell: usize| shape.cell_name(cell).to_uppercase();
    let names = |cells: &[usize]| -> Vec<String> { cells.iter().map(|&cell| name(cell)).collect() };
    let along = |line: &[usize]| json!({ "lines": [names(line)] });
    let valued = |cells: &[usize], value: Option<usize>| match value {
        Some(value) => json!({ "cells": names(cells), "value": value.to_string() }),
        None => json!({ "cells": names(cells) }),
    };
    let outside =
        |lane: &Lane, value: &usize| json!({ "cell": beside(*lane, side), "value": value.to_string() });
    let item = match rule {
        Rule::Region(_) if !shape.has_boxes() => return Ok(Vec::new()),
        Rule::Region(_) | Rule::Windoku | Rule::AllDifferent(_) => {
            return Ok(rule
                .distinct_sets(shape)
                .iter()
                .map(|cells| ("extraregion", valued(cells, None)))
                .collect());
        }
        Rule::Odd(cell) => ("odd", json!({ "cell": name(*cell) })),
        Rule::Even(cell) => ("even", json!({ "cell": name(*cell) })),
        Rule::Maximum(cell) => ("maximum", json!({ "cell": name(*cell) })),
        Rule::Minimum(cell) => ("minimum", json!({ "cell": name(*cell) })),
        Rule::Cage { sum, cells } => ("killercage", valued(cells, *sum)),
        Rule::LittleKiller { sum, cells } => {
            ("littlekillersum", little_killer(valued(cells, Some(*sum)), cells, side))
        }
        Rule::Arrow { bulb, line } if bulb.is_sorted() => {
            let distance = |cell: &usize| {
                (cell / side).abs_diff(line[0] / side) + (cell % side).abs_diff(line[0] % side)
            };
            let shaft: Vec<usize> =
                bulb.iter().copied().min_by_key(distance).into_iter().chain(line.iter().copied()).collect();
            ("arrow", json!({ "cells": names(bulb), "lines": [names(&shaft)] }))
        }
        Rule::DoubleArrow(line) => ("doublearrow", along(line)),
        Rule::RegionSum(line) => ("regionsumline", along(line)),
        Rule::Zipper(line) => ("zipperline", along(line)),
        Rule::Thermometer(line) => ("thermometer", along(line)),
        Rule::SlowThermometer(line) => ("slowthermometer", along(line)),
        Rule::Palindrome(line) => ("palindrome", along(line)),
        Rule::Renban(line) => ("renban", along(line)),
        Rule::Nabner(line) => ("nabner", along(line)),
        Rule::Entropic(line) => ("entropicline", along(line)),
        Rule::Between(line) => ("betweenline", along(line)),
        Rule::Whisper { difference, line } => {
            ("whispers", json!({ "lines": [names(line)], "value": difference.to_string() }))
        }
        Rule::Modular { modulus, line } => {
            ("modularline", json!({ "lines": [names(line)], "value": modulus.to_string() }))
        }
        Rule::Clone { cells, copy } => ("clone", json!({ "cells": names(cells), "cloneCells": names(copy) })),
        Rule::Difference { difference, cells } => {
            ("difference", valued(cells, Some(*difference).filter(|&difference| difference != 1)))
        }
        Rule::Ratio { ratio, cells } => ("ratio", valued(cells, Some(*ratio).filter(|&ratio| ratio != 2))),
        Rule::Xv { sum, cells } => {
            ("xv", json!({ "cells": names(cells), "value": if *sum == 10 { "X" } else { "V" } }))
        }
        Rule::AllRatiosShown => ("negative", json!("ratio")),
        Rule::AllXvShown => ("negative", json!("xv")),
        Rule::Quadruple { top_left, digits } => {
            let cells = [0, 1, side, side + 1].map(|step| top_left + step);
            ("quadruple", json!({ "cells": names(&cells), "values": digits }))
        }
        Rule::ColumnIndexer(cell) => ("columnindexer", valued(&[*cell], None)),
        Rule::RowIndexer(cell) => ("rowindexer", valued(&[*cell], None)),
        Rule::Sandwich { sum, lane } => ("sandwichsum", outside(lane, sum)),
        Rule::XSum { sum, lane } => ("xsum", outside(lane, sum)),
        Rule::Skyscraper { visible, lane } => ("skyscraper", outside(lane, visible)),
        Rule::NonConsecutive => return Err(cannot_say("the rule non-consecutive together with dots")),
        _ => return Err(cannot_say(&format!("the rule {}", rule.name()))),
    };
    Ok(vec![item])
}

fn beside(lane: Lane, side: usize) -> String {
    let number = lane.index() + 1;
    match lane.edge() {
        Edge::Left => format!("R{number}C0"),
        Edge::Right => format!("R{number}C{}", side + 1),
        Edge::Top => format!("R0C{number}"),
        Edge::Bottom => format!("R{}C{number}", side + 1),
    }
}

/// Adds where the clue stands and which way it points. That of a lone corner cell points across the corner.
fn little_killer(mut item: Value, cells: &[usize], side: usize) -> Value {
    let (row, column) = (cells[0] / side, cells[0] % side);
    let is_down = cells.get(1).map_or(row > 0, |next| next / side > row);
    let is_right = cells.get(1).map_or(column == 0, |next| next % side > column);
    let before = |index: usize, is_forward: bool| if is_forward { index } else { index + 2 };
    item["cell"] = format!("R{}C{}", before(row, is_down), before(column, is_right)).into();
    item["direction"] =
        format!("{}{}", if is_down { 'D' } else { 'U' }, if is_right { 'R' } else { 'L' }).into();
    item
}
