/* The inside of the selected creature's head. */
#include "studio/session.h"

#include <string.h>

enum { MAX_OPTIONS = 256, MAX_DRAFT = 20000 };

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

static bool is_event(const grue_arena_record *record, const char *event) {
    return !strcmp(record->event, event);
}

/* A skill table's rows are judged one by one, often with nothing chosen, so each keeps its own. */
static void note(studio *self, const grue_arena_record *record) {
    json_t *draft = member(self->drafts, record->actor, json_array);
    json_t *choices = member(self->choices, record->actor, json_object);
    const grue_arena_record_field *row = grue_arena_record_get(record, "row");
    const grue_arena_record_field *goal = grue_arena_record_get(record, "goal");
    bool part = is_event(record, "term") || is_event(record, "option") || is_event(record, "place");
    if ((part || is_event(record, "choose")) && json_array_size(draft) < MAX_DRAFT)
        json_array_append_new(draft, cli_json_record(record));
    if (row && is_event(record, "option")) {
        char key[GRUE_NUMBER_TEXT];
        json_object_set_new(member(choices, "rows", json_object),
                            grue_format_number(key, row->number, 0), json_copy(draft));
    } else if (!row && goal && goal->text && is_event(record, "choose") &&
               grue_arena_record_get(record, "score")) {
        json_object_set_new(choices, "best", json_copy(draft));
    } else if (part) {
        return;
    }
    json_array_clear(draft);
}

static void note_anyone(studio *self, const grue_arena_record *record) {
    if (record->actor) note(self, record);
}

static void note_selected(studio *self, const grue_arena_record *record) {
    if (record->actor && self->selected && !strcmp(record->actor, self->selected))
        note(self, record);
}

void studio_choose_watched(studio *self) {
    bool everyone = studio_is_small(self);
    grue_actor selected = studio_body(self, self->selected).actor;
    if (everyone != self->watching_all) (void)grue_why_watch(self->why, (grue_actor){0}, everyone);
    self->watching_all = everyone;
    if (!everyone && selected.generation) (void)grue_why_watch(self->why, selected, true);
}

void studio_note_decisions(studio *self) {
    if (self->tape.replay) { /* an arena feeds it as it goes */
        int32_t count = 0;
        const grue_trace *trace = grue_world_trace(studio_world(self), &count);
        (void)grue_why_feed(self->why, trace, count);
    }
    studio_each_record(self, self->watching_all ? note_anyone : note_selected);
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
        json_array_append_new(slices, json_pack("{so so}", "option", cli_json_text(odds[i].option),
                                                "odds", cli_json_number(odds[i].probability, 4)));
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

const grue_node *studio_entry(const studio *self, const char *section, grue_id id) {
    const char *name = cli_name(&self->scenario, section, id);
    return name ? grue_node_get(grue_node_get(grue_pack_root(self->scenario.pack), section), name)
                : NULL;
}

json_t *studio_inspect(studio *self) {
    grue_arena_body body = studio_body(self, self->selected);
    grue_actor_info info;
    if (!body.name || grue_actor_get(studio_world(self), body.actor, &info, sizeof info))
        return json_null();
    const grue_node *creature = studio_entry(self, "creatures", body.creature);
    return json_pack(
        "{so so so so so so so so so so so sO?}", "name", cli_json_text(body.name), "creature",
        cli_json_text(cli_name(&self->scenario, "creatures", body.creature)), "brain",
        cli_json_text(cli_name(&self->scenario, "brains", info.brain)), "state",
        cli_json_text(cli_name(&self->scenario, "states", body.state)), "hp",
        cli_json_number(body.hp, 0), "max_hp", cli_json_number(body.max_hp, 0), "table",
        studio_json_node(studio_entry(self, "brains", info.brain)), "skills",
        studio_json_node(grue_node_get(creature, "skills")), "wheels",
        wheels_of(self, body.actor, creature), "why", why_lines(self, body.actor, NULL), "why_not",
        self->question ? why_lines(self, body.actor, self->question) : json_null(), "choices",
        json_object_get(self->choices, body.name));
}
