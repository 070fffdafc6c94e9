"""Nearest and within-radius queries over many segments."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _native
from ._batch import Batch, as_points, shared_type
from ._casts import Hit, moves, shaped_hits
from ._numbers import as_count, as_radii

Ends: TypeAlias = tuple[tuple[Any, ...], tuple[Any, ...]]


class Nearest(NamedTuple):
    """A segment's number, its distance and its closest point. For many, each field is an array."""

    index: Any
    distance: Any
    closest: Any


class Index:
    """Segments that answer queries exactly. They are numbered in the order given, and keep their numbers.

    A query is a point p, or with `to` the segment from p to that point. Its coordinates must be
    finite, and the index's dtype must hold them exactly. Ties go to the lowest number. Threads can
    share an index, and a copy or a pickle is independent of it.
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
        return self._native.counts()[0]

    def __getitem__(self, number: int) -> Ends:
        """The two ends of a segment. A negative number counts back from the next to be given."""
        return self._ends(number, self._native.get)

    def __iter__(self) -> Iterator[Ends]:
        """The ends of each segment, in the order of `numbers`."""
        # A loop may insert and remove as it goes.
        for number in itertools.count():
            if (ends := self._native.get(number)) is not None:
                yield ends
            elif number >= self._native.counts()[1]:
                return

    def __reversed__(self) -> Iterator[Ends]:
        return reversed(list(self))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_native": (*self._native.contents(), self._native.counts()[1])}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        numbers, ends, given = state["_native"]
        self._native = _native.Index(self._kind)
        # Stand-ins take the numbers of the segments that were removed.
        every = np.zeros((given, 2, self._kind[1]), ends.dtype)
        every[numbers] = ends.reshape(-1, 2, self._kind[1])
        self.insert(every[:, 0], every[:, 1])
        for number in np.delete(np.arange(given), numbers).tolist():
            self._native.remove(number)

    def __repr__(self) -> str:
        return f"<segdist.Index of {len(self)} segments, {self._kind[0]} in {self._kind[1]}D>"

    def numbers(self) -> list[int]:
        """The numbers of the segments, in rising order. They have gaps where some were removed."""
        numbers: list[int] = self._native.contents()[0].tolist()
        return numbers

    def remove(self, number: int) -> Ends:
        """Takes out a segment and gives its ends. Its number is never given again."""
        return self._ends(number, self._native.remove)

    def insert(self, a: ArrayLike, b: ArrayLike) -> Any:
        """Adds the segments from a to b, each in amortised O(log² n) time, and gives their numbers."""
        if (plain := self._native.plain_insert(a, b)) is not None:
            return plain
        batch = Batch({"a": a, "b": b}, kind=self._kind)
        # A vast broadcast fails here, with MemoryError.
        ends = [np.ascontiguousarray(points) for points in batch.points]
        return batch.shaped(self._native.insert(ends))

    def nearest(self, p: ArrayLike, *, to: ArrayLike | None = None) -> Nearest:
        """The segment that is nearest to each query. Raises ValueError if the index is empty."""
        if (plain := self._native.plain_nearest(p, p if to is None else to)) is not None:
            if self._kind[0] != "float32":
                return Nearest(*plain)
            return Nearest(plain[0], np.float32(plain[1]), tuple(map(np.float32, plain[2])))
        batch = self._queries(p, to)
        numbers, distances, closest = self._native.nearest(batch.points)
        return Nearest(batch.shaped(numbers), batch.shaped(distances), batch.shaped(closest, self._kind[1]))

    def k_nearest(self, p: ArrayLike, k: int) -> Nearest:
        """The k segments nearest to each point, or all if there are fewer, in order along a new axis."""
        if (plain := self._native.plain_k_nearest(p, k)) is not None:
            return Nearest(*plain)
        batch = Batch({"p": p}, kind=self._kind)
        count = min(as_count("k", k), len(self))
        numbers, distances, closest = self._native.k_nearest(batch.points, count)
        shape = (*batch.shape, count)
        return Nearest(
            numbers.reshape(shape), distances.reshape(shape), closest.reshape(*shape, self._kind[1])
        )

    def within(self, p: ArrayLike, radius: float, *, to: ArrayLike | None = None) -> list[int]:
        """The numbers of the segments at most the radius from one query, in rising order."""
        if (plain := self._native.plain_within(p, p if to is None else to, radius)) is not None:
            return plain
        batch = self._queries(p, to, radius=as_radii(radius))
        if batch.shape:
            raise ValueError(
                f"within takes one p and one radius, not an array of {batch.shape}; any_within takes many"
            )
        return self._native.within(batch.points, batch.numbers[0])

    def any_within(self, p: ArrayLike, radius: ArrayLike, *, to: ArrayLike | None = None) -> Any:
        """Whether any segment is at most the radius from each query."""
        if (plain := self._native.plain_any_within(p, p if to is None else to, radius)) is not None:
            return plain
        batch = self._queries(p, to, radius=as_radii(radius))
        return batch.shaped(self._native.any_within(batch.points, batch.numbers[0]))

    def cast(self, p: ArrayLike, q: ArrayLike, radius: ArrayLike) -> Hit | None:
        """The first hit of a disc that moves from p to q, as `segdist.cast` finds it. Its stop is clear of every segment."""
        if (plain := _native.plain_cast_among(self._native, p, q, radius)) is not None:
            return Hit(*plain[0]) if plain else None
        batch = moves({"p": p, "q": q}, radius, self._kind)
        return shaped_hits(
            batch, _native.move_among(self._native, batch.kind, batch.points, batch.numbers[0], False)
        )

    def slide(self, p: ArrayLike, q: ArrayLike, radius: ArrayLike) -> Any:
        """Moves a disc from p towards q, sliding along the segments that it hits, and gives where it ends.

        A disc that starts clear never overlaps a segment or passes through one.
        """
        if (plain := _native.plain_slide(self._native, p, q, radius)) is not None:
            return plain
        batch = moves({"p": p, "q": q}, radius, self._kind)
        (ends,) = _native.move_among(self._native, batch.kind, batch.points, batch.numbers[0], True)
        return batch.shaped(ends, self._kind[1])

    def _ends(self, number: int, take: Callable[[int], Ends | None]) -> Ends:
        position, given = operator.index(number), self._native.counts()[1]
        if not -given <= position < given:
            raise IndexError(f"there is no segment {position} in an index of {len(self)}")
        if (ends := take(position % given)) is None:
            raise IndexError(f"segment {position % given} was removed")
        return ends

    def _queries(self, p: ArrayLike, to: ArrayLike | None, **numbers: Any) -> Batch:
        if to is not None:
            return Batch({"p": p, "to": to}, numbers, kind=self._kind)
        batch = Batch({"p": p}, numbers, kind=self._kind)
        batch.points *= 2
        return batch
