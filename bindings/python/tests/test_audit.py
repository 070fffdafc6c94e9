import math
import pickle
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
    assert (report.advice, report.moved.wrong) == (["relative", "f64"], 0)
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


def pythagoras(p, a, b, root=math.sqrt):
    ab, ap = np.subtract(b, a), np.subtract(p, a)
    if not 0 < ap @ ab < ab @ ab:
        return min(math.dist(p, a), math.dist(p, b))
    return root(float(ap @ ap - (ap @ ab) ** 2 / (ab @ ab)))


@pytest.mark.parametrize("root", [math.sqrt, lambda x: x**0.5, lambda x: np.sqrt(np.array(x))])
def test_a_root_of_a_negative_number_is_a_wrong_answer(root):
    report = segdist.audit(lambda *query: pythagoras(*query, root), world=1000, max_abs=1e-3, cases=2000)
    assert report.pattern.traits == ["between_ends", "near_line"] and "always NaN" in repr(report)
    assert (report.advice, report.by_trait["beyond_ends"].wrong) == ([], 0)
    [example] = report.counterexamples
    assert len(example.message) < 150
    with pytest.raises(ValueError):
        pythagoras(*example.arguments)


def test_the_shards_of_a_radius_test_that_raises_merge():
    def run(shard=None):
        return segdist.audit(lambda *query: 1 / 0, computes="within", cases=40, shard=shard)

    assert vars(segdist.AuditReport.merge(map(run, [(2, 2), (1, 2)]))) == vars(run())


def test_a_radius_test_that_raises_is_wrong():
    report = segdist.audit(
        lambda p, a, b, r: textbook(p, a, b) <= r, computes="within", world=100, max_abs=1e-3
    )
    assert report.pattern.traits == ["zero_length"] and report.pattern.wrong == report.pattern.cases
    assert "The first was ZeroDivisionError(" in repr(report)


def test_saved_counterexamples_pass_once_the_function_is_mended(tmp_path):
    path = tmp_path / "failures.csv"
    segdist.audit(textbook, world=100, max_abs=1e-3).save(path)
    assert not segdist.audit(textbook, replay=path)
    mended = segdist.audit(segdist.distance, replay=path)
    assert mended.counts == {"correct": 1, "close": 0, "wrong": 0}
    with pytest.raises(ValueError, match="no counterexamples"):
        mended.save(path)
    with pytest.raises(ValueError, match="replay: the queries are 2D"):
        segdist.audit(textbook, replay=path, dim=3)


def test_a_closest_pair_needs_the_right_points():
    report = segdist.audit(lambda a, b, c, d: np.array([a, c]), computes="closest-pair", world=100, cases=300)
    assert 0 < report.counts["correct"] < report.counts["wrong"]
    assert len(report.counterexamples[0].arguments) == 4


def test_exponents_scale_the_families():
    seen = []

    def watched(p, a, b):
        seen.append(np.abs([p, a, b]).max())
        return np.array(segdist.distance(p, a, b))

    assert segdist.audit(watched, exponents=(-3, 2), cases=200)
    assert 2**-3 <= min(seen) and max(seen) < 2**3


def test_other_exceptions_say_what_was_asked():
    with pytest.raises(KeyError) as caught:
        segdist.audit(lambda p, a, b: {}["oops"], families="lattice")
    assert caught.value.__notes__[0].startswith("segdist was auditing <lambda>((")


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
        ({"shard": (0, 2)}, "shard 0/2"),
        ({"shard": 2}, "shard must be"),
        ({"cases": 0}, "at least one case"),
        ({"world": -1}, "world"),
        ({"near": 1}, "need world"),
        ({"world": 9, "length": 3}, "length must be"),
        ({"exponents": (0.5, 2)}, "exponents must be"),
        ({"exponents": (0, 2), "world": 9}, "give only one"),
        ({"function": lambda *_: (1, 2), "computes": "closest-pair"}, "must return two points"),
        ({"dim": 4}, "dim 2 or 3"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises((TypeError, ValueError), match=words):
        segdist.audit(**{"function": textbook, **settings})


def test_a_replay_takes_its_settings_from_the_file(tmp_path):
    def squared(p, a, b):
        assert len(p) == 3
        t = np.clip(np.dot(p - a, b - a) / (np.dot(b - a, b - a) or 1), 0, 1)
        return np.sum((p - (a + t * (b - a))) ** 2)

    path = tmp_path / "cases.csv"
    settings = {"computes": "squared", "dtype": "float32", "dim": 3, "max_abs": 1e-3}
    segdist.audit(squared, arrays=True, world=1e6, cases=200, **settings).save(path)
    again = segdist.audit(squared, arrays=True, replay=path)
    assert not again and str(again) == str(segdist.audit(squared, arrays=True, replay=path, **settings))
    assert segdist.audit(squared, arrays=True, replay=path, dtype="float64")
    with pytest.raises(ValueError, match="was replayed"):
        again.save(path)

    path.write_text("px,py,ax,ay,bx,by,claimed,cause\n0.0,0.0,0.0,3e20,0.0,1.0,NaN,overflow\n")
    with pytest.raises(ValueError, match=r"look like f32.*dtype="):
        segdist.audit(segdist.distance, replay=path)
    assert segdist.audit(segdist.distance, replay=path, dtype="float32")


def test_an_intersection_test():
    def crosses(*ends):
        return segdist.intersection(*ends) == "crossing"

    settings = {"computes": "intersects", "world": 1e4, "max_abs": 1e-3, "cases": 1000}
    assert segdist.audit(segdist.intersection, **settings).counts["correct"] == 1000
    report = segdist.audit(crosses, **settings)
    assert (report.pattern.traits, report.formula_at_fault, report.safe_up_to) == (["touching"], True, None)


@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_shards_survive_pickling_and_merge_exactly(dtype):
    settings = {"dtype": dtype, "world": 1e6, "max_abs": 1e-3, "cases": 3000}
    shards = [
        pickle.loads(pickle.dumps(segdist.audit(textbook, shard=(i, 3), **settings))) for i in [3, 1, 2]
    ]
    whole = segdist.audit(textbook, **settings)
    assert not whole and vars(segdist.AuditReport.merge(shards)) == vars(whole)

    other = segdist.audit(segdist.distance, shard=(2, 3), **settings)
    for reports, words in [
        (shards[:2], "shard 2/3 is missing"),
        ([*shards, shards[0]], "shard 3/3 is repeated"),
        ([*shards[:2], other], "reports.2. doesn't match"),
        ([], "no reports"),
    ]:
        with pytest.raises(ValueError, match=words):
            segdist.AuditReport.merge(reports)
