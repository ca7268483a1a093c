-- Loads the library, and converts between its structs and plain Lua values.
local ffi = require("ffi")
local raw = require(((...):gsub("c$", "raw")))

local FILE = ({ Windows = "grue.dll", OSX = "libgrue.dylib" })[ffi.os] or "libgrue.so"

-- GRUE_LIBRARY_DIR if it is set; otherwise a LÖVE game's own folder, or beside it; or the system's.
local function open()
  local chosen, love = os.getenv("GRUE_LIBRARY_DIR"), rawget(_G, "love")
  local paths = { FILE, ffi.os == "Linux" and FILE .. "." .. raw.constants.VERSION:match("%d+") or nil }
  if chosen then
    paths = { chosen .. "/" .. FILE }
  elseif love and love.filesystem then
    table.insert(paths, 1, love.filesystem.getSource() .. "/" .. FILE)
    table.insert(paths, 2, love.filesystem.getSourceBaseDirectory() .. "/" .. FILE)
  end
  local problems = {}
  for index, path in ipairs(paths) do
    local loaded, library = pcall(ffi.load, path)
    if loaded then return library end
    problems[index] = library
  end
  error("grue: cannot load the library; install it, or set GRUE_LIBRARY_DIR\n"
    .. table.concat(problems, "\n"), 0)
end

local C = open()
local c = { C = C, constants = raw.constants, enums = raw.enums, words = {} }

-- A library serves the bindings of its own release, and of earlier ones with its major number.
local found = ffi.string(C.grue_version())
local major, minor = found:match("(%d+)%.(%d+)")
local our_major, our_minor = raw.constants.VERSION:match("(%d+)%.(%d+)")
if major ~= our_major or tonumber(minor) < tonumber(our_minor) then
  error(("grue: this binding is for %s, but the library is %s"):format(raw.constants.VERSION, found), 0)
end

for name, members in pairs(raw.enums) do
  c.words[name] = {}
  for word, number in pairs(members) do c.words[name][number] = word end
end

-- The message points at the first caller outside this folder.
local FOLDER = debug.getinfo(1, "S").source:gsub("c%.lua$", "")
function c.fail(message)
  local level = 2
  while (debug.getinfo(level, "S") or { source = "" }).source:sub(1, #FOLDER) == FOLDER do
    level = level + 1
  end
  error("grue: " .. message, level)
end

function c.check(status, doing, detail)
  if status ~= 0 then c.fail(doing .. ": " .. (detail or ffi.string(C.grue_status_text(status)))) end
end

function c.enum(name, word)
  return raw.enums[name][word] or c.fail(("there is no %s called %s"):format(name, tostring(word)))
end

-- A table of options, or an empty one. `known` lists its keys, so that a misspelt one is an error.
function c.options(given, known)
  for key in pairs(given or {}) do
    if not (" " .. known .. " "):find(" " .. tostring(key) .. " ", 1, true) then
      c.fail(("there is no option '%s'; there are: %s"):format(tostring(key), known))
    end
  end
  return given or {}
end

function c.defaults(struct, fill)
  local def = ffi.new(struct)
  fill(def, ffi.sizeof(def))
  return def
end

function c.string(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

function c.text(text)
  if text and text:find("\0", 1, true) then c.fail("a zero byte would cut this text short") end
  return text
end

function c.microseconds(seconds)
  if seconds ~= seconds or math.abs(seconds) > 9e12 then c.fail(seconds .. " is not a time") end
  return math.floor(seconds * 1e6 + 0.5)
end

-- An actor is one number, so that it can be compared and be a table's key. Nobody is nil.
local SLOTS = 2 ^ 21

function c.read_actor(actor)
  local number = actor.generation * SLOTS + actor.slot
  return number ~= 0 and number or nil
end

function c.actor(number)
  return ffi.new("grue_actor", (number or 0) % SLOTS, math.floor((number or 0) / SLOTS))
end

function c.read_point(point)
  return { x = point.x, y = point.y, z = point.z }
end

function c.point(point)
  if not point.x then c.fail("a point is a table with x, y and optionally z") end
  return ffi.new("grue_vec3", point.x, point.y or 0, point.z or 0)
end

-- Counts the users of a C object. When Lua closes, finalizers run in any order, so a reference
-- from a world would not be enough to keep its pack.
function c.shared(pointer, destroy)
  local users = 1
  return {
    retain = function() users = users + 1 end,
    release = function()
      users = users - 1
      if users == 0 then destroy(pointer) end
    end,
  }
end

-- An error cannot pass through C, so a callback's waits in `state` for c.rethrow.
function c.guarded(state, fn, ...)
  if state.failed then return nil end
  local ran, result = pcall(fn, ...)
  if ran then return result end
  state.failed, state.problem = true, result
end

function c.rethrow(state)
  if not state.failed then return end
  state.failed = false
  error(state.problem, 0)
end

return c
