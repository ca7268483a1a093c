/* What a turn allows, and how a mind's wishes become its steps. */
#include "mind/actions.h"
#include "mind/best.h"
#include "mind/modules.h"
#include "space/links.h"
#include "state/audit.h"

#include <string.h>

#define ON_THE_WAY 0.05F /* metres from a walk's line */
#define LONGEST_MOVE 1000
enum { MOST_CORNERS = 64 };

double gr_whole_move(const grue_world *world, uint32_t slot) {
    return gr_min(gr_turn_creature_of(world, slot)->move * gr_effect_multipliers(world, slot).speed,
                  LONGEST_MOVE);
}

static uint16_t price_of(const grue_world *world, grue_id action) {
    return gr_turns_of(world)->actions[action].bonus ? GR_BONUS_SPENT : GR_ACTION_SPENT;
}

bool gr_turn_permits(const grue_world *world, uint32_t slot, grue_id action) {
    const gr_turn_state *turn = gr_turn_of(world, slot);
    return !turn || action == GRUE_NONE || !(turn->flags & price_of(world, action));
}

void gr_close_turn(gr_lane *lane, uint32_t slot) {
    gr_settle_step(lane, slot, true);
    gr_table_wipe(&gr_turns_of(lane->world)->turns, slot);
    gr_set_in_turn(lane, slot, false);
    gr_drop_plan(lane->world, slot);
    gr_wake(lane->world, slot);
}

void gr_open_turn(gr_lane *lane, uint32_t slot) {
    gr_close_turn(lane, slot);
    gr_turn_state *turn = gr_list_add(&gr_turns_of(lane->world)->turns, slot);
    if (turn) turn->move_left = gr_whole_move(lane->world, slot);
    gr_set_in_turn(lane, slot, turn != NULL);
    lane->failed |= !turn;
}

/* ---- Walks ---- */

bool gr_walk_is_given(const grue_world *world, uint32_t slot) {
    return gr_list_count(&gr_turns_of(world)->strides, slot) > 0;
}

void gr_give_walk(gr_lane *lane, uint32_t slot, const grue_vec3 *corners, int32_t count) {
    gr_table *table = &gr_turns_of(lane->world)->strides;
    if (count == 0) return;
    if (!gr_list_resize(table, slot, count + 1)) {
        lane->failed = true;
        return;
    }
    int32_t kept;
    grue_vec3 *strides = gr_list(table, slot, &kept);
    if (!strides) return;
    strides[0] = lane->world->bodies[slot].position;
    memcpy(strides + 1, corners, (size_t)count * sizeof *corners);
}

/* How far along the walk a point is. One that is off it is taken to have cost the whole. */
static double walked_to(const grue_vec3 *strides, int32_t count, grue_vec3 at, double storey) {
    double length = 0;
    for (int32_t i = 1; i < count; i++) {
        grue_vec3 nearest = gr_nearest_on(strides[i - 1], strides[i], at);
        double level = gr_clamp(at.z, gr_min(strides[i - 1].z, strides[i].z),
                                gr_max(strides[i - 1].z, strides[i].z));
        if (gr_flat_distance(nearest, at) <= ON_THE_WAY && fabs(at.z - level) <= storey)
            return length + gr_floor_distance(strides[i - 1], nearest);
        length += gr_floor_distance(strides[i - 1], strides[i]);
    }
    return length;
}

void gr_settle_step(gr_lane *lane, uint32_t slot, bool excused) {
    grue_world *world = lane->world;
    gr_turn_state *turn = gr_turn_of(world, slot);
    if (!turn) return;
    if (turn->action) gr_note_action_news(world, slot, turn->action, GRUE_ACTION_FINISHED);
    turn->action = 0;
    int32_t count;
    const grue_vec3 *strides = gr_list(&gr_turns_of(world)->strides, slot, &count);
    if (!strides) return;
    double walked = walked_to(strides, count, world->bodies[slot].position,
                              world->def.space.ask ? gr_storey(world, slot) : INFINITY);
    /* A walk that got nowhere would only be planned again. */
    turn->move_left = walked > 0 || excused ? gr_max(0, turn->move_left - walked) : 0;
    gr_table_wipe(&gr_turns_of(world)->strides, slot);
    if (world->def.space.ask) turn->looks = 2; /* to ask from where it now is, and to hear */
}

/* Cuts a path short after `length`, and returns how many corners are left. */
static int32_t clip(grue_vec3 from, grue_vec3 *corners, int32_t count, double length) {
    for (int32_t i = 0; i < count; from = corners[i++]) {
        double leg = gr_floor_distance(from, corners[i]);
        if (length < GR_AT_CORNER / 2) return i;
        if (leg > length) {
            corners[i] = gr_add(from, gr_scale(gr_sub(corners[i], from), (float)(length / leg)));
            return i + 1;
        }
        length -= leg;
    }
    return count;
}

/* Off the grid a walk keeps to the path that real time would take. False until that is known. */
static bool give_path(const gr_walker *walker, double move_left) {
    grue_vec3 corners[MOST_CORNERS];
    grue_vec3 from = walker->body->position;
    int32_t count = gr_walk_path(walker->world, walker->slot, corners, MOST_CORNERS);
    if (count == 0 && !gr_turns_of(walker->world)->previewing) return false;
    if (count == 0) corners[count++] = walker->walk->destination;
    if (count > MOST_CORNERS) count = MOST_CORNERS;
    double length = 0;
    for (int32_t i = 0; i < count; i++)
        length += gr_floor_distance(i ? corners[i - 1] : from, corners[i]);
    if (gr_flat_distance(corners[count - 1], walker->walk->destination) <= GR_AT_CORNER) {
        double spare = gr_max(0, walker->walk->within - GR_AT_CORNER);
        /* That near already, and not arrived: a wall is between, as far as the last leg. */
        if (count > 1 && length - spare < ON_THE_WAY)
            spare = gr_floor_distance(corners[count - 2], corners[count - 1]);
        length -= spare;
    }
    count = clip(from, corners, count, gr_min(length, move_left));
    gr_give_walk(walker->lane, walker->slot, corners, count);
    return true;
}

/* ---- Steps ---- */

static grue_plan_step *add_step(grue_plan *plan, grue_plan_step_kind kind) {
    if (plan->step_count == GRUE_MAX_PLAN_STEPS) return NULL;
    plan->steps[plan->step_count] = (grue_plan_step){kind, GRUE_NONE};
    return &plan->steps[plan->step_count++];
}

void gr_plan_use(grue_plan *plan, grue_id action, grue_actor aim, grue_vec3 point) {
    grue_plan_step *step = add_step(plan, GRUE_PLAN_USE);
    if (step) *step = (grue_plan_step){GRUE_PLAN_USE, action, aim, point};
}

void gr_plan_walk(gr_lane *lane, grue_plan *plan, grue_vec3 from, const grue_vec3 *corners,
                  int32_t count) {
    gr_array *all = &gr_turns_of(lane->world)->corners;
    if (count <= 0) return;
    grue_vec3 *kept = gr_array_add(gr_allocator(lane->world), all, sizeof *kept, count);
    grue_plan_step *step = kept ? add_step(plan, GRUE_PLAN_WALK) : NULL;
    lane->failed |= !kept;
    plan->corners = all->items;
    if (!step) return;
    memcpy(kept, corners, (size_t)count * sizeof *kept);
    step->first_corner = all->count - count;
    step->corner_count = count;
    step->point = corners[count - 1];
    for (int32_t i = 0; i < count; from = corners[i++])
        step->length += gr_floor_distance(from, corners[i]);
}

static bool collect_facing(const gr_walker *walker, grue_plan *plan) {
    float angle = walker->mover->facing;
    if (!(walker->mover->flags & GR_MOVER_HOLDS) || gr_faces(walker->world, walker->slot, angle) ||
        gr_creature_of(walker->world, walker->slot)->turning <= 0)
        return false;
    grue_plan_step *step = add_step(plan, GRUE_PLAN_FACE);
    if (step) step->angle = angle;
    return true;
}

static void collect_walk(const gr_walker *walker, double move_left, grue_plan *plan) {
    if (walker->walk && !gr_walk_is_given(walker->world, walker->slot) && move_left > 0) {
        if (walker->grid)
            gr_give_way_toward(walker->lane, walker->slot, walker->walk->destination,
                               walker->walk->within, move_left);
        else
            plan->thinking |= !give_path(walker, move_left);
    }
    int32_t count;
    const grue_vec3 *strides = gr_list(&gr_turns_of(walker->world)->strides, walker->slot, &count);
    if (strides) gr_plan_walk(walker->lane, plan, strides[0], strides + 1, count - 1);
}

void gr_collect_steps(gr_lane *lane, uint32_t slot, const grue_intent *use, grue_plan *plan) {
    grue_world *world = lane->world;
    gr_turn_state *turn = gr_turn_of(world, slot);
    gr_turns_of(world)->corners.count = 0;
    *plan = (grue_plan){0};
    if (!turn) return;
    plan->thinking = turn->flags & GR_SEARCHING;
    plan->action_left = !(turn->flags & GR_ACTION_SPENT);
    plan->bonus_left = !(turn->flags & GR_BONUS_SPENT);
    plan->move_left = turn->move_left;
    turn->flags &= (uint16_t)~GR_SEARCHING;
    if (world->bodies[slot].flags & (GR_DEAD | GR_DISABLED)) return;
    gr_walker walker = gr_walker_of(lane, slot);
    if (use) {
        turn->action = use->id;
        turn->flags |= price_of(world, use->name);
        gr_plan_use(plan, use->name, use->other, use->point);
    } else if (!collect_facing(&walker, plan)) {
        collect_walk(&walker, turn->move_left, plan);
    }
    if (plan->step_count == 0) return;
    plan->thinking = false;
    turn->steps++;
    gr_describe_plan(lane, slot, plan);
}

/* ---- The module ---- */

static const grue_field creature_fields[] = {
    {"move", GRUE_FIELD_NUMBER, offsetof(gr_turn_creature, move),
     "How far it walks in a turn, and how far `best` looks for a place.", "9m", GRUE_UNIT_DISTANCE,
     0, LONGEST_MOVE},
    {"actions", GRUE_FIELD_NAME, offsetof(gr_turn_creature, actions),
     "What it can do: for a `best` with `own_actions`, and for others to reckon with.",
     .flags = GRUE_LIST, .of = "actions"},
    {"free_attack", GRUE_FIELD_NAME, offsetof(gr_turn_creature, free_attack),
     "In turns, what it strikes an enemy with each time they walk out of that action's range.",
     .of = "actions"},
    {"difficulty", GRUE_FIELD_NUMBER, offsetof(gr_turn_creature, difficulty),
     "`best` picks at random among plans that gain at least this share of what the best does.",
     "100%", GRUE_UNIT_SHARE, 0, 1},
};
const grue_type gr_turn_creature_type = {GR_TYPE("creature", gr_turn_creature, creature_fields)};

static const grue_field action_fields[] = {
    {"bonus", GRUE_FIELD_BOOL, offsetof(gr_turn_action, bonus),
     "In a turn it takes the bonus action, and leaves the action free."},
};
static const grue_type action_type = {GR_TYPE("action", gr_turn_action, action_fields)};

static grue_status describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "creatures", &gr_turn_creature_type);
    if (!status) status = grue_schema_add_fields(schema, "actions", &action_type);
    return status ? status : gr_surfaces_describe(schema);
}

static grue_status bind(grue_world *world) {
    gr_turns *turns = gr_turns_of(world);
    turns->creatures = grue_pack_part(world->pack, "creatures", &gr_turn_creature_type);
    turns->actions = grue_pack_part(world->pack, "actions", &action_type);
    gr_surfaces_bind(world);
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_turns *turns = gr_turns_of(world);
    gr_array *arrays[] = {&turns->corners, &turns->kept_rows, &turns->patch, &turns->patch_marks};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(gr_allocator(world), arrays[i]);
    turns->preview_lane.world = world;
    gr_lane_free(&turns->preview_lane);
}

static void check(gr_audit *audit) {
    GR_EACH_SLOT(audit->world, slot) {
        const gr_turn_state *turn = gr_turn_of(audit->world, slot);
        int32_t count;
        const grue_vec3 *strides = gr_list(&gr_turns_of(audit->world)->strides, slot, &count);
        bool sound = turn ? turn->move_left >= 0 && turn->move_left <= LONGEST_MOVE &&
                                turn->work >= 0 && turn->work < INT64_MAX / 2
                          : count == 0;
        for (int32_t i = 0; i < count; i++) sound &= gr_valid_point(strides[i]);
        if (!sound) (void)gr_fault(audit, slot, "its turn is out of bounds");
    }
}

static const gr_column turn_columns[] = {
    GR_COLUMN(gr_turn_state, move_left, GR_F64), GR_COLUMN(gr_turn_state, inputs, GR_U64),
    GR_COLUMN(gr_turn_state, work, GR_U64),      GR_COLUMN(gr_turn_state, action, GR_U32),
    GR_COLUMN(gr_turn_state, steps, GR_U16),     GR_COLUMN(gr_turn_state, flags, GR_U16),
    GR_COLUMN(gr_turn_state, looks, GR_U8),
};
static const gr_column stride_columns[] = {{"at", 0, GR_VEC3}};
static const gr_column surface_columns[] = {
    GR_COLUMN(gr_surface_change, x, GR_U32),
    GR_COLUMN(gr_surface_change, y, GR_U32),
    GR_COLUMN(gr_surface_change, surface, GR_NAME, "surfaces"),
};
static const gr_table_def tables[] = {
    GR_TABLE(gr_turns, turns, GR_LISTS, gr_turn_state, turn_columns),
    GR_TABLE(gr_turns, strides, GR_LISTS, grue_vec3, stride_columns),
    GR_TABLE(gr_turns, surfaces, GR_ROWS, gr_surface_change, surface_columns),
};

const gr_module gr_turns_module = {.size = sizeof(gr_turns),
                                   .tables = tables,
                                   .table_count = GR_COUNT(tables),
                                   .describe = describe,
                                   .bind = bind,
                                   .release = release,
                                   .check = check};
