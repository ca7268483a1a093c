-- Puts Grue's questions to a game's table of functions, one for each kind of question.
-- Each returns a number, a point or a path, and optionally "partial"; false if there is none; or
-- nil to leave the question to its fallback.
local ffi = require("ffi")
local c = require(((...):gsub("space$", "c")))

local space = {}
-- LuaJIT has few callbacks and never collects them, so all worlds share one and differ by `user`.
local askers, last_asker = setmetatable({}, { __mode = "v" }), 0

local function write_path(answer, path, from, kept)
  local corners, length = ffi.new("grue_vec3[?]", #path + 1), 0
  local links = ffi.new("int32_t[?]", #path + 1)
  for index, corner in ipairs(path) do
    local to = c.point(corner)
    length = length + math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2 + (to.z - from.z) ^ 2)
    corners[index - 1], links[index - 1], from = to, corner.link or c.constants.NONE, to
  end
  answer.path, answer.path_count, answer.value = corners, #path, length
  answer.links, kept[corners] = links, links
end

local function read_question(q)
  return {
    from = c.read_point(q.from), to = c.read_point(q.to),
    asker = c.read_actor(q.asker), subject = c.read_actor(q.subject),
    radius = q.radius, range = q.range, eye = q.eye, height = q.height,
    flags = q.flags, seed = tonumber(q.seed % 2147483648),
  }
end

local function ask(state, question, answer)
  local kind = c.words.question_kind[question.kind]
  if not state.answers[kind] then return end
  local given, status = state.answers[kind](read_question(question))
  if given == nil then return end
  if given and kind == "path" then
    write_path(answer, given, question.from, state.kept)
  elseif given and (kind == "sight" or kind == "light" or kind == "sound") then
    answer.value = given
  elseif given then
    answer.point = c.point(given)
  end
  answer.status = c.enum("answer_status", given and (status or "whole") or "failed")
end

local shared = ffi.new("grue_space")
shared.ask = function(user, questions, answers, count)
  local state = askers[tonumber(ffi.cast("intptr_t", user))]
  state.kept = {}
  for index = 0, count - 1 do c.guarded(state, ask, state, questions[index], answers[index]) end
end

-- Fills a grue_space. The world must hold the result, which is the state that c.rethrow takes.
function space.connect(hooks, answers)
  for kind in pairs(answers) do c.enum("question_kind", kind) end
  local state = { answers = answers }
  last_asker = last_asker + 1
  askers[last_asker] = state
  hooks.ask, hooks.user = shared.ask, ffi.cast("void *", last_asker)
  return state
end

return space
