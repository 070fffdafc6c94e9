// segdist audit --world 1e6 --max-abs 0.001 -- node examples/adapters/adapter.js

// Replace this with your own function.
function distance(px, py, ax, ay, bx, by) {
  const dx = bx - ax, dy = by - ay;
  const t = Math.min(Math.max(((px - ax) * dx + (py - ay) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  return Math.hypot(px - (ax + t * dx), py - (ay + t * dy));
}

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
console.log(lines.map((line) => distance(...line.split(" ").map(Number))).join("\n"));
