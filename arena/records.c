/* Records: each tick's events with every handle and id turned into a name. */
#include <inttypes.h>

#include "state.h"

static void *take(grue_arena *arena, size_t size) {
    void *memory = gr_scratch_take(&arena->allocator, &arena->recorder.memory, size);
    if (!memory) arena->status = GRUE_ERROR_MEMORY;
    return memory;
}

static const char *keep(grue_arena *arena, const char *text) {
    if (!text) return NULL;
    size_t size = strlen(text) + 1;
    char *copy = take(arena, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* ---- Writing ---- */

bool gr_record_begin(grue_arena *arena, const char *event, grue_actor actor) {
    gr_recorder *recorder = &arena->recorder;
    if (!recorder->needed) return false;
    recorder->open_actor = actor;
    recorder->open = (grue_arena_record){.time = arena->clock.now,
                                         .event = event,
                                         .actor = keep(arena, gr_arena_name(arena, actor)),
                                         .fields = recorder->fields};
    if (arena->running) recorder->open.source = grue_node_source(arena->running->source);
    return true;
}

static void add_field(grue_arena *arena, grue_arena_record_field field) {
    gr_recorder *recorder = &arena->recorder;
    if (field.key && recorder->open.field_count < GR_RECORD_FIELDS)
        recorder->fields[recorder->open.field_count++] = field;
}

void gr_record_text(grue_arena *arena, const char *key, const char *text) {
    text = keep(arena, text);
    if (text) add_field(arena, (grue_arena_record_field){key, text, 0, GRUE_ARENA_RECORD_TEXT});
}

void gr_record_number(grue_arena *arena, const char *key, double number) {
    add_field(arena, (grue_arena_record_field){key, NULL, number, GRUE_ARENA_RECORD_NUMBER});
}

void gr_record_bool(grue_arena *arena, const char *key, bool truth) {
    add_field(arena, (grue_arena_record_field){key, NULL, truth, GRUE_ARENA_RECORD_BOOL});
}

static const char *axis_key(grue_arena *arena, const char *key, const char *axis) {
    if (strcmp(key, "at") == 0) return axis;
    char joined[80] = "";
    gr_text_append(joined, sizeof joined, "%s_%s", key, axis);
    return keep(arena, joined);
}

void gr_record_point(grue_arena *arena, const char *key, grue_vec3 point) {
    gr_record_number(arena, axis_key(arena, key, "x"), point.x);
    gr_record_number(arena, axis_key(arena, key, "y"), point.y);
}

void gr_record_actor(grue_arena *arena, const char *key, grue_actor actor) {
    gr_record_text(arena, key, gr_arena_name(arena, actor));
}

void gr_record_name(grue_arena *arena, const char *key, const char *kind, grue_id id) {
    if (id != GRUE_NONE) gr_record_text(arena, key, grue_pack_name(arena->pack, kind, id));
}

void gr_record_end(grue_arena *arena) {
    gr_recorder *recorder = &arena->recorder;
    const grue_arena_record *open = &recorder->open;
    if (!open->detail) gr_script_hear(arena, open, recorder->open_actor);
    if (!recorder->kept) return;
    if (!open->detail) gr_expect_hear(arena, open);
    size_t size = (size_t)open->field_count * sizeof(grue_arena_record_field);
    grue_arena_record_field *fields = take(arena, size);
    grue_arena_record *record = fields ? PUSH(arena, recorder->list, grue_arena_record) : NULL;
    if (!record) return;
    *record = *open;
    record->fields = memcpy(fields, open->fields, size);
}

/* ---- Values ---- */

void gr_record_learn_marks(grue_arena *arena) {
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(arena->world, i, &mark, sizeof mark); i++) {
        gr_mark_name *known =
            mark.name == GRUE_NONE ? NULL : PUSH(arena, arena->recorder.mark_names, gr_mark_name);
        if (known) *known = (gr_mark_name){mark.id, mark.name};
    }
}

/* Marks are numbered as they are made, so both lists can be searched by halves. */
static void append_mark(const grue_arena *arena, uint64_t id, char *text, size_t size) {
    const gr_mark_name *known = arena->recorder.mark_names.items;
    for (int32_t low = 0, high = arena->recorder.mark_names.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (known[middle].mark == id) {
            gr_text_append(text, size, "%s",
                           grue_pack_name(arena->pack, "marks", known[middle].name));
            return;
        }
        if (known[middle].mark < id)
            low = middle + 1;
        else
            high = middle;
    }
    const char *kind = "mark";
    for (int32_t low = 0, high = INT32_MAX; low < high;) {
        int32_t middle = low + (high - low) / 2;
        grue_mark mark;
        bool found = !grue_world_mark(arena->world, middle, &mark, sizeof mark);
        if (found && mark.id == id) kind = grue_pack_name(arena->pack, "mark_kinds", mark.kind);
        if (found && mark.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    gr_text_append(text, size, "%s#%" PRIu64, kind ? kind : "mark", id);
}

/* The name that a value stands for, if it stands for one. */
static const char *value_name(const grue_arena *arena, const grue_value *value) {
    if (value->type == GRUE_VALUE_ACTOR) return gr_arena_name(arena, value->actor);
    if (value->type == GRUE_VALUE_GOAL) return grue_pack_name(arena->pack, "calls", value->name);
    const char *kind = grue_pack_kind_name(arena->pack, value->kind);
    bool named = value->type == GRUE_VALUE_NAME && kind;
    return named ? grue_pack_name(arena->pack, kind, value->name) : NULL;
}

void gr_arena_append_value(const grue_arena *arena, const grue_value *value, char *text,
                           size_t size) {
    char x[GRUE_NUMBER_TEXT], y[GRUE_NUMBER_TEXT];
    const char *name = value_name(arena, value);
    switch (value->type) {
    case GRUE_VALUE_BOOL: gr_text_append(text, size, value->number != 0 ? "true" : "false"); break;
    case GRUE_VALUE_NUMBER:
        gr_text_append(text, size, "%s", grue_format_number(x, value->number, 3));
        break;
    case GRUE_VALUE_POINT:
        gr_text_append(text, size, "[%s, %s]", grue_format_number(x, value->point.x, 2),
                       grue_format_number(y, value->point.y, 2));
        break;
    case GRUE_VALUE_MARK: append_mark(arena, value->mark, text, size); break;
    default: gr_text_append(text, size, "%s", name ? name : "none");
    }
}

static void record_value(grue_arena *arena, const char *key, const grue_value *value) {
    char text[GRUE_MAX_NAME + 32];
    switch (value->type) {
    case GRUE_VALUE_BOOL: gr_record_bool(arena, key, value->number != 0); break;
    case GRUE_VALUE_NUMBER: gr_record_number(arena, key, value->number); break;
    case GRUE_VALUE_POINT: gr_record_point(arena, key, value->point); break;
    case GRUE_VALUE_MARK:
        text[0] = 0;
        append_mark(arena, value->mark, text, sizeof text);
        gr_record_text(arena, key, text);
        break;
    default: gr_record_text(arena, key, value_name(arena, value));
    }
}

void gr_record_trace(grue_arena *arena, const grue_trace *trace) {
    if (!gr_record_begin(arena, trace->event, trace->actor)) return;
    arena->recorder.open.source = trace->source;
    arena->recorder.open.detail = trace->detail;
    for (int32_t i = 0; i < trace->field_count; i++) {
        const grue_trace_field *field = &trace->fields[i];
        if (field->text)
            gr_record_text(arena, field->key, field->text);
        else
            record_value(arena, field->key, &field->value);
    }
    gr_record_end(arena);
}

/* ---- Reading ---- */

const grue_arena_record *grue_arena_records(const grue_arena *arena, int32_t *count) {
    bool any = arena && arena->clock.ticks > 0;
    if (count) *count = any ? arena->recorder.list.count : 0;
    return any ? arena->recorder.list.items : NULL;
}

const grue_arena_record_field *grue_arena_record_get(const grue_arena_record *record,
                                                     const char *key) {
    for (int32_t i = 0; record && key && i < record->field_count; i++)
        if (strcmp(record->fields[i].key, key) == 0) return &record->fields[i];
    return NULL;
}

char *grue_arena_record_format(const grue_arena_record *record, char *text, size_t size) {
    if (!text || size == 0) return text;
    text[0] = 0;
    if (!record) return text;
    gr_text_append_time(text, size, record->time);
    if (record->actor) gr_text_append(text, size, " %s", record->actor);
    gr_text_append(text, size, " %s", record->event);
    for (int32_t i = 0; i < record->field_count; i++) {
        const grue_arena_record_field *field = &record->fields[i];
        char number[GRUE_NUMBER_TEXT];
        const char *value = field->text;
        if (field->type == GRUE_ARENA_RECORD_BOOL) value = field->number != 0 ? "true" : "false";
        if (field->type == GRUE_ARENA_RECORD_NUMBER)
            value = grue_format_number(number, field->number, 2);
        gr_text_append(text, size, " %s=%s", field->key, value);
    }
    return text;
}
