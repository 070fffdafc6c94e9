# `Enclosure::stepping`, `after` and the rounding of lo ± bound. The quotient is h + l·u and the
# direction 1 + b·u. The product of the high parts leaves c·h·u, and adding the start hands down r·u
# of each term.
u = 1b-53;
sum1 = l * (1 + e1 * u) + c * h;
sum2 = h * b * (1 + e3 * u) + sum1 * (1 + e2 * u);
carry = h * (1 - c * u) * r;
sum3 = sum2 * (1 + e4 * u) + carry;
last = (1 + e5 * u) * (1 + e6 * u);
value = h * (1 - c * u) - carry * u + sum3 * last * u;
error = (value - (h + l * u) * (1 + b * u)) / (u * u);
start_error = r * (last - 1) * u;

# `Enclosure::over` divides a normalised value, and lo ± bound is rounded.
grid_error = (quotient + l) * u * u;

{ |b| <= 1 /\ |c| <= 1 /\ |r| <= 1 /\ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1
  /\ |e5| <= 1 /\ |e6| <= 1
  /\ |h| <= 1.001 /\ |l| <= <divisor::QUOTIENT_LOW> /\ |quotient| <= <divisor::QUOTIENT_ERROR>
  /\ computed in [0.999, 1.001]
  -> |error| <= <enclosure::STEP_ERROR> /\ |start_error / computed| <= <enclosure::START_ERROR>
  /\ |grid_error / computed| <= <enclosure::GRID_ERROR> }

error -> l * e1 + sum1 * e2 + h * b * e3 + sum2 * e4 + sum3 * ((last - 1) / u) - l * b { u <> 0 };
