/* The senses as a module: its tables, each actor's acuity, and the order of the sense phase. */
#include "sense/senses.h"

#include "sense/hearing.h"
#include "state/actors.h"
#include "state/relations.h"

#define MOST_ACUITY 1000

static float evaluate(gr_context *context, const grue_expr *expr, float absent, double most) {
    if (!expr) return absent;
    double value = gr_eval_number(&context->base, expr);
    return value > 0 ? (float)gr_min(value, most) : 0;
}

static void commit_keener(gr_lane *lane, const gr_deferred *change) {
    gr_senses *senses = gr_senses_of(lane->world);
    senses->keenest_state = gr_max(senses->keenest_state, change->amount);
}

void gr_set_keenness(gr_lane *lane, uint32_t slot, const gr_keenness *keenness) {
    gr_table *table = &gr_senses_of(lane->world)->keenness;
    bool usual = keenness->sight == 1 && keenness->hearing == 1 && keenness->smell == 1 &&
                 keenness->around == 0 && keenness->next_sniff <= lane->world->now;
    if (!usual)
        lane->failed |= !gr_list_assign(table, slot, keenness, 1);
    else if (gr_list_count(table, slot) > 0)
        gr_table_wipe(table, slot);
}

void gr_set_acuity(gr_context *context, const gr_acuity_def *acuity) {
    static const gr_acuity_def own = {0};
    if (context->slot == GR_NOBODY) return;
    if (!acuity) acuity = &own;
    gr_keenness keen = gr_keenness_of(context->world, context->slot);
    keen.sight = evaluate(context, acuity->sight, 1, MOST_ACUITY);
    keen.hearing = evaluate(context, acuity->hearing, 1, MOST_ACUITY);
    keen.smell = evaluate(context, acuity->smell, 1, MOST_ACUITY);
    keen.around = evaluate(context, acuity->around, 0, GRUE_MAX_COORDINATE);
    gr_set_keenness(context->lane, context->slot, &keen);
    gr_acuity *row = gr_acuity_of(context->world, context->slot);
    row->detects = acuity->detects && gr_eval_bool(&context->base, acuity->detects);
    row->ignores_fallen = acuity->ignores_fallen;
    if (keen.around > 0) gr_attend(context->world, context->slot);
    if (keen.hearing > gr_senses_of(context->world)->keenest_state)
        gr_defer(context->lane, &(gr_deferred){.commit = commit_keener, .amount = keen.hearing});
}

void gr_switch_sense(grue_world *world, uint32_t slot, grue_sense sense, bool on) {
    gr_acuity *acuity = gr_acuity_of(world, slot);
    unsigned bit = 1U << sense;
    acuity->off = (uint8_t)(on ? acuity->off & ~bit : acuity->off | bit);
}

static void use_senses(gr_lane *lane, uint32_t slot, gr_lookout *lookout, grue_time dt) {
    grue_world *world = lane->world;
    const gr_senses *senses = gr_senses_of(world);
    const gr_senses_def *def = gr_senses_def_of(world, slot);
    gr_notice(lookout, dt);
    if (gr_list_count(&senses->echoes, slot) > 0) gr_hear(lane, slot);
    if (def->smell > 0) gr_sniff(lane, slot);
    if (gr_list_count(&senses->delayed, slot) > 0) gr_deliver_reactions(lane, slot);
    if (!gr_answers_at_once(world)) gr_expire_recalls(world, slot);
}

void gr_sense_actor(gr_lane *lane, uint32_t slot, grue_time dt) {
    gr_lookout lookout;
    gr_begin_lookout(&lookout, lane, slot);
    use_senses(lane, slot, &lookout, dt);
}

static bool is_idle(const grue_world *world, uint32_t slot) {
    const gr_senses *senses = gr_senses_of(world);
    return gr_has_nothing_to_notice(world, slot) && gr_senses_def_of(world, slot)->smell == 0 &&
           gr_answers_at_once(world) && gr_list_count(&senses->echoes, slot) == 0 &&
           gr_list_count(&senses->delayed, slot) == 0;
}

static void send_for(const grue_world *world, uint32_t slot) {
    int32_t count;
    const gr_belief *beliefs = gr_list(&gr_senses_of(world)->beliefs, slot, &count);
    for (int32_t i = 0; i < count; i++) GR_PREFETCH(&beliefs[i]);
    GR_PREFETCH(&world->actors[slot].master);
    GR_PREFETCH(&world->actors[slot].group);
}

static int32_t list_attentive(const gr_lane *lane, uint32_t slots[GR_LANE_SLOTS]) {
    const grue_world *world = lane->world;
    gr_roll *attentive = &gr_senses_of(world)->attentive;
    int32_t count = 0;
    GR_EACH_ON_ROLL(attentive, lane, slot) {
        if (!(world->bodies[slot].flags & GR_EXISTS) || is_idle(world, slot))
            gr_roll_drop(attentive, slot);
        else if (gr_awake(&world->bodies[slot]))
            slots[count++] = slot;
    }
    return count;
}

static void sense(gr_lane *lane) {
    enum { BEGUN = 2, SENT_FOR = 1, RING = 4 }; /* actors ahead */
    uint32_t slots[GR_LANE_SLOTS];
    gr_lookout ring[RING];
    gr_deliver_sounds(lane);
    int32_t count = list_attentive(lane, slots);
    for (int32_t i = -BEGUN; i < count; i++) {
        if (i + BEGUN < count) {
            send_for(lane->world, slots[i + BEGUN]);
            gr_begin_lookout(&ring[(i + BEGUN) % RING], lane, slots[i + BEGUN]);
        }
        if (i + SENT_FOR >= 0 && i + SENT_FOR < count)
            gr_send_for_sights(&ring[(i + SENT_FOR) % RING]);
        if (i < 0) continue;
        gr_feed_on(&lane->feed);
        use_senses(lane, slots[i], &ring[i % RING], lane->world->dt);
    }
}

static void begin(gr_lane *lane) {
    gr_roll_cover(&gr_senses_of(lane->world)->attentive, lane);
    gr_spread_sounds(lane);
}

/* A mind knows for free who is attacking it. An ally's stray blow is no attack. */
static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    const grue_world *world = lane->world;
    if (event->event != GRUE_EVENT_DAMAGED) return;
    uint32_t attacker = gr_slot(world, event->source);
    if (attacker == GR_NOBODY || gr_allied(world, slot, attacker)) return;
    if (world->bodies[attacker].flags & (GR_DEAD | GR_ABSENT)) return;
    gr_learn(lane, slot, event->source, world->bodies[attacker].position, GR_BY_TOUCH,
             (grue_actor){0});
}

static void added(gr_lane *lane, uint32_t slot) { gr_attend(lane->world, slot); }

static grue_status bind(grue_world *world) {
    gr_senses *senses = gr_senses_of(world);
    const gr_sections *sections = &world->sections;
    senses->defs = grue_pack_part(world->pack, "creatures", &gr_senses_type);
    senses->keenest_ear = 0;
    senses->scented = false;
    senses->attentive.words.count = 0;
    for (const gr_senses_def *def = senses->defs; def < senses->defs + sections->creature_count;
         def++) {
        senses->keenest_ear = gr_max(senses->keenest_ear, def->hearing);
        senses->scented |= def->scent > 0;
    }
    for (grue_id id = 0; id < sections->effect_count; id++)
        senses->keenest_ear *= gr_max(1, sections->effects[id].hearing);
    senses->keenest_state = 1;
    for (uint32_t slot = 0; slot < world->slots; slot++)
        senses->keenest_state = gr_max(senses->keenest_state, gr_keenness_of(world, slot).hearing);
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_free_spreading(world);
    gr_array_free(gr_allocator(world), &gr_senses_of(world)->attentive.words);
}

static const gr_column acuity_columns[] = {GR_COLUMN(gr_acuity, detects, GR_U8),
                                           GR_COLUMN(gr_acuity, off, GR_U8),
                                           GR_COLUMN(gr_acuity, ignores_fallen, GR_U8)};
static const gr_column keenness_columns[] = {
    GR_COLUMN(gr_keenness, next_sniff, GR_U64), GR_COLUMN(gr_keenness, sight, GR_F32),
    GR_COLUMN(gr_keenness, hearing, GR_F32), GR_COLUMN(gr_keenness, smell, GR_F32),
    GR_COLUMN(gr_keenness, around, GR_F32)};
static const gr_column belief_columns[] = {
    GR_COLUMN(gr_belief, who, GR_ACTOR),     GR_COLUMN(gr_belief, teller, GR_ACTOR),
    GR_COLUMN(gr_belief, sensed, GR_U64),    GR_COLUMN(gr_belief, position, GR_VEC3),
    GR_COLUMN(gr_belief, facing, GR_F32),    GR_COLUMN(gr_belief, health, GR_F32),
    GR_COLUMN(gr_belief, awareness, GR_F32), GR_COLUMN(gr_belief, sense, GR_U8),
    GR_COLUMN(gr_belief, flags, GR_U8)};
static const gr_column echo_columns[] = {
    GR_SOUND_COLUMNS(gr_echo, sound), GR_COLUMN(gr_echo, due, GR_U64),
    GR_COLUMN(gr_echo, reach, GR_F32), GR_COLUMN(gr_echo, distance, GR_F32),
    GR_COLUMN(gr_echo, measured, GR_U8)};
static const gr_column delayed_columns[] = {GR_COLUMN(gr_delayed, due, GR_U64),
                                            GR_EVENT_COLUMNS(gr_delayed, event)};
static const gr_column find_columns[] = {GR_COLUMN(gr_find, who, GR_ACTOR),
                                         GR_COLUMN(gr_find, fall, GR_U32)};
static const gr_column recall_columns[] = {
    GR_COLUMN(gr_recall, key, GR_U64),   GR_COLUMN(gr_recall, began, GR_U64),
    GR_COLUMN(gr_recall, used, GR_U64),  GR_COLUMN(gr_recall, value, GR_F32),
    GR_COLUMN(gr_recall, status, GR_U8), GR_COLUMN(gr_recall, kept, GR_U8)};

static const gr_table_def tables[] = {
    GR_TABLE(gr_senses, acuity, GR_PER_ACTOR, gr_acuity, acuity_columns),
    GR_TABLE(gr_senses, keenness, GR_LISTS, gr_keenness, keenness_columns),
    GR_TABLE(gr_senses, beliefs, GR_LISTS, gr_belief, belief_columns),
    GR_TABLE(gr_senses, echoes, GR_LISTS, gr_echo, echo_columns),
    GR_TABLE(gr_senses, delayed, GR_LISTS, gr_delayed, delayed_columns),
    GR_TABLE(gr_senses, finds, GR_LISTS, gr_find, find_columns),
    GR_TABLE(gr_senses, recalls, GR_LISTS, gr_recall, recall_columns),
};

const gr_module gr_senses_module = {
    .size = sizeof(gr_senses),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = gr_describe_senses,
    .bind = bind,
    .release = release,
    .added = added,
    .observe = observe,
    .begin = begin,
    .sense = sense,
    .settle = gr_deliver_all_sounds,
};
