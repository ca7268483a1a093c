#include "scene.h"

#include "grue/defs.h"
#include "grue/goal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct extras {
    grue_list holds, run;
} extras;

static const grue_field claim_fields[] = {{"all", GRUE_FIELD_EXPR, 0, "What must hold.",
                                           .flags = GRUE_LIST | GRUE_SCRIPTED, .of = "bool"}};
static const grue_type claim_type = {"claim", sizeof(grue_list), claim_fields, 1, "all"};
static const grue_field extra_fields[] = {
    {"holds", GRUE_FIELD_RECORD, offsetof(extras, holds), "Claims.", .flags = GRUE_MAP,
     .type = &claim_type},
    {"run", GRUE_FIELD_CALLS, offsetof(extras, run), "Calls.", .flags = GRUE_MAP | GRUE_SCRIPTED}};
static const grue_type extra_type = {"extras", sizeof(extras), extra_fields, 2};

static grue_result take_note(grue_context *context, grue_value *values) {
    (void)values;
    const grue_world *world = grue_context_world(context);
    scene *s = grue_world_attached(world, &extra_type);
    if (s->note_count < (int32_t)(sizeof s->notes / sizeof *s->notes))
        s->notes[s->note_count++] = (note){grue_context_self(context), grue_world_time(world),
                                           *grue_context_event(context)};
    return GRUE_SUCCEEDED;
}

static const grue_verb note_verb = {"note()", "Records the event at hand.", take_note};

static grue_diagnostics *load(scene *s, const char *changes) {
    char text[8192];
    assert_true(snprintf(text, sizeof text, "grue: 1\ninclude: [base.yaml]\n%s\n", changes) <
                (int)sizeof text);
    OK(grue_schema_create(NULL, &s->schema));
    OK(grue_schema_add_fields(s->schema, "", &extra_type));
    OK(grue_schema_add_verbs(s->schema, &note_verb, 1));
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = s->schema;
    def.path = "tests/sense/scene.yaml";
    def.text = text;
    grue_diagnostics *diagnostics = NULL;
    grue_pack_load(&def, &s->pack, &diagnostics);
    return diagnostics;
}

void first_complaint(const char *changes, char code[64]) {
    scene *s = calloc(1, sizeof *s);
    grue_diagnostics *diagnostics = load(s, changes);
    bool any = grue_diagnostics_count(diagnostics) > 0;
    snprintf(code, 64, "%s", any ? grue_diagnostics_get(diagnostics, 0)->code : "");
    grue_diagnostics_destroy(diagnostics);
    close_scene(s);
}

scene *open_scene_with(const char *changes, grue_world_def def) {
    scene *s = calloc(1, sizeof *s);
    grue_diagnostics *diagnostics = load(s, changes);
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
        print_error("%s\n", grue_diagnostics_get(diagnostics, i)->text);
    grue_diagnostics_destroy(diagnostics);
    assert_non_null(s->pack);
    def.pack = s->pack;
    OK(grue_world_create(&def, &s->world));
    OK(grue_world_attach(s->world, &extra_type, s, NULL));
    OK(grue_world_populate(s->world));
    s->gus = named(s, "gus");
    s->hero = named(s, "hero");
    s->tick = MS(50);
    return s;
}

scene *open_scene(const char *changes) {
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    return open_scene_with(changes, def);
}

void close_scene(scene *s) {
    grue_world_destroy(s->world);
    grue_pack_destroy(s->pack);
    grue_schema_destroy(s->schema);
    free(s);
}

grue_actor named(const scene *s, const char *name) {
    grue_actor actor = grue_actor_find(s->world, name);
    assert_int_not_equal(actor.generation, 0);
    return actor;
}

grue_actor add(scene *s, const char *creature, float x, float y) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(s->pack, "creatures", creature);
    def.position = (grue_vec3){x, y, 0};
    grue_actor actor;
    OK(grue_actor_create(s->world, &def, &actor));
    return actor;
}

grue_body body_of(const scene *s, grue_actor actor) {
    grue_actor_info info;
    OK(grue_actor_get(s->world, actor, &info, sizeof info));
    return (grue_body){actor, info.position, info.facing, info.hp};
}

void write_body(scene *s, grue_body body) { OK(grue_world_write_bodies(s->world, &body, 1)); }

void put(scene *s, grue_actor actor, float x, float y) {
    grue_body body = body_of(s, actor);
    body.position = (grue_vec3){x, y, 0};
    write_body(s, body);
}

void kill_actor(scene *s, grue_actor actor) {
    grue_body body = body_of(s, actor);
    body.hp = 0;
    write_body(s, body);
}

void strike(scene *s, grue_actor victim, grue_actor by) {
    grue_event event;
    grue_event_defaults(&event, sizeof event);
    event.event = GRUE_EVENT_DAMAGED;
    event.source = by;
    event.amount = 1;
    OK(grue_event_report(s->world, victim, &event));
}

void set_effect(scene *s, grue_actor actor, const char *effect, bool on) {
    OK(grue_actor_set_effect(s->world, actor, grue_pack_find(s->pack, "effects", effect), on));
}

void build(scene *s, const char *terrain, int32_t x, int32_t y0, int32_t y1) {
    grue_id id = grue_pack_find(s->pack, "level.legend", terrain);
    for (int32_t y = y0; y <= y1; y++) OK(grue_world_set_terrain(s->world, x, y, id));
}

void make_sound(scene *s, float x, float y, float radius, const char *tag, grue_actor source) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = (grue_vec3){x, y, 0};
    sound.radius = radius;
    sound.sound = tag ? grue_pack_find(s->pack, "sounds", tag) : GRUE_NONE;
    sound.source = source;
    OK(grue_world_make_sound(s->world, &sound));
}

void step(scene *s, grue_time dt) { OK(grue_world_step(s->world, dt)); }

void run_until(scene *s, grue_time time) {
    for (grue_time left; (left = time - grue_world_time(s->world)) > 0;)
        step(s, left < s->tick ? left : s->tick);
}

static int32_t index_of(const grue_list *map, const char *key) {
    for (int32_t i = 0; i < map->count; i++)
        if (strcmp(map->keys[i], key) == 0) return i;
    fail_msg("the scene has no '%s'", key);
    return 0;
}

void run_calls(scene *s, const char *name, grue_actor self) {
    const grue_list *run = &((const extras *)grue_pack_part(s->pack, "", &extra_type))->run;
    OK(grue_world_run(s->world, ((const grue_calls *const *)run->items)[index_of(run, name)],
                      self));
}

void assert_holds(scene *s, const char *name, grue_actor self) {
    const grue_list *holds = &((const extras *)grue_pack_part(s->pack, "", &extra_type))->holds;
    const grue_list *claims = (const grue_list *)holds->items + index_of(holds, name);
    assert_true(claims->count > 0);
    for (int32_t i = 0; i < claims->count; i++) {
        const grue_expr *claim = ((const grue_expr *const *)claims->items)[i];
        grue_value value;
        OK(grue_world_evaluate(s->world, claim, self, &value));
        if (value.number == 0) fail_msg("%s: '%s' is false", name, grue_expr_text(claim));
    }
}

int32_t count_of(const scene *s, grue_actor actor, grue_id event) {
    int32_t count = 0;
    for (int32_t i = 0; i < s->note_count; i++)
        count += same(s->notes[i].actor, actor) && s->notes[i].event.event == event;
    return count;
}

const note *last_of(const scene *s, grue_actor actor, grue_id event) {
    for (int32_t i = s->note_count; i-- > 0;)
        if (same(s->notes[i].actor, actor) && s->notes[i].event.event == event) return &s->notes[i];
    fail_msg("it never got '%s'", grue_pack_name(s->pack, "events", event));
    return s->notes;
}

double awareness(const scene *s, grue_actor watcher, grue_actor actor) {
    double result;
    OK(grue_actor_awareness(s->world, watcher, actor, &result));
    return result;
}

grue_belief belief_of(const scene *s, grue_actor actor, grue_actor about) {
    grue_belief belief;
    for (int32_t i = 0; !grue_actor_belief(s->world, actor, i, &belief, sizeof belief); i++)
        if (same(belief.about, about)) return belief;
    return (grue_belief){0};
}

grue_view view_of(scene *s, grue_actor actor, grue_actor other) {
    grue_view view;
    OK(grue_actor_explain_sight(s->world, actor, other, &view, sizeof view));
    return view;
}
