-- A world's methods that only ask.
local ffi = require("ffi")
local c = require(((...):gsub("view$", "c")))
local values = require(((...):gsub("view$", "values")))
local C = c.C

local View = {}

function View:pointer()
  if self._stepping then c.fail("the world cannot be used during its own step") end
  return self._pointer or c.fail("the world has been closed")
end

function View:_call(name, ...)
  c.check(C[name](self:pointer(), ...), name)
end

function View:time()
  return tonumber(C.grue_world_time(self:pointer())) / 1e6
end

-- As 16 hexadecimal digits.
function View:hash()
  local hash = C.grue_world_hash(self:pointer())
  return ("%08x%08x"):format(tonumber(hash / 2 ^ 32), tonumber(hash % 2 ^ 32))
end

function View:find(name)
  return c.read_actor(C.grue_actor_find(self:pointer(), c.text(name)))
end

function View:actors()
  local actors = {}
  repeat
    local actor = c.read_actor(C.grue_actor_next(self:pointer(), c.actor(actors[#actors])))
    actors[#actors + 1] = actor
  until not actor
  return actors
end

local NAMES = { "creature", "faction", "brain", "state", "action" }
local PLAIN = { "facing", "radius", "height", "hp", "max_hp", "alive", "player", "disabled", "hidden" }

function View:info(actor)
  local got = ffi.new("grue_actor_info")
  self:_call("grue_actor_get", c.actor(actor), got, ffi.sizeof(got))
  local info = c.read_point(got.position)
  info.name, info.target = ffi.string(got.name), c.read_actor(got.target)
  for _, key in ipairs(NAMES) do info[key] = self.pack:name(key .. "s", got[key]) end
  for _, key in ipairs(PLAIN) do info[key] = got[key] end
  return info
end

function View:cones(actor)
  local cones, got = {}, ffi.new("grue_cone")
  while true do
    local status = C.grue_actor_cone(self:pointer(), c.actor(actor), #cones, got, ffi.sizeof(got))
    if status == c.enums.status.error_not_found then return cones end
    c.check(status, "grue_actor_cone")
    local name = ffi.string(got.name)
    cones[#cones + 1] = { name = name, facing = got.facing, arc = got.arc, range = got.range }
  end
end

function View:awareness(watcher, of)
  local out = ffi.new("double[1]")
  self:_call("grue_actor_awareness", c.actor(watcher), c.actor(of), out)
  return out[0]
end

function View:get(variable, actor)
  local value = ffi.new("grue_value")
  self:_call("grue_variable_get", self.pack:find("values", variable), c.actor(actor), value)
  return values.read(value, self.pack)
end

-- As indented text. With a name: why it does not see that actor, or take up that action or state.
function View:why(actor, name)
  local why = self._why or c.fail("the world must be made with why = true")
  local lines, count = ffi.new("const grue_why_line *[1]"), ffi.new("int32_t[1]")
  if name then
    c.check(C.grue_why_not(why, self:pointer(), c.actor(actor), name, lines, count), name)
  else
    c.check(C.grue_why_explain(why, self:pointer(), c.actor(actor), lines, count), "explaining")
  end
  local texts = {}
  for index = 1, count[0] do
    local line = lines[0][index - 1]
    texts[index] = ("  "):rep(line.depth) .. ffi.string(line.text)
  end
  return table.concat(texts, "\n")
end

local drawn
local drawing = ffi.new("grue_draw_def")
drawing.draw = function(_, shape)
  local points, colour = {}, {}
  for index = 1, shape.point_count do points[index] = c.read_point(shape.points[index - 1]) end
  for index = 1, 4 do colour[index] = math.floor(shape.colour / 256 ^ (4 - index)) % 256 / 255 end
  drawn[#drawn + 1] = {
    kind = c.words.shape_kind[shape.kind], layer = c.words.layer[shape.layer],
    actor = c.read_actor(shape.actor), points = points, colour = colour, text = c.string(shape.text),
  }
end

-- Debug drawing, from back to front. Options: `layers`, a list such as {"paths"}; and `actor`.
function View:shapes(options)
  options = c.options(options, "layers actor")
  local def = c.defaults("grue_draw_def", C.grue_draw_defaults)
  def.draw, def.actor = drawing.draw, c.actor(options.actor)
  if options.layers then def.layers = 0 end
  for _, layer in ipairs(options.layers or {}) do
    def.layers = bit.bor(def.layers, c.enum("layer", layer))
  end
  drawn = {}
  c.check(C.grue_world_draw(self:pointer(), def), "grue_world_draw")
  return drawn
end
jit.off(View.shapes) -- compiled code cannot be called back

return View
