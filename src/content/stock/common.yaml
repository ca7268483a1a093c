# The slots that stock brains leave for a creature's own goals, and the goals that they share.
grue: 1

settings:
  battle:
    type: goal
    default: stock_chase
    help: What it does to its target, over and over. Without this it just chases.
  routine:
    type: goal
    default: stock_duty
    help: What it does when nothing is wrong. Without this it follows its schedule, patrols its route or holds its post.
  out_of_reach:
    type: goal
    default: none
    help: What it does to a target that it cannot walk to, such as shooting. Without this it tries `battle`, and otherwise waits below.
  search_radius:
    type: distance
    default: 5m
    min: 0
    help: How far from a spot it looks for hiding places.

goals:
  stock_chase:
    steps: approach(within=0.5m, measure=edges); stock_watch(lasts=0.25s)

  stock_duty: # a post that is cut off is tried again, as the way may open
    steps: >-
      when(self.schedule, follow_schedule(),
           otherwise=when(self.route, patrol(), otherwise=try((go_home(); wait()), otherwise=wait(3s))))

  stock_watch:
    params: {what: place = target, lasts: time = forever}
    steps: at_most(lasts, repeat(together(wait(0.1s), face(what))))

  stock_search:
    steps: search(around=self.position, radius=search_radius, lasts=memory_search)

  stock_attack:
    steps: when(target.reachable, try(battle(), otherwise=stock_watch(lasts=0.1s)), otherwise=stock_besiege())

  stock_besiege:
    steps: >-
      try(when(out_of_reach, out_of_reach(), otherwise=battle()),
          otherwise=(when(not out_of_reach, try(approach())); stock_watch(lasts=0.25s)))
