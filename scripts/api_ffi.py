"""The raw layers for Python and LuaJIT. Both of their FFIs read C declarations."""

import json
import textwrap
from collections.abc import Iterator

from api_parse import Api, Constant, are_flags, short_names

NOTICE = "Written by scripts/api.py from include/grue: do not edit."


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def _declarations(api: Api) -> Iterator[str]:
    yield from (f"typedef struct {tag} {tag};" for tag in api.tags)
    # LuaJIT would box each enum that it reads, and an int is a plain number.
    yield from (f"typedef int {name};" for name in api.enums)
    yield from (f"typedef {typedef};" for typedef in api.typedefs.values())
    for name, members in api.structs.items():
        yield f"struct {name} {{"
        yield from (f"    {member};" for member in members)
        yield "};"
    for functions in api.functions.values():
        yield from (f"{function};" for function in functions)


def _cdef(api: Api) -> str:
    lines = (textwrap.fill(line, 100, subsequent_indent=" " * 8) for line in _declarations(api))
    return "\n".join(lines)


def python_declarations(api: Api) -> str:
    return f'"""{NOTICE}"""\n\nDECLARATIONS = """\n{_cdef(api)}\n"""\n'


def python_constants(api: Api) -> str:
    lines = [f'"""{NOTICE}"""', "", "import enum", "from typing import Final", ""]
    for name, value in api.constants.items():
        lines.append(f"{name.removeprefix('GRUE_')}: Final = {json.dumps(value)}")
    for name, members in api.enums.items():
        kind = "IntFlag" if are_flags(members) else "IntEnum"
        lines += ["", "", f"class {pascal(name.removeprefix('grue_'))}(enum.{kind}):"]
        lines += [f"    {key} = {value}" for key, value in short_names(members).items()]
    return "\n".join(lines) + "\n"


def _lua_value(value: Constant) -> str:
    if isinstance(value, int) and abs(value) > 2**53:
        return f"{value}ULL" if value >= 2**63 else f"{value}LL"
    return json.dumps(value)


def lua(api: Api) -> str:
    lines = [f"-- {NOTICE}", 'require("ffi").cdef([[', _cdef(api), "]])", ""]
    lines += ["local constants = {"]
    for name, value in api.constants.items():
        lines.append(f"  {name.removeprefix('GRUE_')} = {_lua_value(value)},")
    lines += ["}", "", "local enums = {"]
    for name, members in api.enums.items():
        lines.append(f"  {name.removeprefix('grue_')} = {{")
        lines += [f'    ["{k.lower()}"] = {v},' for k, v in short_names(members).items()]
        lines.append("  },")
    return "\n".join([*lines, "}", "", "return { constants = constants, enums = enums }", ""])
