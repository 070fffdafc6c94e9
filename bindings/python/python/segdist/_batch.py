"""Broadcasts arguments into rows for the native half, and shapes its results."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._numbers import Array, as_array, cast, require_finite

Point: TypeAlias = Sequence[float]

# The name of a dtype, and the number of dimensions.
Kind: TypeAlias = tuple[str, int]


def as_points(name: str, value: ArrayLike) -> Array:
    """An array whose last axis is a point."""
    array = as_array(name, value)
    if array.shape[-1:] not in [(2,), (3,)]:
        raise ValueError(f"{name} must have shape (..., 2) or (..., 3), not {array.shape}")
    return array


def shared_type(arrays: Iterable[Array]) -> str:
    """The arrays' own type if they agree. Otherwise int64 for integers, and float64 for the rest."""
    dtypes = {array.dtype for array in arrays}
    if len(dtypes) == 1:
        return _NAMES[dtypes.pop()]
    return "int64" if all(dtype.kind == "i" for dtype in dtypes) else "float64"


# Asking a dtype for its name takes longer than a distance does.
_NAMES = {np.dtype(name): name for name in ["float32", "float64", "int32", "int64"]}


class Batch:
    """Named arrays of points, and of numbers that go with them, as rows of one length."""

    def __init__(
        self,
        points: Mapping[str, ArrayLike],
        numbers: Mapping[str, Array] = {},
        *,
        kind: Kind | None = None,
        owner: str = "the index",
        finite: bool = True,
    ) -> None:
        arrays = {name: as_points(name, value) for name, value in points.items()}
        first = next(iter(arrays))
        self.kind = dtype, dim = kind or (shared_type(arrays.values()), arrays[first].shape[-1])
        for name, array in arrays.items():
            if array.shape[-1] != dim:
                raise ValueError(f"{name} is {array.shape[-1]}D, but {owner if kind else first} is {dim}D")
            if finite:
                require_finite(name, array)

        shapes = {array.shape[:-1] for array in arrays.values()} | {array.shape for array in numbers.values()}
        try:
            self.shape = shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
        except ValueError:
            listed = ", ".join(f"{name} {array.shape}" for name, array in {**arrays, **numbers}.items())
            raise ValueError(f"these shapes don't broadcast: {listed}") from None
        self.count = math.prod(self.shape)
        self.points = [self._rows(cast(name, array, dtype), (dim,)) for name, array in arrays.items()]
        self.numbers = [self._rows(array, ()) for array in numbers.values()]

    def _rows(self, array: Array, row: tuple[int, ...]) -> Array:
        if not array.flags.aligned or any(stride % array.itemsize for stride in array.strides):
            array = array.copy()
        if array.shape != self.shape + row:
            array = np.broadcast_to(array, self.shape + row)
        return array.reshape(self.count, *row)

    def shaped(self, column: Array, *row: int) -> Any:
        """A column of results in the arguments' shape. For one query, Python's own types."""
        array = column.reshape(self.shape + row)
        if self.shape:
            return array
        # Python has no type for float32.
        if array.dtype == np.float32:
            return tuple(array) if row else array[()]
        return tuple(array.tolist()) if row else array.item()
