import csv
import math
import sys
import threading
import time
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import segdist

DATA = Path(__file__).parents[3] / "tests" / "data"
TYPES = {"f32": np.float32, "f64": np.float64, "i64": np.int64}


def corpus(scalar, dim):
    with open(DATA / f"{scalar}_{dim}d.csv") as file:
        rows = list(csv.DictReader(file))
    number = int if scalar == "i64" else float
    p, a, b = (
        np.array([[number(row[point + axis]) for axis in "xyz"[:dim]] for row in rows], TYPES[scalar])
        for point in "pab"
    )
    expected = np.array([float(row["expected_distance"]) for row in rows], "f4" if scalar == "f32" else "f8")
    return rows, p, a, b, expected


def assert_same_bits(found, expected):
    assert (found.dtype, found.shape, found.tobytes()) == (expected.dtype, expected.shape, expected.tobytes())


@pytest.mark.parametrize("scalar", TYPES)
@pytest.mark.parametrize("dim", [2, 3])
def test_the_corpus_comes_out_bit_for_bit(scalar, dim):
    rows, p, a, b, expected = corpus(scalar, dim)
    projection = segdist.project(p, a, b)
    assert_same_bits(segdist.distance(p, a, b), expected)
    assert_same_bits(projection.distance, expected)
    assert_same_bits(segdist.segment_distance(p, p, a, b), expected)
    assert_same_bits(
        np.array([segdist.distance(*map(tuple, q)) for q in zip(p, a, b, strict=True)]), expected
    )
    if scalar != "f32":
        plain = [tuple(map(tuple, query)) for query in np.stack([p, a, b], axis=1).tolist()]
        assert_same_bits(np.array([segdist.distance(*query) for query in plain]), expected)
        assert_same_bits(np.array([segdist.segment_distance(query[0], *query) for query in plain]), expected)
        tests = [
            segdist.within(*query, radius) for query, radius in zip(plain, expected.tolist(), strict=True)
        ]
        assert tests == segdist.within(p, a, b, expected).tolist()
    assert projection.region.tolist() == [row["expected_region"] for row in rows]
    assert set(segdist.certify(p, a, b, expected).verdict) == {"correct"}
    with np.errstate(over="ignore"):
        assert segdist.within(p, a, b, np.nextafter(expected, np.inf)).all()
    assert not segdist.within(p, a, b, np.nextafter(expected, -np.inf)).any()


def test_exact_results_are_the_stored_fractions():
    rows, p, a, b, _ = corpus("i64", 3)
    squares = [Fraction(row["expected_distance_squared"]) for row in rows]
    found = segdist.exact.project(p, a, b)
    assert (list(found.t), list(found.distance_squared)) == (
        [Fraction(r["expected_t"]) for r in rows],
        squares,
    )
    assert list(segdist.exact.segment_distance_squared(a, b, p, p)) == squares
    half = Fraction(1, 2)
    one = segdist.exact.project((1, 0), (0, 0), (3, 3))
    assert one == ("interior", Fraction(1, 6), (half, half), half) and type(one.t) is Fraction


def test_one_query_gives_pythons_own_types():
    assert repr(segdist.distance((7, 4), (0, 0), (4.0, 0))) == "5.0"
    assert repr(tuple(segdist.project((1, 2), (0, 0), (4, 0)))) == "('interior', 0.25, (1.0, 0.0), 2.0)"
    assert segdist.within((1, 7), (0, 0), (8, 6), 5) is True
    assert type(segdist.distance(*np.ones((3, 2), np.float32))) is np.float32


def test_arguments_broadcast():
    points = np.array([[[0, 1]], [[0, 2]], [[0, 3]]], np.int32)
    starts = np.array([[0, 0], [0, -10]], np.int32)
    assert segdist.distance(points, starts, starts).tolist() == [[1, 11], [2, 12], [3, 13]]
    assert segdist.project(points, starts, (0, -20)).closest.shape == (3, 2, 2)
    assert segdist.within((0, 2), (0, 0), (1, 0), [1, 2, 3]).tolist() == [False, True, True]
    nothing = np.empty((0, 4, 3))
    assert segdist.project(nothing, nothing, nothing).region.shape == (0, 4)
    assert segdist.certify(nothing, nothing, nothing, 1.0).enclosure.shape == (0, 4, 2)


def test_any_strides_alignment_and_byte_order():
    _, p, a, b, expected = corpus("f64", 2)
    packed = np.zeros(len(p), [("pad", "u1"), ("point", "f8", 2)])
    packed["point"] = p
    for view in [np.asfortranarray(p), np.repeat(p, 3, axis=1)[:, ::3], p.astype(">f8"), packed["point"]]:
        assert_same_bits(segdist.distance(view, a, b), expected)
    assert_same_bits(segdist.distance(p[::-1, ::-1], a[::-1, ::-1], b[::-1, ::-1]), expected[::-1])


def test_no_cast_loses_anything():
    big = 2**60
    assert segdist.distance((big + 1, 0), (big, 0), (big, 5)) == 1
    assert segdist.distance(np.array([big + 1, 0], np.uint64), (big, 0), (big, 5)) == 1
    assert not segdist.within((big + 1, 0), (0, 0), (0, 5), big)
    assert segdist.distance(np.float32([0, 0.1]), (0.0, 0.1), (1, 0.1)) == float(np.float32(0.1)) - 0.1
    assert segdist.distance(*np.float16([[0, 3], [0, 0], [1, 0]])).dtype == np.float32
    assert segdist.distance(*np.uint8([[0, 0], [0, 200], [1, 200]])) == 200


def test_what_is_not_finite_is_nan_or_refused():
    assert math.isnan(segdist.distance((math.inf, 0), (0, 0), (1, 0)))
    assert math.isnan(segdist.segment_distance((0, 0), (1, 0), (0, 0), (1, math.nan)))
    for function in [segdist.project, segdist.exact.project, lambda *q: segdist.within(*q, 1)]:
        with pytest.raises(ValueError, match=r"b\[1, 0\] is inf"):
            function((0, 0), (0, 0), [(0, 0), (math.inf, 0)])


@pytest.mark.parametrize(
    ("p", "words"),
    [
        ((2**60 + 1, 0.5), r"p\[0\] is 1152921504606846977, which float64 can't hold"),
        (np.array([0, 2**60 + 1]), r"p\[1\] is 1152921504606846977, which float64"),
        (np.array([2**63, 0], np.uint64), "which int64 can't hold"),
        ((2**63 + 1, -1), "p"),
        ((10**400, 0), "p must hold floats or integers"),
        ((Fraction(1, 3), 0), "p must hold floats or integers"),
        ("12", "p must hold"),
        (None, "p must hold"),
        ((True, False), "not bool"),
        ((1j, 0), "not complex"),
        (1.0, r"p must have shape .* not \(\)"),
        ((1, 2, 3, 4), "p must have shape"),
        ((1, 2, 3), "a is 2D, but p is 3D"),
        ([(1, 2), (3,)], "p is not a regular array"),
        (np.zeros((3, 2)), r"don't broadcast: p \(3, 2\), a \(2, 2\)"),
        (np.ma.array([1.0, 2.0], mask=[True, False]), "p has masked values"),
    ],
)
def test_a_bad_argument_is_named(p, words):
    with pytest.raises((TypeError, ValueError), match=words):
        segdist.distance(p, [(0.5, 0), (0.5, 1)], (1.0, 0))


def test_a_vast_broadcast_raises():
    vast = np.broadcast_to(np.zeros(2), (2**50, 2))
    with pytest.raises(MemoryError):
        segdist.distance(vast, (0.0, 0.0), (1.0, 0.0))


def test_certificates_judge_in_the_claims_type():
    query = (5e15, 5e15 + 1), (0, 0), (1e16, 1e16)
    wrong = segdist.certify(*query, 1.0)
    assert (wrong.verdict, wrong.cause, wrong.distance, bool(wrong)) == (
        "wrong",
        "cancellation",
        0.5**0.5,
        False,
    )
    assert wrong.enclosure == (0.7071067811865475, 0.7071067811865476) and str(wrong).startswith(
        "1.0 is wrong"
    )
    assert segdist.certify(*query, 1, max_abs=0.3).verdict == "close"
    assert segdist.certify(*query, np.float32(0.5**0.5)).verdict == "correct"
    many = segdist.certify(*query, [0.5**0.5, math.nan, 0.7071067811865475], max_ulps=1)
    assert (many.verdict.tolist(), many.ulps.tolist()) == (["correct", "wrong", "close"], [0, 2**64 - 1, 1])
    with pytest.raises(AssertionError, match="1 of 3 claims are wrong. NaN is wrong"):
        many.assert_passed()
    for name, limit in [("max_abs", -1), ("max_rel", "0.1"), ("max_ulps", 1.5), ("max_ulps", -1)]:
        with pytest.raises((TypeError, ValueError), match=name):
            segdist.certify(*query, 1.0, **{name: limit})
    with pytest.raises(ValueError, match="radius is nan"):
        segdist.within(*query, math.nan)


def test_other_threads_run_during_a_batch(monkeypatch):
    # With no forced switches, the other thread can only run while the native call lets go of the GIL.
    _, p, a, b, _ = corpus("f64", 2)
    points = [np.tile(array, (300, 1)) for array in (p, a, b)]
    native, ticks, stop = segdist._native.distance, [], threading.Event()

    def counted(*arguments):
        ticks.clear()
        native(*arguments)
        stop.set()
        return np.full(len(points[0]), len(ticks))

    def tick():
        while not stop.is_set():
            ticks.append(time.sleep(0))

    monkeypatch.setattr(segdist._native, "distance", counted)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=tick).start()
        assert segdist.distance(*points)[0] > 3
    finally:
        stop.set()
        sys.setswitchinterval(interval)


def test_this_thread_is_sound():
    assert segdist.thread_is_sound() is True
