#!/usr/bin/env python3
"""Runs the Gappa scripts in proofs/ on the constants that the code has now.

A script names a constant as <file::NAME>. Each goal must hold, and must fail once its constant is
shrunk, which shows that it was at stake.

Usage: python3 scripts/prove.py [SOURCE_FOLDER]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MENTION = re.compile(r"<([a-z_/]+::[A-Z_]+)>")
CONSTANT = re.compile(r"^(?:pub\(\w+\) )?const (\w+): f64 =[^;]+;", re.MULTILINE)
CONST_FUNCTION = re.compile(r"^pub\(crate\) const fn .*?^}", re.MULTILINE | re.DOTALL)
UNPROVED = re.compile("some properties were not satisfied|no contradiction was found")
SHRINKAGE = 8

Constants = dict[str, float]


def constants_of(source: Path, files: set[str]) -> Constants:
    """Has rustc evaluate the files' own definitions, so that no formula is written twice."""
    scalar = (source / "scalar.rs").read_text()
    items = [match[0] for pattern in (CONSTANT, CONST_FUNCTION) for match in pattern.finditer(scalar)]
    calls = []
    for number, file in enumerate(sorted(files)):
        paths = [path for path in source.rglob(f"{file}.rs") if "tests" not in path.relative_to(source).parts]
        if len(paths) != 1:
            sys.exit(f"{file} should name one file in {source}, and names {len(paths)}")
        found = list(CONSTANT.finditer(paths[0].read_text()))
        definitions = "\n".join(match[0] for match in found)
        prints = "".join(f'println!("{file}::{match[1]} {{:?}}", {match[1]});' for match in found)
        items.append(f"mod m{number} {{ use super::*; {definitions} pub fn print() {{ {prints} }} }}")
        items.append(f"use m{number}::*;")
        calls.append(f"m{number}::print();")
    program = "\n".join([*items, f"fn main() {{ {''.join(calls)} }}"])
    with tempfile.TemporaryDirectory() as folder:
        binary = f"{folder}/constants"
        subprocess.run(["rustc", "-A", "warnings", "-o", binary, "-"], input=program, text=True, check=True)
        lines = subprocess.run([binary], capture_output=True, text=True, check=True).stdout.splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def filled(text: str, constants: Constants) -> str:
    return MENTION.sub(lambda match: constants[match[1]].hex(), text)


def complaint(script: str) -> str:
    """What Gappa objects to. A warning counts, since it means that a hint was taken on trust."""
    run = subprocess.run(
        ["gappa", "-Eprecision=400", "-Eno-auto-dichotomy", "-Echange-threshold=0.0001"],
        input=script,
        capture_output=True,
        text=True,
        check=False,
    )
    return run.stderr or ("Gappa failed" if run.returncode else "")


def check(path: Path, constants: Constants) -> list[str]:
    script = path.read_text()
    if objection := complaint(filled(script, constants)):
        return [f"{path.name} fails with the code's constants:\n{objection}"]
    # The goals stand between a line that starts with an arrow and the closing brace.
    start = script.index("\n  ->")
    end = script.index("}", start)
    faults = []
    for goal in MENTION.finditer(script, start, end):
        shrunk = script[: goal.start()] + (constants[goal[1]] / SHRINKAGE).hex() + script[goal.end() :]
        if not UNPROVED.search(complaint(filled(shrunk, constants))):
            faults.append(f"{path.name} doesn't notice a shrunk {goal[1]}")
    return faults


def main() -> None:
    source = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "src"
    scripts = sorted((ROOT / "proofs").glob("*.g"))
    mentioned = {name for path in scripts for name in MENTION.findall(path.read_text())}
    constants = constants_of(source, {name.split("::")[0] for name in mentioned})
    faults = [f"the code has no {name}" for name in sorted(mentioned - constants.keys())]
    faults = faults or [fault for path in scripts for fault in check(path, constants)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(scripts)} scripts hold for {len(mentioned)} constants")


if __name__ == "__main__":
    main()
