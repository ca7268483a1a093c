-- The game's own collision, rays, light and paths. Every body is a box of the same size.
local level = require("level")

local space = { RADIUS = 11 }
local RADIUS = space.RADIUS
local SNUG = RADIUS - 0.5 -- so that one who touches a wall can still walk along it

function space.distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

function space.between(a, b, share)
  return { x = a.x + (b.x - a.x) * share, y = a.y + (b.y - a.y) * share }
end

local function slab(from, step, low, high)
  if step == 0 then
    return (from > low and from < high) and -math.huge or math.huge, math.huge
  end
  local a, b = (low - from) / step, (high - from) / step
  return math.min(a, b), math.max(a, b)
end

-- The share of the way from a to b that is free, with each solid grown by `margin`.
function space.cast(a, b, margin)
  local free = 1
  for _, s in ipairs(level.solids) do
    local x_in, x_out = slab(a.x, b.x - a.x, s.x - margin, s.x + s.w + margin)
    local y_in, y_out = slab(a.y, b.y - a.y, s.y - margin, s.y + s.h + margin)
    local enter = math.max(x_in, y_in, 0)
    if enter < math.min(x_out, y_out, free) then free = enter end
  end
  return free
end

-- The nearest place where a body fits.
function space.settle(point)
  local x = math.min(math.max(point.x, 24 + RADIUS), level.width - 24 - RADIUS)
  local y = math.min(math.max(point.y, 48 + RADIUS), level.height - 32 - RADIUS)
  for _, s in ipairs(level.solids) do
    local left, right = x - s.x + RADIUS, s.x + s.w + RADIUS - x
    local up, down = y - s.y + RADIUS, s.y + s.h + RADIUS - y
    local least = math.min(left, right, up, down)
    if least > 0 then
      x = x + (least == left and -left or least == right and right or 0)
      y = y + (least == up and -up or least == down and down or 0)
    end
  end
  return { x = x, y = y }
end

function space.light(point)
  local light = level.ambient
  for _, lamp in ipairs(level.lamps) do
    local share = 1 - space.distance(lamp, point) / lamp.radius
    if share > 0 and space.cast(lamp, point, 0) == 1 then light = light + share end
  end
  return math.min(light, 1)
end

local function walkable(a, b)
  return space.cast(a, b, SNUG) == 1
end

-- Shortest ways turn only just outside the corners of solids.
local corners = {}
for _, s in ipairs(level.solids) do
  for _, x in ipairs({ s.x - RADIUS - 4, s.x + s.w + RADIUS + 4 }) do
    for _, y in ipairs({ s.y - RADIUS - 4, s.y + s.h + RADIUS + 4 }) do
      local corner = { x = x, y = y }
      if space.distance(space.settle(corner), corner) == 0 then corners[#corners + 1] = corner end
    end
  end
end

-- A* over those corners. Gives the ones after `from` and the length, or false.
function space.path(from, to)
  local start, goal = space.settle(from), space.settle(to)
  local open, cost, before = { goal, unpack(corners) }, { [start] = 0 }, {}
  local here = start
  while here ~= goal do
    local best, least = nil, math.huge
    for index, node in ipairs(open) do
      local through = cost[here] + space.distance(here, node)
      if through < (cost[node] or math.huge) and walkable(here, node) then
        cost[node], before[node] = through, here
      end
      local estimate = (cost[node] or math.huge) + space.distance(node, goal)
      if estimate < least then best, least = index, estimate end
    end
    if not best then return false end
    here = table.remove(open, best)
  end
  local path = {}
  while here ~= start do
    table.insert(path, 1, here)
    here = before[here]
  end
  return path, cost[goal]
end

-- What Grue asks. It has a plain fallback for any question that is left out.
space.answers = {
  sight = function(q) return space.cast(q.from, q.to, 0) == 1 and 1 or 0 end,
  light = function(q) return space.light(q.to) end,
  path = function(q) return (space.path(q.from, q.to)) end,
  nearest = function(q) return space.settle(q.to) end,
  sound = function(q)
    if space.distance(q.from, q.to) > q.range then return false end
    local path, length = space.path(q.from, q.to)
    return path and length <= q.range and length
  end,
  line = function(q)
    local free = space.cast(q.from, q.to, SNUG)
    return space.between(q.from, q.to, free), free < 1 and "partial" or "whole"
  end,
  sample = function(q)
    local angle = q.seed % 360 / 180 * math.pi
    local far = { x = q.to.x + math.cos(angle) * q.range, y = q.to.y + math.sin(angle) * q.range }
    local centre = space.settle(q.to)
    return space.settle(space.between(centre, far, space.cast(centre, far, SNUG) * 0.9))
  end,
}

return space
