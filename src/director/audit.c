/* What the director's state must be, when it comes from a save. */
#include "state/audit.h"
#include "director/regions.h"

void gr_check_lives(gr_audit *audit) {
    const grue_world *world = audit->world;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        const gr_life *life = gr_life_of(world, slot);
        int32_t fates = gr_list_count(&gr_lives_of(world)->fates, slot);
        if (!(world->bodies[slot].flags & GR_EXISTS)) {
            if (life->origin || life->away || fates)
                gr_fault(audit, GR_NOBODY, "an empty slot has a life");
        } else if (life->origin > GR_FILLED || fates > 1 ||
                   life->away > (GR_LEFT | GR_UNLOADED | GR_ARRIVING)) {
            gr_fault(audit, slot, "has an impossible origin or fate");
        }
    }
}

void gr_check_regions(gr_audit *audit) {
    const gr_regions *self = gr_regions_of(audit->world);
    for (int32_t i = 0; i < self->regions.rows.count; i++)
        if (self->rows[GR_ROW(&self->regions, gr_region, i)->region] != i + 1)
            gr_fault(audit, GR_NOBODY, "a region is listed twice");
    for (int32_t i = 0; i < self->quotas.rows.count; i++) {
        const gr_quota *quota = GR_ROW(&self->quotas, gr_quota, i);
        if (gr_tally_of(audit->world, quota->region, quota->class_id)->quota != i + 1 ||
            quota->wanted > GRUE_MAX_ACTORS || quota->phase > GR_HIDING ||
            !gr_valid_point(quota->spot))
            gr_fault(audit, GR_NOBODY, "a region's population is impossible");
    }
}

/* An unloaded region may have moved or gone. A refill under way starts over, from the new points.
 */
void gr_mend_regions(gr_audit *audit) {
    const gr_table *quotas = &gr_regions_of(audit->world)->quotas;
    for (int32_t i = 0; i < quotas->rows.count; i++)
        GR_ROW(quotas, gr_quota, i)->phase = GR_PICKING;
    gr_apply_areas(audit->lane);
}
