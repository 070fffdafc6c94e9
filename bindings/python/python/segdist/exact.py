"""Exact results, as `fractions.Fraction`. Many queries give arrays of them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch

__all__ = ["Projection", "project", "segment_distance_squared"]


class Projection(NamedTuple):
    """The fields of `segdist.Projection`, with the distance squared so that it is rational."""

    region: Any
    t: Any
    closest: Any
    distance_squared: Any


def project(p: ArrayLike, a: ArrayLike, b: ArrayLike) -> Projection:
    """Projects p onto the segment from a to b. Raises ValueError if a coordinate isn't finite."""
    if (plain := _native.plain_exact_project(p, a, b)) is not None:
        return Projection(*plain)
    batch = Batch({"p": p, "a": a, "b": b})
    dim = batch.kind[1]
    regions, ts, squares = np.empty((3, batch.count), dtype=object)
    closest = np.empty((batch.count, dim), dtype=object)
    for row in range(batch.count):
        regions[row], ts[row], closest[row], squares[row] = _native.exact_project(
            batch.kind, batch.points, row
        )
    return Projection(
        batch.shaped(regions), batch.shaped(ts), batch.shaped(closest, dim), batch.shaped(squares)
    )


def segment_distance_squared(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> Any:
    """The square of the distance between two segments. Raises ValueError if a coordinate isn't finite."""
    if (plain := _native.plain_exact_segment_distance_squared(a, b, c, d)) is not None:
        return plain
    batch = Batch({"a": a, "b": b, "c": c, "d": d})
    squares = np.empty(batch.count, dtype=object)
    for row in range(batch.count):
        squares[row] = _native.exact_segment_distance_squared(batch.kind, batch.points, row)
    return batch.shaped(squares)
