//! The literals that speak of cells.

use sudoku_core::{Digits, Halt, House, Shape, Watch};

use crate::engine::Engine;
use crate::literal::Lit;
use crate::trail::Trail;

/// The share of a conflict that the digits of a cell start with, together.
const FIRST_ACTIVITY: f64 = 0.01;

/// For each cell and digit, the literal that puts the digit there.
#[derive(Clone)]
pub(crate) struct Cells {
    candidates: Vec<Digits>,
    literals: Vec<Lit>,
    side: usize,
    /// For each of the first literals, the cell and the digit that it puts there, if it does.
    meanings: Vec<Option<(u16, u8)>>,
}

impl Cells {
    /// Makes the variables, and gives each cell exactly one digit. One with two candidates needs just one variable,
    /// and one with a single candidate none.
    pub(crate) fn new(engine: &mut Engine, candidates: Vec<Digits>, side: usize) -> Cells {
        let mut cells = Cells {
            literals: vec![Lit::FALSE; candidates.len() * side],
            candidates,
            side,
            meanings: Vec::new(),
        };
        for (cell, digits) in cells.candidates.iter().enumerate() {
            let own: Vec<Lit> = match digits.len() {
                1 => vec![Lit::TRUE],
                2 => {
                    let first = engine.fresh(true);
                    vec![first, !first]
                }
                count => (0..count).map(|_| engine.fresh(true)).collect(),
            };
            cells.meanings.resize(2 * engine.trail.variable_count(), None);
            for (digit, &literal) in digits.iter().zip(&own) {
                cells.literals[cell * side + digit - 1] = literal;
                if literal != Lit::TRUE {
                    cells.meanings[literal.index()] = Some((cell as u16, digit as u8));
                    // Until there are conflicts to go by, the cells with the fewest digits come first.
                    engine.order.bump(literal.variable(), FIRST_ACTIVITY / own.len() as f64);
                }
            }
            engine.add_clause(own.iter().copied());
            engine.add_at_most_one(&own);
        }
        engine.digit_variables = engine.trail.variable_count();
        cells
    }

    /// No digit comes twice in these cells, and each of the `needed` ones comes once.
    pub(crate) fn keep_apart(&self, engine: &mut Engine, cells: &[usize], needed: Digits) {
        let mut places = Vec::new();
        for digit in 1..=self.side {
            places.clear();
            places.extend(
                cells.iter().map(|&cell| self.literal(cell, digit)).filter(|&place| place != Lit::FALSE),
            );
            // Most digits of a puzzle's houses are given, and have nothing to say.
            if places == [Lit::TRUE] {
                continue;
            }
            engine.add_at_most_one(&places);
            if needed.contains(digit) {
                engine.add_clause(places.iter().copied());
            }
        }
    }

    /// A *segment* is where a line meets a box. Each digit is in exactly one segment of a line, and in exactly one of
    /// the segments across a box, or down it.
    pub(crate) fn add_segments(&self, engine: &mut Engine, shape: Shape, watch: &Watch) -> Result<(), Halt> {
        // Each segment's cells, its line and its box.
        let mut segments: Vec<(Vec<usize>, usize, usize)> = Vec::new();
        for (line, cells) in
            shape.houses().enumerate().filter(|&(house, _)| !matches!(shape.house_name(house), House::Box(_)))
        {
            let box_of = |&cell: &usize| shape.houses_of(cell).get(2).copied();
            for own in cells.chunk_by(|a, b| box_of(a) == box_of(b)) {
                segments.extend(box_of(&own[0]).map(|house| (own.into(), line, house)));
            }
        }
        for digit in 1..=shape.side() {
            watch.check()?;
            // For each house, its segments across and its segments down.
            let mut parts = vec![[Vec::new(), Vec::new()]; shape.house_count()];
            for (cells, line, house) in &segments {
                let is_here = engine.any_of(cells.iter().map(|&cell| self.literal(cell, digit)));
                let way = usize::from(matches!(shape.house_name(*line), House::Column(_)));
                parts[*line][way].push(is_here);
                parts[*house][way].push(is_here);
            }
            for own in parts.iter().flatten().filter(|own| !own.is_empty()) {
                engine.add_clause(own.iter().copied());
                engine.add_at_most_one(own);
            }
        }
        Ok(())
    }

    pub(crate) fn count(&self) -> usize {
        self.candidates.len()
    }

    /// The digits that a cell had before any search.
    #[inline]
    pub(crate) fn candidates(&self, cell: usize) -> Digits {
        self.candidates[cell]
    }

    #[inline]
    pub(crate) fn literal(&self, cell: usize, digit: usize) -> Lit {
        self.literals[cell * self.side + digit - 1]
    }

    /// The cell and the digit that a literal puts there, if it does.
    #[inline]
    pub(crate) fn meaning(&self, literal: Lit) -> Option<(usize, usize)> {
        let (cell, digit) = (*self.meanings.get(literal.index())?)?;
        Some((cell.into(), digit.into()))
    }

    /// The digit of a cell in a solution.
    pub(crate) fn digit(&self, cell: usize, trail: &Trail) -> usize {
        let mut held = self.candidates[cell].iter().filter(|&digit| trail.holds(self.literal(cell, digit)));
        held.next().expect("a solution fills each cell")
    }
}
