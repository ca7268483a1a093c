/* Time: ticks, the inputs between them, and going back. */
#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYFRAME_EVERY = 20, /* ticks */
    MAX_EVENTS = 40000,
    LOOK_BACK = 10,     /* keyframes that a seek replays, so that recent decisions are known */
    PACK_COST = 2 << 20 /* a guess at the bytes that an old pack holds */
};
#define MEMORY_BUDGET ((size_t)256 << 20)

static int64_t tick_of(const json_t *list, size_t index, const char *key) {
    return json_integer_value(json_object_get(json_array_get(list, index), key));
}

/* The index of the first event at or after a tick. */
static size_t first_from(const json_t *list, int64_t tick) {
    size_t index = json_array_size(list);
    while (index > 0 && tick_of(list, index - 1, "tick") >= tick) index--;
    return index;
}

static void cut(json_t *list, size_t size) {
    while (json_array_size(list) > size) json_array_remove(list, json_array_size(list) - 1);
}

/* ---- Keyframes ---- */

static void drop_keyframe(studio *self, int32_t index) {
    studio_history *history = &self->history;
    studio_keyframe gone = history->keyframes[index];
    history->count--;
    memmove(history->keyframes + index, history->keyframes + index + 1,
            (size_t)(history->count - index) * sizeof gone);
    grue_arena_snapshot_destroy(gone.snapshot);
    bool used = gone.pack == self->scenario.pack;
    for (int32_t i = 0; i < history->count; i++) used |= history->keyframes[i].pack == gone.pack;
    if (!used) grue_pack_destroy(gone.pack);
}

static bool starts_content(const studio_history *history, int32_t index) {
    return index == 0 || history->keyframes[index].pack != history->keyframes[index - 1].pack;
}

static size_t memory_used(const studio_history *history) {
    size_t bytes = 0;
    for (int32_t i = 0; i < history->count; i++)
        bytes += grue_arena_snapshot_size(history->keyframes[i].snapshot) +
                 (starts_content(history, i) ? PACK_COST : 0);
    return bytes;
}

/* Thinning only makes seeks slower. The start of history goes when that is not enough. */
static void keep_to_budget(studio *self) {
    studio_history *history = &self->history;
    if (memory_used(history) <= MEMORY_BUDGET) return;
    for (int32_t i = history->count - 2; i > 0; i -= 2)
        if (!starts_content(history, i)) drop_keyframe(self, i);
    while (history->count > 1 && memory_used(history) > MEMORY_BUDGET / 4 * 3)
        drop_keyframe(self, 0);
}

static void add_keyframe(studio *self) {
    studio_history *history = &self->history;
    studio_keyframe keyframe = {history->tick, history->next_input, NULL, self->scenario.pack};
    if (self->tape.replay ||
        grue_arena_take_snapshot(self->scenario.arena, &keyframe.snapshot) != GRUE_OK)
        return;
    history->keyframes =
        cli_resize(history->keyframes, (size_t)(history->count + 1) * sizeof keyframe);
    history->keyframes[history->count++] = keyframe;
    keep_to_budget(self);
}

/* The last at or before a tick. */
static int32_t keyframe_for(const studio_history *history, int64_t tick) {
    int32_t index = history->count - 1;
    while (index > 0 && history->keyframes[index].tick > tick) index--;
    return index;
}

/* ---- Ticks ---- */

/* What came after now will come out differently. Inputs stay, to be played again. */
static void forget_future(studio *self) {
    studio_history *history = &self->history;
    while (history->count > 0 && history->keyframes[history->count - 1].tick > history->tick)
        drop_keyframe(self, history->count - 1);
    history->events_cut |= history->end > history->tick;
    cut(history->events, first_from(history->events, history->tick + 1));
    history->end = history->tick;
}

static bool is_same(const char *wanted, const char *text) {
    return !wanted || (text && !strcmp(wanted, text));
}

static void keep_event(studio *self, const grue_arena_record *record) {
    if (record->detail) return;
    self->broke |= self->break_event && is_same(self->break_event, record->event) &&
                   is_same(self->break_actor, record->actor);
    if (self->history.tick <= self->history.end) return;
    json_t *event = cli_json_record(record);
    json_object_set_new(event, "tick", json_integer(self->history.tick));
    json_array_append_new(self->history.events, event);
}

static void keep_events(studio *self) {
    studio_history *history = &self->history;
    studio_each_record(self, keep_event);
    if (json_array_size(history->events) <= MAX_EVENTS) return;
    json_t *recent = json_array();
    for (size_t i = MAX_EVENTS / 2; i < json_array_size(history->events); i++)
        json_array_append(recent, json_array_get(history->events, i));
    json_decref(history->events);
    history->events = recent;
    history->events_cut = true;
}

static void replay_inputs(studio *self) {
    studio_history *history = &self->history;
    while (history->next_input < json_array_size(history->inputs) &&
           tick_of(history->inputs, history->next_input, "after") <= history->tick)
        (void)studio_apply_input(self, json_array_get(history->inputs, history->next_input++));
}

static bool advance_arena(studio *self) {
    replay_inputs(self);
    grue_status status = grue_arena_tick(self->scenario.arena);
    if (status != GRUE_OK)
        studio_say(self, true, "The scenario stopped: %s.", grue_status_text(status));
    return status == GRUE_OK;
}

static bool advance(studio *self) {
    studio_history *history = &self->history;
    if (!self->tape.replay && grue_arena_ended(self->scenario.arena)) return false;
    studio_choose_watched(self);
    if (!(self->tape.replay ? studio_tape_advance(self) : advance_arena(self))) return false;
    history->tick++;
    self->broke = false;
    self->stale = self->ground_stale = true;
    studio_note_decisions(self);
    keep_events(self);
    return true;
}

/* Marks that the current content took over here. */
static void branch(studio *self) {
    studio_history *history = &self->history;
    forget_future(self);
    if (history->count > 0 && history->keyframes[history->count - 1].tick == history->tick)
        drop_keyframe(self, history->count - 1);
    add_keyframe(self);
}

static bool is_under_old_content(const studio *self) {
    const studio_history *history = &self->history;
    return history->count > 0 &&
           history->keyframes[keyframe_for(history, history->tick)].pack != self->scenario.pack;
}

bool studio_tick(studio *self) {
    studio_history *history = &self->history;
    if (is_under_old_content(self)) branch(self);
    if (!advance(self)) return false;
    if (history->tick <= history->end) return true;
    history->end = history->tick;
    if (history->tick % KEYFRAME_EVERY == 0) add_keyframe(self);
    return true;
}

static void seek_recording(studio *self, int64_t tick) {
    if (tick < self->history.tick) {
        studio_tape tape;
        if (studio_tape_open(&tape, self->setup, self->scenario.path, self->tunings)) {
            studio_say(self, true, "%s can no longer be replayed.", self->scenario.path);
            studio_tape_close(&tape);
            return;
        }
        studio_tape_take(self, tape);
        studio_forget_decisions(self);
        studio_send_stage(self);
        self->history.tick = 0;
    }
    while (self->history.tick < tick && advance(self)) continue;
    self->broke = false;
}

void studio_seek(studio *self, int64_t tick) {
    studio_history *history = &self->history;
    tick = tick > history->end ? history->end : tick;
    if (self->tape.replay) seek_recording(self, tick);
    if (history->count == 0) return;
    int32_t index = keyframe_for(history, tick);
    int32_t back = studio_is_small(self) ? LOOK_BACK : 0;
    while (back-- > 0 && !starts_content(history, index)) index--;
    const studio_keyframe *keyframe = &history->keyframes[index];
    if (grue_arena_restore(self->scenario.arena, keyframe->snapshot) != GRUE_OK) return;
    /* The past is replayed under the content that it had, and then shown under the present one. */
    grue_pack *current = self->scenario.pack;
    self->scenario.pack = keyframe->pack;
    history->tick = keyframe->tick;
    history->next_input = keyframe->next_input;
    studio_forget_decisions(self);
    while (history->tick < tick && advance(self)) continue;
    self->scenario.pack = current;
    self->broke = false;
    self->stale = self->ground_stale = true;
    if (keyframe->pack == current) return;
    grue_why_forget(self->why);
    if (grue_arena_reload(self->scenario.arena, current, NULL) == GRUE_OK) return;
    studio_say(self, true, "That moment cannot be shown under the present content.");
    studio_restart(self);
}

/* Takes over the input. */
static bool add_input(studio *self, json_t *input) {
    studio_history *history = &self->history;
    const char *refusal = studio_apply_input(self, input);
    if (refusal) {
        studio_say(self, true, "%s", refusal);
        json_decref(input);
        return false;
    }
    forget_future(self);
    cut(history->inputs, history->next_input++);
    json_array_append_new(history->inputs, input);
    return true;
}

bool studio_input(studio *self, const json_t *message) {
    studio_history *history = &self->history;
    if (is_under_old_content(self)) branch(self);
    bool rewound = history->next_input < json_array_size(history->inputs);
    if (!add_input(self, studio_input_of(message, history->tick))) return false;
    /* The end of a walk may have been among the inputs that this one replaces. */
    const char *held = studio_controlled(self);
    if (rewound && studio_body(self, held).name && !studio_input_is(message, "walk"))
        add_input(self, json_pack("{sI ss ss s[ii]}", "after", (json_int_t)history->tick, "do",
                                  "walk", "actor", held, "direction", 0, 0));
    if (studio_awaited(self).generation) studio_tick(self);
    return true;
}

bool studio_retune_recording(studio *self, const json_t *tunings, json_t *problems) {
    studio_tape tape;
    const char *problem = studio_tape_open(&tape, self->setup, self->scenario.path, tunings);
    if (problem) {
        const grue_diagnostic *first = grue_diagnostics_get(tape.info.diagnostics, 0);
        json_array_append_new(problems, json_pack("{so}", "message",
                                                  cli_json_text(first ? first->message : problem)));
        studio_tape_close(&tape);
        return false;
    }
    int64_t tick = self->history.tick;
    studio_tape_take(self, tape);
    studio_history_free(self);
    studio_history_begin(self);
    while (self->history.tick < tick && studio_tick(self)) continue;
    self->broke = false;
    return true;
}

bool studio_adopt(studio *self, grue_pack *pack) {
    studio_history *history = &self->history;
    grue_notes *notes = NULL;
    bool taken = grue_arena_reload(self->scenario.arena, pack, &notes) == GRUE_OK;
    if (grue_notes_count(notes) > 0)
        studio_say(self, !taken, "%s", grue_notes_get(notes, 0)->message);
    grue_notes_destroy(notes);
    if (!taken) {
        grue_pack_destroy(pack);
        return false;
    }
    grue_pack *old = self->scenario.pack;
    bool kept = false;
    for (int32_t i = 0; i < history->count; i++) kept |= history->keyframes[i].pack == old;
    self->scenario.pack = pack;
    if (!kept) grue_pack_destroy(old);
    grue_why_forget(self->why);
    branch(self);
    self->stale = true;
    return true;
}

void studio_history_begin(studio *self) {
    self->history = (studio_history){.inputs = json_array(), .events = json_array()};
    self->history.events_cut = true;
    studio_forget_decisions(self);
    advance(self);
    self->history.end = self->history.tick;
    add_keyframe(self);
}

void studio_history_free(studio *self) {
    while (self->history.count > 0) drop_keyframe(self, self->history.count - 1);
    free(self->history.keyframes);
    json_decref(self->history.inputs);
    json_decref(self->history.events);
    self->history = (studio_history){0};
}

void studio_send_events(studio *self) {
    studio_history *history = &self->history;
    size_t first = history->events_cut ? 0 : history->events_sent;
    history->events_sent = json_array_size(history->events);
    if (!history->events_cut && first == history->events_sent) return;
    json_t *events = json_array();
    for (size_t i = first; i < history->events_sent; i++)
        json_array_append(events, json_array_get(history->events, i));
    studio_server_send(self->server, "events",
                       json_pack("{sb so}", "afresh", history->events_cut, "events", events));
    history->events_cut = false;
}
