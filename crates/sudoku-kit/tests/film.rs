//! Every frame of a film is a state that the method was in, and agrees with its caption and its plot.

#![cfg(feature = "default")]

use std::collections::BTreeSet;

use sudoku_kit::film::{Film, Frame};
use sudoku_kit::{Budget, Digits, Goal, Grid, Kit, Marking, Plot, Puzzle, Rule, Scene, read, sets};

/// The worked example of the formulations' pages.
const EXAMPLE: &str = ".4652.25.6.4412365.6.14262.4...342.6";
/// It has relations, sums, an extra cell, and many solutions.
const MIXED: &str = ".Shape~6x6.Var~A~~1.Thermo~R1C1~R1C2~R1C3.Sum~9~VA~R2C1~R3C4.Cage~10~R4C1~R4C2~R5C1\
                     .Arrow~R6C6~R5C5~R4C4";

const SEARCHES: [&str; 6] =
    ["csp", "csp:locked=on,naked-sets=pairs", "csp:sums=bounds,derive=off", "dlx", "coloring", "backtrack"];
const OTHERS: [&str; 10] = [
    "simd",
    "lcg",
    "sat",
    "milp",
    "anneal",
    "gradient:snapshots=on",
    "scf:snapshots=on",
    "tensor",
    "logic",
    "auto",
];

fn first(set: &str) -> Puzzle {
    sets::puzzles(set).unwrap().remove(0)
}

/// Each has one solution.
fn unique_puzzles() -> Vec<Puzzle> {
    ["hard", "killer", "jigsaw"].map(first).into_iter().chain([read(EXAMPLE).unwrap()]).collect()
}

fn solution_of(puzzle: &Puzzle) -> Grid {
    Kit::new().solve(puzzle).unwrap().grid().unwrap().clone()
}

fn kit(spec: &str) -> Kit {
    let steps = match spec {
        "milp" => 4,
        "anneal" | "tensor" => 500_000,
        _ => 1500,
    };
    Kit::of(spec).unwrap().with_budget(Budget::unlimited().with_steps(steps))
}

/// There is none if the backend refuses the puzzle.
fn film(spec: &str, puzzle: &Puzzle) -> Option<Film> {
    let mut kit = kit(spec);
    kit.solver().capabilities().takes(puzzle).then(|| Film::record(&mut kit, puzzle).unwrap())
}

fn marked(scene: &Scene, wanted: Marking) -> impl Iterator<Item = (usize, usize)> {
    let own = scene.marks.iter().filter(move |&&(_, marking)| marking == wanted);
    own.map(|(candidate, _)| (candidate.cell(), candidate.digit()))
}

fn allows(scene: &Scene, (cell, digit): (usize, usize)) -> bool {
    match scene.grid.get(cell) {
        Some(own) => own == digit,
        None => scene.candidates.get(cell).is_none_or(|digits| digits.contains(digit)),
    }
}

fn repeats(grid: &Grid, cells: &[usize]) -> usize {
    let digits: Vec<usize> = cells.iter().filter_map(|&cell| grid.get(cell)).collect();
    digits.len() - digits.iter().copied().collect::<Digits>().len()
}

fn check_caption(frame: &Frame, puzzle: &Puzzle) {
    let scene = &frame.scene;
    assert!(scene.text.ends_with('.'), "{frame:?}");
    assert!(
        puzzle.givens().filled().all(|given| allows(scene, given)) || frame.kind == "dead-end",
        "{frame:?}"
    );
    for (cell, digit) in marked(scene, Marking::Placed) {
        assert_eq!(scene.grid.get(cell), Some(digit), "{frame:?}");
    }
    for (cell, digit) in marked(scene, Marking::RuledOut) {
        let is_candidate = scene.candidates.get(cell).is_some_and(|digits| digits.contains(digit));
        assert!(scene.grid.get(cell) != Some(digit) && !is_candidate, "{frame:?}");
    }
    let whole = |name| frame.value(name).map(|value| value as usize);
    if let Some((cell, digit)) = whole("cell").zip(whole("digit")).filter(|_| frame.kind != "strike") {
        assert_eq!(scene.grid.get(cell), Some(digit), "{frame:?}");
        assert!(scene.text.contains(&format!("{}={digit}", puzzle.board().cell_name(cell))), "{frame:?}");
    }
    if let Some(count) = whole("candidates") {
        let blanks =
            puzzle.board().cells().filter(|&cell| scene.grid.get(cell).is_none()).collect::<Vec<_>>();
        assert_eq!(blanks.iter().map(|&cell| scene.candidates[cell].len()).sum::<usize>(), count);
    }
}

#[test]
fn each_frame_agrees_with_its_caption_and_tracing_changes_no_search() {
    for puzzle in unique_puzzles().into_iter().chain([read(MIXED).unwrap()]) {
        for spec in SEARCHES.into_iter().chain(OTHERS) {
            let Some(film) = film(spec, &puzzle) else { continue };
            film.frames.iter().for_each(|frame| check_caption(frame, &puzzle));
            let untraced = kit(spec).solver().run(&puzzle, Goal::Solve).unwrap();
            assert_eq!(film.solution(), untraced.solution(), "{spec}");
            assert_eq!(film.report.stats().steps(), untraced.stats().steps(), "{spec}");
        }
    }
}

/// Plays a search from its marks alone, as far as no event is skipped, and compares that with each grid.
#[test]
fn a_grid_holds_just_the_guesses_in_force_and_what_they_forced() {
    let mut backtracks = 0;
    for puzzle in unique_puzzles() {
        let solution = solution_of(&puzzle);
        let keeps_solution = |scene: &Scene| solution.filled().all(|candidate| allows(scene, candidate));
        for film in SEARCHES.into_iter().filter_map(|spec| film(spec, &puzzle)) {
            let mut grid = puzzle.givens().clone();
            let mut before_guesses = Vec::new();
            let mut was_right = true;
            for frame in film.frames.iter().take_while(|frame| frame.skipped == 0 && frame.kind != "restart")
            {
                let scene = &frame.scene;
                match frame.kind {
                    "start" => grid = scene.grid.clone(),
                    "guess" => before_guesses.push(grid.clone()),
                    "backtrack" => {
                        backtracks += 1;
                        grid = before_guesses.pop().unwrap();
                        // A variant's cell that is left with one digit is drawn as filled.
                        let last = |&cell: &usize| Some((cell, scene.grid.get(cell)?));
                        if let [cell] = scene.area[..] {
                            last(&cell).into_iter().for_each(|(cell, digit)| grid.set(cell, digit));
                        }
                    }
                    "dead-end" => {
                        assert!(!was_right, "{frame:?}");
                        continue;
                    }
                    "derive" => break,
                    _ => assert!(keeps_solution(scene) || !was_right, "a rule lost the solution: {frame:?}"),
                }
                marked(scene, Marking::Placed).for_each(|(cell, digit)| grid.set(cell, digit));
                assert_eq!(grid, scene.grid, "{frame:?}");
                let depth = before_guesses.len() + usize::from(frame.kind == "backtrack");
                assert_eq!(frame.value("depth"), Some(depth as f64), "{frame:?}");
                // Which combination `dlx` has guessed for a cage is in no cell.
                was_right = keeps_solution(scene)
                    && (puzzle.is_classic() || before_guesses.is_empty() && frame.kind != "backtrack");
            }
        }
    }
    assert!(backtracks > 100);
}

#[test]
fn an_exact_cover_never_clashes_and_names_its_items() {
    let puzzle = first("killer");
    let film = film("dlx", &puzzle).unwrap();
    for frame in &film.frames[1..] {
        assert!(puzzle.shape().houses().all(|house| repeats(&frame.scene.grid, house) == 0), "{frame:?}");
        assert!(frame.scene.text.contains("item “") && !frame.scene.area.is_empty(), "{frame:?}");
    }
    assert!(film.frames.iter().any(|frame| frame.scene.text.contains("the combination {")));
}

#[test]
fn csp_names_the_cages_and_shows_a_guess_of_several_digits_as_several() {
    let film = self::film("csp", &first("killer")).unwrap();
    assert!(film.frames.iter().filter(|frame| frame.scene.text.starts_with("The cage at r")).count() > 20);

    let film = self::film("csp", &read(MIXED).unwrap()).unwrap();
    let half = film.frames.iter().find(|frame| frame.value("lowest").is_some()).unwrap();
    let cell = half.value("cell").unwrap() as usize;
    assert!(half.scene.grid.get(cell).is_none() && half.scene.candidates[cell].len() > 1);
    assert!(half.value("digit").is_none() && half.scene.text.contains("is one of"));
}

#[test]
fn a_learnt_clause_holds_in_the_solution() {
    for spec in ["sat", "lcg:locked=off"] {
        let mut whole_clauses = 0;
        for puzzle in unique_puzzles() {
            let solution = solution_of(&puzzle);
            let holds = |(cell, digit)| solution.get(cell) == Some(digit);
            for frame in film(spec, &puzzle).unwrap().frames {
                let scene = &frame.scene;
                if frame.value("depth").unwrap_or(0.0) == 0.0 {
                    assert!(solution.filled().all(|candidate| allows(scene, candidate)), "{frame:?}");
                }
                if frame.value("learnt-length") == Some(scene.marks.len() as f64) {
                    whole_clauses += 1;
                    let is_met = marked(scene, Marking::Either).any(holds)
                        || !marked(scene, Marking::EitherNot).all(holds);
                    assert!(is_met, "{spec}: {frame:?}");
                }
            }
        }
        assert!(whole_clauses > 3, "{spec}");
    }
}

#[test]
fn the_vertex_of_milp_keeps_the_rows_and_counts_its_fractions() {
    let puzzle = first("hard");
    let film = film("milp", &puzzle).unwrap();
    let vertex = film.frames.iter().find(|frame| frame.kind == "relaxation").unwrap();
    let shares = &vertex.scene.shares;
    for cell in (0..81).filter(|&cell| puzzle.givens().get(cell).is_none()) {
        let total: f64 = shares.iter().filter(|(own, _)| own.cell() == cell).map(|(_, share)| share).sum();
        assert!((total - 1.0).abs() < 1e-4);
    }
    let fractions = shares.iter().filter(|&&(_, share)| share < 0.9999).count();
    assert!(fractions > 0 && vertex.value("fractional") == Some(fractions as f64));
}

#[test]
fn the_energy_is_that_of_the_grid_and_broken_cages_are_marked() {
    let puzzle = first("killer");
    let film = film("anneal:sweeps=100", &puzzle).unwrap();
    for frame in &film.frames {
        let grid = &frame.scene.grid;
        let mut energy: usize = puzzle.shape().houses().map(|house| repeats(grid, house)).sum();
        let mut broken = BTreeSet::new();
        for rule in puzzle.rules() {
            let Rule::Cage { cells, sum: Some(sum) } = rule else { panic!("{rule:?}") };
            let is_within_house =
                puzzle.shape().houses().any(|house| cells.iter().all(|cell| house.contains(cell)));
            energy += if is_within_house { 0 } else { repeats(grid, cells) };
            if cells.iter().map(|&cell| grid.get(cell).unwrap()).sum::<usize>() != *sum {
                energy += 1;
                broken.extend(cells.iter().copied());
            }
        }
        assert_eq!(frame.value("energy"), Some(energy as f64));
        assert_eq!(frame.scene.area, Vec::from_iter(broken));
    }
}

#[test]
fn a_long_film_announces_what_is_rare_says_what_it_skips_and_keeps_its_end() {
    let puzzle = first("hard");
    let film = Film::record(&mut Kit::of("anneal:sweeps=500").unwrap(), &puzzle).unwrap();
    let counter = |film: &Film, name| film.report.stats().counters().find(|&(own, _)| own == name).unwrap().1;
    let count = |film: &Film, kind| film.frames.iter().filter(|frame| frame.kind == kind).count() as u64;
    let skipped: u64 = film.frames.iter().map(|frame| frame.skipped).sum();
    assert!(skipped > 0 && count(&film, "reheat") > 0);
    assert_eq!(count(&film, "reheat"), counter(&film, "reheats"));
    assert_eq!(count(&film, "sweep") + skipped, counter(&film, "sweeps") + 1);
    let last = film.frames.last().unwrap();
    assert_eq!((last.value("energy"), Some(&last.scene.grid)), (Some(0.0), film.solution()));

    let film = Film::record(&mut Kit::of("gradient:patience=40").unwrap(), &puzzle).unwrap();
    assert!(count(&film, "restart") > 0 && count(&film, "restart") == counter(&film, "restarts"));
    let last = film.frames.last().unwrap();
    assert_eq!((last.kind, Some(&last.scene.grid)), ("round", film.solution()));
}

#[test]
fn a_plot_has_the_values_of_the_frames() {
    for (spec, set) in [("csp", "hard"), ("dlx", "killer"), ("lcg", "killer"), ("anneal", "killer")] {
        let (puzzle, mut plot) = (first(set), Plot::new());
        kit(spec).trace(&puzzle, |moment| plot.record(&moment)).unwrap();
        let film = film(spec, &puzzle).unwrap();
        let measure = film.measure().unwrap();
        let (_, points) = plot.curves().find(|&(name, _)| name == measure).unwrap();
        let shown = film.frames.iter().filter_map(|frame| Some((frame.step as f64, frame.value(measure)?)));
        let shown: Vec<(f64, f64)> = shown.collect();
        assert_eq!(shown.last(), points.last(), "{spec}");
        assert!(shown.iter().all(|point| points.contains(point)), "{spec}");
    }
}

#[test]
fn each_backend_has_a_plot_of_the_manual_s_example() {
    let puzzle = read(EXAMPLE).unwrap();
    // `simd` takes only 9x9 grids.
    for spec in SEARCHES.into_iter().chain(OTHERS).filter(|&spec| spec != "simd") {
        let mut plot = Plot::new();
        kit(spec).trace(&puzzle, |moment| plot.record(&moment)).unwrap();
        assert_eq!(plot.why_empty(), None, "{spec}");
    }
}

#[test]
fn an_extra_cell_has_its_own_name() {
    let mut lines = String::new();
    kit("backtrack").trace(&read(MIXED).unwrap(), |moment| lines += &moment.to_json()).unwrap();
    kit("dlx").trace(&read(".Shape~4x4.Var~B~~2").unwrap(), |moment| lines += &moment.to_json()).unwrap();
    assert!(lines.contains(r#""cell_name":"VB2""#) && !lines.contains(r#""x1""#));
}
