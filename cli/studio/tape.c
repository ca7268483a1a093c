/* A recording, read as far as it has been written. A replay only goes forward, so going back is
 * starting again. */
#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

void studio_tape_close(studio_tape *tape) {
    if (tape->file) (void)fclose(tape->file);
    grue_replay_destroy(tape->replay);
    free(tape->sets);
    json_decref(tape->tunings);
    *tape = (studio_tape){0};
}

grue_status studio_tape_step(studio_tape *tape) {
    grue_status status;
    while ((status = grue_replay_step(tape->replay)) == GRUE_ERROR_NOT_FOUND) {
        char bytes[1 << 16];
        clearerr(tape->file); /* the game may have written more */
        size_t size = fread(bytes, 1, sizeof bytes, tape->file);
        if (size == 0 || (status = grue_replay_feed(tape->replay, bytes, size))) break;
    }
    (void)grue_replay_get(tape->replay, &tape->info, sizeof tape->info);
    return status;
}

const char *studio_tape_open(studio_tape *tape, const cli_setup *setup, const char *path,
                             const json_t *tunings) {
    grue_replay_def def;
    grue_replay_defaults(&def, sizeof def);
    def.schema = setup->schema;
    def.trace = GRUE_TRACE_DECISIONS;
    *tape = (studio_tape){.file = fopen(path, "rb"), .tunings = json_deep_copy(tunings)};
    def.sets = tape->sets = studio_sets(setup, tape->tunings, &def.set_count);
    if (!tape->file || grue_replay_create(&def, &tape->replay)) return "it cannot be read";
    if (studio_tape_step(tape) == GRUE_OK) return NULL;
    const grue_diagnostic *first = grue_diagnostics_get(tape->info.diagnostics, 0);
    if (first) return first->text;
    return tape->info.problem ? tape->info.problem : "it does not hold a whole world yet";
}

/* The pack is the replay's own, and changes where the game reloaded. */
static void borrow_pack(studio *self) {
    self->scenario.pack = (grue_pack *)grue_world_pack(studio_world(self));
}

void studio_tape_take(studio *self, studio_tape tape) {
    studio_tape_close(&self->tape);
    self->tape = tape;
    borrow_pack(self);
}

bool studio_tape_advance(studio *self) {
    studio_tape *tape = &self->tape;
    grue_replay_info before = tape->info;
    grue_time time = grue_world_time(studio_world(self));
    grue_status status = studio_tape_step(tape);
    borrow_pack(self);
    if (tape->info.reloads != before.reloads) {
        studio_forget_decisions(self);
        studio_send_stage(self);
    }
    /* Overrides are meant to make it differ. Another release may do so from the first tick, which
     * is played before any page is there to be told. */
    if (tape->info.differs && (!before.differs || self->history.tick == 1) && !tape->sets[0] &&
        self->history.tick == self->history.end)
        studio_say(self, true, "From here the replay differs from what the game recorded.");
    if (status == GRUE_OK) tape->pace = grue_world_time(studio_world(self)) - time;
    if (status != GRUE_OK && tape->info.problem)
        studio_say(self, true, "The recording cannot go on: %s.", tape->info.problem);
    tape->waiting = status == GRUE_ERROR_NOT_FOUND && !tape->info.ended;
    return status == GRUE_OK;
}
