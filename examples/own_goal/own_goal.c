/* A game that teaches Grue a section, a condition and a goal of its own, and writes a stat.
 * Usage: own_goal smithy.grue */
#include <grue/grue.h>
#include <stdio.h>

typedef struct game {
    bool daylight;
} game;

static const char game_key = 0;

/* ---- A section ---- */

typedef struct recipe {
    int32_t strikes;
    grue_time pause;
} recipe;

static const grue_kind recipe_kind = {"recipes", "recipe", "Things to forge.", GRUE_KIND_SECTION};
static const grue_field recipe_fields[] = {
    {"strikes", GRUE_FIELD_INT, offsetof(recipe, strikes), "Blows needed.", "3", .min = 1,
     .max = 99},
    {"pause", GRUE_FIELD_TIME, offsetof(recipe, pause), "After each.", "1s", GRUE_UNIT_TIME, 0, 60},
};
static const grue_type recipe_type = {"recipe", sizeof(recipe), recipe_fields, 2};

/* ---- A condition ---- */

static void read_daylight(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args;
    const game *state = grue_world_attached(grue_context_world(context), &game_key);
    out->number = state && state->daylight;
}

static const grue_fact daylight = {"world.daylight -> bool", "Whether the sun is up.",
                                   read_daylight};

/* ---- A goal ---- */

enum { RECIPE, STRUCK }; /* its argument, then its one local */

static grue_result forge(grue_context *context, grue_value *values) {
    if (values[RECIPE].type != GRUE_VALUE_NAME) return grue_goal_fail(context, "no recipe");
    const grue_pack *pack = grue_world_pack(grue_context_world(context));
    const recipe *recipes = grue_pack_part(pack, "recipes", &recipe_type);
    const recipe *making = &recipes[values[RECIPE].name];
    double struck = values[STRUCK].number;
    if (struck >= making->strikes) return GRUE_SUCCEEDED;
    values[STRUCK] = (grue_value){.type = GRUE_VALUE_NUMBER, .number = struck + 1};
    grue_value pause = {.type = GRUE_VALUE_NUMBER, .number = (double)making->pause / GRUE_SECOND};
    if (grue_goal_push_named(context, "wait", &pause, 1, GRUE_QUEUE_BACK) != GRUE_OK)
        return grue_goal_fail(context, "too many goals at once");
    return GRUE_RUNNING;
}

static const grue_verb forge_verb = {"forge(what: recipe)", "Hammers something out.",
                                     .update = forge, .locals = 1};

static grue_status teach(grue_schema *schema) {
    grue_status status = grue_schema_add_kind(schema, &recipe_kind);
    if (!status) status = grue_schema_add_fields(schema, "recipes", &recipe_type);
    if (!status) status = grue_schema_add_facts(schema, &daylight, 1);
    if (!status) status = grue_schema_add_verbs(schema, &forge_verb, 1);
    return status;
}

/* ---- The game ---- */

static grue_pack *load(const grue_schema *schema, const char *path) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = path;
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    grue_pack_load(&def, &pack, &diagnostics);
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
        (void)fprintf(stderr, "%s\n", grue_diagnostics_get(diagnostics, i)->text);
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

static void play(grue_world *world, const grue_pack *pack, game *state) {
    grue_world_attach(world, &game_key, state, NULL);
    grue_world_populate(world);
    grue_actor smith = grue_actor_find(world, "smith");
    grue_actor_info info = {0};
    grue_actor_get(world, smith, &info, sizeof info);
    for (int tick = 1; tick <= 80; tick++) {
        state->daylight = tick >= 20;
        double heat = tick * 40.0;
        grue_world_write_stat(world, grue_pack_find(pack, "values", "heat"), &smith, &heat, 1);
        grue_world_step(world, GRUE_SECOND / 10);
        int32_t count = 0;
        (void)grue_world_intents(world, &count);
        grue_id before = info.state;
        grue_actor_get(world, smith, &info, sizeof info);
        const char *name = grue_pack_name(pack, "states", info.state);
        if (info.state != before) printf("%4.1fs  the smith is %s\n", tick / 10.0, name);
    }
    grue_value made = {0};
    grue_variable_get(world, grue_pack_find(pack, "values", "made"), smith, &made);
    printf("%d sword made\n", (int)made.number);
}

int main(int argc, char **argv) {
    grue_schema *schema = NULL;
    grue_status status = grue_schema_create(NULL, &schema);
    if (!status) status = teach(schema);
    grue_pack *pack = status ? NULL : load(schema, argc > 1 ? argv[1] : "smithy.grue");
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = pack;
    grue_world *world = NULL;
    game state = {0};
    status = grue_world_create(&def, &world);
    if (status == GRUE_OK) play(world, pack, &state);
    grue_world_destroy(world);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    return status != GRUE_OK;
}
