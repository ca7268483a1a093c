"""Each public function that could change a world is recorded, or is listed here with a reason."""

import re
import unittest
from pathlib import Path

QUESTIONS = """
    grue_actor_explain_sight grue_actor_odds grue_actor_visibility grue_turn_preview grue_turn_reach
    grue_world_check grue_world_count_listeners grue_world_evaluate grue_world_explain
    grue_world_intents grue_world_light grue_world_patch grue_world_trace grue_actor_odds_if
    grue_world_ask grue_world_slide
"""
NOT_STATE = """
    grue_world_attach grue_world_destroy grue_world_end_recording grue_world_begin_recording
    grue_world_set_trace
"""
RECORDED_AS_THEIR_OUTCOME = "grue_world_change grue_world_load grue_world_reload grue_world_restore"
MADE_OF_OTHERS = "grue_world_make_sounds grue_world_run grue_world_set_door_at"
LISTED = set(f"{QUESTIONS} {NOT_STATE} {RECORDED_AS_THEIR_OUTCOME} {MADE_OF_OTHERS}".split())


def text_of(pattern: str) -> str:
    return "".join(path.read_text("utf-8") for path in sorted(Path().glob(pattern)))


class Calls(unittest.TestCase):
    def test_no_call_is_forgotten(self) -> None:
        declared = set(
            re.findall(r"(grue_\w+)\(\s*grue_world \*\w", text_of("include/grue/*.h"))
        ) & set(re.findall(r"^\w[^(\n]*\b(grue_\w+)\(", text_of("src/**/*.c"), re.M))
        sources = text_of("src/world/*.c")
        rows = set(re.findall(r"^(?:CALL|STEP)\((grue_\w+)", sources, re.M))
        bodies = re.findall(r"^\w[^(\n]*\b(grue_\w+)\([^{;]*\{\n(.*?)^\}", sources, re.M | re.S)
        hooked = {name for name, body in bodies if "GR_RECORD(" in body}
        self.assertEqual(rows, hooked, "a call needs both GR_RECORD and a row in calls.c")
        self.assertEqual(declared - LISTED, rows, "record it, or list it above")
        self.assertLessEqual(LISTED, declared)


if __name__ == "__main__":
    unittest.main()
