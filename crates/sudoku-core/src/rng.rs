/// A seeded random stream (PCG) that is the same on every platform.
#[derive(Clone, Debug)]
pub struct Rng(oorandom::Rand32);

impl Rng {
    /// The stream of this seed.
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng(oorandom::Rand32::new(seed))
    }

    /// One of many independent streams under a seed, so that item `index` of a parallel job does not
    /// depend on the others.
    pub fn stream(seed: u64, index: u64) -> Rng {
        // Streams of neighbouring seeds or increments are correlated, so both are scrambled first.
        Rng(oorandom::Rand32::new_inc(Rng::new(seed).bits() ^ Rng::new(!index).bits(), index))
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        u64::from(self.0.rand_u32()) << 32 | u64::from(self.0.rand_u32())
    }

    /// A uniform number in `0..bound`.
    ///
    /// # Panics
    /// If `bound` is 0 or above `u32::MAX`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound != 0 && u32::try_from(bound).is_ok(), "the bound is out of range");
        self.0.rand_range(0..bound as u32) as usize
    }

    /// A uniform number in `[0, 1)`, with 32 random bits.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.rand_u32()) / (1u64 << 32) as f64
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
