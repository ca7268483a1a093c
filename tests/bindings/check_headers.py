"""The script that reads the headers gives each constant the value that the compiler does."""

import unittest

from bound import API, ask_c


class Values(unittest.TestCase):
    def test_constants_and_enums(self):
        values = API.constants | {k: v for each in API.enums.values() for k, v in each.items()}
        forms = {str: '"%s\\n", ', int: '"%lld\\n", (long long)', float: '"%.17g\\n", (double)'}
        lines = ask_c(f"printf({forms[type(value)]}{key});" for key, value in values.items())
        compiled = {k: type(v)(line) for (k, v), line in zip(values.items(), lines, strict=True)}
        self.assertEqual(values, compiled)
        self.assertEqual(compiled["GRUE_SECOND"], 1000000)
