//! Percentiles, and ratios with a bootstrap interval.

use sudoku_core::Rng;

/// The value at or below which this share of the sorted values lie (the nearest rank).
pub(crate) fn percentile(sorted: &[f64], share: f64) -> Option<f64> {
    sorted.get(((share * sorted.len() as f64).ceil() as usize).saturating_sub(1)).copied()
}

pub(crate) fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

pub(crate) fn median(values: &[f64]) -> Option<f64> {
    percentile(&sorted(values.iter().copied()), 0.5)
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The ratio of two total times on the same puzzles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub(crate) value: f64,
    /// The 95% interval. One puzzle gives none.
    pub(crate) interval: Option<(f64, f64)>,
}

impl Ratio {
    /// From each puzzle's times on the two sides, one a round.
    ///
    /// A resample draws puzzles, and for each side a round. So the interval covers both the choice of
    /// puzzles and the noise from one round to the next.
    pub(crate) fn of(pairs: &[(&[f64], &[f64])]) -> Option<Ratio> {
        let medians = pairs.iter().filter_map(|(above, below)| Some((median(above)?, median(below)?)));
        let value = quotient(medians)
            .filter(|_| pairs.iter().all(|(above, below)| !above.is_empty() && !below.is_empty()))?;
        let (mut rng, resamples) = (Rng::new(0), (20_000_000 / pairs.len()).clamp(200, 2000));
        let resample = |_| {
            let (first, second) = (rng.below(720_720), rng.below(720_720));
            let draws = (0..pairs.len()).map(|_| pairs[rng.below(pairs.len())]);
            quotient(draws.map(|(above, below)| (above[first % above.len()], below[second % below.len()])))
        };
        let ratios = sorted((0..resamples).filter_map(resample));
        let interval = percentile(&ratios, 0.025).zip(percentile(&ratios, 0.975)).filter(|_| pairs.len() > 1);
        Some(Ratio { value, interval: interval.map(|(low, high)| (low.min(value), high.max(value))) })
    }
}

fn quotient(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (above, below) = pairs.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    Some(above / below).filter(|ratio| ratio.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_take_the_nearest_rank() {
        let values = sorted((1..=100).rev().map(f64::from));
        assert_eq!(
            [0.5, 0.9, 0.99, 1.0].map(|share| percentile(&values, share).unwrap()),
            [50.0, 90.0, 99.0, 100.0]
        );
        assert_eq!(percentile(&[], 0.5), None);
    }

    #[test]
    fn a_ratio_is_paired_and_its_interval_shows_the_noise_of_rounds() {
        let steady: Vec<([f64; 1], [f64; 1])> =
            (1..50).map(|time| ([3.0 * f64::from(time)], [f64::from(time)])).collect();
        let pairs: Vec<(&[f64], &[f64])> =
            steady.iter().map(|(above, below)| (&above[..], &below[..])).collect();
        assert_eq!(Ratio::of(&pairs), Some(Ratio { value: 3.0, interval: Some((3.0, 3.0)) }));
        let noisy = vec![(&[2.0, 3.0, 4.0][..], &[1.0][..]); 50];
        assert_eq!(Ratio::of(&noisy), Some(Ratio { value: 3.0, interval: Some((2.0, 4.0)) }));
        assert_eq!(Ratio::of(&[]), None);
    }
}
