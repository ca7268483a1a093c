/* The world's hash: every column of every table, with names in place of ids, so that neither the
 * layout in memory nor the order of the content shows in it. */
#include "state/audit.h"

#include <string.h>

enum { MAX_COLUMNS = 64 };

typedef struct hasher {
    const grue_pack *pack;
    const gr_names *calls;
    const gr_names *names[MAX_COLUMNS]; /* for each column of the table at hand */
    uint64_t hash;
} hasher;

static void add(hasher *self, uint64_t word) { self->hash = grue_hash_word(self->hash, word); }

/* Both zeros count as one, and so do all NaNs, whose bits differ between processors. */
static void add_number(hasher *self, double number) {
    uint64_t bits = 1;
    if (number == 0) number = 0;
    if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    add(self, bits);
}

static void add_point(hasher *self, grue_vec3 point) {
    add_number(self, point.x);
    add_number(self, point.y);
    add_number(self, point.z);
}

static void add_actor(hasher *self, grue_actor actor) {
    add(self, (uint64_t)actor.generation << 32 | actor.slot);
}

static void add_name(hasher *self, const gr_names *names, grue_id id) {
    const gr_name *name = names ? gr_names_get(names, id) : NULL;
    add(self, name ? name->hash : 0);
}

static void add_value(hasher *self, const grue_value *value) {
    add(self, value->type);
    switch (value->type) {
    case GRUE_VALUE_BOOL:
    case GRUE_VALUE_NUMBER: add_number(self, value->number); break;
    case GRUE_VALUE_ACTOR: add_actor(self, value->actor); break;
    case GRUE_VALUE_MARK:
        add(self, value->mark);
        add_point(self, value->point);
        break;
    case GRUE_VALUE_POINT: add_point(self, value->point); break;
    case GRUE_VALUE_NAME:
        add_name(self, gr_pack_names(self->pack, value->kind), value->name);
        break;
    case GRUE_VALUE_GOAL: add_name(self, self->calls, value->name); break;
    default: break;
    }
}

static void add_cell(hasher *self, gr_column_type type, const gr_names *names, const void *cells,
                     int32_t i) {
    switch (type) {
    case GR_U8: add(self, ((const uint8_t *)cells)[i]); break;
    case GR_U16: add(self, ((const uint16_t *)cells)[i]); break;
    case GR_U32: add(self, ((const uint32_t *)cells)[i]); break;
    case GR_U64: add(self, ((const uint64_t *)cells)[i]); break;
    case GR_F32: add_number(self, ((const float *)cells)[i]); break;
    case GR_F64: add_number(self, ((const double *)cells)[i]); break;
    case GR_VEC3: add_point(self, ((const grue_vec3 *)cells)[i]); break;
    case GR_ACTOR: add_actor(self, ((const grue_actor *)cells)[i]); break;
    case GR_VALUE: add_value(self, (const grue_value *)cells + i); break;
    case GR_NAME:
    case GR_KEY: add_name(self, names, ((const grue_id *)cells)[i]); break;
    }
}

static void add_rows(hasher *self, const gr_table *table, const char *rows, int32_t count) {
    for (int32_t row = 0; row < count; row++) {
        for (int32_t c = 0; c < table->def->column_count; c++) {
            const gr_column *column = &table->def->columns[c];
            const void *cells = rows + (size_t)row * table->row_size + column->offset;
            for (int32_t i = 0; i == 0 || i < column->count; i++)
                add_cell(self, column->type, self->names[c], cells, i);
        }
    }
}

static void add_table(hasher *self, const grue_world *world, const gr_table *table) {
    const gr_table_def *def = table->def;
    for (int32_t c = 0; c < def->column_count; c++)
        self->names[c] =
            def->columns[c].kind
                ? gr_pack_names(self->pack, grue_pack_kind(self->pack, def->columns[c].kind))
                : NULL;
    if (def->shape < GR_PER_ACTOR) {
        add(self, (uint64_t)table->rows.count);
        add_rows(self, table, table->rows.items, table->rows.count);
        return;
    }
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (!(world->bodies[slot].flags & GR_EXISTS)) continue;
        int32_t count = 0;
        gr_room room;
        const char *rows = gr_view_rows(world, table, slot, &room, &count);
        add(self, (uint64_t)count);
        add_rows(self, table, rows, count);
    }
}

uint64_t grue_world_hash(const grue_world *world) {
    if (!world) return 0;
    hasher self = {world->pack, gr_pack_names(world->pack, grue_pack_kind(world->pack, "calls"))};
    for (uint32_t slot = 0; slot < world->slots; slot++)
        add(&self, (uint64_t)world->bodies[slot].generation << 1 |
                       (world->bodies[slot].flags & GR_EXISTS));
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));)
        if (table->def->column_count > 0 && table->def->column_count <= MAX_COLUMNS)
            add_table(&self, world, table);
    return self.hash;
}
