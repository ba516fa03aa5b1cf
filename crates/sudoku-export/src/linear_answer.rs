//! The solution files of CBC, HiGHS and GLPK.

use sudoku_core::{Candidate, Error, Outcome, Puzzle, Reason};

use crate::answer::{invalid, invalid_at, solution};
use crate::names::Place;

/// How the verdicts begin that deny a solution. Our variables are bounded, so "or unbounded" is one too.
const DENIALS: [&str; 4] = ["infeasible", "integer infeasible", "primal infeasible", "integer empty"];
/// Words in the verdict of a solver that was stopped.
const STOPS: [&str; 5] = ["stopped", "limit reached", "interrupt", "undefined", "unknown"];

/// The solver's verdict in lower case. GLPK puts it after `Status:`, HiGHS after `Model status`, and CBC first.
fn verdict(answer: &str) -> String {
    let after = |label: &str| answer.split_once(label).map(|(_, rest)| rest);
    let rest = after("\nStatus:").or_else(|| after("Model status")).unwrap_or(answer);
    rest.trim_start_matches([':', ' ', '\r', '\n']).lines().next().unwrap_or_default().to_lowercase()
}

pub(crate) fn is_doubtful(answer: &str) -> bool {
    verdict(answer).starts_with("integer infeasible")
}

pub(crate) fn decode(puzzle: &Puzzle, answer: &str) -> Result<Outcome, Error> {
    let verdict = verdict(answer);
    if DENIALS.iter().any(|denial| verdict.starts_with(denial)) {
        return Ok(Outcome::Unsolvable);
    }
    let chosen = chosen(puzzle, answer)?;
    // A solver that was stopped may leave a solution, or only the values of a relaxation.
    if STOPS.iter().any(|stop| verdict.contains(stop)) {
        solution(puzzle, chosen).or(Ok(Outcome::Unknown(Reason::GaveUp)))
    } else if chosen.is_empty() && !is_optimal_with_no_blank(puzzle, &verdict) {
        Err(invalid("the answer sets no variable such as `r1c1d1`, and does not begin with `Infeasible`"))
    } else {
        solution(puzzle, chosen)
    }
}

/// The reduced model of a full grid has no digit left to choose.
fn is_optimal_with_no_blank(puzzle: &Puzzle, verdict: &str) -> bool {
    verdict.contains("optimal") && puzzle.board().cells().all(|cell| puzzle.givens().get(cell).is_some())
}

/// The variables that are set: on each line, the name of one with its value after it.
fn chosen(puzzle: &Puzzle, answer: &str) -> Result<Vec<Candidate>, Error> {
    let mut chosen = Vec::new();
    // HiGHS goes on to list the same names with their dual values.
    let primal = answer.lines().take_while(|line| !line.starts_with("# Dual"));
    for (index, line) in primal.enumerate() {
        // GLPK marks an integer variable with a star.
        let mut words = line.split_whitespace().filter(|&word| word != "*");
        let Some((place, value)) = words.find_map(Place::parse_option) else { continue };
        let candidate = place.candidate(puzzle.shape(), value).map_err(|why| invalid_at(index, why))?;
        let value = words.next().and_then(|word| word.parse::<f64>().ok());
        if value.ok_or_else(|| invalid_at(index, "no value follows the variable"))? > 0.5 {
            chosen.push(candidate);
        }
    }
    Ok(chosen)
}
