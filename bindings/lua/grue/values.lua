-- A grue_value is nil, a boolean, a number, a point, {actor = ...}, {mark = ..., x = ...} or
-- {kind = "actions", name = "jab"}.
local c = require(((...):gsub("values$", "c")))
local C, TYPE = c.C, c.enums.value_type

local values = {}

function values.read(value, pack)
  if value.type == TYPE.bool then return value.number ~= 0 end
  if value.type == TYPE.number then return value.number end
  if value.type == TYPE.actor then return { actor = c.read_actor(value.actor) } end
  if value.type == TYPE.name then
    local kind = c.string(C.grue_pack_kind_name(pack:pointer(), value.kind))
    return { kind = kind, name = pack:name(kind, value.name) }
  end
  if value.type ~= TYPE.point and value.type ~= TYPE.mark then return nil end
  local point = c.read_point(value.point)
  point.mark = value.type == TYPE.mark and value.mark or nil
  return point
end

function values.write(value, given, pack)
  if type(given) == "boolean" then
    value.type, value.number = TYPE.bool, given and 1 or 0
  elseif type(given) == "number" then
    value.type, value.number = TYPE.number, given
  elseif type(given) ~= "table" then
    if given ~= nil then c.fail("a name is given as {kind = ..., name = ...}") end
  elseif given.actor then
    value.type, value.actor = TYPE.actor, c.actor(given.actor)
  elseif given.x then
    value.type, value.mark = given.mark and TYPE.mark or TYPE.point, given.mark or 0
    value.point = c.point(given)
  elseif given.kind then
    value.type, value.name = TYPE.name, pack:find(given.kind, given.name)
    value.kind = C.grue_pack_kind(pack:pointer(), given.kind)
  else
    c.fail("this table is not a point, an actor, a mark or a name")
  end
end

return values
