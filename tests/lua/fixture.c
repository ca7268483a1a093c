#include "fixture.h"

#include <stdio.h>
#include <string.h>

static const char rest[] =
    "      variables: {n: 0, phase: none, foe: none, spot: [1, 2]}\n"
    "      read: {hp: self.hp, state: self.state, other: bob, roll: 1..1000000}\n"
    "      steps: {both: 'bark(one); wait(gap); bark(two)'}\n"
    "    params: {gap: 1s, then: goal = bark(three)}\n"
    "  inner: {lua: 'function update() sleep() end function finish() error(\"late\") end'}\n"
    "variables: {score: 0, mood: {type: state}}\n"
    "stats: {focus: 7}\n"
    "events: {poked: {}}\n"
    "brains:\n"
    "  scripted:\n"
    "    start: busy\n"
    "    states:\n"
    "      busy: {goal: main, rules: [{event: done, to: won}, {event: failed, to: beaten}]}\n"
    "      won: {}\n"
    "      beaten: {}\n"
    "creatures: {imp: {brain: scripted, hp: 40}, post: {}}\n"
    "actors: {ann: {creature: imp, at: [1, 1]}, bob: {creature: post, at: [4, 5]}}\n";

const char *content_with(const char *script) {
    static char text[8192];
    int used = snprintf(text, sizeof text, "goals:\n  main:\n    lua:\n      script: |\n");
    for (size_t size = 0; *script; script += size + (script[size] == '\n')) {
        size = strcspn(script, "\n");
        used += snprintf(text + used, sizeof text - used, "        %.*s\n", (int)size, script);
    }
    (void)snprintf(text + used, sizeof text - used, "%sgrue: 1\n", rest);
    return text;
}

game *play(const char *script, double until) {
    static game self;
    self = (game){.extend = grue_lua_register};
    game_open(&self, content_with(script));
    game_run(&self, until);
    return &self;
}

static game *play_body(const char *body) {
    char script[4096];
    (void)snprintf(script, sizeof script, "function start(self)\n%s\nend", body);
    return play(script, 0.1);
}

void assert_passes(const char *body) {
    game *self = play_body(body);
    if (strcmp(game_state(self, "ann"), "won") != 0) fail_msg("%s\n%s", body, self->log);
    game_close(self);
}

void assert_stopped(const char *body, const char *message) {
    game *self = play_body(body);
    if (!game_count(self, message)) fail_msg("no `%s` for %s:\n%s", message, body, self->log);
    assert_int_equal(game_count(self, "ann error test.yaml:"), 1);
    assert_string_equal(game_state(self, "ann"), "beaten");
    game_close(self);
}
