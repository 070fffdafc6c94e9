// Says what a check found, and where.

/** @typedef {import("../dist/segdist.js").Finding} Finding */
/** @typedef {import("../dist/segdist.js").LevelData} LevelData */

/** @type {(length: number) => number} */
const short = (length) => Number(length.toPrecision(5));

/** The middle of what is in the way. @type {(finding: Finding) => number[]} */
export function placeOf(finding) {
  const { from, to } = finding.barrier ?? finding;
  return from.point.map((x, axis) => (x + to.point[axis]) / 2);
}

/** The messages of goals and pockets name their places already. @type {(finding: Finding) => string} */
export function described({ rule, message, from }) {
  if (rule === "unreachable" || rule === "pocket") return message;
  return `${message}: ${from.layer} ${from.id}, at (${from.point.map(short).join(", ")})`;
}

/** Only a level whose goals were sought can pass. @type {(report: LevelData) => string} */
export function verdictOf({ verdict, reach }) {
  if (verdict === "failed") return "Failed";
  if (!reach) return "Not checked";
  return verdict === "passed" ? "Passed" : "Undecided";
}

/** All that isn't one of the `shown` findings. @type {(report: LevelData, shown: number) => string[]} */
export function remarksOf({ counts, reach, doubts, warnings, notes }, shown) {
  const unlisted = Object.values(counts).reduce((sum, count) => sum + count, 0) - shown;
  return [
    ...(unlisted > 0 ? [`There are ${unlisted} more findings.`] : []),
    ...(reach
      ? []
      : ["Reach needs a start and a goal. Click on the map to place them, or give layers those roles."]),
    ...doubts.map(({ message }) => message),
    ...warnings,
    ...notes,
  ];
}

/** @type {(lengths: (number | undefined)[], radius: number) => string} */
export function routesInWords(lengths, radius) {
  const each = lengths.map((length) => (length === undefined ? "none" : short(length)));
  return lengths.length === 0 ? "" : `Route lengths at radius ${radius}: ${each.join(", ")}`;
}
