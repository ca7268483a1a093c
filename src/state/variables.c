/* Only values that have been set are stored, so an actor pays nothing for variables that its brain
 * does not use, and the rest follow the content when it is retuned. */
#include "state/variables.h"

#include "state/audit.h"

#include <string.h>

enum { BATCH = 256 };
enum { BULK = 64 }; /* a write to this many actors earns a variable its mirror */

typedef struct held {
    grue_id variable;
    grue_id group; /* shared values only; GRUE_NONE for the world's */
    grue_value value;
} held;

/* A cache of one actor's number or bool, good while its generation is the actor's. */
typedef struct mirrored {
    double number;
    uint32_t generation;
    int32_t row; /* in the actor's list */
} mirrored;

typedef struct variables {
    gr_array *mirrors; /* for each variable that the game writes in bulk: mirrored, by slot */
    gr_table values, shared_values;
    const gr_variable *defs;
    int32_t count;
} variables;

static variables *variables_of(const grue_world *world) {
    return world->states[GR_MODULE_VARIABLES];
}

const gr_variable *gr_variable_def(const grue_world *world, grue_id variable) {
    const variables *self = variables_of(world);
    return variable >= 0 && variable < self->count ? &self->defs[variable] : NULL;
}

static bool well_formed(const grue_world *world, const grue_value *value) {
    switch (value->type) {
    case GRUE_VALUE_NONE:
    case GRUE_VALUE_ACTOR: return true;
    case GRUE_VALUE_BOOL: return value->number == 0 || value->number == 1;
    case GRUE_VALUE_NUMBER: return !isnan(value->number);
    case GRUE_VALUE_POINT:
    case GRUE_VALUE_MARK: return gr_valid_point(value->point);
    case GRUE_VALUE_NAME:
        return grue_pack_kind_name(world->pack, value->kind) &&
               gr_names_get(gr_pack_names(world->pack, value->kind), value->name);
    case GRUE_VALUE_GOAL:
        return value->name >= 0 && value->name < grue_pack_count(world->pack, "calls");
    default: return false;
    }
}

bool gr_value_fits(const grue_world *world, gr_value_type type, const grue_value *value) {
    if (!well_formed(world, value)) return false;
    if (value->type == GRUE_VALUE_NONE)
        return type.type != GRUE_VALUE_BOOL && type.type != GRUE_VALUE_NUMBER;
    if (type.place)
        return value->type == GRUE_VALUE_ACTOR || value->type == GRUE_VALUE_POINT ||
               value->type == GRUE_VALUE_MARK;
    if (type.type == GRUE_VALUE_NONE) return true;
    return value->type == type.type && (type.type != GRUE_VALUE_NAME || value->kind == type.kind);
}

static grue_id group_of(const grue_world *world, const gr_variable *def, uint32_t slot) {
    return def->scope == GR_SCOPE_GROUP ? world->actors[slot].group : GRUE_NONE;
}

/* An actor with no group is a group of one. */
static bool is_shared(const grue_world *world, const gr_variable *def, uint32_t slot) {
    return def->scope == GR_SCOPE_WORLD ||
           (slot != GR_NOBODY && group_of(world, def, slot) != GRUE_NONE);
}

static mirrored *mirror_of(const variables *self, grue_id variable, uint32_t slot) {
    const gr_array *mirror = &self->mirrors[variable];
    return slot < (uint32_t)mirror->count ? GR_AT(mirror, mirrored, slot) : NULL;
}

static held *find(const grue_world *world, grue_id variable, uint32_t slot) {
    const variables *self = variables_of(world);
    const gr_variable *def = &self->defs[variable];
    int32_t count = 0;
    if (is_shared(world, def, slot)) {
        grue_id group = group_of(world, def, slot);
        for (int32_t i = 0; i < self->shared_values.rows.count; i++) {
            held *row = GR_ROW(&self->shared_values, held, i);
            if (row->variable == variable && row->group == group) return row;
        }
    } else if (slot != GR_NOBODY) {
        held *rows = gr_list(&self->values, slot, &count);
        for (int32_t i = 0; i < count; i++)
            if (rows[i].variable == variable) return &rows[i];
    }
    return NULL;
}

grue_value gr_variable_get(const grue_world *world, grue_id variable, uint32_t slot) {
    const mirrored *cached = mirror_of(variables_of(world), variable, slot);
    if (cached && cached->generation)
        return (grue_value){.type = variables_of(world)->defs[variable].type.type,
                            .number = cached->number};
    const held *row = find(world, variable, slot);
    if (row) return row->value;
    const gr_variable *def = &variables_of(world)->defs[variable];
    if (slot == GR_NOBODY || def->scope != GR_SCOPE_ACTOR) return def->initial;
    return *gr_initial_value(world->pack, variable, world->bodies[slot].creature,
                             world->actors[slot].placement);
}

static bool same_value(const grue_value *a, const grue_value *b) {
    return a->type == b->type && a->type <= GRUE_VALUE_NUMBER && a->number == b->number;
}

void gr_variable_set(gr_lane *lane, grue_id variable, uint32_t slot, const grue_value *value) {
    grue_world *world = lane->world;
    variables *self = variables_of(world);
    const gr_variable *def = &self->defs[variable];
    bool shared = is_shared(world, def, slot);
    if (!shared && slot == GR_NOBODY) return;
    held *row = find(world, variable, slot);
    mirrored *cached = mirror_of(self, variable, slot);
    if (cached) cached->generation = 0;
    if (row && same_value(&row->value, value)) return;
    if (!row) row = shared ? gr_rows_add(&self->shared_values) : gr_list_add(&self->values, slot);
    lane->failed |= !row;
    if (row) *row = (held){variable, shared ? group_of(world, def, slot) : GRUE_NONE, *value};
    if (!shared) gr_wake(world, slot);
}

static void write_slowly(gr_lane *lane, grue_id variable, uint32_t slot, double number) {
    const grue_world *world = lane->world;
    const variables *self = variables_of(world);
    grue_value value = {.type = self->defs[variable].type.type, .number = number};
    gr_variable_set(lane, variable, slot, &value);
    mirrored *cached = mirror_of(self, variable, slot);
    const held *row = cached ? find(world, variable, slot) : NULL;
    int32_t count = 0;
    if (row)
        *cached = (mirrored){number, world->bodies[slot].generation,
                             (int32_t)(row - (const held *)gr_list(&self->values, slot, &count))};
}

static grue_status write_one(gr_lane *lane, grue_id variable, grue_actor actor, double given) {
    grue_world *world = lane->world;
    const variables *self = variables_of(world);
    if (isnan(given)) return GRUE_ERROR_ARGUMENT;
    double number = self->defs[variable].type.type == GRUE_VALUE_BOOL ? given != 0 : given;
    mirrored *cached = mirror_of(self, variable, actor.slot);
    if (!cached || !actor.generation || cached->generation != actor.generation) {
        if (gr_slot(world, actor) == GR_NOBODY) return GRUE_ERROR_STALE;
        write_slowly(lane, variable, actor.slot, number);
    } else if (cached->number != number) {
        int32_t count = 0;
        held *values = gr_list(&self->values, actor.slot, &count);
        if (values) values[cached->row].value.number = cached->number = number;
        gr_wake(world, actor.slot);
    }
    return GRUE_OK;
}

/* Lists the entries that the mirror does not already hold. No branch depends on the data, as the
 * few that differ could not be predicted. */
static int32_t find_changes(const gr_array *mirror, const grue_actor *actors, const double *numbers,
                            int32_t count, uint8_t *changed) {
    static const mirrored unknown = {0};
    const mirrored *caches = mirror->items;
    uint32_t cache_count = (uint32_t)mirror->count;
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        const mirrored *cached = actors[i].slot < cache_count ? &caches[actors[i].slot] : &unknown;
        uint64_t old;
        uint64_t given;
        memcpy(&old, &cached->number, sizeof old);
        memcpy(&given, &numbers[i], sizeof given);
        changed[found] = (uint8_t)i;
        found += ((old ^ given) | (cached->generation ^ actors[i].generation) |
                  !cached->generation) != 0;
    }
    return found;
}

/* Most of what a game writes has not changed, and the mirror says so without touching the actor. */
grue_status gr_variable_write_all(gr_lane *lane, grue_id variable, const grue_actor *actors,
                                  const double *numbers, int32_t count) {
    const grue_world *world = lane->world;
    const variables *self = variables_of(world);
    gr_array *mirror = &self->mirrors[variable];
    int32_t missing = (int32_t)world->slots - mirror->count;
    if (count >= BULK && missing > 0 && self->defs[variable].scope == GR_SCOPE_ACTOR)
        (void)gr_array_add(gr_allocator(world), mirror, sizeof(mirrored), missing);
    grue_status first = GRUE_OK;
    for (; count > 0; count -= BATCH, actors += BATCH, numbers += BATCH) {
        uint8_t changed[BATCH];
        int32_t found =
            find_changes(mirror, actors, numbers, count < BATCH ? count : BATCH, changed);
        for (int32_t i = 0; i < found; i++) {
            grue_status status = write_one(lane, variable, actors[changed[i]], numbers[changed[i]]);
            if (!first) first = status;
        }
        if (count <= BATCH) break;
    }
    return first;
}

static void apply(grue_value *value, const gr_deferred *change) {
    if (change->detail) {
        double sum = value->number + change->value.number;
        if (!isnan(sum)) value->number = sum;
    } else {
        *value = change->value;
    }
}

static void commit(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->other);
    grue_value value = gr_variable_get(lane->world, change->id, slot);
    apply(&value, change);
    gr_variable_set(lane, change->id, slot, &value);
}

grue_value gr_variable_read(const gr_context *context, grue_id variable, uint32_t slot) {
    grue_value value = gr_variable_get(context->world, variable, slot);
    const gr_array *deferred = &context->lane->deferred;
    for (int32_t i = context->first_deferred; i < deferred->count; i++) {
        const gr_deferred *change = GR_AT(deferred, gr_deferred, i);
        if (change->commit == commit && change->id == variable &&
            gr_slot(context->world, change->other) == slot)
            apply(&value, change);
    }
    return value;
}

double gr_own_number(grue_context *base, grue_id variable) {
    const gr_context *context = gr_context_of(base);
    const variables *self = variables_of(context->world);
    const mirrored *cached = mirror_of(self, variable, context->slot);
    bool settled = context->first_deferred == context->lane->deferred.count;
    return cached && cached->generation && settled
               ? cached->number
               : gr_variable_read(context, variable, context->slot).number;
}

void gr_variable_write(gr_context *context, grue_id variable, uint32_t slot,
                       const grue_value *value, bool add) {
    if (value->type == GRUE_VALUE_NUMBER && isnan(value->number)) return;
    gr_defer(context->lane, &(gr_deferred){.commit = commit,
                                           .other = gr_handle(context->world, slot),
                                           .id = variable,
                                           .detail = add,
                                           .value = *value});
}

static void removed(gr_lane *lane, uint32_t slot) {
    const variables *self = variables_of(lane->world);
    for (grue_id variable = 0; variable < self->count; variable++) {
        mirrored *cached = mirror_of(self, variable, slot);
        if (cached) cached->generation = 0;
    }
}

static void release(grue_world *world) {
    variables *self = variables_of(world);
    for (grue_id variable = 0; self->mirrors && variable < self->count; variable++)
        gr_array_free(gr_allocator(world), &self->mirrors[variable]);
    gr_free(gr_allocator(world), self->mirrors);
}

static grue_status bind(grue_world *world) {
    variables *self = variables_of(world);
    release(world);
    self->defs = gr_variables(world->pack, &self->count);
    self->mirrors = gr_alloc(gr_allocator(world), (size_t)self->count, sizeof *self->mirrors);
    return self->mirrors ? GRUE_OK : GRUE_ERROR_MEMORY;
}

static const gr_column held_columns[] = {
    GR_COLUMN(held, variable, GR_KEY, "values"),
    GR_COLUMN(held, group, GR_NAME, "groups"),
    GR_COLUMN(held, value, GR_VALUE),
};
static const gr_table_def tables[] = {
    GR_TABLE(variables, values, GR_LISTS, held, held_columns),
    GR_TABLE(variables, shared_values, GR_ROWS, held, held_columns),
};

const gr_module gr_variables_module = {
    .size = sizeof(variables),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .bind = bind,
    .release = release,
    .removed = removed,
    .check = gr_check_variables,
    .mend = gr_mend_variables,
};
