"""Gathers objects with `__geo_interface__` into GeoJSON, for the library to read."""

from __future__ import annotations

import json
import math
import numbers
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

import numpy as np


def as_json(place: str, value: object) -> str:
    """The value as JSON, or an error that names its place."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except TypeError as error:
        raise TypeError(f"{place} {error}") from None
    except ValueError:
        raise ValueError(f"{place} holds NaN or infinity, or contains itself") from None


def as_object(members: Mapping[str, object]) -> str:
    """Settings as JSON, or an error that names the one at fault."""
    return (
        "{"
        + ", ".join(f"{json.dumps(name)}: {as_json(name, value)}" for name, value in members.items())
        + "}"
    )


def _plain(value: object) -> Any:
    if np.ma.is_masked(value):
        raise TypeError("has masked values; fill or drop them first")
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, set | frozenset | range):
        return list(value)
    raise TypeError(f"can't hold a value of type {type(value).__name__}")


def is_geo(value: object) -> bool:
    """Whether it is a geometry, a feature or a collection of them."""
    is_geojson = isinstance(value, Mapping) and isinstance(value.get("type"), str)
    # Asking the value itself would build the interface.
    return is_geojson or hasattr(type(value), "__geo_interface__") or hasattr(value, "__geo_interface__")


def as_geojson(level: Any) -> str:
    """One such object as it is, or a collection of the features in a mapping of layers."""
    if is_geo(level):
        return as_json("level", _readable(getattr(level, "__geo_interface__", level)))
    features = [feature for name, shapes in level.items() for feature in _features(str(name), shapes)]
    return '{"type": "FeatureCollection", "features": [' + ",".join(features) + "]}"


def _readable(geo: Any) -> Any:
    """The same GeoJSON with properties that JSON can hold, and no box, which is NaN for an empty shape."""
    if not isinstance(geo, Mapping):
        return geo
    members = {name: value for name, value in geo.items() if name != "bbox"}
    if isinstance(features := members.get("features"), list | tuple):
        members["features"] = [_readable(feature) for feature in features]
    if isinstance(properties := members.get("properties"), Mapping):
        members["properties"] = {str(name): _property(value) for name, value in properties.items()}
    return members


def _property(value: object) -> object:
    """A table's column may hold anything. Only a name or a number is ever read, and NaN means none."""
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    return None if isinstance(value, Collection) or is_geo(value) else str(value)


def is_point(value: object) -> bool:
    """Whether it is two or three numbers."""
    if isinstance(value, np.ndarray):
        return value.shape in [(2,), (3,)] and value.dtype.kind in "iuf"
    return (
        isinstance(value, tuple | list)
        and len(value) in [2, 3]
        and all(isinstance(x, numbers.Real) for x in value)
    )


def _features(layer: str, shapes: Any) -> Iterator[str]:
    is_one = (
        is_geo(shapes)
        or is_point(shapes)
        or isinstance(shapes, str | bytes)
        or not isinstance(shapes, Iterable)
    )
    is_named = isinstance(shapes, Mapping) and not is_one
    for key, shape in shapes.items() if is_named else enumerate([shapes] if is_one else shapes):
        place = f"level[{layer!r}]" if is_one else f"level[{layer!r}][{key!r}]"
        name = {"id": str(key)} if is_named else {}
        for member in _members(place, shape):
            yield as_json(place, {"id": key, **_readable(member), **name, "properties": {"layer": layer}})


def _members(place: str, shape: Any) -> Any:
    """The features of one shape, which may be a collection."""
    # Shapely builds this afresh each time it is asked for, even by `hasattr`.
    geo = getattr(shape, "__geo_interface__", shape)
    if geo is shape and is_point(shape):
        geo = {"type": "Point", "coordinates": shape}
    elif geo is shape and not is_geo(shape):
        raise TypeError(
            f"{place} has no __geo_interface__ and is no point: it is of type {type(shape).__name__}"
        )
    return geo.get(
        "features", [geo if geo.get("type") == "Feature" else {"type": "Feature", "geometry": geo}]
    )
