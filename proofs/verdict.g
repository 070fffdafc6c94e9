# `Tolerance::is_well_within`, with a rounded distance of 1. The true one is 1 + e1·u.
u = 1b-53;

# The left side must reach |claim − 1| + u, but for the factor by which the difference was rounded.
needed = u * (1 + e2 * u);

# The left side, rounded twice, is then below the right. So the claim's error is under this share
# of the limit.
used = share * (1 + e4 * u) / ((1 + e2 * u) * (1 + e3 * u) * (1 + e1 * u));

# `Interval::length`: a quotient, its square, two sums, the root, and the product with 1 ± the error.
squares = (1 + e1 * u) * (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u);
length_error = sqrt(squares) * (1 + e5 * u) * (1 + e6 * u) * (1 + e7 * u) - 1;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1
  /\ share in [0, <tolerance::SAFE_SHARE>] /\ computed in [0.999, 1.001]
  -> needed <= <tolerance::TRUTH_ERROR> /\ used <= 1 /\ |length_error / computed| <= <interval::LENGTH_ERROR> }
