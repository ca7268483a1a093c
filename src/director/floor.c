#include "director/director.h"
#include "space/ask.h"
#include "space/motion.h"
#include "state/nearby.h"

#include <string.h>

enum { THROWS = 24, OPEN_RINGS = 6, SHARED_SWEEP = 256 };
#define BUCKET 2.0
#define TOUCHING 0.999F            /* so that bodies which only touch are not in the way */
#define STRIDE INT64_C(2654435761) /* a prime, so a sweep meets every node in a scattered order */

/* ---- The crowd: an open-addressed bag, holding each disc under every bucket it covers ---- */

typedef struct gr_crowd_entry {
    uint32_t hash; /* 0 if it is empty */
    float x, y, radius;
} entry;

static gr_crowd *crowd_of(const gr_lane *lane) { return &gr_lives_of(lane->world)->crowd; }
static int32_t bucket(float along) { return (int32_t)floor(along / BUCKET); }

static uint32_t hash_of(int32_t x, int32_t y) {
    return (uint32_t)grue_hash_word((uint32_t)x, (uint32_t)y) | UINT32_C(1) << 31;
}

void gr_crowd_clear(gr_crowd *crowd) {
    if (crowd->count) memset(crowd->entries, 0, crowd->capacity * sizeof(entry));
    crowd->count = 0;
}

void gr_crowd_free(const grue_world *world, gr_crowd *crowd) {
    gr_free(gr_allocator(world), crowd->entries);
    *crowd = (gr_crowd){.widest = crowd->widest};
}

static void insert(gr_crowd *crowd, entry added) {
    uint32_t mask = crowd->capacity - 1, at = added.hash & mask;
    while (crowd->entries[at].hash) at = (at + 1) & mask;
    crowd->entries[at] = added;
    crowd->count++;
}

bool gr_crowd_reserve(const grue_world *world, gr_crowd *crowd, uint32_t count) {
    if (count * 2 <= crowd->capacity) return true;
    gr_crowd larger = {.capacity = 64, .widest = crowd->widest};
    while (larger.capacity < count * 2) larger.capacity *= 2;
    larger.entries = gr_alloc(gr_allocator(world), larger.capacity, sizeof(entry));
    if (!larger.entries) return false;
    for (uint32_t i = 0; i < crowd->capacity; i++)
        if (crowd->entries[i].hash) insert(&larger, crowd->entries[i]);
    gr_crowd_free(world, crowd);
    *crowd = larger;
    return true;
}

/* Even a body without a radius keeps its spot to itself. */
static float room_for(float radius) { return (float)gr_max(radius, 0.05); }

static bool overlap(grue_vec3 at, float radius, grue_vec3 other, float other_radius) {
    return gr_flat_distance(at, other) < (room_for(radius) + room_for(other_radius)) * TOUCHING;
}

static bool in_crowd(const gr_crowd *crowd, grue_vec3 at, float radius) {
    uint32_t mask = crowd->capacity - 1;
    for (int32_t y = bucket(at.y - radius); crowd->count && y <= bucket(at.y + radius); y++) {
        for (int32_t x = bucket(at.x - radius); x <= bucket(at.x + radius); x++) {
            uint32_t hash = hash_of(x, y);
            for (uint32_t i = hash & mask; crowd->entries[i].hash; i = (i + 1) & mask) {
                const entry *other = &crowd->entries[i];
                if (other->hash == hash &&
                    overlap(at, radius, (grue_vec3){other->x, other->y, 0}, other->radius))
                    return true;
            }
        }
    }
    return false;
}

/* A shared spot is left out, or a packed room would make every later search slower. */
void gr_take_spot(gr_lane *lane, grue_vec3 at, float radius) {
    gr_crowd *crowd = crowd_of(lane);
    if (in_crowd(crowd, at, radius)) return;
    for (int32_t y = bucket(at.y - radius); y <= bucket(at.y + radius); y++) {
        for (int32_t x = bucket(at.x - radius); x <= bucket(at.x + radius); x++) {
            if (!gr_crowd_reserve(lane->world, crowd, crowd->count + 1)) {
                lane->failed = true;
                return;
            }
            insert(crowd, (entry){hash_of(x, y), at.x, at.y, radius});
        }
    }
}

void gr_survey(gr_lane *lane) {
    if (lane->world->stepping) return;
    gr_nearby_refresh(lane);
    gr_crowd_clear(crowd_of(lane));
}

static bool is_free(const gr_scatter *s, grue_vec3 at) {
    const grue_world *world = s->lane->world;
    const gr_crowd *crowd = crowd_of(s->lane);
    if (in_crowd(crowd, at, s->radius)) return false;
    gr_nearby walk =
        gr_nearby_from(world, at, room_for(s->radius) + room_for(crowd->widest), GR_ALL_FACTIONS);
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY;) {
        const gr_body *body = &world->bodies[slot];
        if ((body->flags & (GR_EXISTS | GR_DEAD | GR_ABSENT)) == GR_EXISTS &&
            overlap(at, s->radius, body->position, body->radius))
            return false;
    }
    return true;
}

/* ---- The lattice ---- */

/* Null unless it is floor. Nobody is put in a doorway. */
static const grue_terrain *floor_at(const gr_scatter *s, int32_t x, int32_t y) {
    const grue_level *level = s->level;
    if (x < 0 || y < 0 || x >= level->width || y >= level->height) return NULL;
    grue_id id = s->grid ? grue_grid_cell(s->grid, x, y).terrain
                         : level->cells[(size_t)y * (size_t)level->width + (size_t)x];
    const grue_terrain *terrain = &level->terrains[id];
    return terrain->solid || terrain->pit || terrain->door || terrain->cover > 0 ? NULL : terrain;
}

static bool stands(const gr_scatter *s, int32_t x, int32_t y, grue_vec3 *at) {
    *at = (grue_vec3){(float)((x + s->size * 0.5) * s->pitch),
                      (float)((y + s->size * 0.5) * s->pitch), s->centre.z};
    if (s->level->width == 0) return gr_valid_point(*at);
    const grue_terrain *first = floor_at(s, x, y);
    if (!first) return false;
    for (int32_t i = 1; i < s->size * s->size; i++) {
        const grue_terrain *next = floor_at(s, x + i % s->size, y + i / s->size);
        if (!next || fabs(next->height - first->height) > s->level->step) return false;
    }
    at->z = (float)first->height;
    return true;
}

static int32_t nearest_node(const gr_scatter *s, double along) {
    return (int32_t)gr_clamp(floor(along / s->pitch - s->size * 0.5 + 0.5), -1e9, 1e9);
}

/* The nodes along one side of the box: the nearest one, if it is too thin to hold any. */
static int32_t span(const gr_scatter *s, double from, double to, int32_t cells, int32_t *first) {
    double low = ceil(from / s->pitch - s->size * 0.5), high = floor(to / s->pitch - s->size * 0.5);
    if (high < low) low = high = nearest_node(s, (from + to) / 2);
    if (cells > 0) {
        low = gr_clamp(low, 0, cells);
        high = gr_clamp(high, -1, cells - s->size);
    }
    *first = (int32_t)low;
    return (int32_t)gr_max(high - low + 1, 0);
}

static gr_scatter lay_out(const grue_level *level, const grue_area *box, double radius) {
    gr_scatter s = {.level = level, .box = *box, .radius = (float)radius, .size = 1};
    s.centre = gr_scale(gr_add(box->from, box->to), 0.5F);
    s.centre.z = box->from.z;
    s.pitch = level->width ? level->cell : gr_max(1, 2 * radius);
    if (level->width) s.size = (int32_t)gr_clamp(ceil(2 * radius / level->cell - 1e-6), 1, 8192);
    s.columns = span(&s, box->from.x, box->to.x, level->width, &s.left);
    s.rows = span(&s, box->from.y, box->to.y, level->height, &s.top);
    return s;
}

static int64_t node_count(const gr_scatter *s) { return (int64_t)s->columns * s->rows; }

static bool stands_in_box(const gr_scatter *s, int64_t node, grue_vec3 *at) {
    if (!stands(s, s->left + (int32_t)(node % s->columns), s->top + (int32_t)(node / s->columns),
                at))
        return false;
    if (s->round || s->size > 1) return true;
    at->x = (float)gr_clamp(at->x, s->box.from.x, s->box.to.x);
    at->y = (float)gr_clamp(at->y, s->box.from.y, s->box.to.y);
    return true;
}

bool gr_area_has_floor(const grue_level *level, const grue_area *area, double radius) {
    gr_scatter s = lay_out(level, area, radius);
    grue_vec3 at;
    for (int64_t node = 0; node < node_count(&s); node++)
        if (stands_in_box(&s, node, &at)) return true;
    return false;
}

bool gr_point_has_floor(const grue_level *level, grue_vec3 at, double radius) {
    float reach = (float)(OPEN_RINGS * gr_max(level->cell, 2 * radius));
    grue_vec3 corner = {reach, reach, 0};
    grue_area round = {NULL, gr_sub(at, corner), gr_add(at, corner)};
    return gr_valid_point(at) && gr_area_has_floor(level, &round, radius);
}

gr_scatter gr_scatter_over(gr_lane *lane, const grue_area *area, double radius) {
    gr_scatter s = lay_out(grue_pack_level(lane->world->pack), area, radius);
    s.lane = lane;
    s.grid = gr_grid(lane->world);
    return s;
}

gr_scatter gr_scatter_round(gr_lane *lane, grue_vec3 centre, double within, double radius,
                            int32_t count) {
    grue_vec3 corner = {(float)within, (float)within, 0};
    grue_area box = {NULL, gr_sub(centre, corner), gr_add(centre, corner)};
    gr_scatter s = gr_scatter_over(lane, &box, radius);
    s.round = true;
    s.centre = centre;
    s.within = (float)within;
    s.last_ring = (int32_t)gr_min((16 + 2 * sqrt(count)) * s.size, 8192);
    if (within == 0) s.columns = 0;
    return s;
}

/* ---- Searching ---- */

static bool grid_says(const gr_scatter *s, grue_question_kind kind, grue_vec3 to, float radius) {
    grue_question question = {
        .kind = kind, .from = s->centre, .to = to, .radius = radius, .range = (float)s->pitch / 4};
    grue_answer answer;
    return !s->grid || (gr_ask(s->lane, GR_NOBODY, 0, &question, &answer) &&
                        answer.status == GRUE_ANSWER_WHOLE);
}

static bool in_the_open(const gr_scatter *s, grue_vec3 at) {
    return grid_says(s, GRUE_ASK_LINE, at, 0);
}

static bool reachable(const gr_scatter *s, grue_vec3 at) {
    return grid_says(s, GRUE_ASK_SAMPLE, at, s->radius);
}

static bool suits(gr_scatter *s, int64_t node, grue_vec3 *at) {
    if (!stands_in_box(s, node, at)) return false;
    if (s->round)
        return gr_flat_distance(*at, s->centre) <= s->within && is_free(s, *at) &&
               in_the_open(s, *at);
    s->floor = *at;
    s->has_floor = true;
    return is_free(s, *at);
}

static int64_t any_node(const gr_scatter *s, grue_random *random) {
    return (int64_t)(grue_random_next(random) % (uint64_t)node_count(s));
}

/* Throws keep each actor's spot its own affair. The sweep finds the room that they miss. */
static bool search_box(gr_scatter *s, grue_random *random, grue_vec3 *at) {
    int64_t nodes = node_count(s);
    if (s->swept >= nodes) return false;
    for (int32_t i = 0; i < THROWS; i++)
        if (suits(s, any_node(s, random), at)) return true;
    if (s->swept == 0) s->cursor = any_node(s, random);
    while (s->swept < nodes) {
        s->swept++;
        s->cursor = (s->cursor + STRIDE) % nodes;
        if (suits(s, s->cursor, at)) return true;
    }
    return false;
}

/* Every node is taken, so bodies squeeze in between. */
static grue_vec3 share_box(gr_scatter *s, grue_random *random) {
    if (!s->has_floor) return s->centre;
    grue_vec3 at;
    for (int32_t i = 0; i < SHARED_SWEEP; i++) {
        if (!stands_in_box(s, any_node(s, random), &at)) continue;
        s->floor = at;
        break;
    }
    double slack = gr_max(s->pitch * s->size / 2 - s->radius, 0);
    for (int32_t i = 0; i < 4; i++) {
        double x = s->floor.x + slack * (2 * grue_random_unit(random) - 1);
        double y = s->floor.y + slack * (2 * grue_random_unit(random) - 1);
        at = (grue_vec3){(float)x, (float)y, s->floor.z};
        if (x < s->box.from.x || x > s->box.to.x) at.x = s->floor.x;
        if (y < s->box.from.y || y > s->box.to.y) at.y = s->floor.y;
        if (is_free(s, at)) break;
    }
    return at;
}

/* Square rings, each from the middles of its sides to its corners: about nearest first. */
static bool next_on_ring(gr_scatter *s, grue_vec3 *at) {
    int32_t ring = s->ring, step = s->on_ring / 4, side = s->on_ring % 4;
    int32_t along = step % 2 ? (step + 1) / 2 : -step / 2;
    const int32_t across[] = {ring, -along, -ring, along}, down[] = {along, ring, -along, -ring};
    if (++s->on_ring >= 8 * ring) {
        s->ring++;
        s->on_ring = 0;
    }
    if (!stands(s, nearest_node(s, s->centre.x) + across[side],
                nearest_node(s, s->centre.y) + down[side], at))
        return false;
    if (ring == 0 && s->size == 1) *at = (grue_vec3){s->centre.x, s->centre.y, at->z};
    return true;
}

/* First the floor in plain view of the centre, then any that can be walked to from it. */
static grue_vec3 search_rings(gr_scatter *s) {
    for (; s->pass < 2; s->pass++, s->ring = s->on_ring = 0) {
        while (s->ring <= (s->pass ? s->last_ring : OPEN_RINGS)) {
            grue_vec3 at;
            if (!next_on_ring(s, &at)) continue;
            if (!s->has_floor) s->floor = at;
            s->has_floor = true;
            if (is_free(s, at) && (s->pass ? reachable(s, at) : in_the_open(s, at))) return at;
        }
    }
    return s->has_floor ? s->floor : s->centre;
}

grue_vec3 gr_find_spot(gr_scatter *scatter, grue_random *random) {
    grue_vec3 at;
    if (search_box(scatter, random, &at)) return at;
    return scatter->round ? search_rings(scatter) : share_box(scatter, random);
}
