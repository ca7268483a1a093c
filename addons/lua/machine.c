#include "machine.h"

#include <stdio.h>
#include <string.h>

enum {
    HEAP_BYTES =
        4 << 20, /* well above the budgets, which stop a script only between instructions */
    IMAGE_BYTES = 64 << 10,
    GRAIN = 16,
    SIZE_CLASSES = 19,
    STRIDE = 50,       /* instructions between looks at the budget */
    STRING_HEADER = 25 /* what Lua adds to a string's bytes */
};

#define OUT_OF_TIME "it ran for more than 100000 instructions; is there an endless loop?"
#define OUT_OF_MEMORY "it used more memory than one call may"
#define TOO_LONG "it made a string of more than 16384 bytes"

typedef struct heap {
    size_t used;
    void *spare[SIZE_CLASSES]; /* chains of freed vectors, by the power of two that holds them */
} heap;

typedef struct meter {
    bool on;
    double instructions;
    int64_t objects, vectors;
    const char *spent; /* why the call must stop; no pcall clears it */
    int line;          /* where it was stopped */
} meter;

struct gr_lua_machine {
    _Alignas(GRAIN) char bytes[HEAP_BYTES];
    char image[IMAGE_BYTES];
    heap now, fresh;
    meter meter;
    lua_State *L;
    void *user;
    gr_lua_fault *fault;
};

size_t gr_lua_machine_size(void) { return sizeof(gr_lua_machine); }
void gr_lua_machine_init(gr_lua_machine *machine) { machine->L = NULL; }

static gr_lua_machine *machine_of(lua_State *L) {
    void *machine = NULL;
    (void)lua_getallocf(L, &machine);
    return machine;
}

void *gr_lua_user(lua_State *L) { return machine_of(L)->user; }

/* ---- The budget ---- */

int gr_lua_line(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++)
        if (lua_getinfo(L, "l", &frame) && frame.currentline > 0) return frame.currentline;
    return 0;
}

void gr_lua_charge(lua_State *L, double instructions) {
    meter *used = &machine_of(L)->meter;
    used->instructions += instructions;
    if (!used->spent && used->instructions > GR_LUA_INSTRUCTIONS) used->spent = OUT_OF_TIME;
    if (!used->spent) return;
    if (!used->line) used->line = gr_lua_line(L);
    lua_pushstring(L, used->spent);
    lua_error(L);
}

static void on_count(lua_State *L, lua_Debug *frame) {
    (void)frame;
    gr_lua_charge(L, STRIDE);
}

void gr_lua_start_meter(lua_State *L) {
    machine_of(L)->meter = (meter){.on = true};
    lua_sethook(L, on_count, LUA_MASKCOUNT, STRIDE);
}

/* An allocator cannot tell the line, so the script is stopped at its next instruction. */
static void stop_soon(gr_lua_machine *machine, const char *why) {
    if (!machine->meter.on || machine->meter.spent) return;
    machine->meter.spent = why;
    lua_sethook(machine->L, on_count, LUA_MASKCOUNT, 1);
}

/* ---- The heap ---- */

static void *take(gr_lua_machine *machine, size_t size) {
    if (size > HEAP_BYTES - machine->now.used) return NULL;
    void *block = machine->bytes + machine->now.used;
    machine->now.used += (size + GRAIN - 1) / GRAIN * GRAIN;
    return block;
}

static int class_of(size_t size) {
    int power = 0;
    while ((size_t)GRAIN << power < size) power++;
    return power;
}

static void *new_vector(gr_lua_machine *machine, size_t size) {
    if (size > HEAP_BYTES) return NULL;
    void **spare = &machine->now.spare[class_of(size)];
    void *block = *spare;
    if (!block) return take(machine, (size_t)GRAIN << class_of(size));
    memcpy((void *)spare, block, sizeof *spare);
    return block;
}

/* Only vectors come here: Lua frees objects only when an allocation has failed, and then the call
 * is over and nothing is reused. */
static void free_vector(gr_lua_machine *machine, void *block, size_t size) {
    if (machine->meter.spent) return;
    void **spare = &machine->now.spare[class_of(size)];
    memcpy(block, (void *)spare, sizeof *spare);
    *spare = block;
}

static void *resize_vector(gr_lua_machine *machine, void *block, size_t before, size_t size) {
    void *moved = size ? new_vector(machine, size) : NULL;
    if (size && !moved) return NULL;
    if (block && moved) memcpy(moved, block, before < size ? before : size);
    if (block) free_vector(machine, block, before);
    machine->meter.vectors += (int64_t)size - (int64_t)before;
    if (machine->meter.vectors > GR_LUA_VECTOR_BYTES) stop_soon(machine, OUT_OF_MEMORY);
    return moved;
}

static void *new_object(gr_lua_machine *machine, size_t type, size_t size) {
    machine->meter.objects += (int64_t)size;
    if (type == LUA_TSTRING && size > GR_LUA_STRING_BYTES + STRING_HEADER)
        stop_soon(machine, TOO_LONG);
    if (machine->meter.objects > GR_LUA_OBJECT_BYTES) stop_soon(machine, OUT_OF_MEMORY);
    return take(machine, size);
}

/* For a new block, Lua gives the type of the object in place of the old size, or 0 for a vector. */
static void *allocate(void *user, void *block, size_t before, size_t size) {
    gr_lua_machine *machine = user;
    void *result = !block && before && size
                       ? new_object(machine, before, size)
                       : resize_vector(machine, block, block ? before : 0, size);
    if (size && !result) stop_soon(machine, OUT_OF_MEMORY);
    if (size && !result && !machine->meter.spent) machine->meter.spent = OUT_OF_MEMORY;
    return result;
}

/* ---- Running ---- */

static int open_library(lua_State *L) {
    lua_newtable(L);
    gr_lua_open_maths(L);
    gr_lua_open_strings(L);
    gr_lua_open_tables(L);
    gr_lua_open_mind(L);
    gr_lua_open_basics(L);
    return 0;
}

static bool build(gr_lua_machine *machine) {
    machine->now = (heap){0};
    lua_State *L = lua_newstate(allocate, machine);
    if (!L) return false;
    lua_gc(L, LUA_GCSTOP);
    lua_pushcfunction(L, open_library);
    if (lua_pcall(L, 0, 0, 0) != LUA_OK || machine->now.used > IMAGE_BYTES) return false;
    memcpy(machine->image, machine->bytes, machine->now.used);
    machine->fresh = machine->now;
    machine->L = L;
    return true;
}

static int note_line(lua_State *L) {
    machine_of(L)->fault->line = gr_lua_line(L);
    return 1;
}

/* Takes the line from a message that starts `script:12: `. */
static void describe(gr_lua_fault *fault, const char *message) {
    static const char prefix[] = GR_LUA_CHUNK ":";
    if (strncmp(message, prefix, sizeof prefix - 1) == 0) {
        const char *at = message + sizeof prefix - 1;
        int line = 0;
        for (; *at >= '0' && *at <= '9' && line < 1000000; at++) line = line * 10 + (*at - '0');
        if (line && at[0] == ':' && at[1] == ' ') {
            fault->line = line;
            message = at + 2;
        }
    }
    (void)snprintf(fault->message, sizeof fault->message, "%s", message);
}

bool gr_lua_machine_run(gr_lua_machine *machine, lua_CFunction body, void *user,
                        gr_lua_fault *fault) {
    *fault = (gr_lua_fault){0};
    machine->meter = (meter){0};
    machine->user = user;
    machine->fault = fault;
    if (!machine->L && !build(machine)) {
        describe(fault, "Lua could not be started");
        return false;
    }
    machine->now = machine->fresh;
    memcpy(machine->bytes, machine->image, machine->now.used);
    lua_State *L = machine->L;
    lua_pushcfunction(L, note_line);
    lua_pushcfunction(L, body);
    if (lua_pcall(L, 0, 0, 1) == LUA_OK && !machine->meter.spent) return true;
    if (machine->meter.line) fault->line = machine->meter.line;
    describe(fault, machine->meter.spent             ? machine->meter.spent
                    : lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                     : "it raised an error that is not text");
    return false;
}
