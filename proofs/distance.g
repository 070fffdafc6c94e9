# The totals of stages 1 and 2, with |EP| = 1. The numerator above the line is a root, or in 2D at
# most a squared length.
u = 1b-53;
factors = (1 + region * u * u) * (1 + above * u * u) / (1 + below * u * u);
all_but_minors = |(factors - 1) / (u * u)| + |quotient| + |low|;

stage_one = (|minor| * sqrt(2) + |rest|) * u * u;
stage_two = (|sharp| + |rest|) * u * u;
residue = |sharp_residue| * sqrt(2) * u * u * u;

{ |region| <= <stages/frame::REGION_ERROR> /\ |above| <= <divisor::ROOT_ERROR> /\ |below| <= <divisor::ROOT_ERROR>
  /\ |quotient| <= <divisor::QUOTIENT_ERROR> /\ |low| <= <divisor::QUOTIENT_LOW>
  /\ |rest| <= <stages/filter::QUOTIENT_OF_ROOTS_ERROR> /\ |minor| <= <products::MINOR_ERROR>
  /\ |sharp| <= <products::SHARP_MINOR_ERROR> /\ |sharp_residue| <= <products::SHARP_MINOR_RESIDUE>
  /\ |square| <= <products::DOT_ERROR> /\ computed in [0.999, 1.001]
  -> all_but_minors <= <stages/filter::QUOTIENT_OF_ROOTS_ERROR> /\ |square| <= <divisor::ROOT_ERROR>
  /\ stage_one / computed <= <stages/filter::RELATIVE_ERROR>
  /\ stage_two / computed <= <sharp::RELATIVE_ERROR> /\ residue / computed <= <sharp::RESIDUE> }
