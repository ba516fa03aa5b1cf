//! What a traced search tells its caller: events, and the scenes that explain them.

mod names;
mod scene;

pub use names::Names;
pub use scene::{Marking, Scene};

use crate::{Puzzle, Search};

/// On a 9x9 grid, twice this many events of a kind are all kept, and then this many for each doubling of their number.
const KEPT_PER_DOUBLING: usize = 1024;
/// A larger grid has larger scenes, and so keeps fewer, but at least this many.
const LEAST_KEPT_PER_DOUBLING: usize = 64;

/// One moment of a traced run, such as a guess or the energy after a sweep.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    step: u64,
    kind: &'static str,
    values: &'a [(&'static str, f64)],
    cell_name: Option<&'a str>,
    scene: Option<&'a Scene>,
    skipped: u64,
}

impl<'a> Event<'a> {
    /// The steps taken so far.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// What happened, such as `guess`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The values that the backend recorded, by name. If its scene has candidates, `candidates` counts those of
    /// the blank cells.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, f64)> + 'a {
        self.values.iter().copied()
    }

    /// What the puzzle calls the value `cell`, if there is one and it is not hidden.
    pub fn cell_name(&self) -> Option<&'a str> {
        self.cell_name
    }

    /// The state of the method just after the event, and a sentence about it.
    pub fn scene(&self) -> Option<&'a Scene> {
        self.scene
    }

    /// How many events were [left out](Search::skips) since the one before.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }
}

pub(crate) struct Tracer<'a> {
    pub(crate) record: &'a mut dyn FnMut(Event),
    pub(crate) log: &'a mut Log,
}

/// What a trace remembers between events.
pub(crate) struct Log {
    names: Names,
    /// How many events of each kind there have been.
    counts: Vec<(&'static str, u64)>,
    kept_per_doubling: u64,
    skipped: u64,
}

impl Log {
    pub(crate) fn new(puzzle: &Puzzle) -> Log {
        let kept = KEPT_PER_DOUBLING * 81 / puzzle.shape().cell_count();
        Log {
            names: Names::new(puzzle),
            counts: Vec::new(),
            kept_per_doubling: kept.clamp(LEAST_KEPT_PER_DOUBLING, KEPT_PER_DOUBLING) as u64,
            skipped: 0,
        }
    }

    /// Counts an event, and tells whether it is one to keep. Each kind is counted apart, so that the frequent ones
    /// never crowd out the rare.
    fn keeps(&mut self, kind: &'static str) -> bool {
        let place = self.counts.iter().position(|&(own, _)| own == kind).unwrap_or_else(|| {
            self.counts.push((kind, 0));
            self.counts.len() - 1
        });
        let number = self.counts[place].1;
        self.counts[place].1 += 1;
        number.is_multiple_of((number / self.kept_per_doubling).next_power_of_two())
    }
}

impl Tracer<'_> {
    /// If the last events were left out, the event `gap` says how many.
    pub(crate) fn close(mut self, step: u64) {
        if self.log.skipped > 0 {
            self.emit(step, "gap", &[], None);
        }
    }

    #[inline(never)]
    fn emit(&mut self, step: u64, kind: &'static str, values: &[(&'static str, f64)], scene: Option<&Scene>) {
        let cell = values.iter().find(|&&(name, _)| name == "cell");
        let cell_name = cell.and_then(|&(_, cell)| self.log.names.own_cell(cell as usize));
        let skipped = std::mem::take(&mut self.log.skipped);
        (self.record)(Event { step, kind, values, cell_name, scene, skipped });
    }
}

impl Search<'_> {
    /// Whether events are being recorded. Ask once, outside the hot loop.
    #[inline]
    pub fn is_traced(&self) -> bool {
        self.tracer.is_some()
    }

    /// Whether to record the `number`th event of a frequent kind: each of the first 2,048, then every second,
    /// every fourth and so on, so that a long run's trace stays small. Never, if the run is not traced.
    #[inline]
    pub fn is_due(&self, number: u64) -> bool {
        self.is_traced() && number.is_multiple_of((number / 1024).next_power_of_two())
    }

    /// Whether to leave out the next event of a frequent kind. It thins as [`Search::is_due`] does, and sooner on a
    /// large grid, but does the counting itself, so that the trace can say what is missing.
    #[inline]
    pub fn skips(&mut self, kind: &'static str) -> bool {
        let Some(Tracer { log, .. }) = &mut self.tracer else { return true };
        let skips = !log.keeps(kind);
        log.skipped += u64::from(skips);
        skips
    }

    /// Records an event with its named values, if the run is traced.
    #[inline]
    pub fn trace(&mut self, kind: &'static str, values: &[(&'static str, f64)]) {
        if let Some(tracer) = &mut self.tracer {
            tracer.emit(self.stats.steps, kind, values, None);
        }
    }

    /// As [`Search::trace`], with a scene. It starts with just the givens, and `compose` fills it in.
    #[cold]
    pub fn show(
        &mut self,
        kind: &'static str,
        values: &[(&'static str, f64)],
        compose: impl FnOnce(&mut Scene, &Names),
    ) {
        let Some(tracer) = &mut self.tracer else { return };
        let names = &tracer.log.names;
        let mut scene = Scene::new(names);
        compose(&mut scene, names);
        scene.tidy(names);
        let mut values = values.to_vec();
        values.extend(scene.open_candidates().map(|count| ("candidates", count as f64)));
        tracer.emit(self.stats.steps, kind, &values, Some(&scene));
    }

    /// As [`Search::show`], for a frequent kind of which none may be missing. Only the scenes thin out.
    #[cold]
    pub fn show_each(
        &mut self,
        kind: &'static str,
        values: &[(&'static str, f64)],
        compose: impl FnOnce(&mut Scene, &Names),
    ) {
        if self.tracer.as_mut().is_some_and(|tracer| tracer.log.keeps(kind)) {
            self.show(kind, values, compose);
        } else {
            self.trace(kind, values);
        }
    }
}
