"""The tools on the reference scenarios."""

import unittest

from command import CommandTest, shared

SCENARIOS = shared("scenarios").resolve()


class Reference(CommandTest):
    def test_the_wolfs_odds(self) -> None:
        words = ("--case", "in_reach", "--actor", "wolf", "--goal", "wolf_battle")
        for more in ((), ("--at", "0"), ("--at", "0.3s")):
            odds = self.json("odds", SCENARIOS / "boss.yaml", *words, *more)["odds"]
            self.assertEqual(list(odds.values()), [0.45, 0.40, 0.05, 0.05, 0.05])

    def test_placebo_on_the_boss(self) -> None:
        inert = self.json("placebo", SCENARIOS / "boss.yaml")["inert"]
        self.assertIn("creatures.grey_wolf.hp", inert)
        self.assertNotIn("goals.wolf_battle.wheel.table.0.weights.slash", inert)

    def test_nothing_differs_from_itself(self) -> None:
        self.assertEqual(self.json("diff", SCENARIOS, SCENARIOS, "--seeds=2")["cases"], [])


if __name__ == "__main__":
    unittest.main()
