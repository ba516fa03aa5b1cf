//! Axes, their ranges and their ticks.

use crate::{number, time};

/// An axis and how its numbers are written.
#[derive(Clone)]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Whether it is logarithmic. Points that are not above zero are then left out.
    pub is_log: bool,
    /// Writes a tick.
    pub format: fn(f64) -> String,
}

impl Axis {
    /// A linear axis of plain numbers.
    pub fn linear(label: impl Into<String>) -> Axis {
        Axis { label: label.into(), is_log: false, format: number }
    }

    /// A logarithmic axis of times in nanoseconds.
    pub fn time(label: impl Into<String>) -> Axis {
        Axis { label: label.into(), is_log: true, format: time }
    }

    /// Where a value lies along the axis: itself, or its logarithm.
    pub(crate) fn position(&self, value: f64) -> f64 {
        if self.is_log { value.log10() } else { value }
    }

    pub(crate) fn tick(&self, position: f64) -> String {
        (self.format)(if self.is_log { 10f64.powf(position) } else { position })
    }
}

/// A range of positions laid over a range of pixels.
pub(crate) struct Scale {
    least: f64,
    most: f64,
    is_log: bool,
    from: f64,
    to: f64,
}

impl Scale {
    /// The scale that holds all these positions between two pixels.
    pub(crate) fn new(axis: &Axis, positions: &[f64], from: f64, to: f64) -> Scale {
        let least = positions.iter().copied().fold(f64::MAX, f64::min);
        let most = positions.iter().copied().fold(f64::MIN, f64::max);
        let is_one_point = most - least < 1e-9 * most.abs().max(1e-9);
        let (least, most) = if positions.is_empty() {
            (0.0, 1.0)
        } else if axis.is_log {
            (least.floor(), (most + 0.1).max(least.floor() + 1.0))
        } else if is_one_point {
            (least - 1.0, most + 1.0)
        } else {
            // Ticks have three digits, so in a much narrower range they would all read the same.
            let least_range = 0.1 * most.abs();
            let margin = (0.03 * (most - least)).max((least_range - (most - least)) / 2.0);
            // Zero is shown unless that would leave much of the plot empty.
            let is_far_from_zero = least > (most - least) / 2.0;
            (if is_far_from_zero { least - margin } else { least.min(0.0) }, most + margin)
        };
        Scale { least, most, is_log: axis.is_log, from, to }
    }

    pub(crate) fn pixel(&self, position: f64) -> f64 {
        self.from + (self.to - self.from) * (position - self.least) / (self.most - self.least)
    }

    /// Round positions at least `gap` pixels apart. On a logarithmic axis they are powers of ten.
    pub(crate) fn ticks(&self, gap: f64) -> Vec<f64> {
        let room = ((self.to - self.from).abs() / gap).max(1.0);
        let least_step = (self.most - self.least) / room;
        let step = if self.is_log {
            least_step.ceil()
        } else {
            let power = 10f64.powf(least_step.log10().floor());
            [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= least_step).unwrap_or(10.0) * power
        };
        let first = (self.least / step).ceil();
        let ticks = (0..=room as u32).map(|index| (first + f64::from(index)) * step);
        ticks.filter(|&tick| tick <= self.most).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_of_a_narrow_range_differ() {
        let axis = Axis::linear("temperature");
        let ticks = Scale::new(&axis, &[0.4196, 0.42], 0.0, 240.0).ticks(40.0);
        assert!(ticks.len() > 1 && ticks.windows(2).all(|pair| axis.tick(pair[0]) != axis.tick(pair[1])));
    }
}
