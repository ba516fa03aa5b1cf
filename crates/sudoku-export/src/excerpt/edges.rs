//! A part in the graph of `coloring`.

use sudoku_core::{Error, ErrorKind, Primitive};

use super::{Excerpt, Focus, Part};
use crate::names;

impl Part<'_> {
    /// Its edges, and for a cell the colours that it may take. A classic puzzle's givens have left the graph.
    pub fn edges(&self) -> Result<Excerpt, Error> {
        if self.primitives().any(|(primitive, _)| !matches!(primitive, Primitive::Distinct(_))) {
            return Err(Error::new(ErrorKind::Unsupported, "a graph can say only that cells differ"));
        }
        let (shape, board) = (self.puzzle.shape(), self.puzzle.board());
        let is_vertex = |cell: usize| self.problem.is_some() || self.puzzle.givens().get(cell).is_none();
        let vertices: Vec<usize> = board.cells().filter(|&cell| is_vertex(cell)).collect();
        let mut edges = Vec::new();
        for &cell in &vertices {
            let peers = match &self.problem {
                Some(problem) => problem.peers(cell).collect(),
                None => shape.peers(cell).to_vec(),
            };
            edges.extend(
                peers.into_iter().filter(|&peer| peer > cell && is_vertex(peer)).map(|peer| [cell, peer]),
            );
        }
        let size = [(vertices.len(), "vertices"), (edges.len(), "edges")];

        let sets = self.own_sets();
        let is_own = |ends: &[usize; 2]| match self.focus {
            Focus::Cell(cell) => ends.contains(&cell),
            _ => sets.iter().any(|set| ends.iter().all(|end| set.contains(end))),
        };
        edges.retain(is_own);
        let name = |cell| names::cell(shape, cell);
        let mut excerpt = Excerpt::new(size, &edges, |&[from, to]| format!("{} — {}", name(from), name(to)));
        if let Focus::Cell(cell) = self.focus
            && vertices.contains(&cell)
        {
            let own = self.cover.options().iter().filter(|option| option.cell() == cell);
            let colours = Vec::from_iter(own.map(|option| shape.value(option.digit()).to_string()));
            excerpt.lines.insert(0, format!("{} ∈ {{{}}}", name(cell), colours.join(", ")));
        }
        Ok(excerpt)
    }
}
