import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/**
 * The bytes that a game ships for some imports.
 * @type {(contents: string, minify?: boolean) => number}
 */
export function gzippedBundle(contents, minify = true) {
  const stdin = { contents, resolveDir: "." };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify, format: "esm", write: false });
  return gzipSync(outputFiles[0].contents).length;
}
