//! Projected descent on an augmented Lagrangian.

use sudoku_core::{Backend, Capabilities, Cover, End, Factory, Halt, Puzzle, Rng, Search};

use crate::attempts::{Attempts, Relaxation};

/// The backend `gradient`, with the options `step`, `penalty`, `multipliers`, `restarts`, `patience` and
/// `effort`.
pub fn gradient() -> Factory {
    Factory::new("gradient", "Projected gradient descent on the relaxed constraints", |options| Gradient {
        step: options.number("step", 0.25, 0.001..=1.0, "how far a variable moves against its slope"),
        penalty: options.number("penalty", 1.0, 0.0..=100.0, "the weight of the term that pushes to 0 or 1"),
        rate: options.number("multipliers", 0.8, 0.0..=2.0, "how fast the multipliers grow; 0 for none"),
        attempts: Attempts::new(options),
    })
}

#[derive(Clone, Copy)]
struct Gradient {
    step: f32,
    penalty: f32,
    rate: f32,
    attempts: Attempts,
}

impl Backend for Gradient {
    fn capabilities(&self) -> Capabilities {
        Capabilities::incomplete().with_step("an iteration over all variables")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let cover = &Cover::reduced(puzzle);
        let (x, forces) = (vec![0.0; cover.options().len()], vec![0.0; cover.constraints().len()]);
        let mut descent = Descent { settings: *self, cover, x, multipliers: forces.clone(), forces };
        search.add("variables", cover.options().len() as u64);
        if let Some(solution) = self.attempts.run(cover, &mut descent, search)? {
            search.found(&solution)?;
        }
        Ok(End::GaveUp)
    }
}

struct Descent<'a> {
    settings: Gradient,
    cover: &'a Cover,
    x: Vec<f32>,
    multipliers: Vec<f32>,
    /// Each constraint's error plus its multiplier: its part of the slope of each of its options.
    forces: Vec<f32>,
}

impl Descent<'_> {
    fn error(&self, constraint: usize) -> f32 {
        self.cover.options_of(constraint).iter().map(|&option| self.x[option]).sum::<f32>() - 1.0
    }
}

impl Relaxation for Descent<'_> {
    fn start(&mut self, rng: &mut Rng) {
        // On average, the options of each cell sum to 1.
        for (option, x) in self.x.iter_mut().enumerate() {
            let rivals = self.cover.options_of(self.cover.constraints_of(option)[0]).len();
            *x = (2.0 * rng.unit() as f32 / rivals as f32).min(1.0);
        }
        self.multipliers.fill(0.0);
        self.forces = (0..self.forces.len()).map(|constraint| self.error(constraint)).collect();
    }

    fn iterate(&mut self) -> bool {
        let Gradient { step, penalty, rate, .. } = self.settings;
        let (forces, mut has_moved) = (&mut self.forces[..], false);
        for (option, x) in self.x.iter_mut().enumerate() {
            let constraints = self.cover.constraints_of(option);
            let slope =
                constraints.iter().map(|&constraint| forces[constraint]).sum::<f32>() + penalty * (0.5 - *x);
            let moved = (*x - step * slope).clamp(0.0, 1.0);
            if moved != *x {
                constraints.iter().for_each(|&constraint| forces[constraint] += moved - *x);
                (*x, has_moved) = (moved, true);
            }
        }
        for (force, multiplier) in forces.iter_mut().zip(&mut self.multipliers) {
            let growth = rate * (*force - *multiplier);
            *multiplier += growth;
            *force += growth;
        }
        has_moved || rate > 0.0
    }

    fn is_chosen(&self, option: usize) -> bool {
        self.x[option] > 0.5
    }

    /// The loss is shown without the multipliers' term, so that it is 0 at the solutions and only there.
    fn trace(&self, search: &mut Search) {
        let errors: f32 = (0..self.forces.len()).map(|constraint| self.error(constraint).powi(2)).sum();
        let fractions: f32 = self.x.iter().map(|x| x * (1.0 - x)).sum();
        search.trace("iteration", &[("loss", f64::from(errors + self.settings.penalty * fractions) / 2.0)]);
    }
}
