//! The last step of reading: what the forms find becomes entries.
//!
//! The newest puzzle is a *draft*, since what follows may belong to it: its solution, its regions, or rules that
//! are not read. It becomes an entry when the next puzzle begins or the input pauses, and no entry ever changes.

use sudoku_core::{Caption, Grid, Puzzle, Rule, Shape};

use crate::boards::five::Five;
use crate::boards::picture::Picture;
use crate::cells::Decoder;
use crate::entry::{Item, with_answer_text};
use crate::syntax::regions;
use crate::token::{Place, Token};
use crate::{Entry, Hints, ReadError, names};

pub(crate) struct Output {
    pub(crate) decoder: Decoder,
    /// The caller's list, borrowed so that no entry is copied. It is only ever added to.
    entries: Vec<Item>,
    draft: Option<Item>,
    /// How many puzzles there have been, the draft among them.
    count: usize,
    /// The last puzzle, if it was drawn as a grid, since such a one may be followed by its solution.
    last_grid: Option<Puzzle>,
    is_solution_announced: bool,
    are_grids_apart: bool,
    /// Rules that came with no puzzle before them, and so belong to the next.
    early_rules: Option<ReadError>,
    /// The number and the cause of the last error.
    last_error: Option<(usize, String)>,
    five: Five,
}

impl Output {
    pub(crate) fn new(hints: Hints) -> Output {
        Output {
            decoder: Decoder::new(hints),
            entries: Vec::new(),
            draft: None,
            count: 0,
            last_grid: None,
            is_solution_announced: false,
            are_grids_apart: false,
            early_rules: None,
            last_error: None,
            five: Five::default(),
        }
    }

    pub(crate) fn hints(&self) -> &Hints {
        &self.decoder.hints
    }

    /// Trades lists with the caller: once to borrow the caller's, and once to give it back.
    pub(crate) fn swap_list(&mut self, list: &mut Vec<Item>) {
        std::mem::swap(&mut self.entries, list);
    }

    /// How many puzzles there have been.
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether nothing that came before bears on the next puzzle.
    pub(crate) fn is_settled(&self) -> bool {
        self.early_rules.is_none() && self.last_grid.is_none() && !self.decoder.has_fresh_header()
    }

    /// The draft, if it is sound.
    pub(crate) fn draft(&mut self) -> Option<&mut Entry> {
        self.draft.as_mut()?.as_mut().ok()
    }

    /// Adds a puzzle while the output [is settled](Output::is_settled), and its draft is [plain](Output::has_plain_draft).
    #[inline]
    pub(crate) fn push_plain(&mut self, entry: Entry) {
        if let Some(previous) = self.draft.replace(Ok(entry)) {
            self.entries.push(previous);
        }
        self.count += 1;
    }

    /// Whether the draft, if there is one, can become an entry as it stands.
    pub(crate) fn has_plain_draft(&self) -> bool {
        self.draft
            .as_ref()
            .is_none_or(|item| item.as_ref().is_ok_and(|entry| entry.puzzle.caption().is_empty()))
    }

    /// Begins the next puzzle, or goes on with a samurai that is written as five.
    pub(crate) fn push(&mut self, item: Item) {
        if !self.hints().is_samurai() {
            return self.push_whole(item);
        }
        // What stands beside this grid is not the last samurai's.
        self.last_grid = None;
        self.pause();
        for item in self.five.push(item) {
            self.push_whole(item);
        }
    }

    fn push_whole(&mut self, item: Item) {
        self.last_grid = None;
        self.is_solution_announced = false;
        let item = self.early_rules.take().map_or(item, Err).and_then(|entry| self.with_hints(entry));
        let is_puzzle = item.as_ref().err().is_none_or(ReadError::is_puzzle);
        if self.hints().is_whole && self.draft.is_some() && is_puzzle {
            if self.draft().is_some() {
                let second = item.and_then(|entry| {
                    Err(Place::start_of(entry.line).error("a second puzzle starts here (--whole)"))
                });
                self.draft = Some(second);
            }
            return;
        }
        self.close_draft();
        self.draft = Some(item);
        self.count += 1;
    }

    /// The entry with the rules that the hints add, unless they do not allow a variant.
    fn with_hints(&self, mut entry: Entry) -> Item {
        let hints = self.hints();
        let start = Place::start_of(entry.line);
        if !hints.solutions {
            entry.forget_solution();
        }
        if !hints.variants {
            entry
                .puzzle
                .require_classic("without `Hints::with_variants`, the reader")
                .map_err(|error| start.refusal(&error))?;
        }
        if !entry.puzzle.shape().is_regular() {
            entry.symbols = entry.symbols.on(entry.puzzle.shape());
        }
        if !hints.rules.is_empty() {
            entry.puzzle = hints.add_rules(&entry.puzzle).map_err(|error| start.refusal(&error))?;
        }
        Ok(entry)
    }

    fn awaits_map(&self) -> bool {
        let is_mapless =
            |entry: &Entry| !entry.puzzle.rules().iter().any(|rule| matches!(rule, Rule::Region(_)));
        self.hints().is_jigsaw() && matches!(&self.draft, Some(Ok(entry)) if is_mapless(entry))
    }

    /// Makes an entry of the draft.
    fn close_draft(&mut self) {
        let awaits_map = self.awaits_map();
        let mut item =
            match self.draft.take() {
                None => return,
                Some(Ok(entry)) if awaits_map => Err(Place::start_of(entry.line)
                    .error("no map of regions follows this puzzle (--rule jigsaw)")),
                Some(item) => item,
            };
        match &mut item {
            Ok(entry) => {
                if let Some(warning) = entry.puzzle.caption().warning() {
                    entry.add_note(warning);
                }
            }
            Err(error) => {
                let previous = self.last_error.replace((self.count, error.message.clone()));
                error.is_repeat = previous
                    .is_some_and(|(number, cause)| number + 1 == self.count && cause == error.message);
            }
        }
        self.entries.push(item);
    }

    /// Lets the caller have the draft, whose writer may be waiting for its answer, unless it cannot be whole yet.
    pub(crate) fn pause(&mut self) {
        if !self.awaits_map() && !self.hints().is_whole {
            self.close_draft();
        }
    }

    /// Adds a map of regions to the puzzle beside it, or refuses that puzzle if no jigsaw was asked for.
    pub(crate) fn push_map(&mut self, cells: &[Token], start: Place) {
        if !self.hints().is_jigsaw() {
            self.push_unread_rules(regions::unread(start));
        } else if self.awaits_map() {
            self.draft = self.draft.take().map(|item| regions::add(item?, cells, start));
            self.last_grid = self.draft().map(|entry| entry.puzzle.clone());
        } else if !self.is_last_refused() {
            self.push(Err(start.error("this map of regions follows no puzzle (--rule jigsaw)")));
        }
    }

    fn is_last_refused(&self) -> bool {
        matches!(self.draft, Some(Err(_)))
            || self.last_error.as_ref().is_some_and(|(number, _)| *number == self.count)
    }

    /// Says that the next grid is no solution of the last, since each has an object of its own.
    pub(crate) fn end_grids(&mut self) {
        self.last_grid = None;
    }

    /// Says that no grid is the solution of another, as in an array.
    #[cfg(feature = "npy")]
    pub(crate) fn keep_grids_apart(&mut self) {
        self.are_grids_apart = true;
    }

    pub(crate) fn title(&mut self, text: &str) {
        self.is_solution_announced = names::announces_solution(text);
    }

    /// Adds the cells of a line: a puzzle, or the regions of its neighbour.
    pub(crate) fn push_line(&mut self, cells: &[Token], start: Place, stated: Option<Shape>) {
        if self.is_map(cells) {
            self.push_map(cells, start);
        } else {
            let item = self.decode(cells, start, stated);
            self.push(item);
        }
    }

    /// The puzzle of cells that make a square: one grid, or several that overlap.
    fn decode(&mut self, cells: &[Token], start: Place, stated: Option<Shape>) -> Item {
        let overlapping = Picture::of_square(cells, start).and_then(|picture| picture.read(self.hints()));
        if overlapping.is_some() {
            self.decoder.header = None;
        }
        let item = overlapping.unwrap_or_else(|| self.decoder.decode(cells, start, stated));
        self.with_cells(item, cells)
    }

    /// The item with the text of its cells, if it is an answer.
    pub(crate) fn with_cells(&self, item: Item, cells: &[Token]) -> Item {
        if !self.hints().are_answers {
            return item;
        }
        let words: Vec<&str> =
            cells.iter().map(|cell| if cell.text.is_empty() { "." } else { cell.text }).collect();
        with_answer_text(item, words.join(" "))
    }

    /// Adds overlapping grids: a puzzle, or the solution of its neighbour.
    pub(crate) fn push_picture(&mut self, item: Item) {
        self.decoder.header = None;
        if let (Some(puzzle), Ok(entry)) = (self.last_grid.take(), &item)
            && self.is_solution(entry.puzzle.givens(), &puzzle)
        {
            return self.set_solution(Ok(entry.puzzle.givens().clone()));
        }
        let line = |entry: Entry| {
            let text = entry.puzzle.givens().to_string();
            with_answer_text(Ok(entry), text)
        };
        self.push(if self.hints().are_answers { item.and_then(line) } else { item });
        self.last_grid = self.draft().map(|entry| entry.puzzle.clone());
    }

    /// An answer, however wrong, is no map.
    fn is_map(&self, cells: &[Token]) -> bool {
        !self.hints().are_answers && !self.are_grids_apart && regions::is_map(cells)
    }

    /// Adds the cells of a grid: a puzzle, or the regions or the solution of its neighbour.
    pub(crate) fn push_grid(&mut self, cells: &[Token], start: Place, stated: Option<Shape>) {
        self.push_doubted_grid(cells, start, stated, None);
    }

    /// As `push_grid`. With a `doubt` about how its rows were cut out, givens that clash are that error.
    pub(crate) fn push_doubted_grid(
        &mut self,
        cells: &[Token],
        start: Place,
        stated: Option<Shape>,
        doubt: Option<&str>,
    ) {
        if self.is_map(cells) {
            return self.push_map(cells, start);
        }
        if let Some(puzzle) = self.last_grid.take()
            && let Ok(grid) = self.decoder.solution(cells, start, puzzle.shape())
            && self.is_solution(&grid, &puzzle)
        {
            return self.set_solution(Ok(grid));
        }
        let item = self.decode(cells, start, stated).and_then(|entry| match doubt {
            Some(doubt) if entry.puzzle.clash().is_some() => Err(start.error(doubt)),
            _ => Ok(entry),
        });
        self.push(item);
        if !self.are_grids_apart {
            self.last_grid = self.draft().map(|entry| entry.puzzle.clone());
        }
    }

    fn is_solution(&self, grid: &Grid, puzzle: &Puzzle) -> bool {
        let is_full = |grid: &Grid| match grid.shape() {
            shape if shape.is_regular() => grid.values().all(|value| value != 0),
            shape => shape == puzzle.shape() && puzzle.board().cells().all(|cell| grid.get(cell).is_some()),
        };
        is_full(grid)
            && !is_full(puzzle.givens())
            && (self.is_solution_announced || puzzle.verify(grid).is_ok())
    }

    /// Whether these cells solve the draft.
    pub(crate) fn is_solved_by(&mut self, cells: &[Token], start: Place) -> bool {
        let Some(Ok(entry)) = &self.draft else { return false };
        let grid = self.decoder.solution(cells, start, entry.puzzle.shape());
        grid.is_ok_and(|grid| entry.puzzle.verify(&grid).is_ok())
    }

    /// Gives the draft these cells as its solution, if solutions are wanted.
    pub(crate) fn push_solution(&mut self, cells: &[Token], start: Place) {
        let Some(shape) = self.draft().map(|entry| entry.puzzle.shape()) else { return };
        if cells.is_empty() {
            self.set_solution(Err(start.no_answer("the answer is empty")));
        } else if self.hints().solutions {
            let solution = self.decoder.solution(cells, start, shape);
            self.set_solution(solution);
        }
    }

    pub(crate) fn set_solution(&mut self, solution: Result<Grid, ReadError>) {
        if self.hints().solutions
            && let Some(entry) = self.draft()
        {
            entry.set_solution(solution);
        }
    }

    pub(crate) fn set_caption(&mut self, caption: Caption) {
        if let Some(entry) = self.draft() {
            entry.puzzle = entry.puzzle.clone().with_caption(caption);
        }
    }

    /// Refuses the puzzle that these rules stand beside: the draft, or else the next.
    pub(crate) fn push_unread_rules(&mut self, refusal: ReadError) {
        if self.draft().is_some() {
            self.draft = Some(Err(refusal));
            self.last_grid = None;
        } else {
            self.early_rules = Some(refusal);
        }
    }

    pub(crate) fn finish(&mut self) {
        for item in self.five.finish() {
            self.push_whole(item);
        }
        if let Some(refusal) = self.early_rules.take().filter(|_| !self.is_last_refused()) {
            self.push(Err(refusal));
        }
        self.close_draft();
    }
}
