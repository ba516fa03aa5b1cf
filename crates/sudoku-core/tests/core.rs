//! The core by itself, and that the conformance suite catches backends that are wrong.

use sudoku_core::conformance::{check, planted};
use sudoku_core::*;

#[test]
fn shapes_have_their_boxes_houses_and_peers() {
    let boxes = [4, 6, 8, 9, 12, 16, 25, 36, 64].map(|side| Shape::from_side(side).unwrap().to_string());
    assert_eq!(boxes, ["2x2", "2x3", "2x4", "3x3", "3x4", "4x4", "5x5", "6x6", "8x8"]);
    assert!([0, 1, 2, 3, 5, 7, 65, usize::MAX].iter().all(|&side| Shape::from_side(side).is_err()));
    assert!(Shape::new(usize::MAX, 2).is_err() && "3".parse::<Shape>().is_err());
    assert_eq!(Shape::new(2, 3).unwrap().house(13), [3, 4, 5, 9, 10, 11]);
    assert_eq!(Shape::new(3, 2).unwrap().house(13), [2, 3, 8, 9, 14, 15]);
    assert!((0..81).all(|cell| Shape::CLASSIC.peers(cell).len() == 20));
}

#[test]
fn verification_names_the_first_fault() {
    let puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let fault = |line: &str| puzzle.verify(&line.parse().unwrap()).unwrap_err().to_string();
    assert_eq!(fault("12433421431221.4"), "r4c3 is blank");
    assert_eq!(fault("2143342143122134"), "the given 1 at r1c1 was changed to 2");
    assert_eq!(fault("1243342143121234"), "column 1 holds 1 twice, at r1c1 and r4c1");
    assert_eq!(fault(&".".repeat(36)), "the solution is 6x6, the puzzle 4x4");
}

fn marked(shape: Shape, rng: &mut Rng) -> (Puzzle, Grid) {
    let (puzzle, solution) = planted(shape, 0.4, rng);
    (Puzzle::from_pencilmarks(shape, puzzle.candidates()).unwrap(), solution)
}

#[test]
fn symmetries_keep_solutions_and_lines_read_back() {
    let mut rng = Rng::new(3);
    for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (4, 4), (3, 9), (6, 6)] {
        let shape = Shape::new(height, width).unwrap();
        for (puzzle, solution) in [planted(shape, 0.4, &mut rng), marked(shape, &mut rng)] {
            let symmetry = Symmetry::random(shape, &mut rng);
            let image = symmetry.apply(&puzzle);
            assert_eq!(image.verify(&symmetry.apply_to_grid(&solution)), Ok(()));
            assert_eq!(symmetry.inverse().apply(&image), puzzle);
            assert!(height > width || puzzle.to_string().parse::<Puzzle>() == Ok(puzzle));
        }
    }
}

#[test]
fn a_solution_covers_each_constraint_once() {
    let (puzzle, solution) = marked(Shape::new(3, 2).unwrap(), &mut Rng::new(1));
    for cover in [Cover::full(&puzzle), Cover::reduced(&puzzle)] {
        let is_chosen = |&option: &usize| {
            solution.get(cover.options()[option].cell()) == Some(cover.options()[option].digit())
        };
        assert!((0..cover.constraints().len()).all(|constraint| {
            cover.options_of(constraint).iter().filter(|option| is_chosen(option)).count() == 1
        }));
        assert!(cover.fixed().iter().all(|(option, value)| is_chosen(option) == *value));
        assert_eq!(cover.decode((0..cover.options().len()).filter(is_chosen)), solution);
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_checks() {
    let puzzle = marked(Shape::new(3, 2).unwrap(), &mut Rng::new(1)).0;
    assert_eq!(serde_json::from_str::<Puzzle>(&serde_json::to_string(&puzzle).unwrap()).unwrap(), puzzle);
    assert!(serde_json::from_str::<Grid>(&format!(r#"{{"shape": "2x2", "cells": {:?}}}"#, [5; 16])).is_err());
}

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    IgnoresPencilmarks,
    RepeatsSolutions,
    StopsAtOne,
    CallsHaltExhausted,
}

struct Plain(Flaw);

impl Plain {
    fn fill(&self, puzzle: &Puzzle, grid: &mut Grid, search: &mut Search) -> Result<bool, Halt> {
        let Some(cell) = grid.values().position(|value| value == 0) else {
            (0..1 + usize::from(self.0 == Flaw::RepeatsSolutions)).try_for_each(|_| search.found(grid))?;
            return Ok(self.0 == Flaw::StopsAtOne);
        };
        let allowed =
            if self.0 == Flaw::IgnoresPencilmarks { puzzle.shape().digits() } else { puzzle.allowed(cell) };
        for digit in
            (allowed - puzzle.shape().peers(cell).iter().filter_map(|&peer| grid.get(peer)).collect()).iter()
        {
            search.step()?;
            grid.set(cell, digit);
            if self.fill(puzzle, grid, search)? {
                return Ok(true);
            }
        }
        grid.clear(cell);
        Ok(false)
    }
}

impl Backend for Plain {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete().with_sides(4..=9).with_step("a digit")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        match self.fill(puzzle, &mut puzzle.givens().clone(), search) {
            Err(halt) if self.0 != Flaw::CallsHaltExhausted => Err(halt),
            _ => Ok(End::Exhausted),
        }
    }
}

fn factory() -> Factory {
    let flaws = [
        ("none", Flaw::None),
        ("marks", Flaw::IgnoresPencilmarks),
        ("repeats", Flaw::RepeatsSolutions),
        ("one", Flaw::StopsAtOne),
        ("halt", Flaw::CallsHaltExhausted),
    ];
    Factory::new("plain", "", move |options| Plain(options.choice("flaw", &flaws, "")))
}

#[test]
fn the_suite_passes_a_sound_backend_and_fails_each_flawed_one() {
    check(&factory(), "plain").unwrap();
    for flaw in ["marks", "repeats", "one", "halt"] {
        assert_eq!(
            check(&factory(), &format!("plain:flaw={flaw}")).unwrap_err().kind(),
            ErrorKind::Failed,
            "{flaw}"
        );
    }
}

#[test]
fn an_incomplete_backend_never_proves_unsolvability() {
    struct Boastful;
    impl Backend for Boastful {
        fn capabilities(&self) -> Capabilities {
            Capabilities::incomplete()
        }
        fn search(&mut self, _: &Puzzle, _: &mut Search) -> Result<End, Halt> {
            Ok(End::Exhausted)
        }
    }
    let (mut solver, puzzle) = (Solver::new(Boastful), "1.....2..3.....4".parse::<Puzzle>().unwrap());
    assert_eq!(solver.solve(&puzzle), Ok(Outcome::Unknown(Reason::GaveUp)));
    assert_eq!(solver.solve_batch(std::slice::from_ref(&puzzle)), [Ok(Outcome::Unknown(Reason::GaveUp))]);
    assert!(solver.count(&puzzle, 2).unwrap_err().to_string().contains("incomplete"));
}

#[test]
fn a_bad_spec_says_what_would_do() {
    let mut registry = Registry::new();
    registry.register(factory());
    registry.register_absent("fancy", "fancy");
    let message = |spec: &str| registry.solver(spec).unwrap_err().to_string();
    assert!(message("plian").contains("did you mean `plain`?"));
    assert!(message("plain:flaws=none").contains("did you mean `flaw`?"));
    assert!(message("plain:flaw=repeat").contains("did you mean `repeats`?"));
    assert!(message("fancy").contains("turn on the feature `fancy`"));
    assert!(message("plain:flaw").contains("OPTION=VALUE"));
    assert!(message("plain:flaw=one,flaw=one").contains("twice"));
    assert!(
        Spec::sweep(&format!("a:{}", (0..13).map(|n| format!("o{n}=1|2,")).collect::<String>())).is_err()
    );
}

#[test]
fn an_attempt_that_runs_out_leaves_no_solution_counted_or_shown_twice() {
    /// Finds the one solution and then needs 1,000 steps, of which its first try is allowed 100 a solution.
    struct Twice;
    impl Backend for Twice {
        fn capabilities(&self) -> Capabilities {
            Capabilities::complete()
        }
        fn search(&mut self, _: &Puzzle, search: &mut Search) -> Result<End, Halt> {
            let work = |search: &mut Search| {
                search.add("tries", 1);
                search.found(&"1243342143122134".parse()?)?;
                (0..1000).try_for_each(|_| search.step()).map(|()| End::Exhausted)
            };
            search.attempt(100, work).unwrap_or_else(|| work(search))
        }
    }
    let (mut solver, puzzle) = (Solver::new(Twice), "1.....2..3.....4".parse::<Puzzle>().unwrap());
    let summary = |report: Report| (report.count(), report.stats().counters().collect::<Vec<_>>());
    let counted = solver.run(&puzzle, Goal::Count(5)).unwrap();
    assert_eq!(summary(counted), (Count::Exact(1), vec![("tries", 2)]));
    let listed = solver.enumerate(&puzzle, 5, |_| std::ops::ControlFlow::Continue(())).unwrap();
    assert_eq!(summary(listed), (Count::Exact(1), vec![("tries", 1)]));
}

#[test]
fn the_batch_forms_answer_in_order() {
    let puzzles =
        ["1.....2..3.....4", "11..............", "1.....2........."].map(|line| line.parse().unwrap());
    let mut solver = factory().solver("plain").unwrap();
    assert_eq!(solver.is_unique_batch(&puzzles), [Ok(Some(true)), Ok(Some(false)), Ok(Some(false))]);
    let mut seen = Vec::new();
    solver.enumerate_batch(&puzzles, 2, |index, _| {
        seen.push(index);
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(seen, [0, 2, 2]);
}

#[test]
fn a_batch_reports_refused_and_dropped_puzzles_in_their_places() {
    /// Drops its first job, finishes the second, and takes no more.
    struct Careless;
    impl Backend for Careless {
        fn capabilities(&self) -> Capabilities {
            Capabilities::complete().without_pencilmarks()
        }
        fn search(&mut self, _: &Puzzle, _: &mut Search) -> Result<End, Halt> {
            Ok(End::Exhausted)
        }
        fn search_batch(&mut self, batch: &mut Batch) {
            let (_dropped, job) = (batch.take(), batch.take().unwrap());
            batch.finish(job, Ok(End::Exhausted));
        }
    }
    let plain: Puzzle = "1.....2..3.....4".parse().unwrap();
    let marked = Puzzle::from_pencilmarks(plain.shape(), plain.candidates()).unwrap();
    let results = Solver::new(Careless).solve_batch(&[plain.clone(), marked, plain.clone(), plain]);
    let kinds: Vec<_> = results.iter().map(|result| result.as_ref().err().map(Error::kind)).collect();
    assert_eq!(kinds, [Some(ErrorKind::Failed), Some(ErrorKind::Unsupported), None, Some(ErrorKind::Failed)]);
}
