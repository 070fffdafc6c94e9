import numpy as np
import pytest
import segdist
import shapely


def test_intersections_agree_with_shapely():
    ends = np.random.default_rng(1).integers(0, 4, (4, 500, 2))
    a, b, c, d = ends[:, (ends[0] != ends[1]).any(axis=1) & (ends[2] != ends[3]).any(axis=1)]
    first, second = (shapely.linestrings(np.stack(pair, axis=1)) for pair in [(a, b), (c, d)])
    kinds = [shapely.disjoint(first, second), shapely.touches(first, second), shapely.crosses(first, second)]
    expected = np.select(kinds, ["disjoint", "touching", "crossing"], "overlapping").tolist()
    assert len(set(expected)) == 4
    for dtype in ["int32", "int64", "float32", "float64"]:
        assert segdist.intersection(*(end.astype(dtype) for end in [a, b, c, d])).tolist() == expected
    singly = [segdist.intersection(*row) for row in np.stack([a, b, c, d], axis=1).tolist()]
    assert singly == expected and [bool(one) for one in singly] == [word != "disjoint" for word in expected]


def test_orientation_is_exact():
    far = 2**62
    assert segdist.orientation(
        (0, 0), (far, far + 1), [(far - 1, far), (0, 0), (far + 1, far + 2)]
    ).tolist() == [1, 0, -1]
    assert segdist.orientation((0.0, 0.0), (1e-200, 0.0), (0.0, 1e-200)) == 1


@pytest.mark.parametrize(("point", "words"), [((0, 0, 0), "2D"), ((0, np.nan), "finite|NaN")])
def test_bad_points_are_refused(point, words):
    with pytest.raises(ValueError, match=words):
        segdist.orientation(*[point] * 3)
    with pytest.raises(ValueError, match=words):
        segdist.intersection(*[point] * 4)
