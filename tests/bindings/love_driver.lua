-- Stands in for the LÖVE game's main.lua. It plays the game through its keyboard and mouse, takes a
-- screenshot, and writes down for twin_lua.c all that the game gives the binding.
local grue = require("grue")
local Game = require("game")
local space = require("space")

local plan = love.filesystem.load("plan.lua")()
local inputs = assert(io.open("inputs.txt", "w"))
local game

local function note(...)
  for _, each in ipairs({ ... }) do
    if type(each) == "table" then
      note(each.x, each.y)
    else
      inputs:write(type(each) == "number" and ("%.17g"):format(each) or each, "\n")
    end
  end
end

for kind, answer in pairs(space.answers) do
  space.answers[kind] = function(question)
    local given, status = answer(question)
    note(kind, question.to)
    if not given then
      note("failed")
    elseif kind == "path" then
      note("path", #given, unpack(given))
    else
      note(status == "partial" and status or type(given) == "number" and "number" or "point", given)
    end
    return given, status
  end
end

local noters = {}
function noters.spawn(_, creature, at, options)
  note("spawn", creature, options.name, options.route or "-", at, options.facing)
end
function noters.sound(world, at, radius, options)
  note("sound", at, radius, options and options.sound or "-", options and world:info(options.source).name or "-")
end
function noters.write_bodies(_, bodies)
  note("frame")
  for _, body in ipairs(bodies) do note(body, body.facing) end
end

local new_world, new_game = grue.world, Game.new
function grue.world(...)
  local world = new_world(...)
  for name, noter in pairs(noters) do
    local method = world[name]
    world[name] = function(...)
      noter(...)
      return method(...)
    end
  end
  return world
end
function Game.new()
  game = new_game()
  return game
end

love.filesystem.load("real_main.lua")()

local held = {}
function love.keyboard.isDown(key) -- luacheck: ignore
  return held[key]
end

local states, told = {}, {}
local function frame()
  love.update(Game.DT)
  for _, guard in ipairs(game.guards) do
    local state = game.world:info(guard.actor).state
    if state and not told[state] then states[#states + 1], told[state] = state, true end
  end
end

local function walk(to)
  for _, corner in ipairs((space.path(game.thief, to))) do
    for _ = 1, 2000 do
      local dx, dy = corner.x - game.thief.x, corner.y - game.thief.y
      held = { a = dx < -1.5, d = dx > 1.5, w = dy < -1.5, s = dy > 1.5, lshift = to.sneak }
      if game.ending or not (held.a or held.d or held.w or held.s) then break end
      frame()
    end
  end
  held = {}
end

local function screenshot(name)
  love.graphics.clear()
  love.draw()
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(name, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
    local r, g, b = image:getPixel(game.thief.x, game.thief.y)
    print(("thief's pixel %.2f %.2f %.2f"):format(r, g, b))
  end)
  love.graphics.present()
end

function love.errorhandler(problem)
  io.stderr:write(debug.traceback(tostring(problem)), "\n")
  os.exit(1)
end

function love.run()
  love.load()
  for _, move in ipairs(plan) do
    while not game.ending and game.world:time() < (move.from or 0) do frame() end
    if move.x then walk(move) end
    if move.click then love.mousepressed(unpack(move.click)) end
    if move.key then love.keypressed(move.key) end
    for _ = 1, (move.wait or 0) * 60 do frame() end
    if move.shot then screenshot(move.shot) end
  end
  note("end")
  inputs:close()
  print(("%s; %d gems left; %s"):format(table.concat(states, " "), #game.gems, tostring(game.ending)))
  print("hash " .. game.world:hash())
  return function() return 0 end
end
