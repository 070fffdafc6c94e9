// Moves a disc until it hits a segment.

import { asFinite, refusal } from "./arguments.js";
import { engine } from "./engines/index.js";
import type { Coordinates, Point } from "./points.js";
import { inARow, pointAt } from "./points.js";

/** Where a moving disc, sphere or ray first hits a segment. */
export interface Hit {
  /** When the hit begins, from 0 at the start of the move to 1 at its end, correctly rounded. */
  t: number;
  /** The point of the segment that is touched. */
  contact: Coordinates;
  /** The unit vector from there to the centre. For a ray it is normal to the segment. */
  normal: Coordinates;
  /** Where to put the disc. The straight move to here is exactly no hit. */
  stop: Coordinates;
  /** The segment's number in an index. Otherwise it is 0. */
  index: number;
}

/**
 * Moves a disc from p to q, and finds when its distance from the segment from a to b falls below the radius.
 *
 * That is decided exactly, so grazing, sliding along and leaving are no hits. A radius of 0 casts a ray.
 */
export function cast(p: Point, q: Point, a: Point, b: Point, radius: number): Hit | undefined {
  return asHit(engine.instance.cast(inARow("pqab", [p, q, a, b]), asDiscRadius(radius)));
}

export function asDiscRadius(value: unknown): number {
  const radius = asFinite("radius", value);
  if (radius < 0) throw refusal("radius", "0 or more", radius);
  return radius;
}

export function asHit(found: Float64Array | undefined): Hit | undefined {
  if (found === undefined) return undefined;
  const dimensions = (found.length - 2) / 3;
  const [contact, normal, stop] = [0, 1, 2].map((i) => pointAt(found, 2 + i * dimensions, dimensions));
  return { t: found[1], contact, normal, stop, index: found[0] };
}
