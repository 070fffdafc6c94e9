# `dot_sign`: one term passes two differences, a product and a sum.
u = 1b-53;
direction_error = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) - 1;

# `Ball`: an operation loses six roundings of the radius, and n of them at most n times as much.
loss = 1 - (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) * (1 + e5 * u) * (1 + e6 * u);
repayment = 1 / (1 - 1b30 * loss) / (1 - u);

# `SearchRadius::excludes`, for a true sum of 1. A subnormal reciprocal is at least 2⁻¹⁰²⁴, so within 4u.
scaled_gap = (1 + e1 * u) * (1 + 4 * e2 * u) * (1 + e3 * u);
scaled_sum = scaled_gap * scaled_gap * (1 + e4 * u) * (1 + e5 * u) * (1 + e6 * u);

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1
  /\ computed in [0.999, 1.001]
  -> |direction_error / computed| <= <dot_sign::DOT_ERROR> /\ repayment <= <ball::RADIUS_ROUNDING>
  /\ scaled_sum <= <index/bounds::SURELY_ABOVE_ONE> }
