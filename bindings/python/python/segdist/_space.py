"""Questions about a level's open space."""

from __future__ import annotations

import json
import sys
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._batch import Batch
from ._level import Settings, as_arguments
from ._numbers import Array, as_radii, cast, describe_first

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack


class Wall(NamedTuple):
    """A wall's rounded ends, and the shape that it comes from. A post's ends are the same."""

    a: tuple[float, float]
    b: tuple[float, float]
    layer: str
    id: str


class Route(NamedTuple):
    """A certified polyline: every leg is at least the radius from every wall, and touches none."""

    points: list[tuple[float, float]]
    length: float


class Space:
    """The floors of a level less its solids, built once for many questions.

    A point is a pair of finite numbers, or the last axis of an array. Arguments broadcast. Every answer
    is exact or correctly rounded. Questions release the GIL, and threads can share a space.
    """

    def __init__(self, level: Any, /, **settings: Unpack[Settings]) -> None:
        """Takes a level and its settings as `check` does."""
        self._native = _native.Space(*as_arguments(level, settings))

    def __repr__(self) -> str:
        lines = [f"<segdist.{self._native!r}>", *(f"  warning: {warning}" for warning in self.warnings)]
        return "\n".join(map(_native.for_terminal, lines))

    @property
    def warnings(self) -> list[str]:
        """What was skipped or may have been misread, and the layers that have no role."""
        return self._native.warnings()

    @cached_property
    def walls(self) -> list[Wall]:
        """The boundary of open space, and the lines and points of solid layers that stand in it."""
        return [Wall(*wall) for wall in self._native.walls()]

    def clearance(self, p: ArrayLike) -> Any:
        """The distance to the nearest wall, which is negative outside open space."""
        if (plain := self._native.plain_clearance(p)) is not None:
            return plain
        batch = _batch({"p": p})
        return batch.shaped(self._native.clearance(batch.points))

    def fits(self, p: ArrayLike, radius: ArrayLike) -> Any:
        """Whether the disc lies in open space. It may touch walls."""
        if (plain := self._native.plain_fits(p, radius)) is not None:
            return plain
        batch = _batch({"p": p}, radius=_radii(radius))
        return batch.shaped(self._native.fits(batch.points, batch.numbers[0]))

    def region(self, p: ArrayLike, radius: ArrayLike = 0.0) -> Any:
        """A number that is equal for just those places between which a disc of the radius can move.

        With no radius, the numbers count from 0. Where the disc doesn't fit, and on a wall, it is None,
        and in an array -1.
        """
        if (plain := self._native.plain_region(p, radius)) is not None:
            return plain if plain >= 0 else None
        batch = _batch({"p": p}, radius=_radii(radius))
        regions = batch.shaped(self._native.region(batch.points, batch.numbers[0]))
        return regions if batch.shape or regions >= 0 else None

    def widest_radius(self, a: ArrayLike, b: ArrayLike) -> Any:
        """The greatest radius of a disc that can move from a to b, or 0 if there is no way."""
        if (plain := self._native.plain_widest_radius(a, b)) is not None:
            return plain
        batch = _batch({"a": a, "b": b})
        return batch.shaped(self._native.widest_radius(batch.points))

    def route(self, a: ArrayLike, b: ArrayLike, radius: float = 0.0) -> Route | None:
        """A route for a disc from a to b that is about as short as any, or None if none can be certified.

        There is one if the widest radius exceeds the radius by a thousandth, and among tiles at half a tile.
        """
        found = self._native.route(*_one_way(a, b, radius))
        return None if found is None else Route(*found)

    def chokepoints(self, a: ArrayLike, b: ArrayLike, radius: float) -> list[dict[str, Any]] | None:
        """The bottlenecks on the widest way from a to b that are too narrow for a disc, in order.

        Each has a "distance", which is its whole width, a "from" and a "to". It is None if the points
        are not in one region.
        """
        found = self._native.chokepoints(*_one_way(a, b, radius))
        return None if found is None else list(json.loads(found))


def _radii(radius: ArrayLike) -> Array:
    radii = cast("radius", as_radii(radius), np.float64)
    is_bad = (radii < 0) | np.isinf(radii)
    if is_bad.any():
        raise ValueError(f"{describe_first('radius', radii, is_bad)}, but must be finite and 0 or more")
    return radii


def _one_way(a: ArrayLike, b: ArrayLike, radius: float) -> tuple[list[float], list[float], float]:
    batch = _batch({"a": a, "b": b}, radius=_radii(radius))
    if batch.shape:
        raise ValueError(
            f"a and b must be one point each, and radius one number, but they broadcast to {batch.shape}"
        )
    first, second = (np.ravel(point).tolist() for point in batch.points)
    return first, second, float(np.ravel(batch.numbers[0])[0])


def _batch(points: dict[str, ArrayLike], **numbers: Array) -> Batch:
    return Batch(points, numbers, kind=("float64", 2), owner="the space")
