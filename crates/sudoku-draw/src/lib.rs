//! Draws any Sudoku puzzle as SVG, as setters do: cages, lines, dots, regions and outside clues.
//!
//! Every board is drawn, with overlapping grids in their places and extra cells beside it. A rule that has no usual
//! picture is a lettered line or area, which the key names. A solution also shows its shading and its regions.
//!
//! A [`Drawing`] prints as one `<svg>` element with no script, no `id` and no outside file, so any number of
//! them can stand in a page. Overlays show a solver's work on top of the puzzle.
//!
//! ```
//! use sudoku_core::Puzzle;
//! use sudoku_draw::{Drawing, Link, Role};
//!
//! let puzzle = Puzzle::from_iss(".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R3C1~R3C2~R4C3")?;
//! let svg = Drawing::new(&puzzle)
//!     .with_candidates(puzzle.candidates())
//!     .with_cell(0, Role::Pattern)
//!     .with_candidate(0, 3, Role::Eliminated)
//!     .with_link((0, 1), (1, 2), Link::Strong)
//!     .to_string();
//! assert!(svg.starts_with("<svg") && svg.contains("class=\"cage\""));
//! # Ok::<(), sudoku_core::Error>(())
//! ```
//!
//! The root has the class `sudoku`, and each part a class of its own, such as `given`, `entered`, `candidate`,
//! `cage` or `thermometer`, which a page may restyle.
//!
//! In the code, `look.rs` turns each rule into a few kinds of figure, and the other files paint those.

mod areas;
mod canvas;
mod figure;
mod grid;
mod layout;
mod legend;
mod lines;
mod look;
mod marks;
mod outside;
mod overlay;
mod scene;
mod style;
mod tags;

use std::fmt;

use sudoku_core::{Digits, Grid, Group, Puzzle};

use canvas::{CELL, Canvas, Escaped};
use layout::Layout;
use overlay::Overlay;
use scene::Scene;

/// Why a cell or a candidate is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A house or other area that the reasoning is about.
    Area,
    /// It makes the pattern.
    Pattern,
    /// It is set against the pattern: a fin, a pivot, or the second of two colours.
    Contrast,
    /// It is placed.
    Placed,
    /// It is ruled out, or is wrong.
    Eliminated,
    /// A chain takes it to be true. It has a solid ring.
    True,
    /// A chain takes it to be false. It has a dashed ring.
    False,
}

/// A link in a chain of candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// One of the two is true. It is a solid arrow.
    Strong,
    /// One of the two is false. It is a dashed arrow.
    Weak,
}

/// The colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Light or dark, as the viewer prefers.
    #[default]
    Auto,
    /// Dark ink on white.
    Light,
    /// Light ink on a dark ground.
    Dark,
}

/// A cell and a digit.
type Candidate = (usize, usize);

/// A puzzle and its overlays. It prints as SVG. Overlays outside the grid are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing<'a> {
    puzzle: &'a Puzzle,
    digits: Option<&'a Grid>,
    candidates: Option<Vec<Digits>>,
    probabilities: Vec<(Candidate, f64)>,
    cell_roles: Vec<(usize, Role)>,
    candidate_roles: Vec<(Candidate, Role)>,
    links: Vec<(Candidate, Candidate, Link)>,
    symbols: Vec<String>,
    theme: Theme,
}

impl<'a> Drawing<'a> {
    /// The puzzle alone: its givens, its pencilmarks and its rules.
    pub fn new(puzzle: &'a Puzzle) -> Drawing<'a> {
        Drawing {
            puzzle,
            digits: None,
            candidates: None,
            probabilities: Vec::new(),
            cell_roles: Vec::new(),
            candidate_roles: Vec::new(),
            links: Vec::new(),
            symbols: Vec::new(),
            theme: Theme::Auto,
        }
    }

    /// Shows digits that were entered or solved, in another colour than the givens. Cells that must be connected
    /// are shaded where these digits fill them, and the regions of a chaos construction get their borders.
    pub fn with_digits(self, digits: &'a Grid) -> Drawing<'a> {
        Drawing { digits: Some(digits), ..self }
    }

    /// Shows these candidates, row by row, in the cells that have no digit.
    pub fn with_candidates(self, candidates: impl IntoIterator<Item = Digits>) -> Drawing<'a> {
        let cells = self.puzzle.shape().cell_count();
        Drawing { candidates: Some(candidates.into_iter().take(cells).collect()), ..self }
    }

    /// Shows each cell, digit and probability in the cells that have no digit. The likelier a digit is, the larger
    /// it is drawn and the nearer the middle, until a certain one looks entered.
    pub fn with_probabilities(
        self,
        probabilities: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Drawing<'a> {
        let pair = |(cell, digit, probability)| ((cell, digit), probability);
        Drawing { probabilities: probabilities.into_iter().map(pair).collect(), ..self }
    }

    /// Highlights a cell.
    pub fn with_cell(mut self, cell: usize, role: Role) -> Drawing<'a> {
        self.cell_roles.push((cell, role));
        self
    }

    /// Highlights a candidate, and shows it even if it is not among the candidates.
    pub fn with_candidate(mut self, cell: usize, digit: usize, role: Role) -> Drawing<'a> {
        self.candidate_roles.push(((cell, digit), role));
        self
    }

    /// Draws an arrow between two candidates, each a cell and a digit.
    pub fn with_link(mut self, from: (usize, usize), to: (usize, usize), link: Link) -> Drawing<'a> {
        self.links.push((from, to, link));
        self
    }

    /// Spells the digits with these symbols, from that of 1, in place of numbers.
    pub fn with_symbols(self, symbols: impl IntoIterator<Item = String>) -> Drawing<'a> {
        let side = self.puzzle.shape().side();
        Drawing { symbols: symbols.into_iter().take(side).collect(), ..self }
    }

    /// Fixes the colours.
    pub fn with_theme(self, theme: Theme) -> Drawing<'a> {
        Drawing { theme, ..self }
    }

    /// Each cell that is drawn, with its column and row in the picture, where extra cells stand right of the board.
    /// Not part of the public API.
    #[doc(hidden)]
    pub fn places(&self) -> Vec<(usize, (i32, i32))> {
        let board = self.puzzle.board();
        let layout = Layout::new(self.puzzle, &board, &Scene::new(self.puzzle, &board).figures);
        let cells = layout.groups.iter().flat_map(Group::cells).filter(|&cell| board.has_cell(cell));
        cells.map(|cell| (cell, layout.corners[cell])).collect()
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The paper around everything, in cells.
        const MARGIN: f64 = 0.3;
        let (shape, board) = (self.puzzle.shape(), self.puzzle.board());
        let Scene { figures, key, .. } = Scene::new(self.puzzle, &board);
        let mut canvas = Canvas::new(Layout::new(self.puzzle, &board, &figures));
        let overlay = Overlay::new(self, &canvas, &figures);
        let digits = self.digits.filter(|digits| digits.shape() == shape).unwrap_or(self.puzzle.givens());
        // From the back to the front.
        areas::shade(&mut canvas, &board, &figures, digits);
        overlay.draw_cell_roles(&mut canvas);
        lines::draw(&mut canvas, shape, &figures);
        grid::draw(&mut canvas, &board, &figures, digits);
        areas::draw_cages(&mut canvas, &figures);
        marks::draw(&mut canvas, &board, &figures);
        overlay.draw_digits(&mut canvas);
        overlay.draw_links(&mut canvas);
        let rim = outside::draw(&mut canvas, shape, &figures);
        let cells_end = canvas.layout.end;
        let key_end = legend::draw(&mut canvas, &key, cells_end.y + rim, cells_end.x);

        // The names of extra cells stand above them.
        let names = if canvas.layout.groups.len() > 1 { 0.2 } else { 0.0 };
        let start = (-(rim.max(names) + MARGIN) * CELL).round();
        let width = (cells_end.x.max(key_end.x) * CELL).round() - 2.0 * start;
        let height = ((key_end.y - rim) * CELL).round() - 2.0 * start;
        let names: Vec<&str> = key.iter().map(|(name, _)| name.as_str()).collect();
        let label = format!("A {} by {} Sudoku {}", shape.rows(), shape.columns(), names.join(", "));
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="sudoku {}" viewBox="{start} {start} {width} {height}" width="{width}" height="{height}" role="img" aria-label="{}">"#,
            style::class(self.theme),
            Escaped(label.trim_end())
        )?;
        writeln!(f, "<style>{}</style>", style::sheet(self.theme, &canvas))?;
        writeln!(f, r#"<rect class="paper" x="{start}" y="{start}" width="{width}" height="{height}"/>"#)?;
        writeln!(f, "{}</svg>", canvas.into_text())
    }
}
