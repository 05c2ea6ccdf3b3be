# A rival with a grudge. It leaves everyone alone until it is hit, and then goes after whoever did it.
# Combine it with a difficulty: `extends: [normal.yaml, grudge.yaml]`.
kartwit: 1
extends: racer.yaml

params:
  grudge_half_life: 30   # s in which half of a grudge is forgotten
  fury: 0.06             # pace that it adds to chase its enemy, if it has that in hand
  fire_at_will: 0        # 1 also shoots at those who have done nothing to it

variables:
  rival.grudge:          # one for each racer, however far off it has gone
    range: [0, 1]
    half_life: $grudge_half_life
    changes:
      - {event: hit, add: 1}
      - {event: landed_hit, add: -0.5}   # revenge is sweet

trees:
  owes_us:
    product:
      - {name: bears a grudge, input: rival.grudge, range: [0.15, 0.4]}
      - {name: not a team-mate, input: rival.is_team_mate, is: false}
      - {name: can be hurt, input: rival.immune, is: false}
      - {use: both_still_racing}
      - {use: green_light}

actions:
  fire_item: {weight: $fire_at_will}

  shoot_back:
    channel: item
    for_each: rival
    rank: 1
    cooldown: 1
    score:
      product:
        - {use: owes_us}
        - {input: in_control}
        - {name: might hit, input: rival.hit_chance, range: [0.15, 0.4]}
    do: {use_item: {}}

  chase_enemy:
    for_each: rival
    score: {product: [{use: owes_us}, {name: ahead of us, input: rival.lead, range: [0, 1]}], weight: 0.6}
    do: {follow: {pace: {min: [{sum: [$pace, $fury]}, 1]}, headway: $headway}}

  ram_back:
    for_each: rival
    rank: 2
    timeout: 2
    cooldown: 3
    score:
      product:
        - {use: owes_us}
        - {name: within reach, input: rival.gap_seconds, range: [0.35, 0.1]}
        - name: would reach it in time
          max: [{input: rival.catch_seconds, range: [1.5, 1]}, {input: rival.alongside}]
        - {name: not behind us, input: rival.lead, range: [-1, -0.5]}
    do: {steer_at: {care: 0, go_round: 2, pace: $pace}}

expect:
  - name: leaves the innocent alone
    given: &two_rivals
      in_control: true
      race.finished: false
      rolling_start.active: false
      rival[0].gap_seconds: 0.1
      rival[0].lead: 2
      rival[0].catch_seconds: 0.5
      rival[0].hit_chance: 0.9
      rival[0].is_team_mate: false
      rival[0].immune: false
      rival[1].gap_seconds: 0.2
      rival[1].lead: 3
      rival[1].catch_seconds: 1
      rival[1].hit_chance: 0.5
      rival[1].is_team_mate: false
      rival[1].immune: false
    loses: [chase_enemy, ram_back, shoot_back, fire_item]
  - name: goes for the one who hit it, although another is nearer
    given: *two_rivals
    events: {event: hit, target: 1}
    wins: [ram_back, shoot_back]
    target: 1
  - name: chases an enemy that is out of reach
    given: {race.finished: false, rolling_start.active: false, rival.grudge: 1, rival.gap_seconds: 2, rival.lead: 25,
            rival.is_team_mate: false, rival.immune: false}
    wins: chase_enemy
  - name: hitting back twice settles it
    given: *two_rivals
    events: [{event: hit, target: 1}, {event: landed_hit, target: 1}, {event: landed_hit, target: 1}]
    loses: [ram_back, shoot_back]
  - name: forgets in the end
    given: *two_rivals
    events: {event: hit, target: 1}
    seconds: 90
    variables: {"rival[1].grudge": 0.125}
    loses: [ram_back, shoot_back]
