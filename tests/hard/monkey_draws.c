#include "monkey.h"

#include <float.h>

#define ONE_OF(m, values) (values)[below(m, sizeof(values) / sizeof *(values))]

uint64_t below(monkey *m, uint64_t count) {
    return count ? grue_random_next(&m->random) % count : 0;
}

static bool is_wild(monkey *m) { return below(m, m->wild) == 0; }

static float draw_float(monkey *m, double most) {
    static const float odd[] = {NAN,  INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, 1e-44F,
                                1e7F, -1e7F,    9e6F,      3e9F,    -1,       -0.0F,   9000};
    return is_wild(m) ? ONE_OF(m, odd) : (float)(grue_random_unit(&m->random) * most);
}

static double draw_number(monkey *m, double most) {
    static const double odd[] = {DBL_MAX, -DBL_MAX, DBL_MIN, 1e300, 1e19, 0, 0};
    return is_wild(m) ? ONE_OF(m, odd) : draw_float(m, most);
}

static int32_t draw_whole(monkey *m, int32_t count) {
    static const int32_t odd[] = {-1, -2, INT32_MIN, INT32_MAX, 255, 256, 65536, 8192};
    return is_wild(m) ? ONE_OF(m, odd) : (int32_t)below(m, (uint64_t)count);
}

static grue_time draw_time(monkey *m) {
    static const grue_time odd[] = {0,
                                    1,
                                    -1,
                                    INT64_MIN,
                                    GRUE_NEVER,
                                    GRUE_NEVER - 1,
                                    GRUE_HOUR,
                                    60 * GRUE_DAY,
                                    INT64_C(1) << 52,
                                    INT64_C(1) << 59,
                                    (INT64_C(1) << 62) - 1};
    return is_wild(m) ? ONE_OF(m, odd) : (grue_time)below(m, 2 * GRUE_SECOND);
}

static grue_actor draw_actor(monkey *m) {
    static const grue_actor odd[] = {{0, 0}, {0, 1}, {1, 0}, {UINT32_MAX, 1}, {2, UINT32_MAX}};
    if (is_wild(m)) return below(m, 2) ? ONE_OF(m, odd) : ONE_OF(m, m->seen);
    grue_actor chosen = {0}, actor = {0};
    for (uint64_t n = 1; (actor = grue_actor_next(m->world, actor)).generation; n++)
        if (below(m, n) == 0) chosen = actor;
    m->seen[m->seen_count++ % MONKEY_RECENT] = chosen;
    return chosen;
}

/* Half are beside someone, so that things happen. */
static grue_vec3 draw_point(monkey *m) {
    const grue_level *level = grue_pack_level(grue_world_pack(m->world));
    grue_actor_info near;
    bool beside = below(m, 2) && !grue_actor_get(m->world, draw_actor(m), &near, sizeof near);
    grue_vec3 at = beside ? near.position : (grue_vec3){0};
    if (beside && below(m, 4) == 0) return at;
    at.x += draw_float(m, beside ? 2 : level->width * level->cell);
    at.y += draw_float(m, beside ? 2 : level->height * level->cell);
    at.z = draw_float(m, 0);
    return at;
}

static grue_value draw_value(monkey *m) {
    grue_value value = {.type = (uint16_t)draw_whole(m, GRUE_VALUE_GOAL + 1)};
    if (value.type == GRUE_VALUE_ACTOR)
        value.actor = draw_actor(m);
    else if (value.type == GRUE_VALUE_MARK)
        value.mark = m->with.mark;
    else if (value.type >= GRUE_VALUE_NAME)
        value.name = draw_whole(m, 4);
    else
        value.number = draw_number(m, 10);
    value.kind = (uint16_t)draw_whole(m, 40);
    value.point = draw_point(m);
    return value;
}

void draw_arguments(monkey *m) {
    const grue_level *level = grue_pack_level(grue_world_pack(m->world));
    grue_mark drawn;
    const grue_mark *mark =
        grue_world_mark(m->world, draw_whole(m, 6), &drawn, sizeof drawn) ? NULL : &drawn;
    arguments *with = &m->with;
    with->world = below(m, 4 * m->wild) ? m->world : NULL;
    with->a = draw_actor(m);
    with->b = draw_actor(m);
    with->at = draw_point(m);
    with->real = draw_float(m, 20);
    with->number = draw_number(m, 100);
    with->time = draw_time(m);
    with->small = draw_whole(m, 5);
    with->x = draw_whole(m, level->width);
    with->y = draw_whole(m, level->height);
    with->room = is_wild(m) ? -1 : (int32_t)below(m, MONKEY_ROOM + 1);
    with->id = ONE_OF(m, m->ids);
    with->ticket = ONE_OF(m, m->tickets);
    with->mark = mark ? mark->id : below(m, 8);
    with->value = draw_value(m);
    for (int i = 0; i < 2; i++) with->picks[i] = grue_random_next(&m->random);
    with->flag = below(m, 2);
    with->null = below(m, 2 * m->wild) == 0;
    with->short_size = below(m, 4 * m->wild) == 0;
}

grue_id id_in(const monkey *m, const char *kind, int which) {
    int32_t count = grue_pack_count(grue_world_pack(m->world), kind);
    const grue_id odd[] = {GRUE_NONE, -2, count, INT32_MAX, INT32_MIN};
    uint64_t pick = m->with.picks[which];
    if (count <= 0) return pick % 2 ? GRUE_NONE : 0;
    return (pick >> 32) % m->wild ? (grue_id)(pick % (uint64_t)count) : odd[pick % 5];
}

/* The world cannot be asked from here, so these draw no actors. */
void answer_wildly(void *user, const grue_question *questions, grue_answer *answers,
                   int32_t count) {
    static grue_vec3 corners[3];
    monkey *m = user;
    for (int32_t i = 0; i < count; i++) {
        m->tickets[m->ticket_count++ % MONKEY_RECENT] = questions[i].ticket;
        corners[i % 3] = questions[i].to;
        corners[i % 3].x += draw_float(m, 1);
        answers[i].status = (grue_answer_status)draw_whole(m, GRUE_ANSWER_LATER + 1);
        answers[i].value = draw_number(m, 1);
        answers[i].point = corners[i % 3];
        answers[i].path = is_wild(m) ? NULL : corners;
        answers[i].path_count = (int32_t)below(m, 5) - 1;
    }
}

void estimate_wildly(void *user, const grue_estimate_question *question, grue_estimate *estimate) {
    const monkey *real = user;
    monkey dice = {.random = {real->with.picks[0], question->kind}, .wild = real->wild}, *m = &dice;
    estimate->by_place = below(m, 2);
    estimate->spreads = below(m, 2) ? GRUE_NONE : draw_whole(m, 2);
    estimate->area = draw_number(m, 3);
    estimate->arc = draw_number(m, 90);
    estimate->cost = draw_number(m, 1);
    estimate->chance = draw_number(m, 1);
    estimate->hits = draw_whole(m, 3);
    estimate->damage.low = draw_number(m, 2);
    estimate->damage.high = draw_number(m, 9);
    estimate->damage.whole = below(m, 2);
    estimate->effect_count = draw_whole(m, 2);
    estimate->effects[0].effect = draw_whole(m, 2);
    estimate->effects[0].pulses = draw_whole(m, 2);
}
