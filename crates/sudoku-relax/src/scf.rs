//! A self-consistent field: Sinkhorn balancing, with slow sharpening.

use sudoku_core::{
    Backend, Capabilities, Constraint, Cover, End, Factory, Halt, PrimitiveKind, Puzzle, Rng, RuleClass,
    Search,
};

use crate::attempts::{Attempts, Relaxation};

/// A state whose residual is below this is self-consistent.
const TOLERANCE: f64 = 1e-8;
/// No probability falls far below this, so that none underflows and each can recover.
const FLOOR: f64 = 1e-12;
/// The share of a starting value that is random.
const NOISE: f64 = 0.85;
/// A digit above this probability has its cell to itself.
const CERTAIN: f64 = 0.99;

/// The backend `scf`, with the options `state`, `sharpening`, `mixing`, `restarts`, `patience` and `effort`.
pub fn scf() -> Factory {
    Factory::new("scf", "A self-consistent field of probabilities", |options| {
        let mut scf = Scf {
            stays_mixed: options.choice(
                "state",
                &[("pure", false), ("mixed", true)],
                "seek one solution, or show the mixture of several: no sharpening, noise or restarts",
            ),
            sharpening: options.number(
                "sharpening",
                0.08,
                0.0..=10.0,
                "how much likely digits gain each iteration",
            ),
            mixing: options.number("mixing", 1.0, 0.01..=1.0, "the share of the new state in the next"),
            attempts: Attempts::new(options),
        };
        if scf.stays_mixed {
            scf.sharpening = 0.0;
            scf.attempts.restarts = false;
        }
        scf
    })
}

#[derive(Clone, Copy)]
struct Scf {
    stays_mixed: bool,
    sharpening: f64,
    mixing: f64,
    attempts: Attempts,
}

impl Backend for Scf {
    fn capabilities(&self) -> Capabilities {
        Capabilities::incomplete()
            .with_step("an iteration over all probabilities")
            .with_rules(RuleClass::Distinct)
            .with_primitives(&[PrimitiveKind::Distinct])
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.settle(&Cover::reduced(puzzle), search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.settle(&Cover::of_problem(&search.problem(puzzle)?), search)
    }
}

impl Scf {
    fn settle(&self, cover: &Cover, search: &mut Search) -> Result<End, Halt> {
        let x = vec![0.0; cover.options().len()];
        let mut field = Field { settings: *self, cover, new: x.clone(), x, residual: 1.0 };
        let end = self.attempts.run(cover, &mut field, search);
        field.report(search);
        if let Some(solution) = end? {
            search.found(&solution)?;
        }
        Ok(End::GaveUp)
    }
}

struct Field<'a> {
    settings: Scf,
    cover: &'a Cover,
    x: Vec<f64>,
    new: Vec<f64>,
    residual: f64,
}

impl Field<'_> {
    /// The options of each blank that has any, with their probabilities. These are scaled to sum to 1, which
    /// they do by themselves only in a self-consistent state.
    fn blanks(&self) -> impl Iterator<Item = impl Iterator<Item = (usize, f64)> + Clone> {
        let cells = self.cover.constraints().iter().map_while(|kind| match *kind {
            Constraint::Cell(cell) => Some(cell),
            _ => None,
        });
        let shown = cells.enumerate().filter(|&(_, cell)| self.cover.is_shown(cell));
        let options = shown.map(|(constraint, _)| self.cover.options_of(constraint));
        options.filter(|options| !options.is_empty()).map(move |options| {
            let total: f64 = options.iter().map(|&option| self.x[option]).sum();
            options.iter().map(move |&option| (option, self.x[option] / total))
        })
    }

    fn purity(&self) -> f64 {
        let squares: f64 = self.blanks().flatten().map(|(_, probability)| probability * probability).sum();
        match self.blanks().count() {
            0 => 1.0,
            blanks => squares / blanks as f64,
        }
    }

    /// Counts the purity and the mixed cells of the last state. A state that is meant to be mixed shows them.
    fn report(&self, search: &mut Search) {
        let mut mixed_cells = 0;
        for blank in
            self.blanks().filter(|blank| blank.clone().all(|(_, probability)| probability <= CERTAIN))
        {
            mixed_cells += 1;
            let is_shown =
                |&(_, probability): &(_, f64)| self.settings.stays_mixed && probability > 1.0 - CERTAIN;
            for (option, probability) in blank.filter(is_shown) {
                let candidate = self.cover.options()[option];
                let (cell, digit) = (candidate.cell() as f64, candidate.digit() as f64);
                search.trace("mixed", &[("cell", cell), ("digit", digit), ("probability", probability)]);
            }
        }
        search.peak("purity-permille", (1000.0 * self.purity()).round() as u64);
        search.peak("mixed-cells", mixed_cells);
    }
}

impl Relaxation for Field<'_> {
    fn start(&mut self, rng: &mut Rng) {
        // Noise breaks the symmetry between solutions, and makes each attempt differ.
        let stays_mixed = self.settings.stays_mixed;
        self.x.fill_with(|| if stays_mixed { 1.0 } else { 1.0 - NOISE + NOISE * rng.unit() });
    }

    fn iterate(&mut self) -> bool {
        let Scf { sharpening, mixing, .. } = self.settings;
        let new = &mut self.new[..];
        for (new, x) in new.iter_mut().zip(&self.x) {
            *new = x * (1.0 + sharpening * x) + FLOOR;
        }
        for constraint in 0..self.cover.constraints().len() {
            let options = self.cover.options_of(constraint);
            let total: f64 = options.iter().map(|&option| new[option]).sum();
            // A constraint that may stay unmet is balanced only when it has too much.
            if constraint < self.cover.required() || total > 1.0 {
                let scale = 1.0 / total;
                for &option in options {
                    new[option] *= scale;
                }
            }
        }
        let mut residual = 0.0;
        for (x, new) in self.x.iter_mut().zip(new) {
            let change = (*new - *x).abs();
            residual = if change > residual { change } else { residual };
            *x = (1.0 - mixing) * *x + mixing * *new;
        }
        self.residual = residual;
        residual >= TOLERANCE
    }

    fn is_chosen(&self, option: usize) -> bool {
        // On its way to a mixture a state may lean to one solution, and rounding must not pick that.
        if self.settings.stays_mixed {
            self.residual < TOLERANCE && self.x[option] > CERTAIN
        } else {
            self.x[option] > 0.5
        }
    }

    fn probability(&self, option: usize) -> f64 {
        self.x[option]
    }

    fn measures(&self) -> Vec<(&'static str, f64)> {
        vec![("residual", self.residual), ("purity", self.purity())]
    }
}
