// Points on their way in and out.

import { asFinite, isList, refusal } from "./arguments.js";

/** Two or three numbers: an array, a typed array, or an object with `x`, `y` and perhaps `z`. */
export type Point = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** A point in a result, with as many coordinates as the query had. */
export type Coordinates = [x: number, y: number, z?: number] & number[];

/** The nearest of several segments. Ties go to the lowest number. */
export interface Nearest {
  /** The segment's number. */
  index: number;
  /** The correctly rounded distance to it. */
  distance: number;
  /** Its closest point. */
  closest: Coordinates;
}

function fault(name: string, value: unknown): Error {
  if (isList(value) && (value.length === 2 || value.length === 3)) {
    for (let axis = 0; axis < value.length; axis++) asFinite(`${name}[${axis}]`, value[axis]);
  } else if (typeof value === "object" && value !== null && "x" in value) {
    for (const axis of ["x", "y", "z"]) asFinite(`${name}.${axis}`, Reflect.get(value, axis));
  }
  return refusal(name, "2 or 3 numbers, or an object with x and y", value);
}

function coordinatesOf(value: unknown): ArrayLike<unknown> | undefined {
  if (isList(value)) return value;
  if (typeof value !== "object" || value === null) return undefined;
  const { x, y, z } = value as Record<string, unknown>;
  return z === undefined ? [x, y] : [x, y, z];
}

/**
 * A point's finite coordinates. With `dimensions`, it must have as many as its `owner` has. An item of
 * a list gives its `position`, so that its name is only made for an error.
 */
export function asPoint(
  name: string,
  value: unknown,
  dimensions?: number,
  owner?: string,
  position?: number,
): Coordinates {
  const point = coordinatesOf(value);
  const isSound =
    point !== undefined &&
    Number.isFinite(point[0]) &&
    Number.isFinite(point[1]) &&
    (point.length === 2 || (point.length === 3 && Number.isFinite(point[2])));
  if (isSound && (dimensions === undefined || point.length === dimensions)) return point as Coordinates;
  const place = position === undefined ? name : `${name}[${position}]`;
  throw isSound
    ? new TypeError(`${place} is ${point.length}D, but ${owner} is ${dimensions}D`)
    : fault(place, value);
}

/** The x of a 2D point, and NaN for anything else. Unlike `asPoint` it makes no array. */
export function planarX(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number.NaN;
  if (isList(value)) return value.length === 2 ? numberOrNaN(value[0]) : Number.NaN;
  const point = value as Record<string, unknown>;
  return point.z === undefined ? numberOrNaN(point.x) : Number.NaN;
}

/** The y that goes with `planarX`. */
export function planarY(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number.NaN;
  return numberOrNaN(isList(value) ? value[1] : (value as Record<string, unknown>).y);
}

function numberOrNaN(value: unknown): number {
  return typeof value === "number" ? value : Number.NaN;
}

/** The coordinates of some points in a row. Each letter of `names` names one, and they must be alike. */
export function inARow(names: string, points: readonly unknown[]): Float64Array {
  const owner = names.charAt(0);
  const dimensions = asPoint(owner, points[0]).length;
  return joined(points.map((point, i) => asPoint(names.charAt(i), point, dimensions, owner)));
}

/** The points of a list, each of so many dimensions. It needs some, since all would look clear of none. */
export function asPoints(name: string, list: unknown, dimensions: number, owner: string): Coordinates[] {
  if (!Array.isArray(list) || list.length === 0) throw refusal(name, "an array of one or more points", list);
  return Array.from(list, (point, position) => asPoint(name, point, dimensions, owner, position));
}

/** The coordinates of points that are alike, in a row. */
export function joined(points: readonly Coordinates[]): Float64Array {
  const numbers = new Float64Array(points.length * (points[0]?.length ?? 0));
  let next = 0;
  for (const point of points) {
    for (let axis = 0; axis < point.length; axis++) numbers[next++] = point[axis];
  }
  return numbers;
}

export function pointAt(numbers: ArrayLike<number>, start: number, dimensions: number): Coordinates {
  const [x, y] = [numbers[start], numbers[start + 1]];
  return dimensions === 2 ? [x, y] : [x, y, numbers[start + 2]];
}

export function nearestAt(numbers: Float64Array, start: number, dimensions: number): Nearest {
  return {
    index: numbers[start],
    distance: numbers[start + 1],
    closest: pointAt(numbers, start + 2, dimensions),
  };
}
