/* The main loop: obey the pages, watch the files, play what is due and send a frame. */
#include "studio/session.h"

#include "clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WATCH_EVERY 0.02 /* seconds, as are these: */
#define FRAME_EVERY 0.015
#define TURN_LENGTH 0.7
#define LONGEST_BURST 0.04

void studio_say(studio *self, bool failed, const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = cli_vformat(format, list);
    va_end(list);
    studio_server_send(self->server, "notice",
                       json_pack("{so sb}", "text", cli_json_text(text), "failed", failed));
    free(text);
}

void studio_keep_text(char **slot, const char *text) {
    char *copy = text && *text ? cli_format("%s", text) : NULL;
    free(*slot);
    *slot = copy;
}

static void feed_why(void *why, const grue_world *world, const grue_trace *trace, int32_t count) {
    (void)world;
    (void)grue_why_feed(why, trace, count);
}

static grue_arena *create_arena(studio *self, const grue_pack *pack) {
    grue_arena_def def = self->setup->arena;
    def.pack = pack;
    def.trace = GRUE_TRACE_DECISIONS;
    def.duration = GRUE_NEVER;
    def.on_trace = feed_why;
    def.user = self->why;
    grue_arena *arena = NULL;
    if (!cli_time(self->setup->args, "--tick", grue_pack_round(pack), &def.tick)) return NULL;
    grue_status status = grue_arena_create(&def, &arena);
    if (status != GRUE_OK)
        studio_say(self, true, "The scenario cannot start: %s.", grue_status_text(status));
    return arena;
}

/* Frees what is being shown, but for one pack. */
static void clear(studio *self, const grue_pack *kept) {
    grue_arena_destroy(self->scenario.arena);
    studio_history_free(self);
    if (!self->tape.replay && kept != self->scenario.pack) grue_pack_destroy(self->scenario.pack);
    studio_tape_close(&self->tape);
    self->scenario.arena = NULL;
    self->owed = 0;
}

static bool begin_arena(studio *self, grue_pack *pack) {
    grue_arena *arena = create_arena(self, pack);
    if (!arena) return false;
    clear(self, pack);
    self->scenario.pack = pack;
    self->scenario.arena = arena;
    return true;
}

static bool open_content(studio *self, const char *case_name) {
    json_t *problems = json_array();
    grue_pack *pack = studio_load(self, case_name, NULL, NULL, problems);
    bool opened = pack && begin_arena(self, pack);
    if (!opened) {
        studio_say(self, true, "%s cannot be opened. %s", self->scenario.path,
                   studio_text(json_array_get(problems, 0), "text"));
        grue_pack_destroy(pack);
    }
    json_decref(problems);
    return opened;
}

static bool open_recording(studio *self) {
    studio_tape tape;
    const char *problem = studio_tape_open(&tape, self->setup, self->scenario.path, self->tunings);
    if (problem) {
        studio_say(self, true, "%s cannot be replayed: %s.", self->scenario.path, problem);
        studio_tape_close(&tape);
        return false;
    }
    clear(self, NULL);
    studio_tape_take(self, tape);
    return true;
}

bool studio_restart(studio *self) {
    if (!(self->tape.replay ? open_recording(self) : begin_arena(self, self->scenario.pack)))
        return false;
    studio_history_begin(self);
    studio_send_stage(self);
    return true;
}

bool studio_open(studio *self, int32_t file, const char *case_name) {
    const char *previous = self->scenario.path;
    self->scenario.path = self->setup->args->operands[file];
    if (!(cli_is_recording(self->scenario.path) ? open_recording(self)
                                                : open_content(self, case_name))) {
        self->scenario.path = previous;
        return false;
    }
    self->file = file;
    studio_keep_text(&self->case_name, case_name);
    studio_keep_text(&self->selected, NULL);
    studio_keep_text(&self->break_actor, NULL);
    json_array_clear(self->problems);
    json_array_clear(self->undo);
    json_array_clear(self->tuned);
    json_object_clear(self->stamps);
    if (!self->tape.replay) studio_stamp_files(self);
    studio_history_begin(self);
    studio_send_stage(self);
    studio_send_status(self);
    return true;
}

/* How long the next tick takes to watch at normal speed; for ever while a person's turn waits. */
static double tick_length(const studio *self) {
    const grue_arena *arena = self->scenario.arena;
    if (self->tape.replay) return (double)self->tape.pace / GRUE_SECOND;
    if (grue_arena_awaited(arena).generation && studio_controlled(self) &&
        self->history.tick == self->history.end &&
        self->history.next_input == json_array_size(self->history.inputs))
        return INFINITY;
    if (grue_arena_round(arena) > 0) return TURN_LENGTH;
    return (double)(grue_arena_next_time(arena) - grue_arena_time(arena)) / GRUE_SECOND;
}

/* A scenario that is too heavy for its speed runs slower, and the pages are still answered. */
static void play(studio *self, double seconds) {
    double began = cli_clock();
    self->owed += fmin(seconds, 0.25) * self->speed;
    while (self->playing && self->owed >= tick_length(self)) {
        self->owed -= tick_length(self);
        bool ticked = studio_tick(self);
        if ((!ticked && !self->tape.waiting) || self->broke) self->playing = false;
        self->stale |= !self->playing;
        if (ticked && cli_clock() - began < LONGEST_BURST) continue;
        self->owed = 0;
        break;
    }
    if (!self->playing || isinf(tick_length(self))) self->owed = 0;
}

static void serve(studio *self, const volatile sig_atomic_t *stop) {
    double played = cli_clock(), next_watch = 0, next_frame = 0;
    while (!*stop) {
        bool watched = studio_server_has_pages(self->server);
        json_t *messages = studio_server_receive(self->server, watched ? 0.004 : 0.1);
        for (size_t i = 0; i < json_array_size(messages); i++)
            studio_obey(self, json_array_get(messages, i));
        json_decref(messages);
        double now = cli_clock();
        if (now >= next_watch && !self->tape.replay) {
            bool changed = studio_files_changed(self);
            next_watch = now + fmax(WATCH_EVERY, 3 * (cli_clock() - now));
            if (changed) studio_yield_tunings(self);
            if (changed) studio_reload(self);
        }
        if (watched) play(self, now - played);
        played = now;
        now = cli_clock();
        self->stale |= self->ground_stale && now >= self->ground_due;
        if (self->stale && watched && now >= next_frame) {
            studio_send_frame(self);
            next_frame = now + fmax(FRAME_EVERY, 3 * (cli_clock() - now));
        }
    }
}

static void end(studio *self) {
    clear(self, NULL);
    grue_why_destroy(self->why);
    json_t *values[] = {self->tunings, self->undo,   self->stamps, self->problems, self->tuned,
                        self->choices, self->drafts, self->ground, self->answers};
    for (size_t i = 0; i < sizeof values / sizeof(json_t *); i++) json_decref(values[i]);
    char *texts[] = {self->case_name, self->break_event, self->break_actor, self->selected,
                     self->question};
    for (size_t i = 0; i < sizeof texts / sizeof(char *); i++) free(texts[i]);
}

int studio_run(cli_setup *setup, studio_server *server, const volatile sig_atomic_t *stop) {
    studio self = {.server = server,
                   .setup = setup,
                   .tunings = json_array(),
                   .undo = json_array(),
                   .problems = json_array(),
                   .stamps = json_object(),
                   .tuned = json_array(),
                   .choices = json_object(),
                   .drafts = json_object(),
                   .playing = !cli_value(setup->args, "--paused"),
                   .speed = 1,
                   .answers = json_array(),
                   .view = {.from = {-1e9F, -1e9F}, .to = {1e9F, 1e9F}}};
    bool opened =
        grue_why_create(NULL, &self.why) == GRUE_OK && studio_open(&self, 0, setup->case_name);
    if (opened) serve(&self, stop);
    if (json_array_size(self.tunings) > 0) cli_line(stderr, "These changes were not saved:");
    for (size_t i = 0; i < json_array_size(self.tunings); i++)
        cli_line(stderr, "  --set %s", studio_text(json_array_get(self.tunings, i), "set"));
    end(&self);
    return opened ? CLI_FINE : cli_error_in(setup->args->operands[0], "cannot start the scenario");
}
