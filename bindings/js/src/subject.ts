// Calls an audited function with the types that it expects, and reads its answers.

import { described, isList } from "./arguments.js";
import { pointAt } from "./points.js";

export const COMPUTES = [
  "distance",
  "squared",
  "closest",
  "within",
  "segments",
  "closest-pair",
  "intersects",
  "cast",
] as const;
export type Computes = (typeof COMPUTES)[number];

// biome-ignore lint/suspicious/noExplicitAny: the function has its own type of point.
export type AnyFunction = (...args: any[]) => unknown;

export class Subject {
  /** The first exception that counted as a wrong answer. */
  firstException: string | undefined;
  /** Whether any answer was other than NaN. */
  hasGivenANumber = false;
  /** Why the audit had to stop. */
  failure: Error | undefined;

  constructor(
    readonly audited: AnyFunction,
    readonly computes: Computes,
    readonly dimensions: 2 | 3,
    readonly takesObjects: boolean,
  ) {}

  get name(): string {
    return String(this.audited.name) || "function";
  }

  argumentsOf(coordinates: ArrayLike<number>, radius: number | undefined): unknown[] {
    const points = Array.from({ length: coordinates.length / this.dimensions }, (_, i) => {
      const point = pointAt(coordinates, i * this.dimensions, this.dimensions);
      const [x, y, z] = point;
      if (!this.takesObjects) return point;
      return z === undefined ? { x, y } : { x, y, z };
    });
    return radius === undefined ? points : [...points, radius];
  }

  /** The numbers of the answer, or nothing to stop the audit. No exception may pass through WebAssembly. */
  answer(coordinates: Float64Array, radius: number | undefined): Float64Array | undefined {
    // The function may change its arguments, so a message gets new ones.
    const call = (): string =>
      `${this.name}(${JSON.stringify(this.argumentsOf(coordinates, radius)).slice(1, -1)})`;
    try {
      const answer = this.audited(...this.argumentsOf(coordinates, radius));
      const numbers = this.#numbersOf(answer);
      this.hasGivenANumber ||=
        numbers?.length === 0 || (numbers?.some((number) => !Number.isNaN(number)) ?? false);
      if (numbers) return Float64Array.from(numbers);
      this.failure = new TypeError(
        `the function must return ${this.#expected()}, but ${call()} gave ${described(answer)}`,
      );
    } catch (error) {
      const text = error instanceof Error ? `${error.name}: ${error.message}` : described(error);
      if (!(error instanceof TypeError || error instanceof ReferenceError)) {
        this.firstException ??= text;
        const points = this.computes === "closest-pair" ? 2 : Number(this.computes === "closest");
        return new Float64Array(points * this.dimensions || 1).fill(Number.NaN);
      }
      this.failure = new Error(`${call()} threw ${text}`, { cause: error });
    }
    return undefined;
  }

  #isTest(): boolean {
    return this.computes === "within" || this.computes === "intersects";
  }

  #expected(): string {
    if (this.#isTest()) return "true or false";
    if (this.computes === "cast") return "a number, or null or undefined for no hit";
    if (this.computes === "closest") return `a ${this.dimensions}D point`;
    return this.computes === "closest-pair" ? `two ${this.dimensions}D points` : "a number";
  }

  #numbersOf(answer: unknown): number[] | undefined {
    if (this.#isTest()) return typeof answer === "boolean" ? [Number(answer)] : undefined;
    if (this.computes === "cast" && (answer === null || answer === undefined)) return [];
    if (this.computes === "closest") return this.#coordinatesOf(answer);
    if (this.computes !== "closest-pair") return typeof answer === "number" ? [answer] : undefined;
    if (!Array.isArray(answer) || answer.length !== 2) return undefined;
    const [first, second] = answer.map((point) => this.#coordinatesOf(point));
    return first && second && [...first, ...second];
  }

  /** Unlike those of an argument, they may be NaN, which is a wrong answer. */
  #coordinatesOf(point: unknown): number[] | undefined {
    const axes = ["x", "y", "z"].slice(0, this.dimensions);
    const numbers = isList(point) ? Array.from(point) : axes.map((axis) => Object(point)[axis]);
    return numbers.length === this.dimensions && numbers.every((x) => typeof x === "number")
      ? numbers
      : undefined;
  }
}
