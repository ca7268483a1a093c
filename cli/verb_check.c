/* grue check: loads content and each of its cases, or a map. */
#include "scenario.h"

typedef struct counts {
    int32_t creatures, skills, cases;
    int32_t width, height, solid;
} counts;

static int32_t count_skills(const grue_pack *pack) {
    const grue_node *creatures = grue_node_get(grue_pack_root(pack), "creatures");
    int32_t rows = 0;
    for (int32_t i = 0; i < grue_node_count(creatures); i++) {
        const grue_node *skills = grue_node_get(grue_node_item(creatures, i), "skills");
        /* A lone row needs no brackets. */
        grue_node_type type = grue_node_type_of(skills);
        rows += type == GRUE_NODE_LIST ? grue_node_count(skills) : type != GRUE_NODE_NULL;
    }
    return rows;
}

static int32_t count_solid(const grue_level *level) {
    int32_t solid = 0;
    for (size_t i = 0; i < (size_t)level->width * (size_t)level->height; i++) {
        const grue_terrain *terrain = &level->terrains[level->cells[i]];
        bool shut = terrain->door && !terrain->open;
        solid += terrain->solid || terrain->pit || terrain->cover > 0 || shut;
    }
    return solid;
}

static counts count(const grue_pack *pack) {
    const grue_level *level = grue_pack_level(pack);
    return (counts){.creatures = grue_pack_count(pack, "creatures"),
                    .skills = count_skills(pack),
                    .cases = grue_pack_count(pack, "cases"),
                    .width = level->width,
                    .height = level->height,
                    .solid = count_solid(level)};
}

static bool check_cases(const cli_scenario *base, const cli_setup *setup) {
    bool fine = true;
    for (grue_id id = 0; id < grue_pack_count(base->pack, "cases"); id++) {
        cli_scenario scenario;
        fine &= cli_scenario_load(&scenario, setup, base->path, cli_name(base, "cases", id));
        cli_scenario_free(&scenario);
    }
    return fine;
}

static void print_json(const counts *found) {
    cli_print_json(json_pack("{si si si s{si si si}}", "creatures", found->creatures, "skills",
                             found->skills, "cases", found->cases, "level", "width", found->width,
                             "height", found->height, "solid", found->solid));
}

static void print_text(const char *path, const counts *found) {
    int32_t warning_count = cli_warning_count();
    cli_print(stdout, CLI_PLAIN, "%s: ", path);
    cli_print(stdout, CLI_GREEN, "ok");
    if (found->creatures) printf(", %d creature%s", found->creatures, cli_plural(found->creatures));
    if (found->skills) printf(", %d skill%s", found->skills, cli_plural(found->skills));
    if (found->cases) printf(", %d case%s", found->cases, cli_plural(found->cases));
    if (found->width)
        printf(", a level of %d x %d cells (%d solid)", found->width, found->height, found->solid);
    if (warning_count)
        cli_print(stdout, CLI_YELLOW, ", %d warning%s", warning_count, cli_plural(warning_count));
    putchar('\n');
}

static int run(const cli_args *args) {
    cli_setup setup;
    cli_scenario scenario = {0};
    bool fine = cli_setup_read(&setup, args);
    setup.lint = true;
    fine = fine && cli_scenario_load(&scenario, &setup, args->operands[0], setup.case_name) &&
           (setup.case_name || check_cases(&scenario, &setup));
    if (fine) {
        counts found = count(scenario.pack);
        if (args->json)
            print_json(&found);
        else
            print_text(scenario.path, &found);
    }
    cli_scenario_free(&scenario);
    cli_setup_free(&setup);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_verb cli_verb_check = {
    .name = "check",
    .usage = "FILE",
    .summary = "Load content with all its cases, or a map, and report what is wrong.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {cli_content_options},
    .run = run,
};
