//! The peer graph in DIMACS form.
//!
//! The format cannot precolour a vertex. So after the cells comes a *palette*: a clique with a vertex for
//! each digit, joined to the cells that may not take that digit.

use std::io::{self, Write};

use sudoku_core::{Candidate, Error, Outcome, Puzzle};

use crate::answer::{invalid, invalid_at, solution};
use crate::{distinct_problem, names};

/// Each edge once, with vertices counted from 1.
fn edges(puzzle: &Puzzle) -> Result<Vec<(usize, usize)>, Error> {
    let shape = puzzle.shape();
    let (cells, side) = (shape.cell_count(), shape.side());
    let variant = distinct_problem(puzzle, "graph")?;
    let mut edges = Vec::new();
    for cell in 0..cells {
        let (peers, allowed) = match &variant {
            Some(problem) => (problem.peers(cell).collect(), problem.candidates()[cell]),
            None => (shape.peers(cell).to_vec(), puzzle.allowed(cell)),
        };
        edges.extend(peers.into_iter().filter(|&peer| peer > cell).map(|peer| (cell + 1, peer + 1)));
        edges.extend((shape.digits() - allowed).iter().map(|digit| (cell + 1, cells + digit)));
    }
    for digit in 1..=side {
        edges.extend((digit + 1..=side).map(|other| (cells + digit, cells + other)));
    }
    Ok(edges)
}

pub(crate) fn write(puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let (cells, side) = (puzzle.shape().cell_count(), puzzle.shape().side());
    let edges = edges(puzzle).map_err(io::Error::other)?;
    writeln!(out, "c {}: colour this graph with {side} colours", names::title(puzzle))?;
    let digit = if puzzle.shape().value(1) == 0 { "d - 1" } else { "d" };
    writeln!(
        out,
        "c Vertices 1 to {cells} are the cells, row by row. Vertex {cells} + d has the colour of digit {digit}."
    )?;
    writeln!(out, "p edge {} {}", cells + side, edges.len())?;
    for (from, to) in edges {
        writeln!(out, "e {from} {to}")?;
    }
    Ok(())
}

pub(crate) fn decode(puzzle: &Puzzle, answer: &str) -> Result<Outcome, Error> {
    distinct_problem(puzzle, "graph")?;
    let (shape, board) = (puzzle.shape(), puzzle.board());
    let colours = colours(answer, shape.cell_count() + shape.side())?;
    let (of_cells, palette) = colours.split_at(shape.cell_count());
    let candidate = |(cell, colour)| match palette.iter().position(|own| own == colour) {
        Some(index) => Ok(Candidate::new(cell, index + 1)),
        None => Err(invalid(format!(
            "{} has colour {colour}, which no digit has: the colouring must use only {} colours",
            shape.cell_name(cell),
            shape.side()
        ))),
    };
    let coloured = of_cells.iter().enumerate().filter(|&(cell, _)| board.has_cell(cell));
    solution(puzzle, coloured.map(candidate).collect::<Result<Vec<_>, _>>()?)
}

/// The colour of each vertex. In DIMACS solutions `c` and `s` lines hold none, and `l` begins a pair.
fn colours(answer: &str, vertices: usize) -> Result<Vec<usize>, Error> {
    let mut numbers: Vec<usize> = Vec::new();
    for (index, line) in answer.lines().enumerate().filter(|(_, line)| !line.starts_with(['c', 's'])) {
        for word in line.split_whitespace().filter(|&word| word != "l") {
            numbers.push(
                word.parse()
                    .map_err(|_| invalid_at(index, format!("`{word}` is not a vertex or a colour")))?,
            );
        }
    }
    if numbers.len() == vertices {
        return Ok(numbers);
    }
    let mut pairs: Vec<&[usize]> = numbers.chunks(2).collect();
    pairs.sort();
    if numbers.len() != 2 * vertices || !pairs.iter().map(|pair| pair[0]).eq(1..=vertices) {
        return Err(invalid(format!(
            "the answer is neither {vertices} colours nor `VERTEX COLOUR` for each of {vertices} vertices"
        )));
    }
    Ok(pairs.iter().map(|pair| pair[1]).collect())
}
