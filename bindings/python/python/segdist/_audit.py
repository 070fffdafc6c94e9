"""Audits a Python function against the exact results."""

import math
import numbers
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._numbers import as_count, as_float, as_limits
from ._report import Judgement

Computes = Literal["distance", "squared", "closest", "within", "segments"]


class Counterexample(NamedTuple):
    """A wrong answer, shrunk to few digits. `function(*example.arguments)` gives it again."""

    arguments: tuple[Any, ...]
    cause: str
    message: str


class AuditReport(Judgement):
    """What `audit` found. It prints as tables, and draws itself in a notebook."""

    counts: dict[str, int]
    """How many answers were "correct", "close" and "wrong"."""
    counterexamples: list[Counterexample]
    """One for each cause of a wrong answer."""
    safe_up_to: float | None
    """In a world, how far from the origin no answer was wrong."""

    def __init__(self, audited: _native.Audited, subject: "_Subject") -> None:
        self._audited = audited
        self._name = subject.name
        self.counts = dict(zip(["correct", "close", "wrong"], audited.counts(), strict=True))
        self.counterexamples = [
            Counterexample(subject.arguments(points, radius), cause, message)
            for cause, message, points, radius in audited.counterexamples
        ]
        self.safe_up_to = audited.safe_up_to()

    @property
    def passed(self) -> bool:
        """Whether no answer was wrong."""
        return self.counts["wrong"] == 0

    def svg(self) -> str:
        """The errors by distance from the origin in a world, and otherwise by family and exponent."""
        return self._audited.draw(self._name)

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return self._audited.tables()


class _Subject:
    """Calls the function with the types that it expects, and reads its answers."""

    def __init__(
        self, function: Callable[..., Any], computes: str, dtype: np.dtype[Any], arrays: bool
    ) -> None:
        if not callable(function):
            raise TypeError(f"function must be callable, not {function!r}")
        self.function = function
        self.computes = computes
        self.dtype = dtype
        self.arrays = arrays
        self.name = str(getattr(function, "__name__", "function"))

    def arguments(self, points: list[list[Any]], radius: Any) -> tuple[Any, ...]:
        # Python's floats would compute in float64.
        number = self.dtype.type if self.arrays or self.dtype == np.float32 else lambda x: x
        given = [
            np.array(point, self.dtype) if self.arrays else tuple(map(number, point)) for point in points
        ]
        return (*given, number(radius)) if radius is not None else tuple(given)

    def __call__(self, points: list[list[Any]], radius: Any) -> list[float]:
        arguments = self.arguments(points, radius)
        size = len(points[0]) if self.computes == "closest" else 1
        try:
            answer = self.function(*arguments)
        except ArithmeticError:
            # Python raises where other languages give NaN or infinity. A yes or no has no such value.
            if self.computes == "within":
                raise
            return [math.nan] * size

        kinds = (bool, np.bool_) if self.computes == "within" else numbers.Real
        parts = list(answer) if size > 1 and np.iterable(answer) else [answer]
        if len(parts) != size or not all(isinstance(part, kinds) for part in parts):
            expected = {"closest": f"{size} numbers", "within": "True or False"}.get(
                self.computes, "a number"
            )
            raise TypeError(f"function must return {expected}, but gave {answer!r} for {arguments}")
        return [float(part) for part in parts]


def audit(
    function: Callable[..., Any],
    *,
    computes: Computes = "distance",
    dtype: DTypeLike = "float64",
    dim: int = 2,
    arrays: bool = False,
    cases: int = 10_000,
    seed: int = 0,
    families: Sequence[str] | None = None,
    world: float | None = None,
    length: tuple[float, float] | None = None,
    near: float | None = None,
    max_ulps: int | None = None,
    max_rel: float | None = None,
    max_abs: float | None = None,
) -> AuditReport:
    """Runs a function on generated queries, certifies every answer and shrinks the wrong ones.

    It is called as function(p, a, b), with a radius after them for "within", and as
    function(a, b, c, d) for "segments". Points are tuples, or NumPy arrays if `arrays` is true.
    An ArithmeticError counts as an answer of NaN, and any other exception ends the audit.

    The queries come from `families`, by default all, or are the scenes of a `world` of that size,
    with segments of a `length` and points `near` them. The limits are those of `certify`.
    """
    if world is None and (length is not None or near is not None):
        raise ValueError("length and near describe a world, so they need world")
    if world is not None and families is not None:
        raise ValueError("a world takes the place of the families, so give only one of them")
    if length is not None and (np.shape(length) != (2,) or None in length):
        raise ValueError(f"length must be (shortest, longest), not {length!r}")
    settings = {
        "computes": str(computes),
        "cases": as_count("cases", cases),
        "seed": as_count("seed", seed),
        "families": None if families is None else [str(name) for name in np.atleast_1d(families)],
        "world": as_float("world", world),
        "length": None if length is None else tuple(as_float("length", end) for end in length),
        "near": as_float("near", near),
        "limits": as_limits(max_ulps, max_rel, max_abs),
    }
    subject = _Subject(function, computes, np.dtype(dtype), arrays)
    with np.errstate(all="ignore"):
        audited = _native.audit((subject.dtype.name, as_count("dim", dim)), subject, settings)
    return AuditReport(audited, subject)
