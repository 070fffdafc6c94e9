// Times the package against the textbook formula in JavaScript, and weighs it. Prints Markdown tables.
import { distance, distances, withinEach } from "segdist";
import { gzippedBundle } from "./tests/bundle.js";

const QUERIES = 65_536;
const TURNS = 200;

/** @typedef {Float64Array | Float32Array} Floats */

/**
 * Each call makes new code, so that none is slowed by seeing two types of array.
 * @type {() => (points: Floats, segments: Floats, out: Floats) => void}
 */
const newTextbook = () => new Function(`return ${textbook} // ${Math.random()}`)();

/** @type {(points: Floats, segments: Floats, out: Floats) => void} */
function textbook(points, segments, out) {
  for (let i = 0; i < out.length; i++) {
    const apX = points[2 * i] - segments[4 * i];
    const apY = points[2 * i + 1] - segments[4 * i + 1];
    const abX = segments[4 * i + 2] - segments[4 * i];
    const abY = segments[4 * i + 3] - segments[4 * i + 1];
    const ratio = (apX * abX + apY * abY) / (abX * abX + abY * abY);
    // Math.min and Math.max branch, and mispredict on random input. This clamp is much faster.
    const t = (Math.abs(ratio) - Math.abs(ratio - 1) + 1) / 2;
    const x = apX - t * abX;
    const y = apY - t * abY;
    out[i] = Math.sqrt(x * x + y * y);
  }
}

const random = () => 2000 * Math.random() - 1000;
const [points, segments, out] = [2, 4, 1].map((size) =>
  Float64Array.from({ length: size * QUERIES }, random),
);
const [points32, segments32, out32] = [points, segments, out].map((numbers) => Float32Array.from(numbers));
const flags = new Uint8Array(QUERIES);
const objects = Array.from({ length: 3 * QUERIES }, () => ({ x: random(), y: random() }));
const [textbook64, textbook32] = [newTextbook(), newTextbook()];

function oneByOne() {
  for (let i = 0; i < QUERIES; i++) out[i] = distance(objects[3 * i], objects[3 * i + 1], objects[3 * i + 2]);
}

/** @type {[name: string, ours: () => void, theirs: () => void][]} */
const races = [
  [
    "`distances`, `Float64Array`",
    () => distances(points, segments, 2, out),
    () => textbook64(points, segments, out),
  ],
  [
    "`distances`, `Float32Array`",
    () => distances(points32, segments32, 2, out32),
    () => textbook32(points32, segments32, out32),
  ],
  [
    "`withinEach`, `Float64Array`",
    () => withinEach(points, segments, 300, 2, flags),
    () => textbook64(points, segments, out),
  ],
  ["`distance`, one call on `{x, y}` objects", oneByOne, () => textbook64(points, segments, out)],
];

console.log("| operation | time | ratio to the textbook's batch |\n|---|---|---|");
for (const [name, ...jobs] of races) {
  // The contestants take turns, so that a busy machine slows them alike.
  const best = [Infinity, Infinity];
  for (let turn = 0; turn < 2 * TURNS; turn++) {
    const start = performance.now();
    jobs[turn % 2]();
    best[turn % 2] = Math.min(best[turn % 2], performance.now() - start);
  }
  console.log(
    `| ${name} | ${((best[0] * 1e6) / QUERIES).toFixed(1)} ns | ${(best[0] / best[1]).toFixed(2)}× |`,
  );
}

console.log("\n| a minified bundle of | gzipped |\n|---|---|");
for (const [name, code] of [
  ["all of `segdist/measure`", 'export * from "segdist/measure"'],
  ["`Index`", 'export { Index } from "segdist"'],
  ["everything", 'export * from "segdist"'],
]) {
  console.log(`| ${name} | ${(gzippedBundle(code) / 1024).toFixed(0)} KiB |`);
}
