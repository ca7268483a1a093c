/* Every call that takes a world. */
#include "monkey.h"

#include <stdio.h>
#include <string.h>

#define OFFER(call) (is_picked(m, #call) ? (void)(m->status = (call)) : (void)0)
#define OFFER_PLAIN(call) (is_picked(m, #call) ? (void)(call) : (void)0) /* gives no status */
#define ID(kind) id_in(m, kind, 0)
#define ID2(kind) id_in(m, kind, 1)
#define POINTER(to) (m->with.null ? NULL : (to))
#define SIZE(of) (m->with.short_size ? 1 : sizeof(of))
#define OUT(to) POINTER(&(to)), SIZE(to)

static bool is_picked(monkey *m, const char *call) {
    if (m->offered++ != m->pick) return false;
    m->call = call;
    return true;
}

static grue_body body_of(const monkey *m, grue_actor actor) {
    grue_actor_info info = {0};
    (void)grue_actor_get(m->world, actor, &info, sizeof info);
    return (grue_body){actor, info.position, info.facing, info.hp};
}

static bool is_finite(grue_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

grue_status play_frame(monkey *m) {
    grue_status status = grue_world_step(m->world, GRUE_SECOND / 10);
    grue_body bodies[64];
    int32_t count, moved = 0;
    const grue_trace *trace = grue_world_trace(m->world, &count);
    (void)grue_why_feed(m->why, trace, count);
    const grue_intent *intents = grue_world_intents(m->world, &count);
    for (const grue_intent *it = intents; count-- > 0; it++) {
        if (!is_finite(it->velocity) || !is_finite(it->point) || !is_finite(it->destination) ||
            !isfinite(it->angle) || !isfinite(it->speed) || !isfinite(it->amount))
            fail_msg("an intent of kind %d is not finite", it->kind);
        if (it->id) m->ids[m->id_count++ % MONKEY_RECENT] = it->id;
        if (it->kind > GRUE_INTENT_FACE || moved == 64) continue;
        if (!moved || bodies[moved - 1].actor.slot != it->actor.slot)
            bodies[moved++] = body_of(m, it->actor);
        grue_intent_apply(m->world, it, &bodies[moved - 1], GRUE_SECOND / 10);
    }
    (void)grue_world_write_bodies(m->world, bodies, moved);
    return status;
}

static grue_actor_def actor_def(const monkey *m) {
    static char long_name[GRUE_MAX_NAME + 2];
    const char *names[] = {NULL, NULL, NULL, "twin", "", "\xFF\n", "rat#1", long_name};
    const arguments *with = &m->with;
    memset(long_name, 'n', GRUE_MAX_NAME + (size_t)with->flag);
    long_name[GRUE_MAX_NAME + with->flag] = 0;
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.size = SIZE(def);
    def.creature = ID("creatures");
    def.name = names[with->picks[1] >> 8 & 7];
    def.position = with->at;
    def.facing = with->real;
    def.player = with->small == 0;
    uint64_t extra = with->picks[1] >> 16 & 15;
    if (extra == 0) def.hp = with->number;
    if (extra == 1) def.brain = ID2("brains");
    if (extra == 2) def.faction = ID2("factions");
    if (extra == 3) def.route = ID2("routes");
    if (extra == 4) def.group = ID2("groups");
    if (extra == 5) def.placement = ID2("actors");
    if (extra == 6) def.master = with->b;
    return def;
}

static void offer_actors(monkey *m, grue_world *w, const arguments *with) {
    grue_actor a = with->a, b = with->b, made;
    grue_actor_def def = actor_def(m);
    grue_body body = body_of(m, a), moved = {a, with->at, with->real, body.hp};
    body.hp = with->flag ? with->number : 0;
    body.crouch = with->real / 20;
    OFFER(grue_actor_create(w, POINTER(&def), &made));
    OFFER(grue_actor_create(w, &def, POINTER(&made)));
    OFFER(grue_actor_destroy(w, a));
    OFFER(grue_actor_reset(w, a));
    OFFER(grue_actor_set_home(w, a, with->at, with->real));
    OFFER(grue_actor_set_brain(w, a, ID("brains")));
    OFFER(grue_world_set_relation(w, ID("factions"), ID2("factions"), (grue_relation)with->small));
    OFFER(grue_actor_set_grudge(w, a, b, with->flag));
    OFFER(grue_world_write_bodies(w, POINTER(&body), with->room < 0 ? -1 : 1));
    OFFER(grue_world_write_bodies(w, &moved, 1));
    OFFER(grue_world_write_stat(w, ID("values"), &a, POINTER(&with->number), 1));
    OFFER(grue_variable_set(w, ID("values"), a, POINTER(&with->value)));
    OFFER(grue_actor_set_effect(w, a, ID("effects"), with->flag));
    OFFER(grue_actor_set_behaviour(w, a, ID("behaviours"), with->flag));
    OFFER(grue_actor_engage(w, a, b));
    OFFER(grue_actor_add_threat(w, a, b, with->number));
    OFFER(grue_actor_set_sense(w, a, (grue_sense)with->small, with->flag));
    OFFER(grue_actor_plant_belief(w, a, b, with->at));
    OFFER(grue_actor_forget(w, a, b));
}

static void offer_reports(monkey *m, grue_world *w, const arguments *with) {
    grue_actor a = with->a, b = with->b;
    grue_event event = {SIZE(event), ID("events"), ID2("actions"), GRUE_NONE, with->at, b,
                        a,           with->number};
    grue_event blow = {sizeof blow,
                       GRUE_EVENT_DAMAGED,
                       GRUE_NONE,
                       with->flag ? GRUE_NONE : ID("sounds"),
                       with->at,
                       b,
                       .amount = with->number};
    grue_sound sound = {SIZE(sound), with->at, with->real, ID("sounds"), b};
    grue_cloud cloud = {SIZE(cloud), with->at, with->real, with->time};
    grue_answer answer = {(grue_answer_status)with->small, with->flag, with->number, with->at,
                          with->x % 8 ? &with->value.point : NULL};
    uint64_t id;
    OFFER(grue_event_report(w, a, POINTER(&event)));
    OFFER(grue_event_report(w, a, &blow));
    OFFER(grue_action_report(w, a, with->id, (grue_action_news)with->small));
    OFFER(grue_action_announce(w, a, ID("actions"), b));
    OFFER(grue_move_report(w, a, with->id, (grue_move_news)with->small));
    OFFER(grue_world_make_sound(w, POINTER(&sound)));
    OFFER(grue_world_make_sounds(w, POINTER(&sound), with->room < 0 ? -1 : with->flag));
    OFFER(grue_cloud_create(w, POINTER(&cloud), &id));
    OFFER(grue_cloud_destroy(w, with->mark));
    OFFER(grue_world_answer(w, with->ticket, POINTER(&answer)));
    OFFER(grue_mark_create(w, ID("mark_kinds"), with->at, with->real, POINTER(&id)));
    OFFER(grue_mark_destroy(w, with->mark));
}

static void offer_level(monkey *m, grue_world *w, const arguments *with) {
    int32_t population = with->null ? INT32_MAX : with->room; /* thousands are legal, but slow */
    OFFER(grue_world_set_lamp(w, ID("lamps"), with->flag));
    OFFER(grue_world_set_terrain(w, with->x, with->y, ID("level.legend")));
    OFFER(grue_world_set_door(w, with->x, with->y, with->flag));
    OFFER(grue_world_set_door_at(w, with->at, with->flag));
    OFFER(grue_world_set_surface(w, with->at, ID("surfaces")));
    OFFER(grue_world_rest(w));
    OFFER(grue_world_populate(w));
    OFFER(grue_region_set_loaded(w, ID("regions"), with->flag));
    OFFER(grue_region_set_population(w, ID("regions"), ID2("classes"), population));
    OFFER(grue_region_set_refill(w, ID("regions"), with->time));
    OFFER(grue_world_set_time_of_day(w, with->time));
    OFFER(grue_world_skip_to(w, with->flag ? with->time : (grue_time)(with->picks[0] % GRUE_DAY)));
    OFFER(grue_world_set_day_length(w, with->time));
    OFFER(grue_world_set_trace(w, (grue_trace_level)with->small));
}

/* Any goal, or any verb of the schema. */
static const char *goal_name(const monkey *m) {
    if (m->with.flag) return grue_pack_name(grue_world_pack(m->world), "goals", ID("goals"));
    const grue_verb *verb = grue_schema_verb(rig_schema(), (int32_t)(m->with.picks[0] % 96));
    static char name[64];
    const char *signature = verb ? verb->signature : "no_such_goal";
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(signature, "( "), signature);
    return name;
}

static void offer_orders(monkey *m, grue_world *w, const arguments *with) {
    const probes *own = probes_of(grue_world_pack(m->world));
    grue_value args[] = {with->value, {.type = GRUE_VALUE_NUMBER, .number = with->number}};
    grue_order order = {
        SIZE(order),           NULL,      goal_name(m), args, with->room < 0 ? -1 : with->room % 3,
        (uint32_t)with->small, with->flag};
    grue_order errand = {sizeof errand, own->errand, .breaks = (uint32_t)with->small};
    uint32_t id;
    OFFER(grue_actor_order(w, with->a, POINTER(&order), &id));
    OFFER(grue_actor_order(w, with->a, &order, NULL));
    OFFER(grue_actor_order(w, with->a, &errand, NULL));
    OFFER(grue_actor_cancel_order(w, with->a));
    OFFER(grue_world_run(w, POINTER(with->flag ? own->deed : own->errand), with->a));
}

static void offer_time(monkey *m, grue_world *w, const arguments *with) {
    grue_actor whose = with->small ? m->turn : with->a;
    grue_plan plan;
    OFFER(grue_world_step(w, with->time));
    OFFER(grue_world_next_round(w));
    OFFER(grue_turn_begin(w, m->turn = with->a));
    OFFER(grue_turn_next(w, whose, with->flag ? 0 : with->x, OUT(plan)));
    OFFER(grue_turn_next(w, m->turn, 0, &plan, sizeof plan));
    OFFER(grue_turn_rethink(w, whose, with->b));
    OFFER(grue_turn_end(w, whose));
}

static void offer_saves(monkey *m, grue_world *w, const arguments *with) {
    const grue_buffer *whole = with->small ? &m->save : &m->actor_save;
    const grue_buffer *one = with->small ? &m->actor_save : &m->save;
    const grue_pack *pack =
        with->small ? grue_world_pack(m->world) : genre_pack((int)(with->picks[0] % GENRE_COUNT));
    grue_actor_def where = actor_def(m);
    grue_actor made;
    OFFER(grue_actor_load(w, one->data, one->size, POINTER(&where), &made, NULL));
    m->effect = REPLACES;
    OFFER(grue_world_load(w, POINTER(whole->data), whole->size, NULL));
    OFFER(grue_world_reload(w, POINTER(pack), NULL));
    OFFER(grue_world_restore(w, POINTER(m->snapshot)));
    m->effect = m->call ? m->effect : ASKS;
    OFFER(grue_world_save(w, POINTER("chunk"), 5, &m->save));
    OFFER(grue_actor_save(w, with->a, NULL, 0, POINTER(&m->actor_save)));
    OFFER(grue_world_take_snapshot(w, POINTER(&m->snapshot)));
}

static void ignore_term(void *user, const char *text, const grue_value *value) {
    (void)user;
    assert_true(text && value);
}

static void offer_mind_questions(monkey *m, grue_world *w, const arguments *with) {
    const grue_expr *question = probes_of(grue_world_pack(m->world))->question;
    grue_actor a = with->a, b = with->b;
    grue_actor_info info;
    grue_goal_info goal;
    grue_odds odds[MONKEY_ROOM];
    grue_vec3 places[MONKEY_ROOM];
    grue_plan plan;
    grue_value value;
    grue_time left;
    double amount;
    int32_t count;
    const char *kind = with->flag ? "actions" : "states";
    const char *name = grue_pack_name(grue_world_pack(m->world), kind, ID(kind));
    const grue_why_line *lines;
    OFFER(grue_why_explain(m->why, w, a, POINTER(&lines), &count));
    OFFER(grue_why_not(m->why, w, a, with->small ? name : "twin", &lines, POINTER(&count)));
    OFFER(grue_actor_get(w, a, OUT(info)));
    OFFER(grue_actor_goal(w, a, with->small, OUT(goal)));
    OFFER(grue_actor_odds(w, a, ID("goals"), POINTER(odds), with->room, &count));
    OFFER(grue_actor_odds_if(w, a, ID("goals"), POINTER("target.distance"), with->number,
                             &(bool){false}, odds, with->room, &count));
    OFFER(grue_variable_get(w, ID("values"), a, POINTER(&value)));
    OFFER(grue_world_evaluate(w, question, a, POINTER(&value)));
    OFFER(grue_world_explain(w, POINTER(question), a, &value, with->flag ? ignore_term : NULL, m));
    OFFER(grue_actor_skill_delay(w, a, ID("actions"), POINTER(&left)));
    OFFER(grue_actor_threat(w, a, b, POINTER(&amount)));
    OFFER(grue_turn_preview(w, a, OUT(plan)));
    OFFER(grue_turn_reach(w, a, POINTER(places), with->room, &count));
    OFFER(grue_region_population(w, ID("regions"), ID2("classes"), POINTER(&count), NULL));
    OFFER(grue_actor_path(w, a, POINTER(places), with->room, POINTER(&(int32_t){0})));
    OFFER_PLAIN(grue_actor_loot(w, a, with->small));
    OFFER_PLAIN(grue_actor_find(w, POINTER("twin")));
    OFFER_PLAIN(grue_actor_next(w, a));
    OFFER_PLAIN(grue_actor_is_hostile(w, a, b) + grue_actor_is_allied(w, a, b));
    OFFER_PLAIN(grue_actor_is_present(w, a) + grue_region_is_loaded(w, ID("regions")));
    OFFER_PLAIN(grue_world_hash(w) + (uint64_t)grue_world_time_of_day(w));
    OFFER_PLAIN(grue_world_trace(w, POINTER(&count)));
    OFFER_PLAIN(grue_pack_free_attack(grue_world_pack(w), ID("creatures")));
}

static void check_shape(void *user, const grue_shape *shape) {
    (void)user;
    assert_true(shape->point_count > 0 && !shape->text == (shape->kind != GRUE_SHAPE_TEXT));
    for (int32_t i = 0; i < shape->point_count; i++) assert_true(is_finite(shape->points[i]));
}

static void offer_sense_questions(monkey *m, grue_world *w, const arguments *with) {
    grue_actor a = with->a, b = with->b;
    grue_sound sound = {sizeof sound, with->at, with->real, ID("sounds"), b};
    grue_cloud cloud;
    grue_lamp lamp;
    grue_scent scent;
    grue_cone cone;
    grue_belief belief;
    grue_watcher watchers[MONKEY_ROOM];
    grue_view view;
    grue_mark mark;
    grue_draw_def draw = {SIZE(draw),
                          check_shape,
                          NULL,
                          (uint32_t)with->picks[0],
                          with->flag ? a : (grue_actor){0},
                          with->at,
                          with->small ? with->real : 0};
    const grue_vec3 *cells;
    double amount;
    int32_t count;
    OFFER(grue_world_draw(w, POINTER(&draw)));
    OFFER(grue_world_mark(w, with->small, OUT(mark)));
    OFFER(grue_world_recent_sound(w, with->small, OUT(sound), NULL));
    OFFER(grue_world_cloud(w, with->small, OUT(cloud)));
    OFFER(grue_world_lamp(w, ID("lamps"), OUT(lamp)));
    OFFER(grue_world_light(w, with->at, POINTER(&amount)));
    OFFER(grue_actor_scent(w, a, with->small, OUT(scent)));
    OFFER(grue_actor_cone(w, a, with->small, OUT(cone)));
    OFFER(grue_actor_belief(w, a, with->small, OUT(belief)));
    OFFER(grue_actor_visibility(w, a, POINTER(&amount)));
    OFFER(grue_world_count_listeners(w, &sound, POINTER(&count)));
    OFFER(grue_actor_awareness(w, a, b, POINTER(&amount)));
    OFFER(grue_actor_watchers(w, a, POINTER(watchers), with->room, &count));
    OFFER(grue_actor_explain_sight(w, a, b, OUT(view)));
    OFFER(grue_world_patch(w, with->at, POINTER(&cells), &count));
    OFFER_PLAIN(grue_world_surface(w, with->at));
    OFFER_PLAIN(grue_surface_reacts(w, ID("surfaces"), ID2("actions")));
}

static grue_status ask_grid(const grue_grid *grid, const grue_question *question) {
    grue_search *search;
    grue_answer answer;
    assert_int_equal(grue_search_create(NULL, &search), GRUE_OK);
    grue_status status = grue_grid_ask(grid, search, question, &answer);
    grue_search_destroy(search);
    return status;
}

static void offer_grid_questions(monkey *m, grue_world *w, const arguments *with) {
    const grue_grid *grid = grue_world_grid(w);
    grue_question question = {.kind = (grue_question_kind)(with->picks[0] % 8),
                              .flags = (uint32_t)with->y,
                              .from = with->at,
                              .to = with->value.point,
                              .radius = with->real / 20,
                              .range = fabs(with->number) > 1e38 ? INFINITY : (float)with->number,
                              .eye = with->real / 10,
                              .height = with->real / 10};
    OFFER(ask_grid(grid, POINTER(&question)));
    OFFER(grue_world_ask(w, POINTER(&question), &(grue_answer){0}));
    OFFER_PLAIN(grue_world_slide(w, with->at, with->value.point, with->real / 20));
    OFFER_PLAIN(grue_grid_cell(grid, with->x, with->y));
    OFFER_PLAIN(grue_grid_slide(grid, with->at, with->value.point, with->real / 20));
}

void make_call(monkey *m) {
    static void (*const groups[])(monkey *, grue_world *, const arguments *) = {
        offer_actors, offer_reports,        offer_level,           offer_orders,        offer_time,
        offer_saves,  offer_mind_questions, offer_sense_questions, offer_grid_questions};
    m->offered = 0;
    m->call = NULL;
    m->status = GRUE_OK;
    m->effect = CHANGES;
    for (size_t i = 0; i < sizeof groups / sizeof *groups && !m->call; i++)
        groups[i](m, m->with.world, &m->with);
}
