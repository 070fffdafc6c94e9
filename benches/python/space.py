"""Times a level's space against shapely's best way to the same answers."""

import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import segdist
import shapely
from numpy.typing import NDArray

EDGES = 100_000
POINTS = 1_000_000
PAIRS = 2000

Floats = NDArray[np.float64]
Result = TypeVar("Result")


def timed(job: Callable[[], Result]) -> tuple[float, Result]:
    """The least seconds of three runs, and the result."""
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        result = job()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def coast() -> None:
    """An island whose shore has bays of many sizes, and noise as deep as its edges are long."""
    random, count = np.random.default_rng(1), 50_000
    angles, size = np.linspace(0, 2 * np.pi, count, endpoint=False), count / 6
    bays = sum(np.sin(waves * angles + random.uniform(0, 7)) / waves for waves in [3, 7, 17, 41, 101, 251])
    radii = size * (1 + 0.15 * bays) + random.uniform(-0.5, 0.5, count)
    shore = shapely.Polygon(np.stack([radii * np.cos(angles), radii * np.sin(angles)], 1))
    level = {"floor": shore, "start": (0, 0), "goal": (0.9 * size, 0)}
    building, _ = timed(lambda: segdist.Space(level))
    checking, _ = timed(lambda: segdist.check(level, reach=True, radius=0.5))
    print(f"a noisy coast: the space takes {building:.2f} s, or {building / checking:.1f}× a check of reach")


def rocks() -> None:
    random = np.random.default_rng(1)
    side = round((EDGES / 4) ** 0.5)
    corners = 4 * np.indices((side, side)).reshape(2, -1).T[:, None] + [(1, 1), (3, 1), (3, 3), (1, 3)]
    stones = shapely.polygons(corners + random.uniform(-0.6, 0.6, corners.shape))
    floor = shapely.box(0, 0, 4 * side, 4 * side)
    points = random.uniform(0, 4 * side, (POINTS, 2))

    level = shapely.to_wkt(
        shapely.Polygon(floor.exterior, shapely.get_exterior_ring(stones)), rounding_precision=-1
    )
    building, space = timed(lambda: segdist.Space(f'layer,wkt\nfloor,"{level}"\n'.encode()))

    union = shapely.from_wkt(level)
    shapely.prepare(union)
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(union)]
    tree = shapely.STRtree(shapely.linestrings(np.concatenate([np.stack([r[:-1], r[1:]], 1) for r in rings])))
    geometries = shapely.points(points)

    def with_shapely() -> Floats:
        _, distances = tree.query_nearest(geometries, return_distance=True, all_matches=False)
        signed: Floats = np.where(shapely.contains_xy(union, points), distances, -distances)
        return signed

    (ours, clearances), (theirs, expected) = timed(lambda: space.clearance(points)), timed(with_shapely)
    assert np.array_equal(clearances > 0, expected > 0) and np.allclose(clearances, expected)
    print(f"clearance: {ours / POINTS * 1e6:.2f} µs a point, and shapely takes {theirs / ours:.1f}× as long")

    ends = [tuple(p) for p in points[clearances > 0][: 2 * PAIRS].tolist()]
    asking, _ = timed(lambda: [space.widest_radius(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True)])
    print(
        f"widest_radius: {asking / PAIRS * 1e6:.0f} µs a call, 1/{building / asking * PAIRS:,.0f} of building in {building:.2f} s"
    )


if __name__ == "__main__":
    rocks()
    coast()
