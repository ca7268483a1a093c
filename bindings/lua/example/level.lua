-- The gallery, in pixels. Grue never sees this: it asks, and space.lua answers.
local function box(x, y, w, h, kind)
  return { x = x, y = y, w = w, h = h, kind = kind or "wall" }
end

local function lamp(x, y, radius)
  return { x = x, y = y, radius = radius }
end

return {
  width = 1024,
  height = 640,
  metre = 32,
  ambient = 0.12,
  door = { x = 64, y = 568 },
  gems = { { x = 72, y = 96 }, { x = 508, y = 92 }, { x = 952, y = 96 }, { x = 952, y = 560 } },
  guards = {
    { name = "Abel", route = "hall", x = 368, y = 128, facing = 0 },
    { name = "Bryn", route = "east", x = 896, y = 240, facing = 90 },
    { name = "Cass", route = "west", x = 80, y = 240, facing = 0 },
  },
  lamps = {
    lamp(508, 240, 230), lamp(508, 540, 170), lamp(150, 90, 190),
    lamp(920, 150, 200), lamp(920, 500, 180), lamp(250, 400, 130),
  },
  rugs = { box(456, 72, 104, 512), box(864, 72, 56, 512), box(56, 204, 216, 72) },
  solids = {
    box(0, 0, 1024, 48), box(0, 608, 1024, 32), box(0, 48, 24, 560), box(1000, 48, 24, 560),
    box(300, 48, 16, 102), box(300, 230, 16, 200), box(300, 510, 16, 98),
    box(700, 48, 16, 82), box(700, 210, 16, 240), box(700, 530, 16, 78),
    box(24, 320, 106, 16), box(210, 320, 90, 16), box(716, 320, 134, 16), box(934, 320, 66, 16),
    box(400, 170, 36, 36, "pillar"), box(580, 170, 36, 36, "pillar"),
    box(400, 450, 36, 36, "pillar"), box(580, 450, 36, 36, "pillar"),
    box(468, 300, 80, 56, "pillar"),
    box(88, 428, 52, 52, "crate"), box(120, 136, 96, 30, "crate"),
    box(788, 410, 44, 96, "crate"), box(784, 124, 32, 88, "crate"),
  },
}
