# `times`, and the square in `norm_squared`. The high parts are 1, and the low parts a·u and b·u.
# Their rounded product is 1 − c·u, which leaves c·u. Low parts are in units of u.
u = 1b-53;
first = a * (1 + e1 * u);
inner = (first + c) * (1 + e2 * u);
second = b * (1 + e3 * u);
low = (second + inner) * (1 + e4 * u);
error = (1 - c * u + low * u - (1 + a * u) * (1 + b * u)) / (u * u);

doubled = 2 * a * (1 + e1 * u);
square_low = (doubled + c) * (1 + e2 * u);
square_error = (1 - c * u + square_low * u - (1 + a * u) * (1 + a * u)) / (u * u);

{ |a| <= 1 /\ |b| <= 1 /\ |c| <= 1 /\ |e1| <= 1 /\ |e2| <= 1 /\ |e3| <= 1 /\ |e4| <= 1
  -> |error| <= <products::PRODUCT_ERROR> /\ |low| <= <products::PRODUCT_LOW>
  /\ |square_error| <= <products::PRODUCT_ERROR> /\ |square_low| <= <products::PRODUCT_LOW> }

error -> a * e1 + (first + c) * e2 + b * e3 + (second + inner) * e4 - a * b { u <> 0 };
square_error -> 2 * a * e1 + (doubled + c) * e2 - a * a { u <> 0 };
