-- Loading content.
local ffi = require("ffi")
local c = require(((...):gsub("pack$", "c")))
local C = c.C

local Pack = {}
Pack.__index = Pack

-- Has Grue read files through `read`, and gives the callbacks, which must be freed.
local function hook(files, read, state)
  local opened = {}
  files.open = function(_, path)
    local text = c.guarded(state, read, ffi.string(path))
    if type(text) ~= "string" then return nil end
    opened[#opened + 1] = { text = text, at = 0 }
    return ffi.cast("void *", #opened)
  end
  files.read = function(_, handle, buffer, size)
    local file = opened[tonumber(ffi.cast("intptr_t", handle))]
    local count = math.min(tonumber(size), #file.text - file.at)
    ffi.copy(buffer, ffi.cast("const char *", file.text) + file.at, count)
    file.at = file.at + count
    return count
  end
  files.close = function() end
  return { files.open, files.read, files.close }
end

local function take(diagnostics)
  local texts = {}
  for index = 1, C.grue_diagnostics_count(diagnostics) do
    texts[index] = ffi.string(C.grue_diagnostics_get(diagnostics, index - 1).text)
  end
  C.grue_diagnostics_destroy(diagnostics)
  return texts
end

-- Options: `read`, a function from a path to its text or nil; `text`, `case`, `sets` and `lint`;
-- and `schema`, a grue_schema * that outlives the pack and its worlds, in place of the core's.
function Pack.load(path, options)
  options = c.options(options, "read text case sets lint schema")
  local sets, state = options.sets or {}, {}
  local overrides = ffi.new("const char *[?]", #sets + 1)
  for index, set in ipairs(sets) do overrides[index - 1] = c.text(set) end
  local def = c.defaults("grue_load_def", C.grue_load_defaults)
  def.schema, def.path, def.text = options.schema, c.text(path), c.text(options.text)
  def.case_name, def.lint = c.text(options.case), options.lint or false
  def.sets, def.set_count = overrides, #sets
  local callbacks = options.read and hook(def.files, options.read, state) or {}
  local out, diagnostics = ffi.new("grue_pack *[1]"), ffi.new("grue_diagnostics *[1]")
  local status = C.grue_pack_load(def, out, diagnostics)
  for _, callback in ipairs(callbacks) do callback:free() end
  local pack = { warnings = take(diagnostics[0]), _shared = c.shared(out[0], C.grue_pack_destroy) }
  pack._pointer = ffi.gc(out[0], pack._shared.release)
  c.rethrow(state)
  c.check(status, "loading " .. path, pack.warnings[1] and "\n" .. table.concat(pack.warnings, "\n"))
  return setmetatable(pack, Pack)
end
jit.off(Pack.load) -- compiled code cannot be called back

function Pack:pointer()
  return self._pointer
end

-- A name's id within its kind, such as "creatures". No name gives GRUE_NONE.
function Pack:find(kind, name)
  if name == nil then return c.constants.NONE end
  local id = C.grue_pack_find(self._pointer, kind, c.text(name))
  if id < 0 then c.fail(("the content has no '%s' among its %s"):format(name, kind)) end
  return id
end

function Pack:name(kind, id)
  return c.string(C.grue_pack_name(self._pointer, kind, id))
end

return Pack
