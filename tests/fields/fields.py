"""The numeric fields of the descriptor table, and what a run shows of behaviour."""

import json
import re
import subprocess
from pathlib import Path

from command import GRUE

WITNESSES = Path(__file__).with_name("witnesses.tsv")
NUMERIC = re.compile(
    r"(list of |map of |expression: )*"
    r"(number|metres|seconds|degrees|percent|m/s|deg/s|whole|roll|distance|time|angle|share|speed)\b"
)


def numeric_fields():
    """Each as a dotted pattern, in which NAME and N stand for any entry and any item."""
    page = subprocess.check_output([GRUE, "schema", "--markdown"], encoding="utf-8")
    top = json.loads(subprocess.check_output([GRUE, "schema"]))["definitions"]["file"]["properties"]
    prefix = ""
    for line in page.splitlines():
        if line.startswith("## "):
            section = line[3:]
            single = "properties" in top.get(section, {})
            prefix = "" if " " in section else f"{section}." if single else f"{section}.NAME."
        cells = [cell.strip(" `") for cell in re.split(r"(?<!\\)\|", line)]
        if len(cells) == 6 and NUMERIC.match(cells[2]):
            yield prefix + cells[1]


def matches(field, path):
    """An actor's override of a setting counts as the creature's."""
    pattern = (
        re.escape(field).replace("NAME", "[^.]+").replace("creatures", "(creatures|actors)", 1)
    )
    return re.match(re.sub(r"\bN\b", "[0-9]+", pattern) + r"(\.|$)", path) is not None


def behaviour(scenario, case, *sets):
    """Every event, and where everyone ends up; None if it does not load. Verdicts count too, as
    they are all that an expectation's own numbers can change."""
    words = [scenario, "--json", *(["--case", case] if case else []), *(f"--set={s}" for s in sets)]
    if any(s.startswith("expect.") for s in sets) or not sets:
        verdict = subprocess.run(
            [GRUE, "test", *words], capture_output=True, check=False
        ).returncode
    else:
        verdict = 0
    done = subprocess.run([GRUE, "run", "--events", "-", *words], capture_output=True, check=False)
    if done.returncode == 2:
        return None
    return done.stdout, json.loads(done.stderr.splitlines()[-1])["actors"], verdict == 1


def witnesses():
    """Field to (scenario, case, override). A field that the arena cannot show has instead a test
    program that plays the game's part, no case, and the text by which it sets the field."""
    rows = [line.split("\t") for line in WITNESSES.read_text("utf-8").splitlines()]
    return {row[0]: tuple(row[1:]) for row in rows}
