import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import segdist
import shapely

ROOT = Path(__file__).parents[3]
CAVE = ["..#.", "..#."]


def test_single_questions_give_plain_values():
    space = segdist.Space(CAVE)
    assert [space.clearance(p) for p in [(1, 1), (2, 1), (2.25, 1), (-3, -4)]] == [1, 0, -0.25, -5]
    assert (space.fits((1, 1), 1), space.fits((1, 1), math.nextafter(1, 2))) == (True, False)
    assert [space.region(p) for p in [(1, 1), (3.5, 1), (2.5, 1), (2, 1)]] == [0, 1, None, None]
    assert [space.widest_radius((1, 1), p) for p in [(1, 1.5), (3.5, 1)]] == [0.5, 0]
    assert segdist.Wall((2, 0), (2, 2), "#", "column 2, row 0") in space.walls and len(space.walls) == 8
    assert repr(space) == "<segdist.Space of 8 walls and 2 regions>"


def test_arrays_broadcast():
    space = segdist.Space(np.array([list(row) for row in CAVE]))
    points = np.float32([[1, 1], [2.5, 1], [3.5, 1]])
    assert space.region(points).tolist() == [0, -1, 1]
    assert space.fits(points[:, None], [0.5, 1]).tolist() == [[True, True], [False, False], [True, False]]
    assert space.widest_radius(points[:, None], points).tolist() == np.diag([1, 0, 0.5]).tolist()
    assert space.clearance(np.zeros((0, 2))).shape == (0,)


def test_threads_share_a_space_that_agrees_with_shapely():
    rooms = [shapely.box(0, 0, 6, 6), shapely.box(5, 2, 11, 3.5), shapely.box(10, 0, 16, 6)]
    pillar = shapely.box(2, 2, 3, 3)
    space = segdist.Space({"floor": rooms, "solid": pillar})
    union = shapely.union_all(rooms).difference(pillar)
    # With quarters, shapely's squares are exact.
    points = np.random.default_rng(1).integers(-8, 72, (4, 500, 2)) / 4
    distances = shapely.distance(union.boundary, shapely.points(points))
    with ThreadPoolExecutor(4) as pool:
        clearances = np.array(list(pool.map(space.clearance, points)))
    assert np.array_equal(clearances >= 0, shapely.intersects(union, shapely.points(points)))
    assert np.array_equal(np.round(16 * clearances**2), np.round(16 * distances**2))


def test_stored_levels_come_out_bit_for_bit():
    for line in (ROOT / "tests" / "data" / "reach_levels.jsonl").read_text().splitlines():
        row = json.loads(line)
        reach = segdist.check(row["level"], reach=True).data["reach"]
        goals = [goal["point"] for goal in reach["goals"]]
        radii = segdist.Space(row["level"]).widest_radius(reach["start"]["point"], goals)
        assert radii.tolist() == row["widest_radius"]


def test_a_space_says_what_it_took_to_block_nothing():
    assert '"~"' in segdist.Space([".~#"]).warnings[0]
    strict = segdist.Space([".~#"], strict=True)
    assert (strict.warnings, strict.clearance((1.25, 0.5))) == ([], -0.25)


def test_bad_input_is_named():
    space = segdist.Space(CAVE)
    for ask, words in [
        (lambda: space.clearance([(1, 1), (1, math.nan)]), r"p\[1, 1\] is nan"),
        (lambda: space.region((1, 1, 1)), "p is 3D, but the space is 2D"),
        (lambda: space.fits((1, 1), [1, -1]), r"radius\[1\] is -1"),
        (lambda: segdist.Space({"grass": (1, 1)}), "no walls"),
        (lambda: segdist.Space({"wall": (1, 2, 3)}), "with plane="),
    ]:
        with pytest.raises(ValueError, match=words):
            ask()
