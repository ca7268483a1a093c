"""The Python package installs outside the checkout, from a wheel and from git, and works there."""

import shutil
import sys
import zipfile

from bound import BUILD, HERE, ROOT, Check, c_layout, run, twin

EXAMPLE = ROOT / "bindings/python/example"
# The build is isolated as usual, but gets setuptools from Debian's wheels and not from an index.
OFFLINE = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": "/usr/share/python-wheels", "GRUE_LIBRARY_DIR": ""}


class Package(Check):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.source = cls.folder / "source"
        for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0"):
            if (ROOT / name).is_file():
                (cls.source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, cls.source / name)
        git = ["git", "-C", cls.source, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for words in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *words)
        shutil.copytree(EXAMPLE, cls.folder / "game")
        cls.python = cls.venv("from_wheel")
        cls.python("-m", "pip", "wheel", "--no-deps", cls.source, GRUE_PREBUILT=BUILD)
        (cls.wheel,) = cls.folder.glob("grue-*.whl")
        cls.python("-m", "pip", "install", cls.wheel)

    @classmethod
    def venv(cls, name):
        """Runs a new environment's Python. cffi and pip are the system's."""
        run(
            sys.executable,
            "-m",
            "venv",
            "--system-site-packages",
            "--without-pip",
            cls.folder / name,
        )
        python = cls.folder / name / "bin/python"
        return staticmethod(
            lambda *words, **env: run(python, "-I", *words, cwd=cls.folder, env=OFFLINE | env)
        )

    def assert_runs_the_guard(self, python):
        output = python("game/guard.py")
        self.assertRegex(output, "(?s)is normal.*is confused.*is alerted.*catches tom")
        self.assertEqual(output.splitlines()[-1], twin("python", EXAMPLE / "yard.yaml"))

    def test_from_a_wheel(self):
        self.assertRegex(self.wheel.name, r"-py3-none-(?!any)")
        with zipfile.ZipFile(self.wheel) as wheel:
            self.assertIn("grue/lib/libgrue.so", wheel.namelist())
        self.assert_runs_the_guard(self.python)

    def test_from_a_git_url(self):
        python = self.venv("from_git")
        quick = "-DCMAKE_C_FLAGS_RELEASE=-O0"
        python("-m", "pip", "install", f"git+{self.source.as_uri()}", CMAKE_ARGS=quick)
        self.assert_runs_the_guard(python)
        played = python(
            "-c", f"import grue; print(grue.run('{ROOT}/examples/arcade/arcade.yaml').time)"
        )
        self.assertGreater(float(played), 0)

    def test_types_reach_a_user(self):
        wrong = "import grue\ngrue.World(grue.Pack()).step('soon')  # type: ignore[arg-type]\n"
        (self.folder / "game/wrong.py").write_text(wrong)
        python = self.folder / "from_wheel/bin/python"
        run("mypy", "--strict", "--python-executable", python, "game", cwd=self.folder)

    def test_the_suite(self):
        (self.folder / "layout.txt").write_text("\n".join(c_layout()))
        self.python("-B", "-X", "dev", HERE / "python_suite.py", GRUE=BUILD / "grue", ROOT=ROOT)
