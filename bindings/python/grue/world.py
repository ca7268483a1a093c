"""A world that a game runs: write what is true, report what happened, step, carry out intents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _convert
from ._convert import NOBODY, microseconds, vec3
from ._handle import Handle
from .constants import (
    BODY_KEEPS_HP,
    NONE,
    ActionNews,
    Axes,
    IntentKind,
    MoveNews,
    Status,
    TraceLevel,
)
from .errors import check
from .pack import Pack
from .raw import decode, defaults, encode, ffi, lib
from .space import Answer, Asker, Space, write_answer
from .structs import Actor, Body, Intent, Mark, Name, Note, Point, Value, Vec3
from .view import View

# The members of an intent that grue_intent_apply may read.
_MOTION = "kind", "actor", "velocity", "point", "destination", "angle", "speed", "amount", "flags"


@dataclass(frozen=True)
class Snapshot:
    """A world's state, for World.restore in this process."""

    _handle: Handle
    _pack: Pack


def _c_body(body: Body) -> tuple[Any, ...]:
    flags = BODY_KEEPS_HP if body.hp is None else 0
    return body.actor, body.position, body.facing, body.hp or 0, body.crouch, flags


class World(View):
    """One zone's minds. Use it from one thread at a time.

    `per_metre` and `axes` are the game's units. `space` answers questions in place of the content's
    grid. `why` remembers decisions for View.why, at some cost. The rest are as in grue_world_def.
    """

    def __init__(
        self,
        pack: Pack,
        *,
        seed: int = 0,
        per_metre: float = 1.0,
        axes: Axes = Axes.Z_UP,
        space: Space | None = None,
        why: bool = False,
        timed_actions: bool = False,
        navigates: bool = False,
    ) -> None:
        super().__init__(pack, why)
        self._asker = None if space is None else Asker(space)
        world = defaults("grue_world_def", lib.grue_world_defaults)
        world.pack, world.seed = pack.pointer, seed
        world.units.per_metre, world.units.axes = per_metre, axes
        world.timed_actions, world.navigates = timed_actions, navigates
        world.trace = TraceLevel.DECISIONS if why else TraceLevel.OFF
        if self._asker:
            world.space.ask = self._asker.callback
        out = ffi.new("grue_world **")
        check(lib.grue_world_create(world, out), "grue_world_create")
        self._handle = Handle(out[0], lib.grue_world_destroy, pack._handle)

    def __enter__(self) -> "World":
        return self

    @property
    def hash(self) -> int:
        return int(lib.grue_world_hash(self.pointer))

    def _id(self, kind: str, name: str | None) -> int:
        return NONE if name is None else self._pack.find(kind, name)

    # ---- Actors ----

    def spawn(
        self,
        creature: str,
        at: Point,
        *,
        facing: float = 0.0,
        name: str | None = None,
        player: bool = False,
        hp: float | None = None,
        brain: str | None = None,
        faction: str | None = None,
        route: str | None = None,
        master: Actor | None = None,
    ) -> Body:
        """Makes an actor, and gives the body that the game keeps for it."""
        actor, text = defaults("grue_actor_def", lib.grue_actor_defaults), encode(name)
        actor.creature, actor.name = self._id("creatures", creature), text
        actor.position, actor.facing, actor.player = vec3(at), facing, player
        actor.brain, actor.faction = self._id("brains", brain), self._id("factions", faction)
        actor.route, actor.master = self._id("routes", route), master or NOBODY
        if hp is not None:
            actor.hp = hp
        out = ffi.new("grue_actor *")
        self._call("grue_actor_create", actor, out)
        return self.body(Actor(out.slot, out.generation))

    def populate(self) -> list[Body]:
        """Makes the content's `actors` and `spawns`. Each also gets a spawn intent."""
        before = set(self.actors())
        self._call("grue_world_populate")
        return [self.body(actor) for actor in self.actors() if actor not in before]

    def body(self, actor: Actor) -> Body:
        """A new Body, standing where the world last had it."""
        info = self.info(actor)
        return Body(actor, info.position, info.facing, info.hp)

    def remove(self, actor: Actor) -> None:
        self._call("grue_actor_destroy", actor)

    def order(self, actor: Actor, goal: str, *arguments: Value | Point | str) -> int:
        """Gives it a new top goal. Returns the id that its ORDER_ENDED intent will have."""
        name, values = encode(goal), ffi.new("grue_value[]", len(arguments))
        params = _convert.listed("grue_param", lib.grue_pack_param, self._pack.pointer, name)
        kinds = [decode(lib.grue_pack_kind_name(self._pack.pointer, p.kind)) for p in params]
        for index, given in enumerate(arguments):
            kind = kinds[index] if index < len(kinds) else None
            named: Any = Name(kind, given) if kind and type(given) is str else given
            _convert.write_value(values[index], named, self._pack.pointer)
        order, out = defaults("grue_order", lib.grue_order_defaults), ffi.new("uint32_t *")
        order.goal, order.args, order.arg_count = name, values, len(arguments)
        self._call("grue_actor_order", actor, order, out)
        return int(out[0])

    def cancel_order(self, actor: Actor) -> None:
        self._call("grue_actor_cancel_order", actor)

    # ---- Write what is true ----

    def write_bodies(self, bodies: Iterable[Body]) -> None:
        """In one call. If some are bad, the rest are still written."""
        array = ffi.new("grue_body[]", [_c_body(body) for body in bodies])
        self._call("grue_world_write_bodies", array, len(array))

    def write_stat(self, stat: str, numbers: Mapping[Actor, float]) -> None:
        columns = list(numbers), list(numbers.values())
        self._call("grue_world_write_stat", self._id("values", stat), *columns, len(numbers))

    def set(self, variable: str, value: Value | Point, actor: Actor | None = None) -> None:
        written = ffi.new("grue_value *")
        _convert.write_value(written, value, self._pack.pointer)
        self._call("grue_variable_set", self._id("values", variable), actor or NOBODY, written)

    def set_effect(self, actor: Actor, effect: str, on: bool) -> None:
        self._call("grue_actor_set_effect", actor, self._id("effects", effect), on)

    def set_door(self, at: Point, open: bool) -> None:
        self._call("grue_world_set_door_at", vec3(at), open)

    def add_mark(self, kind: str, at: Point, facing: float = 0.0) -> Mark:
        out = ffi.new("uint64_t *")
        self._call("grue_mark_create", self._id("mark_kinds", kind), vec3(at), facing, out)
        return Mark(out[0], vec3(at))

    def remove_mark(self, mark: Mark) -> None:
        self._call("grue_mark_destroy", mark.id)

    # ---- Report what happened ----

    def sound(
        self, at: Point, radius: float, *, sound: str | None = None, source: Actor | None = None
    ) -> None:
        made = defaults("grue_sound", lib.grue_sound_defaults)
        made.at, made.radius, made.source = vec3(at), radius, source or NOBODY
        made.sound = self._id("sounds", sound)
        self._call("grue_world_make_sound", made)

    def report(
        self,
        actor: Actor,
        event: str,
        *,
        source: Actor | None = None,
        other: Actor | None = None,
        amount: float = 0.0,
        at: Point | None = None,
        action: str | None = None,
    ) -> None:
        """An event such as "damaged", which does not itself change hit points."""
        made = defaults("grue_event", lib.grue_event_defaults)
        made.event, made.action = self._id("events", event), self._id("actions", action)
        made.source, made.other, made.amount = source or NOBODY, other or NOBODY, amount
        if at is not None:
            made.at = vec3(at)
        self._call("grue_event_report", actor, made)

    def report_action(self, intent: Intent, news: ActionNews) -> None:
        self._call("grue_action_report", intent.actor, intent.id, news)

    def report_move(self, intent: Intent, news: MoveNews) -> None:
        self._call("grue_move_report", intent.actor, intent.id, news)

    def answer(self, ticket: int, answer: Answer) -> None:
        """For a question that was put off with AnswerStatus.LATER."""
        made = ffi.new("grue_answer *")
        _alive = write_answer(made, answer)
        self._call("grue_world_answer", ticket, made)

    # ---- Step ----

    def step(self, dt: float) -> list[Intent]:
        """Advances by `dt` seconds. If the space raises, the step ends on fallbacks and then
        raises the same; its intents come with the next step's."""
        with self._handle.busy() as world:
            status = lib.grue_world_step(world, microseconds(dt))
        count = ffi.new("int32_t *")
        if self._why:
            trace = lib.grue_world_trace(world, count)
            status = status or lib.grue_why_feed(self._why.pointer, trace, count[0])
        if self._asker:
            self._asker.finish()
        check(status, "grue_world_step")
        intents = lib.grue_world_intents(world, count)
        return [self._intent(world, intents + index) for index in range(count[0])]

    def _intent(self, world: Any, intent: Any) -> Intent:
        pack, first = self._pack.pointer, lib.grue_intent_values(world, intent)
        values = tuple(_convert.read_value(first[i], pack) for i in range(intent.value_count))
        name = decode(lib.grue_intent_name(world, intent))
        return _convert.read(Intent, intent, name=name, values=values)

    def apply(self, intent: Intent, body: Body, dt: float) -> None:
        """For a game without physics: carries out a move or face intent, and ignores the rest."""
        if intent.kind not in (IntentKind.MOVE, IntentKind.FACE):
            return
        made = ffi.new("grue_intent *", {key: getattr(intent, key) for key in _MOTION})
        moved = ffi.new("grue_body *", _c_body(body))
        lib.grue_intent_apply(self.pointer, made, moved, microseconds(dt))
        body.position, body.facing = _convert.read_vec3(moved.position), moved.facing

    def slide(self, start: Point, end: Point, radius: float) -> Vec3:
        """Where a round body ends up on the content's level, sliding along walls and floors."""
        at = lib.grue_world_slide(self.pointer, vec3(start), vec3(end), radius)
        return _convert.read_vec3(at)

    # ---- Saves. One that fails leaves the world as it was. ----

    def save(self, chunk: bytes = b"") -> bytes:
        """`chunk` is the game's own, and chunk_of gives it back."""
        data = ffi.from_buffer(chunk)
        return _convert.saved(lib.grue_world_save, self.pointer, data, len(data))

    def load(self, save: bytes) -> list[Note]:
        data = ffi.from_buffer(save)
        notes = _convert.with_notes("loading", lib.grue_world_load, self.pointer, data, len(data))
        self._changed(self._pack)
        return notes

    def reload(self, pack: Pack) -> list[Note]:
        """Goes on under other content."""
        notes = _convert.with_notes("reloading", lib.grue_world_reload, self.pointer, pack.pointer)
        self._changed(pack)
        return notes

    def snapshot(self) -> Snapshot:
        out = ffi.new("grue_snapshot **")
        self._call("grue_world_take_snapshot", out)
        return Snapshot(Handle(out[0], lib.grue_snapshot_destroy, self._pack._handle), self._pack)

    def restore(self, snapshot: Snapshot) -> None:
        self._call("grue_world_restore", snapshot._handle.pointer)
        self._changed(snapshot._pack)


def chunk_of(save: bytes) -> bytes:
    """The game's own part of a save."""
    data, info = ffi.from_buffer(save), ffi.new("grue_save_info *")
    status = lib.grue_save_inspect(data, len(data), info, ffi.sizeof(info[0]))
    check(status, "reading a save", decode(info.problem) if status == Status.ERROR_DATA else None)
    return bytes(ffi.buffer(info.chunk, info.chunk_size)) if info.chunk_size else b""
