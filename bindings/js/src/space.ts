// Questions about a level's open space.

import { refusal } from "./arguments.js";
import { engine } from "./engines/validate.js";
import type { Measurement, Route } from "./level-data.js";
import type { Level, Settings } from "./level-input.js";
import { asInput } from "./level-input.js";
import type { Point } from "./points.js";
import { asPoint } from "./points.js";
import type { Build } from "./resident.js";
import { Resident } from "./resident.js";

type Module = typeof engine.instance;
type Native = InstanceType<Module["Space"]>;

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

function agentRadius(radius: number): number {
  if (!Number.isFinite(radius) || radius < 0) throw refusal("radius", "a finite number of 0 or more", radius);
  return radius;
}

/** A space moves by being built again from its level. */
function resident(owner: Space, input: ReturnType<typeof asInput>): Resident<Module, Native> {
  const build: Build<Module, Native> = ({ Space }) => new Space(...input);
  return new Resident(owner, engine, { size: (space) => space.wall_count(), pack: () => build }, build);
}

/** The floors of a level less its solids, built once for many questions. Each answer is exact or correctly rounded. */
export class Space {
  /** What was skipped or may have been misread, and the layers that have no role. */
  readonly warnings: string[];
  readonly #resident: Resident<Module, Native>;
  #walls: Wall[] | undefined;

  /** Takes a level and its settings as `check` does. */
  constructor(level: Level, settings: Settings = {}) {
    this.#resident = resident(this, asInput(level, settings));
    this.warnings = this.#native.warnings();
  }

  get #native(): Native {
    return this.#resident.of(this);
  }

  /** Frees its memory now, in place of the garbage collector. It can't be asked afterwards. */
  dispose(): void {
    this.#resident.drop();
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
    return this.#native.fits(...planar("p", p), agentRadius(radius));
  }

  /**
   * A number that is equal for just those places between which a disc of the radius can move. With no radius, the
   * numbers count from 0. There is none where the disc doesn't fit, or on a wall.
   */
  region(p: Point, radius = 0): number | undefined {
    return this.#native.region(...planar("p", p), agentRadius(radius));
  }

  /**
   * A route for a disc from a to b that is about as short as any, if one can be certified. One can if the widest radius
   * exceeds the radius by a thousandth, and among tiles at half a tile.
   */
  route(a: Point, b: Point, radius = 0): Route | undefined {
    const numbers = this.#native.route(...planar("a", a), ...planar("b", b), agentRadius(radius));
    if (!numbers) return undefined;
    const point = (_: unknown, i: number): [number, number] => [numbers[2 * i + 1], numbers[2 * i + 2]];
    return { points: Array.from({ length: (numbers.length - 1) / 2 }, point), length: numbers[0] };
  }

  /** The bottlenecks on the widest way that are too narrow for a disc, in order. It is undefined if there is no way at all. */
  chokepoints(a: Point, b: Point, radius: number): Measurement[] | undefined {
    const json = this.#native.chokepoints(...planar("a", a), ...planar("b", b), agentRadius(radius));
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** The greatest radius of a disc that can move from a to b, or 0 if there is no way. */
  widestRadius(a: Point, b: Point): number {
    return this.#native.widest_radius(...planar("a", a), ...planar("b", b));
  }
}
