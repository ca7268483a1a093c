/* The time of day. Followers of schedules sleep, and are woken here when their hours change. */
#include "director/modules.h"
#include "director/regions.h"
#include "director/schedules_parts.h"
#include "state/audit.h"
#include "state/nearby.h"

/* Worked out from when it was last set, so that no rounding builds up from step to step. */
grue_time gr_time_of_day(const grue_world *world) {
    const gr_day *day = gr_day_of(world);
    grue_time length = day->length >= GRUE_SECOND ? day->length : GRUE_DAY;
    if (length == GRUE_NEVER) return day->time_then;
    double passed = (double)((world->now - day->since) % length) * GRUE_DAY / (double)length;
    return gr_within_day(day->time_then + (grue_time)(passed + 0.5));
}

void gr_set_time_of_day(grue_world *world, grue_time time, bool skip) {
    gr_day *day = gr_day_of(world);
    day->since = world->now;
    day->time_then = gr_within_day(time);
    day->skip_due |= skip;
}

void gr_set_day_length(grue_world *world, grue_time length) {
    gr_set_time_of_day(world, gr_time_of_day(world), false);
    gr_day_of(world)->length = length;
}

/* ---- When the hour changes ---- */

static void find_calm(gr_schedules *self, grue_time time) {
    self->calm_from = 0;
    self->calm_until = GRUE_DAY;
    for (grue_id id = 0; id < self->count; id++)
        for (int32_t i = 0; i < 2 * self->schedules[id].hours.count; i++) {
            const gr_hours *hours = (const gr_hours *)self->schedules[id].hours.items + i / 2;
            grue_time edge = gr_within_day(hours->from + (i % 2 ? hours->lasts : 0));
            if (edge <= time && edge > self->calm_from) self->calm_from = edge;
            if (edge > time && edge < self->calm_until) self->calm_until = edge;
        }
}

/* Whether it has a schedule, and this step takes it into other hours or is a skip. */
static bool is_affected(const grue_world *world, uint32_t slot, grue_time time) {
    grue_id id = world->bodies[slot].flags & GR_EXISTS ? gr_schedule_of(world, slot) : GRUE_NONE;
    if (id == GRUE_NONE) return false;
    const gr_schedule *schedule = &gr_schedules_of(world)->schedules[id];
    const gr_day *day = gr_day_of(world);
    return day->skipping || gr_hours_at(schedule, time) != gr_hours_at(schedule, day->last);
}

/* Every mark is given up before any is taken, so that two can change places. */
static void change_hours(gr_lane *lane, grue_time time) {
    grue_world *world = lane->world;
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (is_affected(world, slot, time)) gr_schedule_vacate(world, slot);
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (!is_affected(world, slot, time)) continue;
        uint32_t away = world->bodies[slot].flags & (GR_ASLEEP | GR_ABSENT);
        if (away == GR_ASLEEP) gr_schedule_warp(lane, slot); /* a sleeper cannot walk there */
        gr_follower *follower = gr_follower_of(world, slot);
        if (away || !follower || !follower->following) continue;
        follower->to_be_placed |= gr_day_of(world)->skipping;
        gr_wake(world, slot);
    }
    gr_nearby_refresh(lane); /* so that this step's senses find those who were moved */
}

static void begin(gr_lane *lane) {
    gr_schedules *self = gr_schedules_of(lane->world);
    gr_day *day = gr_day_of(lane->world);
    grue_time time = gr_time_of_day(lane->world);
    day->skipping = day->skip_due;
    day->skip_due = false;
    bool calm = time >= self->calm_from && time < self->calm_until;
    if (self->count && (day->skipping || !calm)) {
        change_hours(lane, time);
        find_calm(self, time);
    }
    day->last = time;
}

/* ---- Facts and verbs ---- */

static void read_time(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    out->number = gr_seconds(gr_time_of_day(gr_context_of(base)->world));
}

static void read_during(grue_context *base, const grue_value *args, grue_value *out) {
    grue_time from = gr_within_day(gr_micros(args[0].number));
    grue_time to = gr_within_day(gr_micros(args[1].number));
    grue_time time = gr_time_of_day(gr_context_of(base)->world);
    out->number = gr_within_day(time - from) <= gr_within_day(to - from - 1);
}

static void read_schedule(grue_context *base, const grue_value *args, grue_value *out) {
    const grue_world *world = gr_context_of(base)->world;
    uint32_t slot = gr_value_slot(world, args);
    gr_give_name(out, slot == GR_NOBODY ? GRUE_NONE : gr_own_schedule(world, slot));
}

static void commit_time(gr_lane *lane, const gr_deferred *change) {
    gr_set_time_of_day(lane->world, gr_micros(change->amount), change->detail != 0);
}

static grue_result change_time(grue_context *base, double time, bool skip) {
    if (!(time >= 0 && time < 1e9)) return grue_goal_fail(base, "that is not a time of day");
    gr_defer(gr_context_of(base)->lane,
             &(gr_deferred){.commit = commit_time, .amount = time, .detail = skip});
    return GRUE_SUCCEEDED;
}

static grue_result set_time(grue_context *base, grue_value *args) {
    return change_time(base, args->number, false);
}

static grue_result skip_to(grue_context *base, grue_value *args) {
    return change_time(base, args->number, true);
}

static const grue_fact facts[] = {
    {"time_of_day -> time", "The time since midnight.", read_time},
    {"during(from: time, to: time) -> bool",
     "Whether the time of day is in these hours, which may run past midnight.", read_during},
    {"actor.schedule -> schedule", "The schedule that it was given.", read_schedule,
     GRUE_FACT_STEADY},
};

static const grue_verb verbs[] = {
    {"set_time(to: time)", "Sets the time of day. Those whose hour has changed walk.", set_time},
    {"skip_to(time: time)",
     "Sets the time of day, and puts everyone where their schedule has them.", skip_to},
};

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_schedule_fields_describe(schema);
    if (!status) status = gr_schedule_verbs_describe(schema);
    if (!status) status = grue_schema_add_facts(schema, facts, GR_COUNT(facts));
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}

static grue_status bind(grue_world *world) {
    gr_schedules *self = gr_schedules_of(world);
    self->day_def = grue_pack_part(world->pack, "day", &gr_day_type);
    self->schedules = grue_pack_part(world->pack, "schedules", &gr_schedule_type);
    self->of_creatures = grue_pack_part(world->pack, "creatures", &gr_scheduled_type);
    self->of_placements = grue_pack_part(world->pack, "actors", &gr_scheduled_type);
    self->count = grue_pack_count(world->pack, "schedules");
    self->warp = grue_pack_find(world->pack, "outputs", "warp");
    self->calm_from = self->calm_until = 0;
    gr_regions_of(world)->place_by_schedule = gr_schedule_place;
    return GRUE_OK;
}

static void start(gr_lane *lane) {
    const gr_day_def *def = gr_schedules_of(lane->world)->day_def;
    *gr_day_of(lane->world) = (gr_day){.time_then = def->starts,
                                       .length = def->length,
                                       .written = def->length,
                                       .last = def->starts};
}

static void check(gr_audit *audit) {
    const gr_day *day = gr_day_of(audit->world);
    bool sound = day->since >= 0 && day->since <= audit->world->now && day->time_then >= 0 &&
                 day->time_then < GRUE_DAY && day->last >= 0 && day->last < GRUE_DAY;
    if (!sound) (void)gr_fault(audit, GR_NOBODY, "the time of day is out of range");
}

/* A new length runs from the present time of day. One that the game set outlasts other edits. */
static void mend_day(grue_world *world) {
    grue_time length = gr_schedules_of(world)->day_def->length;
    if (gr_day_of(world)->written != length) gr_set_day_length(world, length);
    gr_day_of(world)->written = length;
}

/* The hours may have changed under a sleeping follower. */
static void mend(gr_audit *audit) {
    mend_day(audit->world);
    GR_EACH_SLOT(audit->world, slot) {
        gr_follower *follower = gr_follower_of(audit->world, slot);
        if (!follower) continue;
        gr_wake(audit->world, slot);
        if (!audit->restarted || !audit->restarted[slot]) continue;
        follower->following = false;
        gr_schedule_vacate(audit->world, slot);
    }
}

static const gr_column day_columns[] = {
    GR_COLUMN(gr_day, since, GR_U64),   GR_COLUMN(gr_day, time_then, GR_U64),
    GR_COLUMN(gr_day, length, GR_U64),  GR_COLUMN(gr_day, last, GR_U64),
    GR_COLUMN(gr_day, written, GR_U64), GR_COLUMN(gr_day, skip_due, GR_U8),
    GR_COLUMN(gr_day, skipping, GR_U8),
};
static const gr_column follower_columns[] = {
    GR_COLUMN(gr_follower, mark, GR_U64),
    GR_COLUMN(gr_follower, schedule, GR_KEY, "schedules"),
    GR_COLUMN(gr_follower, following, GR_U8),
    GR_COLUMN(gr_follower, to_be_placed, GR_U8),
};
static const gr_table_def tables[] = {
    GR_TABLE(gr_schedules, day, GR_SINGLE, gr_day, day_columns),
    GR_TABLE(gr_schedules, followers, GR_LISTS, gr_follower, follower_columns),
};

const gr_module gr_schedules_module = {
    .size = sizeof(gr_schedules),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .start = start,
    .begin = begin,
    .after_think = gr_schedule_after_think,
    .check = check,
    .mend = mend,
};
