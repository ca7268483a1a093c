"""Copies between C structs and the values of structs.py."""

import dataclasses
import enum
import functools
import math
import typing
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from .constants import NEVER, SECOND, Status, ValueType
from .errors import ArgumentError, NotFoundError, check
from .raw import decode, encode, ffi, lib
from .structs import Actor, Mark, Name, Note, Point, Seconds, Value, Vec3

T = TypeVar("T")
Reader = Callable[[Any, Any], Any]  # of a member and a pack
NOBODY = Actor(0, 0)


def microseconds(time: float) -> int:
    if time == math.inf:
        return NEVER
    if not abs(time) < NEVER / SECOND:
        raise ArgumentError(f"{time} is not a time in seconds")
    return round(time * SECOND)


def seconds(time: int) -> float:
    return math.inf if time == NEVER else time / SECOND


def vec3(point: Point) -> Vec3:
    return Vec3(*point)


def find(pack: Any, kind: str, name: str) -> int:
    found: int = lib.grue_pack_find(pack, encode(kind), encode(name))
    if found < 0:
        raise NotFoundError(f"the content has no {name!r} among its {kind}")
    return found


def read_actor(actor: Any) -> Actor | None:
    return Actor(actor.slot, actor.generation) if actor.slot or actor.generation else None


def read_vec3(point: Any) -> Vec3:
    return Vec3(point.x, point.y, point.z)


def _reader(hint: Any) -> Reader:
    if hint == Seconds:
        return lambda time, _: seconds(time)
    if typing.get_origin(hint) is typing.Annotated:
        kind = hint.__metadata__[0].encode()
        return lambda number, pack: decode(lib.grue_pack_name(pack, kind, number))
    if hint in (str, str | None):
        return lambda text, _: decode(text)
    if hint in (Actor, Actor | None):
        return lambda actor, _: read_actor(actor)
    if hint is Vec3:
        return lambda point, _: read_vec3(point)
    if dataclasses.is_dataclass(hint):
        return lambda struct, pack: read(hint, struct, pack)
    if isinstance(hint, enum.EnumMeta):
        known = {member.value: member for member in typing.cast(Any, hint)}
        return lambda number, _: known.get(number, number)  # a later library may have more
    return lambda number, _: number


@functools.cache
def _readers(kind: type) -> dict[str, Reader]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return {name: _reader(hint) for name, hint in hints.items()}


def read(into: type[T], struct: Any, pack: Any = None, /, **given: Any) -> T:
    """Fills a dataclass from the members with the same names, as its annotations say."""
    for name, reader in _readers(typing.cast(type, into)).items():
        if name not in given:
            given[name] = reader(getattr(struct, name), pack)
    return into(**given)


def listed(struct: str, get: Any, *owner: Any) -> Iterator[Any]:
    """The items of a list that C gives by index. Each is overwritten by the next."""
    item, index = ffi.new(f"{struct} *"), 0
    while (status := get(*owner, index, item, ffi.sizeof(struct))) != Status.ERROR_NOT_FOUND:
        check(status, f"reading a {struct}")
        yield item
        index += 1


def read_value(value: Any, pack: Any) -> Value:
    match value.type:
        case ValueType.BOOL:
            return bool(value.number)
        case ValueType.NUMBER:
            return float(value.number)
        case ValueType.ACTOR:
            return read_actor(value.actor)
        case ValueType.POINT:
            return read_vec3(value.point)
        case ValueType.MARK:
            return Mark(value.mark, read_vec3(value.point))
        case ValueType.NAME:
            kind = lib.grue_pack_kind_name(pack, value.kind)
            name = decode(lib.grue_pack_name(pack, kind, value.name))
            return None if name is None else Name(str(decode(kind)), name)
    return None


def write_value(value: Any, given: Value | Point, pack: Any) -> None:
    if isinstance(given, bool | int | float):
        value.type = ValueType.BOOL if isinstance(given, bool) else ValueType.NUMBER
        value.number = given
    elif isinstance(given, Actor):
        value.type, value.actor = ValueType.ACTOR, given
    elif isinstance(given, Mark):
        value.type, value.mark, value.point = ValueType.MARK, given.id, given.at
    elif isinstance(given, Name):
        value.type, value.name = ValueType.NAME, find(pack, given.kind, given)
        value.kind = lib.grue_pack_kind(pack, encode(given.kind))
    elif isinstance(given, tuple):
        value.type, value.point = ValueType.POINT, Vec3(*typing.cast(Point, given))
    elif given is not None:
        raise TypeError(f"{given!r} is not a value; a name is given as Name(kind, name)")


def with_notes(doing: str, call: Any, *arguments: Any) -> list[Note]:
    """Makes a call whose last parameter is `grue_notes **`."""
    out = ffi.new("grue_notes **")
    status = call(*arguments, out)
    try:
        count = lib.grue_notes_count(out[0])
        notes = [read(Note, lib.grue_notes_get(out[0], index)) for index in range(count)]
    finally:
        lib.grue_notes_destroy(out[0])
    check(status, doing, notes[0].message if notes else None)
    return notes


def saved(call: Any, *arguments: Any) -> bytes:
    """Makes a call whose last parameter is a `grue_buffer *` to fill."""
    buffer = ffi.new("grue_buffer *")
    try:
        check(call(*arguments, buffer), "saving")
        return bytes(ffi.buffer(buffer.data, buffer.size))
    finally:
        lib.grue_buffer_free(buffer)
