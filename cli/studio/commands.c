/* What pages ask for: checking a message, and those that steer the studio itself. */
#include "studio/session.h"

#include <math.h>
#include <string.h>

const char *studio_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

grue_vec3 studio_place(const json_t *object, const char *key) {
    const json_t *point = json_object_get(object, key);
    return (grue_vec3){(float)json_number_value(json_array_get(point, 0)),
                       (float)json_number_value(json_array_get(point, 1)), 0};
}

static double number(const json_t *message, const char *key, double least, double most) {
    return fmin(fmax(json_number_value(json_object_get(message, key)), least), most);
}

/* ---- Commands. Each returns whether it was carried out, and has said why not. ---- */

static bool hello(studio *self, const json_t *message) {
    (void)message;
    self->history.events_cut = true;
    studio_send_stage(self);
    studio_send_status(self);
    return true;
}

static bool open_file(studio *self, const json_t *message) {
    const char *case_name = studio_text(message, "case");
    int32_t count = self->setup->args->operand_count;
    int32_t file = (int32_t)number(message, "file", -1, count);
    if (file < 0 || file == count)
        studio_say(self, true, "There is no such file.");
    else if (json_array_size(self->tunings) > 0)
        studio_say(self, true, "Save or undo your changes first.");
    else if (studio_open(self, file, *case_name ? case_name : NULL))
        return true;
    studio_send_stage(self);
    return false;
}

static bool play(studio *self, const json_t *message) {
    self->playing = json_is_true(json_object_get(message, "on"));
    return true;
}

static bool speed(studio *self, const json_t *message) {
    self->speed = number(message, "speed", 0.05, 64);
    return true;
}

static bool step(studio *self, const json_t *message) {
    int64_t ticks = (int64_t)number(message, "ticks", -1000, 1000);
    self->playing = false;
    if (ticks < 0) studio_seek(self, self->history.tick + ticks);
    while (ticks-- > 0 && studio_tick(self) && !self->broke) continue;
    return true;
}

static bool seek(studio *self, const json_t *message) {
    self->playing = false;
    studio_seek(self, (int64_t)number(message, "tick", 1, 1e15));
    return true;
}

/* Whoever was playing goes on playing. */
static bool restart(studio *self, const json_t *message) {
    (void)message;
    const char *held = studio_controlled(self);
    json_t *control = held ? json_pack("{ss ss}", "do", "control", "actor", held) : NULL;
    bool restarted = studio_restart(self);
    if (restarted && studio_body(self, studio_text(control, "actor")).name)
        (void)studio_input(self, control);
    json_decref(control);
    return restarted;
}

static bool break_on(studio *self, const json_t *message) {
    studio_keep_text(&self->break_event, studio_text(message, "event"));
    studio_keep_text(&self->break_actor, studio_text(message, "actor"));
    return true;
}

static bool select_actor(studio *self, const json_t *message) {
    studio_keep_text(&self->selected, studio_text(message, "actor"));
    studio_keep_text(&self->question, studio_text(message, "why_not"));
    return true;
}

static bool view(studio *self, const json_t *message) {
    self->view =
        (grue_area){.from = studio_place(message, "from"), .to = studio_place(message, "to")};
    return true;
}

static bool knobs(studio *self, const json_t *message) {
    json_array_clear(self->tuned);
    json_array_append_new(self->tuned, json_string(studio_text(message, "section")));
    json_array_append_new(self->tuned, json_string(studio_text(message, "name")));
    studio_send_knobs(self);
    return true;
}

static bool tune(studio *self, const json_t *message) {
    return studio_tune(self, json_object_get(message, "path"), studio_text(message, "value"),
                       json_is_true(json_object_get(message, "merge")));
}

static bool save(studio *self, const json_t *message) {
    (void)message;
    return studio_save(self);
}

static bool undo(studio *self, const json_t *message) {
    (void)message;
    return studio_undo(self);
}

static bool save_case(studio *self, const json_t *message) {
    return studio_save_case(self, studio_text(message, "name"));
}

static const struct command {
    const char *name;
    bool (*obey)(studio *self, const json_t *message);
    const char *needs, *allows; /* keys */
    bool needs_arena;
} commands[] = {
    {"hello", hello, "", ""},
    {"open", open_file, "file", "case"},
    {"play", play, "on", ""},
    {"speed", speed, "speed", ""},
    {"step", step, "ticks", ""},
    {"seek", seek, "tick", ""},
    {"restart", restart, "", ""},
    {"break", break_on, "", "event actor"},
    {"view", view, "from to", ""},
    {"select", select_actor, "", "actor why_not"},
    {"knobs", knobs, "", "section name"},
    {"tune", tune, "path value", "merge"},
    {"undo", undo, "", ""},
    {"save", save, "", "", true},
    {"save_case", save_case, "name", "", true},
    {"control", studio_input, "actor", "", true},
    {"release", studio_input, "actor", "", true},
    {"walk", studio_input, "actor direction", "", true},
    {"go", studio_input, "actor at", "", true},
    {"put", studio_input, "actor at", "", true},
    {"stance", studio_input, "actor stance", "", true},
    {"use", studio_input, "actor action", "aim at", true},
    {"take", studio_input, "actor at", "", true},
    {"end_turn", studio_input, "", "", true},
    {"noise", studio_input, "at radius", "", true},
    {"lamp", studio_input, "lamp", "lit", true},
    {"rest", studio_input, "", "", true},
};

/* ---- Checking ---- */

static bool lists(const char *words, const char *word) {
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == strlen(word) && !strncmp(words, word, length)) return true;
    }
    return false;
}

static bool is_point(const json_t *value) {
    bool fine = json_array_size(value) == 2;
    for (size_t i = 0; fine && i < 2; i++)
        fine = json_is_number(json_array_get(value, i)) &&
               fabs(json_number_value(json_array_get(value, i))) <= GRUE_MAX_COORDINATE;
    return fine;
}

static bool is_path(const json_t *value) {
    bool fine = json_array_size(value) > 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        fine &= json_is_string(json_array_get(value, i));
    return fine;
}

/* A key has one type in every message. Returns that type if the value is not of it. */
static const char *lacked_type(const char *key, const json_t *value) {
    if (lists("on merge lit", key)) return json_is_boolean(value) ? NULL : "true or false";
    if (lists("file tick ticks", key)) return json_is_integer(value) ? NULL : "a whole number";
    if (lists("speed radius", key)) return json_is_number(value) ? NULL : "a number";
    if (lists("at direction from to", key)) return is_point(value) ? NULL : "[x, y], within range";
    if (lists("path", key)) return is_path(value) ? NULL : "a list of text";
    return json_is_string(value) ? NULL : "text";
}

static bool has_fit_keys(studio *self, const struct command *command, json_t *message) {
    size_t lacking = *command->needs != '\0';
    for (const char *at = command->needs; *at; at++) lacking += *at == ' ';
    for (void *at = json_object_iter(message); at; at = json_object_iter_next(message, at)) {
        const char *key = json_object_iter_key(at);
        const char *type = lacked_type(key, json_object_iter_value(at));
        bool needed = lists(command->needs, key);
        bool known = needed || lists(command->allows, key) || lists("do id", key);
        if (!known) studio_say(self, true, "`%s` has no key `%s`.", command->name, key);
        if (known && type) studio_say(self, true, "`%s` must be %s.", key, type);
        if (!known || type) return false;
        lacking -= needed;
    }
    if (lacking) studio_say(self, true, "`%s` needs the keys: %s.", command->name, command->needs);
    return lacking == 0;
}

static bool obey(studio *self, json_t *message) {
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(commands[i].name, studio_text(message, "do")) != 0) continue;
        if (!has_fit_keys(self, &commands[i], message)) return false;
        if (!commands[i].needs_arena || !self->tape.replay) return commands[i].obey(self, message);
        studio_say(self, true, "A recording cannot be played in or written to.");
        return false;
    }
    studio_say(self, true, "A message must be a JSON object whose `do` names a command.");
    return false;
}

void studio_obey(studio *self, json_t *message) {
    bool done = obey(self, message);
    json_t *id = json_object_get(message, "id");
    self->stale = true;
    if (json_is_string(id))
        json_array_append_new(self->answers, json_pack("{sO sb}", "id", id, "failed", !done));
}
