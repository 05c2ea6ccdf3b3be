# On a straight, it leaves the racing line to sit in the slipstream of the kart in front.
kartwit: 1
extends: racer.yaml
params:
  pull: 0.8    # s behind a rival at which its slipstream starts to tempt
actions:
  draft:
    for_each: rival_ahead
    min_time: 1
    score:
      product:
        - {name: at speed, input: speed, range: [0.6, 0.8]}
        - {name: close, input: rival.gap_seconds, range: [$pull, 0.4], curve: smoothstep}
        - {name: on a straight, input: corner.brake_seconds, range: [0.8, 1.5]}
    do: {steer_at: {pace: $pace}}
