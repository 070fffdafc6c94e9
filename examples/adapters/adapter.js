// segdist audit --world 1e6 --max-abs 0.001 -- node examples/adapters/adapter.js

// Replace these with your own functions.
const minus = (u, v) => [u[0] - v[0], u[1] - v[1], (u[2] ?? 0) - (v[2] ?? 0)];
const times = (u, t) => [u[0] * t, u[1] * t, u[2] * t];
const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
const cross = (u, v) => [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
const share = (part, whole) => part <= 0 ? 0 : part >= whole ? 1 : part / whole;

function pointToSegment(p, a, b) {
  const ab = minus(b, a), ap = minus(p, a);
  const offset = minus(ap, times(ab, share(dot(ap, ab), dot(ab, ab))));
  return Math.sqrt(dot(offset, offset));
}

function segmentToSegment(a, b, c, d) {
  const ab = minus(b, a), cd = minus(d, c), ac = minus(c, a), normal = cross(ab, cd);
  const nearest = times(ab, share(dot(cross(ac, cd), normal), dot(normal, normal)));
  const fromAb = Math.min(pointToSegment(a, c, d), pointToSegment(b, c, d));
  const fromCd = Math.min(pointToSegment(c, a, b), pointToSegment(d, a, b));
  return Math.min(pointToSegment(nearest, ac, minus(d, a)), fromAb, fromCd);
}

function answer(line) {
  const n = line.split(" ").map(Number), dim = n.length > 8 ? 3 : 2;
  if (![6, 8, 9, 12].includes(n.length)) {
    console.error(`this adapter takes P A B or A B C D in 2D or 3D, but got ${n.length} numbers`);
    process.exit(1);
  }
  const points = Array.from({length: n.length / dim}, (_, i) => n.slice(i * dim, (i + 1) * dim));
  return points.length === 4 ? segmentToSegment(...points) : pointToSegment(...points);
}

// With neither `require` nor `import`, this runs as either kind of module.
let input = "";
process.stdin.on("data", (chunk) => input += chunk);
process.stdin.on("end", () => console.log(input.trim().split("\n").map(answer).join("\n")));
