#!/usr/bin/env python3
"""Checks two claims of docs/architecture.md: imports point down its tables, and no two files import each other."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
USE = re.compile(r"^ *(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"\bcrate(?:::\w+)+")

Module = tuple[str, ...]


def module_of(file: Path) -> Module:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


FILES = {
    module_of(file): file for file in SOURCE.rglob("*.rs") if "tests" not in file.relative_to(SOURCE).parts
}


def code_of(module: Module) -> str:
    """Without comments and unit tests."""
    return re.sub(r"//.*", "", FILES[module].read_text().split("#[cfg(test)]\nmod tests {")[0])


def paths_in(tree: str) -> Iterator[list[str]]:
    """Each path of a `use`, whose braces may nest."""
    prefixes: list[list[str]] = [[]]
    path: list[str] = []
    for token in re.findall(r"\w+|[{},]", tree) + [","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token in ",}" and path:
            yield prefixes[-1] + path
        if token == "}":
            prefixes.pop()
        path = [] if token in "{}," else path + [token]


def defining_module(module: Module, path: list[str]) -> Module | None:
    """Follows a path, and any re-exports, to the file that has its item. None for another crate's."""
    if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in FILES:
        return None
    for name in path:
        if name in ("crate", "super", "self"):
            module = {"crate": (), "super": module[:-1], "self": module}[name]
        elif (*module, name) in FILES:
            module = (*module, name)
        else:
            exports = [
                path for public, tree in USE.findall(code_of(module)) if public for path in paths_in(tree)
            ]
            found = [defining_module(module, export) for export in exports if export[-1] == name]
            return next(filter(None, found), module)
    return module


def imports_of(module: Module) -> set[Module]:
    code = code_of(module)
    paths = [path for public, tree in USE.findall(code) if not public for path in paths_in(tree)]
    paths += [path.split("::") for path in INLINE_PATH.findall(USE.sub("", code))]
    return {found for path in paths if (found := defining_module(module, path)) and found != module}


def rank_of(module: Module, rows: list[list[str]]) -> int | None:
    file = FILES[module].relative_to(ROOT).as_posix()
    return next((rank for rank, row in enumerate(rows) if any(map(file.startswith, row))), None)


def faults() -> Iterator[str]:
    page = (ROOT / "docs" / "architecture.md").read_text()
    cells = [
        re.findall(r"`(src/[^`]*)`", cell) for cell in re.findall(r"^\| (`src/[^|]*)\|", page, re.MULTILINE)
    ]
    phases = [row for row in cells if re.match(r"src/level/\w", row[0])]
    layers = [row for row in cells if row not in phases]
    imports = {module: imports_of(module) for module in FILES if module}
    for module, imported in imports.items():
        if rank_of(module, layers) is None:
            yield f"{FILES[module]} is in no row"
        for other in imported:
            if module < other and module in imports[other]:
                yield f"{FILES[module]} and {FILES[other]} import each other"
            # The phases are listed in the order that they run, so each may import the earlier ones.
            for rows in (layers, phases[::-1]):
                own, theirs = rank_of(module, rows), rank_of(other, rows)
                if own is not None and theirs is not None and theirs < own:
                    yield f"{FILES[module]} imports {FILES[other]}, against the order of the table"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
