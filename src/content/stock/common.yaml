# The slots that every stock brain leaves for a creature's own goals.
grue: 1

settings:
  battle:
    type: goal
    default: stock_chase
    help: What it does to its target, over and over. Without this it just chases.
  routine:
    type: goal
    default: stock_duty
    help: What it does when nothing is wrong. Without this it patrols its route or holds its post.

goals:
  stock_chase:
    steps: approach(within=1.2m); together(wait(0.25s), face(target))

  stock_duty:
    steps: when(self.route, patrol(), otherwise=(try(go_home()); wait()))
