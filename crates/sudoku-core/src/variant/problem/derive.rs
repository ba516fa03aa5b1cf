//! Equations that follow from the others: innies, outies, and sums of neighbouring cages.
//!
//! Each is a sum of houses and given equations, so it holds in every solution. Its use is that it says in a few
//! cells what would otherwise come out only once many are filled.

use std::collections::HashSet;

use super::Condition;
use crate::{Equation, House, Origin, Primitive, Problem};

/// Each derived equation costs time at every node, so only this many of the tightest are kept.
const MOST_LEFTOVERS: usize = 40;

/// Ranking an equation is slow and a long one seldom ranks high, so only this many of the shortest are ranked.
const SHORTLIST: usize = 6 * MOST_LEFTOVERS;

/// In ranking them, a cell counts as this much slack: a short equation is decided sooner.
const SLACK_OF_A_CELL: f64 = 4.0;

/// A sum of cages with more slack than this seldom prunes what its parts do not.
const MOST_MERGED_SLACK: f64 = 12.0;

/// Unions of boxes are tried among this many, which keeps their number to a few hundred.
const MOST_BOXES: usize = 9;

/// The work grows faster than the number of equations, so only the first so many are used.
const MOST_SOURCES: usize = 128;

/// For the same reason, a source or a total of cages has at most this many times as many cells as a house.
const LONGEST_IN_HOUSES: usize = 5;

/// The equations of the sets that hold each digit once.
#[derive(Default)]
struct Houses {
    rows: Vec<Equation>,
    columns: Vec<Equation>,
    /// Boxes first, then regions, diagonals and the like.
    others: Vec<Equation>,
}

impl Problem {
    /// Appends equations that follow from the houses and the other equations. The solutions stay the same.
    pub fn derive(&mut self) {
        let as_condition =
            |equation| Condition { primitive: Primitive::Equation(equation), origin: Origin::Derived };
        self.conditions.extend(self.derived_equations().into_iter().map(as_condition));
    }

    /// What [`Problem::derive`] would append.
    pub fn derived_equations(&self) -> Vec<Equation> {
        let longest = LONGEST_IN_HOUSES * self.shape.side();
        let is_usable = |equation: &&Equation| {
            equation.terms().len() <= longest && equation.terms().iter().all(|term| term.1.abs() == 1)
        };
        let mut sources: Vec<Equation> =
            self.equations().filter(is_usable).take(MOST_SOURCES).cloned().collect();
        if sources.is_empty() {
            return Vec::new();
        }
        let side = self.shape.side();
        let houses = self.house_equations();

        // The few cells that no cage holds are as good as a cage.
        let mut gap = Row::sum_of(self, &houses.rows);
        gap.cancel_whole(&sources);
        let mut derived = Vec::new();
        if gap.size < side {
            derived.extend(gap.equation());
            sources.extend(gap.equation());
        }
        derived.extend(self.merged_cages(&sources));
        let mut known: HashSet<Equation> = self.equations().chain(houses.all()).cloned().collect();
        derived.retain(|equation| known.insert(equation.clone()));

        let mut leftovers = self.leftovers(&houses, &sources);
        leftovers.sort_by_key(|equation| equation.terms().len());
        let are_new = leftovers.into_iter().filter(|equation| known.insert(equation.clone()));
        let mut leftovers: Vec<Equation> = are_new.take(SHORTLIST).collect();
        let looseness = |equation: &Equation| {
            self.spread(equation).slack() + SLACK_OF_A_CELL * equation.terms().len() as f64
        };
        leftovers.sort_by_cached_key(|equation| looseness(equation) as i64);
        leftovers.truncate(MOST_LEFTOVERS);
        derived.extend(leftovers);
        derived
    }

    fn house_equations(&self) -> Houses {
        let side = self.shape.side();
        let mut houses = Houses::default();
        for condition in &self.conditions {
            let Primitive::Distinct(cells) = &condition.primitive else { continue };
            let list = match condition.origin {
                Origin::House(House::Row(_)) => &mut houses.rows,
                Origin::House(House::Column(_)) => &mut houses.columns,
                _ => &mut houses.others,
            };
            if cells.len() == side && list.len() < MOST_SOURCES {
                list.push(Equation::new(cells.iter().map(|&cell| (cell, 1)), (side * (side + 1) / 2) as i32));
            }
        }
        houses
    }

    /// What is left of an area once the cages in it are taken out: the innies, and then the outies too.
    fn leftovers(&self, houses: &Houses, sources: &[Equation]) -> Vec<Equation> {
        let side = self.shape.side();
        let sources_and_houses: Vec<Equation> = sources.iter().chain(houses.all()).cloned().collect();
        let mut leftovers = Vec::new();
        for area in houses.areas(side) {
            let mut row = Row::sum_of(self, area);
            let whole_size = row.size;
            let mut offer = |row: &Row| {
                if row.size <= 2 * side {
                    leftovers.extend(row.equation());
                }
            };
            row.cancel_whole(sources);
            if row.size < whole_size {
                offer(&row);
            }
            for half_in in sources.iter().filter(|equation| row.gains(equation)[0] >= 0) {
                let mut traded = row.clone();
                traded.add(half_in, -1);
                offer(&traded);
            }
            row.cancel_most(&sources_and_houses);
            offer(&row);
        }
        leftovers
    }

    /// Cages that are all high, or all low, and share houses compete for the same few digits. Their total shows
    /// that, so the two that lose the most slack by it are merged, again and again.
    fn merged_cages(&self, sources: &[Equation]) -> Vec<Equation> {
        let plain = sources.iter().filter(|equation| equation.is_plain());
        let mut cages: Vec<(Equation, Spread)> =
            plain.map(|cage| (cage.clone(), self.spread(cage))).collect();
        let mut is_merged = vec![false; cages.len()];
        let mut mergers: Vec<Merger> = Vec::new();
        let mut merged = Vec::new();
        let mut paired = 0;
        loop {
            for later in paired..cages.len() {
                let earlier = (0..later).filter(|&earlier| !is_merged[earlier]);
                mergers.extend(earlier.filter_map(|earlier| self.merger(&cages, [earlier, later])));
            }
            paired = cages.len();
            mergers.retain(|merger| merger.parts.iter().all(|&part| !is_merged[part]));
            let Some(best) = mergers.iter().max_by(|a, b| a.saving.total_cmp(&b.saving)) else {
                return merged;
            };
            for part in best.parts {
                is_merged[part] = true;
            }
            if best.spread.slack() <= MOST_MERGED_SLACK {
                merged.push(best.total.clone());
            }
            cages.push((best.total.clone(), best.spread));
            is_merged.push(false);
        }
    }

    fn merger(&self, cages: &[(Equation, Spread)], parts: [usize; 2]) -> Option<Merger> {
        let [(first, of_first), (second, of_second)] = parts.map(|part| &cages[part]);
        let lean_alike = of_first.excess * of_second.excess > 0.0;
        if !lean_alike {
            return None;
        }
        let total = Equation::new(
            first.terms().iter().chain(second.terms()).copied(),
            first.total() + second.total(),
        );
        if !total.is_plain() || total.terms().len() > LONGEST_IN_HOUSES * self.shape.side() {
            return None;
        }
        let spread = self.spread(&total);
        let saving = of_first.slack() + of_second.slack() - spread.slack();
        let is_rarer = spread.rarity() > of_first.rarity().max(of_second.rarity());
        (saving > 0.0 && is_rarer).then_some(Merger { parts, total, spread, saving })
    }

    fn spread(&self, equation: &Equation) -> Spread {
        let side = self.shape.side() as f64;
        let mut spread = Spread { excess: equation.total().into(), reach: 0.0, variance: 0.0 };
        for (coefficient, cells) in equation.groups(|first, second| self.must_differ(first, second)) {
            let (coefficient, size) = (f64::from(coefficient), cells.len() as f64);
            // These are the mean, the range and the variance of a draw without replacement.
            spread.excess -= coefficient * size * (side + 1.0) / 2.0;
            spread.reach += coefficient.abs() * size * (side - size) / 2.0;
            spread.variance += coefficient.powi(2) * size * (side - size) * (side + 1.0) / 12.0;
        }
        spread
    }
}

/// How the total of an equation compares with that of random digits.
#[derive(Clone, Copy)]
struct Spread {
    /// The total less the mean.
    excess: f64,
    /// How far from the mean a sum can be.
    reach: f64,
    variance: f64,
}

impl Spread {
    /// How far the total is from the nearer extreme.
    fn slack(self) -> f64 {
        self.reach - self.excess.abs()
    }

    /// How many standard deviations it is from the mean.
    fn rarity(self) -> f64 {
        self.excess.abs() / self.variance.sqrt().max(1.0)
    }
}

struct Merger {
    parts: [usize; 2],
    total: Equation,
    spread: Spread,
    saving: f64,
}

impl Houses {
    fn all(&self) -> impl Iterator<Item = &Equation> {
        self.rows.iter().chain(&self.columns).chain(&self.others)
    }

    /// Each house, each run of rows or of columns, and each union of boxes or regions.
    fn areas(&self, side: usize) -> Vec<Vec<&Equation>> {
        let mut areas: Vec<Vec<&Equation>> = self.all().map(|house| vec![house]).collect();
        for lines in [&self.rows, &self.columns] {
            for length in 2..=lines.len() {
                areas.extend(lines.windows(length).map(|run| run.iter().collect()));
            }
        }
        let boxes = &self.others[..self.others.len().min(side).min(MOST_BOXES)];
        for chosen in (0..1u32 << boxes.len()).filter(|chosen| chosen.count_ones() > 1) {
            let places = (0..boxes.len()).filter(|place| chosen >> place & 1 == 1);
            areas.push(places.map(|place| &boxes[place]).collect());
        }
        areas
    }
}

/// An equation with a coefficient for every cell.
#[derive(Clone)]
struct Row {
    coefficients: Vec<i32>,
    /// The number of those that are not 0.
    size: usize,
    total: i32,
}

impl Row {
    fn sum_of<'a>(problem: &Problem, equations: impl IntoIterator<Item = &'a Equation>) -> Row {
        let mut row = Row { coefficients: vec![0; problem.cell_count()], size: 0, total: 0 };
        for equation in equations {
            row.add(equation, 1);
        }
        row
    }

    fn add(&mut self, equation: &Equation, times: i32) {
        for &(cell, coefficient) in equation.terms() {
            let own = &mut self.coefficients[cell];
            self.size -= usize::from(*own != 0);
            *own += times * coefficient;
            self.size += usize::from(*own != 0);
        }
        self.total += times * equation.total();
    }

    /// By how much the coefficients shrink in all if an equation is taken out, and if it is added. Its own coefficients
    /// are 1 or −1.
    fn gains(&self, equation: &Equation) -> [i32; 2] {
        let (mut alike, mut unlike) = (0, 0);
        for &(cell, coefficient) in equation.terms() {
            let product = self.coefficients[cell] * coefficient;
            alike += i32::from(product > 0);
            unlike += i32::from(product < 0);
        }
        [alike, unlike].map(|cancelled| 2 * cancelled - equation.terms().len() as i32)
    }

    /// Takes out each equation all of whose terms are in the row.
    fn cancel_whole(&mut self, equations: &[Equation]) {
        for equation in equations {
            if self.gains(equation)[0] == equation.terms().len() as i32 {
                self.add(equation, -1);
            }
        }
    }

    /// Adds or takes out equations for as long as one cancels more terms than it brings.
    fn cancel_most(&mut self, equations: &[Equation]) {
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for equation in equations {
                if let Some((times, _)) =
                    [-1, 1].into_iter().zip(self.gains(equation)).find(|&(_, gain)| gain > 0)
                {
                    self.add(equation, times);
                    has_shrunk = true;
                }
            }
        }
    }

    /// The equation with a positive first term, unless it has no term.
    fn equation(&self) -> Option<Equation> {
        let sign = self.coefficients.iter().find(|&&coefficient| coefficient != 0)?.signum();
        let mut terms = Vec::with_capacity(self.size);
        for (cell, &coefficient) in
            self.coefficients.iter().enumerate().filter(|&(_, &coefficient)| coefficient != 0)
        {
            terms.push((cell, sign * coefficient));
        }
        Some(Equation::new(terms, sign * self.total))
    }
}
