/* Ten minutes of a crowd on Dragon Age maps. The walls are read from the map's own text, so that
 * the level reader and the grid do not judge themselves. */
#include "check.h"
#include "grue/arena.h"
#include "grue/formats.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAPS "../shared/data/movingai/"
enum { SIDE = 260, HEADER_LINES = 4, SLOTS = 512, STUCK_SECONDS = 60 };

typedef struct stay {
    grue_actor actor;
    grue_vec3 anchor;
    grue_time since; /* it has been within a metre of the anchor since then */
} stay;

typedef struct crowd {
    char rows[SIDE][SIDE];
    stay stays[SLOTS];
    grue_time longest;
    int deaths;
} crowd;

static void read_walls(crowd *self, const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (int i = 0; i < HEADER_LINES; i++) assert_non_null(fgets(self->rows[0], SIDE, file));
    int height = 0;
    while (height < SIDE && fgets(self->rows[height], SIDE, file)) height++;
    assert_int_equal(fclose(file), 0);
}

static bool is_floor(const crowd *self, double x, double y) {
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE && self->rows[(int)y][(int)x] == '.';
}

/* Its centre, and eight points just inside its rim. */
static void check_clear(const crowd *self, const grue_arena_body *body, grue_time now) {
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            double reach = (body->radius - 0.01) * (dx && dy ? sqrt(0.5) : 1);
            if (!is_floor(self, body->position.x + dx * reach, body->position.y + dy * reach))
                fail_msg("%s is in a wall at %.2f, %.2f at %.2fs", body->name, body->position.x,
                         body->position.y, (double)now / GRUE_SECOND);
        }
}

static void check_moving(crowd *self, const grue_arena_body *body, grue_time now) {
    assert_in_range(body->actor.slot, 0, SLOTS - 1);
    stay *seen = &self->stays[body->actor.slot];
    double dx = body->position.x - seen->anchor.x, dy = body->position.y - seen->anchor.y;
    if (seen->actor.generation != body->actor.generation || !body->alive || dx * dx + dy * dy > 1)
        *seen = (stay){body->actor, body->position, now};
    if (now - seen->since > self->longest) self->longest = now - seen->since;
    if (now - seen->since > STUCK_SECONDS * GRUE_SECOND)
        fail_msg("%s is stuck at %.2f, %.2f at %.2fs", body->name, body->position.x,
                 body->position.y, (double)now / GRUE_SECOND);
}

static void check_tick(crowd *self, const grue_arena *arena) {
    for (int32_t i = 0; i < grue_arena_body_count(arena); i++) {
        grue_arena_body body;
        assert_int_equal(grue_arena_body_get(arena, i, &body, sizeof body), GRUE_OK);
        if (body.gone) continue;
        check_clear(self, &body, grue_arena_time(arena));
        check_moving(self, &body, grue_arena_time(arena));
    }
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    for (int32_t i = 0; i < count; i++) {
        self->deaths += strcmp(records[i].event, "die") == 0;
        assert_string_not_equal(records[i].event, "loop");
    }
}

static uint64_t play(const grue_pack *pack, const char *map, uint64_t seed) {
    static crowd self;
    memset(&self, 0, sizeof self);
    read_walls(&self, map);
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.seed = seed;
    def.has_seed = true;
    grue_arena *arena = NULL;
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_OK);
    assert_int_equal(grue_arena_tick(arena), GRUE_OK);
    assert_int_equal(grue_arena_body_count(arena), 220);
    while (!grue_arena_ended(arena)) {
        assert_int_equal(grue_arena_tick(arena), GRUE_OK);
        check_tick(&self, arena);
    }
    assert_true(grue_arena_time(arena) == 600 * GRUE_SECOND);
    printf("%s, seed %d: %d thieves caught, longest stand %.1f s\n", map, (int)seed, self.deaths,
           (double)self.longest / GRUE_SECOND);
    assert_true(self.deaths > 20);
    uint64_t hash = grue_arena_hash(arena);
    grue_arena_destroy(arena);
    return hash;
}

static grue_pack *load(const grue_schema *schema, const char *map) {
    char text[256];
    (void)snprintf(text, sizeof text,
                   "grue: 1\ninclude: [tests/crowd/real_map.yaml]\nlevel: {file: %s}\n", map);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = "crowd.yaml";
    def.text = text;
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    if (grue_pack_load(&def, &pack, &diagnostics))
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

/* Returns the hash that it ends with. */
static uint64_t run(const char *map, uint64_t seed) {
    grue_schema *schema = NULL;
    assert_int_equal(grue_schema_create(NULL, &schema), GRUE_OK);
    assert_int_equal(grue_arena_register(schema), GRUE_OK);
    assert_int_equal(grue_formats_register(schema), GRUE_OK);
    grue_pack *pack = load(schema, map);
    uint64_t hash = play(pack, map, seed);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    return hash;
}

TEST(the_same_seed_gives_the_same_hash) {
    uint64_t hash = run(MAPS "den520d.map", 1);
    assert_true(run(MAPS "den520d.map", 1) == hash);
}

TEST(a_tenth_of_the_floor_is_enough) { (void)run(MAPS "den312d.map", 2); }

int main(void) {
    FILE *probe = fopen(MAPS "den520d.map", "r");
    if (!probe) {
        puts("skipped: " MAPS " is absent");
        return TEST_SKIPPED;
    }
    (void)fclose(probe);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_same_seed_gives_the_same_hash),
                                       cmocka_unit_test(a_tenth_of_the_floor_is_enough)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
