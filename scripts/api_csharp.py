"""The raw layer for C#. Every struct is blittable, so nothing is copied or allocated on a call."""

import json
from collections.abc import Iterable, Iterator

from api_ffi import NOTICE, pascal
from api_parse import Api, Constant, Declaration, HeaderError, are_flags, short_names

PRIMITIVES = {
    **{"void": "void", "bool": "GrueBool", "char": "byte", "float": "float", "double": "double"},
    **{"int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int64_t": "long", "int": "int"},
    **{"uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong"},
    "size_t": "UIntPtr",
}
CONVENTION = "CallingConvention.Cdecl"


def _block(head: str, body: Iterable[str]) -> Iterator[str]:
    yield from (head, "{")
    yield from (f"    {line}" if line and line[0] != "#" else line for line in body)
    yield from ("}", "")


def _type(api: Api, declaration: Declaration) -> str:
    name, depth = declaration.type, declaration.stars.count("*")
    if typedef := api.typedefs.get(name):
        if typedef.params is None:
            return _type(api, typedef) + "*" * depth
        return "IntPtr" + "*" * (depth - (not typedef.pointer))
    if name in PRIMITIVES:
        return PRIMITIVES[name] + "*" * depth
    if name in api.structs or name in api.enums:
        return pascal(name) + "*" * depth
    if name in api.tags:
        return "IntPtr" + "*" * (depth - 1)
    raise HeaderError(f"C# has no type for `{declaration}`")


def _signature(api: Api, function: Declaration, name: str) -> tuple[str, str]:
    """The attribute for its result, and the rest. A lone bool must not travel as a struct."""
    params = []
    for param in function.params or ():
        kind = "IntPtr" if param.pointer else _type(api, param) + "*" * (param.length is not None)
        kind = "[MarshalAs(UnmanagedType.U1)] bool" if kind == "GrueBool" else kind
        params.append(f"{kind} @{param.name}")
    result, attribute = _type(api, function), ""
    if result == "GrueBool":
        result, attribute = "bool", "[return: MarshalAs(UnmanagedType.U1)] "
    return attribute, f"{result} {name}({', '.join(params)});"


def _delegate(api: Api, function: Declaration, name: str) -> Iterator[str]:
    attribute, signature = _signature(api, function, name)
    yield f"[UnmanagedFunctionPointer({CONVENTION})]"
    yield f"{attribute}public unsafe delegate {signature}"


def _array(name: str, item: str, length: int) -> Iterator[str]:
    """C# 7 has fixed buffers of numbers only."""
    body = [
        f"public const int Length = {length};",
        f"public {item} {', '.join(f'Item{i}' for i in range(length))};",
        f"public {item} this[int index]",
        "{",
        f"    get {{ fixed ({item}* items = &Item0) return items[Check(index)]; }}",
        f"    set {{ fixed ({item}* items = &Item0) items[Check(index)] = value; }}",
        "}",
        "static int Check(int i) => (uint)i < Length ? i : throw new IndexOutOfRangeException();",
    ]
    return _block(f"public struct {name}", body)


def _member(api: Api, member: Declaration) -> Iterator[str]:
    name = pascal(member.name)
    if member.union:
        fields = (f"[FieldOffset(0)] {next(_member(api, m))}" for m in member.union)
        yield "public Union As;"
        yield "[StructLayout(LayoutKind.Explicit)]"
        yield from _block("public struct Union", fields)
    elif member.pointer:
        yield f"public IntPtr {name};"
        yield from _delegate(api, member, f"{name}Callback")
    elif member.length is None:
        yield f"public {_type(api, member)} {name};"
    elif member.type in PRIMITIVES and member.type not in ("bool", "size_t") and not member.stars:
        yield f"public fixed {_type(api, member)} {name}[{member.length}];"
    else:
        item = "IntPtr" if member.stars else _type(api, member)
        yield f"public {name}Array {name};"
        yield from _array(f"{name}Array", item, member.length)


def _constant(name: str, value: Constant) -> str:
    if isinstance(value, int):
        kind = "int" if abs(value) < 2**31 else "long" if value < 2**63 else "ulong"
    else:
        kind = "string" if isinstance(value, str) else "double"
    return f"public const {kind} {pascal(name.removeprefix('GRUE_'))} = {json.dumps(value)};"


def _functions(api: Api) -> Iterator[str]:
    yield "#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR"
    yield from (f'const string {pascal(name)}Library = "__Internal";' for name in api.functions)
    yield "#else"
    yield from (f'const string {pascal(name)}Library = "{name}";' for name in api.functions)
    yield "#endif"
    yield f"const CallingConvention Cdecl = {CONVENTION};"
    for library, functions in api.functions.items():
        for function in functions:
            if not function.variadic:  # P/Invoke cannot call those portably
                attribute, signature = _signature(api, function, function.name)
                yield f"[DllImport({pascal(library)}Library, CallingConvention = Cdecl)]"
                yield f"{attribute}public static extern {signature}"


def _types(api: Api) -> Iterator[str]:
    constants = (_constant(name, value) for name, value in api.constants.items())
    yield from _block("public static class GrueConstants", constants)
    for name, values in api.enums.items():
        members = (f"{pascal(key)} = {value}," for key, value in short_names(values).items())
        flags = "[Flags] " if are_flags(values) else ""
        yield from _block(f"{flags}public enum {pascal(name)}", members)
    for name, typedef in api.typedefs.items():
        if typedef.params is not None:
            yield from (*_delegate(api, typedef, pascal(name)), "")
    for name, fields in api.structs.items():
        yield "[StructLayout(LayoutKind.Sequential)]"
        lines = (line for member in fields for line in _member(api, member))
        yield from _block(f"public unsafe partial struct {pascal(name)}", lines)
    yield from _block("public static unsafe class Native", _functions(api))


def csharp(api: Api) -> str:
    head = [f"// {NOTICE}", "using System;", "using System.Runtime.InteropServices;", ""]
    return "\n".join([*head, *_block("namespace Grue", _types(api))])
