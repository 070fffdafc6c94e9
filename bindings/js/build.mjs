// Compiles each WebAssembly module, and embeds it in a JavaScript file. A bundler then needs no plugin,
// and a page no second request. gzip's window is too short for the repeats in the code, so it is kept in zstd.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync, transformSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const targetFolder = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");

/**
 * The fast paths are marked to be inlined always. Inlining less of the rest halves the code.
 * @type {(plain: number, hinted: number) => string}
 */
const flagsInlining = (plain, hinted) =>
  `-C target-feature=+simd128 -C llvm-args=-inline-threshold=${plain} -C llvm-args=-inlinehint-threshold=${hinted}`;

/** @type {(words: string[], flags?: string) => void} */
function cargo(words, flags = "") {
  // `npm pack` prints the name of its tarball, so nothing else may go to stdout.
  execFileSync("cargo", words, { env: { ...process.env, RUSTFLAGS: flags }, stdio: ["ignore", 2, 2] });
}

/** @type {(name: string, profile: string, flags: string) => void} */
function buildModule(name, profile, flags) {
  const folder = join(targetFolder, "glue", name);
  const compiled = join(targetFolder, TARGET, profile, "segdist_js.wasm");
  cargo(
    [
      "build",
      "--locked",
      "--profile",
      profile,
      "--package",
      "segdist-js",
      "--target",
      TARGET,
      "--features",
      name,
    ],
    flags,
  );
  cargo(["run", "--locked", "--quiet", "--package", "segdist-js-glue", "--", compiled, folder]);

  // The glue is a script that holds one instance. Inside a function it gives a new one on each call.
  // It would ask `document` for its own address, which it never uses, and which a stub doesn't have.
  const code = `
    export const base64 = "${readFileSync(join(folder, "glue_bg.wasm.zst"), "base64")}";
    export function instantiate(module) {
      const document = undefined;
      ${readFileSync(join(folder, "glue.js"), "utf8")}
      return { ...wasm_bindgen, memory: wasm_bindgen.initSync({ module }).memory };
    }`;
  const types = `${readFileSync(join(folder, "glue.d.ts"), "utf8").split("declare type InitInput")[0]}
    export const base64: string;
    export function instantiate(module: WebAssembly.Module): typeof wasm_bindgen & { memory: WebAssembly.Memory };`;
  writeFileSync(join("wasm", `${name}.js`), transformSync(code, { minify: true }).code);
  writeFileSync(join("wasm", `${name}.d.ts`), types);
}

/** The decoder is copied in, so that a page can import the package without a bundler or an import map. */
function buildDecoder() {
  const contents = 'export { decompress } from "fzstd";';
  const banner = { js: "/*! fzstd, (c) 2020 Arjun Barrett, MIT licence */" };
  buildSync({
    stdin: { contents, resolveDir: "." },
    outfile: "wasm/zstd.js",
    bundle: true,
    minify: true,
    format: "esm",
    banner,
  });
  writeFileSync("wasm/zstd.d.ts", "export function decompress(bytes: Uint8Array): Uint8Array<ArrayBuffer>;");
  copyFileSync("node_modules/fzstd/LICENSE", "LICENSE-fzstd");
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("wasm", { recursive: true });
buildModule("measure", "smallest", `${flagsInlining(10, 30)} --cfg segdist_small_code`);
buildModule("index", "release", flagsInlining(50, 100));
buildModule("validate", "release", flagsInlining(50, 100));
buildDecoder();
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join("..", "..", licence), licence);
