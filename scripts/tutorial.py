#!/usr/bin/env python3
"""Runs the commands of docs/tutorial.md, and compares their output and picture with the page's.

Usage: python3 scripts/tutorial.py SEGDIST [--update]
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "tutorial.md"
PICTURE = ROOT / "docs" / "images" / "seed.svg"
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
END = "end of a block"


def replay(page: str, folder: Path, segdist: Path) -> str:
    """The page with the output that its commands give today. They share one shell."""
    script = []
    for block in BLOCK.findall(page):
        for command in re.findall(r"^\$ (.*)", block, re.MULTILINE):
            # Printing the command must not change the status that the next one sees.
            script += ["status=$?", f"cat <<'TEXT'\n$ {command}\nTEXT", "(exit $status)", command]
        script.append(f"echo {END}")
    shutil.copytree(ROOT / "examples", folder / "examples")
    environment = {**os.environ, "PATH": f"{segdist.parent}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C"}
    run = subprocess.run(
        ["bash", "-c", "exec 2>&1\n" + "\n".join(script)],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    outputs = iter(run.stdout.split(f"{END}\n"))
    return BLOCK.sub(lambda _: next(outputs).rstrip("\n") + "\n", page)


def main(segdist: str, *flags: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        fresh = {PAGE: replay(PAGE.read_text(), Path(folder), Path(segdist).resolve())}
        fresh[PICTURE] = (Path(folder) / PICTURE.name).read_text()
    for path, text in fresh.items():
        if "--update" in flags:
            path.write_text(text)
        elif text != path.read_text():
            sys.stdout.writelines(
                difflib.unified_diff(path.read_text().splitlines(True), text.splitlines(True))
            )
            sys.exit(f"{path.name} is out of date; pass --update to write it")
    print("the tutorial's output is current")


main(*sys.argv[1:])
