"""Judges claimed distances."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch
from ._numbers import as_array, as_limits, cast
from ._report import Judgement


@dataclass(frozen=True, eq=False)
class Certificate(Judgement):
    """The judgement of a claim. For many claims, each field but the message is an array."""

    verdict: Any
    """One of "correct", "close" and "wrong"."""
    cause: Any
    """The likely cause of the error, such as "cancellation". It is empty for a correct claim."""
    distance: Any
    """The correctly rounded distance, in the claim's type."""
    enclosure: Any
    """The two adjacent floats that enclose the true distance. They are equal if it is a float."""
    error_bound: Any
    """A rigorous upper bound on the claim's error."""
    ulps: Any
    """The steps from the claim to `distance`, or 2**64 - 1 for a NaN or negative claim."""
    message: str
    """The judgement in words. Of many claims, it is about the first with the worst verdict."""

    @property
    def passed(self) -> bool:
        """Whether there are claims, and none is wrong."""
        if isinstance(self.verdict, str):
            return self.verdict != "wrong"
        return bool(self.verdict.size) and not np.any(self.verdict == "wrong")

    def __str__(self) -> str:
        if isinstance(self.verdict, str):
            return self.message
        if self.verdict.size == 0:
            return "There are no claims, so nothing was certified."
        return f"{np.sum(self.verdict == 'wrong')} of {self.verdict.size} claims are wrong. {self.message}"


def certify(
    p: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    claim: ArrayLike,
    *,
    max_ulps: int | None = None,
    max_rel: float | None = None,
    max_abs: float | None = None,
) -> Certificate:
    """Judges a claim as the distance from p to the segment from a to b.

    A float32 claim is held to float32, and any other to float64. An incorrect claim is close if it
    meets any one limit. With none given, that is a relative 2**-26, or 2**-12 for float32. Raises
    ValueError if a coordinate is NaN or infinite.
    """
    limits = as_limits(max_ulps, max_rel, max_abs)
    if (plain := _native.plain_certify(p, a, b, claim, limits)) is not None:
        # A frozen class's own constructor takes longer than certifying does.
        certificate = object.__new__(Certificate)
        object.__setattr__(certificate, "__dict__", plain)
        return certificate
    claims = as_array("claim", claim)
    if claims.dtype != np.float32:
        claims = cast("claim", claims, np.float64)
    batch = Batch({"p": p, "a": a, "b": b}, {"claim": claims})
    columns, message = _native.certify(batch.kind, batch.points, batch.numbers[0], limits)
    verdicts, causes, distances, enclosures, bounds, ulps = columns
    return Certificate(
        verdict=batch.shaped(verdicts),
        cause=batch.shaped(causes),
        distance=batch.shaped(distances),
        enclosure=batch.shaped(enclosures, 2),
        error_bound=batch.shaped(bounds),
        ulps=batch.shaped(ulps),
        message=message,
    )
