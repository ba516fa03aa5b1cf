//! Each propagator against its plain form, on every rule and on seeded domains.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

use sudoku_core::{Primitive, Problem, Puzzle, Rng, conformance};
use sudoku_prune::mask::{self, Mask, positions};
use sudoku_prune::{Cell, Domains, Plain, Propagator, Strength, Workshop, supports};

/// The plain form tries no more ways than this.
const MOST_WAYS: usize = 600;

fn prune(
    primitive: &Primitive,
    problem: &Arc<Problem>,
    strength: Strength,
    domains: &[Mask],
) -> Option<Vec<Mask>> {
    let mut plain = Plain::new(problem.clone());
    for (cell, &digits) in (0..).zip(domains) {
        plain.set(cell, digits);
    }
    Propagator::new(primitive, problem, strength)
        .prune(&mut plain, &mut Workshop::new(problem.clone()))
        .ok()?;
    Some((0..domains.len()).map(|cell| plain.digits(cell as Cell)).collect())
}

fn any_of(digits: Mask, rng: &mut Rng) -> Mask {
    1 << positions(digits).nth(rng.below(mask::size(digits))).unwrap()
}

/// One digit in each cell, and a few more in some cells of the primitive.
fn random_domains(primitive: &Primitive, problem: &Problem, rng: &mut Rng) -> Vec<Mask> {
    let all = mask::up_to(problem.side() as i32);
    let candidates =
        |cell: usize| Some(mask::of(problem.candidates()[cell])).filter(|&digits| digits != 0).unwrap_or(all);
    let mut domains: Vec<Mask> =
        (0..problem.cell_count()).map(|cell| any_of(candidates(cell), rng)).collect();
    let cells = primitive.cells();
    for _ in 0..rng.below(6 * cells.len()) {
        let cell = cells[rng.below(cells.len())];
        let before = domains[cell];
        domains[cell] |= any_of(candidates(cell), rng);
        if cells.iter().map(|&cell| mask::size(domains[cell])).product::<usize>() > MOST_WAYS {
            domains[cell] = before;
        }
    }
    domains
}

#[test]
fn no_propagator_removes_more_than_the_plain_form_and_each_judges_full_cells() {
    let mut rng = Rng::new(1);
    let mut prunings = HashMap::new();
    for (puzzle, _) in
        conformance::loose_variants(2).into_iter().filter(|(puzzle, _)| puzzle.shape().side() <= 6)
    {
        let watch = sudoku_core::Budget::unlimited().start();
        let problem = Arc::new(Problem::separable(&puzzle, &watch).unwrap());
        let conditions =
            problem.conditions().iter().filter(|c| matches!(c.origin(), sudoku_core::Origin::Rule(_)));
        for primitive in conditions.map(|condition| condition.primitive()).take(6) {
            // These rest on other conditions of their rule too. `lcg`'s tests hold them to whole solutions.
            if matches!(primitive, Primitive::Regions(_))
                || matches!(primitive, Primitive::Area(area) if area.size().is_some())
            {
                continue;
            }
            for strength in
                [Strength::Combinations, Strength::Combinations, Strength::Distinct, Strength::Bounds]
            {
                let domains = random_domains(primitive, &problem, &mut rng);
                let fast = prune(primitive, &problem, strength, &domains);
                if let Some(plain) = supports(primitive, &problem, &domains) {
                    let fast = fast.as_ref().unwrap_or_else(|| panic!("{primitive:?} fails on {domains:?}"));
                    assert!(
                        plain.iter().zip(fast).all(|(plain, fast)| plain & !fast == 0),
                        "{primitive:?} {domains:?}"
                    );
                }
                *prunings.entry(discriminant(primitive)).or_insert(0) +=
                    usize::from(fast.is_some_and(|fast| fast != domains));
                let digits: Vec<usize> = domains.iter().map(|&digits| mask::least(digits) as usize).collect();
                let filled: Vec<Mask> = domains.iter().copied().map(mask::lowest).collect();
                assert!(
                    primitive.holds(&digits) || prune(primitive, &problem, strength, &filled).is_none(),
                    "{primitive:?}"
                );
            }
        }
    }
    assert!(prunings.len() >= 8 && prunings.values().all(|&count| count > 0), "{prunings:?}");
}

/// The two must agree exactly on the last condition of the puzzle.
fn agrees_exactly(text: &str) {
    let mut rng = Rng::new(3);
    let problem = Arc::new(Problem::new(&Puzzle::from_iss(text).unwrap()).unwrap());
    let primitive = problem.primitives().last().unwrap();
    let mut possible = 0;
    for _ in 0..400 {
        let domains = random_domains(primitive, &problem, &mut rng);
        // Filled cells are the board's to keep apart from the others.
        if primitive.cells().iter().all(|&cell| mask::size(domains[cell]) > 1) {
            let plain = supports(primitive, &problem, &domains);
            assert_eq!(
                prune(primitive, &problem, Strength::Combinations, &domains),
                plain,
                "{text} {domains:?}"
            );
            possible += usize::from(plain.is_some());
        }
    }
    assert!(possible > 20, "{text}");
}

#[test]
fn a_trial_and_an_automaton_remove_all_that_the_plain_form_does() {
    agrees_exactly(".Arrow~R1C1~R4C4~R4C5");
    agrees_exactly(".Arrow~R1C1~R4C4~R4C5~R5C5");
    agrees_exactly(".Shape~16x16.Sum~36~R1C1~R1C2~R9C8~R9C9");
    agrees_exactly(".Regex~WzEtNF1bMTNdLnwuWzUtOV1bMjRd~R1C1~R4C4~R7C7");
}
