"""A large cave of cells."""

import numpy as np
from numpy.typing import NDArray

CAVE_SIDE = 2000


def cave() -> NDArray[np.bool_]:
    """Rock, from four rounds of the usual cellular automaton, with room in two corners."""
    rock = np.random.default_rng(1).random((CAVE_SIDE, CAVE_SIDE)) < 0.45
    for _ in range(4):
        around = sum(
            np.roll(rock, (down, right), (0, 1)).astype(int) for down in (-1, 0, 1) for right in (-1, 0, 1)
        )
        rock = np.asarray(around) >= 5
    rock[:20, :20] = rock[-20:, -20:] = False
    return rock


def cave_as_text() -> str:
    symbols = np.where(cave(), "#", ".")
    symbols[10, 10] = "S"
    symbols[-10, -10] = "E"
    return "".join("".join(row) + "\n" for row in symbols)
