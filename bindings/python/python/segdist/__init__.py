"""Correctly rounded, certified point-to-segment distance for games and procedural generation.

A point is a tuple of 2 or 3 numbers, or the last axis of an array. Arguments broadcast.

>>> import segdist
>>> segdist.distance((5e15, 5e15 + 1), (0, 0), (1e16, 1e16))
0.7071067811865476
"""

from . import exact
from ._audit import AuditReport, Counterexample, Moved, Pattern, audit
from ._certify import Certificate, certify
from ._index import Index, Nearest
from ._level import LevelReport, check
from ._measure import Projection, distance, project, segment_distance, within
from ._native import thread_is_sound
from ._space import Space, Wall

__all__ = [
    "AuditReport",
    "Certificate",
    "Counterexample",
    "Index",
    "LevelReport",
    "Moved",
    "Nearest",
    "Pattern",
    "Projection",
    "Space",
    "Wall",
    "audit",
    "certify",
    "check",
    "distance",
    "exact",
    "project",
    "segment_distance",
    "thread_is_sound",
    "within",
]
