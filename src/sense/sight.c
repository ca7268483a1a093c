/* One look at one body: cones, then the sight line, then the light. The explanation is filled in
 * by the same code that the senses run. */
#include "sense/senses.h"
#include "state/actors.h"

#define LOWEST_CROUCH 0.25 /* as shares of a body's height */
#define LYING 0.15
#define EDGE 1e-4 /* a body exactly on a cone's edge is inside, however floats round */

float gr_body_height(const grue_world *world, uint32_t slot) {
    const gr_body *body = &world->bodies[slot];
    bool lying = body->flags & (GR_DEAD | GR_DISABLED | GR_DOWN);
    double share = lying ? LYING : gr_max(1 - body->crouch, LOWEST_CROUCH);
    return (float)(gr_creature_of(world, slot)->height * share);
}

static float eye_height(const grue_world *world, uint32_t slot) {
    return (float)(gr_body_height(world, slot) * gr_senses_def_of(world, slot)->sight.eye);
}

static double sight_left(const grue_world *world, uint32_t slot) {
    return gr_can_use(world, slot, GRUE_SENSE_SIGHT) ? gr_effect_multipliers(world, slot).sight : 0;
}

double gr_sight_scale(const grue_world *world, uint32_t slot) {
    return sight_left(world, slot) * gr_keenness_of(world, slot).sight;
}

void gr_open_eyes(gr_eyes *eyes, gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    gr_keenness keen = gr_keenness_of(world, slot);
    double left = sight_left(world, slot);
    *eyes = (gr_eyes){.lane = lane,
                      .slot = slot,
                      .body = &world->bodies[slot],
                      .def = &gr_senses_def_of(world, slot)->sight,
                      .scale = left * keen.sight,
                      .around = left * keen.around,
                      .height = eye_height(world, slot),
                      .detects = gr_acuity_of(world, slot)->detects};
    eyes->range = gr_max(eyes->around, eyes->scale * eyes->def->range);
}

/* Where a body is from the eyes. */
typedef struct bearing {
    double distance, flat;
    double angle; /* from the way they face */
    double rise;  /* of its nearest part above or below them */
} bearing;

/* What the cones make of it before the line and the light are counted. */
typedef struct coverage {
    double speed; /* of the fastest cone that holds it */
    bool focused, around;
} coverage;

static bool within(double distance, double range) { return range > 0 && distance <= range + EDGE; }

static bearing bearing_of(const gr_eyes *eyes, grue_vec3 to, float height) {
    grue_vec3 offset = gr_sub(to, eyes->body->position);
    bearing result = {.distance = gr_length(offset), .flat = gr_length(gr_flat(offset))};
    if (result.flat > 0 && eyes->def->cones.count > 0)
        result.angle = grue_atan2(offset.y, offset.x) - eyes->body->facing;
    double feet = (double)offset.z - eyes->height;
    result.rise = fabs(gr_clamp(0, feet, feet + height));
    return result;
}

static grue_cone_view view_cone(const gr_eyes *eyes, int32_t index, const bearing *to) {
    const gr_cone *cone = (const gr_cone *)eyes->def->cones.items + index;
    double range = cone->range * eyes->scale;
    double off_axis = to->flat > 0 ? fabs(grue_wrap_angle(to->angle - cone->facing)) : 0;
    grue_cone_view view = {.name = eyes->def->cones.keys[index],
                           .range = (float)range,
                           .off_axis = (float)off_axis,
                           .in_range = within(to->distance, range),
                           .in_arc = off_axis <= cone->arc / 2 + EDGE,
                           .in_vertical =
                               cone->vertical >= 180 || to->rise == 0 ||
                               grue_atan2(to->rise, to->flat) <= cone->vertical / 2 + EDGE,
                           .glimpse = cone->glimpse};
    if (view.in_range && view.in_arc && view.in_vertical)
        view.rate = cone->notice > 0 ? 1 / gr_seconds(cone->notice) : INFINITY;
    return view;
}

static coverage cover(const gr_eyes *eyes, const bearing *to, grue_view *view) {
    coverage result = {.around = within(to->distance, eyes->around)};
    for (int32_t i = 0; i < eyes->def->cones.count; i++) {
        grue_cone_view cone = view_cone(eyes, i, to);
        result.speed = gr_max(result.speed, cone.rate);
        result.focused |= cone.rate > 0 && !cone.glimpse;
        if (view) view->cones[view->cone_count++] = cone;
    }
    if (view && eyes->around > 0)
        view->cones[view->cone_count++] = (grue_cone_view){.name = "around",
                                                           .range = (float)eyes->around,
                                                           .in_range = result.around,
                                                           .in_arc = true,
                                                           .in_vertical = true,
                                                           .rate = result.around ? INFINITY : 0};
    return result;
}

static bool concealed(const gr_eyes *eyes, const gr_body *body) {
    return body->flags & GR_ABSENT || (body->flags & GR_HIDDEN && !eyes->detects);
}

static bool cloud_between(const grue_world *world, grue_vec3 from, float eye, grue_vec3 to,
                          float height) {
    from.z += eye;
    to.z += height / 2;
    return gr_clouded(world, from, to);
}

static gr_look conclude(const coverage *cones, double exposed, double visibility) {
    if (cones->around && exposed > 0) return (gr_look){INFINITY, true};
    if (cones->speed > 0 && visibility > 0)
        return (gr_look){cones->speed * visibility, cones->focused};
    return (gr_look){0};
}

/* With a view it leaves nothing out; without, it stops as soon as the answer is no. */
static gr_look look(const gr_eyes *eyes, uint32_t other, grue_view *view) {
    const grue_world *world = eyes->lane->world;
    grue_vec3 from = eyes->body->position, to = world->bodies[other].position;
    bool hidden = concealed(eyes, &world->bodies[other]);
    if (!view && (hidden || !within(gr_distance(from, to), eyes->range))) return (gr_look){0};
    float height = gr_body_height(world, other);
    bearing where = bearing_of(eyes, to, height);
    coverage cones = cover(eyes, &where, view);
    if (!view && cones.speed == 0 && !cones.around) return (gr_look){0};
    bool clouded = cloud_between(world, from, eyes->height, to, height);
    if (!view && clouded) return (gr_look){0};

    gr_probe probe = gr_probe_body(eyes->lane, eyes->slot, gr_handle(world, other));
    probe.kept = eyes->kept;
    double exposed = gr_probe_sight(&probe, from, to, eyes->height, height);
    /* A game's space is asked both at once, so as not to wait twice. */
    if (!view && exposed == 0 && gr_answers_at_once(world)) return (gr_look){0};
    double dark = eyes->def->dark;
    bool light_matters = dark < 1 && !(cones.around && gr_answers_at_once(world));
    double light = view || light_matters ? gr_probe_light(&probe, to, height) : 1;
    double showing = hidden || clouded ? 0 : exposed;
    double visibility = (dark + (1 - dark) * light) * showing;
    if (view) {
        view->distance = where.distance;
        view->clouded = clouded;
        view->exposed = exposed;
        view->light = light;
        view->visibility = visibility;
    }
    return conclude(&cones, showing, visibility);
}

gr_look gr_look_at(const gr_eyes *eyes, uint32_t other) { return look(eyes, other, NULL); }

bool gr_might_see(const gr_eyes *eyes, uint32_t other, bool focused) {
    const grue_world *world = eyes->lane->world;
    if (gr_answers_at_once(world)) {
        gr_look seen = look(eyes, other, NULL);
        return seen.rate > 0 && (seen.focused || !focused);
    }
    if (concealed(eyes, &world->bodies[other])) return false;
    bearing where = bearing_of(eyes, world->bodies[other].position, gr_body_height(world, other));
    coverage cones = cover(eyes, &where, NULL);
    return cones.around || (focused ? cones.focused : cones.speed > 0);
}

bool gr_line_is_clear(const gr_probe *probe, grue_vec3 to, float height) {
    const grue_world *world = probe->lane->world;
    grue_vec3 from = world->bodies[probe->slot].position;
    float eye = eye_height(world, probe->slot);
    return !cloud_between(world, from, eye, to, height) &&
           gr_probe_sight(probe, from, to, eye, height) > 0;
}

static const char *why_unseen(const gr_eyes *eyes, const gr_body *body, const grue_view *view) {
    bool in_range = false, in_cone = false;
    for (int32_t i = 0; i < view->cone_count; i++) {
        const grue_cone_view *cone = &view->cones[i];
        in_range |= cone->in_range;
        in_cone |= cone->in_range && cone->in_arc && cone->in_vertical;
    }
    if (!gr_conscious(eyes->body)) return "the watcher senses nothing";
    if (eyes->range == 0) return "the watcher is blind";
    if (body->flags & GR_ABSENT) return "not in the level";
    if (concealed(eyes, body)) return "hidden";
    if (!in_range) return "out of range";
    if (!in_cone) return "outside every cone";
    if (view->clouded) return "behind a cloud";
    return view->exposed == 0 ? "no line of sight" : "too dark";
}

void gr_explain_look(const gr_eyes *eyes, uint32_t other, grue_view *view) {
    gr_look seen = look(eyes, other, view);
    for (int32_t i = 0; i < view->cone_count; i++) {
        grue_cone_view *cone = &view->cones[i];
        bool around = i == eyes->def->cones.count;
        double factor = around ? seen.rate > 0 : view->visibility;
        cone->rate = factor > 0 ? cone->rate * factor : 0;
    }
    view->sees = seen.rate > 0;
    view->rate = seen.rate;
    if (!view->sees)
        view->verdict = why_unseen(eyes, &eyes->lane->world->bodies[other], view);
    else
        view->verdict = seen.focused ? "in sight" : "only in a glimpse cone";
}
