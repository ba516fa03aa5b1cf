//! Every reason against the plain propagator, and every reason and learnt clause against enumeration.

use sudoku_core::{Budget, Grid, Primitive, Problem, Puzzle, Rng, conformance};
use sudoku_prune::mask::{self, Mask};
use sudoku_prune::supports;

use crate::build::Instance;
use crate::engine::Verdict;
use crate::literal::Lit;
use crate::techniques::{Form, Settings, Techniques};
use crate::trail::{Reason, Value};

/// The plain form tries no more ways than this.
const MOST_WAYS: usize = 20_000;

#[derive(Default, Debug)]
struct Checked {
    by_plain_form: usize,
    reasons: usize,
    clauses: usize,
}

fn instance(problem: &Problem, techniques: Techniques) -> Instance {
    Instance::variant(problem.clone(), &[], techniques, &Budget::unlimited().start()).unwrap().0
}

/// The value of each variable in each solution.
fn models(problem: &Problem, techniques: Techniques, solutions: &[Grid]) -> Vec<Vec<bool>> {
    let Instance { mut engine, cells, .. } = instance(problem, techniques);
    let model = |grid: &Grid| {
        engine.back_to(0);
        let digits: Vec<Lit> = grid.filled().map(|(cell, digit)| cells.literal(cell, digit)).collect();
        assert_eq!(engine.solve(&digits, u64::MAX, |_, _| Ok(())).unwrap(), Verdict::Solved, "{grid}");
        (0..engine.trail.variable_count())
            .map(|variable| engine.trail.holds(Lit::new(variable, true)))
            .collect()
    };
    solutions.iter().map(model).collect()
}

/// Whether some one condition cannot hold with these literals, unless that cannot be told.
fn plain_form_refutes(problem: &Problem, instance: &Instance, literals: &[Lit]) -> Option<bool> {
    let (trail, theory) = (&instance.engine.trail, instance.engine.theory.as_ref()?);
    let mut domains: Vec<Mask> = problem.candidates().iter().copied().map(mask::of).collect();
    let at_root = trail.literals[..trail.end_of(0)].iter().filter_map(|&literal| theory.fact(literal));
    let said: Option<Vec<_>> =
        literals.iter().filter(|&&literal| literal != Lit::TRUE).map(|&l| theory.fact(l)).collect();
    let said = said?;
    for &(cell, digits) in at_root.collect::<Vec<_>>().iter().chain(&said) {
        domains[usize::from(cell)] &= digits;
    }
    let mut is_sure = true;
    for primitive in problem.primitives() {
        let cells = primitive.cells();
        if said.iter().all(|&(cell, _)| cells.contains(&cell.into())) {
            let ways =
                cells.iter().fold(1usize, |ways, &cell| ways.saturating_mul(mask::size(domains[cell])));
            if ways <= MOST_WAYS && supports(primitive, problem, &domains).is_none() {
                return Some(true);
            }
            is_sure &= ways <= MOST_WAYS;
        }
    }
    // An area's size and a region's links rest on several conditions, and a list's sums on its distinct sets.
    let spans = |primitive: &Primitive| matches!(primitive, Primitive::Area(area) if area.size().is_some());
    (is_sure && !problem.primitives().any(spans)).then_some(false)
}

/// Guesses at random, and checks all that comes of it.
fn audit(puzzle: &Puzzle, solutions: &[Grid], techniques: Techniques, rng: &mut Rng, checked: &mut Checked) {
    let problem = Problem::new(puzzle).unwrap();
    let models = models(&problem, techniques, solutions);
    let can_all_hold = |literals: &[Lit]| {
        models
            .iter()
            .any(|model| literals.iter().all(|literal| model[literal.variable()] == literal.is_positive()))
    };
    let mut instance = instance(&problem, techniques);
    let mut causes = Vec::new();
    for _ in 0..30 {
        let engine = &mut instance.engine;
        let before = engine.trail.end_of(engine.trail.level().saturating_sub(1));
        let is_consistent = engine.propagate();
        for time in before.max(engine.trail.end_of(0))..engine.trail.literals.len() {
            let effect = instance.engine.trail.literals[time];
            if matches!(instance.engine.trail.record(effect).reason, Reason::Told | Reason::Owed(_)) {
                instance.engine.causes_of(effect, &mut causes);
                assert!(causes.iter().all(|&cause| instance.engine.trail.held_at(cause, time)), "{puzzle}");
                causes.push(!effect);
                assert!(!can_all_hold(&causes), "a reason in {puzzle}");
                let verdict = plain_form_refutes(&problem, &instance, &causes);
                assert_ne!(verdict, Some(false), "a reason in {puzzle}");
                checked.reasons += 1;
                checked.by_plain_form += usize::from(verdict.is_some());
            }
        }
        let engine = &mut instance.engine;
        let guesses = (0..2 * engine.digit_variables as u32).map(Lit);
        let open: Vec<Lit> = guesses.filter(|&literal| engine.trail.value(literal) == Value::Open).collect();
        if !is_consistent {
            let Some(clause) = engine.learn_for_audit() else {
                return assert!(solutions.is_empty(), "{puzzle}");
            };
            assert!(
                !can_all_hold(&clause.iter().map(|&literal| !literal).collect::<Vec<_>>()),
                "a clause in {puzzle}"
            );
            checked.clauses += 1;
        } else if open.is_empty() {
            engine.back_to(0);
        } else {
            engine.choose(open[rng.below(open.len())]);
        }
    }
}

/// Puzzles with no givens, so that there is much to find out. Their solutions come from judging every 4x4 grid.
fn open_puzzles() -> Vec<(Puzzle, Vec<Grid>)> {
    let mut grids = Vec::new();
    let mut solver = crate::factory().solver("lcg").unwrap();
    let collect = |grid: &Grid| {
        grids.push(grid.clone());
        std::ops::ControlFlow::Continue(())
    };
    solver.enumerate(&".".repeat(16).parse().unwrap(), u128::MAX, collect).unwrap();
    assert_eq!(grids.len(), 288);
    let texts = [
        ".Sum~13~R1C1~R1C2~R2C3~R3C3~R4C1.Arrow~R4C4~R3C2~R2C1",
        ".Cage~7~R1C2~R1C3~R2C3.XSum~R3~6~.Skyscraper~C1~2~",
        ".ConnectedValues~~1_2_3.ContainExact~1_1~R1C1~R2C3~R3C2~R4C4",
        ".ConnectedValues~~2_3_4~12.CountingCircles~R1C1~R2C3~R3C2",
    ];
    let case = |text| {
        let puzzle = Puzzle::from_iss(&format!(".Shape~4x4{text}")).unwrap();
        let solutions = grids.iter().filter(|grid| puzzle.verify(grid).is_ok()).cloned().collect();
        (puzzle, solutions)
    };
    texts.map(case).into()
}

#[test]
fn every_reason_and_every_learnt_clause_is_true() {
    let by_clauses = Settings::default().variants;
    let form = Form::Propagator;
    let by_propagators = Techniques {
        cages: form,
        sums: form,
        automata: form,
        tallies: form,
        names_causes: true,
        locked: true,
        ..by_clauses
    };
    let mut cases: Vec<(Puzzle, Vec<Grid>)> = conformance::loose_variants(5)
        .into_iter()
        .map(|(puzzle, solutions)| (puzzle, solutions.into_iter().collect()))
        .collect();
    cases.extend(std::iter::repeat_n(open_puzzles(), 10).flatten());
    let (mut rng, mut checked) = (Rng::new(6), Checked::default());
    for (puzzle, solutions) in &cases {
        for techniques in [by_clauses, by_propagators] {
            audit(puzzle, solutions, techniques, &mut rng, &mut checked);
        }
    }
    assert!(checked.by_plain_form > 1000 && checked.clauses > 300, "{checked:?}");
}
