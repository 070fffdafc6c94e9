# The filter for mixed exponents, with m / |AB| = 1 in the interior. A largest product is at least
# 2⁻¹⁰², and so are the largest squared component and the lengths' product in a dot product.
u = 1b-53;
shifts = 6 * shift * 1b102;
total = (|minor| + |rest|) * u * u + |shifts|;

# A term of a dot product passes two differences, a product and two sums, and each factor a shift.
sign_error = ((1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) * (1 + e5 * u) - 1 + shifts) / u;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1
  /\ |minor| <= <products::MINOR_ERROR> /\ |rest| <= <stages/filter::QUOTIENT_OF_ROOTS_ERROR>
  /\ |shift| <= <mixed::SHIFT_ERROR> /\ computed in [0.999, 1.001]
  -> total / computed <= <mixed::RELATIVE_ERROR> /\ |sign_error| <= <stages/frame::PLAIN_DOT_ERROR> }
