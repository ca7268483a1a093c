/* A script's variables and sleep, carried through saves and reloads. */
#include "fixture.h"

#include "grue/save.h"

#include <stdio.h>
#include <string.h>

static const char wanderer[] =
    "function update(self)\n"
    "  self.n = self.phase == 'far' and math.huge or math.random()\n"
    "  self.phase = spin{near = 1, far = 1}\n"
    "  self.foe = self.foe == nil and mind.other or mind.state\n"
    "  self.spot.x = self.spot.x + mind.roll / 1e6\n"
    "  if self.phase == 'near' then push('wait', 0.1) else sleep(0.2) end\n"
    "end";

TEST(a_save_at_any_step_goes_on_alike) {
    game *self = play(wanderer, 3);
    assert_string_equal(game_state(self, "ann"), "busy");
    uint64_t unbroken = grue_world_hash(self->world);
    game_close(self);
    self = play(wanderer, 0);
    grue_buffer save = {0};
    while (grue_world_time(self->world) < 3 * GRUE_SECOND) {
        assert_int_equal(grue_world_save(self->world, NULL, 0, &save), GRUE_OK);
        grue_world_destroy(self->world);
        assert_int_equal(grue_world_create(&self->def, &self->world), GRUE_OK);
        assert_int_equal(grue_world_load(self->world, save.data, save.size, NULL), GRUE_OK);
        game_step(self, TICK);
    }
    assert_int_equal(grue_world_hash(self->world), unbroken);
    grue_buffer_free(&save);
    game_close(self);
}

static void reload(game *self, const char *text) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = self->schema;
    def.path = "test.yaml";
    def.text = text;
    grue_pack *pack = NULL;
    assert_int_equal(grue_pack_load(&def, &pack, NULL), GRUE_OK);
    assert_int_equal(grue_world_reload(self->world, pack, NULL), GRUE_OK);
    grue_pack_destroy(self->pack);
    self->pack = pack;
}

TEST(a_reload_finds_variables_by_name) {
    game *self =
        play("function start(self) self.n = 41 self.phase = 'far' self.foe = 'dropped' end\n"
             "function update() end",
             1);
    const char *text = content_with("function update(self)\n"
                                    "  assert(self.n == 41 and self.phase == 'far')\n"
                                    "  assert(self.fresh == 5 and self.foe == 2)\n"
                                    "  succeed()\n"
                                    "end");
    const char *variables = strstr(text, "{n: 0");
    char changed[8192];
    (void)snprintf(changed, sizeof changed, "%.*s{fresh: 5, foe: 2, phase: none, n: 0}%s",
                   (int)(variables - text), text, strchr(variables, '\n'));
    reload(self, changed);
    game_run(self, 1.1);
    assert_logged(self, "1.05 ann state busy won");
    game_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_save_at_any_step_goes_on_alike),
                                       cmocka_unit_test(a_reload_finds_variables_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
