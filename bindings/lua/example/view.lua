-- Draws a frame. With `minds`, it adds Grue's debug drawing and what the nearest guard thinks.
local level = require("level")
local scenery = require("scenery")
local space = require("space")

local g = love.graphics
local view = {}
local canvases, small, medium, large

local MOODS = {
  normal = { colour = { 0.55, 0.8, 1 } },
  confused = { colour = { 1, 0.8, 0.2 }, sign = "?" },
  alerted = { colour = { 1, 0.25, 0.2 }, sign = "!" },
}
local ENDINGS = { caught = "Caught!", escaped = "Away with the gems!" }
local KEYS = "WASD  move      Shift  sneak      Click  throw a coin      Tab  show minds      R  restart"

local function tint(colour, alpha)
  g.setColor(colour[1], colour[2], colour[3], alpha)
end

local function figure(body, coat, hat)
  g.push()
  g.translate(body.x, body.y)
  g.setColor(0, 0, 0, 0.35)
  g.circle("fill", 1, 2, 13)
  g.rotate(math.rad(body.facing))
  g.setColor(coat)
  g.ellipse("fill", 0, 0, 8, 13)
  g.setColor(0.95, 0.8, 0.65)
  g.circle("fill", 7, 9, 3)
  g.circle("fill", 7, -9, 3)
  g.circle("fill", 4, 0, 5)
  g.setColor(hat)
  g.circle("fill", 0, 0, 6.5)
  g.pop()
end

local function gem(x, y, size)
  g.setColor(0.3, 0.95, 0.85)
  g.polygon("fill", x, y - size, x + size * 0.8, y, x, y + size, x - size * 0.8, y)
  g.setColor(0.85, 1, 1)
  g.polygon("fill", x, y - size, x, y, x - size * 0.8, y)
end

local function things(game)
  local now = game.world:time()
  for _, each in ipairs(game.gems) do
    g.setColor(0.3, 0.95, 0.85, 0.1)
    for radius = 10, 22, 4 do g.circle("fill", each.x, each.y, radius + math.sin(now * 3)) end
    gem(each.x, each.y, 9)
  end
  g.setColor(0.5, 1, 0.6, #game.gems == 0 and 1 or 0.45)
  g.circle("line", level.door.x, level.door.y, 24)
  g.printf("EXIT", small, level.door.x - 30, level.door.y - 7, 60, "center")
  for _, ripple in ipairs(game.ripples) do
    local age = (now - ripple.made) / 0.7
    g.setColor(1, 1, 1, 0.4 * (1 - age))
    if age < 1 then g.circle("line", ripple.x, ripple.y, ripple.radius * math.sqrt(age), 64) end
  end
end

local function mood(game, guard)
  return MOODS[game.world:info(guard.actor).state] or MOODS.normal
end

local function cones(game)
  for _, guard in ipairs(game.guards) do
    tint(mood(game, guard).colour, 0.42)
    for _, cone in ipairs(game.world:cones(guard.actor)) do
      scenery.fan(guard, guard.facing + cone.facing, cone.arc, cone.range, 0.2)
    end
  end
end

local function watchman(game, guard)
  local feeling = mood(game, guard)
  local awareness = game.world:awareness(guard.actor, game.thief.actor)
  figure(guard, { 0.25, 0.42, 0.85 }, { 0.1, 0.15, 0.35 })
  tint(feeling.colour, 1)
  if awareness > 0 then
    g.arc("line", "open", guard.x, guard.y, 18, -math.pi / 2, math.pi * (2 * awareness - 0.5))
  end
  g.printf(feeling.sign or "", medium, guard.x - 20, guard.y - 44, 40, "center")
end

local function debug_drawing(world)
  for _, shape in ipairs(world:shapes({ layers = { "labels", "paths", "beliefs", "routes" } })) do
    local flat = {}
    for index, point in ipairs(shape.points) do
      flat[2 * index - 1], flat[2 * index] = point.x, point.y
    end
    g.setColor(shape.colour)
    if shape.kind == "text" then
      g.printf(shape.text, small, flat[1] - 80, flat[2] + 18, 160, "center")
    elseif #flat > 2 then
      g.line(flat)
    end
  end
end

local function thoughts(game)
  local nearest = game.guards[1]
  for _, guard in ipairs(game.guards) do
    if space.distance(guard, game.thief) < space.distance(nearest, game.thief) then nearest = guard end
  end
  local text = game.world:info(nearest.actor).name .. "\n" .. game.world:why(nearest.actor)
  local _, lines = small:getWrap(text, 360)
  local x = game.thief.x < level.width / 2 and level.width - 412 or 32
  g.setColor(0.03, 0.04, 0.08, 0.88)
  g.rectangle("fill", x, 56, 380, #lines * small:getHeight() + 16, 6)
  g.setColor(0.85, 0.9, 1)
  g.printf(text, small, x + 10, 64, 360)
end

local function hud(game)
  g.setColor(0.95, 0.85, 0.6)
  g.print("AFTER HOURS", medium, 26, 12)
  g.setColor(0.65, 0.7, 0.85)
  g.print("Take every gem, and leave by the exit.", small, 190, 18)
  g.printf(KEYS, small, 0, 618, level.width, "center")
  g.print("LIGHT", small, 640, 17)
  g.rectangle("line", 684, 18, 100, 12, 3)
  g.setColor(1, 0.85, 0.45)
  g.rectangle("fill", 686, 20, 96 * space.light(game.thief), 8, 2)
  for coin = 1, game.coins do g.circle("fill", 804 + coin * 18, 24, 6) end
  for index = 1, #level.gems do
    local x = 892 + index * 24
    g.setColor(0.25, 0.5, 0.55)
    g.polygon("line", x, 15, x + 7, 24, x, 33, x - 7, 24)
    if index <= #level.gems - #game.gems then gem(x, 24, 9) end
  end
  if game.ending then
    g.setColor(0.03, 0.04, 0.08, 0.8)
    g.rectangle("fill", 0, 260, level.width, 120)
    g.setColor(0.95, 0.85, 0.6)
    g.printf(ENDINGS[game.ending], large, 0, 280, level.width, "center")
    g.printf("Press R to play again", small, 0, 342, level.width, "center")
  end
end

function view.load()
  small, medium, large = g.newFont(12), g.newFont(20), g.newFont(42)
  canvases = scenery.paint()
  g.setLineWidth(1.5)
end

function view.draw(game, minds)
  g.setColor(1, 1, 1)
  g.draw(canvases.floor)
  g.setBlendMode("multiply", "premultiplied")
  g.draw(canvases.light)
  g.setBlendMode("add")
  cones(game)
  g.setBlendMode("alpha", "premultiplied")
  g.setColor(1, 1, 1)
  g.draw(canvases.solids)
  g.setBlendMode("alpha")
  things(game)
  figure(game.thief, { 0.55, 0.9, 0.55 }, { 0.08, 0.2, 0.12 })
  for _, guard in ipairs(game.guards) do watchman(game, guard) end
  if minds then
    debug_drawing(game.world)
    thoughts(game)
  end
  hud(game)
end

return view
