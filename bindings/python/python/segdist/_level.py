"""Checks levels."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._layers import as_geojson, as_json, as_object, is_geo, is_point
from ._numbers import Array, describe_first
from ._report import Judgement

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack

# NumPy can't be interrupted, so it gets a large grid in parts.
_CELLS_AT_ONCE = 1 << 20
# Tiles below this are their own positions in the list of names, which saves sorting them.
_SMALL_TILES = 256
_SMALL_NAMES = [str(tile) for tile in range(_SMALL_TILES)]

Length: TypeAlias = float | str | Decimal | None
DoubtKind: TypeAlias = Literal["unnamed", "outside", "crack", "unread", "height"]
Layers: TypeAlias = str | int | Sequence[str | int] | None


class Settings(TypedDict, total=False):
    """The flags of `segdist check`."""

    radius: Length
    reach: bool
    start_at: ArrayLike | None
    goal_at: ArrayLike | None
    within: Length
    route: bool
    diagonal: bool
    connected: bool
    min_area: Length
    near_miss: Length
    min_gap: Length
    crossings: bool
    survive: Literal["f32"] | int | None
    offset: Sequence[float] | None
    solid: Layers
    floor: Layers
    agent: Layers
    open: Layers
    strict: bool
    start: Layers
    goal: Layers
    door: str | Sequence[str] | Mapping[str, Layers] | Mapping[int, Layers] | None
    thicken: str | Sequence[str] | Mapping[str, Length] | None
    optional: Layers
    layer: Layers
    layer_key: str | Sequence[str] | None
    tile_layer: Layers
    plane: Literal["xy", "xz", "yz"] | None
    heights: str | Sequence[float] | None
    level: str | int | None
    tiles: bool
    tile_size: float | None
    wall_bits: str | None
    member: str | None
    encoding: str | None
    scale: int | None
    rounding: Literal["even", "away"] | None
    weld: Length
    bounds: ArrayLike | None
    max_findings: int | None
    deny_warnings: bool
    allow: DoubtKind | Sequence[DoubtKind] | None
    baseline: str | os.PathLike[str] | LevelReport | Mapping[str, Any] | None


class LevelReport(Judgement):
    """What `check` found. It prints its doubts and findings, and draws itself in a notebook."""

    data: dict[str, Any]
    """The level's entry in the JSON of `segdist check`, with its "notes"."""

    def __init__(self, checked: _native.CheckedLevel, notes: Sequence[str] = ()) -> None:
        self._picture: _native.CheckedLevel | str = checked
        self._summary = checked.summary() + "".join(f"\n  note: {note}" for note in notes)
        self.data = json.loads(checked.json)["files"][0]
        self.data["notes"] += notes

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has the picture in place of the level."""
        return {**self.__dict__, "_picture": self.svg()}

    @property
    def passed(self) -> bool:
        """Whether the verdict is "passed"."""
        return bool(self.data["passed"])

    @property
    def verdict(self) -> Literal["passed", "failed", "undecided"]:
        """A level is undecided if no rule found an error, but there are doubts."""
        verdict: Literal["passed", "failed", "undecided"] = self.data["verdict"]
        return verdict

    @property
    def doubts(self) -> list[dict[str, Any]]:
        """What was guessed or not read, and could turn a pass into a failure.

        Each has a "kind", and a "message" that ends in the keyword that settles it.
        """
        return list(self.data["doubts"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        """The findings that no baseline accepts, worst first.

        Each has a "rule", "message", "distance", "from" and "to".
        """
        return [finding for finding in self.data["findings"] if not finding.get("accepted")]

    @property
    def assumed_open(self) -> list[str]:
        """The layers without a role, if the level has no error but would have one with them solid."""
        return list(self.data["assumed_open"])

    def svg(self) -> str:
        """A picture of the level, with its findings marked."""
        return self._picture if isinstance(self._picture, str) else self._picture.draw()

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return self._summary


def check(level: Any, /, **settings: Unpack[Settings]) -> LevelReport:
    """Checks a level by the rules of `segdist check`, whose flags are the keywords.

    The level is one of:

    - a file's path, or its contents as bytes;
    - tiles, in which each number or string is a layer: a NumPy array, or a list of rows that are
      each a list or a string;
    - a mapping from layer names to a shape, a list of shapes or a dict of named shapes, where a
      shape is an (x, y) point, a list of points, a list of rings, or has `__geo_interface__`. A list
      of points is a line, unless it ends where it starts or is on a floor layer;
    - one object with `__geo_interface__`, whose features name their layers;
    - a parsed LDtk project, or a mapping that holds a grid: beside a "width", or as `member` says.

    Raises ValueError for a bad setting, and for a level that can't be read or checked.
    """
    notes = [note for name in ["start", "goal"] if (note := _note_on_pair(name, settings.get(name)))]
    try:
        return LevelReport(_native.check(*as_arguments(level, settings)), notes)
    except ValueError as error:
        raise ValueError("; ".join([str(error), *notes])) from None


def _note_on_pair(name: str, layers: object) -> str | None:
    """Two numbers name two tiles, but may be meant as a point. One tile twice surely is."""
    if not (isinstance(layers, tuple) and len(layers) == 2 and is_point(layers)):
        return None
    note = f"{name}=({layers[0]}, {layers[1]}) names tiles; for a point, pass {name}_at="
    if layers[0] == layers[1]:
        raise ValueError(note)
    return note


def as_arguments(level: Any, settings: Settings) -> tuple[Any, str]:
    """A level and its settings, as the native half takes them."""
    members: dict[str, object] = {**settings}
    if isinstance(level, list | tuple):
        members["tiles"] = True
    if isinstance(baseline := members.get("baseline"), LevelReport):
        members["baseline"] = baseline.data
    if isinstance(level, Mapping) and _is_document(level, settings):
        return as_json("level", level).encode(), as_object(members)
    return _as_source(level, settings.get("floor")), as_object(members)


def _is_document(level: Mapping[str, Any], settings: Settings) -> bool:
    """Whether a mapping is a parsed LDtk project or holds a grid, and so has no layers for keys."""
    names_a_grid = settings.get("member") or settings.get("wall_bits")
    return bool(names_a_grid) or "jsonVersion" in level or isinstance(level.get("width"), int)


def _as_source(level: Any, floors: Layers) -> Any:
    if isinstance(level, str | os.PathLike):
        # This raises the OSError that Python's own readers would.
        os.stat(level)
        return level
    if isinstance(level, bytes):
        return level
    if isinstance(level, list | tuple):
        return as_json("level", level).encode()
    if isinstance(level, np.ndarray):
        return _as_cells(level)
    if isinstance(level, Mapping) or is_geo(level):
        return as_geojson(level, ["floor", *np.ravel(np.array(floors or [], object))]).encode()
    raise TypeError(
        f"level must be a path, bytes, rows of tiles or a mapping of layers, not {type(level).__name__}"
    )


def _as_cells(tiles: Array) -> tuple[list[str], Array]:
    if tiles.ndim != 2 or tiles.dtype.kind not in "biufUS" or np.ma.is_masked(tiles):
        raise ValueError(
            f"level must be rows of numbers or strings with none masked, not {tiles.dtype} of shape {tiles.shape}"
        )
    if tiles.size > _native.MAX_CELLS:
        raise ValueError(f"level has more cells than the limit of {_native.MAX_CELLS}")
    if tiles.dtype.kind == "f" and not np.isfinite(tiles).all():
        raise ValueError(f"{describe_first('level', tiles, ~np.isfinite(tiles))}, which names no tile")
    if tiles.dtype.kind in "biu" and tiles.size > 0 and tiles.min() >= 0 and tiles.max() < _SMALL_TILES:
        return _SMALL_NAMES[: int(tiles.max()) + 1], np.asarray(tiles, np.uint32)
    rows = np.array_split(np.asarray(tiles), tiles.size // _CELLS_AT_ONCE + 1)
    symbols = np.unique(np.concatenate([np.unique(part) for part in rows]))
    names = (symbols.astype(np.uint8) if tiles.dtype.kind == "b" else symbols).astype(str).tolist()
    return names, np.concatenate([np.searchsorted(symbols, part).astype(np.uint32) for part in rows])
