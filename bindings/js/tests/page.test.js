// Drives the example page in Chromium, which is found on the PATH or in CHROMIUM.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";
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

test("the page checks samples and dropped levels, and sends nothing", async (context) => {
  const server = createServer(serve).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("console", (message) => surprises.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/example/index.html`);
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || surprises.push(request.url()));

  const shows = async (verdict, words = "") => {
    await page.locator("#verdict", { hasText: verdict }).waitFor();
    await page.locator("#findings", { hasText: words }).waitFor({ state: "attached" });
  };
  const picture = async () => {
    await page.evaluate(() => document.getElementById("picture").decode());
    return page.locator("#picture").screenshot();
  };
  const drop = (name, text) =>
    page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, text],
    );

  // The rubble leaves 0.8 of the corridor, and the stairs are 1.5 wide.
  await shows("Failed", "gold can't be reached at radius 0.5");
  const failing = await picture();
  await page.fill("#radius", "0.39");
  await shows("Passed");
  assert.notDeepEqual(await picture(), failing);
  await page.fill("#radius", "0.76");
  await shows("Failed", "exit can't be reached at radius 0.76");

  await page.fill("#radius", "0.5");
  await page.selectOption("#sample", "A cave with a key");
  await shows("Passed");
  await page.fill("#settings", "{");
  await shows("Can't be checked", "settings: ");

  const name = '<img src="/leak" onerror="console.log(1)">';
  await drop(name, read("examples/data/rooms.geojson").replace('"rubble"', JSON.stringify(name)));
  await shows("Failed", name);
  await picture();
  assert.equal(await page.locator("img").count(), 1);
  await drop("broken.wkt", "POINT (0");
  await shows("Can't be checked", "line 1");
  await page.setInputFiles("#file", {
    name: "maze.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("S#E\n...\n"),
  });
  await shows("Passed");

  const rows = corpus("f64", 3);
  const measure = async (rows) => {
    const { distance } = await import("/dist/measure.js");
    return rows.map(({ p, a, b }) => distance(p, a, b));
  };
  assert.deepEqual(
    await page.evaluate(measure, rows),
    rows.map(({ expected }) => expected),
  );
  assert.deepEqual(surprises, []);
});
