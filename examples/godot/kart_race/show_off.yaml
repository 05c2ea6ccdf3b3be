# The driver of the pink kart. Edit this file while the race runs, and save it: the kart changes at once.
# Press F3 in the race to see what it chooses, and why.
kartwit: 1
extends: racer.yaml

# Try a pace of 0.5. Parameters that are left out come from the difficulty.
params:
  mistakes: 0.1

# It has a horn, which kart.gd shows as a speech bubble.
channels:
  voice: {}

actions:
  honk:
    channel: voice
    for_each: rival_ahead
    score: {input: rival.gap_seconds, range: [0.15, 0.05]}
    cooldown: 4
    do: {press: {button: horn}}
