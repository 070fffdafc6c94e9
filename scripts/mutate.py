#!/usr/bin/env python3
"""Shows that the tests can fail: breaks a copy of the source in one way at a time.

Usage: python3 scripts/mutate.py [PART_OF_A_NAME ...]
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target" / "mutant"
UNIT = ["--lib"]
LIBRARY = ["--features", "arbitrary,draw,proptest,read", "--test", "library"]

# Name, file, original text, broken text, tests to run.
# fmt: off
MUTATIONS = [
    ("stage 1 bound", "rounded/filter.rs", "512.0 * U * U", "4.0 * U * U", UNIT),
    ("stage 1 f32 bound", "rounded/filter.rs", "16.0 * U;", "1.0 * U;", UNIT),
    ("stage 1 underflow term", "rounded/filter.rs", "UNDERFLOW_ERROR: f64 = pow2(-500)", "UNDERFLOW_ERROR: f64 = 0.0", UNIT),
    ("stage 1 window floor", "rounded/filter.rs", " FLOOR: f64 = pow2(-400)", " FLOOR: f64 = 0.0", UNIT),
    ("stage 1 window ceiling", "rounded/filter.rs", "reach.below(reach.constant(CEILING))", "reach.equals(reach)", UNIT),
    ("stage 1 numerator floor", "rounded/filter.rs", "NUMERATOR_FLOOR: f64 = pow2(-800)", "NUMERATOR_FLOOR: f64 = 0.0", UNIT),
    ("stage 2 bound", "rounded/refine.rs", "f64 = pow2(-84)", "f64 = pow2(-104)", UNIT),
    ("stage 2 settling", "rounded/cross.rs", "pow2(-36)", "pow2(-4)", UNIT),
    ("stage 2 window", "rounded/refine.rs", "CROSS_FLOOR: f64 = pow2(-450)", "CROSS_FLOOR: f64 = 5e-324", UNIT),
    ("stage 2 exact zero", "rounded/refine.rs", "EXACT_FLOOR: f64 = pow2(-480)", "EXACT_FLOOR: f64 = 0.0", UNIT),
    ("projection bound", "rounded/foot.rs", "512.0 * U * U", "1.0 * U * U", UNIT),
    ("triage bound", "predicate/triage.rs", "64.0 * U", "1.0 * U", UNIT),
    ("triage window", "predicate/triage.rs", "FLOOR: f64 = pow2(-400)", "FLOOR: f64 = 0.0", UNIT),
    ("ties to even, midpoint", "rounded/stages.rs", "if below.rank().is_multiple", "if !below.rank().is_multiple", UNIT),
    ("ties to even, exact", "number/round.rs", "(inexact || kept % 2 == 1)", "inexact", UNIT),
    ("unfused FMA, hardware", "simd/lanes.rs", "self.0.mul_add_precise(factor.0, term.0)", "self.0 * factor.0 + term.0", UNIT),
    ("emulated FMA, rounding twice", "simd/fused.rs", "is_exact & rounds_once & in_range", "is_exact & in_range", UNIT),
    ("emulated FMA, floor", "simd/fused.rs", "PRODUCT_FLOOR: f64 = pow2(-968)", "PRODUCT_FLOOR: f64 = 0.0", UNIT),
    ("emulated FMA, ceiling", "simd/fused.rs", "FACTOR_CEILING: f64 = pow2(500)", "FACTOR_CEILING: f64 = f64::MAX", UNIT),
    ("skipping stage 1", "rounded/stages.rs", "if accepted { value } else", "if accepted && false { value } else", UNIT),
    ("robust window", "predicate/planar.rs", "pow2(-400)..=pow2(400)", "0.0..=f64::MAX", LIBRARY + ["orientation"]),
    ("heading bound", "plane/heading.rs", "8.0 * U *", "0.0 *", UNIT + ["--features", "index"]),
    ("ball radius", "number/ball.rs", "inherited + U * centre.abs()", "inherited", LIBRARY + ["comparisons"]),
]
# fmt: on


def failing_tests(arguments: list[str]) -> list[str]:
    command = ["cargo", "test", "--target-dir", str(ROOT / "target"), *arguments]
    run = subprocess.run(
        command,
        cwd=COPY,
        check=False,
        capture_output=True,
        text=True,
        env={**os.environ, "RUST_BACKTRACE": "0"},
    )
    if "test result" not in run.stdout:
        sys.exit(run.stderr)
    return re.findall(r"^test .*?(\w+) \.\.\. FAILED", run.stdout, re.MULTILINE)


def main() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(
        ROOT,
        COPY,
        ignore=shutil.ignore_patterns("target", ".git", "benches", "fuzz"),
        copy_function=shutil.copy,
    )
    survivors = 0
    for name, file, original, broken, arguments in MUTATIONS:
        if sys.argv[1:] and not any(part in name for part in sys.argv[1:]):
            continue
        path = COPY / "src" / file
        source = path.read_text()
        if source.count(original) != 1:
            sys.exit(f"{name}: {original!r} should stand once in {file}")
        path.write_text(source.replace(original, broken))
        failed = failing_tests(arguments)
        path.write_text(source)
        survivors += not failed
        print(f"{name}: {'caught by ' + ', '.join(failed) if failed else 'SURVIVED'}", flush=True)
    sys.exit(survivors > 0)


if __name__ == "__main__":
    main()
