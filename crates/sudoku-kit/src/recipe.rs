//! A generator from the names that people give to sizes and rules.

use sudoku_core::{Error, ErrorKind, Shape};
use sudoku_formats::GridRule;
use sudoku_generate::Generator;

/// The one name that is no rule of the whole grid.
const KILLER: &str = "killer";

/// The rules that a [`generator`] takes.
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    GridRule::NAMES.iter().map(|&(name, _)| name).chain([KILLER])
}

/// The generator of puzzles with this side, these boxes and these [rules](rule_names). The usual side is 9.
///
/// ```
/// let generator = sudoku_kit::recipe::generator(Some(6), None, &["killer", "diagonal"])?;
/// assert!(!generator.puzzle(0)?.is_classic());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generator(
    side: Option<usize>,
    boxes: Option<Shape>,
    rules: &[impl AsRef<str>],
) -> Result<Generator, Error> {
    let mut grid_rules = Vec::new();
    let mut has_cages = false;
    for name in rules {
        match name.as_ref() {
            KILLER => has_cages = true,
            name => grid_rules.push(name.parse::<GridRule>()?),
        }
    }
    let is_jigsaw = grid_rules.contains(&GridRule::Jigsaw);
    let shape = shape(side, boxes, is_jigsaw || grid_rules.contains(&GridRule::Latin))?;
    let mut generator =
        Generator::new(shape).with_rules(grid_rules.iter().flat_map(|rule| rule.rules()).cloned());
    if grid_rules.contains(&GridRule::Samurai) {
        generator = generator.with_grids(samurai(shape)?);
    }
    if is_jigsaw {
        generator = generator.with_regions();
    }
    if has_cages {
        generator = generator.with_cages();
    }
    Ok(generator)
}

/// The corners of five grids, of which the middle one shares a corner box with each of the others.
fn samurai(grid: Shape) -> Result<[(usize, usize); 5], Error> {
    if !grid.has_boxes() {
        return Err(Error::new(
            ErrorKind::Invalid,
            "a samurai's grids share boxes, so it is neither latin nor a jigsaw",
        ));
    }
    let (down, right) = (grid.side() - grid.box_height(), grid.side() - grid.box_width());
    Ok([(0, 0), (0, 2 * right), (down, right), (2 * down, 0), (2 * down, 2 * right)])
}

fn shape(side: Option<usize>, boxes: Option<Shape>, is_boxless: bool) -> Result<Shape, Error> {
    let invalid = |message: String| Err(Error::new(ErrorKind::Invalid, message));
    let usual_side = Shape::CLASSIC.side();
    match (side, boxes) {
        (_, None) if is_boxless => Shape::latin(side.unwrap_or(usual_side)),
        (_, None) => Shape::from_side(side.unwrap_or(usual_side)),
        (_, Some(_)) if is_boxless => {
            invalid("a latin or jigsaw puzzle has no boxes: give its size alone".into())
        }
        (Some(side), Some(boxes)) if side != boxes.side() => {
            invalid(format!("{boxes} boxes make a grid of side {}, not {side}", boxes.side()))
        }
        (_, Some(boxes)) => Ok(boxes),
    }
}
