// Turns a level and its settings into the bytes and JSON that the library reads.

import { described, isList, isRecord, kindOf, refusal } from "./arguments.js";
import type { LayerShapes } from "./layers.js";
import { areLayers, asGeoJson } from "./layers.js";
import type { DoubtKind, LevelData } from "./level-data.js";
import { storable } from "./level-data.js";
import type { Point } from "./points.js";
import { asPoint } from "./points.js";

/**
 * A file's text or bytes in any format of `segdist check`; parsed GeoJSON, Tiled JSON or LDtk; an array of rows of tiles,
 * each a string or an array, in which each symbol is a layer; or an object that gives the shapes of each layer.
 */
export type Level =
  | string
  | ArrayBuffer
  | Uint8Array
  | readonly ArrayLike<string | number | boolean>[]
  | Record<string, LayerShapes>
  | object;

/** A number stands for its shortest decimal. Text is a decimal too. */
type Length = number | string;
/** A name, a tile's number or a range such as "1..30", or a list of them. */
type Layers = string | number | readonly (string | number)[];

/** The flags of `segdist check`. Their JSON names, such as `min_gap`, work too. */
export interface Settings {
  /** Flags agents nearer than this to a wall, and is the agent's radius for reach. */
  radius?: Length;
  /** Flags goals that the agent can't get to from the start. */
  reach?: boolean;
  /** The start, in world units. It implies reach. */
  startAt?: Point;
  /** One goal or several, in world units. It implies reach. */
  goalAt?: Point | readonly Point[];
  /** Counts a goal or key as reached if the agent's rim gets within this of it. It implies reach. */
  within?: Length;
  /** Gives each goal that is reached a certified route. It implies reach. */
  route?: boolean;
  /** Lets an agent with no radius step between open tiles that share only a corner. */
  diagonal?: boolean;
  /** Ends open space at this rectangle: x0, y0, x1, y1. */
  bounds?: readonly number[];
  /** Lets a level pass in spite of doubts of these kinds. */
  allow?: DoubtKind | readonly DoubtKind[];
  /** Flags pockets: parts of open space that are sealed off from the main one, or too hard for the agent to get into. */
  connected?: boolean;
  /** Ignores pockets of less area. It implies `connected`. */
  minArea?: Length;
  /** Flags vertices nearer than this to an edge that they don't touch, and shorter edges. */
  nearMiss?: Length;
  /** Flags walls that face each other across open space narrower than this. */
  minGap?: Length;
  /** Flags edges that cross. */
  crossings?: boolean;
  /** Flags what breaks once coordinates are stored as f32, or on a grid of this scale. */
  survive?: "f32" | number;
  /** Moves the level by this much before storing it. */
  offset?: Point;
  /** Walls and obstacles. */
  solid?: Layers;
  /** Walkable area. */
  floor?: Layers;
  /** Agents and their paths. */
  agent?: Layers;
  /** Layers that block nothing. */
  open?: Layers;
  /** Treats the layers that have no role as solid. */
  strict?: boolean;
  /** The layer of the start. It implies reach. */
  start?: Layers;
  /** The layers of the goals. It implies reach. */
  goal?: Layers;
  /** Layers that are solid until the agent reaches their keys: "DOOR=KEY", or each door's keys. */
  door?: string | readonly string[] | Readonly<Record<string, Layers>>;
  /** Makes a layer's points discs, and its lines capsules: "LAYER=R", or each layer's radius. */
  thicken?: string | readonly string[] | Readonly<Record<string, Length>>;
  /** Layers that a level may lack, though another setting names them. */
  optional?: Layers;
  /** The only layers to check. */
  layer?: Layers;
  /** The property or column that names each shape's layer. */
  layerKey?: string | readonly string[];
  /** With `layerKey`, the only tile layers to take tiles from. */
  tileLayer?: Layers;
  /** The plane to project a 3D level onto. */
  plane?: "xy" | "xz" | "yz";
  /** With `plane`, the lower and upper height of the one storey to check, as two numbers or as "0..1.8". */
  heights?: readonly number[] | string;
  /** The one level to check of a file that has several: its name, or its number from 1. */
  level?: string | number;
  /** Reads text or a PNG as a grid. An array of rows always is one. */
  tiles?: boolean;
  /** The side of a grid's cell. */
  tileSize?: number;
  /** Reads a maze whose cells' bits, from the lowest, are walls on these sides, such as "NESW". It implies `tiles`. */
  wallBits?: string;
  /** The member of an object that is the grid. It implies `tiles`. */
  member?: string;
  /** The encoding of bytes, such as "windows-1252". */
  encoding?: string;
  /** Maps coordinates to integers first, by multiplying by this and rounding. */
  scale?: number;
  /** How that mapping rounds ties. */
  rounding?: "even" | "away";
  /** Closes cracks first, by joining vertices that are within this of each other. */
  weld?: Length;
  /** The most findings to list. The default is 1,000. */
  maxFindings?: number;
  /** Fails a level on warnings too. */
  denyWarnings?: boolean;
  /** Accepts the findings of an earlier report, of its `data`, or of the command line's parsed JSON for one file. */
  baseline?: { data: LevelData } | LevelData | { version: number; files: readonly object[] };
}

const POINT_SETTINGS = ["startAt", "start_at", "goalAt", "goal_at", "offset"];
const GRID_SETTINGS = ["tiles", "member", "wallBits", "wall_bits"];

export function asInput(level: Level, settings: Settings): [bytes: Uint8Array, settings: string] {
  if (!isRecord(settings)) throw refusal("settings", "an object", settings);
  const members: Record<string, unknown> = { ...settings };
  for (const name of POINT_SETTINGS) members[name] &&= withArrays(name, members[name]);
  if (isList(members.bounds)) members.bounds = Array.from(members.bounds);
  if (typeof settings.baseline === "string") throw refusal("baseline", "a report", settings.baseline);
  if (isRecord(settings.baseline)) {
    members.baseline = storable((settings.baseline as { data?: LevelData }).data ?? settings.baseline);
  }
  if (Array.isArray(level)) members.tiles = true;
  const isGrid = GRID_SETTINGS.some((name) => members[name]);
  const bytes = asBytes(!isGrid && areLayers(level) ? asGeoJson(level, settings.floor) : level);
  // Text is decoded already.
  if (!isBinary(level)) members.encoding = undefined;
  return [bytes, asJson("settings", members)];
}

function withArrays(name: string, points: unknown): unknown {
  if (Array.isArray(points) && typeof points[0] !== "number") {
    return Array.from(points, (point, i) => Array.from(asPoint(`${name}[${i}]`, point)));
  }
  return typeof points === "string" ? points : Array.from(asPoint(name, points));
}

function isBinary(level: unknown): level is ArrayBuffer | Uint8Array {
  return ["ArrayBuffer", "Uint8Array"].includes(kindOf(level));
}

/** Always a copy, since a report draws it later. */
function asBytes(level: Level): Uint8Array {
  if (isBinary(level)) return new Uint8Array(ArrayBuffer.isView(level) ? level : level.slice(0));
  if (typeof level === "string") return new TextEncoder().encode(level);
  if (!Array.isArray(level) && !isRecord(level))
    throw refusal("level", "text, bytes, GeoJSON or an array of rows", level);
  return new TextEncoder().encode(asJson("level", level));
}

/** `JSON.stringify` alone would write NaN as null and a `Map` as {}, either of which reads as nothing. */
function asJson(name: string, root: object): string {
  const places = new Map<object, string>();
  return JSON.stringify(root, function (this: object, key: string, value: unknown): unknown {
    if (isScalar(value) || value === null) return value;
    const holder = places.get(this);
    const inArray = Array.isArray(this);
    const place = holder === undefined ? name : inArray ? `${holder}[${key}]` : `${holder}.${key}`;
    if (value === undefined && !inArray) return value;
    // A feature's properties may hold anything, and only a name among them is read.
    if (key === "properties" && "geometry" in this && isRecord(value)) {
      return Object.fromEntries(Object.entries(value as object).filter(([, own]) => isScalar(own)));
    }
    const plain = isList(value) && !Array.isArray(value) ? Array.from(value) : value;
    if (!Array.isArray(plain) && !isRecord(plain))
      throw new TypeError(`${place} can't be ${described(value)}`);
    places.set(plain as object, place);
    return plain;
  });
}

function isScalar(value: unknown): boolean {
  return Number.isFinite(value) || typeof value === "string" || typeof value === "boolean";
}
