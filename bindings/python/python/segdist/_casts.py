"""Moves a disc until it hits a segment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native, _numbers
from ._batch import Batch, Kind, as_points, shared_type
from ._numbers import Array, as_array, describe_first


class Hit(NamedTuple):
    """Where a moving disc, sphere or ray first hits a segment.

    For many casts, each field is an array. One that hits nothing then has the index -1, its end as the stop, and NaN
    for the rest.
    """

    t: Any
    """When the hit begins, from 0 at the start of the move to 1 at its end, correctly rounded."""
    contact: Any
    """The point of the segment that is touched."""
    normal: Any
    """The unit vector from there to the centre. For a ray it is normal to the segment."""
    stop: Any
    """Where to put the disc. The straight move to here is exactly no hit."""
    index: Any
    """The segment's number in an index. Otherwise it is 0."""


def cast(p: ArrayLike, q: ArrayLike, a: ArrayLike, b: ArrayLike, radius: ArrayLike) -> Hit | None:
    """Moves a disc from p to q, and finds when its distance from the segment from a to b falls below the radius.

    That is decided exactly, so grazing, sliding along and leaving are no hits. A radius of 0 casts a ray. One cast that
    hits nothing gives None. It is float32 if every point is, and the radius must then be a float32 too.
    """
    if (plain := _native.plain_cast(p, q, a, b, radius)) is not None:
        return Hit(*plain[0]) if plain else None
    points = {name: as_points(name, value) for name, value in zip("pqab", (p, q, a, b), strict=True)}
    dtype = "float32" if shared_type(points.values()) == "float32" else "float64"
    batch = moves(points, radius, (dtype, points["p"].shape[-1]), owner="p")
    return shaped_hits(batch, _native.cast(batch.kind, batch.points, batch.numbers[0]))


def moves(points: Mapping[str, ArrayLike], radius: ArrayLike, kind: Kind, owner: str = "the index") -> Batch:
    """The rows of some casts."""
    if not kind[0].startswith("float"):
        raise ValueError(f"a cast needs float32 or float64, but {owner} holds {kind[0]}")
    radii = as_array("radius", radius)
    if (is_bad := ~(np.isfinite(radii) & (radii >= 0))).any():
        raise ValueError(f"{describe_first('radius', radii, is_bad)}, but must be finite and not negative")
    return Batch(points, {"radius": _numbers.cast("radius", radii, kind[0])}, kind=kind, owner=owner)


def shaped_hits(batch: Batch, columns: Sequence[Array]) -> Hit | None:
    """The native half's columns in the arguments' shape."""
    ts, *points, numbers = columns
    contacts, normals, stops = (column.reshape(-1, batch.kind[1]) for column in points)
    missed = numbers < 0
    if not batch.shape and missed[0]:
        return None
    ts[missed] = contacts[missed] = normals[missed] = np.nan
    stops[missed] = batch.points[1][missed]
    contact, normal, stop = (batch.shaped(column, batch.kind[1]) for column in (contacts, normals, stops))
    return Hit(batch.shaped(ts), contact, normal, stop, batch.shaped(numbers))
