#!/usr/bin/env python3
"""Time and memory of reach and the other level rules. Prints Markdown tables.

Needs GNU time, numpy, scipy and shapely.
Usage: cargo build --release --features cli && python3 benches/levels.py [NAME...]
"""

import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import shapes
from caves import cave_as_text
from shapes import Shape
from timing import SEGDIST, Run, measure

# Prints the seconds of the geometry alone, and the number of goals that can be reached.
SHAPELY = """
import csv, sys, time, shapely
rows = list(csv.DictReader(open(sys.argv[1])))
floors, (start,), goals = (
    shapely.from_wkt([row["wkt"] for row in rows if row["layer"] == layer]) for layer in ["floor", "start", "goal"]
)
began = time.perf_counter()
parts = shapely.get_parts(shapely.union_all(floors).buffer(-0.4))
reached = shapely.intersects(parts[shapely.intersects(parts, start)][0], goals).sum()
print(time.perf_counter() - began, reached)
"""
# The same for trees with radii in a field. Its circles have 64 sides, as ours do.
SHAPELY_FOREST = """
import csv, sys, time, numpy, shapely
rows = list(csv.DictReader(open(sys.argv[1])))
(field,), (start,), goals, centres = (
    shapely.from_wkt([row["wkt"] for row in rows if row["layer"] == layer]) for layer in ["floor", "start", "goal", "tree"]
)
radii = numpy.array([float(row["radius"]) for row in rows if row["layer"] == "tree"])
began = time.perf_counter()
trees = shapely.union_all(shapely.buffer(centres, radii, quad_segs=16))
parts = shapely.get_parts(field.difference(trees).buffer(-0.4))
reached = shapely.intersects(parts[shapely.intersects(parts, start)][0], goals).sum()
print(time.perf_counter() - began, reached)
"""
# Prints the least seconds of three, without reading.
SCIPY = """
import sys, time, numpy, scipy.ndimage
is_open = numpy.array([list(row) for row in open(sys.argv[1]).read().split()]) != "#"
def seconds():
    began = time.perf_counter()
    scipy.ndimage.label(scipy.ndimage.distance_transform_edt(is_open) >= 0.4)
    return time.perf_counter() - began
print(min(seconds() for _ in range(3)))
"""
WALKING = ["--radius", "0.4", "--reach", "--min-gap", "0.5", "--near-miss", "0.01"]
Series = list[tuple[str, Callable[[int], list[Shape]], list[str]]]
SCALING: Series = [
    ("a tile cave", lambda count: shapes.cave(count, count // 100), WALKING),
    ("a long floor with a row of holes", shapes.holes_in_a_row, WALKING),
    ("the same, with x and y swapped", shapes.holes_in_a_column, WALKING),
    ("a floor with a grid of holes", shapes.holes_in_a_grid, WALKING),
    ("a winding tunnel of one polygon", shapes.winding_tunnel, WALKING),
    ("long parallel slanted roads", shapes.slanted_roads, [*WALKING, "--crossings"]),
    ("long patrol paths among pillars", shapes.patrols, ["--radius", "0.4", "--near-miss", "0.01"]),
    ("a triangle fan", shapes.triangle_fan, ["--crossings"]),
    ("pockets inside a moat", shapes.islands, ["--connected"]),
    ("pockets in hollow rocks", shapes.hollow_rocks, ["--connected"]),
]
FINE_CURVES: Series = [
    ("reach in a star of thin spikes", shapes.star, ["--reach"]),
    ("reach in a round room, with a goal for each wall", shapes.round_room, ["--reach"]),
    ("reach beside a saw", shapes.saw, ["--reach"]),
    ("reach in a noisy outline", shapes.noisy_outline, ["--reach"]),
    ("the same, with noise ten times as deep", lambda count: shapes.noisy_outline(count, 10), ["--reach"]),
    ("gaps round a pillar", shapes.round_pillar, ["--min-gap=1"]),
    ("gaps in a checkerboard", shapes.checkerboard, ["--min-gap=1.5"]),
]


def check(path: Path, level: list[Shape], *flags: str, repeats: int = 3) -> Run:
    path.write_text("layer,wkt\n" + "".join(f'{shape.layer},"{shape.wkt()}"\n' for shape in level))
    return measure(SEGDIST, "check", path, "--format", "json", "--exit-zero", *flags, repeats=repeats)


def against_shapely(path: Path) -> None:
    ours = check(path, shapes.cave(60_000, 20), "--radius", "0.4", "--reach", repeats=1)
    goals = json.loads(ours.output)["files"][0]["reach"]["goals"]
    seconds, reached = measure(sys.executable, "-c", SHAPELY, path, repeats=1).output.split()
    assert int(reached) == sum(goal["widest_radius"] >= 0.4 for goal in goals)
    print(
        f"A cave of 60,000 squares: {ours.seconds:.2f} s with reading, shapely {float(seconds):.2f} s without"
    )
    print(f"Ratio {ours.seconds / float(seconds):.2f}×\n")


def forest(path: Path) -> None:
    """10,000 trees at random, some of which overlap, and 100 goals."""
    draw = random.Random(1).uniform
    rows = ['floor,"POLYGON ((-9 -9, 309 -9, 309 309, -9 309, -9 -9))",', "start,POINT (-4 -4),"]
    rows += [f"tree,POINT ({draw(0, 300)} {draw(0, 300)}),{draw(0.3, 1)}" for _ in range(10_000)]
    rows += [f"goal,POINT ({draw(0, 300)} {draw(0, 300)})," for _ in range(100)]
    path.write_text("layer,wkt,radius\n" + "\n".join(rows))
    flags = ["--solid=tree", "--reach", "--radius=0.4", "--format=json", "--exit-zero"]
    ours = measure(SEGDIST, "check", path, *flags, repeats=1)
    goals = json.loads(ours.output)["files"][0]["reach"]["goals"]
    seconds, reached = measure(sys.executable, "-c", SHAPELY_FOREST, path, repeats=1).output.split()
    print(f"Goals reached: {sum(goal['widest_radius'] >= 0.4 for goal in goals)}, and by shapely {reached}")
    print(f"A forest: {ours.seconds:.2f} s with reading, shapely {float(seconds):.2f} s without")
    print(f"Ratio {ours.seconds / float(seconds):.2f}×, in {ours.mebibytes:.0f} MiB\n")


def large(path: Path) -> None:
    runs: dict[str, tuple[list[Shape], list[str]]] = {
        "reach, 1,000,000 edges of rocks, 1,000 goals": (
            shapes.rocks(1_000_000, 1000),
            ["--reach", "--radius=0.4"],
        ),
        "`--min-gap 100`, 10,000 edges of square pillars": (shapes.pillars(10_000), ["--min-gap=100"]),
        "`--min-gap 100`, 20,000 edges of square pillars": (shapes.pillars(20_000), ["--min-gap=100"]),
    }
    print("\n| run | time | memory |\n|---|---|---|")
    for name, (level, flags) in runs.items():
        run = check(path, level, *flags, repeats=1)
        print(f"| {name} | {run.seconds:.0f} s | {run.mebibytes:.0f} MiB |", flush=True)


def against_scipy(path: Path) -> None:
    """The search for bottlenecks goes only as far as the room at the ends."""
    roomy = cave_as_text()
    cramped = "E" + roomy.replace("E", ".")[1:]
    print("| the large cave | time | ratio to scipy |\n|---|---|---|")
    for name, level in {"goal against a wall": cramped, "both ends in halls of 20 by 20": roomy}.items():
        path.write_text(level)
        ours = measure(
            SEGDIST, "check", path, "--tiles", "--start=S", "--goal=E", "--radius=0.4", "--exit-zero"
        )
        theirs = float(measure(sys.executable, "-c", SCIPY, path, repeats=1).output)
        print(f"| {name} | {ours.seconds:.1f} s | {ours.seconds / theirs:.1f}× |", flush=True)


def scaling(path: Path) -> None:
    for series, count in [(SCALING, 5000), (FINE_CURVES, 8000)]:
        print(f"\n| level | {count:,} | {10 * count:,} | ratio |\n|---|---|---|---|")
        for name, make, flags in series:
            small, big = (check(path, make(size), *flags).seconds for size in [count, 10 * count])
            print(f"| {name} | {small:.3f} s | {big:.2f} s | {big / small:.1f}× |", flush=True)


def second_readings(path: Path) -> None:
    """Each level is free of errors, and the flag that settles its doubt saves the second check."""
    rocks = shapes.rocks(200_000, 50)
    hedges = [
        shape._replace(layer="hedge") if shape.layer == "solid" and number % 2 else shape
        for number, shape in enumerate(rocks)
    ]
    bounds = "--bounds=-1e4,-1e4,1e4,1e4"
    print("\n| second reading | ratio to one check |\n|---|---|")
    for name, level, doubted, settled in [
        ("half of the rocks have no role", hedges, [bounds], [bounds, "--strict"]),
        ("the rocks have no floor", rocks, [], [bounds]),
    ]:
        twice, once = (check(path, level, "--reach", *flags) for flags in [doubted, settled])
        assert json.loads(twice.output)["files"][0]["verdict"] != "failed"
        print(f"| {name} | {twice.seconds / once.seconds:.1f}× |", flush=True)


def pellets(path: Path) -> None:
    """About as many goals as the limit on size allows."""
    side = 2620
    path.write_text("S" + "E" * (side - 1) + "\n" + ("E" * side + "\n") * (side - 1))
    flags = ["--tiles", "--start=S", "--goal=E", "--survive=f32", f"--svg={path}.svg"]
    run = measure(SEGDIST, "check", path, *flags, repeats=1)
    name = f"reach, {side * side - 1:,} goals, with `--survive f32` and `--svg`"
    print(f"| {name} | {run.seconds:.0f} s | {run.mebibytes:.0f} MiB |")


def pockets(path: Path) -> None:
    path.write_text(cave_as_text())
    reach, connected = (
        measure(SEGDIST, "check", path, "--tiles", "--format", "json", "--exit-zero", *flags)
        for flags in [["--start=S", "--goal=E", "--radius=0.5"], ["--connected"]]
    )
    count = json.loads(connected.output)["files"][0]["counts"]["pocket"]
    print(
        f"\nThe {count} pockets of the large cave take {connected.seconds / reach.seconds:.2f}× as long as reach"
    )


def doors(path: Path) -> None:
    """Each door crosses a field of rocks. Its key lies just before it, or just behind."""
    rocks = [shape for shape in shapes.rocks(100_000, 0) if shape.layer == "solid"]
    width = 4 * round(len(rocks) ** 0.5)
    field = [shapes.polygon("floor", shapes.box(0, 0, width, width)), *rocks]
    flags = ["--radius=0.3", "--start-at=4,4", f"--goal-at={width - 4},4"]
    plain = check(path, field, *flags).seconds
    print("\n| doors | each opens | none opens |\n|---|---|---|")
    for count in [1, 4]:
        places = [40 * (number + 1) for number in range(count)]
        gates = [shapes.line(f"door{x}", [(x, 0), (x, width)]) for x in places]
        locks = [f"--door=door{x}=key{x}" for x in places]
        opening, shut = (
            check(
                path,
                [*field, *gates, *(shapes.point(f"key{x}", x + shift, 8) for x in places)],
                *flags,
                *locks,
            )
            for shift in [-4, 4]
        )
        print(f"| {count} | {opening.seconds / plain:.1f}× | {shut.seconds / plain:.1f}× |", flush=True)


def chained_doors(path: Path) -> None:
    """A row of rooms with pillars, each of which has the key to the next."""
    seconds = []
    for count in [26, 260]:
        level = [shapes.point("start", 2, 5), shapes.point("goal", 10 * count + 5, 5)]
        for x in range(0, 10 * count + 1, 10):
            level += [shapes.polygon("floor", shapes.box(x, 0, 9, 9))]
            level += [
                shapes.polygon("solid", shapes.box(x + dx, y, 1, 1)) for dx in [2, 4, 6] for y in [1, 7]
            ]
        doorways = range(0, 10 * count, 10)
        for x in doorways:
            level += [
                shapes.polygon(f"door{x}", shapes.box(x + 9, 4, 1, 2)),
                shapes.point(f"key{x}", x + 5, 5),
            ]
        seconds.append(
            check(path, level, "--radius=0.4", *(f"--door=door{x}=key{x}" for x in doorways)).seconds
        )
    print(f"\n260 chained doors take {seconds[1]:.1f} s, or {seconds[1] / seconds[0]:.0f}× as long as 26")


BENCHMARKS = [
    against_shapely,
    forest,
    against_scipy,
    scaling,
    pockets,
    doors,
    chained_doors,
    second_readings,
    large,
    pellets,
]
with tempfile.TemporaryDirectory() as folder:
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            benchmark(Path(folder) / "level.csv")
