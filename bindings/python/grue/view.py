"""The questions that can be put to a world, whether a game runs it or the arena does."""

from typing import Any

from . import _convert
from ._handle import Handle
from .constants import Layer
from .errors import ArgumentError, NotFoundError, check
from .pack import Pack
from .raw import callback, defaults, encode, ffi, lib
from .structs import Actor, ActorInfo, Belief, Shape, Value, WhyLine


def _new_why() -> Handle:
    out = ffi.new("grue_why **")
    check(lib.grue_why_create(ffi.NULL, out), "making a why")
    why = Handle(out[0], lib.grue_why_destroy)
    check(lib.grue_why_watch(why.pointer, _convert.NOBODY, True), "watching everybody")
    return why


class View:
    """What World and Arena share. No question here changes the simulation."""

    _handle: Handle

    def __init__(self, pack: Pack, why: bool) -> None:
        self._pack = pack
        self._why = _new_why() if why else None

    def close(self) -> None:
        """Frees it now rather than when it is collected. Any later use raises ArgumentError."""
        self._handle.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pointer(self) -> Any:
        """The `grue_world *`, for grue.raw."""
        return self._handle.pointer

    @property
    def pack(self) -> Pack:
        return self._pack

    @property
    def time(self) -> float:
        return _convert.seconds(lib.grue_world_time(self.pointer))

    def actors(self) -> list[Actor]:
        found = [_convert.NOBODY]
        while actor := _convert.read_actor(lib.grue_actor_next(self.pointer, found[-1])):
            found.append(actor)
        return found[1:]

    def find(self, name: str) -> Actor:
        if actor := _convert.read_actor(lib.grue_actor_find(self.pointer, encode(name))):
            return actor
        raise NotFoundError(f"no actor is called {name!r}")

    def info(self, actor: Actor) -> ActorInfo:
        info = ffi.new("grue_actor_info *")
        self._call("grue_actor_get", actor, info, ffi.sizeof(info[0]))
        return _convert.read(ActorInfo, info, self._pack.pointer)

    def beliefs(self, actor: Actor) -> list[Belief]:
        items = _convert.listed("grue_belief", lib.grue_actor_belief, self.pointer, actor)
        return [_convert.read(Belief, item) for item in items]

    def awareness(self, watcher: Actor, of: Actor) -> float:
        out = ffi.new("double *")
        self._call("grue_actor_awareness", watcher, of, out)
        return float(out[0])

    def get(self, variable: str, actor: Actor | None = None) -> Value:
        """A stat or variable. The world's need no actor."""
        value, number = ffi.new("grue_value *"), self._pack.find("values", variable)
        self._call("grue_variable_get", number, actor or _convert.NOBODY, value)
        return _convert.read_value(value, self._pack.pointer)

    def shapes(self, layers: Layer | None = None, actor: Actor | None = None) -> list[Shape]:
        """Debug drawing, from back to front: by default everybody's, and all but the walls."""
        shapes = []

        def keep(_user: Any, shape: Any) -> None:
            points = [_convert.read_vec3(shape.points[i]) for i in range(shape.point_count)]
            shapes.append(_convert.read(Shape, shape, points=points))

        draw = defaults("grue_draw_def", lib.grue_draw_defaults)
        draw.draw = _alive = callback("grue_draw_def", "draw", keep)
        draw.layers = draw.layers if layers is None else layers
        draw.actor = actor or _convert.NOBODY
        self._call("grue_world_draw", draw)
        return shapes

    def why(self, actor: Actor) -> list[WhyLine]:
        """Its state and the rule that led there, its goals, beliefs, cooldowns and choices."""
        return self._explain("explaining", lib.grue_why_explain, actor)

    def why_not(self, actor: Actor, name: str) -> list[WhyLine]:
        """Why it does not see the actor, or take up the action, goal or state, with this name."""
        return self._explain(f"explaining {name!r}", lib.grue_why_not, actor, encode(name))

    def _explain(self, doing: str, call: Any, *about: Any) -> list[WhyLine]:
        if not self._why:
            raise ArgumentError("it must be made with why=True to remember its decisions")
        lines, count = ffi.new("const grue_why_line **"), ffi.new("int32_t *")
        check(call(self._why.pointer, self.pointer, *about, lines, count), doing)
        return [_convert.read(WhyLine, lines[0][index]) for index in range(count[0])]

    def _call(self, function: str, *arguments: Any) -> None:
        check(getattr(lib, function)(self.pointer, *arguments), function)

    def _changed(self, pack: Pack) -> None:
        """After a load, reload or rollback."""
        self._pack, self._handle.needs[:] = pack, [pack._handle]
        if self._why:
            lib.grue_why_forget(self._why.pointer)
