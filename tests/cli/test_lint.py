"""What `grue check` warns of without running."""

import unittest

from command import CommandTest

CLEAN = """\
grue: 1
actions:
  jab: {range: 2m}
goals:
  brawl:
    wheel:
      options:
        close: approach(within=1.5m); use(jab)
        rest: pick()
      table:
        - when: target.distance < 4m
          weights: {close: 1}
        - when: target.distance < 9m and self.health > 50%
          weights: {rest: 1}
  pick:
    first:
      - {when: self.health < 20%, do: wait(1s)}
      - {when: self.health < 60%, do: wait(2s)}
brains:
  plain:
    states:
      calm: {goal: patrol(), rules: [{event: damaged, to: cross}]}
      cross: {goal: brawl()}
creatures:
  thug: {brain: plain}
level:
  grid: |
    .....
    ..#..
    .....
routes:
  beat: [[0.5, 0.5], [4.5, 0.5]]
actors:
  tom: {creature: thug, at: [0.5, 0.5], route: beat}
"""


class Lint(CommandTest):
    def warnings(self, old="", new=""):
        self.assertIn(old, CLEAN)
        found = self.json("check", self.write("a.yaml", CLEAN.replace(old, new, 1)))["warnings"]
        return [(warning["code"], warning["line"]) for warning in found]

    def test_sound_content_has_none(self):
        self.assertEqual(self.warnings(), [])

    def test_an_unreachable_state(self):
        self.assertEqual(self.warnings("to: cross", "to: calm"), [("unreachable-state", 23)])

    def test_a_skill_row_for_another_brains_state(self):
        caster = "{brain: plain, skills: [{use: jab, states: %s}]}"
        self.assertEqual(self.warnings("{brain: plain}", caster % "[cross, attack]"), [])
        found = self.warnings("{brain: plain}", caster % "attack")
        self.assertEqual(found, [("unreachable-state", 25)])

    def test_shadowed_rows(self):
        self.assertEqual(self.warnings("< 9m", "< 3m"), [("shadowed", 13)])
        self.assertEqual(self.warnings("< 60%", "<= 10%"), [("shadowed", 18)])
        self.assertEqual(self.warnings("< 60%", "<= 20%"), [])
        twice = "to: cross}, {event: damaged, when: self.hp < 5, to: calm}"
        self.assertEqual(self.warnings("to: cross}", twice), [("shadowed", 22)])

    def test_an_attack_out_of_range(self):
        self.assertEqual(self.warnings("within=1.5m", "within=3m"), [("out-of-reach", 8)])

    def test_unused_definitions(self):
        self.assertEqual(self.warnings("  jab:", "  kick: {}\n  jab:"), [("unused", 3)])
        self.assertEqual(self.warnings(", route: beat", ""), [("unused", 32)])
        in_a_case = "cases: {a: {actors: {tom: {creature: spare}}}}\ncreatures:\n  spare: {}"
        self.assertEqual(self.warnings("creatures:", in_a_case), [])

    def test_routes_through_walls(self):
        through = [("route-through-wall", 32)]
        self.assertEqual(self.warnings("[4.5, 0.5]", "[2.5, 1.5]"), through)
        self.assertEqual(self.warnings("[4.5, 0.5]", "[4.5, 2.5]"), through)

    def test_only_check_lints(self):
        self.write("a.yaml", CLEAN.replace("to: cross", "to: calm"))
        self.assertEqual(self.grue("run", "a.yaml", "--until", "0").stderr, "")


if __name__ == "__main__":
    unittest.main()
