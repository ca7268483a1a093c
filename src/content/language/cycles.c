/* Finds goals that call themselves, directly or through the goal-typed settings of some creature.
 * The search keeps its own stack, because a chain of goals can be as long as the file. */
#include "content/language/compiler.h"

#include <stdio.h>

typedef struct visit {
    int32_t vertex;
    const gr_edge *next;
} visit;

typedef struct mark {
    int32_t pass; /* the last one that reached it */
    bool open;    /* on the stack */
    bool reported;
} mark;

typedef struct search {
    gr_compiler *c;
    visit *stack;
    mark *marks;
    int32_t pass;
    grue_id creature, placement;
} search;

static const gr_edge *edges_of(const search *s, int32_t vertex) {
    const gr_language *language = s->c->language;
    if (vertex < language->goals.count) return language->goals.items[vertex].edges;
    const grue_value *value =
        gr_setting(s->c->pack, vertex - language->goals.count, s->creature, s->placement);
    if (value->type != GRUE_VALUE_GOAL) return NULL;
    return ((const gr_listed_calls *)language->calls[value->name])->edges;
}

static const char *name_of(const search *s, int32_t vertex) {
    const gr_language *language = s->c->language;
    return vertex < language->goals.count ? language->goals.items[vertex].name.text
                                          : language->settings[vertex - language->goals.count].name;
}

static void report(search *s, int32_t depth, const gr_edge *closing) {
    if (s->marks[closing->to].reported) return;
    int32_t first = depth - 1;
    while (first > 0 && s->stack[first].vertex != closing->to) first--;
    for (int32_t i = first; i < depth; i++) s->marks[s->stack[i].vertex].reported = true;
    char trail[400] = "";
    for (int32_t i = first; i < depth; i++) {
        const char *name = name_of(s, s->stack[i].vertex);
        size_t used = strlen(trail);
        bool fits = used + strlen(name) + 2 * sizeof "... -> " < sizeof trail;
        snprintf(trail + used, sizeof trail - used, "%s -> ", fits ? name : "...");
        if (!fits) break;
    }
    const char *owner = s->placement >= 0  ? grue_pack_name(s->c->pack, "actors", s->placement)
                        : s->creature >= 0 ? grue_pack_name(s->c->pack, "creatures", s->creature)
                                           : NULL;
    grue_loader_report_at(s->c->loader, GRUE_SEVERITY_ERROR, closing->source, "cycle",
                          "goals call each other in a cycle: %s%s%s%s", trail,
                          name_of(s, closing->to), owner ? ", with the settings of " : "",
                          owner ? owner : "");
}

static void enter(search *s, int32_t depth, int32_t vertex) {
    s->marks[vertex].pass = s->pass;
    s->marks[vertex].open = true;
    s->stack[depth] = (visit){vertex, edges_of(s, vertex)};
}

static void explore(search *s, int32_t root) {
    if (s->marks[root].pass == s->pass) return;
    int32_t depth = 0;
    enter(s, depth++, root);
    while (depth) {
        visit *top = &s->stack[depth - 1];
        const gr_edge *edge = top->next;
        if (!edge) {
            s->marks[top->vertex].open = false;
            depth--;
            continue;
        }
        top->next = edge->next;
        if (s->marks[edge->to].open)
            report(s, depth, edge);
        else if (s->marks[edge->to].pass != s->pass)
            enter(s, depth++, edge->to);
    }
}

/* A cycle that the defaults do not have must pass through a setting that this entry gives. */
static void explore_own_settings(search *s, const gr_holders *holders, grue_id entry) {
    const gr_language *language = s->c->language;
    s->pass++;
    for (grue_id id = 0; holders->settings && id < language->setting_count; id++)
        if (holders->settings[(size_t)entry * (size_t)language->setting_count + (size_t)id].type ==
            GRUE_VALUE_GOAL)
            explore(s, language->goals.count + id);
}

static void explore_all(search *s, int32_t vertices) {
    const gr_compiler *c = s->c;
    for (int32_t vertex = 0; vertex < vertices; vertex++) explore(s, vertex);
    for (s->creature = 0; s->creature < c->language->creatures.count; s->creature++)
        explore_own_settings(s, &c->language->creatures, s->creature);
    const grue_node *actors = gr_section(c, "actors");
    for (int32_t i = 0; i < grue_node_count(actors); i++) {
        const char *creature = grue_node_text(grue_node_get(grue_node_item(actors, i), "creature"));
        s->creature = creature ? grue_pack_find(c->pack, "creatures", creature) : GRUE_NONE;
        s->placement = grue_pack_find(c->pack, "actors", grue_node_text(grue_node_key(actors, i)));
        if (s->placement >= 0) explore_own_settings(s, &c->language->actors, s->placement);
    }
}

void gr_check_cycles(gr_compiler *c) {
    const grue_allocator *allocator = grue_loader_allocator(c->loader);
    int32_t vertices = c->language->goals.count + c->language->setting_count;
    search s = {.c = c, .pass = 1, .creature = GRUE_NONE, .placement = GRUE_NONE};
    s.stack = gr_alloc(allocator, (size_t)vertices + 1, sizeof(visit));
    s.marks = gr_alloc(allocator, (size_t)vertices + 1, sizeof(mark));
    if (s.stack && s.marks)
        explore_all(&s, vertices);
    else
        gr_loader_out_of_memory(c->loader);
    gr_free(allocator, s.stack);
    gr_free(allocator, s.marks);
}
