//! The backend with every option, and inquiries.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use sudoku_core::{Budget, Goal, Origin, Puzzle, Rng, Shape, conformance};
use sudoku_lcg::{Answer, Assumption, Inquiry, factory};

#[test]
fn it_conforms() {
    conformance::check(&factory(), "lcg").unwrap();
    let others = "restarts=luby,place=off,causes=on,minimise=off,forget=off,block=0,locked=on,derive=off";
    let propagators = "cages=propagator,sums=propagator,automata=propagator,tallies=propagator";
    conformance::check(&factory(), &format!("lcg:{others},{propagators}")).unwrap();
}

#[test]
fn every_option_value_lists_the_same_solutions() {
    let cases = conformance::loose_variants(3);
    let mut specs = vec!["lcg:block=0".to_string(), "lcg:block=1000,decay=0.5".into()];
    for option in factory().options().iter().filter(|option| option.values().contains('|')) {
        specs.extend(option.values().split('|').map(|value| format!("lcg:{}={value}", option.name())));
    }
    for (spec, (puzzle, solutions)) in specs.iter().cycle().zip(cases.iter().chain(&cases)) {
        let mut seen = BTreeSet::new();
        let visit = |grid: &sudoku_core::Grid| {
            assert!(seen.insert(grid.clone()), "{spec} repeats a solution of {puzzle}");
            ControlFlow::Continue(())
        };
        factory().solver(spec).unwrap().enumerate(puzzle, u128::MAX, visit).unwrap();
        assert_eq!(&seen, solutions, "{spec} on {puzzle}");
    }
}

/// These have enough conflicts for it to derive sums, to start again and to forget, in mid-count too.
#[test]
fn long_searches_count_alike_under_every_technique() {
    let count = |spec: &str, text: &str| {
        let report = factory()
            .solver(spec)
            .unwrap()
            .run(&Puzzle::from_iss(text).unwrap(), Goal::Count(u128::MAX))
            .unwrap();
        (report.count().exact().unwrap(), report.stats().steps())
    };
    // The 576 Latin squares of side 4, each with as many divisions into regions as it has.
    let chaos = ".Shape~4x4.NoBoxes.ChaosConstruction";
    assert_eq!(count("lcg", chaos).0, CHAOS_4X4);
    let sums = ".Shape~6x6.LittleKiller~14~R1C1.Arrow~R6C1~R5C2~R4C3";
    let (expected, conflicts) = count("lcg:derive=off,forget=off,minimise=off,restarts=off", sums);
    assert!(expected > 100 && conflicts > 1000, "{expected} {conflicts}");
    for spec in ["lcg", "lcg:block=100000", "lcg:sums=propagator,cages=propagator,automata=propagator"] {
        assert_eq!(count(spec, sums).0, expected, "{spec}");
    }
}

/// As Interactive Sudoku Solver counts them.
const CHAOS_4X4: u128 = 13872;

#[test]
fn a_clash_has_no_solution_by_itself_and_a_solution_keeps_what_is_assumed() {
    let (mut rng, watch) = (Rng::new(8), Budget::unlimited().start());
    let mut clashes = 0;
    for puzzle in conformance::planted_variants().into_iter().filter(|puzzle| !puzzle.has_pencilmarks()) {
        let givens = puzzle.givens().filled().map(|(cell, _)| Origin::Given(cell));
        let parts: Vec<Origin> = givens.chain((0..puzzle.rules().len()).map(Origin::Rule)).collect();
        let mut inquiry = Inquiry::new(&puzzle, &parts, &watch).unwrap();
        for _ in 0..3 {
            let mut assumptions: Vec<Assumption> =
                parts.iter().filter(|_| rng.below(8) > 0).copied().map(Assumption::Keep).collect();
            let shape = puzzle.shape();
            assumptions.push(Assumption::Holds(rng.below(shape.cell_count()), 1 + rng.below(shape.side())));
            match inquiry.ask(&assumptions, &watch).unwrap() {
                Answer::Solution(grid) => {
                    assert_eq!(part_of(&puzzle, &assumptions).verify(&grid), Ok(()), "{puzzle}")
                }
                Answer::Clash(places) => {
                    let clash: Vec<Assumption> =
                        places.iter().map(|&place| assumptions[place].clone()).collect();
                    let count = factory().solver("lcg").unwrap().count(&part_of(&puzzle, &clash), 1).unwrap();
                    assert_eq!(count.exact(), Some(0), "{puzzle} {clash:?}");
                    clashes += usize::from(clash.len() < assumptions.len());
                }
                _ => unreachable!(),
            }
        }
    }
    assert!(clashes > 100, "{clashes}");
}

/// The puzzle of just these assumptions.
fn part_of(puzzle: &Puzzle, assumptions: &[Assumption]) -> Puzzle {
    let rules = assumptions.iter().filter_map(|assumption| match assumption {
        Assumption::Keep(Origin::Rule(number)) => Some(puzzle.rules()[*number].clone()),
        _ => None,
    });
    let mut part = Puzzle::new(sudoku_core::Grid::empty(puzzle.shape())).with_rules(rules).unwrap();
    for assumption in assumptions {
        let (cell, digits) = match *assumption {
            Assumption::Keep(Origin::Given(cell)) => (cell, puzzle.allowed(cell)),
            Assumption::Holds(cell, digit) => (cell, sudoku_core::Digits::only(digit)),
            _ => continue,
        };
        part = part.with_allowed(cell, part.allowed(cell) & digits);
    }
    part
}

#[test]
fn an_inquiry_keeps_what_it_has_learnt() {
    let watch = Budget::unlimited().start();
    let hard: Puzzle =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse().unwrap();
    let mut inquiry = Inquiry::new(&hard, &[], &watch).unwrap();
    let Answer::Solution(solution) = inquiry.ask(&[], &watch).unwrap() else { panic!("it has a solution") };
    let other = [Assumption::OtherThan(solution.clone())];
    assert!(matches!(inquiry.ask(&other, &watch).unwrap(), Answer::Clash(_)));
    let conflicts = inquiry.conflicts();
    assert!(matches!(inquiry.ask(&other, &watch).unwrap(), Answer::Clash(_)));
    assert!(conflicts > 10 && inquiry.conflicts() == conflicts);
    assert_eq!(inquiry.ask(&[], &watch).unwrap(), Answer::Solution(solution));
    assert!(inquiry.ask(&[Assumption::Holds(Shape::CLASSIC.cell_count(), 1)], &watch).is_err());
}
