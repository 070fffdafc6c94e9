import math
from xml.etree import ElementTree

import numpy as np
import pytest
import segdist


def textbook(p, a, b):
    ab = [y - x for x, y in zip(a, b, strict=True)]
    ap = [y - x for x, y in zip(a, p, strict=True)]
    t = max(0, min(1, sum(x * y for x, y in zip(ap, ab, strict=True)) / sum(x**2 for x in ab)))
    return math.dist(p, [x + t * step for x, step in zip(a, ab, strict=True)])


def test_a_faulty_function_fails_with_counterexamples_that_replay():
    report = segdist.audit(textbook, cases=2000)
    assert not report and sum(report.counts.values()) == 2000
    example = next(example for example in report.counterexamples if example.cause == "cancellation")
    assert not segdist.certify(*example.arguments, textbook(*example.arguments))
    with pytest.raises(AssertionError, match="near_line"):
        report.assert_passed()
    assert "textbook" in "".join(ElementTree.fromstring(report._repr_svg_()).itertext())
    segdist.audit(textbook, cases=500, families=["uniform"], max_abs=1e-9).assert_passed()


def test_a_world_says_how_far_out_float32_is_safe():
    report = segdist.audit(textbook, dtype="float32", world=1e6, max_abs=0.001, length=(1, 20), near=5)
    # Floats are 2**-10 apart up to 16,384, and 2**-4 apart at a million.
    assert 4096 <= report.safe_up_to <= 32768
    assert ElementTree.fromstring(report.svg()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("computes", "function"),
    [
        ("distance", segdist.distance),
        ("closest", lambda *query: segdist.project(*query).closest),
        ("within", segdist.within),
        ("segments", segdist.segment_distance),
    ],
)
@pytest.mark.parametrize(
    ("dtype", "dim", "arrays"), [("float64", 2, False), ("float32", 3, True), ("int64", 2, False)]
)
def test_segdist_passes_its_own_audit(computes, function, dtype, dim, arrays):
    report = segdist.audit(function, computes=computes, dtype=dtype, dim=dim, arrays=arrays, cases=160)
    assert report.counts == {"correct": 160, "close": 0, "wrong": 0}


def test_a_distance_is_no_square():
    assert not segdist.audit(segdist.distance, computes="squared", cases=50, families="uniform")


def test_an_exception_ends_the_audit_quietly(capfd):
    def broken(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        segdist.audit(broken, cases=10**15)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"function": lambda *_: None}, "must return a number, but gave None"),
        ({"function": lambda *_: np.zeros(3), "computes": "closest"}, "must return 2 numbers"),
        ({"function": lambda *_: 0.5, "computes": "within"}, "True or False"),
        ({"function": 3}, "function must be callable"),
        ({"computes": "area"}, "computes must be"),
        ({"families": ["tiny", "odd"]}, 'no family "odd"'),
        ({"cases": 0}, "at least one case"),
        ({"world": -1}, "world"),
        ({"near": 1}, "need world"),
        ({"world": 9, "length": 3}, "length must be"),
        ({"dim": 4}, "dim 2 or 3"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises((TypeError, ValueError), match=words):
        segdist.audit(**{"function": textbook, **settings})
