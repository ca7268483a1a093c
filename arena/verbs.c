/* The verbs and facts that only scripts and expectations may use. */
#include "state.h"

#include "grue/director.h"

/* Each returns null, or why it could not be done. */
typedef const char *deed_fn(grue_arena *arena, const grue_value *args);

typedef struct deed {
    deed_fn *run;
} deed;

static const char absent[] = "it names an actor who is not in the world";
static const char nowhere[] = "it names a place or an actor that is not in the world";
static const char negative[] = "an amount is negative, too large or not a number";

static grue_actor actor_of(const grue_value *value) {
    return value->type == GRUE_VALUE_ACTOR ? value->actor : (grue_actor){0};
}

static gr_body *body_of(const grue_arena *arena, const grue_value *value) {
    return gr_arena_body(arena, actor_of(value));
}

/* An actor who is not there arrives as none, just as an argument that was left out does. So the
 * line as written has to say whether `key` named someone. */
static bool is_missing(const grue_arena *arena, const grue_value *value, const char *key) {
    char name[GRUE_MAX_NAME + 1];
    return !body_of(arena, value) && gr_script_absentee(arena, arena->running, key, name);
}

static grue_id id_of(const grue_value *value) {
    return value->type == GRUE_VALUE_NAME ? value->name : GRUE_NONE;
}

static bool is_amount(const grue_value *value, double most) {
    return value->number >= 0 && value->number <= most;
}

/* ---- Health and effects ---- */

static const char *do_damage(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    if (!body || is_missing(arena, &args[2], "by")) return absent;
    if (!is_amount(&args[1], 1e15)) return negative;
    gr_arena_damage(arena, body, args[1].number,
                    (gr_cause){actor_of(&args[2]), id_of(&args[3]), GRUE_NONE});
    return NULL;
}

static const char *do_heal(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    if (!body) return absent;
    if (!is_amount(&args[1], 1e15)) return negative;
    gr_arena_heal(arena, body, args[1].number, (gr_cause){{0}, GRUE_NONE, GRUE_NONE});
    return NULL;
}

/* Kills those whom the region placed, or those inside it who are not players. Returns how many. */
static int32_t cull(grue_arena *arena, grue_id region, bool placed, double count, grue_actor by) {
    const grue_area *area = grue_pack_region(arena->pack, region);
    int32_t killed = 0;
    grue_actor actor = grue_actor_next(arena->world, (grue_actor){0});
    for (; is_somebody(actor) && killed < count; actor = grue_actor_next(arena->world, actor)) {
        gr_body *body = gr_arena_body(arena, actor);
        if (!is_alive(body)) continue;
        bool chosen =
            placed ? origin_of(arena, body) == region
                   : !(body->flags & GR_BODY_PLAYER) && grue_area_holds(area, body->pose.position);
        if (!chosen) continue;
        gr_arena_kill(arena, body, by);
        killed++;
    }
    return killed;
}

static const char *do_kill(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    grue_id region = id_of(&args[1]);
    grue_actor by = actor_of(&args[3]);
    if (is_missing(arena, &args[3], "by")) return absent;
    if (!body && region == GRUE_NONE) return absent;
    if (!is_amount(&args[2], 1e15)) return negative;
    gr_arena_kill(arena, body, by);
    if (region != GRUE_NONE && cull(arena, region, true, args[2].number, by) == 0)
        cull(arena, region, false, args[2].number, by);
    return NULL;
}

static const char *do_apply(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    if (!body || is_missing(arena, &args[2], "by")) return absent;
    if (id_of(&args[1]) == GRUE_NONE) return "it has no effect to apply";
    gr_arena_apply(arena, body, args[1].name, actor_of(&args[2]));
    return NULL;
}

static const char *do_cure(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    if (!body) return absent;
    if (id_of(&args[1]) == GRUE_NONE)
        gr_arena_cure_all(arena, body, NULL, GRUE_NONE);
    else
        gr_arena_cure(arena, body, args[1].name);
    return NULL;
}

/* ---- Actors ---- */

static const char *do_teleport(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    grue_vec3 to;
    if (!body) return absent;
    if (!gr_arena_locate(arena, &args[1], &to)) return nowhere;
    gr_arena_teleport(arena, body, to);
    return NULL;
}

static const char *do_set_stance(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    if (!body) return absent;
    if (id_of(&args[1]) == GRUE_NONE) return "it has no stance to take";
    gr_arena_set_stance(arena, body, args[1].name);
    if (!gr_record_begin(arena, "stance", body->pose.actor)) return NULL;
    gr_record_name(arena, "stance", "stances", body->stance);
    gr_record_end(arena);
    return NULL;
}

static const char *do_spawn(grue_arena *arena, const grue_value *args) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = id_of(&args[0]);
    const grue_creature *creature = grue_pack_creature(arena->pack, def.creature);
    if (!creature) return "it has no creature to spawn";
    if (!gr_arena_locate(arena, &args[1], &def.position)) return nowhere;
    def.position = gr_arena_free_spot(arena, def.position, (float)creature->radius);
    def.name = grue_pack_name(arena->pack, "newcomers", id_of(&args[2]));
    def.facing = (float)grue_wrap_angle(args[3].number);
    def.player = args[4].number != 0;
    if (def.name && is_somebody(grue_actor_find(arena->world, def.name)))
        return "that name is taken";
    grue_intent spawn = {
        .point = def.position, .angle = def.facing, .amount = creature->hp, .detail = GRUE_NONE};
    grue_status status = gr_arena_note(arena, grue_actor_create(arena->world, &def, &spawn.actor));
    if (status != GRUE_OK) return grue_status_text(status);
    gr_arena_arrive(arena, &spawn);
    if (!gr_record_begin(arena, "spawn", spawn.actor)) return NULL;
    gr_record_name(arena, "creature", "creatures", def.creature);
    gr_record_point(arena, "at", def.position);
    gr_record_end(arena);
    return NULL;
}

static const char *do_remove(grue_arena *arena, const grue_value *args) {
    gr_body *body = body_of(arena, &args[0]);
    if (!body) return absent;
    grue_status status = gr_arena_note(arena, grue_actor_destroy(arena->world, body->pose.actor));
    if (status != GRUE_OK) return grue_status_text(status);
    gr_arena_leave(arena, body);
    if (gr_record_begin(arena, "despawn", body->pose.actor)) gr_record_end(arena);
    return NULL;
}

static const char *do_report(grue_arena *arena, const grue_value *args) {
    const gr_body *body = body_of(arena, &args[0]), *source = body_of(arena, &args[2]);
    if (!body || is_missing(arena, &args[2], "source")) return absent;
    grue_event event;
    grue_event_defaults(&event, sizeof event);
    event.event = id_of(&args[1]);
    event.source = actor_of(&args[2]);
    event.amount = args[3].number;
    event.action = id_of(&args[4]);
    event.at = (source ? source : body)->pose.position;
    if (args[5].type != GRUE_VALUE_NONE && !gr_arena_locate(arena, &args[5], &event.at))
        return nowhere;
    grue_status status =
        gr_arena_note(arena, grue_event_report(arena->world, body->pose.actor, &event));
    return status == GRUE_OK ? NULL : grue_status_text(status);
}

grue_status gr_arena_rest(grue_arena *arena) {
    arena->missiles.count = arena->gases.count = 0;
    gr_arena_write_bodies(arena); /* or a blow in this tick would be told after the rest */
    grue_status status = gr_arena_note(arena, grue_world_rest(arena->world));
    for (int32_t i = 0; i < arena->bodies.count; i++)
        if ((body_at(arena, i)->flags & (GR_BODY_GONE | GR_BODY_PLAYER)) == GR_BODY_PLAYER)
            gr_arena_note(arena, grue_actor_reset(arena->world, body_at(arena, i)->pose.actor));
    return status;
}

static const char *do_rest(grue_arena *arena, const grue_value *args) {
    (void)args;
    if (gr_record_begin(arena, "rest", (grue_actor){0})) gr_record_end(arena);
    (void)gr_arena_rest(arena);
    return NULL;
}

/* ---- The level ---- */

static const char *do_sound(grue_arena *arena, const grue_value *args) {
    grue_vec3 at;
    if (!gr_arena_locate(arena, &args[0], &at)) return nowhere;
    if (is_missing(arena, &args[3], "by")) return absent;
    if (!is_amount(&args[1], 1e5)) return negative;
    gr_arena_sound(arena, at, args[1].number, id_of(&args[2]), actor_of(&args[3]));
    return NULL;
}

static const char *do_cloud(grue_arena *arena, const grue_value *args) {
    grue_vec3 at;
    if (!gr_arena_locate(arena, &args[0], &at)) return nowhere;
    if (!is_amount(&args[1], 1e5) || !is_amount(&args[2], GR_LONGEST)) return negative;
    gr_cloud_rules cloud = {args[1].number, (grue_time)floor(args[2].number * 1e6 + 0.5),
                            args[3].number != 0, id_of(&args[4])};
    if (!cloud.opaque && cloud.applies == GRUE_NONE) return "a cloud needs `opaque` or `applies`";
    gr_arena_cloud(arena, &cloud, at, (grue_actor){0});
    return NULL;
}

static const char *do_door(grue_arena *arena, const grue_value *args) {
    grue_vec3 at;
    if (!gr_arena_locate(arena, &args[0], &at)) return nowhere;
    grue_status status = gr_arena_door(arena, (grue_actor){0}, at, args[1].number != 0);
    return status == GRUE_ERROR_ARGUMENT ? "there is no door there" : NULL;
}

static const char *do_terrain(grue_arena *arena, const grue_value *args) {
    grue_vec3 from, to;
    if (!gr_arena_locate(arena, &args[0], &from)) return nowhere;
    if (!gr_arena_locate(arena, &args[args[3].type == GRUE_VALUE_NONE ? 0 : 3], &to))
        return nowhere;
    grue_id terrain = id_of(&args[1]);
    if (terrain == GRUE_NONE)
        terrain = args[2].number != 0 ? GRUE_TERRAIN_WALL : GRUE_TERRAIN_FLOOR;
    grue_status status = gr_arena_terrain(arena, from, to, terrain);
    return status == GRUE_ERROR_ARGUMENT ? "that is outside the level" : NULL;
}

static const char *do_drop(grue_arena *arena, const grue_value *args) {
    grue_vec3 at;
    if (!gr_arena_locate(arena, &args[1], &at)) return nowhere;
    if (id_of(&args[0]) == GRUE_NONE) return "it has nothing to drop";
    gr_arena_drop(arena, (grue_actor){0}, args[0].name, at);
    return NULL;
}

/* ---- Running them ---- */

static grue_result start(grue_context *context, grue_value *values);

static const char *do_begin_turns(grue_arena *arena, const grue_value *args) {
    if (!(args[0].number >= 1)) return "it needs at least one round";
    gr_arena_begin_turns(arena, args[0].number > 1e6 ? 0 : (int32_t)args[0].number);
    return NULL;
}

static const char *do_end_turns(grue_arena *arena, const grue_value *args) {
    (void)args;
    gr_arena_end_turns(arena);
    return NULL;
}

#define VERB(run, signature, help)                                                                 \
    {                                                                                              \
        signature, help, start, .flags = GRUE_FOR_SCRIPTS, .user = &(deed) { run }                 \
    }

static const grue_verb verbs[] = {
    VERB(do_damage, "damage(who: actor, amount: number, by: actor = none, action: action = none)",
         "Takes hit points, past any defence."),
    VERB(do_heal, "heal(who: actor, amount: number = 1000000000000)",
         "Restores hit points to the living."),
    VERB(
        do_kill,
        "kill(who: actor = none, region: region = none, count: number = 1000000, by: actor = none)",
        "Kills an actor; or those whom a region placed, or else those inside it but for players."),
    VERB(do_apply, "apply(who: actor, effect: effect, by: actor = none)", "Gives an effect."),
    VERB(do_cure, "cure(who: actor, effect: effect = none)", "Ends an effect, or all of them."),
    VERB(do_teleport, "teleport(who: actor, to: place)", "Puts a body on the nearest free floor."),
    VERB(do_set_stance, "set_stance(who: actor, stance: stance)", "Changes how a body moves."),
    VERB(do_spawn,
         "spawn(creature: creature, at: place, name: newcomer = none, facing: angle = 0deg, "
         "player: bool = false)",
         "Makes an actor on the nearest free floor."),
    VERB(do_remove, "remove(who: actor)", "Takes an actor out of the world."),
    VERB(do_report,
         "report(who: actor, event: event, source: actor = none, amount: number = 0, action: "
         "action = none, at: place = none)",
         "Tells a mind of an event, as a game would."),
    VERB(do_rest, "rest()", "Puts everyone back home, alive and whole."),
    VERB(do_sound, "sound(at: place, radius: distance, sound: sound = none, by: actor = none)",
         "Makes a sound."),
    VERB(do_cloud,
         "cloud(at: place, radius: distance, lasts: time = 10s, opaque: bool = false, applies: "
         "effect = none)",
         "Releases smoke, or a gas that gives its effect once to each body inside."),
    VERB(do_door, "door(at: place, open: bool = true)", "Opens or shuts a door."),
    VERB(
        do_terrain,
        "terrain(at: place, becomes: terrain = none, solid: bool = false, to: place = none)",
        "Turns a cell, or the box from it to another, into floor, wall or an entry of the legend."),
    VERB(do_drop, "drop(kind: mark_kind, at: place)", "Leaves a mark."),
    VERB(do_begin_turns, "begin_turns(rounds: number = forever)",
         "Passes from real time to turns."),
    VERB(do_end_turns, "end_turns()", "Passes from turns to real time."),
};

static grue_arena *arena_of(const grue_context *context) {
    return grue_world_attached(grue_context_world(context), GR_ARENA_KEY);
}

static int name_length(const grue_verb *verb) { return (int)strcspn(verb->signature, "("); }

static void report_fault(grue_arena *arena, const deed *work, const char *why) {
    char what[32] = "", name[GRUE_MAX_NAME + 1], reason[GRUE_MAX_NAME + 32] = "";
    for (int32_t i = 0; i < COUNT(verbs); i++)
        if (verbs[i].user == work)
            gr_text_append(what, sizeof what, "`%.*s`", name_length(&verbs[i]), verbs[i].signature);
    const gr_script_entry *entry = arena->running;
    if ((why == absent || why == nowhere) && gr_script_absentee(arena, entry, NULL, name))
        gr_text_append(reason, sizeof reason, "`%s` is not in the world", name);
    gr_expect_fault(arena, grue_node_source(entry ? entry->source : NULL), what,
                    reason[0] ? reason : why);
}

/* A fault is reported, and the rest of the line goes on. */
static grue_result start(grue_context *context, grue_value *values) {
    grue_arena *arena = arena_of(context);
    const deed *work = grue_context_user(context);
    if (!arena || arena->stepping)
        return grue_goal_fail(context, "only an arena's script can do it");
    const char *why = work->run(arena, values);
    if (why) report_fault(arena, work, why);
    gr_arena_listen(arena); /* so that what follows finds the bodies as this left them */
    return GRUE_SUCCEEDED;
}

bool gr_arena_is_verb(const char *name) {
    for (int32_t i = 0; i < COUNT(verbs); i++) {
        size_t length = (size_t)name_length(&verbs[i]);
        if (strncmp(name, verbs[i].signature, length) == 0 && !name[length]) return true;
    }
    return false;
}

/* ---- Facts ---- */

static void read_stance(grue_context *context, const grue_value *args, grue_value *out) {
    const grue_arena *arena = arena_of(context);
    const gr_body *body = arena ? body_of(arena, &args[0]) : NULL;
    if (!body) return;
    *out = (grue_value){.name = body->stance,
                        .type = GRUE_VALUE_NAME,
                        .kind = (uint16_t)grue_pack_kind(arena->pack, "stances")};
}

static void read_buildup(grue_context *context, const grue_value *args, grue_value *out) {
    const grue_arena *arena = arena_of(context);
    const gr_body *body = arena ? body_of(arena, &args[0]) : NULL;
    if (body) out->number = gr_arena_gauge(arena, body, id_of(&args[1]));
}

static const grue_fact facts[] = {
    {"actor.stance -> stance", "The stance that its body is in.", read_stance, GRUE_FOR_SCRIPTS},
    {"actor.buildup(of: effect) -> number", "How far an effect has built up.", read_buildup,
     GRUE_FOR_SCRIPTS},
};

grue_status gr_arena_add_verbs(grue_schema *schema) {
    grue_status status = grue_schema_add_verbs(schema, verbs, COUNT(verbs));
    return status == GRUE_OK ? grue_schema_add_facts(schema, facts, COUNT(facts)) : status;
}
