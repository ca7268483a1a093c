/* A scenario's fields (its clock, `script` and `expect`), and what can be checked as it loads. */
#include "rules.h"

#define SPAN .unit = GRUE_UNIT_TIME, .min = 0, .max = GR_LONGEST
#define PERIOD .unit = GRUE_UNIT_TIME, .min = 0.0001, .max = GR_LONGEST

enum { BREAKS_NOTHING = 1 << 2 }; /* follows the two GRUE_BREAK_ bits */

static bool has(const grue_node *node, const char *key) {
    return grue_node_type_of(grue_node_get(node, key)) != GRUE_NODE_NULL;
}

static void refuse(grue_loader *loader, const grue_node *node, const char *key, const char *why) {
    if (has(node, key))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, key), "misplaced-key",
                           "`%s` %s", key, why);
}

/* ---- script ---- */

static void check_trigger(grue_loader *loader, gr_script_entry *entry, const grue_node *node) {
    static const char *const keys[] = {"at", "on", "enters", "when"};
    bool found = false;
    for (int32_t i = 0; i < COUNT(keys); i++) {
        if (!has(node, keys[i])) continue;
        if (found)
            refuse(loader, node, keys[i], "is a second start; use one of at, on, enters, when");
        if (!found) entry->trigger = (gr_trigger)i;
        found = true;
    }
    if (entry->trigger != GR_START_AT) refuse(loader, node, "every", "goes with `at`");
    if (entry->trigger == GR_START_AT && !entry->once && !entry->every)
        refuse(loader, node, "once", "cannot repeat a time; say how often with `every`");
    if (entry->trigger != GR_START_ENTERS) refuse(loader, node, "who", "goes with `enters`");
    if (entry->every && has(node, "once") && entry->once)
        refuse(loader, node, "once", "contradicts `every`");
}

static void check_entry(grue_loader *loader, void *record, const grue_node *node) {
    gr_script_entry *entry = record;
    check_trigger(loader, entry, node);
    if (!entry->actor) {
        refuse(loader, node, "breaks", "is for orders, which have an `actor`");
        refuse(loader, node, "resumes", "is for orders, which have an `actor`");
    }
    if (entry->breaks & BREAKS_NOTHING) {
        if (entry->breaks != BREAKS_NOTHING)
            refuse(loader, node, "breaks", "cannot list `nothing` beside something");
        entry->breaks = 0;
    }
}

#define F(member, kind) FIELD(gr_script_entry, member, kind)
static const grue_field entry_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_script_entry, source)},
    {NULL, GRUE_FIELD_SITE, offsetof(gr_script_entry, site)},
    {F(at, TIME), "It starts at this time. With no other start, that is 0s.", SPAN},
    {F(every, TIME), "After `at`, it starts again this often.", PERIOD},
    {F(on, NODE), "It starts in the tick after an event that matches these keys."},
    {F(enters, NAME), "It starts when someone enters this region.", .of = "regions"},
    {F(who, TEXT), "Who has to enter, if not any player."},
    {F(when, EXPR), "It starts when this becomes true.", .flags = GRUE_SCRIPTED, .of = "bool"},
    {F(once, BOOL), "It starts only the first time.", "true"},
    {F(actor, TEXT), "Who is ordered to do it. Without one it acts on the world."},
    {"do", GRUE_FIELD_CALLS, offsetof(gr_script_entry, calls), "What is done.",
     .flags = GRUE_SCRIPTED | GRUE_REQUIRED},
    {F(breaks, FLAGS), "What hands an ordered actor back to its brain.", "damage",
     .of = "damage|spotting|nothing"},
    {F(resumes, BOOL), "A broken order goes on once the brain is back in the state it left."},
};
#undef F
static const grue_type entry_type = {TYPE("script entry", gr_script_entry, entry_fields),
                                     .check = check_entry};

/* ---- expect ---- */

static void read_window(grue_loader *loader, gr_expectation *expectation, const grue_node *node) {
    const grue_time *ends = expectation->between.items;
    expectation->to = GRUE_NEVER;
    if (has(node, "between")) {
        refuse(loader, node, "at", "cannot go with `between`");
        if (expectation->between.count != 2 || ends[0] > ends[1]) {
            refuse(loader, node, "between", "takes two times, the earlier first, as in [1s, 2s]");
            return;
        }
        expectation->from = ends[0];
        expectation->to = ends[1];
    } else if (expectation->is) {
        expectation->from = expectation->to = has(node, "at") ? expectation->at : GRUE_NEVER;
    }
}

static void check_expectation(grue_loader *loader, void *record, const grue_node *node) {
    gr_expectation *expectation = record;
    if (has(node, "see") + has(node, "never") + has(node, "is") != 1) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "bad-expectation",
                           "an expectation needs exactly one of `see`, `never` and `is`");
        return;
    }
    if (!expectation->see) refuse(loader, node, "count", "goes with `see`");
    if (!expectation->is) {
        if (!has(node, "between"))
            refuse(loader, node, "at", "goes with `is`; events take `between`");
        refuse(loader, node, "actor", "goes inside the braces of `see` or `never`");
    }
    read_window(loader, expectation, node);
    bool counted = has(node, "count");
    expectation->least = counted ? expectation->count : expectation->see != NULL;
    expectation->most = counted ? expectation->count : expectation->see ? INT64_MAX : 0;
}

#define F(member, kind) FIELD(gr_expectation, member, kind)
static const grue_field expectation_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_expectation, source)},
    {F(see, NODE), "At least one event has to match these keys."},
    {F(never, NODE), "No event may match these keys."},
    {F(count, INT), "Exactly this many have to match.", .min = 0, .max = INT32_MAX},
    {F(between, TIME), "The first and last time that count, if not the whole run.", SPAN,
     .flags = GRUE_LIST},
    {F(at, TIME), "When `is` is tested, if not at the end.", SPAN},
    {F(actor, TEXT), "Who `self` is in `is`."},
    {F(is, EXPR), "What has to be true.", .flags = GRUE_SCRIPTED, .of = "bool"},
};
#undef F
static const grue_type expectation_type = {TYPE("expectation", gr_expectation, expectation_fields),
                                           .check = check_expectation};

/* ---- The whole ---- */

#define F(member, kind) FIELD(gr_scenario, member, kind)
static const grue_field scenario_fields[] = {
    {F(tick, TIME), "The time from one tick to the next.", "50ms", PERIOD},
    {F(duration, TIME), "The time of the last tick.", "60s", SPAN},
    {F(rounds, INT),
     "It is played in turns, for so many rounds; then in real time, if `duration` is longer.",
     .min = 1, .max = 1000000},
    {F(seed, NODE), "The whole number, below 2^64, that all rolls follow from. Without it: 1."},
    {F(stances, RECORD), "Ways of moving, beside or in place of normal, stealth and combat.",
     .flags = GRUE_MAP | GRUE_DECLARES, .keys = "stances", .type = &gr_stance_type},
    {F(script, RECORD), "Orders, and things that happen to the world.", .flags = GRUE_LIST,
     .type = &entry_type},
    {F(inputs, RECORD), "What a person played, tick by tick, as the studio saves it.",
     .flags = GRUE_LIST, .type = &gr_input_type},
    {F(expect, RECORD), "What `grue test` checks.", .flags = GRUE_LIST, .type = &expectation_type},
};
#undef F
const grue_type gr_scenario_type = {TYPE("scenario", gr_scenario, scenario_fields)};

/* Read by hand, as a number field would round a seed above 2^53. */
static uint64_t read_seed(grue_loader *loader, const grue_node *node) {
    if (grue_node_type_of(node) == GRUE_NODE_NULL) return 1;
    const char *text = grue_node_text(node);
    uint64_t seed = 0;
    bool valid = text && *text;
    for (; valid && *text; text++) {
        uint64_t digit = (uint64_t)(*text - '0');
        valid = digit <= 9 && seed <= (UINT64_MAX - digit) / 10;
        seed = seed * 10 + digit;
    }
    if (!valid)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "bad-number",
                           "`seed` must be a whole number from 0 to 18446744073709551615");
    return seed;
}

/* A run that was cut short from the command line is no mistake in the file. */
static void check_in_time(grue_loader *loader, const gr_scenario *scenario, grue_severity severity,
                          const grue_node *node, grue_time time) {
    if (time <= scenario->duration || time == GRUE_NEVER) return;
    const grue_node *root = grue_pack_root(grue_loader_pack(loader));
    const grue_node *duration = grue_node_get(root, has(root, "duration") ? "duration" : "rounds");
    const char *file = grue_node_source(duration).file;
    if (file && strcmp(file, "--set") == 0) severity = GRUE_SEVERITY_WARNING;
    char text[96] = "";
    gr_text_append_time(text, sizeof text, time);
    gr_text_append(text, sizeof text, " never comes: the scenario ends at ");
    gr_text_append_time(text, sizeof text, scenario->duration);
    grue_loader_report(loader, severity, node, "after-the-end", "%s", text);
}

bool gr_words_next(gr_words *words) {
    static const char between[] = " \t\r\n()[],;=.<>!+-*/";
    const grue_node *steps = grue_node_get(words->entry, "do");
    while (!words->rest || !*(words->rest += strspn(words->rest, between))) {
        bool listed = grue_node_type_of(steps) == GRUE_NODE_LIST;
        if (words->line >= (listed ? grue_node_count(steps) : 1)) return false;
        words->rest = grue_node_text(listed ? grue_node_item(steps, words->line) : steps);
        words->line++;
    }
    const char closing[] = {*words->rest, 0};
    bool quoted = closing[0] == '\'' || closing[0] == '"';
    const char *start = words->rest + quoted;
    size_t length = strcspn(start, quoted ? closing : between);
    words->word[0] = 0;
    gr_text_append(words->word, sizeof words->word, "%.*s", (int)length, start);
    words->rest = start + length + (quoted && start[length]);
    words->next = words->rest[strspn(words->rest, " \t")];
    return true;
}

static void check_order(grue_loader *loader, const grue_node *entry) {
    for (gr_words words = {entry}; gr_words_next(&words);)
        if (words.next == '(' && gr_arena_is_verb(words.word))
            grue_loader_report(
                loader, GRUE_SEVERITY_ERROR, grue_node_get(entry, "do"), "not-an-order",
                "`%s` acts on the world, so it goes in an entry without an `actor`", words.word);
}

static void link_entry(grue_loader *loader, const gr_scenario *scenario, gr_script_entry *entry) {
    const grue_node *node = entry->source;
    if (entry->on) gr_matcher_compile(loader, entry->on, &entry->matcher);
    if (entry->actor) gr_arena_check_actor(loader, grue_node_get(node, "actor"));
    if (entry->actor) check_order(loader, node);
    if (entry->who) gr_arena_check_actor(loader, grue_node_get(node, "who"));
    check_in_time(loader, scenario, GRUE_SEVERITY_WARNING, grue_node_get(node, "at"), entry->at);

    if (!entry->actor && !grue_calls_are_instant(entry->calls))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "do"), "needs-actor",
                           "this takes time, so it needs an `actor` to do it");
}

static void link_expectation(grue_loader *loader, const gr_scenario *scenario,
                             gr_expectation *expectation) {
    const grue_node *node = expectation->source;
    const grue_node *keys = expectation->see ? expectation->see : expectation->never;
    if (keys) gr_matcher_compile(loader, keys, &expectation->matcher);
    if (expectation->actor) gr_arena_check_actor(loader, grue_node_get(node, "actor"));
    check_in_time(loader, scenario, GRUE_SEVERITY_ERROR,
                  grue_node_get(node, has(node, "at") ? "at" : "between"), expectation->from);
}

static void list_listeners(grue_loader *loader, gr_scenario *scenario) {
    int32_t *found =
        grue_loader_alloc(loader, ((size_t)scenario->script.count + 1) * sizeof *found);
    scenario->listeners = found;
    for (int32_t i = 0; found && i < scenario->script.count; i++)
        if (AT(scenario->script, const gr_script_entry, i)->on)
            found[scenario->listener_count++] = i;
}

void gr_arena_check_scenario(grue_loader *loader) {
    gr_scenario *scenario = grue_loader_part(loader, "", &gr_scenario_type);
    const grue_pack *pack = grue_loader_pack(loader);
    if (has(grue_pack_root(pack), "duration"))
        scenario->rounds_in_turns = scenario->rounds;
    else if (scenario->rounds)
        scenario->duration = scenario->rounds * grue_pack_round(pack);
    list_listeners(loader, scenario);
    gr_inputs_check(loader, scenario);
    scenario->seed_value = read_seed(loader, scenario->seed);
    for (int32_t i = 0; i < scenario->script.count; i++)
        link_entry(loader, scenario, AT(scenario->script, gr_script_entry, i));
    for (int32_t i = 0; i < scenario->expect.count; i++)
        link_expectation(loader, scenario, AT(scenario->expect, gr_expectation, i));
}
