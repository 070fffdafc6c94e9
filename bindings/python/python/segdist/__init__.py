"""Correctly rounded, certified point-to-segment distance for games and procedural generation.

A point is a tuple of 2 or 3 numbers, or the last axis of an array. Arguments broadcast.

>>> import segdist
>>> segdist.distance((5e15, 5e15 + 1), (0, 0), (1e16, 1e16))
0.7071067811865476
"""

from . import exact
from ._audit import AuditReport, Counterexample, Moved, Pattern, audit
from ._casts import Hit, cast
from ._certify import Certificate, certify
from ._index import Index, Nearest
from ._level import LevelReport, check
from ._measure import ClosestPair, Projection, closest_pair, distance, project, segment_distance, within
from ._native import thread_is_sound
from ._planar import Intersection, intersection, orientation
from ._shapes import Location, point_in_polygon, polyline_distance, signed_distance
from ._space import Route, Space, Wall

__all__ = [
    "AuditReport",
    "Certificate",
    "ClosestPair",
    "Counterexample",
    "Hit",
    "Index",
    "Intersection",
    "LevelReport",
    "Location",
    "Moved",
    "Nearest",
    "Pattern",
    "Projection",
    "Route",
    "Space",
    "Wall",
    "audit",
    "cast",
    "certify",
    "check",
    "closest_pair",
    "distance",
    "exact",
    "intersection",
    "orientation",
    "point_in_polygon",
    "polyline_distance",
    "project",
    "segment_distance",
    "signed_distance",
    "thread_is_sound",
    "within",
]
