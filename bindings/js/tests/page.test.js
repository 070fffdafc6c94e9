// Drives the example page in Chromium, which is found on the PATH or in CHROMIUM.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { CHECKOUT, corpus, read } from "./data.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.resolve("segdist")));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

function serve({ url }, response) {
  const path = join(url.startsWith("/example/") ? join(CHECKOUT, "bindings", "js") : PACKAGE, url);
  response.writeHead(existsSync(path) ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
  response.end(existsSync(path) ? readFileSync(path) : "");
}

const server = createServer(serve).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "segdist-page-"));
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/** Runs a test on a new page, which must log nothing and ask only for its own files. */
function onPage(name, steps, viewport = { width: 1280, height: 720 }) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(300_000);
    const surprises = [];
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("console", (message) => surprises.push(message.text()));
    const isOwn = (url) => ["example", "dist", "wasm"].some((own) => url.startsWith(`${origin}/${own}/`));
    page.on("request", (request) => isOwn(request.url()) || surprises.push(request.url()));
    await page.goto(`${origin}/example/index.html`);
    await shows(page, "Failed", "gold can't be reached at radius 0.5");
    await steps(page);
    assert.deepEqual(surprises, []);
    await page.close();
  });
}

async function shows(page, verdict, words = "") {
  await page.locator("#verdict", { hasText: verdict }).waitFor();
  await page.locator("aside", { hasText: words }).waitFor();
}

function choose(page, name, content) {
  writeFileSync(join(folder, name), content);
  return page.setInputFiles("#file", join(folder, name));
}

/** Clicks at shares of the width and height of the level, which the map has a margin round. */
async function click(page, across, down) {
  const { width, height } = await page.locator("#map").boundingBox();
  const margin = Math.max(width, height) / 22;
  const position = { x: margin + across * (width - 2 * margin), y: margin + down * (height - 2 * margin) };
  await page.locator("#map").click({ position });
}

const giveRole = (page, layer, role) => page.selectOption(`[data-layer="${layer}"]`, role);

onPage("the samples follow the slider, and the map keeps its size", async (page) => {
  // The rubble leaves 0.8 of the corridor, and the stairs are 1.5 wide.
  const [failing, size] = [await page.locator("#map").screenshot(), await page.locator("#map").boundingBox()];
  assert.match(await page.textContent("#routes"), /radius 0.5: none, 8\.\d+$/);
  await page.fill("#radius", "0.39");
  await shows(page, "Passed");
  assert.match(await page.textContent("#routes"), /radius 0.39: 13\.\d+, 8\.\d+$/);
  assert.notDeepEqual(await page.locator("#map").screenshot(), failing);
  assert.deepEqual(await page.locator("#map").boundingBox(), size);
  await page.fill("#radius", "0.76");
  await shows(page, "Failed", "exit can't be reached at radius 0.76");
  assert.equal(await page.locator("ol#findings > li").count(), 2);

  await page.fill("#radius", "0.5");
  await page.selectOption("#sample", "A cave with a key");
  await shows(page, "Passed");
  assert.match(await page.textContent("#routes"), /radius 0.5: 1\d\.\d+$/);
  await page.fill("#settings", "{");
  await shows(page, "Can't be checked", "settings: ");
});

/** Three cells by one, of which the middle is a wall: black in a PNG, and 1 in the others. */
const MAZES = [
  ["maze.json", "[[0, 1, 0]]", "1"],
  [
    "maze.png",
    Buffer.from(
      "iVBORw0KGgoAAAANSUhEUgAAAAMAAAABCAAAAAA+i0toAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC",
      "base64",
    ),
  ],
  [
    "maze.tmx",
    `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
       <layer name="Stones" width="3" height="1"><data encoding="csv">0,1,0</data></layer></map>`,
    "Stones",
  ],
];

onPage("a sealed maze never passes, and a few clicks show why", async (page) => {
  for (const [name, content, wall] of MAZES) {
    await choose(page, name, content);
    await page.locator("#name", { hasText: name }).waitFor();
    if (wall) {
      await shows(page, "Not checked");
      await giveRole(page, wall, "solid");
    }
    await shows(page, "Failed", "a pocket of area");
    await page.uncheck("#pockets");
    await shows(page, "Not checked", "Click on the map");
    await click(page, 0.17, 0.5);
    await click(page, 0.83, 0.5);
    await shows(page, "Failed", "is sealed off: the thinnest barrier");
    await page.click("#clear");
    await shows(page, "Not checked");
  }
});

onPage("an edited file is read again, and Back starts afresh", async (page) => {
  await choose(page, "maze.txt", "S#E\n...\n");
  await shows(page, "Passed");
  await choose(page, "maze.txt", "S#E\n.#.\n");
  await shows(page, "Failed", "sealed off");

  await page.selectOption("#sample", "A cave with a key");
  await page.fill("#radius", "0.2");
  await shows(page, "Passed");
  await page.goto(`${origin}/example/page.css`);
  await page.goBack();
  await shows(page, "Failed", "gold can't be reached at radius 0.5");
  assert.deepEqual(
    [await page.inputValue("#sample"), await page.inputValue("#radius")],
    ["Three rooms", "0.5"],
  );
});

onPage("findings name their agent and place, and names stay text", async (page) => {
  const name = '<img src="/leak" onerror="console.log(1)">';
  const level = read("examples/data/rooms.geojson").replace('"rubble"', JSON.stringify(name));
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, level],
  );
  await shows(page, "Failed", `solid ${name}`);
  assert.equal(await page.locator("img").count(), 0);
  await choose(
    page,
    "guard.csv",
    'layer,id,wkt\nfloor,hall,"POLYGON((0 0,9 0,9 9,0 9))"\nagent,guard,POINT(0.25 4)\n',
  );
  await shows(page, "Failed", "too near a wall: agent guard, at (0.25, 4)");
  await choose(page, "broken.wkt", "POINT (0");
  await shows(page, "Can't be read", "line 1");
});

onPage("the space is built once, and the route doesn't wait for the check", async (page) => {
  // From here on, checks are held back, and every job is noted.
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    window.jobs = [];
    Worker.prototype.postMessage = function (job) {
      window.jobs.push(job.name);
      if (job.name !== "check") send.call(this, job);
    };
  });
  for (const radius of ["0.1", "0.2", "0.3"]) {
    await page.fill("#radius", radius);
    await page.locator("#routes", { hasText: `radius ${radius}: 13.` }).waitFor();
  }
  assert.deepEqual([await page.textContent("#verdict"), await page.isVisible("#busy")], ["Checking", true]);
  assert.deepEqual((await page.evaluate(() => window.jobs)).sort(), ["check", "routes", "routes", "routes"]);
});

onPage(
  "on a phone, the map takes the whole width and can be enlarged",
  async (page) => {
    const width = async () => (await page.locator("#map").boundingBox()).width;
    assert.ok((await width()) > 320);
    await page.selectOption("#zoom", "2");
    assert.ok((await width()) > 640);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { width: 360, height: 740 },
);

test("a page measures the corpus bit for bit", async () => {
  const page = await browser.newPage();
  await page.goto(`${origin}/example/page.css`);
  const rows = corpus("f64", 3);
  const measure = async (rows) => {
    const { distance } = await import("/dist/measure.js");
    return rows.map(({ p, a, b }) => distance(p, a, b));
  };
  assert.deepEqual(
    await page.evaluate(measure, rows),
    rows.map(({ expected }) => expected),
  );
});
