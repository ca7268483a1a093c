"""Runs what README.md and docs/*.md show, and checks what it prints.

A yaml block is a whole content file: it must pass `grue check`, and `grue test` if it has `expect`.
A c, python, lua or csharp block must be an excerpt of a file under bindings/, examples/ or tests/.
Comments just before a block:

    <!-- file: base.yaml -->   saves it under that name, for the page's other blocks to use
    <!-- fails -->             it must be refused, or fail its test
    <!-- fails: some words --> and the message must hold those words
    <!-- run -->               an sh block that must succeed, beside the page's files
    <!-- prints -->            text whose lines the last such block printed, in that order;
                               a line may stop short, and `...` stands for lines left out
    <!-- from: examples/a -->  it must be an excerpt of that file

An sh block finds the command and the built examples on its path.
Pages given as arguments are checked in place of all of them.
"""

import os
import re
import subprocess
import sys
import tempfile
import textwrap
import unittest
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from command import GRUE

PAGES = [Path(name) for name in sys.argv[1:]] or [
    *Path().glob("README.md"),
    *sorted(Path("docs").rglob("*.md")),
]
BLOCK = re.compile(
    r"(?P<marks>(?:^ *<!--.*-->\s*?\n)*)^ *```(?P<language>\w*).*\n(?P<text>(?:.*\n)*?) *```$",
    re.MULTILINE,
)
EXCERPTS = {"c": "*.[ch]", "python": "*.py", "lua": "*.lua", "csharp": "*.cs"}
MARK = re.compile(r"<!--\s*(\w+):?\s*(.*?)\s*-->")


@dataclass
class Block:
    line: int
    language: str
    text: str
    marks: dict[str, str]

    @property
    def name(self) -> str:
        return self.marks.get("file", f"line{self.line}.yaml")


def blocks(page: str) -> Iterator[Block]:
    for match in BLOCK.finditer(page):
        line = page.count("\n", 0, match.start("language")) + 1
        marks = dict(MARK.findall(match["marks"]))
        yield Block(line, match["language"], textwrap.dedent(match["text"]), marks)


def content_fault(block: Block, folder: Path) -> str | None:
    verb = "test" if re.search(r"\bexpect\+?:", block.text) else "check"
    done = subprocess.run(
        [GRUE, verb, block.name], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    output = done.stdout + done.stderr
    if "fails" not in block.marks:
        return output if done.returncode != 0 else None
    if done.returncode not in (1, 2) or block.marks["fails"] not in output:
        return f"it should fail, saying '{block.marks['fails']}', but gives:\n{output}"
    return None


def run_shell(block: Block, folder: Path) -> subprocess.CompletedProcess[str]:
    build = Path(GRUE).parent
    path = os.pathsep.join([str(build), str(build / "examples"), os.environ["PATH"]])
    return subprocess.run(
        ["sh", "-exc", block.text],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def output_fault(block: Block, printed: str) -> str | None:
    rest = (" ".join(line.split()) for line in printed.splitlines())
    for shown in (" ".join(line.split()) for line in block.text.splitlines()):
        if shown not in ("", "...") and not any(line.startswith(shown) for line in rest):
            return f"'{shown}' is not in its place in:\n{printed}"
    return None


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.strip().splitlines()) + "\n"


@cache
def sources(language: str) -> list[str]:
    tops = "bindings", "examples", "tests"
    paths = [path for top in tops for path in Path(top).rglob(EXCERPTS[language])]
    return [unindented(path.read_text("utf-8")) for path in paths]


def excerpt_fault(block: Block) -> str | None:
    excerpt = unindented(block.text)
    if origin := block.marks.get("from"):
        whole = unindented(Path(origin).read_text("utf-8"))
        return None if excerpt in whole else f"this is not in {origin}"
    if block.language in EXCERPTS and not any(excerpt in s for s in sources(block.language)):
        return "this is in no example or test"
    return None


def faults(page: str) -> list[str]:
    found = []
    printed = ""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for block in blocks(page):
            (folder / block.name).parent.mkdir(parents=True, exist_ok=True)
            if not (folder / block.name).exists():  # so that a block can use a later one
                (folder / block.name).write_text(block.text, "utf-8")
        for block in blocks(page):
            (folder / block.name).write_text(block.text, "utf-8")
            if block.language in ("yaml", "yml") and (fault := content_fault(block, folder)):
                found.append(f"{block.line}: {fault}")
            if "run" in block.marks:
                done = run_shell(block, folder)
                printed = done.stdout + done.stderr
                if done.returncode != 0:
                    found.append(f"{block.line}: {printed}")
            if "prints" in block.marks and (fault := output_fault(block, printed)):
                found.append(f"{block.line}: {fault}")
            if fault := excerpt_fault(block):
                found.append(f"{block.line}: {fault}")
    return found


class Pages(unittest.TestCase):
    def test_blocks_work(self) -> None:
        self.assertTrue(PAGES)
        found = [f"{page}:{fault}" for page in PAGES for fault in faults(page.read_text("utf-8"))]
        self.assertFalse(bool(found), "\n" + "\n".join(found))


class Checker(unittest.TestCase):
    GOOD, BAD = "```yaml\ngrue: 1\n```\n", "```yaml\ngrue: 1\ncreatuers: {}\n```\n"
    ECHO = "<!-- run -->\n```sh\necho one more; echo two\n```\n"

    def test_bad_blocks_are_caught(self) -> None:
        untrue = "```yaml\ngrue: 1\nduration: 1s\nexpect: [{see: {event: die}}]\n```\n"
        for page in [
            self.BAD,
            untrue,
            "<!-- run -->\n```sh\ngrue check absent.yaml\ngrue --version\n```\n",
            "<!-- fails -->\n" + self.GOOD,
            "<!-- fails: other words -->\n" + self.BAD,
            "```c\nint nowhere_to_be_found;\n```\n",
            "<!-- from: LICENSE -->\n" + self.GOOD,
            self.ECHO + "<!-- prints -->\n```text\nthree\n```\n",
            self.ECHO + "<!-- prints -->\n```text\ntwo\none\n```\n",
            "```python\nnowhere = to_be_found\n```\n",
        ]:
            self.assertEqual(len(faults(page)), 1, page)

    def test_marks_are_obeyed(self) -> None:
        page = f"<!-- file: a.yaml -->\n{self.GOOD}\n```yaml\ngrue: 1\ninclude: [a.yaml]\n```\n"
        page += f"<!-- fails: creatuers -->\n\n{self.BAD}```c\n#include <cmocka.h>\n```\n"
        page += self.ECHO + "<!-- prints -->\n```text\none\n...\ntwo\n```\n"
        self.assertEqual(faults(page), [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
