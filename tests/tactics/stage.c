#include "stage.h"

#include <stdio.h>

const char *const common = "grue: 1\n"
                           "factions: {red: {hostile: [blue]}, blue: {hostile: [red]}}\n"
                           "creatures:\n"
                           "  seer:\n"
                           "    brain: tactician\n"
                           "    faction: red\n"
                           "    initiative: 1\n"
                           "    sight: {cones: {all: {arc: 360deg, range: 60m, notice: 0s}}}\n";

void say(text *to, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int added = vsnprintf(to->chars + to->length, sizeof to->chars - to->length, format, args);
    va_end(args);
    to->length += (size_t)added;
    assert_true(to->length < sizeof to->chars);
}

int32_t between(grue_random *random, int32_t low, int32_t high) {
    return (int32_t)grue_random_roll(random, (grue_roll){low, high, true});
}

stage try_load(const char *path, const char *case_name, const char *content) {
    stage self = {0};
    assert_int_equal(grue_schema_create(NULL, &self.schema), GRUE_OK);
    assert_int_equal(grue_arena_register(self.schema), GRUE_OK);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = self.schema;
    def.path = path;
    def.case_name = case_name;
    def.text = content;
    (void)grue_pack_load(&def, &self.pack, &self.diagnostics);
    return self;
}

stage load(const char *content) {
    stage self = try_load("battle.yaml", NULL, content);
    if (!self.pack) fail_msg("%s", grue_diagnostics_get(self.diagnostics, 0)->text);
    return self;
}

void open_arena(stage *self, grue_trace_level trace, uint64_t seed) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = self->pack;
    def.trace = trace;
    def.seed = seed;
    def.has_seed = true;
    grue_arena_destroy(self->arena);
    assert_int_equal(grue_arena_create(&def, &self->arena), GRUE_OK);
    self->world = grue_arena_world(self->arena);
}

void strike(stage *self) {
    if (!self->arena) grue_world_destroy(self->world);
    grue_arena_destroy(self->arena);
    grue_pack_destroy(self->pack);
    grue_diagnostics_destroy(self->diagnostics);
    grue_schema_destroy(self->schema);
}

grue_actor actor(const stage *self, const char *name) { return grue_actor_find(self->world, name); }

const grue_arena_record *find_record(const stage *self, const char *event) {
    int32_t count;
    const grue_arena_record *records = grue_arena_records(self->arena, &count);
    for (int32_t i = 0; i < count; i++)
        if (strcmp(records[i].event, event) == 0) return &records[i];
    return NULL;
}

double number_in(const grue_arena_record *record, const char *key) {
    const grue_arena_record_field *field = grue_arena_record_get(record, key);
    return field ? field->number : NAN;
}

bool plans_are_equal(const grue_plan *a, const grue_plan *b) {
    bool equal = a->score == b->score && a->step_count == b->step_count;
    for (int32_t i = 0; equal && i < a->step_count; i++) {
        const grue_plan_step *one = &a->steps[i], *two = &b->steps[i];
        equal = one->kind == two->kind && one->action == two->action &&
                one->aim.slot == two->aim.slot && one->point.x == two->point.x &&
                one->point.y == two->point.y && one->length == two->length;
    }
    return equal;
}
