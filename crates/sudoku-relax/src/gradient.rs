//! Projected descent on an augmented Lagrangian.

use sudoku_core::{
    Backend, Capabilities, Cover, End, Factory, Halt, PrimitiveKind, Puzzle, Rng, RuleClass, Search,
};

use crate::attempts::{Attempts, Relaxation};

/// The backend `gradient`, with the options `step`, `penalty`, `multipliers`, `scale`, `restarts`, `patience` and
/// `effort`.
pub fn gradient() -> Factory {
    Factory::new("gradient", "Projected gradient descent on the relaxed constraints", |options| Gradient {
        step: options.number("step", 0.32, 0.001..=1.0, "how far a variable moves against its slope"),
        penalty: options.number("penalty", 1.0, 0.0..=100.0, "the weight of the term that pushes to 0 or 1"),
        rate: options.number("multipliers", 0.9, 0.0..=2.0, "how fast the multipliers grow; 0 for none"),
        scales: options.switch(
            "scale",
            true,
            "shrink `step` and `penalty` as the model grows past 1500 variables",
        ),
        attempts: Attempts::new(options),
    })
}

#[derive(Clone, Copy)]
struct Gradient {
    step: f32,
    penalty: f32,
    rate: f32,
    scales: bool,
    attempts: Attempts,
}

impl Backend for Gradient {
    fn capabilities(&self) -> Capabilities {
        Capabilities::incomplete()
            .with_step("an iteration over all variables")
            .with_rules(RuleClass::Distinct)
            .with_primitives(&[PrimitiveKind::Distinct])
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.descend::<[u16; 4]>(&Cover::reduced(puzzle), search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.descend::<Vec<u16>>(&Cover::of_problem(&search.problem(puzzle)?), search)
    }
}

impl Gradient {
    /// The step and the penalty stir the state, as a temperature would. A run ends only when no constraint at all is
    /// broken, so the more there are, the calmer it must be. The powers were fitted on sides from 9 to 64.
    fn scaled(self, variables: usize) -> Gradient {
        const LARGEST_UNSCALED: f32 = 1500.0;
        const STEP_POWER: f32 = -0.06;
        const PENALTY_POWER: f32 = -0.28;
        /// Below this share of the penalty, too little pulls the variables to 0 or 1.
        const LEAST_SHARE: f32 = 0.47;
        let growth = (variables as f32 / LARGEST_UNSCALED).max(1.0);
        let step = self.step * growth.powf(STEP_POWER);
        let penalty = self.penalty * growth.powf(PENALTY_POWER).max(LEAST_SHARE);
        Gradient { step, penalty, ..self }
    }

    fn descend<List: ConstraintList>(self, cover: &Cover, search: &mut Search) -> Result<End, Halt> {
        if cover.constraints().len() > u16::MAX.into() {
            return Err(Halt::unsupported(format!("takes at most {} constraints", u16::MAX)));
        }
        // In a random order, neighbours seldom share a constraint. So no sweep piles its errors up at one end of
        // a house, and the processor can work on several variables at once.
        let mut order: Vec<usize> = (0..cover.options().len()).collect();
        search.rng().shuffle(&mut order);
        let mut slots = vec![0; order.len()];
        for (slot, &option) in order.iter().enumerate() {
            slots[option] = slot as u32;
        }
        let variable =
            |&option: &usize| Variable { x: 0.0, constraints: List::new(cover.constraints_of(option)) };
        let mut descent = Descent {
            settings: if self.scales { self.scaled(order.len()) } else { self },
            cover,
            variables: order.iter().map(variable).collect(),
            slots,
            multipliers: vec![0.0; cover.constraints().len()],
            forces: Vec::new(),
        };
        search.add("variables", cover.options().len() as u64);
        if let Some(solution) = self.attempts.run(cover, &mut descent, search)? {
            search.found(&solution)?;
        }
        Ok(End::GaveUp)
    }
}

/// The numbers of the constraints that a variable is in.
trait ConstraintList: AsRef<[u16]> {
    const ARE_ALL_REQUIRED: bool;

    fn new(constraints: &[usize]) -> Self;
}

/// A classic option is in just four, and a loop of known length is much faster.
impl ConstraintList for [u16; 4] {
    const ARE_ALL_REQUIRED: bool = true;

    fn new(constraints: &[usize]) -> Self {
        std::array::from_fn(|nth| constraints[nth] as u16)
    }
}

impl ConstraintList for Vec<u16> {
    const ARE_ALL_REQUIRED: bool = false;

    fn new(constraints: &[usize]) -> Self {
        constraints.iter().map(|&constraint| constraint as u16).collect()
    }
}

/// Twelve bytes for a classic puzzle, so that a large model stays in the cache.
struct Variable<List> {
    x: f32,
    constraints: List,
}

struct Descent<'a, List> {
    settings: Gradient,
    cover: &'a Cover,
    variables: Vec<Variable<List>>,
    /// For each option, where its variable is.
    slots: Vec<u32>,
    multipliers: Vec<f32>,
    /// Each constraint's error plus its multiplier: its part of the slope of each of its options.
    forces: Vec<f32>,
}

impl<List: ConstraintList> Descent<'_, List> {
    fn x(&self, option: usize) -> f32 {
        self.variables[self.slots[option] as usize].x
    }

    fn error(&self, constraint: usize) -> f32 {
        self.cover.options_of(constraint).iter().map(|&option| self.x(option)).sum::<f32>() - 1.0
    }
}

impl<List: ConstraintList> Relaxation for Descent<'_, List> {
    fn start(&mut self, rng: &mut Rng) {
        // On average, the options of each cell sum to 1.
        for (option, &slot) in self.slots.iter().enumerate() {
            let rivals = self.cover.options_of(self.cover.constraints_of(option)[0]).len();
            self.variables[slot as usize].x = (2.0 * rng.unit() as f32 / rivals as f32).min(1.0);
        }
        self.multipliers.fill(0.0);
        self.forces = (0..self.multipliers.len()).map(|constraint| self.error(constraint)).collect();
    }

    fn iterate(&mut self) -> bool {
        let Gradient { step, penalty, rate, .. } = self.settings;
        let forces = &mut self.forces[..];
        let required = self.cover.required();
        let mut has_moved = false;
        for Variable { x, constraints } in &mut self.variables {
            let mut slope = penalty * (0.5 - *x);
            for &constraint in constraints.as_ref() {
                let force = forces[usize::from(constraint)];
                // A constraint that may stay unmet can push its options down, but never up.
                slope += if List::ARE_ALL_REQUIRED || usize::from(constraint) < required {
                    force
                } else {
                    force.max(0.0)
                };
            }
            let moved = (*x - step * slope).clamp(0.0, 1.0);
            // Most moves are 0, but adding them costs less than a branch that cannot be predicted.
            let change = moved - *x;
            for &constraint in constraints.as_ref() {
                forces[usize::from(constraint)] += change;
            }
            has_moved |= change != 0.0;
            *x = moved;
        }
        for (constraint, (force, multiplier)) in forces.iter_mut().zip(&mut self.multipliers).enumerate() {
            let mut growth = rate * (*force - *multiplier);
            if !List::ARE_ALL_REQUIRED && constraint >= required {
                growth = growth.max(-*multiplier);
            }
            *multiplier += growth;
            *force += growth;
        }
        has_moved || rate > 0.0
    }

    fn is_chosen(&self, option: usize) -> bool {
        self.x(option) > 0.5
    }

    fn probability(&self, option: usize) -> f64 {
        self.x(option).into()
    }

    /// The loss is shown without the multipliers' term, so that it is 0 at the solutions and only there.
    fn measures(&self) -> Vec<(&'static str, f64)> {
        let breach = |constraint: usize| {
            let error = self.error(constraint);
            if constraint < self.cover.required() { error } else { error.max(0.0) }
        };
        let errors: f32 = (0..self.forces.len()).map(|constraint| breach(constraint).powi(2)).sum();
        let fractions: f32 = self.variables.iter().map(|variable| variable.x * (1.0 - variable.x)).sum();
        vec![("loss", f64::from(errors + self.settings.penalty * fractions) / 2.0)]
    }
}
