import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, cast, closestPair, Index, project, within } from "segdist";

const wall = [
  [10, -5],
  [10, 5],
];

test("a cast gives the hit, or undefined", () => {
  const hit = { t: 0.75, contact: [10, 3], normal: [-1, 0], stop: [9.5, 3], index: 0 };
  assert.deepEqual(cast([2, 0], { x: 12, y: 4 }, ...wall, 0.5), hit);
  assert.equal(cast(hit.stop, [9.5, 40], ...wall, 0.5), undefined);
  assert.deepEqual(cast([0, 0, 9], [0, 0, 1], [-1, 0, 3], [1, 0, 3], 2).stop, [0, 0, 5]);
  assert.deepEqual(
    new Index([
      [
        [20, 0],
        [20, 9],
      ],
      wall,
    ]).cast([2, 0], [12, 4], 0.5),
    { ...hit, index: 1 },
  );
  for (const radius of [-1, Number.NaN, Number.POSITIVE_INFINITY, "1"]) {
    assert.throws(() => cast([2, 0], [12, 4], ...wall, radius), /radius must be/);
    assert.throws(() => new Index([wall]).slide([2, 0], [12, 4], radius), /radius must be/);
  }
  assert.throws(() => new Index([wall]).cast([2, 0], [1, 2, 3], 1), /q is 3D/);
});

test("a disc slides along a slope, and stays clear of it", () => {
  const slope = [
    [-50, -15.3],
    [50, 15.1],
  ];
  const index = new Index([slope]);
  let p = [0, 2];
  for (let step = 0; step < 50; step++) p = index.slide(p, [p[0] + 0.7, p[1] - 1], 0.4);
  assert.ok(p[0] > 15 && !within(p, ...slope, 0.4 - 2 ** -54) && within(p, ...slope, 0.400001));
});

test("an offset keeps its direction far from the origin", () => {
  const [a, b] = [
    [1e15, 1e15],
    [1e15 + 4, 1e15 + 4],
  ];
  const p = [1e15 + 1, 1e15 + 1.125];
  assert.deepEqual(project(p, a, b).offset, [-0.0625, 0.0625]);
  const pair = closestPair([0, 0], [8, 0], [2, 9], [2, 3]);
  assert.deepEqual(
    [pair.offset, pair.t],
    [
      [0, -3],
      [0.25, 1],
    ],
  );
});

test("an audit of casts takes null or undefined for no hit", () => {
  const options = { computes: "cast", cases: 300, world: 100, maxAbs: 0.001 };
  assert.equal(audit((...query) => cast(...query)?.t, options).counts.correct, 300);
  const never = audit(() => null, options);
  assert.ok(!never.passed && cast(...never.counterexamples[0].arguments) !== undefined);
});
