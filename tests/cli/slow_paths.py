"""grue path against the published lengths of every Moving AI query file in the reference data."""

import unittest

from command import CommandTest, shared

FILES = sorted(shared("data/movingai").resolve().glob("*.scen"))


class Published(CommandTest):
    def test_every_length_matches(self) -> None:
        self.assertTrue(FILES)
        for scen in FILES:
            rows = [row.split() for row in scen.read_text().splitlines()[1:] if row.strip()]
            lengths = self.json("path", scen.with_suffix(""), "--scen", scen)["lengths"]
            for row, length in zip(rows, lengths, strict=True):
                self.assertAlmostEqual(length or 0, float(row[-1]), delta=0.01, msg=row)


if __name__ == "__main__":
    unittest.main()
