import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { check, Space } from "segdist";
import { jsonLines, read } from "./data.js";

const ROOMS = read("examples/data/rooms.geojson");
const ENDS = { start: "S", goal: "E" };

const widestRadii = (report) => report.data.reach.goals.map((goal) => goal.widest_radius);
const feature = (properties, type, coordinates) => ({
  type: "Feature",
  properties,
  geometry: { type, coordinates },
});
const collection = (...features) => ({ type: "FeatureCollection", features });

test("the stored levels come out bit for bit", () => {
  for (const { level, widest_radius: expected } of jsonLines("reach_levels.jsonl")) {
    const report = check(level, { reach: true });
    const [space, { start, goals }] = [new Space(level), report.data.reach];
    assert.deepEqual(widestRadii(report), expected);
    assert.deepEqual(
      goals.map((goal) => space.widestRadius(start.point, goal.point)),
      expected,
    );
  }
});

test("text, bytes and objects give one report", () => {
  const bytes = new TextEncoder().encode(ROOMS);
  const levels = [
    ROOMS,
    `\ufeff${ROOMS}`,
    bytes,
    bytes.buffer,
    Buffer.from(ROOMS, "utf8"),
    JSON.parse(ROOMS),
  ];
  const [first, ...others] = levels.map((level) => check(level, { radius: 0.5, reach: true }));
  bytes.fill(0);
  for (const other of others) assert.deepEqual([other.data, other.svg()], [first.data, first.svg()]);
  assert.equal(first.passed, false);
  assert.match(`${first}`, /^level: FAILED .*exit gate can't be reached at radius 0.5/s);
  assert.match(first.svg("seed 7"), /^<svg.*seed 7/s);
});

test("rows of any kind are a grid", () => {
  assert.equal(check(["S#E", "..."], { ...ENDS, radius: 0.5 }).passed, true);
  assert.equal(check([[..."S#E"], [..."..."]], { ...ENDS, radius: 0.51 }).passed, false);
  const numbers = [Uint8Array.of(0, 1, 0), [0, 0, 0]];
  const settings = { solid: 1, startAt: { x: 1, y: 1 }, goalAt: [{ x: 5, y: 1 }, [5, 3]], tileSize: 2 };
  assert.deepEqual(widestRadii(check(numbers, settings)), [1, 1]);
  const report = check(["S~E", "###"], ENDS);
  assert.deepEqual(report.assumedOpen, ["~"]);
  assert.deepEqual([report.passed, report.verdict], [false, "undecided"]);
  assert.equal(check(["S~E", "###"], { ...ENDS, open: "~" }).verdict, "passed");
});

test("a way round the outside is a doubt, which bounds settle", () => {
  const level = "layer,x1,y1,x2,y2\nwall,4,0,4,9\nwall,0,0,9,0\nwall,0,9,9,9\n";
  const ends = { startAt: [1, 5], goalAt: [8, 5] };
  const report = check(level, ends);
  assert.deepEqual([report.verdict, report.doubts.map(({ kind }) => kind)], ["undecided", ["outside"]]);
  assert.match(`${report}`, /bounds: /);
  assert.equal(check(level, { ...ends, allow: "outside" }).verdict, "passed");
  assert.equal(check(level, { ...ends, bounds: Float32Array.of(0, 0, 9, 9) }).verdict, "failed");
});

test("every setting has both spellings, and is in the types", () => {
  const declared = [...read("bindings/js/src/level-input.ts").matchAll(/^ {2}(\w+)\?: /gm)].map(
    ([, name]) => name,
  );
  assert.throws(
    () => check(ROOMS, { raduis: 1 }),
    ({ message }) => {
      assert.deepEqual(message.split("choose from ")[1].split(", ").sort(), declared.sort());
      return message.startsWith('settings: there is no setting "raduis"');
    },
  );
  assert.deepEqual(check(ROOMS, { minGap: 1 }).data, check(ROOMS, { min_gap: 1, radius: undefined }).data);
});

test("an earlier report is a baseline", () => {
  const baseline = check(["..#."], { connected: true });
  assert.equal(baseline.findings.length, 1);
  const again = check(["..#."], { connected: true, baseline });
  assert.deepEqual([again.passed, again.findings, again.data.accepted], [true, [], 1]);
  assert.equal(check(["..#.#."], { connected: true, baseline }).passed, false);
  for (const stored of [JSON.parse(JSON.stringify(baseline.data)), structuredClone(baseline)]) {
    assert.equal(check(["..#."], { connected: true, baseline: stored }).passed, true);
  }
});

test("names stay text, and unrelated properties do no harm", () => {
  const name = "</svg><script>\x1b";
  const properties = { layer: name, made: new Date(0), weight: Number.NaN, owner: new Map() };
  const level = collection(
    feature(properties, "LineString", [
      [0, 0],
      [1, 0],
    ]),
    feature({ layer: "spawn" }, "Point", [0, 1]),
  );
  const report = check(level, { solid: name, radius: 2 });
  assert.equal(report.findings[0].to.layer, name);
  assert.ok(!report.svg().includes("<script") && !`${report}`.includes("\x1b"));
});

test("a length that overflows is Infinity", () => {
  const level = collection(
    feature({ layer: "wall" }, "Point", [-1.5e308, 0]),
    feature({ layer: "start" }, "Point", [1.5e308, 0]),
    feature({ layer: "goal" }, "Point", [1.5e308, 1]),
  );
  assert.deepEqual(widestRadii(check(level, { reach: true })), [Infinity]);
});

test("a space answers questions", () => {
  const space = new Space(["..#.", "..#."]);
  assert.deepEqual([space.clearance([1, 1]), space.clearance({ x: 2.25, y: 1 })], [1, -0.25]);
  assert.deepEqual(
    [space.fits([1, 1], 1), space.fits([1, 1], 1.01), space.region([2.5, 1])],
    [true, false, undefined],
  );
  assert.deepEqual([space.region([1, 1]), space.region([3.5, 1])].sort(), [0, 1]);
  assert.deepEqual([space.widestRadius([1, 1], [1, 1.5]), space.walls.length, space.warnings], [0.5, 8, []]);
  assert.deepEqual(Object.keys(space.walls[0]), ["a", "b", "layer", "id"]);
  assert.throws(() => space.fits([1, 1], -1), /radius must be a finite number of 0 or more/);
  assert.throws(() => space.clearance([1, 1, 1]), /p is 3D, but the space is 2D/);
});

test("a space finds routes, parts and chokepoints", () => {
  const space = new Space(["...#...#.", "...#...#.", ".......#."]);
  const [west, east] = [[1.5, 1.5], { x: 5.5, y: 1.5 }];
  const { points, length } = space.route(west, east, 0.5);
  assert.deepEqual([points[0], points.at(-1)], [west, [5.5, 1.5]]);
  assert.ok(length > 4.6 && length < 4.7 && space.route(west, east).length < length);
  assert.deepEqual([space.route(west, east, 0.6), space.region(west, 2)], [undefined, undefined]);
  assert.equal(space.region(west, 0.5), space.region(east, 0.5));
  assert.notEqual(space.region(west, 0.6), space.region(east, 0.6));
  const gaps = space
    .chokepoints(west, east, 0.6)
    .map(({ distance, from }) => `${distance} at ${from.point[0]}`);
  assert.deepEqual([gaps, space.chokepoints(west, [8.5, 1], 0.5)], [["1 at 3", "1 at 4"], undefined]);
  assert.throws(() => space.route(west, east, Number.NaN), /radius must be a finite number/);
});

test("layers of plain coordinates are the same level as their GeoJSON", () => {
  // biome-ignore format: a shape to a line
  const [square, screen, crate] = [
    [[0, 0], [9, 0], [9, 9], [0, 9]],
    [[4, 0], [4, 3], [5, 3]],
    [[6, 6], [7, 6], [7, 7], [6, 6]],
  ];
  const layers = {
    ground: [square],
    wall: [screen.map(([x, y]) => ({ x, y })), crate],
    start: { x: 1, y: 1 },
    goal: { lever: [9, 1], rug: { type: "Polygon", coordinates: [[...crate.map(([x, y]) => [x, y - 2])]] } },
  };
  const geoJson = collection(
    feature({ layer: "ground" }, "Polygon", [square]),
    feature({ layer: "wall" }, "LineString", screen),
    feature({ layer: "wall" }, "Polygon", [crate]),
  );
  const ends = (level) => new Space(level, { floor: "ground" }).walls.map(({ a, b, layer }) => [a, b, layer]);
  assert.deepEqual(ends(layers), ends(geoJson));
  assert.equal(new Space({ wall: [[crate]] }).region([6.9, 6.2]), undefined);

  const settings = { floor: "ground", radius: 0.5, route: true };
  assert.match(check(layers, settings).findings[0].message, /goal lever .* pass within: 0$/);
  const { passed, data } = check(layers, { ...settings, within: 0 });
  assert.deepEqual(
    [passed, data.reach.goals[1].id, data.reach.goals[0].route.points[0]],
    [true, "rug", [1, 1]],
  );
  assert.throws(() => check({ wall: [[[0, 0], [1]]] }), /level.wall\[0\]\[1\] must be/);
  assert.throws(() => check({ wall: "stone" }), /level.wall must be a point, a list of points/);
});

test("bad input is named, and the module works after it", () => {
  for (const [level, settings, words] of [
    [ROOMS, { radius: Number.NaN }, /settings.radius can't be NaN/],
    [ROOMS, { minGap: -1 }, /settings: minGap must be a finite length/],
    [ROOMS, { solid: new Set(["a"]) }, /settings.solid can't be an instance of Set/],
    [ROOMS, { startAt: [0, Number.NaN] }, /startAt\[1\] must be a finite number/],
    [ROOMS, { baseline: "known.json" }, /baseline must be a report/],
    [ROOMS, 0.5, /settings must be an object/],
    [ROOMS, { solid: "rock" }, /level: .*rock/],
    ["S#E\n...\n", {}, /pass tiles: true$/],
    ["POINT (0", {}, /level: .*line 1/],
    ["", {}, /level: .*empty/],
    [undefined, {}, /level must be text, bytes, GeoJSON or an array of rows, not undefined/],
    [Promise.resolve(ROOMS), {}, /not an instance of Promise/],
    [[[0, 1], [0]], {}, /row 2/],
    [[[0, 1], new Array(2)], {}, /level\[1\]\[0\] can't be undefined/],
    [feature({}, "Point", [0, Infinity]), {}, /level.geometry.coordinates\[1\] can't be Infinity/],
    [`{"features":${"[".repeat(100_000)}`, {}, /level: /],
  ]) {
    assert.throws(() => check(level, settings), words);
    assert.equal(check(["S.E"], ENDS).passed, true);
  }
});

test("running out of memory throws, and the module works after it", () => {
  const script = `
    import { check } from "segdist";
    try {
      check(new Array(300).fill(["#.".repeat(300), ".#".repeat(300)]).flat(), { connected: true });
    } catch (error) {
      console.log(error.message);
    }
    console.log(check(["S.E"], { start: "S", goal: "E" }).passed);`;
  const flags = ["--wasm-max-mem-pages=200", "--input-type=module", "--eval", script];
  assert.match(execFileSync(process.execPath, flags, { encoding: "utf8" }), /ran out of .*\ntrue\n$/);
});

test("thickness, diagonals and storeys are settings", () => {
  const floor = [
    [
      [0, 0],
      [10, 0],
      [10, 4],
      [0, 4],
    ],
  ];
  const hall = { floor, start: [1, 2], goal: [9, 2], wall: [feature({ radius: 2 }, "Point", [5, 2])] };
  assert.equal(check(hall, { reach: true }).verdict, "failed");
  assert.deepEqual(widestRadii(check(hall, { reach: true, thicken: { wall: 1.5 } })), [0.25]);
  assert.match(check(["S#", "#E"], ENDS).data.findings[0].message, /pass diagonal: true$/);
  assert.deepEqual(check(["S#", "#E"], { ...ENDS, diagonal: true }).data.reach.goals[0].cell, [1, 1]);
  const beam = {
    floor: [floor[0].map((p) => [...p, 0])],
    wall: [
      [
        [5, 0, 2],
        [5, 4, 2],
      ],
    ],
  };
  const regions = (heights) => check(beam, { connected: true, plane: "xy", heights }).data.regions;
  assert.deepEqual([regions([0, 2]), regions("0..3")], [1, 2]);
});

test("a level is picked from its file or object", () => {
  const [levels, settings] = ["S.E\n\nS#E\n", { ...ENDS, tiles: true }];
  assert.throws(() => check(levels, settings), /2 levels: 1, 2; choose one with level/);
  assert.deepEqual(
    [1, 2].map((level) => check(levels, { ...settings, level }).passed),
    [true, false],
  );
  const grids = { grid: [[0, 1, 0]], path: [[0, 0]] };
  assert.equal(check(grids, { member: "grid", solid: 1, connected: true }).data.regions, 2);
  assert.equal(check("D7F", { wallBits: "NESW", connected: true }).data.regions, 2);
});
