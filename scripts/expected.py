#!/usr/bin/env python3
"""Derives the expected values of files like those in tests/data from their inputs, on fractions.

Usage: python3 scripts/expected.py         checks that every stored value is the derived one
       python3 scripts/expected.py FILE    prints FILE with its values derived, to make a new fixture

A table's name starts with its scalar, as in f32_2d.csv.
"""

import csv
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fractions_geometry import Point, exact, project, rounded_root, segments_squared
from fractions_reach import Level

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"


def derived_table(lines: list[str], scalar: str) -> Iterator[str]:
    def point(row: dict[str, str], name: str) -> Point:
        cells = [row[name + axis] for axis in "xyz" if name + axis in row]
        return exact(int(cell) if scalar == "i64" else float(cell) for cell in cells)

    yield lines[0]
    for row in csv.DictReader(lines):
        found = project(point(row, "p"), (point(row, "a"), point(row, "b")))
        values = {
            "expected_region": found.region,
            "expected_distance": repr(rounded_root(found.squared, scalar)),
            "expected_t": str(found.t) if scalar == "i64" else "",
            "expected_distance_squared": str(found.squared) if scalar == "i64" else "",
        }
        yield ",".join(values.get(column, cell) for column, cell in row.items())


def derived_record(record: dict[str, Any]) -> dict[str, Any]:
    if "level" in record:
        squares = Level(record["level"]["features"]).widest_squared()
        return record | {"widest_radius": [rounded_root(squared, "f64") for squared in squares]}
    first = (exact(record["a"]), exact(record["b"]))
    if "p" in record:
        squared = project(exact(record["p"]), first).squared
    else:
        squared = segments_squared(first, (exact(record["c"]), exact(record["d"])))
    return record | {"expected_distance": rounded_root(squared, record["type"])}


def stored_and_derived(path: Path) -> tuple[list[str], list[str]]:
    lines = path.read_text().splitlines()
    if path.suffix == ".csv":
        return lines, list(derived_table(lines, path.name[:3]))
    records = [json.loads(line) for line in lines]
    return [json.dumps(record) for record in records], [
        json.dumps(derived_record(record)) for record in records
    ]


def check_stored() -> None:
    for path in sorted([*DATA.glob("[fi]*_?d.csv"), *DATA.glob("*.jsonl")]):
        stored, derived = stored_and_derived(path)
        for number, (old, new) in enumerate(zip(stored, derived, strict=True), 1):
            if old != new:
                sys.exit(f"{path.name}, line {number}:\n  stored  {old[:400]}\n  derived {new[:400]}")
        print(f"{path.name}: all {len(stored)} lines are as derived")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print("\n".join(stored_and_derived(Path(sys.argv[1]))[1]))
    else:
        check_stored()
