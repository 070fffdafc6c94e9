"""Prints the corpus with each float as its bits, so that no test depends on how a language parses decimals.

A line has the type, the dimensions, the region's code, the distance, and then P, A and B.
"""

import csv
import struct
from pathlib import Path

DATA = Path(__file__).parents[3] / "tests" / "data"
REGIONS = ["degenerate", "start", "interior", "end"]


def bits(text):
    return struct.unpack("q", struct.pack("d", float(text)))[0]


for scalar in ["f32", "f64", "i64"]:
    for dimensions in [2, 3]:
        with open(DATA / f"{scalar}_{dimensions}d.csv") as file:
            for row in csv.DictReader(file):
                cells = [row[point + axis] for point in "pab" for axis in "xyz"[:dimensions]]
                numbers = cells if scalar == "i64" else map(bits, cells)
                print(
                    scalar,
                    dimensions,
                    REGIONS.index(row["expected_region"]),
                    bits(row["expected_distance"]),
                    *numbers,
                )
