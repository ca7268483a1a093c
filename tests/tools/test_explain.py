"""grue why and grue odds."""

import unittest
from xml.etree import ElementTree

from command import YARD
from duel import DUEL, DuelTest, line_of

ODDS = ("odds", "duel.yaml", "--actor", "tusk", "--goal", "rampage")


class Why(DuelTest):
    def why(self, *words: str, file: str = "duel.yaml", actor: str = "tusk") -> dict[str, int]:
        lines = self.json("why", file, "--actor", actor, *words)["lines"]
        self.assertTrue(all(line["file"] and line["line"] for line in lines), lines)
        return {line["text"]: line["line"] for line in lines}

    def test_a_choice_has_its_weights_terms_and_places(self) -> None:
        lines = self.why("--at", "1s")
        self.assertEqual(lines["gore: weight 1, odds 25%"], line_of("gore: {do"))
        self.assertEqual(lines["target.distance is 2"], line_of("target.distance"))
        self.assertIn("came from idle by the rule for `spotted`", lines)
        self.assertRegex("\n".join(lines), r"rampage chose \w+ on a roll of 0\.\d")
        self.assertRegex("\n".join(lines), r"hugh, its target, is at \[12.5, 5.5\]: known by sight")

    def test_the_goal_stack_leaves_out_stock_plumbing(self) -> None:
        lines = self.json("why", "duel.yaml", "--actor", "tusk", "--at", "0.2s")["lines"]
        stack = [line for line in lines if line["section"] == "goals" and "since" in line["text"]]
        names = [line["text"].split()[0] for line in stack]
        self.assertEqual(names[-2:], ["rampage", "use"])
        self.assertFalse({"try", "when"} & set(names))
        self.assertEqual([line["depth"] for line in stack], list(range(len(stack))))

    def test_why_it_does_not_see(self) -> None:
        lines = self.why("--not", "hugh", "--set", "actors.hugh.at=[28.5, 5.5]")
        self.assertEqual(lines["cone ahead: out of range, 18m against 16m"], line_of("ahead:"))

    def test_why_it_does_not_act_or_change(self) -> None:
        lines = self.why("--not", "bellow")
        self.assertIn("`requires: self.health < 50%` does not hold now", lines)
        self.assertIn("self.health is 1", lines)
        self.assertIn("no `died` has reached it", self.why("--not", "dead"))

    def test_what_was_heard_and_what_is_cooling_down(self) -> None:
        self.write("yard.yaml", YARD + "script: [{at: 1s, do: 'sound(at=[1.5, 1.5], radius=9m)'}]")
        lines = self.why("--set", "actors.bea=null", file="yard.yaml", actor="walt")
        self.assertIn("last heard something at [1.5, 1.5], at 1s", lines)
        sets = [f"--set=goals.rampage.wheel.options.{o}.cooldown=9s" for o in ("gore", "stamp")]
        self.assertRegex("\n".join(self.why(*sets)), r"options\.\w+ is ready in 7s")

    def test_a_turn_has_its_scores(self) -> None:
        sets = ["rounds=1", "duration=null", "creatures.boar.brain=tactician", "measures=null"]
        sets.append(
            "goals.rampage={wheel: null, best: {actions: [gore, stamp], score: enemy_damage}}"
        )
        lines = "\n".join(self.why(*(f"--set={one}" for one in sets)))
        self.assertRegex(lines, r"gore: .*score 10")
        self.assertRegex(lines, r"stamp: .*score 4")

    def test_a_lost_score_stands_beside_the_winner(self) -> None:
        sets = ["rounds=1", "duration=null", "creatures.boar.brain=tactician", "measures=null"]
        sets.append("actions.stamp.aim=[enemy, self]")
        sets.append(
            "goals.rampage={wheel: null, best: {actions: [gore, stamp], score: enemy_damage}}"
        )
        words = [f"--set={one}" for one in sets]
        scored = [line for line in self.why(*words) if line.startswith(("gore:", "stamp:"))]
        self.assertEqual(len(scored), 3)
        self.assertLessEqual(set(scored), set(self.why("--not", "stamp", *words)))

    def test_why_not_a_goal_or_an_option(self) -> None:
        sets = [
            "--set=goals.sulk={steps: wait(1s), while: self.health < 50%}",
            "--set=goals.rampage.wheel.options.mope={do: sulk(), weight: 0}",
        ]
        lines = self.why("--not", "sulk", *sets)
        self.assertIn("has not begun sulk", lines)
        self.assertIn("`while: self.health < 50%` does not hold now", lines)
        self.assertRegex("\n".join(lines), "mope: weight 0")
        self.assertRegex("\n".join(self.why("--not", "mope", *sets)), "mope: weight 0")
        self.assertIn("last began rampage at 0s", self.why("--not", "rampage"))

    def test_the_case_of_an_absent_actor_is_named(self) -> None:
        cases = "cases: {pair: {actors: {sue: {creature: sow, at: [2, 2]}}}}"
        self.write("more.yaml", DUEL + cases)
        self.refuses("--case pair places", "why", "more.yaml", "--actor", "sue")

    def test_a_recording_gives_the_same_answer(self) -> None:
        self.grue("run", "duel.yaml", "--record", "duel.tape")
        for at in ("0s", "0.52s", "2s"):
            self.assertEqual(self.why("--at", at, file="duel.tape"), self.why("--at", at))

    def test_mistakes(self) -> None:
        self.refuses("did you mean 'tusk'", "why", "duel.yaml", "--actor", "tusks")
        self.refuses("did you mean 'gore'", "why", "duel.yaml", "--actor", "tusk", "--not", "gores")
        self.refuses("needs --actor", "why", "duel.yaml")


class Odds(DuelTest):
    def test_the_first_spin_is_not_changed_by_its_own_result(self) -> None:
        for seed in range(8):
            odds = self.json(*ODDS, "--seed", str(seed))["odds"]
            self.assertEqual(odds, {"gore": 0.25, "stamp": 0.75})

    def test_over_a_term(self) -> None:
        over = ("--over", "target.distance=2..3m:3", "--svg", "odds.svg")
        found = self.json(*ODDS, *over, "--set", "goals.rampage.wheel.options.gore.repeat=null")
        self.assertEqual([step["odds"]["gore"] for step in found["over"]], [0.25, 0.25, 0.5])
        self.assertIn("stamp: 50.0%", ElementTree.fromstring(self.read("odds.svg")).itertext())

    def test_mistakes(self) -> None:
        self.refuses("reads no number", *ODDS, "--over", "self.hp=0..9")
        self.refuses("--over takes", *ODDS, "--over", "target.distance=3s..5m")
        self.refuses("did you mean 'rampage'", *ODDS, "--goal", "rampag")


if __name__ == "__main__":
    unittest.main()
