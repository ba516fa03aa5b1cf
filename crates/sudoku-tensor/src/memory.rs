//! The memory cap.

use sudoku_core::Reason;

/// The bytes that may still be allocated.
pub(crate) struct Allowance(pub(crate) usize);

impl Allowance {
    /// An empty vector with room for `length` items, which is never to grow.
    pub(crate) fn vector<T>(&mut self, length: usize) -> Result<Vec<T>, Reason> {
        self.0 = self.0.checked_sub(length.saturating_mul(size_of::<T>())).ok_or(Reason::MemoryCap)?;
        let mut vector = Vec::new();
        vector.try_reserve_exact(length).map_err(|_| Reason::MemoryCap)?;
        Ok(vector)
    }
}

/// What a vector takes from the allowance.
pub(crate) fn bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}
