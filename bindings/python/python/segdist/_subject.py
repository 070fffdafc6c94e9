"""Calls an audited function with the types that it expects, and reads its answers."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ._planar import Intersection

# The functions that answer True or False.
_TESTS = ("within", "intersects")


class Signature(NamedTuple):
    """How a function is called. It leaves the function out, so that a report can be pickled."""

    name: str
    dtype: np.dtype[Any]
    dim: int
    arrays: bool

    @property
    def kind(self) -> tuple[str, int]:
        return (self.dtype.name, self.dim)

    def arguments(self, points: list[list[Any]], radius: Any) -> tuple[Any, ...]:
        # Python's floats would compute in float64.
        number = self.dtype.type if self.arrays or self.dtype == np.float32 else lambda x: x
        given = [
            np.array(point, self.dtype) if self.arrays else tuple(map(number, point)) for point in points
        ]
        return (*given, number(radius)) if radius is not None else tuple(given)


class Subject:
    """It gives the native half the numbers of each answer in a row."""

    def __init__(self, function: Callable[..., Any], computes: str, signature: Signature) -> None:
        if not callable(function):
            raise TypeError(f"function must be callable, not {function!r}")
        self.function = function
        self.computes = computes
        self.signature = signature
        self.first_error: str | None = None

    def __call__(self, points: list[list[Any]], radius: Any) -> list[float]:
        arguments = self.signature.arguments(points, radius)
        dim = len(points[0])
        shape = {"closest": (dim,), "closest-pair": (2, dim)}.get(self.computes, ())
        try:
            answer = self.function(*arguments)
        except (ArithmeticError, ValueError) as error:
            self.first_error = self.first_error or repr(error)
            # Python raises where other languages give NaN or infinity.
            return [math.nan] * math.prod(shape)
        except Exception as error:
            # This is `add_note`, which Python 3.10 lacks.
            note = f"segdist was auditing {self.signature.name}{arguments}"
            error.__dict__.setdefault("__notes__", []).append(note)
            raise
        try:
            return self._read(answer, shape)
        except TypeError:
            names = {"closest": f"{dim} numbers", "closest-pair": "two points", "cast": "a number or None"}
            expected = names.get(self.computes, "True or False" if self.computes in _TESTS else "a number")
            raise TypeError(f"function must return {expected}, but gave {answer!r} for {arguments}") from None

    def _read(self, answer: Any, shape: tuple[int, ...]) -> list[float]:
        if shape:
            parts = list(answer)
            if len(parts) != shape[0]:
                raise TypeError
            return [number for part in parts for number in self._read(part, shape[1:])]
        if answer is None and self.computes == "cast":
            return []
        value = answer[()] if isinstance(answer, np.ndarray) else answer
        if self.computes in _TESTS and isinstance(value, bool | np.bool_ | Intersection):
            return [float(bool(value))]
        if self.computes not in _TESTS and isinstance(value, numbers.Real):
            return [float(value)]
        if isinstance(value, complex | np.complexfloating):
            # The root of a negative number, by `** 0.5`.
            return [math.nan]
        raise TypeError
