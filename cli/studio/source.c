/* What is being shown: an arena, or the world of a recording, which has bodies but no game. */
#include "grue/director.h"
#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

grue_world *studio_world(const studio *self) {
    return self->tape.replay ? grue_replay_world(self->tape.replay)
                             : grue_arena_world(self->scenario.arena);
}

int32_t studio_round(const studio *self) {
    return self->tape.replay ? 0 : grue_arena_round(self->scenario.arena);
}

grue_actor studio_awaited(const studio *self) {
    return self->tape.replay ? (grue_actor){0} : grue_arena_awaited(self->scenario.arena);
}

grue_arena_body studio_body_of(const studio *self, grue_actor actor) {
    if (!self->tape.replay)
        return cli_body(&self->scenario, grue_arena_body_of(self->scenario.arena, actor));
    grue_actor_info info;
    if (grue_actor_get(studio_world(self), actor, &info, sizeof info)) return (grue_arena_body){0};
    return (grue_arena_body){.name = info.name,
                             .actor = actor,
                             .creature = info.creature,
                             .state = info.state,
                             .action = info.action,
                             .position = info.position,
                             .facing = info.facing,
                             .radius = info.radius,
                             .hp = info.hp,
                             .max_hp = info.max_hp,
                             .alive = info.alive,
                             .player = info.player,
                             .gone = !grue_actor_is_present(studio_world(self), actor)};
}

grue_arena_body studio_body(const studio *self, const char *name) {
    if (!name || !*name) return (grue_arena_body){0};
    return studio_body_of(self, grue_actor_find(studio_world(self), name));
}

bool studio_next_body(const studio *self, grue_arena_body *body) {
    grue_actor actor = body->actor;
    while ((actor = grue_actor_next(studio_world(self), actor)).generation) {
        *body = studio_body_of(self, actor);
        if (body->name && !body->gone) return true;
    }
    return false;
}

bool studio_is_small(const studio *self) {
    int32_t count = 0;
    for (grue_arena_body body = {0}; count <= STUDIO_DETAILED && studio_next_body(self, &body);)
        count++;
    return count <= STUDIO_DETAILED;
}

/* ---- The trace as records ---- */

static const char *name_of(const studio *self, grue_actor actor) {
    grue_actor_info info;
    return grue_actor_get(studio_world(self), actor, &info, sizeof info) ? NULL : info.name;
}

/* Writes up to two fields, and returns how many. */
static int32_t convert(const studio *self, const grue_trace_field *from,
                       grue_arena_record_field *to) {
    const grue_value *value = &from->value;
    const grue_pack *pack = self->scenario.pack;
    const char *text = from->text;
    if (!text && value->type == GRUE_VALUE_ACTOR) text = name_of(self, value->actor);
    if (!text && value->type == GRUE_VALUE_NAME)
        text = grue_pack_name(pack, grue_pack_kind_name(pack, value->kind), value->name);
    if (text) {
        *to = (grue_arena_record_field){from->key, text};
    } else if (value->type == GRUE_VALUE_NUMBER || value->type == GRUE_VALUE_BOOL) {
        *to = (grue_arena_record_field){from->key, NULL, value->number,
                                        value->type == GRUE_VALUE_BOOL ? GRUE_ARENA_RECORD_BOOL
                                                                       : GRUE_ARENA_RECORD_NUMBER};
    } else if (value->type == GRUE_VALUE_POINT && !strcmp(from->key, "at")) {
        to[0] = (grue_arena_record_field){"x", NULL, value->point.x, GRUE_ARENA_RECORD_NUMBER};
        to[1] = (grue_arena_record_field){"y", NULL, value->point.y, GRUE_ARENA_RECORD_NUMBER};
        return 2;
    } else {
        return 0;
    }
    return 1;
}

void studio_each_record(studio *self,
                        void (*visit)(studio *self, const grue_arena_record *record)) {
    int32_t count = 0;
    if (!self->tape.replay) {
        const grue_arena_record *records = grue_arena_records(self->scenario.arena, &count);
        for (int32_t i = 0; i < count; i++) visit(self, &records[i]);
        return;
    }
    for (const grue_trace *trace = grue_world_trace(studio_world(self), &count); count-- > 0;
         trace++) {
        grue_arena_record_field fields[2 * GRUE_TRACE_FIELDS];
        grue_arena_record record = {trace->time,   trace->event,  name_of(self, trace->actor),
                                    trace->source, trace->detail, .fields = fields};
        for (int32_t i = 0; i < trace->field_count; i++)
            record.field_count += convert(self, &trace->fields[i], fields + record.field_count);
        visit(self, &record);
    }
}
