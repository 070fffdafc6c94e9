// segdist audit --world 1e6 --max-abs 0.001 -- node examples/adapters/adapter.js

// Replace this with your own function.
function distance(p, a, b) {
  const ab = b.map((x, i) => x - a[i]);
  const dot = (vector) => vector.reduce((sum, x, i) => sum + x * ab[i], 0);
  const t = Math.min(Math.max(dot(p.map((x, i) => x - a[i])) / dot(ab) || 0, 0), 1);
  return Math.hypot(...p.map((x, i) => x - (a[i] + t * ab[i])));
}

function answer(line) {
  const n = line.split(" ").map(Number), dim = n.length / 3;
  if (dim !== 2 && dim !== 3) {
    console.error(`this adapter takes P A B in 2D or 3D, but got ${n.length} numbers`);
    process.exit(1);
  }
  return distance(n.slice(0, dim), n.slice(dim, 2 * dim), n.slice(2 * dim));
}

// With neither `require` nor `import`, this runs as either kind of module.
let input = "";
process.stdin.on("data", (chunk) => input += chunk);
process.stdin.on("end", () => console.log(input.trim().split("\n").map(answer).join("\n")));
