/* A tuning is live at once, as an override over the files. Saving splices it into one of them, and
 * only if loading the result shows that it then holds. */
#include "studio/session.h"
#include "studio/splice.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_UNDO = 200, MAX_STEPS = 32 };

static const char *step_at(const json_t *path, size_t index) {
    return json_string_value(json_array_get(path, index));
}

static json_t *value_at(const grue_pack *pack, const json_t *path) {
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

void studio_remember(studio *self) {
    if (json_array_size(self->undo) == MAX_UNDO) json_array_remove(self->undo, 0);
    json_array_append_new(self->undo,
                          json_pack("{so s[]}", "tunings", json_copy(self->tunings), "files"));
}

/* The tunings with this one in place of any at its path. */
static json_t *tunings_with(const studio *self, const json_t *path, json_t *value, json_t *set) {
    json_t *tunings = json_array(), *was = value_at(self->scenario.pack, path);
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

void studio_tune(studio *self, const json_t *path, const char *value, bool merge) {
    json_t *text = json_string(value), *set = override_of(path, text), *problems = json_array();
    bool tunable = set && studio_is_knob(self->scenario.pack, path);
    json_t *tunings = tunable ? tunings_with(self, path, text, set) : NULL;
    grue_pack *pack = tunings ? studio_load(self, self->case_name, tunings, NULL, problems) : NULL;
    if (pack && studio_adopt(self, pack)) {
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
}

static bool has_changed(const grue_pack *plain, const json_t *tuning) {
    json_t *now = value_at(plain, json_object_get(tuning, "path"));
    bool changed = !json_equal(now, json_object_get(tuning, "was"));
    json_decref(now);
    return changed;
}

void studio_yield_tunings(studio *self) {
    if (json_array_size(self->tunings) == 0) return;
    grue_pack *plain = studio_load(self, self->case_name, NULL, NULL, NULL);
    for (size_t i = json_array_size(self->tunings); plain && i-- > 0;) {
        const json_t *tuning = json_array_get(self->tunings, i);
        if (!has_changed(plain, tuning)) continue;
        studio_say(self, true, "The file has a newer value, which replaces your unsaved %s.",
                   studio_text(tuning, "set"));
        json_array_remove(self->tunings, i);
    }
    grue_pack_destroy(plain);
}

/* ---- Writing files ---- */

static bool holds(const char *file, const char *text) {
    size_t size = 0;
    char *now = studio_read_file(file, &size);
    bool same = now && size == strlen(text) && !memcmp(now, text, size);
    free(now);
    return same;
}

/* Through any symbolic link, and keeping the file's permissions. */
static bool replace_file(studio *self, const char *file, const char *before, const char *after) {
    if (!holds(file, before)) {
        studio_say(self, true, "%s has been edited since, so it was left alone.", file);
        return false;
    }
    char *real = realpath(file, NULL);
    struct stat about;
    bool written = real && stat(real, &about) == 0 && access(real, W_OK) == 0 &&
                   grue_file_replace(real, after, strlen(after)) == GRUE_OK;
    if (written)
        (void)chmod(real, about.st_mode & 07777);
    else
        studio_say(self, true, "%s cannot be written: %s.", file, strerror(errno));
    free(real);
    return written;
}

bool studio_write(studio *self, const char *file, const char *before, const char *after) {
    if (!replace_file(self, file, before, after)) return false;
    json_t *step = json_array_get(self->undo, json_array_size(self->undo) - 1);
    json_array_append_new(json_object_get(step, "files"),
                          json_pack("{so ss ss}", "file", json_string_nocheck(file), "before",
                                    before, "after", after));
    return true;
}

void studio_undo(studio *self) {
    size_t count = json_array_size(self->undo);
    if (count == 0) return;
    json_t *step = json_array_get(self->undo, count - 1), *files = json_object_get(step, "files");
    bool undone = true;
    for (size_t i = json_array_size(files); undone && i-- > 0;) {
        const json_t *write = json_array_get(files, i);
        undone = replace_file(self, studio_text(write, "file"), studio_text(write, "after"),
                              studio_text(write, "before"));
    }
    if (undone) {
        json_array_clear(self->tunings);
        json_array_extend(self->tunings, json_object_get(step, "tunings"));
    }
    json_array_remove(self->undo, count - 1);
    studio_stamp_files(self);
    studio_yield_tunings(self);
    studio_reload(self);
}

/* ---- Where a value goes ---- */

typedef struct saving {
    studio *studio;
    const grue_pack *plain; /* the files as they are, without tunings */
    const json_t *path, *value;
    bool tried; /* a write was attempted, and has reported for itself */
    bool saved;
} saving;

/* Writes the value at `where` in a file, if loading that gives the tuned value. */
static void try_splice(saving *job, const char *name, studio_yaml *file, const json_t *where) {
    char *text = job->tried ? NULL : studio_yaml_with(file, where, job->value);
    grue_pack *pack = text ? studio_load(job->studio, job->studio->case_name, NULL,
                                         &(studio_draft){name, text}, NULL)
                           : NULL;
    json_t *result = pack ? value_at(pack, job->path) : NULL;
    if (json_equal(result, job->value)) {
        job->tried = true;
        job->saved = studio_write(job->studio, name, file->text, text);
    }
    json_decref(result);
    grue_pack_destroy(pack);
    free(text);
}

/* Maps and the like are the project's files too, but are not written. */
static bool open_content(const saving *job, const char *name, studio_yaml *file) {
    const char *ending = name ? strrchr(name, '.') : NULL, *own = NULL;
    bool is_content = name && (!strcmp(name, job->studio->scenario.path) ||
                               (ending && strstr(".yaml.yml.grue.YAML.YML", ending)));
    for (int32_t i = 0; is_content && (own = grue_pack_file(job->plain, i)); i++)
        if (!strcmp(own, name)) return studio_yaml_open(file, name);
    return false;
}

/* In place, if the value is written in the tuned entry itself and not in a parent. */
static void save_in_place(saving *job) {
    grue_source place =
        grue_node_source(studio_node_at(job->plain, job->path, json_array_size(job->path)));
    studio_yaml file;
    if (!open_content(job, place.file, &file)) return;
    json_t *where = studio_yaml_path_of(&file, place);
    size_t skip = where && !strcmp(step_at(where, 0), "cases") ? 2 : 0;
    bool own = where != NULL;
    for (size_t i = 0; own && i < 2 && i < json_array_size(job->path); i++) {
        const char *written = step_at(where, skip + i), *wanted = step_at(job->path, i);
        own = written && !strncmp(written, wanted, strlen(wanted)) &&
              (!written[strlen(wanted)] || !strcmp(written + strlen(wanted), "+"));
    }
    if (own) try_splice(job, place.file, &file, where);
    json_decref(where);
    studio_yaml_close(&file);
}

/* Adds an override to a file that has at least `least` steps of the path already. */
static void save_override(saving *job, const char *name, const char *case_name, size_t least) {
    studio_yaml file;
    if (job->tried || !open_content(job, name, &file)) return;
    json_t *where = case_name ? json_pack("[ss]", "cases", case_name) : json_array();
    least += json_array_size(where);
    json_array_extend(where, (json_t *)job->path);
    if (studio_yaml_depth(&file, where) >= least) try_splice(job, name, &file, where);
    json_decref(where);
    studio_yaml_close(&file);
}

static bool save_tuning(studio *self, const json_t *tuning) {
    grue_pack *plain = studio_load(self, self->case_name, NULL, NULL, NULL);
    saving job = {self, plain, json_object_get(tuning, "path"), json_object_get(tuning, "value")};
    if (!plain || has_changed(plain, tuning)) {
        studio_say(self, true,
                   plain ? "The file has a newer value than %s."
                         : "Mend the errors before saving %s.",
                   studio_text(tuning, "set"));
        grue_pack_destroy(plain);
        return false;
    }
    save_in_place(&job);
    const char *name = NULL, *top = self->scenario.path;
    for (int32_t i = 0; (name = grue_pack_file(plain, i)); i++) save_override(&job, name, NULL, 2);
    if (self->case_name) save_override(&job, top, self->case_name, 2);
    save_override(&job, top, NULL, 0);
    if (self->case_name) save_override(&job, top, self->case_name, 0);
    if (!job.tried)
        studio_say(self, true,
                   "%s is live but not saved: it is behind a YAML alias, a --set or a file that is "
                   "not UTF-8. Make this change in your editor.",
                   studio_text(tuning, "set"));
    grue_pack_destroy(plain);
    return job.saved;
}

void studio_save(studio *self) {
    size_t count = json_array_size(self->tunings), kept = 0;
    if (count == 0) return;
    studio_remember(self);
    /* In the order made, since each `was` was read with those before it in force. */
    for (size_t i = 0; i < count; i++) {
        if (save_tuning(self, json_array_get(self->tunings, kept)))
            json_array_remove(self->tunings, kept);
        else
            kept++;
    }
    if (kept == count) json_array_remove(self->undo, json_array_size(self->undo) - 1);
    if (kept == 0)
        studio_say(self, false, "Saved %zu change%s.", count, cli_plural((int64_t)count));
    studio_stamp_files(self);
    studio_reload(self);
}
