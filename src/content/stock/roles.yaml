# The parts that a character can play besides the plain enemy. All but the spectator fight as `fighter` does.
grue: 1

settings:
  tolerates:
    type: number
    default: 2
    min: 0
    help: How many hits a friendly lets pass. The next turns it to its `battle`.
  follows_at:
    type: distance
    default: 3m
    min: 0
    help: How near an entourage or a companion keeps to its master.
  gives_leave:
    type: bool
    default: true
    help: Having a target is leave for its entourage to attack. If false, they wait for `leave_given`.
  bereaved:
    type: goal
    default: none
    help: What an entourage does when its master is dead or gone, before it goes on as a fighter.
  quarry:
    type: actor
    default: none
    help: Whom an invader hunts. Without this, the first enemy that it notices.

variables:
  friendly_provoked: {default: 0, help: The hits that it has taken since it last forgave.}
  entourage_word: {default: 0, help: "Its master's last word: 1 for leave, -1 for none, 0 if nothing was said."}
  entourage_served: {default: false, help: It has had a master.}

events:
  forgiven: {help: A friendly drops its grudges.}
  leave_given: {help: An entourage may attack.}
  leave_withdrawn: {help: An entourage or a companion must break off and follow.}

goals:
  entourage_follow:
    steps: try(follow(master, within=follows_at), otherwise=wait(0.5s))

  invader_hunt:
    recheck: true
    first:
      - {when: target.known, do: stock_attack()}
      - do: wait(0.5s); try(learn(target))

brains:
  friendly:
    extends: fighter
    rules:
      - {event: died, to: dead}
      - {event: forgiven, except: dead, do: 'forgive(); set(friendly_provoked, 0)'}
      - {event: forgiven, from: battle, do: wait(1ms), to: returning} # a grudge takes a step to go
      - {event: damaged, when: event.source and not event.source.hostile, do: 'add(friendly_provoked, 1)'}
      - event: damaged
        except: dead
        when: event.source and self.alive and not event.source.hostile and friendly_provoked > tolerates
        do: grudge(event.source); raise(fighter_roused, event.source)

  spectator:
    start: idle
    senses: {sight: 0, hearing: 0, smell: 0}
    rules:
      - {event: died, to: dead}
    states:
      idle: {goal: routine()}
      dead: {down: true}

  entourage:
    extends: fighter
    start: following
    rules+:
      - {event: leave_given, do: 'set(entourage_word, 1)'}
      - {event: leave_withdrawn, do: 'set(entourage_word, -1)'}
      - {from: following, when: not master and not entourage_served, to: idle}
      - {from: [following, assisting], when: not master or not master.alive, to: mourning}
      - {from: [idle, returning], when: master and master.alive, to: following}
    states:
      following:
        enter: engage(none); set(entourage_served, master != none)
        goal: entourage_follow()
        rules:
          - when: >-
              (entourage_word > 0 or (entourage_word == 0 and master.gives_leave and master.target)) and
              nearest_enemy and distance_between(nearest_enemy, master) <= leash * 80% and master.distance <= leash * 80%
            do: engage(if(master.target.known and master.target.hostile, master.target, nearest_enemy))
            to: assisting
      assisting:
        goal: in_turn(attacker, stock_attack(), meanwhile=fighter_circle())
        rules:
          - when: >-
              entourage_word < 0 or (entourage_word == 0 and not master.target) or
              not target.known or not target.alive or master.distance > leash
            to: following
      mourning:
        enter: engage(if(target, target, nearest_enemy))
        goal: when(bereaved, try(bereaved()))
        rules:
          - {event: [done, failed], to: idle}

  companion: # a summoned ally: needs no leave, and goes when its master does
    extends: entourage
    states:
      following:
        enter: engage(none); set(entourage_served, master != none); set(entourage_word, if(entourage_word < 0, -1, 1))
      mourning:
        goal: when(bereaved, try(bereaved())); vanish()

  invader:
    start: idle
    rules:
      - {event: died, to: dead}
    states:
      idle:
        enter: engage(none)
        goal: routine()
        rules:
          - {when: quarry and quarry.alive, do: grudge(quarry); learn(quarry); engage(quarry), to: battle}
          - {event: [spotted, damaged, told], when: not quarry and event.source.hostile, do: engage(event.source), to: battle}
      battle:
        goal: invader_hunt()
        rules:
          - {when: not target or not target.alive, to: leaving}
      leaving:
        goal: vanish()
      dead:
        down: true
        enter: engage(none)
