// The entry point for a game that only measures.

export { distances, withinEach } from "./batches.js";
export type { Coordinates, Nearest, Point } from "./points.js";
export * from "./queries.js";
