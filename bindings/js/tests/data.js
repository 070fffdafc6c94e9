import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// CI copies the tests out of the checkout, to where the tarball is installed.
export const CHECKOUT = process.env.SEGDIST_CHECKOUT ?? fileURLToPath(new URL("../../..", import.meta.url));

export const read = (path) => readFileSync(join(CHECKOUT, path), "utf8");
export const jsonLines = (name) =>
  read(`tests/data/${name}`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function corpus(scalar, dimensions) {
  const [, ...lines] = read(`tests/data/${scalar}_${dimensions}d.csv`).trim().split("\n");
  return lines.map((line) => {
    const [, ...cells] = line.split(",");
    const [p, a, b] = [0, 1, 2].map((i) => cells.slice(i * dimensions, (i + 1) * dimensions).map(Number));
    return { p, a, b, region: cells.at(-2), expected: Number(cells.at(-1).replace("inf", "Infinity")) };
  });
}
