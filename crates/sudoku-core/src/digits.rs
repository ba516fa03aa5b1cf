use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Shape;

/// A set of digits, with `&`, `|` and `-` as intersection, union and difference.
///
/// ```
/// use sudoku_core::Digits;
///
/// let rest = Digits::up_to(4) - Digits::only(2);
/// assert_eq!(rest.iter().collect::<Vec<_>>(), [1, 3, 4]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digits(u64);

impl Digits {
    /// The empty set.
    pub const NONE: Digits = Digits(0);

    /// The digits from 1 to `last`.
    ///
    /// # Panics
    /// If `last` is above [`Shape::MAX_SIDE`].
    #[inline]
    pub fn up_to(last: usize) -> Digits {
        assert!(last <= Shape::MAX_SIDE, "no shape has that digit");
        Digits(((1u128 << last) - 1) as u64)
    }

    /// The set of one digit.
    ///
    /// # Panics
    /// If `digit` is 0 or above [`Shape::MAX_SIDE`].
    #[inline]
    pub fn only(digit: usize) -> Digits {
        assert!((1..=Shape::MAX_SIDE).contains(&digit), "no shape has that digit");
        Digits(1 << (digit - 1))
    }

    /// Whether the set holds `digit`.
    #[inline]
    pub fn contains(self, digit: usize) -> bool {
        (1..=Shape::MAX_SIDE).contains(&digit) && self.0 >> (digit - 1) & 1 == 1
    }

    /// The number of digits.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set is empty.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest digit.
    #[inline]
    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize + 1)
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<usize> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    /// The set as a number in which bit 0 is digit 1. Not part of the public API.
    #[doc(hidden)]
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The set in which bit 0 is digit 1. Not part of the public API.
    #[doc(hidden)]
    #[inline]
    pub fn from_bits(bits: u64) -> Digits {
        Digits(bits)
    }

    /// The digits in ascending order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for Digits {
            type Output = Digits;

            #[inline]
            fn $method(self, other: Digits) -> Digits {
                let ($a, $b) = (self.0, other.0);
                Digits($bits)
            }
        }

        impl $assign_trait for Digits {
            #[inline]
            fn $assign(&mut self, other: Digits) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl FromIterator<usize> for Digits {
    fn from_iter<I: IntoIterator<Item = usize>>(digits: I) -> Digits {
        digits.into_iter().fold(Digits::NONE, |set, digit| set | Digits::only(digit))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
