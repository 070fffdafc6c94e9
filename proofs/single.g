# Stage 1 for f32, with |EP| = 1. One term of a minor passes two differences, a product and a sum.
u = 1b-53;
minor_error = ((1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) - 1) / u;

numerator = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u);
denominator = (1 + e4 * u) * (1 + e4 * u) * (1 + e5 * u) * (1 + e6 * u) * (1 + e7 * u);
value = sqrt(numerator / denominator * (1 + e8 * u)) * (1 + e9 * u) * (1 + e10 * u);
total = (|minor| * sqrt(2) + |quotient|) * u + |region| * u * u;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1
  /\ |e8| <= 1 /\ |e9| <= 1 /\ |e10| <= 1
  /\ |minor| <= <stages/single::PLAIN_MINOR_ERROR> /\ |quotient| <= <stages/single::PLAIN_QUOTIENT_ERROR>
  /\ |region| <= <stages/frame::REGION_ERROR> /\ computed in [0.999, 1.001]
  -> |minor_error| <= <stages/single::PLAIN_MINOR_ERROR> /\ |(value - 1) / u| <= <stages/single::PLAIN_QUOTIENT_ERROR>
  /\ total / computed <= <stages/single::SINGLE_ERROR> }
