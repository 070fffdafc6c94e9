"""Audits a Python function against the exact results."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._layers import as_object
from ._numbers import as_count, as_float, as_limits
from ._report import Judgement
from ._subject import Signature, Subject

Computes = Literal[
    "distance", "squared", "closest", "within", "segments", "closest-pair", "intersects", "cast"
]

# What a query file calls each type.
_DTYPES = {"f32": "float32", "f64": "float64", "i32": "int32", "i64": "int64"}


class Counterexample(NamedTuple):
    """A wrong answer, shrunk to few digits. `function(*example.arguments)` gives it again."""

    arguments: tuple[Any, ...]
    cause: str
    message: str


class Pattern(NamedTuple):
    """One or two traits, and the cases that they hold of. `below` goes with "short", and `beyond` with "far"."""

    traits: list[str]
    cases: int
    wrong: int
    below: float | None
    beyond: float | None


class Moved(NamedTuple):
    """What the function gave for its wrong cases, with A subtracted from every point."""

    cases: int
    wrong: int
    worst_error: float


class AuditReport(Judgement):
    """What `audit` found. It prints as tables, and draws itself in a notebook."""

    counts: dict[str, int]
    """How many answers were "correct", "close" and "wrong"."""
    counterexamples: list[Counterexample]
    """One for each cause of a wrong answer."""
    safe_up_to: float | None
    """In a world, how far from the origin every answer met the tolerance. None if a fault stays at the origin."""
    formula_at_fault: bool
    """Whether the report says to suspect the formula."""
    pattern: Pattern | None
    """What the wrong answers share, if anything. Where faults mix, the printed report has one for each."""
    by_trait: dict[str, Pattern]
    """The counts for each trait."""
    moved: Moved | None
    """In a world, whether subtracting A mends the function."""
    advice: list[str]
    """Of "relative" and "f64", the remedies that the report recommends."""

    def __init__(
        self, audited: _native.Audited, signature: Signature, first_error: str | None, replayed: Path | None
    ) -> None:
        self._signature, self._first_error, self._replayed = signature, first_error, replayed
        self._json = audited.json
        self._query_file = audited.query_file()
        self._svg = audited.draw(signature.name)
        self._tables = audited.tables()
        if first_error is not None:
            error = _native.for_terminal(first_error)
            self._tables += f"\nAn exception counts as NaN. The first was {error}.\n"
        self.counts = dict(zip(["correct", "close", "wrong"], audited.counts(), strict=True))
        self.counterexamples = [
            Counterexample(signature.arguments(points, radius), cause, message)
            for cause, message, points, radius in audited.counterexamples
        ]
        self.safe_up_to = audited.safe_up_to()
        self.formula_at_fault = audited.formula_at_fault()
        self.pattern = Pattern(*fields) if (fields := audited.pattern()) else None
        self.by_trait = {fields[0][0]: Pattern(*fields) for fields in audited.by_trait()}
        self.moved = Moved(*moved) if (moved := audited.moved()) else None
        self.advice = audited.advice()

    @staticmethod
    def merge(reports: Iterable[AuditReport]) -> AuditReport:
        """Joins the reports of all of a campaign's shards, in any order, into exactly the unsharded report.

        Raises ValueError if a shard is missing or repeated, or if they differ in a setting or the function's name.
        """
        shards = list(reports)
        if not shards:
            raise ValueError("there are no reports to merge")
        for position, shard in enumerate(shards):
            if not isinstance(shard, AuditReport):
                raise TypeError(f"reports[{position}] must be an AuditReport, not {type(shard).__name__}")
        signature = shards[0]._signature
        audited = _native.merge_audits(signature.kind, [shard._json for shard in shards])
        shards.sort(key=lambda shard: json.loads(shard._json)["shard"]["index"])
        first_error = next((shard._first_error for shard in shards if shard._first_error), None)
        return AuditReport(audited, signature, first_error, None)

    @property
    def passed(self) -> bool:
        """Whether no answer was wrong."""
        return self.counts["wrong"] == 0

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the counterexamples as a query file, for `replay`. It records the type, function and limits.

        It refuses if there are none, or if the file is the one that was replayed.
        """
        if not self.counterexamples:
            raise ValueError("there are no counterexamples to save")
        if Path(path).resolve() == self._replayed:
            raise ValueError(f"{path} was replayed, and would lose its other rows; choose another name")
        Path(path).write_text(self._query_file)

    def svg(self) -> str:
        """The errors by trait, by distance from the origin, or by family and exponent."""
        return self._svg

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return self._tables


def audit(
    function: Callable[..., Any],
    *,
    computes: Computes | None = None,
    dtype: DTypeLike | None = None,
    dim: int | None = None,
    arrays: bool = False,
    cases: int = 10_000,
    seed: int = 0,
    shard: tuple[int, int] | None = None,
    families: Sequence[str] | None = None,
    exponents: tuple[int, int] | None = None,
    replay: str | os.PathLike[str] | None = None,
    world: float | None = None,
    length: tuple[float, float] | None = None,
    near: float | None = None,
    max_ulps: int | None = None,
    max_rel: float | None = None,
    max_abs: float | None = None,
) -> AuditReport:
    """Runs a function on generated queries, certifies every answer and shrinks the wrong ones.

    It is called as function(p, a, b), with a radius after them for "within", and as
    function(a, b, c, d) for "segments", "closest-pair" and "intersects". For "cast" it is called as
    function(p, q, a, b, radius), and gives t or None. Points are tuples, or NumPy arrays if
    `arrays` is true. An ArithmeticError, a ValueError or a complex result counts as an answer of NaN.
    Any other exception ends the audit, with a note that gives the query.

    The queries come from `families`, by default all, scaled to any binary `exponents`. Or they are
    the scenes of a `world` of that size, with segments of a `length` and points `near` them. Or they
    are the rows of the query file `replay`. The limits are those of `certify`.

    With `shard=(i, n)` it runs only share i of n, numbered from 1. `AuditReport.merge` joins those reports.

    By default the function computes a "distance" in 2D float64. A replay takes the function, type,
    dimensions and limits from its file, unless they are given.
    """
    if exponents is not None and (np.shape(exponents) != (2,) or np.asarray(exponents).dtype.kind != "i"):
        raise ValueError(f"exponents must be two whole numbers, (lowest, highest), not {exponents!r}")
    computes_name = None if computes is None else str(computes).replace("_", "-")
    if computes_name not in (None, *get_args(Computes)):
        raise ValueError(f"computes must be one of {', '.join(get_args(Computes))}, not {computes!r}")
    if length is not None and (np.shape(length) != (2,) or None in length):
        raise ValueError(f"length must be (shortest, longest), not {length!r}")
    if shard is not None and np.shape(shard) != (2,):
        raise ValueError(f"shard must be (i, n), with i from 1 to n, not {shard!r}")
    name = str(getattr(function, "__name__", "function"))
    settings = {
        "name": name,
        "shard": None if shard is None else tuple(as_count("shard", number) for number in shard),
        "cases": as_count("cases", cases),
        "seed": as_count("seed", seed),
        "families": None if families is None else [str(name) for name in np.atleast_1d(families)],
        "exponents": None if exponents is None else tuple(np.clip(exponents, -9999, 9999).tolist()),
        "world": as_float("world", world),
        "length": None if length is None else tuple(as_float("length", end) for end in length),
        "near": as_float("near", near),
    }
    limits = as_limits(max_ulps, max_rel, max_abs)
    queries, doubt = None, None
    if replay is not None:
        queries = Path(replay).read_bytes()
        scalar, computes_name, own_dim, doubt = _native.plan_replay(
            queries, _scalar_name(dtype), computes_name, limits
        )
        dtype, dim = _DTYPES[scalar], own_dim if dim is None else dim
    # To NumPy, None means float64.
    signature = Signature(name, np.dtype(dtype), 2 if dim is None else as_count("dim", dim), arrays)
    subject = Subject(function, computes_name or "distance", signature)
    with np.errstate(all="ignore"):
        members = as_object({**settings, "computes": subject.computes})
        audited = _native.audit(signature.kind, subject, members, limits, queries)
    replayed = None if replay is None else Path(replay).resolve()
    report = AuditReport(audited, signature, subject.first_error, replayed)
    if report.passed and doubt:
        raise ValueError(doubt)
    return report


def _scalar_name(dtype: DTypeLike | None) -> str | None:
    return None if dtype is None else f"{np.dtype(dtype).kind}{8 * np.dtype(dtype).itemsize}"
