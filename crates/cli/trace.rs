//! `solve --trace` and `solve --plot`: a method at work, as JSON lines and as a drawing.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use sudoku_chart::{Axis, Chart, Mark, Series};
use sudoku_core::{Error, Event, Goal, Puzzle, Report, Solver};

use crate::common::file::OutputFile;

/// Values that tell of one place in the grid, and so make no curve over time.
const PLACES: [&str; 6] = ["cell", "digit", "vertex", "colour", "constraint", "probability"];
/// A curve is thinned to half whenever it reaches this many points.
const MOST_POINTS: usize = 4096;

pub struct Recorder {
    trace: Option<OutputFile>,
    /// The first failure to write the trace, which does not stop the search.
    written: io::Result<()>,
    plot: Option<OutputFile>,
    puzzles: u64,
    /// Of the first puzzle, which is the one that is drawn.
    events: u64,
    curves: Vec<Curve>,
}

struct Curve {
    name: &'static str,
    points: Vec<(f64, f64)>,
    seen: u64,
    stride: u64,
}

impl Recorder {
    pub fn create(trace: Option<&Path>, plot: Option<&Path>) -> Result<Recorder> {
        let (trace, plot) =
            (trace.map(OutputFile::create).transpose()?, plot.map(OutputFile::create).transpose()?);
        Ok(Recorder { trace, written: Ok(()), plot, puzzles: 0, events: 0, curves: Vec::new() })
    }

    pub fn solve(&mut self, solver: &mut Solver, puzzle: &Puzzle) -> Result<Report, Error> {
        self.puzzles += 1;
        let result = solver.trace(puzzle, Goal::Solve, |event| self.record(event));
        if let Ok(report) = &result {
            self.write(json!({ "event": "end", "step": report.stats().steps(), "solved": report.solution().is_some() }));
        }
        result
    }

    fn record(&mut self, event: Event) {
        if self.trace.is_some() {
            let mut object = json!({ "event": event.kind(), "step": event.step() });
            for (name, value) in event.values() {
                object[name] = if value.fract() == 0.0 && value.abs() < 1e15 {
                    json!(value as i64)
                } else {
                    json!(value)
                };
            }
            self.write(object);
        }
        if self.plot.is_some() && self.puzzles == 1 {
            self.events += 1;
            event
                .values()
                .filter(|(name, _)| !PLACES.contains(name))
                .for_each(|(name, value)| self.extend_curve(name, value));
        }
    }

    fn write(&mut self, mut object: Value) {
        if let (Some(file), Ok(())) = (&mut self.trace, &self.written) {
            object["puzzle"] = self.puzzles.into();
            self.written = writeln!(file, "{object}");
        }
    }

    fn extend_curve(&mut self, name: &'static str, value: f64) {
        let index = self.curves.iter().position(|curve| curve.name == name).unwrap_or_else(|| {
            self.curves.push(Curve { name, points: Vec::new(), seen: 0, stride: 1 });
            self.curves.len() - 1
        });
        let curve = &mut self.curves[index];
        if curve.seen.is_multiple_of(curve.stride) {
            curve.points.push((self.events as f64, value));
        }
        curve.seen += 1;
        if curve.points.len() == MOST_POINTS {
            (curve.points, curve.stride) =
                (curve.points.iter().copied().step_by(2).collect(), 2 * curve.stride);
        }
    }

    /// Puts the files in place. The drawing has a panel for each quantity.
    pub fn finish(self, backend: &str) -> Result<()> {
        let panel = |(colour, curve): (usize, Curve)| Chart {
            title: format!("{backend}: {}", curve.name),
            x: Axis::linear("event"),
            y: Axis::linear(curve.name),
            series: vec![Series {
                name: String::new(),
                colour,
                mark: if curve.points.len() < 60 { Mark::Curve } else { Mark::Line },
                points: curve.points,
            }],
        };
        let mut panels: Vec<Chart> = self.curves.into_iter().enumerate().map(panel).collect();
        if panels.is_empty() {
            let title = format!("{backend}: nothing to draw, since no search was needed");
            panels.push(Chart { title, x: Axis::linear("event"), y: Axis::linear(""), series: Vec::new() });
        }
        let plotted = self.plot.map_or(Ok(()), |file| {
            file.commit(|out| out.write_all(sudoku_chart::svg(&panels, 900, 300).as_bytes()))
        });
        self.trace.map_or(Ok(()), |file| file.commit(|_| self.written)).and(plotted)
    }
}
