/* The inside of the selected creature's head, and the player's HUD. */
#include "grue/senses.h"
#include "grue/turns.h"
#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 256, MAX_DRAFT = 20000, MAX_REACH = 2048 };

/* ---- Choices, as the trace told them ---- */

void studio_forget_decisions(studio *self) {
    json_object_clear(self->choices);
    json_object_clear(self->drafts);
    grue_why_forget(self->why);
}

static json_t *member(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key)) json_object_set_new_nocheck(object, key, make());
    return json_object_get(object, key);
}

static bool is_event(const grue_record *record, const char *event) {
    return !strcmp(record->event, event);
}

/* A skill table's rows are judged one by one, often with nothing chosen, so each keeps its own. */
static void note(studio *self, const grue_record *record) {
    json_t *draft = member(self->drafts, record->actor, json_array);
    json_t *choices = member(self->choices, record->actor, json_object);
    const grue_record_field *row = grue_record_get(record, "row");
    const grue_record_field *goal = grue_record_get(record, "goal");
    bool part = is_event(record, "term") || is_event(record, "option") || is_event(record, "place");
    if ((part || is_event(record, "choose")) && json_array_size(draft) < MAX_DRAFT)
        json_array_append_new(draft, cli_json_record(record));
    if (row && is_event(record, "option")) {
        char key[GRUE_NUMBER_TEXT];
        json_object_set_new(member(choices, "rows", json_object),
                            grue_format_number(key, row->number, 0), json_copy(draft));
    } else if (!row && goal && goal->text && is_event(record, "choose") &&
               grue_record_get(record, "score")) {
        json_object_set_new(choices, "best", json_copy(draft));
    } else if (part) {
        return;
    }
    json_array_clear(draft);
}

void studio_note_decisions(studio *self) {
    bool everyone = grue_arena_body_count(self->scenario.arena) <= STUDIO_DETAILED;
    int32_t count = 0;
    (void)grue_why_watch(self->why, (grue_actor){0}, everyone);
    if (!everyone && studio_body(self, self->selected).name)
        (void)grue_why_watch(self->why, studio_body(self, self->selected).actor, true);
    const grue_trace *trace = grue_world_trace(studio_world(self), &count);
    (void)grue_why_feed(self->why, trace, count);
    const grue_record *records = grue_arena_records(self->scenario.arena, &count);
    for (int32_t i = 0; i < count; i++)
        if (records[i].actor &&
            (everyone || (self->selected && !strcmp(records[i].actor, self->selected))))
            note(self, &records[i]);
    json_object_clear(self->drafts);
}

/* ---- The selected creature ---- */

static json_t *why_lines(studio *self, grue_actor actor, const char *question) {
    const grue_why_line *lines = NULL;
    int32_t count = 0;
    grue_world *world = studio_world(self);
    grue_status status = question ? grue_why_not(self->why, world, actor, question, &lines, &count)
                                  : grue_why_explain(self->why, world, actor, &lines, &count);
    json_t *list = json_array();
    for (int32_t i = 0; status == GRUE_OK && i < count; i++)
        json_array_append_new(list, json_pack("{ss so si so}", "section", lines[i].section, "text",
                                              cli_json_text(lines[i].text), "depth", lines[i].depth,
                                              "source", studio_json_source(lines[i].source)));
    return list;
}

static void add_wheel(const studio *self, grue_actor actor, const char *name, json_t *wheels) {
    grue_id goal = name ? grue_pack_find(self->scenario.pack, "goals", name) : GRUE_NONE;
    grue_odds odds[MAX_OPTIONS];
    int32_t count = 0;
    if (goal == GRUE_NONE ||
        grue_actor_odds(studio_world(self), actor, goal, odds, MAX_OPTIONS, &count) != GRUE_OK)
        return;
    json_t *slices = json_array();
    for (int32_t i = 0; i < count && i < MAX_OPTIONS; i++)
        json_array_append_new(slices, json_pack("[oo]", cli_json_text(odds[i].option),
                                                cli_json_number(odds[i].probability, 4)));
    json_object_set_new(wheels, name, slices);
}

/* Those that its creature names, which can be read before a fight, and those that it is running. */
static json_t *wheels_of(const studio *self, grue_actor actor, const grue_node *creature) {
    json_t *wheels = json_object();
    for (int32_t i = 0; i < grue_node_count(creature); i++)
        add_wheel(self, actor, grue_node_text(grue_node_item(creature, i)), wheels);
    grue_goal_info goal;
    for (int32_t i = 0; !grue_actor_goal(studio_world(self), actor, i, &goal, sizeof goal); i++)
        add_wheel(self, actor, goal.name, wheels);
    return wheels;
}

static const grue_node *entry(const studio *self, const char *section, grue_id id) {
    const char *name = cli_name(&self->scenario, section, id);
    return name ? grue_node_get(grue_node_get(grue_pack_root(self->scenario.pack), section), name)
                : NULL;
}

json_t *studio_inspect(studio *self) {
    grue_arena_body body = studio_body(self, self->selected);
    grue_actor_info info;
    if (!body.name || grue_actor_get(studio_world(self), body.actor, &info, sizeof info))
        return json_null();
    const grue_node *creature = entry(self, "creatures", body.creature);
    return json_pack(
        "{so so so so so so so so so so so sO?}", "name", cli_json_text(body.name), "creature",
        cli_json_text(cli_name(&self->scenario, "creatures", body.creature)), "brain",
        cli_json_text(cli_name(&self->scenario, "brains", info.brain)), "state",
        cli_json_text(cli_name(&self->scenario, "states", body.state)), "hp",
        cli_json_number(body.hp, 0), "max_hp", cli_json_number(body.max_hp, 0), "table",
        studio_json_node(entry(self, "brains", info.brain)), "skills",
        studio_json_node(grue_node_get(creature, "skills")), "wheels",
        wheels_of(self, body.actor, creature), "why", why_lines(self, body.actor, NULL), "why_not",
        self->question ? why_lines(self, body.actor, self->question) : json_null(), "choices",
        json_object_get(self->choices, body.name));
}

/* ---- The HUD ---- */

static json_t *gauge(const char *name, double value, double most) {
    return json_pack("[ooo]", cli_json_text(name), cli_json_number(value, 1),
                     cli_json_number(most, 1));
}

/* A stat that the project declares with a default above 0 is a gauge, which starts full. */
static json_t *gauges(const studio *self, const grue_arena_body *body) {
    const grue_pack *pack = self->scenario.pack;
    json_t *list = json_pack("[oo]", gauge("health", body->hp, body->max_hp),
                             gauge("stamina", body->stamina, body->max_stamina));
    const grue_node *stats = grue_node_get(grue_pack_root(pack), "stats");
    for (int32_t i = 0; i < grue_node_count(stats); i++) {
        const char *name = grue_node_text(grue_node_key(stats, i));
        const grue_node *stat = grue_node_item(stats, i);
        const char *full =
            grue_node_text(grue_node_text(stat) ? stat : grue_node_get(stat, "default"));
        double most = 0;
        grue_value value;
        if (full && strcmp(name, "stamina") != 0 &&
            grue_parse_number(full, strlen(full), &most) == strlen(full) && most > 0 &&
            !grue_variable_get(studio_world(self), grue_pack_find(pack, "values", name),
                               body->actor, &value))
            json_array_append_new(list, gauge(name, value.number, most));
    }
    return list;
}

static json_t *turn(const studio *self, grue_actor actor) {
    grue_actor awaited = grue_arena_awaited(self->scenario.arena);
    if (!awaited.generation || awaited.slot != actor.slot) return json_null();
    grue_plan plan = {0};
    (void)grue_turn_preview(studio_world(self), actor, &plan, sizeof plan);
    grue_vec3 *places = cli_zeroed(MAX_REACH, sizeof *places);
    int32_t count = 0;
    (void)grue_turn_reach(studio_world(self), actor, places, MAX_REACH, &count);
    json_t *reach = json_array();
    for (int32_t i = 0; i < count && i < MAX_REACH; i++)
        json_array_append_new(reach, studio_point(places[i]));
    free(places);
    return json_pack("{so so sb}", "reach", reach, "move", cli_json_number(plan.move_left, 1),
                     "action", plan.action_left);
}

/* Adds each action that a piece of content names, itself or through its goals. */
static void find_actions(const studio *self, const grue_node *node, json_t *seen, json_t *actions) {
    static const char separators[] = " \t\n()[],;=";
    const grue_pack *pack = self->scenario.pack;
    for (int32_t i = 0; i < grue_node_count(node); i++)
        find_actions(self, grue_node_item(node, i), seen, actions);
    for (const char *at = grue_node_text(node); at && *at; at += strspn(at, separators)) {
        char *word = cli_format("%.*s", (int)strcspn(at, separators), at);
        at += strlen(word);
        if (!json_object_get(seen, word)) {
            json_object_set_new_nocheck(seen, word, json_true());
            if (grue_pack_find(pack, "actions", word) != GRUE_NONE)
                json_array_append_new(actions, cli_json_text(word));
            find_actions(self, entry(self, "goals", grue_pack_find(pack, "goals", word)), seen,
                         actions);
        }
        free(word);
    }
}

/* A player's creature seldom lists its actions, but its part in the script shows them. */
static json_t *kit(const studio *self, const grue_arena_body *body) {
    json_t *seen = json_object(), *actions = json_array();
    find_actions(self, entry(self, "creatures", body->creature), seen, actions);
    const grue_node *script = grue_node_get(grue_pack_root(self->scenario.pack), "script");
    for (int32_t i = 0; i < grue_node_count(script); i++) {
        const char *actor = grue_node_text(grue_node_get(grue_node_item(script, i), "actor"));
        if (actor && !strcmp(actor, body->name))
            find_actions(self, grue_node_get(grue_node_item(script, i), "do"), seen, actions);
    }
    json_decref(seen);
    return actions;
}

json_t *studio_hud(studio *self) {
    grue_arena_body body = studio_body(self, self->hero);
    if (!body.name) return json_null();
    grue_world *world = studio_world(self);
    double visibility = 0;
    (void)grue_actor_visibility(world, body.actor, &visibility);
    grue_watcher watcher = {0};
    int32_t watchers = 0, listeners = 0;
    (void)grue_actor_watchers(world, body.actor, &watcher, 1, &watchers);
    grue_sound step;
    grue_sound_defaults(&step, sizeof step);
    step.at = body.position;
    step.radius = (float)studio_field(self->scenario.pack, "stances", body.stance, "footsteps");
    step.sound = GRUE_SOUND_FOOTSTEPS;
    step.source = body.actor;
    (void)grue_world_count_listeners(world, &step, &listeners);
    grue_scent scent;
    return json_pack("{so so so so so sb si sb so so}", "name", cli_json_text(body.name), "gauges",
                     gauges(self, &body), "stance",
                     cli_json_text(cli_name(&self->scenario, "stances", body.stance)), "visibility",
                     cli_json_number(visibility, 2), "awareness",
                     cli_json_number(watcher.awareness, 2), "seen", watcher.sees, "listeners",
                     listeners, "trail",
                     grue_actor_scent(world, body.actor, 0, &scent, sizeof scent) == GRUE_OK,
                     "turn", turn(self, body.actor), "actions", kit(self, &body));
}
