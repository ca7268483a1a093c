# People of a town: they go about their `routine`, and hand clicks and touches on to the game.
grue: 1

settings:
  talk_time:
    type: time
    default: 5s
    min: 0
    help: How long one who is clicked stops to talk, unless `talk_ended` comes first; 0 to keep walking.
  keeps_shop: {type: bool, default: false, help: A click opens its shop.}

events:
  clicked: {help: "From the game: the source clicked on it."}
  touched: {help: "The source came within its `touch_range`, or the game says so."}
  talk_ended: {help: "From the game: the dialogue or the shop was closed."}
  match_began: {help: "From the game: a match has begun."}

outputs:
  on_click: {params: {who: actor}, help: Run the game's handler for a click.}
  on_touch:
    params: {who: actor, player: bool, party: group}
    help: Run the game's handler for a touch by a player, one in a party, or another of the townsfolk.
  on_match: {help: Run the game's handler for the start of a match.}
  open_shop: {params: {who: actor}, help: Show its wares to someone.}

brains:
  townsfolk:
    start: idle
    rules:
      - {event: died, to: dead}
      - {event: clicked, except: dead, when: keeps_shop, do: open_shop(event.source)}
      - {event: clicked, except: dead, when: not keeps_shop, do: on_click(event.source)}
      - {event: clicked, except: dead, when: talk_time > 0s, to: talking}
      - {event: touched, except: dead, do: 'on_touch(event.source, event.source.player, event.source.squad)'}
      - {event: match_began, except: dead, do: on_match()}
    states:
      idle: {goal: routine()}
      talking:
        goal: together(wait(talk_time), face(event.source))
        rules:
          - {event: [done, talk_ended], to: idle}
      dead: {down: true}
