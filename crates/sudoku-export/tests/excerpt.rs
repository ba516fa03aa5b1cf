//! The parts of the models, against the whole models that the formats write.

#![cfg(feature = "excerpt")]

use std::collections::BTreeSet;

use sudoku_core::{Puzzle, conformance};
use sudoku_export::Format;
use sudoku_export::excerpt::{Excerpt, Focus, Part};

fn written(format: Format, puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    format.write(puzzle, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn parts(puzzle: &Puzzle) -> impl Iterator<Item = Part<'_>> {
    let houses = puzzle.board().houses().into_iter().map(|(house, _)| Focus::House(house));
    let cells = (0..puzzle.shape().cell_count()).map(Focus::Cell);
    let rules = (0..puzzle.rules().len()).map(Focus::Rule);
    cells.chain(houses).chain(rules).map(|focus| Part::new(puzzle, focus).unwrap())
}

#[test]
fn the_parts_make_up_the_whole() {
    let variant = ".Shape~4x4.Cage~7~R1C1~R2C2~R2C3.WhiteDot~R3C1~R3C2.Arrow~R4C4~R3C4~R3C3.~R4C1_1";
    for puzzle in ["1.....2..3.....4".parse().unwrap(), Puzzle::from_iss(variant).unwrap()] {
        let all =
            |model: fn(&Part) -> Excerpt| BTreeSet::from_iter(parts(&puzzle).flat_map(|it| model(&it).lines));
        let dimacs = written("dimacs".parse().unwrap(), &puzzle);
        let clauses = BTreeSet::from_iter(dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])));
        assert_eq!(all(|part| part.clauses().unwrap()).len(), clauses.len());

        let lp = written(Format::ReducedLp, &puzzle).replace("\n  ", " ").replace(":  ", ": ");
        let rows = lp.lines().filter(|line| line.contains(": ") && line.contains("= "));
        let rows = BTreeSet::from_iter(rows.map(|row| row.trim().replace("<=", "≤")));
        assert_eq!(all(|part| part.rows().unwrap()), rows);
    }
}

#[test]
fn a_rule_has_only_its_own_lines() {
    let puzzle = Puzzle::from_iss(".Shape~4x4.Cage~5~R1C1~R1C2.Cage~3~R4C3~R4C4").unwrap();
    let part = Part::new(&puzzle, Focus::Rule(0)).unwrap();
    let [clauses, rows, options] = [part.clauses(), part.rows(), part.options()].map(|it| it.unwrap().lines);
    assert_eq!(clauses[0], "k1is14 ∨ k1is23");
    assert!(clauses.contains(&"¬k1is14 ∨ k1has4".into()), "{clauses:?}");
    assert_eq!(rows.len(), 1);
    assert!(options.contains(&"k1is23: k1d1 k1d4 k1".into()), "{options:?}");
    assert!(
        [clauses, rows, options].concat().iter().all(|line| !line.contains("r4") && !line.contains("k2"))
    );
    assert!(part.edges().is_err());
}

#[test]
fn the_sizes_of_an_empty_grid_are_the_known_ones() {
    let puzzle = ".".repeat(81).parse().unwrap();
    let part = Part::new(&puzzle, Focus::Cell(0)).unwrap();
    let sizes =
        [part.clauses(), part.rows(), part.options(), part.edges()].map(|it| it.unwrap().size.map(|it| it.0));
    assert_eq!(sizes, [[729, 10_530], [729, 324], [324, 729], [81, 810]]);
}

#[test]
fn every_rule_has_an_excerpt_of_the_formula_that_is_written() {
    for (puzzle, _) in conformance::loose_variants(1) {
        let part = Part::new(&puzzle, Focus::Rule(0)).unwrap();
        let [(variables, _), (clauses, _)] = part.clauses().unwrap().size;
        let header = format!("\np cnf {variables} {clauses}\n");
        assert!(written("dimacs".parse().unwrap(), &puzzle).contains(&header), "{puzzle}");
        assert!(
            part.rows().is_ok()
                && part.options().is_ok() == sudoku_dlx::factory().capabilities().takes(&puzzle)
        );
    }
}
