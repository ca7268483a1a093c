"""What passes between a game and Grue, as plain values that point into no C memory.

Members mean what they do in the C headers, but ids are names, times seconds, and nobody is None.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from .constants import IntentKind, Layer, Learnt, Severity, ShapeKind, Verdict

Seconds = Annotated[float, "microseconds"]
Point = tuple[float, float] | tuple[float, float, float]


class Vec3(NamedTuple):
    x: float
    y: float
    z: float = 0.0


class Actor(NamedTuple):
    """A handle. Once its actor is gone, using it raises StaleError."""

    slot: int
    generation: int


class Mark(NamedTuple):
    id: int
    at: Vec3


class Name(str):
    """A name that knows its kind, as a variable holds it: Name("actions", "jab")."""

    kind: str

    def __new__(cls, kind: str, name: str) -> "Name":
        made = super().__new__(cls, name)
        made.kind = kind
        return made

    def __reduce__(self) -> tuple[type["Name"], tuple[str, str]]:
        return Name, (self.kind, str(self))


Value = bool | float | Actor | Vec3 | Mark | Name | None


@dataclass(slots=True)
class Body:
    """What is true of an actor. The game keeps these, and writes them before each step."""

    actor: Actor
    position: Vec3
    facing: float
    hp: float | None = None  # None leaves them as they are
    crouch: float = 0.0


@dataclass(frozen=True, slots=True)
class Intent:
    kind: IntentKind
    actor: Actor
    id: int
    other: Actor | None
    name: str | None
    detail: int
    velocity: Vec3
    point: Vec3
    destination: Vec3
    angle: float
    speed: float
    flags: int
    amount: float
    duration: Seconds
    values: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Source:
    file: str | None
    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    code: str
    source: Source
    message: str
    text: str


@dataclass(frozen=True, slots=True)
class Note:
    """Something that a load or reload had to change."""

    code: str
    message: str
    actor: Actor | None


@dataclass(frozen=True, slots=True)
class ActorInfo:
    name: str
    creature: Annotated[str, "creatures"]
    faction: Annotated[str | None, "factions"]
    brain: Annotated[str | None, "brains"]
    state: Annotated[str | None, "states"]
    action: Annotated[str | None, "actions"]
    target: Actor | None
    master: Actor | None
    position: Vec3
    home: Vec3
    facing: float
    radius: float
    height: float
    hp: float
    max_hp: float
    alive: bool
    player: bool
    disabled: bool
    hidden: bool
    dormant: bool


@dataclass(frozen=True, slots=True)
class Belief:
    about: Actor
    position: Vec3
    awareness: float
    sensed: Seconds
    by: Learnt
    visible: bool
    spotted: bool
    certain: bool


@dataclass(frozen=True, slots=True)
class Shape:
    """A piece of debug drawing. Its colour is 0xRRGGBBAA."""

    kind: ShapeKind
    layer: Layer
    actor: Actor | None
    points: list[Vec3]
    colour: int
    text: str | None


@dataclass(frozen=True, slots=True)
class WhyLine:
    section: str
    text: str
    depth: int
    source: Source

    def __str__(self) -> str:
        return "  " * self.depth + self.text


@dataclass(frozen=True, slots=True)
class Check:
    """One entry of a scenario's `expect`."""

    verdict: Verdict
    source: Source
    text: str
    message: str


@dataclass(frozen=True, slots=True)
class Record:
    """Something that happened in a scenario."""

    time: Seconds
    event: str
    actor: str | None
    source: Source
    fields: dict[str, str | float | bool]
