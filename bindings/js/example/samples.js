/** @typedef {{ name: string, level: import("../dist/segdist.js").Level, settings: object }} Sample */

/** @type {(layer: string, id: string, type: string, coordinates: unknown) => object} */
const shape = (layer, id, type, coordinates) => ({
  type: "Feature",
  id,
  properties: { layer },
  geometry: { type, coordinates },
});

/** @type {(id: string, left: number, bottom: number, right: number, top: number) => object} */
function room(id, left, bottom, right, top) {
  // biome-ignore format: the corners in a row
  const corners = [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]];
  return shape("floor", id, "Polygon", [corners]);
}

/** @type {Sample[]} */
export const SAMPLES = [
  {
    name: "Three rooms",
    settings: { reach: true },
    level: {
      type: "FeatureCollection",
      features: [
        room("hall", 0, 0, 8, 8),
        room("corridor", 7, 3, 13, 5),
        room("vault", 12, 0, 20, 8),
        room("stairs", 3, 7, 4.5, 11),
        room("attic", 0, 10, 8, 14),
        // biome-ignore format: the corners in a row
        shape("solid", "rubble", "Polygon", [[[9, 2.5], [11, 2.5], [10.2, 4.2], [9, 2.5]]]),
        shape("start", "player", "Point", [4, 4]),
        shape("goal", "gold", "Point", [17, 4]),
        shape("goal", "exit", "Point", [6, 12]),
      ],
    },
  },
  {
    name: "A cave with a key",
    settings: { start: "S", goal: "E", door: "D=k" },
    // biome-ignore format: a row to a line
    level: [
      "####################",
      "#.....####.....#...#",
      "#..S..####..k..#.E.#",
      "#..............D...#",
      "#.....####.....D...#",
      "####################",
    ],
  },
];
