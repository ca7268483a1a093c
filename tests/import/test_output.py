"""The folder that an import writes, the map in it, and how its monsters behave."""

import resource
import struct
import unittest
import zlib
from collections import Counter
from typing import Any

from servers import MORE_ROWS, ROWS, ImportTest, map_cache, pick, places, row, shape

SPAWNS = "rathena/npc/pre-re/mobs/more/own.txt"


class Folder(ImportTest):
    def test_refuses_a_folder_that_it_did_not_write(self) -> None:
        self.write("out/main.yaml", "mine")
        self.refuses("did not write it", *self.words())
        self.assertEqual(self.output(), {"main.yaml": b"mine"})
        (self.folder / "out/main.yaml").unlink()
        self.convert()

    def test_importing_again_keeps_the_users_files_and_edits(self) -> None:
        self.convert("rathena", "--map", "fen")
        self.write("out/notes.txt", "mine")
        self.write("out/brains.yaml", "edited")
        self.assertEqual(places(self.convert()), [("brains.yaml", 0, "edited")])
        self.assertEqual(self.read("out/notes.txt"), "mine")
        self.assertEqual(self.read("out/brains.yaml.edited-1"), "edited")
        self.assertNotIn("map.yaml", self.output())

    def test_a_failed_import_leaves_the_old_one_whole(self) -> None:
        def small_disk() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.convert()
        self.write("out/map.yaml", "mine")
        before = self.output()
        self.refuses("did not write this file", *self.words("hercules", "--map", "fen"))
        self.refuses("cannot write", *self.words("hercules"), preexec_fn=small_disk)
        (self.folder / ROWS).unlink()
        self.refuses("no such file", *self.words())
        self.assertEqual(self.output(), before)


class Map(ImportTest):
    def test_north_is_up_and_gaps_are_pits(self) -> None:
        report = self.convert("rathena", "--map", "fen")
        self.assertEqual(report["level"], {"width": 12, "height": 10, "solid": 43})
        grid = self.read("out/map.yaml").split("|\n")[1].split()
        self.assertEqual(grid[3::3], ["#.....__...#", "#........~~#", "############"])
        self.assertEqual(grid[8], "##.........#")
        self.assertIn("_: {pit: true}", self.read("out/map.yaml"))
        spawned = pick(self.play("duration: 0s"), event="spawn")
        self.assertEqual(
            Counter(event["creature"] for event in spawned),
            {"moss_ball": 4, "fen_witch": 1, "reed_cocoon": 1},
        )
        cocoon = pick(spawned, creature="reed_cocoon")[0]
        self.assertEqual((int(cocoon["x"]), int(cocoon["y"])), (9, 9 - 7))

    def test_respawn_timers(self) -> None:
        self.write(ROWS, "")
        self.convert("rathena", "--map", "fen")
        kills = "kill(moss_ball#1); kill(fen_witch#1); kill(reed_cocoon#1)"
        events = self.play(f"duration: 95s\nscript:\n  - {{at: 1s, do: '{kills}'}}")
        back = {e["creature"]: e["t"] - 1000 for e in pick(events, event="spawn") if e["t"]}
        self.assertAlmostEqual(back["moss_ball"], 5000, delta=200)
        self.assertAlmostEqual(back["reed_cocoon"], 20000, delta=200)  # only a boss's wait varies
        self.assertAlmostEqual(back["fen_witch"], 75000, delta=15200)

    def test_players_fight(self) -> None:
        self.json(*self.words("rathena", "--map", "fen", "--players", "3"))
        events = self.play("duration: 20s")
        self.assertEqual(len(pick(events, event="spawn", creature="adventurer", t=0)), 3)
        self.assertTrue(any(e["by"].startswith("adventurer") for e in pick(events, event="die")))

    def test_bad_spawns_are_warnings(self) -> None:
        self.write(
            SPAWNS,
            "/*\nfen\tmonster\tHidden\t7001,9\n*/\nfen\t\tmonster \tShort\t7003,2,\n"
            "fen,0,0 monster Spaces 7001,1\nfen\tmonster\tUnknown\t1,1\n"
            "fen,0,5\tmonster\tIn a wall\t7001,1\nfen\tmonster\tVeteran,50\t7001,1\n",
        )
        report = self.convert("rathena", "--map", "fen")
        self.assertEqual(report["spawned"], 6 + 2 + 1 + 1)
        self.assertEqual(
            [place[1:] for place in places(report)],
            [(5, "bad-spawn"), (6, "unknown-monster"), (7, "bad-spawn"), (8, "not-carried")],
        )

    def test_the_first_cache_that_has_the_map_wins(self) -> None:
        self.put("rathena/db/pre-re/map_cache.dat", map_cache({"fen": shape(["0" * 13] * 13)}))
        self.put("rathena/db/import/map_cache.dat", map_cache({"other": shape(["0"])}))
        self.assertEqual(self.convert("rathena", "--map", "fen")["level"]["width"], 13)

    def test_bad_maps(self) -> None:
        self.refuses("there is no map 'bog'", *self.words("rathena", "--map", "bog"))
        self.refuses("there is no map 'bog'", *self.words("hercules", "--map", "bog"))
        self.refuses("is a path", *self.words("hercules", "--map", "../pre-re/fen"))
        bomb = zlib.compress(bytes(1 << 24))
        for message, cells in {
            "cut short": shape(["00"])[:-1],
            "do not unpack": struct.pack("<hhi", 2, 2, len(bomb)) + bomb,
            "has no cells": struct.pack("<hhi", -2, 2, 0),
            "limit of 8192": struct.pack("<hhi", 30000, 30000, 0),
        }.items():
            self.put("rathena/db/map_cache.dat", map_cache({"fen": cells}))
            self.refuses(message, *self.words("rathena", "--map", "fen"))


class Behaviour(ImportTest):
    def alone(self, creature: str, rows: str = "", more: str = "") -> list[dict[str, Any]]:
        self.write(MORE_ROWS, rows)
        self.convert()
        return self.play(
            f"duration: 12s\nlevel: {{size: [40, 40]}}\n"
            f"actors:\n  it: {{creature: {creature}, at: [20.5, 20.5]}}\n{more}"
        )

    def test_slaves_come_in_turn_after_the_cast_and_die_with_their_master(self) -> None:
        events = self.alone("fen_witch", more="script: [{at: 9s, do: kill(it)}]")
        start = pick(events, actor="it", event="use")[0]["t"]
        slaves = pick(events, event="spawn")[1:]
        self.assertEqual([e["creature"] for e in slaves], ["moss_ball"] * 2 + ["marsh_light"])
        self.assertAlmostEqual(slaves[0]["t"], start + 1000, delta=200)
        self.assertTrue(pick(events, event="bark", t=start, line="Rise, my dears; supper's here!"))
        self.assertEqual(len(pick(events, event="die")), 4)

    def test_with_fewer_places_than_kinds_any_may_come(self) -> None:
        rows = "7001,clear\n" + row(7004, 209, delay=0, values=[7001, 7003])
        spawned = pick(self.alone("reed_cocoon", "7004,clear\n" + rows), event="spawn")[1:]
        self.assertEqual({e["creature"] for e in spawned}, {"moss_ball", "marsh_light"})

    def test_morphing_brings_company(self) -> None:
        self.alone("reed_cocoon", "7004,clear\n" + row(7004, 193, level=3, values=[7003]))
        actors = self.json("run", "play.yaml")["actors"].values()
        self.assertEqual([a["creature"] for a in actors if a["alive"]], ["marsh_light"] * 3)

    def test_a_change_of_mood_makes_it_aggressive(self) -> None:
        player = (
            "  pat: {creature: pilgrim, at: [22.5, 20.5], player: true}\n"
            "creatures: {pilgrim: {faction: players}}"
        )
        for skill, values, attacks in [
            (197, [9], False),
            (197, [9, "0x85"], True),
            (197, [9, 0, 4], True),
            (197, [9, "0x85", 0, 4], False),
            (474, [9, 4], True),
        ]:
            events = self.alone("marsh_light", row(7003, skill, values=values), player)
            self.assertTrue(pick(events, event="emote", emote="emote_9"))
            self.assertEqual(bool(pick(events, actor="pat", event="hit")), attacks, values)


if __name__ == "__main__":
    unittest.main()
