"""Distances on Python fractions, and their correct rounding. It shares nothing with the library."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

Point = tuple[Fraction, ...]
Edge = tuple[Point, Point]

# The bits of precision, the exponent of the least subnormal, and the first exponent that overflows.
FORMATS = {"f32": (24, -149, 128), "f64": (53, -1074, 1024), "i64": (53, -1074, 1024)}


class Projection(NamedTuple):
    region: str
    t: Fraction
    squared: Fraction


def exact(coordinates: Iterable[float]) -> Point:
    return tuple(map(Fraction, coordinates))


def minus(x: Point, y: Point) -> Point:
    return tuple(u - v for u, v in zip(x, y, strict=True))


def dot(x: Point, y: Point) -> Fraction:
    return sum((u * v for u, v in zip(x, y, strict=True)), Fraction(0))


def cross(x: Point, y: Point) -> Fraction:
    return x[0] * y[1] - x[1] * y[0]


def along(edge: Edge, t: Fraction) -> Point:
    return tuple(u + t * (v - u) for u, v in zip(*edge, strict=True))


def project(p: Point, edge: Edge) -> Projection:
    a, b = edge
    if a == b:
        region, t = "degenerate", Fraction(0)
    else:
        t = min(max(dot(minus(p, a), minus(b, a)) / dot(minus(b, a), minus(b, a)), Fraction(0)), Fraction(1))
        region = "start" if t == 0 else "end" if t == 1 else "interior"
    offset = minus(p, along(edge, t))
    return Projection(region, t, dot(offset, offset))


def segments_squared(first: Edge, second: Edge) -> Fraction:
    """The least is at an end of one segment, or else where the two lines are closest."""
    candidates = [
        project(end, other).squared for own, other in [(first, second), (second, first)] for end in own
    ]
    u, v, w = minus(first[1], first[0]), minus(second[1], second[0]), minus(second[0], first[0])
    determinant = dot(u, u) * dot(v, v) - dot(u, v) ** 2
    if determinant != 0:
        t = (dot(w, u) * dot(v, v) - dot(w, v) * dot(u, v)) / determinant
        if 0 <= t <= 1:
            candidates.append(project(along(first, t), second).squared)
    return min(candidates)


def rounded_root(squared: Fraction, scalar: str) -> float:
    """The root, to the nearest float of the scalar's results, with ties to even."""
    if squared == 0:
        return 0.0
    bits, least, overflow = FORMATS[scalar]
    exponent = (squared.numerator.bit_length() - squared.denominator.bit_length()) // 2 + 1
    while Fraction(4) ** exponent > squared:
        exponent -= 1
    ulp = Fraction(2) ** max(exponent - bits + 1, least)
    in_ulps = squared / ulp**2
    steps = math.isqrt(math.floor(in_ulps))
    midpoint = (steps + Fraction(1, 2)) ** 2
    if in_ulps > midpoint or (in_ulps == midpoint and steps % 2 == 1):
        steps += 1
    return math.inf if steps * ulp >= 2**overflow else float(steps * ulp)
