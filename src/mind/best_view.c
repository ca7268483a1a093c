/* All that a search knows: the bodies that the mind has reason to know of, its actions, and the
 * answers of its space. No other file of `best` looks at who is where. */
#include "mind/actions.h"
#include "mind/best.h"
#include "sense/stimuli.h"
#include "space/ask.h"
#include "space/grid.h"
#include "space/links.h"
#include "state/nearby.h"
#include "state/relations.h"

#include <string.h>

#define EARSHOT 20.0 /* allies this far beyond its reach are still worth walking toward */

/* ---- Figures ---- */

static gr_figure figure_of(const grue_world *world, uint32_t slot, gr_side side) {
    const gr_body *body = &world->bodies[slot];
    const grue_creature *creature = gr_creature_of(world, slot);
    return (gr_figure){.actor = gr_handle(world, slot),
                       .at = body->position,
                       .claimed = body->position,
                       .radius = body->radius,
                       .height = (float)creature->height * (1 - body->crouch),
                       .facing = body->facing,
                       .hp = body->hp,
                       .wounds = gr_max(0, creature->hp - body->hp),
                       .side = side};
}

static bool is_nearer(const gr_view *view, const gr_figure *a, const gr_figure *b) {
    float first = gr_distance(view->figures[0].at, a->at);
    float second = gr_distance(view->figures[0].at, b->at);
    return first < second || (first == second && a->actor.slot < b->actor.slot);
}

/* Keeps them in order. When there is no room, the furthest who is not an enemy makes way. */
static void add_figure(gr_view *view, gr_figure figure) {
    int32_t at = view->figure_count;
    if (at == GR_MAX_FIGURES) {
        do at--;
        while (view->figures[at].side == GR_ENEMY || view->figures[at].side == GR_REMEMBERED);
        if (at == 0 || !is_nearer(view, &figure, &view->figures[at])) return;
    } else {
        view->figure_count++;
    }
    for (; at > 1 && is_nearer(view, &figure, &view->figures[at - 1]); at--)
        view->figures[at] = view->figures[at - 1];
    view->figures[at] = figure;
}

static void add_enemies(gr_view *view, const grue_world *world, uint32_t slot) {
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        const gr_belief *belief = &beliefs[i];
        uint32_t other = gr_slot(world, belief->who);
        if (gr_is_known_enemy(world, slot, belief)) {
            add_figure(view, figure_of(world, other, GR_ENEMY));
        } else if (other != GR_NOBODY && gr_same(belief->who, world->own[slot].target) &&
                   gr_hostile(world, slot, other)) {
            add_figure(view, (gr_figure){.actor = belief->who,
                                         .at = belief->position,
                                         .height = (float)gr_creature_of(world, other)->height,
                                         .facing = belief->facing,
                                         .side = GR_REMEMBERED});
        }
    }
}

static gr_figure *find_figure(gr_view *view, grue_actor actor) {
    for (int32_t i = 0; i < view->figure_count; i++)
        if (gr_same(view->figures[i].actor, actor)) return &view->figures[i];
    return NULL;
}

static void heed_ally(gr_view *view, const grue_world *world, gr_figure *ally) {
    gr_figure *quarry = find_figure(view, world->actors[ally->actor.slot].target);
    if (quarry) quarry->focused = true;
    int32_t count;
    const gr_claim *claim = gr_list(&gr_bests_of(world)->plan_claims, ally->actor.slot, &count);
    if (!claim || view->in_turn) return;
    ally->claimed = claim->at;
    gr_figure *patient = find_figure(view, claim->patient);
    if (patient) patient->wounds = gr_max(0, patient->wounds - claim->healing);
}

void gr_view_figures(gr_view *view, const grue_world *world, uint32_t slot, double within) {
    view->in_turn = gr_turn_of(world, slot) != NULL;
    view->figures[0] = figure_of(world, slot, GR_SELF);
    view->figure_count = 1;
    add_enemies(view, world, slot);
    /* Whoever has no brain is the game's puppet, and knows all. */
    bool puppet = world->actors[slot].brain == GRUE_NONE;
    gr_nearby walk = gr_nearby_from(world, view->figures[0].at, within, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        uint32_t flags = world->bodies[other].flags;
        if (other == slot || flags & (GR_DEAD | GR_ABSENT)) continue;
        if (!gr_hostile(world, slot, other))
            add_figure(view, figure_of(world, other,
                                       gr_allied(world, slot, other) ? GR_ALLY : GR_BYSTANDER));
        else if (puppet && !(flags & GR_HIDDEN) && !find_figure(view, gr_handle(world, other)))
            add_figure(view, figure_of(world, other, GR_ENEMY));
    }
    for (int32_t i = 1; i < view->figure_count; i++)
        if (view->figures[i].side == GR_ALLY) heed_ally(view, world, &view->figures[i]);
    const gr_figure *target = find_figure(view, world->own[slot].target);
    view->target = target ? (int32_t)(target - view->figures) : -1;
}

/* ---- The view ---- */

/* Returns the longest of their ranges. */
static double add_actions(gr_view *view, gr_think *think, grue_list actions) {
    const grue_world *world = think->context.world;
    double longest = 0;
    for (int32_t i = 0; i < actions.count && view->action_count < GR_MAX_BEST_ACTIONS; i++) {
        grue_id action = ((const grue_id *)actions.items)[i];
        grue_list taken = {.items = view->actions, .count = view->action_count};
        if (grue_list_holds(&taken, action) || gr_action_hindrance(think, action)) continue;
        grue_estimate estimate;
        gr_estimate(world,
                    &(grue_estimate_question){GRUE_ESTIMATE_ACTION, action, GRUE_NONE,
                                              .user = think->context.base.self},
                    &estimate);
        if (estimate.unusable) continue;
        view->actions[view->action_count++] = action;
        longest = gr_max(longest, world->sections.actions[action].range + estimate.area);
    }
    return longest;
}

void gr_take_view(gr_view *view, gr_think *think, grue_id goal) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    const gr_best_def *def = &gr_bests_of(world)->defs[goal];
    const gr_turn_state *turn = gr_turn_of(world, slot);
    view->goal = goal;
    view->has_acted = turn && turn->flags & GR_ACTION_SPENT;
    view->move =
        def->move ? gr_eval_number(&think->context.base, def->move) : gr_whole_move(world, slot);
    view->move = view->move > 0 ? gr_min(view->move, turn ? turn->move_left : 1000) : 0;
    view->action_count = 0;
    double range = add_actions(view, think, def->actions);
    if (def->own_actions)
        range = gr_max(range, add_actions(view, think, gr_turn_creature_of(world, slot)->actions));
    gr_view_figures(view, world, slot, view->move + range + EARSHOT);
}

static uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return grue_hash_word(hash, bits);
}

/* It is kept in the state, so it leaves out the ids of content. */
uint64_t gr_view_hash(const gr_view *view, const grue_world *world) {
    const gr_table *surfaces = &gr_turns_of(world)->surfaces;
    uint64_t hash = hash_number(gr_grid(world) ? gr_grid_revision(gr_grid(world)) : 0, view->move);
    hash = grue_hash_word(hash, (uint64_t)world->now);
    hash = grue_hash_word(hash, (uint64_t)view->action_count << 1 | view->has_acted);
    for (int32_t i = 0; i < surfaces->rows.count; i++) {
        const gr_surface_change *change = GR_ROW(surfaces, gr_surface_change, i);
        hash = hash_number(hash, (change->y * 8192.0 + change->x) * 2 + (change->surface >= 0));
    }
    for (int32_t i = 0; i < view->figure_count; i++) {
        const gr_figure *figure = &view->figures[i];
        int32_t effects;
        (void)gr_effects(world, figure->actor.slot, &effects);
        hash = grue_hash_word(hash, (uint64_t)figure->actor.slot << 32 | (uint32_t)effects);
        hash = hash_number(hash_number(hash_number(hash, figure->at.x), figure->at.y), figure->hp);
        if (figure->at.z != 0) hash = hash_number(hash, figure->at.z);
    }
    return hash;
}

uint64_t gr_known_hash(const grue_world *world, uint32_t slot) {
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, slot, &count);
    uint64_t hash = 0;
    for (int32_t i = 0; i < count; i++)
        if (gr_is_known_enemy(world, slot, &beliefs[i]))
            hash ^= grue_hash_word(1, beliefs[i].who.slot);
    return hash;
}

/* ---- Scratch memory ---- */

typedef struct array_list {
    gr_array *items[15];
} array_list;

static array_list arrays_of(gr_search *search) {
    return (array_list){{&search->tiles, &search->heap, &search->flood.ways, &search->flood.found,
                         &search->onward.ways, &search->onward.found, &search->spots,
                         &search->stands, &search->shots, &search->options, &search->hits,
                         &search->threats, &search->cells, &search->marks, &search->corners}};
}

gr_search *gr_search_open(gr_search **home, gr_lane *lane, uint32_t slot) {
    if (!*home) *home = gr_alloc(gr_allocator(lane->world), 1, sizeof **home);
    gr_search *search = *home;
    lane->failed |= !search;
    if (!search) return NULL;
    array_list arrays = arrays_of(search);
    for (int32_t i = 0; i < GR_COUNT(arrays.items); i++) arrays.items[i]->count = 0;
    search->lane = lane;
    search->world = lane->world;
    search->slot = slot;
    search->body = gr_question(lane->world, slot, GRUE_ASK_SIGHT);
    if (lane->world->def.space.ask && !gr_takes_links(lane->world, slot))
        search->body.flags |= GRUE_QUESTION_NO_LINKS;
    search->work = search->stage = search->cursor = 0;
    search->inputs = search->salt = 0;
    search->waiting = search->quiet = search->faulty = search->useful = search->harmful = false;
    return search;
}

void gr_search_free(const grue_allocator *allocator, gr_search *search) {
    if (!search) return;
    array_list arrays = arrays_of(search);
    for (int32_t i = 0; i < GR_COUNT(arrays.items); i++) gr_array_free(allocator, arrays.items[i]);
    gr_free(allocator, search);
}

void *gr_search_grow(gr_search *search, gr_array *array, size_t size, int32_t count) {
    void *added = gr_array_add(gr_allocator(search->world), array, size, count);
    search->lane->failed |= !added;
    return added;
}

/* ---- Questions ---- */

/* A preview may leave nothing waiting, so it takes what the game can say at once. */
static void ask_at_once(const grue_world *world, const grue_question *question,
                        grue_answer *answer) {
    *answer = (grue_answer){0};
    world->def.space.ask(world->def.space.user, question, answer, 1);
    if (answer->status == GRUE_ANSWER_NONE || answer->status >= GRUE_ANSWER_LATER ||
        !isfinite(answer->value) || !gr_valid_point(answer->point))
        *answer = gr_fallback(question);
    if (question->kind == GRUE_ASK_PATH && answer->value <= 0)
        answer->value = gr_distance(question->from, question->to);
}

static bool recall(const gr_search *search, gr_memo *memo) {
    int32_t count;
    const gr_memo *memos = gr_list(&gr_bests_of(search->world)->memos, search->slot, &count);
    for (int32_t i = 0; i < count; i++) {
        if (memos[i].key != memo->key) continue;
        *memo = memos[i];
        return true;
    }
    return false;
}

bool gr_search_ask(gr_search *search, uint64_t key, const grue_question *question, gr_memo *memo) {
    const grue_world *world = search->world;
    bool late = world->def.space.ask && !gr_turns_of(world)->previewing;
    *memo = (gr_memo){grue_hash_word(key ^ search->salt, question->kind)};
    if (late && recall(search, memo)) return memo->value >= 0;
    if (late && search->quiet) return false;
    grue_answer answer;
    if (world->def.space.ask && !late) {
        ask_at_once(world, question, &answer);
    } else if (!gr_ask(search->lane, search->slot, memo->key, question, &answer)) {
        search->waiting = true;
        return false;
    }
    memo->value = answer.status == GRUE_ANSWER_WHOLE ? answer.value : -1;
    memo->point = answer.point;
    if (late) {
        gr_memo *kept = gr_list_add(&gr_bests_of(world)->memos, search->slot);
        if (kept) *kept = *memo;
        search->lane->failed |= !kept;
    }
    return memo->value >= 0;
}

double gr_search_sight(gr_search *search, uint64_t key, grue_vec3 from, grue_vec3 to, float eye,
                       float height) {
    const grue_grid *grid = gr_grid(search->world);
    if (gr_clouded(search->world, from, to)) return 0;
    if (grid) return gr_grid_sight(grid, from, to, eye, height);
    grue_question question = search->body;
    question.from = from;
    question.to = to;
    question.eye = eye;
    question.height = height;
    gr_memo memo;
    return gr_search_ask(search, key, &question, &memo) ? gr_min(memo.value, 1) : 0;
}
