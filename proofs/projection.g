# The totals for a projection, with |EP| / |AB| = 1, and for a perpendicular, with its sizes at 1.
u = 1b-53;
ratio = |(1 + dot * u * u) / (1 + square * u * u) - 1| + (|quotient| + |step|) * u * u;
foot = ratio + (|minor| + |normal|) * u * u;
length = |(1 + dot * u * u) / (1 + root * u * u) - 1| + (2 * |normal| + |quotient| + |low|) * u * u;

{ |dot| <= <products::DOT_ERROR> /\ |square| <= <products::DOT_ERROR> /\ |root| <= <divisor::ROOT_ERROR>
  /\ |minor| <= <products::MINOR_ERROR> /\ |normal| <= <products::MINOR_ERROR>
  /\ |quotient| <= <divisor::QUOTIENT_ERROR> /\ |low| <= <divisor::QUOTIENT_LOW>
  /\ |step| <= <enclosure::STEP_ERROR> /\ computed in [0.999, 1.001]
  -> ratio / computed <= <foot::RELATIVE_ERROR> /\ foot / computed <= <perpendicular::FOOT_ERROR>
  /\ length / computed <= <perpendicular::LENGTH_ERROR> }
