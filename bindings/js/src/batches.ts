// Many queries at once, in SIMD.

import { asDimensions, asRadius, refusal } from "./arguments.js";
import { engine } from "./engines/measure.js";

/** Queries are copied in chunks that stay in the cache. */
const CAPACITY = 1024;

type Floats = Float64Array | Float32Array;
type Results = Floats | Uint8Array;
type NativeChunk = InstanceType<typeof engine.instance.Chunk>;

interface Views {
  points: Floats;
  segments: Floats;
  distances: Floats;
  areWithin: Uint8Array;
}

/** Room for a chunk in WebAssembly's memory, which is kept for the next batch. */
class Chunk {
  readonly native: NativeChunk;
  readonly #memory: WebAssembly.Memory;
  #views: Views | undefined;

  constructor(
    readonly dimensions: 2 | 3,
    readonly Type: new (buffer: ArrayBuffer, start: number, length: number) => Floats,
  ) {
    this.native = new engine.instance.Chunk(dimensions, Type === Float32Array, CAPACITY);
    this.#memory = engine.instance.memory;
  }

  /** Ask again after each native call: when the memory grows, the old views become empty. */
  get views(): Views {
    if (this.#views?.points.length) return this.#views;
    const addresses = this.native.addresses();
    const { buffer } = this.#memory;
    this.#views = {
      points: new this.Type(buffer, addresses[0], CAPACITY * this.dimensions),
      segments: new this.Type(buffer, addresses[1], CAPACITY * 2 * this.dimensions),
      distances: new this.Type(buffer, addresses[2], CAPACITY),
      areWithin: new Uint8Array(buffer, addresses[3], CAPACITY),
    };
    return this.#views;
  }
}

const chunks: Chunk[] = [];

function chunkFor(dimensions: 2 | 3, isSingle: boolean): Chunk {
  const slot = 2 * asDimensions(dimensions) + Number(isSingle);
  chunks[slot] ??= new Chunk(dimensions, isSingle ? Float32Array : Float64Array);
  return chunks[slot];
}

/**
 * The correctly rounded distance from each point to the segment at the same position.
 *
 * Each array holds coordinates in a row, and a segment is its start and then its end. A single point or
 * segment pairs with all of the other. The results go to `out` if it is given. Otherwise they are a
 * `Float32Array` if both arrays are.
 */
export function distances(
  points: Float32Array,
  segments: Float32Array,
  dimensions: 2 | 3,
  out?: Float32Array,
): Float32Array;
export function distances(
  points: Floats,
  segments: Floats,
  dimensions: 2 | 3,
  out?: Float64Array,
): Float64Array;
export function distances(points: Floats, segments: Floats, dimensions: 2 | 3, out?: Floats): Floats {
  const isSingle =
    isOfType(points, "Float32Array") && isOfType(segments, "Float32Array") && !isOfType(out, "Float64Array");
  const chunk = chunkFor(dimensions, isSingle);
  const measure = (count: number): Floats | false => chunk.native.distances(count) && chunk.views.distances;
  return run(chunk, points, segments, isSingle ? Float32Array : Float64Array, out, measure) as Floats;
}

/** 1 for each query whose exact distance is at most the radius, and 0 for the rest. See `distances`. */
export function withinEach(
  points: Floats,
  segments: Floats,
  radius: number,
  dimensions: 2 | 3,
  out?: Uint8Array,
): Uint8Array {
  asRadius(radius);
  const chunk = chunkFor(dimensions, false);
  const measure = (count: number): Uint8Array | false =>
    chunk.native.within_each(count, radius) && chunk.views.areWithin;
  return run(chunk, points, segments, Uint8Array, out, measure) as Uint8Array;
}

/** Unlike `instanceof`, this holds across realms, such as those of test runners and frames. */
function isOfType(value: unknown, type: string): boolean {
  return ArrayBuffer.isView(value) && (value as Results)[Symbol.toStringTag] === type;
}

/** How many points or segments an array holds, at `size` numbers each. */
function countOf(name: string, numbers: Floats, size: number): number {
  if (!isOfType(numbers, "Float64Array") && !isOfType(numbers, "Float32Array")) {
    throw refusal(name, "a Float64Array or Float32Array", numbers);
  }
  if (numbers.length % size !== 0) {
    throw new RangeError(`${name} has ${numbers.length} numbers, which is no multiple of ${size}`);
  }
  return numbers.length / size;
}

/** `measure` gives the results of the chunk's first queries, or false if one wasn't finite. */
function run(
  chunk: Chunk,
  points: Floats,
  segments: Floats,
  Type: new (length: number) => Results,
  out: Results | undefined,
  measure: (count: number) => Results | false,
): Results {
  const pointCount = countOf("points", points, chunk.dimensions);
  const segmentCount = countOf("segments", segments, 2 * chunk.dimensions);
  if (pointCount !== segmentCount && pointCount !== 1 && segmentCount !== 1) {
    throw new RangeError(
      `there are ${pointCount} points and ${segmentCount} segments; they must be as many, or one must be single`,
    );
  }
  const count = pointCount === 1 ? segmentCount : pointCount;
  if (out !== undefined && !(isOfType(out, Type.name) && out.length === count)) {
    throw refusal("out", `a ${Type.name} of ${count}`, out);
  }

  // A result mustn't replace a query that is still to be read.
  const mayOverlap = out?.buffer === points.buffer || out?.buffer === segments.buffer;
  const results = out === undefined || mayOverlap ? new Type(count) : out;
  for (let start = 0; start < count; start += CAPACITY) {
    const end = Math.min(start + CAPACITY, count);
    load(chunk.views.points, points, start, end);
    load(chunk.views.segments, segments, start, end);
    const found = measure(end - start);
    if (!found) throw nonFinite("points", points) ?? nonFinite("segments", segments);
    results.set(end - start < CAPACITY ? found.subarray(0, end - start) : found, start);
  }
  if (mayOverlap) out?.set(results);
  return out ?? results;
}

/** Copies some points or segments to a chunk. A single one is repeated for the first, and stays there. */
function load(room: Floats, numbers: Floats, start: number, end: number): void {
  const size = room.length / CAPACITY;
  if (numbers.length > size) {
    room.set(numbers.subarray(start * size, end * size));
  } else if (start === 0) {
    room.set(numbers);
    for (let filled = size; filled < end * size; filled *= 2) room.copyWithin(filled, 0, filled);
  }
}

function nonFinite(name: string, numbers: Floats): Error | undefined {
  const position = numbers.findIndex((number) => !Number.isFinite(number));
  return position < 0 ? undefined : refusal(`${name}[${position}]`, "a finite number", numbers[position]);
}
