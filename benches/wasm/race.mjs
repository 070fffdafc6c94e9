// Times the WebAssembly batch against the textbook formula in JavaScript, in turns.
// Usage: node --no-liftoff race.mjs FILE.wasm
import {readFileSync} from "node:fs";

const QUERIES = 65536;
const ROUNDS = 100;

const module = await WebAssembly.compile(readFileSync(process.argv[2]));
const numbers = Float64Array.from({length: 6 * QUERIES}, () => 2000 * Math.random() - 1000);
const out = new Float64Array(QUERIES);

function textbook(numbers, out) {
  for (let i = 0; i < out.length; i++) {
    const at = 6 * i;
    const apX = numbers[at] - numbers[at + 2];
    const apY = numbers[at + 1] - numbers[at + 3];
    const abX = numbers[at + 4] - numbers[at + 2];
    const abY = numbers[at + 5] - numbers[at + 3];
    const ratio = (apX * abX + apY * abY) / (abX * abX + abY * abY);
    // Math.min and Math.max branch, and mispredict on random input. This clamp is much faster.
    const t = (Math.abs(ratio) - Math.abs(ratio - 1) + 1) / 2;
    const x = apX - t * abX;
    const y = apY - t * abY;
    out[i] = Math.sqrt(x * x + y * y);
  }
}

function nanoseconds(job) {
  const start = performance.now();
  job();
  return ((performance.now() - start) * 1e6) / (QUERIES * ROUNDS);
}

let [ours, theirs] = [Infinity, Infinity];
for (let turn = 0; turn < 7; turn++) {
  const instance = new WebAssembly.Instance(module);
  ours = Math.min(ours, nanoseconds(() => instance.exports.main(0, 0)));
  const rounds = () => Array.from({length: ROUNDS}, () => textbook(numbers, out));
  theirs = Math.min(theirs, nanoseconds(rounds));
}
console.log(`${ours.toFixed(1)} ns, ${(ours / theirs).toFixed(2)}× the textbook in JavaScript`);
