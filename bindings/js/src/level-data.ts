// The JSON of `segdist check`. Its fields have the same names everywhere.

/** A point of a shape. */
export interface Place {
  layer: string;
  id: string;
  point: number[];
  /** In a feature of several shapes, which one, from 0. */
  part?: number;
  /** On a grid or a tile, its column and row, from 0. */
  cell?: [column: number, row: number];
}

/** A correctly rounded distance, and the places that it lies between. */
export interface Measurement {
  distance: number;
  from: Place;
  to: Place;
}

/** A certified polyline: every leg is at least the radius from every wall, and touches none. */
export interface Route {
  points: [x: number, y: number][];
  length: number;
}

/** One thing that a rule found. */
export interface Finding extends Measurement {
  rule: string;
  /** The way in which the rule is broken, such as "bottleneck" or "sealed". */
  cause: string;
  severity: "error" | "warning";
  message: string;
  threshold: number | null;
  within_rounding: boolean;
  /** The goal that can't be reached. */
  goal?: Place;
  /** The area of a pocket. */
  area?: number;
  /** The thinnest barrier before a sealed goal or a pocket. */
  barrier?: Measurement;
  /** Each bottleneck on the widest way that is too narrow, from the start on. A distance is a whole width. */
  chokepoints?: Measurement[];
  /** Whether the baseline accepted it. */
  accepted?: boolean;
}

/** A level is undecided if no rule found an error, but there are doubts. */
export type LevelVerdict = "passed" | "failed" | "undecided";

/** What a pass would rest on. */
export type DoubtKind = "unnamed" | "outside" | "crack" | "unread" | "height";

/** Something that was guessed or not read, and that could turn a pass into a failure. */
export interface Doubt {
  kind: DoubtKind;
  /** It names the cause, and ends in the setting that settles it. */
  message: string;
  /** Present if the setting `allow` names its kind, so that it fails nothing. */
  allowed?: true;
}

/** A level's entry in the report. */
export interface LevelData {
  file: string;
  passed: boolean;
  verdict: LevelVerdict;
  doubts: Doubt[];
  layers: { name: string; role: string | null; shapes: number }[];
  vertices: number;
  edges: number;
  zero_length_edges: number;
  contacts: number | null;
  minimum_clearance: Measurement | null;
  counts: Record<string, number>;
  not_run: string[];
  warnings: string[];
  notes: string[];
  assumed_open: string[];
  findings: Finding[];
  accepted?: number;
  reach?: { start: Place; goals: (Place & { widest_radius: number; route?: Route | null })[] };
  doors?: { door: string; key: string; opened: boolean; opened_by?: string; cause?: string }[];
  regions?: number;
  welded?: number;
}

const LENGTHS = ["distance", "widest_radius", "area", "length"];

/** Reads a report of one level. JSON has a length that overflows as the text "inf". */
export function parsedLevel(report: string): LevelData {
  const revive = (key: string, value: unknown): unknown =>
    value === "inf" && LENGTHS.includes(key) ? Infinity : value;
  return JSON.parse(report, report.includes('"inf"') ? revive : undefined).files[0];
}

/** A report as JSON holds it. */
export function storable(report: unknown): unknown {
  const spell = (_: string, value: unknown): unknown => (value === Infinity ? "inf" : value);
  return JSON.parse(JSON.stringify(report, spell));
}
