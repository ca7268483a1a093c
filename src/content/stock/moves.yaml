# Moves for battles. Those that take a `move` use it as the action: what it does is the game's affair.
grue: 1

goals:
  animate:
    params: {animation: emote, lasts: time = forever}
    steps: emote(animation); wait(lasts)

  dodge: # to meet a blow, pass `after=event.amount - 0.1s`: the amount is its wind-up
    params: {move: action, after: time = 0s}
    steps: stock_watch(lasts=after); use(move, anyway=true)

  parry:
    params: {move: action, riposte: action = none, after: time = 0s}
    steps:
      - stock_watch(lasts=after)
      - use(move, anyway=true)
      - when(riposte, try(use(riposte)))

  block: # facing its target, or doing `meanwhile` if the action leaves it free to move
    params: {move: action, lasts: time = 2s, meanwhile: goal = none}
    while: self.action == move or ready(move)
    steps: >-
      at_most(lasts, together(repeat(use(move, anyway=true)),
                              when(meanwhile, meanwhile(), otherwise=stock_watch())))

  switch_weapon:
    params: {to: weapon, takes: time = 0.5s}
    steps: when(self.weapon != to, (stock_watch(lasts=takes); equip(to); try(until(self.weapon == to, timeout=1s))))
