/* A game may report and create while it walks a step's intents, though those calls add more. */
#include "check.h"
#include "grue/grue.h"

#include <stdlib.h>
#include <string.h>

#define OK(call) assert_int_equal(call, GRUE_OK)

/* Always moves a block, and spoils the old one. */
static void *resize_and_spoil(void *user, void *block, size_t size) {
    (void)user;
    max_align_t *old = block ? (max_align_t *)block - 1 : NULL;
    max_align_t *head = size ? malloc(sizeof *head + size) : NULL;
    size_t held = old ? *(size_t *)old : 0;
    if (head) *(size_t *)head = size;
    if (head && old) memcpy(head + 1, block, held < size ? held : size);
    for (size_t i = 0; i < held; i++) ((volatile char *)block)[i] = 0x5A;
    free(old);
    return head ? head + 1 : NULL;
}

TEST(intents_outlive_calls_that_add_more) {
    grue_load_def load = {sizeof load,
                          .text = "grue: 1\noutputs: {squeak: {params: {pitch: 7}}}\n"
                                  "brains: {loud: {states: {on: {goal: squeak(); wait()}}}}\n"
                                  "creatures: {rat: {brain: loud}}\n"};
    grue_pack *pack;
    grue_world *world;
    OK(grue_pack_load(&load, &pack, NULL));
    OK(grue_world_create(&(grue_world_def){sizeof(grue_world_def), pack, 0, {resize_and_spoil}},
                         &world));
    grue_actor_def rat;
    grue_actor_defaults(&rat, sizeof rat);
    rat.creature = 0;
    grue_actor first, other;
    OK(grue_actor_create(world, &rat, &first));
    OK(grue_world_step(world, 0));
    int32_t count;
    const grue_intent *squeak = grue_world_intents(world, &count);
    assert_int_equal(count, 1);
    const grue_value *pitch = grue_intent_values(world, squeak);
    for (int i = 0; i < 2000; i++) {
        OK(grue_actor_create(world, &rat, &other));
        OK(grue_actor_reset(world, other));
    }
    assert_string_equal(grue_intent_name(world, squeak), "squeak");
    assert_near(pitch->number, 7, 0);
    assert_near(grue_intent_values(world, squeak)->number, 7, 0);
    assert_int_equal(grue_world_intents(world, &count)[2000].kind, GRUE_INTENT_SPAWN);
    assert_int_equal(count, 2001);
    grue_world_destroy(world);
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(intents_outlive_calls_that_add_more)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
