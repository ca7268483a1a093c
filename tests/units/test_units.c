/* A game in pixels with y up against one in metres. Every conversion here is worked by hand. */
#include "keep.h"

#define AT(x, y, z) ((grue_vec3){x, y, z})

static void assert_same_state(const keep *metres, const keep *pixels) {
    assert_int_equal(grue_world_hash(metres->world), grue_world_hash(pixels->world));
}

static void assert_same_intent(const grue_intent *ours, const grue_intent *theirs) {
    assert_int_equal(theirs->kind, ours->kind);
    assert_point(theirs->point, in_pixels(ours->point));
    assert_point(theirs->velocity, in_pixels(ours->velocity));
    assert_point(theirs->destination, in_pixels(ours->destination));
    bool moves = ours->kind == GRUE_INTENT_MOVE;
    assert_near(theirs->speed, ours->speed * (moves ? 32 : 1), 0);
    assert_near(theirs->amount, ours->amount * (moves ? 32 : 1), 0);
    if (ours->kind == GRUE_INTENT_FACE || ours->kind == GRUE_INTENT_SPAWN)
        assert_near(grue_wrap_angle(theirs->angle + ours->angle), 90, 1e-3);
}

/* Whole degrees, so that both games write exactly the same. Returns whether the thief is caught. */
static bool frame_both(keep *metres, keep *pixels) {
    metres->gus.facing = roundf(metres->gus.facing);
    pixels->gus.position = in_pixels(metres->gus.position);
    pixels->gus.facing = 90 - metres->gus.facing;
    bool caught = keep_frame(metres);
    assert_int_equal(keep_frame(pixels), caught);
    assert_same_state(metres, pixels);
    assert_point(pixels->gus.position, in_pixels(metres->gus.position));
    int32_t count, their_count;
    const grue_intent *ours = grue_world_intents(metres->world, &count);
    const grue_intent *theirs = grue_world_intents(pixels->world, &their_count);
    assert_int_equal(their_count, count);
    for (int32_t i = 0; i < count; i++) assert_same_intent(&ours[i], &theirs[i]);
    return caught;
}

static void play_both(keep *metres, keep *pixels) {
    int frames = 0;
    while (!frame_both(metres, pixels)) assert_true(++frames < 600);
    assert_true(frames > 60);
    keep_close(metres);
    keep_close(pixels);
}

TEST(a_chase_is_the_same_in_any_units) {
    keep metres = keep_open((grue_units){0}, NULL), pixels = keep_open(PIXELS, NULL);
    play_both(&metres, &pixels);
}

/* An open space whose paths bend halfway, by a metre along content's y. Paths come a step late. */
typedef struct field {
    grue_vec3 bend;
    grue_question late;
    double eye, radius;
} field;

static grue_answer bent_path(const field *self, const grue_question *q, grue_vec3 corners[2]) {
    corners[0] = (grue_vec3){(q->from.x + q->to.x) / 2 + self->bend.x,
                             (q->from.y + q->to.y) / 2 + self->bend.y,
                             (q->from.z + q->to.z) / 2 + self->bend.z};
    corners[1] = q->to;
    return (grue_answer){GRUE_ANSWER_WHOLE, 2, 20 * (self->bend.y + self->bend.z), .path = corners};
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    static grue_vec3 corners[2];
    field *self = user;
    for (const grue_question *q = questions; q < questions + count; q++) {
        if (q->kind == GRUE_ASK_SIGHT) self->eye = q->eye;
        if (q->kind != GRUE_ASK_PATH) continue;
        bool first = self->radius == 0;
        self->radius = q->radius;
        if (first) self->late = *q;
        answers[q - questions] =
            first ? (grue_answer){GRUE_ANSWER_LATER} : bent_path(self, q, corners);
    }
}

TEST(a_game_is_asked_and_answers_in_its_own_units) {
    field ours = {{0, 1, 0}}, theirs = {{0, 0, 32}};
    keep metres = keep_open((grue_units){0},
                            &(grue_world_def){sizeof(grue_world_def), .space = {ask, &ours}});
    keep pixels =
        keep_open(PIXELS, &(grue_world_def){sizeof(grue_world_def), .space = {ask, &theirs}});
    for (int i = 0; !ours.late.ticket; i++) assert_false(frame_both(&metres, &pixels) || i > 99);
    grue_vec3 corners[2];
    grue_answer answer = bent_path(&ours, &ours.late, corners);
    OK(grue_world_answer(metres.world, ours.late.ticket, &answer));
    answer = bent_path(&theirs, &theirs.late, corners);
    OK(grue_world_answer(pixels.world, theirs.late.ticket, &answer));
    play_both(&metres, &pixels);
    assert_near(theirs.radius, 16, 0);
    assert_true(ours.eye > 1);
    assert_near(theirs.eye, 32 * ours.eye, 0);
}

static void report_everything(keep *game, grue_vec3 at, float facing, float length) {
    grue_world *world = game->world;
    grue_actor gus = game->gus.actor, made;
    grue_value point = {.type = GRUE_VALUE_POINT, .point = at};
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = keep_id(game, "creatures", "thief");
    def.position = at;
    def.facing = facing;
    OK(grue_actor_create(world, &def, &made));
    grue_buffer save = {0};
    OK(grue_actor_save(world, made, NULL, 0, &save));
    OK(grue_actor_load(world, save.data, save.size, &def, &made, NULL));
    grue_buffer_free(&save);
    OK(grue_actor_set_home(world, gus, at, facing));
    OK(grue_variable_set(world, keep_id(game, "values", "spot"), gus, &point));
    grue_event heard = {sizeof heard, GRUE_EVENT_HEARD, GRUE_NONE, 0, at, .amount = length};
    OK(grue_event_report(world, gus, &heard));
    OK(grue_mark_create(world, keep_id(game, "mark_kinds", "alarm"), at, facing, NULL));
    OK(grue_world_make_sound(world, &(grue_sound){sizeof(grue_sound), at, length}));
    OK(grue_cloud_create(world, &(grue_cloud){sizeof(grue_cloud), at, length, GRUE_NEVER}, NULL));
    OK(grue_actor_plant_belief(world, gus, game->tam.actor, at));
    OK(grue_world_set_surface(world, at, keep_id(game, "surfaces", "tar")));
    OK(grue_actor_order(world, game->tam.actor,
                        &(grue_order){sizeof(grue_order), NULL, "signal", &point, 1}, NULL));
}

static bool feed(void *replay, const void *bytes, size_t size) {
    return grue_replay_feed(replay, bytes, size) == GRUE_OK;
}

TEST(all_that_goes_in_is_converted_before_it_is_recorded) {
    keep metres = keep_open((grue_units){0}, NULL), pixels = keep_open(PIXELS, NULL);
    grue_replay *replay;
    OK(grue_replay_create(&(grue_replay_def){sizeof(grue_replay_def)}, &replay));
    OK(grue_world_begin_recording(
        pixels.world, &(grue_recording_def){sizeof(grue_recording_def), NULL, feed, replay, 1}));
    report_everything(&metres, AT(5.5F, 2.5F, 0.25F), 20, 3);
    report_everything(&pixels, AT(176, 8, 80), 70, 96);
    OK(grue_world_set_door_at(metres.world, AT(16.5F, 6.5F, 0), true));
    OK(grue_world_set_door_at(pixels.world, AT(528, 0, 208), true));
    assert_same_state(&metres, &pixels);
    (void)frame_both(&metres, &pixels);
    OK(grue_world_end_recording(pixels.world));
    while (!grue_replay_step(replay)) continue;
    assert_int_equal(grue_world_hash(grue_replay_world(replay)), grue_world_hash(metres.world));
    grue_replay_destroy(replay);
    keep_close(&metres);
    keep_close(&pixels);
}

static void check_actor_readings(const keep *game, grue_vec3 at) {
    grue_actor gus = game->gus.actor;
    grue_actor_info info;
    OK(grue_actor_get(game->world, gus, &info, sizeof info));
    assert_point(info.position, AT(80, 0, 112));
    assert_point(info.home, at);
    assert_true(info.facing == 90 && info.home_facing == 70 && info.radius == 16 &&
                info.height == 64);
    grue_cone cone;
    OK(grue_actor_cone(game->world, gus, 0, &cone, sizeof cone));
    assert_true(cone.range == 320 && cone.facing == -15 && cone.arc == 60);
    grue_belief belief;
    OK(grue_actor_belief(game->world, gus, 0, &belief, sizeof belief));
    assert_point(belief.position, at);
    grue_value value;
    OK(grue_variable_get(game->world, keep_id(game, "values", "spot"), gus, &value));
    assert_point(value.point, at);
}

static void check_level_readings(const keep *game, grue_vec3 at) {
    grue_mark mark;
    OK(grue_world_mark(game->world, 0, &mark, sizeof mark));
    assert_point(mark.at, AT(80, 0, 208));
    assert_near(mark.facing, 60, 0);
    grue_cloud cloud;
    OK(grue_world_cloud(game->world, 0, &cloud, sizeof cloud));
    assert_point(cloud.at, at);
    assert_near(cloud.radius, 96, 0);
    grue_lamp lamp;
    OK(grue_world_lamp(game->world, 0, &lamp, sizeof lamp));
    assert_point(lamp.at, AT(144, 0, 48));
    assert_near(lamp.radius, 96, 0);
    const grue_vec3 *cells;
    int32_t count;
    assert_int_equal(grue_world_surface(game->world, at), 0);
    OK(grue_world_patch(game->world, at, &cells, &count));
    assert_int_equal(count, 1);
    assert_point(cells[0], AT(176, 0, 80));
}

static const grue_value *flare_of(const keep *game) {
    int32_t count;
    const grue_intent *intents = grue_world_intents(game->world, &count);
    while (count > 0 && intents[count - 1].kind != GRUE_INTENT_OUTPUT) count--;
    assert_true(count > 0);
    assert_string_equal(grue_intent_name(game->world, &intents[count - 1]), "flare");
    return grue_intent_values(game->world, &intents[count - 1]);
}

TEST(all_that_comes_out_is_converted) {
    keep game = keep_open(PIXELS, NULL);
    grue_vec3 at = {176, 8, 80};
    report_everything(&game, at, 70, 96);
    check_actor_readings(&game, at);
    check_level_readings(&game, at);
    (void)keep_frame(&game);
    assert_point(flare_of(&game)->point, at);
    grue_sound sound;
    OK(grue_world_recent_sound(game.world, 0, &sound, sizeof sound, NULL));
    assert_point(sound.at, at);
    assert_near(sound.radius, 96, 0);
    keep_close(&game);
}

TEST(the_level_answers_in_the_units_of_the_game) {
    keep game = keep_open(PIXELS, NULL);
    grue_question way = {
        .kind = GRUE_ASK_PATH, .from = {48, 0, 48}, .to = {368, 0, 48}, .radius = 8};
    grue_answer answer;
    OK(grue_world_ask(game.world, &way, &answer));
    assert_near(answer.value, 320, 1e-3);
    assert_point(answer.path[answer.path_count - 1], way.to);
    /* The wall's face is at 8 m. */
    assert_near(grue_world_slide(game.world, AT(208, 0, 128), AT(272, 0, 128), 16).x, 240, 0.5);
    keep_close(&game);
}

static void keep_term(void *user, const char *text, const grue_value *value) {
    (void)text;
    if (value->type == GRUE_VALUE_POINT) *(grue_vec3 *)user = value->point;
}

TEST(an_explained_value_is_converted_and_its_terms_are_not) {
    static const grue_field key = {"place", GRUE_FIELD_EXPR, 0, "Where.", .of = "point"};
    static const grue_type type = {"probe", sizeof(const grue_expr *), &key, 1};
    grue_schema *schema;
    OK(grue_schema_create(NULL, &schema));
    OK(grue_schema_add_fields(schema, "", &type));
    grue_load_def load = {sizeof load, schema, "probe.yaml",
                          "{grue: 1, place: position, creatures: {cat: {}}, "
                          "actors: {tib: {creature: cat, at: [2, 3]}}}"};
    keep game = {0};
    OK(grue_pack_load(&load, &game.pack, NULL));
    OK(grue_world_create(&(grue_world_def){sizeof(grue_world_def), game.pack, .units = PIXELS},
                         &game.world));
    OK(grue_world_populate(game.world));
    const grue_expr *const *place = grue_pack_part(game.pack, "", &type);
    grue_actor tib = grue_actor_find(game.world, "tib");
    grue_value value;
    grue_vec3 term = {0};
    OK(grue_world_evaluate(game.world, *place, tib, &value));
    assert_point(value.point, AT(64, 0, 96));
    OK(grue_world_explain(game.world, *place, tib, &value, keep_term, &term));
    assert_point(value.point, AT(64, 0, 96));
    assert_point(term, AT(2, 3, 0));
    keep_close(&game);
    grue_schema_destroy(schema);
}

TEST(a_world_is_populated_only_once) {
    keep game = keep_open((grue_units){0}, NULL);
    grue_buffer save = {0};
    assert_int_equal(grue_world_populate(game.world), GRUE_ERROR_ARGUMENT);
    OK(grue_world_save(game.world, NULL, 0, &save));
    grue_world *loaded;
    OK(grue_world_create(&(grue_world_def){sizeof(grue_world_def), game.pack}, &loaded));
    OK(grue_world_load(loaded, save.data, save.size, NULL));
    assert_int_equal(grue_world_populate(loaded), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_hash(loaded), grue_world_hash(game.world));
    grue_buffer_free(&save);
    grue_world_destroy(loaded);
    keep_close(&game);
}

/* Hits hard only from within 2 m of the level's top wall. */
static void estimate(void *user, const grue_estimate_question *question, grue_estimate *answer) {
    const grue_units *units = user;
    answer->by_place = true;
    float down = units->axes == GRUE_AXES_Y_UP ? question->from.z / 32 : question->from.y;
    if (down < 2) answer->damage.low = answer->damage.high = 9;
}

static grue_plan plan_in(keep *game, grue_units *units, grue_vec3 at) {
    *game = keep_open(*units,
                      &(grue_world_def){sizeof(grue_world_def), .estimator = {estimate, units}});
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = keep_id(game, "creatures", "archer");
    def.position = at;
    grue_actor archer;
    grue_plan plan;
    OK(grue_actor_create(game->world, &def, &archer));
    OK(grue_turn_begin(game->world, archer));
    OK(grue_turn_next(game->world, archer, 0, &plan, sizeof plan));
    return plan;
}

TEST(so_are_plans_and_estimates) {
    keep metres, pixels;
    grue_units none = {0}, units = PIXELS;
    grue_plan ours = plan_in(&metres, &none, AT(10.5F, 4.5F, 0));
    grue_plan theirs = plan_in(&pixels, &units, AT(336, 0, 144));
    assert_int_equal(ours.steps[0].kind, GRUE_PLAN_WALK);
    assert_near(ours.steps[0].point.y, 1.5, 0);
    assert_near(theirs.move_left, 192, 0);
    assert_near(theirs.steps[0].length, 32 * ours.steps[0].length, 0);
    assert_point(theirs.steps[0].point, in_pixels(ours.steps[0].point));
    assert_true(ours.steps[0].corner_count > 0);
    for (int32_t i = 0; i < ours.steps[0].corner_count; i++)
        assert_point(theirs.corners[i], in_pixels(ours.corners[i]));
    keep_close(&metres);
    keep_close(&pixels);
}

TEST(a_game_in_centimetres_plays_by_itself) {
    keep game = keep_open((grue_units){100, GRUE_AXES_Y_UP}, NULL);
    for (int frames = 0; !keep_frame(&game); frames++) assert_true(frames < 600);
    assert_near(game.gus.position.x, 1650, 200);
    assert_near(game.gus.position.y, 0, 0);
    assert_near(game.gus.position.z, 450, 200);
    keep_close(&game);
}

TEST(senseless_units_are_refused) {
    static const grue_units bad[] = {{-1}, {NAN}, {INFINITY}, {1e-9F}, {1, (grue_axes)2}};
    keep game = keep_open((grue_units){0}, NULL);
    assert_near(grue_world_units(game.world).per_metre, 1, 0);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        grue_world *world;
        grue_world_def def = {sizeof def, game.pack, .units = bad[i]};
        assert_int_equal(grue_world_create(&def, &world), GRUE_ERROR_ARGUMENT);
    }
    keep_close(&game);
}

TEST(a_body_that_keeps_its_hit_points_does_not_die_of_zero) {
    keep game = keep_open((grue_units){0}, NULL);
    grue_actor_info info;
    for (int dies = 0; dies < 2; dies++) {
        game.tam.flags = dies ? 0 : GRUE_BODY_KEEPS_HP;
        OK(grue_world_write_bodies(game.world, &game.tam, 1));
        OK(grue_actor_get(game.world, game.tam.actor, &info, sizeof info));
        assert_int_equal(info.alive, !dies);
    }
    keep_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chase_is_the_same_in_any_units),
        cmocka_unit_test(a_game_is_asked_and_answers_in_its_own_units),
        cmocka_unit_test(all_that_goes_in_is_converted_before_it_is_recorded),
        cmocka_unit_test(all_that_comes_out_is_converted),
        cmocka_unit_test(the_level_answers_in_the_units_of_the_game),
        cmocka_unit_test(an_explained_value_is_converted_and_its_terms_are_not),
        cmocka_unit_test(a_world_is_populated_only_once),
        cmocka_unit_test(so_are_plans_and_estimates),
        cmocka_unit_test(a_game_in_centimetres_plays_by_itself),
        cmocka_unit_test(senseless_units_are_refused),
        cmocka_unit_test(a_body_that_keeps_its_hit_points_does_not_die_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
