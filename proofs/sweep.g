# `surely_misses`, for a side of length 1 and a size of 1. The height h counts twice, and so does the turn k. Each passes four
# roundings in its minor, and then at most two more.
u = 1b-53;
six = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u) * (1 + e5 * u) * (1 + e6 * u);
gap_error = 2 * (six - 1) / u;
width_error = (six - 1) / u;
needed = (|gap| + 2 * |width|) * u;

# `approximate_root`: the leading bits of each exact value are within three roundings.
leading = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u);
other = (1 + e4 * u) * (1 + e5 * u) * (1 + e6 * u);
root = sqrt(leading * other * (1 + e7 * u)) * (1 + e8 * u) * (1 + e9 * u);
quotient = other / root * (1 + e10 * u) * (1 + e11 * u);

# `Walk::arrival`: two times of four roundings each, and one for the factor.
four = leading * (1 + e4 * u);
lateness = four / ((1 + e5 * u) * (1 + e6 * u) * (1 + e7 * u) * (1 + e8 * u) * (1 + e9 * u));

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1 /\ |e8| <= 1
  /\ |e9| <= 1 /\ |e10| <= 1 /\ |e11| <= 1 /\ computed in [0.999, 1.001]
  /\ |gap| <= <cast/sweep::GAP_ERROR> /\ |width| <= <cast/sweep::WIDTH_ERROR>
  -> |gap_error| <= <cast/sweep::GAP_ERROR> /\ |width_error| <= <cast/sweep::WIDTH_ERROR>
  /\ needed / computed <= <cast/sweep::MISS_ERROR> /\ |quotient - 1| <= <quadratic::APPROXIMATION_ERROR>
  /\ lateness <= <casting::SURELY_LATER> }
