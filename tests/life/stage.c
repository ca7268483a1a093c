#include "stage.h"

#include "grue/formats.h"

stage stage_load(const char *path, const char *text) {
    stage self = {0};
    assert_int_equal(grue_schema_create(NULL, &self.schema), GRUE_OK);
    assert_int_equal(grue_arena_register(self.schema), GRUE_OK);
    assert_int_equal(grue_formats_register(self.schema), GRUE_OK);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = self.schema;
    def.path = path;
    def.text = text;
    (void)grue_pack_load(&def, &self.pack, &self.diagnostics);
    return self;
}

void stage_begin(stage *self, const grue_allocator *allocator) {
    if (!self->pack) fail_msg("%s", grue_diagnostics_get(self->diagnostics, 0)->text);
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = self->pack;
    def.duration = GRUE_NEVER;
    if (allocator) def.allocator = *allocator;
    grue_arena_destroy(self->arena);
    assert_int_equal(grue_arena_create(&def, &self->arena), GRUE_OK);
    self->world = grue_arena_world(self->arena);
}

stage stage_open(const char *text) {
    stage self = stage_load("text.yaml", text);
    stage_begin(&self, NULL);
    return self;
}

void stage_close(stage *self) {
    grue_arena_destroy(self->arena);
    grue_diagnostics_destroy(self->diagnostics);
    grue_pack_destroy(self->pack);
    grue_schema_destroy(self->schema);
}

void stage_play(stage *self, double until_seconds) {
    while ((double)grue_arena_next_time(self->arena) <= until_seconds * GRUE_SECOND + 0.5)
        assert_int_equal(grue_arena_tick(self->arena), GRUE_OK);
}

grue_arena_body stage_body(const stage *self, const char *name) {
    grue_arena_body body;
    int32_t index = grue_arena_body_of(self->arena, grue_actor_find(self->world, name));
    assert_int_equal(grue_arena_body_get(self->arena, index, &body, sizeof body), GRUE_OK);
    return body;
}

const char *stage_saw(const stage *self, const char *event, const char *key) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(self->arena, &count);
    for (int32_t i = 0; i < count; i++) {
        const grue_arena_record_field *field = grue_arena_record_get(&records[i], key);
        if (field && strcmp(records[i].event, event) == 0) return field->text;
    }
    return NULL;
}

void assert_diagnosed(const char *text, const char *message) {
    stage self = stage_load("text.yaml", text);
    const grue_diagnostic *first = grue_diagnostics_get(self.diagnostics, 0);
    if (!first || !strstr(first->message, message))
        fail_msg("no \"%s\" for:\n%s\nbut: %s", message, text, first ? first->text : "nothing");
    stage_close(&self);
}
