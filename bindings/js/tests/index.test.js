import assert from "node:assert/strict";
import { test } from "node:test";
import { Index, segmentDistance } from "segdist";

for (const dimensions of [2, 3]) {
  test(`an index that is edited agrees with brute force in ${dimensions}D`, () => {
    let state = 1;
    const random = (limit) => {
      state = (state * 48_271) % 2_147_483_647;
      return state % limit;
    };
    const point = () => Array.from({ length: dimensions }, () => random(30));
    const segments = new Map(Array.from({ length: 60 }, (_, number) => [number, [point(), point()]]));
    const index = new Index(segments.values());
    for (let next = 60; next < 200; next++) {
      const [number, ends] = [...segments][random(segments.size)];
      assert.deepEqual(
        [index.remove(number), index.remove(number), index.get(number)],
        [ends, undefined, undefined],
      );
      segments.delete(number);
      segments.set(next, [point(), point()]);
      assert.equal(index.insert(...segments.get(next)), next);

      // On so small a lattice, unequal distances never round to the same float.
      const [p, to] = [point(), point()];
      const sorted = (end) =>
        [...segments].map(([n, [a, b]]) => [n, segmentDistance(p, end, a, b)]).sort((x, y) => x[1] - y[1]);
      const fields = (nearest) => [nearest.index, nearest.distance];
      assert.deepEqual(index.kNearest(p, 3).map(fields), sorted(p).slice(0, 3));
      assert.deepEqual(fields(index.nearest(p, to)), sorted(to)[0]);
      const near = sorted(to).filter(([, distance]) => distance <= 2);
      assert.deepEqual(
        index.within(p, 2, to),
        near.map(([n]) => n).sort((x, y) => x - y),
      );
      assert.equal(index.anyWithin(p, 1), sorted(p)[0][1] <= 1);
    }
    assert.deepEqual(
      [index.size, index.kNearest(point(), 2 ** 32).length, [...index]],
      [60, 60, [...segments]],
    );
  });
}

test("an index starts empty only on purpose, and a refusal changes nothing", () => {
  const [index, o] = [new Index(), [0, 0]];
  assert.deepEqual(
    [index.anyWithin(o, Infinity), new Index(undefined, { dimensions: 3 }).dimensions],
    [false, 3],
  );
  for (const [call, words] of [
    [() => index.nearest(o), /the index is empty/],
    [() => new Index([]), /segments is empty/],
    [() => new Index([o, o]), /segments\[0\]\[0\] must be 2 or 3 numbers/],
    [
      () =>
        new Index([
          [o, o],
          [o, [0, 0, 0]],
        ]),
      /segments\[1\]\[1\] is 3D, but the index is 2D/,
    ],
    [() => new Index({ dimensions: 3 }), /segments must be/],
    [() => index.insert(o, [0, Number.NaN]), /b\[1\] must be a finite number/],
    [() => index.within(o, "1"), /radius must be a number/],
    [() => index.remove(-1), /number must be a whole number/],
    [() => index.kNearest(o, 1.5), /k must be a whole number/],
  ]) {
    assert.throws(call, words);
  }
  assert.deepEqual([index.insert(o, [4, 0]), index.remove(2 ** 32), index.size], [0, undefined, 1]);
  assert.deepEqual(index.nearest({ x: 1, y: 2 }), { index: 0, distance: 2, closest: [1, 0] });
});

test("a loop that never yields can make more indexes than one instance has room for", () => {
  const segments = Array.from({ length: 20_000 }, (_, x) => [
    [x, 0, 0],
    [x, 1, 0],
  ]);
  const first = new Index(segments);
  const instances = new Set();
  const { Instance } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, args) {
      instances.add(args);
      return new Instance(...args);
    },
  });
  for (let round = 0; round < 100; round++) assert.equal(new Index(segments).nearest([7, 0, 3]).index, 7);
  WebAssembly.Instance = Instance;
  assert.ok(instances.size > 0);
  assert.deepEqual([first.insert([7, 0, 2], [7, 0, 2]), first.nearest([7, 0, 3]).distance], [20_000, 1]);
});
