"""Levels of a given size, in shapes that are hard on spatial indexes."""

import math
import random
from typing import NamedTuple

Point = tuple[float, float]


class Shape(NamedTuple):
    layer: str
    kind: str
    runs: list[list[Point]]

    def wkt(self) -> str:
        runs = [",".join(f"{x!r} {y!r}" for x, y in run) for run in self.runs]
        body = ",".join(f"({run})" for run in runs) if self.kind == "POLYGON" else runs[0]
        return f"{self.kind}({body})"


def point(layer: str, x: float, y: float) -> Shape:
    return Shape(layer, "POINT", [[(x, y)]])


def line(layer: str, points: list[Point]) -> Shape:
    return Shape(layer, "LINESTRING", [points])


def polygon(layer: str, *rings: list[Point]) -> Shape:
    return Shape(layer, "POLYGON", [[*ring, ring[0]] for ring in rings])


def box(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def cave(squares: int, goals: int) -> list[Shape]:
    """A drunkard's walk, as one floor polygon for each square."""
    generator = random.Random(1)
    side = round(math.sqrt(squares / 0.45))
    x = y = side // 2
    dug = {(x, y): None}
    while len(dug) < squares:
        step_x, step_y = generator.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        x, y = min(max(x + step_x, 0), side), min(max(y + step_y, 0), side)
        dug[x, y] = None
    start, *ends = [(x + 0.5, y + 0.5) for x, y in generator.sample(list(dug), goals + 1)]
    floors = [polygon("floor", box(x, y, 1, 1)) for x, y in dug]
    return [*floors, point("start", *start), *(point("goal", *end) for end in ends)]


def rocks(edges: int, goals: int) -> list[Shape]:
    """Irregular quadrilaterals in a grid, so that every edge is a wall and every corner juts."""
    generator = random.Random(1)
    side = round(math.sqrt(edges / 4))

    def rock(x: int, y: int) -> Shape:
        corners = box(4 * x + 1, 4 * y + 1, 2, 2)
        shift = [(generator.uniform(-0.6, 0.6), generator.uniform(-0.6, 0.6)) for _ in corners]
        return polygon("solid", [(p[0] + by[0], p[1] + by[1]) for p, by in zip(corners, shift, strict=True)])

    def crossroads(layer: str) -> Shape:
        return point(layer, 4 * generator.randrange(1, side), 4 * generator.randrange(1, side))

    solids = [rock(x, y) for x in range(side) for y in range(side)]
    return [*solids, crossroads("start"), *(crossroads("goal") for _ in range(goals))]


def holes_in_a_row(count: int) -> list[Shape]:
    holes = [box(4 * i + 3, 2, 1, 1) for i in range(count)]
    agents = [point("spawn", 4 * i + 1.5, 2.5) for i in range(count)]
    return [polygon("floor", box(0, 0, 4 * count + 3, 5), *holes), *agents]


def holes_in_a_column(count: int) -> list[Shape]:
    return [s._replace(runs=[[(y, x) for x, y in run] for run in s.runs]) for s in holes_in_a_row(count)]


def holes_in_a_grid(count: int) -> list[Shape]:
    side = round(math.sqrt(count))
    cells = [(4 * x, 4 * y) for x in range(side) for y in range(side)]
    holes = [box(x + 3, y + 3, 1, 1) for x, y in cells]
    agents = [point("spawn", x + 1.5, y + 1.5) for x, y in cells]
    return [polygon("floor", box(0, 0, 4 * side + 3, 4 * side + 3), *holes), *agents]


def winding_tunnel(count: int) -> list[Shape]:
    """One polygon that spirals outwards."""
    turns = [math.sqrt(40 + 2 * i) for i in range(count)]

    def spiral(offset: float) -> list[Point]:
        return [((t + offset) * math.cos(t), (t + offset) * math.sin(t)) for t in turns]

    agents = [point("spawn", *p) for p in spiral(0)[5:-5:2]]
    return [polygon("floor", spiral(1.5) + spiral(-1.5)[::-1]), *agents]


def slanted_roads(count: int) -> list[Shape]:
    length = 7.3 * count
    roads = [line("wall", [(3 * i, 0), (3 * i + length, 0.9 * length)]) for i in range(count)]
    agents = [point("spawn", 3 * i + 1.5 + 0.5 * length, 0.45 * length) for i in range(count)]
    return [*roads, *agents]


def patrols(count: int) -> list[Shape]:
    """Each path crosses the whole field of pillars, on a diagonal."""
    side = round(math.sqrt(count))
    pillars = [polygon("solid", box(6 * x, 6 * y, 1, 1)) for x in range(side) for y in range(side)]
    ends = [[(6 * i + 3, 0), (6 * side + 3, 6 * (side - i))] for i in range(side)]
    paths = [line("path", [*path]) for path in ends] + [
        line("path", [(y, x) for x, y in path]) for path in ends
    ]
    return [*pillars, *paths]


def triangle_fan(count: int) -> list[Shape]:
    angles = [2 * math.pi * i / count for i in range(count)]
    rim = [(count * math.cos(angle), count * math.sin(angle)) for angle in angles]
    return [polygon("floor", [(0, 0), rim[i - 1], rim[i]]) for i in range(count)]


def pillars(edges: int) -> list[Shape]:
    side = round(math.sqrt(edges / 4))
    return [polygon("solid", box(2 * x, 2 * y, 1, 1)) for x in range(side) for y in range(side)]


def islands(count: int) -> list[Shape]:
    """Rooms in a grid, inside a moat whose far bank is the main region."""
    side = round(math.sqrt(count))
    rooms = [polygon("floor", box(3 * x + 1, 3 * y + 1, 2, 2)) for x in range(side) for y in range(side)]
    width = 3 * side + 1
    return [*rooms, polygon("floor", box(-9, -9, width + 18, width + 18), box(0, 0, width, width))]


def hollow_rocks(count: int) -> list[Shape]:
    """Each has a pocket, and the main region runs round them all."""

    def hollowed(rock: Shape) -> Shape:
        ring = rock.runs[0][:-1]
        x, y = (sum(axis) / len(ring) for axis in zip(*ring, strict=True))
        return polygon("solid", ring, [((p[0] + x) / 2, (p[1] + y) / 2) for p in ring])

    return [hollowed(rock) for rock in rocks(4 * count, 0) if rock.layer == "solid"]


def circle(radii: list[float]) -> list[Point]:
    """Corners at equal angles, each at its own distance from the origin."""
    step = 2 * math.pi / len(radii)
    return [(radius * math.cos(i * step), radius * math.sin(i * step)) for i, radius in enumerate(radii)]


def with_a_walk(*level: Shape) -> list[Shape]:
    return [point("start", 1, 3), point("goal", -2, 2), *level]


def star(count: int) -> list[Shape]:
    """A round room with thin spikes all the way round."""
    return with_a_walk(polygon("floor", circle([5, 100] * (count // 2))))


def round_room(count: int) -> list[Shape]:
    """Seen from any goal, many of its walls are about as near as each other."""
    generator = random.Random(1)
    goals = (point("goal", *(generator.uniform(-60, 60) for _ in "xy")) for _ in range(count))
    return with_a_walk(polygon("floor", circle([100] * count)), *goals)


def noisy_outline(count: int, depth: float = 1) -> list[Shape]:
    generator = random.Random(1)
    return with_a_walk(polygon("floor", circle([100 - depth * generator.random() for _ in range(count)])))


def saw(count: int) -> list[Shape]:
    """A slanted row of fine teeth, far from the walls of its hall."""
    blade = [(10 * i / count, 0.01 * (i % 2)) for i in range(count)] + [(10, -1), (0, -1)]
    rings = {"floor": box(-2000, -2000, 4000, 4000), "solid": blade}
    cos, sin = math.cos(0.6), math.sin(0.6)
    turned = {layer: [(x * cos - y * sin, x * sin + y * cos) for x, y in rings[layer]] for layer in rings}
    return with_a_walk(*(polygon(layer, ring) for layer, ring in turned.items()))


def round_pillar(count: int) -> list[Shape]:
    return [polygon("floor", box(-10, -10, 20, 20)), polygon("solid", circle([1] * count))]


def checkerboard(squares: int) -> list[Shape]:
    side = math.isqrt(squares)
    return [polygon("solid", box(x, y, 1, 1)) for x in range(side) for y in range(x % 2, side, 2)]
