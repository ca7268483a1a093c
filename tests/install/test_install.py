"""Grue as its users get it: installed and moved, packaged, or fetched into a game's build.

Run by .ci/checks/60-install.sh, with everything built in build/. It writes only to a temporary
folder: the .deb is unpacked there, and apt only simulates installing it.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
import urllib.request
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
BUILD = ROOT / "build"
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
GAME = WORK / "game"
PREFIX = WORK / "moved here"
LIBRARIES = ["grue", "grue_formats", "grue_arena"]
LIBRARIES += [f"grue_{addon.name}" for addon in sorted(ROOT.glob("addons/*"))]


def run(*words, code=0, cwd=WORK, **environment):
    done = subprocess.run(
        words,
        cwd=cwd,
        env=os.environ | {key: str(value) for key, value in environment.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
        check=False,
    )
    assert done.returncode == code, f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stderr if code else done.stdout


def setUpModule():
    unittest.addModuleCleanup(SCRATCH.cleanup)
    run("cmake", "--install", BUILD, "--prefix", WORK / "first")
    (WORK / "first").rename(PREFIX)
    shutil.copytree(ROOT / "tests/install/game", GAME)
    shutil.copytree(ROOT / "examples/first_guard", GAME, dirs_exist_ok=True)


def installed(name, prefix=PREFIX):
    (path,) = prefix.rglob(name)
    return path


def symbols(*words):
    """The strong global symbols that files define. Weak ones are C++'s inline functions."""
    return set(re.findall(r"^(\S+) [BCDGRST] ", run("nm", "-gP", *words), re.MULTILINE))


def pkg_config(prefix, *words):
    folder = installed("grue.pc", prefix).parent
    return shlex.split(run("pkg-config", "--cflags", "--libs", *words, PKG_CONFIG_PATH=folder))


def configure(name, *settings, code=0):
    return run("cmake", "-S", GAME, "-B", name, *(f"-D{s}" for s in settings), code=code)


def build(name):
    run("cmake", "--build", name, "--parallel", str(os.cpu_count()))


@cache
def packages():
    run("cpack", "-B", WORK / "packages", cwd=BUILD)
    return WORK / "packages"


class Check(unittest.TestCase):
    def assert_plays(self, program, **environment):
        story = run(program, GAME / "yard.yaml", **environment)
        self.assertIn("catches the thief", story)
        self.assertEqual(story, run(BUILD / "examples/first_guard", GAME / "yard.yaml"))

    def assert_command_works(self, prefix):
        grue, folder = prefix / "bin/grue", tempfile.mkdtemp(dir=WORK)
        run(grue, "new", "mine", cwd=folder)
        self.assertRegex(run(grue, "test", "mine/main.yaml", cwd=folder), r"[1-9] passed, 0 failed")
        words = [grue, "studio", "mine/main.yaml", "--no-open", "--json"]
        with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE) as studio:
            try:
                url = json.loads(studio.stdout.readline())["url"]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(url, timeout=60) as page:
                    self.assertEqual(page.read(), (ROOT / "studio/page/index.html").read_bytes())
            finally:
                studio.terminate()


class Installed(Check):
    def test_the_command(self):
        self.assert_command_works(PREFIX)

    def test_no_text_names_the_checkout_or_the_first_prefix(self):
        for path in (*PREFIX.rglob("*.pc"), *PREFIX.rglob("*.cmake")):
            for place in (str(ROOT), str(WORK), "/usr/"):
                self.assertNotIn(place, path.read_text("utf-8"), path)

    def test_each_header_compiles_alone_as_c_and_cpp(self):
        headers = sorted(PREFIX.glob("include/grue/*.h"))
        self.assertEqual(len(headers), len(list(ROOT.glob("include/grue/*.h"))))
        strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
        for language in ("cc -x c -std=c11", "c++ -x c++ -std=c++11", "c++ -x c++ -std=c++20"):
            run(*language.split(), *strict, "-I", PREFIX / "include", *headers)

    def test_cpp_links_every_function(self):
        names = symbols("-D", *(installed(f"lib{library}.so") for library in LIBRARIES))
        text = "".join(f"#include <grue/{h.name}>\n" for h in PREFIX.glob("include/grue/*.h"))
        text += f"void *all[] = {{{', '.join(f'(void *){name}' for name in names)}}};\n"
        (WORK / "all.cpp").write_text(text + "int main() { return !all[0]; }\n", "utf-8")
        run("c++", "all.cpp", *pkg_config(PREFIX, *LIBRARIES), "-o", "all_cpp")

    def test_shared_libraries_have_a_soname_and_export_only_the_api(self):
        for library in LIBRARIES:
            path = installed(f"lib{library}.so")
            self.assertIn(f"soname: [lib{library}.so.0]", run("readelf", "-d", path))
            exported = run("nm", "-DP", "--defined-only", path).splitlines()
            self.assertEqual([line for line in exported if not line.startswith("grue_")], [])
            self.assertNotRegex(run("ldd", "-r", path), "not found|undefined")

    def test_private_names_clash_with_nothing(self):
        seen = set()
        for library in LIBRARIES:
            # As built, which is how they stay where there is no objcopy.
            built = symbols(BUILD / f"lib{library}.a")
            self.assertEqual([n for n in built if not re.match("gr_|grue_|_Z.*(grue|gr_)", n)], [])
            self.assertEqual(built & seen, set())
            seen |= built
            sealed = symbols(installed(f"lib{library}.a"))
            self.assertEqual([name for name in sealed if not name.startswith("grue_")], [])
        taken = "".join(f"int {name} = 1;\n" for name in seen if name.startswith("gr_"))
        (WORK / "taken.c").write_text(taken, "utf-8")
        flags = pkg_config(PREFIX, "--static", "grue")
        run("cc", GAME / "first_guard.c", "taken.c", "-static", *flags, "-o", "taken")
        self.assert_plays(WORK / "taken")

    def test_pkg_config_links_all_of_each_static_library(self):
        for library in LIBRARIES:
            whole = ["-Wl,--whole-archive", installed(f"lib{library}.a"), "-Wl,--no-whole-archive"]
            flags = pkg_config(PREFIX, "--static", library)
            flags = [re.sub(r"^-l(grue.*)", r"-l:lib\1.a", flag) for flag in flags]
            run("cc", GAME / "first_guard.c", *whole, *flags, "-o", "static")
            self.assert_plays(WORK / "static")

    def test_find_package(self):
        parts = [name.removeprefix("grue_") for name in LIBRARIES]
        parts += [f"{part}_shared" for part in parts]
        found = ("found", "WAY=find_package", f"CMAKE_PREFIX_PATH={PREFIX}")
        configure(*found, f"COMPONENTS={';'.join(parts)}")
        build("found")
        for program in ("game", *(f"with_{part}" for part in parts)):
            self.assert_plays(WORK / "found" / program)
        self.assertIn("built without physics", configure(*found, "COMPONENTS=physics", code=1))

        # Only what is asked for must have its libraries.
        configure(*found, "COMPONENTS=", "GRUE_EXPAT_LIBRARY=")
        self.assertIn("GRUE_EXPAT_LIBRARY", configure(*found, "COMPONENTS=formats", code=1))


class Manual(Check):
    # What is typed, and what a tab makes of it.
    LINES = (
        ("grue pla", "placebo"),
        ("grue run --wat", "--watch"),
        ("grue new --genre ta", "tactics"),
        ("grue import herc", "hercules"),
        ("grue completion z", "zsh"),
        ("grue test ya", "yard.yaml"),
        ("grue run --load ya", "yard.yaml"),
    )

    def test_the_man_page_has_every_verb_and_option(self):
        page = installed("grue.1")
        self.assertEqual(run("mandoc", "-Tlint", "-Werror", page), "")
        text = re.sub(".\b", "", run("mandoc", "-Tascii", "-Owidth=200", page))
        for verb in json.loads(run(PREFIX / "bin/grue", "--help", "--json"))["verbs"]:
            self.assertIn(f"grue {verb}", text)
            told = json.loads(run(PREFIX / "bin/grue", verb, "--help", "--json"))
            for name, option in told["options"].items():
                self.assertIn(name, text)
                self.assertIn(option["help"].replace("`", ""), text)

    def test_bash(self):
        script = (
            'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _grue; echo "${COMPREPLY[*]}"'
        )
        path = PREFIX / "share/bash-completion/completions/grue"
        more = (("grue new --genre = bo", "boss"), ("grue run --seed ya", ""))
        for line, wanted in self.LINES + more:
            self.assertEqual(
                run("bash", "-c", script, path, *line.split(), cwd=GAME).strip(), wanted
            )

    def test_zsh(self):
        helper, folder = ROOT / "tests/install/complete.zsh", installed("_grue").parent
        for line, wanted in self.LINES:
            self.assertEqual(run("zsh", "-f", helper, folder, line, cwd=GAME).split()[-1], wanted)

    def test_fish(self):
        script = "source $argv[1]; complete -C $argv[2]"
        for line, wanted in self.LINES:
            words = ("fish", "--no-config", "-c", script, installed("grue.fish"), line)
            offered = run(*words, cwd=GAME, HOME=WORK).splitlines()
            self.assertEqual([one.split("\t")[0] for one in offered], [wanted])


class Packages(Check):
    def test_the_deb(self):
        (deb,) = packages().glob("*.deb")
        self.assertIn("Inst grue", run("apt-get", "install", "--simulate", "--reinstall", deb))
        run("dpkg-deb", "--extract", deb, "deb")
        usr = WORK / "deb/usr"
        self.assertTrue((usr / "share/man/man1/grue.1.gz").exists())
        self.assertTrue((usr / "share/zsh/vendor-completions/_grue").exists())
        self.assert_command_works(usr)
        run("cc", GAME / "first_guard.c", *pkg_config(usr, "grue"), "-o", "from_deb")
        self.assert_plays(WORK / "from_deb", LD_LIBRARY_PATH=installed("libgrue.so", usr).parent)

        depends = set(re.findall(r"(?:^|, )([^ ,\n]+)", run("dpkg-deb", "--field", deb, "Depends")))
        self.assertLessEqual({"libyaml-dev", "libexpat1-dev", "liblua5.4-dev"}, depends)
        headers = run("readelf", "-d", usr / "bin/grue", *usr.rglob("libgrue*.so"))
        for needed in set(re.findall(r"Shared library: \[(lib(?!grue).*)\]", headers)):
            owners = re.findall(
                r"^[^:\n]+", run("dpkg-query", "--search", f"*/{needed}"), re.MULTILINE
            )
            self.assertTrue(depends & set(owners), f"nothing that it depends on has {needed}")

    def test_the_tarball(self):
        (tarball,) = packages().glob("*.tar.gz")
        run("tar", "-xf", tarball)
        prefix = WORK / tarball.name.removesuffix(".tar.gz")
        self.assert_command_works(prefix)
        names = [{path.relative_to(top) for path in top.rglob("*")} for top in (prefix, PREFIX)]
        self.assertEqual(*names)


class Subproject(Check):
    FLAGS = "CMAKE_C_FLAGS=-ffast-math -pipe"

    def settings(self, name):
        text = (WORK / name / "CMakeCache.txt").read_text("utf-8").replace(str(WORK / name), "")
        lines = re.findall(r"^\w+:.*", text, re.MULTILINE)
        ours = (
            "GRUE_|grue_|YAML_|FETCHCONTENT_|GIT_|FIND_PACKAGE_|WAY|FROM|CMAKE_NUMBER_OF_MAKEFILES"
        )
        return {line for line in lines if not re.match(ours, line)}

    def assert_leaves_the_game_alone(self, name):
        configure("alone", self.FLAGS)
        self.assertEqual(self.settings(name), self.settings("alone"))
        for trace in ("compile_commands.json", "CPackConfig.cmake", "CTestTestfile.cmake"):
            self.assertEqual(list((WORK / name).rglob(trace)), [])

    def test_fetch_content_builds_the_static_core_alone(self):
        repository = WORK / "repository"
        for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0"):
            if (ROOT / name).is_file():
                (repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, repository / name)
        for words in ("init -b main", "add .", "-c user.name=test -c user.email= commit -m Grue"):
            run("git", *words.split(), cwd=repository, GIT_CONFIG_GLOBAL=os.devnull)

        configure("fetched", "WAY=FetchContent", f"FROM={repository.as_uri()}", self.FLAGS)
        build("fetched")
        self.assert_plays(WORK / "fetched/game")
        self.assert_leaves_the_game_alone("fetched")
        archive = installed("libgrue*", WORK / "fetched")
        self.assertEqual([name for name in symbols(archive) if not name.startswith("grue_")], [])
        flags = installed("grue_objects.dir/flags.make", WORK / "fetched").read_text("utf-8")
        self.assertRegex(flags, "-ffast-math.*-fno-fast-math.*-ffp-contract=off")
        run("cmake", "--install", "fetched", "--prefix", "shipped")
        self.assertEqual([path.name for path in (WORK / "shipped").rglob("*")], ["bin", "game"])

    def test_add_subdirectory_gives_the_parts_that_are_asked_for(self):
        added = ("added", "WAY=add_subdirectory", f"FROM={ROOT}", self.FLAGS)
        configure(*added)
        self.assert_leaves_the_game_alone("added")
        self.assertIn("grue::arena", configure(*added, "COMPONENTS=arena", code=1))
        configure(*added, "COMPONENTS=arena", "GRUE_PARTS=arena")
        self.assertIn("no part 'physics'", configure(*added, "GRUE_PARTS=physics", code=1))


if __name__ == "__main__":
    unittest.main()
