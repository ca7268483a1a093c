"""Runs four real maps for an hour with their own spawns and 50 players, and prints the figures."""

import json
import re
import subprocess
import unittest
from dataclasses import dataclass

from command import GRUE, CommandTest, shared
from servers import UNITS

DATA = shared("data/rathena").resolve()
HOUR, SLACK = 3600000, 200
EVENTS = re.compile(r'"event": ?"(?:spawn|despawn|die|loop|error)"')


@dataclass
class Resident:
    """One of those that the map starts with, and how long it may stay dead."""

    creature: str
    least: float
    most: float
    died: int | None = None
    deaths: int = 0
    time_dead: int = 0


def residents(main: str) -> list[Resident]:
    found = []
    for creature, count, wait in re.findall(r"creature: (\w+), count: (\d+).*respawn: (\S+)", main):
        ends = [float(n) * UNITS[unit] for n, unit in re.findall(r"(\d[\d.]*)(min|ms|s)", wait)]
        found += [Resident(creature, ends[0], ends[-1]) for _ in range(int(count))]
    return found


class Fields(CommandTest):
    def note(self, resident: Resident, kind: str, time: int) -> None:
        if kind == "die":
            resident.died = time
            resident.deaths += 1
        elif kind == "spawn" and resident.died is not None:
            wait, resident.died = time - resident.died, None
            self.assertTrue(resident.least <= wait <= resident.most + SLACK, (resident, wait))
            resident.time_dead += wait

    def play(self, waiting: list[Resident]) -> list[int]:
        """Returns the most summoned monsters alive at once, in each half of the hour."""
        named: dict[str, Resident] = {}
        summoned: set[str] = set()
        peaks = [0, 0]
        words = [GRUE, "run", "out/main.yaml", "--until", "1h", "--events", "-"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, text=True) as run:
            for line in filter(EVENTS.search, run.stdout or []):
                event = json.loads(line)
                kind, name, time = event["event"], event["actor"], event["t"]
                self.assertNotIn(kind, ("loop", "error"), line)
                if len(named) < len(waiting):
                    named[name] = waiting[len(named)]
                    self.assertEqual((time, event["creature"]), (0, named[name].creature))
                elif name in named:
                    self.note(named[name], kind, time)
                else:
                    (summoned.add if kind == "spawn" else summoned.discard)(name)
                    half = time > HOUR / 2
                    peaks[half] = max(peaks[half], len(summoned))
        self.assertEqual(run.returncode, 0)
        return peaks

    def holds(self, name: str) -> None:
        self.grue(*f"import rathena --mode pre-re --map {name} --players 50 -o out".split(), DATA)
        everyone = residents(self.read("out/main.yaml"))
        peaks = self.play(everyone)
        for resident in everyone:
            if resident.died is not None:
                self.assertLessEqual(HOUR - resident.died, resident.most + SLACK, resident)
                resident.time_dead += HOUR - resident.died
        monsters = everyone[:-50]
        kills = sum(monster.deaths for monster in monsters)
        alive = len(monsters) - sum(monster.time_dead for monster in monsters) / HOUR
        print(
            f"\n{name}: {len(monsters)} monsters, {alive:.0f} alive on average, {kills} deaths, "
            f"{sum(p.deaths for p in everyone[-50:])} players' deaths, up to {max(peaks)} summoned"
        )
        # gef_dun01 is the quietest, with 5 to 12 deaths for each monster, depending on the seed.
        self.assertGreater(kills, 3 * len(monsters))
        self.assertGreater(alive, len(monsters) / 2)
        self.assertLessEqual(peaks[1], 2 * peaks[0] + 10)

    def test_prt_fild08(self) -> None:
        self.holds("prt_fild08")

    def test_pay_dun00(self) -> None:
        self.holds("pay_dun00")

    def test_gef_dun01(self) -> None:
        self.holds("gef_dun01")

    def test_pay_fild04(self) -> None:
        self.holds("pay_fild04")


if __name__ == "__main__":
    unittest.main()
