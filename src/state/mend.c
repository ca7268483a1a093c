/* Checks and repairs of actors, variables and marks. */
#include "state/audit.h"
#include "state/marks.h"
#include "state/roster.h"
#include "state/variables.h"

void gr_check_actors(gr_audit *audit) {
    const grue_world *world = audit->world;
    GR_EACH_SLOT(world, slot) {
        if (gr_actor_named(world, gr_actor_name(world, slot)) != slot)
            gr_fault(audit, slot, "another has the same name");
        if (gr_slot(world, world->actors[slot].master) == slot)
            gr_fault(audit, slot, "it is its own master");
    }
}

/* A sleeping mind chose when to wake from numbers that may have changed. */
void gr_mend_actors(gr_audit *audit) {
    GR_EACH_SLOT(audit->world, slot) gr_wake(audit->world, slot);
}

/* ---- Variables ---- */

static gr_table *values_of(const grue_world *world, uint32_t slot) {
    return gr_table_named(world, slot == GR_NOBODY ? "shared_values" : "values");
}

static void check_values(gr_audit *audit, const gr_table *table, uint32_t slot) {
    int32_t count = 0;
    (void)gr_rows_of(table, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        grue_id variable = GR_CELL(grue_id, table, slot, i, "variable");
        if (!gr_value_suits(gr_variable_def(audit->world, variable)->type,
                            gr_cell(table, slot, i, "value")))
            gr_fault(audit, slot, "a variable holds a value of another type");
    }
}

void gr_check_variables(gr_audit *audit) {
    if (audit->unmended) return;
    const gr_table *own = values_of(audit->world, 0);
    check_values(audit, values_of(audit->world, GR_NOBODY), GR_NOBODY);
    GR_EACH_SLOT(audit->world, slot) check_values(audit, own, slot);
}

static bool in_scope(const grue_world *world, gr_scope scope, uint32_t slot, grue_id group) {
    if (slot == GR_NOBODY) return scope == (group == GRUE_NONE ? GR_SCOPE_WORLD : GR_SCOPE_GROUP);
    return scope == GR_SCOPE_ACTOR ||
           (scope == GR_SCOPE_GROUP && world->actors[slot].group == GRUE_NONE);
}

void gr_mend_values(gr_audit *audit, uint32_t slot) {
    const grue_world *world = audit->world;
    gr_table *table = values_of(world, slot);
    int32_t count = 0;
    (void)gr_rows_of(table, slot, &count);
    for (int32_t i = count - 1; i >= 0; i--) {
        grue_id variable = GR_CELL(grue_id, table, slot, i, "variable");
        const gr_variable *def = gr_variable_def(world, variable);
        const grue_value *value = gr_cell(table, slot, i, "value");
        if (gr_value_fits(world, def->type, value) && value->kind != GR_LOST_KIND &&
            in_scope(world, def->scope, slot, GR_CELL(grue_id, table, slot, i, "group")))
            continue;
        gr_note(audit, slot, "variable-reset",
                "what '%s' held no longer fits it, so it is back at its default",
                grue_pack_name(world->pack, "values", variable));
        if (slot == GR_NOBODY)
            gr_rows_remove(table, i);
        else
            gr_list_remove(table, slot, i);
    }
}

void gr_mend_variables(gr_audit *audit) {
    gr_mend_values(audit, GR_NOBODY);
    GR_EACH_SLOT(audit->world, slot) gr_mend_values(audit, slot);
}

/* ---- Marks ---- */

void gr_check_marks(gr_audit *audit) {
    const grue_world *world = audit->world;
    int32_t count = 0;
    const gr_mark *marks = gr_marks(world, &count);
    for (int32_t i = 0; i < count; i++)
        if (marks[i].id <= (i ? marks[i - 1].id : 0) || marks[i].id > gr_clock_of(world)->serial)
            gr_fault(audit, GR_NOBODY, "the marks are out of order");
}

void gr_mend_marks(gr_audit *audit) {
    grue_world *world = audit->world;
    GR_EACH_SLOT(world, slot) if (!gr_mark_held(world, slot)) gr_marks_release(world, slot);
}
