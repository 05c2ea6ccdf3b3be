# Items and a meter of our own, and a stand-in player for the bully to pick on, with no C:
#     kartwit race examples/races/sandbox.yaml --report sandbox.html
kartwit: 1
track: orchard
items:
  lightning:                  # slows everyone who is ahead
    kind: strike
    hits: all_ahead
    spin: 0.4
    speed_kept: 0.7
    slow: 0.7
    slow_seconds: 2.5
    odds: [0, 0, 0.1]         # for the leader, the middle of the field and the last racer
  blue_shell:                 # flies over the field to the leader
    kind: shot
    hits: leader
    speed: 2.5
    spin: 1.8
    odds: [0, 0.06, 0.1]
  gum:                        # a shield forwards, and a trap backwards
    kind: shield
    backwards_as: trap
    odds: 0.1
  shield: {odds: 0}           # a stock item, taken out of the boxes
meters:
  nitro: {capacity: 3, start: 1, boost: 1.25, drift_refill: 0.15, pickups: {boost_pad: 1}}
racers:
  - {name: Normal, behaviour: normal.yaml, items: [gum]}
  - {name: Blocker, behaviour: blocker.yaml}
  - {name: You, behaviour: normal.yaml, role: player, meters: {nitro: 3}}
  - {name: Bully, behaviour: bully.yaml}
  - {name: Hard, behaviour: hard.yaml, items: [blue_shell]}
  - {name: Easy, behaviour: easy.yaml, items: [lightning]}
