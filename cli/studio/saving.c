/* Finding where a tuning belongs in the files. Each place is tried by loading the result, and is
 * written only if the value then holds and nothing else is lost. */
#include "studio/session.h"
#include "studio/splice.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct saving {
    studio *studio;
    const grue_pack *plain, *tuned; /* the files as they are, and with this one tuning */
    const json_t *path, *value;
    size_t steps; /* of the path to write: with fewer, the value goes with those around it */
    bool tried;   /* a write was attempted, and has reported for itself */
    bool saved;
} saving;

static const char *step_at(const json_t *path, size_t index) {
    return json_string_value(json_array_get(path, index));
}

/* Whether `got` has all of `wanted`. The new value may show elsewhere too, by way of an anchor. */
static bool covers(const grue_node *got, const grue_node *wanted, const char *value) {
    const char *text = grue_node_text(got), *wanted_text = grue_node_text(wanted);
    if (wanted_text) return text && (!strcmp(text, wanted_text) || !strcmp(text, value));
    bool is_map = grue_node_type_of(wanted) == GRUE_NODE_MAP;
    for (int32_t i = 0; i < grue_node_count(wanted); i++) {
        const grue_node *other = is_map
                                     ? grue_node_get(got, grue_node_text(grue_node_key(wanted, i)))
                                     : grue_node_item(got, i);
        if (!covers(other, grue_node_item(wanted, i), value)) return false;
    }
    return true;
}

static bool is_as_tuned(const saving *job, const grue_pack *pack) {
    json_t *result = studio_value_at(pack, job->path);
    bool same =
        json_equal(result, job->value) &&
        covers(grue_pack_root(pack), grue_pack_root(job->tuned), json_string_value(job->value));
    json_decref(result);
    return same;
}

static void try_splice(saving *job, const char *name, studio_yaml *file, const json_t *where) {
    json_t *value = studio_json_node(studio_node_at(job->tuned, job->path, job->steps));
    char *text = studio_yaml_with(file, where, value);
    grue_pack *pack = text ? studio_load(job->studio, job->studio->case_name, NULL,
                                         &(studio_draft){name, text}, NULL)
                           : NULL;
    if (pack && is_as_tuned(job, pack)) {
        job->tried = true;
        job->saved = studio_write(job->studio, name, file->text, text);
    }
    grue_pack_destroy(pack);
    json_decref(value);
    free(text);
}

static bool is_yaml(const char *name) {
    static const char *const endings[] = {".yaml", ".yml", ".grue"};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++)
        if (!strcasecmp(ending, endings[i])) return true;
    return false;
}

/* Maps and the like are the project's files too, but are not written. */
static bool open_content(const saving *job, const char *name, studio_yaml *file) {
    const char *own = NULL;
    bool is_content = name && (!strcmp(name, job->studio->scenario.path) || is_yaml(name));
    for (int32_t i = 0; is_content && (own = grue_pack_file(job->plain, i)); i++)
        if (!strcmp(own, name)) return studio_yaml_open(file, name);
    return false;
}

/* Whether a path in a file is the tuned one, and not a parent's or an anchor's. It may be within a
 * case, or within a `key+`, whose items are numbered apart. */
static bool is_own_place(const json_t *where, const json_t *path) {
    size_t at = !strcmp(step_at(where, 0), "cases") ? 2 : 0;
    bool appended = false;
    for (size_t i = 0; i < json_array_size(path); i++, at++) {
        const char *written = step_at(where, at), *wanted = step_at(path, i);
        size_t length = strlen(wanted);
        bool same = written && !strncmp(written, wanted, length);
        bool appends = same && !strcmp(written + length, "+");
        if (!written || !(appended || appends || (same && !written[length]))) return false;
        appended = appends;
    }
    return true;
}

static void save_in_place(saving *job) {
    grue_source place = grue_node_source(studio_node_at(job->plain, job->path, job->steps));
    studio_yaml file;
    if (!open_content(job, place.file, &file)) return;
    json_t *where = studio_yaml_path_of(&file, place);
    if (where && is_own_place(where, job->path)) try_splice(job, place.file, &file, where);
    json_decref(where);
    studio_yaml_close(&file);
}

/* Adds an override to a file that has at least `least` steps of the path already. */
static void save_override(saving *job, const char *name, const char *case_name, size_t least) {
    size_t all = json_array_size(job->path);
    studio_yaml file;
    if (job->tried || !open_content(job, name, &file)) return;
    for (job->steps = all; !job->tried && (job->steps == all || job->steps > 2); job->steps--) {
        json_t *where = case_name ? json_pack("[ss]", "cases", case_name) : json_array();
        size_t above = json_array_size(where);
        for (size_t i = 0; i < job->steps; i++)
            json_array_append(where, json_array_get(job->path, i));
        if (studio_yaml_depth(&file, where) >= above + least) try_splice(job, name, &file, where);
        json_decref(where);
    }
    studio_yaml_close(&file);
}

/* From the nearest place to the farthest. */
static void save_somewhere(saving *job) {
    const char *name = NULL, *top = job->studio->scenario.path, *case_name = job->studio->case_name;
    save_in_place(job);
    for (int32_t i = 0; (name = grue_pack_file(job->plain, i)); i++)
        save_override(job, name, NULL, 2);
    if (case_name) save_override(job, top, case_name, 2);
    save_override(job, top, NULL, 0);
    if (case_name) save_override(job, top, case_name, 0);
}

static bool save_tuning(studio *self, json_t *tuning) {
    json_t *alone = json_pack("[O]", tuning), *path = json_object_get(tuning, "path");
    grue_pack *plain = studio_load(self, self->case_name, NULL, NULL, NULL);
    grue_pack *tuned = studio_load(self, self->case_name, alone, NULL, NULL);
    saving job = {
        self, plain, tuned, path, json_object_get(tuning, "value"), json_array_size(path)};
    const char *why = NULL;
    if (!plain || !tuned)
        why = "the files have errors to mend first";
    else if (studio_is_outdated(plain, tuning))
        why = "the file has a newer value";
    else
        save_somewhere(&job);
    if (!job.tried)
        studio_say(self, true, "%s is live but not saved: %s.", studio_text(tuning, "set"),
                   why ? why
                       : "it is behind a --set, or in a file that is not UTF-8 or has no place for "
                         "it. Make this change in your editor");
    grue_pack_destroy(plain);
    grue_pack_destroy(tuned);
    json_decref(alone);
    return job.saved;
}

/* In the order made, since each `was` was read with those before it in force. */
bool studio_save(studio *self) {
    size_t count = json_array_size(self->tunings), kept = 0;
    if (count == 0) return true;
    studio_remember(self);
    for (size_t i = 0; i < count; i++) {
        if (save_tuning(self, json_array_get(self->tunings, kept)))
            json_array_remove(self->tunings, kept);
        else
            kept++;
    }
    if (kept == count) studio_forget_step(self);
    if (kept == 0)
        studio_say(self, false, "Saved %zu change%s.", count, cli_plural((int64_t)count));
    studio_stamp_files(self);
    studio_yield_tunings(self);
    studio_reload(self);
    return kept == 0;
}
