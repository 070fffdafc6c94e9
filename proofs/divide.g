# `Divisor::divide`, with m = 1 and a divisor of 1 + l·u. The numerator is n + w·u. Remainders and
# low parts are in units of u.
u = 1b-53;
reciprocal = 1 + r * u;
high = n * reciprocal * (1 + e1 * u);
residual = -n * (r + e1 * reciprocal);
sum1 = residual * (1 + e2 * u) + w;
sum2 = sum1 * (1 + e3 * u) - high * l * (1 + e4 * u);
factor = (1 + e5 * u) * reciprocal * (1 + e6 * u);
low = sum2 * factor;
error = (high + low * u - (n + w * u) / (1 + l * u)) / (u * u);

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1
  /\ |n| <= 1.0001 /\ |w| <= <products::SUM_LOW> /\ |l| <= <products::SUM_LOW>
  /\ |r| <= <divisor::RECIPROCAL_ERROR>
  -> |error| <= <divisor::QUOTIENT_ERROR> /\ |low| <= <divisor::QUOTIENT_LOW> }

error -> (residual * e2 + sum1 * e3 - high * l * e4 + sum2 * ((factor * (1 + l * u) - 1) / u)) / (1 + l * u)
  { u <> 0, 1 + l * u <> 0 };
