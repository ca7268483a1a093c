/* Loading and reloading. A reload is a save in memory that is loaded under the new content, so the
 * two cannot differ in what they keep.
 *
 * Tables and lanes point back at their world, and so do the game's hooks. The live state is
 * therefore set aside and the new one built at the world's own address; on failure they swap back.
 */
#include "state/actors.h"
#include "state/marks.h"
#include "world/save.h"
#include "world/tape.h"
#include "world/world.h"

static bool check_modules(gr_audit *audit) {
    for (int32_t i = 0; i < GR_MODULE_COUNT && !audit->status; i++)
        if (audit->world->modules[i]->check) audit->world->modules[i]->check(audit);
    return !audit->status;
}

grue_status grue_world_check(grue_world *world, grue_notes **notes) {
    if (notes) *notes = NULL;
    grue_status status = gr_check_world(world);
    if (status) return status;
    gr_audit audit = gr_audit_begin(world, notes);
    if (gr_check_tables(&audit)) (void)check_modules(&audit);
    return gr_audit_end(&audit, GRUE_OK, notes);
}

static void remove_orphans(gr_audit *audit, const gr_array *orphans) {
    for (int32_t i = 0; i < orphans->count; i++) {
        uint32_t slot = gr_slot(audit->world, *GR_AT(orphans, grue_actor, i));
        if (slot == GR_NOBODY) continue;
        gr_note(audit, slot, "actor-removed", "its creature is gone, so it has left");
        gr_announce_despawn(audit->lane, slot);
        gr_actor_destroy(audit->lane, slot);
    }
}

/* Effects are felt late, as every module hears the events that this may cause. */
static void mend(gr_reading *reading) {
    gr_audit *audit = reading->audit;
    grue_world *world = audit->world;
    audit->restarted = gr_alloc(gr_allocator(world), world->slots, sizeof(bool));
    world->lane.failed |= !audit->restarted;
    world->stepping = true; /* the game's own `finish` hooks may run */
    for (int32_t i = 0; i < GR_MODULE_COUNT && !world->lane.failed; i++)
        if (world->modules[i]->mend) world->modules[i]->mend(audit);
    gr_free(gr_allocator(world), audit->restarted);
    audit->restarted = NULL;
    if (!world->lane.failed) {
        remove_orphans(audit, &reading->orphans);
        gr_follow_cast(&reading->annex, audit);
        GR_EACH_SLOT(world, slot) gr_feel_effects(&world->lane, slot);
    }
    gr_marks_close_gaps(world);
    world->stepping = false;
}

static grue_status bring_to_life(gr_reading *reading) {
    gr_audit *audit = reading->audit;
    grue_world *world = audit->world;
    world->def.seed = gr_clock_of(world)->seed;
    if (reading->changed) gr_follow_defaults(&reading->annex, audit);
    grue_status status = gr_world_bind(world);
    if (status) return status;
    gr_annex_give_intents(&reading->annex, audit);
    audit->unmended = reading->changed;
    if (check_modules(audit) && reading->changed) mend(reading);
    audit->unmended = false;
    status = gr_outcome(world);
    if (!status && reading->changed) (void)check_modules(audit);
    return status ? status : audit->status;
}

static grue_status replace_state(gr_audit *audit, const grue_change_def *def) {
    grue_world *world = audit->world;
    if (def->pack && !grue_pack_level(def->pack)->space != !grue_pack_level(world->pack)->space) {
        (void)gr_refuse(audit, GRUE_ERROR_ARGUMENT, "level-changed",
                        "a running level cannot become a mesh, or stop being one");
        return GRUE_ERROR_ARGUMENT;
    }
    grue_world live = *world;
    gr_reading reading = {audit};
    grue_status status = gr_world_furnish(world, def->pack ? def->pack : live.pack);
    if (!status)
        status = gr_read_save(&reading, def->save, def->save_size) ? bring_to_life(&reading)
                                                                   : audit->status;
    gr_reading_free(&reading);
    if (!status && def->accept) status = def->accept(def->user, world, reading.changed);
    if (status) gr_world_swap(world, &live);
    gr_world_discard(world, &live);
    return status;
}

void grue_change_defaults(grue_change_def *def, size_t size) {
    grue_change_def defaults = {0};
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

grue_status grue_world_change(grue_world *world, const grue_change_def *given, grue_notes **notes) {
    if (notes) *notes = NULL;
    grue_change_def def = {0};
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (!grue_sized_take(&def, sizeof def, given) || (!def.save && def.save_size))
        return GRUE_ERROR_ARGUMENT;
    grue_buffer own = {.allocator = world->def.allocator};
    if (!def.save) {
        status = grue_world_save(world, NULL, 0, &own);
        def.save = own.data;
        def.save_size = own.size;
    }
    gr_audit audit = gr_audit_begin(world, notes);
    struct gr_tape *tape = world->tape;
    world->tape = NULL; /* it gets the outcome, not the calls that `accept` makes */
    if (!status) status = replace_state(&audit, &def);
    world->tape = tape;
    grue_buffer_free(&own);
    if (!status) gr_tape_state(world);
    return gr_audit_end(&audit, status, notes);
}

grue_status grue_world_load(grue_world *world, const void *save, size_t save_size,
                            grue_notes **notes) {
    if (notes) *notes = NULL;
    if (!save && save_size) return GRUE_ERROR_ARGUMENT;
    grue_change_def def = {sizeof def, save ? save : "", save_size};
    return grue_world_change(world, &def, notes);
}

grue_status grue_world_reload(grue_world *world, const grue_pack *pack, grue_notes **notes) {
    if (notes) *notes = NULL;
    grue_change_def def = {sizeof def, .pack = pack};
    return pack ? grue_world_change(world, &def, notes) : GRUE_ERROR_ARGUMENT;
}
