-- The parts of the picture that never change, each painted once onto a canvas.
local level = require("level")
local space = require("space")

local g = love.graphics
local scenery = {}

-- A fan of light that stops at solids, and fades to `rim` of its strength at full range.
function scenery.fan(at, facing, arc, range, rim)
  local rays = math.ceil(arc * 1.5)
  local vertices = { { at.x, at.y, 0, 0, 1, 1, 1, 1 } }
  for ray = 0, rays do
    local angle = math.rad(facing + arc * (ray / rays - 0.5))
    local far = { x = at.x + math.cos(angle) * range, y = at.y + math.sin(angle) * range }
    local free = space.cast(at, far, 0)
    local hit = space.between(at, far, free)
    vertices[ray + 2] = { hit.x, hit.y, 0, 0, 1, 1, 1, 1 - free * (1 - rim) }
  end
  local mesh = g.newMesh(vertices, "fan", "stream")
  g.draw(mesh)
  mesh:release()
end

local function floor()
  local random = love.math.newRandomGenerator(3)
  g.clear(0.3, 0.24, 0.22)
  for row = 0, level.height / 16 do
    for x = -(row % 3) * 24, level.width, 72 do
      local shade = 0.9 + random:random() * 0.2
      g.setColor(0.66 * shade, 0.55 * shade, 0.45 * shade)
      g.rectangle("fill", x, row * 16, 71, 15)
    end
  end
  for _, rug in ipairs(level.rugs) do
    g.setColor(0.58, 0.16, 0.2)
    g.rectangle("fill", rug.x, rug.y, rug.w, rug.h, 3)
    g.setColor(0.9, 0.7, 0.36)
    g.rectangle("line", rug.x + 6.5, rug.y + 6.5, rug.w - 13, rug.h - 13)
  end
  g.setColor(0, 0, 0, 0.12)
  for _, s in ipairs(level.solids) do
    for spread = 2, 8, 2 do
      g.rectangle("fill", s.x - spread, s.y - spread, s.w + 2 * spread, s.h + 2 * spread, spread)
    end
  end
end

local function light()
  g.clear(0.17, 0.2, 0.36)
  g.setBlendMode("add")
  g.setColor(1, 0.8, 0.46)
  for _, lamp in ipairs(level.lamps) do scenery.fan(lamp, 0, 360, lamp.radius, 0) end
end

local EDGE = { wall = { 0.24, 0.27, 0.4 }, pillar = { 0.5, 0.51, 0.6 }, crate = { 0.4, 0.28, 0.2 } }
local TOP = { wall = { 0.06, 0.07, 0.12 }, pillar = { 0.3, 0.31, 0.4 }, crate = { 0.25, 0.17, 0.13 } }

local function solids()
  for _, s in ipairs(level.solids) do
    g.setColor(EDGE[s.kind])
    g.rectangle("fill", s.x - 2, s.y - 2, s.w + 4, s.h + 4, 2)
  end
  for _, s in ipairs(level.solids) do
    g.setColor(TOP[s.kind])
    g.rectangle("fill", s.x, s.y, s.w, s.h)
    g.setColor(EDGE[s.kind])
    if s.kind == "crate" then
      g.line(s.x, s.y, s.x + s.w, s.y + s.h, s.x + s.w, s.y, s.x, s.y + s.h)
    elseif s.kind == "pillar" then
      g.circle("line", s.x + s.w / 2, s.y + s.h / 2, s.h / 2 - 5)
    end
  end
  for _, lamp in ipairs(level.lamps) do
    g.setColor(1, 0.9, 0.6, 0.18)
    for radius = 6, 18, 4 do g.circle("fill", lamp.x, lamp.y, radius) end
    g.setColor(1, 0.98, 0.88)
    g.circle("fill", lamp.x, lamp.y, 4)
  end
end

function scenery.paint()
  local canvases = {}
  for name, paint in pairs({ floor = floor, light = light, solids = solids }) do
    canvases[name] = g.newCanvas(level.width, level.height)
    g.push("all")
    canvases[name]:renderTo(paint)
    g.pop()
  end
  return canvases
end

return scenery
