/* Messages that steer the studio itself. */
#include "studio/session.h"

#include <math.h>
#include <string.h>

static double number(const json_t *message, const char *key, double least, double most) {
    return fmin(fmax(json_number_value(json_object_get(message, key)), least), most);
}

static void hello(studio *self, const json_t *message) {
    (void)message;
    self->history.events_cut = true;
    studio_send_stage(self);
    studio_send_status(self);
}

static void open_file(studio *self, const json_t *message) {
    const char *case_name = studio_text(message, "case");
    if (json_array_size(self->tunings) > 0) {
        studio_say(self, true, "Save or undo your changes first.");
        studio_send_stage(self);
    } else if (!studio_open(
                   self, (int32_t)number(message, "file", 0, self->setup->args->operand_count - 1),
                   *case_name ? case_name : NULL)) {
        studio_send_stage(self);
    }
}

static void play(studio *self, const json_t *message) {
    self->playing = json_is_true(json_object_get(message, "on"));
}

static void speed(studio *self, const json_t *message) {
    self->speed = number(message, "speed", 0.05, 64);
}

static void step(studio *self, const json_t *message) {
    int64_t ticks = (int64_t)number(message, "ticks", -1000, 1000);
    self->playing = false;
    if (ticks < 0) studio_seek(self, self->history.tick + ticks);
    while (ticks-- > 0 && studio_tick(self) && !self->broke) continue;
}

static void seek(studio *self, const json_t *message) {
    self->playing = false;
    studio_seek(self, (int64_t)number(message, "n", 0, 1e15));
}

static void restart(studio *self, const json_t *message) {
    (void)message;
    studio_restart(self);
}

static void break_on(studio *self, const json_t *message) {
    studio_keep_text(&self->break_event, studio_text(message, "event"));
    studio_keep_text(&self->break_actor, studio_text(message, "actor"));
}

static void select_actor(studio *self, const json_t *message) {
    studio_keep_text(&self->selected, studio_text(message, "actor"));
    studio_keep_text(&self->question, studio_text(message, "why_not"));
}

static void view(studio *self, const json_t *message) {
    static const char *const edges[] = {"left", "top", "right", "bottom"};
    for (int i = 0; i < 4; i++) self->view[i] = number(message, edges[i], -1e9, 1e9);
}

static void knobs(studio *self, const json_t *message) {
    json_array_clear(self->tuned);
    json_array_append_new(self->tuned, json_string(studio_text(message, "section")));
    json_array_append_new(self->tuned, json_string(studio_text(message, "name")));
    studio_send_knobs(self);
}

static void tune(studio *self, const json_t *message) {
    studio_tune(self, json_object_get(message, "path"), studio_text(message, "value"),
                json_is_true(json_object_get(message, "merge")));
}

static void save(studio *self, const json_t *message) {
    (void)message;
    studio_save(self);
}

static void undo(studio *self, const json_t *message) {
    (void)message;
    studio_undo(self);
}

static void save_case(studio *self, const json_t *message) {
    studio_save_case(self, studio_text(message, "name"));
}

static const struct {
    const char *name;
    void (*obey)(studio *self, const json_t *message);
    bool edits;
} commands[] = {
    {"hello", hello},         {"open", open_file},  {"play", play},
    {"speed", speed},         {"step", step},       {"seek", seek},
    {"restart", restart},     {"break", break_on},  {"view", view},
    {"select", select_actor}, {"knobs", knobs},     {"tune", tune, true},
    {"save", save, true},     {"undo", undo, true}, {"save_case", save_case, true},
};

static bool may_change(studio *self) {
    if (self->tape.replay) studio_say(self, true, "A recording cannot be changed.");
    return !self->tape.replay;
}

void studio_obey(studio *self, const json_t *message) {
    const char *name = studio_text(message, "do");
    self->stale = true;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(commands[i].name, name) != 0) continue;
        if (!commands[i].edits || may_change(self)) commands[i].obey(self, message);
        return;
    }
    if (!studio_is_input(name)) {
        studio_say(self, true, "A message must be a JSON object whose `do` names a command.");
        return;
    }
    if (!may_change(self)) return;
    if (!strcmp(name, "control")) studio_keep_text(&self->hero, studio_text(message, "actor"));
    if (!strcmp(name, "release")) studio_keep_text(&self->hero, NULL);
    studio_input(self, message);
}
