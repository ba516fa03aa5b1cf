use sudoku_core::{
    Backend, Candidate, Capabilities, End, Factory, Halt, Marking, PrimitiveKind, Puzzle, RuleClass, Scene,
    Search,
};

use crate::technique::Family;
use crate::{Logic, Position, Technique, variant};

/// The backend `logic`: human techniques and no guess. When they run out, the answer is unknown.
///
/// ```
/// let mut solver = sudoku_logic::factory().solver("logic:chains=off,forcing=off")?;
/// assert_eq!(solver.solve(&"1.....2..3.....4".parse()?)?.to_string(), "1243342143122134");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
pub fn factory() -> Factory {
    const SWITCHES: [(Family, &str, bool, &str); 9] = [
        (Family::Locked, "locked", true, "pointing and claiming"),
        (Family::Subsets, "subsets", true, "naked and hidden pairs, triples and quads"),
        (Family::Fish, "fish", true, "X-wing, swordfish and jellyfish, plain and finned"),
        (Family::Links, "links", true, "up to four strong links on one digit, and simple colouring"),
        (Family::Wings, "wings", true, "wings, and aligned pair exclusion"),
        (Family::Ring, "ring", true, "the Phistomefel ring"),
        (
            Family::Chains,
            "chains",
            true,
            "X-chains, XY-chains, alternating inference chains and their cycles",
        ),
        (Family::Forcing, "forcing", true, "Nishio, and cell, region and dynamic forcing chains"),
        (
            Family::Uniqueness,
            "uniqueness",
            false,
            "unique rectangles and loops, and BUG, which assume one solution; classic only",
        ),
    ];
    Factory::new("logic", "Human techniques only, with no guessing", |options| {
        let mut families = vec![Family::Singles];
        for (family, name, default, help) in SWITCHES {
            families.extend(options.switch(name, default, help).then_some(family));
        }
        let mut techniques: Vec<Technique> =
            Technique::all().filter(|it| families.contains(&it.family())).collect();
        if families.contains(&Family::Locked) {
            techniques.push(Technique::GeneralizedIntersection);
        }
        // The switch for the uniqueness techniques is itself the user's word that the puzzles are unique.
        Reasoner(Logic::new().with_techniques(techniques).assuming_unique(true))
    })
}

struct Reasoner(Logic);

impl Backend for Reasoner {
    fn capabilities(&self) -> Capabilities {
        let classic = Capabilities::incomplete().with_step("a deduction");
        // In a variant, another rule may be all that tells the two ways to fill a deadly pattern apart.
        if self.0.uses(Technique::UniqueRectangle) {
            return classic;
        }
        classic.with_rules(RuleClass::Distinct).with_primitives(&[PrimitiveKind::Distinct])
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let problem = search.problem(puzzle)?;
        let layout = variant::solving_layout(puzzle, &problem);
        self.solve(Position::of_variant(layout, puzzle, &problem), search)
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.solve(Position::new(puzzle), search)
    }
}

impl Reasoner {
    /// Reports the solution, if the techniques reach it.
    fn solve(&self, mut position: Position, search: &mut Search) -> Result<End, Halt> {
        let watch = search.watch();
        let mut hardest = None;
        while !position.is_solved() {
            let steps =
                if position.is_broken() { vec![] } else { self.0.next(&position, hardest, None, &watch)? };
            if steps.is_empty() {
                return Ok(End::GaveUp);
            }
            for step in steps {
                if position.apply(&step) {
                    search.step()?;
                    search.add(step.technique().name(), 1);
                    hardest = hardest.max(step.rating());
                    trace(step.technique(), step.placements(), step.eliminations(), search, |scene| {
                        scene.grid = position.values().clone();
                        scene.candidates = position.cells().map(|cell| position.candidates(cell)).collect();
                    });
                }
            }
        }
        search.found(position.values())?;
        Ok(End::GaveUp)
    }
}

/// Traces a deduction that has been applied. `draw` shows the position.
fn trace(
    technique: Technique,
    placed: &[Candidate],
    eliminated: &[Candidate],
    search: &mut Search,
    draw: impl FnOnce(&mut Scene),
) {
    let values = [("placed", placed.len() as f64), ("eliminated", eliminated.len() as f64)];
    search.show_each("deduction", &values, |scene, names| {
        draw(scene);
        scene.marks.extend(placed.iter().map(|&candidate| (candidate, Marking::Placed)));
        scene.marks.extend(eliminated.iter().map(|&candidate| (candidate, Marking::RuledOut)));
        scene.text = format!("The technique {} {}.", technique.name(), scene.effect(names));
    });
}
