//! What the kit adds to a new puzzle.

use sudoku_kit::generate::Generator;
use sudoku_kit::{Answer, Budget, Kit, Shape};

#[test]
fn the_json_has_the_solution_and_the_rating_that_solve_and_rate_give() {
    let json = |text: String| serde_json::from_str::<serde_json::Value>(&text).unwrap();
    let mut kit = Kit::new().with_seed(1);
    let generated = kit.generate(&Generator::new(Shape::CLASSIC), 0).unwrap();
    assert!(json(generated.to_json()).get("rating").is_none());

    let solved = json(kit.solve(generated.puzzle()).unwrap().to_json());
    let rated = json(kit.rate(generated.puzzle()).unwrap().to_json());
    let made = json(generated.rated(&Budget::unlimited()).to_json());
    assert_eq!(made["solution"].as_str().unwrap(), solved["solution"]);
    assert_eq!(made["rating"].as_f64().unwrap(), rated["rating"]);
    assert_eq!(made["technique"].as_str().unwrap(), rated["technique"]);
}
