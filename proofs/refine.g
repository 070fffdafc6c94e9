# Stage 3, with a distance of 1. A small term of a settled sum passes at most 15 roundings, and the
# worst case is that all go one way.
u = 1b-53;
three = (1 + e1 * u) * (1 + e1 * u) * (1 + e1 * u);
settled_error = (three * three * three * three * three - 1) * small / (1 - |small|);

estimate = (1 + settled) * (1 + rest * u * u) * (1 + grid * u * u) - 1;
square = (1 + inherited) * (1 + inherited) * (1 + product * u * u) - 1 + product_low * u * u;

# A subnormal result is a share of the least normal, which is 1 here. Lifting hands down at most 2u.
lifted_low = low * share + 2 * e2;
subnormal_error = lifted_low * ((1 + e3 * u) * (1 + e4 * u) - 1) * u;

# `Refined::side` rounds its residual once, and compares it with a share of the high part alone.
side = inherited * (1 + e3 * u) * (1 + low * u);

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1
  /\ |small| <= <cross::SETTLED> /\ |settled| <= <cross::SETTLED_ERROR>
  /\ |rest| <= <stages/filter::QUOTIENT_OF_ROOTS_ERROR> /\ |grid| <= <divisor::QUOTIENT_ERROR>
  /\ |inherited| <= <refine::ESTIMATE_ERROR> /\ |low| <= <divisor::QUOTIENT_LOW> /\ share in [0, 1.001]
  /\ |product| <= <products::PRODUCT_ERROR> /\ |product_low| <= <products::PRODUCT_LOW>
  /\ computed in [0.999, 1.001]
  -> |settled_error| <= <cross::SETTLED_ERROR> /\ |estimate| <= <refine::ESTIMATE_ERROR>
  /\ |side / computed| <= <refine::RELATIVE_ERROR> /\ |square / computed| <= <refine::SQUARE_ERROR>
  /\ |subnormal_error / computed| <= <refine::SUBNORMAL_ERROR> }
