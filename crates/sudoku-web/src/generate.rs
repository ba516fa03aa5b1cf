//! New puzzles, of the kinds that the page offers.

use sudoku_core::{Puzzle, Shape};
use sudoku_kit::formats::GridRule;
use sudoku_kit::generate::{Generator, Layout};

use crate::{Result, kit};

const SECONDS: u64 = 60;
/// The least and the greatest rating of each grade, as in the built-in sets.
const GRADES: [(&str, &str, &str); 3] =
    [("easy", "1.0", "1.5"), ("medium", "2.6", "5.4"), ("hard", "7.0", "9.0")];

pub(crate) fn kinds() -> Vec<&'static str> {
    let grades = GRADES.iter().map(|&(name, ..)| name);
    let rules = GridRule::NAMES.iter().map(|&(name, _)| name);
    grades.chain(["killer"]).chain(rules).collect()
}

pub(crate) fn puzzle(kind: &str, seed: u64) -> Result<Puzzle> {
    let classic = Generator::new(Shape::CLASSIC).with_layout(Layout::Rotate180);
    let latin = Generator::new(Shape::latin(Shape::CLASSIC.side())?);
    let grade = GRADES.iter().find(|&&(name, ..)| name == kind);
    let generator = match (kind, grade) {
        (_, Some((_, easiest, hardest))) => classic.with_rating(easiest.parse()?, Some(hardest.parse()?)),
        ("killer", _) => classic.with_cages(),
        ("samurai", _) => sudoku_kit::recipe::generator(None, None, &[kind])?.with_layout(Layout::Rotate180),
        ("latin", _) => latin,
        ("jigsaw", _) => latin.with_regions(),
        _ => classic.with_rules(kind.parse::<GridRule>()?.rules().to_vec()),
    };
    Ok(kit("auto", SECONDS)?.with_seed(seed).generate(&generator, 0)?.into_puzzle())
}
