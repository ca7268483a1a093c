-- A world: write what is true, report what happened, step, and carry out the intents.
-- A body is the game's own table, with `actor`, `x`, `y` and `facing`, and optionally `z`, `hp`
-- and `crouch`.
local ffi = require("ffi")
local here = (...):gsub("world$", "")
local c = require(here .. "c")
local space = require(here .. "space")
local values = require(here .. "values")
local C = c.C

local World = setmetatable({}, { __index = require(here .. "view") })
World.__index = World

local function new_why()
  local out = ffi.new("grue_why *[1]")
  c.check(C.grue_why_create(nil, out), "grue_why_create")
  local why = ffi.gc(out[0], C.grue_why_destroy)
  c.check(C.grue_why_watch(why, c.actor(nil), true), "grue_why_watch")
  return why
end

local function destroyer(needs)
  return function(pointer)
    C.grue_world_destroy(pointer)
    needs.pack.release()
  end
end

function World.new(pack, options)
  options = c.options(options, "seed per_metre axes space why timed_actions navigates")
  local def = c.defaults("grue_world_def", C.grue_world_defaults)
  def.pack, def.seed = pack:pointer(), options.seed or 0
  def.units.per_metre = options.per_metre or 1
  def.units.axes = c.enum("axes", options.axes or "z_up")
  def.timed_actions, def.navigates = options.timed_actions or false, options.navigates or false
  def.trace = c.enum("trace_level", options.why and "decisions" or "off")
  local world = { pack = pack, _needs = { pack = pack._shared } }
  world._asker = options.space and space.connect(def.space, options.space)
  local out = ffi.new("grue_world *[1]")
  c.check(C.grue_world_create(def, out), "grue_world_create")
  pack._shared.retain()
  world._pointer = ffi.gc(out[0], destroyer(world._needs))
  world._why = options.why and new_why() or nil
  return setmetatable(world, World)
end

-- Frees it now, rather than when it is collected.
function World:close()
  if not self._pointer then return end
  destroyer(self._needs)(ffi.gc(self:pointer(), nil))
  self._pointer = nil
end

function World:body(actor)
  local info = self:info(actor)
  return { actor = actor, x = info.x, y = info.y, z = info.z, facing = info.facing, hp = info.hp }
end

-- Gives its body.
function World:spawn(creature, at, options)
  options = c.options(options, "name facing player hp brain faction route")
  local def, out = c.defaults("grue_actor_def", C.grue_actor_defaults), ffi.new("grue_actor")
  def.creature, def.name = self.pack:find("creatures", creature), c.text(options.name)
  def.position, def.facing = c.point(at), options.facing or 0
  def.player, def.hp = options.player or false, options.hp or def.hp
  for _, key in ipairs({ "brain", "faction", "route" }) do
    def[key] = self.pack:find(key .. "s", options[key])
  end
  self:_call("grue_actor_create", def, out)
  return self:body(c.read_actor(out))
end

-- Makes the content's `actors` and `spawns`. The next step has a spawn intent for each.
function World:populate()
  self:_call("grue_world_populate")
end

function World:remove(actor)
  self:_call("grue_actor_destroy", c.actor(actor))
end

-- Gives the id that its `order_ended` intent will have.
function World:order(actor, goal, ...)
  local count, given = select("#", ...), { ... }
  local arguments, id = ffi.new("grue_value[?]", count + 1), ffi.new("uint32_t[1]")
  for index = 1, count do values.write(arguments[index - 1], given[index], self.pack) end
  local order = c.defaults("grue_order", C.grue_order_defaults)
  order.goal, order.args, order.arg_count = c.text(goal), arguments, count
  self._alive = { goal, arguments } -- a pointer in a struct keeps nothing alive
  self:_call("grue_actor_order", c.actor(actor), order, id)
  return id[0]
end

local function write_body(into, body)
  into.actor, into.position, into.facing = c.actor(body.actor), c.point(body), body.facing
  into.hp, into.crouch = body.hp or 0, body.crouch or 0
  into.flags = body.hp and 0 or c.constants.BODY_KEEPS_HP
end

function World:write_bodies(bodies)
  local array = ffi.new("grue_body[?]", #bodies + 1)
  for index, body in ipairs(bodies) do write_body(array[index - 1], body) end
  self:_call("grue_world_write_bodies", array, #bodies)
end

function World:set(variable, given, actor)
  local value = ffi.new("grue_value")
  values.write(value, given, self.pack)
  self:_call("grue_variable_set", self.pack:find("values", variable), c.actor(actor), value)
end

function World:set_effect(actor, effect, on)
  self:_call("grue_actor_set_effect", c.actor(actor), self.pack:find("effects", effect), on)
end

function World:sound(at, radius, options)
  options = c.options(options, "sound source")
  local sound = c.defaults("grue_sound", C.grue_sound_defaults)
  sound.at, sound.radius, sound.source = c.point(at), radius, c.actor(options.source)
  sound.sound = self.pack:find("sounds", options.sound)
  self:_call("grue_world_make_sound", sound)
end

function World:report(actor, name, options)
  options = c.options(options, "source other amount at action")
  local event = c.defaults("grue_event", C.grue_event_defaults)
  event.event, event.amount = self.pack:find("events", name), options.amount or 0
  event.source, event.other = c.actor(options.source), c.actor(options.other)
  event.action = self.pack:find("actions", options.action)
  if options.at then event.at = c.point(options.at) end
  self:_call("grue_event_report", c.actor(actor), event)
end

function World:report_action(intent, news)
  self:_call("grue_action_report", c.actor(intent.actor), intent.id, c.enum("action_news", news))
end

function World:report_move(intent, news)
  self:_call("grue_move_report", c.actor(intent.actor), intent.id, c.enum("move_news", news))
end

local POINTS = { "velocity", "point", "destination" }
local NUMBERS = { "id", "detail", "angle", "speed", "flags", "amount" }

local function read_intent(world, got)
  local intent = { kind = c.words.intent_kind[got.kind], values = {} }
  intent.actor, intent.other = c.read_actor(got.actor), c.read_actor(got.other)
  intent.name = c.string(C.grue_intent_name(world._pointer, got))
  intent.duration = tonumber(got.duration) / 1e6
  for _, key in ipairs(POINTS) do intent[key] = c.read_point(got[key]) end
  for _, key in ipairs(NUMBERS) do intent[key] = got[key] end
  for index = 1, got.value_count do
    intent.values[index] = values.read(C.grue_intent_values(world._pointer, got)[index - 1], world.pack)
  end
  return intent
end

local function step(pointer, time)
  local status = C.grue_world_step(pointer, time)
  return status -- not a tail call, which would run as part of the caller
end
jit.off(step) -- compiled code cannot be called back

-- Advances by `dt` seconds, and gives the intents. If the space raises an error, the step ends on
-- fallbacks and then raises the same; its intents come with the next step's.
function World:step(dt)
  local pointer, time, count = self:pointer(), c.microseconds(dt), ffi.new("int32_t[1]")
  self._stepping = true
  local status = step(pointer, time)
  self._stepping = false
  if self._why then
    local trace = C.grue_world_trace(pointer, count)
    c.check(C.grue_why_feed(self._why, trace, count[0]), "grue_why_feed")
  end
  if self._asker then c.rethrow(self._asker) end
  c.check(status, "grue_world_step")
  local intents, first = {}, C.grue_world_intents(pointer, count)
  for index = 1, count[0] do intents[index] = read_intent(self, first[index - 1]) end
  return intents
end

-- For a game without physics: carries out a move or face intent, and ignores the rest.
function World:apply(intent, body, dt)
  if intent.kind ~= "move" and intent.kind ~= "face" then return end
  local made, moved = ffi.new("grue_intent"), ffi.new("grue_body")
  made.kind, made.actor = c.enum("intent_kind", intent.kind), c.actor(intent.actor)
  for _, key in ipairs(POINTS) do made[key] = c.point(intent[key]) end
  for _, key in ipairs(NUMBERS) do made[key] = intent[key] end
  write_body(moved, body)
  C.grue_intent_apply(self:pointer(), made, moved, c.microseconds(dt))
  local at = moved.position
  body.x, body.y, body.z, body.facing = at.x, at.y, at.z, moved.facing
end

function World:save()
  local buffer = ffi.new("grue_buffer")
  local status = C.grue_world_save(self:pointer(), nil, 0, buffer)
  local save = status == 0 and ffi.string(buffer.data, buffer.size)
  C.grue_buffer_free(buffer)
  c.check(status, "saving")
  return save
end

local function changed(world, doing, status, notes)
  local messages = {}
  for index = 1, C.grue_notes_count(notes[0]) do
    messages[index] = ffi.string(C.grue_notes_get(notes[0], index - 1).message)
  end
  C.grue_notes_destroy(notes[0])
  c.check(status, doing, messages[1])
  if world._why then C.grue_why_forget(world._why) end
  return messages
end

-- These two give notes of what had to change. After an error the world is as it was.
function World:load(save)
  local notes = ffi.new("grue_notes *[1]")
  return changed(self, "loading", C.grue_world_load(self:pointer(), save, #save, notes), notes)
end

function World:reload(pack)
  local notes = ffi.new("grue_notes *[1]")
  local status = C.grue_world_reload(self:pointer(), pack:pointer(), notes)
  local messages = changed(self, "reloading", status, notes)
  pack._shared.retain()
  self._needs.pack.release()
  self.pack, self._needs.pack = pack, pack._shared
  return messages
end

return World
