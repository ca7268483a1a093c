"""The API's list and the bindings' raw layers follow the headers, and promises are kept."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from command import GRUE

HEADER = """\
#define GRUE_VERSION "1.0.0"
#define GRUE_MOST (2 * INT64_C(8)) /* a comment; with {brackets */
typedef enum grue_mood { GRUE_MOOD_CALM, GRUE_MOOD_WILD = 1 << 2, GRUE_MOOD_LOST } grue_mood;
typedef struct grue_pair { float x, y; } grue_pair;
typedef struct grue_bytes { char *data; size_t size; } grue_bytes;
typedef struct grue_inner { size_t size; bool on; } grue_inner;
typedef struct grue_note { const char *code; } grue_note;
typedef struct grue_def {
    size_t size;
    const char *const *names, *title;
    grue_inner inner;
    void (*call)(void *user, int32_t n);
    grue_pair pairs[GRUE_MOST + 1];
} grue_def;
GRUE_API const char *grue_name(const grue_def *def,
                               int32_t index);
"""


def api(*words):
    command = [sys.executable, "-B", "scripts/api.py", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Checkout(unittest.TestCase):
    def test_nothing_is_stale_and_the_libraries_agree(self):
        build = Path(GRUE).parent
        done = api("--check", *(["--build", build] if sys.platform == "linux" else []))
        self.assertEqual(done.returncode, 0, "\n" + done.stderr)


class Promises(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        (self.root / "include/grue").mkdir(parents=True)
        self.assertEqual(self.refresh(HEADER).returncode, 0)

    def refresh(self, header, *words):
        (self.root / "include/grue/base.h").write_text(header)
        return api("--root", self.root, *words)

    def listed(self):
        return (self.root / "api/c.txt").read_text()

    def test_the_list_holds_each_kind_of_entry(self):
        for line in [
            "constant GRUE_MOST = 16",
            "enum grue_mood: GRUE_MOOD_LOST = 5",
            "struct grue_def 1: const char *const *names",
            "struct grue_def 2: const char *title",
            "struct grue_def 4: void (*call)(void *user, int32_t n)",
            "struct grue_def 5: grue_pair pairs[17]",
            "function in grue: const char *grue_name(const grue_def *def, int32_t index)",
        ]:
            self.assertIn(line, self.listed().splitlines())

    def test_additions_are_stale_until_refreshed(self):
        header = HEADER.replace("} grue_def", "bool more; } grue_def").replace("1.0.0", "1.1.0")
        header = header.replace("LOST }", "LOST, GRUE_MOOD_NEW }") + "GRUE_API void grue_new(void);"
        header = header.replace("} grue_note", "bool more; } grue_note")
        stale = self.refresh(header, "--check")
        self.assertEqual(stale.returncode, 1)
        self.assertIn("api/c.txt is stale. To refresh: python3 scripts/api.py", stale.stderr)
        self.assertEqual(self.refresh(header).returncode, 0)
        self.assertEqual(self.refresh(header, "--check").returncode, 0)

    def test_breaks_are_refused_unless_forced(self):
        before = self.listed()
        for old, new, words in [
            ("grue_name", "grue_title", "removed or changed: function"),
            ("int32_t index", "int64_t index", "removed or changed: function"),
            ("GRUE_MOOD_CALM,", "GRUE_MOOD_NEW, GRUE_MOOD_CALM,", "GRUE_MOOD_CALM = 0"),
            ("INT64_C(8)", "9", "GRUE_MOST = 16"),
            ("x, y", "y, x", "grue_pair 0: float x"),
            ("x, y", "x, y, z", "has no size: struct grue_pair 2"),
            ("} grue_bytes", "bool more; } grue_bytes", "has no size: struct grue_bytes 2"),
            ("bool on;", "bool on, more;", "holds by value: struct grue_inner 2"),
        ]:
            done = self.refresh(HEADER.replace(old, new))
            self.assertEqual(done.returncode, 1, new)
            self.assertIn(words, done.stderr)
            self.assertEqual(self.listed(), before)
        self.assertEqual(self.refresh(HEADER.replace("x, y", "y, x"), "--force").returncode, 0)
        self.assertIn("grue_pair 0: float y", self.listed())

    def test_what_cannot_be_bound_is_refused(self):
        done = self.refresh(HEADER.replace("bool on;", "int32_t on : 1;"))
        self.assertEqual(done.stderr, "include/grue/base.h: cannot read `int32_t on : 1`\n")

    @unittest.skipUnless(sys.platform == "linux", "exports are read from ELF files")
    def test_exports_are_compared_both_ways(self):
        done = self.refresh(HEADER, "--check", "--build", Path(GRUE).parent)
        self.assertIn("libgrue.so does not export grue_name,", done.stderr)
        self.assertIn("libgrue.so exports grue_version,", done.stderr)


if __name__ == "__main__":
    unittest.main()
