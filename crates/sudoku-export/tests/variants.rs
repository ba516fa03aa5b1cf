//! Exact cover and colouring say exactly the rules that make cells differ, and refuse the others.

use std::collections::HashSet;

use sudoku_core::{ErrorKind, Puzzle, RuleClass, conformance};
use sudoku_export::Format;

fn text(format: Format, puzzle: &Puzzle) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    format.write(puzzle, &mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap())
}

/// The exact covers of the `primary` items by these options, each with an option a line.
fn covers(primary: &[&str], options: &[HashSet<&str>]) -> Vec<String> {
    let holders = |item: &str| options.iter().filter(|option| option.contains(item)).collect::<Vec<_>>();
    let Some(fewest) = primary.iter().map(|item| holders(item)).min_by_key(Vec::len) else {
        return vec![String::new()];
    };
    let with = |chosen: &HashSet<&str>| {
        let items: Vec<&str> = primary.iter().copied().filter(|item| !chosen.contains(item)).collect();
        let rest: Vec<_> = options.iter().filter(|option| option.is_disjoint(chosen)).cloned().collect();
        let line = Vec::from_iter(chosen.iter().copied()).join(" ");
        covers(&items, &rest).into_iter().map(move |others| format!("{line}\n{others}"))
    };
    fewest.into_iter().flat_map(with).collect()
}

/// The ways to colour these cells. The palette and all other cells have their colours.
fn colourings(edges: &[Vec<usize>], colours: &mut [usize], cells: &[usize], side: usize) -> usize {
    let Some((&cell, rest)) = cells.split_first() else { return 1 };
    let mut count = 0;
    for colour in 1..=side {
        if edges[cell].iter().all(|&other| colours[other] != colour) {
            colours[cell] = colour;
            count += colourings(edges, colours, rest, side);
            colours[cell] = 0;
        }
    }
    count
}

#[test]
fn they_have_the_solutions_of_the_variant() {
    let mut irregular = 0;
    for (puzzle, solutions) in conformance::loose_variants(1) {
        if puzzle.shape().side() > 9 {
            continue;
        }
        let Ok(dlx) = text(Format::Dlx, &puzzle) else {
            assert!(puzzle.rule_class() > RuleClass::Distinct && text(Format::Graph, &puzzle).is_err());
            continue;
        };
        irregular += usize::from(!puzzle.shape().is_regular());
        let mut lines = dlx.lines().skip(1);
        let primary: Vec<&str> = lines.next().unwrap().split(' ').take_while(|&item| item != "|").collect();
        let options: Vec<_> = lines.map(|line| line.split(' ').collect()).collect();
        let covers = covers(&primary, &options);
        assert_eq!(covers.len(), solutions.len(), "{puzzle}");
        if let Some(listing) = covers.first() {
            let outcome = Format::Dlx.decode(&puzzle, listing).unwrap();
            assert!(solutions.contains(outcome.solution().unwrap()), "{puzzle}");
        }

        let (cells, side) = (puzzle.shape().cell_count(), puzzle.shape().side());
        let mut edges = vec![Vec::new(); cells + side];
        for edge in text(Format::Graph, &puzzle).unwrap().lines().filter_map(|line| line.strip_prefix("e ")) {
            let ends: Vec<usize> = edge.split(' ').map(|end| end.parse::<usize>().unwrap() - 1).collect();
            edges[ends[0]].push(ends[1]);
            edges[ends[1]].push(ends[0]);
        }
        let mut colours: Vec<usize> = vec![0; cells].into_iter().chain(1..=side).collect();
        assert_eq!(
            colourings(&edges, &mut colours, &Vec::from_iter(0..cells), side),
            solutions.len(),
            "{puzzle}"
        );
        if let Some(solution) = solutions.first() {
            let listing: String =
                solution.values().chain(1..=side).map(|colour| format!("{colour} ")).collect();
            assert_eq!(Format::Graph.decode(&puzzle, &listing).unwrap().solution(), Some(solution));
        }
    }
    assert!(irregular >= 6);
}

#[test]
fn names_have_the_values_and_the_extra_cells_of_the_board() {
    let puzzle = Puzzle::from_iss(".Shape~1x2~0-1.Var~A.AllDifferent~R1C2~VA").unwrap();
    assert!(text(Format::Lp, &puzzle).unwrap().contains(" x1: x1d0 + x1d1 = 1"));
    assert_eq!(Format::Lp.decode(&puzzle, "r1c1d0 1\nr1c2d1 1\nx1d0 1").unwrap().to_string(), "01 0");
    let error = Format::Lp.decode(&puzzle, "x2d0 1").unwrap_err();
    assert_eq!(error.to_string(), "line 1: a 1x2 puzzle has no digit 0 at x2");
}

#[test]
fn they_refuse_other_rules_by_name() {
    let puzzle = Puzzle::from_iss(".AntiKing.Thermo~R1C1~R1C2").unwrap();
    for format in [Format::Dlx, Format::Graph] {
        assert!(text(format, &puzzle).unwrap_err().to_string().contains("the rule thermometer"));
        assert_eq!(format.decode(&puzzle, "").unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
#[cfg(feature = "sat")]
fn dimacs_shows_a_model_counter_one_model_for_each_solution() {
    // Both branches hold for 11, so the formula itself may have more models than the three.
    let puzzle = Puzzle::from_iss(".Shape~1x2~2~Raw.Or.~R1C1_1.~R1C2_1.End").unwrap();
    let dimacs = text("dimacs".parse().unwrap(), &puzzle).unwrap();
    let numbers = |line: &str| -> Vec<i32> {
        line.split(' ').filter_map(|word| word.parse().ok()).filter(|&number| number != 0).collect()
    };
    let line = |start: &str| numbers(dimacs.lines().find(|line| line.starts_with(start)).unwrap());
    let clauses: Vec<_> = dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect();
    let is_true = |model: u32, literal: i32| (model >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
    let holds = |&model: &u32| clauses.iter().all(|clause| clause.iter().any(|&it| is_true(model, it)));
    let shown = |model| line("c p show").iter().map(|&it| is_true(model, it)).collect::<Vec<_>>();
    let projections: HashSet<_> = (0..1 << line("p cnf")[0]).filter(holds).map(shown).collect();
    assert_eq!(projections.len(), 3);
}

#[test]
fn minizinc_says_in_pairs_that_the_cells_of_a_choice_differ() {
    let choice = ".Or.AllDifferent~R1C1~R2C3~R3C2.AllDifferent~R4C4~R2C1~R1C3.End";
    let model = text(Format::MiniZinc, &Puzzle::from_iss(&format!(".Shape~4x4{choice}")).unwrap()).unwrap();
    assert!(model.contains("forall([r1c1 != r2c3, r1c1 != r3c2, r2c3 != r3c2])"), "{model}");
}
