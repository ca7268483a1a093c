"""grue placebo."""

import unittest
from pathlib import Path

from command import CommandTest

PLANTED = Path(__file__).with_name("planted.yaml").read_text("utf-8")
DEAD = {
    "effects.dazed.lasts": "no case applies dazed",
    "actions.pounce.damage": "no case uses pounce",
    "goals.hunt.first.0.do": "its row is never taken",
    "goals.hunt.first.2.do": "no case gets as far",
    "brains.lynx.states.dozing.goal": "nobody enters dozing",
    "creatures.cat.hp": None,
    "creatures.kitten.hp": "no case spawns kitten",
    "creatures.hunter.speed.walk": None,
    "level.light": "every case overrides it",
    "cases.dusk.creatures.tom.hearing": None,
}


class Placebo(CommandTest):
    def test_ten_planted_numbers(self) -> None:
        found = self.json("placebo", self.write("planted.yaml", PLANTED), "--seeds", "2")
        self.assertEqual(found["inert"], list(DEAD))
        dead = [number for number in found["numbers"] if number["result"] != "live"]
        lines = [i for i, line in enumerate(PLANTED.splitlines(), 1) if line.endswith("# dead")]
        self.assertEqual([number["line"] for number in dead], lines)
        self.assertGreater(len(found["numbers"]), 20)
        for number in dead:
            reason = DEAD[number["path"]]
            self.assertEqual(number["result"], "never-read" if reason else "never-mattered", number)
            self.assertIn(reason or "", number["reason"] or "")
        self.assertEqual(
            sorted(part["path"] for part in found["never_fired"]),
            ["brains.lynx.states.dozing", "goals.hunt.first.0", "goals.hunt.first.2"],
        )

    def test_one_number_of_an_expression(self) -> None:
        text = PLANTED.replace(
            "self.health < 50%", "self.health > 5% and\n          target.distance < 0m"
        )
        text = text.replace("do: wait(1s)", "do: wait(1s)\n        chance: 100%")
        found = self.json("placebo", self.write("mixed.yaml", text), "--seeds", "1")
        first = next(n for n in found["numbers"] if n["path"] == "goals.hunt.first.0.when#0")
        self.assertEqual(first["reason"], "self.health was always 1")
        self.assertNotIn("goals.hunt.first.0.when", found["inert"])

    def test_a_shadowed_row_names_the_line(self) -> None:
        text = PLANTED.replace("- when: self.health < 50%\n        do", "- do")
        found = self.json("placebo", self.write("shadow.yaml", text), "--seeds", "1")
        last = next(n for n in found["numbers"] if n["path"] == "goals.hunt.first.2.do")
        self.assertIn("line 20", last["reason"])

    def test_files_as_people_save_them(self) -> None:
        text = PLANTED.replace("ahead", "vóór").replace("wait(2s)", "wait(\u00a02s)")
        text = text.replace("\n", "\r\n")
        self.write("main.yaml", "grue: 1\ninclude: [part.yaml]\n")
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "part.yaml").write_bytes(text.encode(encoding))
            self.assertEqual(self.json("placebo", "main.yaml", "--seeds=1")["inert"], list(DEAD))


if __name__ == "__main__":
    unittest.main()
