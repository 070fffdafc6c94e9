# `sharp_minor`. Only its sums of low parts round. First, one product of size 1, with low parts a·u
# and b·u and its own error c·u. Values of size u² are in that unit, and each r is what an exact sum
# or product hands down.
u = 1b-53;
crossed_high = (a * (1 + r1 * u) + b * (1 + r2 * u));
rest_high = crossed_high * (1 + r3 * u) + c;
middle_high = rest_high * (1 + r4 * u);

sum1 = -(a * r1 + b * r2);
sum2 = sum1 * (1 + e1 * u) - crossed_high * r3;
sum3 = sum2 * (1 + e2 * u) + a * b * (1 + e3 * u);
sum4 = sum3 * (1 + e4 * u) - rest_high * r4;
sum5 = sum4 * (1 + e5 * u);
sum6 = sum5 * (1 + e6 * u) - middle_high * r5;

# The head is R less the middle, where R is their sum. So its low part has a share of each.
of_head = middle_high * (1 + r5 * u) * r6;
tail = sum6 * (1 + e7 * u) + of_head * (1 + e8 * u);
residue = sum1 * e1 + sum2 * e2 + a * b * e3 + sum3 * e4 + sum4 * e5 + sum5 * e6 + sum6 * e7
  + of_head * e8 + tail * e9;
exact_tail = sum1 - crossed_high * r3 + a * b - rest_high * r4 - middle_high * r5 + of_head;
tail_error = (tail * (1 + e9 * u) - exact_tail) / u;

# Second, the low parts of the head and of R, as shares of R. R is the result but for the tail.
heads = (r6 + r7) * (1 + e8 * u) * (1 + e9 * u);
relative_error = (heads - (r6 + r7)) / u / (1 + heads * u);

{ |a| <= 1 /\ |b| <= 1 /\ |c| <= 1 /\ |r1| <= 1 /\ |r2| <= 1 /\ |r3| <= 1 /\ |r4| <= 1
  /\ |r5| <= 1 /\ |r6| <= 1 /\ |r7| <= 1 /\ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1
  /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1 /\ |e8| <= 1 /\ |e9| <= 1
  -> |relative_error| <= <products::SHARP_MINOR_ERROR>
  /\ |tail_error| + |relative_error * tail * u| <= <products::SHARP_MINOR_RESIDUE> }

tail_error -> residue { u <> 0 };
(heads - (r6 + r7)) / u -> (r6 + r7) * (e8 + e9 + e8 * e9 * u) { u <> 0 };
