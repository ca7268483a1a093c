"""grue diff."""

import unittest

from duel import DUEL, DuelTest

FAR = DUEL.replace(
    "  hugh: {creature: hunter, at: [12.5, 5.5]",
    "  rex: {creature: hound, at: [10.5, 9.5]}\n"
    "  peg: {creature: sow, at: [10.5, 1.5]}\n"
    "  hugh: {creature: hunter, at: [22.5, 5.5]",
).replace("duration: 2s", "duration: 1s")


class Diff(DuelTest):
    def test_a_file_with_itself(self) -> None:
        found = self.json("diff", "duel.yaml", "duel.yaml")
        self.assertEqual((found["cases"], found["creatures"], found["compared"]), ([], [], 1))

    def test_a_base_creatures_sight_is_halved(self) -> None:
        self.write("old.yaml", FAR)
        self.write("new.yaml", FAR.replace("range: 16m", "range: 8m", 1))
        found = self.json("diff", "old.yaml", "new.yaml", code=1)
        self.assertEqual(sorted(found["creatures"]), ["boar", "sow"])
        self.assertEqual(sorted(found["edited"]), ["beast", "boar", "sow"])
        self.assertEqual(found["cases"][0]["first"]["time"], 0)
        self.assertEqual(found["cases"][0]["measures"]["sow enters battle"]["text"], "100% -> 0%")
        self.assertNotRegex(
            self.grue("diff", "old.yaml", "new.yaml", code=1).stdout, "hound|hunter"
        )

    def test_only_what_moved_by_more_than_chance_is_told(self) -> None:
        def moved(old: str, new: str) -> list[str]:
            self.write("new.yaml", DUEL.replace(old, new))
            found = self.json("diff", "duel.yaml", "new.yaml", "--seeds", "60", code=1)
            return list(found["cases"][0]["measures"])

        self.assertIn("gored", moved("weight: 1,", "weight: 30,"))
        self.assertEqual(moved("duration: 2s", "duration: 2s\nseed: 1000"), [])

    def test_folders(self) -> None:
        part = "grue: 1\ncreatures: {boar: {battle: rampage}}\n"
        for folder in ("old", "new"):
            self.write(f"{folder}/main.yaml", DUEL + "include: [parts/boar.yaml]\n")
            self.write(f"{folder}/parts/boar.yaml", part)
        self.grue("diff", "old", "new")
        self.write("new/more.yaml", DUEL)
        self.assertIn("new/more.yaml: added", self.grue("diff", "old", "new", code=1).stdout)
        self.write("new/main.yaml", "creatures: [")
        self.refuses("new/main.yaml", "diff", "old", "new")
        self.refuses("not a folder", "diff", "old", "duel.yaml")


if __name__ == "__main__":
    unittest.main()
