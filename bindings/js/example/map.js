// Draws a level's open space, with routes and numbered findings on top.

/** @typedef {ReturnType<typeof import("./worker.js").JOBS.build> & { yPointsDown: boolean }} Ground */
/**
 * @typedef {object} Marks
 * @property {number[] | undefined} start
 * @property {number[][]} goals
 * @property {number} radius
 * @property {number[][][]} routes
 * @property {number[][][]} gaps Each is a chokepoint or a barrier, by its two ends.
 * @property {number[][]} findings
 */

const COLOURS = {
  solid: "#9aa3ad",
  wall: "#2c333b",
  route: "#0b57d0",
  start: "#1b8a3a",
  goal: "#7b3fb5",
  error: "#d11a2a",
};

export class LevelMap {
  #canvas;
  /** The walls are drawn once, and copied from here each time the marks change. */
  #backdrop = document.createElement("canvas");
  /** @type {Ground | undefined} */
  #ground;
  #pixelsPerUnit = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** Fits the level into the canvas's frame, times the zoom. @type {(ground: Ground | undefined, zoom: number) => void} */
  setGround(ground, zoom) {
    this.#ground = ground;
    this.#canvas.hidden = ground === undefined;
    if (!ground) return;
    const { walls, size, mask } = ground;
    const frame = /** @type {HTMLElement} */ (this.#canvas.parentElement);
    this.#pixelsPerUnit =
      zoom *
      Math.min(
        (frame.offsetWidth - 2) / size[0],
        Number.parseFloat(getComputedStyle(frame).maxHeight) / size[1],
      );
    const [width, height] = size.map((side) => Math.max(1, Math.floor(side * this.#pixelsPerUnit)));
    Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
    for (const canvas of [this.#canvas, this.#backdrop]) {
      Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    }

    const open = new OffscreenCanvas(mask.width, mask.height);
    open.getContext("2d")?.putImageData(mask, 0, 0);
    const pen = penOf(this.#backdrop);
    pen.fillStyle = COLOURS.solid;
    pen.fillRect(0, 0, width, height);
    pen.save();
    if (!ground.yPointsDown) pen.transform(1, 0, 0, -1, 0, height);
    pen.drawImage(open, 0, 0, width, height);
    pen.restore();
    // So many walls would hide what lies between them.
    const thickness = Math.min(1.5, (width * height) / (8 * walls.length));
    for (let i = 0; i < walls.length; i += 4) {
      this.#stroke(pen, [walls.subarray(i, i + 2), walls.subarray(i + 2, i + 4)], COLOURS.wall, thickness);
    }
  }

  /** @type {(marks: Marks) => void} */
  draw({ start, goals, radius, routes, gaps, findings }) {
    if (!this.#ground) return;
    const pen = penOf(this.#canvas);
    pen.drawImage(
      this.#backdrop,
      0,
      0,
      this.#canvas.width / devicePixelRatio,
      this.#canvas.height / devicePixelRatio,
    );
    for (const route of routes)
      this.#stroke(pen, route, `${COLOURS.route}30`, 2 * radius * this.#pixelsPerUnit);
    for (const route of routes) this.#stroke(pen, route, COLOURS.route, 2);
    for (const gap of gaps) this.#stroke(pen, gap, COLOURS.error, 3);
    for (const goal of goals) badge(pen, this.#onCanvas(goal), COLOURS.goal, "G");
    if (start) badge(pen, this.#onCanvas(start), COLOURS.start, "S");
    // The worst goes on top. Each stands beside its place, so as not to hide it.
    for (const [index, place] of [...findings.entries()].reverse()) {
      const [x, y] = this.#onCanvas(place);
      const earlier = findings.slice(0, index).filter((other) => String(other) === String(place)).length;
      badge(pen, [x + 13 + 19 * earlier, y - 13], COLOURS.error, String(index + 1));
    }
  }

  /** Where a click is in the level, to a few digits. Among tiles it is the middle of a cell. @type {(click: MouseEvent, cell?: number) => [number, number] | undefined} */
  placeOf({ offsetX, offsetY }, cell) {
    if (!this.#ground) return undefined;
    const { corner, size, yPointsDown } = this.#ground;
    const [across, down] = [offsetX / this.#pixelsPerUnit, offsetY / this.#pixelsPerUnit];
    const digits = Math.min(100, Math.max(0, Math.ceil(Math.log10(this.#pixelsPerUnit))));
    const tidy = (/** @type {number} */ x) =>
      cell ? (Math.floor(x / cell) + 0.5) * cell : Number(x.toFixed(digits));
    return [tidy(corner[0] + across), tidy(corner[1] + (yPointsDown ? down : size[1] - down))];
  }

  /** @type {(point: ArrayLike<number>) => [number, number]} */
  #onCanvas(point) {
    const { corner, size, yPointsDown } = /** @type {Ground} */ (this.#ground);
    const [x, y] = [point[0] - corner[0], point[1] - corner[1]];
    return [x * this.#pixelsPerUnit, (yPointsDown ? y : size[1] - y) * this.#pixelsPerUnit];
  }

  /** @type {(pen: CanvasRenderingContext2D, points: ArrayLike<number>[], colour: string, width: number) => void} */
  #stroke(pen, points, colour, width) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: Math.max(width, 0.1) });
    pen.beginPath();
    for (const point of points) pen.lineTo(...this.#onCanvas(point));
    pen.stroke();
  }
}

/** It draws in CSS pixels. @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
function penOf(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  const text = { font: "bold 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" };
  return Object.assign(pen, { lineCap: "round", lineJoin: "round", ...text });
}

/** @type {(pen: CanvasRenderingContext2D, at: number[], colour: string, text: string) => void} */
function badge(pen, [x, y], colour, text) {
  pen.beginPath();
  pen.arc(x, y, 9, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
  pen.fillStyle = "white";
  pen.fillText(text, x, y + 0.5);
}
