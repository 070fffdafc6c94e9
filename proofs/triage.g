# The radius test of one query, with L = S = 1. The cross product c and the overshoot x are at most 1.
u = 1b-53;
four = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u);
five = four * (1 + e5 * u);
three = (1 + e6 * u) * (1 + e7 * u) * (1 + e8 * u);

dc = (four - 1) * sqrt(2);
cross_error = ((c + dc) * (c + dc) * three - c * c) / u;
dx = five - 1;
beyond_error = ((x + dx) * (x + dx) * (1 + e6 * u) - x * x) / u;
radius_error = (five * three * (1 + e6 * u) - 1) / u;

# The true terms total at most 1 on each side of the last subtraction.
inherited = (|cross| + |beyond| + |radius|) * u;
total = inherited + (1 + inherited) * ((1 + u) * (1 + u) - 1);

{ |c| <= 1 /\ |x| <= 1 /\ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1
  /\ |e6| <= 1 /\ |e7| <= 1 /\ |e8| <= 1
  /\ |cross| <= <triage::CROSS_ERROR> /\ |beyond| <= <triage::BEYOND_ERROR>
  /\ |radius| <= <triage::RADIUS_ERROR> /\ computed in [0.999, 1.001]
  -> |cross_error| <= <triage::CROSS_ERROR> /\ |beyond_error| <= <triage::BEYOND_ERROR>
  /\ |radius_error| <= <triage::RADIUS_ERROR> /\ total / computed <= <triage::RELATIVE_ERROR> }

(c + dc) * (c + dc) * three - c * c -> c * c * (three - 1) + (2 * c + dc) * dc * three;
(x + dx) * (x + dx) * (1 + e6 * u) - x * x -> x * x * e6 * u + (2 * x + dx) * dx * (1 + e6 * u);
