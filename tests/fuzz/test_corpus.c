/* Replays the seeds, which must be accepted, and the inputs that once broke something. */
#include "check.h"
#include "fuzz.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static bool run_file(const fuzz_target *target, const char *path) {
    static uint8_t bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    grue_buffer input = {0};
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file));)
        fuzz_append(&input, bytes, size);
    (void)fclose(file);
    bool accepted = target->run(input.data ? input.data : bytes, input.size);
    grue_buffer_free(&input);
    return accepted;
}

static int run_kept(const fuzz_target *target) {
    char pattern[100];
    (void)snprintf(pattern, sizeof pattern, "tests/fuzz/corpus/%s/*", target->name);
    glob_t found = {0};
    (void)glob(pattern, 0, NULL, &found);
    int seeds = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        print_message("%s\n", found.gl_pathv[i]);
        bool is_seed = strstr(found.gl_pathv[i], "/seed-");
        assert_true(run_file(target, found.gl_pathv[i]) || !is_seed);
        seeds += is_seed;
    }
    globfree(&found);
    return seeds;
}

static int run_made(const fuzz_target *target) {
    int seeds = 0;
    for (grue_buffer input = {0}; target->seed && target->seed(seeds, &input); seeds++) {
        if (!target->run(input.data, input.size)) fail_msg("%s %d", target->name, seeds);
        grue_buffer_free(&input);
    }
    return seeds;
}

TEST(each_target_takes_its_seeds_and_survives_its_finds) {
    for (const fuzz_target *target = FUZZ_TARGETS; target->name; target++)
        assert_true(run_kept(target) + run_made(target) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_takes_its_seeds_and_survives_its_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
