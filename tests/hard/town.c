#include "town.h"

#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 20, DOORWAY = 3 };

/* Whether a wall is solid this far along it. Each room has its doorway somewhere else. */
static bool stands(int32_t along, int32_t across) {
    int32_t gap = 1 + (along / ROOM * 7 + across / ROOM * 11) % (ROOM - DOORWAY);
    return along % ROOM < gap || along % ROOM >= gap + DOORWAY;
}

/* A cell in an odd row and an odd column is always floor. */
static bool is_solid(int32_t x, int32_t y) {
    if (x % ROOM == 0) return stands(y, x);
    if (y % ROOM == 0) return stands(x, y);
    return x % ROOM % 6 == 4 && y % ROOM % 6 == 4;
}

grue_pack *load_town(const char *content, int32_t side, const char *set) {
    size_t size = strlen(content) + 32 + (size_t)side * (size_t)(side + 5);
    char *text = malloc(size);
    assert_non_null(text);
    char *at = text + snprintf(text, size, "%slevel:\n  grid: |\n", content);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = -4; x < side; x++)
            *at++ = (char)(x < 0 ? ' ' : is_solid(x, y) ? '#' : '.');
        *at++ = '\n';
    }
    *at = 0;
    grue_load_def def = {sizeof def,   rig_schema(), "town.yaml",
                         .text = text, .sets = &set, .set_count = 1};
    grue_pack *pack = NULL;
    grue_diagnostics *faults = NULL;
    if (grue_pack_load(&def, &pack, &faults)) fail_msg("%s", grue_diagnostics_get(faults, 0)->text);
    grue_diagnostics_destroy(faults);
    free(text);
    return pack;
}
