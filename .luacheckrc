std = "luajit"
max_line_length = 120
files["bindings/lua/example"] = { std = "luajit+love" }
files["tests/bindings/love_driver.lua"] = { std = "luajit+love" }
-- A goal written in Lua defines hooks, and is given its own globals.
files["tests/lua"] = { std = "lua54", globals = { "update" }, read_globals = { "mind", "push", "spin" } }
