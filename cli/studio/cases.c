/* Turning what a person played into a case: the same inputs, and what came of them to expect. */
#include "studio/session.h"
#include "studio/splice.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_EXPECTED = 30 };
#define SLACK (GRUE_SECOND / 2) /* either side of an event */

static json_t *seconds(grue_time time) {
    char text[GRUE_NUMBER_TEXT];
    return json_sprintf("%ss", grue_format_number(text, (double)time / GRUE_SECOND, 6));
}

/* ---- The entry ---- */

/* Content has it as text. */
static int64_t after_of(const json_t *input) {
    const json_t *after = json_object_get(input, "after");
    return json_is_string(after) ? strtoll(json_string_value(after), NULL, 10)
                                 : json_integer_value(after);
}

/* Of a drag within one tick, only the end counts. */
static void add_input(json_t *inputs, json_t *input) {
    size_t count = json_array_size(inputs);
    const json_t *last = json_array_get(inputs, count - 1);
    if (studio_input_is(last, "put") && studio_input_is(input, "put") &&
        after_of(last) == after_of(input) &&
        json_equal(json_object_get(last, "actor"), json_object_get(input, "actor")))
        json_array_remove(inputs, count - 1);
    json_array_append(inputs, input);
}

/* The person's and the content's own, in the order that they were carried out. */
static json_t *inputs_of(const studio *self) {
    const studio_history *history = &self->history;
    json_t *inputs = json_array();
    json_t *own = studio_json_node(grue_node_get(grue_pack_root(self->scenario.pack), "inputs"));
    size_t next = 0;
    for (size_t i = 0; i <= history->next_input; i++) {
        json_t *played = i < history->next_input ? json_array_get(history->inputs, i) : NULL;
        int64_t until = played ? after_of(played) : history->tick;
        while (next < json_array_size(own) && after_of(json_array_get(own, next)) < until)
            add_input(inputs, json_array_get(own, next++));
        if (played) add_input(inputs, played);
    }
    const char *held = studio_holder(inputs, json_array_size(inputs));
    if (held)
        json_array_append_new(inputs, json_pack("{sI ss ss}", "after", (json_int_t)history->tick,
                                                "do", "release", "actor", held));
    json_decref(own);
    return inputs;
}

/* A round that has begun is played to its end. */
static void set_length(const studio *self, json_t *entry) {
    const grue_pack *pack = self->scenario.pack;
    const grue_node *root = grue_pack_root(pack);
    int32_t round = studio_round(self);
    grue_time now = grue_arena_time(self->scenario.arena);
    if (round && grue_node_get(root, "rounds") && !grue_node_get(root, "duration"))
        json_object_set_new(entry, "rounds", json_integer(round));
    else
        json_object_set_new(entry, "duration", seconds(now + (round ? grue_pack_round(pack) : 0)));
}

/* The case being played, from its file: a pack has dropped the nulls by which a case deletes. */
static json_t *present_case(const studio *self) {
    const grue_node *cases = grue_node_get(grue_pack_root(self->scenario.pack), "cases");
    const char *path =
        self->case_name ? grue_node_source(grue_node_get(cases, self->case_name)).file : NULL;
    studio_yaml file;
    if (!path || !studio_yaml_open(&file, path)) return json_object();
    json_t *all = studio_yaml_json(&file);
    json_t *found = json_object_get(json_object_get(all, "cases"), self->case_name);
    json_t *entry = json_is_object(found) ? json_incref(found) : json_object();
    json_decref(all);
    studio_yaml_close(&file);
    return entry;
}

/* It starts from the case being played, since cases do not extend each other. */
static json_t *entry_of(const studio *self) {
    static const char *const replaced[] = {"inputs", "inputs+", "expect", "expect+"};
    json_t *entry = present_case(self);
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++)
        json_object_del(entry, replaced[i]);
    set_length(self, entry);
    if (self->setup->arena.has_seed)
        json_object_set_new(entry, "seed",
                            json_sprintf("%llu", (unsigned long long)self->setup->arena.seed));
    const char *tick = cli_value(self->setup->args, "--tick");
    if (tick) json_object_set_new(entry, "tick", cli_json_text(tick));
    json_object_set_new(entry, "inputs", inputs_of(self));
    json_object_set_new(entry, "expect", json_array());
    return entry;
}

/* ---- What it expects ---- */

static void expect_events(const grue_arena *arena, json_t *expect) {
    int32_t count = 0;
    const grue_arena_record *record = grue_arena_records(arena, &count);
    for (; count-- > 0 && json_array_size(expect) < MAX_EXPECTED; record++) {
        const grue_arena_record_field *to = grue_arena_record_get(record, "to");
        bool changed =
            !strcmp(record->event, "state") && to && grue_arena_record_get(record, "from");
        if (!changed && strcmp(record->event, "die") != 0) continue;
        json_t *see =
            json_pack("{so ss}", "actor", cli_json_text(record->actor), "event", record->event);
        if (changed) json_object_set_new(see, "to", cli_json_text(to->text));
        json_array_append_new(expect,
                              json_pack("{so s[oo]}", "see", see, "between",
                                        seconds(record->time > SLACK ? record->time - SLACK : 0),
                                        seconds(record->time + SLACK)));
    }
}

static void expect_between(json_t *expect, const char *actor, const char *fact, double value) {
    char least[GRUE_NUMBER_TEXT], most[GRUE_NUMBER_TEXT];
    json_t *test =
        json_sprintf("%s > %s and %s < %s", fact, grue_format_number(least, value - 0.1, 2), fact,
                     grue_format_number(most, value + 0.1, 2));
    json_array_append_new(expect, json_pack("{so so}", "actor", cli_json_text(actor), "is", test));
}

/* Where the body that was last taken ends, and how hurt. */
static void expect_ending(const cli_scenario *run, const json_t *inputs, json_t *expect) {
    size_t last = json_array_size(inputs);
    while (last > 0 && !studio_input_is(json_array_get(inputs, last - 1), "control")) last--;
    const char *name = studio_holder(inputs, last);
    if (!name) return;
    grue_actor actor = grue_actor_find(grue_arena_world(run->arena), name);
    grue_arena_body body = cli_body(run, grue_arena_body_of(run->arena, actor));
    if (!body.name || body.gone) return;
    expect_between(expect, name, "self.position.x", body.position.x);
    expect_between(expect, name, "self.position.y", body.position.y);
    expect_between(expect, name, "self.hp", body.hp);
}

/* Runs the case and fills in what it expects. Returns whether it came out as it was played. */
static bool rehearse(const studio *self, cli_scenario *run, json_t *entry) {
    json_t *expect = json_object_get(entry, "expect");
    bool same = false;
    if (!cli_scenario_start(run, self->setup)) return false;
    for (int64_t tick = 1; !grue_arena_ended(run->arena) && !grue_arena_tick(run->arena); tick++) {
        expect_events(run->arena, expect);
        if (tick == self->history.tick)
            same = grue_world_hash(grue_arena_world(run->arena)) ==
                   grue_world_hash(studio_world(self));
    }
    expect_ending(run, json_object_get(entry, "inputs"), expect);
    return same;
}

/* ---- Saving ---- */

/* The file with the case in it, if that loads as `grue test` would load it: without --set or
 * --jitter. With `same`, it is rehearsed too. */
static char *draft_case(studio *self, studio_yaml *file, const char *name, json_t *entry,
                        bool *same) {
    cli_setup setup = *self->setup;
    setup.set_count = 0;
    setup.arena.jitter = 0;
    studio plain = *self;
    plain.setup = &setup;
    char *text = studio_yaml_with_entry(file, "cases", name, entry);
    json_t *problems = json_array();
    cli_scenario run = {self->scenario.path, name};
    if (text) run.pack = studio_load(&plain, name, NULL, &(studio_draft){run.path, text}, problems);
    if (run.pack && same) *same = rehearse(&plain, &run, entry);
    if (!run.pack) {
        studio_say(self, true, "The case was not saved: %s.",
                   text ? studio_text(json_array_get(problems, 0), "message")
                        : "`cases` is not a map that can be added to");
        free(text);
        text = NULL;
    }
    cli_scenario_free(&run);
    json_decref(problems);
    return text;
}

static const char *objection_to(const studio *self, const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (!*name || name[strspn(name, letters)])
        return "Name the case with letters, digits and underscores.";
    if (json_array_size(self->problems)) return "Mend the errors in the files first.";
    if (grue_pack_find(self->scenario.pack, "cases", name) != GRUE_NONE)
        return "There is already a case with that name.";
    return json_array_size(self->tunings) ? "Save or undo your changes first." : NULL;
}

bool studio_save_case(studio *self, const char *name) {
    const char *objection = objection_to(self, name);
    studio_yaml file;
    if (objection || !studio_yaml_open(&file, self->scenario.path)) {
        studio_say(self, true, "%s", objection ? objection : "The file is not YAML in UTF-8.");
        return false;
    }
    const json_t *last = json_array_get(self->history.inputs, self->history.next_input - 1);
    if (last && after_of(last) == self->history.tick) (void)studio_tick(self); /* for it to act */
    json_t *entry = entry_of(self);
    bool same = false;
    char *trial = draft_case(self, &file, name, entry, &same);
    char *text = trial ? draft_case(self, &file, name, entry, NULL) : NULL;
    if (text) studio_remember(self);
    bool saved = text && studio_write(self, self->scenario.path, file.text, text);
    if (text && !saved) studio_forget_step(self);
    if (saved) {
        studio_stamp_files(self);
        studio_reload(self);
        studio_say(self, false, "Saved the case %s. %s", name,
                   same ? "It replays exactly what you played."
                        : "It has your inputs but comes out differently, as the content changed "
                          "while you played, or --set or --jitter was given.");
    }
    free(text);
    free(trial);
    json_decref(entry);
    studio_yaml_close(&file);
    return saved;
}
