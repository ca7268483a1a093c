"""The build steps that put Grue's shared libraries inside the wheel. pyproject.toml names them.

GRUE_PREBUILT names a CMake build folder to take the libraries from. Otherwise they are compiled,
with any settings in CMAKE_ARGS.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

PATTERN = {"win32": "{}.dll", "darwin": "lib{}.dylib"}.get(sys.platform, "lib{}.so")
NEEDED = ["grue", "grue_formats", "grue_arena"]
SOURCES = ["CMakeLists.txt", "cmake", "include", "src", "formats", "arena", "addons"]
HELP = """\
Grue's libraries could not be built. That takes CMake 3.21, a C compiler, and the development files
of libyaml, Expat, zlib, zstd and Jansson. On Debian or Ubuntu:
    apt-get install cmake build-essential libyaml-dev libexpat1-dev zlib1g-dev libzstd-dev \\
        libjansson-dev"""


def _compile(folder: Path) -> None:
    settings = ["-DGRUE_PARTS=formats;arena", "-DGRUE_INSTALL=OFF", "-DCMAKE_SKIP_RPATH=ON"]
    settings += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    try:
        subprocess.run(["cmake", "-S", ".", "-B", folder, *settings], check=True)
        subprocess.run(["cmake", "--build", folder, "--config", "Release", "-j", jobs], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"{error}\n{HELP}") from None


def _copy(build: Path, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    for name in [*NEEDED, "grue_lua", "grue_detour"]:
        file = PATTERN.format(name)
        if found := [path for path in (build / file, build / "Release" / file) if path.is_file()]:
            shutil.copy(found[0], target)
        elif name in NEEDED:
            raise SystemExit(f"{build} has no {file}")


class Build(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        package = Path("bindings/python" if self.editable_mode else self.build_lib, "grue")
        if prebuilt := os.environ.get("GRUE_PREBUILT"):
            _copy(Path(prebuilt), package / "lib")
            return
        with tempfile.TemporaryDirectory() as folder:
            _compile(Path(folder))
            _copy(Path(folder), package / "lib")


class Wheel(bdist_wheel):  # type: ignore[misc]
    """It belongs to one platform, but to any Python: cffi loads the libraries as they are."""

    def finalize_options(self) -> None:
        self.distribution.has_ext_modules = lambda: True
        super().finalize_options()

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


class Sources(sdist):  # type: ignore[misc]
    def make_release_tree(self, base_dir: str, files: Any) -> None:
        found = [path for top in map(Path, SOURCES) for path in (top, *top.rglob("*"))]
        more = [str(path) for path in found if path.is_file()]
        super().make_release_tree(base_dir, [*files, *more, "bindings/python/build_native.py"])
