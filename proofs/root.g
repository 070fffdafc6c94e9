# `Divisor::root_of`, scaled so that the rounded root is 1 and the true root of the radicand's high
# part is 1 + d·u. Low parts are in units of u.
u = 1b-53;
high = (1 + d * u) * (1 + d * u);
residual = d * (2 + d * u);
excess = residual * (1 + e1 * u) + low * high;
reciprocal = (1 + e2 * u) * (1 + e3 * u) / high;
factor = (1 + e4 * u) * reciprocal * (1 + e5 * u);
root_low = excess * factor / 2;

# The result's square against the radicand. The root's relative error is that over 2 + tiny.
radicand = high * (1 + low * u);
gap = ((1 + root_low * u) * (1 + root_low * u) - radicand) / (u * u);
error = (gap / radicand + inherited) / 1.9999;

{ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1 /\ |e5| <= 1
  /\ |d| <= 1.0001 /\ |low| <= <products::SUM_LOW> /\ |inherited| <= <products::DOT_ERROR>
  -> |error| <= <divisor::ROOT_ERROR> /\ |(reciprocal - 1) / u| <= <divisor::RECIPROCAL_ERROR>
  /\ |root_low| <= <products::SUM_LOW> }

gap -> residual * e1 + excess * ((factor - 1) / u) + root_low * root_low { u <> 0, high <> 0 };
