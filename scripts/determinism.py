"""Checks that every build gives the stored hash of each example, and takes the others' saves."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

STORED = Path("tests/determinism/hashes.txt")
# No example has the 4,096 bodies from which threads share the indexes, poses and footsteps.
CROWDS = (
    ("tests/arena/crowd/crowd.yaml", "--until", "2s", "--set", "spawns.0.count=3200"),
    ("tests/arena/crowd/stampede.yaml",),
)
WORK = Path("build-determinism")
JOBS = os.cpu_count() or 2


@dataclass(frozen=True)
class Build:
    compiler: str
    flags: str
    arm: bool = False
    threads: int = 1


BUILDS = {
    "gcc-O0": Build("gcc", "-O0"),
    "gcc-O2": Build("gcc", "-O2"),
    "clang-O0": Build("clang", "-O0"),
    "clang-O2": Build("clang", "-O2"),
    "aarch64": Build("aarch64-linux-gnu-gcc", "-O2", arm=True),
    "threads": Build("clang", "-O1 -g1 -fsanitize=thread", threads=4),
}


@dataclass(frozen=True)
class Command:
    """One build's `grue`."""

    name: str
    words: tuple[str, ...]
    threads: int = 1

    def run(self, example: str, *options: str) -> tuple[str, int]:
        """The hash and the time, in milliseconds, at which a run ends."""
        threads = ("--threads", str(self.threads))
        result = json.loads(call(*self.words, "run", example, "--json", *threads, *options))
        return result["hash"], int(result["time"])


def call(*words: str) -> str:
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)}: exit {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def make(name: str) -> Command:
    build, folder = BUILDS[name], WORK / name
    settings = [f"-DCMAKE_C_COMPILER={build.compiler}", f"-DCMAKE_C_FLAGS={build.flags} -pipe"]
    settings.append("-DCMAKE_CXX_COMPILER=NOTFOUND")  # navmeshes are outside the promise
    if build.arm:
        os.environ["GRUE_ARM_ROOT"] = str((WORK / "arm64").resolve())
        call("scripts/determinism_arm.sh", os.environ["GRUE_ARM_ROOT"])
        settings.append(f"-DCMAKE_TOOLCHAIN_FILE={Path('cmake/aarch64.cmake').resolve()}")
    call("cmake", "-B", str(folder), "-DCMAKE_BUILD_TYPE=Plain", "-DGRUE_TESTS=OFF", *settings)
    call("cmake", "--build", str(folder), "--parallel", str(JOBS), "--target", "grue_cli")
    emulator = ("qemu-aarch64",) if build.arm else ()
    return Command(name, (*emulator, str(folder / "grue")), build.threads)


def examples() -> list[str]:
    return sorted(
        p.as_posix() for p in Path("examples").glob("*/*.yaml") if p.stem == p.parent.name
    )


def read_stored() -> dict[str, str]:
    return {path: value for value, path in map(str.split, STORED.read_text("utf-8").splitlines())}


def compare(reference: Command, other: Command, stored: dict[str, str], example: str) -> list[str]:
    """Each saves halfway and runs on from the other's save, so `other` runs every tick once."""
    hashes = {}
    hashes[reference.name], end = reference.run(example)
    with tempfile.TemporaryDirectory() as scratch:
        save = f"{scratch}/halfway.save"
        for saver, loader in ((reference, other), (other, reference)):
            saver.run(example, "--until", f"{end // 2}ms", "--save", save)
            hashes[f"{saver.name}, then {loader.name},"] = loader.run(example, "--load", save)[0]
    wanted = stored.get(example, "stored at all")
    return [
        f"{example}: {who} gives {got}, not {wanted}"
        for who, got in hashes.items()
        if got != wanted
    ]


def check(reference: Command, other: Command) -> bool:
    one: Callable[[str], list[str]] = partial(compare, reference, other, read_stored())
    with ThreadPoolExecutor(JOBS) as pool:
        faults = [fault for found in pool.map(one, examples()) for fault in found]
    for crowd in CROWDS if other.threads > 1 else ():
        if other.run(*crowd) != reference.run(*crowd):
            faults.append(f"{crowd[0]}: {other.name} gives another hash")
    print(f"{other.name}: {'differs' if faults else 'the same'}", *faults, sep="\n  ", flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grue", default="build/grue", help="the build to compare the others with")
    parser.add_argument("--update", action="store_true", help="store the hashes that it gives")
    parser.add_argument("--only", action="append", choices=list(BUILDS), help="check this build")
    args = parser.parse_args()
    reference = Command(args.grue, (str(Path(args.grue).resolve()),))
    os.chdir(Path(__file__).resolve().parent.parent)
    if args.update:
        STORED.write_text("".join(f"{reference.run(e)[0]} {e}\n" for e in examples()), "utf-8")
        return 0
    if check(reference, reference):
        return int(not all([check(reference, make(name)) for name in args.only or BUILDS]))
    print("If behaviour was meant to change: python3 scripts/determinism.py --update")
    return 1


if __name__ == "__main__":
    sys.exit(main())
