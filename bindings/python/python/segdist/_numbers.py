"""Converts arguments without changing any value, or says which argument can't be."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]

# Below this, float64 holds every integer.
_EXACT = 2.0**53


def as_array(name: str, value: ArrayLike) -> Array:
    """The value as float32, float64, int32 or int64: its own type, or the next that holds it."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a regular array: {error}") from None
    require_unmasked(name, value, depth=array.ndim)
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind not in "fiu" or size > 8:
        raise TypeError(f"{name} must hold floats or integers of up to 64 bits, not {array.dtype}")
    if kind == "f":
        # NumPy rounds an integer that shares a sequence with a float.
        if not isinstance(value, np.ndarray) and (np.abs(array) >= np.float64(_EXACT)).any():
            _require_equal(name, np.asarray(value, dtype=object), array)
        return array.astype(np.float64 if size == 8 else np.float32, copy=False)
    return cast(name, array, np.int32 if np.can_cast(array.dtype, np.int32) else np.int64)


def require_unmasked(name: str, value: object, depth: int) -> None:
    """Refuses masked values, even `depth` sequences deep, where NumPy would drop the mask."""
    items: list[Any] = [value]
    for _ in range(depth + 1):
        kinds = set(map(type, items))
        if any(issubclass(kind, np.ma.MaskedArray) for kind in kinds) and any(map(np.ma.is_masked, items)):
            raise ValueError(f"{name} has masked values; fill or drop them first")
        nested = {kind for kind in kinds if issubclass(kind, Sequence) and not issubclass(kind, str | bytes)}
        if not nested:
            return
        items = [inner for item in items if type(item) in nested for inner in item]


def cast(name: str, array: Array, dtype: DTypeLike) -> Array:
    """The same values in another type."""
    if array.dtype == dtype:
        return array
    with np.errstate(all="ignore"):
        converted = array.astype(dtype)
    _require_equal(name, array, converted)
    return converted


def _require_equal(name: str, given: Array, converted: Array) -> None:
    before, after = given.astype(np.float64), converted.astype(np.float64)
    differs = np.asarray((before != after) & ~(np.isnan(before) & np.isnan(after)))
    large = np.asarray((np.abs(before) >= _EXACT) & np.isfinite(before) & ~differs)
    if large.any():
        differs[large] = [int(x) != int(y) for x, y in zip(given[large], converted[large], strict=True)]
    if differs.any():
        raise ValueError(
            f"{describe_first(name, given, differs)}, which {converted.dtype} can't hold exactly"
        )


def describe_first(name: str, array: Array, is_at_fault: Array) -> str:
    """Words such as "p[3, 1] is nan"."""
    place = tuple(int(i) for i in np.unravel_index(np.argmax(is_at_fault), array.shape))
    return f"{name}{list(place) if place else ''} is {array.item(place)!r}"


def require_finite(name: str, array: Array) -> None:
    """Refuses NaN and infinity."""
    if not np.isfinite(array).all():
        raise ValueError(
            f"{describe_first(name, array, ~np.isfinite(array))}, but coordinates must be finite"
        )


def as_radii(value: ArrayLike) -> Array:
    """Radii as float64 or int64, which is what the native half takes."""
    radii = as_array("radius", value)
    if np.isnan(radii).any():
        raise ValueError(f"{describe_first('radius', radii, np.isnan(radii))}, but must be a number")
    return radii.astype(np.float64 if radii.dtype.kind == "f" else np.int64, copy=False)


def as_count(name: str, value: int) -> int:
    """A whole number that fits in 64 bits without a sign."""
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not 0 <= count < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {count}")
    return count


def as_float(name: str, value: float | None) -> float | None:
    """A setting that is a number, if it is given."""
    if value is not None and not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        return None if value is None else float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for a float") from None


def as_limits(
    max_ulps: int | None, max_rel: float | None, max_abs: float | None
) -> tuple[int | None, float | None, float | None]:
    """A tolerance, as the native half takes it."""
    if max_ulps is max_rel is max_abs is None:
        return None, None, None
    ulps = None if max_ulps is None else as_count("max_ulps", max_ulps)
    return ulps, as_float("max_rel", max_rel), as_float("max_abs", max_abs)
