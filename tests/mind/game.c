#include "game.h"

#include <stdio.h>
#include <string.h>

static grue_status load(game *self, const char *text, grue_diagnostics **diagnostics) {
    assert_int_equal(grue_schema_create(NULL, &self->schema), GRUE_OK);
    if (self->extend) assert_int_equal(self->extend(self->schema), GRUE_OK);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = self->schema;
    def.path = self->path ? self->path : "test.yaml";
    def.case_name = self->case_name;
    def.text = text;
    return grue_pack_load(&def, &self->pack, diagnostics);
}

static void append(game *self, const char *before, const char *text) {
    size_t used = strlen(self->log);
    (void)snprintf(self->log + used, sizeof self->log - used, "%s%s", before, text);
}

static const char *name_of(const game *self, grue_actor actor) {
    grue_actor_info info = {.name = "-"};
    (void)grue_actor_get(self->world, actor, &info, sizeof info);
    return info.name;
}

static void write_down(game *self, const grue_trace *trace) {
    char number[GRUE_NUMBER_TEXT];
    append(self, "", grue_format_number(number, (double)trace->time / 1e6, 3));
    append(self, " ", name_of(self, trace->actor));
    append(self, " ", trace->event);
    for (const grue_trace_field *field = trace->fields; field < trace->fields + trace->field_count;
         field++) {
        if (field->text) {
            append(self, " ", field->text);
        } else if (field->value.type == GRUE_VALUE_ACTOR) {
            append(self, " ", name_of(self, field->value.actor));
        } else if (field->value.type <= GRUE_VALUE_NUMBER) {
            append(self, " ", grue_format_number(number, field->value.number, 2));
        }
    }
    append(self, "", "\n");
}

static void carry_out(game *self, grue_time dt) {
    int32_t count = 0;
    const grue_intent *intents = grue_world_intents(self->world, &count);
    for (int32_t i = 0; i < count; i++) {
        const grue_intent *intent = &intents[i];
        grue_body *body = &self->bodies[intent->actor.slot];
        if (intent->kind == GRUE_INTENT_SPAWN)
            *body = (grue_body){intent->actor, intent->point, intent->angle, intent->amount};
        if (self->on_intent) {
            self->on_intent(self, intent);
        } else {
            grue_intent_apply(self->world, intent, body, dt);
        }
    }
    const grue_trace *trace = grue_world_trace(self->world, &count);
    for (int32_t i = 0; i < count; i++)
        (self->on_trace ? self->on_trace : write_down)(self, &trace[i]);
}

void game_open(game *self, const char *text) {
    grue_diagnostics *diagnostics = NULL;
    if (load(self, text, &diagnostics))
        fail_msg("%s\n%s", grue_diagnostics_get(diagnostics, 0)->text, text ? text : "");
    grue_diagnostics_destroy(diagnostics);
    self->def.size = sizeof self->def;
    self->def.pack = self->pack;
    self->def.timed_actions = !self->own_actions;
    if (!self->def.trace) self->def.trace = GRUE_TRACE_EVENTS;
    assert_int_equal(grue_world_create(&self->def, &self->world), GRUE_OK);
    assert_int_equal(grue_world_populate(self->world), GRUE_OK);
    carry_out(self, 0);
}

void game_close(game *self) {
    grue_world_destroy(self->world);
    grue_pack_destroy(self->pack);
    grue_schema_destroy(self->schema);
}

void game_step(game *self, grue_time dt) {
    for (grue_actor actor = {0}; (actor = grue_actor_next(self->world, actor)).generation;)
        assert_int_equal(grue_world_write_bodies(self->world, &self->bodies[actor.slot], 1),
                         GRUE_OK);
    assert_int_equal(grue_world_step(self->world, self->started ? dt : 0), GRUE_OK);
    self->started = true;
    carry_out(self, dt);
}

void game_run(game *self, double until) {
    while (!self->started || (double)grue_world_time(self->world) < until * 1e6 - 1)
        game_step(self, TICK);
}

grue_actor game_actor(const game *self, const char *name) {
    grue_actor actor = grue_actor_find(self->world, name);
    assert_true(actor.generation);
    return actor;
}

grue_body *game_body(game *self, const char *name) {
    return &self->bodies[game_actor(self, name).slot];
}

const char *game_state(const game *self, const char *name) {
    grue_actor_info info;
    assert_int_equal(grue_actor_get(self->world, game_actor(self, name), &info, sizeof info),
                     GRUE_OK);
    return grue_pack_name(self->pack, "states", info.state);
}

void game_report(game *self, const char *to, const char *name, const char *source) {
    grue_event event;
    grue_event_defaults(&event, sizeof event);
    event.event = grue_pack_find(self->pack, "events", name);
    if (source) event.source = game_actor(self, source);
    assert_int_equal(grue_event_report(self->world, game_actor(self, to), &event), GRUE_OK);
}

void game_set(game *self, const char *actor, const char *variable, double number) {
    grue_actor handle = game_actor(self, actor);
    assert_int_equal(grue_world_write_stat(self->world,
                                           grue_pack_find(self->pack, "values", variable), &handle,
                                           &number, 1),
                     GRUE_OK);
}

uint32_t game_order(game *self, const char *actor, const char *goal, uint32_t breaks,
                    bool resumes) {
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = goal;
    order.breaks = breaks;
    order.resumes = resumes;
    uint32_t id = 0;
    assert_int_equal(grue_actor_order(self->world, game_actor(self, actor), &order, &id), GRUE_OK);
    return id;
}

const char *game_barks(const game *self) {
    static char barks[4096];
    size_t used = 0;
    barks[0] = 0;
    for (const char *at = self->log; (at = strstr(at, " bark ")) && used < sizeof barks; at += 6)
        used += (size_t)snprintf(barks + used, sizeof barks - used, "%s%.*s", used ? " " : "",
                                 (int)strcspn(at + 6, "\n"), at + 6);
    return barks;
}

int game_count(const game *self, const char *part) {
    int count = 0;
    for (const char *at = self->log; (at = strstr(at, part)); at++) count++;
    return count;
}

void assert_refused(const char *text, const char *message) {
    game self = {0};
    grue_diagnostics *diagnostics = NULL;
    assert_int_not_equal(load(&self, text, &diagnostics), GRUE_OK);
    bool said = false;
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
        said |= strstr(grue_diagnostics_get(diagnostics, i)->message, message) != NULL;
    if (!said) fail_msg("no `%s` in %s", message, grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    game_close(&self);
}
