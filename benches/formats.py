#!/usr/bin/env python3
"""Time and memory of reading each level format, and of reach in a large cave. Prints Markdown tables.

Needs GNU time and numpy.
Usage: cargo build --release --features cli && python3 benches/formats.py
"""

import base64
import json
import random
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from caves import CAVE_SIDE, cave, cave_as_text
from timing import SEGDIST, measure

EDGES = 1_000_000
Edge = tuple[float, float, float, float]


def edges() -> Iterator[Edge]:
    """Each edge is a shape of its own with full-length numbers, which makes the largest files."""
    jitter = random.Random(1).random
    for index in range(EDGES):
        x, y = divmod(index, 1000)
        yield x + 0.2 * jitter(), y + 0.2 * jitter(), x + 0.6 + 0.2 * jitter(), y + 0.6 + 0.2 * jitter()


def as_csv() -> str:
    return "ax,ay,bx,by\n" + "".join(f"{a},{b},{c},{d}\n" for a, b, c, d in edges())


def as_wkt() -> str:
    return "".join(f"LINESTRING ({a} {b}, {c} {d})\n" for a, b, c, d in edges())


def as_obj() -> str:
    return "".join(f"v {a} {b} 0\nv {c} {d} 0\nl -2 -1\n" for a, b, c, d in edges())


def as_geojson() -> str:
    lines = ({"type": "LineString", "coordinates": [[a, b], [c, d]]} for a, b, c, d in edges())
    features = [{"type": "Feature", "properties": {"layer": "walls"}, "geometry": line} for line in lines]
    return json.dumps({"type": "FeatureCollection", "features": features}, indent=1)


def as_tmx() -> str:
    objects = (
        f'<object id="{index}" x="{a}" y="{b}">\n <polyline points="0,0 {c - a},{d - b}"/>\n</object>\n'
        for index, (a, b, c, d) in enumerate(edges(), 1)
    )
    return f'<map><objectgroup name="walls">\n{"".join(objects)}</objectgroup></map>'


def as_tiled_json() -> str:
    objects = [
        {"id": index, "x": a, "y": b, "polyline": [{"x": 0, "y": 0}, {"x": c - a, "y": d - b}]}
        for index, (a, b, c, d) in enumerate(edges(), 1)
    ]
    return json.dumps({"layers": [{"name": "walls", "objects": objects, "type": "objectgroup"}]})


def cave_as_tmx() -> str:
    data = base64.b64encode(zlib.compress(cave().astype("<u4").tobytes())).decode()
    far = CAVE_SIDE - 9.5
    return (
        f'<map width="{CAVE_SIDE}" height="{CAVE_SIDE}" tilewidth="1" tileheight="1">'
        f'<layer name="walls"><data encoding="base64" compression="zlib">{data}</data></layer>'
        '<objectgroup name="S"><object x="10.5" y="10.5"/></objectgroup>'
        f'<objectgroup name="E"><object x="{far}" y="{far}"/></objectgroup></map>'
    )


def check(path: Path, name: str, write: Callable[[], str], *flags: str) -> None:
    size = path.write_text(write()) / 1e6
    run = measure(SEGDIST, "check", path, "--format", "json", "--exit-zero", *flags, repeats=1)
    count = json.loads(run.output)["files"][0]["edges"]
    print(
        f"| {name} | {size:.1f} MB | {count:,} | {run.seconds:.1f} s | {run.mebibytes:.0f} MiB |", flush=True
    )


FORMATS = {
    "CSV": as_csv,
    "WKT": as_wkt,
    "OBJ, in 3D": as_obj,
    "GeoJSON": as_geojson,
    "TMX": as_tmx,
    "Tiled JSON": as_tiled_json,
}
REACH = ["--start", "S", "--goal", "E", "--radius", "0.5"]

with tempfile.TemporaryDirectory() as folder:
    level = Path(folder) / "level"
    print("| level | file | edges | time | memory |\n|---|---|---|---|---|")
    for title, writer in FORMATS.items():
        check(level, title, writer)
    check(level, "reach in the cave, as text", cave_as_text, "--tiles", *REACH)
    check(level, "reach in the cave, as TMX", cave_as_tmx, *REACH)
