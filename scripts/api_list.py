"""The API as a list with one promise a line, and which changes to that list break a promise."""

import re
from collections.abc import Iterator

from api_parse import Api

PREFACE = """\
# The exported C API. Written by scripts/api.py from include/grue: do not edit.
# Lines may be added, but none may change or go. A struct may gain members only at its end, and only
# if no other struct holds it by value, and it begins with `size_t size` or is marked as lent.
"""
# Grue lends these one at a time, by pointer, so no caller depends on their size.
LENT = {
    *["grue_creature", "grue_action", "grue_effect", "grue_route", "grue_level", "grue_note"],
    *["grue_diagnostic", "grue_import_file", "grue_import_counts"],
    *["grue_estimate", "grue_estimate_question"],
}
VERSION = re.compile(r"GRUE_(\w+_)?VERSION(_MAJOR|_MINOR|_PATCH)?")


def _sections(api: Api) -> Iterator[list[str]]:
    yield [
        f"constant {name}" if VERSION.fullmatch(name) else f"constant {name} = {value!r}"
        for name, value in sorted(api.constants.items())
    ]
    yield [f"typedef {typedef}" for _, typedef in sorted(api.typedefs.items())]
    yield [f"opaque {tag}" for tag in sorted(api.tags) if tag not in api.structs]
    yield [f"lent {name}" for name in sorted(LENT & api.structs.keys())]
    for name, values in sorted(api.enums.items()):
        yield [f"enum {name}: {key} = {value}" for key, value in values.items()]
    for name, members in sorted(api.structs.items()):
        yield [f"struct {name} {index}: {member}" for index, member in enumerate(members)]
    for library, functions in sorted(api.functions.items()):
        yield [f"function in {library}: {f}" for f in sorted(functions, key=lambda f: f.name)]


def listing(api: Api) -> str:
    return "\n".join([PREFACE, *("".join(f"{s}\n" for s in lines) for lines in _sections(api))])


def _entries(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def broken_promises(old: str, new: str) -> list[str]:
    before, after = _entries(old), _entries(new)
    broken = [f"removed or changed: {line}" for line in before if line not in after]
    for line in after:
        member = re.match(r"struct (\w+) \d+:", line)
        if not member or f"\n{member[0]}" in old or f"\nstruct {member[1]} 0:" not in old:
            continue
        if not {f"struct {member[1]} 0: size_t size", f"lent {member[1]}"} & set(before):
            broken.append(f"grows a struct that has no size: {line}")
        elif re.search(rf"^struct \w+ \d+: (union .* )?{member[1]} \w", old, re.MULTILINE):
            broken.append(f"grows a struct that another holds by value: {line}")
    return broken
