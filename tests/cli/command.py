"""What tests of the real `grue` command share."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

GRUE = str(Path(os.environ.get("GRUE", "build/grue")).resolve())
SKIPPED = 77

# A watchman who sees a burglar 5 m ahead, on the near side of a wall at x = 9.
YARD = """\
grue: 1
duration: 3s
factions:
  house: {hostile: [street]}
  street: {hostile: [house]}
creatures:
  watchman:
    brain: guard
    faction: house
    hp: 100
    sight:
      cones:
        ahead: {arc: 60deg, range: 20m, notice: 1s}
  burglar: {faction: street, hp: 40}
level:
  grid: |
    ##############
    #........#...#
    #........#...#
    #........#...#
    ##############
actors:
  walt: {creature: watchman, at: [1.5, 2.5], facing: 0deg}
  bea: {creature: burglar, at: [6.5, 2.5], player: true}
"""


def shared(name: str) -> Path:
    """A file of the reference data. Without it the whole test program is skipped."""
    path = Path("../shared", name)
    if not path.exists():
        print(f"skipped: {path} is absent")
        sys.exit(SKIPPED)
    return path


class CommandTest(unittest.TestCase):
    """Runs the command in an empty folder of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return name

    def read(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")

    def grue(self, *words: Any, code: int = 0, **more: Any) -> subprocess.CompletedProcess[str]:
        """Checks the exit code. `more` goes to subprocess.run."""
        settings = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "timeout": 300} | more
        done = subprocess.run(
            [GRUE, *words],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            check=False,
            **settings,
        )
        self.assertEqual(done.returncode, code, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def json(self, *words: Any, code: int = 0) -> Any:
        return json.loads(self.grue(*words, "--json", code=code).stdout)

    def refuses(self, message: str, *words: Any, **more: Any) -> None:
        self.assertIn(message, self.grue(*words, code=2, **more).stderr)
