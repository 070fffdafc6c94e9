# The first try for f32, with |AP| = 1. `along` and `length` are the relative errors of the two dot products, one term of
# which passes two differences, a product and two sums. `share` is the true t·|AB|, before it is clamped.
u = 1b-53;
dot_error = ((1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) * (1 + e5 * u) - 1) / u;
parameter_error = ((share + along * u) / (1 + length * u) - share) / u;

# Each term passes a difference and a product. Then the residual itself, which is at most AP, is rounded.
term_error = ((1 + e1 * u) * (1 + e2 * u) - 1) / u;
residual_error = term_error * size + ((1 + e3 * u) * (1 + e4 * u) - 1) / u * size + e5 * size;

root = sqrt((1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u)) * (1 + e4 * u);
value = root * (1 + e5 * u) * (1 + e6 * u) * (1 + e7 * u);
total = (|parameter| + |residual| + |relative| * size) * u;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1
  /\ |share| <= 1 /\ |along| <= 5.001 /\ |length| <= 5.001 /\ size in [0, 1.000001]
  /\ |parameter| <= <stages/clamped::PARAMETER_ERROR> /\ |residual| <= <stages/clamped::RESIDUAL_ERROR>
  /\ |relative| <= <stages/clamped::LENGTH_ERROR> /\ computed in [0.999, 1.001]
  -> |dot_error| <= 5.001 /\ |parameter_error| <= <stages/clamped::PARAMETER_ERROR>
  /\ |residual_error| <= <stages/clamped::RESIDUAL_ERROR> /\ |(value - 1) / u| <= <stages/clamped::LENGTH_ERROR>
  /\ total / computed <= <stages/clamped::CLAMPED_ERROR> }

parameter_error -> (along - share * length) / (1 + length * u) { 1 + length * u <> 0 };
