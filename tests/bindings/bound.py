"""What the checks of the three bindings share."""

import functools
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "tests/bindings"
BUILD = Path(os.environ.get("GRUE", ROOT / "build/grue")).resolve().parent
sys.path.append(str(ROOT / "scripts"))

import api_parse  # noqa: E402

API = api_parse.read(ROOT)


def run(*command, env=None, **more):
    """Its output. It must succeed."""
    env = {"MALLOC_PERTURB_": 165} | (env or {})  # glibc then spoils what is freed
    environment = os.environ | {key: str(value) for key, value in env.items()}
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=900, **more
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def twin(language, content, **more):
    """The last line of a C twin: `hash 0123...`."""
    return run(BUILD / f"tests/bindings/twin_{language}", content, **more).strip()


def _layout_statements():
    for name, members in API.structs.items():
        yield f'printf("{name} 0 %zu\\n", sizeof({name}));'
        for key in (each.name for member in members for each in member.union or [member]):
            numbers = f"offsetof({name}, {key}), sizeof((({name} *)0)->{key})"
            yield f'printf("{name}.{key} %zu %zu\\n", {numbers});'


def ask_c(statements):
    """The lines that these print, compiled against the headers."""
    includes = "".join(f'#include "{header}"\n' for header in api_parse.headers(ROOT))
    program = f"#include <stdio.h>\n{includes}int main(void) {{ {' '.join(statements)} }}\n"
    with tempfile.TemporaryDirectory() as folder:
        compiler = os.environ.get("CC", "cc")
        run(compiler, f"-I{ROOT}/include", "-xc", "-", "-o", f"{folder}/a", input=program)
        return run(f"{folder}/a").splitlines()


@functools.cache
def c_layout():
    """`struct.member offset size` for every member, and `struct 0 size`, by the C compiler."""
    return ask_c(_layout_statements())


class Check(unittest.TestCase):
    """Has an empty folder outside the checkout."""

    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
