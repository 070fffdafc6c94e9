//! The families, for proptest and for fuzzers.

#[cfg(feature = "proptest")]
mod for_proptest {
    use proptest::prelude::{Strategy, any};

    use crate::Scalar;
    use crate::audit::{Generator, Query};

    #[cfg_attr(docsrs, doc(cfg(feature = "proptest")))]
    impl Generator {
        /// A proptest strategy for this generator's queries. It doesn't shrink, because nearby
        /// seeds give unrelated queries; [`audit`](crate::audit::audit) does.
        ///
        /// ```
        /// use proptest::prelude::*;
        /// use segdist::audit::Generator;
        ///
        /// proptest!(|(query in Generator::default().strategy::<f64, 2>())| {
        ///     prop_assert!(segdist::distance(query.p, query.segment) >= 0.0);
        /// });
        /// ```
        pub fn strategy<T: Scalar, const D: usize>(self) -> impl Strategy<Value = Query<T, D>> {
            any::<(u64, u32)>().no_shrink().prop_map(move |(seed, case)| self.query(seed, case.into()))
        }
    }
}

#[cfg(feature = "arbitrary")]
mod for_arbitrary {
    use arbitrary::{Arbitrary, Result, Unstructured};

    use crate::Scalar;
    use crate::audit::{Family, Generator, Query};
    use crate::scalar::{FloatRepr, Repr};

    #[cfg_attr(docsrs, doc(cfg(feature = "arbitrary")))]
    impl<'a> Arbitrary<'a> for Family {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
            bytes.choose(Self::ALL).copied()
        }
    }

    /// A finite query of some family, possibly rescaled, in which each coordinate may then be
    /// stepped, zeroed, copied from another, or replaced by raw bits.
    #[cfg_attr(docsrs, doc(cfg(feature = "arbitrary")))]
    impl<'a, T: Scalar, const D: usize> Arbitrary<'a> for Query<T, D> {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
            let mut generator = Generator::default();
            let case: u8 = bytes.arbitrary()?;
            if bytes.arbitrary()? {
                let exponent = bytes.int_in_range(T::LEAST_EXPONENT..=T::GREATEST_EXPONENT)?;
                generator.exponents = Some((exponent, exponent));
            }
            let mut points = generator.query::<T, D>(bytes.arbitrary::<u32>()?.into(), case.into()).points();
            let coordinates = points.as_flattened_mut();
            for i in 0..coordinates.len() {
                let changed = match bytes.arbitrary::<u8>()? % 16 {
                    1 => stepped(coordinates[i], bytes.arbitrary()?),
                    2 => T::of_i64(0),
                    3 => *bytes.choose(coordinates)?,
                    4 if T::INTEGER => T::of_i64(bytes.arbitrary()?),
                    4 if T::DIGITS == 24 => bytes.arbitrary::<f32>()?.cast_to(),
                    4 => bytes.arbitrary::<f64>()?.cast_to(),
                    _ => continue,
                };
                if changed.finite() {
                    coordinates[i] = changed;
                }
            }
            Ok(Self::of(points))
        }
    }

    fn stepped<T: Scalar>(value: T, steps: i8) -> T {
        if T::INTEGER {
            return T::of_i64(value.as_i64().wrapping_add(steps.into()));
        }
        let rank = value.cast_to::<T::Float>().rank().saturating_add_signed(steps.into());
        T::of_f64(T::Float::of_rank(rank).as_f64().copysign(value.as_f64()))
    }
}
