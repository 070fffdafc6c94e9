import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import segdist


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64"])
@pytest.mark.parametrize("dim", [2, 3])
def test_the_index_agrees_with_brute_force(dtype, dim):
    a, b, points = np.random.default_rng(1).integers(-9, 10, (3, 60, dim)).astype(dtype)
    index = segdist.Index(a[:20], b[:20])
    assert index.insert(a[20:], b[20:]).tolist() == list(range(20, 60))
    assert list(index) == [(tuple(start), tuple(end)) for start, end in zip(a, b, strict=True)]

    squares = segdist.exact.project(points[:, None], a, b).distance_squared
    order = np.argsort(squares, kind="stable")
    nearest, projection = index.nearest(points), segdist.project(points, a[order[:, 0]], b[order[:, 0]])
    assert nearest.index.tolist() == order[:, 0].tolist()
    assert (
        nearest.closest == projection.closest
    ).all() and nearest.distance.dtype == projection.distance.dtype
    assert index.k_nearest(points, 4).index.tolist() == order[:, :4].tolist()
    assert index.any_within(points, 1).tolist() == (squares <= 1).any(axis=1).tolist()
    assert index.within(points[0], 3.0) == np.flatnonzero(squares[0] <= 9).tolist()
    apart = segdist.exact.segment_distance_squared(points[0], points[1], a, b)
    assert index.within(points[0], 2, to=points[1]) == np.flatnonzero(apart <= 4).tolist()


def test_an_index_starts_empty_only_on_purpose():
    index = segdist.Index()
    assert (len(index), index.any_within((0, 0), 1e9), index.k_nearest((0, 0), 5).index.size) == (0, False, 0)
    with pytest.raises(ValueError, match="empty"):
        index.nearest((0, 0))
    with pytest.raises(ValueError, match="no segments"):
        segdist.Index(np.empty((0, 2)), np.empty((0, 2)))
    assert index.insert((0, 0), (4, 0)) == 0
    assert (index.nearest((0.5, 2)), index[-1]) == ((0, 2.0, (0.5, 0.0)), ((0, 0), (4, 0)))


def test_refusals_name_their_cause_and_add_nothing():
    index = segdist.Index([(0, 0)], [(4, 0)], dtype="float32")
    for call, words in [
        (lambda: index.insert([(0, 0), (1, math.nan)], (0, 0)), r"a\[1, 1\] is nan"),
        (lambda: index.nearest((0.1, 0)), r"p\[0\] is 0.1, which float32 can't hold"),
        (lambda: index.nearest((0, 0), to=(0, 0, 0)), "to is 3D, but the index is 2D"),
        (lambda: index.k_nearest((0, 0), -1), "k must be"),
        (lambda: index.within([(0, 0)] * 2, 1), "one p"),
        (lambda: index[1], "no segment 1"),
        (lambda: segdist.Index(dtype="uint8"), "dtype must be"),
        (lambda: segdist.Index((0, 0)), "both a and b"),
    ]:
        with pytest.raises((TypeError, ValueError, IndexError), match=words):
            call()
    assert len(index) == 1


def test_a_removal_leaves_the_other_numbers():
    index = segdist.Index([(x, 0) for x in range(4)], [(x, 1) for x in range(4)])
    assert index.remove(1) == ((1, 0), (1, 1))
    assert (len(index), index.numbers(), index[2], index.within((1, 0), 1)) == (
        3,
        [0, 2, 3],
        ((2, 0), (2, 1)),
        [0, 2],
    )
    assert [a[0] for a, _ in index] == [0, 2, 3] and [a[0] for a, _ in reversed(index)] == [3, 2, 0]
    with pytest.raises(IndexError, match="segment 1 was removed"):
        index.remove(1)
    for number in index.numbers():
        index.remove(number)
    assert index.insert([(0, 0), (1, 0)], (5, 5)).tolist() == [4, 5]


def test_threads_can_share_an_index():
    index = segdist.Index()

    def add(x):
        return index.insert((x, 0), (x, 1)) == index.nearest((x, 0.5)).index

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(add, range(400)))
    assert len(index) == 400
