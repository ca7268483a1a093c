"""Every numeric field has a witness: a scenario that plays differently when the field is changed.

After adding a field, use it in a scenario and run find_witnesses.py, or add its line by hand.
"""

import unittest
from pathlib import Path

from fields import behaviour, matches, numeric_fields, witnesses


class Witnesses(unittest.TestCase):
    def test_every_numeric_field_has_one(self):
        fields = set(numeric_fields())
        self.assertGreater(len(fields), 100)
        self.assertEqual(sorted(fields ^ set(witnesses())), [])

    def test_each_changes_behaviour(self):
        for field, (scenario, case, override) in witnesses().items():
            with self.subTest(field=field):
                if not scenario.endswith(".yaml"):
                    self.assertIn(override, Path(scenario).read_text("utf-8"))
                    continue
                self.assertTrue(matches(field, override.split("=")[0]))
                before, after = behaviour(scenario, case), behaviour(scenario, case, override)
                self.assertTrue(before and after, "it does not load")
                self.assertTrue(before != after, "nothing changed")


if __name__ == "__main__":
    unittest.main()
