"""The tutorial's generator, with its faults: four rooms in a row, a locked door, and rubble.

Usage: python3 dungeon.py COUNT, which writes seeds/0.txt and so on.
"""

import random
import sys
from pathlib import Path

ROOMS = 4
WIDTH, HEIGHT = 6, 5


def generate(seed: int) -> str:
    chance = random.Random(seed).random
    cells = [["#"] * (ROOMS * (WIDTH + 1) + 1) for _ in range(HEIGHT + 2)]

    def below(count: int) -> int:
        return int(count * chance())

    def place(symbol: str, room: int) -> None:
        spots = [(room * (WIDTH + 1) + 1 + x, 1 + y) for x in range(WIDTH) for y in range(HEIGHT)]
        free = [(x, y) for x, y in spots if cells[y][x] == "."]
        x, y = free[below(len(free))]
        cells[y][x] = symbol

    for row in cells[1:-1]:
        row[1:] = ("." * WIDTH + "#") * ROOMS
    locked_room = 1 + below(ROOMS - 1)
    for room in range(1, ROOMS):
        cells[1 + below(HEIGHT)][room * (WIDTH + 1)] = "D" if room == locked_room else "."

    place("S", 0)
    place("E", ROOMS - 1)
    place("K", below(ROOMS))
    if chance() < 0.5:
        place("T", below(ROOMS))
    if chance() < 0.2:
        place("#", below(ROOMS))
    return "".join("".join(row) + "\n" for row in cells)


Path("seeds").mkdir(exist_ok=True)
for number in range(int(sys.argv[1])):
    Path(f"seeds/{number}.txt").write_text(generate(number))
