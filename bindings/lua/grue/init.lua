-- Grue for LuaJIT. The folder can be copied anywhere that `require` finds it.
local here = (...):gsub("%.init$", "")
local c = require(here .. ".c")

return {
  load = require(here .. ".pack").load,
  world = require(here .. ".world").new,
  -- The C API, for what the rest does not cover. A pack or world gives its `pointer()`.
  C = c.C,
  constants = c.constants,
  enums = c.enums,
}
