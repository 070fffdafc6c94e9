# One product of size 1 on its way through `minor` (one `plus`) and through `dot` and `norm_squared`
# (two). Each exact sum of high parts rounds by r·u, and hands that to the low part.
u = 1b-53;
high = 1 + c * u;
carry1 = -high * r1;
low1 = (low * (1 + e1 * u) + carry1) * (1 + e2 * u);
minor_error = inherited + (low1 - (low + carry1)) / u;

carry2 = -high * (1 + r1 * u) * r2;
low2 = (low1 * (1 + e3 * u) + carry2) * (1 + e4 * u);
dot_error = minor_error + (low2 - (low1 + carry2)) / u;
high2 = high * (1 + r1 * u) * (1 + r2 * u);

{ |c| <= 1 /\ |r1| <= 1 /\ |r2| <= 1 /\ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1
  /\ |low| <= <products::PRODUCT_LOW> /\ |inherited| <= <products::PRODUCT_ERROR>
  -> |minor_error| <= <products::MINOR_ERROR> /\ |dot_error| <= <products::DOT_ERROR>
  /\ |low1| <= <products::SUM_LOW> /\ |low2 / high2| <= <products::SUM_LOW> }

(low1 - (low + carry1)) / u -> low * e1 + (low * (1 + e1 * u) + carry1) * e2 { u <> 0 };
(low2 - (low1 + carry2)) / u -> low1 * e3 + (low1 * (1 + e3 * u) + carry2) * e4 { u <> 0 };
