/* What a script may not do, and that what it may gives the same answers everywhere. */
#include "fixture.h"

#include <locale.h>
#include <stdio.h>

#define EACH(item, list)                                                                           \
    for (const char *const *(item) = (list); (item) < (list) + sizeof(list) / sizeof *(list);      \
         (item)++)

TEST(the_outside_is_absent) {
    static const char *const names[] = {
        "io",        "os",     "load",           "require",      "dofile", "loadfile", "debug",
        "coroutine", "rawset", "collectgarbage", "setmetatable", "_G",     "package",  "print"};
    EACH(name, names) {
        char body[64];
        (void)snprintf(body, sizeof body, "local x = %s", *name);
        assert_stopped(body, "is not defined");
    }
    assert_passes("assert(string.dump == nil and ('').dump == nil and math.randomseed == nil)");
}

TEST(state_outside_self_is_an_error) {
    assert_stopped("count = 1", "test.yaml:6: `count` cannot be changed");
    assert_stopped("start = nil", "test.yaml:6: `start` cannot be changed");
    assert_stopped("math.count = 1", "test.yaml:6: `count` cannot be changed");
    assert_stopped("string.len = 1", "`len` cannot be changed");
    assert_stopped("table.insert(math, 1)", "cannot be changed");
    assert_stopped("self.other = 1", "test.yaml:6: `other` is not among");
    static const char *const scripts[] = {
        "local kept = 0 function start() kept = kept + 1 end",
        "local kept = {} function start() kept.x = 1 end",
        "local kept = {a = {{1}}} function start() kept.a[1][1] = 2 end",
        "kept = {1, 2} function start() table.remove(kept) end",
        "local kept = 0 local function f() kept = 1 end local t = {f} function start() t[1]() end"};
    EACH(script, scripts) {
        game *self = play(*script, 0.1);
        assert_logged(self, "test.yaml:5: `kept` cannot be changed");
        game_close(self);
    }
    game *self = play("local odds = {a = 1} LIMIT = 2\n"
                      "function start() local t = {} t.x = odds.a + LIMIT assert(t.x == 3) end",
                      0.1);
    assert_string_equal(game_state(self, "ann"), "won");
    game_close(self);
}

TEST(time_is_budgeted) {
    static const char *const bodies[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function f() return f() end f()",
        "local s = string.rep('', 1e15)",
        "local s = table.concat({}, '', 1, math.maxinteger)",
        "table.sort({1, 2, 3}, function() while true do end end)",
        "local s = ('a'):rep(2000) while true do s:find('b') end"};
    EACH(body, bodies) assert_stopped(*body, "test.yaml:6: it ran for more than 100000");
    assert_stopped("('a'):rep(200):find('a*a*a*a*a*a*b')", "test.yaml:6: this pattern could");
    assert_passes("local n = 0 for i = 1, 20000 do n = n + i end assert(n == 200010000)");
}

TEST(memory_is_budgeted) {
    assert_stopped("local s = ('x'):rep(1e9)", "test.yaml:6: it made a string of more");
    assert_stopped("local s = 'x' while true do s = s .. s end", "test.yaml:6: it made a string");
    static const char *const bodies[] = {
        "local t while true do t = {t} end", "local function f() return 1 + f() end f()",
        "while true do pcall(function() local t = {} for i = 1, 1e9 do t[i] = {} end end) end"};
    EACH(body, bodies) assert_stopped(*body, "test.yaml:6: it used more memory");
    assert_stopped("local s = ('x'):rep(2000) s:gsub('.', s .. 'y')", "more");
    assert_stopped("local s = ('x'):rep(9000) s:gsub('.', function() return s end)", "memory");
}

TEST(order_is_fixed) {
    assert_passes("local t, a, b = {z = 1, B = 1, a = 1, [10] = 1, [2.5] = 1, [true] = 1}, '', ''\n"
                  "for k in pairs(t) do a = a .. tostring(k) .. ' ' end\n"
                  "for k in next, t do b = b .. tostring(k) .. ' ' t[k] = nil end\n"
                  "assert(a == 'true 2.5 10 B a z ' and a == b and next(t) == nil, a)");
    assert_passes("local t = {} for i = 1, 200 do t[i] = {key = i * 7 % 5, at = i} end\n"
                  "table.sort(t, function(a, b) return a.key < b.key end)\n"
                  "for i = 2, 200 do local a, b = t[i - 1], t[i]\n"
                  "assert(a.key < b.key or a.key == b.key and a.at < b.at) end");
    assert_passes("local a, b = {1, 2, nil, 4}, {} b[4] = 4 b[2] = 2 b[1] = 1 assert(#a == #b)");
    assert_passes("assert(tostring({}) == 'table' and ('%s'):format(start) == 'function')");
    assert_stopped("for k in pairs({[{}] = 1}) do end", "have an order");
    assert_stopped("string.format('%p', {})", "`%p` is not a format");
}

static void check_language(void) {
    assert_passes(
        "assert(2^10 == 1024 and 2^-1 == 0.5 and -2^2 == -4 and 2^3^2 == 512)\n"
        "assert((-2)^3 == -8 and 9^0.5 == 3 and math.abs(10^1.5 - 31.6227766017) < 1e-9)\n"
        "assert(#'a^#..' == 5 and #[==[]]..]==] == 4 and 2^#{1, 2} + -#{1} == 3) -- '\n"
        "assert(1 .. 2.5 .. 'x' .. 3.0 .. 1 + 1 == '12.5x3.02' and -7 % 3 == 2)\n"
        "assert((function(...) return#{...} end)(1, 2) == 2 and tostring(0/0) == 'nan')");
    assert_passes(
        "assert(('%5.2f|%03d|%s|%g%%'):format(3.14159, 7, 0.5, 1e20) =="
        " ' 3.14|007|0.5|1e+20%')\n"
        "assert(tonumber('1.5') == 1.5 and tonumber('1,5') == nil)\n"
        "assert(('Ab_9'):upper() == 'AB_9' and ('Ab'):lower() == 'ab')\n"
        "assert(select(2, ('jab_12'):match('(%a+)_(%d+)')) == '12')\n"
        "local n = 0 for w in ('a bb c'):gmatch('%S+') do n = n + #w end assert(n == 4)\n"
        "local t = {'c', 'a'} table.insert(t, 'd') table.insert(t, 1, 'b') table.sort(t)\n"
        "assert(table.remove(t, 2) == 'b' and table.concat(t, ',') == 'a,c,d')\n"
        "assert(table.pack(table.unpack(t, 2)).n == 2 and table.concat({0.5}) == '0.5')");
    assert_passes("local function near(a, b) assert(math.abs(a - b) < 1e-11) end\n"
                  "near(math.sin(1), 0.841470984808) near(math.cos(1), 0.540302305868)\n"
                  "near(math.tan(1), 1.557407724655) near(math.atan(1, -1), 0.75 * math.pi)\n"
                  "near(math.asin(0.5), math.pi / 6) near(math.acos(0.5), math.pi / 3)\n"
                  "near(math.exp(1), 2.718281828459) assert(math.log(1000, 10) == 3)");
}

TEST(the_language_is_still_lua) {
    check_language();
    assert_stopped("local x = 'a' .. nil", "test.yaml:6: attempt to concatenate a nil value");
    assert_stopped("local x = #5", "test.yaml:6: attempt to get length of a number value");
    assert_stopped("\nlocal x = nil + 1", "test.yaml:7: attempt to perform arithmetic");
    assert_stopped("error({})", "test.yaml:6: it raised an error that is not text");
    assert_stopped("error('caf\\xE9')", "test.yaml:6: caf?");
}

TEST(a_decimal_comma_changes_nothing) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) skip();
    check_language();
    (void)setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_outside_is_absent),
                                       cmocka_unit_test(state_outside_self_is_an_error),
                                       cmocka_unit_test(time_is_budgeted),
                                       cmocka_unit_test(memory_is_budgeted),
                                       cmocka_unit_test(order_is_fixed),
                                       cmocka_unit_test(the_language_is_still_lua),
                                       cmocka_unit_test(a_decimal_comma_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
