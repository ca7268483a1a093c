#include "fixture.h"

static grue_schema *schema;
const char *content_path = "test.yaml";
static game current;
static char content[1 << 20];

const char *const common = "actions: {slash: {}, spin: {}, heavy blow: {}}\n"
                           "creatures: {blob: {}, cave-troll: {}}\n"
                           "actors: {hero: {}, old tom: {}, Zoë: {}}\n"
                           "marks: {vent: {}, well: {}}\n"
                           "regions: {arcade: {}}\n"
                           "variables:\n"
                           "  alert: true\n"
                           "  rage: 2\n"
                           "  friend: {type: actor}\n"
                           "  mood: {type: state, default: battle}\n"
                           "  morale: {scope: group, default: 70%}\n"
                           "  alarm_level: {scope: world, default: 3}\n"
                           "stats: {mana: 100, 体力: 7}\n"
                           "settings: {tether: 10m, duel: {type: goal}}\n"
                           "outputs: {signal: {params: {mark: mark, loud: false}}}\n";

static grue_actor actor_in(uint32_t slot) { return (grue_actor){slot, slot ? 1 : 0}; }
static game *game_of(grue_context *context) { return (game *)context; }

/* ---- Facts and verbs ---- */

#define FACT(name)                                                                                 \
    static void name(grue_context *context __attribute__((unused)),                                \
                     const grue_value *args __attribute__((unused)), grue_value *out)

FACT(health) { out->number = args[0].actor.slot * 0.25; }
FACT(target) { *out = (grue_value){.actor = game_of(context)->target, .type = GRUE_VALUE_ACTOR}; }
FACT(state) {
    *out = (grue_value){.name = args[0].actor.slot == 1 ? 0 : 1, .type = GRUE_VALUE_NAME};
}
FACT(own_data) { out->number = *(const double *)context->user; }
FACT(counted) { out->number = ++game_of(context)->reads; }
FACT(type_of_first) { out->number = args[0].type; }
FACT(first_name) { out->number = 10 + args[0].name; }
FACT(third) { out->number = args[2].number; }
FACT(first_x) { out->number = args[0].point.x; }

static double five = 5, twelve = 12;

const grue_fact fixture_facts[] = {
    {"actor.health -> share", "A quarter for each slot", health},
    {"actor.target -> actor", "The same for all", target, GRUE_FACT_STEADY},
    {"actor.state -> state", "Only self is idle", state, GRUE_FACT_STEADY},
    {"place.distance -> distance", "Five", own_data, 0, &five},
    {"world.time -> time", "Twelve", own_data, 0, &twelve},
    {"event.source -> actor", "The target", target},
    {"counted -> number", "How often it was read", counted, GRUE_FACT_RANDOM},
    {"action.range -> distance", "Ten and its id", first_name},
    {"actor.range -> distance", "Five", own_data, 0, &five},
    {"actor.used(what: tag, within: time = 2s) -> time", "Its `within`", third},
    {"type_of(what: place = target) -> number", "What arrived", type_of_first},
    {"given(limit: distance = none) -> number", "What arrived", type_of_first},
    {"east_of(spot: point) -> distance", "Its x", first_x},
    {"secret -> number", "Five", own_data, GRUE_FOR_SCRIPTS, &five},
    {"stray(what: absent_kind) -> bool", "Cannot be used", counted}};

static grue_result lasts(grue_context *context, grue_value *values) {
    (void)context;
    (void)values;
    return GRUE_RUNNING;
}

static const grue_verb verbs[] = {
    {"approach(within: distance = 1m, to: place = target, pace: pace = walk)", "Walks", NULL,
     lasts},
    {"use(action: action)", "Acts", NULL, lasts},
    {"wait(time: time = forever, more: time = 0s)", "Waits", NULL, lasts},
    {"flee", "Runs", NULL, lasts},
    {"bark(times: number = 1, tag: tag = noise)", "Instant"},
    {"repeat(body: goal, times: number = 2)", "Has no update, but takes a goal"},
    {"kill(who: actor)", "For scripts", .flags = GRUE_FOR_SCRIPTS},
    {"hire(name: newcomer)", "Names an actor", .flags = GRUE_FOR_SCRIPTS},
    {"odd(what: absent_kind)", "Cannot be used"},
    {"lost(at: place = nowhere_known)", "Has a default that cannot be read"}};

/* ---- The reader ---- */

static void read_variable(grue_context *context, grue_id id, grue_actor subject, grue_value *out) {
    *out = game_of(context)->variables[subject.slot][id];
}

static void read_setting(grue_context *context, grue_id id, grue_actor subject, grue_value *out) {
    const game *g = game_of(context);
    *out = *gr_setting(g->pack, id, subject.slot == 1 ? g->creature : GRUE_NONE,
                       subject.slot == 1 ? g->placement : GRUE_NONE);
}

static void read_param(grue_context *context, grue_id of_goal, int32_t index, grue_value *out) {
    assert_non_null(grue_pack_name(game_of(context)->pack, "goals", of_goal));
    *out = game_of(context)->params[index];
}

static void actor_named(grue_context *context, const char *name, grue_value *out) {
    (void)context;
    uint32_t slot = strcmp(name, "hero") == 0 ? 2 : strcmp(name, "blob#1") == 0 ? 3 : 0;
    *out = (grue_value){.actor = actor_in(slot), .type = GRUE_VALUE_ACTOR};
}

static void mark_named(grue_context *context, grue_id mark, grue_value *out) {
    (void)context;
    *out =
        (grue_value){.mark = (uint64_t)mark, .point = {20 + mark, 30, 0}, .type = GRUE_VALUE_MARK};
}

static bool locate(grue_context *context, const grue_value *place, grue_vec3 *point) {
    (void)context;
    float slot = (float)place->actor.slot;
    *point = place->type == GRUE_VALUE_MARK ? place->point : (grue_vec3){slot, 2 * slot, 0};
    return place->type == GRUE_VALUE_MARK || place->actor.slot != 3;
}

static const gr_reader reader = {read_variable, read_setting, read_param,
                                 actor_named,   mark_named,   locate};

/* ---- The schema ---- */

static const grue_kind events = GR_EVENTS_KIND("damaged|spotted");
static const grue_kind kinds[] = {
    {"actions", "action", "Actions", GRUE_KIND_SECTION},
    {"creatures", "creature", "Creatures", GRUE_KIND_SECTION | GRUE_KIND_EXTENDS},
    {"actors", "actor", "Actors", GRUE_KIND_SECTION},
    {"marks", "mark", "Marks", GRUE_KIND_SECTION},
    {"regions", "region", "Regions", GRUE_KIND_SECTION},
    {"states", "state", "States", 0, "idle|battle|dead"},
    {"paces", "pace", "Paces", 0, "walk|run"},
    {"tags", "tag", "Tags", GRUE_KIND_OPEN},
    {"newcomers", "newcomer", "Newcomers", GRUE_KIND_OPEN}};

#define EXPR(key, type)                                                                            \
    { #key, GRUE_FIELD_EXPR, offsetof(top, key), "An expression", .of = (type) }

static const grue_field top_fields[] = {
    EXPR(expr, "any"),
    EXPR(when, "bool"),
    EXPR(weight, "number"),
    EXPR(delay, "time"),
    EXPR(spot, "point"),
    EXPR(move, "action"),
    {"is", GRUE_FIELD_EXPR, offsetof(top, is), "An expectation", .of = "bool",
     .flags = GRUE_SCRIPTED},
    {"do", GRUE_FIELD_CALLS, offsetof(top, calls), "Steps"},
    {"script", GRUE_FIELD_CALLS, offsetof(top, script), "Orders", .flags = GRUE_SCRIPTED},
    {"fixed", GRUE_FIELD_VALUE, offsetof(top, fixed), "A constant", .of = "time"}};
static const grue_field goal_fields[] = {
    {"steps", GRUE_FIELD_CALLS, offsetof(goal, steps), "Steps"},
    {"while", GRUE_FIELD_EXPR, offsetof(goal, condition), "A condition", .of = "bool"}};
static const grue_field actor_fields[] = {
    {"creature", GRUE_FIELD_NAME, 0, "Its kind", .of = "creatures"}};

static const grue_type top_type = {"top", sizeof(top), top_fields, GR_COUNT(top_fields)};
static const grue_type goal_type = {"goal", sizeof(goal), goal_fields, GR_COUNT(goal_fields)};
static const grue_type actor_type = {"actor", sizeof(grue_id), actor_fields, 1};

int fixture_start(void **unused) {
    (void)unused;
    assert_int_equal(gr_schema_create(NULL, &schema), GRUE_OK);
    assert_int_equal(gr_language_describe(schema, &events), GRUE_OK);
    for (int32_t i = 0; i < GR_COUNT(kinds); i++)
        assert_int_equal(grue_schema_add_kind(schema, &kinds[i]), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(schema, "", &top_type), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(schema, "goals", &goal_type), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(schema, "actors", &actor_type), GRUE_OK);
    assert_int_equal(grue_schema_add_facts(schema, fixture_facts, GR_COUNT(fixture_facts)),
                     GRUE_OK);
    assert_int_equal(grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs)), GRUE_OK);
    return 0;
}

int fixture_stop(void **unused) {
    (void)unused;
    grue_pack_destroy(current.pack);
    grue_schema_destroy(schema);
    return 0;
}

/* ---- Loading ---- */

grue_status try_load(const char *text, grue_allocator allocator, grue_pack **pack,
                     grue_diagnostics **diagnostics) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = content_path;
    def.text = text;
    def.allocator = allocator;
    return grue_pack_load(&def, pack, diagnostics);
}

static void write_content(const char *format, va_list args) {
    int used = snprintf(content, sizeof content, "grue: 1\n");
    assert_true(vsnprintf(content + used, sizeof content - used, format, args) <
                (int)sizeof content - used);
}

static void show(const grue_diagnostics *diagnostics) {
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++) {
        const grue_diagnostic *found = grue_diagnostics_get(diagnostics, i);
        print_error("[%s] %.900s\n", found->code, found->text);
    }
}

game *load(const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_content(format, args);
    va_end(args);
    grue_pack_destroy(current.pack);
    game *g = &current;
    *g = (game){.context = {&reader, actor_in(1), &g->random},
                .random = grue_random_stream(1, "test"),
                .target = actor_in(2),
                .creature = GRUE_NONE,
                .placement = GRUE_NONE};
    grue_diagnostics *diagnostics;
    grue_status status = try_load(content, (grue_allocator){0}, &g->pack, &diagnostics);
    show(diagnostics);
    grue_diagnostics_destroy(diagnostics);
    assert_int_equal(status, GRUE_OK);
    g->top = grue_pack_part(g->pack, "", &top_type);
    int32_t count;
    const gr_variable *variables = gr_variables(g->pack, &count);
    for (int32_t slot = 1; slot < 4; slot++)
        for (grue_id id = 0; id < count; id++) g->variables[slot][id] = variables[id].initial;
    return g;
}

game *load_key(const char *key, const char *text) {
    return load("%s: |-\n %s\n%s", key, text, common);
}

grue_value evaluate(const char *text) {
    game *g = load_key("expr", text);
    grue_value value;
    gr_eval(&g->context, g->top->expr, &value);
    return value;
}

double number_of(const char *text) {
    grue_value value = evaluate(text);
    assert_true(value.type == GRUE_VALUE_NUMBER || value.type == GRUE_VALUE_BOOL);
    return value.number;
}

const goal *goal_named(const game *g, const char *name) {
    const goal *goals = grue_pack_part(g->pack, "goals", &goal_type);
    return &goals[grue_pack_find(g->pack, "goals", name)];
}

grue_value argument(game *g, const gr_call *call, int32_t index) {
    assert_true(index < call->arg_count);
    grue_value value;
    gr_eval(&g->context, call->args[index], &value);
    return value;
}

void refuse(const char *code, const char *words, const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_content(format, args);
    va_end(args);
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_status status = try_load(content, (grue_allocator){0}, &pack, &diagnostics);
    const grue_diagnostic *first = grue_diagnostics_get(diagnostics, 0);
    bool as_expected = status != GRUE_OK && grue_diagnostics_count(diagnostics) == 1 &&
                       strcmp(first->code, code) == 0 && strstr(first->text, words);
    if (!as_expected) show(diagnostics);
    grue_diagnostics_destroy(diagnostics);
    grue_pack_destroy(pack);
    if (!as_expected) fail_msg("expected one [%s] with \"%s\" for:\n%.200s", code, words, content);
}

void refuse_key(const char *key, const char *text, const char *code, const char *words) {
    refuse(code, words, "%s: |-\n %s\n%s", key, text, common);
}
