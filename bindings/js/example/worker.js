// Everything that calls segdist. The page has two of these workers, so that routes needn't wait for a check.
import { check, Space } from "../dist/segdist.js";

/** @typedef {import("../dist/segdist.js").Level} Level */
/** @typedef {import("../dist/segdist.js").Settings} Settings */
/** @typedef {[x: number, y: number]} Xy */

/** The longer side of the picture that shows where open space is. */
const MASK_PIXELS = 800;
/** A level is read in the first of these ways that works. */
const READINGS = [{}, { tiles: true }];

/** @type {Space | undefined} */
let space;

/** @type {(level: Level) => boolean} */
const isTiledMap = (level) =>
  level instanceof ArrayBuffer && new TextDecoder().decode(level).includes("tilewidth");

/**
 * A tile layer is read only if it has a role. Strict rules make all solid, so only a few names are believed to be.
 * @param {Level} level
 */
function tiledLayers(level) {
  const isAssumed = (/** @type {string} */ name) => !/^(solid|walls?|obstacles?)$/i.test(name);
  const { layers } = check(level, { strict: true }).data;
  return layers.map(({ name, role }) => ({
    name,
    role: null,
    guess: role === "solid" && isAssumed(name) ? null : role,
  }));
}

/**
 * How a level is to be read, and its layers with the roles that their names give them.
 * @param {Level} level
 */
function survey(level) {
  const errors = [];
  for (const reading of READINGS) {
    try {
      const isTiled = isTiledMap(level);
      const isGrid = "tiles" in reading || Array.isArray(level);
      const all = isTiled ? tiledLayers(level) : check(level, reading).data.layers;
      const layers = all.filter(({ name }) => name !== "bounds" && !(isGrid && name === "missing"));
      return { reading, layers, yPointsDown: isTiled || isGrid };
    } catch (error) {
      errors.push(/** @type {Error} */ (error));
    }
  }
  throw errors.find(({ message }) => !message.includes("tiles")) ?? errors.at(-1);
}

/**
 * Builds the space that `routes` asks, and gives what a map of it needs.
 * @param {Level} level
 * @param {Settings} settings
 */
function build(level, settings) {
  space?.dispose();
  space = undefined;
  space = new Space(level, settings);
  const walls = Float64Array.from(space.walls.flatMap(({ a, b }) => [...a, ...b]));
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1].map((axis) => walls.reduce((most, x, i) => (i % 2 === axis ? pick(most, x) : most), walls[axis])),
  );
  const margin = Math.max(high[0] - low[0], high[1] - low[1]) / 20 || 1;
  const corner = low.map((x) => x - margin);
  const size = high.map((x, axis) => x + margin - corner[axis]);
  return { walls, corner, size, mask: openPixels(space, corner, size) };
}

/** @type {(space: Space, corner: number[], size: number[]) => ImageData} */
function openPixels(space, corner, size) {
  const [columns, rows] = size.map((side) => Math.ceil((side / Math.max(...size)) * MASK_PIXELS));
  const [width, height] = [size[0] / columns, size[1] / rows];
  const mask = new ImageData(columns, rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; ) {
      const clearance = space.clearance([
        corner[0] + (column + 0.5) * width,
        corner[1] + (row + 0.5) * height,
      ]);
      // No wall is nearer than that, so the next pixels are on the same side.
      const end = Math.min(columns, column + Math.max(1, Math.ceil(Math.abs(clearance) / width)));
      for (; column < end; column++) {
        if (clearance > 0) mask.data.set([244, 236, 216, 255], 4 * (row * columns + column));
      }
    }
  }
  return mask;
}

export const JOBS = {
  survey,
  build,
  /** @param {Xy} start @param {Xy[]} goals @param {number} radius */
  routes: (start, goals, radius) =>
    goals.map((goal) => ({
      route: space?.route(start, goal, radius),
      chokepoints: space?.chokepoints(start, goal, radius) ?? [],
    })),
  /** @param {Level} level @param {Settings} settings */
  check: (level, settings) => check(level, settings).data,
};

addEventListener("message", ({ data: { name, inputs } }) => {
  try {
    postMessage({ result: Reflect.apply(JOBS[/** @type {keyof typeof JOBS} */ (name)], undefined, inputs) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
});
