"""How points turn and how segments meet, exactly, in 2D."""

from __future__ import annotations

from enum import Enum
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch


class Intersection(str, Enum):
    """How two segments meet. Each equals its word, and only DISJOINT is false."""

    DISJOINT = "disjoint"
    """They have no point in common."""
    TOUCHING = "touching"
    """They have one point in common, and it is an end of at least one of them."""
    CROSSING = "crossing"
    """They have one point in common, strictly inside both."""
    OVERLAPPING = "overlapping"
    """They have a stretch of some length in common."""

    def __bool__(self) -> bool:
        return self is not Intersection.DISJOINT

    def __str__(self) -> str:
        return str(self.value)


def intersection(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> Any:
    """The exact `Intersection` of the segments from a to b and from c to d, or for many an array of its words.

    Raises ValueError if a point is 3D, or if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_intersection(a, b, c, d)) is not None:
        return Intersection(plain)
    batch = _planar("intersection", {"a": a, "b": b, "c": c, "d": d})
    words = batch.shaped(_native.intersection(batch.kind, batch.points))
    return words if batch.shape else Intersection(words)


def orientation(a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Any:
    """Which way three points turn, exactly, with y pointing up: 1 for left, -1 for right, and 0 if they are in line.

    Raises ValueError if a point is 3D, or if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_orientation(a, b, c)) is not None:
        return plain
    batch = _planar("orientation", {"a": a, "b": b, "c": c})
    return batch.shaped(_native.orientation(batch.kind, batch.points))


def _planar(function: str, points: dict[str, ArrayLike]) -> Batch:
    batch = Batch(points)
    if batch.kind[1] != 2:
        raise ValueError(f"a is 3D, but {function} takes 2D points")
    return batch
