/* Writing a recording. A frame goes out before each step, so that one which crashes can be played
 * again, and another after it. */
#include "world/tape.h"

#include "mind/modules.h"
#include "world/calls.h"
#include "world/file.h"
#include "world/save.h"

#include <string.h>

enum { LARGEST_FRAME = 1 << 20 }; /* one that grows past it goes out without waiting for a step */

typedef struct gr_tape {
    grue_recording_def def;
    grue_world *world;
    FILE *file;
    grue_buffer frame;
    gr_out out;
    uint64_t sum, fingerprint;
    int64_t steps;
    bool has_content;
    int32_t core_verbs;       /* the schema's first so many */
    grue_space space;         /* the game's, which the world reaches through `ask` here */
    grue_estimator estimator; /* likewise, through `estimate` */
    grue_jobs jobs;
    bool in_step;
    const char *names[GR_MAX_CALLS]; /* the address that each call's name was last seen at */
} gr_tape;

/* ---- Frames ---- */

static void emit(gr_tape *tape, const void *bytes, size_t size) {
    if (tape->out.status) return;
    bool written = tape->file
                       ? fwrite(bytes, 1, size, tape->file) == size && fflush(tape->file) == 0
                       : tape->def.write(tape->def.user, bytes, size);
    if (!written) tape->out.status = GRUE_ERROR_FILE;
}

static void open_frame(gr_tape *tape) {
    tape->frame.size = 0;
    (void)gr_put_room(&tape->out, GR_FRAME_HEAD + 1);
}

static void send_frame(gr_tape *tape, bool ends_step) {
    uint8_t *sum = gr_put_room(&tape->out, GR_FRAME_SUM);
    if (!sum) return;
    uint8_t *frame = tape->frame.data;
    size_t length = tape->frame.size - GR_FRAME_HEAD - GR_FRAME_SUM;
    gr_store_fixed(frame, length, 4);
    gr_store_fixed(frame + 4, ~(uint64_t)length, 4);
    frame[GR_FRAME_HEAD] = ends_step;
    tape->sum = grue_hash_bytes(tape->sum, frame + GR_FRAME_HEAD, length);
    gr_store_fixed(sum, tape->sum, GR_FRAME_SUM);
    emit(tape, frame, tape->frame.size);
    open_frame(tape);
}

static void end_step(gr_tape *tape, gr_tag tag, bool hashed) {
    gr_put_whole(&tape->out, tag);
    gr_put_whole(&tape->out, hashed);
    if (hashed && !tape->out.status) gr_put_fixed(&tape->out, grue_world_hash(tape->world), 8);
    send_frame(tape, true);
}

/* ---- What the world is given ---- */

static int32_t index_of_call(gr_tape *tape, const char *name) {
    int32_t index = 0;
    while (gr_call_def_at(index) && tape->names[index] != name) index++;
    if (gr_call_def_at(index)) return index;
    for (index = 0; gr_call_def_at(index); index++) {
        if (strcmp(gr_call_def_at(index)->name, name) != 0) continue;
        tape->names[index] = name;
        break;
    }
    return index;
}

static void estimate(void *user, const grue_estimate_question *question, grue_estimate *answer) {
    gr_tape *tape = user;
    tape->estimator.estimate(tape->estimator.user, question, answer);
    if (!tape->in_step) return;
    gr_put_whole(&tape->out, GR_TAG_ESTIMATE);
    gr_put_estimate(&tape->out, &(gr_estimated){*question, *answer});
}

/* Estimates are asked on any thread, so while they are recorded the world keeps to one. */
static void overhear_estimates(gr_tape *tape) {
    if (!tape->estimator.estimate) return;
    tape->world->def.estimator = (grue_estimator){estimate, tape};
    tape->world->def.jobs.run = NULL;
}

void gr_tape_call(grue_world *world, const char *name, ...) {
    gr_tape *tape = world->tape;
    if (world->stepping || tape->out.status) return;
    int32_t index = index_of_call(tape, name);
    const gr_call_def *def = gr_call_def_at(index);
    if (!def) {
        tape->out.status = GRUE_ERROR_ARGUMENT;
        return;
    }
    gr_put_whole(&tape->out, (uint64_t)GR_TAG_CALL + (uint64_t)index);
    va_list list;
    va_start(list, name);
    bool valid = gr_put_args(&tape->out, world, def, list);
    va_end(list);
    gr_put_whole(&tape->out, valid);
    tape->in_step = def->steps;
    if (def->steps || tape->frame.size > LARGEST_FRAME) send_frame(tape, false);
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    gr_tape *tape = user;
    tape->space.ask(tape->space.user, questions, answers, count);
    for (int32_t i = 0; i < count; i++) {
        gr_put_whole(&tape->out, GR_TAG_ANSWER);
        gr_put_whole(&tape->out, questions[i].ticket);
        gr_put_answer(&tape->out, questions[i].kind, &answers[i]);
    }
    send_frame(tape, false);
}

void gr_tape_stepped(grue_world *world) {
    gr_tape *tape = world->tape;
    if (!tape) return;
    tape->in_step = false;
    end_step(tape, GR_TAG_STEP, ++tape->steps % tape->def.hash_every == 0);
}

bool gr_tape_skips(const grue_world *world, const gr_call *call) {
    if (!world->tape || call->kind != GR_CALL_VERB) return false;
    for (int32_t i = 0; i < world->tape->core_verbs; i++)
        if (gr_schema_verb(gr_pack_schema(world->pack), i) == call->verb) return false;
    return true;
}

/* ---- Content and state ---- */

static void put_content(gr_out *out, const grue_pack *pack, uint64_t fingerprint) {
    const grue_load_def *origin = gr_pack_origin(pack);
    gr_put_whole(out, GR_TAG_CONTENT);
    gr_put_fixed(out, fingerprint, 8);
    gr_put_text(out, origin->path);
    gr_put_whole(out, origin->case_name != NULL);
    if (origin->case_name) gr_put_text(out, origin->case_name);
    gr_put_whole(out, (uint64_t)origin->set_count);
    for (int32_t i = 0; i < origin->set_count; i++) gr_put_text(out, origin->sets[i]);
    int32_t count = 0;
    while (grue_pack_file(pack, count)) count++;
    gr_put_whole(out, (uint64_t)count);
    for (int32_t i = 0; i < count; i++) {
        gr_put_text(out, grue_pack_file(pack, i));
        gr_put_text(out, gr_pack_text(pack, i));
    }
}

void gr_tape_state(grue_world *world) {
    gr_tape *tape = world->tape;
    if (!tape) return;
    gr_out *out = &tape->out;
    gr_out_free(out);
    out->pack = world->pack;
    if (out->status) return;
    uint64_t fingerprint = gr_fingerprint(world->pack);
    if (!tape->has_content || fingerprint != tape->fingerprint)
        put_content(out, world->pack, fingerprint);
    tape->has_content = true;
    tape->fingerprint = fingerprint;
    grue_buffer save = {.allocator = world->def.allocator};
    if (!out->status) out->status = grue_world_save(world, NULL, 0, &save);
    gr_put_whole(out, GR_TAG_STATE);
    gr_put_block(out, save.data, save.size);
    grue_buffer_free(&save);
    send_frame(tape, false);
}

/* ---- Starting and ending ---- */

static void put_head(gr_tape *tape) {
    const grue_world_def *def = &tape->world->def;
    gr_out *out = &tape->out;
    uint8_t signature[12] = "GRUETAPE";
    gr_store_fixed(signature + 8, GRUE_RECORDING_VERSION, 4);
    emit(tape, signature, sizeof signature);
    open_frame(tape);
    gr_put_whole(out, GR_TAG_HEAD);
    gr_put_text(out, GRUE_VERSION);
    gr_put_whole(out, (def->timed_actions ? GR_TIMED_ACTIONS : 0) |
                          (def->navigates ? GR_NAVIGATES : 0) |
                          (def->space.ask ? GR_OWN_SPACE : 0));
    int32_t count = 0;
    while (gr_call_def_at(count)) count++;
    gr_put_whole(out, (uint64_t)count);
    for (int32_t i = 0; i < count; i++) gr_put_text(out, gr_call_def_at(i)->name);
}

static grue_status count_core_verbs(gr_tape *tape) {
    grue_schema *schema = NULL;
    grue_status status = grue_schema_create(gr_allocator(tape->world), &schema);
    if (status) return status;
    while (gr_schema_verb(schema, tape->core_verbs)) tape->core_verbs++;
    grue_schema_destroy(schema);
    return GRUE_OK;
}

static grue_status take_off(grue_world *world) {
    gr_tape *tape = world->tape;
    grue_status status = tape->out.status;
    if (tape->file && fclose(tape->file) != 0 && !status) status = GRUE_ERROR_FILE;
    world->def.estimator = tape->estimator;
    world->def.space = tape->space;
    world->def.jobs = tape->jobs;
    world->tape = NULL;
    gr_out_free(&tape->out);
    grue_buffer_free(&tape->frame);
    gr_free(gr_allocator(world), tape);
    return status;
}

void grue_recording_defaults(grue_recording_def *def, size_t size) {
    grue_recording_def defaults = {.hash_every = 1};
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

grue_status grue_world_begin_recording(grue_world *world, const grue_recording_def *given) {
    grue_recording_def def = {.hash_every = 1};
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (!grue_sized_take(&def, sizeof def, given) || !def.path == !def.write || def.hash_every < 1)
        return GRUE_ERROR_ARGUMENT;
    if (world->tape) return GRUE_ERROR_BUSY;
    gr_tape *tape = world->tape = gr_alloc(gr_allocator(world), 1, sizeof *tape);
    if (!tape) return GRUE_ERROR_MEMORY;
    *tape = (gr_tape){def,
                      world,
                      .frame.allocator = world->def.allocator,
                      .out = {&tape->frame, world->pack, gr_allocator(world)},
                      .space = world->def.space,
                      .estimator = world->def.estimator,
                      .jobs = world->def.jobs};
    tape->out.status = count_core_verbs(tape);
    if (def.path && !tape->out.status) tape->file = gr_create_file(def.path);
    if (def.path && !tape->out.status && !tape->file) tape->out.status = GRUE_ERROR_FILE;
    put_head(tape);
    gr_tape_state(world);
    end_step(tape, GR_TAG_STEP, true);
    if (tape->space.ask) world->def.space = (grue_space){ask, tape};
    overhear_estimates(tape);
    return tape->out.status ? take_off(world) : GRUE_OK;
}

grue_status grue_world_recording_status(const grue_world *world) {
    if (!world) return GRUE_ERROR_ARGUMENT;
    return world->tape ? world->tape->out.status : GRUE_ERROR_NOT_FOUND;
}

grue_status grue_world_end_recording(grue_world *world) {
    grue_status status = gr_check_world(world);
    if (status || !world->tape) return status ? status : GRUE_ERROR_NOT_FOUND;
    end_step(world->tape, GR_TAG_END, true);
    return take_off(world);
}
