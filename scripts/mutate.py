#!/usr/bin/env python3
"""Shows that the tests and proofs can fail: breaks a copy of the source in one way at a time.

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
LIBRARY = ["--features", "arbitrary,draw,proptest,read", "--test", "library"]
PROOFS: list[str] = []


def unit(part_of_a_name: str) -> list[str]:
    return ["--lib", part_of_a_name]


# Name, file, original text, broken text, tests to run.
# fmt: off
MUTATIONS = [
    ("stage 1 bound", "rounded/stages/filter.rs", "QUOTIENT_OF_ROOTS_ERROR) * U * U", "QUOTIENT_OF_ROOTS_ERROR) * U * U / 128.0", unit("stage_one_stays")),
    ("stage 1 f32 bound", "rounded/stages/single.rs", "PLAIN_QUOTIENT_ERROR) * U", "PLAIN_QUOTIENT_ERROR) * U / 16.0", unit("f32_stays")),
    ("f32 first try, bound", "rounded/stages/clamped.rs", "LENGTH_ERROR) * U", "LENGTH_ERROR) * U / 32.0", unit("first_try")),
    ("f32 first try, gap past an end", "rounded/stages/clamped.rs", "interior & ab[i].is_zero()", "ab[i].is_zero()", unit("axes")),
    ("f32 first try, no clamp", "rounded/stages/clamped.rs", ".min(length_squared)", "", unit("first_try")),
    ("beside the line, zero", "rounded/stages/sharp.rs", ".nan_unless(zero_is_exact(points, points, frame))", "", unit("constructed_hard")),
    ("underflow term", "rounded/arithmetic/enclosure.rs", "UNDERFLOW_ERROR: f64 = pow2(-500)", "UNDERFLOW_ERROR: f64 = 0.0", unit("stage_one_stays")),
    ("stage 1 window floor", "rounded/stages/filter.rs", " FLOOR: f64 = pow2(-400)", " FLOOR: f64 = 0.0", unit("stage_one_stays")),
    ("stage 1 window ceiling", "rounded/stages/frame.rs", "self.reach.below(self.reach.constant(CEILING))", "self.reach.equals(self.reach)", unit("hard_cases")),
    ("stage 1 numerator floor", "rounded/stages/filter.rs", "NUMERATOR_FLOOR: f64 = pow2(-800)", "NUMERATOR_FLOOR: f64 = 0.0", unit("stage_one_stays")),
    ("rounded gap past an end", "rounded/stages/frame.rs", "interior & self.ab[i].hi.is_zero()", "self.ab[i].hi.is_zero()", unit("constructed_hard")),
    ("rounded gap past an end, f32", "rounded/stages/single.rs", "interior & ab[i].is_zero()", "ab[i].is_zero()", unit("axes")),
    ("rounded gap on a grid", "rounded/stages/frame.rs", "if scale.is_none() {", "if true {", unit("grid_divides")),
    ("stage 2 bound", "rounded/stages/sharp.rs", "QUOTIENT_OF_ROOTS_ERROR) * U * U", "QUOTIENT_OF_ROOTS_ERROR) * U * U / 128.0", unit("stage_two")),
    ("stage 2 residue", "rounded/stages/sharp.rs", "* U * U * U", "* U * U * U / 1024.0", unit("stage_two")),
    ("stage 2 zero, underflow", "rounded/stages/sharp.rs", "EXACT_FLOOR: f64 = pow2(-150)", "EXACT_FLOOR: f64 = 0.0", unit("constructed_hard")),
    ("stage 2 zero, inexact differences", "rounded/stages/sharp.rs", "low_parts.is_zero() |", "low_parts.equals(low_parts) |", unit("constructed_hard")),
    ("stage 2 subnormal midpoint", "rounded/arithmetic/scaling.rs", "pow2(53)", "pow2(52)", unit("constructed_hard")),
    ("mixed exponents, bound", "rounded/stages/mixed.rs", "(U * U)) * U * U", "(U * U)) * U * U / 256.0", unit("mixed_exponents")),
    ("mixed exponents, shift", "rounded/stages/mixed.rs", "(self.exponent - exponent).max(exponent.constant(LEAST_SHIFT))", "(self.exponent - exponent).max(exponent.constant(-90.0))", unit("mixed_exponents")),
    ("mixed exponents, zero", "rounded/stages/mixed.rs", "f64 = -8192.0", "f64 = 0.0", unit("mixed_exponents")),
    ("close call, too wide", "rounded/stages/filter.rs", "pow2(-84)", "pow2(-40)", unit("constructed_hard")),
    ("leading bits, no rest", "rounded/stages/leading_bits.rs", "are_whole &= is_whole", "are_whole |= is_whole", unit("constructed_hard")),
    ("leading bits, no carry", "rounded/stages/leading_bits.rs", " + u128::from(carry)", "", unit("full_product")),
    ("one component, tilt", "rounded/stages/midpoint.rs", "e.plus(&e).times(&w)", "e.minus(&e.plus(&e)).times(&w)", unit("constructed_hard")),
    ("parallel, tie rule", "rounded/pair/closest.rs", "if lead.is_ge()", "if lead.is_le()", unit("constructed_pairs")),
    ("too few limbs", "number/limbs.rs", "usize = 32", "usize = 24", unit("widest_formulas")),
    ("axis, two gaps", "rounded/stages/axis.rs", "holds & all_but_one_are_zero(gaps)", "holds", unit("constructed_hard")),
    ("axis, not finite", "rounded/stages/axis.rs", "holds = holds & point", "_ = holds & point", unit("non_finite")),
    ("facing points, tie rule", "rounded/stages/axis.rs", "let start = greater(lesser(first.a[i], first.b[i])", "let start = greater(first.a[i]", unit("constructed_pairs")),
    ("stage 3 bound", "rounded/stages/refine.rs", "= with_margin(ESTIMATE_ERROR)", "= pow2(-104)", unit("stage_three")),
    ("stage 3 settling", "rounded/arithmetic/cross.rs", "size <= SETTLED *", "size <= pow2(-4) *", unit("stage_three")),
    ("stage 3 window", "rounded/stages/refine.rs", "CROSS_FLOOR: f64 = pow2(-450)", "CROSS_FLOOR: f64 = 5e-324", unit("stage_three")),
    ("stage 3 exact zero", "rounded/stages/refine.rs", "EXACT_FLOOR: f64 = pow2(-480)", "EXACT_FLOOR: f64 = 0.0", unit("stage_three")),
    ("projection bound", "rounded/point/foot.rs", "STEP_ERROR) * U * U", "STEP_ERROR) * U * U / 512.0", unit("projection_filter")),
    ("projection region", "rounded/stages/frame.rs", "PLAIN_DOT_ERROR) * U", "PLAIN_DOT_ERROR) * 0.0", unit("projections_of")),
    ("grid division", "rounded/arithmetic/enclosure.rs", "self.bound * divisor.reciprocal", "self.bound * divisor.reciprocal * divisor.reciprocal", unit("stage_one_stays")),
    ("narrowing to f32", "rounded/arithmetic/narrow.rs", "{ 2.0 * U }", "{ 0.0 }", unit("every_family")),
    ("perpendicular length", "rounded/pair/perpendicular.rs", "QUOTIENT_LOW) * U * U", "QUOTIENT_LOW) * U * U / 2048.0", unit("perpendicular")),
    ("perpendicular slant", "rounded/pair/perpendicular.rs", "size * self.slant *", "size * (self.slant / self.slant) *", unit("perpendicular")),
    ("perpendicular window", "rounded/pair/perpendicular.rs", " FLOOR: f64 = pow2(-300)", " FLOOR: f64 = 0.0", unit("perpendicular")),
    ("tied ends", "rounded/pair/closest.rs", "earlier != answer", "earlier != earlier", LIBRARY + ["segment_pairs"]),
    ("pair margin bound", "predicate/skew.rs", "1.01) * U", "1.01) * U / 32.0", unit("margin_of_a_pair")),
    ("pair margin window", "predicate/skew.rs", "FLOOR: f64 = pow2(-400)", "FLOOR: f64 = 0.0", unit("margin_of_a_pair")),
    ("sieve bound", "predicate/sieve.rs", "4.1) * U", "4.1) * U / 32.0", unit("sieve")),
    ("sieve underflow term", "predicate/sieve.rs", "pow2(-700)", "0.0", unit("sieve")),
    ("nearest, one candidate a lane", "rounded/nearest/scan.rs", "at_most(runner_up, limit) == 0", "true", unit("crowds")),
    ("radius tests, negative radius", "predicate/batch.rs", "radius >= 0.0", "true", unit("crowds")),
    ("triage bound", "predicate/triage.rs", "2.0) * U", "2.0) * U / 64.0", unit("triage")),
    ("triage window", "predicate/triage.rs", "FLOOR: f64 = pow2(-400)", "FLOOR: f64 = 0.0", unit("triage")),
    ("ties to even, midpoint", "rounded/arithmetic/narrow.rs", "if below.rank().is_multiple", "if !below.rank().is_multiple", unit("stored_rows")),
    ("ties to even, exact", "number/round.rs", "(inexact || kept % 2 == 1)", "inexact", LIBRARY + ["grids_agree"]),
    ("unfused FMA", "simd/lanes.rs", "self.0.mul_add_precise(factor.0, term.0)", "self.0 * factor.0 + term.0", unit("stored_rows")),
    ("product by halves", "simd/fused.rs", "pow2(27)", "pow2(25)", unit("by_halves")),
    ("skipping stage 1", "rounded/stages/mod.rs", "if accepted & 1 == 1 {", "if accepted & 1 == 2 {", unit("ordinary_queries")),
    ("cast, sure miss", "cast/sweep.rs", "WIDTH_ERROR) * U", "WIDTH_ERROR) * 0.0", unit("sure_miss")),
    ("cast, graze", "cast/sweep.rs", "order.is_eq() && self.radius == 0.0", "order.is_eq()", LIBRARY + ["casts::"]),
    ("cast, bound", "cast/filter.rs", "if is_steep { bound }", "if is_steep { bound / 64.0 }", unit("the_time_and")),
    ("cast, pairs", "cast/working.rs", "PAIR_ERROR * U * U", "U * U / 64.0", unit("the_time_and")),
    ("cast, unsafe side", "cast/place.rs", "0.0 - rest * side", "0.0 + rest * side", LIBRARY + ["casts::"]),
    ("cast, exact root", "cast/quadratic.rs", "with_margin(10.6) * U", "U / 4.0", unit("the_time_and")),
    ("cast, tied roots", "cast/quadratic.rs", "certain(product.compare(&excess.squared()))", "Ordering::Less", LIBRARY + ["casts::"]),
    ("cast, other walls", "index/casting.rs", "impact.stop.filter(is_clear)", "impact.stop.filter(|stop| is_clear(stop) | true)", LIBRARY + ["casts::"]),
    ("cast, extreme speeds", "index/casting.rs", "f64 = pow2(500)", "f64 = f64::INFINITY", LIBRARY + ["casts::"]),
    ("a term below its proof", "rounded/arithmetic/divisor.rs", "f64 = 187.0", "f64 = 180.0", PROOFS),
    ("a total below its proof", "rounded/point/foot.rs", "STEP_ERROR) * U * U", "STEP_ERROR) * U * U / 2.0", PROOFS),
    ("robust window", "predicate/planar.rs", "pow2(-400)..=pow2(400)", "0.0..=f64::MAX", LIBRARY + ["orientation"]),
    ("direction bound", "predicate/dot_sign.rs", "DOT_ERROR * (", "0.0 * (", unit("direction") + ["--features", "index"]),
    ("small difference", "number/small.rs", "&& sum - second == first", "", unit("rounded")),
    ("unjoined islands", "plane/bridges.rs", "    join_islands(walls, is_sought, &mut bridges);", "", LIBRARY + ["curves"]),
    ("lattice, wide ways", "plane/widest_paths.rs", "2.0 * widest <= spacing", "widest <= 2.0 * spacing", LIBRARY + ["lattices"]),
    ("lattice, first vertex", "level/rules/minimum.rs", "(distance < spacing || is_first)", "(distance < spacing || is_first || true)", LIBRARY + ["lattices"]),
    ("short bridges", "plane/bridges.rs", "2.0 * radius.next_up()", "radius.next_up()", LIBRARY + ["reach"]),
    ("far cover", "index/probe.rs", "to_cover > limit && (fence.is_farther(centre, limit) || keeps_away())", "1.01 * to_cover > limit", LIBRARY + ["curves"]),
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


def failing_proofs() -> list[str]:
    command = [sys.executable, str(ROOT / "scripts" / "prove.py"), str(COPY / "src")]
    run = subprocess.run(command, check=False, capture_output=True, text=True)
    return re.findall(r"^(\S+) fails", run.stderr, re.MULTILINE)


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
        failed = failing_proofs() if arguments is PROOFS else failing_tests(arguments)
        path.write_text(source)
        survivors += not failed
        print(f"{name}: {'caught by ' + ', '.join(failed) if failed else 'SURVIVED'}", flush=True)
    sys.exit(survivors > 0)


if __name__ == "__main__":
    main()
