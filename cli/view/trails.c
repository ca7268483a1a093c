#include "view/trails.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PRINTS = 30000, MOST_TRAILS = 2000 };
#define FINEST 0.02  /* cells */
#define COARSEST 0.4 /* cells: any more and trails would cut through walls */
#define FASTEST 30.0 /* m/s: a body that moves faster has been teleported */

/* Whether the way from `a` through `b` to `c` can be drawn without `b`. The test is on the turn at
 * `b` as well as its offset, or a slow curve would be swallowed a step at a time. */
static bool needless(cli_footprint a, cli_footprint b, cli_footprint c, double tolerance) {
    if (b.leap || c.leap || b.tint != c.tint) return false;
    double ux = b.x - a.x, uy = b.y - a.y, vx = c.x - b.x, vy = c.y - b.y;
    double before = sqrt(ux * ux + uy * uy), after = sqrt(vx * vx + vy * vy);
    if (before <= tolerance) return true;
    return ux * vx + uy * vy > 0 && fabs(ux * vy - uy * vx) <= tolerance * after;
}

static void extend(cli_trails *all, cli_trail *trail, cli_footprint print) {
    if (trail->count >= 2 && needless(trail->prints[trail->count - 2],
                                      trail->prints[trail->count - 1], print, all->tolerance)) {
        trail->prints[trail->count - 1] = print;
        return;
    }
    if (trail->count == trail->capacity) {
        trail->capacity = trail->capacity * 2 + 8;
        trail->prints = cli_resize(trail->prints, (size_t)trail->capacity * sizeof print);
    }
    trail->prints[trail->count++] = print;
    all->print_count++;
}

/* Coarsens the trails, and when that is no longer enough drops the older half of each. */
static void thin(cli_trails *all, double coarsest) {
    bool shorten = all->tolerance >= coarsest;
    all->tolerance = fmin(all->tolerance * 2, coarsest);
    all->print_count = 0;
    for (cli_trail *trail = all->trails; trail < all->trails + all->count; trail++) {
        int32_t count = trail->count;
        trail->count = 0;
        for (int32_t i = shorten ? count / 2 : 0; i < count; i++) {
            cli_footprint print = trail->prints[i];
            print.leap |= trail->count == 0;
            extend(all, trail, print);
        }
    }
}

static void follow(cli_trails *all, cli_trail *trail, const grue_arena_body *body, int32_t tint,
                   double longest_step) {
    cli_footprint print = {body->position.x, body->position.y, tint, true};
    if (trail->count > 0 && trail->actor.slot == body->actor.slot &&
        trail->actor.generation == body->actor.generation) {
        const cli_footprint *last = &trail->prints[trail->count - 1];
        double step = hypotf(print.x - last->x, print.y - last->y);
        if (step == 0) return;
        print.leap = step > longest_step;
    }
    trail->actor = body->actor;
    extend(all, trail, print);
}

void cli_trails_observe(cli_trails *all, cli_scene *scene) {
    const grue_arena *arena = scene->scenario->arena;
    int32_t count = grue_arena_body_count(arena);
    if (count > MOST_TRAILS) count = MOST_TRAILS;
    if (!all->trails) {
        all->trails = cli_zeroed(MOST_TRAILS, sizeof(cli_trail));
        all->tolerance = FINEST * cli_scene_cell(scene);
    }
    if (count > all->count) all->count = count;
    double longest_step = FASTEST * (double)(grue_arena_time(arena) - all->time) / GRUE_SECOND;
    all->time = grue_arena_time(arena);
    for (int32_t i = 0; i < count; i++) {
        grue_arena_body body = cli_body(scene->scenario, i);
        if (!body.gone)
            follow(all, &all->trails[i], &body, cli_scene_tint(scene, &body), longest_step);
    }
    while (all->print_count > MOST_PRINTS) thin(all, COARSEST * cli_scene_cell(scene));
}

void cli_trails_free(cli_trails *all) {
    for (int32_t i = 0; i < all->count; i++) free(all->trails[i].prints);
    free(all->trails);
}
