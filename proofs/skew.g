# Where two segments are nearest. Expanded, a product of two cross products is a sum of terms with
# four differences each. One term passes two minors, a product and two sums.
u = 1b-53;
left = (1 + e1 * u) * (1 + e2 * u) * (1 + e3 * u) * (1 + e4 * u);
right = (1 + e5 * u) * (1 + e6 * u) * (1 + e7 * u) * (1 + e8 * u);
product_error = (left * right * (1 + e9 * u) * (1 + e10 * u) * (1 + e11 * u) - 1) / u;
total = (1 + product * u) * (1 + e1 * u) - 1;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1 /\ |e6| <= 1 /\ |e7| <= 1
  /\ |e8| <= 1 /\ |e9| <= 1 /\ |e10| <= 1 /\ |e11| <= 1
  /\ |product| <= <skew::PRODUCT_ERROR> /\ computed in [0.999, 1.001]
  -> |product_error| <= <skew::PRODUCT_ERROR> /\ |total / computed| <= <skew::RELATIVE_ERROR> }
