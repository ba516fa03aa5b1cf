//! Hunts for heavy tails: easy puzzles on which one backend, or one mirror image, takes far longer than the others.
//!
//! ```text
//! cargo run --release -p sudoku-solvers --example hunt_tails -- KIND COUNT SEED [BACKEND...]
//! ```
//!
//! It plants `COUNT` 9x9 puzzles with few givens and one kind of rule, or with each in turn for `all`. They come in
//! fours, of which the others are the first mirrored. With no backend it prints them. Otherwise each backend counts each
//! to two, and it prints those that were slow and a summary. It fails if two counts of one four disagree.

use std::error::Error;
use std::time::{Duration, Instant};

use sudoku_solvers::{Budget, Count, Grid, Puzzle, Rng, Shape, conformance, solver};

const SLOW: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(2);

/// A row and a column, from 0.
type Place = [usize; 2];

const MIRRORS: [fn(Place) -> Place; 4] =
    [|[r, c]| [r, c], |[r, c]| [r, 8 - c], |[r, c]| [8 - r, c], |[r, c]| [c, r]];

/// Where a kind of rule goes, and so how it is written.
#[derive(Clone, Copy)]
enum Site {
    /// A row or a column, read from one end.
    Lane,
    /// The same, where the end does not matter.
    House,
    Diagonal,
    Line,
}

/// Each kind's name, its site, and its ISS text up to the cells. A clue is tried in place of `#`.
const KINDS: [(&str, Site, &str); 20] = [
    ("sandwich", Site::House, "Sandwich~#"),
    ("x-sum", Site::Lane, "XSum"),
    ("skyscraper", Site::Lane, "Skyscraper"),
    ("hidden-skyscraper", Site::Lane, "HiddenSkyscraper"),
    ("numbered-room", Site::Lane, "NumberedRoom"),
    ("full-rank", Site::Lane, "FullRank"),
    ("little-killer", Site::Diagonal, "Sum~#"),
    ("thermometer", Site::Line, "Thermo"),
    ("palindrome", Site::Line, "Palindrome"),
    ("renban", Site::Line, "Renban"),
    ("whisper", Site::Line, "Whisper~5"),
    ("modular", Site::Line, "Modular~3"),
    ("entropic", Site::Line, "Entropic"),
    ("between", Site::Line, "Between"),
    ("lockout", Site::Line, "Lockout~4"),
    ("arrow", Site::Line, "Arrow"),
    ("double-arrow", Site::Line, "DoubleArrow"),
    ("region-sum", Site::Line, "RegionSumLine"),
    ("zipper", Site::Line, "Zipper"),
    ("sum-line", Site::Line, "SumLine~10"),
];

fn random_places(site: Site, rng: &mut Rng) -> Vec<Place> {
    let start = rng.below(9);
    let mut places: Vec<Place> = match site {
        Site::Lane | Site::House => (0..9).map(|column| [start, column]).collect(),
        Site::Diagonal => (0..=start.max(1)).map(|step| [start.max(1) - step, step]).collect(),
        Site::Line => {
            let mut line = vec![[start, rng.below(9)]];
            for _ in 0..3 + rng.below(5) {
                let next = line[line.len() - 1].map(|at| (at + rng.below(3)).clamp(1, 9) - 1);
                if !line.contains(&next) {
                    line.push(next);
                }
            }
            line
        }
    };
    for _ in 0..3 {
        let mirror = MIRRORS[rng.below(MIRRORS.len())];
        places = places.into_iter().map(mirror).collect();
    }
    places
}

fn text(site: Site, name: &str, clue: usize, places: &[Place]) -> String {
    let name = name.replace('#', &clue.to_string());
    let (first, last) = (places[0], places[places.len() - 1]);
    let lane = if first[0] == last[0] { format!("R{}", first[0] + 1) } else { format!("C{}", first[1] + 1) };
    match site {
        Site::Lane if first < last => format!(".{name}~{lane}~{clue}~"),
        Site::Lane => format!(".{name}~{lane}~~{clue}"),
        Site::House => format!(".{name}~{lane}"),
        _ => places
            .iter()
            .fold(format!(".{name}"), |text, [row, column]| format!("{text}~R{}C{}", row + 1, column + 1)),
    }
}

/// One puzzle that a random grid solves, in each mirror.
fn plant(site: Site, name: &str, rng: &mut Rng) -> [String; 4] {
    let (_, solution): (Puzzle, Grid) = conformance::planted(Shape::CLASSIC, 0.0, rng);
    let holds = |text: &str| Puzzle::from_iss(text).is_ok_and(|puzzle| puzzle.verify(&solution).is_ok());
    let mut rules: Vec<(usize, Vec<Place>)> = Vec::new();
    let wanted = 6 + rng.below(9);
    while rules.len() < wanted {
        let places = random_places(site, rng);
        let is_line = matches!(site, Site::Line);
        let is_taken = |(_, other): &(usize, Vec<Place>)| match site {
            Site::Line => other.iter().filter(|place| places.contains(place)).count() > 1,
            Site::House => places.iter().all(|place| other.contains(place)),
            Site::Lane | Site::Diagonal => *other == places,
        };
        if !(rules.iter().any(is_taken) || is_line && places.len() < 3) {
            let mut clues = 0..if is_line { 1 } else { 82 };
            rules.extend(
                clues.find(|&clue| holds(&text(site, name, clue, &places))).map(|clue| (clue, places)),
            );
        }
    }
    let givens: Vec<Place> = (0..rng.below(5)).map(|_| [rng.below(9), rng.below(9)]).collect();
    MIRRORS.map(|mirror| {
        let rule = |(clue, places): &(usize, Vec<Place>)| {
            text(site, name, *clue, &places.iter().copied().map(mirror).collect::<Vec<_>>())
        };
        let given = |&place: &Place| {
            let [row, column] = mirror(place);
            format!(".~R{}C{}_{}", row + 1, column + 1, solution.get(9 * place[0] + place[1]).unwrap_or(0))
        };
        rules.iter().map(rule).chain(givens.iter().map(given)).collect()
    })
}

fn hunt(kind: &str, lines: &[String], specs: &[String]) -> Result<(), Box<dyn Error>> {
    let mut counts = vec![None; lines.len().div_ceil(MIRRORS.len())];
    for spec in specs {
        let mut solver = solver(spec)?.with_budget(Budget::unlimited().with_time(PATIENCE));
        let (mut total, mut worst) = (Duration::ZERO, Duration::ZERO);
        for (number, line) in lines.iter().enumerate() {
            let (puzzle, start) = (Puzzle::from_iss(line)?, Instant::now());
            let count = solver.count(&puzzle, 2)?;
            let time = start.elapsed();
            total += time;
            worst = worst.max(time);
            if time > SLOW {
                println!(
                    "# {spec}: {time:.2?} for image {} of {kind} {}\n{line}",
                    number % 4 + 1,
                    number / 4 + 1
                );
            }
            if !matches!(count, Count::Interrupted(..)) && *counts[number / 4].get_or_insert(count) != count {
                return Err(format!("{spec} disagrees with another backend or image on {line}").into());
            }
        }
        println!("# {kind}, {spec}: {} puzzles in {total:.2?}, the slowest in {worst:.2?}", lines.len());
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let usage = format!(
        "give KIND COUNT SEED [BACKEND...], with a kind of all, {}",
        KINDS.map(|kind| kind.0).join(", ")
    );
    let [wanted, count, seed, specs @ ..] = &arguments[..] else { return Err(usage.into()) };
    let kinds: Vec<_> = KINDS.into_iter().filter(|kind| kind.0 == wanted || wanted == "all").collect();
    if kinds.is_empty() {
        return Err(usage.into());
    }
    for (kind, site, name) in kinds {
        let mut rng = Rng::new(seed.parse()?);
        let lines: Vec<String> =
            std::iter::repeat_with(|| plant(site, name, &mut rng)).flatten().take(count.parse()?).collect();
        if specs.is_empty() {
            println!("{}", lines.join("\n"));
        }
        hunt(kind, &lines, specs)?;
    }
    Ok(())
}
