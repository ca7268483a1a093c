/* The libFuzzer program. GRUE_FUZZ names the target; its seeds go to GRUE_FUZZ_SEEDS, if set. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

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
