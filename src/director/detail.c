/* Level of detail. Every actor has a beat, once each `every`, at a phase set by its slot. On it its
 * tier is worked out again, and one that is far away gets its turn to sense and think. */
#include "director/detail.h"

#include "director/modules.h"
#include "mind/orders.h"
#include "sense/senses.h"
#include "state/audit.h"
#include "state/relations.h"
#include "state/workers.h"

enum { PHASES = 64, PHASE_STRIDE = 27 };

typedef struct gr_detail_def {
    double near, far, asleep;
    grue_time every, stirred;
    bool enabled;
} gr_detail_def;

typedef enum tier { UNREVIEWED, CLOSE, PEACEFUL, SLOW, SLEEPING } tier;

typedef struct detail {
    uint16_t flags; /* those that it has put on the body, so that a step need not visit that */
    uint8_t tier;
    bool stirred; /* it has a row of `stirrings` */
} detail;

#define DETAIL_FLAGS (GR_REMOTE | GR_DORMANT | GR_ASLEEP)

static detail *detail_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_detail_of(world)->details, detail, slot);
}

void gr_review_soon(const grue_world *world, uint32_t slot) {
    detail_of(world, slot)->tier = UNREVIEWED;
}

static void set_flags(grue_world *world, uint32_t slot, uint32_t flags) {
    detail *row = detail_of(world, slot);
    if (row->flags == flags) return;
    row->flags = (uint16_t)flags;
    world->bodies[slot].flags = (world->bodies[slot].flags & ~(uint32_t)DETAIL_FLAGS) | flags;
}

/* ---- Tiers ---- */

float gr_detail_reach(const grue_world *world) {
    const gr_detail_def *def = gr_detail_of(world)->def;
    return def->enabled ? (float)(def->far * GR_LEEWAY) + 1 : 0;
}

/* Exact enough to tell which of the three limits it is beyond. */
static float distance_for(const grue_world *world, grue_vec3 at, const double limits[3]) {
    float distance = gr_player_close_by(world, at);
    if (distance >= 0 && distance <= limits[2]) return distance;
    float enough = (float)limits[distance < 0 ? 0 : 2] * 0.99F;
    return gr_player_distance_between(world, at, enough, (float)limits[2] * 1.01F + 1);
}

static tier tier_at(const grue_world *world, uint32_t slot, tier last) {
    const gr_detail_def *def = gr_detail_of(world)->def;
    const gr_body *body = &world->bodies[slot];
    if (body->flags & GR_PLAYER) return CLOSE;
    double limits[] = {def->near, def->far, def->asleep};
    for (int32_t i = 0; last != UNREVIEWED && i < GR_COUNT(limits); i++)
        if ((int32_t)last <= CLOSE + i) limits[i] *= GR_LEEWAY;
    float distance = distance_for(world, body->position, limits);
    int32_t passed = 0;
    while (passed < GR_COUNT(limits) && distance > limits[passed]) passed++;
    /* An action is seen through, or the game would be left playing it. */
    if (CLOSE + passed == SLEEPING && world->actors[slot].action != GRUE_NONE) return SLOW;
    return (tier)(CLOSE + passed);
}

static bool under_truce(const grue_world *world, uint32_t slot, grue_actor who) {
    uint32_t other = gr_slot(world, who);
    if (other == GR_NOBODY) return false;
    uint32_t either = world->bodies[slot].flags | world->bodies[other].flags;
    return (either & (GR_REMOTE | GR_PLAYER)) == GR_REMOTE && !gr_allied(world, slot, other);
}

static void give_up(gr_lane *lane, uint32_t slot, grue_actor who) {
    grue_event gone = gr_event(GRUE_EVENT_GONE);
    gone.source = who;
    gone.at = lane->world->bodies[who.slot].position;
    gr_forget(lane, slot, who);
    gr_post(lane, slot, &gone);
}

static bool drop_target(gr_lane *lane, uint32_t slot) {
    gr_own *own = &lane->world->own[slot];
    if (!under_truce(lane->world, slot, own->target) || gr_has_order(lane->world, slot))
        return false;
    give_up(lane, slot, own->target);
    own->target = (grue_actor){0};
    return true;
}

/* A blow that was already on its way must not start the fight again. */
static void on_think(gr_context *context) {
    if (!gr_detail_of(context->world)->at_rest) (void)drop_target(context->lane, context->slot);
}

/* Its enemies are forgotten, so that it spots them afresh when a player comes. */
static void keep_truce(gr_lane *lane, const gr_deferred *change) {
    grue_world *world = lane->world;
    uint32_t slot = change->self.slot;
    if (world->bodies[slot].flags & GR_DEAD || gr_has_order(world, slot)) return;
    if (drop_target(lane, slot)) world->actors[slot].target = (grue_actor){0};
    int32_t count = 0;
    (void)gr_beliefs(world, slot, &count);
    for (int32_t i = count - 1; i >= 0; i--) {
        grue_actor who = gr_beliefs(world, slot, &count)[i].who;
        if (under_truce(world, slot, who)) give_up(lane, slot, who);
    }
}

/* The truce waits for the commit, when everyone's tier is known. */
static void review(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    detail *row = detail_of(world, slot);
    if ((world->bodies[slot].flags & (GR_EXISTS | GR_ABSENT)) != GR_EXISTS) {
        if (world->bodies[slot].flags & GR_EXISTS && row->tier == UNREVIEWED) row->tier = CLOSE;
        return;
    }
    row->tier = (uint8_t)tier_at(world, slot, (tier)row->tier);
    if (row->tier != CLOSE && row->flags & GR_ASLEEP) return;
    int32_t count = 0;
    if (gr_beliefs(world, slot, &count) || world->own[slot].target.generation)
        gr_defer(lane, &(gr_deferred){.commit = keep_truce, .self = gr_handle(world, slot)});
}

/* ---- Each step ---- */

/* A bit for each phase whose beat falls in this step. */
static uint64_t beats(const grue_world *world) {
    grue_time every = gr_detail_of(world)->def->every;
    uint64_t due = 0;
    for (int64_t i = 0; i < PHASES; i++) {
        grue_time shifted = world->now + every * (i * PHASE_STRIDE % PHASES) / PHASES;
        if (shifted % every < world->dt) due |= UINT64_C(1) << i;
    }
    return due;
}

static bool on_beat(const grue_world *world, uint32_t slot) {
    return gr_detail_of(world)->beats >> slot % PHASES & 1;
}

static grue_time *next_calm(const grue_world *world, uint32_t slot) {
    return GR_AT(&gr_detail_of(world)->calms, grue_time, slot / GR_LANE_SLOTS);
}

/* One always gets the step after it was stirred, however long that is. */
static void calm_down(const gr_lane *lane) {
    const grue_world *world = lane->world;
    gr_table *stirrings = &gr_detail_of(world)->stirrings;
    grue_time *next = next_calm(world, lane->first), began = world->now - world->dt;
    if (*next > 0 && *next >= began) return;
    *next = GRUE_NEVER;
    for (uint32_t slot = lane->first; slot < lane->end; slot++) {
        if (!detail_of(world, slot)->stirred) continue;
        int32_t count = 0;
        const grue_time *until = gr_list(stirrings, slot, &count);
        if (until && *until >= began) {
            if (*until < *next) *next = *until;
            continue;
        }
        gr_table_wipe(stirrings, slot);
        detail_of(world, slot)->stirred = false;
    }
}

/* Unless it is stirred or has an order. No branch depends on the row, as none could be predicted.
 */
static uint32_t usual_flags(const detail *row, bool has_turn) {
    static const uint16_t by_tier[][2] = {[PEACEFUL] = {GR_REMOTE, GR_REMOTE},
                                          [SLOW] = {GR_REMOTE | GR_DORMANT, GR_REMOTE},
                                          [SLEEPING] = {DETAIL_FLAGS, DETAIL_FLAGS}};
    return by_tier[row->tier][has_turn];
}

static void switch_off(grue_world *world) {
    gr_detail *self = gr_detail_of(world);
    for (uint32_t slot = 0; !self->at_rest && slot < world->slots; slot++) {
        set_flags(world, slot, 0);
        gr_table_wipe(&self->details, slot);
        gr_table_wipe(&self->stirrings, slot);
    }
    self->at_rest = true;
}

static void update_flags(gr_lane *lane) {
    grue_world *world = lane->world;
    struct {
        uint32_t slot, flags;
    } changes[GR_LANE_SLOTS];
    int32_t count = 0;
    const detail *rows = detail_of(world, 0);
    const gr_own *own = world->own;
    uint64_t beats = gr_detail_of(world)->beats, now = (uint64_t)world->now;
    bool ordered = gr_lane_has_orders(lane);
    for (uint32_t slot = lane->first, end = lane->end; slot < end; slot++) {
        /* A wake of 0 is news or polling, which can wait for the beat. Any other is a timer. */
        bool timed = (uint64_t)own[slot].wake - 1 < now;
        uint32_t flags = usual_flags(&rows[slot], (beats >> slot % PHASES & 1) | timed);
        if (rows[slot].stirred || (ordered && gr_has_order(world, slot))) flags &= GR_REMOTE;
        changes[count].slot = slot;
        changes[count].flags = flags;
        count += flags != rows[slot].flags;
    }
    for (int32_t i = 0; i < count; i++) {
        gr_feed_on(&lane->feed);
        set_flags(world, changes[i].slot, changes[i].flags);
    }
}

/* An actor may change its own body's flags here, as none reads another's. */
static void review_lane(gr_lane *lane) {
    grue_world *world = lane->world;
    uint32_t due[GR_LANE_SLOTS] = {0};
    int32_t count = 0;
    gr_feed_next_lane(lane, GR_REVIEWING);
    gr_send_for_next_lists(lane, &gr_senses_of(world)->beliefs);
    for (uint32_t slot = lane->first, end = lane->end; slot < end; slot++) {
        due[count] = slot;
        count += on_beat(world, slot) | (detail_of(world, slot)->tier == UNREVIEWED);
    }
    for (int32_t i = 0; i < count; i++) {
        gr_feed_on(&lane->feed);
        review(lane, due[i]);
    }
    calm_down(lane);
    update_flags(lane);
}

static void begin(gr_lane *lane) {
    grue_world *world = lane->world;
    gr_detail *self = gr_detail_of(world);
    if (!self->def->enabled || !gr_is_watched(world)) {
        switch_off(world);
        return;
    }
    int32_t lanes = gr_lanes_for((int32_t)world->slots);
    if (lanes > self->calms.count && !gr_array_add(gr_allocator(world), &self->calms,
                                                   sizeof(grue_time), lanes - self->calms.count)) {
        lane->failed = true;
        return;
    }
    self->at_rest = false;
    self->beats = beats(world);
    gr_run_lanes(world, 0, world->slots, review_lane);
}

/* Awareness rises and fades by elapsed time, so a slow mind is owed the steps that it skipped. */
static void sense(gr_lane *lane) {
    const grue_world *world = lane->world;
    const gr_detail *self = gr_detail_of(world);
    if (self->at_rest || self->def->every <= world->dt) return;
    for (uint32_t slot = lane->first; slot < lane->end; slot++) {
        const detail *row = detail_of(world, slot);
        if (!on_beat(world, slot) || row->tier != SLOW || row->stirred) continue;
        int32_t count = 0;
        if (gr_beliefs(world, slot, &count) && gr_awake(&world->bodies[slot]) &&
            !gr_has_order(world, slot))
            gr_sense_actor(lane, slot, self->def->every - world->dt);
    }
}

static void stir(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_detail *self = gr_detail_of(world);
    grue_time until = gr_later(world->now, self->def->stirred);
    if (!gr_list_assign(&self->stirrings, slot, &until, 1)) lane->failed = true;
    detail_of(world, slot)->stirred = true;
    if (slot / GR_LANE_SLOTS < (uint32_t)self->calms.count && until < *next_calm(world, slot))
        *next_calm(world, slot) = until;
    set_flags(world, slot, detail_of(world, slot)->flags & GR_REMOTE);
    self->at_rest = false;
}

/* Minions are stirred too, as they may share their master's fight or death. */
static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    const grue_world *world = lane->world;
    if (!gr_detail_of(world)->def->enabled) return;
    if (event->event != GRUE_EVENT_DAMAGED && event->event != GRUE_EVENT_DIED) return;
    stir(lane, slot);
    for (uint32_t minion = GR_NOBODY; (minion = gr_next_minion(world, slot, minion)) != GR_NOBODY;)
        stir(lane, minion);
}

/* ---- Content ---- */

/* A distance that is left out makes way for those that are given. */
static void check_detail(grue_loader *loader, void *record, const grue_node *node) {
    gr_detail_def *def = record;
    bool has_asleep = grue_node_get(node, "asleep") != NULL;
    bool has_far = grue_node_get(node, "far") != NULL;
    if (!grue_node_get(node, "near"))
        def->near = gr_min(
            def->near, gr_min(has_far ? def->far : INFINITY, has_asleep ? def->asleep : INFINITY));
    if (!has_far) def->far = gr_min(2 * def->near, has_asleep ? def->asleep : INFINITY);
    if (!has_asleep) def->asleep = 2 * def->far;
    if (def->near > def->far || def->near > def->asleep || def->far > def->asleep)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "conflict",
                           "`near`, `far` and `asleep` must be in that order, nearest first");
}

#define AT(member) offsetof(gr_detail_def, member)
static const grue_field detail_fields[] = {
    {"enabled", GRUE_FIELD_BOOL, AT(enabled), "Whether level of detail is on.", "true"},
    {"near", GRUE_FIELD_NUMBER, AT(near),
     "Further than this from every player, creatures do not fight each other.", "40m",
     GRUE_UNIT_DISTANCE, 0, GRUE_MAX_COORDINATE},
    {"far", GRUE_FIELD_NUMBER, AT(far),
     "Beyond this they think only on their beat and their timers; twice `near` if not given.", NULL,
     GRUE_UNIT_DISTANCE, 0, GRUE_MAX_COORDINATE},
    {"asleep", GRUE_FIELD_NUMBER, AT(asleep),
     "Beyond this they stand still and do not think; twice `far` if not given.", NULL,
     GRUE_UNIT_DISTANCE, 0, GRUE_MAX_COORDINATE},
    {"every", GRUE_FIELD_TIME, AT(every), "The time between an actor's beats.", "0.5s",
     GRUE_UNIT_TIME, 0.001, 3600},
    {"stirred", GRUE_FIELD_TIME, AT(stirred), "How long damage or a death keeps one fully awake.",
     "10s", GRUE_UNIT_TIME, 0, 86400},
};
#undef AT
static const grue_type detail_type = {GR_TYPE("detail", gr_detail_def, detail_fields), "enabled",
                                      check_detail};

static const grue_field top_fields[] = {
    {"detail", GRUE_FIELD_RECORD, 0, "Level of detail: simulates less, far from every player.",
     "false", .type = &detail_type},
};
static const grue_type top_type = {GR_TYPE("detail", gr_detail_def, top_fields)};

static void player_distance(grue_context *base, const grue_value *args, grue_value *out) {
    grue_area at = {0};
    out->number = INFINITY;
    if (!grue_context_locate(base, args, &at.from)) return;
    at.to = at.from;
    out->number = gr_player_distance(gr_context_of(base)->world, &at);
}

static grue_status describe(grue_schema *schema) {
    static const grue_fact fact = {
        "place.player_distance -> distance",
        "How far it is from the nearest player, seen or not; infinite if there is none.",
        player_distance};
    grue_status status = grue_schema_add_fields(schema, "", &top_type);
    return status ? status : grue_schema_add_facts(schema, &fact, 1);
}

static grue_status bind(grue_world *world) {
    gr_detail *self = gr_detail_of(world);
    self->def = grue_pack_part(world->pack, "", &top_type);
    self->at_rest = false;
    self->calms.count = 0;
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_array_free(gr_allocator(world), &gr_detail_of(world)->calms);
}

static void check(gr_audit *audit) {
    for (uint32_t slot = 0; slot < audit->world->slots; slot++) {
        const detail *row = detail_of(audit->world, slot);
        if (row->tier > SLEEPING || row->flags & ~DETAIL_FLAGS)
            gr_fault(audit, GR_NOBODY, "a level of detail is impossible");
    }
}

static const gr_column detail_columns[] = {GR_COLUMN(detail, flags, GR_U16),
                                           GR_COLUMN(detail, tier, GR_U8),
                                           GR_COLUMN(detail, stirred, GR_U8)};
static const gr_column stirring_columns[] = {{"until", 0, GR_U64}};
static const gr_table_def tables[] = {
    GR_TABLE(gr_detail, details, GR_PER_ACTOR, detail, detail_columns),
    GR_TABLE(gr_detail, stirrings, GR_LISTS, grue_time, stirring_columns),
};

const gr_module gr_detail_module = {
    .size = sizeof(gr_detail),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .check = check,
    .release = release,
    .observe = observe,
    .begin = begin,
    .sense = sense,
    .on_think = on_think,
};
