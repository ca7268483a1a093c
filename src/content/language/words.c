/* What a word or a member means: a name, parameter, variable, setting, fact, actor or mark. */
#include "content/language/compiler.h"

#include <math.h>

typedef enum sort { NOTHING, PARAM, VARIABLE, SETTING, FACT, ACTOR, MARK } sort;

typedef struct meaning {
    sort sort;
    int32_t id;
    gr_value_type type;
} meaning;

/* ---- Looking up ---- */

int32_t gr_find_param(const gr_compiler *c, gr_word name) {
    if (c->goal == GRUE_NONE) return -1;
    const gr_routine *goal = &c->language->goals.items[c->goal];
    for (int32_t i = 0; i < goal->count; i++)
        if (gr_word_is(name, goal->params[i].name)) return i;
    return -1;
}

/* How well a member suits a subject: 0 is not at all. */
static int32_t suitability(const gr_routine *fact, gr_value_type subject) {
    if (!fact->member) return 0;
    if (gr_type_equal(fact->subject, subject)) return 3;
    if (!gr_type_is_place(subject)) return 0;
    return fact->subject.place ? 2 : fact->subject.type == GRUE_VALUE_POINT ? 1 : 0;
}

/* A bare word is a fact without a subject, or failing that a member of self. */
static meaning find_fact(const gr_compiler *c, gr_word name, gr_value_type subject, bool bare) {
    meaning found = {NOTHING};
    int32_t best = 0;
    for (int32_t i = 0; i < c->language->facts.count; i++) {
        const gr_routine *fact = &c->language->facts.items[i];
        if (!gr_word_equal(fact->name, name)) continue;
        int32_t score = bare && !fact->prefix.length ? 4 : suitability(fact, subject);
        if (score <= best) continue;
        best = score;
        found = (meaning){FACT, i, fact->result};
    }
    return found;
}

static meaning find_dotted(const gr_compiler *c, gr_word prefix, gr_word name) {
    for (int32_t i = 0; i < c->language->facts.count; i++) {
        const gr_routine *fact = &c->language->facts.items[i];
        if (!fact->member && gr_word_equal(fact->name, name) && gr_word_equal(fact->prefix, prefix))
            return (meaning){FACT, i, fact->result};
    }
    return (meaning){NOTHING};
}

static grue_id find_variable(const gr_compiler *c, gr_word name) {
    grue_id id = gr_find_name(c, c->language->kinds.values, name);
    return id < c->language->variable_count ? id : GRUE_NONE;
}

static meaning find_declared(const gr_compiler *c, gr_word name) {
    grue_id variable = find_variable(c, name);
    grue_id setting = gr_find_name(c, c->language->kinds.settings, name);
    if (setting >= 0 && setting < c->language->setting_count && (c->stock || variable < 0))
        return (meaning){SETTING, setting, c->language->settings[setting].type};
    if (variable >= 0) return (meaning){VARIABLE, variable, c->language->variables[variable].type};
    return (meaning){NOTHING};
}

/* What users declare never changes the meaning of stock content, and a new fact never theirs. */
static meaning prefer(const gr_compiler *c, const gr_syntax *syntax, meaning declared,
                      meaning fact) {
    return fact.sort && (c->stock || syntax->called || !declared.sort) ? fact : declared;
}

static bool is_spawned_name(const gr_compiler *c, gr_word word) {
    int32_t length = word.length;
    while (length && gr_is_digit(word.text[length - 1])) length--;
    if (length == word.length || length < 2 || word.text[length - 1] != '#') return false;
    gr_word stem = {word.text, length - 1};
    return gr_find_name(c, c->language->kinds.creatures, stem) >= 0 ||
           gr_find_name(c, c->language->kinds.regions, stem) >= 0;
}

static meaning find_thing(const gr_compiler *c, gr_word word, gr_value_type hint) {
    grue_id mark = gr_find_name(c, c->language->kinds.marks, word);
    bool actor = gr_find_name(c, c->language->kinds.actors, word) >= 0 ||
                 gr_find_name(c, c->language->kinds.newcomers, word) >= 0 ||
                 is_spawned_name(c, word);
    if (mark >= 0 && (!actor || hint.type == GRUE_VALUE_MARK))
        return (meaning){MARK, mark, GR_TYPE(MARK)};
    return (meaning){actor ? ACTOR : NOTHING, 0, GR_TYPE(ACTOR)};
}

static bool stock_declares(const gr_compiler *c, const char *section, gr_word word) {
    const grue_node *entries = grue_node_get(grue_pack_root(c->pack), section);
    for (int32_t i = 0; i < grue_node_count(entries); i++) {
        const grue_node *key = grue_node_key(entries, i);
        if (gr_word_is(word, grue_node_text(key))) return gr_node_is_stock(key);
    }
    return false;
}

/* Whether a user's actor or mark is meant, though its name also has a meaning that is not theirs.
 */
static bool thing_wins(const gr_compiler *c, const gr_syntax *syntax, meaning found,
                       gr_value_type hint) {
    gr_word word = syntax->word;
    bool alike = gr_type_is_place(found.type) ||
                 (found.type.type == GRUE_VALUE_NAME && gr_type_is_any(hint));
    if (c->stock || syntax->called || !alike) return false;
    if (found.sort != FACT)
        return stock_declares(c, found.sort == SETTING ? "settings" : "variables", word);
    return c->scripted || !(gr_word_is(word, "target") || gr_word_is(word, "master"));
}

static meaning find_word(const gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    meaning thing = find_thing(c, syntax->word, hint);
    if (c->constant || (syntax->quoted && thing.sort)) return thing;
    int32_t param = syntax->called ? -1 : gr_find_param(c, syntax->word);
    if (param >= 0)
        return (meaning){PARAM, param, c->language->goals.items[c->goal].params[param].type};
    meaning found = prefer(c, syntax, find_declared(c, syntax->word),
                           find_fact(c, syntax->word, GR_TYPE(ACTOR), true));
    bool misfit = gr_type_is_place(hint) && !gr_type_is_place(found.type);
    return !found.sort || (thing.sort && (misfit || thing_wins(c, syntax, found, hint))) ? thing
                                                                                         : found;
}

bool gr_word_type(gr_compiler *c, const gr_syntax *syntax, gr_value_type *type) {
    meaning found = find_word(c, syntax, GR_ANY);
    *type = found.type;
    return found.sort || (!syntax->quoted && gr_is_keyword(syntax->word));
}

/* ---- Making nodes ---- */

const grue_expr *gr_make_self(gr_compiler *c, const gr_syntax *syntax) {
    grue_expr *self = gr_make(c, syntax, GR_OP_SELF, GR_TYPE(ACTOR), NULL, 0);
    if (self) self->text = "self";
    return self;
}

const grue_expr *gr_read_param(gr_compiler *c, const gr_syntax *syntax, int32_t index) {
    const gr_routine *goal = &c->language->goals.items[c->goal];
    if (!goal->typed) return NULL;
    grue_expr *expr = gr_make(c, syntax, GR_OP_PARAM, goal->params[index].type, NULL, 0);
    if (!expr) return NULL;
    expr->id = c->goal;
    expr->index = index;
    return expr;
}

const grue_expr *gr_read_setting(gr_compiler *c, const gr_syntax *syntax, grue_id id,
                                 const grue_expr *subject) {
    const gr_setting_info *setting = &c->language->settings[id];
    if (setting->broken) return NULL;
    grue_expr *expr = gr_make(c, syntax, GR_OP_SETTING, setting->type, &subject, 1);
    if (!expr) return NULL;
    expr->id = id;
    if (setting->rolled) expr->flags |= GR_EXPR_RANDOM;
    if (gr_type_is_place(setting->type)) expr->flags |= GR_EXPR_POLLED;
    return expr;
}

static const grue_expr *read_variable(gr_compiler *c, const gr_syntax *syntax, grue_id id,
                                      const grue_expr *subject) {
    const gr_variable *variable = &c->language->variables[id];
    if (c->language->broken_variables[id]) return NULL;
    grue_expr *expr = gr_make(c, syntax, GR_OP_VARIABLE, variable->type, &subject, 1);
    if (!expr) return NULL;
    expr->id = id;
    if (!expr->of_self || variable->scope != GR_SCOPE_ACTOR) expr->flags |= GR_EXPR_POLLED;
    return expr;
}

static const grue_expr *read_fact(gr_compiler *c, const gr_syntax *syntax, int32_t id,
                                  const grue_expr *subject) {
    gr_routine *fact = &c->language->facts.items[id];
    const grue_expr *args[GRUE_MAX_PARAMS + 1];
    int32_t first = fact->member ? 1 : 0;
    if (first)
        args[0] = gr_fit(c, syntax->subject ? syntax->subject : syntax, subject, fact->subject);
    if (!gr_check_arguments(c, syntax, fact, args + first)) return NULL;
    grue_expr *expr = gr_make(c, syntax, GR_OP_FACT, fact->result, args, first + fact->count);
    if (!expr) return NULL;
    expr->fact = fact->fact;
    /* A change to somebody else does not wake this mind, however steady the fact. */
    bool of_other = first && gr_type_is_place(fact->subject) && subject->op != GR_OP_SELF;
    if (!(fact->fact->flags & GRUE_FACT_STEADY) || of_other) expr->flags |= GR_EXPR_POLLED;
    if (fact->fact->flags & GRUE_FACT_RANDOM) expr->flags |= GR_EXPR_RANDOM;
    return expr;
}

static const grue_expr *read_thing(gr_compiler *c, const gr_syntax *syntax, meaning found) {
    grue_expr *expr =
        gr_make(c, syntax, found.sort == ACTOR ? GR_OP_ACTOR : GR_OP_MARK, found.type, NULL, 0);
    if (!expr) return NULL;
    expr->id = found.id;
    expr->name = gr_keep_word(c, syntax->word);
    expr->flags = GR_EXPR_POLLED;
    return expr->name ? expr : NULL;
}

/* A null subject is self. */
static const grue_expr *read_meaning(gr_compiler *c, const gr_syntax *syntax, meaning found,
                                     const grue_expr *subject) {
    if (syntax->called && found.sort != FACT)
        return gr_fail(c, syntax->at, "bad-argument", "'%.*s' is a value, and takes no parentheses",
                       GR_SPELL(syntax->word));
    if (found.sort == PARAM) return gr_read_param(c, syntax, found.id);
    if (found.sort == ACTOR || found.sort == MARK) return read_thing(c, syntax, found);
    if (!subject) subject = gr_make_self(c, syntax);
    if (!subject) return NULL;
    if (found.sort == VARIABLE) return read_variable(c, syntax, found.id, subject);
    if (found.sort == SETTING) return gr_read_setting(c, syntax, found.id, subject);
    return read_fact(c, syntax, found.id, subject);
}

/* ---- Bare words ---- */

static const grue_expr *check_keyword(gr_compiler *c, const gr_syntax *syntax) {
    gr_word word = syntax->word;
    if (gr_word_is(word, "self")) return gr_make_self(c, syntax);
    if (gr_word_is(word, "none")) return gr_make_constant(c, syntax, GR_ANY, (grue_value){0});
    if (gr_word_is(word, "forever"))
        return gr_make_constant(c, syntax, GR_NUMBER_OF(GRUE_UNIT_TIME),
                                (grue_value){.number = INFINITY, .type = GRUE_VALUE_NUMBER});
    grue_value value = {.number = gr_word_is(word, "true"), .type = GRUE_VALUE_BOOL};
    return gr_make_constant(c, syntax, GR_TYPE(BOOL), value);
}

static const grue_expr *check_name(gr_compiler *c, const gr_syntax *syntax, gr_value_type type) {
    gr_word word = syntax->word;
    bool open = gr_schema_kind(gr_pack_schema(c->pack), type.kind)->flags & GRUE_KIND_OPEN;
    grue_id id = c->quiet && !open
                     ? gr_find_name(c, type.kind, word)
                     : gr_loader_use_name(c->loader, type.kind, word.text, (size_t)word.length,
                                          gr_source_at(c, syntax->at));
    if (id == GRUE_NONE) return NULL;
    grue_value value = {.type = GRUE_VALUE_NAME, .kind = type.kind};
    value.name = id;
    return gr_make_constant(c, syntax, type, value);
}

/* Whether a word that could be read as a value of the wanted type is a name all the same. A
 * vocabulary is still filling up while we compile, so only a section's entries can say so. */
static bool name_wins(const gr_compiler *c, const gr_syntax *syntax, meaning found) {
    if (syntax->quoted) return true;
    if (found.sort == PARAM || c->stock) return false;
    const grue_kind *kind = gr_schema_kind(gr_pack_schema(c->pack), found.type.kind);
    return kind->flags & GRUE_KIND_SECTION && gr_find_name(c, found.type.kind, syntax->word) >= 0;
}

static void suggest_members(const gr_compiler *c, gr_value_type subject, gr_suggestion *guess) {
    for (int32_t i = 0; i < c->language->facts.count; i++) {
        const gr_routine *fact = &c->language->facts.items[i];
        if (suitability(fact, subject))
            gr_suggest(guess, fact->name.text, (size_t)fact->name.length);
    }
    if (subject.type != GRUE_VALUE_ACTOR) return;
    gr_suggest_names(c, c->language->kinds.values, guess);
    gr_suggest_names(c, c->language->kinds.settings, guess);
}

static const grue_expr *unknown_word(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    static const char *const keywords[] = {"true", "false", "none", "forever", "self"};
    const gr_language *language = c->language;
    if (c->constant && !gr_type_is_place(hint))
        return gr_fail(c, syntax->at, "not-constant", "expected %s written out, not '%.*s'",
                       gr_type_is_any(hint) ? "a value" : gr_type_phrase(c, hint).text,
                       GR_SPELL(syntax->word));
    gr_suggestion guess = {syntax->word.text, (size_t)syntax->word.length};
    gr_suggest_names(c, language->kinds.actors, &guess);
    gr_suggest_names(c, language->kinds.marks, &guess);
    if (c->constant) return gr_fail_unknown(c, syntax->at, "actor or mark", &guess);
    if (gr_find_name(c, language->kinds.creatures, syntax->word) >= 0)
        return gr_fail(c, syntax->at, "unknown-name",
                       "'%.*s' is a creature, not an actor; its unnamed actors are '%.*s#1' and on",
                       GR_SPELL(syntax->word), GR_SPELL(syntax->word));
    const gr_routine *goal = c->goal == GRUE_NONE ? NULL : &language->goals.items[c->goal];
    for (int32_t i = 0; goal && i < goal->count; i++)
        gr_suggest(&guess, goal->params[i].name, strlen(goal->params[i].name));
    suggest_members(c, GR_TYPE(ACTOR), &guess);
    for (int32_t i = 0; i < language->facts.count; i++) {
        const gr_routine *fact = &language->facts.items[i];
        gr_word head = fact->prefix.length ? fact->prefix : fact->name;
        if (!fact->member && !gr_word_equal(head, syntax->word))
            gr_suggest(&guess, head.text, (size_t)head.length);
    }
    for (int32_t i = 0; i < GR_COUNT(keywords); i++)
        gr_suggest(&guess, keywords[i], strlen(keywords[i]));
    if (syntax->called) gr_suggest_functions(&guess);
    return gr_fail_unknown(c, syntax->at, "name", &guess);
}

/* Its declaration has been reported, and its type is not to be trusted. */
static bool is_broken(const gr_compiler *c, meaning found) {
    if (found.sort == PARAM) return !c->language->goals.items[c->goal].typed;
    if (found.sort == VARIABLE) return c->language->broken_variables[found.id];
    return found.sort == SETTING && c->language->settings[found.id].broken;
}

const grue_expr *gr_check_word(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    if (!syntax->quoted && !syntax->called && gr_is_keyword(syntax->word))
        return check_keyword(c, syntax);
    meaning found = find_word(c, syntax, hint);
    if (is_broken(c, found)) return NULL;
    if (hint.type == GRUE_VALUE_NAME && !syntax->called &&
        (!gr_type_equal(found.type, hint) || name_wins(c, syntax, found)))
        return check_name(c, syntax, hint);
    return found.sort ? read_meaning(c, syntax, found, NULL) : unknown_word(c, syntax, hint);
}

/* ---- Members ---- */

static const char *const scope_names[] = {"self", "group", "world"};

/* The word before the dot if it is a bare one, as in `world.time`. */
static gr_word prefix_of(const gr_syntax *syntax) {
    const gr_syntax *subject = syntax->subject;
    bool bare = subject->kind == GR_SYNTAX_WORD && !subject->called && !subject->quoted;
    return bare ? subject->word : (gr_word){"", 0};
}

static gr_scope scope_of(gr_word prefix) {
    return gr_word_is(prefix, "group")   ? GR_SCOPE_GROUP
           : gr_word_is(prefix, "world") ? GR_SCOPE_WORLD
                                         : GR_SCOPE_ACTOR;
}

static bool in_scope(gr_compiler *c, const gr_syntax *syntax, grue_id id, gr_scope written) {
    gr_scope scope = c->language->variables[id].scope;
    if (scope == written) return true;
    gr_fail(c, syntax->at, "wrong-scope", "'%.*s' belongs to %s; write %s.%.*s",
            GR_SPELL(syntax->word),
            scope == GR_SCOPE_ACTOR   ? "an actor"
            : scope == GR_SCOPE_GROUP ? "the group"
                                      : "the world",
            scope_names[scope], GR_SPELL(syntax->word));
    return false;
}

/* Reports a member that its prefix does not have. False if it is not a prefix after all. */
static bool fail_prefixed(gr_compiler *c, const gr_syntax *syntax, gr_word prefix) {
    gr_value_type type;
    if (!prefix.length || gr_word_type(c, syntax->subject, &type)) return false;
    gr_suggestion guess = {syntax->word.text, (size_t)syntax->word.length};
    bool known = scope_of(prefix) != GR_SCOPE_ACTOR;
    if (known) gr_suggest_names(c, c->language->kinds.values, &guess);
    for (int32_t i = 0; i < c->language->facts.count; i++) {
        const gr_routine *fact = &c->language->facts.items[i];
        if (fact->member || !gr_word_equal(fact->prefix, prefix)) continue;
        gr_suggest(&guess, fact->name.text, (size_t)fact->name.length);
        known = true;
    }
    if (known) gr_fail_unknown(c, syntax->at, "member", &guess);
    return known;
}

/* In `slash.range` it is the member that says what kind of name `slash` is. */
static gr_value_type subject_hint(gr_compiler *c, const gr_syntax *syntax) {
    const gr_syntax *subject = syntax->subject;
    gr_value_type known;
    if (subject->kind != GR_SYNTAX_WORD) return GR_PLACE;
    bool readable = gr_word_type(c, subject, &known);
    if (readable && known.type == GRUE_VALUE_NAME) return GR_ANY;
    if (readable && gr_type_is_place(known)) return GR_PLACE;
    for (int32_t i = 0; i < c->language->facts.count; i++) {
        const gr_routine *fact = &c->language->facts.items[i];
        if (fact->member && fact->subject.type == GRUE_VALUE_NAME &&
            gr_word_equal(fact->name, syntax->word) &&
            gr_find_name(c, fact->subject.kind, subject->word) >= 0)
            return fact->subject;
    }
    return GR_PLACE;
}

static const grue_expr *read_member(gr_compiler *c, const gr_syntax *syntax,
                                    const grue_expr *subject) {
    gr_word name = syntax->word;
    meaning declared = {NOTHING};
    if (subject->type.type == GRUE_VALUE_ACTOR) declared = find_declared(c, name);
    meaning found = prefer(c, syntax, declared, find_fact(c, name, subject->type, false));
    if (found.sort == VARIABLE && !in_scope(c, syntax, found.id, GR_SCOPE_ACTOR)) return NULL;
    if (found.sort) return read_meaning(c, syntax, found, subject);
    if (gr_type_is_place(subject->type) && name.length == 1 && strchr("xyz", name.text[0]) &&
        !syntax->called) {
        const grue_expr *point = gr_fit(c, syntax->subject, subject, GR_TYPE(POINT));
        grue_expr *expr =
            gr_make(c, syntax, GR_OP_COORDINATE, GR_NUMBER_OF(GRUE_UNIT_DISTANCE), &point, 1);
        if (expr) expr->index = name.text[0] - 'x';
        return gr_fold(expr);
    }
    gr_suggestion guess = {name.text, (size_t)name.length};
    suggest_members(c, subject->type, &guess);
    if (guess.best) return gr_fail_unknown(c, syntax->at, "member", &guess);
    return gr_fail(c, syntax->at, "unknown-name", "'%s' is %s, which has no '%.*s'", subject->text,
                   gr_type_phrase(c, subject->type).text, GR_SPELL(name));
}

const grue_expr *gr_check_member(gr_compiler *c, const gr_syntax *syntax) {
    gr_word prefix = prefix_of(syntax);
    if (c->constant && syntax->subject->kind == GR_SYNTAX_WORD)
        return gr_fail(c, syntax->start, "not-constant", "only a constant can be written here");
    meaning declared = {NOTHING}, dotted = {NOTHING};
    if (scope_of(prefix) != GR_SCOPE_ACTOR && find_variable(c, syntax->word) >= 0)
        declared = find_declared(c, syntax->word);
    if (prefix.length) dotted = find_dotted(c, prefix, syntax->word);
    if (dotted.sort && declared.sort &&
        c->language->variables[declared.id].scope != scope_of(prefix))
        declared.sort = NOTHING;
    meaning found = prefer(c, syntax, declared, dotted);
    if (found.sort == VARIABLE && !in_scope(c, syntax, found.id, scope_of(prefix))) return NULL;
    if (found.sort) return read_meaning(c, syntax, found, NULL);
    if (fail_prefixed(c, syntax, prefix)) return NULL;
    const grue_expr *subject = gr_check(c, syntax->subject, subject_hint(c, syntax));
    return subject ? read_member(c, syntax, subject) : NULL;
}

/* ---- What `set` and `add` change ---- */

static void fail_target(gr_compiler *c, const gr_syntax *syntax) {
    gr_suggestion guess = {syntax->word.text, (size_t)syntax->word.length};
    gr_suggest_names(c, c->language->kinds.values, &guess);
    if (find_word(c, syntax, GR_ANY).sort)
        gr_fail(c, syntax->at, "read-only", "'%.*s' is not a variable, so it cannot be changed",
                GR_SPELL(syntax->word));
    else
        gr_fail_unknown(c, syntax->at, "variable", &guess);
}

grue_id gr_check_target(gr_compiler *c, const gr_syntax *syntax, const grue_expr **subject) {
    bool member = syntax->kind == GR_SYNTAX_MEMBER;
    if ((!member && syntax->kind != GR_SYNTAX_WORD) || syntax->called) {
        gr_fail(c, syntax->start, "bad-argument", "expected the name of a variable");
        return GRUE_NONE;
    }
    grue_id id = find_variable(c, syntax->word);
    if (id < 0) fail_target(c, syntax);
    if (id < 0 || c->language->broken_variables[id]) return GRUE_NONE;
    if (c->language->variables[id].stat && !c->scripted) {
        gr_fail(c, syntax->at, "read-only",
                "'%.*s' is a stat, which only the game or a script can change; declare it under "
                "'variables' to change it here",
                GR_SPELL(syntax->word));
        return GRUE_NONE;
    }
    gr_scope written = member ? scope_of(prefix_of(syntax)) : GR_SCOPE_ACTOR;
    if (member && !in_scope(c, syntax, id, written)) return GRUE_NONE;
    *subject = member && written == GR_SCOPE_ACTOR ? gr_check_as(c, syntax->subject, GR_TYPE(ACTOR))
                                                   : gr_make_self(c, syntax);
    return *subject ? id : GRUE_NONE;
}
