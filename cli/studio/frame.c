/* What there is to draw at one tick. */
#include "grue/director.h"
#include "grue/senses.h"
#include "studio/session.h"

#include <stdlib.h>

enum { MAX_SOUNDS = 150 };

static json_t *rounded(double number) { return cli_json_number(number, 2); }

bool studio_is_in_view(const studio *self, grue_vec3 at, double margin) {
    return at.x >= self->view.from.x - margin && at.y >= self->view.from.y - margin &&
           at.x <= self->view.to.x + margin && at.y <= self->view.to.y + margin;
}

/* Adds the footsteps, or all the others. */
static void add_sounds(const studio *self, bool footsteps, json_t *list) {
    const grue_world *world = studio_world(self);
    grue_sound sound;
    grue_time made;
    for (int32_t i = 0; json_array_size(list) < MAX_SOUNDS &&
                        !grue_world_recent_sound(world, i, &sound, sizeof sound, &made);
         i++)
        if ((sound.sound == GRUE_SOUND_FOOTSTEPS) == footsteps &&
            studio_is_in_view(self, sound.at, sound.radius))
            json_array_append_new(list, json_pack("{so so so sb}", "at", studio_point(sound.at),
                                                  "radius", rounded(sound.radius), "t",
                                                  cli_json_time(made), "footsteps", footsteps));
}

static json_t *sounds(const studio *self) {
    json_t *list = json_array();
    add_sounds(self, false, list);
    add_sounds(self, true, list);
    return list;
}

static json_t *lamps(const studio *self) {
    json_t *list = json_array();
    grue_lamp lamp;
    for (grue_id id = 0; !grue_world_lamp(studio_world(self), id, &lamp, sizeof lamp); id++)
        json_array_append_new(list,
                              json_pack("{so so so so sb}", "name",
                                        cli_json_text(cli_name(&self->scenario, "lamps", id)), "at",
                                        studio_point(lamp.at), "radius", rounded(lamp.radius),
                                        "brightness", rounded(lamp.brightness), "lit", lamp.lit));
    return list;
}

static json_t *clouds(const studio *self) {
    json_t *list = json_array();
    grue_cloud cloud;
    for (int32_t i = 0; !grue_world_cloud(studio_world(self), i, &cloud, sizeof cloud); i++)
        json_array_append_new(list, json_pack("{so so}", "at", studio_point(cloud.at), "radius",
                                              rounded(cloud.radius)));
    return list;
}

static json_t *missiles(const studio *self) {
    const grue_arena *arena = self->scenario.arena;
    json_t *list = json_array();
    grue_arena_missile shot;
    for (int32_t i = 0; arena && !grue_arena_missile_get(arena, i, &shot, sizeof shot); i++)
        json_array_append_new(list, json_pack("{so so}", "at", studio_point(shot.position),
                                              "direction", studio_point(shot.direction)));
    return list;
}

static json_t *marks(const studio *self) {
    json_t *list = json_array();
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(studio_world(self), i, &mark, sizeof mark); i++)
        if (studio_is_in_view(self, mark.at, 20))
            json_array_append_new(
                list, json_pack("{so so}", "at", studio_point(mark.at), "kind",
                                cli_json_text(cli_name(&self->scenario, "mark_kinds", mark.kind))));
    return list;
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
                    counts, json_pack("{so si si}", "class",
                                      cli_json_text(grue_pack_name(pack, "classes", kind)), "count",
                                      count, "wanted", wanted));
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

static json_t *transport(const studio *self) {
    const studio_history *history = &self->history;
    return json_pack("{sI sI sI so si sb sf sb so s{so so}}", "tick", (json_int_t)history->tick,
                     "first", (json_int_t)(history->count ? history->keyframes[0].tick : 1), "last",
                     (json_int_t)history->end, "t",
                     cli_json_time(grue_world_time(studio_world(self))), "round",
                     studio_round(self), "playing", self->playing, "speed", self->speed, "broke",
                     self->broke, "hash", hash(self), "break", "event",
                     cli_json_text(self->break_event), "actor", cli_json_text(self->break_actor));
}

void studio_send_frame(studio *self) {
    studio_send_ground(self);
    studio_send_events(self);
    json_t *frame = transport(self);
    json_object_update_new(frame,
                           json_pack("{so so so so so so so so so}", "lamps", lamps(self), "clouds",
                                     clouds(self), "missiles", missiles(self), "marks", marks(self),
                                     "sounds", sounds(self), "regions", regions(self), "controlled",
                                     cli_json_text(studio_controlled(self)), "inspected",
                                     studio_inspect(self), "hud", studio_hud(self)));
    char *bodies = studio_bodies(self);
    studio_server_send_with(self->server, "frame", frame, bodies);
    free(bodies);
    for (size_t i = 0; i < json_array_size(self->answers); i++)
        studio_server_send(self->server, "done", json_incref(json_array_get(self->answers, i)));
    json_array_clear(self->answers);
    self->stale = false;
}
