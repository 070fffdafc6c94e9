"""Gathers coordinates, and objects with `__geo_interface__`, into GeoJSON, for the library to read."""

from __future__ import annotations

import json
import math
import numbers
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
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


def as_geojson(level: Any, floors: Iterable[object]) -> str:
    """One such object as it is, or a collection of the features in a mapping of layers."""
    if is_geo(level):
        return as_json("level", _readable(getattr(level, "__geo_interface__", level)))
    floor_names = {str(name).lower() for name in floors}
    features = [
        feature
        for name, shapes in level.items()
        for feature in _features(str(name), shapes, str(name).lower() in floor_names)
    ]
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


def _features(layer: str, shapes: Any, is_floor: bool) -> Iterator[str]:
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
        for member in _members(place, shape, is_floor):
            feature = _readable(member)
            properties = {**(feature.get("properties") or {}), "layer": layer}
            yield as_json(place, {"id": key, **feature, **name, "properties": properties})


def _is_list_of(is_item: Callable[[Any], bool], value: Any) -> bool:
    is_list = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)
    return is_list and len(value) > 0 and all(map(is_item, value))


def _geometry(place: str, shape: Any, is_floor: bool) -> dict[str, Any]:
    """The GeoJSON of plain coordinates."""
    if is_point(shape):
        return {"type": "Point", "coordinates": shape}
    if _is_list_of(is_point, shape):
        is_ring = len(shape) > 2 and (is_floor or list(shape[0]) == list(shape[-1]))
        return (
            {"type": "Polygon", "coordinates": [shape]}
            if is_ring
            else {"type": "LineString", "coordinates": shape}
        )
    if _is_list_of(lambda ring: _is_list_of(is_point, ring), shape):
        return {"type": "Polygon", "coordinates": shape}
    raise TypeError(
        f"{place} has no __geo_interface__ and is no point, list of points or list of rings: "
        f"it is of type {type(shape).__name__}"
    )


def _members(place: str, shape: Any, is_floor: bool) -> Any:
    """The features of one shape, which may be a collection."""
    # Shapely builds this afresh each time it is asked for, even by `hasattr`.
    geo = getattr(shape, "__geo_interface__", shape)
    if geo is shape and not is_geo(shape):
        geo = _geometry(place, shape, is_floor)
    return geo.get(
        "features", [geo if geo.get("type") == "Feature" else {"type": "Feature", "geometry": geo}]
    )
