//! The types in which observations are written.

/// `i8`, `i16`, `i32` or `i64`. A narrow one makes large observations faster to write, and
/// [`Batch::fits`](super::Batch::fits) tells whether it holds them.
pub trait Integer: Sealed {}

/// It cannot be named from outside, so the list of types is fixed.
pub trait Sealed: Copy + Default + TryFrom<i32> + std::ops::AddAssign {
    /// `number` is known to fit.
    fn of(number: i32) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {}

        impl Sealed for $integer {
            #[inline(always)]
            fn of(number: i32) -> Self {
                number as Self
            }
        }
    )*};
}

integers!(i8, i16, i32, i64);
