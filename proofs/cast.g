# The filter of a cast. The counts are shown for steps of u, and so hold for the smaller steps of pairs.
u = 1b-53;
three = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u);
five = three * (1 + e4 * u) * (1 + e5 * u);
six = five * (1 + e6 * u);
eight = six * (1 + e7 * u) * (1 + e8 * u);
twelve = eight * (1 + e9 * u) * (1 + e10 * u) * (1 + e11 * u) * (1 + e12 * u);

# A product of pairs whose high parts are 1, with low parts a·u and b·u. The rounded product leaves c·u.
crossed = a * (1 + e1 * u) + b * (1 + e2 * u);
inner = crossed * (1 + e3 * u) + c;
low = inner * (1 + e4 * u);
product_error = (1 - c * u + low * u - (1 + a * u) * (1 + b * u)) / (u * u);

# A sum of pairs whose magnitudes total 1, and whose low parts total l·u.
carried = l * (1 + e1 * u) + c;
sum_error = (carried * (1 + e2 * u) - (l + c)) / u;

# `Function::root`, with a slope of −1 and a bound of 1. The errors at the step are half of the bound, and over the bound
# they grow by a quarter. What is left of the slope's gain must be positive.
gain = 1 - 0.5 * computed - 0.25 * computed;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1 /\ |e8| <= 1
  /\ |e9| <= 1 /\ |e10| <= 1 /\ |e11| <= 1 /\ |e12| <= 1 /\ |c| <= 1 /\ computed in [0.999, 1.001]
  /\ |a| <= <working::FACTOR_LOW> /\ |b| <= <working::FACTOR_LOW> /\ |l| <= <working::TERM_LOW>
  -> |(six - 1) / u| <= <cast/filter::ARM_ERROR> /\ |(eight - 1) / u| <= <cast/filter::VALUE_ERROR>
  /\ |(twelve - 1) / u| <= <cast/filter::SLOPE_ERROR> /\ |1.36 * (five - 1) / u + e6| <= <cast/filter::BESIDE_ERROR>
  /\ |product_error| <= <working::PAIR_ERROR> /\ |sum_error| <= <working::PAIR_ERROR> /\ gain >= 0.24 }

product_error -> a * e1 + b * e2 + crossed * e3 + inner * e4 - a * b { u <> 0 };
sum_error -> l * e1 + carried * e2 { u <> 0 };
