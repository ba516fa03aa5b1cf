/// The Luby sequence, from index 1: 1, 1, 2, 1, 1, 2, 4, 1, ... As lengths of the runs between restarts, it is within a
/// logarithm of the best, whatever the puzzle. Not part of the public API.
#[doc(hidden)]
pub fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_luby_sequence() {
        let start: Vec<u64> = (1..=15).map(super::luby).collect();
        assert_eq!(start, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
