/* Crowds take paths through the code that small scenes never do: a sound is heard in waves, a party
 * shares a search, lanes run apart. Breaking such a run at every step must not change it. */
#include "rig.h"

#include "grue/arena_save.h"
#include "grue/turns.h"
#include "world/codec.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 64, MOST_TICKS = 40 };

static const char alarm[] =
    "grue: 1\npath_budget: 300\n"
    "factions: {keep: {hostile: [thieves]}, thieves: {}}\n"
    "goals: {roam: 'try(wander(radius=15m)); wait(0.2s..1s)'}\n"
    "brains: {prowler: {states: {prowling: {goal: 'try(wander(radius=30m, pace=run))'}}}}\n"
    "creatures:\n"
    "  sentry: {brain: guard, faction: keep, routine: roam, speed: {walk: 1.4, run: 4},\n"
    "           opens_doors: true, sight: {cones: {near: {arc: 60deg, range: 8m, notice: 0.3s}}}}\n"
    "  crier: {faction: keep}\n"
    "  thief: {faction: thieves, speed: {walk: 1.4, run: 5}}\n"
    "spawns: [{creature: sentry, count: 270}, {creature: crier},\n"
    "         {creature: thief, count: 3, player: true, brain: prowler}]\n"
    "script: [{at: 0.3s, actor: 'crier#1', do: 'tell(about=thief#1, radius=200m)'}]\n";

static const char hunt[] =
    "grue: 1\ntick: 100ms\ndetail: true\npath_budget: 300\n"
    "factions: {wild: {hostile: [guests]}, guests: {hostile: [wild]}}\n"
    "actions: {nip: {windup: 0.3s, recover: 0.3s, damage: 2..4},\n"
    "          sword: {range: 2m, windup: 0.3s, damage: 50}}\n"
    "creatures:\n"
    "  hare: {brain: mob_passive, faction: wild, hp: 40, speed: 3, normal_attack: nip}\n"
    "  hound: {extends: hare, brain: mob_aggressive}\n"
    "  hunter: {faction: guests, hp: 1000000, speed: 5, normal_attack: sword}\n"
    "spawns: [{creature: hare, count: 150, respawn: 1s}, {creature: hound, count: 150, "
    "respawn: 1s},\n"
    "         {creature: hunter, count: 4, player: true, brain: mob_aggressive}]\n";

/* A sleeper is put to bed as a step begins, by a rule that asks where the players are. */
static const char bedtime[] =
    "grue: 1\ntick: 100ms\ndetail: {near: 2m, far: 4m, asleep: 6m}\nday: {starts: 08:00}\n"
    "schedules: {early: [{from: 22:00, to: 07:00,\n"
    "                     at: 'nearest_mark(bed, within=self.player_distance)'}]}\n"
    "creatures: {sentry: {brain: guard, schedule: early}, guest: {}}\n"
    "marks: {cot: {kind: bed, at: [25, 1]}}\n"
    "actors: {odile: {creature: sentry, at: [38, 1]},\n"
    "         hero: {creature: guest, at: [30, 1], player: true}}\n"
    "script: [{at: 2s, do: 'skip_to(23:00)'}]\n";

/* Rooms of seven cells, with a gap or a door in each wall. */
static char cell_at(int x, int y) {
    if (x % 8 == 0) return y % 8 == 1 + x / 8 % 7 ? '.' : '#';
    if (y % 8 == 0) return x % 8 == 1 + y / 8 % 7 ? 'D' : '#';
    return '.';
}

static grue_pack *load_in_rooms(const char *content) {
    static char text[8192];
    int at =
        snprintf(text, sizeof text, "%slevel:\n  legend: {D: {door: true}}\n  grid: |\n", content);
    for (int y = 0; y < SIDE; y++) {
        at += snprintf(text + at, sizeof text - (size_t)at, "    ");
        for (int x = 0; x < SIDE; x++) text[at++] = cell_at(x, y);
        text[at++] = '\n';
    }
    text[at] = 0;
    grue_load_def def = {sizeof def, rig_schema(), "crowd.yaml", .text = text};
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics;
    if (grue_pack_load(&def, &pack, &diagnostics))
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

typedef struct run {
    grue_arena_def def;
    grue_arena *arena;
    grue_arena_snapshot *snapshot;
} run;

static run prepare(const grue_pack *pack) {
    run r = {0};
    grue_arena_defaults(&r.def, sizeof r.def);
    r.def.pack = pack;
    r.def.trace = GRUE_TRACE_OFF;
    r.def.duration = GRUE_NEVER;
    return r;
}

static void move_house(run *r) {
    grue_buffer save = {0};
    assert_int_equal(grue_arena_save(r->arena, &save), GRUE_OK);
    grue_arena_destroy(r->arena);
    assert_int_equal(grue_arena_create(&r->def, &r->arena), GRUE_OK);
    assert_int_equal(grue_arena_load(r->arena, save.data, save.size, NULL), GRUE_OK);
    grue_buffer_free(&save);
}

static void roll_back(run *r) {
    assert_int_equal(grue_arena_take_snapshot(r->arena, &r->snapshot), GRUE_OK);
    assert_int_equal(grue_arena_step(r->arena, GRUE_SECOND / 3), GRUE_OK);
    assert_int_equal(grue_arena_restore(r->arena, r->snapshot), GRUE_OK);
}

static void reload(run *r) {
    assert_int_equal(grue_arena_reload(r->arena, r->def.pack, NULL), GRUE_OK);
}

static void preview(run *r) {
    grue_world *world = grue_arena_world(r->arena);
    grue_plan plan;
    for (grue_actor actor = {0}; (actor = grue_actor_next(world, actor)).generation;)
        assert_int_equal(grue_turn_preview(world, actor, &plan, sizeof plan), GRUE_OK);
}

/* Fills in `hashes` where they are zero, and else must match them. */
static void play(run r, void (*interrupt)(run *), const char *how, uint64_t *hashes) {
    assert_int_equal(grue_arena_create(&r.def, &r.arena), GRUE_OK);
    for (int i = 0; i < MOST_TICKS; i++) {
        assert_int_equal(grue_arena_tick(r.arena), GRUE_OK);
        if (interrupt) interrupt(&r);
        uint64_t hash = grue_arena_hash(r.arena);
        if (hashes[i] && hashes[i] != hash) fail_msg("%s, it differs after tick %d", how, i);
        hashes[i] = hash;
    }
    grue_arena_snapshot_destroy(r.snapshot);
    grue_arena_destroy(r.arena);
}

static void break_every_way(const char *content) {
    uint64_t hashes[MOST_TICKS] = {0};
    grue_pack *pack = load_in_rooms(content);
    run r = prepare(pack);
    play(r, NULL, "unbroken", hashes);
    play(r, move_house, "saved and loaded", hashes);
    play(r, roll_back, "rolled back", hashes);
    play(r, reload, "reloaded", hashes);
    play(r, preview, "previewed", hashes);
    r.def.jobs = backwards_jobs();
    play(r, NULL, "on three workers", hashes);
    grue_pack_destroy(pack);
}

TEST(an_alarm_runs_on_the_same) { break_every_way(alarm); }

TEST(a_hunt_runs_on_the_same) { break_every_way(hunt); }

TEST(a_bedtime_runs_on_the_same) { break_every_way(bedtime); }

TEST(every_failed_allocation_in_an_alarm_is_reported) {
    grue_pack *pack = load_in_rooms(alarm);
    meter memory = {.failed = true};
    for (int64_t failing = 1; memory.failed; failing++) {
        memory = (meter){.fail_in = failing};
        run r = prepare(pack);
        r.def.allocator = metered(&memory);
        r.def.jobs = backwards_jobs();
        grue_status status = grue_arena_create(&r.def, &r.arena);
        for (int i = 0; !status && i < 12; i++) status = grue_arena_tick(r.arena);
        if (status != (memory.failed ? GRUE_ERROR_MEMORY : GRUE_OK))
            fail_msg("allocation %d: %s", (int)failing, grue_status_text(status));
        memory.fail_in = 0;
        if (r.arena) {
            assert_int_equal(grue_arena_tick(r.arena), GRUE_OK);
            assert_consistent(grue_arena_world(r.arena), "a failed allocation");
        }
        grue_arena_destroy(r.arena);
        assert_int_equal(memory.held, 0);
    }
    grue_pack_destroy(pack);
}

/* ---- Nonsense in each column, of a row that is in use ---- */

static bool find_row(const grue_world *world, const gr_table *table, uint32_t *slot) {
    gr_room room;
    int32_t count = 0;
    for (uint32_t i = 0; count == 0 && i < world->slots; i++) {
        *slot = table->def->shape < GR_PER_ACTOR ? GR_NOBODY : i;
        (void)gr_view_rows(world, table, *slot, &room, &count);
    }
    return count > 0;
}

static void load_and_play(const grue_arena *forged, grue_arena *other) {
    grue_buffer save = {0};
    assert_int_equal(grue_arena_save(forged, &save), GRUE_OK);
    grue_status status = grue_arena_load(other, save.data, save.size, NULL);
    grue_buffer_free(&save);
    assert_true(status == GRUE_OK || status == GRUE_ERROR_DATA);
    for (int i = 0; !status && i < 2; i++) assert_int_equal(grue_arena_tick(other), GRUE_OK);
    assert_consistent(grue_arena_world(other), "nonsense");
}

static void forge(grue_arena *arena, grue_arena *other, void *cell, size_t size) {
    static const uint8_t fillings[] = {0x00, 0x0C, 0x4E, 0xFE};
    uint8_t was[sizeof(grue_vec3)];
    memcpy(was, cell, size);
    for (size_t i = 0; i < sizeof fillings; i++) {
        memset(cell, fillings[i], size);
        load_and_play(arena, other);
    }
    memcpy(cell, was, size);
}

static void forge_each_column(grue_arena *arena, grue_arena *other, gr_table *table) {
    const grue_world *world = grue_arena_world(arena);
    const gr_table_def *def = table->def;
    uint32_t slot = 0;
    gr_room room;
    if (!find_row(world, table, &slot)) return;
    if (def->view) assert_true(gr_list_assign(table, slot, &room, def->view(world, slot, &room)));
    for (const gr_column *column = def->columns; column < def->columns + def->column_count;
         column++)
        if (column->type < GR_VALUE)
            forge(arena, other, gr_cell(table, slot, 0, column->name), gr_cell_size(column->type));
    if (def->view) gr_table_wipe(table, slot);
}

static void forge_at(const char *content, int ticks) {
    grue_pack *pack = load_in_rooms(content);
    run r = prepare(pack), other = prepare(pack);
    assert_int_equal(grue_arena_create(&r.def, &r.arena), GRUE_OK);
    assert_int_equal(grue_arena_create(&other.def, &other.arena), GRUE_OK);
    while (ticks-- > 0) assert_int_equal(grue_arena_tick(r.arena), GRUE_OK);
    gr_table_walk walk = {0};
    for (gr_table *table; (table = gr_next_table(grue_arena_world(r.arena), &walk));)
        forge_each_column(r.arena, other.arena, table);
    grue_arena_destroy(r.arena);
    grue_arena_destroy(other.arena);
    grue_pack_destroy(pack);
}

TEST(nonsense_in_any_column_is_refused_or_plays_on) {
    forge_at(alarm, 8);
    forge_at(hunt, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alarm_runs_on_the_same), cmocka_unit_test(a_hunt_runs_on_the_same),
        cmocka_unit_test(a_bedtime_runs_on_the_same),
        cmocka_unit_test(nonsense_in_any_column_is_refused_or_plays_on),
        cmocka_unit_test(every_failed_allocation_in_an_alarm_is_reported)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
