/* One actor at one moment. */
#include "grue/monsters.h"
#include "grue/senses.h"
#include "mind/actions.h"
#include "world/why.h"

#include <stdlib.h>
#include <string.h>

static grue_source creature_key(const gr_answer *answer, const char *key) {
    return grue_node_source(gr_written(answer, "creatures", answer->info.creature, key));
}

/* ---- State and goals ---- */

static void say_cause(gr_answer *answer, const gr_memo *change) {
    const grue_trace *entry = gr_memo_last(change);
    const char *on = gr_entry_text(entry, "on"), *from = gr_entry_text(entry, "from");
    const gr_memo *rule = gr_recall(answer, "rule", NULL, &change->source);
    if (on)
        gr_say(answer, 1, entry->source, "came from %s by the rule for `%s`", from, on);
    else
        gr_say(answer, 1, entry->source, "came from %s %s", from,
               rule ? "when a rule's `when` came true" : "when its brain was changed");
    if (rule && rule->order < change->order) gr_say_terms(answer, 2, rule, rule->entries.count - 1);
}

static void say_state(gr_answer *answer) {
    const grue_world *world = answer->world;
    const gr_mind *mind = gr_mind_of(world, answer->actor.slot);
    const gr_state *state = gr_state_of(world, answer->actor.slot);
    answer->section = "state";
    if (!state) {
        bool obeys = answer->info.player || answer->info.brain == GRUE_NONE;
        gr_say(answer, 0, creature_key(answer, NULL),
               obeys ? "runs no brain, so it only obeys orders" : "has not thought yet");
        return;
    }
    const char *name = grue_pack_name(world->pack, "states", mind->state);
    gr_say(answer, 0, grue_node_source(state->source), "%s since %s, in the brain %s", name,
           gr_moment(mind->entered).text, grue_pack_name(world->pack, "brains", mind->brain));
    const gr_memo *change = gr_recall(answer, "state", NULL, NULL);
    const gr_brain *brain = &gr_minds_of(world)->brains[mind->brain];
    if (change && change->subject && !strcmp(change->subject, name))
        say_cause(answer, change);
    else if (brain->start == mind->state)
        gr_say(answer, 1, grue_node_source(brain->source), "the brain starts there");
    if (answer->info.dormant)
        gr_say(answer, 0, creature_key(answer, NULL), "is too far from any player to think");
}

/* A stock brain's `try` or `when` that only holds the next goal tells a designer nothing. */
static bool is_plumbing(const gr_answer *answer, const grue_goal_info *goal, int32_t index) {
    grue_goal_info next;
    return index > 0 && goal->source.file && !strncmp(goal->source.file, "stock:", 6) &&
           grue_pack_find(answer->world->pack, "goals", goal->name) == GRUE_NONE &&
           !grue_actor_goal(answer->world, answer->actor, index + 1, &next, sizeof next) &&
           next.depth > goal->depth;
}

/* How many of the goals that hold the one at `index` are told. */
static int32_t told_depth(const gr_answer *answer, int32_t index, int32_t depth) {
    int32_t told = 0;
    grue_goal_info above;
    while (index-- > 0 &&
           !grue_actor_goal(answer->world, answer->actor, index, &above, sizeof above)) {
        if (above.depth >= depth) continue;
        depth = above.depth;
        told += !is_plumbing(answer, &above, index);
    }
    return told;
}

static void say_goals(gr_answer *answer) {
    static const char *const roles[] = {[GR_REACTION_ROLE] = ", from a rule",
                                        [GR_SKILL_ROLE] = ", from a skill",
                                        [GR_ORDER_ROLE] = ", on an order"};
    const char *role = roles[gr_mind_of(answer->world, answer->actor.slot)->role];
    grue_goal_info goal;
    answer->section = "goals";
    for (int32_t i = 0; !grue_actor_goal(answer->world, answer->actor, i, &goal, sizeof goal); i++)
        if (!is_plumbing(answer, &goal, i))
            gr_say(answer, told_depth(answer, i, goal.depth), goal.source, "%s%s%s%s", goal.name,
                   goal.begun ? " since " : ", queued",
                   goal.begun ? gr_moment(goal.began).text : "", i == 0 && role ? role : "");
    grue_id action = answer->info.action;
    if (action != GRUE_NONE)
        gr_say(answer, 0, grue_node_source(gr_written(answer, "actions", action, NULL)),
               "is in the middle of %s", grue_pack_name(answer->world->pack, "actions", action));
}

/* ---- Beliefs ---- */

static void say_belief(gr_answer *answer, const grue_belief *belief) {
    static const char *const ways[][2] = {{"by sight", "sight"},
                                          {"by hearing", "hearing"},
                                          {"by smell", "smell"},
                                          {"by being attacked", NULL},
                                          {"by being told", NULL}};
    grue_value who = gr_actor_value(belief->about),
               where = gr_point(gr_point_in(answer->world, belief->position));
    gr_say(answer, 0, creature_key(answer, ways[belief->by][1]),
           "%s%s %s at %s: known %s at %s, awareness %s, %s", gr_value_words(answer, &who).text,
           gr_same(belief->about, answer->info.target) ? ", its target," : "",
           belief->visible || belief->certain ? "is" : "was last",
           gr_value_words(answer, &where).text, ways[belief->by][0], gr_moment(belief->sensed).text,
           gr_figure(belief->awareness, "").text,
           belief->spotted ? (belief->visible ? "spotted" : "spotted, but out of sight")
                           : "not yet spotted");
}

static void say_sensation(gr_answer *answer, const char *event, const char *past,
                          const char *sense) {
    const gr_memo *memo = gr_recall(answer, event, NULL, NULL);
    const grue_trace *entry = memo ? gr_memo_last(memo) : NULL;
    const grue_trace_field *x = grue_trace_get(entry, "x"), *y = grue_trace_get(entry, "y");
    if (!entry || !x || !y) return;
    grue_value where = gr_point((grue_vec3){(float)x->value.number, (float)y->value.number, 0});
    gr_say(answer, 0, creature_key(answer, sense), "last %s something at %s, at %s", past,
           gr_value_words(answer, &where).text, gr_moment(entry->time).text);
}

static void say_beliefs(gr_answer *answer) {
    grue_belief belief;
    answer->section = "beliefs";
    int32_t i = 0;
    for (; !grue_actor_belief(answer->world, answer->actor, i, &belief, sizeof belief); i++)
        say_belief(answer, &belief);
    if (i == 0) gr_say(answer, 0, creature_key(answer, "sight"), "knows of no enemy");
    say_sensation(answer, "hear", "heard", "hearing");
    say_sensation(answer, "smell", "smelled", "smell");
}

/* ---- Cooldowns ---- */

/* The deepest node on a dotted path. */
static const grue_node *follow(const grue_node *node, const char *path) {
    while (*path) {
        char step[GRUE_MAX_NAME + 1] = "";
        size_t length = strcspn(path, ".");
        memcpy(step, path, length < sizeof step ? length : sizeof step - 1);
        const grue_node *next = grue_node_type_of(node) == GRUE_NODE_LIST
                                    ? grue_node_item(node, (int32_t)strtol(step, NULL, 10))
                                    : grue_node_get(node, step);
        if (!next) break;
        node = next;
        path += length + (path[length] == '.');
    }
    return node;
}

static void say_spent(gr_answer *answer, gr_think *think, grue_id action) {
    const grue_action *def = &answer->world->sections.actions[action];
    const char *name = grue_pack_name(answer->world->pack, "actions", action);
    grue_time delay = 0;
    if (!grue_actor_skill_delay(answer->world, answer->actor, action, &delay) && delay > 0)
        gr_say(answer, 0, creature_key(answer, "skills"), "the skill %s is ready in %s", name,
               gr_moment(delay).text);
    if (!def->cooldown && !def->charges) return;
    int32_t left = def->charges ? gr_action_charges(answer->world, answer->actor.slot, action) : 0;
    if (left < def->charges)
        gr_say(answer, 0, grue_node_source(gr_written(answer, "actions", action, "charges")),
               "%s has %d of %d charges left", name, (int)left, (int)def->charges);
    const gr_memo *end = gr_recall(answer, "done", name, NULL);
    const gr_memo *cut = gr_recall(answer, "cancel", name, NULL);
    if (cut && (!end || cut->order > end->order)) end = cut;
    grue_time wait = end ? gr_memo_last(end)->time + def->cooldown - answer->world->now : 0;
    if (wait > 0 && gr_action_hindrance(think, action))
        gr_say(answer, 0, grue_node_source(gr_written(answer, "actions", action, "cooldown")),
               "%s is ready in %s", name, gr_moment(wait).text);
}

static void say_cooldowns(gr_answer *answer) {
    grue_world *world = answer->world;
    int32_t count = 0;
    const gr_timer *timers = gr_list(&gr_minds_of(world)->timers, answer->actor.slot, &count);
    answer->section = "cooldowns";
    for (int32_t i = 0; i < count; i++) {
        const char *site = grue_pack_name(world->pack, "sites", timers[i].site);
        if (site && timers[i].until > world->now && timers[i].until != GRUE_NEVER)
            gr_say(answer, 0, grue_node_source(follow(grue_pack_root(world->pack), site)),
                   "%s is ready in %s", site, gr_moment(timers[i].until - world->now).text);
    }
    gr_think think;
    gr_think_init(&think, &world->lane, answer->actor.slot);
    grue_random spare = *think.context.base.random;
    think.context.base.random = &spare;
    for (grue_id action = 0; action < grue_pack_count(world->pack, "actions"); action++)
        say_spent(answer, &think, action);
}

/* ---- Choices ---- */

static void say_outcome(gr_answer *answer, const grue_trace *entry) {
    const char *goal = gr_entry_text(entry, "goal"), *option = gr_entry_text(entry, "option");
    const grue_trace_field *roll = grue_trace_get(entry, "roll");
    if (!goal || !option)
        gr_say(answer, 0, entry->source, "at %s no option could be taken",
               gr_moment(entry->time).text);
    else
        gr_say(answer, 0, entry->source, "at %s %s chose %s%s%s", gr_moment(entry->time).text, goal,
               option, roll ? " on a roll of " : "",
               roll ? gr_figure(roll->value.number, "").text : "");
}

static void say_choice(gr_answer *answer, const gr_memo *memo) {
    say_outcome(answer, gr_memo_last(memo));
    for (int32_t i = 0; i < memo->entries.count; i++) {
        const grue_trace *entry = gr_memo_entry(memo, i);
        if (gr_entry_is(entry, "option")) gr_say_option(answer, 1, memo, i);
        if (!gr_entry_is(entry, "row")) continue;
        gr_say(answer, 1, entry->source, "this row of `%s` %s", gr_entry_text(entry, "of"),
               gr_entry_text(entry, "reason") ? "does not fit" : "fits");
        gr_say_terms(answer, 2, memo, i);
    }
}

/* A stock goal's choice does not hide the last one in the user's own content. */
static void say_choices(gr_answer *answer) {
    const gr_memo *last = gr_recall(answer, "choose", NULL, NULL), *own = NULL;
    const gr_memo *undecided = gr_recall(answer, "undecided", NULL, NULL);
    for (int32_t i = 0; i < answer->diary->memos.count; i++) {
        const gr_memo *memo = GR_AT(&answer->diary->memos, gr_memo, i);
        if (!strcmp(memo->event, "choose") && !gr_memo_last(memo)->detail &&
            (!own || memo->order > own->order))
            own = memo;
    }
    answer->section = "choice";
    if (own && own != last) say_choice(answer, own);
    if (last) say_choice(answer, last);
    if (undecided && (!last || undecided->order > last->order)) say_choice(answer, undecided);
}

grue_status grue_why_explain(grue_why *why, grue_world *world, grue_actor actor,
                             const grue_why_line **lines, int32_t *count) {
    gr_answer answer;
    grue_status status =
        lines && count ? gr_answer_begin(&answer, why, world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    say_state(&answer);
    say_goals(&answer);
    say_beliefs(&answer);
    say_cooldowns(&answer);
    say_choices(&answer);
    return gr_answer_end(&answer, lines, count);
}
