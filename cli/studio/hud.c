/* What a person needs to know of the body that they drive. */
#include "grue/senses.h"
#include "grue/turns.h"
#include "studio/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REACH = 2048, SMELLED_FOR = 5000 /* milliseconds */ };

static json_t *gauge(const char *name, double value, double most) {
    return json_pack("{so so so}", "name", cli_json_text(name), "value", cli_json_number(value, 1),
                     "max", cli_json_number(most, 1));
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
    grue_actor awaited = studio_awaited(self);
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
            find_actions(self, studio_entry(self, "goals", grue_pack_find(pack, "goals", word)),
                         seen, actions);
        }
        free(word);
    }
}

/* A player's creature seldom lists its actions, but its part in the script shows them. */
static json_t *kit(const studio *self, const grue_arena_body *body) {
    json_t *seen = json_object(), *actions = json_array();
    find_actions(self, studio_entry(self, "creatures", body->creature), seen, actions);
    const grue_node *script = grue_node_get(grue_pack_root(self->scenario.pack), "script");
    for (int32_t i = 0; i < grue_node_count(script); i++) {
        const char *actor = grue_node_text(grue_node_get(grue_node_item(script, i), "actor"));
        if (actor && !strcmp(actor, body->name))
            find_actions(self, grue_node_get(grue_node_item(script, i), "do"), seen, actions);
    }
    json_decref(seen);
    return actions;
}

static double number(const json_t *event, const char *key) {
    return json_number_value(json_object_get(event, key));
}

static bool is_on_trail(const studio *self, grue_actor actor, const json_t *event) {
    grue_scent point;
    for (int32_t i = 0; !grue_actor_scent(studio_world(self), actor, i, &point, sizeof point); i++)
        if (hypot(point.at.x - number(event, "x"), point.at.y - number(event, "y")) < 0.02)
            return true;
    return false;
}

/* A nose does not know whose trail it has found, but the place tells. */
static bool is_smelled(const studio *self, grue_actor actor) {
    const json_t *events = self->history.events;
    double since = (double)grue_world_time(studio_world(self)) / 1000 - SMELLED_FOR;
    for (size_t i = json_array_size(events); i-- > 0;) {
        const json_t *event = json_array_get(events, i);
        if (number(event, "t") < since) break;
        if (!strcmp(studio_text(event, "event"), "smell") &&
            number(event, "tick") <= (double)self->history.tick && is_on_trail(self, actor, event))
            return true;
    }
    return false;
}

json_t *studio_hud(studio *self) {
    grue_arena_body body = studio_hero(self);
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
    step.radius = body.footsteps;
    step.sound = GRUE_SOUND_FOOTSTEPS;
    step.source = body.actor;
    (void)grue_world_count_listeners(world, &step, &listeners);
    grue_scent scent;
    bool trail = grue_actor_scent(world, body.actor, 0, &scent, sizeof scent) == GRUE_OK;
    return json_pack("{so so so so so sb si sb sb so so}", "name", cli_json_text(body.name),
                     "gauges", gauges(self, &body), "stance",
                     cli_json_text(cli_name(&self->scenario, "stances", body.stance)), "visibility",
                     cli_json_number(visibility, 2), "awareness",
                     cli_json_number(watcher.awareness, 2), "seen", watcher.sees, "listeners",
                     listeners, "trail", trail, "smelled", trail && is_smelled(self, body.actor),
                     "turn", turn(self, body.actor), "actions", kit(self, &body));
}
