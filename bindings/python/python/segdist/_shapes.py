"""Measurements from points to one polyline or polygon."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch, as_points, shared_type
from ._index import Nearest
from ._numbers import Array, as_array, cast, require_finite


class Location(str, Enum):
    """Where a point is in a polygon. Each equals its word, and only OUTSIDE is false."""

    INSIDE = "inside"
    BOUNDARY = "boundary"
    OUTSIDE = "outside"

    def __bool__(self) -> bool:
        return self is not Location.OUTSIDE

    def __str__(self) -> str:
        return str(self.value)


def polyline_distance(p: ArrayLike, vertices: ArrayLike) -> Nearest:
    """The segment of a polyline that is nearest to each point. Segment i joins vertices i and i + 1.

    It doesn't close a ring: repeat the first vertex, or use `signed_distance`. Raises ValueError if
    there are no vertices, or if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_polyline_distance(p, vertices)) is not None:
        return Nearest(*plain)
    batch, (chain,) = _with_chains(p, {"vertices": vertices}, "the polyline")
    numbers, distances, closest = _native.polyline_distance(batch.kind, batch.points, chain)
    return Nearest(batch.shaped(numbers), batch.shaped(distances), batch.shaped(closest, batch.kind[1]))


def signed_distance(p: ArrayLike, rings: Iterable[ArrayLike]) -> Any:
    """The correctly rounded distance from each 2D point to the nearest ring of a polygon, negative inside.

    The rings are as for `point_in_polygon`.
    """
    if (plain := _native.plain_signed_distance(p, rings)) is not None:
        return plain
    batch, chains = _with_rings(p, rings)
    return batch.shaped(_native.signed_distance(batch.kind, batch.points, chains))


def point_in_polygon(p: ArrayLike, rings: Iterable[ArrayLike]) -> Any:
    """The exact `Location` of a 2D point, or for many an array of "inside", "boundary" and "outside".

    The rings are the outer one and then the holes. Each may run either way, and needn't repeat its first
    vertex. Raises ValueError if one is empty, or if a coordinate is NaN or infinite.
    """
    if (plain := _native.plain_point_in_polygon(p, rings)) is not None:
        return Location(plain)
    batch, chains = _with_rings(p, rings)
    words = batch.shaped(_native.point_in_polygon(batch.kind, batch.points, chains))
    return words if batch.shape else Location(words)


def _with_rings(p: ArrayLike, rings: Iterable[ArrayLike]) -> tuple[Batch, list[Array]]:
    if not isinstance(rings, Iterable):
        raise TypeError(f"rings must be a list of rings, such as [outline], not {type(rings).__name__}")
    named = {f"rings[{number}]": ring for number, ring in enumerate(rings)}
    if not named:
        raise ValueError("rings is empty, but a polygon needs an outer ring")
    if as_array("rings[0]", named["rings[0]"]).shape == (2,):
        raise ValueError("rings must be a list of rings, such as [outline], not a list of points")
    batch, chains = _with_chains(p, named, "the polygon")
    if batch.kind[1] != 2:
        raise ValueError("rings[0] is 3D, but a polygon must be 2D")
    return batch, chains


def _with_chains(p: ArrayLike, chains: dict[str, ArrayLike], owner: str) -> tuple[Batch, list[Array]]:
    """The points, and some lists of vertices, all in one type and dimension."""
    points, arrays = as_points("p", p), {name: as_array(name, chain) for name, chain in chains.items()}
    first = next(iter(arrays.values()))
    for name, array in arrays.items():
        if array.size == 0:
            raise ValueError(f"{name} has no points, so everything would look clear of it")
        if array.ndim != 2 or array.shape[1] not in [2, 3] or array.shape[1] != first.shape[1]:
            raise ValueError(f"{name} must be a list of points that are alike, not of shape {array.shape}")
        require_finite(name, array)
    dtype = shared_type([points, *arrays.values()])
    batch = Batch({"p": points}, kind=(dtype, first.shape[1]), owner=owner)
    return batch, [
        np.require(cast(name, array, dtype), requirements=["C", "A"]) for name, array in arrays.items()
    ]
