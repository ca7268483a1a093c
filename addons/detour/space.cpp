#include "space.hpp"

#include "rays.hpp"

namespace grue {
namespace {

constexpr int SIGHT_RAYS = 5;
constexpr float SKIM = 0.05F;               /* keeps a line off the floor that it starts on */
constexpr float SOURCE = 0.3F, EAR = 1.5F;  /* heights of a sound and of its listener */
constexpr float ADRIFT = 4, FURTHEST = 256; /* from the navmesh, of a body and of its aim */
constexpr float SAME = 0.02F;
constexpr int TRIES = 52, EVEN_TRIES = 32; /* for a sample */
constexpr int MOST_CORNERS = 4096;

grue_answer with_status(grue_answer_status status) {
    grue_answer result{};
    result.status = status;
    return result;
}

grue_answer with_value(double value) {
    grue_answer result = with_status(GRUE_ANSWER_WHOLE);
    result.value = value;
    return result;
}

grue_answer with_point(Vec point, grue_answer_status status = GRUE_ANSWER_WHOLE) {
    grue_answer result = with_status(status);
    result.point = point;
    return result;
}

bool blocked(const grue_detour &space, Vec from, Vec to) {
    const grue_detour_def &def = space.def;
    if (!def.blocked) return meets_any(space.shape, from, to);
    return def.blocked(def.user, space.asked, grue_point_to_game(&def.units, from),
                       grue_point_to_game(&def.units, to));
}

/* A navmesh floats a little over its floor, and cuts the corners of steps. */
Vec grounded(const grue_detour &space, Vec point) {
    const float reach = 0.4F;
    double share = first_meeting(space.shape, raised(point, reach), raised(point, -reach));
    if (share > 1) return point;
    /* To the tenth of a millimetre, so that a floor at 3 is at 3. */
    point.z = float(std::round((point.z + reach - 2 * reach * share) * 1e4) / 1e4);
    return point;
}

Mesh &prepared(const grue_detour &space, Mesh &mesh, uint32_t flags) {
    const grue_detour_def &def = space.def;
    mesh.takes_links = !(flags & GRUE_QUESTION_NO_LINKS);
    mesh.filter.setIncludeFlags(def.include_flags);
    mesh.filter.setExcludeFlags(def.exclude_flags | (mesh.takes_links ? 0 : def.link_flags) |
                                (flags & GRUE_QUESTION_OPENS_DOORS ? 0 : def.door_flags));
    return mesh;
}

/* The narrowest that is wide enough, or else the widest. */
Mesh &mesh_for(grue_detour &space, const grue_question &question) {
    int index = 0;
    while (index + 1 < space.mesh_count &&
           space.level->meshes[index].radius < question.radius - 0.05F)
        index++;
    return prepared(space, space.meshes[index], question.flags);
}

/* ---- Sight and sound ---- */

double share_seen(const grue_detour &space, Vec from, float eye, Vec to, float height) {
    int rays = height > 0 ? SIGHT_RAYS : 1, clear = 0;
    for (int i = 0; i < rays; i++) {
        float up = std::max(SKIM, height * (float(i) + 0.5F) / float(rays));
        clear += !blocked(space, raised(from, std::max(eye, SKIM)), raised(to, up));
    }
    return double(clear) / rays;
}

/* Along the floor for as far as that goes, and from there through the air. */
float way_round(grue_detour &space, Vec from, Vec to, float height) {
    Mesh &mesh = prepared(space, space.acoustics, 0);
    Spot start = mesh.locate(from, ADRIFT), aim = mesh.locate(to, ADRIFT);
    if (!start || !aim) return INFINITY;
    Spot end = mesh.route(start, aim);
    if (blocked(space, raised(end.at, EAR), raised(to, height))) return INFINITY;
    return distance(from, grounded(space, start.at)) + mesh.length_of(start, end) +
           distance(grounded(space, end.at), to);
}

grue_answer sound(grue_detour &space, const grue_question &question) {
    Vec from = question.from, to = question.to;
    float travelled = distance(from, to);
    if (travelled <= question.range && blocked(space, raised(from, SOURCE), raised(to, EAR))) {
        travelled = way_round(space, to, from, SOURCE);
        /* A drop leads only one way, but sound goes up it too. */
        if (travelled > question.range) travelled = way_round(space, from, to, EAR);
    }
    return travelled <= question.range ? with_value(travelled) : with_status(GRUE_ANSWER_FAILED);
}

/* ---- Walks ---- */

/* The navmesh keeps a radius from every wall, but a place that near one still counts as on it. */
bool stands_for(const grue_detour &space, const Mesh &mesh, Spot spot, Vec point) {
    Build build = mesh.build_at(spot);
    float across = flat_distance(spot.at, point), knee = build.step + SKIM;
    if (across > 1.5F * build.radius + 0.15F || std::fabs(point.z - spot.at.z) > build.headroom)
        return false;
    Vec over = {point.x, point.y, std::max(point.z + SKIM, spot.at.z + knee)};
    return across <= SAME || !blocked(space, raised(spot.at, knee), over);
}

grue_answer path(grue_detour &space, const grue_question &question) {
    Mesh &mesh = mesh_for(space, question);
    Spot start = mesh.locate(question.from, ADRIFT), aim = mesh.locate(question.to, FURTHEST);
    if (!start || !aim) return with_status(GRUE_ANSWER_FAILED);
    Spot end = mesh.route(start, aim);
    bool whole = stands_for(space, mesh, end, question.to);
    bool may_fall_short = question.flags & GRUE_QUESTION_ALLOWS_PARTIAL;
    if (!whole && !may_fall_short) return with_status(GRUE_ANSWER_FAILED);

    Array<Corner> &corners = space.corners;
    mesh.list_corners(start, end, corners);
    if (corners.count() > 1 && corners[1].link == GRUE_NONE &&
        flat_distance(question.from, start.at) <= SKIM)
        corners.resize(
            int(std::move(corners.begin() + 1, corners.end(), corners.begin()) - corners.begin()));
    if (corners.count() > MOST_CORNERS) {
        if (!may_fall_short) return with_status(GRUE_ANSWER_FAILED);
        whole = false;
        corners.resize(MOST_CORNERS);
    }
    grue_answer result = with_point(question.from, whole ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_PARTIAL);
    for (Corner &corner : corners) {
        corner.at = grounded(space, corner.at);
        result.value += distance(result.point, corner.at);
        result.point = corner.at;
    }
    result.path_count = corners.count();
    return result;
}

grue_answer nearest(grue_detour &space, const grue_question &question) {
    Mesh &mesh = mesh_for(space, question);
    Spot spot = mesh.locate(question.to, question.range + SAME);
    if (!spot) return with_status(GRUE_ANSWER_FAILED);
    Vec point = grounded(space, spot.at), gap = question.to - point;
    gap.z = std::max(0.0F, std::fabs(gap.z) - mesh.build_at(spot).step);
    return length(gap) <= question.range + 1e-4F ? with_point(point)
                                                 : with_status(GRUE_ANSWER_FAILED);
}

grue_answer line(grue_detour &space, const grue_question &question) {
    Mesh &mesh = mesh_for(space, question);
    Spot start = mesh.locate(question.from, ADRIFT);
    if (!start) return with_status(GRUE_ANSWER_FAILED);
    Vec end = mesh.walk(start, question.to).at;
    bool whole = flat_distance(end, question.to) <= SAME / 4;
    return with_point(grounded(space, end), whole ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_PARTIAL);
}

/* ---- Samples ---- */

/* The first throws fall evenly on the floor. The rest are drawn to it, and ever nearer the centre,
 * for a disc that has little floor in it. */
Spot throw_at(const Mesh &mesh, const grue_question &question, grue_random &random, int tried) {
    bool even = tried < EVEN_TRIES;
    float range = even ? question.range : question.range * std::exp2(float(EVEN_TRIES - tried) / 2);
    double angle = 360 * grue_random_unit(&random), out = std::sqrt(grue_random_unit(&random));
    Vec point =
        question.to + Vec{float(grue_cos(angle)), float(grue_sin(angle)), 0} * float(range * out);
    float across = even ? SAME : std::min(question.range, ADRIFT) + SAME;
    Spot spot = mesh.nearest(point, across, question.range + 0.5F);
    Vec gap = spot.at - question.to;
    gap.z = std::max(0.0F, std::fabs(gap.z) - 0.5F);
    return spot && length(gap) <= question.range + 1e-4F ? spot : Spot{};
}

/* A place that is near through a floor or a wall, but a long walk away, is a last resort. */
grue_answer sample(grue_detour &space, const grue_question &question) {
    Mesh &mesh = mesh_for(space, question);
    Spot start = mesh.locate(question.from, ADRIFT);
    grue_random random = {question.seed, 0};
    grue_answer best = with_status(GRUE_ANSWER_FAILED);
    float fair_walk = 2 * (distance(question.from, question.to) + question.range) + SAME;
    int fewest_faults = 3;
    bool flooded = false; /* the last search came to all that can be reached */
    for (int tried = 0; start && fewest_faults > 0 && tried < TRIES; tried++) {
        Spot spot = throw_at(mesh, question, random, tried);
        if (!spot || (flooded && !mesh.came_to(spot.polygon))) continue;
        Vec point = grounded(space, spot.at);
        int faults = question.flags & GRUE_QUESTION_HIDDEN &&
                     share_seen(space, question.from, question.eye, point, question.height) > 0;
        if (faults >= fewest_faults) continue;
        Spot end = mesh.route(start, spot);
        flooded = end.polygon != spot.polygon;
        if (flooded) continue;
        if (mesh.length_of(start, end) > fair_walk) faults = 2;
        if (faults < fewest_faults) best = with_point(point);
        fewest_faults = std::min(faults, fewest_faults);
    }
    return best;
}

} // namespace

grue_answer answer(grue_detour &space, const grue_question &question) {
    space.corners.clear();
    switch (question.kind) {
    case GRUE_ASK_SIGHT:
        return with_value(
            share_seen(space, question.from, question.eye, question.to, question.height));
    case GRUE_ASK_PATH: return path(space, question);
    case GRUE_ASK_SOUND: return sound(space, question);
    case GRUE_ASK_NEAREST: return nearest(space, question);
    case GRUE_ASK_LINE: return line(space, question);
    case GRUE_ASK_SAMPLE: return sample(space, question);
    default: return with_status(GRUE_ANSWER_NONE); /* lamps cast their shadows through sight */
    }
}

} // namespace grue
