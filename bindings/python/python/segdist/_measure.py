"""Distances, projections and radius tests."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch, Point
from ._numbers import as_radii


class _ProjectionFields(NamedTuple):
    region: Any
    """One of "start", "interior", "end", and "degenerate" for a segment of no length."""
    t: Any
    """The position of the closest point along the segment, from 0 to 1."""
    closest: Any
    """The closest point."""
    distance: Any
    """The distance to it."""


class _PairFields(NamedTuple):
    on_first: Any
    """The point on the segment from a to b."""
    on_second: Any
    """The point on the segment from c to d."""
    distance: Any
    """The distance between the segments."""


class _Offset:
    """Keeps a copy of the query, so that the offset costs nothing until it is read. It is no item of the tuple."""

    _ends: tuple[Any, ...]

    @cached_property
    def _details(self) -> tuple[Any, Any]:
        if (plain := _native.plain_pair_details(*self._ends)) is not None:
            return plain
        batch = Batch(dict(zip("abcd", self._ends, strict=True)))
        offsets, ts = _native.pair_details(batch.kind, batch.points)
        return batch.shaped(offsets, batch.kind[1]), batch.shaped(ts, 2)

    @property
    def offset(self) -> Any:
        """The vector from the true point on the last segment to p, or to the true point on the first segment.

        Each coordinate is correctly rounded. Far from the origin, subtracting rounded points loses its direction.
        """
        return self._details[0]


class Projection(_ProjectionFields, _Offset):
    """Where a point projects onto a segment. For many queries, each field is an array."""


class ClosestPair(_PairFields, _Offset):
    """The closest points of two segments. For many queries, each field is an array."""

    @property
    def t(self) -> Any:
        """The position of each of the two points along its segment, from 0 to 1."""
        return self._details[1]


@overload
def distance(p: Point, a: Point, b: Point) -> float: ...
@overload
def distance(p: ArrayLike, a: ArrayLike, b: ArrayLike) -> Any: ...
def distance(p: ArrayLike, a: ArrayLike, b: ArrayLike) -> Any:
    """The correctly rounded distance from the point p to the segment from a to b.

    It is float32 if every argument is, and otherwise float64. It is NaN where a coordinate is
    NaN or infinite.
    """
    if (plain := _native.plain_distance(p, a, b)) is not None:
        return plain
    batch = Batch({"p": p, "a": a, "b": b}, finite=False)
    return batch.shaped(_native.distance(batch.kind, batch.points))


@overload
def segment_distance(a: Point, b: Point, c: Point, d: Point) -> float: ...
@overload
def segment_distance(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> Any: ...
def segment_distance(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> Any:
    """The distance between the segments from a to b and from c to d, by the rules of `distance`."""
    if (plain := _native.plain_segment_distance(a, b, c, d)) is not None:
        return plain
    batch = Batch({"a": a, "b": b, "c": c, "d": d}, finite=False)
    return batch.shaped(_native.segment_distance(batch.kind, batch.points))


def closest_pair(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> ClosestPair:
    """The closest points of the segments from a to b and from c to d, as for the contact of two capsules.

    Each number is correctly rounded. Raises ValueError if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_closest_pair(a, b, c, d)) is not None:
        pair = ClosestPair(*plain)
    else:
        batch = Batch({"a": a, "b": b, "c": c, "d": d})
        on_first, on_second, distances = _native.closest_pair(batch.kind, batch.points)
        dim = batch.kind[1]
        pair = ClosestPair(batch.shaped(on_first, dim), batch.shaped(on_second, dim), batch.shaped(distances))
    pair._ends = _kept(a), _kept(b), _kept(c), _kept(d)
    return pair


def project(p: ArrayLike, a: ArrayLike, b: ArrayLike) -> Projection:
    """Projects p onto the segment from a to b. The region is exact, and each number correctly rounded.

    Raises ValueError if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_project(p, a, b)) is not None:
        projection = Projection(*plain)
    else:
        batch = Batch({"p": p, "a": a, "b": b})
        regions, ts, closest, distances = _native.project(batch.kind, batch.points)
        projection = Projection(
            batch.shaped(regions),
            batch.shaped(ts),
            batch.shaped(closest, batch.kind[1]),
            batch.shaped(distances),
        )
    point = _kept(p)
    projection._ends = point, point, _kept(a), _kept(b)
    return projection


def _kept(points: ArrayLike) -> ArrayLike:
    """The same points, safe from later changes by the caller."""
    given: object = points
    return points if type(given) is tuple and type(given[0]) in (float, int) else np.array(points)


@overload
def within(p: Point, a: Point, b: Point, radius: float) -> bool: ...
@overload
def within(p: ArrayLike, a: ArrayLike, b: ArrayLike, radius: ArrayLike) -> Any: ...
def within(p: ArrayLike, a: ArrayLike, b: ArrayLike, radius: ArrayLike) -> Any:
    """Whether the exact distance from p to the segment from a to b is at most the radius.

    The radius counts as the number that it is, so 0.1 and numpy.float32(0.1) differ. Raises
    ValueError if it is NaN, or if a coordinate is NaN or infinite, since False would look clear.
    """
    if (plain := _native.plain_within(p, a, b, radius)) is not None:
        return plain
    batch = Batch({"p": p, "a": a, "b": b}, {"radius": as_radii(radius)})
    return batch.shaped(_native.within(batch.kind, batch.points, batch.numbers[0]))
