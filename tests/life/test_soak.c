/* Leaves a level running and watches for anything that builds up or gets stuck.
 * usage: life_soak [HOURS], of simulated time. */
#include "grue/director.h"
#include "stage.h"
#include "state/world.h"

#include <stdio.h>
#include <stdlib.h>

enum { SLOTS = 128, STUCK_SECONDS = 180, SHORT_SECONDS = 600 };

static double hours = 1;

/* ---- An allocator that adds up what each of its users holds ---- */

typedef union header {
    struct {
        size_t size, *total;
    } block;
    max_align_t alignment;
} header;

static void *counted(void *user, void *block, size_t size) {
    header *old = block ? (header *)block - 1 : NULL;
    if (old) *old->block.total -= old->block.size;
    if (size == 0) {
        free(old);
        return NULL;
    }
    header *fresh = realloc(old, sizeof *fresh + size);
    assert_non_null(fresh);
    fresh->block.size = size;
    fresh->block.total = user;
    *fresh->block.total += size;
    return fresh + 1;
}

/* ---- What is checked, once a second ---- */

typedef struct watch {
    grue_actor actor;
    grue_vec3 anchor;
    int still; /* waking seconds within a metre of the anchor */
} watch;

typedef struct soak {
    stage stage;
    size_t arena_bytes, world_bytes;
    watch watches[SLOTS];
    int short_for[16][4]; /* by region and class: seconds below its population */
    int deaths, harvests, most_marks, longest_still, longest_short;
} soak;

static bool is_running(const grue_world *world, grue_actor actor, const char *name) {
    grue_goal_info goal;
    for (int32_t i = 0; grue_actor_goal(world, actor, i, &goal, sizeof goal) == GRUE_OK; i++)
        if (goal.begun && strcmp(goal.name, name) == 0) return true;
    return false;
}

static void check_claims(soak *self) {
    const grue_world *world = self->stage.world;
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(world, i, &mark, sizeof mark); i++) {
        if (i >= self->most_marks) self->most_marks = i + 1;
        if (!mark.holder.generation) continue;
        grue_actor_info holder;
        assert_int_equal(grue_actor_get(world, mark.holder, &holder, sizeof holder), GRUE_OK);
        assert_true(holder.alive && grue_actor_is_present(world, mark.holder));
        /* One who has just been loaded has its mark before it next thinks. */
        grue_goal_info goal;
        bool loading = world->own[mark.holder.slot].wake == 0 &&
                       grue_actor_goal(world, mark.holder, 0, &goal, sizeof goal) != GRUE_OK;
        if (!loading && !is_running(world, mark.holder, "holding") &&
            !is_running(world, mark.holder, "follow_schedule"))
            fail_msg("%s has forgotten a claim", holder.name);
    }
}

static void check_populations(soak *self) {
    const grue_pack *pack = self->stage.pack;
    for (grue_id region = 0; region < grue_pack_count(pack, "regions"); region++)
        for (grue_id kind = 0; kind < grue_pack_count(pack, "classes"); kind++) {
            int32_t count = 0, wanted = 0;
            assert_int_equal(
                grue_region_population(self->stage.world, region, kind, &count, &wanted), GRUE_OK);
            if (wanted == 0) continue;
            assert_in_range(count, 0, wanted);
            int *seconds = &self->short_for[region][kind];
            *seconds = count == 0 ? *seconds + 1 : 0;
            if (*seconds > self->longest_short) self->longest_short = *seconds;
            assert_in_range(*seconds, 0, SHORT_SECONDS);
        }
}

/* Everyone here has somewhere to go, but for a shopkeeper who is where she should be. */
static bool may_stand(const grue_world *world, grue_actor actor) {
    return is_running(world, actor, "follow_schedule") && !is_running(world, actor, "move_to");
}

static void check_movement(soak *self) {
    const grue_world *world = self->stage.world;
    for (grue_actor actor = {0}; (actor = grue_actor_next(world, actor)).generation;) {
        assert_in_range(actor.slot, 0, SLOTS - 1);
        watch *seen = &self->watches[actor.slot];
        const gr_body *body = &world->bodies[actor.slot];
        if (!gr_same(seen->actor, actor) || gr_distance(seen->anchor, body->position) > 1 ||
            body->flags & GR_DEAD || may_stand(world, actor))
            *seen = (watch){actor, body->position, 0};
        seen->still += gr_afoot(body);
        if (seen->still > self->longest_still) self->longest_still = seen->still;
        grue_actor_info info;
        assert_int_equal(grue_actor_get(world, actor, &info, sizeof info), GRUE_OK);
        if (seen->still > STUCK_SECONDS)
            fail_msg("%s is stuck at %.0fs", info.name, gr_seconds(world->now));
    }
}

static void play_second(soak *self, int second) {
    while (grue_arena_next_time(self->stage.arena) <= second * GRUE_SECOND) {
        assert_int_equal(grue_arena_tick(self->stage.arena), GRUE_OK);
        int32_t count = 0;
        const grue_arena_record *records = grue_arena_records(self->stage.arena, &count);
        for (int32_t i = 0; i < count; i++) {
            const char *event = records[i].event;
            self->deaths += strcmp(event, "die") == 0;
            self->harvests += strcmp(event, "gather") == 0;
            if (strcmp(event, "loop") == 0 || strcmp(event, "error") == 0)
                fail_msg("%s: %s at %ds", records[i].actor, event, second);
        }
    }
    check_claims(self);
    check_populations(self);
    check_movement(self);
}

TEST(the_level_stays_healthy) {
    static soak self;
    self.stage = stage_load("tests/life/soak.yaml", NULL);
    stage_begin(&self.stage, &(grue_allocator){counted, &self.arena_bytes});
    /* The arena remembers its last 4,096 dead, so what the world takes is counted apart. */
    self.stage.world->def.allocator.user = &self.world_bytes;
    int seconds = (int)(hours * 3600);
    size_t peaks[2] = {0};
    for (int second = 0; second <= seconds; second++) {
        play_second(&self, second);
        size_t *peak = &peaks[second > seconds / 2];
        if (self.world_bytes > *peak) *peak = self.world_bytes;
    }
    printf("%g h: %d deaths, %d harvests, at most %d marks; longest stand %d s, longest empty "
           "region %d s; the world took %zu bytes in the first half and %zu in the second\n",
           hours, self.deaths, self.harvests, self.most_marks, self.longest_still,
           self.longest_short, peaks[0], peaks[1]);
    assert_true(self.deaths > 20 * hours && self.harvests > 5 * hours);
    assert_true(peaks[1] <= peaks[0] + peaks[0] / 10);
    stage_close(&self.stage);
    assert_int_equal(self.world_bytes + self.arena_bytes, 0);
}

int main(int argc, char **argv) {
    if (argc > 1) hours = strtod(argv[1], NULL);
    if (!(hours >= 1 && hours <= 10000)) {
        (void)fprintf(stderr, "usage: life_soak [HOURS], from 1 to 10000\n");
        return 2;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_level_stays_healthy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
