/* The libFuzzer program. GRUE_FUZZ names the target; its seeds go to GRUE_FUZZ_SEEDS, if set. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const fuzz_target *target = FUZZ_TARGETS;

static void write_seeds(const char *folder) {
    grue_buffer input = {0};
    for (int i = 0; target->seed(i, &input); i++) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/seed-%d", folder, i);
        REQUIRE(!grue_file_replace(path, input.data, input.size));
        input.size = 0;
    }
    grue_buffer_free(&input);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const char *name = getenv("GRUE_FUZZ"), *seeds = getenv("GRUE_FUZZ_SEEDS");
    while (target->name && (!name || strcmp(target->name, name) != 0)) target++;
    if (!target->name) {
        (void)fputs("GRUE_FUZZ must name a target of tests/fuzz/common.c\n", stderr);
        exit(2);
    }
    if (seeds && target->seed) write_seeds(seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    (void)target->run(data, size);
    return 0;
}

/* ---- Most blind changes only break the syntax. These keep it, and make the values odd. ---- */

static size_t below(grue_random *random, size_t count) { return grue_random_next(random) % count; }
static bool is_digit(uint8_t c) { return c >= '0' && c <= '9'; }
static bool is_letter(uint8_t c) { return c >= '_' && c <= 'z'; }

static size_t change_number(uint8_t *data, size_t size, size_t room, grue_random *random) {
    static const char *const odd[] = {"0",     "0",          "1",          "-1",    "0.000001",
                                      "1e-30", "255",        "1000",       "65536", "999999",
                                      "1e9",   "2147483647", "4294967296", "1e19",  "1e300"};
    size_t from = below(random, size);
    while (from < size && !is_digit(data[from])) from++;
    size_t to = from;
    while (to < size && (is_digit(data[to]) || data[to] == '.')) to++;
    const char *number = odd[below(random, sizeof odd / sizeof *odd)];
    size_t length = strlen(number);
    if (from == size || size - (to - from) + length > room) return size;
    memmove(data + from + length, data + to, size - to);
    for (size_t i = 0; i < length; i++) data[from + i] = (uint8_t)number[i];
    return size - (to - from) + length;
}

/* It avoids the names of columns, and keeps the length of a whole number. */
static void change_cell(uint8_t *data, size_t size, grue_random *random) {
    static const uint8_t odd[] = {0, 1, 1, 2, 3, 4, 8, 16, 0x4B, 0x7E, 0x7F};
    for (int tries = 0; tries < 100 && size > 8; tries++) {
        uint8_t *at = data + 4 + below(random, size - 8);
        int letters = 0;
        for (int i = -4; i <= 4; i++) letters += is_letter(at[i]);
        if (letters > 1) continue;
        *at = (*at & 0x80) | odd[below(random, sizeof odd)];
        return;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    grue_random random = {seed};
    if (size == 0 || below(&random, 3) == 0) return LLVMFuzzerMutate(data, size, room);
    if (!target->seed) return change_number(data, size, room, &random);
    for (size_t left = 1 + below(&random, 3); left > 0; left--) change_cell(data, size, &random);
    return size;
}
