/* Barks. A voice watches a mind from outside, so it suits any brain. Events cue its pools while the
 * mind thinks; after the commit, each actor in id order speaks from its first cued pool that it
 * may. A voice has its own random stream and never wakes a mind, so it changes no decision. */
#include "mind/barks.h"

#include "mind/modules.h"
#include "mind/think.h"
#include "state/audit.h"
#include "state/nearby.h"

#define SCRIPTED_LINE (2 * GRUE_SECOND) /* how long a line from the verb `bark` holds the floor */

typedef struct speaker {
    uint64_t draws;
    grue_time busy_until;
    grue_time due; /* none of its pools needs looking at before this */
    grue_id state; /* as last seen */
} speaker;

/* What one actor, or all who share a voice, remember of a pool. */
typedef struct usage {
    grue_time ready, next; /* the end of the cooldown; the next turn of `every`, or 0 */
    grue_id site, last;
    bool cued;
} usage;

typedef struct barks {
    gr_table speakers, pool_usage, shared_usage;
    const gr_voice *voices;
    const gr_speaker_def *of_creatures, *of_placements;
    const gr_speech_def *speech;
    int32_t voice_count;
    int32_t first_intent; /* of the step in progress */
} barks;

static barks *barks_of(const grue_world *world) { return world->states[GR_MODULE_BARKS]; }

static gr_speaker_def def_of(const grue_world *world, uint32_t slot) {
    const barks *self = barks_of(world);
    gr_speaker_def def = self->of_creatures[world->bodies[slot].creature];
    grue_id placement = world->actors[slot].placement;
    if (placement == GRUE_NONE) return def;
    const gr_speaker_def *own = &self->of_placements[placement];
    if (own->voice != GRUE_NONE) def.voice = own->voice;
    if (own->speaks != GR_SPEAKS_AS_CREATURE) def.speaks = own->speaks;
    return def;
}

static grue_list pools_of(const grue_world *world, uint32_t slot) {
    const barks *self = barks_of(world);
    grue_id voice = self->voice_count ? def_of(world, slot).voice : GRUE_NONE;
    return voice == GRUE_NONE ? (grue_list){0} : self->voices[voice].pools;
}

static speaker *find_speaker(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    return gr_list(&barks_of(world)->speakers, slot, &count);
}

/* These three add the row if it is missing, and give null if memory ran out. */
static speaker *speaker_of(gr_lane *lane, uint32_t slot) {
    speaker *row = find_speaker(lane->world, slot);
    if (row) return row;
    row = gr_list_add(&barks_of(lane->world)->speakers, slot);
    /* Counting from the time keeps an actor that is reset from saying it all again. */
    if (row) *row = (speaker){.draws = (uint64_t)lane->world->now, .state = GRUE_NONE};
    lane->failed |= !row;
    return row;
}

static usage *find_usage(usage *rows, int32_t count, const gr_pool *pool) {
    for (int32_t i = 0; i < count; i++)
        if (rows[i].site == pool->site) return &rows[i];
    return NULL;
}

static usage *new_usage(gr_lane *lane, usage *row, const gr_pool *pool) {
    if (row) *row = (usage){.site = pool->site, .last = GRUE_NONE};
    lane->failed |= !row;
    return row;
}

static usage *own_usage(gr_lane *lane, uint32_t slot, const gr_pool *pool, bool add) {
    gr_table *table = &barks_of(lane->world)->pool_usage;
    int32_t count = 0;
    usage *rows = gr_list(table, slot, &count);
    usage *row = rows ? find_usage(rows, count, pool) : NULL;
    return row || !add ? row : new_usage(lane, gr_list_add(table, slot), pool);
}

static usage *shared_usage(gr_lane *lane, const gr_pool *pool) {
    gr_table *table = &barks_of(lane->world)->shared_usage;
    usage *row = find_usage(table->rows.items, table->rows.count, pool);
    return row ? row : new_usage(lane, gr_rows_add(table), pool);
}

static grue_random stream_of(const grue_world *world, uint32_t slot, const speaker *row) {
    return (grue_random){grue_hash_bytes(world->own[slot].random.key, "voice", 5), row->draws};
}

/* ---- Cues ---- */

static bool applies_in(const gr_pool *pool, grue_id state) {
    return !pool->states.count || grue_list_holds(&pool->states, state);
}

/* The dead and the disabled cry out only as they fall. */
static bool has_breath(const gr_body *body, grue_id event) {
    if (body->flags & GR_SILENCED) return false;
    if (body->flags & GR_DEAD) return event == GRUE_EVENT_DIED;
    return !(body->flags & GR_DISABLED) || event == GRUE_EVENT_DISABLED;
}

static void cue(gr_context *context, const gr_pool *pool) {
    speaker *row = speaker_of(context->lane, context->slot);
    if (!row) return;
    grue_random *usual = context->base.random;
    grue_random own = stream_of(context->world, context->slot, row);
    context->base.random = &own;
    bool passes = gr_eval_bool(&context->base, pool->when) &&
                  (pool->chance >= 1 || grue_random_unit(&own) < pool->chance);
    context->base.random = usual;
    row->draws = own.counter;
    usage *used = passes ? own_usage(context->lane, context->slot, pool, true) : NULL;
    if (!used) return;
    used->cued = true;
    row->due = 0;
}

static void on_event(gr_context *context, const grue_event *event) {
    const grue_world *world = context->world;
    grue_list pools = pools_of(world, context->slot);
    for (int32_t i = 0; i < pools.count; i++) {
        const gr_pool *pool = (const gr_pool *)pools.items + i;
        if (grue_list_holds(&pool->events, event->event) &&
            applies_in(pool, gr_mind_of(world, context->slot)->state) &&
            has_breath(&world->bodies[context->slot], event->event))
            cue(context, pool);
    }
}

/* Whether the turn of a pool with `every` has come. Its wait starts when it comes to apply. */
static bool comes_round(gr_lane *lane, uint32_t slot, const gr_pool *pool, bool applies) {
    const grue_world *world = lane->world;
    usage *used = own_usage(lane, slot, pool, applies);
    if (used && !applies) used->next = 0;
    if (!used || !applies || used->next > world->now) return false;
    bool due = used->next != 0;
    speaker *row = find_speaker(world, slot);
    grue_random own = stream_of(world, slot, row);
    grue_time wait = gr_micros(grue_random_roll(&own, pool->every));
    used->next = gr_later(world->now, wait ? wait : 1);
    row->draws = own.counter;
    return due;
}

/* Cues a pool that has no event, by the state that the actor has come to or by its `every`. */
static void cue_by_state(gr_lane *lane, uint32_t slot, const gr_pool *pool, bool entered) {
    const grue_world *world = lane->world;
    const gr_body *body = &world->bodies[slot];
    bool applies = applies_in(pool, world->actors[slot].state);
    bool repeats = pool->every.high > 0;
    if (repeats ? !comes_round(lane, slot, pool, applies) : !(entered && applies)) return;
    grue_id fall = body->flags & GR_DEAD ? GRUE_EVENT_DIED : GRUE_EVENT_DISABLED;
    if (!has_breath(body, repeats ? GRUE_NONE : fall)) return;
    gr_think think;
    gr_think_init(&think, lane, slot);
    cue(&think.context, pool);
}

/* ---- Speaking ---- */

static bool floor_is_free(const grue_world *world, uint32_t slot) {
    const gr_speech_def *speech = barks_of(world)->speech;
    if (find_speaker(world, slot)->busy_until > world->now) return false;
    if (speech->at_once == 0) return true;
    int32_t speaking = 0;
    gr_nearby walk =
        gr_nearby_from(world, world->bodies[slot].position, speech->within, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        const speaker *row = find_speaker(world, other);
        if (row && row->busy_until > world->now && ++speaking == speech->at_once) return false;
    }
    return true;
}

/* By weight, among the lines that are neither of two; GRUE_NONE if that leaves none. */
static grue_id draw(grue_list lines, double roll, grue_id avoid, grue_id also) {
    const gr_line *items = lines.items;
    double total = 0;
    for (int32_t i = 0; i < lines.count; i++)
        if (items[i].line != avoid && items[i].line != also) total += items[i].weight;
    double left = roll * total;
    grue_id drawn = GRUE_NONE;
    for (int32_t i = 0; i < lines.count && left >= 0; i++) {
        if (items[i].line == avoid || items[i].line == also) continue;
        drawn = items[i].line;
        left -= items[i].weight;
    }
    return drawn;
}

static bool speak(gr_lane *lane, uint32_t slot, const gr_pool *pool, usage *used) {
    const grue_world *world = lane->world;
    bool moody = def_of(world, slot).speaks == GR_SPEAKS_MOOD || !pool->lines.count;
    grue_list lines = moody ? pool->moods : pool->lines;
    if (!lines.count || used->ready > world->now) return false;
    usage *shared = shared_usage(lane, pool);
    if (!shared || shared->ready > world->now) return false;
    if (!pool->urgent && !floor_is_free(world, slot)) return false;
    speaker *row = find_speaker(world, slot);
    grue_random own = stream_of(world, slot, row);
    double roll = grue_random_unit(&own);
    grue_id line = draw(lines, roll, used->last, shared->last);
    if (line == GRUE_NONE) line = draw(lines, roll, used->last, GRUE_NONE);
    if (line == GRUE_NONE) line = used->last;
    row->draws = own.counter;
    row->busy_until = gr_later(world->now, pool->lasts);
    used->last = shared->last = line;
    used->ready = gr_later(world->now, pool->cooldown);
    shared->ready = gr_later(world->now, pool->shared_cooldown);
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_BARK, slot);
    if (intent) intent->name = line;
    if (intent) intent->duration = pool->lasts;
    gr_trace_name(lane, gr_trace(lane, GRUE_TRACE_EVENTS, slot, "bark", NULL), "line", "lines",
                  line);
    return true;
}

static void attend(gr_lane *lane, uint32_t slot, grue_list pools) {
    const grue_world *world = lane->world;
    speaker *row = speaker_of(lane, slot);
    grue_id state = world->actors[slot].state;
    if (!row || (row->state == state && row->due > world->now)) return;
    bool entered = row->state != state && row->state != GRUE_NONE;
    bool spoken = false;
    grue_time due = GRUE_NEVER;
    for (int32_t i = 0; i < pools.count; i++) {
        const gr_pool *pool = (const gr_pool *)pools.items + i;
        if (!pool->events.count) cue_by_state(lane, slot, pool, entered);
        usage *used = own_usage(lane, slot, pool, false);
        if (!used) continue;
        if (used->cued && !spoken) spoken = speak(lane, slot, pool, used);
        used->cued = false;
        if (used->next && used->next < due) due = used->next;
    }
    row->state = state;
    row->due = due;
}

static void begin(gr_lane *lane) { barks_of(lane->world)->first_intent = lane->intents.count; }

/* Lines that steps asked for outright are always spoken, and pools do not talk over them. */
static void yield_to_scripted_lines(gr_lane *lane) {
    for (int32_t i = barks_of(lane->world)->first_intent; i < lane->intents.count; i++) {
        const grue_intent *intent = GR_AT(&lane->intents, grue_intent, i);
        if (intent->kind != GRUE_INTENT_BARK) continue;
        uint32_t slot = gr_slot(lane->world, intent->actor);
        speaker *row = slot == GR_NOBODY ? NULL : speaker_of(lane, slot);
        if (row) row->busy_until = lane->world->now + SCRIPTED_LINE;
    }
}

static void settle(gr_lane *lane) {
    const grue_world *world = lane->world;
    if (!barks_of(world)->voice_count) return;
    gr_nearby_refresh(lane);
    yield_to_scripted_lines(lane);
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (!gr_awake(&world->bodies[slot])) continue;
        grue_list pools = pools_of(world, slot);
        if (pools.count) attend(lane, slot, pools);
    }
}

/* ---- The module ---- */

static void await_events(const grue_world *world, const gr_voice *voice) {
    for (int32_t i = 0; i < voice->pools.count; i++)
        gr_await(world, gr_event_bits(((const gr_pool *)voice->pools.items)[i].events));
}

static grue_status bind(grue_world *world) {
    barks *self = barks_of(world);
    self->voices = grue_pack_part(world->pack, "voices", &gr_voice_type);
    self->of_creatures = grue_pack_part(world->pack, "creatures", &gr_speaker_type);
    self->of_placements = grue_pack_part(world->pack, "actors", &gr_speaker_type);
    self->speech = grue_pack_part(world->pack, "speech", &gr_speech_type);
    self->voice_count = grue_pack_count(world->pack, "voices");
    for (grue_id id = 0; id < self->voice_count; id++) await_events(world, &self->voices[id]);
    return GRUE_OK;
}

/* New content may have pools whose `every` has yet to start. */
static void mend(gr_audit *audit) {
    GR_EACH_SLOT(audit->world, slot) {
        speaker *row = find_speaker(audit->world, slot);
        if (row) row->due = 0;
    }
}

static const gr_column speaker_columns[] = {
    GR_COLUMN(speaker, draws, GR_U64),
    GR_COLUMN(speaker, busy_until, GR_U64),
    GR_COLUMN(speaker, due, GR_U64),
    GR_COLUMN(speaker, state, GR_NAME, "states"),
};
static const gr_column usage_columns[] = {
    GR_COLUMN(usage, ready, GR_U64),         GR_COLUMN(usage, next, GR_U64),
    GR_COLUMN(usage, site, GR_KEY, "sites"), GR_COLUMN(usage, last, GR_NAME, "lines"),
    GR_COLUMN(usage, cued, GR_U8),
};
static const gr_table_def tables[] = {
    GR_TABLE(barks, speakers, GR_LISTS, speaker, speaker_columns),
    GR_TABLE(barks, pool_usage, GR_LISTS, usage, usage_columns),
    GR_TABLE(barks, shared_usage, GR_ROWS, usage, usage_columns),
};

const gr_module gr_barks_module = {
    .size = sizeof(barks),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = gr_barks_describe,
    .bind = bind,
    .begin = begin,
    .settle = settle,
    .on_event = on_event,
    .mend = mend,
};
