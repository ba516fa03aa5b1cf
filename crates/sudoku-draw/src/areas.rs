//! Sets of cells: shaded areas, and cages.

use std::collections::{BTreeSet, HashMap};

use sudoku_core::{Board, Grid};

use crate::canvas::{Canvas, Point, through};
use crate::figure::Figure;
use crate::grid::found_regions;
use crate::layout::Vertex;
use crate::style::TINTS;
use crate::tags;

/// The path around the cells, `inset` inside their edges.
pub(crate) fn outline(canvas: &Canvas, cells: &[usize], inset: f64) -> String {
    let inside: BTreeSet<Vertex> = cells.iter().map(|&cell| canvas.layout.corners[cell]).collect();
    // Each edge of the area is a corner and a step from it, with the area on its right.
    let mut edges: BTreeSet<(Vertex, Vertex)> = BTreeSet::new();
    for &(x, y) in &inside {
        for (start, step) in
            [((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1))]
        {
            if !inside.contains(&(x + step.1, y - step.0)) {
                edges.insert((start, step));
            }
        }
    }
    let mut path = String::new();
    while let Some(&first) = edges.first() {
        let mut corners = Vec::new();
        let (mut at, mut step) = first;
        loop {
            at = (at.0 + step.0, at.1 + step.1);
            // Turning right first keeps apart two cells that touch at a corner.
            let turns = [(-step.1, step.0), step, (step.1, -step.0)];
            let next =
                turns.into_iter().find(|&turn| edges.remove(&(at, turn))).expect("an outline is closed");
            if next != step {
                corners.push(
                    Point::from(at) + (Point::from(step).turned() + Point::from(next).turned()) * inset,
                );
            }
            step = next;
            if (at, step) == first {
                break;
            }
        }
        path += &(through(&corners) + "Z");
    }
    path
}

fn tint(number: usize) -> String {
    format!("tint-{}", number % TINTS)
}

/// The first shading is grey, as setters have it.
pub(crate) fn shading(order: usize) -> String {
    if order == 0 { "shade".into() } else { tint(order) }
}

/// Fills cells. The `digits` may say where a solution is shaded, and which regions it has.
pub(crate) fn shade(canvas: &mut Canvas, board: &Board, figures: &[Figure], digits: &Grid) {
    let mut tints = (0..).map(tint);
    let mut fill = |canvas: &mut Canvas, path: String| canvas.path(&tints.next().unwrap_or_default(), &path);
    for cells in found_regions(board, digits) {
        fill(canvas, outline(canvas, &cells, 0.0));
    }
    for figure in figures {
        match figure {
            Figure::Shade { class, cells } => canvas.path(class, &outline(canvas, cells, 0.0)),
            Figure::Tint(cells) => fill(canvas, outline(canvas, cells, 0.06)),
            Figure::Region(cells) if board.shape().has_boxes() => fill(canvas, outline(canvas, cells, 0.08)),
            &Figure::Extreme { cell, .. } => canvas.square("shade", canvas.centre(cell), 1.0),
            Figure::Shading { group, values, order } => {
                canvas.path(&shading(*order), &outline(canvas, &shaded(board, digits, group, values), 0.0));
            }
            _ => {}
        }
    }
    for sets in clone_groups(figures) {
        fill(canvas, sets.iter().map(|cells| outline(canvas, cells, 0.06)).collect());
    }
    for figure in figures {
        if let &Figure::Parity { cell, is_odd } = figure {
            draw_parity(canvas, canvas.centre(cell), is_odd, 1.0);
        }
    }
}

/// The mark of an odd or an even cell, for a cell of this `size`.
pub(crate) fn draw_parity(canvas: &mut Canvas, at: Point, is_odd: bool, size: f64) {
    if is_odd { canvas.circle("parity", at, 0.37 * size) } else { canvas.square("parity", at, 0.7 * size) }
}

/// The cells of a group that hold one of the values. A group as large as the board is a layer over it, and shades
/// that too.
fn shaded(board: &Board, digits: &Grid, group: &str, values: &[usize]) -> Vec<usize> {
    let (Some(group), own) = (board.group(group), &board.groups()[0]) else { return Vec::new() };
    let holds =
        |&cell: &usize| digits.get(cell).is_some_and(|digit| values.contains(&board.shape().value(digit)));
    let cells = group.cells().filter(holds);
    let is_layer = (group.cells().len(), group.columns()) == (own.cells().len(), own.columns());
    let below = cells.clone().filter(|_| is_layer).map(|cell| cell - group.cells().start);
    cells.chain(below).collect()
}

/// The sets of all clones, gathered where shared cells make them copies of each other.
fn clone_groups(figures: &[Figure]) -> Vec<BTreeSet<&Vec<usize>>> {
    let mut groups: Vec<BTreeSet<&Vec<usize>>> = Vec::new();
    for figure in figures {
        let Figure::Clones(sets) = figure else { continue };
        let cells: BTreeSet<&usize> = sets.iter().flatten().collect();
        let meets =
            |group: &mut BTreeSet<&Vec<usize>>| group.iter().copied().flatten().any(|it| cells.contains(it));
        let mut joined: BTreeSet<&Vec<usize>> = groups.extract_if(.., meets).flatten().collect();
        joined.extend(sets);
        groups.push(joined);
    }
    groups
}

const LABEL_SIZE: f64 = 0.235;

/// Cages, and the areas of rules that have no picture. One that overlaps others lies further in.
pub(crate) fn draw_cages(canvas: &mut Canvas, figures: &[Figure]) {
    const INSETS: [f64; 3] = [0.085, 0.15, 0.215];
    let mut taken: BTreeSet<(Vertex, usize)> = BTreeSet::new();
    let mut labels: Vec<(usize, String)> = Vec::new();
    for figure in figures {
        let (class, cells, label) = match figure {
            Figure::Cage { class, cells, label } => (class.to_string(), cells, label.clone()),
            Figure::Tagged { cells, tag } if tags::is_line(canvas, cells) => {
                labels.push((cells[0], tags::letter(*tag)));
                continue;
            }
            Figure::Tagged { cells, tag } => (tags::class("outline", *tag), cells, tags::letter(*tag)),
            Figure::Note { cell, text } => {
                canvas.text("candidate", canvas.corner(*cell) + Point::new(0.7, 0.77), 0.2, text);
                continue;
            }
            _ => continue,
        };
        let places: Vec<Vertex> = cells.iter().map(|&cell| canvas.layout.corners[cell]).collect();
        let is_free = |&depth: &usize| places.iter().all(|&place| !taken.contains(&(place, depth)));
        let depth = (0..INSETS.len()).find(is_free).unwrap_or(0);
        taken.extend(places.iter().map(|&place| (place, depth)));
        canvas.path(&class, &(outline(canvas, cells, INSETS[depth]) + &bridges(&places, INSETS[depth])));
        labels.extend(cells.iter().min().filter(|_| !label.is_empty()).map(|&first| (first, label)));
    }
    draw_labels(canvas, figures, labels);
}

/// The labels go over every outline, and those that share a cell stand in a column.
fn draw_labels(canvas: &mut Canvas, figures: &[Figure], labels: Vec<(usize, String)>) {
    /// A cell has no room for more.
    const MOST_IN_CELL: usize = 4;
    let quadruple_at = |figure: &Figure| match *figure {
        Figure::Quadruple { top_left, .. } => Some(canvas.corner(top_left) + Point::new(1.0, 1.0)),
        _ => None,
    };
    let quadruples: Vec<Point> = figures.iter().filter_map(quadruple_at).collect();
    let mut written: HashMap<Vertex, Vec<String>> = HashMap::new();
    for (cell, label) in labels {
        let above = written.entry(canvas.layout.corners[cell]).or_default();
        if above.len() == MOST_IN_CELL || above.contains(&label) && label.starts_with(char::is_lowercase) {
            continue;
        }
        let indent = if quadruples.contains(&canvas.corner(cell)) { 0.3 } else { 0.06 };
        let at = canvas.corner(cell) + Point::new(indent, 0.16 + LABEL_SIZE * above.len() as f64);
        canvas.text("halo start", at, LABEL_SIZE, &label);
        canvas.text("cage-sum", at, LABEL_SIZE, &label);
        above.push(label);
    }
}

/// Strokes between cells of a cage that touch only at a corner.
fn bridges(cells: &[Vertex], inset: f64) -> String {
    let inside = BTreeSet::from_iter(cells.iter().copied());
    let mut path = String::new();
    for &(x, y) in &inside {
        for across in [-1, 1] {
            let is_joined = inside.contains(&(x + across, y)) || inside.contains(&(x, y + 1));
            if inside.contains(&(x + across, y + 1)) && !is_joined {
                let (corner, step) = (Point::from((x + across.max(0), y + 1)), Point::from((across, 1)));
                path += &through(&[corner - step * inset, corner + step * inset]);
            }
        }
    }
    path
}
