/* The `math` library. What is exact everywhere is Lua's own, and the rest is the engine's. */
#include "machine.h"

#include <math.h>

#define DEGREES_PER_RADIAN 57.29577951308232

double gr_lua_power(double base, double exponent) {
    bool whole = exponent == floor(exponent);
    if (exponent == 0.5 && base >= 0) return sqrt(base);
    if (base == 1) return 1;
    if (!whole || fabs(exponent) > 1024) {
        double size = grue_exp(exponent * grue_log(whole ? fabs(base) : base));
        return whole && base < 0 && fabs(fmod(exponent, 2)) == 1 ? -size : size;
    }
    double result = 1;
    for (int bits = (int)fabs(exponent); bits; bits /= 2) {
        if (bits % 2) result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

static int give(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static double degrees(lua_State *L) { return luaL_checknumber(L, 1) * DEGREES_PER_RADIAN; }
static int give_angle(lua_State *L, double y, double x) {
    return give(L, isnan(x + y) ? NAN : grue_atan2(y, x) / DEGREES_PER_RADIAN);
}

static int sine(lua_State *L) { return give(L, grue_sin(degrees(L))); }
static int cosine(lua_State *L) { return give(L, grue_cos(degrees(L))); }
static int tangent(lua_State *L) { return give(L, grue_sin(degrees(L)) / grue_cos(degrees(L))); }
static int exponential(lua_State *L) { return give(L, grue_exp(luaL_checknumber(L, 1))); }

static int arc_sine(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    return give_angle(L, y, sqrt((1 - y) * (1 + y)));
}

static int arc_cosine(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give_angle(L, sqrt((1 - x) * (1 + x)), x);
}

static int arc_tangent(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    double x = luaL_optnumber(L, 2, 1);
    return isinf(y) && isfinite(x) ? give_angle(L, y > 0 ? 1 : -1, 0) : give_angle(L, y, x);
}

static int logarithm(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) return give(L, grue_log(x));
    double base = luaL_checknumber(L, 2);
    double result = grue_log(x) / grue_log(base);
    double nearest = floor(result + 0.5);
    return give(L, gr_lua_power(base, nearest) == x ? nearest : result);
}

static int draw(lua_State *L) {
    if (lua_gettop(L) == 0) return give(L, grue_random_unit(gr_lua_random(L)));
    bool both = lua_gettop(L) > 1;
    lua_Integer low = both ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, both ? 2 : 1);
    luaL_argcheck(L, low <= high, both ? 2 : 1, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t bits = grue_random_next(gr_lua_random(L));
    uint64_t drawn = (uint64_t)low + (span ? bits % span : bits);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

void gr_lua_open_maths(lua_State *L) {
    static const char *const borrowed[] = {
        "abs",  "ceil", "deg", "floor", "fmod",      "huge", "max", "maxinteger", "min",
        "modf", "pi",   "rad", "sqrt",  "tointeger", "type", "ult", "mininteger"};
    static const luaL_Reg own[] = {
        {"sin", sine},        {"cos", cosine},       {"tan", tangent},     {"asin", arc_sine},
        {"acos", arc_cosine}, {"atan", arc_tangent}, {"exp", exponential}, {"log", logarithm},
        {"random", draw},     {NULL, NULL}};
    luaL_newlib(L, own);
    lua_pushcfunction(L, luaopen_math);
    lua_call(L, 0, 1);
    for (size_t i = 0; i < sizeof borrowed / sizeof *borrowed; i++) {
        lua_getfield(L, -1, borrowed[i]);
        lua_setfield(L, -3, borrowed[i]);
    }
    lua_pop(L, 1);
    gr_lua_seal(L);
    lua_setfield(L, -2, "math");
}
