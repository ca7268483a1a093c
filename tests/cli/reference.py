"""Runs `grue test` on a reference scenario, once for each line of a file in reference/."""

import subprocess
import sys
from pathlib import Path

from command import GRUE, shared


def main() -> int:
    runs = Path(sys.argv[1])
    scenario = shared(f"scenarios/{runs.stem}.yaml")
    failures = 0
    for line in runs.read_text("utf-8").splitlines() or [""]:
        print(f"grue test {scenario} {line}", flush=True)
        done = subprocess.run(
            [GRUE, "test", scenario, *line.split()], stdout=subprocess.PIPE, text=True, check=False
        )
        print(done.stdout)
        failures += done.returncode != 0 or "\n0 passed" in done.stdout
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
