// Gathers the shapes of named layers into GeoJSON, for the library to read.

import { isList, isRecord, refusal } from "./arguments.js";
import type { Point } from "./points.js";
import { asPoint } from "./points.js";

/**
 * A point; a list of points, which is a line unless it ends where it starts or is on a floor layer; a list of rings,
 * which is a polygon and its holes; or any GeoJSON.
 */
export type Shape = Point | readonly Point[] | readonly (readonly Point[])[] | { type: string };

/** A point or GeoJSON alone, a list of shapes, or shapes by name. */
export type LayerShapes = Point | { type: string } | readonly Shape[] | Readonly<Record<string, Shape>>;

type Members = Record<string, unknown>;

/** GeoJSON, Tiled JSON and LDtk each have one of these, even if they have no type. */
const FILE_MEMBERS = [
  "features",
  "geometries",
  "geometry",
  "coordinates",
  "layers",
  "jsonVersion",
  "layerInstances",
];

export function areLayers(level: unknown): level is Record<string, LayerShapes> {
  return isRecord(level) && !isGeoJson(level) && !FILE_MEMBERS.some((name) => name in (level as object));
}

export function asGeoJson(level: Record<string, LayerShapes>, floors: unknown): object {
  const floorNames = ["floor", floors ?? []].flat().map((name) => String(name).toLowerCase());
  const features: object[] = [];
  for (const [layer, shapes] of Object.entries(level)) {
    const isOne = isGeoJson(shapes) || isPoint(shapes) || !(Array.isArray(shapes) || isRecord(shapes));
    const isNamed = !isOne && !Array.isArray(shapes);
    for (const [key, shape] of Object.entries(isOne ? [shapes] : shapes)) {
      const place = isOne ? `level.${layer}` : isNamed ? `level.${layer}.${key}` : `level.${layer}[${key}]`;
      const geo = isGeoJson(shape) ? shape : geometry(place, shape, floorNames.includes(layer.toLowerCase()));
      const members = geo.features ?? [geo.type === "Feature" ? geo : { type: "Feature", geometry: geo }];
      for (const member of members as Members[]) {
        const properties = { ...(member.properties as Members | null), layer };
        features.push({ ...member, id: isNamed ? key : (member.id ?? key), properties });
      }
    }
  }
  return { type: "FeatureCollection", features };
}

function isGeoJson(value: unknown): value is Members {
  return isRecord(value) && typeof (value as Members).type === "string";
}

function isPoint(value: unknown): boolean {
  return typeof (isList(value) ? value[0] : (value as Members | null | undefined)?.x) === "number";
}

function geometry(place: string, shape: unknown, isFloor: boolean): Members {
  if (isPoint(shape)) return { type: "Point", coordinates: Array.from(asPoint(place, shape)) };
  if (!Array.isArray(shape) || shape.length === 0) {
    throw refusal(place, "a point, a list of points, a list of rings or GeoJSON", shape);
  }
  if (!isPoint(shape[0])) {
    return { type: "Polygon", coordinates: Array.from(shape, (ring, i) => run(`${place}[${i}]`, ring)) };
  }
  const points = run(place, shape);
  const isRing = points.length > 2 && (isFloor || String(points[0]) === String(points.at(-1)));
  return isRing ? { type: "Polygon", coordinates: [points] } : { type: "LineString", coordinates: points };
}

function run(place: string, points: unknown): number[][] {
  if (!Array.isArray(points)) throw refusal(place, "a list of points", points);
  return Array.from(points, (point, i) => Array.from(asPoint(place, point, undefined, undefined, i)));
}
