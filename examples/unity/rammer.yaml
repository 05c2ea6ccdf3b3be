# The last kart's behaviour. Save a change while the race runs, and the kart follows it.
kartwit: 1
extends: racer.yaml
actions:
  ram:
    for_each: rival_ahead
    score: {input: rival.gap_seconds, range: [0.5, 0.1], curve: smoothstep}
    do: {steer_at: {care: 0}}
