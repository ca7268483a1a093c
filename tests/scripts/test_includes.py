"""scripts/check_includes.py, on small checkouts."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HEADERS = ["src/base/a.h", "src/mind/b.h", "include/grue/world.h", "include/grue/arena.h"]


def allowed(source: str, include: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        for name in [*HEADERS, source]:
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f'#include "{include}"\n' if name == source else "")
        command = [sys.executable, "scripts/check_includes.py", folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0 or done.stdout.startswith(f"{source}:1: "), done
    return done.returncode == 0


class Includes(unittest.TestCase):
    def test_downward_includes_pass(self) -> None:
        self.assertTrue(allowed("src/mind/x.c", "base/a.h"))
        self.assertTrue(allowed("src/base/x.c", "grue/world.h"))
        self.assertTrue(allowed("cli/x.c", "grue/arena.h"))

    def test_upward_includes_fail(self) -> None:
        self.assertFalse(allowed("src/base/x.c", "mind/b.h"))
        self.assertFalse(allowed("src/base/x.c", "../mind/b.h"))
        self.assertFalse(allowed("formats/x.c", "grue/arena.h"))
        self.assertFalse(allowed("include/grue/x.h", "grue/arena.h"))

    def test_private_headers_stay_private(self) -> None:
        self.assertFalse(allowed("arena/x.c", "base/a.h"))
        self.assertFalse(allowed("cli/x.c", "../src/base/a.h"))
        self.assertFalse(allowed("include/grue/x.h", "base/a.h"))


if __name__ == "__main__":
    unittest.main()
