/* Turning what a person played into a case. A script has no joystick, so each stretch of walking
 * becomes a walk to where it ended; the expectations are then taken from a run of that script. */
#include "studio/session.h"
#include "studio/splice.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_EXPECTED = 30, SLACK = 500 /* milliseconds either side of an event */ };

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static json_t *seconds(double milliseconds) {
    char text[GRUE_NUMBER_TEXT];
    return json_sprintf("%ss", grue_format_number(text, milliseconds / 1000, 3));
}

static char *point_text(const json_t *point) {
    char x[GRUE_NUMBER_TEXT], y[GRUE_NUMBER_TEXT];
    return cli_format("[%s, %s]",
                      grue_format_number(x, json_number_value(json_array_get(point, 0)), 2),
                      grue_format_number(y, json_number_value(json_array_get(point, 1)), 2));
}

/* Where the actor of an input was at its next one, or is now. */
static json_t *end_of_walk(const studio *self, size_t index) {
    const json_t *inputs = self->history.inputs;
    const char *actor = studio_text(json_array_get(inputs, index), "actor");
    while (++index < self->history.next_input)
        if (!strcmp(studio_text(json_array_get(inputs, index), "actor"), actor))
            return json_incref(json_object_get(json_array_get(inputs, index), "from"));
    return studio_point(studio_body(self, actor).position);
}

/* The steps for an input, or null. `*order` is whether they are its actor's own. */
static json_t *steps_of(const json_t *input, const char *at, bool *order) {
    const char *kind = studio_text(input, "do"), *actor = studio_text(input, "actor");
    const char *aim = studio_text(input, "aim");
    *order = true;
    if (!strcmp(kind, "control")) return json_string("wait(0s)");
    if (!strcmp(kind, "go") ||
        (!strcmp(kind, "walk") && (number(input, "x") || number(input, "y"))))
        return json_sprintf("move_to(%s, partial=true)", at);
    if (!strcmp(kind, "use"))
        return json_sprintf("use(%s, aim=%s, anyway=true)", studio_text(input, "action"),
                            *aim && !strchr(aim, '#') ? aim : at);
    if (!strcmp(kind, "take"))
        return json_sprintf("take(nearest_mark(%s, to=%s))", studio_text(input, "kind"), at);
    *order = false;
    if (!strcmp(kind, "rest")) return json_string("rest()");
    if (!strcmp(kind, "drag") || !strcmp(kind, "climb"))
        return json_sprintf("teleport(%s, to=%s)", actor, at);
    if (!strcmp(kind, "stance"))
        return json_sprintf("set_stance(%s, %s)", actor, studio_text(input, "stance"));
    if (!strcmp(kind, "noise"))
        return json_sprintf("sound(at=%s, radius=%g)", at, number(input, "radius"));
    if (!strcmp(kind, "lamp"))
        return json_sprintf("lamp(%s, %s)", studio_text(input, "lamp"),
                            json_is_true(json_object_get(input, "lit")) ? "true" : "false");
    return NULL;
}

static void add_script(const studio *self, json_t *script) {
    for (size_t i = 0; i < self->history.next_input; i++) {
        const json_t *input = json_array_get(self->history.inputs, i);
        json_t *point = strcmp(studio_text(input, "do"), "walk")
                            ? json_pack("[ff]", number(input, "x"), number(input, "y"))
                            : end_of_walk(self, i);
        char *at = point_text(point);
        bool order;
        json_t *steps = steps_of(input, at, &order);
        free(at);
        json_decref(point);
        if (!steps) continue;
        json_t *entry = json_pack("{so}", "at", seconds(number(input, "t")));
        if (order)
            json_object_update_new(entry, json_pack("{ss ss}", "actor", studio_text(input, "actor"),
                                                    "breaks", "nothing"));
        json_object_set_new(entry, "do", steps);
        json_array_append_new(script, entry);
    }
}

static void expect_states(const grue_arena *arena, json_t *expect) {
    int32_t count = 0;
    const grue_arena_record *record = grue_arena_records(arena, &count);
    for (; count-- > 0 && json_array_size(expect) < MAX_EXPECTED; record++) {
        const grue_arena_record_field *to = grue_arena_record_get(record, "to");
        if (strcmp(record->event, "state") != 0 || !to || !grue_arena_record_get(record, "from"))
            continue;
        double time = (double)record->time / 1000;
        json_array_append_new(
            expect, json_pack("{s{so ss so} s[oo]}", "see", "actor", cli_json_text(record->actor),
                              "event", "state", "to", cli_json_text(to->text), "between",
                              seconds(time > SLACK ? time - SLACK : 0), seconds(time + SLACK)));
    }
}

static char *block_of(json_t *entry) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    for (void *at = json_object_iter(entry); at; at = json_object_iter_next(entry, at)) {
        const json_t *value = json_object_iter_value(at);
        size_t items = json_array_size(value);
        (void)fprintf(out, "%s:%s", json_object_iter_key(at), items ? "\n" : " ");
        for (size_t i = 0; i < (items ? items : 1); i++) {
            char *flow = studio_yaml_flow(items ? json_array_get(value, i) : value);
            (void)fprintf(out, "%s%s\n", items ? "  - " : "", flow);
            free(flow);
        }
    }
    cli_text_end(out);
    return text;
}

/* The file with the case in it, if that loads. Running it fills `expect`, if that is given. */
static char *draft_case(studio *self, studio_yaml *file, const char *name, json_t *entry,
                        json_t *expect) {
    char *block = block_of(entry), *text = studio_yaml_with_block(file, "cases", name, block);
    json_t *problems = json_array();
    cli_scenario run = {self->scenario.path, name};
    if (text) run.pack = studio_load(self, name, NULL, &(studio_draft){run.path, text}, problems);
    if (run.pack && expect && cli_scenario_start(&run, self->setup))
        while (!grue_arena_ended(run.arena) && grue_arena_tick(run.arena) == GRUE_OK)
            expect_states(run.arena, expect);
    if (!run.pack) {
        studio_say(self, true, "The case was not saved: %s.",
                   text ? studio_text(json_array_get(problems, 0), "message")
                        : "`cases` is not written as a block of lines");
        free(text);
        text = NULL;
    }
    cli_scenario_free(&run);
    json_decref(problems);
    free(block);
    return text;
}

/* It starts from the case being played, since cases do not extend each other. */
static json_t *entry_of(const studio *self) {
    const grue_node *cases = grue_node_get(grue_pack_root(self->scenario.pack), "cases");
    const grue_node *base = self->case_name ? grue_node_get(cases, self->case_name) : NULL;
    json_t *entry = grue_node_count(base) ? studio_json_node(base) : json_object();
    const grue_arena *arena = self->scenario.arena;
    if (grue_node_get(grue_pack_root(self->scenario.pack), "rounds"))
        json_object_set_new(entry, "rounds", json_integer(grue_arena_round(arena)));
    else
        json_object_set_new(entry, "duration", seconds((double)grue_arena_time(arena) / 1000));
    if (self->setup->arena.has_seed)
        json_object_set_new(entry, "seed",
                            json_sprintf("%llu", (unsigned long long)grue_arena_seed(arena)));
    const char *key = json_is_array(json_object_get(entry, "script")) ? "script" : "script+";
    if (!json_is_array(json_object_get(entry, key))) json_object_set_new(entry, key, json_array());
    add_script(self, json_object_get(entry, key));
    json_object_del(entry, "expect+");
    json_object_del(entry, "expect");
    json_object_set_new(entry, "expect", json_array());
    return entry;
}

static const char *objection_to(const studio *self, const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (!*name || name[strspn(name, letters)])
        return "Name the case with letters, digits and underscores.";
    if (grue_pack_find(self->scenario.pack, "cases", name) != GRUE_NONE)
        return "There is already a case with that name.";
    return json_array_size(self->tunings) ? "Save or undo your changes first." : NULL;
}

void studio_save_case(studio *self, const char *name) {
    const char *objection = objection_to(self, name);
    studio_yaml file;
    if (objection || !studio_yaml_open(&file, self->scenario.path)) {
        studio_say(self, true, "%s", objection ? objection : "The file is not YAML in UTF-8.");
        return;
    }
    json_t *entry = entry_of(self), *expect = json_object_get(entry, "expect");
    char *trial = draft_case(self, &file, name, entry, expect);
    char *text = trial ? draft_case(self, &file, name, entry, NULL) : NULL;
    if (text) studio_remember(self);
    if (text && studio_write(self, self->scenario.path, file.text, text))
        studio_say(self, false, "Saved the case %s, which expects %zu change%s of state.", name,
                   json_array_size(expect), cli_plural((int64_t)json_array_size(expect)));
    free(text);
    free(trial);
    json_decref(entry);
    studio_yaml_close(&file);
}
