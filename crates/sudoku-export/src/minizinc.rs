//! MiniZinc: a variable for each cell, and a global constraint for each primitive that has one.

use std::io::{self, Write};

use sudoku_core::{
    Area, Automaton, Candidate, Digits, Error, ErrorKind, Grid, Origin, Outcome, Primitive, Problem, Puzzle,
    Reason, Regions, Shape, Transition,
};

use crate::answer::{invalid, solution};
use crate::names;

/// A constraint's words, and the comment after it.
type Line = (String, String);

pub(crate) fn write(puzzle: &Puzzle, forbidden: &[Grid], out: &mut impl Write) -> io::Result<()> {
    let writer = Writer::new(puzzle).map_err(io::Error::other)?;
    let mut lines = writer.constraints(puzzle).map_err(io::Error::other)?;
    let shown: Vec<usize> = puzzle.board().cells().collect();
    for grid in forbidden {
        let digits = list(shown.iter().filter_map(|&cell| grid.get(cell)));
        lines.push((
            format!("exists(i in index_set(grid))(grid[i] != {digits}[i])"),
            "another solution".into(),
        ));
    }

    writeln!(out, "% {}", names::title(puzzle))?;
    if puzzle.shape().value(1) == 0 {
        writeln!(out, "% The digits start at 0, and a variable holds its digit plus 1.")?;
    }
    let uses = |predicate: &str| lines.iter().any(|(line, _)| line.contains(&format!("{predicate}(")));
    for global in ["all_different", "table", "regular", "connected"].into_iter().filter(|global| uses(global))
    {
        writeln!(out, "include \"{global}.mzn\";")?;
    }
    for (cell, &digits) in writer.candidates.iter().enumerate() {
        let is_gap = cell < puzzle.shape().cell_count() && shown.binary_search(&cell).is_err();
        if digits.is_empty() {
            writeln!(out, "var {{1}}: {0};\nconstraint false; % {0} has no candidate", writer.cell(cell))?;
        } else if !is_gap {
            writeln!(out, "var {}: {};", set(digits), writer.cell(cell))?;
        }
    }
    writeln!(out, "array[int] of var int: grid :: add_to_output = {};", writer.cells(&shown))?;
    for (line, comment) in &lines {
        writeln!(out, "constraint {line}; % {comment}")?;
    }
    writeln!(out, "solve satisfy;")
}

struct Writer {
    shape: Shape,
    /// The highest digit of any cell, hidden ones included.
    side: usize,
    /// A classic puzzle has none, since it may be too large for one.
    problem: Option<Problem>,
    /// What the givens leave, as in the reduced models of the other formats.
    candidates: Vec<Digits>,
}

impl Writer {
    fn new(puzzle: &Puzzle) -> Result<Writer, Error> {
        let problem = if puzzle.is_classic() { None } else { Some(Problem::new(puzzle)?) };
        let candidates = problem.as_ref().map_or_else(|| puzzle.candidates(), |it| it.candidates().into());
        let side = problem.as_ref().map_or(puzzle.shape().side(), Problem::side);
        Ok(Writer { shape: puzzle.shape(), side, problem, candidates })
    }

    fn constraints(&self, puzzle: &Puzzle) -> Result<Vec<Line>, Error> {
        let Some(problem) = &self.problem else {
            let houses = puzzle.board().houses().into_iter();
            return Ok(houses
                .map(|(house, cells)| (self.all_different(&cells), house.to_string()))
                .collect());
        };
        let comment = |origin| match origin {
            Origin::House(house) => house.to_string(),
            Origin::Rule(number) => format!("rule {}: {}", number + 1, puzzle.rules()[number].name()),
            _ => "a hidden cell".into(),
        };
        let conditions = problem.conditions().iter();
        conditions.map(|it| Ok((self.constraint(it.primitive())?, comment(it.origin())))).collect()
    }

    /// A primitive that must hold.
    fn constraint(&self, primitive: &Primitive) -> Result<String, Error> {
        match primitive {
            Primitive::Distinct(cells) => Ok(self.all_different(cells)),
            Primitive::Automaton(automaton) if automaton.is_deterministic() && can_accept(automaton) => {
                Ok(self.regular(automaton))
            }
            Primitive::Area(area) => Ok(self.connected(area)),
            Primitive::Regions(regions) => Ok(self.regions(regions)),
            _ => self.expression(primitive),
        }
    }

    /// A primitive in a form that may also stand inside a choice, as some global constraints may not.
    fn expression(&self, primitive: &Primitive) -> Result<String, Error> {
        Ok(match primitive {
            Primitive::Within(cell, digits) => format!("{} in {}", self.cell(*cell), set(*digits)),
            Primitive::Distinct(cells) => self.different_in_pairs(cells),
            Primitive::Relation(relation) => {
                let cells = relation.cells();
                let pairs_with = |first: usize| {
                    relation.partners(0, first).iter().map(move |second| format!("{first},{second}"))
                };
                let pairs: Vec<String> = self.candidates[cells[0]].iter().flat_map(pairs_with).collect();
                if pairs.is_empty() {
                    "false".into()
                } else {
                    format!("table({}, [|{}|])", self.cells(&cells), pairs.join("|"))
                }
            }
            Primitive::Equation(equation) => {
                let terms = equation.terms().iter().map(|&(cell, factor)| (self.cell(cell), factor));
                format!("{} = {}", sum(terms), equation.total())
            }
            Primitive::Tally(tally) => {
                let counted = |&(cell, digits, weight): &(usize, Digits, i32)| {
                    (format!("({} in {})", self.cell(cell), set(digits)), weight)
                };
                let (least, most) = tally.totals().into_inner();
                format!("({}) in {least}..{most}", sum(tally.terms().iter().map(counted)))
            }
            Primitive::Automaton(automaton) if can_accept(automaton) => self.reached_states(automaton),
            Primitive::Automaton(_) => "false".into(),
            Primitive::Either(lists) => {
                let mut choices = Vec::new();
                for parts in lists {
                    let parts: Result<Vec<_>, _> = parts.iter().map(|part| self.expression(part)).collect();
                    choices.push(format!("\n  forall({})", list(parts?)));
                }
                format!("exists({})", list(choices))
            }
            _ => {
                return Err(Error::new(ErrorKind::Unsupported, "the format minizinc cannot say these rules"));
            }
        })
    }

    /// Without `domain`, Gecode would only strike each placed digit from its neighbours, and miss hidden singles.
    fn all_different(&self, cells: &[usize]) -> String {
        format!("all_different({}) :: domain", self.cells(cells))
    }

    /// Chuffed 0.13 can crash on an `all_different` inside a choice, and MiniZinc would break it up for the others.
    fn different_in_pairs(&self, cells: &[usize]) -> String {
        let mut pairs = Vec::new();
        for (place, &first) in cells.iter().enumerate() {
            for &second in &cells[place + 1..] {
                pairs.push(format!("{} != {}", self.cell(first), self.cell(second)));
            }
        }
        format!("forall({})", list(pairs))
    }

    /// The layers' states are numbered on from 1, and 0 is the state that fails.
    fn regular(&self, automaton: &Automaton) -> String {
        let layers = automaton.layers();
        let all_digits = layers.iter().flatten().flat_map(|transition| transition.digits.iter());
        let most = all_digits.max().unwrap_or(1);
        let mut next: Vec<Vec<usize>> = Vec::new();
        for (place, layer) in layers.iter().enumerate() {
            let first = next.len();
            next.resize(first + automaton.states_before(place), vec![0; most]);
            let first_after = next.len();
            for transition in layer {
                for digit in transition.digits.iter() {
                    next[first + transition.from][digit - 1] = first_after + transition.to + 1;
                }
            }
        }
        next.push(vec![0; most]);
        let rows: Vec<String> = next.iter().map(|row| joined(row, ",")).collect();
        let (cells, last) = (self.cells(automaton.cells()), next.len());
        format!("regular({cells}, {last}, {most}, [|{}|], 1, {{{last}}})", rows.join("|"))
    }

    /// An automaton as a Boolean for each state, which says whether the digits so far can lead there. Unlike `regular`,
    /// it may be nondeterministic, and may stand inside a choice.
    fn reached_states(&self, automaton: &Automaton) -> String {
        let mut states = vec!["bool: s0_0 = true".to_owned()];
        for (place, (layer, &cell)) in automaton.layers().iter().zip(automaton.cells()).enumerate() {
            for state in 0..automaton.states_before(place + 1) {
                let way_in = |way: &Transition| {
                    format!("s{place}_{} /\\ {} in {}", way.from, self.cell(cell), set(way.digits))
                };
                let ways = layer.iter().filter(|transition| transition.to == state).map(way_in);
                states.push(format!("var bool: s{}_{state} = exists({})", place + 1, list(ways)));
            }
        }
        format!("(let {{ {} }} in s{}_0)", states.join("; "), automaton.layers().len())
    }

    /// `connected` also wants a cell inside, which each rule with an area does too.
    fn connected(&self, area: &Area) -> String {
        let mut edges: Vec<[usize; 2]> = Vec::new();
        for (place, neighbours) in area.neighbours().iter().enumerate() {
            edges.extend(
                neighbours.iter().filter(|&&other| other > place).map(|other| [place + 1, other + 1]),
            );
        }
        let [from, to] = [0, 1].map(|end| list(edges.iter().map(|edge| edge[end])));
        format!(
            "let {{\n  array[int] of var bool: inside = [cell in {} | cell in {}];\n  \
             array[int] of int: from = {from};\n  array[int] of int: to = {to};\n\
             }} in connected(from, to, inside, [inside[from[i]] /\\ inside[to[i]] | i in index_set(from)])",
            set(area.digits()),
            self.cells(area.cells())
        )
    }

    /// No pair of a region and a digit comes twice.
    fn regions(&self, regions: &Regions) -> String {
        let pair = |(&cell, &label)| format!("{} * {} + {}", self.side, self.cell(label), self.cell(cell));
        format!("all_different({})", list(regions.cells().iter().zip(regions.labels()).map(pair)))
    }

    fn cell(&self, cell: usize) -> String {
        names::cell(self.shape, cell)
    }

    fn cells(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)))
    }
}

fn can_accept(automaton: &Automaton) -> bool {
    automaton.layers().iter().all(|layer| !layer.is_empty())
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    format!("[{}]", joined(items, ", "))
}

fn set(digits: Digits) -> String {
    format!("{{{}}}", joined(digits.iter(), ","))
}

fn sum(terms: impl Iterator<Item = (String, i32)>) -> String {
    let term = |(name, factor)| if factor == 1 { name } else { format!("{factor} * {name}") };
    format!("sum({})", list(terms.map(term)))
}

/// Reads the first `grid = [...]`.
pub(crate) fn decode(puzzle: &Puzzle, answer: &str) -> Result<Outcome, Error> {
    let Some((digits, _)) = answer.split_once("grid = [").and_then(|(_, rest)| rest.split_once(']')) else {
        return if answer.contains("=====UNSATISFIABLE=====") {
            Ok(Outcome::Unsolvable)
        } else if answer.contains("=====UNKNOWN=====") {
            Ok(Outcome::Unknown(Reason::GaveUp))
        } else {
            Err(invalid("the answer has no `grid = [...]`, nor `=====UNSATISFIABLE=====`"))
        };
    };
    let digits: Vec<&str> = digits.split(',').map(str::trim).collect();
    let cells: Vec<usize> = puzzle.board().cells().collect();
    if digits.len() != cells.len() {
        return Err(invalid(format!("the answer has {} digits for {} cells", digits.len(), cells.len())));
    }
    let candidate = |(cell, word): (usize, &str)| match word.parse() {
        Ok(digit) if (1..=puzzle.shape().side()).contains(&digit) => Ok(Candidate::new(cell, digit)),
        _ => Err(invalid(format!("`{word}` is no digit for {}", puzzle.board().cell_name(cell)))),
    };
    solution(puzzle, cells.into_iter().zip(digits).map(candidate).collect::<Result<Vec<_>, _>>()?)
}
