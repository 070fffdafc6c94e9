"""Nearest and within-radius queries over many segments."""

import operator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _native
from ._batch import Batch, as_points, shared_type
from ._numbers import as_count, as_radii


class Nearest(NamedTuple):
    """A segment's number, its distance and its closest point. For many, each field is an array."""

    index: Any
    distance: Any
    closest: Any


class Index:
    """Segments that answer queries exactly, numbered in the order given. Ties go to the lowest number.

    A query is a point p, or with `to` the segment from p to that point. Its coordinates must be
    finite, and the index's dtype must hold them exactly. Threads can share an index.
    """

    def __init__(
        self,
        a: ArrayLike | None = None,
        b: ArrayLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        dim: int | None = None,
    ) -> None:
        """Indexes the segments from a to b. With neither, it starts empty, in 2D unless `dim` is 3.

        Without a `dtype`, NumPy arrays keep theirs, and anything else is stored as float64.
        """
        if (a is None) != (b is None):
            raise TypeError("an index needs both a and b, or neither")
        ends = [] if a is None or b is None else [as_points("a", a), as_points("b", b)]
        if dtype is None:
            dtype = (
                shared_type(ends) if isinstance(a, np.ndarray) and isinstance(b, np.ndarray) else "float64"
            )
        if dim is None:
            dim = ends[0].shape[-1] if ends else 2
        self._kind = (np.dtype(dtype).name, as_count("dim", dim))
        self._native = _native.Index(self._kind)
        if ends:
            self.insert(*ends)
            if len(self) == 0:
                raise ValueError("a and b hold no segments; to start with none on purpose, call Index()")

    def __len__(self) -> int:
        return len(self._native)

    def __getitem__(self, number: int) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        """The two ends of a segment."""
        position = operator.index(number)
        ends = self._native.get(position % len(self)) if -len(self) <= position < len(self) else None
        if ends is None:
            raise IndexError(f"there is no segment {position} in an index of {len(self)}")
        return tuple(ends[0]), tuple(ends[1])

    def __repr__(self) -> str:
        return f"<segdist.Index of {len(self)} segments, {self._kind[0]} in {self._kind[1]}D>"

    def insert(self, a: ArrayLike, b: ArrayLike) -> Any:
        """Adds the segments from a to b, each in amortised O(log² n) time, and gives their numbers."""
        batch = Batch({"a": a, "b": b}, kind=self._kind)
        # A vast broadcast fails here, with MemoryError.
        ends = [np.ascontiguousarray(points) for points in batch.points]
        return batch.shaped(self._native.insert(ends) + np.arange(batch.count))

    def nearest(self, p: ArrayLike, *, to: ArrayLike | None = None) -> Nearest:
        """The segment that is nearest to each query. Raises ValueError if the index is empty."""
        batch = self._queries(p, to)
        numbers, distances, closest = self._native.nearest(batch.points)
        return Nearest(batch.shaped(numbers), batch.shaped(distances), batch.shaped(closest, self._kind[1]))

    def k_nearest(self, p: ArrayLike, k: int) -> Nearest:
        """The k segments nearest to each point, or all if there are fewer, in order along a new axis."""
        batch = Batch({"p": p}, kind=self._kind)
        count = min(as_count("k", k), len(self))
        numbers, distances, closest = self._native.k_nearest(batch.points, count)
        shape = (*batch.shape, count)
        return Nearest(
            numbers.reshape(shape), distances.reshape(shape), closest.reshape(*shape, self._kind[1])
        )

    def within(self, p: ArrayLike, radius: float, *, to: ArrayLike | None = None) -> list[int]:
        """The numbers of the segments at most the radius from one query, in rising order."""
        batch = self._queries(p, to, radius=as_radii(radius))
        if batch.shape:
            raise ValueError(
                f"within takes one p and one radius, not an array of {batch.shape}; any_within takes many"
            )
        return self._native.within(batch.points, batch.numbers[0])

    def any_within(self, p: ArrayLike, radius: ArrayLike, *, to: ArrayLike | None = None) -> Any:
        """Whether any segment is at most the radius from each query."""
        batch = self._queries(p, to, radius=as_radii(radius))
        return batch.shaped(self._native.any_within(batch.points, batch.numbers[0]))

    def _queries(self, p: ArrayLike, to: ArrayLike | None, **numbers: Any) -> Batch:
        if to is not None:
            return Batch({"p": p, "to": to}, numbers, kind=self._kind)
        batch = Batch({"p": p}, numbers, kind=self._kind)
        batch.points *= 2
        return batch
