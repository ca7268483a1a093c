-- Tests of the LuaJIT binding. Usage: luajit lua_suite.lua zoo.yaml < layout
local ffi = require("ffi")
local grue = require("grue")

local ZOO = arg[1]
local formats = ffi.load(os.getenv("GRUE_LIBRARY_DIR") .. "/libgrue_formats.so")
local tests = {}

local function equal(got, expected)
  if got ~= expected then error(("%s, not %s"):format(tostring(got), tostring(expected)), 2) end
end

local function raises(pattern, fn, ...)
  local ran, problem = pcall(fn, ...)
  if ran or not problem:find(pattern) then error(("no '%s' in %s"):format(pattern, tostring(problem)), 2) end
end

local function scene(options)
  local world = grue.world(grue.load(ZOO), options)
  local guard = world:spawn("guard", { x = 1, y = 1 }, { name = "gus" })
  return world, guard, world:spawn("thief", { x = 6, y = 1 }, { name = "Zoë", player = true })
end

-- Gives the last intent of each kind.
local function play(world, body, frames)
  local seen = {}
  for _ = 1, frames do
    world:write_bodies({ body })
    for _, intent in ipairs(world:step(0.05)) do
      world:apply(intent, body, 0.05)
      seen[intent.kind] = intent
    end
  end
  return seen
end

function tests.layouts_are_those_of_c()
  local count = 0
  for struct, member, offset, size in io.read("*a"):gmatch("([%w_]+)%.?([%w_]*) (%d+) (%d+)") do
    if member == "" then
      equal(ffi.sizeof(struct), tonumber(size))
    else
      equal(ffi.offsetof(struct, member), tonumber(offset))
    end
    count = count + 1
  end
  assert(count > 300)
end

function tests.content_comes_through_the_games_reader()
  local files = { ["a/main.yaml"] = "grue: 1\ninclude: [cat.yaml]", ["a/cat.yaml"] = "creatures: {cat: {hp: 9}}" }
  local options = { read = function(path) return files[path] end, sets = { "creatures.dog={hp: 4}" } }
  for _ = 1, 400 do -- more callbacks than LuaJIT can hold at once
    raises("absent.yaml", grue.load, "absent.yaml", options)
  end
  local world = grue.world(grue.load("a/main.yaml", options))
  equal(world:spawn("cat", { x = 0, y = 0 }).hp + world:spawn("dog", { x = 0, y = 0 }).hp, 13)
  files["a/cat.yaml"] = "creatuers: {}"
  raises("a/cat.yaml:1:1: .*creatures", grue.load, "a/main.yaml", options)
  raises("no disc", grue.load, "a/main.yaml", { read = function() error("no disc") end })
end

function tests.a_schema_adds_map_formats()
  local schema = ffi.new("grue_schema *[1]")
  grue.C.grue_schema_create(nil, schema)
  formats.grue_formats_register(schema[0])
  local files = { ["a.yaml"] = "grue: 1\nlevel: {file: a.map}" }
  files["a.map"] = "type octile\nheight 1\nwidth 3\nmap\n.@.\n"
  local options = { read = function(path) return files[path] end }
  raises("a.map", grue.load, "a.yaml", options)
  options.schema = schema[0]
  local pack = grue.load("a.yaml", options)
  equal(grue.C.grue_pack_level(pack:pointer()).width, 3)
end

function tests.a_guard_sees_and_says_why()
  local world, guard, thief = scene({ why = true })
  guard.hp = nil
  collectgarbage() -- only the world holds its pack
  play(world, guard, 15)
  equal(world:info(guard.actor).state, "alerted")
  equal(world:info(guard.actor).target, world:find("Zoë"))
  equal(world:actors()[2], thief.actor)
  equal(world:awareness(guard.actor, thief.actor), 1)
  equal(world:cones(guard.actor)[1].arc, 70)
  assert(world:why(guard.actor):find("spotted") and world:why(guard.actor, "Zoë"):find("does see Zoë"))
  local shapes = world:shapes({ layers = { "labels" }, actor = guard.actor })
  equal(#shapes .. shapes[1].kind .. shapes[1].text, "1textgus: alerted")
  equal(play(world, guard, 60).output.name, "capture")
end

function tests.values_come_back()
  local world, guard, thief = scene()
  local given = { friend = { actor = thief.actor }, spot = { x = 1, y = 2, z = 3 } }
  given.favourite = { kind = "actions", name = "jab" }
  for name, value in pairs(given) do
    world:set(name, value, guard.actor)
    for key, part in pairs(value) do equal(world:get(name, guard.actor)[key], part) end
  end
  world:set("cross", true, guard.actor)
  equal(world:get("cross", guard.actor), true)
end

function tests.a_misspelt_option_is_an_error()
  raises("no option 'per_meter'; there are: seed per_metre", scene, { per_meter = 32 })
  raises("no option 'set'", grue.load, ZOO, { set = {} })
  local world = scene()
  raises("no option 'group'", world.spawn, world, "guard", { x = 0 }, { group = "watch" })
end

function tests.orders_and_reports()
  local world, guard, thief = scene({ navigates = true })
  local id = world:order(thief.actor, "use", { kind = "actions", name = "jab" }, guard)
  local use = play(world, thief, 1).use
  equal(use.name .. use.duration, "jab0.5")
  world:report_action(use, "finished")
  equal(play(world, thief, 1).order_ended.id, id)
  world:order(thief.actor, "shout", 3, { x = 4, y = 5 })
  equal(play(world, thief, 1).output.values[2].y, 5)
  world:order(thief.actor, "move_to", { x = 9, y = 9 })
  world:report_move(play(world, thief, 1).move, "blocked")
  equal(play(world, thief, 1).order_ended.detail, grue.enums.order_end.failed)
  world:report(guard.actor, "damaged", { source = thief.actor, amount = 1 })
  world:step(0)
  equal(world:info(guard.actor).state, "alerted")
  world:set_effect(guard.actor, "stunned", true)
  world:step(0)
  equal(world:info(guard.actor).state, "unconscious")
end

function tests.a_space_can_be_called_from_a_hot_loop_and_can_fail()
  local space = { sight = function() return 0 end }
  local world, guard, thief = scene({ space = space })
  play(world, guard, 2000)
  equal(world:awareness(guard.actor, thief.actor), 0)
  space.sight = function() world:close() end
  raises("during its own step", play, world, guard, 20)
  space.sight = nil
  play(world, guard, 20)
  equal(world:info(guard.actor).state, "alerted")
  raises("sihgt", scene, { space = { sihgt = print } })
end

function tests.a_path_can_take_a_link()
  local function ladder(q) return { { x = 6, y = 1, z = 4, link = 7 }, q.to } end
  local world, guard, thief = scene({ space = { path = ladder } })
  world:remove(guard.actor)
  world:order(thief.actor, "move_to", { x = 9, y = 1, z = 4 })
  local move = play(world, thief, 5).move
  equal(move.flags .. move.detail, grue.constants.MOVE_ON_LINK .. "7")
end

function tests.saves_and_reloads()
  local world, guard = scene()
  play(world, guard, 12)
  local other = grue.world(grue.load(ZOO))
  equal(#other:load(world:save()), 0)
  raises("loading", other.load, other, world:save():sub(2))
  equal(other:hash(), world:hash())
  other:reload(grue.load(ZOO, { sets = { "creatures.aardvark={hp: 1}" } }))
  collectgarbage()
  equal(other:info(guard.actor).creature, "guard")
end

function tests.errors_point_at_the_caller()
  local world, _, thief = scene()
  raises("lua_suite.lua:%d+: grue: .*'gard'", function() world:spawn("gard", thief) end)
  raises("not a time", world.step, world, 0 / 0)
  world:remove(thief.actor)
  raises("grue_actor_get", world.info, world, thief.actor)
  world:close()
  world:close()
  raises("closed", world.step, world, 1)
end

function tests.a_forgotten_world_is_collected_with_its_pack()
  local seen = setmetatable({}, { __mode = "v" })
  seen.pack = scene().pack
  for _ = 1, 4 do collectgarbage() end
  equal(seen.pack, nil)
end

-- These are still alive when Lua closes.
local left = {}
for index = 1, 8 do
  local world, guard = scene()
  play(world, guard, 15)
  left[index] = world
end

for name, test in pairs(tests) do
  local ran, problem = xpcall(test, debug.traceback)
  if not ran then error(name .. ": " .. problem, 0) end
end
equal(left[1]:hash(), left[8]:hash())
print("passed")
