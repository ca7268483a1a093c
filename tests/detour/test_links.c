/* A walker on the keep's ladder, as its game sees it. */
#include "keep.h"

#define FRAME (GRUE_SECOND / 20)
#define YARD AT(17, 7.75, 0)
#define UPSTAIRS AT(10, 7.75, 3)

static grue_pack *pack;

typedef struct game {
    grue_world *world;
    grue_units units;
    grue_body body;
    grue_intent move; /* of the last step */
    int link_steps, ended;
    bool frozen;
} game;

static grue_vec3 place(const game *self) {
    return grue_point_from_game(&self->units, self->body.position);
}
static bool on_link(const game *self) { return self->move.flags & GRUE_MOVE_ON_LINK; }

static void send(game *self, grue_vec3 to) {
    grue_value point = {.type = GRUE_VALUE_POINT, .point = grue_point_to_game(&self->units, to)};
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = "move_to";
    order.args = &point;
    order.arg_count = 1;
    OK(grue_actor_order(self->world, self->body.actor, &order, NULL));
    self->ended = -1;
}

static game start_in(grue_units units, grue_space space, const char *creature, grue_vec3 from,
                     grue_vec3 to) {
    game self = {.units = units, .body = {.position = grue_point_to_game(&units, from), .hp = 1}};
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = pack;
    def.units = units;
    def.space = space;
    OK(grue_world_create(&def, &self.world));
    grue_actor_def actor;
    grue_actor_defaults(&actor, sizeof actor);
    actor.creature = grue_pack_find(pack, "creatures", creature);
    actor.position = self.body.position;
    OK(grue_actor_create(self.world, &actor, &self.body.actor));
    send(&self, to);
    return self;
}

static game start(const char *creature, grue_vec3 from, grue_vec3 to) {
    return start_in((grue_units){0}, (grue_space){0}, creature, from, to);
}

static void step(game *self) {
    OK(grue_world_write_bodies(self->world, &self->body, 1));
    OK(grue_world_step(self->world, FRAME));
    int32_t count;
    const grue_intent *intents = grue_world_intents(self->world, &count);
    self->move = (grue_intent){0};
    for (int32_t i = 0; i < count; i++) {
        if (intents[i].kind == GRUE_INTENT_MOVE) self->move = intents[i];
        if (intents[i].kind == GRUE_INTENT_ORDER_ENDED && intents[i].detail != GRUE_ORDER_CANCELLED)
            self->ended = intents[i].detail;
        if (!self->frozen) grue_intent_apply(self->world, &intents[i], &self->body, FRAME);
    }
    self->link_steps += on_link(self);
}

static void finish(game *self, grue_order_end end, grue_vec3 at) {
    for (int i = 0; i < 1000 && self->ended < 0; i++) step(self);
    assert_int_equal(self->ended, end);
    assert_near(gap(place(self), at), 0, 0.11);
    OK(grue_world_check(self->world, NULL));
    grue_world_destroy(self->world);
}

static void climb_half_way(game *self) {
    for (int i = 0; i < 200 && place(self).z < 1.5; i++) step(self);
    assert_true(on_link(self));
}

static void check_the_climb(game self) {
    climb_half_way(&self);
    assert_int_equal(self.move.detail, grue_pack_find(pack, "links", "ladder"));
    assert_near(gap(grue_point_from_game(&self.units, self.move.point), AT(13.5, 7.75, 3)), 0,
                0.15);
    finish(&self, GRUE_ORDER_DONE, UPSTAIRS);
    assert_near(self.link_steps, hypot(1, 3) / 1.5 * 20, 2);
}

TEST(the_intents_name_the_link_for_as_long_as_it_lasts) {
    check_the_climb(start("thief", YARD, UPSTAIRS));
}

TEST(it_is_the_same_with_y_up_in_centimetres) {
    grue_units units = {100, GRUE_AXES_Y_UP};
    check_the_climb(start_in(units, (grue_space){0}, "thief", YARD, UPSTAIRS));
    grue_detour_def def;
    grue_detour_defaults(&def, sizeof def);
    def.pack = pack;
    def.units = units;
    grue_detour *space;
    def.door_flags = 1; /* only a game's own navmesh has flags to tell of */
    assert_int_equal(grue_detour_create(&def, &space), GRUE_ERROR_ARGUMENT);
    def.door_flags = 0;
    OK(grue_detour_create(&def, &space));
    check_the_climb(start_in(units, grue_detour_space(space), "thief", YARD, UPSTAIRS));
    grue_detour_destroy(space);
}

TEST(a_link_can_go_straight_up) {
    game self = start("thief", AT(1.5, 7, 0), AT(1.5, 7, 3));
    finish(&self, GRUE_ORDER_DONE, AT(1.5, 7, 3));
    assert_near(self.link_steps, 3 / 1.5 * 20, 1);
}

TEST(one_who_takes_no_links_takes_the_stairs) {
    game self = start("hound", YARD, UPSTAIRS);
    finish(&self, GRUE_ORDER_DONE, UPSTAIRS);
    assert_int_equal(self.link_steps, 0);
}

TEST(a_change_of_mind_waits_for_the_top) {
    game self = start("thief", YARD, UPSTAIRS);
    climb_half_way(&self);
    send(&self, YARD);
    finish(&self, GRUE_ORDER_DONE, YARD);
    assert_near(self.link_steps, 2 * hypot(1, 3) / 1.5 * 20, 4);

    self = start("thief", YARD, UPSTAIRS);
    climb_half_way(&self);
    OK(grue_actor_cancel_order(self.world, self.body.actor));
    for (int i = 0; i < 60; i++) step(&self);
    assert_near(place(&self).z, 3, 0.02);
    assert_near(self.move.speed, 0, 0);
    grue_world_destroy(self.world);
}

TEST(the_game_can_set_it_down_near_the_end_or_carry_it_off) {
    const grue_vec3 landings[] = {AT(13.1, 7.6, 3), AT(2, 5, 0)};
    for (int i = 0; i < 2; i++) {
        game self = start("thief", YARD, UPSTAIRS);
        climb_half_way(&self);
        self.body.position = landings[i];
        self.frozen = true;
        for (int k = 0; k < 3; k++) step(&self);
        assert_false(on_link(&self));
        self.frozen = false;
        finish(&self, GRUE_ORDER_DONE, UPSTAIRS);
    }
}

TEST(a_link_that_is_refused_or_never_climbed_blocks_the_walk) {
    for (int reports = 0; reports < 2; reports++) {
        game self = start("thief", AT(14.5, 7.75, 0), UPSTAIRS);
        self.frozen = true;
        step(&self);
        assert_true(on_link(&self));
        if (reports)
            OK(grue_move_report(self.world, self.body.actor, self.move.id, GRUE_MOVE_BLOCKED));
        finish(&self, GRUE_ORDER_FAILED, AT(14.5, 7.75, 0));
        assert_near(self.link_steps, reports ? 1 : 6 * 20, 2);
    }
}

TEST(one_who_falls_to_the_floor_below_goes_up_again) {
    game self = start("hound", AT(4, 4.5, 3), AT(8, 4.5, 3));
    for (int i = 0; i < 20; i++) step(&self);
    self.body.position.z = 0;
    step(&self);
    assert_true(self.move.velocity.x < 0); /* to the foot of the stairs */
    finish(&self, GRUE_ORDER_DONE, AT(8, 4.5, 3));
}

TEST(a_turn_goes_by_the_stairs) {
    game self = start("thief", YARD, UPSTAIRS);
    int turns = 0;
    for (; turns < 9 && gap(place(&self), UPSTAIRS) > 0.11; turns++) {
        OK(grue_turn_begin(self.world, self.body.actor));
        grue_plan plan;
        while (!grue_turn_next(self.world, self.body.actor, 0, &plan, sizeof plan) &&
               plan.step_count) {
            if (plan.steps->kind == GRUE_PLAN_WALK) self.body.position = plan.steps->point;
            OK(grue_world_write_bodies(self.world, &self.body, 1));
        }
        OK(grue_turn_end(self.world, self.body.actor));
        OK(grue_world_next_round(self.world));
    }
    assert_int_equal(turns, 3); /* some 26m, at 9m a turn; by the ladder it would be one */
    grue_world_destroy(self.world);
}

static bool feed(void *user, const void *bytes, size_t size) {
    return !grue_replay_feed(user, bytes, size);
}

TEST(a_climb_can_be_saved_and_replayed) {
    grue_replay_def watching;
    grue_replay_defaults(&watching, sizeof watching);
    watching.schema = schema();
    grue_replay *replay;
    OK(grue_replay_create(&watching, &replay));
    game self = start("thief", YARD, UPSTAIRS);
    grue_recording_def recording;
    grue_recording_defaults(&recording, sizeof recording);
    recording.write = feed;
    recording.user = replay;
    OK(grue_world_begin_recording(self.world, &recording));
    climb_half_way(&self);
    grue_buffer save = {0};
    OK(grue_world_save(self.world, NULL, 0, &save));
    OK(grue_world_load(self.world, save.data, save.size, NULL));
    grue_buffer_free(&save);
    check_the_climb(self);
    while (!grue_replay_step(replay)) continue;
    grue_replay_info info;
    OK(grue_replay_get(replay, &info, sizeof info));
    assert_true(info.ended && !info.differs && info.compared > 100);
    grue_replay_destroy(replay);
}

TEST(a_reload_brings_a_new_mesh_but_not_a_grid) {
    game self = start("thief", YARD, YARD);
    loading grid = {"level: {size: [9, 9]}", ""};
    grue_pack *flat = load_obj(&grid), *bare = load_keep("links: {ladder: null, leap: null}");
    grue_notes *notes;
    assert_int_equal(grue_world_reload(self.world, flat, &notes), GRUE_ERROR_ARGUMENT);
    assert_string_equal(grue_notes_get(notes, 0)->code, "level-changed");
    grue_notes_destroy(notes);
    OK(grue_world_reload(self.world, bare, NULL));
    step(&self);
    send(&self, UPSTAIRS);
    finish(&self, GRUE_ORDER_DONE, UPSTAIRS);
    assert_int_equal(self.link_steps, 0);
    grue_pack_destroy(flat);
    grue_pack_destroy(bare);
}

TEST(a_body_slides_along_walls_and_up_stairs) {
    game self = start("thief", YARD, YARD);
    grue_vec3 at = AT(1, 1.1, 0);
    for (int i = 0; i < 150; i++)
        at = grue_world_slide(self.world, at, AT(at.x + 0.1, at.y - 0.05, at.z), 0.35F);
    assert_near(gap(at, AT(11.35, 0.65, 3)), 0, 0.25);
    at = grue_world_slide(self.world, AT(5, 8, 0), AT(9, 8, 0), 0.35F);
    assert_near(at.x, 5.65, 0.2);
    grue_world_destroy(self.world);
}

static int set_up(void **state) {
    (void)state;
    pack = load_keep("links: {hatch: {from: [1.5, 8, 0], to: [1.5, 8, 3]}}\n"
                     "creatures: {hound: {extends: thief, takes_links: false}}");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    grue_pack_destroy(pack);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_intents_name_the_link_for_as_long_as_it_lasts),
        cmocka_unit_test(it_is_the_same_with_y_up_in_centimetres),
        cmocka_unit_test(a_link_can_go_straight_up),
        cmocka_unit_test(one_who_takes_no_links_takes_the_stairs),
        cmocka_unit_test(a_change_of_mind_waits_for_the_top),
        cmocka_unit_test(the_game_can_set_it_down_near_the_end_or_carry_it_off),
        cmocka_unit_test(a_link_that_is_refused_or_never_climbed_blocks_the_walk),
        cmocka_unit_test(one_who_falls_to_the_floor_below_goes_up_again),
        cmocka_unit_test(a_turn_goes_by_the_stairs),
        cmocka_unit_test(a_climb_can_be_saved_and_replayed),
        cmocka_unit_test(a_reload_brings_a_new_mesh_but_not_a_grid),
        cmocka_unit_test(a_body_slides_along_walls_and_up_stairs),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
