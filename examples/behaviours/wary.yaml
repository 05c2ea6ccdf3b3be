kartwit: 1
extends: racer.yaml
params:
  nerve: 1.2    # s behind an armed rival at which it starts to worry
actions:
  keep_out_of_range:
    for_each: rival_ahead
    min_time: 1
    score:
      product:
        - {name: armed, input: rival.armed}
        - {name: close, input: rival.gap_seconds, range: [$nerve, 0.4], curve: smoothstep}
        - {name: on a straight, input: corner.brake_seconds, range: [0.8, 1.5]}
    do: {follow: {lane: inside, amount: 0.4, pace: $pace}}
