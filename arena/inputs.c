/* What a person does between ticks: live, or again from a scenario's `inputs`. */
#include "state.h"

#include "grue/director.h"

#define WITHIN_A_MARK 0.02 /* metres: places reach a tool rounded to centimetres */

/* ---- Carrying one out ---- */

/* The script's order gives way to the person, and it gives no more until the body is let go. */
static grue_status take_control(grue_arena *arena, grue_actor actor, bool taken) {
    gr_body *body = gr_arena_body(arena, actor);
    if (body || !taken) arena->battle.awaits_players = taken;
    if (!body) return taken ? GRUE_ERROR_STALE : GRUE_OK;
    body->flags = taken ? body->flags | GR_BODY_TAKEN : body->flags & ~(uint32_t)GR_BODY_TAKEN;
    if (taken) gr_arena_note(arena, grue_actor_cancel_order(arena->world, actor));
    return grue_arena_walk(arena, actor, (grue_vec3){0});
}

static grue_status take_mark(grue_arena *arena, grue_actor actor, grue_vec3 at) {
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(arena->world, i, &mark, sizeof mark); i++) {
        if (flat_distance(mark.at, at) > WITHIN_A_MARK) continue;
        grue_value which = {.mark = mark.id, .point = mark.at, .type = GRUE_VALUE_MARK};
        return gr_arena_command(arena, actor, "take", &which, 1);
    }
    return GRUE_ERROR_NOT_FOUND;
}

static grue_status make_noise(grue_arena *arena, const grue_arena_input *input) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = input->at;
    sound.radius = (float)lesser(input->radius, GRUE_MAX_COORDINATE);
    return grue_world_make_sound(arena->world, &sound);
}

static grue_actor find(const grue_arena *arena, const char *name) {
    return name ? grue_actor_find(arena->world, name) : (grue_actor){0};
}

static grue_status apply(grue_arena *arena, const grue_arena_input *input) {
    grue_actor actor = find(arena, input->actor), aim = find(arena, input->aim);
    /* A body that has left can still be let go of. */
    if ((input->actor && !is_somebody(actor) && input->kind != GRUE_ARENA_INPUT_RELEASE) ||
        (input->aim && !is_somebody(aim)))
        return GRUE_ERROR_NOT_FOUND;
    switch (input->kind) {
    case GRUE_ARENA_INPUT_CONTROL: return take_control(arena, actor, true);
    case GRUE_ARENA_INPUT_RELEASE: return take_control(arena, actor, false);
    case GRUE_ARENA_INPUT_WALK: return grue_arena_walk(arena, actor, input->direction);
    case GRUE_ARENA_INPUT_GO: return grue_arena_go(arena, actor, input->at);
    case GRUE_ARENA_INPUT_PUT: return grue_arena_teleport(arena, actor, input->at);
    case GRUE_ARENA_INPUT_STANCE: return grue_arena_set_stance(arena, actor, input->stance);
    case GRUE_ARENA_INPUT_USE: return grue_arena_use(arena, actor, input->action, aim, input->at);
    case GRUE_ARENA_INPUT_TAKE: return take_mark(arena, actor, input->at);
    case GRUE_ARENA_INPUT_END_TURN: return grue_arena_end_turn(arena);
    case GRUE_ARENA_INPUT_NOISE: return make_noise(arena, input);
    case GRUE_ARENA_INPUT_LAMP: return grue_world_set_lamp(arena->world, input->lamp, input->lit);
    case GRUE_ARENA_INPUT_REST: return gr_arena_rest(arena);
    default: return GRUE_ERROR_ARGUMENT;
    }
}

void grue_arena_input_defaults(grue_arena_input *input, size_t size) {
    grue_arena_input ours = {
        .action = GRUE_NONE, .stance = GRUE_NONE, .lamp = GRUE_NONE, .lit = true};
    grue_sized_give(input, size, &ours, sizeof ours);
}

grue_status grue_arena_apply(grue_arena *arena, const grue_arena_input *given) {
    grue_arena_input input;
    grue_arena_input_defaults(&input, sizeof input);
    if (!arena || !grue_sized_take(&input, sizeof input, given)) return GRUE_ERROR_ARGUMENT;
    if (arena->stepping) return GRUE_ERROR_BUSY;
    return apply(arena, &input);
}

/* One that cannot be carried out does nothing, as a key pressed at the wrong moment does. */
void gr_inputs_run(grue_arena *arena) {
    const grue_list *list = &arena->rules.scenario->inputs;
    const gr_input_entry *entries = list->items;
    int32_t first = 0;
    for (int32_t last = list->count; first < last;) {
        int32_t middle = first + (last - first) / 2;
        if ((uint64_t)entries[middle].after < arena->clock.ticks)
            first = middle + 1;
        else
            last = middle;
    }
    for (; first < list->count && (uint64_t)entries[first].after == arena->clock.ticks; first++)
        (void)apply(arena, &entries[first].input);
}

/* ---- As content ---- */

/* By kind: the keys that it needs, and those that it may have besides. */
static const struct {
    const char *needs, *allows;
} keys_of[] = {{"actor", ""},
               {"actor", ""},
               {"actor direction", ""},
               {"actor at", ""},
               {"actor at", ""},
               {"actor stance", ""},
               {"actor action", "aim at"},
               {"actor at", ""},
               {"", ""},
               {"at radius", ""},
               {"lamp", "lit"},
               {"", ""}};

static void check_input(grue_loader *loader, void *record, const grue_node *node) {
    static const char *const keys[] = {"actor",  "aim",  "at",     "direction", "action",
                                       "stance", "lamp", "radius", "lit"};
    int32_t kind = ((const gr_input_entry *)record)->input.kind;
    const char *word = grue_node_text(grue_node_get(node, "do"));
    for (int32_t i = 0; word && kind >= 0 && kind < COUNT(keys_of) && i < COUNT(keys); i++) {
        const grue_node *value = grue_node_get(node, keys[i]);
        bool needed = strstr(keys_of[kind].needs, keys[i]) != NULL;
        if (needed && !value)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "missing-key", "`%s` needs `%s`",
                               word, keys[i]);
        if (!needed && value && !strstr(keys_of[kind].allows, keys[i]))
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, value, "misplaced-key",
                               "`%s` does not go with `%s`", keys[i], word);
    }
}

#define F(member, kind) #member, GRUE_FIELD_##kind, offsetof(gr_input_entry, input.member)
static const grue_field input_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_input_entry, source)},
    {FIELD(gr_input_entry, after, INT), "How many ticks come before it.", .flags = GRUE_REQUIRED,
     .min = 0, .max = 100000000},
    {"do", GRUE_FIELD_CHOICE, offsetof(gr_input_entry, input.kind), "What the person does.",
     .flags = GRUE_REQUIRED,
     .of = "control|release|walk|go|put|stance|use|take|end_turn|noise|lamp|rest"},
    {F(actor, TEXT), "Whose body it is."},
    {F(aim, TEXT), "Whom `use` is aimed at, in place of `at`."},
    {F(at, POINT), "Where."},
    {F(direction, POINT), "The way to `walk`; [0, 0] stops."},
    {F(action, NAME), "What to `use`.", .of = "actions"},
    {F(stance, NAME), "The `stance` to take.", .of = "stances"},
    {F(lamp, NAME), "The `lamp` to switch.", .of = "lamps"},
    {F(radius, NUMBER), "How far a `noise` carries.", .unit = GRUE_UNIT_DISTANCE, .min = 0,
     .max = GRUE_MAX_COORDINATE},
    {F(lit, BOOL), "Whether the lamp is then on.", "true"},
};
#undef F
const grue_type gr_input_type = {TYPE("input", gr_input_entry, input_fields), .check = check_input};

void gr_inputs_check(grue_loader *loader, const gr_scenario *scenario) {
    const gr_input_entry *entries = scenario->inputs.items, *holding = NULL;
    for (int32_t i = 0; i < scenario->inputs.count; i++) {
        const gr_input_entry *entry = &entries[i];
        if (entry->input.actor) gr_arena_check_actor(loader, grue_node_get(entry->source, "actor"));
        if (entry->input.aim) gr_arena_check_actor(loader, grue_node_get(entry->source, "aim"));
        if (i > 0 && entry->after < entries[i - 1].after)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(entry->source, "after"),
                               "conflict", "inputs have to be in order of `after`");
        if (entry->input.kind == GRUE_ARENA_INPUT_CONTROL) holding = entry;
        if (entry->input.kind == GRUE_ARENA_INPUT_RELEASE) holding = NULL;
    }
    if (holding)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, holding->source, "conflict",
                           "`control` needs a `release` after it, or a turn would wait for ever");
}
