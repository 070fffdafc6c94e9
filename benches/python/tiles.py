"""Times checks of tile caves against scipy's distance transform and labelling."""

import time
from collections.abc import Callable

import numpy as np
import segdist
from numpy.typing import NDArray
from scipy import ndimage

AIR, ROCK, START, GOAL = range(4)
CAVES_OF_SIDE = {64: 300, 512: 8, 2000: 1}

Tiles = NDArray[np.uint8]


def cave(side: int, seed: int, least_room: int) -> Tiles:
    """A cellular cave. Its ends are the first and last cells of the largest part that are so many steps from rock."""
    rock = np.random.default_rng(seed).random((side, side)) < 0.45
    for _ in range(4):
        rock = ndimage.uniform_filter(rock.astype(float), 3, mode="constant", cval=1) > 0.5
    parts, _ = ndimage.label(~rock)
    largest = parts == 1 + np.bincount(parts.ravel())[1:].argmax()
    ends = np.flatnonzero(ndimage.distance_transform_cdt(np.pad(largest, 1))[1:-1, 1:-1] >= least_room)
    tiles = rock.astype(np.uint8)
    tiles.flat[ends[[0, -1]]] = START, GOAL
    return tiles


def seconds_each(job: Callable[[Tiles], object], caves: list[Tiles]) -> float:
    """The least of three runs."""
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        for tiles in caves:
            job(tiles)
        seconds.append(time.perf_counter() - start)
    return min(seconds) / len(caves)


def with_segdist(tiles: Tiles) -> object:
    return segdist.check(tiles, solid=ROCK, start=START, goal=GOAL, radius=0.4)


def with_scipy(tiles: Tiles) -> object:
    return ndimage.label(ndimage.distance_transform_edt(tiles != ROCK) >= 1)


def main() -> None:
    print("| side | ends beside a wall | ratio | ends in the open | ratio |\n|---|---|---|---|---|")
    for side, count in CAVES_OF_SIDE.items():
        row = f"| {side:,} |"
        for least_room in [1, 3]:
            caves = [cave(side, seed, least_room) for seed in range(count)]
            ours, theirs = seconds_each(with_segdist, caves), seconds_each(with_scipy, caves)
            row += f" {ours * 1e3:.1f} ms | {ours / theirs:.1f}× |"
        print(row, flush=True)


if __name__ == "__main__":
    main()
