"""The LuaJIT binding passes its suite, and its LÖVE game can be played and matches its twin."""

import shutil

from bound import BUILD, HERE, ROOT, Check, c_layout, run, twin

LUA = ROOT / "bindings/lua"
CARELESS = """
  { x = 72, y = 96, sneak = true },
  { x = 260, y = 100 }, { click = { 260, 290 }, wait = 1.5, shot = "game.png" },
  { key = "tab", wait = 0.2, shot = "minds.png" },
  { x = 508, y = 200 }, { x = 508, y = 400 }, { x = 640, y = 400 }, { wait = 40 },
"""
# When to set off, and where to, so as never to be in a cone.
CAREFUL = [
    *[(0, 72, 96), (9.5, 508, 92), (18, 525, 275), (21.5, 580, 330), (23.5, 345, 400)],
    *[(28.5, 580, 330), (33.5, 952, 560), (41.5, 975, 360), (48.5, 952, 96), (54, 580, 330)],
    *[(62.5, 440, 330), (66, 64, 568)],
]


class Lua(Check):
    def test_the_suite(self):
        env = {"GRUE_LIBRARY_DIR": BUILD, "LUA_PATH": f"{LUA}/?.lua;{LUA}/?/init.lua"}
        layout = "\n".join(c_layout())
        output = run("luajit", HERE / "lua_suite.lua", HERE / "zoo.yaml", env=env, input=layout)
        self.assertEqual(output, "passed\n")

    def play(self, name, plan):
        """The game is laid out as a user's would be, with the binding and the library inside it."""
        game = self.folder / name
        shutil.copytree(LUA / "example", game)
        shutil.copytree(LUA / "grue", game / "grue")
        shutil.copy(BUILD / "libgrue.so", game)
        (game / "main.lua").rename(game / "real_main.lua")
        shutil.copy(HERE / "love_driver.lua", game / "main.lua")
        (game / "plan.lua").write_text(f"return {{ {plan} }}")
        env = {"XDG_DATA_HOME": self.folder, "LIBGL_ALWAYS_SOFTWARE": 1}
        output = run("xvfb-run", "-a", "love", game, env=env, cwd=game)
        for picture in game.glob("*.png"):
            shutil.copy(picture, BUILD / "tests/bindings")
        inputs = (game / "inputs.txt").read_text()
        self.assertEqual(output.splitlines()[-1], twin("lua", game / "gallery.yaml", input=inputs))
        return output

    def test_a_careless_thief_is_caught(self):
        output = self.play("careless", CARELESS)
        self.assertIn("normal confused alerted; 3 gems left; caught", output)
        self.assertIn("thief's pixel 0.08 0.20 0.12", output)  # the colour of the hat

    def test_a_careful_one_wins(self):
        moves = (f"{{ from = {t}, x = {x}, y = {y}, sneak = true }}," for t, x, y in CAREFUL)
        self.assertIn("normal; 0 gems left; escaped", self.play("careful", "".join(moves)))
