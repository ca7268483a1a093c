"""Reads the public headers. It knows only the plain C that they keep to, and refuses the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from check_includes import layer_of

Constant = int | float | str
LIMITS: dict[str, Constant] = {"INT32_MAX": 2**31 - 1, "UINT32_MAX": 2**32 - 1}
LIMITS |= {"INT64_MAX": 2**63 - 1, "UINT64_MAX": 2**64 - 1}
DECLARATOR = r"(?P<stars>(?:\* ?(?:const\b ?)?)*)"
BASE = r"(?P<base>(?:const )?\w+)\b ?"


class HeaderError(Exception):
    pass


@dataclass(frozen=True)
class Declaration:
    """A member, parameter, typedef or function. With `params`, the type is what it returns."""

    name: str
    base: str = ""  # "const char"
    stars: str = ""  # "*const *"
    length: int | None = None
    params: "tuple[Declaration, ...] | None" = None
    pointer: bool = False  # to a function
    union: "tuple[Declaration, ...]" = ()  # the members of an anonymous union

    @property
    def type(self) -> str:
        return self.base.removeprefix("const ")

    @property
    def variadic(self) -> bool:
        return any(param.name == "..." for param in self.params or ())

    def __str__(self) -> str:
        if self.union:
            return f"union {{ {' '.join(f'{member};' for member in self.union)} }}"
        name = f"(*{self.name})" if self.pointer else self.name
        if self.params is not None:
            name += f"({', '.join(map(str, self.params)) or 'void'})"
        if self.length is not None:
            name += f"[{self.length}]"
        return f"{self.base} {self.stars}{name}".strip()


@dataclass
class Api:
    """Everything is in an order in which it can be declared."""

    constants: dict[str, Constant] = field(default_factory=dict)  # with anonymous enums
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    typedefs: dict[str, Declaration] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)  # of every struct, opaque or not
    structs: dict[str, list[Declaration]] = field(default_factory=dict)
    functions: dict[str, list[Declaration]] = field(default_factory=dict)  # by library

    def evaluate(self, expression: str) -> Constant:
        if re.fullmatch(r'"[^"\\]*"', expression):
            return expression[1:-1]
        text = re.sub(r"\bU?INT\d+_C\b", "", expression)
        text = re.sub(r"\b(0x[\da-fA-F]+?|\d[\d.]*(?:e-?\d+)?[fF]??)[uUlL]*\b", r"\1", text)
        text = re.sub(r"(\d\.\d*)[fF]\b", r"\1", text)
        known = LIMITS | self.constants
        for members in self.enums.values():
            known.update(members)
        text = re.sub(r"\b[A-Z]\w+", lambda name: f"({known.get(name[0], '?')})", text)
        if not re.fullmatch(r"[\da-fA-Fx.+\-*<|() ]+", text):
            raise HeaderError(f"cannot work out the value of `{expression}`")
        value: Constant = eval(text, {"__builtins__": {}})  # only numbers and operators are left
        return value


def short_names(members: dict[str, int]) -> dict[str, int]:
    """Drops an enum's prefix. Its first two members settle that, so later ones rename nothing."""
    first, second = (name.split("_")[:-1] for name in [*members, *members][:2])
    while first != second[: len(first)]:
        first.pop()
    prefix = "_".join(first) + "_"
    return {k.removeprefix(prefix).removeprefix("GRUE_"): v for k, v in members.items()}


def are_flags(members: dict[str, int]) -> bool:
    return len(members) > 1 and all(value.bit_count() == 1 for value in members.values())


def _split(text: str, separator: str) -> Iterator[str]:
    """Splits outside brackets."""
    depth = start = 0
    for at, character in enumerate(text + separator):
        depth += (character in "({") - (character in ")}")
        if character == separator and depth == 0:
            if part := text[start:at].strip():
                yield part
            start = at + 1
    if depth != 0:
        raise HeaderError(f"brackets do not match in `{text[start : start + 60]}`")


def _declaration(api: Api, text: str) -> Declaration:
    if text == "...":
        return Declaration(text)
    name = r"(?:\(\*(?P<pointer>\w+)\)|(?P<name>\w+))"
    tail = r"(?:\[(?P<length>[^]]+)\]|\((?P<params>.*)\))?"
    match = re.fullmatch(BASE + DECLARATOR + name + tail, text)
    if not match:
        raise HeaderError(f"cannot read `{text}`")
    found = Declaration(match["name"] or match["pointer"], match["base"], match["stars"])
    if match["length"]:
        return replace(found, length=int(api.evaluate(match["length"])))
    if match["params"] is None:
        return found
    params = (_declaration(api, part) for part in _split(match["params"], ",") if part != "void")
    return replace(found, params=tuple(params), pointer=bool(match["pointer"]))


def _members(api: Api, body: str) -> Iterator[Declaration]:
    for statement in _split(body, ";"):
        if union := re.fullmatch(r"union \{(.*)\}", statement):
            yield Declaration("", union=tuple(_members(api, union[1])))
            continue
        first, *others = _split(statement, ",")
        yield (member := _declaration(api, first))
        yield from (_declaration(api, f"{member.base} {other}") for other in others)


def _enum(api: Api, name: str | None, body: str) -> None:
    value = -1
    for member in _split(body, ","):
        key, _, expression = (part.strip() for part in member.partition("="))
        value = int(api.evaluate(expression)) if expression else value + 1
        if name:
            api.enums.setdefault(name, {})[key] = value
        else:
            api.constants[key] = value


def _statement(api: Api, library: str, text: str) -> None:
    if match := re.fullmatch(r"#define (\w+) (.*)", text):
        api.constants[match[1]] = api.evaluate(match[2])
    elif match := re.fullmatch(r"(?:typedef )?enum (?:\w+ )?\{(.*)\} ?(\w+)?", text):
        _enum(api, match[2], match[1])
    elif match := re.fullmatch(r"(?:typedef )?struct (\w+) (?:\{(.*)\} ?)?\1?", text):
        if match[1] not in api.tags:
            api.tags.append(match[1])
        if match[2]:
            api.structs[match[1]] = list(_members(api, match[2]))
    elif text.startswith("typedef "):
        typedef = _declaration(api, text.removeprefix("typedef "))
        api.typedefs[typedef.name] = typedef
    elif text.startswith("GRUE_API "):
        function = _declaration(api, text.removeprefix("GRUE_API "))
        api.functions.setdefault(library, []).append(function)
    else:
        raise HeaderError(f"cannot read `{text[:80]}`")


def _statements(header: str) -> Iterator[str]:
    text = re.sub(r"/\*.*?\*/|//[^\n]*|\\\n", " ", header, flags=re.DOTALL)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    text = re.sub(r"^(#define (?!GRUE_API\b)GRUE_\w+ +\S.*)", r"@\1;", text, flags=re.MULTILINE)
    text = re.sub(r"^ *#.*", "", text, flags=re.MULTILINE).replace("@#", "#")
    return _split(" ".join(text.split()).replace("( ", "("), ";")


def headers(root: Path) -> list[Path]:
    """Each comes after those that it includes."""
    ordered: list[Path] = []

    def visit(path: Path) -> None:
        if path not in ordered:
            for name in re.findall(r'#include ["<](grue/.*)[">]', path.read_text("utf-8")):
                visit(root / "include" / name)
            ordered.append(path)

    for path in sorted(root.glob("include/grue/*.h")):
        visit(path)
    return ordered


def _library(root: Path, header: Path) -> str:
    layer = layer_of(root, header.relative_to(root))
    return {"src": "grue", "addons": f"grue_{header.stem}"}.get(layer, f"grue_{layer}")


def read(root: Path) -> Api:
    api = Api()
    for header in headers(root):
        try:
            library = _library(root, header)
            for statement in _statements(header.read_text("utf-8")):
                _statement(api, library, statement)
        except HeaderError as error:
            raise HeaderError(f"{header.relative_to(root)}: {error}") from None
    return api
