"""Tests of the installed package. check_python.py runs them in its environment."""

import gc
import json
import math
import os
import subprocess
import unittest
import weakref
from pathlib import Path

import grue
from grue import IntentKind, raw

ROOT = Path(os.environ["ROOT"])
ZOO = ROOT / "tests/bindings/zoo.yaml"
HEIST = ROOT / "examples/heist/heist.yaml"


def scene(**options):
    world = grue.World(grue.Pack(ZOO), **options)
    guard = world.spawn("guard", (1, 1), name="gus")
    return world, guard, world.spawn("thief", (6, 1), name="Zoë", player=True)


def play(world, body, frames):
    seen = []
    for _ in range(frames):
        world.write_bodies([body])
        for intent in world.step(0.05):
            world.apply(intent, body, 0.05)
            seen.append(intent)
    return seen


def only(intents, kind):
    (found,) = [intent for intent in intents if intent.kind == kind]
    return found


class Content(unittest.TestCase):
    def test_layouts_are_those_of_c(self):
        for line in Path("layout.txt").read_text().splitlines():
            name, offset, size = line.split()
            struct, _, member = name.partition(".")
            field = dict(raw.ffi.typeof(struct).fields).get(member)
            got = (field.offset, field.type) if member else (0, struct)
            self.assertEqual((got[0], raw.ffi.sizeof(got[1])), (int(offset), int(size)), name)

    def test_an_error_holds_its_diagnostics(self):
        with self.assertRaisesRegex(grue.ContentError, "mine.yaml:2:1: .*creatures") as caught:
            grue.Pack("mine.yaml", text="grue: 1\ncreatuers: {}\n")
        (found,) = caught.exception.diagnostics
        self.assertEqual((found.severity, found.code), (grue.Severity.ERROR, "unknown-key"))
        self.assertEqual(found.source, grue.Source("mine.yaml", 2, 1))
        self.assertRaisesRegex(grue.ContentError, "absent.yaml", grue.Pack, "absent.yaml")
        self.assertRaises(ValueError, grue.Pack, text="grue: 1\0creatuers: {}")

    def test_overrides_apply(self):
        pack = grue.Pack(ZOO, sets=["creatures.thief.hp=7", "creatures.cat={hp: 9}"])
        self.assertEqual(grue.World(pack).spawn("thief", (0, 0)).hp, 7)
        self.assertIn("cat", pack.names("creatures"))


class Frames(unittest.TestCase):
    def test_a_guard_sees_and_says_why(self):
        world, guard, thief = scene(why=True)
        play(world, guard, 15)
        info = world.info(guard.actor)
        self.assertEqual((info.state, info.target), ("alerted", thief.actor))
        self.assertEqual(world.awareness(guard.actor, thief.actor), 1)
        (belief,) = world.beliefs(guard.actor)
        self.assertEqual((belief.position, belief.by), ((6, 1, 0), grue.Learnt.SIGHT))
        self.assertEqual(belief.sensed, 0.75)
        self.assertIn("spotted", "\n".join(map(str, world.why(guard.actor))))
        self.assertIn("does see Zoë", "\n".join(map(str, world.why_not(guard.actor, "Zoë"))))
        (label,) = world.shapes(grue.Layer.LABELS, guard.actor)
        self.assertEqual((label.text, label.points[0][:2]), ("gus: alerted", info.position[:2]))

    def test_units_and_axes(self):
        world = grue.World(grue.Pack(ZOO), per_metre=100, axes=grue.Axes.Y_UP)
        guard = world.spawn("guard", (0, 0, 0))
        world.spawn("thief", (0, 0, 500), player=True)
        capture = only(play(world, guard, 70), IntentKind.OUTPUT)
        self.assertEqual(capture.name, "capture")
        self.assertTrue(300 < guard.position.z < 500, guard)

    def test_values_come_back(self):
        world, guard, thief = scene()
        jab = grue.Name("actions", "jab")
        given = {"friend": thief.actor, "spot": (1, 2, 3), "favourite": jab, "cross": True}
        for name, value in given.items():
            world.set(name, value, guard.actor)
            self.assertEqual(world.get(name, guard.actor), value)
        world.write_stat("mana", {guard.actor: 5, thief.actor: 6.5})
        self.assertEqual([world.get("mana", actor) for actor in world.actors()], [5, 6.5])

    def test_orders_and_actions(self):
        world, guard, thief = scene()
        order = world.order(thief.actor, "use", "jab", guard.actor)
        use = only(world.step(0.1), IntentKind.USE)
        self.assertEqual((use.name, use.other, use.duration), ("jab", guard.actor, 0.5))
        world.report_action(use, grue.ActionNews.FINISHED)
        ended = only(world.step(0.1), IntentKind.ORDER_ENDED)
        self.assertEqual((ended.id, ended.detail), (order, grue.OrderEnd.DONE))
        world.order(thief.actor, "shout", 3, (4, 5))
        self.assertEqual(only(world.step(0.1), IntentKind.OUTPUT).values, (3, (4, 5, 0)))

    def test_a_game_that_navigates(self):
        world, _, thief = scene(navigates=True)
        world.order(thief.actor, "move_to", (9, 9))
        move = only(world.step(0.01), IntentKind.MOVE)
        self.assertEqual((move.destination, move.name), ((9, 9, 0), "walk"))
        world.report_move(move, grue.MoveNews.BLOCKED)
        self.assertEqual(
            only(world.step(0.01), IntentKind.ORDER_ENDED).detail, grue.OrderEnd.FAILED
        )

    def test_damage_and_effects_are_felt(self):
        world, guard, thief = scene()
        world.report(guard.actor, "damaged", source=thief.actor, amount=1)
        world.step(0.01)
        self.assertEqual(world.info(guard.actor).state, "alerted")
        world.set_effect(guard.actor, "stunned", True)
        world.step(0.01)
        self.assertEqual(world.info(guard.actor).state, "unconscious")

    def test_a_level_with_actors_doors_and_marks(self):
        text = "grue: 1\ncreatures: {cat: {}}\nactors: {tib: {creature: cat, at: [0.5, 0.5]}}\n"
        text += "level: {legend: {D: {door: true}}, grid: '.D.'}\n"
        text += "marks: {mat: {kind: bed, at: [0.5, 0.5]}}"
        world = grue.World(grue.Pack(text=text))
        (cat,) = world.populate()
        mark = world.add_mark("bed", (2.5, 0.5))
        for is_open, end in (False, grue.OrderEnd.FAILED), (True, grue.OrderEnd.DONE):
            world.set_door((1.5, 0.5), is_open)
            world.order(cat.actor, "move_to", mark)
            self.assertEqual(only(play(world, cat, 60), IntentKind.ORDER_ENDED).detail, end)
        world.remove_mark(mark)
        self.assertRaises(grue.Error, world.remove_mark, mark)

    def test_bad_input_raises(self):
        world, guard, thief = scene()
        self.assertRaisesRegex(grue.NotFoundError, "'gard'", world.spawn, "gard", (0, 0))
        self.assertRaises(grue.ArgumentError, world.spawn, "guard", (float("nan"), 0))
        self.assertRaises(grue.ArgumentError, world.step, -1)
        self.assertRaises(grue.ArgumentError, world.step, float("nan"))
        self.assertRaisesRegex(grue.ArgumentError, "why=True", world.why, guard.actor)
        world.remove(thief.actor)
        guard = grue.Body(guard.actor, grue.Vec3(2, 2), 0)
        self.assertRaises(grue.StaleError, world.write_bodies, [thief, guard])
        self.assertEqual(world.info(guard.actor).position, (2, 2, 0))
        self.assertTrue(world.info(guard.actor).alive)


class OwnSpace(unittest.TestCase):
    def test_its_walls_and_paths_count(self):
        def space(question):
            if question.kind == grue.QuestionKind.PATH:
                return grue.Answer(value=20, path=[(1, 9), question.end])
            return grue.Answer(value=0) if question.kind == grue.QuestionKind.SIGHT else None

        world, guard, thief = scene(space=space)
        world.order(guard.actor, "move_to", (9, 1))
        play(world, guard, 30)
        self.assertEqual(world.awareness(guard.actor, thief.actor), 0)
        self.assertGreater(guard.position.y, 2)

    def test_a_path_can_take_a_link(self):
        ladder = grue.Answer(value=9, path=[(6, 1, 4), (9, 1, 4)], links=[7, None])
        world, _, thief = scene(
            space=lambda q: ladder if q.kind == grue.QuestionKind.PATH else None
        )
        world.order(thief.actor, "move_to", (9, 1, 4))
        moves = [i for i in play(world, thief, 5) if i.flags & grue.constants.MOVE_ON_LINK]
        self.assertEqual((moves[0].detail, moves[0].point), (7, (6, 1, 4)))
        world.apply(moves[0], thief, 60)
        self.assertEqual(thief.position, (6, 1, 4))  # and not past the top

    @unittest.skipUnless(raw.has_library("grue_detour"), "it was built without Recast")
    def test_a_navmesh_leads_upstairs_in_the_units_of_the_game(self):
        pack = grue.Pack(ROOT / "examples/keep/keep.grue")
        world = grue.World(pack, per_metre=100, axes=grue.Axes.Y_UP)
        body = world.spawn("thief", (500, 0, 500), player=True)
        self.assertLess(world.slide(body.position, (-500, 0, 500), 35).x, 100)
        self.assertGreater(world.slide(body.position, (-500, 0, 500), 35).x, 0)
        world.order(body.actor, "move_to", (600, 300, 500))
        ended = only(play(world, body, 600), IntentKind.ORDER_ENDED)
        self.assertEqual(ended.detail, grue.constants.OrderEnd.DONE)
        self.assertLess(math.dist(body.position, (600, 300, 500)), 30)

    def test_an_answer_can_come_later(self):
        asked = []
        later = grue.Answer(status=grue.AnswerStatus.LATER)
        world, _, thief = scene(space=lambda question: asked.append(question) or later)
        world.order(thief.actor, "move_to", (9, 1))
        play(world, thief, 2)
        ticket = next(each.ticket for each in asked if each.kind == grue.QuestionKind.PATH)
        world.answer(ticket, grue.Answer(value=20, path=[(6, 9), (9, 1)]))
        play(world, thief, 20)
        self.assertGreater(thief.position.y, 1.5)

    def test_its_exception_comes_out_of_the_step(self):
        for misuse, error in (lambda: 1 / 0, ZeroDivisionError), (None, grue.BusyError):
            box = [misuse]
            world, guard, _ = scene(space=lambda _, box=box: box[0]())
            box[0] = misuse or world.close
            self.assertRaises(error, play, world, guard, 5)
            box[0] = lambda: None
            play(world, guard, 20)
            self.assertEqual(world.info(guard.actor).state, "alerted")


class Saves(unittest.TestCase):
    def test_a_save_and_a_snapshot_go_back(self):
        world, guard, _ = scene()
        play(world, guard, 12)
        before, save, snapshot = world.hash, world.save(b"a\0b"), world.snapshot()
        other = grue.World(grue.Pack(ZOO))
        self.assertEqual((other.load(save), other.hash), ([], before))
        self.assertEqual(grue.chunk_of(save), b"a\0b")
        world.reload(grue.Pack(ZOO, sets=["creatures.aardvark={hp: 1}"]))
        play(world, guard, 3)
        self.assertNotEqual(world.hash, before)
        world.restore(snapshot)
        del snapshot
        gc.collect()
        self.assertEqual((world.hash, world.info(guard.actor).creature), (before, "guard"))
        self.assertRaises(grue.DataError, world.load, save[:-1])
        self.assertRaises(grue.DataError, grue.chunk_of, b"junk")
        self.assertEqual(world.hash, before)

    def test_a_pack_outlives_its_world_even_in_a_cycle(self):
        world = scene()[0]
        world.cycle, freed = world, []
        weakref.finalize(world.pack._handle, freed.append, "pack")
        weakref.finalize(world._handle, freed.append, "world")
        del world
        gc.collect()
        gc.collect()
        self.assertEqual(freed, ["world", "pack"])

    def test_a_closed_world_refuses(self):
        with scene()[0] as world:
            world.close()
        self.assertRaisesRegex(grue.ArgumentError, "closed", world.step, 1)


class Scenarios(unittest.TestCase):
    def test_a_run_is_that_of_the_command(self):
        words = [os.environ["GRUE"], "run", HEIST, "--case", "the_heist", "--seed", "3", "--json"]
        expected = json.loads(subprocess.run(words, capture_output=True, check=False).stdout)
        outcome = grue.run(HEIST, case="the_heist", seed=3)
        self.assertEqual(f"{outcome.hash:016x}", expected["hash"])
        self.assertEqual(outcome.time * 1000, expected["time"])

    def test_expectations_pass_and_fail(self):
        case = "seen_under_the_porch_lamp"
        outcome = grue.run(HEIST, case=case)
        self.assertTrue(outcome.passed)
        states = [
            r.fields["to"] for r in outcome.records if (r.actor, r.event) == ("porter", "state")
        ]
        self.assertIn("alerted", states)
        outcome = grue.run(HEIST, case=case, sets=["actors.porter.facing=0deg"])
        self.assertFalse(outcome.passed)
        self.assertIn("heist.yaml:", outcome.checks[0].message)

    def test_an_arena_saves_and_explains(self):
        pack = grue.Pack(HEIST, case="seen_under_the_porch_lamp", arena=True)
        first, second = grue.Arena(pack, why=True), grue.Arena(pack)
        self.assertEqual(first.run(until=2).time, 2)
        self.assertIn("spotted", "\n".join(map(str, first.why(first.find("porter")))))
        second.load(first.save())
        self.assertEqual(second.run().hash, first.run().hash)
        self.assertRaisesRegex(grue.ArgumentError, "arena=True", grue.Arena, grue.Pack(ZOO))


if __name__ == "__main__":
    unittest.main()
