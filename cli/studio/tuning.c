/* A tuning is live at once, as an override over the files; and undoing tunings and saves. */
#include "studio/session.h"
#include "studio/splice.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_UNDO = 200, MAX_STEPS = 32 };

static const char *step_at(const json_t *path, size_t index) {
    return json_string_value(json_array_get(path, index));
}

json_t *studio_value_at(const grue_pack *pack, const json_t *path) {
    return studio_json_node(studio_node_at(pack, path, json_array_size(path)));
}

/* ---- Live changes ---- */

/* As --set takes it; null for a path that is not one. */
static json_t *override_of(const json_t *path, const json_t *value) {
    char *text = NULL, *flow = studio_yaml_flow(value);
    size_t size = 0, steps = json_array_size(path);
    bool fine = steps > 0 && steps <= MAX_STEPS;
    FILE *out = cli_text_begin(&text, &size);
    for (size_t i = 0; fine && i < steps; i++) {
        const char *step = step_at(path, i);
        fine = step && *step && !strpbrk(step, "\r\n");
        const char *quote = !fine || !strpbrk(step, ".=\"' ") ? "" : strchr(step, '"') ? "'" : "\"";
        if (fine) (void)fprintf(out, "%s%s%s%s", i ? "." : "", quote, step, quote);
    }
    (void)fprintf(out, "=%s", flow);
    cli_text_end(out);
    json_t *override = fine ? cli_json_text(text) : NULL;
    free(text);
    free(flow);
    return override;
}

/* A dotted path cannot lead into a stance that is not written, but a map can add it. */
static json_t *override_for(const json_t *path, json_t *value) {
    if (json_array_size(path) != 3 || strcmp(step_at(path, 0), "stances") != 0)
        return override_of(path, value);
    json_t *top = json_pack("[s]", "stances");
    json_t *nested = json_pack("{s{sO}}", step_at(path, 1), step_at(path, 2), value);
    json_t *override = override_of(top, nested);
    json_decref(top);
    json_decref(nested);
    return override;
}

void studio_remember(studio *self) {
    if (json_array_size(self->undo) == MAX_UNDO) json_array_remove(self->undo, 0);
    json_array_append_new(self->undo,
                          json_pack("{so s[]}", "tunings", json_copy(self->tunings), "files"));
}

/* The tunings with this one in place of any at its path. */
static json_t *tunings_with(const studio *self, const json_t *path, json_t *value, json_t *set) {
    json_t *tunings = json_array(), *was = studio_value_at(self->scenario.pack, path);
    for (size_t i = 0; i < json_array_size(self->tunings); i++) {
        json_t *tuning = json_array_get(self->tunings, i);
        if (!json_equal(json_object_get(tuning, "path"), path)) {
            json_array_append(tunings, tuning);
            continue;
        }
        json_decref(was);
        was = json_incref(json_object_get(tuning, "was"));
    }
    if (!json_equal(was, value))
        json_array_append_new(tunings, json_pack("{so sO sO sO}", "path", json_deep_copy(path),
                                                 "value", value, "was", was, "set", set));
    json_decref(was);
    return tunings;
}

static bool take_tunings(studio *self, const json_t *tunings, json_t *problems) {
    if (self->tape.replay) return studio_retune_recording(self, tunings, problems);
    grue_pack *pack = studio_load(self, self->case_name, tunings, NULL, problems);
    return pack && studio_adopt(self, pack);
}

bool studio_tune(studio *self, const json_t *path, const char *value, bool merge) {
    json_t *text = json_string(value), *set = override_for(path, text), *problems = json_array();
    bool tunable = set && studio_is_knob(self->scenario.pack, path);
    json_t *tunings = tunable ? tunings_with(self, path, text, set) : NULL;
    bool taken = tunings && take_tunings(self, tunings, problems);
    if (taken) {
        if (!merge || json_array_size(self->undo) == 0) studio_remember(self);
        json_array_clear(self->tunings);
        json_array_extend(self->tunings, tunings);
    } else {
        studio_say(self, true, "Not changed: %s.",
                   json_array_size(problems) ? studio_text(json_array_get(problems, 0), "message")
                                             : "that value cannot be tuned");
    }
    studio_send_stage(self);
    studio_send_status(self);
    json_decref(tunings);
    json_decref(problems);
    json_decref(set);
    json_decref(text);
    return taken;
}

bool studio_is_outdated(const grue_pack *plain, const json_t *tuning) {
    json_t *now = studio_value_at(plain, json_object_get(tuning, "path"));
    bool changed = !json_equal(now, json_object_get(tuning, "was"));
    json_decref(now);
    return changed;
}

void studio_yield_tunings(studio *self) {
    if (json_array_size(self->tunings) == 0) return;
    grue_pack *plain = studio_load(self, self->case_name, NULL, NULL, NULL);
    for (size_t i = json_array_size(self->tunings); plain && i-- > 0;) {
        const json_t *tuning = json_array_get(self->tunings, i);
        if (!studio_is_outdated(plain, tuning)) continue;
        studio_say(self, true, "The file has a newer value, which replaces your unsaved %s.",
                   studio_text(tuning, "set"));
        json_array_remove(self->tunings, i);
    }
    grue_pack_destroy(plain);
}

/* ---- Undo ---- */

void studio_forget_step(studio *self) {
    json_array_remove(self->undo, json_array_size(self->undo) - 1);
}

bool studio_write(studio *self, const char *file, const char *before, const char *after) {
    if (!studio_replace_file(self, file, before, after)) return false;
    json_t *step = json_array_get(self->undo, json_array_size(self->undo) - 1);
    json_array_append_new(json_object_get(step, "files"),
                          json_pack("{so ss ss}", "file", json_string_nocheck(file), "before",
                                    before, "after", after));
    return true;
}

bool studio_undo(studio *self) {
    size_t count = json_array_size(self->undo);
    if (count == 0) return true;
    json_t *step = json_array_get(self->undo, count - 1), *files = json_object_get(step, "files");
    bool undone = true;
    for (size_t i = json_array_size(files); undone && i-- > 0;) {
        const json_t *write = json_array_get(files, i);
        undone = studio_replace_file(self, studio_text(write, "file"), studio_text(write, "after"),
                                     studio_text(write, "before"));
    }
    if (undone) {
        json_array_clear(self->tunings);
        json_array_extend(self->tunings, json_object_get(step, "tunings"));
    }
    json_array_remove(self->undo, count - 1);
    if (self->tape.replay) {
        undone = take_tunings(self, self->tunings, NULL);
        studio_send_stage(self);
        studio_send_status(self);
    } else {
        studio_stamp_files(self);
        studio_yield_tunings(self);
        studio_reload(self);
    }
    return undone;
}
