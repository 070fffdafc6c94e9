/** @typedef {{ name: string, level: import("../dist/segdist.js").Level, roles?: Record<string, string> }} Sample */

/** @type {(left: number, bottom: number, right: number, top: number) => number[][]} */
// biome-ignore format: the corners in a row
const room = (left, bottom, right, top) => [[left, bottom], [right, bottom], [right, top], [left, top]];

/** @type {Sample[]} */
export const SAMPLES = [
  {
    name: "Three rooms",
    level: {
      floor: {
        hall: room(0, 0, 8, 8),
        corridor: room(7, 3, 13, 5),
        vault: room(12, 0, 20, 8),
        stairs: room(3, 7, 4.5, 11),
        attic: room(0, 10, 8, 14),
      },
      // biome-ignore format: the corners in a row
      solid: { rubble: [[9, 2.5], [11, 2.5], [10.2, 4.2], [9, 2.5]] },
      start: { player: [4, 4] },
      goal: { gold: [17, 4], exit: [6, 12] },
    },
  },
  {
    name: "A cave with a key",
    roles: { D: "door", k: "key" },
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
