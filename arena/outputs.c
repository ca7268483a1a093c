/* The outputs of stock/combat.yaml. Any other output is the game's own, and is only recorded.
 * Content may declare these again in its own way, so each checks what it is given. */
#include "state.h"

typedef void output_fn(grue_arena *arena, gr_body *body, const grue_value *values);

static grue_id name_in(const grue_arena *arena, const char *kind, const grue_value *value) {
    bool fits = value->type == GRUE_VALUE_NAME && value->kind == grue_pack_kind(arena->pack, kind);
    return fits ? value->name : GRUE_NONE;
}

static gr_body *living(const grue_arena *arena, const grue_value *value) {
    gr_body *body = value->type == GRUE_VALUE_ACTOR ? gr_arena_body(arena, value->actor) : NULL;
    return is_alive(body) ? body : NULL;
}

static void take_stance(grue_arena *arena, gr_body *body, const grue_value *values) {
    grue_id stance = name_in(arena, "stances", &values[0]);
    if (stance != GRUE_NONE) gr_arena_set_stance(arena, body, stance);
}

static void equip(grue_arena *arena, gr_body *body, const grue_value *values) {
    grue_id weapon = name_in(arena, "weapons", &values[0]);
    if (!grue_list_holds(&arena->rules.creatures[body->creature].weapons, weapon)) return;
    if (!gr_arena_stir(arena, body)) return;
    activity_of(arena, body)->weapon = weapon;
    note_change(arena, body, GR_BODY_STATS_CHANGED);
}

static bool disables(const grue_arena *arena, grue_id effect) {
    return grue_pack_effect(arena->pack, effect)->disables;
}

static void rouse(grue_arena *arena, gr_body *body, const grue_value *values) {
    (void)body;
    gr_body *fallen = living(arena, &values[0]);
    if (fallen) gr_arena_cure_all(arena, fallen, disables, GRUE_NONE);
}

static void capture(grue_arena *arena, gr_body *body, const grue_value *values) {
    gr_body *captive = living(arena, &values[0]);
    grue_id effect = name_in(arena, "effects", &values[1]);
    if (captive && effect != GRUE_NONE) gr_arena_apply(arena, captive, effect, body->pose.actor);
}

static void warp(grue_arena *arena, gr_body *body, const grue_value *values) {
    grue_vec3 to;
    if (gr_arena_locate(arena, &values[0], &to)) gr_arena_teleport(arena, body, to);
}

static void perish(grue_arena *arena, gr_body *body, const grue_value *values) {
    (void)values;
    gr_arena_kill(arena, body, (grue_actor){0});
}

void gr_arena_output(grue_arena *arena, gr_body *body, grue_id output, const grue_value *values) {
    static const struct {
        const char *name;
        output_fn *run;
    } known[] = {{"stance", take_stance}, {"equip", equip}, {"rouse", rouse},
                 {"capture", capture},    {"warp", warp},   {"perish", perish}};
    const char *name = grue_pack_name(arena->pack, "outputs", output);
    for (int32_t i = 0; name && i < COUNT(known); i++)
        if (strcmp(name, known[i].name) == 0) known[i].run(arena, body, values);
}
