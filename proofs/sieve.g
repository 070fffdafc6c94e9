# The estimate of a squared distance, with |AP| = 1. So t·|AB| and the distance d are at most 1.
u = 1b-53;
dot = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) * (1 + e5 * u);
length = (1 + e6 * u) * (1 + e6 * u) * (1 + e7 * u) * (1 + e8 * u) * (1 + e9 * u);
placement_error = (dot / length * (1 + e10 * u) - 1) / u;

# AP, and t·AB with two roundings. Their difference is at most 1 + tiny.
step_error = (1 + placement * u) * ((1 + e2 * u) * (1 + e3 * u) - 1) / u;
offset_error = e1 + step_error + 1.001 * e4;

moved = (placement + offset) * u;
rounding = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u);
# Underflow may add u more.
total = |(d + moved) * (d + moved) * rounding - d * d|;

# A radius is converted, squared and widened.
radius_error = (1 + e1 * u) * (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) - 1;

{ |d| <= 1 /\ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1
  /\ |e7| <= 1 /\ |e8| <= 1 /\ |e9| <= 1 /\ |e10| <= 1
  /\ |placement| <= <sieve::PLACEMENT_ERROR> /\ |offset| <= <sieve::OFFSET_ERROR>
  /\ computed in [0.999, 1.001]
  -> |placement_error| <= <sieve::PLACEMENT_ERROR> /\ |offset_error| <= <sieve::OFFSET_ERROR>
  /\ (total + u) / computed <= <sieve::RELATIVE_ERROR>
  /\ |radius_error / computed| <= <predicate/batch::SQUARED_RADIUS_ERROR> }

(d + moved) * (d + moved) * rounding - d * d -> d * d * (rounding - 1) + (2 * d + moved) * moved * rounding;
