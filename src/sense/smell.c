/* Trails: a point for each metre that a body goes, fading evenly; and noses that pick them up. */
#include "sense/senses.h"
#include "space/ask.h"
#include "space/grid.h"
#include "state/actors.h"
#include "state/relations.h"

#include <string.h>

#define SPACING 1.0F
#define SNIFF_EVERY (2 * GRUE_SECOND)
#define OVER_COVER 2.0F /* smell drifts over low cover, but not through walls */

double gr_scent_strength(const grue_world *world, uint32_t slot, const gr_scent *scent) {
    grue_time lasts = gr_senses_def_of(world, slot)->scent;
    if (lasts == GRUE_NEVER) return 1;
    return lasts > 0 ? gr_max(0, 1 - (double)(world->now - scent->left) / (double)lasts) : 0;
}

static void drop_oldest(gr_table *table, uint32_t slot, int32_t dropped) {
    int32_t count;
    gr_scent *points = gr_list(table, slot, &count);
    if (dropped == 0) return;
    memmove(points, points + dropped, (size_t)(count - dropped) * sizeof *points);
    gr_list_resize(table, slot, count - dropped);
}

static void lay(gr_lane *lane, gr_table *table, uint32_t slot, grue_vec3 at, grue_time when) {
    if (gr_list_count(table, slot) >= GR_MAX_SCENTS) drop_oldest(table, slot, 1);
    gr_scent *point = gr_list_add(table, slot);
    if (point)
        *point = (gr_scent){when, at};
    else
        lane->failed = true;
}

/* A long step still leaves an unbroken trail; a leap that no run could make breaks it. */
static void extend(gr_lane *lane, gr_table *table, uint32_t slot) {
    const grue_world *world = lane->world;
    grue_vec3 here = world->bodies[slot].position;
    int32_t count;
    gr_scent *points = gr_list(table, slot, &count);
    grue_vec3 last = count > 0 ? points[count - 1].at : here;
    float gap = gr_distance(last, here);
    double fastest = 2 * gr_creature_of(world, slot)->speed.run;
    if (count == 0 || gap > 2 * SPACING + fastest * gr_seconds(world->dt) ||
        gap > GR_MAX_SCENTS * SPACING) {
        lay(lane, table, slot, here, world->now);
        return;
    }
    int32_t steps = (int32_t)(gap / SPACING);
    if (steps == 0) points[count - 1].left = world->now;
    for (int32_t i = 1; i <= steps; i++) {
        grue_vec3 at = gr_add(last, gr_scale(gr_sub(here, last), (float)i * SPACING / gap));
        lay(lane, table, slot, at, world->now - world->dt / steps * (steps - i));
    }
}

bool gr_list_trail(grue_world *world, uint32_t slot) {
    gr_stimuli *stimuli = gr_stimuli_of(world);
    int32_t count;
    const gr_scent *points = gr_list(&stimuli->scents, slot, &count);
    if (count == 0) return true;
    if (!gr_boxes_reserve(&stimuli->trail_boxes, gr_allocator(world), stimuli->trails.count + 1))
        return false;
    uint32_t *listed = GR_PUSH(gr_allocator(world), &stimuli->trails, uint32_t);
    if (!listed) return false;
    *listed = slot;
    gr_box all = GR_NO_BOX;
    for (int32_t i = 0; i < count; i++) gr_widen(&all, gr_box_at(points[i].at));
    gr_boxes_add(&stimuli->trail_boxes, all);
    return true;
}

void gr_leave_scent(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    gr_stimuli *stimuli = gr_stimuli_of(world);
    if (gr_awake(&world->bodies[slot]) && !(world->bodies[slot].flags & GR_DEAD))
        extend(lane, &stimuli->scents, slot);
    int32_t count, faded = 0;
    const gr_scent *points = gr_list(&stimuli->scents, slot, &count);
    while (faded < count && gr_scent_strength(world, slot, &points[faded]) == 0) faded++;
    drop_oldest(&stimuli->scents, slot, faded);
    if (!gr_list_trail(lane->world, slot)) lane->failed = true;
}

/* The freshest point that a nose can reach, on any enemy's trail. */
typedef struct whiff {
    uint32_t owner;
    const gr_scent *point;
    const gr_scent *next; /* on that trail, if it goes on */
} whiff;

static bool reaches(const grue_world *world, grue_vec3 nose, double reach, grue_vec3 at) {
    if (gr_distance(nose, at) > reach) return false;
    const grue_grid *grid = gr_grid(world);
    return !grid || gr_grid_sight(grid, nose, at, OVER_COVER, OVER_COVER) > 0;
}

static void try_trail(const grue_world *world, grue_vec3 nose, double reach, uint32_t owner,
                      whiff *best) {
    int32_t count;
    const gr_scent *points = gr_list(&gr_stimuli_of(world)->scents, owner, &count);
    for (int32_t i = count; i-- > 0;) {
        if (best->point && points[i].left <= best->point->left) return;
        if (!reaches(world, nose, reach, points[i].at)) continue;
        bool goes_on = i + 1 < count && gr_distance(points[i].at, points[i + 1].at) < 2 * SPACING;
        *best = (whiff){owner, &points[i], goes_on ? &points[i + 1] : NULL};
        return;
    }
}

static whiff freshest(const grue_world *world, uint32_t slot) {
    whiff best = {0};
    double reach = gr_senses_def_of(world, slot)->smell * gr_keenness_of(world, slot).smell;
    if (reach == 0 || !gr_can_use(world, slot, GRUE_SENSE_SMELL)) return best;
    grue_vec3 nose = world->bodies[slot].position;
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    gr_box_walk walk;
    gr_boxes_walk(&walk, &stimuli->trail_boxes, gr_box_round(nose, reach), stimuli->trails.count);
    for (int32_t i; (i = gr_boxes_next(&walk)) != GRUE_NONE;) {
        uint32_t owner = *GR_AT(&stimuli->trails, uint32_t, i);
        if (world->bodies[owner].flags & GR_EXISTS && gr_hostile(world, slot, owner))
            try_trail(world, nose, reach, owner, &best);
    }
    return best;
}

bool gr_follow_scent(const grue_world *world, uint32_t slot, grue_vec3 *next) {
    whiff found = freshest(world, slot);
    if (!found.point) return false;
    *next = found.next ? found.next->at : found.point->at;
    return found.next || gr_distance(*next, world->bodies[slot].position) > SPACING;
}

void gr_sniff(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_keenness keen = gr_keenness_of(world, slot);
    if (world->now < keen.next_sniff) return;
    whiff found = freshest(world, slot);
    if (!found.point) return;
    keen.next_sniff = gr_later(world->now, SNIFF_EVERY);
    gr_set_keenness(lane, slot, &keen);
    grue_event event = gr_event(GRUE_EVENT_SMELLED);
    event.at = found.point->at;
    event.amount = gr_scent_strength(world, found.owner, found.point);
    /* An old trail says less than a later sighting, and nothing of one who is no more. */
    grue_actor owner = gr_handle(world, found.owner);
    const gr_belief *belief = gr_belief_about(world, slot, owner);
    bool present = !(world->bodies[found.owner].flags & (GR_DEAD | GR_ABSENT));
    if (present && (!belief || belief->sense == GR_BY_SMELL || belief->sensed < found.point->left))
        gr_note_place(lane, slot, owner, event.at, GR_BY_SMELL);
    grue_trace *trace = gr_trace_sensed(lane, slot, "smell", (grue_actor){0}, event.at);
    gr_trace_number(trace, "amount", event.amount);
    gr_post(lane, slot, &event);
}
