"""Reading both dialects' tables."""

import unittest

from servers import DIALECTS, MORE_MONSTERS, MORE_ROWS, ROWS, ImportTest, places, row


class Tables(ImportTest):
    def test_rows_become_lines(self) -> None:
        report = self.convert()
        self.assertEqual((report["creatures"], report["skills"], report["warnings"]), (4, 7, []))
        self.assertEqual(
            self.rows("moss_ball"),
            [
                "use: fen_spit, states: attack, chance: 20.01%, delay: 5s",
                "use: fen_spit, level: 2, states: chase, when: health <= 50%, chance: 5.01%, "
                "cast: 700ms, delay: 5s, interruptible: false, emote: emote_0",
            ],
        )
        # Ranges of 3, 4 and 5 go on to 7 at level 5.
        self.assertIn('aim: "spot_near(foe, 2m)", range: 7m', self.rows("fen_witch")[1])
        self.assertIn("id: 7002\n", self.creature("fen_witch"))
        self.assertIn("speed: 4m/s\n", self.creature("fen_witch"))
        self.assertIn(
            "fen_witch_attack: {extends: ranged_attack, range: 5m, windup: 600ms, cooldown: 600ms, "
            "damage: 50..80}",
            self.read("out/attacks.yaml"),
        )

    def test_both_dialects_give_the_same_content(self) -> None:
        self.convert("rathena", "--map", "fen")
        first = self.output()
        self.convert("hercules", "--map", "fen")
        for name, text in self.output().items():
            if name.endswith(".yaml"):
                self.assertEqual(text.replace(b"Hercules", b"rAthena"), first[name], name)

    def test_a_monster_redefined_in_an_override_keeps_its_rows(self) -> None:
        self.write(MORE_MONSTERS, "Body:\n  - {Id: 7001, Hp: 77, Modes: {looter: false}}\n")
        self.write("hercules/db/mob_db2.conf", "mob_db: ({Id: 7001, Hp: 77, Inherit: true})")
        for dialect, brain in zip(DIALECTS, ["passive", "passive_looter"], strict=True):
            self.assertEqual(self.convert(dialect)["skills"], 7)
            self.assertIn(f"brain: {brain}\n    level: 2\n    hp: 77\n", self.creature("moss_ball"))
            self.assertEqual(len(self.rows("moss_ball")), 2)

    def test_hercules_replaces_a_monster_that_does_not_inherit(self) -> None:
        self.write("hercules/db/mob_db2.conf", 'x: ({Id: 7001 SpriteName: "TUFT" Name: "Tuft"})')
        self.assertEqual(self.convert("hercules")["creatures"], 4)
        self.assertIn("brain: passive_rooted_harmless\n    hp: 1\n", self.creature("tuft"))
        self.assertEqual(len(self.rows("tuft")), 2)

    def test_imports_follow_the_mode_and_end_at_a_cycle(self) -> None:
        self.write(MORE_MONSTERS, "Footer:\n  Imports:\n  - Path: .\\db\\own.yml\n")
        self.write(
            "rathena/db/own.yml",
            "Body: [{<<: {Hp: 5, Level: 8}, Id: 9, AegisName: OWN, Name: Own, Level: 9}]\n"
            "Footer: {Imports: [{Path: db/mob_db.yml}, {Path: db/absent.yml, Mode: Renewal}]}\n",
        )
        self.assertEqual(places(self.convert()), [("own.yml", 2, "repeated-import")])
        self.assertIn("level: 9\n    hp: 5\n", self.creature("own"))

    def test_renewal_reads_its_own_tables(self) -> None:
        for dialect in DIALECTS:
            (self.folder / dialect / "db/pre-re").rename(self.folder / dialect / "db/re")
            self.convert(dialect, "--mode", "re")
            self.assertIn("damage: 50}", self.read("out/attacks.yaml"))
            self.assertNotIn("sensed_cast", self.read("out/main.yaml"))

    def test_global_ids_are_swapped_between_the_dialects(self) -> None:
        self.write(MORE_ROWS, row(-1, 352) + row(-2, 354) + row(-3, 903) + row(7003, 901))
        self.write(
            "hercules/db/mob_skill_db2.conf",
            "x: ({ALL_MOBS_BOSS: {GATHER: {}} ALL_MOBS_NONBOSS: {BOLT_AWAY: {}}"
            "ALL_MOBS: {FEN_MEND: {}} MARSH_LIGHT: {FEN_SPIT: {}}})",
        )
        for dialect in DIALECTS:
            self.assertEqual(self.convert(dialect)["skills"], 7 + 1 + 3 + 4 + 1)
            witch, light = (
                [line.split(",")[0][5:] for line in self.rows(name)]
                for name in ("fen_witch", "marsh_light")
            )
            self.assertEqual(witch[4:], ["gather", "fen_mend"])
            self.assertEqual(light, ["bolt_away", "fen_mend", "fen_spit"])

    def test_clearing_erases_only_earlier_rows(self) -> None:
        self.write(MORE_ROWS, row(-3, 901) + "-3,clear\n7002,clear,,,\n" + row(7002, 352))
        self.write(
            "hercules/db/mob_skill_db2.conf",
            "x: ({FEN_WITCH: {BLINK: {ClearSkills: true} GATHER: {}}})",
        )
        for dialect in DIALECTS:
            self.assertEqual(self.convert(dialect)["skills"], 4)
            self.assertIn("use: gather", self.rows("fen_witch")[0])

    def test_each_lost_row_is_a_warning_with_its_line(self) -> None:
        bad = {
            "unknown-monster": row(1, 901),
            "unknown-skill": row(7001, 1),
            "unknown-state": row(7001, 901, state="sulk"),
            "unknown-condition": row(7001, 901, condition="fullmoon"),
            "unknown-status": row(7001, 901, condition="mystatuson", operand="soggy"),
            "bad-row": row(7001, 901, rate="often"),
        }
        self.write(MORE_ROWS, "".join(bad.values()) + "7001,short\n" + row(7003, 901) * 51)
        report = self.convert()
        codes = [*enumerate([*bad, "bad-row"], 1), (58, "too-many-rows")]
        self.assertEqual(places(report), [("mob_skill_db.txt", *code) for code in codes])
        self.assertEqual((report["skills"], report["skipped_rows"]), (57, 8))
        done = self.grue(*self.words())
        self.assertIn("8 rows skipped, 8 warnings\n", done.stdout)
        self.assertIn("2 bad-row\n", done.stdout)
        self.assertIn(f"{MORE_ROWS}:3:1: warning: there is no state 'sulk'", done.stderr)

    def test_a_row_that_loses_a_part_is_kept_with_a_warning(self) -> None:
        self.write(
            "hercules/db/mob_skill_db2.conf",
            'x: ({MARSH_LIGHT: {\nFEN_SPIT: {SkillState: "MSS_SULK"}\nFEN_SPIT: {ChatMsgID: 9}\n'
            "CALL_HELP: {val0: 1}\nFEN_SPIT: {Chance: 5}}})",
        )
        report = self.convert("hercules")
        self.assertEqual(
            [place[1:] for place in places(report)],
            [(2, "unknown-state"), (3, "unknown-chat"), (5, "unknown-key"), (4, "no-monster")],
        )
        self.assertEqual((report["skills"], report["skipped_rows"]), (11, 0))

    def test_every_condition_state_and_target_loads(self) -> None:
        conditions = (
            "always myhpltmaxrate friendhpltmaxrate myhpinrate friendhpinrate masterhpltmaxrate "
            "mystatuson mystatusoff friendstatuson friendstatusoff attackpcgt attackpcge slavelt "
            "slavele masterattacked afterskill mobnearbygt alchemist trickcasting onspawn "
            "closedattacked longrangeattacked magicattacked skillused groundattacked damagedgt "
            "casttargeted rudeattacked"
        )
        states = "idle walk loot chase attack follow angry dead any anytarget"
        targets = "target self randomtarget friend master around around1 around4 around5 around8"
        rows = [row(7003, 901, condition=word) for word in conditions.split()]
        rows += [row(7001, 901, state=word) for word in states.split()]
        rows += [row(7001, 902, target=word) for word in targets.split()]
        rows += [row(7001, 901, condition=w, operand=354) for w in ("afterskill", "skillused")]
        self.write(MORE_ROWS, "".join(rows))
        report = self.convert()
        self.assertEqual((report["skills"], report["warnings"]), (7 + len(rows), []))
        self.assertEqual(len(set(self.rows("marsh_light"))), len(conditions.split()))

    def test_every_mode_makes_a_brain(self) -> None:
        entry = '{{Id: {0} SpriteName: "M{0}" Name: "m" Mode: {0}}}'
        modes = [0xFFFF, *(1 << bit for bit in range(16))]
        self.write("hercules/db/mob_db2.conf", f"x: ({''.join(map(entry.format, modes))})")
        self.assertEqual(self.convert("hercules")["warnings"], [])
        self.assertIn("brain: passive_rooted_harmless_detector\n", self.creature("m32"))
        self.assertIn("brain: passive_rooted_harmless\n", self.creature("m64"))


class Text(ImportTest):
    def test_files_as_people_save_them(self) -> None:
        changes = [
            lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
            lambda text: text.replace("\n", " \t\n").rstrip().encode(),
            lambda text: text.encode("utf-16"),
        ]
        for dialect in DIALECTS:
            self.convert(dialect, "--map", "fen")
            clean = self.output()
            paths = [p for p in (self.folder / dialect).rglob("*.*") if "cache" not in p.name]
            texts = {path: path.read_text("utf-8") for path in paths}
            for change in changes:
                for path, text in texts.items():
                    path.write_bytes(change(text))
                self.assertEqual(self.json(*self.words(dialect, "--map", "fen"))["warnings"], [])
                self.assertEqual(self.output(), clean)

    def test_stray_spaces_and_trailing_commas(self) -> None:
        self.convert()
        clean = self.output()
        text = self.read(ROWS).replace("2000,", "2000.0,").replace(",idle,", ',"idle",')
        self.write(ROWS, text.replace(",", " , ").replace("\n", ",,\n,,,\n"))
        self.assertEqual(self.convert()["warnings"], [])
        self.assertEqual(self.output(), clean)

    def test_awkward_names_stay_text(self) -> None:
        names = ["NULL", "none", "1st", "a b", "A-B", "a_b", "이끼", "melee", "x}, hp: 1"]
        entries = [
            f'- {{Id: {i}, AegisName: "{n}", Name: "{n}"}}\n' for i, n in enumerate(names, 1)
        ]
        entries.append('- {Id: 10, AegisName: Q, Name: "a\\"b\\\\\\nc\\L#"}\n')
        self.write(MORE_MONSTERS, "Body:\n" + "".join(entries))
        self.write(MORE_ROWS, "".join(row(7003, 209, values=[i]) for i in range(1, 11)))
        self.assertEqual(self.convert()["creatures"], 14)
        self.assertIn('title: "No"\n', self.creature("marsh_light"))
        self.assertIn('title: "a: b"\n', self.creature("reed_cocoon"))
        self.assertIn('title: "NULL"\n', self.creature("null_1"))
        self.assertIn('title: "이끼"\n', self.creature("id_7"))
        self.assertIn('title: "a\\"b\\\\\\u000Ac\\u2028#"\n', self.creature("q"))

    def test_legacy_encodings(self) -> None:
        self.put(MORE_MONSTERS, "# é\nBody:\n- {Id: 7001, Name: Mousse d’été}\n".encode("cp1252"))
        self.assertEqual(places(self.convert()), [("mob_db.yml", 3, "encoding")])
        self.assertIn('"Mousse d’été"', self.creature("moss_ball"))
        self.put(MORE_MONSTERS, "Body:\n- {Id: 7001, Name: 이끼}\n".encode("cp949"))
        self.assertEqual(self.convert("rathena", "--encoding", "CP949")["warnings"], [])
        self.assertIn('"이끼"', self.creature("moss_ball"))


class Refusals(ImportTest):
    def test_bad_yaml(self) -> None:
        bomb = "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 10}]\n" for i in range(1, 12))
        for message, text in {
            "mob_db.yml:2:12: this is not YAML": "Body:\n  - Name: a: b\n",
            "indented with a tab": "\t# fine\nBody:\n\t- Id: 1\n",
            "Body must be a list": "Body:\n  Id: 1\n",
            "expected a Header": "7001,MOSS_BALL,Moss Ball\n",
            "nested more than 64": "[" * 100000,
            "past a million nodes": f"a0: &a0 x\n{bomb}",
            "outside the server's folder": "Footer: {Imports: [{Path: ../own.yml}]}",
            "there is no file rathena/db/own.yml": "Footer: {Imports: [{Path: db/own.yml}]}",
            "zero byte": "Body:\0",
        }.items():
            self.write(MORE_MONSTERS, text)
            self.refuses(message, *self.words())
        self.assertFalse((self.folder / "out").exists())

    def test_bad_conf(self) -> None:
        for message, text in {
            "mob_db2.conf:2:8: this string is never closed": 'x: (\n{Name: "a}\n)',
            "mob_db2.conf:1:5: this has no closing }": "x: ({Id: 1",
            "this comment is never closed": "x: ( /* )",
            "expected ':' after 'Id'": "x: ({Id 1})",
            "expected a list": "x: {Id: 1}",
            "nested more than 64": "x: " + "(" * 100000,
        }.items():
            self.write("hercules/db/mob_db2.conf", text)
            self.refuses(message, *self.words("hercules"))

    def test_an_empty_table(self) -> None:
        self.write("hercules/db/pre-re/mob_db.conf", "")
        self.refuses("hold no monster", *self.words("hercules"))

    def test_an_oversize_file(self) -> None:
        with (self.folder / ROWS).open("wb") as file:
            file.truncate(1 << 32)
        self.refuses("limit of 64 MiB", *self.words())

    def test_bad_arguments(self) -> None:
        self.refuses("did you mean 'rathena'", *self.words("rathna"))
        self.refuses("--mode pre-re or", *self.words("rathena", "--mode", "new"))
        self.refuses("-o DIR", *self.words()[:-2])
        self.refuses("--players needs --map", *self.words("rathena", "--players", "1"))
        self.refuses("unknown encoding", *self.words("rathena", "--encoding", "runes"))
        self.refuses("top folder", "import", "rathena", "absent", "--mode", "re", "-o", "out")
        self.refuses("top folder", "import", "rathena", "hercules", "--mode", "re", "-o", "out")


if __name__ == "__main__":
    unittest.main()
