-- After Hours: a small stealth game. Run it with `love bindings/lua/example`.
-- A game of your own would hold a copy of the grue folder, and need no search path.
package.path = love.filesystem.getSource() .. "/../?/init.lua;"
  .. love.filesystem.getSource() .. "/../?.lua;" .. package.path

local Game = require("game")
local view = require("view")

local game, minds
local behind = 0

local function axis(less, also_less, more, also_more)
  local down = love.keyboard.isDown
  return (down(more, also_more) and 1 or 0) - (down(less, also_less) and 1 or 0)
end

function love.load()
  game = Game.new()
  view.load()
end

function love.update(dt)
  behind = math.min(behind + dt, 0.25)
  while behind >= Game.DT do
    behind = behind - Game.DT
    local sneaking = love.keyboard.isDown("lshift", "rshift")
    game:update(axis("a", "left", "d", "right"), axis("w", "up", "s", "down"), sneaking)
  end
end

function love.draw()
  view.draw(game, minds)
end

function love.mousepressed(x, y)
  game:throw({ x = x, y = y })
end

function love.keypressed(key)
  if key == "tab" then
    minds = not minds
  elseif key == "r" then
    game.world:close()
    game = Game.new()
  elseif key == "escape" then
    love.event.quit()
  end
end
