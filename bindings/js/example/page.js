// Checks a level whenever a control changes. Names from the level are only ever set as text.
import { check } from "../dist/segdist.js";
import { SAMPLES } from "./samples.js";

const FINDINGS_SHOWN = 20;
const SLIDER_STEPS = 200;
/** A dropped level starts with the first settings that suit it. */
const SUGGESTIONS = [{ reach: true }, {}, { tiles: true, start: "S", goal: "E" }, { tiles: true }];

/** @type {<Kind>(id: string, kind: new () => Kind) => Kind} */
const element = (id, _) => /** @type {never} */ (document.getElementById(id));

const sample = element("sample", HTMLSelectElement);
const file = element("file", HTMLInputElement);
const radius = element("radius", HTMLInputElement);
const largest = element("largest", HTMLSelectElement);
const settings = element("settings", HTMLTextAreaElement);
const picture = element("picture", HTMLImageElement);

const VERDICTS = { passed: "Passed", failed: "Failed", undecided: "Undecided" };

let current = SAMPLES[0];
let isUpdateDue = false;

/** @type {(verdict: string, lines: string[], svg?: string) => void} */
function show(verdict, lines, svg) {
  Object.assign(element("verdict", HTMLElement), {
    textContent: verdict,
    className: verdict === "Passed" ? "passed" : "",
  });
  const items = lines.map((line) => Object.assign(document.createElement("li"), { textContent: line }));
  element("findings", HTMLElement).replaceChildren(...items);
  picture.hidden = svg === undefined;
  // An image runs no script and fetches nothing, whatever it holds.
  URL.revokeObjectURL(picture.src);
  if (svg !== undefined) picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** @type {(...input: Parameters<typeof check>) => ReturnType<typeof check> | undefined} */
function reportOf(level, settings) {
  try {
    return check(level, settings);
  } catch {
    return undefined;
  }
}

function update() {
  isUpdateDue = false;
  Object.assign(radius, { max: largest.value, step: Number(largest.value) / SLIDER_STEPS });
  element("radius-shown", HTMLOutputElement).value = radius.value;
  try {
    const report = check(current.level, { ...JSON.parse(settings.value || "{}"), radius: radius.value });
    const lines = report.findings.slice(0, FINDINGS_SHOWN).map(({ rule, message }) => `${rule}: ${message}`);
    const unlisted = Object.values(report.data.counts).reduce((sum, count) => sum + count, 0) - lines.length;
    if (unlisted > 0) lines.push(`and ${unlisted} more`);
    lines.push(...report.doubts.map(({ message }) => message));
    if (!report.data.reach)
      lines.push('reach was not checked: add "reach": true, or name a "start" and a "goal"');
    show(
      VERDICTS[report.verdict],
      [...lines, ...report.warnings, ...report.data.notes],
      report.svg(current.name),
    );
  } catch (error) {
    const subject = error instanceof SyntaxError ? "settings: " : "";
    // The picture helps to mend the settings, if the level itself can be read.
    const svg = reportOf(current.level, current.settings)?.svg(current.name);
    show("Can't be checked", [subject + /** @type {Error} */ (error).message], svg);
  }
}

/** @type {(chosen: import("./samples.js").Sample) => void} */
function load(chosen) {
  current = chosen;
  settings.value = JSON.stringify(chosen.settings);
  update();
}

/** @type {(dropped: File | undefined) => Promise<void>} */
async function open(dropped) {
  if (!dropped) return;
  sample.selectedIndex = -1;
  try {
    const level = await dropped.arrayBuffer();
    const suggested = SUGGESTIONS.find((suggestion) => reportOf(level, suggestion)) ?? {};
    load({ name: dropped.name, level, settings: suggested });
  } catch (error) {
    show("Can't be read", [/** @type {Error} */ (error).message]);
  }
}

sample.append(...SAMPLES.map(({ name }) => new Option(name)));
sample.addEventListener("change", () => load(SAMPLES[sample.selectedIndex]));
file.addEventListener("change", () => open(file.files?.[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
for (const control of [radius, largest, settings]) {
  // A slider sends events faster than a large level can be checked.
  control.addEventListener("input", () => {
    if (!isUpdateDue) requestAnimationFrame(update);
    isUpdateDue = true;
  });
}
load(current);
