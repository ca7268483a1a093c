"""Lists what scripts, content and tools rely on: api/command.txt, content.txt and studio.txt.

It adds new lines to the lists, and refuses to change or drop old ones.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HEADING = """\
# {what}. Written by scripts/surface.py: do not edit.
# Lines may be added, but none may change or go.{more}

"""

# Runs that between them show every key, in a folder that holds tests/api/*.
RUNS = """\
--help
--version
check duel.yaml
check missing.yaml
completion bash
diff duel.yaml weaker.yaml --seeds 4
import rathena rathena --mode pre-re -o imported
manual
new project
odds duel.yaml --actor bull --goal attack --over target.distance=1..2m:2
path duel.yaml --scen duel.scen
placebo duel.yaml --seeds 1
run duel.yaml --case fight --record duel.rec
replay duel.rec --set creatures.bull.speed.run=1
stock
stock guard
studio duel.yaml --no-open
sweep duel.yaml --seeds 2 --over creatures.bull.hp=1,2
sweep duel.yaml --case fight --seeds 2 --over creatures.matador.hp=10..90:2 --find left=40
test duel.yaml
why duel.yaml --actor bull --at 1s
"""

# The objects whose keys are names from the content or the command line.
NAMED = re.compile(
    r"(actors|measures|odds|options|settings|stock|verbs|warning_counts|weights)$",
)
TYPES = {bool: "bool", int: "number", float: "number", str: "text", list: "list", dict: "object"}

Grue = Callable[..., str]


def run(grue: Path, folder: Path, *words: str) -> str:
    with subprocess.Popen(
        [grue, *words], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        if "--no-open" not in words:
            return process.stdout.read()
        first: str = process.stdout.readline()  # the studio serves until it is stopped
        process.terminate()
        return first


def keys(value: Any, path: str = "") -> Iterator[str]:
    """Each key's path and type. A null says nothing of either."""
    if path and value is not None:
        yield f"{path}: {TYPES[type(value)]}"
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    if isinstance(value, dict):
        for key, item in value.items():
            yield from keys(item, f"{path}.{'NAME' if NAMED.search(path) else key}".lstrip("."))


def verbs_and_options(grue: Grue) -> Iterator[str]:
    for verb in json.loads(grue("--help", "--json"))["verbs"]:
        told = json.loads(grue(verb, "--help", "--json"))
        yield f"{verb} operands {re.split(r' .?-', told['usage'])[0] or 'none'}"
        for name, option in told["options"].items():
            value = option["value"] or ""
            for spelling in (name, option["alias"] or name):
                for choice in value.split("|"):  # a line each, so that more can be added
                    yield f"{verb} option {spelling} {choice}".strip()


def command_lines(grue: Grue) -> Iterator[str]:
    yield from verbs_and_options(grue)
    yield from (
        f"any --help json {key}" for key in keys(json.loads(grue("import", "-h", "--json")))
    )
    for words in map(str.split, RUNS.splitlines()):
        for key in keys(json.loads(grue(*words, "--json"))):
            yield f"{'any' if key.startswith(('errors', 'warnings')) else words[0]} json {key}"
    yield from event_lines(grue)


def event_lines(grue: Grue) -> Iterator[str]:
    log = grue("run", "duel.yaml", "--events", "-").splitlines()
    for genre, name in (("tactics", "choose"), ("living", "spawn")):  # these have more keys there
        grue("new", genre, "--genre", genre)
        lines = grue("run", f"{genre}/main.yaml", "--events", "-").splitlines()
        log += [line for line in lines if json.loads(line)["event"] == name]
    for event in map(json.loads, log):
        for key in keys(event):
            shared = key.startswith(("t:", "event:", "actor:"))
            yield f"run --events {'any' if shared else event['event']} {key}"


def reference_lines(page: str) -> Iterator[str]:
    """The tables of `grue schema --markdown`, without their prose."""
    for section in page.split("\n## ")[1:]:
        title = section.partition("\n")[0]
        for row in re.findall(r"^\| (`.*) \|$", section, re.MULTILINE):
            name, *cells = (cell.strip() for cell in re.split(r"(?<!\\)\|", row.replace("`", "")))
            if title == "Built-in names":
                yield from (f"name {name} {one}" for one in cells[0].split(", "))
            elif len(cells) == 1:
                yield f"{title.lower().removesuffix('s')} {name}"
            else:
                key = name if title == "Top of the file" else f"{title}/{name}"
                yield from field_lines(key, cells[0], cells[1])


def field_lines(key: str, kind: str, default: str) -> Iterator[str]:
    if choice := re.fullmatch(r"(.*(?:one|any) of) (.*)", kind):
        kind = f"{choice[1]} its words"
        yield from (f"key {key} word {word}" for word in choice[2].split(", "))
    yield f"key {key}: {kind}{f' = {default}' if default else ''}"


def stock_lines(text: str) -> Iterator[str]:
    """The stock files are indented by two spaces, which is all that this needs of YAML."""
    path: list[str] = []
    for indent, key, rest in re.findall(r"^( *)([\w.]+):(.*)", text, re.MULTILINE):
        path[len(indent) // 2 :] = [key]
        if len(path) == 2 and path[0] in ("brains", "goals", "effects", "actions"):
            yield f"stock {path[0].removesuffix('s')} {key}"
        if len(path) == 4 and (path[0], path[2]) == ("brains", "states"):
            yield f"stock brain {path[1]} state {key}"
        if len(path) > 2 and (path[0], path[2]) == ("goals", "params"):
            params = (
                [f"{key}:{rest}"] if len(path) == 4 else re.split(r", (?=\w+:)", rest.strip(" {}"))
            )
            yield from (f"stock goal {path[1]} takes {param}" for param in params if param)


def is_promised(line: str, manual: str) -> bool:
    """A stock goal that the manual does not name is the plumbing of its brain, free to change."""
    goal = re.match(r"stock goal (\w+)", line)
    return not goal or bool(re.search(rf"\b{goal[1]}\b", manual))


def content_lines(grue: Grue) -> Iterator[str]:
    yield from reference_lines(grue("schema", "--markdown"))
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    for name in json.loads(grue("stock", "--json"))["stock"]:
        yield f"stock file {name}"
        yield from (line for line in stock_lines(grue("stock", name)) if is_promised(line, manual))


def studio_lines(_: Grue) -> Iterator[str]:
    """The tables of the protocol's page, which the studio's tests hold the server to."""
    for section in (ROOT / "docs/studio-protocol.md").read_text("utf-8").split("\n## ")[1:]:
        title = section.partition("\n")[0]
        noun = {"Routes": "route", "Requests": "request", "Reports": "report"}.get(title)
        rows = re.findall(r"^\| (`.*?) \|(.*?)\|", section.partition("\n###")[0], re.MULTILINE)
        for names, rest in rows if noun else []:
            for name in set(re.findall(r"`(.*?)`", names)) - {"do", "type"}:
                yield f"{noun} {name}"
                for key in re.findall(r"`(\w+)`", rest) if noun == "request" else []:
                    yield f"request {name} key {key}"


LISTS = {
    "studio": (studio_lines, HEADING.format(what="The studio's routes and messages", more="")),
    "command": (
        command_lines,
        HEADING.format(what="The command's verbs, options and JSON", more=""),
    ),
    "content": (
        content_lines,
        HEADING.format(what="The keys and names of content", more=" `=` gives a default."),
    ),
}


def current(name: str, grue: Path) -> set[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for source in (*ROOT.glob("tests/api/*"), ROOT / "tests/import/rathena"):
            (folder / source.name).symlink_to(source)
        return set(LISTS[name][0](partial(run, grue, folder)))


def listed(name: str) -> set[str]:
    lines = (ROOT / f"api/{name}.txt").read_text("utf-8").splitlines()
    return {line for line in lines if line and not line.startswith("#")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grue", default=os.environ.get("GRUE", "build/grue"), type=Path)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it would")
    parser.add_argument("--force", action="store_true", help="accept changes and removals")
    args = parser.parse_args()
    failed = False
    for name, (_, heading) in LISTS.items():
        old, new = listed(name), current(name, args.grue.resolve())
        faults = [f"changed or gone: {line}" for line in sorted(old - new) if not args.force]
        faults += [f"not listed: {line}" for line in sorted(new - old) if args.check]
        if faults:
            print(f"api/{name}.txt:", *faults, sep="\n  ", file=sys.stderr)
            failed = True
        elif not args.check:
            (ROOT / f"api/{name}.txt").write_text(heading + "\n".join(sorted(new)) + "\n", "utf-8")
    if failed:
        print("scripts/surface.py lists additions, and with --force breaks.", file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
