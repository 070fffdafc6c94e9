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


def test_routes_parts_and_chokepoints():
    space = segdist.Space(["...#...#.", "...#...#.", ".......#."])
    west, east = (1.5, 1.5), np.array([5.5, 1.5])
    route = space.route(west, east, 0.5)
    assert (route.points[0], route.points[-1]) == (west, (5.5, 1.5))
    assert route.length == pytest.approx(shapely.LineString(route.points).length)
    assert space.route(west, east, 0.6) is None and space.route(west, east).length < route.length
    parts = space.region([west, east], [[0.5], [0.6], [2]])
    assert parts[0, 0] == parts[0, 1] and parts[1, 0] != parts[1, 1] and parts[2].tolist() == [-1, -1]
    assert space.region(west, 2) is None
    gaps = space.chokepoints(west, east, 0.6)
    assert [(gap["distance"], gap["from"]["point"][0]) for gap in gaps] == [(1, 3), (1, 4)]
    assert space.chokepoints(west, east, 0.5) == [] and space.chokepoints(west, (8.5, 1), 0.5) is None
    with pytest.raises(ValueError, match="one point each"):
        space.route([west, west], east, 0.5)
    with pytest.raises(ValueError, match="radius is -1"):
        space.chokepoints(west, east, -1)


def test_the_manuals_recipe_for_props_leaves_every_dungeon_passable():
    manual = (ROOT / "docs" / "python.md").read_text()
    recipe = {"segdist": segdist, "np": np}
    exec(manual[manual.index("def place_props") : manual.index("props = place_props")], recipe)  # noqa: S102
    placed = 0
    for seed in range(100):
        random = np.random.default_rng(seed)
        halls = [shapely.box(x, 0, x + 6, 6) for x in (0, 10, 20)]
        corridors = [
            shapely.box(x, y, x + 6, y + 1.5) for x, y in zip((5, 15), random.uniform(0, 4.5, 2), strict=True)
        ]
        level = {"floor": halls + corridors, "start": (3, 3), "goal": [(13, 5), (23, 3)]}
        props = recipe["place_props"](level, random.uniform((0, 0), (26, 6), (60, 2)), prop=0.5, agent=0.4)
        level["solid"] = list(shapely.buffer(shapely.points(props), 0.5))
        assert segdist.check(level, reach=True, radius=0.4), seed
        placed += len(props)
    assert placed > 1000


def test_lines_and_polygons_may_be_plain_coordinates():
    square = [(0, 0), (9, 0), (9, 9), (0, 9)]
    crate = [(6, 6), (7, 6), (7, 7), (6, 6)]
    plain = {
        "ground": [square],
        "wall": {
            "screen": np.array([(4, 0), (4, 3), (5, 3)]),
            "crate": crate,
            "moat": [[(1, 5), (3, 5), (3, 8)]],
        },
    }
    shapes = {
        "ground": shapely.Polygon(square),
        "wall": {
            "screen": shapely.LineString([(4, 0), (4, 3), (5, 3)]),
            "crate": shapely.Polygon(crate),
            "moat": shapely.Polygon([(1, 5), (3, 5), (3, 8)]),
        },
    }
    spaces = [segdist.Space(level, floor="ground") for level in (plain, shapes)]
    assert spaces[0].walls == spaces[1].walls
    assert [spaces[0].region(p) for p in [(6.9, 6.2), (2.9, 6), (-1, 0), (4.2, 2.5)]] == [None, None, None, 0]
    report = segdist.check(
        plain, floor="ground", start_at=(1, 1), goal_at=(9, 1), radius=0.5, within=0, route=True
    )
    assert report.data["reach"]["goals"][0]["route"]["points"][0] == [1, 1]
    with pytest.raises(TypeError, match=r"level\['wall'\]\[0\] .* list of rings"):
        segdist.check({"wall": [[(0, 0), "x"]]})
