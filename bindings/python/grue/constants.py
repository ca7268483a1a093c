"""Written by scripts/api.py from include/grue: do not edit."""

import enum
from typing import Final

VERSION: Final = "0.1.0"
SECOND: Final = 1000000
NEVER: Final = 9223372036854775807
NONE: Final = -1
NUMBER_TEXT: Final = 40
LIST: Final = 1
MAP: Final = 2
REQUIRED: Final = 4
DECLARES: Final = 8
SCRIPTED: Final = 16
ABOVE_MIN: Final = 32
KIND_SECTION: Final = 1
KIND_SINGLE: Final = 2
KIND_EXTENDS: Final = 4
KIND_OPEN: Final = 8
FOR_SCRIPTS: Final = 1
FACT_STEADY: Final = 2
FACT_RANDOM: Final = 4
VERB_WATCHES: Final = 8
MAX_PARAMS: Final = 12
TERRAIN_FLOOR: Final = 0
TERRAIN_WALL: Final = 1
QUESTION_OPENS_DOORS: Final = 1
QUESTION_ALLOWS_PARTIAL: Final = 2
QUESTION_UNSMOOTHED: Final = 4
QUESTION_HIDDEN: Final = 8
QUESTION_NO_LINKS: Final = 16
MAX_CORNERS: Final = 4096
MAX_ACTORS: Final = 1000000
MAX_NAME: Final = 255
MAX_COORDINATE: Final = 10000000.0
BODY_KEEPS_HP: Final = 1
EVENT_SPAWNED: Final = 0
EVENT_DIED: Final = 1
EVENT_DAMAGED: Final = 2
EVENT_DISABLED: Final = 3
EVENT_RECOVERED: Final = 4
EVENT_GLIMPSED: Final = 5
EVENT_SPOTTED: Final = 6
EVENT_LOST: Final = 7
EVENT_GONE: Final = 8
EVENT_FOUND: Final = 9
EVENT_TOLD: Final = 10
EVENT_HEARD: Final = 11
EVENT_SMELLED: Final = 12
EVENT_DONE: Final = 13
EVENT_FAILED: Final = 14
EVENT_USED: Final = 15
EVENT_TARGETED: Final = 16
EVENT_TARGET_ACTS: Final = 17
EVENT_ALLY_HURT: Final = 18
EVENT_ALLY_DIED: Final = 19
BREAK_ON_DAMAGE: Final = 1
BREAK_ON_SPOTTING: Final = 2
MOVE_ON_LINK: Final = 1
USE_INTERRUPTIBLE: Final = 1
USE_BREAKS_ON_DAMAGE: Final = 2
USE_DYING: Final = 4
TRACE_FIELDS: Final = 8
ARENA_MAX_GONE: Final = 4096
SAVE_VERSION: Final = 1
MAX_SAVE: Final = 2147483647
MAX_COLUMNS: Final = 64
PACE_SNEAK: Final = 0
PACE_WALK: Final = 1
PACE_RUN: Final = 2
AIM_ENEMY: Final = 1
AIM_ALLY: Final = 2
AIM_SELF: Final = 4
AIM_SURFACE: Final = 8
AIM_POINT: Final = 16
LOCK_MOVE: Final = 1
LOCK_TURN: Final = 2
BETWEEN_CENTRES: Final = 0
BETWEEN_EDGES: Final = 1
BETWEEN_CELLS: Final = 2
ROUTE_LOOP: Final = 0
ROUTE_BACK_AND_FORTH: Final = 1
HOUR: Final = 3600000000
DAY: Final = 86400000000
RECORDING_VERSION: Final = 1
MAX_CONES: Final = 16
MAX_BELIEFS: Final = 16
MAX_CLOUDS: Final = 4096
MAX_SOUNDS: Final = 262144
GLIMPSE: Final = 0.4
SOUND_NOISE: Final = 0
SOUND_FOOTSTEPS: Final = 1
MAX_PLAN_STEPS: Final = 4
MAX_TURN_STEPS: Final = 64
MAX_PATCH: Final = 4096
MAX_ESTIMATED_EFFECTS: Final = 8
IMPORT_MAX_PLAYERS: Final = 100000
IMPORT_MAX_WARNINGS: Final = 10000


class Status(enum.IntEnum):
    OK = 0
    ERROR_ARGUMENT = 1
    ERROR_MEMORY = 2
    ERROR_STALE = 3
    ERROR_NOT_FOUND = 4
    ERROR_CONTENT = 5
    ERROR_FILE = 6
    ERROR_LIMIT = 7
    ERROR_BUSY = 8
    ERROR_DATA = 9


class ValueType(enum.IntEnum):
    NONE = 0
    BOOL = 1
    NUMBER = 2
    ACTOR = 3
    POINT = 4
    MARK = 5
    NAME = 6
    GOAL = 7


class FieldKind(enum.IntEnum):
    BOOL = 0
    INT = 1
    NUMBER = 2
    TIME = 3
    ROLL = 4
    POINT = 5
    TEXT = 6
    CHOICE = 7
    FLAGS = 8
    NAME = 9
    VALUE = 10
    EXPR = 11
    CALLS = 12
    RECORD = 13
    NODE = 14
    SOURCE = 15
    SITE = 16


class Unit(enum.IntEnum):
    NONE = 0
    DISTANCE = 1
    TIME = 2
    ANGLE = 3
    SHARE = 4
    SPEED = 5
    TURN_RATE = 6


class Result(enum.IntEnum):
    RUNNING = 0
    SUCCEEDED = 1
    FAILED = 2
    ABANDONED = 3


class Severity(enum.IntEnum):
    WARNING = 0
    ERROR = 1


class NodeType(enum.IntEnum):
    NULL = 0
    SCALAR = 1
    LIST = 2
    MAP = 3


class QuestionKind(enum.IntEnum):
    SIGHT = 0
    LIGHT = 1
    PATH = 2
    SOUND = 3
    NEAREST = 4
    LINE = 5
    SAMPLE = 6


class AnswerStatus(enum.IntEnum):
    NONE = 0
    WHOLE = 1
    PARTIAL = 2
    FAILED = 3
    LATER = 4


class Axes(enum.IntEnum):
    Z_UP = 0
    Y_UP = 1


class TraceLevel(enum.IntEnum):
    OFF = 0
    EVENTS = 1
    DECISIONS = 2


class Relation(enum.IntEnum):
    NEUTRAL = 0
    HOSTILE = 1
    ALLIED = 2


class ActionNews(enum.IntEnum):
    LANDED = 0
    OPEN = 1
    FINISHED = 2
    INTERRUPTED = 3
    REFUSED = 4


class OrderEnd(enum.IntEnum):
    DONE = 0
    FAILED = 1
    BROKEN = 2
    SUSPENDED = 3
    CANCELLED = 4


class IntentKind(enum.IntEnum):
    MOVE = 0
    FACE = 1
    USE = 2
    CANCEL = 3
    LAND = 4
    BARK = 5
    EMOTE = 6
    SPAWN = 7
    DESPAWN = 8
    OPEN = 9
    OUTPUT = 10
    ORDER_ENDED = 11


class ArenaRecordType(enum.IntEnum):
    TEXT = 0
    NUMBER = 1
    BOOL = 2


class Verdict(enum.IntEnum):
    PENDING = 0
    PASSED = 1
    FAILED = 2


class ArenaInputKind(enum.IntEnum):
    CONTROL = 0
    RELEASE = 1
    WALK = 2
    GO = 3
    PUT = 4
    STANCE = 5
    USE = 6
    TAKE = 7
    END_TURN = 8
    NOISE = 9
    LAMP = 10
    REST = 11


class ColumnType(enum.IntEnum):
    U8 = 0
    U16 = 1
    U32 = 2
    U64 = 3
    FLOAT = 4
    DOUBLE = 5
    VEC3 = 6
    ACTOR = 7
    VALUE = 8
    NAME = 9
    KEY = 10
    BOOL = 11
    TIME = 12


class Layer(enum.IntFlag):
    BODIES = 1
    LABELS = 2
    CONES = 4
    PATHS = 8
    BELIEFS = 16
    SCENT = 32
    SOUNDS = 64
    CLOUDS = 128
    LAMPS = 256
    MARKS = 512
    ROUTES = 1024
    REGIONS = 2048
    WALLS = 4096


class ShapeKind(enum.IntEnum):
    LINE = 0
    FAN = 1
    TEXT = 2


class QueueEnd(enum.IntEnum):
    BACK = 0
    FRONT = 1
    BESIDE = 2


class MoveNews(enum.IntEnum):
    ARRIVED = 0
    BLOCKED = 1


class Sense(enum.IntEnum):
    SIGHT = 0
    HEARING = 1
    SMELL = 2


class Learnt(enum.IntEnum):
    SIGHT = 0
    HEARING = 1
    SMELL = 2
    TOUCH = 3
    WORD = 4


class PlanStepKind(enum.IntEnum):
    WALK = 0
    FACE = 1
    USE = 2


class EstimateKind(enum.IntEnum):
    ACTION = 0
    HIT = 1
    REACTION = 2
    HAZARD = 3


class Dialect(enum.IntEnum):
    RATHENA = 0
    HERCULES = 1


class MeasureKind(enum.IntEnum):
    RATE = 0
    TIME = 1
    COUNT = 2
    SHARE = 3
    VALUE = 4
