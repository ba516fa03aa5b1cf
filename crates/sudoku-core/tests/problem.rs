//! The lowering says just what the judges say, and so does the ISS text.

use std::collections::BTreeSet;
use std::time::Duration;

use sudoku_core::conformance::{self, loose_variants};
use sudoku_core::*;

/// Fills the cells in order, and tests each primitive at its last cell. A solution is listed once for each way to
/// fill the hidden cells.
fn solutions(problem: &Problem) -> Vec<Grid> {
    fn fill(problem: &Problem, due: &[Vec<&Primitive>], digits: &mut Vec<usize>, found: &mut Vec<Grid>) {
        let cell = digits.len();
        if cell == problem.cell_count() {
            return found.push(problem.grid(|cell| digits[cell]));
        }
        let taken = problem.peers(cell).filter_map(|peer| digits.get(peer).copied()).collect();
        for digit in (problem.candidates()[cell] - taken).iter() {
            digits.push(digit);
            if due[cell].iter().all(|primitive| primitive.holds(digits)) {
                fill(problem, due, digits, found);
            }
            digits.pop();
        }
    }
    let mut due = vec![Vec::new(); problem.cell_count()];
    for primitive in problem.primitives() {
        due[*primitive.cells().last().unwrap()].push(primitive);
    }
    let mut found = Vec::new();
    fill(problem, &due, &mut Vec::new(), &mut found);
    found.sort();
    found
}

fn small_variants(seed: u64) -> impl Iterator<Item = (Puzzle, BTreeSet<Grid>)> {
    loose_variants(seed).into_iter().filter(|(puzzle, _)| puzzle.shape().cell_count() <= 36)
}

#[test]
fn a_problem_has_the_solutions_that_verify_accepts_once_each() {
    for (puzzle, expected) in (1..=2).flat_map(small_variants) {
        let mut problem = Problem::new(&puzzle).unwrap();
        assert!(solutions(&problem).iter().eq(&expected), "{puzzle}");
        problem.derive();
        assert!(solutions(&problem).iter().eq(&expected), "with derived sums: {puzzle}");
    }
}

#[test]
fn the_line_and_the_iss_text_keep_the_solutions() {
    for (puzzle, expected) in small_variants(3) {
        let AnyPuzzle(read) = puzzle.to_string().parse().unwrap();
        let lines = solutions(&Problem::new(&read).unwrap()).into_iter().map(|grid| grid.to_string());
        assert!(lines.eq(expected.iter().map(Grid::to_string)), "{puzzle}");
    }
    let twins =
        Puzzle::from_iss(".Shape~6x6.Grids~2x2~R1C1~R3C3.Thermo~R3C3~R5C5.~R1C1_1~R1C2_2~R6C6_1").unwrap();
    let for_iss = Puzzle::from_iss(&twins.to_iss().unwrap()).unwrap();
    let [own, theirs] = [&twins, &for_iss].map(|puzzle| solutions(&Problem::new(puzzle).unwrap()).len());
    assert!(own > 0 && own == theirs && for_iss.shape().extra_cells() == 12, "{own} {theirs}");
}

#[test]
fn a_separable_problem_states_the_givens_and_rests_on_none() {
    let puzzle = Puzzle::from_iss(".Shape~4x4.Between~R1C1~R1C2~R1C3.~R1C1_1").unwrap();
    let problem = Problem::separable(&puzzle, &Budget::unlimited().start()).unwrap();
    let origins: Vec<Origin> = problem.conditions().iter().map(Condition::origin).skip(12).collect();
    assert_eq!(origins, [Origin::Given(0), Origin::Rule(0)]);
    assert!(problem.primitives().last().unwrap().holds(&[4, 3, 2, 1]));
    assert_eq!(solutions(&problem), solutions(&Problem::new(&puzzle).unwrap()));
}

#[test]
fn a_model_states_a_puzzle_whole_or_refuses_it() {
    for (puzzle, _) in loose_variants(6) {
        let refusal = Model::new(&puzzle).err().map(|error| error.kind());
        let expected = (puzzle.rule_class() == RuleClass::Extended).then_some(ErrorKind::Unsupported);
        assert_eq!(refusal, expected, "{puzzle}");
        assert_eq!(Capabilities::complete().with_rules(RuleClass::All).takes(&puzzle), refusal.is_none());
    }
}

#[test]
fn a_large_grid_takes_an_x_sum_on_each_row() {
    let clues = (0..16).map(|row| Rule::XSum { sum: 60 + row, lane: Lane::new(Edge::Left, row) });
    let puzzle = Puzzle::new(Grid::empty(Shape::from_side(16).unwrap())).with_rules(clues).unwrap();
    assert_eq!(Problem::new(&puzzle).unwrap().conditions().len(), 48 + 16);
}

#[test]
fn lowering_stops_when_the_time_is_up() {
    let puzzle = Puzzle::from_iss(".Shape~16x16.Sandwich~60~R1").unwrap();
    let halt =
        Problem::separable(&puzzle, &Budget::unlimited().with_time(Duration::ZERO).start()).unwrap_err();
    assert_eq!(halt.reason(), Some(Reason::Timeout));
}

#[test]
fn a_rule_of_ones_own_means_its_function() {
    let shape = Shape::from_side(4).unwrap();
    let cells = vec![0, 6, 15];
    let by_predicate =
        Rule::from_predicate("mine", shape, cells.clone(), |v| v[0] + v[1] + v[2] == 7).unwrap();
    let by_steps =
        Rule::from_steps("mine", shape, cells, 0, |sum, value| Some(sum + value), |&sum| sum == 7).unwrap();
    let expected =
        solutions(&Problem::new(&Puzzle::from_iss(".Shape~4x4.Sum~7~R1C1~R2C3~R4C4").unwrap()).unwrap());
    for rule in [by_predicate, by_steps] {
        let puzzle = Puzzle::new(Grid::empty(shape)).with_rules([rule]).unwrap();
        assert_eq!(solutions(&Problem::new(&puzzle).unwrap()), expected);
        assert_eq!(Puzzle::from_iss(&puzzle.to_string()).unwrap(), puzzle);
    }
    let endless = Rule::from_predicate("long", Shape::CLASSIC, (0..9).collect(), |_| true);
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Unsupported);
}

/// Solves classic puzzles, and claims variants that it then refuses.
struct Boaster;

impl Backend for Boaster {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete().with_sides(5..=5).with_rules(RuleClass::All)
    }

    fn search(&mut self, _: &Puzzle, _: &mut Search) -> Result<End, Halt> {
        unreachable!("no classic puzzle has a side of 5")
    }
}

#[test]
fn the_suite_fails_a_backend_that_refuses_what_it_claims() {
    let error = conformance::check(&Factory::new("boaster", "", |_| Boaster), "boaster").unwrap_err();
    assert!(error.to_string().contains("which its capabilities claim"), "{error}");
}
