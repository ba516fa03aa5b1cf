//! Each command honours a variant's rules, or refuses it.

use serde_json::json;

use crate::support::*;

/// The first two cells are 1 and 2 in some order, which holds for a sixth of the 288 grids.
const CAGED: &str = ".Shape~4x4.Cage~3~R1C1~R1C2";

#[test]
fn verify_names_the_broken_rule() {
    assert_eq!(sudoku(&format!("verify {CAGED} {SMALL_SOLUTION}"), "").0, "ok\n");
    let (out, _, status) = sudoku(&format!("verify {CAGED} 3421124321344312"), "");
    assert!(status == 1 && out.contains("cage") && out.contains("r1c1"), "{out}");
}

#[test]
fn counting_listing_and_the_posterior_keep_the_rules() {
    assert_eq!(sudoku("count", CAGED).0, "48\n");
    let all = sudoku("solve --all", CAGED).0;
    assert_eq!(all.lines().filter(|line| line.starts_with("12") || line.starts_with("21")).count(), 48);
    assert_eq!(object("posterior", CAGED)["cells"][0], json!([0.5, 0.5, 0.0, 0.0]));
    assert!(
        sudoku("posterior --candidates --format line", CAGED).0.starts_with("12 12 34 34 34 34 12 12 1234")
    );
    // This one has far too many solutions to list.
    let large = object("posterior --candidates", ".Cage~4~R1C1~R1C2");
    assert_eq!((&large["status"], &large["candidates"][0]), (&json!("exact"), &json!([1, 3])));
    assert_eq!(sudoku("posterior --candidates", UNSOLVABLE).0, "unsolvable\n");
}

#[test]
fn an_export_holds_the_rules() {
    for format in ["dimacs", "lp", "mps"] {
        let (model, _, status) = sudoku(&format!("export --to {format}"), CAGED);
        let other_sum = sudoku(&format!("export --to {format}"), &CAGED.replace("~3~", "~4~")).0;
        assert!(status == 0 && model != other_sum, "{format}");
    }
}

#[test]
fn what_is_classic_only_refuses_by_name() {
    for command in ["canonical", "solve --backend simd"] {
        let (out, messages, status) = sudoku(command, ".Cage~3~R1C1~R1C2");
        assert!(out == "unsupported\n" && messages.contains("cage") && status == 2, "{command}: {messages}");
    }
}

#[test]
fn a_step_in_a_variant_marks_its_rule() {
    use sudoku_kit::{Kit, read};
    let puzzle = read(".Cage~3~R4C1~R4C2").unwrap();
    let hint = Kit::new().hint(&puzzle).unwrap();
    let step = hint.steps().next().unwrap();
    assert!(
        step.to_json().contains(r#""area":["r4c1","r4c2"]"#) && step.to_json().contains(r#""rules":[0]"#)
    );
    assert_eq!(step.drawing().to_string().matches(r#"class="area""#).count(), 2);
    assert_eq!(sudoku("generate --technique contradiction", "").2, 2);
}

#[test]
fn the_first_puzzles_of_the_variant_sets_are_explained_to_their_solutions() {
    use sudoku_kit::{Budget, Kit, logic, read};
    for set in ["diagonal", "jigsaw", "killer"] {
        let text =
            std::fs::read_to_string(format!("{}/datasets/{set}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for line in text.lines().filter(|line| !line.starts_with('#')).take(5) {
            let (puzzle, mut kit) = (read(line).unwrap(), Kit::new());
            let solution = kit.solve(&puzzle).unwrap();
            let logic = logic::Logic::new().assuming_unique(true);
            let explanation = logic.explain(&puzzle, &Budget::unlimited().start());
            assert_eq!(Some(explanation.position().values()), solution.grid(), "{line}");
        }
    }
}

#[test]
fn minimize_prints_the_rules() {
    let full: String = (0..)
        .zip(SMALL_SOLUTION.chars())
        .map(|(i, d)| format!(".~R{}C{}_{d}", i / 4 + 1, i % 4 + 1))
        .collect();
    let minimal = sudoku("minimize", &format!("{CAGED}{full}")).0;
    assert!(minimal.starts_with(CAGED) && minimal.matches('_').count() < 6, "{minimal}");
    assert_eq!(sudoku("solve --all", &minimal).0.trim(), SMALL_SOLUTION);
}

#[test]
fn backends_shows_the_rules_that_each_takes() {
    assert!(sudoku("backends simd", "").0.contains("rules: classic only"));
    assert!(sudoku("backends dlx", "").0.contains("rules: cages"));
    assert!(sudoku("backends sat", "").0.contains("rules: all"));
}

/// A caller that gets no error and no panic must get an answer that the cage has shaped.
#[test]
fn every_function_that_takes_a_puzzle_honours_the_rules_or_refuses() {
    use std::panic::catch_unwind;

    use sudoku_kit::bench::{Campaign, Report, Task};
    use sudoku_kit::*;

    // Without its cage, this has more than one solution.
    let puzzle = read(".Shape~4x4.Cage~5~R1C1~R4C4.~R1C1_1.~R2C3_2.~R3C2_3").unwrap();
    let bare = Puzzle::new(puzzle.givens().clone());
    let solution: Grid = SMALL_SOLUTION.parse().unwrap();
    let mut kit = Kit::new();
    let mut others = Vec::new();
    let listing = kit.solver().enumerate(&bare, 100, |grid| {
        others.extend(Some(grid.clone()).filter(|grid| *grid != solution));
        std::ops::ControlFlow::Continue(())
    });
    listing.unwrap();
    let other = &others[0];

    let mut registry = registry();
    registry.register(crate::released_program::factory());
    for factory in registry.factories() {
        let name = factory.name();
        let mut solver = registry.solver(name).unwrap();
        let is_taken = solver.capabilities().takes(&puzzle);
        let batch = std::slice::from_ref(&puzzle);
        let solved = [
            solver.solve(&puzzle).map(|outcome| outcome.solution().cloned()),
            solver.solve_batch(batch).remove(0).map(|outcome| outcome.solution().cloned()),
            solver.trace(&puzzle, Goal::Solve, |_| ()).map(|report| report.solution().cloned()),
        ];
        for answer in solved {
            assert_eq!(answer.ok(), is_taken.then(|| Some(solution.clone())), "{name}");
        }
        let counted = (is_taken && solver.capabilities().can_count()).then_some(Count::Exact(1));
        assert_eq!(solver.count(&puzzle, 9).ok(), counted, "{name}");
        assert_eq!(solver.count_batch(batch, 9).remove(0).ok(), counted, "{name}");
        assert!(name != "plain" || !is_taken);
    }
    let campaign =
        Campaign::new(registry, Task::Solve).with_backend("csp").unwrap().with_backend("plain").unwrap();
    let campaign = campaign.with_set("caged", vec![puzzle.clone()]);
    let mut results = campaign.start();
    campaign.run(&mut results, |_, _| Ok(())).unwrap();
    let rows = Report::new(results).puzzles_csv();
    assert!(rows.contains("caged,csp,1,solved") && rows.contains("caged,plain,1,unsupported"), "{rows}");

    assert_eq!(kit.solve(&puzzle).unwrap().grid(), Some(&solution));
    assert_eq!(kit.trace(&puzzle, |_| ()).unwrap().grid(), Some(&solution));
    assert_eq!(kit.count(&puzzle, 9).unwrap().count(), Count::Exact(1));
    assert_eq!(kit.posterior(&puzzle, None).unwrap().describe_count(), "1 solution (exact)");
    assert_eq!(kit.candidates(&puzzle).unwrap().words().concat(), SMALL_SOLUTION);
    assert_eq!(kit.check(&puzzle, other).unwrap().status(), Status::Wrong);
    assert_eq!(kit.minimize(&puzzle).unwrap().puzzle().unwrap().rules(), puzzle.rules());
    assert!(verify(&puzzle, other).fault().unwrap().contains("cage") && puzzle.verify(other).is_err());
    assert_ne!(draw::Drawing::new(&puzzle).to_string(), draw::Drawing::new(&bare).to_string());
    for &(name, format) in formats::Format::NAMES {
        let write = |puzzle| format.write(puzzle, formats::Symbols::default()).ok();
        assert!(write(&puzzle).is_none() || write(&puzzle) != write(&bare), "{name}");
    }
    for name in ["dimacs", "lp", "mps", "dlx", "graph"] {
        let write = |puzzle| {
            let mut model = Vec::new();
            name.parse::<export::Format>().unwrap().write(puzzle, &mut model).ok().map(|()| model)
        };
        assert_ne!(write(&puzzle), write(&bare), "{name}");
    }

    assert_eq!(kit.explain(&puzzle).unwrap().grid(), Some(&solution));
    assert!(kit.rate(&puzzle).is_ok_and(|it| it.grade().is_none() && it.profile().is_some()));
    assert!(canonical(&read(".AntiKing").unwrap()).is_err());
    let watch = Budget::unlimited().start();
    assert_eq!(logic::rate(&puzzle, &watch).err(), Some(Reason::Unsupported));
    assert_eq!(logic::rate_up_to(&puzzle, "9".parse().unwrap(), &watch).err(), Some(Reason::Unsupported));
    // These were released with no way to return an error.
    assert!(catch_unwind(|| Cover::full(&puzzle)).is_err());
    assert!(catch_unwind(|| Cover::reduced(&puzzle)).is_err());
    assert!(catch_unwind(|| Symmetry::random(puzzle.shape(), &mut Rng::new(0)).apply(&puzzle)).is_err());
}
