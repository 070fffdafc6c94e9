import assert from "node:assert/strict";
import { test } from "node:test";
import {
  audit,
  certify,
  closestPair,
  distance,
  intersection,
  orientation,
  project,
  segmentDistance,
  within,
} from "segdist";

function textbook(p, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = Math.max(0, Math.min(1, ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(p.x - (a.x + t * dx), p.y - (a.y + t * dy));
}

test("the right functions pass", () => {
  for (const [computes, right] of Object.entries({
    distance,
    within,
    segments: segmentDistance,
    closest: (p, a, b) => project(p, a, b).closest,
    "closest-pair": (...ends) => Object.values(closestPair(...ends)).slice(0, 2),
  })) {
    for (const dimensions of [2, 3]) {
      const report = audit(right, { computes, dimensions, cases: 300, objects: dimensions === 3 });
      assert.deepEqual(
        [report.passed, report.counts],
        [true, { correct: 300, close: 0, wrong: 0 }],
        computes,
      );
    }
  }
  assert.equal(audit(distance, { type: "f32", world: 100, cases: 300 }).passed, true);
  assert.equal(audit(distance, { computes: "squared", families: ["uniform"], cases: 50 }).passed, false);
});

test("a fault is named, and its counterexample can be given again", () => {
  const report = audit(textbook, { objects: true, world: 1e3, maxAbs: 1e-6, cases: 2000 });
  assert.deepEqual([report.passed, report.pattern.traits], [false, ["zero_length"]]);
  assert.match(`${report}`, /A = B/);
  assert.match(report.svg(), /^<svg.*textbook/s);
  const [{ arguments: query }] = report.counterexamples;
  assert.equal(certify(...query, textbook(...query)).verdict, "wrong");
  const replay = report.queryFile;
  assert.deepEqual(
    [audit(textbook, { objects: true, replay }).passed, audit(distance, { replay }).passed],
    [false, true],
  );
});

test("an exception is a wrong answer, unless it shows a mistake in the call", () => {
  const strict = (p, a, b, radius) => {
    if (`${a}` === `${b}`) throw new Error("zero length\x1b");
    return within(p, a, b, radius);
  };
  const report = audit(strict, { computes: "within", world: 10, cases: 1000 });
  assert.deepEqual(report.pattern.traits, ["zero_length"]);
  assert.ok(`${report}`.includes("The first was Error: zero length") && !`${report}`.includes("\x1b"));
  const calling = (p) => p.distanceTo();
  assert.throws(() => audit(calling, { cases: 1e15 }), /calling\(\[.*\) threw TypeError/);
});

test("a function that gets the other kind of point is told so", () => {
  assert.match(`${audit(textbook, { cases: 50 })}`, /objects: true/);
});

test("bad options are named", () => {
  for (const [audited, options, words] of [
    [3, {}, /must be a function/],
    [async () => 0, {}, /must return a number, but .* gave an instance of Promise/],
    [() => 0.5, { computes: "within" }, /must return true or false/],
    [() => [1, 2, 3], { computes: "closest" }, /must return a 2D point/],
    [distance, { computes: "area" }, /computes must be "distance" or/],
    [distance, { max_abs: 1 }, /no option "max_abs"/],
    [distance, { families: ["odd"] }, /no family "odd"/],
    [distance, { cases: 0 }, /at least one case/],
    [distance, { near: 1 }, /need world/],
    [distance, { world: 9, length: 3 }, /length must be/],
    [distance, { world: Number.NaN }, /world must be a finite number/],
    [distance, { world: 9, exponents: [0, 2] }, /give only one/],
    [distance, { replay: "" }, /replay: /],
  ]) {
    assert.throws(() => audit(audited, options), words);
  }
});

test("a replay takes its settings from the file", () => {
  const square = (p, a, b) => (distance(p.map(Math.fround), a, b) * 1.0001) ** 2;
  const settings = { computes: "squared", type: "f32", dimensions: 3, maxAbs: 1e-6 };
  const replay = audit(square, { ...settings, world: 1e3, cases: 200 }).queryFile;
  const again = audit(square, { replay });
  assert.deepEqual([again.passed, `${again}`], [false, `${audit(square, { ...settings, replay })}`]);
  assert.equal(audit(square, { replay, maxAbs: 1 }).passed, true);
  assert.deepEqual(structuredClone(again).counts, again.counts);

  const unrecorded = "px,py,ax,ay,bx,by,claimed,cause\n0.0,0.0,0.0,3e20,0.0,1.0,NaN,overflow\n";
  assert.throws(() => audit(distance, { replay: unrecorded }), /look like f32/);
  assert.equal(audit(distance, { replay: unrecorded, type: "f32" }).passed, true);
});

test("intersections and orientations are exact, and a test that forgets touching is named", () => {
  const meeting = (c, d) => intersection([0, 0], { x: 4, y: 4 }, c, d);
  const seconds = [
    [
      [0, 1e-300],
      [0, 1],
    ],
    [
      [1, 1],
      [1, 9],
    ],
    [
      [0, 4],
      [4, 0],
    ],
    [
      [9, 9],
      [3, 3],
    ],
  ];
  assert.deepEqual(
    seconds.map((ends) => meeting(...ends)),
    ["disjoint", "touching", "crossing", "overlapping"],
  );
  assert.deepEqual(
    [1e-200, 0, -1e-200].map((y) => orientation([0, 0], [1e-200, 0], [9, y])),
    [1, 0, -1],
  );
  assert.throws(() => orientation([0, 0, 0], [1, 0, 0], [0, 1, 0]), /2D/);
  assert.throws(() => meeting([0, 0, 0], [1, Number.NaN]), /2D/);

  const options = { computes: "intersects", world: 1e4, maxAbs: 1e-3, cases: 1000 };
  assert.equal(audit((...ends) => intersection(...ends) !== "disjoint", options).counts.correct, 1000);
  const report = audit((...ends) => intersection(...ends) === "crossing", options);
  assert.deepEqual(
    [report.pattern.traits, report.formulaAtFault, report.safeUpTo],
    [["touching"], true, undefined],
  );
});
