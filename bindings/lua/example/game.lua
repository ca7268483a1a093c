-- The rules: take every gem and get back to the door. The guards' minds are Grue's.
local grue = require("grue")
local level = require("level")
local space = require("space")

local Game = { DT = 1 / 60 }
Game.__index = Game

local WALK, SNEAK = 125, 60 -- pixels a second
local FOOTSTEPS, CLATTER, THROW = 110, 280, 300 -- pixels

function Game.new()
  local pack = grue.load("gallery.yaml", { read = love.filesystem.read })
  local world = grue.world(pack, {
    seed = 1,
    per_metre = level.metre,
    space = space.answers,
    why = true,
  })
  local game = { world = world, guards = {}, bodies = {}, by_actor = {}, gems = {}, ripples = {} }
  game.thief = world:spawn("thief", level.door, { name = "you", player = true, facing = -90 })
  game.bodies[1], game.coins, game.stride = game.thief, 3, 0
  for index, post in ipairs(level.guards) do
    local options = { name = post.name, route = post.route, facing = post.facing }
    local guard = world:spawn("watchman", post, options)
    game.guards[index], game.bodies[index + 1], game.by_actor[guard.actor] = guard, guard, guard
  end
  for index, gem in ipairs(level.gems) do game.gems[index] = gem end
  return setmetatable(game, Game)
end

function Game:noise(at, radius, options)
  self.world:sound(at, radius, options)
  table.insert(self.ripples, { x = at.x, y = at.y, radius = radius, made = self.world:time() })
  if #self.ripples > 8 then table.remove(self.ripples, 1) end
end

function Game:throw(toward)
  if self.coins == 0 or self.ending then return end
  local reach = math.min(1, THROW / space.distance(self.thief, toward))
  local share = math.min(reach, space.cast(self.thief, toward, 4))
  self.coins = self.coins - 1
  self:noise(space.settle(space.between(self.thief, toward, share)), CLATTER)
end

local function collide(body)
  local free = space.settle(body)
  body.x, body.y = free.x, free.y
end

function Game:walk(dx, dy, sneaking)
  if dx == 0 and dy == 0 then return end
  local thief, length = self.thief, (sneaking and SNEAK or WALK) * Game.DT
  local scale = length / math.sqrt(dx * dx + dy * dy)
  thief.x, thief.y = thief.x + dx * scale, thief.y + dy * scale
  thief.facing = math.deg(math.atan2(dy, dx))
  collide(thief)
  self.stride = self.stride + length
  if self.stride > 45 and not sneaking then
    self.stride = 0
    self:noise(thief, FOOTSTEPS, { sound = "footsteps", source = thief.actor })
  end
end

function Game:think()
  self.world:write_bodies(self.bodies)
  for _, intent in ipairs(self.world:step(Game.DT)) do
    local guard = self.by_actor[intent.actor]
    if intent.kind == "output" and intent.name == "capture" then
      self.ending = "caught"
    elseif guard then
      self.world:apply(intent, guard, Game.DT)
      collide(guard)
    end
  end
end

function Game:update(dx, dy, sneaking)
  if self.ending then return end
  self:walk(dx, dy, sneaking)
  self:think()
  for index = #self.gems, 1, -1 do
    if space.distance(self.gems[index], self.thief) < 22 then table.remove(self.gems, index) end
  end
  if #self.gems == 0 and space.distance(level.door, self.thief) < 26 then
    self.ending = self.ending or "escaped"
  end
end

return Game
