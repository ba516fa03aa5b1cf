//! Writes ISS text. A rule that ISS lacks is spelt out in rules that it has, so the solutions stay the same.

use std::collections::HashSet;
use std::fmt::{Display, Write};

use super::{RADIX, Slot, codes, slot};
use crate::shape::Layout;
use crate::{Board, Digits, Edge, Error, Lane, Machine, Puzzle, Rule, Shape};

impl Puzzle {
    /// The puzzle in the notation of Interactive Sudoku Solver, which then counts the same solutions. It fails above
    /// side 16.
    ///
    /// ISS has no overlapping grids. So all but the first become extra cells there, whereas the line that such a
    /// puzzle prints as keeps its layout, and only we read it.
    pub fn to_iss(&self) -> Result<String, Error> {
        if self.shape().layout() == Layout::Grids {
            super::spell_out::grids_as_extra_cells(self)
        } else {
            self.write()
        }
    }

    pub(crate) fn variant_line(&self) -> String {
        self.write().unwrap_or_else(|error| format!("({error})"))
    }

    fn write(&self) -> Result<String, Error> {
        let board = Board::laid_out(self.shape(), self.rules())?;
        let mut writer = Writer::new(&board);
        writer.marks = (0..self.shape().cell_count()).map(|cell| self.allowed(cell)).collect();
        writer.layout(self.is_classic());
        writer.list(self.rules());
        writer.finish()
    }
}

/// Numbers with `_` between them.
pub(crate) fn joined(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join("_")
}

pub(crate) struct Writer<'a> {
    pub(crate) board: &'a Board<'a>,
    pub(crate) shape: Shape,
    /// Whether the boxes, or the lack of them, are what ISS takes a board of this size to have.
    pub(crate) has_usual_boxes: bool,
    /// Whether ISS will know the boxes or the regions as such.
    pub(crate) keeps_regions: bool,
    /// Whether this is inside a `Replicate`.
    pub(crate) is_in_pattern: bool,
    /// The rule that is being written.
    pub(super) current: Option<Rule>,
    /// Names for the cells, in place of their own.
    pub(super) names: Vec<String>,
    /// The givens that always hold, which are written last.
    pub(super) marks: Vec<Digits>,
    pub(super) text: String,
    pub(super) failure: Option<Error>,
    /// The items in the list at hand, not counting those inside them.
    items: usize,
    depth: usize,
    last_items: Vec<&'static str>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(board: &'a Board) -> Writer<'a> {
        let shape = board.shape();
        let boxes = shape.has_boxes().then_some((shape.box_height(), shape.box_width()));
        Writer {
            board,
            shape,
            has_usual_boxes: shape.layout() == Layout::Grids
                || shape.usual_boxes(shape.region_size()) == boxes,
            keeps_regions: true,
            is_in_pattern: false,
            current: None,
            names: Vec::new(),
            marks: Vec::new(),
            text: String::new(),
            failure: None,
            items: 0,
            depth: 0,
            last_items: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Result<String, Error> {
        for item in std::mem::take(&mut self.last_items) {
            self.item(item, &[]);
        }
        let marks = std::mem::take(&mut self.marks);
        let all = self.shape.digits();
        let marked =
            marks.into_iter().enumerate().filter(|&(cell, digits)| digits != all && self.is_named(cell));
        let givens: Vec<String> = marked.map(|(cell, digits)| self.given_word(cell, digits)).collect();
        if !givens.is_empty() {
            self.item(format_args!("~{}", givens.join("~")), &[]);
        }
        self.failure.map_or(Ok(self.text), Err)
    }

    pub(crate) fn is_nested(&self) -> bool {
        self.depth > 0
    }

    fn is_named(&self, cell: usize) -> bool {
        self.board.has_cell(cell) || cell >= self.shape.cell_count()
    }

    pub(crate) fn cell_name(&self, cell: usize) -> String {
        let (row, column) = (cell / self.shape.columns() + 1, cell % self.shape.columns() + 1);
        if let Some(name) = self.names.get(cell) {
            name.clone()
        } else if row > self.shape.rows() {
            self.board.cell_name(cell)
        } else if self.shape.layout() == Layout::Grids {
            format!("R{row}C{column}")
        } else {
            format!("R{}C{}", symbol(row), symbol(column))
        }
    }

    pub(crate) fn item(&mut self, head: impl Display, cells: &[usize]) {
        self.items += 1;
        let _ = write!(self.text, ".{head}");
        self.cells(cells);
    }

    /// The item if ISS would read it as the rule at hand, and otherwise that rule's primitives.
    pub(crate) fn item_if(&mut self, means_it: bool, head: impl Display, cells: &[usize]) {
        if means_it { self.item(head, cells) } else { self.as_primitives() }
    }

    /// One more word of the last item.
    pub(crate) fn word(&mut self, word: impl Display) {
        let _ = write!(self.text, "~{word}");
    }

    pub(super) fn cells(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.word(self.cell_name(cell));
        }
    }

    pub(crate) fn segments(&mut self, head: impl Display, segments: &[Vec<usize>]) {
        self.item(head, &segments[0]);
        for segment in &segments[1..] {
            self.word('-');
            self.cells(segment);
        }
    }

    /// An item that comes once, outside any other.
    pub(crate) fn at_end(&mut self, item: &'static str) {
        if !self.last_items.contains(&item) {
            self.last_items.push(item);
        }
    }

    pub(crate) fn given(&mut self, cell: usize, allows: impl Fn(usize) -> bool) {
        self.within(
            cell,
            self.shape.digits().iter().filter(|&digit| allows(self.shape.value(digit))).collect(),
        );
    }

    pub(super) fn within(&mut self, cell: usize, digits: Digits) {
        if !self.is_nested() {
            self.marks[cell] &= digits;
        } else {
            self.item(format!("~{}", self.given_word(cell, digits)), &[]);
        }
    }

    fn given_word(&self, cell: usize, digits: Digits) -> String {
        let values: String = digits.iter().map(|digit| format!("_{}", self.shape.value(digit))).collect();
        self.cell_name(cell) + &values
    }

    pub(crate) fn sum(&mut self, sum: i32, terms: &[(usize, i32)]) {
        let mut head = format!("Sum~{sum}");
        if terms.iter().any(|&(_, coefficient)| coefficient != 1) {
            head += "_=";
            head.extend(terms.iter().map(|(_, coefficient)| format!("_{coefficient}")));
        }
        self.item(head, &terms.iter().map(|&(cell, _)| cell).collect::<Vec<_>>());
    }

    pub(crate) fn clue(&mut self, name: &str, clue: usize, lane: Lane) {
        match lane.edge() {
            Edge::Left | Edge::Top => self.item(format_args!("{name}~{}~{clue}~", lane_name(lane)), &[]),
            Edge::Right | Edge::Bottom => self.item(format_args!("{name}~{}~~{clue}", lane_name(lane)), &[]),
        }
    }

    pub(crate) fn sandwich(&mut self, sum: usize, lane: Lane) {
        self.item(format_args!("Sandwich~{sum}~{}", lane_name(lane)), &[]);
    }

    pub(crate) fn quadruple(&mut self, top_left: usize, digits: &[usize]) {
        self.item("Quad", &[top_left]);
        for digit in digits {
            self.word(digit);
        }
    }

    pub(crate) fn machine(&mut self, machine: &Machine, name: &str, segments: &[Vec<usize>]) {
        self.segments(format_args!("NFA~{}~_{}", codes::machine(machine), codes::escaped(name)), segments);
    }

    pub(crate) fn rule(&mut self, rule: &Rule) {
        // A rule of rules never asks for its own primitives, and may be large.
        self.current = Some(rule).filter(|rule| rule.inner().is_empty()).cloned();
        (rule.declaration().write)(self);
    }

    /// Rules that all hold. One that ISS would let replace an earlier one gets a list of its own.
    fn list(&mut self, rules: &[Rule]) {
        let mut taken: HashSet<Slot> = HashSet::new();
        for rule in rules {
            if slot(rule).is_some_and(|slot| !taken.insert(slot)) {
                self.nested("And", |writer| writer.rule(rule));
            } else {
                self.rule(rule);
            }
        }
    }

    pub(crate) fn all(&mut self, head: impl Display, rules: &[Rule]) {
        self.nested(head, |writer| writer.list(rules));
    }

    fn nested(&mut self, head: impl Display, write: impl FnOnce(&mut Self)) {
        self.item(head, &[]);
        let items = self.items;
        self.depth += 1;
        write(self);
        self.depth -= 1;
        self.items = items;
        self.text += ".End";
    }

    /// An `Or`. A branch that does not come out as one item is put into an `And`.
    pub(crate) fn either<T>(&mut self, branches: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.nested("Or", |writer| {
            for branch in branches {
                let start = writer.text.len();
                writer.items = 0;
                write(writer, branch);
                if writer.items != 1 {
                    writer.text.insert_str(start, ".And");
                    writer.text += ".End";
                }
            }
        });
    }

    pub(crate) fn replicate(&mut self, origin: usize, targets: &[usize], rules: &[Rule]) {
        // ISS has no target before the origin. And what these rules are spelt as depends on where they are.
        let depends_on_place = |rule: &Rule| {
            matches!(rule, Rule::Maximum(_) | Rule::Minimum(_) | Rule::RegionSum(_))
                || matches!(rule, Rule::ChaosArrow { .. } | Rule::ChaosCount { .. })
        };
        if targets.iter().any(|&target| target < origin)
            || rules.iter().any(|rule| rule.is_or_holds(&depends_on_place))
        {
            return self.all("And", &self.board.copies(origin, targets, rules).flatten().collect::<Vec<_>>());
        }
        let mut head = format!("Replicate~{}", codes::set(targets.iter().map(|target| target - origin)));
        if origin != 0 {
            head += &format!("~{}", self.cell_name(origin));
        }
        self.is_in_pattern = true;
        self.all(head, rules);
        self.is_in_pattern = false;
    }

    /// The size, and the boxes or the regions. Unusual boxes are written as a jigsaw.
    fn layout(&mut self, is_classic: bool) {
        let (board, shape) = (self.board, self.shape);
        let (rows, columns) = (shape.rows(), shape.columns());
        let regions: Vec<Vec<usize>> = board.regions().map(Vec::from).collect();
        if shape.layout() == Layout::Grids {
            self.item(format_args!("Shape~{rows}x{columns}"), &[]);
            let corners: Vec<usize> = board.grids().collect();
            self.item(format_args!("Grids~{}x{}", shape.box_height(), shape.box_width()), &corners);
            return self.sets(&regions);
        }
        let values = match shape.values().into_inner() {
            (1, highest) if highest == rows.max(columns) => String::new(),
            (1, highest) => highest.to_string(),
            (lowest, highest) => format!("{lowest}-{highest}"),
        };
        let kind = if shape.layout() == Layout::Raw { "Raw" } else { "" };
        let size = format!("{rows}x{columns}~{values}~{kind}");
        if size != "9x9~~" || is_classic {
            self.item(format_args!("Shape~{}", size.trim_end_matches('~')), &[]);
        }
        if shape.layout() == Layout::Raw {
            return self.sets(&regions);
        }
        if shape.region_size() != rows.max(columns) {
            self.item(format_args!("RegionSize~{}", shape.region_size()), &[]);
        }
        if !self.has_usual_boxes {
            self.item("NoBoxes", &[]);
        }
        if self.has_usual_boxes || !shape.has_boxes() {
            return self.jigsaw(&regions);
        }
        self.jigsaw(&board.boxes());
        self.sets(&regions);
    }

    fn jigsaw(&mut self, regions: &[Vec<usize>]) {
        let shape = self.shape;
        let count = shape.rows() * shape.columns();
        // ISS takes any area of these sizes for a region, even that of the cells which are left over.
        let sizes = shape.rows().max(shape.columns())..=shape.side();
        let is_misread =
            sizes.contains(&(count - regions.len() * shape.region_size())) && !shape.is_regular();
        if is_misread || !sizes.contains(&shape.region_size()) {
            self.sets(regions);
        } else if !regions.is_empty() {
            let area =
                |cell| regions.iter().position(|region| region.contains(&cell)).unwrap_or(regions.len());
            let map: String = (0..count).map(|cell| symbol(area(cell))).collect();
            self.item(format_args!("Jigsaw~{map}"), &[]);
        }
    }

    /// Regions as mere sets of cells that differ.
    fn sets(&mut self, regions: &[Vec<usize>]) {
        for region in regions {
            self.item("AllDifferent", region);
            self.keeps_regions &= self.shape.is_regular();
        }
    }
}

pub(super) fn symbol(number: usize) -> char {
    char::from_digit(number as u32, RADIX).expect("a variant's side is below the radix")
}

fn lane_name(lane: Lane) -> String {
    format!("{}{}", if lane.is_row() { 'R' } else { 'C' }, lane.index() + 1)
}
