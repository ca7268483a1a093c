"""The command on a pseudo-terminal: colour, and `run --watch`."""

import contextlib
import fcntl
import os
import pty
import signal
import struct
import subprocess
import termios
import unittest

from command import GRUE, YARD, CommandTest

ENTER, LEAVE = "\x1b[?1049h", "\x1b[?25h\x1b[?1049l"
COLOUR = r"\x1b\[[0-9;]*m"


class Terminal(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("yard.yaml", YARD)

    def screen(self, *words: str, key: bytes = b"", code: int = 0, no_colour: str = "") -> str:
        """All that the command prints. The key is pressed after the first frame."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        before = termios.tcgetattr(ours)

        def take_terminal() -> None:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        process = subprocess.Popen(
            [GRUE, *words],
            cwd=self.folder,
            env=os.environ | {"TERM": "xterm-256color", "NO_COLOR": no_colour},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        os.close(theirs)
        text = b""
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(ours, 1 << 16):
                text += more
                if key and b"\x1b[J" in text:
                    os.write(ours, key)
                    key = b""
        self.assertEqual(process.wait(), code, text)
        self.assertEqual(termios.tcgetattr(ours), before)
        return text.decode()

    def test_colour_needs_a_terminal_and_consent(self) -> None:
        self.assertRegex(self.screen("check", "yard.yaml"), COLOUR)
        self.assertNotRegex(self.screen("check", "yard.yaml", no_colour="1"), COLOUR)
        self.assertNotIn("\x1b", self.grue("check", "yard.yaml").stdout)

    def test_watch_animates_and_then_tells_the_story(self) -> None:
        text = self.screen("run", "yard.yaml", "--watch", "--speed", "10", no_colour="1")
        self.assertTrue(text.startswith(ENTER))
        animation, after = text.split(LEAVE)
        self.assertRegex(animation, r"##W>(: ){4}@>(: ){2}## {6}##")  # the wall stops the cone
        self.assertNotRegex(text, COLOUR)
        self.assertIn("walt goes from confused to alerted", after)

    def test_ctrl_c_restores_the_terminal_and_leaves_no_draft(self) -> None:
        words = ["run", "yard.yaml", "--watch", "--until", "10min", "--events", "log"]
        self.assertIn(LEAVE, self.screen(*words, key=b"\x03", code=-signal.SIGINT))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["yard.yaml"])

    def test_q_ends_it_early(self) -> None:
        text = self.screen("run", "yard.yaml", "--watch", "--until", "10min", key=b"q")
        self.assertRegex(text.split(LEAVE)[1], r"After [\d.]+s ")

    def test_without_a_terminal_it_neither_waits_nor_escapes(self) -> None:
        text = self.grue("run", "yard.yaml", "--watch", "--speed", "0.01", "--until=10s").stdout
        self.assertNotIn("\x1b", text)
        self.assertTrue(text.startswith("#" * 28 + "\n"), text)

    def test_the_view_follows_the_action(self) -> None:
        moves = ["level.grid=null", "level.size=[300, 300]", "actors.walt.at=[200.5, 250.5]"]
        moves += ["actors.bea.at=[205.5, 250.5]"]
        self.write("yard.yaml", YARD + "  far: {creature: burglar, at: [1, 1], player: true}\n")
        text = self.grue("run", "yard.yaml", "--watch", *(f"--set={move}" for move in moves)).stdout
        self.assertIn("W> walt alerted", text)
        self.assertNotIn("@> far", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)


if __name__ == "__main__":
    unittest.main()
