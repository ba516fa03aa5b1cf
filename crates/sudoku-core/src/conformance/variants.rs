//! Each rule planted on each kind of board, and what a backend must make of it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::oracle::{oracle, up_to};
use super::planter::{MAKERS, Planter};
use super::{PATIENCE, agrees_with, bounded, planted, shape};
use crate::{Digits, Error, ErrorKind, Grid, Puzzle, Rng, Rule, RuleClass, Shape, Solver};

/// Givens are added until no more solutions than this are left, so that the slowest backend can list them.
const MOST_SOLUTIONS: usize = 4;

/// Before any rule, a board has givens until it has fewer solutions than this.
const MOST_PLAIN_SOLUTIONS: usize = 150;

/// A mixture has this many rules.
const MIXED: usize = 7;

/// Boards of every kind, on which each rule is planted that fits.
const ODD_BOARDS: [&str; 6] = [
    ".Shape~4x6",
    ".Shape~4x4~0-3",
    ".Shape~3x3~6",
    ".Shape~3x4~3~Raw",
    ".Shape~4x4.Var~A~extra~2x3",
    ".Shape~6x6.Grids~2x2~R1C1~R3C3",
];

/// A random grid seldom keeps a rule of the whole grid. So these are not planted, and have few enough givens.
const WHOLE_GRIDS: [&str; 10] = [
    ".Shape~2x3~9.GlobalEntropy.~R1C1_1~R2C2_5~R1C3_9",
    ".Shape~2x3~9.GlobalMod.~R1C1_1~R2C2_5~R1C3_9",
    ".Shape~3x2~9.DutchFlatmates.~R2C1_5~R1C2_5~R3C2_2",
    ".Shape~3x3~0-3.Doppelganger.~R1C1_0",
    ".Shape~2x3~4.RegionSameValues",
    ".Shape~4x4.NoBoxes.FullRankTies~none",
    ".Shape~4x4.NoBoxes.AntiTaxicab",
    ".Shape~2x3~5~Raw.AntiTaxicab.AntiKing.~R1C1_1",
    ".Shape~3x3~3~Raw.ConnectedValues~~1.ConnectedValues~~2~3.~R1C1_1~R3C3_1~R1C3_2",
    ".Shape~6x6.Grids~2x2~R1C1~R3C3.AntiKing.~R1C1_1~R1C2_2~R2C1_3~R6C6_2",
];

const OF_WHOLE_GRID: [Rule; 10] = [
    Rule::RisingDiagonal,
    Rule::FallingDiagonal,
    Rule::Windoku,
    Rule::Disjoint,
    Rule::AntiKnight,
    Rule::AntiKing,
    Rule::NonConsecutive,
    Rule::AllDifferencesShown,
    Rule::AllRatiosShown,
    Rule::AllXvShown,
];

/// The regions of the lower half are given, which leaves the oracle few enough choices.
const CHAOS: &str = ".Shape~4x4.NoBoxes.ChaosConstruction.~R1C1_1~R1C2_2~R3C1_2~R3C2_1~R3C3_4~R3C4_3~R4C1_4~R4C2_3\
    .~CC1_1~CC2_1_2~CC3_1_2~CC4_1_2~CC5_1_2~CC6_1_2~CC7_1_2~CC8_1_2\
    .~CC9_3~CC10_3~CC11_3_4~CC12_3_4~CC13_3_4~CC14_3_4~CC15_4~CC16_4";

/// A puzzle with all its solutions.
#[derive(Clone)]
struct Case {
    puzzle: Puzzle,
    solutions: BTreeSet<Grid>,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| cases(13).into_iter().map(Case::tightened).collect());

/// Seeded variants of sides 4 to 6, with a few solutions or none: each rule of the class [`RuleClass::All`] alone, and
/// mixtures.
pub fn planted_variants() -> Vec<Puzzle> {
    let is_listed = |puzzle: &&Puzzle| puzzle.rule_class() <= RuleClass::All && puzzle.shape().side() <= 6;
    CASES.iter().map(|case| &case.puzzle).filter(is_listed).cloned().collect()
}

/// Variants with every rule on every kind of board, each with all its solutions, of which there may be hundreds. Not
/// part of the public API.
#[doc(hidden)]
pub fn loose_variants(seed: u64) -> Vec<(Puzzle, BTreeSet<Grid>)> {
    cases(seed).into_iter().map(|case| (case.puzzle, case.solutions)).collect()
}

/// A backend answers the variants that it claims as enumeration does, and refuses the others.
pub(super) fn variants(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    let mut solver = bounded(fresh, PATIENCE / 10);
    for Case { puzzle, solutions } in CASES.iter() {
        let result = agrees_with(&mut solver, puzzle, solutions);
        let is_refused = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unsupported);
        if solver.capabilities().takes(puzzle) {
            ensure!(
                !is_refused,
                "it refused {puzzle:?}, which its capabilities claim: {}",
                result.unwrap_err()
            );
            result?;
        } else {
            ensure!(is_refused, "it took {puzzle:?}, which its capabilities exclude");
        }
    }
    Ok(())
}

fn cases(seed: u64) -> Vec<Case> {
    let rng = &mut Rng::new(seed);
    let read = |text| Puzzle::from_iss(text).expect("the suite's puzzles are valid");
    let mut cases = Vec::new();
    let latin = Shape::latin(5).expect("the side is within range");
    for shape in [shape(2, 2), shape(2, 3), shape(3, 2), latin] {
        let (_, solution) = planted(shape, 0.0, rng);
        let plain = Case::thinned(&Puzzle::new(Grid::empty(shape)), &solution, rng);
        let rules = plain.planted_rules(&solution, rng);
        cases.extend(
            rules
                .chunks(1)
                .chain(rules.chunks(MIXED))
                .chain([&[][..]])
                .filter_map(|rules| plain.with_rules(rules)),
        );
        cases.extend(whole_grid_cases(&solution, &rules));
    }
    // Large grids take long, so they have mixtures only.
    for shape in [shape(3, 4), shape(2, 7), shape(4, 4)] {
        let (_, solution) = planted(shape, 0.0, rng);
        let plain = Case::thinned(&Puzzle::new(Grid::empty(shape)), &solution, rng);
        cases.extend(
            plain.planted_rules(&solution, rng).chunks(MIXED).filter_map(|rules| plain.with_rules(rules)),
        );
    }
    for text in ODD_BOARDS.into_iter().chain([CHAOS]) {
        let board = read(text);
        let solution = random_solution(&board, rng);
        let plain = Case::thinned(&board, &solution, rng);
        let rules = plain.planted_rules(&solution, rng);
        cases.extend(rules.chunks(2).chain([&[][..]]).filter_map(|rules| plain.with_rules(rules)));
    }
    cases.extend(WHOLE_GRIDS.map(|text| Case::of(read(text))));
    cases.retain(|case| !case.puzzle.is_classic());
    cases
}

/// Each rule of the whole grid, with only the first rows given.
fn whole_grid_cases(solution: &Grid, planted: &[Rule]) -> Vec<Case> {
    let shape = solution.shape();
    let mut top = solution.clone();
    for cell in shape.side() * (shape.side() - 4)..shape.cell_count() {
        top.clear(cell);
    }
    let sparse = Case::of(Puzzle::new(top));
    let marks = planted.iter().filter(|rule| matches!(rule, Rule::Difference { .. } | Rule::Xv { .. }));
    let with_marks = |rule| {
        let spares_marks =
            matches!(rule, Rule::AllDifferencesShown | Rule::AllRatiosShown | Rule::AllXvShown);
        sparse.with_rules(&marks.clone().filter(|_| spares_marks).cloned().chain([rule]).collect::<Vec<_>>())
    };
    OF_WHOLE_GRID.into_iter().filter_map(with_marks).collect()
}

/// Fixes one cell after another at a random digit that leaves a solution.
fn random_solution(board: &Puzzle, rng: &mut Rng) -> Grid {
    let mut puzzle = board.clone();
    for cell in board.board().cells() {
        let mut digits: Vec<usize> = puzzle.allowed(cell).iter().collect();
        rng.shuffle(&mut digits);
        let mut tries = digits.into_iter().map(|digit| puzzle.with_allowed(cell, Digits::only(digit)));
        let is_solvable = |puzzle: &Puzzle| !has_clash(puzzle, cell) && !up_to(puzzle, 1).is_empty();
        puzzle = tries.find(is_solvable).expect("the suite's boards have solutions");
    }
    puzzle.givens().clone()
}

/// Whether the given in a cell is repeated in a set whose cells differ. The oracle would see that only in a full grid.
fn has_clash(puzzle: &Puzzle, cell: usize) -> bool {
    let board = puzzle.board();
    let houses = board.houses().into_iter().map(|(_, cells)| cells);
    let sets = houses.chain(puzzle.rules().iter().flat_map(|rule| board.distinct_sets(rule)));
    let mut peers = sets.filter(|cells| cells.contains(&cell)).flatten().filter(|&peer| peer != cell);
    peers.any(|peer| puzzle.givens().get(peer) == puzzle.givens().get(cell))
}

impl Case {
    fn of(puzzle: Puzzle) -> Case {
        Case { solutions: oracle(&puzzle), puzzle }
    }

    /// The board with givens from the solution, which are taken out for as long as the solutions stay few.
    fn thinned(board: &Puzzle, solution: &Grid, rng: &mut Rng) -> Case {
        let mut cells: Vec<usize> = board.board().cells().collect();
        rng.shuffle(&mut cells);
        let with_givens = |count: usize| {
            let given = |puzzle: Puzzle, &cell: &usize| {
                puzzle.with_allowed(cell, solution.get(cell).into_iter().collect())
            };
            cells[..count].iter().fold(board.clone(), given)
        };
        // On a large grid, the oracle could not search with fewer than half.
        let least = if board.shape().side() > Shape::CLASSIC.side() { cells.len() / 2 } else { 0 };
        let counts: Vec<usize> = (least..=cells.len()).collect();
        let is_loose =
            |&count: &usize| up_to(&with_givens(count), MOST_PLAIN_SOLUTIONS).len() == MOST_PLAIN_SOLUTIONS;
        Case::of(with_givens(counts[counts.partition_point(is_loose)]))
    }

    /// A rule of each kind that fits, on the cells in which the solutions differ.
    fn planted_rules(&self, solution: &Grid, rng: &mut Rng) -> Vec<Rule> {
        let board = self.puzzle.board();
        let differs =
            |&cell: &usize| self.solutions.iter().any(|other| other.get(cell) != solution.get(cell));
        let blanks = board.cells().filter(|cell| self.solutions.len() == 1 || differs(cell)).collect();
        let mut planter = Planter { board: &board, solution, blanks, rng };
        MAKERS.iter().filter_map(|make| planter.plant(*make)).collect()
    }

    /// The solutions are those of the plain puzzle that `verify` accepts, which knows nothing of the lowering.
    fn with_rules(&self, rules: &[Rule]) -> Option<Case> {
        let puzzle = self.puzzle.clone().with_rules(rules.to_vec()).ok()?;
        let solutions = self.solutions.iter().filter(|grid| puzzle.verify(grid).is_ok()).cloned().collect();
        Some(Case { puzzle, solutions })
    }

    fn tightened(mut self) -> Case {
        let kept = self.solutions.first().cloned();
        for (cell, digit) in kept.iter().flat_map(Grid::filled) {
            if self.solutions.len() > MOST_SOLUTIONS
                && self.solutions.iter().any(|grid| grid.get(cell) != Some(digit))
            {
                self.puzzle = self.puzzle.with_allowed(cell, Digits::only(digit));
                self.solutions.retain(|grid| grid.get(cell) == Some(digit));
            }
        }
        self
    }
}

#[cfg(all(test, feature = "serde"))]
mod tests {
    use super::*;

    /// A rule that is added to the enum and to no list above fails this.
    #[test]
    fn every_rule_is_in_some_case() {
        let complaint = serde_json::from_str::<Rule>("\"?\"").unwrap_err().to_string();
        let names: Vec<&str> = complaint.split('`').skip(3).step_by(2).collect();
        assert!(names.contains(&"region") && names.contains(&"replicate"), "{complaint}");
        let mut planted = BTreeSet::new();
        for case in CASES.iter() {
            for rule in case.puzzle.rules() {
                planted.insert(serde_json::to_string(rule).unwrap().split('"').nth(1).unwrap().to_owned());
            }
        }
        let missing: Vec<_> = names.iter().filter(|&&name| !planted.contains(name)).collect();
        assert!(missing.is_empty(), "never planted: {missing:?}");
    }
}
