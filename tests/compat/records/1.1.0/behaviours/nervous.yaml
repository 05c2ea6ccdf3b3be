# Quick in clear air, but cracks under pressure: sit on its tail for long enough, and it runs wide.
kartwit: 1
extends: racer.yaml

params:
  cracks_after: 8    # s with a rival right behind it
  crack_pace: 0.7    # share of its pace while it gathers itself

variables:
  pressure:
    unit: s
    range: [0, 60]
    fade: 0.3
    changes:
      - for_each: rival_behind
        add: 1.3     # each second, for each of them; 1 after the fade
        while:
          product:
            - {name: in the mirrors, input: rival.gap_seconds, range: [0.8, 0.4]}
            - {name: racing us, input: rival.same_lap}
            - {name: not a team-mate, input: rival.is_team_mate, is: false}
            - {use: both_still_racing}
            - {use: green_light}
      - {event: hit, add: 3}
      - {ends: crack, set: 0}

trees:
  strain: {input: pressure, range: [0, $cracks_after]}

settings:
  mistakes: {use: strain, to: [$mistakes, 0.6]}   # it gets ragged before it cracks

actions:
  crack:
    rank: 2
    weight: 3        # above every other action of its rank
    commit: true
    timeout: 2
    score:
      product:
        - {name: too much, use: strain, curve: {step: 1}}
        - {name: at a braking point, input: corner.brake_seconds, range: [0.5, 0.3]}
        - {input: in_control}
    do: {follow: {lane: outside, amount: 1.2, pace: {product: [$pace, $crack_pace]}}}

expect:
  - name: shrugs off a short attack
    given: &hounded {in_control: true, corner.brake_seconds: 0.2, race.finished: false, rolling_start.active: false,
                     rival.gap_seconds: 0.2, rival.same_lap: true, rival.is_team_mate: false}
    seconds: 5
    variables: {pressure: [4.5, 5.5]}
    loses: crack
  - name: cracks under a long one
    given: *hounded
    seconds: 9
    wins: crack
  - name: holds on until a corner
    given: {in_control: true, corner.brake_seconds: 3, pressure: 20}
    loses: crack
  - name: calms down in clear air
    given: {pressure: 6}
    seconds: 30
    variables: {pressure: 0}
