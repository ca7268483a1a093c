/* Debug drawing. */
#include "keep.h"

#include <stdio.h>

enum { MOST = 1 << 14 };

typedef struct sketch {
    uint32_t layers;
    int32_t shapes, count;
    grue_vec3 points[MOST];
    char text[64];
} sketch;

static void collect(void *user, const grue_shape *shape) {
    sketch *self = user;
    self->layers |= shape->layer;
    self->shapes++;
    assert_int_equal(shape->text != NULL, shape->kind == GRUE_SHAPE_TEXT);
    if (shape->text) (void)snprintf(self->text, sizeof self->text, "%s", shape->text);
    if (shape->kind == GRUE_SHAPE_FAN)
        assert_point(shape->points[shape->point_count - 1], shape->points[0]);
    assert_true(self->count + shape->point_count <= MOST);
    for (int32_t i = 0; i < shape->point_count; i++) self->points[self->count++] = shape->points[i];
}

static const sketch *draw(const keep *game, grue_draw_def def, sketch *into) {
    *into = (sketch){0};
    def.size = sizeof def;
    def.draw = collect;
    def.user = into;
    uint64_t before = grue_world_hash(game->world);
    OK(grue_world_draw(game->world, &def));
    assert_int_equal(grue_world_hash(game->world), before);
    return into;
}

static sketch first, second;

/* The watchman looks along 15 degrees from (2.5, 3.5); the wall's face is at x = 8, y = 3 to 5. */
TEST(a_cone_stops_at_walls) {
    keep game = keep_open((grue_units){0}, NULL);
    const sketch *cone = draw(&game, (grue_draw_def){.layers = GRUE_LAYER_CONES}, &first);
    assert_int_equal(cone->shapes, 1);
    assert_int_equal(cone->count, 21 + 2);
    assert_point(cone->points[0], game.gus.position);
    assert_point(cone->points[1], ((grue_vec3){2.5F + 2.5F / 0.267949F, 1, 0})); /* tan 15 */
    assert_point(cone->points[6], ((grue_vec3){8, 3.5F, 0}));
    assert_point(cone->points[21], ((grue_vec3){6, 7, 0}));
    keep_close(&game);
}

TEST(walls_are_the_edge_of_the_floor) {
    keep game = keep_open((grue_units){0}, NULL);
    /* Round the room, the pillar and the door, which stands against the bottom wall. */
    assert_int_equal(draw(&game, (grue_draw_def){.layers = GRUE_LAYER_WALLS}, &first)->shapes,
                     2 * (18 + 6) + 6 + 2);
    keep_close(&game);
}

TEST(one_actor_or_one_place_can_be_drawn_alone) {
    keep game = keep_open(PIXELS, NULL);
    (void)keep_frame(&game);
    assert_int_equal(draw(&game, (grue_draw_def){.layers = GRUE_LAYER_LABELS}, &first)->shapes, 2);
    assert_int_equal(
        draw(&game, (grue_draw_def){.layers = GRUE_LAYER_LABELS, .actor = game.gus.actor}, &first)
            ->shapes,
        1);
    assert_string_equal(first.text, "gus: normal");
    assert_int_equal(
        draw(&game,
             (grue_draw_def){.layers = GRUE_LAYER_LABELS, .centre = {500, 0, 144}, .range = 40},
             &first)
            ->shapes,
        1);
    assert_string_equal(first.text, "tam");
    keep_close(&game);
}

static keep busy_keep(grue_units units) {
    keep game = keep_open(units, NULL);
    grue_vec3 at = grue_point_to_game(&units, (grue_vec3){17, 2, 0});
    float metre = grue_world_units(game.world).per_metre;
    OK(grue_cloud_create(game.world, &(grue_cloud){sizeof(grue_cloud), at, metre, GRUE_NEVER},
                         NULL));
    OK(grue_actor_plant_belief(game.world, game.gus.actor, game.tam.actor, at));
    for (int i = 0; i < 40; i++) {
        game.tam.position.x -= metre / 8;
        (void)keep_frame(&game);
    }
    OK(grue_world_make_sound(game.world, &(grue_sound){sizeof(grue_sound), at, metre}));
    (void)keep_frame(&game);
    return game;
}

TEST(every_layer_is_drawn_and_in_the_units_of_the_game) {
    keep metres = busy_keep((grue_units){0}), pixels = busy_keep(PIXELS);
    grue_draw_def def = {.layers = 2 * GRUE_LAYER_WALLS - 1};
    assert_int_equal(draw(&metres, def, &first)->layers, def.layers);
    assert_int_equal(draw(&pixels, def, &second)->count, first.count);
    for (int32_t i = 0; i < first.count; i++) {
        assert_near(second.points[i].x, 32 * first.points[i].x, 0.1);
        assert_near(second.points[i].y, 32 * first.points[i].z, 0.1);
        assert_near(second.points[i].z, 32 * first.points[i].y, 0.1);
    }
    keep_close(&metres);
    keep_close(&pixels);
}

TEST(a_bad_definition_is_refused) {
    keep game = keep_open((grue_units){0}, NULL);
    grue_draw_def def;
    grue_draw_defaults(&def, sizeof def);
    assert_int_equal(grue_world_draw(game.world, &def), GRUE_ERROR_ARGUMENT);
    def.draw = collect;
    def.range = NAN;
    assert_int_equal(grue_world_draw(game.world, &def), GRUE_ERROR_ARGUMENT);
    def.range = 0;
    def.actor = (grue_actor){9, 9};
    assert_int_equal(grue_world_draw(game.world, &def), GRUE_ERROR_STALE);
    keep_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_stops_at_walls),
        cmocka_unit_test(walls_are_the_edge_of_the_floor),
        cmocka_unit_test(one_actor_or_one_place_can_be_drawn_alone),
        cmocka_unit_test(every_layer_is_drawn_and_in_the_units_of_the_game),
        cmocka_unit_test(a_bad_definition_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
