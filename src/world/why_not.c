/* Why an actor did not see someone, enter a state, use an action or pursue a goal. */
#include "grue/monsters.h"
#include "grue/senses.h"
#include "mind/actions.h"
#include "mind/wheel.h"
#include "state/nearby.h"
#include "world/why.h"

#include <string.h>

static const char *name_in(const gr_answer *answer, const char *kind, grue_id id) {
    return grue_pack_name(answer->world->pack, kind, id);
}

/* ---- Sight ---- */

static void say_cone(gr_answer *answer, const grue_view *view, int32_t index) {
    const grue_cone_view *cone = &view->cones[index];
    const grue_node *sight = gr_written(answer, "creatures", answer->info.creature, "sight");
    const grue_node *node = grue_node_get(grue_node_get(sight, "cones"), cone->name);
    grue_source source = grue_node_source(node ? node : sight);
    grue_cone shape = {.arc = 360};
    (void)grue_actor_cone(answer->world, answer->actor, index, &shape, sizeof shape);
    if (!cone->in_range)
        gr_say(answer, 1, source, "cone %s: out of range, %s against %s", cone->name,
               gr_figure(view->distance, "m").text, gr_figure(cone->range, "m").text);
    else if (!cone->in_arc)
        gr_say(answer, 1, source, "cone %s: outside the arc, %s off its middle against %s",
               cone->name, gr_figure(cone->off_axis, "deg").text,
               gr_figure(shape.arc / 2, "deg").text);
    else if (!cone->in_vertical)
        gr_say(answer, 1, source, "cone %s: too far above or below", cone->name);
    else if (isinf(cone->rate))
        gr_say(answer, 1, source, "cone %s: inside, and it notices at once", cone->name);
    else
        gr_say(answer, 1, source, "cone %s: inside, and awareness rises by %s a second%s",
               cone->name, gr_figure(cone->rate, "").text,
               cone->glimpse ? ", but it only glimpses" : "");
}

static void why_unseen(gr_answer *answer, grue_actor other, const char *name) {
    grue_view view;
    grue_id creature = answer->info.creature;
    grue_source sight = grue_node_source(gr_written(answer, "creatures", creature, "sight"));
    answer->section = "sight";
    if (grue_actor_explain_sight(answer->world, answer->actor, other, &view, sizeof view)) {
        gr_say(answer, 0, sight, "does not look for %s", name);
        return;
    }
    gr_say(answer, 0, sight, "%s %s: %s", view.sees ? "does see" : "does not see", name,
           view.verdict);
    if (!grue_actor_is_hostile(answer->world, answer->actor, other))
        gr_say(answer, 1, grue_node_source(gr_written(answer, "creatures", creature, "faction")),
               "%s is not its enemy, and only enemies are noticed", name);
    bool known = !answer->world->def.space.ask; /* a game is asked only of those in a cone */
    for (int32_t i = 0; i < view.cone_count; i++) {
        say_cone(answer, &view, i);
        known |= view.cones[i].in_range && view.cones[i].in_arc && view.cones[i].in_vertical;
    }
    if (known)
        gr_say(answer, 1, sight, "at %s, %s of the body shows in light of %s: visibility %s",
               gr_figure(view.distance, "m").text, gr_figure(view.exposed, "%").text,
               gr_figure(view.light, "").text, gr_figure(view.visibility, "").text);
    gr_say(answer, 1, sight, "awareness is %s: it glimpses at %s and spots at 1",
           gr_figure(view.awareness, "").text, gr_figure(GRUE_GLIMPSE, "").text);
}

/* ---- States ---- */

static bool applies_in(const gr_state *state, const gr_rule *rule) {
    for (int32_t i = 0; i < state->answer_count; i++)
        if (state->answers[i] == rule) return true;
    for (int32_t i = 0; i < state->watch_count; i++)
        if (state->watches[i] == rule) return true;
    return false;
}

static void say_rule(gr_answer *answer, const gr_rule *rule, const char *owner) {
    const gr_state *state = gr_state_of(answer->world, answer->actor.slot);
    grue_source source = grue_node_source(rule->row.source);
    if (!applies_in(state, rule)) {
        gr_say(answer, 1, source, "a rule of %s leads there, but not from %s", owner,
               name_in(answer, "states", gr_mind_of(answer->world, answer->actor.slot)->state));
    } else if (rule->row.events.count == 0) {
        gr_say(answer, 1, source, "a rule of %s leads there", owner);
        (void)gr_say_condition(answer, 2, "when", rule->row.when);
    } else {
        gr_say(answer, 1, source, "a rule of %s leads there on an event", owner);
    }
    const gr_memo *tried = gr_recall(answer, "rule", NULL, &source);
    if (tried) {
        const char *reason = gr_entry_text(gr_memo_last(tried), "reason");
        gr_say(answer, 2, source, "at %s it %s%s", gr_moment(gr_memo_last(tried)->time).text,
               reason ? "did not fire, as " : "fired", reason ? reason : "");
        gr_say_terms(answer, 3, tried, tried->entries.count - 1);
    }
    for (int32_t i = 0; !tried && applies_in(state, rule) && i < rule->row.events.count; i++)
        gr_say(answer, 2, source, "no `%s` has reached it",
               name_in(answer, "events", ((const grue_id *)rule->row.events.items)[i]));
}

static int32_t say_rules(gr_answer *answer, grue_list rules, grue_id to, const char *owner) {
    int32_t found = 0;
    for (int32_t i = 0; i < rules.count; i++) {
        const gr_rule *rule = (const gr_rule *)rules.items + i;
        if (rule->to == to) say_rule(answer, rule, owner);
        found += rule->to == to;
    }
    return found;
}

static void why_not_entered(gr_answer *answer, grue_id to, const char *name) {
    const gr_mind *mind = gr_mind_of(answer->world, answer->actor.slot);
    const gr_state *now = gr_state_of(answer->world, answer->actor.slot);
    const gr_brain *brain = now ? &gr_minds_of(answer->world)->brains[mind->brain] : NULL;
    const gr_state *wanted = brain ? gr_find_state(brain, to) : NULL;
    answer->section = "state";
    if (!wanted) {
        gr_say(answer, 0,
               grue_node_source(gr_written(answer, "creatures", answer->info.creature, "brain")),
               "has no brain with the state %s", name);
        return;
    }
    grue_source source = grue_node_source(wanted->source);
    if (wanted == now) {
        gr_say(answer, 0, source, "is in %s, since %s", name, gr_moment(mind->entered).text);
        return;
    }
    gr_say(answer, 0, source, "is not in %s, but in %s", name,
           name_in(answer, "states", mind->state));
    int32_t found = say_rules(answer, brain->rules, to, "the brain");
    for (int32_t i = 0; i < brain->states.count; i++)
        if ((const gr_state *)brain->states.items + i != wanted)
            found += say_rules(answer, ((const gr_state *)brain->states.items)[i].rules, to,
                               brain->states.keys[i]);
    if (found == 0) gr_say(answer, 1, source, "no rule leads there");
}

/* ---- Actions, goals and options ---- */

typedef struct sought {
    grue_id action, goal; /* one is GRUE_NONE */
} sought;

/* Whether the steps name what is sought, themselves or through the `steps` of a goal. */
static bool leads_to(const gr_answer *answer, const grue_calls *calls, sought what, int depth) {
    const grue_pack *pack = answer->world->pack;
    for (int32_t i = 0; calls && depth > 0 && i < calls->count; i++) {
        const gr_call *call = &calls->items[i];
        if (call->kind == GR_CALL_GOAL && call->id == what.goal) return true;
        if (call->kind == GR_CALL_GOAL &&
            leads_to(answer, gr_minds_of(answer->world)->goals[call->id].steps, what, depth - 1))
            return true;
        for (int32_t j = 0; j < call->arg_count; j++) {
            grue_value arg;
            if (!gr_expr_constant(call->args[j], &arg)) continue;
            if (arg.type == GRUE_VALUE_NAME && arg.name == what.action &&
                arg.kind == grue_pack_kind(pack, "actions"))
                return true;
            if (arg.type == GRUE_VALUE_GOAL &&
                leads_to(answer, gr_calls_by_id(pack, arg.name), what, depth - 1))
                return true;
        }
    }
    return false;
}

enum { SEARCH_DEPTH = 6 };

/* Whether the entry weighs the option at `source`, or else the one called `name`. */
static bool weighs(const grue_trace *entry, const grue_source *source, const char *name) {
    const char *option = gr_entry_text(entry, "option");
    if (!option || !gr_entry_is(entry, "option")) return false;
    return source ? gr_same_source(entry->source, *source) : name && strcmp(option, name) == 0;
}

static const gr_memo *latest_weighing(const gr_answer *answer, const grue_source *source,
                                      const char *name) {
    const gr_memo *latest = NULL;
    for (int32_t i = 0; i < answer->diary->memos.count; i++) {
        const gr_memo *memo = GR_AT(&answer->diary->memos, gr_memo, i);
        if (latest && memo->order < latest->order) continue;
        for (int32_t j = 0; j < memo->entries.count; j++)
            if (weighs(gr_memo_entry(memo, j), source, name)) latest = memo;
    }
    return latest;
}

/* An action is scored once for each kind of aim, and a score means little without the winner's. */
static bool say_weighing(gr_answer *answer, const grue_source *source, const char *name) {
    const gr_memo *latest = latest_weighing(answer, source, name);
    if (!latest) return false;
    const grue_trace *last = gr_memo_last(latest);
    const char *chosen = gr_entry_is(last, "choose") ? gr_entry_text(last, "option") : NULL;
    gr_say(answer, 1, last->source, "was last weighed at %s, when it chose %s",
           gr_moment(last->time).text, chosen ? chosen : "nothing");
    for (int32_t i = 0; i < latest->entries.count; i++) {
        const grue_trace *entry = gr_memo_entry(latest, i);
        bool won = chosen && grue_trace_get(entry, "score") && weighs(entry, NULL, chosen);
        if (won || weighs(entry, source, name)) gr_say_option(answer, 2, latest, i);
    }
    for (int32_t i = 0; i < latest->entries.count; i++) {
        const grue_trace *entry = gr_memo_entry(latest, i);
        if (!gr_entry_is(entry, "row") || gr_entry_text(entry, "reason")) continue;
        gr_say(answer, 2, entry->source, "this row of `%s` fits", gr_entry_text(entry, "of"));
        gr_say_terms(answer, 3, latest, i);
    }
    return true;
}

static bool say_row(gr_answer *answer, const gr_row *row, const char *goal, sought what) {
    if (!leads_to(answer, row->calls, what, SEARCH_DEPTH)) return false;
    grue_source source = grue_node_source(row->source);
    if (say_weighing(answer, &source, NULL)) return true;
    gr_say(answer, 1, source, "a row of %s uses it, but an earlier one was always taken", goal);
    (void)gr_say_condition(answer, 2, "when", row->when);
    return true;
}

static bool say_steps(gr_answer *answer, const gr_goal *goal, const char *name, sought what) {
    if (!leads_to(answer, goal->steps, what, SEARCH_DEPTH)) return false;
    const gr_memo *end = gr_recall(answer, "end", name, NULL);
    const char *reason = end ? gr_entry_text(gr_memo_last(end), "reason") : NULL;
    grue_source source = grue_node_source(goal->source);
    gr_say(answer, 1, source, "the steps of %s use it", name);
    if (reason)
        gr_say(answer, 2, source, "at %s %s failed, as %s", gr_moment(gr_memo_last(end)->time).text,
               name, reason);
    (void)gr_say_condition(answer, 2, "while", goal->while_);
    return true;
}

/* Each goal that the actor has run and that could have led to what is sought. */
static bool say_goals(gr_answer *answer, sought what) {
    bool found = false;
    for (grue_id id = 0; id < grue_pack_count(answer->world->pack, "goals"); id++) {
        const char *name = name_in(answer, "goals", id);
        const gr_goal *goal = &gr_minds_of(answer->world)->goals[id];
        const gr_wheel *wheel = gr_wheel_of(answer->world, id);
        if (!gr_recall(answer, "begin", name, NULL) && !gr_recall(answer, "end", name, NULL))
            continue;
        found |= say_steps(answer, goal, name, what);
        for (int32_t i = 0; i < goal->first.count; i++)
            found |= say_row(answer, (const gr_row *)goal->first.items + i, name, what);
        for (int32_t i = 0; wheel && i < wheel->options.count; i++)
            found |= say_row(answer, &((const gr_option *)wheel->options.items)[i].row, name, what);
    }
    return found;
}

static bool say_skills(gr_answer *answer, const char *name) {
    const grue_node *creature = gr_written(answer, "creatures", answer->info.creature, NULL);
    const grue_node *rows = grue_node_get(creature, "skills");
    bool found = false;
    for (int32_t i = 0; i < grue_node_count(rows); i++) {
        const grue_node *row = grue_node_item(rows, i);
        const char *use = grue_node_text(grue_node_text(row) ? row : grue_node_get(row, "use"));
        grue_source source = grue_node_source(row);
        if (!use || strcmp(use, name) != 0) continue;
        found = true;
        if (say_weighing(answer, &source, NULL)) continue;
        const char *state = name_in(answer, "states", answer->info.state);
        gr_say(answer, 1, source,
               "this skill was never tried: its `states` or `event` did not come up, or an earlier "
               "row won; the state is now %s",
               state ? state : "none");
    }
    return found;
}

static void say_readiness(gr_answer *answer, grue_id action) {
    grue_world *world = answer->world;
    const grue_action *def = &world->sections.actions[action];
    grue_source source = grue_node_source(def->source);
    gr_think think;
    gr_think_init(&think, &world->lane, answer->actor.slot);
    gr_nearby_refresh(&world->lane);
    grue_random spare = *think.context.base.random;
    think.context.base.random = &spare;
    const char *hindrance = gr_action_hindrance(&think, action);
    if (hindrance) gr_say(answer, 1, source, "could not use it now, as %s", hindrance);
    grue_time delay = 0;
    if (!grue_actor_skill_delay(world, answer->actor, action, &delay) && delay > 0)
        gr_say(answer, 1, source, "its skill's `delay` has %s left", gr_moment(delay).text);
    (void)gr_say_condition(answer, 1, "requires", def->condition);
    grue_value target = gr_actor_value(answer->info.target);
    grue_vec3 at;
    if (!(def->aim & GRUE_AIM_ENEMY)) return;
    if (!gr_locate(world, answer->actor.slot, answer->info.target, &at))
        gr_say(answer, 1, source, "has no target to aim it at");
    else if (!gr_action_reaches(&think, action, &target))
        gr_say(answer, 1, source, "from here its target is out of range, %s against %s",
               gr_figure(gr_distance(answer->info.position, at), "m").text,
               gr_figure(def->range, "m").text);
}

static void why_unused(gr_answer *answer, grue_id action, const char *name) {
    grue_source source = grue_node_source(gr_written(answer, "actions", action, NULL));
    const gr_memo *used = gr_recall(answer, "use", name, NULL);
    const gr_memo *cut = gr_recall(answer, "cancel", name, NULL);
    answer->section = "action";
    gr_say(answer, 0, source, "%s %s%s%s", used ? "last used" : "has not used", name,
           used ? " at " : "", used ? gr_moment(gr_memo_last(used)->time).text : "");
    if (used && cut && cut->order > used->order)
        gr_say(answer, 1, source, "it was cancelled at %s: %s",
               gr_moment(gr_memo_last(cut)->time).text, gr_entry_text(gr_memo_last(cut), "reason"));
    say_readiness(answer, action);
    bool found = say_goals(answer, (sought){action, GRUE_NONE});
    found |= say_skills(answer, name);
    if (!found && !say_weighing(answer, NULL, name) && !used)
        gr_say(answer, 1, source, "no skill, and no goal that it has run, offers it");
}

static void why_not_pursued(gr_answer *answer, grue_id id, const char *name) {
    const gr_goal *goal = &gr_minds_of(answer->world)->goals[id];
    grue_source source = grue_node_source(goal->source);
    const gr_memo *begun = gr_recall(answer, "begin", name, NULL);
    const gr_memo *end = gr_recall(answer, "end", name, NULL);
    const char *reason = end ? gr_entry_text(gr_memo_last(end), "reason") : NULL;
    answer->section = "goal";
    gr_say(answer, 0, source, "%s %s%s%s", begun ? "last began" : "has not begun", name,
           begun ? " at " : "", begun ? gr_moment(gr_memo_last(begun)->time).text : "");
    if (reason)
        gr_say(answer, 1, source, "at %s it failed, as %s", gr_moment(gr_memo_last(end)->time).text,
               reason);
    (void)gr_say_condition(answer, 1, "while", goal->while_);
    if (!say_goals(answer, (sought){GRUE_NONE, id}) && !begun && !end)
        gr_say(answer, 1, source, "no goal that it has run names it");
}

/* An option is known only once the actor has weighed it. */
static bool why_not_chosen(gr_answer *answer, const char *name) {
    const gr_memo *latest = latest_weighing(answer, NULL, name);
    if (!latest) return false;
    answer->section = "option";
    gr_say(answer, 0, gr_memo_last(latest)->source, "has the option %s", name);
    return say_weighing(answer, NULL, name);
}

grue_status grue_why_not(grue_why *why, grue_world *world, grue_actor actor, const char *name,
                         const grue_why_line **lines, int32_t *count) {
    gr_answer answer;
    grue_status status =
        name && lines && count ? gr_answer_begin(&answer, why, world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    grue_actor other = grue_actor_find(world, name);
    grue_id action = grue_pack_find(world->pack, "actions", name);
    grue_id goal = grue_pack_find(world->pack, "goals", name);
    grue_id state = grue_pack_find(world->pack, "states", name);
    if (other.generation) why_unseen(&answer, other, name);
    if (action != GRUE_NONE) why_unused(&answer, action, name);
    if (goal != GRUE_NONE) why_not_pursued(&answer, goal, name);
    if (state != GRUE_NONE) why_not_entered(&answer, state, name);
    bool known = other.generation || action != GRUE_NONE || goal != GRUE_NONE ||
                 state != GRUE_NONE || why_not_chosen(&answer, name);
    status = gr_answer_end(&answer, lines, count);
    return known ? status : GRUE_ERROR_NOT_FOUND;
}
