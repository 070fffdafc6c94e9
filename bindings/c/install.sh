#!/usr/bin/env bash
# Builds the C library for Linux, and puts it in PREFIX/lib and PREFIX/include.
set -euo pipefail
[ $# -ge 1 ] || { echo "usage: $0 PREFIX [FLAGS FOR CARGO BUILD]" >&2; exit 2; }
prefix=$1
shift

here=$(dirname "$0")
built=${CARGO_TARGET_DIR:-$here/target}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cargo build --locked --release --manifest-path "$here/Cargo.toml" --target-dir "$built" "$@"

# Cargo's archive has Rust's own sqrt, cbrt, fma and more, which would replace the host's. So it is linked
# into one object, in which only segdist's functions stay global. Without its groups, none of its
# sections can give way to those of another Rust library.
exports=$(grep -o 'segdist_[a-z0-9_]*(' "$here/include/segdist.h" | tr -d '(')
ld --relocatable --force-group-allocation --gc-sections $(printf -- '--require-defined=%s ' $exports) \
    "$built/release/libsegdist.a" -o "$scratch/segdist.o"
objcopy --wildcard --keep-global-symbol='segdist_*' --remove-section=.llvmbc --remove-section=.llvmcmd \
    --strip-debug "$scratch/segdist.o"
ar rcs "$scratch/libsegdist.a" "$scratch/segdist.o"

install -D --mode=644 --target-directory="$prefix/include" "$here/include/segdist.h"
install -D --mode=644 --target-directory="$prefix/lib" "$scratch/libsegdist.a" "$built/release/libsegdist.so"
