/* Only values that have been set are stored, so an actor pays nothing for variables that its brain
 * does not use, and the rest follow the content when it is retuned. */
#include "state/variables.h"

#include "state/audit.h"
#include "state/mirror.h"

enum { BULK = 64 }; /* a write to this many actors earns a stat its place in the mirror */

typedef struct held {
    grue_id variable;
    grue_id group; /* shared values only; GRUE_NONE for the world's */
    grue_value value;
} held;

typedef struct variables {
    gr_mirror mirror;
    gr_table values, shared_values;
    const gr_variable *defs;
    int32_t count;
    /* A cache that chains the shared values of the world, then of each group. Links are a row + 1.
     */
    int32_t *firsts;
    gr_array nexts; /* int32_t for each row */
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

static held *find(const grue_world *world, grue_id variable, uint32_t slot) {
    const variables *self = variables_of(world);
    const gr_variable *def = &self->defs[variable];
    int32_t count = 0;
    if (is_shared(world, def, slot)) {
        for (int32_t link = self->firsts[group_of(world, def, slot) + 1]; link;
             link = *GR_AT(&self->nexts, int32_t, link - 1)) {
            held *row = GR_ROW(&self->shared_values, held, link - 1);
            if (row->variable == variable) return row;
        }
    } else if (slot != GR_NOBODY) {
        held *rows = gr_list(&self->values, slot, &count);
        for (int32_t i = 0; i < count; i++)
            if (rows[i].variable == variable) return &rows[i];
    }
    return NULL;
}

grue_value gr_variable_get(const grue_world *world, grue_id variable, uint32_t slot) {
    const double *cached = gr_mirrored(&variables_of(world)->mirror, variable, slot);
    if (cached && !isnan(*cached))
        return (grue_value){.type = variables_of(world)->defs[variable].type.type,
                            .number = *cached};
    const held *row = find(world, variable, slot);
    if (row) return row->value;
    const gr_variable *def = &variables_of(world)->defs[variable];
    if (slot == GR_NOBODY || def->scope != GR_SCOPE_ACTOR) return def->initial;
    return *gr_initial_value(world->pack, variable, world->bodies[slot].creature,
                             world->actors[slot].placement);
}

static void chain(variables *self, grue_id group) {
    *GR_AT(&self->nexts, int32_t, self->nexts.count++) = self->firsts[group + 1];
    self->firsts[group + 1] = self->nexts.count;
}

static held *add_shared(const grue_world *world, grue_id group) {
    variables *self = variables_of(world);
    bool room =
        gr_array_reserve(gr_allocator(world), &self->nexts, sizeof(int32_t), self->nexts.count + 1);
    held *row = room ? gr_rows_add(&self->shared_values) : NULL;
    if (row) chain(self, group);
    return row;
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
    double *cached = gr_mirrored(&self->mirror, variable, slot);
    if (cached) *cached = NAN;
    if (row && same_value(&row->value, value)) return;
    grue_id group = shared ? group_of(world, def, slot) : GRUE_NONE;
    if (!row) row = shared ? add_shared(world, group) : gr_list_add(&self->values, slot);
    lane->failed |= !row;
    if (row) *row = (held){variable, group, *value};
    if (!shared) gr_stir(world, slot);
}

/* One call's writes of a variable. It tends to have the same `place` in every actor's list. */
typedef struct writing {
    gr_lane *lane;
    grue_id variable;
    int32_t place;
    grue_status first_error;
} writing;

/* Where the actor's row probably is, if the mirror vouches for the handle; it is fetched. */
static inline held *guess_row(const writing *job, const variables *self, grue_actor actor) {
    const double *cached = gr_mirrored(&self->mirror, job->variable, actor.slot);
    if (!cached || isnan(*cached) ||
        GR_AT(&self->mirror.holders, grue_actor, actor.slot)->generation != actor.generation)
        return NULL;
    int32_t count = 0;
    held *rows = gr_list(&self->values, actor.slot, &count);
    if (job->place >= count) return NULL;
    GR_PREFETCH(&rows[job->place]);
    GR_PREFETCH(&job->lane->world->own[actor.slot].wake);
    return &rows[job->place];
}

static grue_status write_slowly(writing *job, grue_actor actor, double number) {
    grue_world *world = job->lane->world;
    variables *self = variables_of(world);
    if (isnan(number)) return GRUE_ERROR_ARGUMENT;
    if (gr_slot(world, actor) == GR_NOBODY) return GRUE_ERROR_STALE;
    grue_value value = {.type = self->defs[job->variable].type.type, .number = number};
    gr_variable_set(job->lane, job->variable, actor.slot, &value);
    const held *row = gr_mirrored(&self->mirror, job->variable, actor.slot)
                          ? find(world, job->variable, actor.slot)
                          : NULL;
    if (!row) return GRUE_OK;
    int32_t count = 0;
    job->place = (int32_t)(row - (const held *)gr_list(&self->values, actor.slot, &count));
    gr_mirror_note(&self->mirror, job->variable, actor, number);
    return GRUE_OK;
}

static void write_batch(writing *job, const grue_actor *actors, const double *numbers,
                        int32_t count) {
    grue_world *world = job->lane->world;
    const variables *self = variables_of(world);
    grue_id variable = job->variable;
    bool truth = self->defs[variable].type.type == GRUE_VALUE_BOOL;
    double *cached = self->mirror.numbers[variable].items;
    uint8_t changed[GR_MIRROR_BATCH];
    held *rows[GR_MIRROR_BATCH];
    int32_t found = gr_mirror_compare(&self->mirror, variable, actors, numbers, count, changed);
    for (int32_t i = 0; i < found; i++) rows[i] = guess_row(job, self, actors[changed[i]]);
    for (int32_t i = 0; i < found; i++) {
        grue_actor actor = actors[changed[i]];
        double number = numbers[changed[i]];
        if (truth && !isnan(number)) number = number != 0;
        if (!rows[i] || rows[i]->variable != variable || isnan(number)) {
            grue_status status = write_slowly(job, actor, number);
            if (!job->first_error) job->first_error = status;
        } else if (cached[actor.slot] != number) {
            rows[i]->value.number = cached[actor.slot] = number;
            gr_stir(world, actor.slot);
        }
    }
}

grue_status gr_variable_write_all(gr_lane *lane, grue_id variable, const grue_actor *actors,
                                  const double *numbers, int32_t count) {
    variables *self = variables_of(lane->world);
    if (count >= BULK && self->defs[variable].stat)
        lane->failed |= !gr_mirror_cover(&self->mirror, gr_allocator(lane->world), variable,
                                         lane->world->slots);
    writing job = {lane, variable};
    for (int32_t done = 0, batch; done < count; done += batch) {
        batch = count - done < GR_MIRROR_BATCH ? count - done : GR_MIRROR_BATCH;
        write_batch(&job, actors + done, numbers + done, batch);
    }
    return job.first_error;
}

void gr_fetch_stats(const grue_world *world, uint32_t slot) {
    const gr_mirror *mirror = &variables_of(world)->mirror;
    for (int32_t i = 0; i < mirror->covered_count; i++)
        GR_PREFETCH(gr_mirrored(mirror, mirror->covered[i], slot));
}

const gr_array *gr_stat_numbers(const grue_world *world) {
    return variables_of(world)->mirror.numbers;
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
    return gr_variable_read(context, variable, context->slot).number;
}

void gr_variable_write(gr_context *context, grue_id variable, uint32_t slot,
                       const grue_value *value, bool add) {
    if (value->type == GRUE_VALUE_NUMBER && isnan(value->number)) return;
    /* The mirror will not know until the commit, so conditions must stop reading it. */
    if (variables_of(context->world)->defs[variable].stat) context->base.stats = NULL;
    gr_defer(context->lane, &(gr_deferred){.commit = commit,
                                           .other = gr_handle(context->world, slot),
                                           .id = variable,
                                           .detail = add,
                                           .value = *value});
}

static void removed(gr_lane *lane, uint32_t slot) {
    gr_mirror_forget(&variables_of(lane->world)->mirror, slot);
}

static void release(grue_world *world) {
    variables *self = variables_of(world);
    gr_mirror_free(&self->mirror, gr_allocator(world));
    gr_free(gr_allocator(world), self->firsts);
    gr_array_free(gr_allocator(world), &self->nexts);
}

static void chain_all(const grue_world *world) {
    variables *self = variables_of(world);
    for (int32_t i = 0; i <= world->sections.group_count; i++) self->firsts[i] = 0;
    for (self->nexts.count = 0; self->nexts.count < self->shared_values.rows.count;)
        chain(self, GR_ROW(&self->shared_values, held, self->nexts.count)->group);
}

static grue_status bind(grue_world *world) {
    variables *self = variables_of(world);
    const grue_allocator *memory = gr_allocator(world);
    release(world);
    self->defs = gr_variables(world->pack, &self->count);
    self->firsts = gr_alloc(memory, (size_t)world->sections.group_count + 1, sizeof(int32_t));
    if (!self->firsts || !gr_mirror_init(&self->mirror, memory, self->count) ||
        !gr_array_reserve(memory, &self->nexts, sizeof(int32_t), self->shared_values.rows.count))
        return GRUE_ERROR_MEMORY;
    chain_all(world);
    return GRUE_OK;
}

static void mend(gr_audit *audit) {
    gr_mend_variables(audit);
    chain_all(audit->world);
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
    .mend = mend,
};
