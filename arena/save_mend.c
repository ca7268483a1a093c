/* After a change of content: what the arena had copied from it, and the world's own repairs. */
#include "save.h"

static bool is_walled_in(const grue_arena *arena, grue_vec3 at) {
    const grue_grid *grid = grue_world_grid(arena->world);
    if (!grid) return false;
    const grue_level *level = grue_grid_level(grid);
    double x = floor(at.x / level->cell), y = floor(at.y / level->cell);
    if (x < 0 || y < 0 || x >= level->width || y >= level->height) return true;
    return level->terrains[grue_grid_cell(grid, (int32_t)x, (int32_t)y).terrain].solid;
}

/* One who was unhurt stays so, whatever the new hit points. */
static void mend_body(grue_arena *arena, gr_body *body, const grue_actor_info *info) {
    gr_arena_give_name(arena, body, info->name);
    if (body->pose.hp > 0 && body->max_hp != info->max_hp)
        body->pose.hp =
            body->pose.hp == body->max_hp ? info->max_hp : lesser(body->pose.hp, info->max_hp);
    body->max_hp = info->max_hp;
    body->radius = info->radius;
    gr_activity *activity = activity_of(arena, body),
                rest = gr_arena_at_rest(arena, body->creature);
    if (activity) activity->stamina = lesser(activity->stamina, rest.stamina);
    if (activity && activity->weapon == GRUE_NONE) activity->weapon = rest.weapon;
    body->flags &= ~(uint32_t)GR_BODY_PLAYER;
    body->flags |= info->player ? GR_BODY_PLAYER : 0;
    note_change(arena, body, GR_BODY_STATS_CHANGED);
    gr_arena_set_stance(arena, body, body->stance);
    if (is_walled_in(arena, body->pose.position))
        gr_arena_put(arena, body, gr_arena_free_spot(arena, body->pose.position, body->radius));
}

/* Marks are numbered as they are made, so new ones keep the list in order. */
static void learn_new_marks(grue_arena *arena) {
    gr_vector *known = &arena->recorder.mark_names;
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(arena->world, i, &mark, sizeof mark); i++) {
        if (mark.name == GRUE_NONE ||
            (known->count > 0 && mark.id <= AT(*known, gr_mark_name, known->count - 1)->mark))
            continue;
        gr_mark_name *added = PUSH(arena, *known, gr_mark_name);
        if (added) *added = (gr_mark_name){mark.id, mark.name};
    }
}

void gr_saved_mend(grue_arena *arena) {
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        gr_body *body = body_at(arena, i);
        grue_actor_info info;
        if (!(body->flags & GR_BODY_GONE) &&
            grue_actor_get(arena->world, body->pose.actor, &info, sizeof info) == GRUE_OK)
            mend_body(arena, body, &info);
    }
    learn_new_marks(arena);
    /* Arrivals and departures show at once. Their trace waits for the next tick's records. */
    bool needed = arena->recorder.needed;
    arena->recorder.needed = false;
    gr_arena_listen(arena);
    arena->recorder.needed = needed;
    gr_arena_write_bodies(arena);
}
