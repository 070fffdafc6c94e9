import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as segdist from "segdist";
import * as measure from "segdist/measure";
import { gzippedBundle } from "./bundle.js";
import { corpus, jsonLines } from "./data.js";

const { certify, closestPair, distance, distances, locateInPolygon, polylineDistance } = segdist;
const { Index, project, segmentDistance, signedDistance, within, withinEach } = segdist;

const asObject = ([x, y, z]) => ({ x, y, z });
const box = (low, high) => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
];

for (const dimensions of [2, 3]) {
  test(`the f64 corpus comes out bit for bit in ${dimensions}D`, () => {
    const rows = corpus("f64", dimensions);
    assert.ok(rows.length > 400);
    for (const { p, a, b, region, expected } of rows) {
      const [projection, pair, certificate] = [
        project(p, a, b),
        closestPair(p, p, a, b),
        certify(p, a, b, expected),
      ];
      const nearest = [polylineDistance(p, [a, b]), new Index([[a, b]]).nearest(p)];
      const found = [distance(p, a, b), distance(...[p, a, b].map(asObject)), segmentDistance(a, b, p, p)];
      found.push(...[projection, pair, certificate, ...nearest].map((result) => result.distance));
      if (dimensions === 2) found.push(signedDistance(p, [[a, b]]));
      assert.deepEqual(
        found,
        found.map(() => expected),
        `${[p, a, b]}`,
      );
      assert.deepEqual([projection.region, certificate.verdict], [region, "correct"]);
      for (const closest of [pair.onSecond, ...nearest.map((result) => result.closest)]) {
        assert.deepEqual(closest, projection.closest);
      }
      const [low, high] = certificate.enclosure;
      assert.deepEqual([within(p, a, b, low), within(p, a, b, high)], [low === high, true]);
    }
  });

  for (const [scalar, Type] of [
    ["f64", Float64Array],
    ["f32", Float32Array],
  ]) {
    test(`batches of the ${scalar} corpus come out bit for bit in ${dimensions}D`, () => {
      // Three copies fill more than one chunk.
      const rows = [0, 1, 2].flatMap(() => corpus(scalar, dimensions));
      const points = Type.from(rows.flatMap(({ p }) => p));
      const segments = Type.from(rows.flatMap(({ a, b }) => [...a, ...b]));
      assert.deepEqual(
        distances(points, segments, dimensions),
        Type.from(rows, ({ expected }) => expected),
      );
      const tests = Uint8Array.from(rows, ({ p, a, b }) => within(p, a, b, 5));
      assert.deepEqual(withinEach(points, segments, 5, dimensions), tests);
      assert.ok(
        rows.every(
          ({ p, a, b, expected }) => certify(p, a, b, expected, { type: scalar }).verdict === "correct",
        ),
      );
    });
  }
}

test("the stored regressions come out bit for bit", () => {
  for (const { type, p, a, b, c, d, expected_distance: expected } of jsonLines("regressions.jsonl")) {
    if (type === "f64") assert.equal(p ? distance(p, a, b) : segmentDistance(a, b, c, d), expected);
  }
});

test("results have their fields", () => {
  assert.deepEqual(project([1, 2], { x: 0, y: 0 }, new Float32Array([4, 0])), {
    region: "interior",
    t: 0.25,
    closest: [1, 0],
    distance: 2,
  });
  assert.deepEqual(closestPair([-1, 0, 0], [1, 0, 0], [0, -1, 3], [0, 1, 3]), {
    onFirst: [0, 0, 0],
    onSecond: [0, 0, 3],
    distance: 3,
  });
  assert.deepEqual(
    polylineDistance(
      [6, 3],
      [
        [0, 0],
        [4, 0],
        [4, 9],
      ],
    ),
    { index: 1, distance: 2, closest: [4, 3] },
  );
  const room = [box(0, 9), box(4, 6).map(asObject)];
  const spots = [
    [1, 5],
    [4, 5],
    [5, 5],
    [12, 13],
  ];
  assert.deepEqual(
    spots.map((p) => signedDistance(p, room)),
    [-1, 0, 1, 5],
  );
  assert.deepEqual(
    spots.map((p) => locateInPolygon(p, room)),
    ["inside", "boundary", "outside", "outside"],
  );

  const { message, ...wrong } = certify([1, 2], [0, 0], [4, 0], 2.5);
  assert.deepEqual(wrong, {
    passed: false,
    verdict: "wrong",
    cause: "unexplained",
    distance: 2,
    enclosure: [2, 2],
    errorBound: 0.5,
    ulps: 2 ** 50,
  });
  assert.match(message, /^2.5 is wrong/);
  assert.equal(certify([1, 2], [0, 0], [4, 0], 2.5, { maxAbs: 0.5 }).verdict, "close");
  assert.equal(certify([1, 2], [0, 0], [4, 0], Number.NaN, { maxAbs: 9 }).passed, false);
});

test("one point or segment pairs with all, and out may overlap the queries", () => {
  const heights = Float64Array.from({ length: 1500 }, (_, i) => i);
  const floor = Float64Array.of(-1, 0, 1, 0);
  const shelves = Float32Array.from([...heights].flatMap((y) => [-1, y, 1, y]));
  assert.deepEqual(distances(Float64Array.of(0, 0), shelves, 2), heights);
  assert.deepEqual(distances(Float32Array.of(0, 0), shelves, 2, new Float64Array(1500)), heights);
  for (const start of [0, 1500]) {
    const points = Float64Array.from([...heights].flatMap((y) => [0, y]));
    assert.deepEqual(distances(points, floor, 2, points.subarray(start, start + 1500)), heights);
  }
  assert.deepEqual(distances(new Float64Array(0), floor, 2), new Float64Array(0));
  assert.deepEqual(distances(runInNewContext("Float64Array.of(0, 3)"), floor, 2), Float64Array.of(3));

  // This grows WebAssembly's memory, which empties the views of it.
  assert.equal(polylineDistance([0, 1], new Array(300_000).fill([0, 0])).distance, 1);
  assert.deepEqual(distances(Float64Array.of(0, 0), shelves, 2), heights);
});

test("bad input is named, and the module works after it", () => {
  const [o, pair, wall] = [[0, 0], new Float64Array(4), Float64Array.of(0, 0, 1, 0)];
  for (const [call, words] of [
    [() => distance([0, Number.NaN], o, o), /RangeError: p\[1\] must be a finite number, not NaN/],
    [() => distance(o, { x: "1", y: 2 }, o), /TypeError: a.x must be a finite number, not "1"/],
    [() => distance(o, o, { x: 1, y: 2, z: null }), /b.z must be a finite number, not null/],
    [() => distance(o, o), /b must be 2 or 3 numbers.*not undefined/],
    [() => distance("12", o, o), /p must be 2 or 3 numbers/],
    [() => distance([0, 0, 0, 1], o, o), /not an array of 4/],
    [() => distance([1n, 2n], o, o), /not 1n/],
    [() => segmentDistance(o, o, o, [0, 0, 0]), /d is 3D, but a is 2D/],
    [() => within(o, o, o), /radius must be a number, not undefined/],
    [() => within(o, o, o, Number.NaN), /radius must be a number, not NaN/],
    [() => polylineDistance(o, []), /vertices must be an array of one or more points/],
    [() => signedDistance(o, box(0, 1)), /such as \[outline\]/],
    [() => signedDistance(o, []), /rings must be/],
    [() => signedDistance(o, [box(0, 1), []]), /rings\[1\] must be/],
    [() => locateInPolygon(o, [[o, [1, Infinity]]]), /rings\[0\]\[1\]\[1\] must be a finite number/],
    [() => signedDistance([0, 0, 0], [box(0, 1)]), /p is 3D, but a polygon is 2D/],
    [() => distances([0, 0], wall, 2), /points must be a Float64Array or Float32Array/],
    [() => distances(pair, wall), /dimensions must be 2 or 3, not undefined/],
    [() => distances(pair, wall, 3), /points has 4 numbers, which is no multiple of 3/],
    [() => distances(pair, new Float64Array(12), 2), /2 points and 3 segments/],
    [() => distances(pair, wall, 2, new Float32Array(2)), /out must be a Float64Array of 2/],
    [() => distances(Float64Array.of(0, 0, 0, Number.NaN), wall, 2), /points\[3\] must be a finite/],
    [() => withinEach(pair, Float32Array.of(0, 0, Infinity, 0), 1, 2), /segments\[2\] must be a finite/],
    [() => withinEach(pair, Float32Array.of(0, 0, Infinity, 0), Infinity, 2), /segments\[2\]/],
    [() => certify(o, o, o, "0"), /claim must be a number/],
    [() => certify(o, o, o, 0.1, { type: "f32" }), /claim must be a number that the type "f32" holds/],
    [() => certify(o, o, o, 0, { max_abs: 1 }), /no option "max_abs"/],
    [() => certify(o, o, o, 0, { maxAbs: -1 }), /maxAbs: /],
    [() => certify(o, o, o, 0, { maxUlps: 0.5 }), /maxUlps must be a whole number/],
  ]) {
    assert.throws(call, words);
    assert.equal(distance([3, 4], o, o), 5);
  }
});

test("a game that only measures ships at most 100 KiB gzipped, by either entry point", () => {
  assert.equal(measure.distance, distance);
  assert.ok(gzippedBundle('export * from "segdist/measure"', false) <= 100 * 1024);
  assert.ok(gzippedBundle(`export { ${Object.keys(measure)} } from "segdist"`) <= 100 * 1024);
});
