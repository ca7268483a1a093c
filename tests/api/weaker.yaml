# The same duel, for `grue diff`.
grue: 1
include: [duel.yaml]
actions: {gore: {damage: 1}}
