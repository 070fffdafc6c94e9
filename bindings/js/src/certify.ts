// Judges a claimed distance.

import { asChoice, asCount, asFinite, refusal, requireOptions } from "./arguments.js";
import { engine } from "./engines/validate.js";
import type { Point } from "./points.js";
import { inARow } from "./points.js";

/**
 * What separates close from wrong. Meeting any one limit is enough. With none, it is a relative 2⁻²⁶, or
 * 2⁻¹² for "f32".
 */
export interface Tolerance {
  /** Steps from the correctly rounded result. */
  maxUlps?: number;
  /** A share of the true distance. */
  maxRel?: number;
  /** A distance. */
  maxAbs?: number;
}

/** How a claim is judged. */
export interface CertifyOptions extends Tolerance {
  /** The type that the claim was computed in. The default is "f64". */
  type?: "f64" | "f32";
}

/** The judgement of a claim. */
export interface Certificate {
  /** Whether the claim isn't wrong. */
  passed: boolean;
  /** A correct claim is the correctly rounded distance, and a close one meets the tolerance. */
  verdict: "correct" | "close" | "wrong";
  /** The likely cause of an error, such as "cancellation". */
  cause: string | undefined;
  /** The correctly rounded distance, in the claim's type. */
  distance: number;
  /** The two adjacent floats that enclose the true distance. They are equal if it is a float. */
  enclosure: [low: number, high: number];
  /** A rigorous upper bound on the claim's error. */
  errorBound: number;
  /** The steps from the claim to `distance`, rounded if over 2⁵³. It is infinite for a NaN or negative claim. */
  ulps: number;
  /** The judgement in words. */
  message: string;
}

export const CERTIFY_OPTIONS = ["type", "maxUlps", "maxRel", "maxAbs"];

export function asTolerance({ maxUlps, maxRel, maxAbs }: Tolerance): Tolerance {
  return {
    maxUlps: maxUlps === undefined ? undefined : asCount("maxUlps", maxUlps),
    maxRel: maxRel === undefined ? undefined : asFinite("maxRel", maxRel),
    maxAbs: maxAbs === undefined ? undefined : asFinite("maxAbs", maxAbs),
  };
}

export function isSingle({ type = "f64" }: CertifyOptions): boolean {
  return asChoice("type", type, ["f64", "f32"]) === "f32";
}

/** Judges a claim as the distance from p to the segment from a to b. */
export function certify(
  p: Point,
  a: Point,
  b: Point,
  claim: number,
  options: CertifyOptions = {},
): Certificate {
  const numbers = inARow("pab", [p, a, b]);
  requireOptions(options, CERTIFY_OPTIONS);
  if (typeof claim !== "number") throw refusal("claim", "a number", claim);
  if (isSingle(options) && !Object.is(Math.fround(claim), claim)) {
    throw refusal("claim", 'a number that the type "f32" holds', claim);
  }
  return engine.instance.certify(numbers, claim, isSingle(options), asTolerance(options));
}
