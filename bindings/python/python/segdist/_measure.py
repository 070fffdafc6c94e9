"""Distances, projections and radius tests."""

from __future__ import annotations

from typing import Any, NamedTuple, overload

from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch, Point
from ._numbers import as_radii


class Projection(NamedTuple):
    """Where a point projects onto a segment. For many queries, each field is an array."""

    region: Any
    """One of "start", "interior", "end", and "degenerate" for a segment of no length."""
    t: Any
    """The position of the closest point along the segment, from 0 to 1."""
    closest: Any
    """The closest point."""
    distance: Any
    """The distance to it."""


class ClosestPair(NamedTuple):
    """The closest points of two segments. For many queries, each field is an array."""

    on_first: Any
    """The point on the segment from a to b."""
    on_second: Any
    """The point on the segment from c to d."""
    distance: Any
    """The distance between the segments."""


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
        return ClosestPair(*plain)
    batch = Batch({"a": a, "b": b, "c": c, "d": d})
    on_first, on_second, distances = _native.closest_pair(batch.kind, batch.points)
    dim = batch.kind[1]
    return ClosestPair(batch.shaped(on_first, dim), batch.shaped(on_second, dim), batch.shaped(distances))


def project(p: ArrayLike, a: ArrayLike, b: ArrayLike) -> Projection:
    """Projects p onto the segment from a to b. The region is exact, and each number correctly rounded.

    Raises ValueError if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_project(p, a, b)) is not None:
        return Projection(*plain)
    batch = Batch({"p": p, "a": a, "b": b})
    regions, ts, closest, distances = _native.project(batch.kind, batch.points)
    return Projection(
        batch.shaped(regions), batch.shaped(ts), batch.shaped(closest, batch.kind[1]), batch.shaped(distances)
    )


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
