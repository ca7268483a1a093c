/* What content says of skills. */
#include "mind/skills.h"

static bool written(const grue_node *node, const char *key) {
    return grue_node_type_of(grue_node_get(node, key)) != GRUE_NODE_NULL;
}

static void check_skill(grue_loader *loader, void *record, const grue_node *node) {
    gr_skill *skill = record;
    grue_value chance;
    if (skill->row.chance && gr_expr_constant(skill->row.chance, &chance) &&
        !(chance.number >= 0 && chance.number <= 1))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "chance"),
                           "out-of-range", "`chance` must be from 0%% to 100%%");
    if (skill->values.count > GR_MAX_SKILL_VALUES)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "values"), "limit",
                           "a skill can have at most %d values", GR_MAX_SKILL_VALUES);
    if (!skill->row.events.count && !skill->periodic && written(node, "periodic"))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "periodic"), "conflict",
                           "a row that is not periodic needs an `event`, or it is never tried");
    skill->periodic |= skill->row.events.count == 0;
    if (!written(node, "cast")) skill->cast = -1;
    if (!written(node, "range")) skill->range = -1;
    skill->needs_comrade = skill->row.when && gr_expr_reads(skill->row.when, &gr_comrade_fact);
}

#define AT(member) offsetof(gr_skill, member)
static const grue_field skill_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(row.source)},
    {NULL, GRUE_FIELD_SITE, AT(row.site)},
    {"use", GRUE_FIELD_NAME, AT(action), "The action.", .flags = GRUE_REQUIRED, .of = "actions"},
    {"states", GRUE_FIELD_NAME, AT(states),
     "The only states in which it is tried. One that the actor lies dead in means: as it dies.",
     .flags = GRUE_LIST, .of = "states"},
    {"event", GRUE_FIELD_NAME, AT(row.events),
     "It is tried when one of these comes, and not at the periodic checks.", .flags = GRUE_LIST,
     .of = "events"},
    {"periodic", GRUE_FIELD_BOOL, AT(periodic),
     "A row with an `event` is tried at the periodic checks too."},
    {"behaviour", GRUE_FIELD_NAME, AT(row.behaviours), "Names by which it can be switched off.",
     .flags = GRUE_LIST | GRUE_DECLARES, .of = "behaviours"},
    {"when", GRUE_FIELD_EXPR, AT(row.when),
     "What must hold. If it reads `comrade`, it must hold of some ally nearby.", .of = "bool"},
    {"chance", GRUE_FIELD_EXPR, AT(row.chance), "The odds that it is taken each time it is tried.",
     .of = "share"},
    {"level", GRUE_FIELD_INT, AT(level), "Given to the game as the intent's amount.", "1",
     GRUE_UNIT_NONE, 1, 1e9},
    {"values", GRUE_FIELD_VALUE, AT(values), "Numbers for the game, as the intent's values.",
     .flags = GRUE_LIST, .of = "number"},
    {"aim", GRUE_FIELD_EXPR, AT(aim),
     "What it is aimed at; if not given `foe`, or itself with an action that is not for enemies.",
     .of = "place"},
    {"range", GRUE_FIELD_NUMBER, AT(range), "In place of the action's `range`.", NULL,
     GRUE_UNIT_DISTANCE, 0, 1e6},
    {"cast", GRUE_FIELD_TIME, AT(cast), "In place of the action's `windup`.", NULL, GRUE_UNIT_TIME,
     0, 86400},
    {"delay", GRUE_FIELD_TIME, AT(delay),
     "From the end of the cast until any row can use this action again.", NULL, GRUE_UNIT_TIME, 0,
     1e9},
    {"interruptible", GRUE_FIELD_BOOL, AT(interruptible), "Whether damage breaks the cast.",
     "true"},
    {"broken_by", GRUE_FIELD_NAME, AT(broken_by),
     "Other events that break the cast, such as `dispelled`.", .flags = GRUE_LIST, .of = "events"},
    {"talk", GRUE_FIELD_NAME, AT(talk), "A line that it speaks as the cast starts.", .of = "lines"},
    {"emote", GRUE_FIELD_NAME, AT(emote), "An emote that it shows as the skill lands.",
     .of = "emotes"},
    {"become", GRUE_FIELD_NAME, AT(brain), "A brain that it swaps to as the skill lands.",
     .of = "brains"},
    {"do", GRUE_FIELD_CALLS, AT(row.calls),
     "Steps that follow the landing. The brain's goals wait for them."},
};
#undef AT
static const grue_type skill_type = {GR_TYPE("skill", gr_skill, skill_fields), "use", check_skill};

#define AT(member) offsetof(gr_casting, member)
static const grue_field casting_fields[] = {
    {"every", GRUE_FIELD_TIME, AT(every), "The time between periodic checks.", "1s", GRUE_UNIT_TIME,
     0.001, 86400},
    {"first", GRUE_FIELD_ROLL, AT(first),
     "From spawning until the first of them. A roll spreads a crowd's checks over many steps.",
     NULL, GRUE_UNIT_TIME, 0, 86400},
    {"delay_from", GRUE_FIELD_CHOICE, AT(delay_from), "Which end of a cast its delay runs from.",
     "end", .of = "start|end"},
    {"delay_of", GRUE_FIELD_CHOICE, AT(delay_of),
     "Whose `delay` counts: the row used, or the first row of its action that fits the state.",
     "row", .of = "row|first_row"},
    {"no_aim", GRUE_FIELD_CHOICE, AT(no_aim),
     "Whether a check goes on after a row that passes but has no aim in range.", "next",
     .of = "next|stop"},
    {"talk_at", GRUE_FIELD_CHOICE, AT(talk_at), "At which end of a cast a row's `talk` is spoken.",
     "start", .of = "start|end"},
    {"pause", GRUE_FIELD_TIME, AT(pause), "How long it stands after a skill lands.", NULL,
     GRUE_UNIT_TIME, 0, 86400},
    {"comrades", GRUE_FIELD_NUMBER, AT(comrades), "How far it looks for a `comrade`.", "8m",
     GRUE_UNIT_DISTANCE, 0, 1000},
};
#undef AT
static const grue_type casting_type = {GR_TYPE("casting", gr_casting, casting_fields)};

static uint64_t bits_of(const grue_list *ids) {
    uint64_t bits = 0;
    for (int32_t i = 0; i < ids->count; i++) bits |= gr_id_bit(((const grue_id *)ids->items)[i]);
    return bits;
}

static void check_table(grue_loader *loader, void *record, const grue_node *node) {
    (void)loader;
    gr_skill_table *table = record;
    table->has_range = written(node, "attack_range");
    table->has_measure = written(node, "ranges_in");
    for (int32_t i = 0; i < table->rows.count; i++) {
        const gr_skill *skill = gr_skill_at(table, i);
        table->events |= bits_of(&skill->row.events);
        if (skill->periodic)
            table->periodic_states |= skill->states.count ? bits_of(&skill->states) : UINT64_MAX;
    }
}

#define AT(member) offsetof(gr_skill_table, member)
static const grue_field table_fields[] = {
    {"skills", GRUE_FIELD_RECORD, AT(rows),
     "Rows that are checked beside its brain; the first that passes is used.", .flags = GRUE_LIST,
     .type = &skill_type},
    {"casting", GRUE_FIELD_RECORD, AT(casting), "How its skills are checked and timed.", "{}",
     .type = &casting_type},
    {"normal_attack", GRUE_FIELD_NAME, AT(normal_attack), "The action that `strike` uses.",
     .of = "actions"},
    {"attack_range", GRUE_FIELD_NUMBER, AT(attack_range),
     "How near it comes to fight, and at most its normal attack's range. If not given, that range, "
     "or the shortest in its `battle`.",
     "1.5m", GRUE_UNIT_DISTANCE, 0, 1e6},
    {"ranges_in", GRUE_FIELD_CHOICE, AT(ranges_in),
     "How its attack, aggro, chase and loot ranges are measured; as that attack's is, if not "
     "given.",
     "centres", .of = "centres|edges|cells"},
};
#undef AT
const grue_type gr_skill_table_type = {GR_TYPE("skill table", gr_skill_table, table_fields), NULL,
                                       check_table};

static const grue_field temper_fields[] = {
    {"tags", GRUE_FIELD_NAME, offsetof(gr_temper, tags),
     "Words that `tagged` asks about, by which one trait knows of another.",
     .flags = GRUE_LIST | GRUE_DECLARES, .of = "tags"},
    {"casts", GRUE_FIELD_BOOL, offsetof(gr_temper, casts),
     "Whether its creature's `skills` are used.", "true"},
};
const grue_type gr_temper_type = {GR_TYPE("brain", gr_temper, temper_fields)};

static void derive_reach(const grue_pack *pack, grue_id creature, gr_skill_table *table) {
    bool strikes = table->normal_attack != GRUE_NONE;
    const grue_action *attack =
        strikes ? grue_pack_action(pack, table->normal_attack) : gr_shortest_attack(pack, creature);
    if (!attack || (table->has_range && !strikes)) return;
    if (!table->has_range || attack->range < table->attack_range)
        table->attack_range = attack->range;
    if (!table->has_measure) table->ranges_in = attack->measure;
}

static void check_swap(grue_loader *loader, const gr_brain *brains, const gr_skill *skill) {
    if (skill->brain == GRUE_NONE || brains[skill->brain].whole) return;
    grue_loader_report(
        loader, GRUE_SEVERITY_ERROR, grue_node_get(skill->row.source, "become"), "trait",
        "brain `%s` cannot run alone; if it is a trait, mix it into a whole brain with `extends`",
        grue_pack_name(grue_loader_pack(loader), "brains", skill->brain));
}

static bool has_a_state_for(const gr_brain *brain, const gr_skill *skill) {
    for (int32_t i = 0; i < brain->states.count; i++)
        if (gr_skill_fits(skill, brain->states.key_ids[i])) return true;
    return false;
}

/* All brains share one list of state names, so another brain's state is no unknown name. */
static void lint_states(grue_loader *loader, const gr_brain *brains, grue_id brain,
                        const gr_skill_table *table) {
    for (int32_t i = 0; i < table->rows.count; i++)
        if (gr_skill_at(table, i)->brain != GRUE_NONE) return;
    for (int32_t i = 0; i < table->rows.count; i++) {
        const gr_skill *skill = gr_skill_at(table, i);
        if (has_a_state_for(&brains[brain], skill)) continue;
        grue_loader_report(loader, GRUE_SEVERITY_WARNING,
                           grue_node_get(skill->row.source, "states"), "unreachable-state",
                           "brain `%s` has none of these states, so it never tries this row",
                           grue_pack_name(grue_loader_pack(loader), "brains", brain));
    }
}

static void check_tables(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_sections sections = gr_sections_of(pack);
    gr_skill_table *tables = grue_loader_part(loader, "creatures", &gr_skill_table_type);
    const gr_brain *brains = grue_loader_part(loader, "brains", &gr_brain_type);
    for (grue_id id = 0; id < sections.creature_count; id++) {
        gr_skill_table *table = &tables[id];
        grue_id brain = sections.creatures[id].brain;
        derive_reach(pack, id, table);
        for (int32_t i = 0; i < table->rows.count; i++)
            check_swap(loader, brains, gr_skill_at(table, i));
        if (brain != GRUE_NONE && brains[brain].whole && gr_loader_lints(loader))
            lint_states(loader, brains, brain, table);
    }
}

/* Brains can then tell skills from normal attacks, whether or not any action has the tag. */
static void declare_tag(grue_loader *loader) {
    static const char tag[] = "skill";
    (void)gr_loader_declare_name(loader, grue_pack_kind(grue_loader_pack(loader), "tags"), tag,
                                 sizeof tag - 1);
}

grue_status gr_describe_skill_fields(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "creatures", &gr_skill_table_type);
    if (!status) status = grue_schema_add_fields(schema, "brains", &gr_temper_type);
    if (!status) status = gr_schema_add_prepare(schema, declare_tag);
    return status ? status : grue_schema_add_check(schema, check_tables);
}
