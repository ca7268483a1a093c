-- Counts its swings, and rests after every third.
local odds = {jab = 3, slam = 1}

function update(self)
  if self.swings == 3 then
    self.swings = 0
    push("rest")
    return
  end
  self.swings = self.swings + 1
  push("use", spin(odds), mind.foe)
end
