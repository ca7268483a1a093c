"""The invented servers beside this file, and reading what an import of one wrote."""

import hashlib
import json
import re
import shutil
import struct
import zlib
from pathlib import Path
from typing import Any

from command import CommandTest

DIALECTS = ["rathena", "hercules"]
UNITS = {"ms": 1, "s": 1000, "min": 60000}
ROWS = "rathena/db/pre-re/mob_skill_db.txt"
MORE_ROWS = "rathena/db/import/mob_skill_db.txt"
MORE_MONSTERS = "rathena/db/import/mob_db.yml"

# North is at the top. 1 is a wall, 3 water and 5 a gap.
FEN = [
    "111111111111",
    "100000000001",
    "100000000001",
    "100000550001",
    "100000000001",
    "100000000001",
    "102460000331",
    "100000000331",
    "110000000001",
    "111111111111",
]


def shape(rows: list[str]) -> bytes:
    stream = zlib.compress(bytes(int(cell) for row in reversed(rows) for cell in row))
    return struct.pack("<hhi", len(rows[0]), len(rows), len(stream)) + stream


def map_cache(maps: dict[str, bytes]) -> bytes:
    body = b"".join(name.encode().ljust(12, b"\0") + cells for name, cells in maps.items())
    return struct.pack("<IHH", len(body) + 8, len(maps), 0xFFFF) + body


def single_map(cells: bytes) -> bytes:
    return b"\1\0" + hashlib.md5(cells[8:]).digest() + cells


def blocks(monsters: str) -> dict[str, str]:
    """The lines of each creature in a monsters.yaml."""
    return dict(re.findall(r"^  (\w+):\n((?:    .*\n)+)", monsters, re.MULTILINE))


def rows_in(block: str) -> list[str]:
    return re.findall(r"^      - \{(.*)\}$", block, re.MULTILINE)


def row(monster: int, skill: int, **given: Any) -> str:
    """An rAthena row. `values` holds up to five."""
    columns = {
        "state": "idle",
        "skill": skill,
        "level": 1,
        "rate": 10000,
        "cast": 0,
        "delay": 600000,
        "cancelable": "no",
        "target": "self",
        "condition": "always",
        "operand": 0,
    }
    values = [*given.pop("values", []), "", "", "", "", ""][:5]
    return ",".join(map(str, [monster, "label", *(columns | given).values(), *values, "", "\n"]))


class ImportTest(CommandTest):
    """Starts with a copy of both servers, each with the map `fen`."""

    def setUp(self) -> None:
        super().setUp()
        for dialect in DIALECTS:
            shutil.copytree(Path(__file__).parent / dialect, self.folder / dialect)
        maps = {"fen_deep": shape(["00", "00"]), "fen": shape(FEN)}
        self.put("rathena/db/map_cache.dat", map_cache(maps))
        self.put("hercules/maps/pre-re/fen.mcache", single_map(maps["fen"]))

    def put(self, name: str, data: bytes) -> None:
        (self.folder / self.write(name, "")).write_bytes(data)

    @staticmethod
    def words(dialect: str = "rathena", *more: str) -> list[str]:
        return ["import", dialect, dialect, "--mode", "pre-re", "-o", "out", *more]

    def convert(self, dialect: str = "rathena", *more: str) -> Any:
        """Imports, and checks that the result loads cleanly with the same counts."""
        report = self.json(*self.words(dialect, *more))
        checked = self.json("check", "out/main.yaml")
        self.assertEqual(checked["warnings"], [])
        for key in ("creatures", "skills", "level"):
            self.assertEqual(checked[key], report[key])
        return report

    def output(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def creature(self, name: str) -> str:
        return blocks(self.read("out/monsters.yaml"))[name]

    def rows(self, name: str) -> list[str]:
        return rows_in(self.creature(name))

    def play(self, scenario: str) -> list[dict[str, Any]]:
        """Runs a scenario over the import, and returns its events."""
        self.write("play.yaml", f"grue: 1\ninclude: out/main.yaml\n{scenario}")
        lines = self.grue("run", "play.yaml", "--events", "-").stdout.splitlines()
        return [json.loads(line) for line in lines]


def places(report: Any) -> list[tuple[str, int, str]]:
    return [(Path(w["file"]).name, w["line"], w["code"]) for w in report["warnings"]]


def pick(events: list[dict[str, Any]], **keys: Any) -> list[dict[str, Any]]:
    return [event for event in events if keys.items() <= event.items()]
