/* The `best` body of a goal, the terms that its score can read, and how a score is cut up. */
#include "content/language/tree.h"
#include "mind/best.h"

static void read_term(grue_context *context, const grue_value *args, grue_value *out);

#define TERM(term, signature, help)                                                                \
    [term] = {signature, "In the score of a `best`: " help, read_term, GRUE_FACT_STEADY,           \
              (void *)&terms[term]}

static const grue_fact terms[GR_TERM_COUNT] = {
    TERM(GR_ENEMY_DAMAGE, "enemy_damage -> number",
         "hit points that enemies lose, with one turn of any effect and no overkill."),
    TERM(GR_ALLY_DAMAGE, "ally_damage -> number", "the same for allies and itself."),
    TERM(GR_LATER_DAMAGE, "later_damage -> number",
         "what enemies lose to effects after their first turn."),
    TERM(GR_ALLY_LATER_DAMAGE, "ally_later_damage -> number", "the same for allies and itself."),
    TERM(GR_KILLS, "kill_chance -> number", "the chance of killing each enemy, added up."),
    TERM(GR_ALLY_KILLS, "ally_kill_chance -> number", "the same for allies and itself."),
    TERM(GR_HEALING, "healing_done -> number",
         "hit points restored to allies and itself, less any to enemies."),
    TERM(GR_BUFFS, "buff_worth -> number",
         "the worth of good effects given and bad ones cured, negative on enemies."),
    TERM(GR_DISABLES, "disable_worth -> number",
         "the worth of bad effects given and good ones cured, negative on allies."),
    TERM(GR_FOCUS, "focus_damage -> number", "the damage to enemies whom an ally is after."),
    TERM(
        GR_SETUP, "setup_damage -> number",
        "what a surface that it lays would do to enemies, less allies, once its side sets it off."),
    TERM(GR_COST, "action_cost -> number", "what the game says the action costs."),
    TERM(GR_CHARGES_SPENT, "charges_spent -> number", "1 if the action has `charges`."),
    TERM(GR_PLANNED_ACTION, "planned_action -> action", "the action, or none."),
    TERM(GR_PLANNED_AIM, "planned_aim -> actor", "whom it is aimed at, or none."),
    TERM(GR_MOVED, "moved -> distance", "the whole walk, before and after the action."),
    TERM(GR_HAZARDS, "hazard_damage -> number", "the damage from surfaces on the way."),
    TERM(GR_FREE_ATTACKS, "free_attack_damage -> number",
         "the damage from free attacks on the way."),
    TERM(GR_COVER, "cover -> share",
         "how much of it is hidden, where it ends, from the known enemy who sees the most."),
    TERM(GR_EXPOSURE, "exposure -> number",
         "the share of it that each known enemy sees there, added up."),
    TERM(GR_DANGER, "danger -> number",
         "the most damage that each known enemy could walk up and do to it there, added up."),
    TERM(GR_NEXT_TURN, "next_turn -> number",
         "the most damage or healing that it could do to one other in its next turn from there."),
    TERM(GR_ENEMY_DISTANCE, "enemy_distance -> distance",
         "from there to the nearest known enemy; 0 with none."),
    TERM(GR_ALLY_DISTANCE, "ally_distance -> distance",
         "from there to where the nearest ally is going; 0 with none."),
    TERM(GR_TARGET_VIEW, "target_view -> share", "how much of its target it would see from there."),
    TERM(GR_FLANK, "flank_angle -> angle",
         "how far round from its target's facing it would be: 180deg is right behind."),
    TERM(GR_DESTINATION, "destination -> point", "where it ends."),
};

static void read_term(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *mind = gr_context_of(context);
    const gr_search *search = gr_bests_of(mind->world)->scoring[mind->lane->worker];
    ptrdiff_t term = (const grue_fact *)context->user - terms;
    if (!search) return;
    const gr_shot *shot = search->shot;
    if (term < GR_PLANNED_ACTION) {
        if (shot) out->number = search->outcome->terms[term];
    } else if (term == GR_PLANNED_ACTION) {
        gr_give_name(out, shot ? search->view.actions[shot->action] : GRUE_NONE);
    } else if (term == GR_PLANNED_AIM) {
        if (shot && shot->figure >= 0)
            *out = gr_actor_value(search->view.figures[shot->figure].actor);
    } else if (term < GR_COVER) {
        out->number = term == GR_MOVED     ? search->way->moved
                      : term == GR_HAZARDS ? search->way->hazards
                                           : search->way->free_attacks;
    } else if (term < GR_DESTINATION) {
        out->number = search->spot->terms[term - GR_COVER];
    } else {
        *out = gr_point(search->spot->at);
    }
}

/* ---- Cutting up the score ---- */

static uint32_t terms_in(const grue_expr *expr) {
    uint32_t reads = 0;
    for (int32_t term = 0; term < GR_TERM_COUNT; term++)
        if (gr_expr_reads(expr, &terms[term])) reads |= GR_TERM(term);
    return reads;
}

static gr_part part_of(const grue_expr *expr) {
    uint32_t reads = terms_in(expr);
    if (!(reads & ~GR_SHOT_TERMS)) return GR_SHOT_PART;
    if (reads & GR_SHOT_TERMS) return GR_MIXED_PART;
    return reads & GR_WAY_TERMS ? GR_WAY_PART : GR_SPOT_PART;
}

/* Replaces each sum or difference by its two sides, for as long as there is room. */
static int32_t find_addends(const grue_expr *score, gr_addend addends[GR_MAX_ADDENDS]) {
    int32_t count = 1;
    addends[0] = (gr_addend){score, 1};
    for (int32_t i = 0; i < count && count < GR_MAX_ADDENDS;) {
        const grue_expr *expr = addends[i].expr;
        if ((expr->op != GR_OP_ADD && expr->op != GR_OP_SUBTRACT) || expr->count != 2) {
            i++;
            continue;
        }
        double sign = expr->op == GR_OP_ADD ? addends[i].sign : -addends[i].sign;
        addends[count++] = (gr_addend){expr->args[1], sign};
        addends[i].expr = expr->args[0];
    }
    return count;
}

static void cut_score(grue_loader *loader, gr_best_def *def) {
    gr_addend found[GR_MAX_ADDENDS];
    int32_t count = find_addends(def->score, found);
    gr_addend *sorted = grue_loader_alloc(loader, (size_t)count * sizeof *sorted);
    int32_t next = 0;
    for (int32_t part = 0; sorted && part < GR_PARTS; part++) {
        for (int32_t i = 0; i < count; i++)
            if (part_of(found[i].expr) == (gr_part)part) sorted[next++] = found[i];
        def->first_addend[part + 1] = next;
    }
    def->addends = sorted;
}

/* ---- Fields ---- */

static void refuse_terms(grue_loader *loader, const grue_expr *expr, uint32_t refused,
                         const char *why) {
    uint32_t reads = terms_in(expr) & refused;
    int32_t term = 0;
    if (!reads) return;
    while (!(reads & GR_TERM(term))) term++;
    int length = 0;
    while (terms[term].signature[length] != ' ') length++;
    grue_loader_report_at(loader, GRUE_SEVERITY_ERROR, gr_expr_source(expr), "misplaced-term",
                          "`%.*s` %s", length, terms[term].signature, why);
}

static void check_best(grue_loader *loader, gr_best_def *def) {
    def->reads = terms_in(def->score) | terms_in(def->where);
    refuse_terms(loader, def->where, ~GR_SPOT_TERMS,
                 "belongs in `score`: `where` reads only the terms of the place where it ends");
    refuse_terms(loader, def->move, UINT32_MAX, "is not known before there is a plan");
    refuse_terms(loader, def->difficulty, UINT32_MAX, "is not known before there is a plan");
    if (!gr_best_acts(def))
        refuse_terms(loader, def->score, GR_SHOT_TERMS, "needs `actions` or `own_actions`");
    if (def->actions.count > GR_MAX_BEST_ACTIONS)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(def->source, "actions"),
                           "out-of-range", "a `best` weighs at most %d actions",
                           GR_MAX_BEST_ACTIONS);
    cut_score(loader, def);
}

static void check(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_best_def *defs = grue_loader_part(loader, "goals", &gr_best_part);
    for (grue_id id = 0; id < grue_pack_count(pack, "goals"); id++)
        if (defs[id].source && defs[id].score) check_best(loader, &defs[id]);
    const gr_turn_creature *creatures =
        grue_loader_part(loader, "creatures", &gr_turn_creature_type);
    for (grue_id id = 0; id < grue_pack_count(pack, "creatures"); id++)
        if (creatures[id].actions.count > GR_MAX_BEST_ACTIONS)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                               grue_node_get(grue_pack_creature(pack, id)->source, "actions"),
                               "out-of-range", "a creature has at most %d actions",
                               GR_MAX_BEST_ACTIONS);
}

#define AT(member) offsetof(gr_best_def, member)
static const grue_field best_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(source)},
    {"actions", GRUE_FIELD_NAME, AT(actions), "What it can use. With none it only picks a place.",
     .flags = GRUE_LIST, .of = "actions"},
    {"own_actions", GRUE_FIELD_BOOL, AT(own_actions), "It can use its creature's `actions` too."},
    {"score", GRUE_FIELD_EXPR, AT(score), "What a plan is worth, from its terms.",
     .flags = GRUE_REQUIRED, .of = "number"},
    {"where", GRUE_FIELD_EXPR, AT(where),
     "What must hold of the place where it ends. It fails if there is no such place.",
     .of = "bool"},
    {"move", GRUE_FIELD_EXPR, AT(move),
     "How far it may walk, if not its creature's `move`. A turn never allows more than is left.",
     .of = "distance"},
    {"split", GRUE_FIELD_BOOL, AT(split), "It may walk on after the action.", "true"},
    {"advance", GRUE_FIELD_BOOL, AT(advance),
     "With nothing worth doing in reach, it walks toward its best next turn.", "true"},
    {"difficulty", GRUE_FIELD_EXPR, AT(difficulty), "In place of its creature's `difficulty`.",
     .of = "share"},
    {"pace", GRUE_FIELD_NAME, AT(pace), "How fast it walks in real time.", "run", .of = "paces"},
    {"samples", GRUE_FIELD_INT, AT(samples), "How many places it samples where there is no grid.",
     "24", GRUE_UNIT_NONE, 0, 128},
};
static const grue_type best_type = {GR_TYPE("best", gr_best_def, best_fields)};

static const grue_field part_fields[] = {
    {"best", GRUE_FIELD_RECORD, 0,
     "Scores every place, action and aim together, and carries out the best.", .type = &best_type},
};
const grue_type gr_best_part = {GR_TYPE("goal", gr_best_def, part_fields)};

static const grue_field effect_fields[] = {
    {"worth", GRUE_FIELD_VALUE, offsetof(gr_effect_worth, worth),
     "What `best` takes it to be worth to its bearer, apart from damage and healing. Without it: "
     "-5 "
     "if it disables, silences, slows or dims sight, and 5 if it hides or speeds.",
     .of = "number"},
};
const grue_type gr_effect_worth_type = {GR_TYPE("effect", gr_effect_worth, effect_fields)};

grue_status gr_best_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "goals", &gr_best_part);
    if (!status) status = grue_schema_add_fields(schema, "effects", &gr_effect_worth_type);
    if (!status) status = grue_schema_add_goal_body(schema, "best", &gr_best_driver);
    if (!status) status = grue_schema_add_facts(schema, terms, GR_TERM_COUNT);
    return status ? status : grue_schema_add_check(schema, check);
}
