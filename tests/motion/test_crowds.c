/* Hundreds of walkers at once: the order of lanes changes nothing, and nobody gets stuck. */
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL_MAP "../shared/data/movingai/den312d.map"

static grue_vec3 any_floor(yard *game) {
    const grue_level *level = grue_pack_level(game->pack);
    for (;;) {
        int32_t x = (int32_t)(grue_random_next(&game->random) % (uint64_t)level->width);
        int32_t y = (int32_t)(grue_random_next(&game->random) % (uint64_t)level->height);
        if (grue_grid_cell(grue_world_grid(game->world), x, y).walkable)
            return point(x + 0.5, y + 0.5).point;
    }
}

/* Sends everyone from one random cell to the next. Returns how many walks were finished. */
static int32_t run_errands(yard *game, int32_t count, double seconds) {
    static grue_vec3 seen[YARD_ACTORS];
    static double seen_at[YARD_ACTORS];
    int32_t finished = -count;
    for (int32_t i = 0; i < count; i++) {
        seen[i] = any_floor(game);
        seen_at[i] = 0;
        yard_add(game, "man", seen[i].x, seen[i].y);
    }
    for (; yard_time(game) < seconds; yard_step(game)) {
        for (int32_t i = 0; i < count; i++) {
            yard_actor *man = &game->actors[i];
            if (man->end == 0 || gap(man, seen[i].x, seen[i].y) > 1) {
                seen[i] = man->body.position;
                seen_at[i] = yard_time(game);
            }
            if (man->end > 0 || yard_time(game) - seen_at[i] > 30)
                fail_msg("%d is stuck at (%.2f, %.2f)", i, seen[i].x, seen[i].y);
            if (man->end < 0) continue;
            grue_vec3 to = any_floor(game);
            ORDER(game, man, "move_to", point(to.x, to.y),
                  named(game, "paces", i % 10 ? "walk" : "run"));
            finished++;
        }
    }
    /* Grazing a corner at a run is enough to turn a step this far. */
    assert_near(game->scraped, 0, 0.1);
    return finished;
}

TEST(the_order_of_lanes_changes_nothing) {
    uint64_t hashes[2];
    for (int32_t i = 0; i < 2; i++) {
        yard *game = yard_open((yard_def){"level: {size: [50, 50]}\n", .set = "path_budget=500",
                                          .fps = 10, .workers = 1 + 2 * i});
        for (int32_t y = 0; y < 50; y++)
            if (y % 8 > 1) grue_world_set_terrain(game->world, 25, y, GRUE_TERRAIN_WALL);
        assert_true(run_errands(game, 600, 6) > 10);
        hashes[i] = grue_world_hash(game->world);
        yard_close(game);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/* A Moving AI map as a `level`; null if it is not there. */
static char *read_level(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) return NULL;
    enum { ROOM = 1 << 18 };
    char *text = malloc(ROOM), line[1024];
    int used = snprintf(text, ROOM, "level:\n  grid: |\n");
    for (int32_t row = -4; fgets(line, sizeof line, file) && used < ROOM - 2048; row++) {
        line[strcspn(line, "\r\n")] = 0;
        for (char *cell = line; *cell; cell++) *cell = *cell == '.' ? '.' : '#';
        if (row >= 0) used += snprintf(text + used, (size_t)(ROOM - used), "    %s\n", line);
    }
    fclose(file);
    return text;
}

TEST(nobody_is_stuck_on_a_real_map) {
    char *level = read_level(REAL_MAP);
    if (!level) {
        puts("skipped: " REAL_MAP " is not there");
        skip();
        return;
    }
    yard *game = yard_open((yard_def){level, .fps = 10});
    assert_true(run_errands(game, 220, 90) > 220);
    yard_close(game);
    free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_lanes_changes_nothing),
        cmocka_unit_test(nobody_is_stuck_on_a_real_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
