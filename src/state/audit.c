#include "state/audit.h"

#include "state/actors.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NOTES = 1000, MESSAGE_BYTES = 1024 };

struct grue_notes {
    gr_pile text;
    gr_array notes;
};

int32_t grue_notes_count(const grue_notes *notes) { return notes ? notes->notes.count : 0; }

const grue_note *grue_notes_get(const grue_notes *notes, int32_t index) {
    if (index < 0 || index >= grue_notes_count(notes)) return NULL;
    return GR_AT(&notes->notes, grue_note, index);
}

void grue_notes_destroy(grue_notes *notes) {
    if (!notes) return;
    grue_allocator allocator = notes->text.allocator;
    gr_pile_free(&notes->text);
    gr_array_free(&allocator, &notes->notes);
    gr_free(&allocator, notes);
}

static bool add_note(gr_audit *audit, grue_note note) {
    const grue_allocator *allocator = gr_allocator(audit->world);
    if (!audit->notes) audit->notes = gr_alloc(allocator, 1, sizeof *audit->notes);
    if (!audit->notes) return false;
    audit->notes->text.allocator = *allocator;
    note.message = gr_pile_text(&audit->notes->text, note.message, strlen(note.message));
    grue_note *added = note.message ? GR_PUSH(allocator, &audit->notes->notes, grue_note) : NULL;
    if (added) *added = note;
    return added != NULL;
}

static void drop_notes(gr_audit *audit) {
    grue_notes_destroy(audit->notes);
    audit->notes = NULL;
    audit->unnoted = 0;
}

void gr_note(gr_audit *audit, uint32_t slot, const char *code, const char *format, ...) {
    if (!audit->noting || audit->status) return;
    if (grue_notes_count(audit->notes) >= MAX_NOTES) {
        audit->unnoted++;
        return;
    }
    char message[MESSAGE_BYTES] = "";
    if (slot != GR_NOBODY)
        (void)snprintf(message, sizeof message, "%s: ", gr_actor_name(audit->world, slot));
    size_t used = strlen(message);
    va_list list;
    va_start(list, format);
    (void)vsnprintf(message + used, sizeof message - used, format, list);
    va_end(list);
    if (add_note(audit, (grue_note){code, message, gr_handle(audit->world, slot)})) return;
    drop_notes(audit);
    audit->status = GRUE_ERROR_MEMORY;
}

bool gr_refuse(gr_audit *audit, grue_status status, const char *code, const char *format, ...) {
    if (audit->status) return false;
    audit->status = status;
    drop_notes(audit);
    char message[MESSAGE_BYTES];
    va_list list;
    va_start(list, format);
    (void)vsnprintf(message, sizeof message, format, list);
    va_end(list);
    if (audit->noting && !add_note(audit, (grue_note){code, message})) drop_notes(audit);
    return false;
}

bool gr_fault(gr_audit *audit, uint32_t slot, const char *problem) {
    if (slot == GR_NOBODY)
        return gr_refuse(audit, GRUE_ERROR_DATA, "inconsistent", "the state makes no sense: %s",
                         problem);
    return gr_refuse(audit, GRUE_ERROR_DATA, "inconsistent",
                     "the state of the actor in slot %lu makes no sense: %s", (unsigned long)slot,
                     problem);
}

gr_audit gr_audit_begin(grue_world *world, grue_notes **notes) {
    return (gr_audit){.world = world, .lane = &world->lane, .noting = notes != NULL};
}

grue_status gr_audit_end(gr_audit *audit, grue_status status, grue_notes **notes) {
    if (status && !audit->status) drop_notes(audit);
    if (audit->unnoted) {
        char message[64];
        (void)snprintf(message, sizeof message, "and %lld more", (long long)audit->unnoted);
        (void)add_note(audit, (grue_note){"more", message});
    }
    if (notes) *notes = audit->notes;
    return audit->status ? audit->status : status;
}

uint32_t gr_next_slot(const grue_world *world, uint32_t after) {
    for (uint32_t slot = after + 1; slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS) return slot;
    return GR_NOBODY;
}

static uint16_t family_of(uint16_t type) {
    if (type == GRUE_VALUE_BOOL) return GRUE_VALUE_NUMBER;
    return type == GRUE_VALUE_ACTOR || type == GRUE_VALUE_MARK ? GRUE_VALUE_POINT : type;
}

bool gr_value_suits(gr_value_type type, const grue_value *value) {
    uint16_t wanted = type.place ? GRUE_VALUE_POINT : family_of(type.type);
    if (value->type == GRUE_VALUE_NONE || wanted == GRUE_VALUE_NONE) return true;
    return family_of(value->type) == wanted &&
           (wanted != GRUE_VALUE_NAME || value->kind == type.kind);
}

gr_table *gr_table_named(const grue_world *world, const char *name) {
    gr_table_walk walk = {0};
    gr_table *table = gr_next_table(world, &walk);
    while (table && strcmp(table->def->name, name) != 0) table = gr_next_table(world, &walk);
    return table;
}

const gr_column *gr_column_named(const gr_table_def *table, const char *name) {
    for (int32_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0) return &table->columns[i];
    return NULL;
}

void *gr_rows_of(const gr_table *table, uint32_t slot, int32_t *count) {
    if (table->def->shape == GR_LISTS) return gr_list(table, slot, count);
    bool by_actor = table->def->shape == GR_PER_ACTOR;
    *count = by_actor ? 1 : table->rows.count;
    return by_actor ? (char *)table->rows.items + slot * table->row_size : table->rows.items;
}

const void *gr_view_rows(const grue_world *world, const gr_table *table, uint32_t slot,
                         gr_room *room, int32_t *count) {
    const void *rows = gr_rows_of(table, slot, count);
    if (*count || !table->def->view) return rows;
    *count = table->def->view(world, slot, room);
    return room;
}

void *gr_cell(const gr_table *table, uint32_t slot, int32_t row, const char *column) {
    int32_t count = 0;
    char *rows = gr_rows_of(table, slot, &count);
    return rows + (size_t)row * table->row_size + gr_column_named(table->def, column)->offset;
}
