"""Fights every monster of the real servers for a minute, and prints which skill rows fired.

Each has a room of its own. It is alone for 10 s; then a player steps in, waits, and attacks with
blows, arrows and spells that do next to no harm, moving about between rounds. Half way through, the
monster loses three quarters of its health. After the minute it is shot at from where it cannot go,
and then killed.
"""

import json
import math
import re
import subprocess
import unittest
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from command import GRUE, CommandTest, shared
from servers import UNITS, blocks, rows_in

DATA = shared("data/rathena").resolve().parent
BEGINS, ENDS = 10000, 70000
PATIENCE = 20000  # longer than any wait between blows, with a flight and a chase thrown in
BATCH = 340  # monsters in one scenario
ROOM, PITCH = 12, 28  # the walls are thicker than any range
SPARRING = """\
grue: 1
include: out/main.yaml
duration: 76s
creatures:
  sparrer: {faction: players, hp: 1e15, speed: 6m/s}
actions:
  jab: {extends: melee_attack, recover: 2s, damage: 0.001}
  arrow: {extends: ranged_attack, range: 14m, recover: 2s, damage: 0.001}
  bolt: {extends: [skill, magic], range: 14m, windup: 1s, recover: 2s, damage: 0.001}
goals:
  round:
    params: {who: actor, corner: point}
    steps: |
      learn(who); try(approach(within=1m, to=who, measure=cells)); try(use(jab, aim=who))
      wait(4s); try(use(bolt, aim=who))
      try(move_to(corner)); learn(who); try(use(arrow, aim=who)); wait(3s)
"""
EVENTS = re.compile(r'"event": ?"(?:use|done|cancel|state|choose|loop|error|die|spawn)"')


# What a row may wait for that this fight does not stage, or that may not come about in it.
WANTS = {
    "comrade": "no ally was hurt or ailing",
    "pursuers|allies|master": "there was no crowd or master",
    r"action ==|is\(ground|amount|last_skill": "what it answers was never used on it",
    r"has\(|under\(|trickcasting": "it never had the status",
    "event:": "its event came in another state or during a cast, or lost the roll",
}


@dataclass
class Monster:
    block: str
    fired: set[int] = field(default_factory=set)
    states: set[str] = field(default_factory=lambda: {"idle"})
    last_deed: int = BEGINS
    longest_pause: int = 0
    over: bool = False  # dead, or turned into another

    def note(self, event: dict[str, Any]) -> None:
        kind, time = event["event"], min(event["t"], ENDS)
        if kind == "state":
            self.states.add(event["to"])
        if self.over:
            return
        if kind == "choose" and event["goal"] == "skills":
            self.fired.add(event["row"])
        # Changing state is not enough for one that could be striking.
        if kind != "state" or "harmless" in self.block:
            self.longest_pause = max(self.longest_pause, time - self.last_deed)
            self.last_deed = max(self.last_deed, time)
        self.over = kind == "die" or (kind == "spawn" and time > 0)

    def stalled(self) -> bool:
        if re.search("(rooted|settled)_harmless", self.block):
            return False  # an egg or a plant has nothing to do
        casts = re.findall(r"cast: (\d+)(\w+)", self.block)
        longest = max((int(number) * UNITS[unit] for number, unit in casts), default=0)
        return not self.over or self.longest_pause > PATIENCE + longest

    def outcome(self, index: int, rows: list[str]) -> str:
        row = rows[index]
        states = re.search(r"states: (\w+|\[.*?\])", row)
        condition = re.split(", (?:aim|do|talk):", row)[0]
        if index in self.fired:
            return "fired"
        if states and not self.states & set(re.findall(r"\w+", states[1])):
            return "it was never in the row's state"
        for pattern, reason in WANTS.items():
            if re.search(pattern, condition):
                return reason
        if any(rows[other].split(",")[0] == row.split(",")[0] for other in self.fired):
            return "another row of the skill fired, and they share a delay"
        if "chance:" in row:
            return "it lost its rolls"
        return "health, minions, range or an earlier row ruled it out"


def scenario(names: list[str]) -> str:
    side = math.isqrt(len(names)) + 1
    band = ["#" * PITCH * side] * (PITCH - ROOM) + [("." * ROOM).rjust(PITCH, "#") * side] * ROOM
    grid = "".join(f"    {line}\n" for line in ["." * PITCH * side, *(band * side)[1:]])
    actors, script = [], []
    for i, name in enumerate(names):
        x, y = (PITCH * (n + 1) - ROOM / 2 + 0.5 for n in divmod(i, side))
        actors += [
            f"m{i}: {{creature: {name}, at: [{x}, {y}]}}",
            f"p{i}: {{creature: sparrer, at: [{x}, 0.5], player: true}}",
        ]
        rounds = f"round(m{i}, [{x - 4}, {y - 4}]); round(m{i}, [{x + 4}, {y + 4}])"
        bout = f"wait(4s); repeat(({rounds}))"
        snipe = f"damage(m{i}, 0.001, by=p{i}, action=arrow)"
        script += [
            f"{{at: {BEGINS}ms, do: 'teleport(p{i}, to=m{i}.position + [3, 0])'}}",
            f"{{at: {BEGINS}ms, actor: p{i}, breaks: nothing, do: '{bout}'}}",
            f"{{at: 40s, do: 'damage(m{i}, m{i}.hp * 0.75, by=p{i})'}}",
            f"{{at: {ENDS}ms, actor: p{i}, breaks: nothing, do: wait()}}",
            f"{{at: {ENDS}ms, every: 1s, do: 'teleport(p{i}, to=[{x}, 0.5]); {snipe}'}}",
            f"{{at: 75s, do: 'kill(m{i}, by=p{i})'}}",
        ]
    return (
        f"{SPARRING}level:\n  grid: |\n{grid}actors:\n"
        + "".join(f"  {line}\n" for line in actors)
        + "script:\n"
        + "".join(f"  - {line}\n" for line in script)
    )


class Fights(CommandTest):
    def watch(self, monsters: dict[str, Monster]) -> None:
        words = [GRUE, "run", "fights.yaml", "--events", "-"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, text=True) as run:
            for line in filter(EVENTS.search, run.stdout or []):
                event = json.loads(line)
                self.assertNotIn(event["event"], ("loop", "error"), line)
                if event["actor"] in monsters:
                    monsters[event["actor"]].note(event)
        self.assertEqual(run.returncode, 0)

    def fight(self, dialect: str, mode: str) -> None:
        self.json("import", dialect, DATA / dialect, "--mode", mode, "-o", "out")
        creatures = blocks(self.read("out/monsters.yaml"))
        names, monsters = list(creatures), [Monster(block) for block in creatures.values()]
        for first in range(0, len(names), BATCH):
            self.write("fights.yaml", scenario(names[first : first + BATCH]))
            self.watch({f"m{i}": monster for i, monster in enumerate(monsters[first:][:BATCH])})
        outcomes: Counter[str] = Counter()
        stalled = []
        for name, monster in zip(names, monsters, strict=True):
            rows = rows_in(monster.block)
            outcomes.update(monster.outcome(index, rows) for index in range(len(rows)))
            if monster.stalled():
                stalled.append(name)
        print(f"\n{dialect} {mode}: {len(monsters)} monsters, {outcomes.total()} rows")
        for outcome, count in outcomes.most_common():
            print(f"{count:7} {outcome}")
        self.assertEqual(stalled, [])
        self.assertGreater(outcomes["fired"], outcomes.total() / 3)

    def test_rathena_pre_renewal(self) -> None:
        self.fight("rathena", "pre-re")

    def test_rathena_renewal(self) -> None:
        self.fight("rathena", "re")

    def test_hercules_pre_renewal(self) -> None:
        self.fight("hercules", "pre-re")

    def test_hercules_renewal(self) -> None:
        self.fight("hercules", "re")


if __name__ == "__main__":
    unittest.main()
