/* Playing a recording's records. */
#include "world/replay.h"

#include <stdio.h>
#include <string.h>

static void read_head(grue_replay *replay) {
    gr_in *in = &replay->in;
    (void)snprintf(replay->made_by, sizeof replay->made_by, "%s", gr_get_text(in));
    replay->settings = gr_get_whole(in, GR_TIMED_ACTIONS | GR_NAVIGATES | GR_OWN_SPACE);
    replay->call_count = gr_get_count(in, GR_MAX_CALLS);
    replay->has_head = true;
    for (int32_t i = 0; i < replay->call_count; i++) {
        const char *name = gr_get_text(in);
        for (int32_t j = 0; gr_call_def_at(j); j++)
            if (strcmp(gr_call_def_at(j)->name, name) == 0) replay->calls[i] = gr_call_def_at(j);
    }
}

static void read_answer(grue_replay *replay) {
    gr_in *in = &replay->in;
    gr_answered *row = GR_PUSH(in->allocator, &replay->answers, gr_answered);
    if (!row) {
        gr_in_fail(in, GRUE_ERROR_MEMORY);
        return;
    }
    row->ticket = gr_get_whole(in, UINT64_MAX);
    row->answer = gr_get_answer(in, &replay->pile);
}

static void read_estimate(grue_replay *replay) {
    gr_estimated *row = GR_PUSH(replay->in.allocator, &replay->estimates, gr_estimated);
    if (row)
        gr_get_estimate(&replay->in, row);
    else
        gr_in_fail(&replay->in, GRUE_ERROR_MEMORY);
}

/* What the game said during a call comes after it, and is needed first. */
static void read_answers(grue_replay *replay) {
    gr_in *in = &replay->in;
    replay->answers.count = replay->answers_given = 0;
    replay->estimates.count = replay->estimates_given = 0;
    while (in->at < in->end && (*in->at == GR_TAG_ANSWER || *in->at == GR_TAG_ESTIMATE))
        (*in->at++ == GR_TAG_ANSWER ? read_answer : read_estimate)(replay);
}

/* Returns whether it was a step. */
static bool play_call(grue_replay *replay, const gr_call_def *def) {
    if (!def)
        return gr_replay_fail(replay, GRUE_ERROR_DATA,
                              "it holds a call that this version of Grue does not have");
    gr_arg args[GR_MAX_ARGS] = {0};
    gr_get_args(&replay->in, &replay->pile, def, args);
    bool valid = gr_get_whole(&replay->in, 1);
    read_answers(replay);
    if (replay->in.status || !valid) return false;
    if (def->play(replay->world, args) == GRUE_ERROR_MEMORY)
        gr_in_fail(&replay->in, GRUE_ERROR_MEMORY);
    return def->steps;
}

static void compare(grue_replay *replay) {
    grue_replay_info *info = &replay->info;
    if (!gr_get_whole(&replay->in, 1)) return;
    uint64_t recorded = gr_get_fixed(&replay->in, 8);
    /* Taking up other content wakes every mind, which shows until they have thought. */
    if (replay->in.status || info->differs || (info->other_content && info->steps == 0)) return;
    uint64_t replayed = grue_world_hash(replay->world);
    info->compared++;
    if (recorded == replayed) return;
    info->differs = true;
    info->differing_step = info->steps;
    info->differing_time = replay->world->now;
    info->recorded_hash = recorded;
    info->replayed_hash = replayed;
}

/* Returns whether the record ended a step. */
static bool play_record(grue_replay *replay) {
    gr_in *in = &replay->in;
    uint64_t tag = gr_get_whole(in, (uint64_t)GR_TAG_CALL + (uint64_t)replay->call_count - 1);
    if (in->status || (tag == GR_TAG_HEAD) == replay->has_head || replay->info.ended ||
        (tag > GR_TAG_STATE && !replay->pack) || (tag != GR_TAG_STATE && replay->next_pack))
        return gr_in_fail(in, GRUE_ERROR_DATA);
    switch (tag) {
    case GR_TAG_HEAD: read_head(replay); return false;
    case GR_TAG_CONTENT: gr_replay_content(replay); return false;
    case GR_TAG_STATE: gr_replay_state(replay); return false;
    case GR_TAG_ANSWER:
    case GR_TAG_ESTIMATE: /* to a question that changed nothing */
        (tag == GR_TAG_ANSWER ? read_answer : read_estimate)(replay);
        return false;
    case GR_TAG_STEP:
        replay->info.steps += replay->begun;
        replay->begun = true;
        compare(replay);
        return true;
    case GR_TAG_END:
        replay->info.ended = true;
        compare(replay);
        return false;
    default: {
        /* The last step of a cut recording has no record of its end. */
        bool cut = play_call(replay, replay->calls[tag - GR_TAG_CALL]) && in->at == in->end;
        replay->info.steps += cut;
        return cut;
    }
    }
}

static bool play_records(grue_replay *replay, size_t end) {
    gr_in *in = &replay->in;
    bool stepped = false;
    in->at = replay->records.data + replay->played;
    in->end = replay->records.data + end;
    while (!stepped && !replay->status && in->at < in->end) stepped = play_record(replay);
    replay->played = (size_t)(in->at - replay->records.data);
    gr_pile_free(&replay->pile);
    replay->answers.count = 0;
    if (in->status == GRUE_ERROR_MEMORY)
        gr_replay_fail(replay, in->status, "%s", grue_status_text(in->status));
    if (in->status)
        gr_replay_fail(replay, in->status, "the recording makes no sense after step %lld",
                       (long long)replay->info.steps);
    return stepped;
}

grue_status grue_replay_step(grue_replay *replay) {
    if (!replay) return GRUE_ERROR_ARGUMENT;
    if (replay->world && replay->world->stepping) return GRUE_ERROR_BUSY;
    size_t end = replay->closed && !*replay->damage ? replay->records.size : replay->ready;
    bool stepped = !replay->status && replay->played < end && play_records(replay, end);
    if (!stepped && *replay->damage) gr_replay_fail(replay, GRUE_ERROR_DATA, "%s", replay->damage);
    if (!stepped && replay->closed && !replay->pack)
        gr_replay_fail(replay, GRUE_ERROR_DATA, "%s",
                       replay->offset || replay->raw.size
                           ? "the recording is cut short before its first step"
                           : "the recording is empty");
    return replay->status ? replay->status : stepped ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}
