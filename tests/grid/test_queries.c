/* The Moving AI benchmark's published lengths: every 40th query, or with an argument them all. */
#include "sketch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "../shared/data/movingai/"

static int32_t stride = 40;

static FILE *open_data(const char *name, const char *ending) {
    char path[256];
    (void)snprintf(path, sizeof path, FOLDER "%s%s", name, ending);
    return fopen(path, "r");
}

static sketch *read_map(const char *name) {
    FILE *file = open_data(name, ".map");
    if (!file) abort();
    char line[1024];
    int32_t sizes[4] = {0};
    for (int32_t i = 0; i < 4 && fgets(line, sizeof line, file); i++)
        sizes[i] = (int32_t)strtol(line + strcspn(line, " "), NULL, 10);
    sketch *s = sketch_blank(sizes[2], sizes[1]);
    s->level.terrain_count = 2;
    for (int32_t y = 0; y < s->level.height && fgets(line, sizeof line, file); y++)
        for (int32_t x = 0; x < s->level.width; x++)
            s->cells[y * s->level.width + x] = line[x] != '.';
    (void)fclose(file);
    return sketch_start(s);
}

static void check_query(sketch *s, char *numbers) {
    double field[7];
    for (int32_t i = 0; i < 7; i++) field[i] = strtod(numbers, &numbers);
    grue_vec3 from = xy(field[2] + 0.5, field[3] + 0.5);
    grue_vec3 to = xy(field[4] + 0.5, field[5] + 0.5);
    grue_answer answer = ask_path(s, from, to, 0, GRUE_QUESTION_UNSMOOTHED);
    assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
    assert_near(answer.value, field[6], 0.01);
    answer = ask_path(s, from, to, 0.4F, 0);
    assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
    assert_true(answer.value <= field[6] + 0.01);
    for (int32_t i = 0; i < answer.path_count; from = answer.path[i++])
        assert_true(gr_grid_walkable(s->grid, from, answer.path[i], 0.4F, 0));
}

TEST(lengths_match_the_published_ones) {
    static const char *const names[] = {"arena",    "den312d",    "lak303d",     "ost003d",
                                        "den520d",  "brc202d",    "AR0011SR",    "AR0602SR",
                                        "IceFloes", "Aftershock", "maze512-8-0", "16room_000"};
    int32_t queries = 0;
    for (int32_t i = 0; i < GR_COUNT(names); i++) {
        sketch *s = read_map(names[i]);
        FILE *file = open_data(names[i], ".map.scen");
        if (!file) abort();
        for (char line[256]; fgets(line, sizeof line, file);) {
            char *map = strstr(line, ".map");
            if (map && queries++ % stride == 0) check_query(s, map + strlen(".map"));
        }
        (void)fclose(file);
        sketch_free(s);
    }
    assert_int_equal(queries, 19753);
}

int main(int argc, char **argv) {
    (void)argv;
    FILE *file = open_data("arena", ".map");
    if (!file) {
        puts("skipped: " FOLDER " is absent");
        return TEST_SKIPPED;
    }
    (void)fclose(file);
    if (argc > 1) stride = 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(lengths_match_the_published_ones)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
