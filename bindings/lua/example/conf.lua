function love.conf(t)
  t.version = "11.4"
  t.window.title = "After Hours"
  t.window.width, t.window.height = 1024, 640
  t.modules.audio, t.modules.sound, t.modules.physics = false, false, false
end
