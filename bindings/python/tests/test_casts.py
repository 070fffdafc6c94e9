"""Casts, slides and offsets."""

import pickle

import numpy as np
import pytest
import segdist

A, B = (10, -5), (10, 5)
HIT = (0.75, (10, 3), (-1, 0), (9.5, 3), 0)


def test_one_cast_gives_a_hit_or_none():
    index = segdist.Index([(20, 0), A], [(20, 9), B])
    for kind in [tuple, np.int64, np.float32]:
        p, q, a, b = map(kind, [(2, 0), (12, 4), A, B])
        assert segdist.cast(p, q, a, b, 0.5) == HIT
        assert index.cast(p, q, 0.5) == (*HIT[:4], 1)
        assert segdist.cast(p, p, a, b, 0.5) is None and index.cast(p, p, 0.5) is None
        assert index.slide(p, q, 0.5) == (9.5, 4)
    assert segdist.cast((0, 0, 9), (0, 0, 1), (-1, 0, 3), (1, 0, 3), 2).stop == (0, 0, 5)


def test_many_casts_mark_their_misses():
    ends = np.array([[12, 4], [3, 1]], np.float32)
    start, a, b = np.float32([(2, 0), A, B])
    for hits in [segdist.cast(start, ends, a, b, 0.5), segdist.Index(a, b).cast(start, ends, [0.5, 1])]:
        assert hits.stop.dtype == np.float32 and hits.stop.tolist() == [[9.5, 3], [3, 1]]
        assert hits.index.tolist() == [0, -1] and hits.t[0] == 0.75
        assert np.isnan([hits.t[1], *hits.contact[1], *hits.normal[1]]).all()


def test_a_crowd_in_float32_stays_in_its_room_far_from_the_origin():
    room = np.float32([(0, 0), (40, 3), (9, 8), (2, 30), (-6, 4)]) + np.float32(1e6)
    index = segdist.Index(room, np.roll(room, 1, axis=0))
    random, radius = np.random.default_rng(1), np.float32(0.7)
    crowd = np.tile(np.float32([1e6 + 3, 1e6 + 5]), (500, 1))
    for _ in range(40):
        crowd = index.slide(crowd, crowd + random.normal(0, 9, crowd.shape).astype(np.float32), radius)
        assert not index.any_within(crowd, np.nextafter(float(radius), 0)).any()
        assert (segdist.signed_distance(crowd, [room]) < 0).all()
    assert index.any_within(crowd, 0.9).mean() > 0.3


def test_bad_casts_are_named():
    single = np.float32([(2, 0), (12, 4), A, B])
    for call, words in [
        (lambda: segdist.cast((2, 0), (12, 4), A, B, -1), "radius is -1"),
        (lambda: segdist.cast((2, 0), (12, 4), A, B, [1, np.inf]), r"radius\[1\] is inf"),
        (lambda: segdist.cast((2, 0), (np.nan, 4), A, B, 1), r"q\[0\] is nan"),
        (lambda: segdist.cast(*single, 0.3), "float32 can't hold"),
        (lambda: segdist.Index(A, B, dtype="int32").slide((2, 0), (12, 4), 1), "holds int32"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_an_offset_is_that_of_the_query_as_it_was():
    points = np.array([[1e15 + 1, 1e15 + 1.125]] * 2)
    one = list(points[0])
    a, b = (1e15, 1e15), (1e15 + 4, 1e15 + 4)
    found = [segdist.project(points, a, b), segdist.project(one, a, b)]
    points[:] = one[0] = 0
    assert found[0].offset.tolist() == [[-0.0625, 0.0625]] * 2
    assert pickle.loads(pickle.dumps(found[1])).offset == (-0.0625, 0.0625)

    pair = segdist.closest_pair((0, 0), (8, 0), (2, 9), (2, 3))
    assert (pair.offset, pair.t, len(pair), len(found[0])) == ((0, -3), (0.25, 1), 3, 4)


def test_an_audit_of_casts_takes_none_for_no_hit():
    def sound(*query):
        return hit.t if (hit := segdist.cast(*query)) else None

    settings = {"computes": "cast", "cases": 300, "world": 100, "max_abs": 0.001}
    assert segdist.audit(sound, dtype="float32", **settings).counts["correct"] == 300
    never = segdist.audit(lambda *_: None, **settings)
    assert not never.passed and segdist.cast(*never.counterexamples[0].arguments) is not None
