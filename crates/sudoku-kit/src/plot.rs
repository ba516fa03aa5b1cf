//! The quantities of a trace as curves over the steps, in bounded memory.

use sudoku_chart::{Axis, Chart, Mark, Series};

use crate::Moment;

/// Values that tell of one place in the grid, and so make no curve over time.
const PLACES: [&str; 8] =
    ["cell", "digit", "lowest", "highest", "vertex", "colour", "constraint", "probability"];
/// A curve is thinned to half whenever it reaches this many points.
const MOST_POINTS: usize = 4096;
/// A curve with fewer points than this shows each of them.
const FEW_POINTS: usize = 60;
/// A search with fewer steps than this is drawn against its events, since most happen within a step.
const FEW_STEPS: u64 = 20;
const PANEL_WIDTH: u32 = 900;
const PANEL_HEIGHT: u32 = 300;

/// Gathers the moments of one [trace](crate::Kit::trace) into a curve for each quantity.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    curves: Vec<Curve>,
    steps: u64,
    /// Those that had a quantity.
    events: u64,
}

#[derive(Clone, Debug)]
struct Curve {
    name: &'static str,
    points: Vec<(f64, f64)>,
    /// For each point, the number of its event.
    events: Vec<u64>,
    seen: u64,
    /// One in so many points is kept, and the latest.
    stride: u64,
}

impl Plot {
    /// A plot with no curve.
    pub fn new() -> Plot {
        Plot::default()
    }

    /// Adds a moment's values to their curves.
    pub fn record(&mut self, moment: &Moment) {
        self.steps = moment.step();
        let quantities = moment.values().iter().filter(|(name, _)| !PLACES.contains(name));
        for &(name, value) in quantities.clone() {
            let place = self.curves.iter().position(|curve| curve.name == name).unwrap_or_else(|| {
                self.curves.push(Curve { name, points: Vec::new(), events: Vec::new(), seen: 0, stride: 1 });
                self.curves.len() - 1
            });
            self.curves[place].add((moment.step() as f64, value), self.events);
        }
        self.events += u64::from(quantities.count() > 0);
    }

    /// Each quantity that was recorded at more than one step, with its points: a step and a value.
    pub fn curves(&self) -> impl Iterator<Item = (&'static str, &[(f64, f64)])> {
        let lasting = self.curves.iter().filter(|curve| curve.spans_steps());
        lasting.map(|curve| (curve.name, &curve.points[..]))
    }

    fn is_short(&self) -> bool {
        self.steps < FEW_STEPS
    }

    /// The curves of the drawing.
    fn drawn(&self) -> Vec<(&'static str, Vec<(f64, f64)>)> {
        if !self.is_short() {
            return self.curves().map(|(name, points)| (name, points.to_vec())).collect();
        }
        let changing = self.curves.iter().filter(|curve| curve.changes());
        changing.map(|curve| (curve.name, curve.by_event())).collect()
    }

    /// Why the drawing has no curve, if it has none.
    pub fn why_empty(&self) -> Option<String> {
        self.drawn().is_empty().then(|| match self.steps {
            0 => "nothing to draw, since no search was needed".into(),
            1 => "nothing to draw, since the search took one step".into(),
            steps => format!("nothing to draw, since no quantity was seen to change in {steps} steps"),
        })
    }

    /// A drawing with a panel for each curve, titled with the backend's name.
    pub fn to_svg(&self, backend: &str) -> String {
        let panel = |title: &str, quantity: &str, series| Chart {
            title: format!("{backend}: {title}"),
            x: Axis::linear(if self.is_short() { "event" } else { "step" }),
            y: Axis::linear(quantity),
            series,
        };
        let mut panels = Vec::new();
        for (colour, (name, points)) in self.drawn().into_iter().enumerate() {
            let mark = if points.len() < FEW_POINTS { Mark::Curve } else { Mark::Line };
            let series = Series { name: String::new(), colour, mark, points };
            panels.push(panel(name, name, vec![series]));
        }
        if let Some(why) = self.why_empty() {
            panels.push(panel(&why, "", Vec::new()));
        }
        sudoku_chart::svg(&panels, PANEL_WIDTH, PANEL_HEIGHT)
    }
}

impl Curve {
    fn add(&mut self, point: (f64, f64), event: u64) {
        // The last point was kept only for being the latest.
        if self.seen > 0 && !(self.seen - 1).is_multiple_of(self.stride) {
            self.points.pop();
            self.events.pop();
        }
        if self.points.len() == MOST_POINTS {
            self.points = self.points.iter().copied().step_by(2).collect();
            self.events = self.events.iter().copied().step_by(2).collect();
            self.stride *= 2;
        }
        self.points.push(point);
        self.events.push(event);
        self.seen += 1;
    }

    fn by_event(&self) -> Vec<(f64, f64)> {
        self.events.iter().zip(&self.points).map(|(&event, &(_, value))| (event as f64, value)).collect()
    }

    fn changes(&self) -> bool {
        let (_, first_value) = self.points[0];
        self.points.iter().any(|&(_, value)| value != first_value)
    }

    fn spans_steps(&self) -> bool {
        let (first_step, _) = self.points[0];
        self.points.iter().any(|&(step, _)| step != first_step)
    }
}
