import math

import numpy as np
import pytest
import segdist
import shapely
from test_measure import TYPES, assert_same_bits, corpus

ROOM = [[(0, 0), (9, 0), (9, 9), (0, 9)], [(4, 4), (6, 4), (6, 6), (4, 6)]]


@pytest.mark.parametrize("scalar", TYPES)
@pytest.mark.parametrize("dim", [2, 3])
def test_the_corpus_comes_out_bit_for_bit(scalar, dim):
    _, p, a, b, expected = corpus(scalar, dim)
    pair, closest = segdist.closest_pair(p, p, a, b), segdist.project(p, a, b).closest
    assert_same_bits(pair.distance, expected)
    assert (pair.on_second == closest).all()
    chains = np.stack([a, b], axis=1)
    assert_same_bits(
        np.array([segdist.polyline_distance(*query).distance for query in zip(p, chains)]), expected
    )
    if dim == 2:
        assert_same_bits(
            np.array([segdist.signed_distance(q, [ring]) for q, ring in zip(p, chains)]), expected
        )


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64"])
def test_polygons_and_polylines_agree_with_shapely_on_a_lattice(dtype):
    points = np.stack(np.meshgrid(range(-2, 12), range(-2, 12)), axis=-1).astype(dtype)
    rings, room, spots = np.array(ROOM, dtype), shapely.Polygon(ROOM[0], ROOM[1:]), shapely.points(points)
    inside, touching = shapely.contains(room, spots), shapely.touches(room, spots)
    words = np.where(inside, "inside", np.where(touching, "boundary", "outside"))
    assert (segdist.point_in_polygon(points, rings) == words).all()
    expected = (np.where(inside, -1, 1) * shapely.distance(room.boundary, spots)).astype(
        "f4" if dtype == "float32" else "f8"
    )
    assert_same_bits(segdist.signed_distance(points, rings), expected + 0)
    nearest = segdist.polyline_distance(points, rings[0])
    assert (
        nearest.distance == shapely.distance(shapely.LineString(ROOM[0]), spots).astype(expected.dtype)
    ).all()
    assert nearest.closest.shape == points.shape


def test_single_queries():
    assert segdist.closest_pair((-1, 0, 0), (1, 0, 0), (0, -1, 3), (0, 1, 3)) == ((0, 0, 0), (0, 0, 3), 3)
    assert segdist.polyline_distance((6, 3), [(0, 0), (4, 0), (4, 9)]) == (1, 2, (4, 3))
    assert segdist.signed_distance((1, 5), iter(ROOM)) == -1
    locations = [segdist.point_in_polygon(p, ROOM) for p in [(1, 5), np.int32([4, 5]), (5, 5)]]
    assert [(f"{place}", bool(place)) for place in locations] == [
        ("inside", True),
        ("boundary", True),
        ("outside", False),
    ]
    assert locations[0] == "inside"


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (segdist.signed_distance, [(0, 0), ROOM[0]], r"such as \[outline\]"),
        (segdist.signed_distance, [(0, 0), shapely.box(0, 0, 1, 1)], "list of rings.*not Polygon"),
        (segdist.signed_distance, [(0, 0), []], "needs an outer ring"),
        (segdist.signed_distance, [np.zeros((0, 2)), [ROOM[0], []]], r"rings\[1\] has no points"),
        (segdist.signed_distance, [(0, 0, 0), ROOM], "p is 3D, but the polygon is 2D"),
        (segdist.point_in_polygon, [(0, 0, 0), [[(0, 0, 0)]]], "must be 2D"),
        (segdist.point_in_polygon, [(0, 0), [[(0, 0), (1, math.nan)]]], r"rings\[0\]\[1, 1\] is nan"),
        (segdist.polyline_distance, [(0, 0), []], "vertices has no points"),
        (segdist.polyline_distance, [(0, 0), (1, 2)], "vertices must be a list of points"),
        (segdist.polyline_distance, [(0.5, 0), [(2**60 + 1, 0)]], "can't hold exactly"),
        (segdist.closest_pair, [(0, 0), (0, 0), (0, math.inf), (0, 0)], r"c\[1\] is inf"),
    ],
)
def test_bad_input_is_named(function, arguments, words):
    with pytest.raises((TypeError, ValueError), match=words):
        function(*arguments)
