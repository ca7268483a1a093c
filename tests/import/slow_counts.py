"""The real servers' tables: their published counts, and one boss by the numbers in its rows."""

import unittest

from command import CommandTest, shared
from servers import ImportTest, pick

DATA = shared("data/rathena").resolve().parent
TABLES = {
    ("rathena", "pre-re"): (1004, 5494),
    ("rathena", "re"): (2675, 14514),
    ("hercules", "pre-re"): (1007, 5515),
    ("hercules", "re"): (1759, 10021),
}
MAPS = {
    "prt_fild08": (400, 400, 69202, 140),
    "pay_dun00": (200, 200, 31715, 103),
    "gef_dun01": (300, 300, 60499, 173),
    "pay_fild04": (400, 400, 113181, 140),
}


class Counts(CommandTest):
    def test_tables(self) -> None:
        for (dialect, mode), counts in TABLES.items():
            made = self.json("import", dialect, DATA / dialect, "--mode", mode, "-o", "out")
            checked = self.json("check", "out/main.yaml")
            for report in (made, checked):
                self.assertEqual((report["creatures"], report["skills"]), counts)
            self.assertEqual((made["skipped_rows"], checked["warnings"]), (0, []))

    def test_maps(self) -> None:
        for dialect in ("rathena", "hercules"):
            for name, counts in MAPS.items():
                words = [dialect, DATA / dialect, "--mode", "pre-re", "--map", name]
                made = self.json("import", *words, "-o", "out")
                level = self.json("check", "out/main.yaml")["level"]
                found = (level["width"], level["height"], level["solid"], made["spawned"])
                self.assertEqual(found, counts)


class Summoner(ImportTest):
    """Monster 1096. What is expected is read from the server's file, apart from the importer."""

    def summons(self, state: str, more: str = "") -> None:
        lines = (DATA / "rathena/db/pre-re/mob_skill_db.txt").read_text("utf-8").splitlines()
        rows = [line.split(",") for line in lines if line.startswith("1096,")]
        (first,) = (row for row in rows if row[3] == "196" and row[10] == "onspawn")
        (later,) = (row for row in rows if (row[2], row[3], row[10]) == (state, "196", "slavele"))
        count, cast, delay = int(later[4]), int(later[6]), int(later[7])
        self.json("import", "rathena", DATA / "rathena", "--mode", "pre-re", "-o", "out")
        events = self.play(
            f"duration: 200s\nlevel: {{size: [12, 12]}}\n"
            f"actors:\n  boss: {{creature: angeling, at: [6.5, 6.5]}}\n{more}"
        )
        uses = [e["t"] for e in pick(events, actor="boss", event="use", action="npc_summonslave")]
        # The first brood is few enough for a second, once the delay is over; then they are many.
        self.assertLessEqual(int(first[4]), int(later[11]))
        self.assertEqual(len(uses), 2)
        self.assertTrue(delay <= uses[1] - uses[0] <= delay + 10000, uses)
        states = [e for e in pick(events, actor="boss", event="state") if e["t"] <= uses[1]]
        self.assertEqual(states[-1]["to"], state)
        slaves = pick(events, event="spawn")[-count - int(first[4]) :]
        self.assertLess(slaves[-count - 1]["t"], 1000)
        kinds = [event["creature"] for event in slaves[-count:]]
        for turn, number in enumerate(later[12:14]):
            name = next(kind for kind in kinds if f"id: {number}\n" in self.creature(kind))
            self.assertEqual(kinds.count(name), len(range(turn, count, 2)))
        for event in slaves[-count:]:
            self.assertAlmostEqual(event["t"], uses[1] + cast, delta=200)

    def test_idle(self) -> None:
        self.summons("idle")

    def test_attacking(self) -> None:
        self.summons(
            "attack",
            "  pat: {creature: pilgrim, at: [7.5, 6.5], player: true}\n"
            "creatures: {pilgrim: {faction: players, hp: 1000000}}",
        )


if __name__ == "__main__":
    unittest.main()
