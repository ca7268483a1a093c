/* What there is to draw at one tick. */
#include "grue/defs.h"
#include "grue/director.h"
#include "grue/motion.h"
#include "grue/senses.h"
#include "studio/session.h"

#include <math.h>

enum { MAX_CORNERS = 32, MAX_SOUNDS = 300, MARGIN = 20 /* metres beyond the view */ };
enum { ALIVE = 1, PLAYER = 2, WINDING_UP = 4, DISABLED = 8, ENEMY = 16 };

static json_t *rounded(double number) { return cli_json_number(number, 2); }

static bool is_in_view(const studio *self, grue_vec3 at, double margin) {
    return at.x >= self->view[0] - margin && at.y >= self->view[1] - margin &&
           at.x <= self->view[2] + margin && at.y <= self->view[3] + margin;
}

/* ---- Bodies ---- */

static json_t *body_row(const grue_arena_body *body, const grue_actor_info *info, bool enemy) {
    int flags = body->alive * ALIVE + body->player * PLAYER + body->winding_up * WINDING_UP +
                info->disabled * DISABLED + enemy * ENEMY;
    return json_pack("[oooooiiiio]", cli_json_text(body->name), rounded(body->position.x),
                     rounded(body->position.y), cli_json_number(body->facing, 0),
                     rounded(body->radius), body->creature, body->state, body->action, flags,
                     rounded(body->max_hp > 0 ? body->hp / body->max_hp : 0));
}

static json_t *cones(const studio *self, const grue_arena_body *body) {
    json_t *list = json_array();
    grue_cone cone;
    for (int32_t i = 0; body->state != GRUE_NONE &&
                        !grue_actor_cone(studio_world(self), body->actor, i, &cone, sizeof cone);
         i++)
        json_array_append_new(list, json_pack("[ooob]", rounded(cone.facing), rounded(cone.arc),
                                              rounded(cone.range), cone.glimpse));
    return list;
}

static json_t *path(const grue_world *world, grue_actor actor) {
    grue_vec3 corners[MAX_CORNERS];
    int32_t count = 0;
    (void)grue_actor_path(world, actor, corners, MAX_CORNERS, &count);
    json_t *list = json_array();
    for (int32_t i = 0; i < count && i < MAX_CORNERS; i++)
        json_array_append_new(list, studio_point(corners[i]));
    return list;
}

static json_t *scent(const grue_world *world, grue_actor actor) {
    json_t *list = json_array();
    grue_scent point;
    for (int32_t i = 0; grue_actor_scent(world, actor, i, &point, sizeof point) == GRUE_OK; i++)
        json_array_append_new(list, json_pack("[ooo]", rounded(point.at.x), rounded(point.at.y),
                                              rounded(point.strength)));
    return list;
}

static json_t *mind(const studio *self, const grue_arena_body *body, const grue_actor_info *info,
                    size_t row) {
    const grue_world *world = studio_world(self);
    json_t *lost = json_array();
    double awareness = 0;
    grue_belief belief;
    for (int32_t i = 0; !grue_actor_belief(world, body->actor, i, &belief, sizeof belief); i++) {
        if (!grue_actor_is_hostile(world, body->actor, belief.about)) continue;
        awareness = fmax(awareness, belief.awareness);
        if (belief.spotted && !belief.visible)
            json_array_append_new(lost, studio_point(belief.position));
    }
    double leash = studio_field(self->scenario.pack, "actors", info->placement, "leash");
    if (leash == 0) leash = studio_field(self->scenario.pack, "creatures", body->creature, "leash");
    return json_pack("{si so so so so so so so}", "body", (int)row, "cones", cones(self, body),
                     "path", path(world, body->actor), "scent", scent(world, body->actor),
                     "awareness", rounded(awareness), "last_known", lost, "home",
                     studio_point(info->home), "leash", rounded(leash));
}

/* Everyone gets a row. Minds go to the selected body, and to those near the view if they are few.
 */
static void add_bodies(const studio *self, json_t *frame) {
    const grue_world *world = studio_world(self);
    int32_t near = 0;
    for (grue_arena_body body = {0}; near <= STUDIO_DETAILED && studio_next_body(self, &body);)
        near += is_in_view(self, body.position, MARGIN);
    grue_actor selected = studio_body(self, self->selected).actor;
    grue_actor hero = studio_body(self, self->hero).actor;
    json_t *rows = json_array(), *minds = json_array();
    for (grue_arena_body body = {0}; studio_next_body(self, &body);) {
        grue_actor_info info;
        if (grue_actor_get(world, body.actor, &info, sizeof info) != GRUE_OK) continue;
        bool chosen = selected.generation && selected.slot == body.actor.slot;
        if (body.alive &&
            (chosen || (near <= STUDIO_DETAILED && is_in_view(self, body.position, MARGIN))))
            json_array_append_new(minds, mind(self, &body, &info, json_array_size(rows)));
        json_array_append_new(
            rows, body_row(&body, &info, grue_actor_is_hostile(world, body.actor, hero)));
    }
    json_object_set_new(frame, "bodies", rows);
    json_object_set_new(frame, "minds", minds);
}

/* ---- Everything else ---- */

static json_t *disc(grue_vec3 at, double radius, double detail) {
    return json_pack("[oooo]", rounded(at.x), rounded(at.y), rounded(radius), rounded(detail));
}

static json_t *sounds(const studio *self) {
    const grue_world *world = studio_world(self);
    json_t *list = json_array();
    grue_sound sound;
    grue_time made;
    for (int32_t i = 0; json_array_size(list) < MAX_SOUNDS &&
                        !grue_world_recent_sound(world, i, &sound, sizeof sound, &made);
         i++) {
        if (!is_in_view(self, sound.at, sound.radius)) continue;
        json_t *row =
            disc(sound.at, sound.radius, (double)(grue_world_time(world) - made) / GRUE_SECOND);
        json_array_append_new(row, json_boolean(sound.sound == GRUE_SOUND_FOOTSTEPS));
        json_array_append_new(list, row);
    }
    return list;
}

static void add_things(const studio *self, json_t *frame) {
    const grue_world *world = studio_world(self);
    json_t *lamps = json_array(), *clouds = json_array(), *missiles = json_array();
    json_t *marks = json_array();
    grue_lamp lamp;
    for (grue_id id = 0; !grue_world_lamp(world, id, &lamp, sizeof lamp); id++)
        json_array_append_new(lamps, disc(lamp.at, lamp.radius, lamp.lit ? lamp.brightness : 0));
    grue_cloud cloud;
    for (int32_t i = 0; !grue_world_cloud(world, i, &cloud, sizeof cloud); i++)
        json_array_append_new(clouds, disc(cloud.at, cloud.radius, 1));
    grue_arena_missile shot;
    for (int32_t i = 0; self->scenario.arena &&
                        !grue_arena_missile_get(self->scenario.arena, i, &shot, sizeof shot);
         i++)
        json_array_append_new(
            missiles, disc(shot.position, 0, grue_atan2(shot.direction.y, shot.direction.x)));
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(world, i, &mark, sizeof mark); i++)
        json_array_append_new(marks, disc(mark.at, 0, mark.kind));
    json_object_update_new(frame,
                           json_pack("{so so so so so}", "lamps", lamps, "clouds", clouds,
                                     "missiles", missiles, "marks", marks, "sounds", sounds(self)));
}

static json_t *regions(const studio *self) {
    const grue_pack *pack = self->scenario.pack;
    json_t *list = json_array();
    for (grue_id id = 0; id < grue_pack_count(pack, "regions"); id++) {
        const grue_area *area = grue_pack_region(pack, id);
        json_t *counts = json_array();
        for (grue_id kind = 0; kind < grue_pack_count(pack, "classes"); kind++) {
            int32_t count = 0, wanted = 0;
            (void)grue_region_population(studio_world(self), id, kind, &count, &wanted);
            if (count || wanted)
                json_array_append_new(
                    counts, json_pack("[oii]", cli_json_text(grue_pack_name(pack, "classes", kind)),
                                      count, wanted));
        }
        json_array_append_new(list, json_pack("{so so so so}", "name",
                                              cli_json_text(grue_pack_name(pack, "regions", id)),
                                              "from", studio_point(area->from), "to",
                                              studio_point(area->to), "counts", counts));
    }
    return list;
}

static json_t *hash(const studio *self) {
    if (self->playing) return json_null();
    return cli_json_hash(self->tape.replay ? grue_world_hash(studio_world(self))
                                           : grue_arena_hash(self->scenario.arena));
}

void studio_send_frame(studio *self) {
    const studio_history *history = &self->history;
    studio_send_ground(self);
    studio_send_events(self);
    json_t *frame =
        json_pack("{sI sI sI so si sb sf sb so so so so}", "n", (json_int_t)history->tick, "first",
                  (json_int_t)(history->count ? history->keyframes[0].tick : 1), "end",
                  (json_int_t)history->end, "t", cli_json_time(grue_world_time(studio_world(self))),
                  "round", studio_round(self), "playing", self->playing, "speed", self->speed,
                  "broke", self->broke, "hash", hash(self), "regions", regions(self), "inspected",
                  studio_inspect(self), "hud", studio_hud(self));
    json_object_set_new(
        frame, "break",
        json_pack("[oo]", cli_json_text(self->break_event), cli_json_text(self->break_actor)));
    add_bodies(self, frame);
    add_things(self, frame);
    studio_server_send(self->server, "frame", frame);
    self->stale = false;
}
