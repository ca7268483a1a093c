/* An entry holds what it was worth when it last changed, and its decay is worked out on reading, so
 * a table costs nothing between blows. */
#include "mind/threat.h"

#include "mind/modules.h"
#include "mind/skills.h"
#include "state/audit.h"

#define MOST_THREAT 1e15

typedef struct threat_def {
    grue_time half_life;
    double margin;
} threat_def;

typedef struct entry {
    grue_actor who;
    double amount;
    grue_time changed;
    grue_time forced_until; /* by a taunt */
} entry;

typedef struct threats {
    gr_table threats;
    const threat_def *defs;
} threats;

static threats *threats_of(const grue_world *world) { return world->states[GR_MODULE_THREAT]; }

static const threat_def *def_of(const grue_world *world, uint32_t slot) {
    return &threats_of(world)->defs[world->bodies[slot].creature];
}

/* 0.5 to a power, from square roots alone, which give the same bits everywhere. */
static double halved(double times) {
    if (times >= 62) return 0;
    double share = 1 / (double)(UINT64_C(1) << (int)times);
    double rest = times - floor(times);
    double root = 0.5;
    for (int32_t bit = 0; bit < 24 && rest > 0; bit++) {
        root = sqrt(root);
        rest *= 2;
        if (rest < 1) continue;
        share *= root;
        rest -= 1;
    }
    return share;
}

static double worth(const grue_world *world, uint32_t slot, const entry *row) {
    grue_time half_life = def_of(world, slot)->half_life;
    if (half_life == GRUE_NEVER) return row->amount;
    return row->amount * halved((double)(world->now - row->changed) / (double)half_life);
}

static int32_t index_of(const grue_world *world, uint32_t slot, grue_actor who) {
    int32_t count = 0;
    const entry *rows = gr_list(&threats_of(world)->threats, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (gr_same(rows[i].who, who)) return i;
    return -1;
}

static entry *entry_at(const grue_world *world, uint32_t slot, int32_t index) {
    int32_t count = 0;
    return (entry *)gr_list(&threats_of(world)->threats, slot, &count) + index;
}

double gr_threat_of(const grue_world *world, uint32_t slot, grue_actor who) {
    int32_t index = index_of(world, slot, who);
    return index < 0 ? 0 : worth(world, slot, entry_at(world, slot, index));
}

static bool lives(const grue_world *world, grue_actor who) {
    uint32_t slot = gr_slot(world, who);
    return slot != GR_NOBODY && !(world->bodies[slot].flags & (GR_DEAD | GR_ABSENT));
}

static void drop_least(const grue_world *world, uint32_t slot) {
    int32_t least = 0;
    double lowest = INFINITY;
    for (int32_t i = 0; i < GR_MAX_THREATS; i++) {
        const entry *row = entry_at(world, slot, i);
        double amount = lives(world, row->who) ? worth(world, slot, row) : -1;
        if (amount >= lowest) continue;
        lowest = amount;
        least = i;
    }
    gr_list_remove(&threats_of(world)->threats, slot, least);
}

/* Brought up to date, and made if need be; null if memory ran out. */
static entry *touch(gr_lane *lane, uint32_t slot, grue_actor who) {
    grue_world *world = lane->world;
    gr_table *table = &threats_of(world)->threats;
    int32_t index = index_of(world, slot, who);
    if (index < 0 && gr_list_count(table, slot) >= GR_MAX_THREATS) drop_least(world, slot);
    entry *row = index < 0 ? gr_list_add(table, slot) : entry_at(world, slot, index);
    lane->failed |= !row;
    if (!row) return NULL;
    *row = (entry){who, worth(world, slot, row), world->now, row->forced_until};
    gr_wake(world, slot);
    return row;
}

void gr_add_threat(gr_lane *lane, uint32_t slot, grue_actor who, double amount) {
    entry *row = touch(lane, slot, who);
    if (row) row->amount = gr_clamp(row->amount + amount, 0, MOST_THREAT);
}

static bool counts(const grue_world *world, uint32_t slot, const entry *row) {
    return lives(world, row->who) && !gr_concealed(world, slot, row->who.slot);
}

/* The present target keeps its place until another passes it by the margin. */
static grue_actor top_of(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    const entry *rows = gr_list(&threats_of(world)->threats, slot, &count);
    grue_actor top = {0};
    double highest = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!counts(world, slot, &rows[i])) continue;
        if (rows[i].forced_until > world->now) return rows[i].who;
        double amount = worth(world, slot, &rows[i]);
        bool held = gr_same(rows[i].who, world->own[slot].target);
        if (held) amount *= 1 + def_of(world, slot)->margin;
        if (amount < highest || amount == 0 || (amount == highest && !held)) continue;
        highest = amount;
        top = rows[i].who;
    }
    return top;
}

/* ---- Verbs and facts ---- */

static bool about_another(const gr_context *context, const grue_value *who) {
    uint32_t other = gr_value_slot(context->world, who);
    return context->slot != GR_NOBODY && other != GR_NOBODY && other != context->slot;
}

static grue_result add_threat(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    if (about_another(context, args) && !isnan(args[1].number))
        gr_add_threat(context->lane, context->slot, args->actor, args[1].number);
    return GRUE_SUCCEEDED;
}

static grue_result heed_taunt(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    if (!about_another(context, args)) return GRUE_SUCCEEDED;
    double highest = 1;
    for (int32_t i = 0; i < gr_list_count(&threats_of(world)->threats, context->slot); i++) {
        entry *row = entry_at(world, context->slot, i);
        row->forced_until = 0;
        if (lives(world, row->who)) highest = gr_max(highest, worth(world, context->slot, row));
    }
    entry *row = touch(context->lane, context->slot, args->actor);
    if (!row) return GRUE_FAILED;
    row->amount = highest;
    /* At least for this step, or the margin would keep the old target. */
    row->forced_until = gr_later(world->now + 1, gr_micros(args[1].number));
    return GRUE_SUCCEEDED;
}

static grue_result clear_threat(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return GRUE_SUCCEEDED;
    gr_table *table = &threats_of(context->world)->threats;
    if (args->type != GRUE_VALUE_ACTOR) (void)gr_list_resize(table, context->slot, 0);
    int32_t index = index_of(context->world, context->slot, args->actor);
    if (index >= 0) gr_list_remove(table, context->slot, index);
    return GRUE_SUCCEEDED;
}

static void read_threat(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_context *context = gr_context_of(base);
    if (about_another(context, args))
        out->number = gr_threat_of(context->world, context->slot, args->actor);
}

static void read_top(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    *out = gr_actor_value(context->slot == GR_NOBODY ? (grue_actor){0}
                                                     : top_of(context->world, context->slot));
}

static const grue_verb verbs[] = {
    {"add_threat(who: actor, amount: number)", "Raises or lowers someone in my threat table.",
     add_threat},
    {"heed_taunt(who: actor, lasts: time = 0s)",
     "Lifts someone level with the top of my threat table, and holds them first for a time.",
     heed_taunt},
    {"clear_threat(who: actor = none)", "Drops someone from my threat table, or everyone.",
     clear_threat},
};

static const grue_fact facts[] = {
    {"actor.threat -> number", "What it is worth in my threat table.", read_threat},
    {"top_threat -> actor",
     "Whom my threat table says to fight. All fade alike, so it changes only as they are added to, "
     "or as a taunt ends.",
     read_top, GRUE_FACT_STEADY},
};

/* ---- The module ---- */

static const grue_field def_fields[] = {
    {"half_life", GRUE_FIELD_TIME, offsetof(threat_def, half_life),
     "How long threat takes to fade to half, or `forever`.", "30s", GRUE_UNIT_TIME, 0.001,
     INFINITY},
    {"margin", GRUE_FIELD_NUMBER, offsetof(threat_def, margin),
     "By how much another must pass its target to take its place.", "10%", GRUE_UNIT_SHARE, 0, 100},
};
static const grue_type def_type = {GR_TYPE("threat", threat_def, def_fields)};

static const grue_field creature_fields[] = {
    {"threat", GRUE_FIELD_RECORD, 0, "How its threat table behaves, if its brain keeps one.", "{}",
     .type = &def_type},
};
static const grue_type creature_type = {GR_TYPE("creature", threat_def, creature_fields)};

static grue_status describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "creatures", &creature_type);
    if (!status) status = grue_schema_add_facts(schema, facts, GR_COUNT(facts));
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}

static grue_status bind(grue_world *world) {
    threats_of(world)->defs = grue_pack_part(world->pack, "creatures", &creature_type);
    return GRUE_OK;
}

/* The end of a taunt may change the top, and nothing else would wake the mind for it. */
static void after_think(gr_context *context) {
    int32_t count = 0;
    const entry *rows = gr_list(&threats_of(context->world)->threats, context->slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].forced_until > context->world->now)
            gr_wake_by(gr_think_of(&context->base), rows[i].forced_until);
}

static void audit_tables(gr_audit *audit) {
    const grue_world *world = audit->world;
    GR_EACH_SLOT(world, slot) {
        int32_t count = 0;
        const entry *rows = gr_list(&threats_of(world)->threats, slot, &count);
        for (int32_t i = 0; i < count; i++)
            if (rows[i].changed < 0 || rows[i].changed > world->now || rows[i].amount < 0)
                (void)gr_fault(audit, slot, "its threat table has an impossible entry");
    }
}

static const gr_column columns[] = {
    GR_COLUMN(entry, who, GR_ACTOR),
    GR_COLUMN(entry, amount, GR_F64),
    GR_COLUMN(entry, changed, GR_U64),
    GR_COLUMN(entry, forced_until, GR_U64),
};
static const gr_table_def tables[] = {GR_TABLE(threats, threats, GR_LISTS, entry, columns)};

const gr_module gr_threat_module = {
    .size = sizeof(threats),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .check = audit_tables,
    .after_think = after_think,
};
