// Checks a level whenever a control changes. Names from the level are only ever set as text.
import { Helper } from "./helper.js";
import { LayerList } from "./layers.js";
import { LevelMap } from "./map.js";
import { SAMPLES } from "./samples.js";
import { described, placeOf, remarksOf, routesInWords, verdictOf } from "./words.js";

/** @typedef {import("../dist/segdist.js").LevelData} LevelData */
/** @typedef {import("../dist/segdist.js").Settings} Settings */
/** @typedef {import("./worker.js").Xy} Xy */
/** @typedef {import("./samples.js").Sample} Sample */
/** @typedef {{ route?: import("../dist/segdist.js").Route | null, chokepoints?: import("../dist/segdist.js").Measurement[] }} Way */

const FINDINGS_SHOWN = 20;
const ROUTES_SHOWN = 20;
const SLIDER_STEPS = 200;

/** @type {<Kind>(id: string, kind: new () => Kind) => Kind} */
const element = (id, _) => /** @type {never} */ (document.getElementById(id));

const sample = element("sample", HTMLSelectElement);
const file = element("file", HTMLInputElement);
const radius = element("radius", HTMLInputElement);
const largest = element("largest", HTMLSelectElement);
const placing = element("placing", HTMLSelectElement);
const zoom = element("zoom", HTMLSelectElement);
const pockets = element("pockets", HTMLInputElement);
const otherSettings = element("settings", HTMLTextAreaElement);
const layers = new LayerList(element("layers", HTMLElement));
const map = new LevelMap(element("map", HTMLCanvasElement));
const [checker, walker] = [new Helper(), new Helper()];

/** What belongs to one level. Each file that is opened gets a new one, so late answers about the last do no harm. */
class OpenLevel {
  /** @type {ReturnType<typeof import("./worker.js").JOBS.survey> | undefined} */
  survey;
  /** @type {{ start?: Xy, goals: Xy[] }} */
  clicks = { goals: [] };
  /** The settings that the walker's space was built with, as JSON. */
  built = "";
  /** @type {import("./map.js").Ground | undefined} */
  ground;
  /** The start and goals that the last check found. @type {LevelData["reach"]} */
  reach;
  /** @type {Way[]} */
  ways = [];
  /** @type {LevelData["findings"]} */
  findings = [];

  /** @param {import("../dist/segdist.js").Level} level */
  constructor(level) {
    this.level = level;
  }
}

let current = new OpenLevel("");
/** It counts the changes. An answer is shown only if there was none since it was asked for. */
let version = 0;

/** @type {(verdict: string, remarks?: string[], findings?: LevelData["findings"]) => void} */
function show(verdict, remarks = [], findings = []) {
  const item = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("li"), { textContent });
  Object.assign(element("verdict", HTMLElement), { textContent: verdict, className: verdict.toLowerCase() });
  element("busy", HTMLElement).hidden = verdict !== "Checking";
  element("findings", HTMLElement).replaceChildren(...findings.map(described).map(item));
  element("remarks", HTMLElement).replaceChildren(...remarks.map(item));
  current.findings = findings;
  draw();
}

function draw() {
  const { reach, clicks, ways, findings } = current;
  const gaps = [...ways, ...findings].flatMap(({ chokepoints }) => chokepoints ?? []);
  gaps.push(...findings.flatMap(({ barrier }) => barrier ?? []));
  map.draw({
    start: clicks.start ?? reach?.start.point,
    goals: reach?.goals.slice(0, ROUTES_SHOWN).map(({ point }) => point) ?? clicks.goals,
    radius: radius.valueAsNumber,
    routes: ways.flatMap(({ route }) => (route ? [route.points] : [])),
    gaps: gaps.map(({ from, to }) => [from.point, to.point]),
    findings: findings.map(placeOf),
  });
}

/** @type {(ways: Way[], atRadius: number) => void} */
function showWays(ways, atRadius) {
  current.ways = ways;
  element("routes", HTMLElement).textContent = routesInWords(
    ways.map(({ route }) => route?.length),
    atRadius,
  );
  draw();
}

function fitMap() {
  map.setGround(current.ground, Number(zoom.value));
  draw();
}

/** Builds the space, unless only the radius or the clicks have changed. @type {(settings: Settings) => Promise<void>} */
async function buildSpace(settings) {
  const [own, built] = [current, JSON.stringify(settings)];
  if (own.built === built) return;
  own.built = built;
  const isWanted = () => own === current && own.built === built;
  // If there is no space, the check says why.
  const ground = await walker.run("build", [own.level, settings], isWanted).catch(() => undefined);
  if (!isWanted()) return;
  own.ground = ground && { ...ground, yPointsDown: own.survey?.yPointsDown ?? false };
  fitMap();
}

/** Asks the space, which is far quicker than a check. @type {(isWanted: () => boolean) => Promise<void>} */
async function followRoutes(isWanted) {
  const { reach } = current;
  if (!reach) return showWays([], 0);
  const [start, ...goals] = [reach.start, ...reach.goals.slice(0, ROUTES_SHOWN)].map(
    ({ point }) => /** @type {Xy} */ (point),
  );
  const atRadius = radius.valueAsNumber;
  const ways = await walker.run("routes", [start, goals, atRadius], isWanted);
  if (ways && current.reach === reach) showWays(ways, atRadius);
}

/** The settings for the space, and those for the check. @type {(reading: Settings) => Settings[]} */
function currentSettings(reading) {
  const { start, goals } = current.clicks;
  const hasReach =
    (start || layers.named("start").length > 0) && goals.length + layers.named("goal").length > 0;
  const others = JSON.parse(otherSettings.value || "{}");
  const roles = layers.settings(Boolean(hasReach));
  const clicked = hasReach && {
    startAt: start,
    goalAt: goals,
    ...(start && { start: [], open: [roles.open ?? [], roles.start ?? []].flat() }),
  };
  const needsRadius = hasReach || pockets.checked || layers.named("agent").length > 0;
  // A way that goes by keys comes only from a check.
  const rules = {
    connected: pockets.checked,
    route: "door" in roles,
    ...(needsRadius && { radius: radius.value }),
  };
  return [
    { ...reading, ...layers.settings("door" in roles), ...others },
    { ...reading, ...roles, ...clicked, ...rules, ...others, maxFindings: FINDINGS_SHOWN },
  ];
}

/** @type {(isOnlyRadius?: boolean) => Promise<void>} */
async function update(isOnlyRadius = false) {
  Object.assign(radius, { max: largest.value, step: Number(largest.value) / SLIDER_STEPS });
  element("radius-shown", HTMLOutputElement).value = radius.value;
  if (!current.survey) return;
  const own = ++version;
  const isLatest = () => own === version;
  if (!isOnlyRadius) current.reach = undefined;
  show("Checking");
  try {
    const [forSpace, forCheck] = currentSettings(current.survey.reading);
    const hasKeys = Boolean(forCheck.door);
    const building = buildSpace(forSpace);
    if (hasKeys) showWays([], 0);
    else followRoutes(isLatest);

    const report = await checker.run("check", [current.level, forCheck], isLatest);
    await building;
    if (!report || !isLatest()) return;
    current.reach = report.reach;
    if (hasKeys) showWays(report.reach?.goals.slice(0, ROUTES_SHOWN) ?? [], radius.valueAsNumber);
    else await followRoutes(isLatest);
    if (isLatest()) show(verdictOf(report), remarksOf(report, report.findings.length), report.findings);
  } catch (error) {
    const subject = error instanceof SyntaxError ? "settings: " : "";
    const cause = subject + /** @type {Error} */ (error).message;
    if (!isLatest()) return;
    if (!subject && !layers.makeWalls())
      show("Not checked", ["Give the layer of the walls the role solid.", cause]);
    else show("Can't be checked", [cause]);
  }
}

/** @type {(name: string, level: Sample["level"] | Promise<ArrayBuffer>, roles?: Sample["roles"]) => Promise<void>} */
async function open(name, level, roles) {
  const own = new OpenLevel("");
  [current, version] = [own, version + 1];
  element("name", HTMLElement).textContent = name;
  [otherSettings.value, placing.value] = ["", "start"];
  layers.show([]);
  fitMap();
  showWays([], 0);
  show("Checking");
  try {
    own.level = await level;
    own.survey = await checker.run("survey", [own.level], () => own === current);
  } catch (error) {
    if (own === current) show("Can't be read", [/** @type {Error} */ (error).message]);
  }
  if (own !== current || !own.survey) return;
  layers.show(own.survey.layers, roles);
  pockets.checked = layers.named("start").length === 0;
  update();
}

function openSample() {
  const { name, level, roles } = SAMPLES[sample.selectedIndex];
  open(name, level, roles);
}

/** @type {(chosen: File | undefined) => void} */
function openFile(chosen) {
  if (!chosen) return;
  sample.selectedIndex = -1;
  open(chosen.name, chosen.arrayBuffer());
  // Otherwise choosing the same file again, once it has been edited, would be no change.
  file.value = "";
}

/** @type {(click: MouseEvent) => void} */
function place(click) {
  const isGrid = Array.isArray(current.level) || "tiles" in (current.survey?.reading ?? {});
  const point = map.placeOf(click, isGrid && !otherSettings.value ? 1 : undefined);
  if (!point) return;
  if (placing.value === "start") current.clicks.start = point;
  else current.clicks.goals.push(point);
  placing.value = "goal";
  update();
}

sample.append(...SAMPLES.map(({ name }) => new Option(name)));
sample.addEventListener("change", openSample);
file.addEventListener("change", () => openFile(file.files?.[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});
for (const control of [radius, largest]) control.addEventListener("input", () => update(true));
for (const control of [pockets, otherSettings, element("layers", HTMLElement)]) {
  control.addEventListener("input", () => update());
}
element("map", HTMLElement).addEventListener("click", place);
element("clear", HTMLElement).addEventListener("click", () => {
  [current.clicks, placing.value] = [{ goals: [] }, "start"];
  update();
});
zoom.addEventListener("change", fitMap);
addEventListener("resize", fitMap);
openSample();
