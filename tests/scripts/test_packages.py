"""scripts/packages.sh, on a PATH of stand-ins that only log how they were called."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

INSTALL = "install -y -qq --no-install-recommends libcmocka-dev"


def calls(user: int, present: bool, apt: bool = True) -> list[str]:
    """What it runs, or else says, when asked for the test group."""
    with tempfile.TemporaryDirectory() as folder:
        stand_ins = {"id": f"echo {user}", "pkg-config": f"exit {int(not present)}", "python3": ""}
        stand_ins["sudo"] = 'printf "sudo "; exec "$@"'
        if apt:
            stand_ins["apt-get"] = 'echo "$*"'
        for name, body in stand_ins.items():
            Path(folder, name).write_text(f"#!/bin/sh\n{body}\n")
            Path(folder, name).chmod(0o755)
        for name in ("cat", "env", "grep", "sed", "tr"):
            Path(folder, name).symlink_to(str(shutil.which(name)))
        command = ["scripts/packages.sh", "test"]
        output = subprocess.check_output(command, env={"PATH": folder}, stderr=subprocess.STDOUT)
    return [line for line in output.decode().splitlines() if not line.startswith("Installing")]


class Packages(unittest.TestCase):
    def test_nothing_happens_when_all_is_present(self) -> None:
        self.assertEqual(calls(user=1000, present=True), [])

    def test_only_what_is_missing_is_installed(self) -> None:
        self.assertEqual(calls(user=0, present=False), ["update -qq", INSTALL])

    def test_others_than_root_use_sudo(self) -> None:
        self.assertEqual(calls(user=1000, present=False), ["sudo update -qq", f"sudo {INSTALL}"])

    def test_without_apt_the_packages_are_named(self) -> None:
        (advice,) = calls(user=0, present=False, apt=False)
        self.assertTrue(advice.endswith("equivalents of: libcmocka-dev"), advice)


if __name__ == "__main__":
    unittest.main()
