/* The content and the states within a recording. */
#include "world/replay.h"
#include "world/save.h"

#include <string.h>

typedef struct embedded {
    const char *path, *text;
    size_t left; /* while it is open */
} embedded;

typedef struct folder {
    embedded *files;
    int32_t count;
} folder;

static void *open_embedded(void *user, const char *path) {
    const folder *all = user;
    for (int32_t i = 0; i < all->count; i++) {
        if (strcmp(all->files[i].path, path) != 0) continue;
        all->files[i].left = strlen(all->files[i].text);
        return &all->files[i];
    }
    return NULL;
}

static int64_t read_embedded(void *user, void *handle, void *buffer, size_t size) {
    (void)user;
    embedded *file = handle;
    if (size > file->left) size = file->left;
    memcpy(buffer, file->text, size);
    file->text += size;
    file->left -= size;
    return (int64_t)size;
}

static void *take(grue_replay *replay, int32_t count, size_t size) {
    void *items = gr_pile_alloc(&replay->pile, (size_t)count * size);
    if (!items) gr_in_fail(&replay->in, GRUE_ERROR_MEMORY);
    return items;
}

static void read_sets(grue_replay *replay, grue_load_def *def) {
    int32_t recorded = gr_get_count(&replay->in, INT32_MAX - replay->def.set_count);
    def->set_count = recorded + replay->def.set_count;
    const char **sets = take(replay, def->set_count, sizeof *sets);
    for (int32_t i = 0; sets && i < def->set_count; i++)
        sets[i] = i < recorded ? gr_get_text(&replay->in) : replay->def.sets[i - recorded];
    def->sets = sets;
}

/* It reads only the files that the recording holds, whatever paths they name. */
void gr_replay_content(grue_replay *replay) {
    gr_in *in = &replay->in;
    folder all = {0};
    grue_load_def def = {sizeof def, replay->def.schema, .allocator = replay->def.allocator,
                         .files = {open_embedded, read_embedded, NULL, &all}};
    uint64_t fingerprint = gr_get_fixed(in, 8);
    def.path = gr_get_text(in);
    if (gr_get_whole(in, 1)) def.case_name = gr_get_text(in);
    read_sets(replay, &def);
    all.count = gr_get_count(in, INT32_MAX);
    all.files = take(replay, all.count, sizeof *all.files);
    for (int32_t i = 0; all.files && i < all.count; i++) {
        all.files[i].path = gr_get_text(in);
        all.files[i].text = gr_get_text(in);
    }
    if (in->status) return;
    grue_pack_destroy(replay->next_pack);
    grue_diagnostics_destroy(replay->diagnostics);
    grue_status status = grue_pack_load(&def, &replay->next_pack, &replay->diagnostics);
    if (!status) {
        replay->info.other_content |= gr_fingerprint(replay->next_pack) != fingerprint;
        return;
    }
    replay->info.diagnostics = replay->diagnostics;
    gr_replay_fail(replay, status, "%s",
                   status == GRUE_ERROR_MEMORY
                       ? grue_status_text(status)
                       : "its content does not load here; if it uses a game's own fields, facts or "
                         "verbs, replay it from a program that registers them");
}

static const gr_answered *find_answer(grue_replay *replay, uint64_t ticket) {
    for (int32_t i = replay->answers_given; i < replay->answers.count; i++) {
        if (GR_AT(&replay->answers, gr_answered, i)->ticket != ticket) continue;
        replay->answers_given = i + 1;
        return GR_AT(&replay->answers, gr_answered, i);
    }
    return NULL;
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const gr_answered *found = find_answer(user, questions[i].ticket);
        if (found) answers[i] = found->answer;
    }
}

/* They are asked in the order recorded, unless the replay has already gone astray. */
static void estimate(void *user, const grue_estimate_question *question, grue_estimate *answer) {
    grue_replay *replay = user;
    int32_t count = replay->estimates.count;
    for (int32_t i = 0; i < count; i++) {
        int32_t at = (replay->estimates_given + i) % count;
        const gr_estimated *row = GR_AT(&replay->estimates, gr_estimated, at);
        if (!gr_same_question(&row->question, question)) continue;
        replay->estimates_given = at + 1;
        *answer = row->estimate;
        return;
    }
}

static grue_status create_world(grue_replay *replay) {
    grue_world_def def = {sizeof def,
                          replay->next_pack,
                          .allocator = replay->def.allocator,
                          .trace = replay->def.trace,
                          .timed_actions = replay->settings & GR_TIMED_ACTIONS,
                          .navigates = replay->settings & GR_NAVIGATES};
    if (replay->settings & GR_OWN_SPACE) def.space = (grue_space){ask, replay};
    def.estimator = (grue_estimator){estimate, replay};
    return grue_world_create(&def, &replay->world);
}

void gr_replay_state(grue_replay *replay) {
    grue_change_def def = {sizeof def, .pack = replay->next_pack};
    def.save = gr_get_block(&replay->in, &def.save_size);
    if (!replay->world && !replay->next_pack) gr_in_fail(&replay->in, GRUE_ERROR_DATA);
    if (replay->in.status) return;
    grue_notes *notes = NULL;
    grue_status status = replay->world ? GRUE_OK : create_world(replay);
    if (!status) status = grue_world_change(replay->world, &def, &notes);
    if (status)
        gr_replay_fail(replay, status, "the state that it holds cannot be loaded: %s",
                       notes ? grue_notes_get(notes, 0)->message : grue_status_text(status));
    grue_notes_destroy(notes);
    if (!status && replay->next_pack) {
        replay->info.reloads += replay->pack != NULL;
        grue_pack_destroy(replay->pack);
        replay->pack = replay->next_pack;
        replay->next_pack = NULL;
    }
    gr_in_free(&replay->in);
    replay->in.pack = replay->pack;
}
