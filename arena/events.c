/* Every event that a run can record, so that a matcher which could never match is refused. */
#include "rules.h"

/* Keys are `key:what`, where `what` is a kind of name, or actor, number, bool, option or text.
 * A key `at:point` stands for `x` and `y`, and any other point for `KEY_x` and `KEY_y`. Outputs
 * are events too, and are found in the content. */
static const struct {
    const char *name, *keys;
} events[] = {
    /* From the core's trace. */
    {"spawn", "creature:creatures at:point region:regions dead:bool"},
    {"despawn", ""},
    {"state", "from:states to:states on:events"},
    {"choose", "goal:goals option:option odds:number roll:number aim:text moved:number "
               "score:number at:point aim:point bonus:actions"},
    {"error", "reason:text term:text"},
    {"use", "action:actions aim:actor level:number"},
    {"done", "action:actions"},
    {"cancel", "action:actions reason:text"},
    {"bark", "line:lines"},
    {"emote", "emote:emotes"},
    {"order", "result:text goal:text reason:text"},
    {"loop", "state:states"},
    {"signal", "signal:text"},
    {"glimpse", "about:actor at:point"},
    {"spot", "about:actor at:point"},
    {"lose", "about:actor at:point"},
    {"find", "about:actor at:point"},
    {"told", "about:actor at:point by:actor"},
    {"hear", "at:point sound:sounds amount:number"},
    {"smell", "at:point amount:number"},
    /* The arena's own. */
    {"land", "action:actions aim:actor"},
    {"hit", "by:actor damage:number action:actions effect:effects hp:number"},
    {"heal", "by:actor amount:number action:actions effect:effects hp:number"},
    {"die", "by:actor"},
    {"effect", "effect:effects by:actor"},
    {"effect_end", "effect:effects"},
    {"refuse", "action:actions reason:text"},
    {"attack_missed", "source:actor action:actions"},
    {"blocked", "source:actor action:actions"},
    {"bounced", "source:actor action:actions"},
    {"caught", "source:actor action:actions"},
    {"dodged", "source:actor action:actions"},
    {"guard_broken", "source:actor action:actions"},
    {"parried", "source:actor action:actions"},
    {"projectile", "source:actor action:actions"},
    {"staggered", "source:actor action:actions"},
    {"sound", "at:point radius:number sound:sounds"},
    {"cloud", "at:point radius:number lasts:number opaque:bool applies:effects"},
    {"door", "at:point open:bool"},
    {"drop", "at:point kind:mark_kinds"},
    {"teleport", "at:point"},
    {"rest", ""},
    {"turn", "round:number"},
    {"walk", "at:point length:number blocker:actor"},
    {"free_attack", "action:actions aim:actor"},
    {"react", "surface:surfaces action:actions at:point cells:number"},
    {"spread", "surface:surfaces at:point"},
};

static void report_unknown(grue_loader *loader, const grue_node *node, const char *code,
                           const char *message, const gr_guess *guess) {
    if (guess->best[0])
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, code, "%s `%s`; did you mean `%s`?",
                           message, guess->word, guess->best);
    else
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, code, "%s `%s`", message,
                           guess->word);
}

/* Whether a kind has the guess's word. If not, the guess has tried all its names. */
static bool kind_has(const grue_pack *pack, const char *kind, gr_guess *guess) {
    if (grue_pack_find(pack, kind, guess->word) != GRUE_NONE) return true;
    for (grue_id id = 0, count = grue_pack_count(pack, kind); id < count; id++) {
        const char *name = grue_pack_name(pack, kind, id);
        gr_guess_try(guess, name, strlen(name));
    }
    return false;
}

static bool is_word(gr_guess *guess, const char *candidate, size_t length) {
    if (strlen(guess->word) == length && memcmp(guess->word, candidate, length) == 0) return true;
    gr_guess_try(guess, candidate, length);
    return false;
}

bool gr_arena_check_event(grue_loader *loader, const grue_node *event) {
    gr_guess guess = {grue_node_text(event)};
    for (int32_t i = 0; i < COUNT(events); i++)
        if (is_word(&guess, events[i].name, strlen(events[i].name))) return true;
    if (kind_has(grue_loader_pack(loader), "outputs", &guess)) return true;
    report_unknown(loader, event, "unknown-name", "no event is called", &guess);
    return false;
}

/* ---- Values ---- */

void gr_arena_check_actor(grue_loader *loader, const grue_node *name) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_guess guess = {grue_node_text(name)};
    if (kind_has(pack, "actors", &guess) || kind_has(pack, "newcomers", &guess)) return;
    const char *hash = strrchr(guess.word, '#');
    size_t digits = hash ? strspn(hash + 1, "0123456789") : 0;
    bool numbered = digits > 0 && hash[1] != '0' && !hash[1 + digits];
    char stem[GRUE_MAX_NAME + 1] = "";
    gr_text_append(stem, sizeof stem, "%.*s", (int)(hash ? hash - guess.word : GRUE_MAX_NAME),
                   guess.word);
    gr_guess creature = {stem};
    bool known = kind_has(pack, "creatures", &creature);
    if (known && numbered) return;
    if (!guess.best[0] && (known || creature.best[0]))
        gr_text_append(guess.best, sizeof guess.best, "%s%s", known ? stem : creature.best,
                       numbered ? hash : "#1");
    report_unknown(loader, name, "unknown-name", "no actor is called", &guess);
}

/* A chooser calls an option by its key, its steps, its action or the number of its row. */
static bool mentions(const grue_node *node, gr_guess *guess) {
    const char *text = grue_node_text(node);
    if (text) return is_word(guess, text, strlen(text)) || strstr(text, guess->word);
    bool map = grue_node_type_of(node) == GRUE_NODE_MAP;
    for (int32_t i = 0; i < grue_node_count(node); i++) {
        const char *key = map ? grue_node_text(grue_node_key(node, i)) : NULL;
        if (key && is_word(guess, key, strlen(key))) return true;
        if (mentions(grue_node_item(node, i), guess)) return true;
    }
    return false;
}

/* The kind whose noun is `type`, as "actions" is for "action"; or null. */
static const char *kind_of(const grue_pack *pack, const char *type) {
    char plural[80] = "";
    gr_text_append(plural, sizeof plural, "%ss", type);
    int32_t kind = grue_pack_kind(pack, type);
    if (kind < 0) kind = grue_pack_kind(pack, plural);
    return kind < 0 ? NULL : grue_pack_kind_name(pack, kind);
}

static bool is_among(const char *word, const char *const *words, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0) return true;
    return false;
}

static void check_name(grue_loader *loader, const char *what, const grue_node *value) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_guess guess = {grue_node_text(value)};
    const char *kind = kind_of(pack, what);
    /* A mark made while running is called `kind#number`. */
    if (!kind || (strcmp(kind, "marks") == 0 && strchr(guess.word, '#'))) return;
    if (kind_has(pack, kind, &guess)) return;
    char message[96] = "";
    gr_text_append(message, sizeof message, "none of the %s is called", kind);
    report_unknown(loader, value, "unknown-name", message, &guess);
}

static void check_value(grue_loader *loader, const char *what, const grue_node *value,
                        const gr_wanted *wanted) {
    static const char *const numbers[] = {"number", "distance", "time", "angle", "share", "speed"};
    static const char *const truths[] = {"true", "false"};
    static const char *const no_action[] = {"hold", "move", "advance"}; /* what `best` calls it */
    const grue_node *root = grue_pack_root(grue_loader_pack(loader));
    gr_guess guess = {wanted->text};
    if (is_among(what, numbers, COUNT(numbers))) {
        if (!wanted->numeric)
            report_unknown(loader, value, "wrong-type", "expected a number or a range, not",
                           &guess);
    } else if (strcmp(what, "bool") == 0) {
        if (!is_among(wanted->text, truths, COUNT(truths)))
            report_unknown(loader, value, "wrong-type", "expected true or false, not", &guess);
    } else if (strcmp(what, "actor") == 0) {
        gr_arena_check_actor(loader, value);
    } else if (strcmp(what, "option") == 0) {
        if (!wanted->numeric && !is_among(wanted->text, no_action, COUNT(no_action)) &&
            !mentions(grue_node_get(root, "goals"), &guess) &&
            !kind_has(grue_loader_pack(loader), "actions", &guess))
            report_unknown(loader, value, "unknown-name", "no goal has the option", &guess);
    } else {
        check_name(loader, what, value);
    }
}

/* ---- Keys ---- */

/* The search for one key among events: what its value is, once found. */
typedef struct key_search {
    gr_guess guess;
    char what[64];
} key_search;

static void found_key(key_search *search, const char *what, size_t length) {
    bool agrees = strlen(search->what) == length && memcmp(search->what, what, length) == 0;
    bool first = !search->what[0];
    if (agrees) return;
    search->what[0] = 0;
    gr_text_append(search->what, sizeof search->what, "%.*s", first ? (int)length : 4,
                   first ? what : "text");
}

static void try_key(key_search *search, const char *key, size_t key_length, const char *what,
                    size_t what_length) {
    bool point = what_length == 5 && memcmp(what, "point", 5) == 0;
    bool place = what_length == 5 && memcmp(what, "place", 5) == 0;
    if (!point && is_word(&search->guess, key, key_length)) found_key(search, what, what_length);
    bool bare = key_length == 2 && memcmp(key, "at", 2) == 0;
    for (const char *axis = "xy"; (point || place) && *axis; axis++) {
        char name[80] = "";
        if (!bare) gr_text_append(name, sizeof name, "%.*s_", (int)key_length, key);
        gr_text_append(name, sizeof name, "%c", *axis);
        if (is_word(&search->guess, name, strlen(name))) found_key(search, "number", 6);
    }
}

static void try_listed_keys(key_search *search, const char *keys) {
    while (*keys) {
        size_t key_length = strcspn(keys, ":");
        const char *what = keys + key_length + 1;
        size_t what_length = strcspn(what, " ");
        try_key(search, keys, key_length, what, what_length);
        keys = what + what_length + strspn(what + what_length, " ");
    }
}

static void try_output_keys(key_search *search, const grue_node *output) {
    const grue_node *params = grue_node_get(output, "params");
    for (int32_t i = 0; i < grue_node_count(params); i++) {
        const char *key = grue_node_text(grue_node_key(params, i));
        const grue_node *param = grue_node_item(params, i);
        const char *type = grue_node_text(param) ? grue_node_text(param) : "point";
        if (key) try_key(search, key, strlen(key), type, strcspn(type, " ="));
    }
}

void gr_arena_check_term(grue_loader *loader, const char *event, const grue_node *key,
                         const grue_node *value, const gr_wanted *wanted) {
    const grue_node *outputs = grue_node_get(grue_pack_root(grue_loader_pack(loader)), "outputs");
    key_search search = {{grue_node_text(key)}};
    try_listed_keys(&search, "actor:actor event:text");
    for (int32_t i = 0; i < COUNT(events); i++)
        if (!event || strcmp(event, events[i].name) == 0) try_listed_keys(&search, events[i].keys);
    for (int32_t i = 0; i < grue_node_count(outputs); i++)
        if (!event || strcmp(event, grue_node_text(grue_node_key(outputs, i))) == 0)
            try_output_keys(&search, grue_node_item(outputs, i));
    if (search.what[0]) {
        check_value(loader, search.what, value, wanted);
        return;
    }
    char message[GRUE_MAX_NAME] = "";
    if (event) gr_text_append(message, sizeof message, "the event `%s` has no key", event);
    report_unknown(loader, key, "unknown-key", event ? message : "no event has the key",
                   &search.guess);
}
