//! One interface to a single `f64` and to a SIMD vector of them.

use core::marker::PhantomData;
use core::ops::{Add, BitAnd, Div, Mul, Neg, Sub};

use fearless_simd::{Level, Select, Simd, SimdBase, SimdFloat, SimdMask};

use crate::scalar::FloatRepr;

/// IEEE 754 double arithmetic, lane by lane.
pub(super) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// Whether the lanes hold one 2D query and its mirror image, with x and y exchanged. Any y
    /// component is then the x component with its lanes exchanged, and needn't be computed.
    const MIRRORED: bool = false;

    /// The lanes in reverse order.
    fn mirror(self) -> Self;
    /// `value` in every lane. The receiver only proves that the CPU has these lanes.
    fn constant(self, value: f64) -> Self;
    /// `self · factor + term`, rounded once on every CPU.
    fn fma(self, factor: Self, term: Self) -> Self;
    fn root(self) -> Self;
}

impl Lanes for f64 {
    #[inline(always)]
    fn mirror(self) -> Self {
        self
    }

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn fma(self, factor: Self, term: Self) -> Self {
        #[cfg(feature = "std")]
        return self.mul_add(factor, term);
        #[cfg(not(feature = "std"))]
        return libm::fma(self, factor, term);
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.square_root()
    }
}

/// Lanes that compare and select without branching.
pub(super) trait Packed: Lanes {
    type Mask: Copy + BitAnd<Output = Self::Mask>;

    fn abs(self) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, if_set: Self, otherwise: Self) -> Self;
    /// One bit for each lane.
    fn bits(mask: Self::Mask) -> u64;
    /// Each lane rounded to the nearest `f32`.
    fn to_single(self) -> Self;
}

/// A SIMD vector of doubles.
pub(super) trait Doubles<S: Simd>: SimdFloat<S, Element = f64> {}
impl<S: Simd, V: SimdFloat<S, Element = f64>> Doubles<S> for V {}

#[derive(Clone, Copy)]
pub(super) struct Wide<S, V, const MIRRORED: bool = false>(pub V, PhantomData<S>);

impl<S: Simd, V: Doubles<S>, const MIRRORED: bool> Wide<S, V, MIRRORED> {
    #[inline(always)]
    pub fn new(vector: V) -> Self {
        Self(vector, PhantomData)
    }
}

impl<S: Simd, V: Doubles<S>, const MIRRORED: bool> Lanes for Wide<S, V, MIRRORED> {
    const MIRRORED: bool = MIRRORED;

    #[inline(always)]
    fn mirror(self) -> Self {
        let mut mirrored = self;
        for lane in 0..V::LEN {
            mirrored.0[lane] = self.0[V::LEN - 1 - lane];
        }
        mirrored
    }

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::new(V::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn fma(self, factor: Self, term: Self) -> Self {
        Self::new(if const { cfg!(debug_assertions) && !has_fma_instruction::<S>() } {
            emulated_fma(self.0, factor.0, term.0)
        } else {
            self.0.mul_add_precise(factor.0, term.0)
        })
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self::new(self.0.sqrt())
    }
}

impl<S: Simd, V: Doubles<S>, const MIRRORED: bool> Packed for Wide<S, V, MIRRORED> {
    type Mask = V::Mask;

    #[inline(always)]
    fn abs(self) -> Self {
        Self::new(self.0.abs())
    }

    #[inline(always)]
    fn below(self, other: Self) -> V::Mask {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> V::Mask {
        self.0.simd_eq(other.0)
    }

    #[inline(always)]
    fn select(mask: V::Mask, if_set: Self, otherwise: Self) -> Self {
        Self::new(mask.select(if_set.0, otherwise.0))
    }

    #[inline(always)]
    fn bits(mask: V::Mask) -> u64 {
        mask.to_bitmask()
    }

    #[inline(always)]
    fn to_single(mut self) -> Self {
        for lane in 0..V::LEN {
            self.0[lane] = f64::from(self.0[lane] as f32);
        }
        self
    }
}

macro_rules! forward_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, V: Doubles<S>, const MIRRORED: bool> $operator for Wide<S, V, MIRRORED> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.0.$method(other.0))
            }
        }
    )*};
}
forward_operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, V: Doubles<S>, const MIRRORED: bool> Neg for Wide<S, V, MIRRORED> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.0)
    }
}

/// Whether a level fuses in hardware. This only guides inlining: results are the same either way.
const fn has_fma_instruction<S: Simd>() -> bool {
    S::f64s::LEN > 2 || cfg!(target_arch = "aarch64")
}

/// The emulation is long. Inlining it into every step of a filter pays in a release build, but
/// doubles the compile time of a dependent crate's optimised debug build, as games use.
#[inline(never)]
fn emulated_fma<S: Simd, V: Doubles<S>>(x: V, factor: V, term: V) -> V {
    x.token().vectorize(
        #[inline(always)]
        || x.mul_add_precise(factor, term),
    )
}

/// The best SIMD level: detected at run time with `std`, fixed at compile time without.
#[inline(always)]
pub(super) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
