"""Searches our scenarios for a witness to each field that lacks a good one. Needs PyYAML.

usage, from the top of the checkout: PYTHONPATH=tests/cli python3 tests/fields/find_witnesses.py
"""

import functools
import re
from pathlib import Path

import yaml
from fields import WITNESSES, behaviour, matches, numeric_fields, witnesses

MOST_TRIES = 16
NUMBER = re.compile(r"(?<![\w#])\d+(\.\d+)?")
unchanged = functools.cache(behaviour)


def scalars(node, path=""):
    if isinstance(node, str):
        yield path[1:], node
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if not isinstance(node, str):
            yield from scalars(value, f"{path}.{key}")


def written():
    """Every number in a scenario. A case's own come first: it was written to show them."""
    own, inherited = [], []
    for path in sorted([*Path("tests").glob("**/*.yaml"), *Path("examples").glob("*/*.yaml")]):
        content = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
        if not isinstance(content, dict) or "slow" in path.parts:
            continue
        cases = content.pop("cases", None) or {"": {}}
        for case, overlay in cases.items():
            own += [(str(path), case, *found) for found in scalars(overlay)]
            inherited += [(str(path), case, *found) for found in scalars(content)]
    return [row for row in own + inherited if NUMBER.search(row[3])]


def changes(text):
    for scale, shift in [(0.2, 0), (5, 0), (0, 0), (1, 1), (50, 0)]:
        scaled = NUMBER.sub(lambda m, a=scale, b=shift: f"{float(m[0]) * a + b:g}", text)
        if scaled != text and "\n" not in scaled:
            yield scaled


def is_witness(scenario, case, override):
    if not scenario.endswith(".yaml"):
        return True
    before = unchanged(scenario, case)
    return before is not None and behaviour(scenario, case, override) not in (None, before)


def search(field, numbers):
    places = [row for row in numbers if matches(field, row[2])]
    places.sort(key=lambda row: not row[0].endswith("numbers.yaml"))
    for scenario, case, path, text in places[:MOST_TRIES]:
        for value in changes(text):
            if is_witness(scenario, case, f"{path}={value}"):
                return scenario, case, f"{path}={value}"
    return None


def main():
    known, numbers, lines = witnesses(), written(), []
    for field in numeric_fields():
        found = known.get(field)
        if not (found and is_witness(*found)):
            found = search(field, numbers)
        if found:
            lines.append("\t".join([field, *found]) + "\n")
        else:
            print("no witness for", field, flush=True)
    WITNESSES.write_text("".join(sorted(lines)), "utf-8")


if __name__ == "__main__":
    main()
