//! A program written against release c58b299. It must compile and pass as it stands, so do not update it.

use sudoku_core::{
    AnyPuzzle, Backend, Capabilities, Count, Digits, Edge, End, Factory, Grid, Halt, Lane, Model, Puzzle,
    Rule, RuleClass, Search, Shape,
};
use sudoku_formats::{Format, GridRule, Hints, Reader, Symbols, Writer};
use sudoku_kit::{Answer, HintRequest, Kit, Status};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Backtracking over the model's sets of different cells, which is all that its class of rules needs.
struct Sets;

impl Backend for Sets {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete().with_sides(4..=4).with_rules(RuleClass::Distinct).with_step("a digit tried")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.search_variant(puzzle, search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let model = Model::new(puzzle).expect("the solver lets through only what the model states");
        fill(&model, 0, &mut Grid::empty(model.shape()), search)?;
        Ok(End::Exhausted)
    }
}

fn fill(model: &Model, cell: usize, grid: &mut Grid, search: &mut Search) -> Result<(), Halt> {
    let Some(&candidates) = model.candidates().get(cell) else { return search.found(grid) };
    let taken: Digits = model.peers(cell).filter_map(|peer| grid.get(peer)).collect();
    for digit in (candidates - taken).iter() {
        search.step()?;
        grid.set(cell, digit);
        fill(model, cell + 1, grid, search)?;
    }
    grid.clear(cell);
    Ok(())
}

#[test]
fn a_released_backend_still_takes_its_variants() -> Outcome {
    let mut registry = sudoku_solvers::registry();
    registry.register(Factory::new("sets", "Backtracking over sets", |_| Sets));
    let mut solver = registry.solver("sets")?;
    assert_eq!(
        solver.count(&Puzzle::from_iss(".Shape~4x4.Diagonal~1.Diagonal~-1")?, 1000)?,
        Count::Exact(48)
    );
    assert!(solver.count(&Puzzle::from_iss(".Shape~4x4.Thermo~R1C1~R1C2")?, 1000).is_err());
    Ok(())
}

#[test]
fn the_released_rules_and_model_still_work() -> Outcome {
    let shape = Shape::new(2, 2)?;
    let puzzle = Puzzle::new(Grid::empty(shape)).with_rules([
        Rule::Cage { sum: Some(3), cells: vec![shape.cell(0, 0), shape.cell(0, 1)] },
        Rule::Thermometer(vec![0, 1]),
        Rule::Skyscraper { visible: 3, lane: Lane::new(Edge::Left, 0) },
    ])?;
    assert_eq!((puzzle.rule_class(), puzzle.rules()[0].name()), (RuleClass::All, "cage"));
    let model = Model::new(&puzzle)?;
    assert!(model.equations().iter().any(|equation| equation.total() == 3 && equation.cells() == [0, 1]));
    assert!(model.relations().iter().any(|relation| relation.cells() == [0, 1]));
    assert!(!model.automata().is_empty() && model.distinct().len() >= 12 && model.must_differ(0, 1));

    let stored = serde_json::to_string(&AnyPuzzle(puzzle.clone()))?;
    assert_eq!(serde_json::from_str::<AnyPuzzle>(&stored)?.0, puzzle);
    assert_eq!(Puzzle::from_iss(&puzzle.to_iss()?)?, puzzle);
    let (link, warning) = Writer::new(Format::FPuzzlesLink).write(&puzzle, Symbols::default())?;
    let hints = Hints::default().with_variants().with_rules([GridRule::AntiKing]).with_file_name("a.txt");
    let entry = Reader::new(link.as_bytes(), hints).next().ok_or("no puzzle")??;
    assert!(warning.is_none() && entry.notes().is_empty() && entry.puzzle().rules().len() == 4);
    Ok(())
}

#[test]
fn the_released_kit_still_works() -> Outcome {
    let puzzle = sudoku_kit::read(".Shape~4x4.Cage~5~R1C1~R4C4.~R1C1_1.~R2C3_2.~R3C2_3")?;
    let solution = sudoku_kit::read_grid("1243342143122134", puzzle.shape())?;
    let mut kit = Kit::of("csp")?.with_seed(1).with_threads(1);
    assert_eq!(kit.solve(&puzzle)?.grid(), Some(&solution));
    assert_eq!(kit.count(&puzzle, 9)?.count(), Count::Exact(1));
    assert_eq!(kit.candidates(&puzzle)?.words().concat(), solution.to_string());
    assert_eq!(kit.posterior(&puzzle, None)?.status(), Status::Exact);
    assert_eq!(kit.minimize(&puzzle)?.puzzle().map(Puzzle::rules), Some(puzzle.rules()));
    assert_eq!(sudoku_kit::verify(&puzzle, &solution).fault(), None);
    assert!(sudoku_kit::draw::Drawing::new(&puzzle).with_digits(&solution).to_string().contains("<svg"));

    let entry = sudoku_kit::read_entry("1.....2..3.....4", Hints::default())?;
    assert_eq!(kit.rate(&entry)?.to_string(), "1.2 hidden-single");
    assert_eq!(kit.explain(&entry)?.grid(), Some(&solution));
    let request = HintRequest::new().with_entries(".23.............".parse()?);
    assert_eq!(kit.hint_with(&entry, &request)?.mistakes().len(), 1);
    assert!(sudoku_kit::sets::puzzles("easy").is_some_and(|puzzles| !puzzles.is_empty()));
    Ok(())
}
