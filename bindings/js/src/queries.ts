// Single measurements. Arguments are checked first, so the native half always has a result.

import { asRadius, refusal } from "./arguments.js";
import { engine } from "./engines/measure.js";
import type { Coordinates, Nearest, Point } from "./points.js";
import { asPoint, asPoints, inARow, joined, nearestAt, planarX, planarY, pointAt } from "./points.js";

const REGIONS = ["degenerate", "start", "interior", "end"] as const;
const LOCATIONS = ["outside", "boundary", "inside"] as const;
const INTERSECTIONS = ["disjoint", "touching", "crossing", "overlapping"] as const;

/** Where a point projects onto a segment. The region is exact, and each number correctly rounded. */
export interface Projection {
  /** The part of the segment that is nearest. One of no length is "degenerate". */
  region: (typeof REGIONS)[number];
  /** The position of the closest point along the segment, from 0 to 1. */
  t: number;
  /** The closest point. */
  closest: Coordinates;
  /** The distance to it. */
  distance: number;
  /** The vector from the true closest point to p. It is computed each time that it is read. */
  readonly offset: Coordinates;
}

/** The closest points of two segments, each coordinate correctly rounded. */
export interface ClosestPair {
  /** The point on the segment from a to b. */
  onFirst: Coordinates;
  /** The point on the segment from c to d. */
  onSecond: Coordinates;
  /** The correctly rounded distance between the segments. */
  distance: number;
  /** The vector from the true point on cd to that on ab. It is computed each time that it is read. */
  readonly offset: Coordinates;
  /** The position of each point along its segment, from 0 to 1. It too is computed when it is read. */
  readonly t: [onFirst: number, onSecond: number];
}

/** The outer ring and then the holes, in 2D. A ring may run either way, and needn't repeat its first vertex. */
export type Rings = readonly (readonly Point[])[];

/** The correctly rounded distance from the point p to the segment from a to b. */
export function distance(p: Point, a: Point, b: Point): number {
  // biome-ignore format: a point to a line
  const found = engine.instance.planar_distance(
    planarX(p), planarY(p),
    planarX(a), planarY(a),
    planarX(b), planarY(b),
  );
  return Number.isNaN(found) ? checkedDistance(p, a, b) : found;
}

/** For 3D, and to name what is wrong with an argument. */
function checkedDistance(p: Point, a: Point, b: Point): number {
  const q = asPoint("p", p);
  const start = asPoint("a", a, q.length, "p");
  const end = asPoint("b", b, q.length, "p");
  // biome-ignore format: a point to a line
  return engine.instance.distance(
    q.length,
    q[0], q[1], q[2] ?? 0,
    start[0], start[1], start[2] ?? 0,
    end[0], end[1], end[2] ?? 0,
  );
}

/** Whether the exact distance from p to the segment from a to b is at most the radius. */
export function within(p: Point, a: Point, b: Point, radius: number): boolean {
  const q = asPoint("p", p);
  const start = asPoint("a", a, q.length, "p");
  const end = asPoint("b", b, q.length, "p");
  // biome-ignore format: a point to a line
  return engine.instance.within(
    q.length,
    q[0], q[1], q[2] ?? 0,
    start[0], start[1], start[2] ?? 0,
    end[0], end[1], end[2] ?? 0,
    asRadius(radius),
  );
}

/** Projects p onto the segment from a to b. */
export function project(p: Point, a: Point, b: Point): Projection {
  const numbers = inARow("pab", [p, a, b]);
  const found = engine.instance.project(numbers) as Float64Array;
  const dimensions = numbers.length / 3;
  const closest = pointAt(found, 3, dimensions);
  const projection = { region: REGIONS[found[0]], t: found[1], closest, distance: found[2] };
  // The point is a first segment of no length.
  const ends = (): Float64Array => Float64Array.of(...numbers.subarray(0, dimensions), ...numbers);
  return onRequest(projection, "offset", () => pointAt(details(ends()), 2, dimensions));
}

/** Adds a property that costs nothing until it is read. Copying or comparing the result leaves it out. */
function onRequest<Result, Name extends string, Value>(
  result: Result,
  name: Name,
  get: () => Value,
): Result & Record<Name, Value> {
  return Object.defineProperty(result, name, { get }) as Result & Record<Name, Value>;
}

/** The t on each of two segments, and then the offset. */
function details(ends: Float64Array): Float64Array {
  return engine.instance.pair_details(ends) as Float64Array;
}

/** The correctly rounded distance between the segments from a to b and from c to d. */
export function segmentDistance(a: Point, b: Point, c: Point, d: Point): number {
  return engine.instance.segment_distance(inARow("abcd", [a, b, c, d]));
}

/** The closest points of the segments from a to b and from c to d, as for the contact of two capsules. */
export function closestPair(a: Point, b: Point, c: Point, d: Point): ClosestPair {
  const numbers = inARow("abcd", [a, b, c, d]);
  const found = engine.instance.closest_pair(numbers) as Float64Array;
  const dimensions = numbers.length / 4;
  const [onFirst, onSecond] = [pointAt(found, 1, dimensions), pointAt(found, 1 + dimensions, dimensions)];
  const pair = onRequest({ onFirst, onSecond, distance: found[0] }, "offset", () =>
    pointAt(details(numbers), 2, dimensions),
  );
  return onRequest(pair, "t", () => pointAt(details(numbers), 0, 2) as [number, number]);
}

/**
 * How the 2D segments from a to b and from c to d meet, exactly. It gives a word, and every word is truthy.
 * They are "touching" if their one common point is an end, and "overlapping" if they share a stretch.
 */
export function intersection(a: Point, b: Point, c: Point, d: Point): (typeof INTERSECTIONS)[number] {
  asPoint("a", a, 2, "an intersection");
  return INTERSECTIONS[engine.instance.intersection(inARow("abcd", [a, b, c, d])) as number];
}

/** Which way three 2D points turn, exactly, with y pointing up: 1 for left, -1 for right, and 0 if in line. */
export function orientation(a: Point, b: Point, c: Point): -1 | 0 | 1 {
  asPoint("a", a, 2, "an orientation");
  return engine.instance.orientation(inARow("abc", [a, b, c])) as -1 | 0 | 1;
}

/** The nearest segment of a polyline, where segment i joins vertices i and i + 1. It closes no ring. */
export function polylineDistance(p: Point, vertices: readonly Point[]): Nearest {
  const q = asPoint("p", p);
  const numbers = joined(asPoints("vertices", vertices, q.length, "p"));
  return nearestAt(engine.instance.polyline_distance(joined([q]), numbers) as Float64Array, 0, q.length);
}

/** The correctly rounded distance from p to the nearest ring of a polygon. It is negative inside. */
export function signedDistance(p: Point, rings: Rings): number {
  return engine.instance.signed_distance(...polygonQuery(p, rings)) as number;
}

/** Where p is in a polygon, exactly. It gives a word, and every word is truthy. */
export function locateInPolygon(p: Point, rings: Rings): (typeof LOCATIONS)[number] {
  return LOCATIONS[engine.instance.point_in_polygon(...polygonQuery(p, rings)) as number];
}

function polygonQuery(p: Point, rings: Rings): [number, number, Float64Array, Uint32Array] {
  const q = asPoint("p", p, 2, "a polygon");
  if (
    !Array.isArray(rings) ||
    rings.length === 0 ||
    typeof rings[0]?.[0] === "number" ||
    rings[0]?.x !== undefined
  ) {
    throw refusal("rings", "an array of rings, such as [outline]", rings);
  }
  const lists = Array.from(rings, (ring, i) => asPoints(`rings[${i}]`, ring, 2, "a polygon"));
  const counts = Uint32Array.from(lists, (ring) => ring.length);
  return [q[0], q[1], joined(lists.flat()), counts];
}
