// Questions about a level's open space.

import { refusal } from "./arguments.js";
import { engine } from "./engines/validate.js";
import type { Level, Settings } from "./level-input.js";
import { asInput } from "./level-input.js";
import type { Point } from "./points.js";
import { asPoint } from "./points.js";

/** A wall's rounded ends, and the shape that it comes from. A post's ends are the same. */
export interface Wall {
  a: [x: number, y: number];
  b: [x: number, y: number];
  layer: string;
  id: string;
}

function planar(name: string, point: Point): [x: number, y: number] {
  const coordinates = asPoint(name, point, 2, "the space");
  return [coordinates[0], coordinates[1]];
}

/** The floors of a level less its solids, built once for many questions. Each answer is exact or correctly rounded. */
export class Space {
  /** What was skipped or may have been misread, and the layers that have no role. */
  readonly warnings: string[];
  readonly #native: InstanceType<typeof engine.instance.Space>;
  #walls: Wall[] | undefined;

  /** Takes a level and its settings as `check` does. */
  constructor(level: Level, settings: Settings = {}) {
    const input = asInput(level, settings);
    this.#native = engine.run(({ Space }) => new Space(...input));
    this.warnings = this.#native.warnings();
  }

  /** The boundary of open space, and the lines and points of solid layers that stand in it. */
  get walls(): Wall[] {
    this.#walls ??= engine.run((): Wall[] => this.#native.walls());
    return this.#walls;
  }

  /** The distance to the nearest wall, which is negative outside open space. */
  clearance(p: Point): number {
    return this.#native.clearance(...planar("p", p));
  }

  /** Whether the disc lies in open space. It may touch walls. */
  fits(p: Point, radius: number): boolean {
    if (!Number.isFinite(radius) || radius < 0)
      throw refusal("radius", "a finite number of 0 or more", radius);
    return this.#native.fits(...planar("p", p), radius);
  }

  /** The number of the connected part of open space that a point is in, from 0. There is none on a wall or outside. */
  region(p: Point): number | undefined {
    return this.#native.region(...planar("p", p));
  }

  /** The greatest radius of a disc that can move from a to b, or 0 if there is no way. */
  widestRadius(a: Point, b: Point): number {
    return this.#native.widest_radius(...planar("a", a), ...planar("b", b));
  }
}
