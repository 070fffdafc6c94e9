"""Widest radii on Python fractions, by the plain method: every edge against every other."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from fractions_geometry import Edge, Point, along, cross, exact, minus, project

EAST = exact([1, 0])


class Box(NamedTuple):
    """A bounding box. It saves work on things that are plainly apart."""

    low: Point
    high: Point

    @staticmethod
    def around(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box((min(xs), min(ys)), (max(xs), max(ys)))

    def grown(self, margin: Fraction) -> "Box":
        return Box(tuple(x - margin for x in self.low), tuple(x + margin for x in self.high))

    def meets(self, other: "Box") -> bool:
        return all(self.low[i] <= other.high[i] and other.low[i] <= self.high[i] for i in (0, 1))


class Polygon(NamedTuple):
    rings: list[list[Edge]]
    box: Box


def meets_ray(edge: Edge, origin: Point, direction: Point) -> bool:
    """Ties fall as if the origin were moved a little along the ray, and far less to its left."""
    a, b = edge
    a_is_left, b_is_left = (cross(direction, minus(end, origin)) > 0 for end in edge)
    if a_is_left == b_is_left:
        return False
    side = cross(minus(b, a), minus(origin, a))
    return side > 0 if b_is_left else side < 0


class Level:
    """A GeoJSON level with the layers floor, solid, start and goal."""

    def __init__(self, features: list[dict[str, Any]]) -> None:
        self.polygons: dict[str, list[Polygon]] = {"floor": [], "solid": []}
        self.places: dict[str, list[Point]] = {"start": [], "goal": []}
        edges: list[tuple[str, Edge]] = []
        for feature in features:
            layer, geometry = feature["properties"]["layer"], feature["geometry"]
            kind, coordinates = geometry["type"], geometry["coordinates"]
            if layer in self.places:
                self.places[layer].append(exact(coordinates))
                continue
            runs = {"Point": [[coordinates] * 2], "LineString": [coordinates], "Polygon": coordinates}[kind]
            rings = [list(pairwise(map(exact, run))) for run in runs]
            if kind == "Polygon":
                self.polygons[layer].append(Polygon(rings, Box.around(a for a, _ in rings[0])))
            edges += [(layer, edge) for ring in rings for edge in ring]
        boxed = [(edge, Box.around(edge)) for _, edge in edges]
        pieces = [
            (layer, piece) for layer, edge in edges for piece in cut(edge, within(Box.around(edge), boxed))
        ]
        self.walls = sorted(
            {(min(piece), max(piece)) for layer, piece in pieces if self.is_wall(layer, piece)}
        )

    def is_open(self, p: Point, direction: Point) -> bool:
        """Whether open space lies just past a point."""

        def covers(polygon: Polygon) -> bool:
            if not polygon.box.meets(Box(p, p)):
                return False
            shell, *holes = (
                sum(meets_ray(edge, p, direction) for edge in ring) % 2 == 1 for ring in polygon.rings
            )
            return shell and not any(holes)

        floors, solids = self.polygons["floor"], self.polygons["solid"]
        return (not floors or any(map(covers, floors))) and not any(map(covers, solids))

    def is_wall(self, layer: str, piece: Edge) -> bool:
        a, b = piece
        if a == b:
            return layer == "solid" and self.is_open(a, EAST)
        x, y = minus(b, a)
        left, right = (self.is_open(along(piece, Fraction(1, 2)), normal) for normal in [(-y, x), (y, -x)])
        return left != right if layer == "floor" else left or right

    def clearance_squared(self, p: Point) -> Fraction:
        return min(project(p, wall).squared for wall in self.walls) if self.is_open(p, EAST) else Fraction(0)

    def widest_squared(self) -> list[Fraction]:
        """Joins walls by ever longer bridges, until they close a loop round the start or the goal alone."""
        start = self.places["start"][0]
        # Each link is the squared radius that it stops, and a path from one node to another.
        links: list[tuple[Fraction, list[Point]]] = [(Fraction(0), list(wall)) for wall in self.walls]
        rooms = [
            min(self.clearance_squared(start), self.clearance_squared(goal)) for goal in self.places["goal"]
        ]
        # A bridge that is longer than this stops no disc that has room at both ends.
        longest = Fraction(2)
        while longest**2 < 4 * max(rooms):
            longest *= 2
        boxed = [(wall, Box.around(wall).grown(longest)) for wall in self.walls]
        for node in {end for wall in self.walls for end in wall}:
            for wall in within(Box(node, node), boxed):
                _, t, squared = project(node, wall)
                links.append((squared / 4, [node, along(wall, t), wall[0]]))
        links.sort(key=lambda link: link[0])

        def widest(goal: Point, room: Fraction) -> Fraction:
            sets = ParitySets()
            for squared, path in links:
                if squared >= room:
                    break
                crossings = sum(meets_ray(edge, p, EAST) for edge in pairwise(path) for p in (start, goal))
                if sets.closes_odd_loop(path[0], path[-1], crossings % 2 == 1):
                    return squared
            return room

        return list(map(widest, self.places["goal"], rooms))


def within(box: Box, boxed: list[tuple[Edge, Box]]) -> list[Edge]:
    return [edge for edge, own in boxed if own.meets(box)]


def cut(edge: Edge, others: list[Edge]) -> list[Edge]:
    """The pieces of an edge, between the points where others meet it."""
    a, b = edge
    stops = {Fraction(0), Fraction(1)}
    for c, d in others:
        turn = cross(minus(b, a), minus(d, c))
        if turn == 0:
            stops |= {found.t for found in (project(c, edge), project(d, edge)) if found.squared == 0}
        elif 0 <= cross(minus(c, a), minus(b, a)) / turn <= 1:
            stops.add(cross(minus(c, a), minus(d, c)) / turn)
    return list(pairwise(along(edge, t) for t in sorted(stops) if 0 <= t <= 1))


class ParitySets:
    """Joined nodes, each with the parity of its path to its parent."""

    def __init__(self) -> None:
        self.parents: dict[Point, tuple[Point, bool]] = {}

    def root(self, node: Point) -> tuple[Point, bool]:
        is_odd = False
        while node in self.parents:
            node, step = self.parents[node]
            is_odd ^= step
        return node, is_odd

    def closes_odd_loop(self, first: Point, second: Point, is_odd: bool) -> bool:
        (first, first_is_odd), (second, second_is_odd) = self.root(first), self.root(second)
        is_odd ^= first_is_odd ^ second_is_odd
        if first == second:
            return is_odd
        self.parents[second] = (first, is_odd)
        return False
