// Nearest and within-radius queries over many segments.

import { asCount, asDimensions, asRadius, refusal, requireOptions } from "./arguments.js";
import type { Hit } from "./casts.js";
import { asDiscRadius, asHit } from "./casts.js";
import { engine } from "./engines/index.js";
import type { Coordinates, Nearest, Point } from "./points.js";
import { asPoint, joined, nearestAt, pointAt } from "./points.js";
import type { Build, Mover } from "./resident.js";
import { Resident } from "./resident.js";

type Module = typeof engine.instance;
type Native = InstanceType<Module["Index"]>;
type Ends = [a: Coordinates, b: Coordinates];

const OWNER = "the index";

/** The segments whose numbers are `removed` only hold those places. */
function builder(
  dimensions: number,
  ends: Float64Array,
  removed: Iterable<number> = [],
): Build<Module, Native> {
  return ({ Index }) => {
    const index = new Index(dimensions, ends);
    for (const number of removed) index.remove(number);
    return index;
  };
}

const MOVER: Mover<Module, Native> = {
  size: (index) => index.next_number(),
  pack: (index) => builder(index.dimensions(), index.all_ends(), index.removed_numbers()),
};

/** WebAssembly takes a count in 32 bits, and no index has this many segments. */
function in32Bits(name: string, count: number): number {
  return Math.min(asCount(name, count), 2 ** 32 - 1);
}

/**
 * Segments that answer queries exactly. They are numbered in the order given, and keep their numbers.
 *
 * A query is a point p, or with `to` the segment from p to that point. Ties go to the lowest number.
 */
export class Index {
  /** The number of coordinates of each point. */
  readonly dimensions: 2 | 3;
  readonly #resident: Resident<Module, Native>;

  /** Indexes some segments, each a pair of points. With none it starts empty, in 2D unless told. */
  constructor(segments?: Iterable<readonly Point[]>, options: { dimensions?: 2 | 3 } = {}) {
    requireOptions(options, ["dimensions"]);
    if (segments !== undefined && typeof segments?.[Symbol.iterator] !== "function") {
      throw refusal("segments", "an array of pairs of points", segments);
    }
    let dimensions = options.dimensions === undefined ? undefined : asDimensions(options.dimensions);
    const points: Coordinates[] = [];
    for (const ends of segments ?? []) {
      const name = `segments[${points.length / 2}]`;
      if (!Array.isArray(ends) || ends.length !== 2) throw refusal(name, "a pair of points", ends);
      const a = asPoint(name, ends[0], dimensions, OWNER, 0);
      dimensions = a.length as 2 | 3;
      points.push(a, asPoint(name, ends[1], dimensions, OWNER, 1));
    }
    if (segments !== undefined && points.length === 0) {
      throw new RangeError("segments is empty; to start with none on purpose, call new Index()");
    }
    this.dimensions = dimensions ?? 2;
    this.#resident = new Resident(this, engine, MOVER, builder(this.dimensions, joined(points)));
  }

  get #native(): Native {
    return this.#resident.of(this);
  }

  /** Frees its memory now, in place of the garbage collector. It can't be used afterwards. */
  dispose(): void {
    this.#resident.drop();
  }

  /** How many segments there are. */
  get size(): number {
    return this.#native.size();
  }

  /** The ends of a segment, if there is one with this number. */
  get(number: number): Ends | undefined {
    return this.#ends(this.#native.get(in32Bits("number", number)));
  }

  /** Each segment's number and ends, in rising order. */
  *[Symbol.iterator](): IterableIterator<[number: number, ends: Ends]> {
    for (const number of this.#native.numbers()) {
      const ends = this.get(number);
      if (ends) yield [number, ends];
    }
  }

  /** Adds a segment in amortised O(log² n) time, and gives its number. */
  insert(a: Point, b: Point): number {
    const ends = joined([this.#point("a", a), this.#point("b", b)]);
    const number = engine.run(() => this.#native.insert(ends));
    this.#resident.resize();
    return number;
  }

  /** Takes out a segment and gives its ends, if there is one. Its number is never given again. */
  remove(number: number): Ends | undefined {
    return this.#ends(this.#native.remove(in32Bits("number", number)));
  }

  /** The segment that is nearest to a query. It throws if the index is empty. */
  nearest(p: Point, to: Point = p): Nearest {
    return nearestAt(this.#native.nearest(this.#query(p, to)), 0, this.dimensions);
  }

  /** The k segments that are nearest to a point, in order, or all if there are fewer. */
  kNearest(p: Point, k: number): Nearest[] {
    const found = this.#native.k_nearest(joined([this.#point("p", p)]), in32Bits("k", k));
    const size = 2 + this.dimensions;
    return Array.from({ length: found.length / size }, (_, i) => nearestAt(found, i * size, this.dimensions));
  }

  /** The numbers of the segments that are at most the radius from a query, in rising order. */
  within(p: Point, radius: number, to: Point = p): number[] {
    return Array.from(this.#native.within(this.#query(p, to), asRadius(radius)));
  }

  /** Whether any segment is at most the radius from a query. */
  anyWithin(p: Point, radius: number, to: Point = p): boolean {
    return this.#native.any_within(this.#query(p, to), asRadius(radius));
  }

  /** The first hit of a disc that moves from p to q, as `cast` finds it. Its stop is clear of every segment. */
  cast(p: Point, q: Point, radius: number): Hit | undefined {
    return asHit(this.#native.cast(this.#query(p, q, "q"), asDiscRadius(radius)));
  }

  /**
   * Moves a disc from p towards q, sliding along the segments that it hits, and gives where it ends. A disc that
   * starts clear never overlaps a segment or passes through one.
   */
  slide(p: Point, q: Point, radius: number): Coordinates {
    return pointAt(this.#native.slide(this.#query(p, q, "q"), asDiscRadius(radius)), 0, this.dimensions);
  }

  #point(name: string, point: Point): Coordinates {
    return asPoint(name, point, this.dimensions, OWNER);
  }

  #query(p: Point, end: Point, endName = "to"): Float64Array {
    return joined([this.#point("p", p), this.#point(endName, end)]);
  }

  #ends(numbers: Float64Array | undefined): Ends | undefined {
    return (
      numbers && [pointAt(numbers, 0, this.dimensions), pointAt(numbers, this.dimensions, this.dimensions)]
    );
  }
}
