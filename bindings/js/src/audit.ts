// Audits a JavaScript function against the exact results.

import { asChoice, asCount, asDimensions, asFinite, refusal, requireOptions } from "./arguments.js";
import type { CertifyOptions } from "./certify.js";
import { asTolerance, CERTIFY_OPTIONS, isSingle } from "./certify.js";
import { engine } from "./engines/validate.js";
import { withMethods } from "./methods.js";
import type { AnyFunction, Computes } from "./subject.js";
import { COMPUTES, Subject } from "./subject.js";

/** The queries come from `families` and `exponents`, or from a `world`, or from a `replay`. */
export interface AuditOptions extends CertifyOptions {
  /** What the function gives. The default is "distance". */
  computes?: Computes;
  /** The type of the queries and answers. With "f32", each answer is rounded to it. */
  type?: "f64" | "f32";
  /** The default is 2. */
  dimensions?: 2 | 3;
  /** Whether the function takes points as `{x, y}` objects, and not as arrays. */
  objects?: boolean;
  /** The default is 10,000. */
  cases?: number;
  /** The default is 0. */
  seed?: number;
  /** The input families. The default is all of them. */
  families?: readonly string[];
  /** The binary exponents to scale the families to. */
  exponents?: readonly [lowest: number, highest: number];
  /** The size of a game's world, whose scenes are the queries. */
  world?: number;
  /** The lengths of the world's segments. */
  length?: readonly [shortest: number, longest: number];
  /** How far the world's points are from their segments at most. */
  near?: number;
  /**
   * The text of a query file, such as a report's `queryFile`. The type, function, dimensions and tolerance
   * come from it, unless they are given.
   */
  replay?: string;
}

/** A wrong answer, shrunk to few digits. */
export interface Counterexample {
  /** Calling the function with these gives it again. */
  arguments: unknown[];
  /** Its likely cause, such as "cancellation". */
  cause: string;
  /** The query and the judgement in words. */
  message: string;
}

/** One or two traits, and the cases that they hold of. `below` goes with "short", and `beyond` with "far". */
export interface Pattern {
  traits: string[];
  cases: number;
  wrong: number;
  below: number | undefined;
  beyond: number | undefined;
}

/** What the function gave for its wrong cases, with A subtracted from every point. */
export interface Moved {
  cases: number;
  wrong: number;
  worstError: number;
}

/** What `audit` found. */
export interface AuditReport {
  /** Whether no answer was wrong. */
  passed: boolean;
  /** How many answers had each verdict. */
  counts: { correct: number; close: number; wrong: number };
  /** One for each cause of a wrong answer. */
  counterexamples: Counterexample[];
  /** The counterexamples as a query file, for `replay`. It is empty if there are none. */
  queryFile: string;
  /** In a world, how far from the origin every answer met the tolerance, unless a fault stays at the origin. */
  safeUpTo: number | undefined;
  /** Whether the report says to suspect the formula. */
  formulaAtFault: boolean;
  /** What the wrong answers share, if anything. Where faults mix, the text has a pattern for each. */
  pattern: Pattern | undefined;
  /** The counts for each trait. */
  byTrait: Pattern[];
  /** In a world, whether subtracting A mends the function. */
  moved: Moved | undefined;
  /** The remedies that the report recommends. */
  advice: ("relative" | "f64")[];
  /** A picture of the errors by trait, by distance from the origin, or by family and exponent. */
  svg(): string;
  /** The report as tables. */
  toString(): string;
}

type Audited = Omit<AuditReport, "passed" | "counterexamples" | "svg" | "toString"> & {
  counterexamples: { coordinates: number[]; radius?: number; cause: string; message: string }[];
  tables: string;
  svg: string;
};

const QUERY_OPTIONS = ["cases", "seed", "families", "exponents", "world", "length", "near", "replay"];

/**
 * Runs a function on generated queries, certifies every answer and shrinks the wrong ones.
 *
 * It is called with (p, a, b), with a radius after them for "within", and with (a, b, c, d) for "segments",
 * "closest-pair" and "intersects". For "cast" it is called with (p, q, a, b, radius), and gives t or null. A
 * `TypeError` or `ReferenceError` ends the audit. Any other exception is a wrong answer.
 */
export function audit(audited: AnyFunction, options: AuditOptions = {}): AuditReport {
  if (typeof audited !== "function") throw refusal("the first argument", "a function", audited);
  requireOptions(options, ["computes", "dimensions", "objects", ...QUERY_OPTIONS, ...CERTIFY_OPTIONS]);
  const { queries, doubt, ...recorded } = planReplay(options);
  const { computes = recorded.computes ?? "distance", dimensions = recorded.dimensions ?? 2 } = options;
  const { objects = false, type = recorded.type ?? "f64" } = options;
  const subject = new Subject(
    audited,
    asChoice("computes", computes, COMPUTES),
    asDimensions(dimensions),
    asChoice("objects", objects, [true, false]),
  );
  const settings = JSON.stringify({ computes, ...querySettings(options) });

  const { counterexamples, tables, svg, ...fields }: Audited = engine.run((native) =>
    native.audit(subject, dimensions, isSingle({ type }), settings, asTolerance(options), queries),
  );
  if (subject.failure) throw subject.failure;
  if (doubt && fields.counts.wrong === 0) throw new Error(doubt);
  const notes: string[] = [];
  if (subject.firstException !== undefined) {
    notes.push(
      `An exception counts as NaN. The first was ${engine.instance.printable(subject.firstException)}.`,
    );
  } else if (!subject.hasGivenANumber) {
    const other = objects ? "arrays, leave out" : "{x, y} objects, pass";
    notes.push(`Every answer was NaN. If the function takes ${other} objects: true.`);
  }
  const report = {
    passed: fields.counts.wrong === 0,
    ...fields,
    counterexamples: counterexamples.map(({ coordinates, radius, cause, message }) => ({
      arguments: subject.argumentsOf(coordinates, radius),
      cause,
      message,
    })),
  };
  return withMethods(report, {
    svg: () => svg,
    toString: () => tables + notes.map((note) => `\n${note}\n`).join(""),
  });
}

interface Replay extends Pick<AuditOptions, "computes" | "dimensions" | "type"> {
  queries?: Uint8Array;
  /** Why a pass would prove nothing, if it would. */
  doubt?: string;
}

/** What the file to replay says, if there is one. */
function planReplay(options: AuditOptions): Replay {
  const { replay, type, computes } = options;
  if (replay === undefined) return {};
  if (typeof replay !== "string") throw refusal("replay", "a query file's text", replay);
  if (type !== undefined) asChoice("type", type, ["f64", "f32"]);
  if (computes !== undefined) asChoice("computes", computes, COMPUTES);
  const queries = new TextEncoder().encode(replay);
  const { scalar, ...plan } = engine.run((native) =>
    native.plan_replay(queries, type, computes, asTolerance(options)),
  );
  if (!scalar.startsWith("f")) {
    throw new RangeError(`replay: it was saved as ${scalar}; to read it as floats, pass type: "f64"`);
  }
  return { ...plan, type: scalar, queries };
}

function querySettings({
  cases = 10_000,
  seed = 0,
  families,
  exponents,
  world,
  length,
  near,
}: AuditOptions): object {
  if (
    families !== undefined &&
    !(Array.isArray(families) && families.every((name) => typeof name === "string"))
  ) {
    throw refusal("families", "an array of names", families);
  }
  const exponent = (name: string, value: unknown): number => {
    if (!Number.isInteger(value)) throw refusal(name, "a whole number", value);
    // No float has an exponent beyond these, and Rust takes only 32 bits.
    return Math.min(Math.max(value as number, -9999), 9999);
  };
  return {
    cases: asCount("cases", cases),
    seed: asCount("seed", seed),
    families,
    exponents: asRange("exponents", exponents, exponent),
    world: world === undefined ? undefined : asFinite("world", world),
    length: asRange("length", length, asFinite),
    near: near === undefined ? undefined : asFinite("near", near),
  };
}

function asRange(name: string, range: unknown, asEnd: typeof asFinite): number[] | undefined {
  if (range === undefined) return undefined;
  if (!Array.isArray(range) || range.length !== 2) throw refusal(name, "[least, greatest]", range);
  return [0, 1].map((end) => asEnd(`${name}[${end}]`, range[end]));
}
