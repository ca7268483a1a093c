/* Goals written in Lua 5.4: the optional library grue_lua. See docs/lua.md. */
#ifndef GRUE_LUA_H
#define GRUE_LUA_H

#include "grue/schema.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Lets an entry of `goals` be written with `lua`. Worlds need no further setting up. */
GRUE_API grue_status grue_lua_register(grue_schema *schema);

#ifdef __cplusplus
}
#endif
#endif
