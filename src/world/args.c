/* The arguments of recorded calls. Their types are:
 *   a actor   p point   f float   d double   i int, enum or bool   u uint32_t   w uint64_t   t time
 *   n name    V value   D actor definition   E event   S sound   C cloud   O order
 *   A a ticket and its answer     B bodies and their count     Y bytes and their size
 *   L actors, numbers and their count */
#include "world/calls.h"

#include "grue/senses.h"
#include "space/space.h"

#include <string.h>

enum { MOST_CORNERS = 1 << 16 };

static const gr_column actor_columns[] = {
    GR_COLUMN(grue_actor_def, creature, GR_NAME, "creatures"),
    GR_COLUMN(grue_actor_def, position, GR_VEC3),
    GR_COLUMN(grue_actor_def, facing, GR_F32),
    GR_COLUMN(grue_actor_def, hp, GR_F64),
    GR_COLUMN(grue_actor_def, player, GR_U8),
    GR_COLUMN(grue_actor_def, brain, GR_NAME, "brains"),
    GR_COLUMN(grue_actor_def, faction, GR_NAME, "factions"),
    GR_COLUMN(grue_actor_def, route, GR_NAME, "routes"),
    GR_COLUMN(grue_actor_def, group, GR_NAME, "groups"),
    GR_COLUMN(grue_actor_def, placement, GR_NAME, "actors"),
    GR_COLUMN(grue_actor_def, master, GR_ACTOR),
};
static const gr_column event_columns[] = {
    GR_COLUMN(grue_event, event, GR_NAME, "events"),
    GR_COLUMN(grue_event, action, GR_NAME, "actions"),
    GR_COLUMN(grue_event, sound, GR_NAME, "sounds"),
    GR_COLUMN(grue_event, at, GR_VEC3),
    GR_COLUMN(grue_event, source, GR_ACTOR),
    GR_COLUMN(grue_event, other, GR_ACTOR),
    GR_COLUMN(grue_event, amount, GR_F64),
};
static const gr_column sound_columns[] = {
    GR_COLUMN(grue_sound, at, GR_VEC3), GR_COLUMN(grue_sound, radius, GR_F32),
    GR_COLUMN(grue_sound, sound, GR_NAME, "sounds"), GR_COLUMN(grue_sound, source, GR_ACTOR)};
static const gr_column cloud_columns[] = {GR_COLUMN(grue_cloud, at, GR_VEC3),
                                          GR_COLUMN(grue_cloud, radius, GR_F32),
                                          GR_COLUMN(grue_cloud, lasts, GR_U64)};
static const gr_column order_columns[] = {GR_COLUMN(grue_order, breaks, GR_U32),
                                          GR_COLUMN(grue_order, resumes, GR_U8)};
static const gr_column body_columns[] = {
    GR_COLUMN(grue_body, actor, GR_ACTOR), GR_COLUMN(grue_body, position, GR_VEC3),
    GR_COLUMN(grue_body, facing, GR_F32),  GR_COLUMN(grue_body, hp, GR_F64),
    GR_COLUMN(grue_body, crouch, GR_F32),  GR_COLUMN(grue_body, flags, GR_U32)};

#define COLUMNS(columns) columns, GR_COUNT(columns)

/* The structs that a game fills from a defaults function. */
typedef union any_def {
    size_t size;
    grue_actor_def actor;
    grue_event event;
    grue_sound sound;
    grue_cloud cloud;
    grue_order order;
} any_def;

static const gr_column *defaults_of(char type, any_def *def, int32_t *count) {
    switch (type) {
    case 'D':
        grue_actor_defaults(&def->actor, sizeof def->actor);
        *count = GR_COUNT(actor_columns);
        return actor_columns;
    case 'E':
        grue_event_defaults(&def->event, sizeof def->event);
        *count = GR_COUNT(event_columns);
        return event_columns;
    case 'S':
        grue_sound_defaults(&def->sound, sizeof def->sound);
        *count = GR_COUNT(sound_columns);
        return sound_columns;
    case 'C':
        grue_cloud_defaults(&def->cloud, sizeof def->cloud);
        *count = GR_COUNT(cloud_columns);
        return cloud_columns;
    default:
        grue_order_defaults(&def->order, sizeof def->order);
        *count = GR_COUNT(order_columns);
        return order_columns;
    }
}

static const char *kind_at(const gr_call_def *def, const char *type) {
    return def->last_kind && !strchr(type + 1, 'n') ? def->last_kind : def->kind;
}

/* ---- Writing. Each returns whether what it wrote stands for what it was given. ---- */

static bool put_name(gr_out *out, const char *kind, grue_id id) {
    int32_t number = grue_pack_kind(out->pack, kind);
    const gr_names *names = gr_pack_names(out->pack, number);
    gr_put_cell(out, GR_NAME, number, &id);
    return id == GRUE_NONE || (names && gr_names_get(names, id));
}

bool gr_put_record(gr_out *out, const gr_column *columns, int32_t count, const void *record) {
    bool valid = true;
    for (int32_t i = 0; i < count; i++) {
        const void *cell = (const char *)record + columns[i].offset;
        if (columns[i].kind)
            valid &= put_name(out, columns[i].kind, *(const grue_id *)cell);
        else
            gr_put_cell(out, columns[i].type, -1, cell);
    }
    return valid;
}

static bool put_value(gr_out *out, const grue_value *value) {
    gr_put_cell(out, GR_VALUE, -1, value ? value : &(grue_value){0});
    if (!value) return false;
    if (value->type == GRUE_VALUE_GOAL) return gr_calls_by_id(out->pack, value->name) != NULL;
    if (value->type != GRUE_VALUE_NAME) return value->type < GRUE_VALUE_NAME;
    return grue_pack_name(out->pack, grue_pack_kind_name(out->pack, value->kind), value->name);
}

static void put_optional_text(gr_out *out, const char *text) {
    gr_put_whole(out, text != NULL);
    if (text) gr_put_text(out, text);
}

static bool put_order(gr_out *out, const grue_order *order) {
    const grue_calls *calls = order->calls;
    int32_t count = order->arg_count;
    bool valid = count >= 0 && count <= GRUE_MAX_PARAMS && (count == 0 || order->args) &&
                 (!calls || gr_calls_by_id(out->pack, calls->id) == calls);
    (void)put_name(out, "calls", calls && valid ? calls->id : GRUE_NONE);
    put_optional_text(out, order->goal);
    if (!valid) count = 0;
    gr_put_whole(out, (uint64_t)count);
    for (int32_t i = 0; i < count; i++) valid &= put_value(out, &order->args[i]);
    return valid;
}

static bool put_def(gr_out *out, char type, const void *given) {
    any_def def;
    int32_t count = 0;
    const gr_column *columns = defaults_of(type, &def, &count);
    bool valid = grue_sized_take(&def, def.size, given);
    valid &= gr_put_record(out, columns, count, &def);
    if (type == 'D') put_optional_text(out, def.actor.name);
    return (type != 'O' || put_order(out, &def.order)) && valid;
}

/* A path is read only where the world would read it, as the member may be left unset elsewhere. */
void gr_put_answer(gr_out *out, grue_question_kind kind, const grue_answer *answer) {
    bool found = answer->status == GRUE_ANSWER_WHOLE || answer->status == GRUE_ANSWER_PARTIAL;
    int32_t count = found && kind == GRUE_ASK_PATH ? answer->path_count : 0;
    bool sound = count >= 0 && count <= MOST_CORNERS && (count == 0 || answer->path) &&
                 (uint32_t)answer->status <= GRUE_ANSWER_LATER;
    gr_put_whole(out, sound ? answer->status : GRUE_ANSWER_NONE);
    if (!sound || !found) return;
    bool placed = kind >= GRUE_ASK_NEAREST;
    gr_put_whole(out, placed);
    gr_put_cell(out, placed ? GR_VEC3 : GR_F64, -1,
                placed ? (const void *)&answer->point : &answer->value);
    gr_put_whole(out, (uint64_t)count);
    for (int32_t i = 0; i < count; i++) gr_put_cell(out, GR_VEC3, -1, &answer->path[i]);
    gr_put_whole(out, count && answer->links);
    for (int32_t i = 0; i < count && answer->links; i++)
        gr_put_cell(out, GR_U32, -1, &answer->links[i]);
}

static bool put_late_answer(gr_out *out, const grue_world *world, uint64_t ticket,
                            const grue_answer *answer) {
    const grue_question *question = answer ? gr_question_of(world, ticket) : NULL;
    gr_put_whole(out, ticket);
    gr_put_answer(out, question ? question->kind : GRUE_ASK_SIGHT,
                  question ? answer : &(grue_answer){0});
    return question != NULL;
}

static bool put_bodies(gr_out *out, va_list *list) {
    const grue_body *bodies = va_arg(*list, const grue_body *);
    int32_t count = va_arg(*list, int32_t);
    if (count < 0 || !bodies) count = 0;
    gr_put_whole(out, (uint64_t)count);
    for (int32_t i = 0; i < count; i++) (void)gr_put_record(out, COLUMNS(body_columns), &bodies[i]);
    return true;
}

static bool put_stats(gr_out *out, va_list *list) {
    const grue_actor *actors = va_arg(*list, const grue_actor *);
    const double *numbers = va_arg(*list, const double *);
    int32_t count = va_arg(*list, int32_t);
    if (count < 0 || !actors || !numbers) count = 0;
    gr_put_whole(out, (uint64_t)count);
    for (int32_t i = 0; i < count; i++) {
        gr_put_cell(out, GR_ACTOR, -1, &actors[i]);
        gr_put_cell(out, GR_F64, -1, &numbers[i]);
    }
    return true;
}

static bool put_plain(gr_out *out, char type, va_list *list) {
    gr_arg arg = {0};
    switch (type) {
    case 'a':
        arg.actor = va_arg(*list, grue_actor);
        gr_put_cell(out, GR_ACTOR, -1, &arg.actor);
        break;
    case 'p':
        arg.point = va_arg(*list, grue_vec3);
        gr_put_cell(out, GR_VEC3, -1, &arg.point);
        break;
    case 'f':
    case 'd':
        arg.number = va_arg(*list, double);
        gr_put_cell(out, GR_F64, -1, &arg.number);
        break;
    case 'i':
    case 'u': gr_put_whole(out, va_arg(*list, uint32_t)); break;
    case 't': gr_put_whole(out, (uint64_t)va_arg(*list, grue_time)); break;
    case 'w': gr_put_whole(out, va_arg(*list, uint64_t)); break;
    case 'Y':
        arg.data = va_arg(*list, const void *);
        gr_put_block(out, arg.data, va_arg(*list, size_t));
        break;
    default: return put_def(out, type, va_arg(*list, const void *));
    }
    return true;
}

bool gr_put_args(gr_out *out, const grue_world *world, const gr_call_def *def, va_list given) {
    va_list own;
    va_copy(own, given);
    va_list *list = &own;
    bool valid = true;
    for (const char *type = def->types; *type; type++) {
        uint64_t ticket = *type == 'A' ? va_arg(*list, uint64_t) : 0;
        switch (*type) {
        case 'n': valid &= put_name(out, kind_at(def, type), va_arg(*list, grue_id)); break;
        case 'V': valid &= put_value(out, va_arg(*list, const grue_value *)); break;
        case 'A':
            valid &= put_late_answer(out, world, ticket, va_arg(*list, const grue_answer *));
            break;
        case 'B': valid &= put_bodies(out, list); break;
        case 'L': valid &= put_stats(out, list); break;
        default: valid &= put_plain(out, *type, list);
        }
    }
    va_end(own);
    return valid;
}

/* ---- Reading ---- */

static void *take(gr_in *in, gr_pile *pile, int32_t count, size_t size) {
    void *items = in->status ? NULL : gr_pile_alloc(pile, (size_t)count * size);
    if (!items) gr_in_fail(in, GRUE_ERROR_MEMORY);
    return items;
}

static grue_id get_name(gr_in *in, const char *kind) {
    grue_id id = GRUE_NONE;
    gr_get_cell(in, GR_NAME, grue_pack_kind(in->pack, kind), &id);
    return id;
}

void gr_get_record(gr_in *in, const gr_column *columns, int32_t count, void *record) {
    for (int32_t i = 0; i < count; i++) {
        void *cell = (char *)record + columns[i].offset;
        if (columns[i].kind)
            *(grue_id *)cell = get_name(in, columns[i].kind);
        else if (columns[i].nature == GR_BOOL_CELL)
            *(bool *)cell = gr_get_whole(in, 1) != 0;
        else
            gr_get_cell(in, columns[i].type, -1, cell);
    }
}

static const void *get_cells(gr_in *in, gr_pile *pile, gr_column_type type, int32_t count) {
    char *cells = take(in, pile, count, gr_cell_size(type));
    for (int32_t i = 0; cells && i < count; i++)
        gr_get_cell(in, type, -1, cells + i * gr_cell_size(type));
    return cells;
}

static const char *get_optional_text(gr_in *in) {
    return gr_get_whole(in, 1) ? gr_get_text(in) : NULL;
}

static const void *get_def(gr_in *in, gr_pile *pile, char type) {
    any_def *def = take(in, pile, 1, sizeof *def);
    if (!def) return NULL;
    int32_t count = 0;
    const gr_column *columns = defaults_of(type, def, &count);
    gr_get_record(in, columns, count, def);
    if (type == 'D') def->actor.name = get_optional_text(in);
    if (type != 'O') return def;
    def->order.calls = gr_calls_by_id(in->pack, get_name(in, "calls"));
    def->order.goal = get_optional_text(in);
    def->order.arg_count = gr_get_count(in, GRUE_MAX_PARAMS);
    def->order.args = get_cells(in, pile, GR_VALUE, def->order.arg_count);
    return def;
}

grue_answer gr_get_answer(gr_in *in, gr_pile *pile) {
    grue_answer answer = {.status = (grue_answer_status)gr_get_whole(in, GRUE_ANSWER_LATER)};
    if (answer.status != GRUE_ANSWER_WHOLE && answer.status != GRUE_ANSWER_PARTIAL) return answer;
    if (gr_get_whole(in, 1))
        gr_get_cell(in, GR_VEC3, -1, &answer.point);
    else
        gr_get_cell(in, GR_F64, -1, &answer.value);
    answer.path_count = gr_get_count(in, MOST_CORNERS);
    answer.path = get_cells(in, pile, GR_VEC3, answer.path_count);
    if (gr_get_whole(in, 1)) answer.links = get_cells(in, pile, GR_U32, answer.path_count);
    return answer;
}

static void get_late_answer(gr_in *in, gr_pile *pile, gr_arg *arg) {
    arg->whole = (int64_t)gr_get_whole(in, UINT64_MAX);
    grue_answer *answer = take(in, pile, 1, sizeof *answer);
    if (answer) *answer = gr_get_answer(in, pile);
    arg->data = answer;
}

static void get_bodies(gr_in *in, gr_pile *pile, gr_arg *arg) {
    int32_t count = gr_get_count(in, INT32_MAX);
    grue_body *bodies = take(in, pile, count, sizeof *bodies);
    for (int32_t i = 0; bodies && i < count && !in->status; i++)
        gr_get_record(in, COLUMNS(body_columns), &bodies[i]);
    *arg = (gr_arg){.whole = count, .data = bodies};
}

static void get_stats(gr_in *in, gr_pile *pile, gr_arg *arg) {
    int32_t count = gr_get_count(in, INT32_MAX);
    grue_actor *actors = take(in, pile, count, sizeof *actors);
    double *numbers = take(in, pile, count, sizeof *numbers);
    for (int32_t i = 0; actors && numbers && i < count && !in->status; i++) {
        gr_get_cell(in, GR_ACTOR, -1, &actors[i]);
        gr_get_cell(in, GR_F64, -1, &numbers[i]);
    }
    *arg = (gr_arg){.whole = count, .data = actors, .numbers = numbers};
}

void gr_get_args(gr_in *in, gr_pile *pile, const gr_call_def *def, gr_arg args[GR_MAX_ARGS]) {
    gr_arg *arg = args;
    for (const char *type = def->types; *type; type++, arg++) {
        size_t size = 0;
        switch (*type) {
        case 'a': gr_get_cell(in, GR_ACTOR, -1, &arg->actor); break;
        case 'p': gr_get_cell(in, GR_VEC3, -1, &arg->point); break;
        case 'f':
        case 'd': gr_get_cell(in, GR_F64, -1, &arg->number); break;
        case 'i':
        case 'u': arg->whole = (int64_t)gr_get_whole(in, UINT32_MAX); break;
        case 't':
        case 'w': arg->whole = (int64_t)gr_get_whole(in, UINT64_MAX); break;
        case 'n': arg->whole = get_name(in, kind_at(def, type)); break;
        case 'V': arg->data = get_cells(in, pile, GR_VALUE, 1); break;
        case 'A': get_late_answer(in, pile, arg); break;
        case 'B': get_bodies(in, pile, arg); break;
        case 'L': get_stats(in, pile, arg); break;
        case 'Y':
            arg->data = gr_get_block(in, &size);
            arg->whole = (int64_t)size;
            break;
        default: arg->data = get_def(in, pile, *type);
        }
    }
}
