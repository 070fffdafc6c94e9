#!/usr/bin/env bash
# Writes the header with cbindgen, to the given path or to include/segdist.h.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# A macro writes most of the functions, and only this unstable flag shows them to cbindgen.
RUSTC_BOOTSTRAP=segdist cargo rustc --quiet --locked --lib --profile check -- -Zunpretty=expanded >"$scratch/lib.rs"
cbindgen --quiet --config cbindgen.toml --output "${1:-include/segdist.h}" "$scratch/lib.rs"
