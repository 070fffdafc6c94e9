"""segdist audit -- python3 examples/adapters/adapter.py"""

import math
import sys


def distance(p, a, b):
    """Replace this with your own function."""
    ab = [y - x for x, y in zip(a, b)]
    length_squared = sum(d * d for d in ab)
    along = sum((q - x) * d for q, x, d in zip(p, a, ab))
    t = min(max(along / length_squared, 0.0), 1.0) if length_squared else 0.0
    return math.dist(p, [x + t * d for x, d in zip(a, ab)])


for line in sys.stdin:
    numbers = [float(word) for word in line.split()]
    if len(numbers) not in [6, 9]:
        sys.exit(f"this adapter takes P A B in 2D or 3D, but got {len(numbers)} numbers")
    dim = len(numbers) // 3
    print(distance(numbers[:dim], numbers[dim : 2 * dim], numbers[2 * dim :]))
