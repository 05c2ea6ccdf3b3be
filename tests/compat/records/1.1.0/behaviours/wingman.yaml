# A team's second driver. It lets its leader by, stays behind, and holds up whoever comes after them.
# Give the two racers the same `team`, and this one `team_rank: 2`.
kartwit: 1
extends: racer.yaml

params:
  wait_within: 2     # s; it slows for a leader that is this close behind
  escort_within: 6   # s; it blocks for a leader that is this close ahead
  yield_pace: 0.8    # share of its pace while it lets the leader by
  escort_pace: 1     # and while it blocks; less backs the field up

variables:
  escorting:         # 1 while the leader is a little way ahead, whichever rival is being scored
    range: [0, 1]
    fade: 2
    changes:
      - for_each: team_mate
        set: 1
        while:
          product:
            - {use: is_our_leader}
            - {name: ahead, input: rival.race_lead_seconds, range: [0, 0.1]}
            - {name: not clear yet, input: rival.race_lead_seconds, range: [$escort_within, 0]}

trees:
  is_our_leader:
    product:
      - {input: rival.is_team_mate}
      - {input: rival.team_rank, range: [2, 1]}
      - {use: both_still_racing}

actions:
  let_leader_by:
    for_each: team_mate
    rank: 2
    weight: 3        # above every other action of its rank
    score:
      product:
        - {use: is_our_leader}
        - {name: not past yet, input: rival.lead, range: [1.5, 1]}
        - {name: close, input: rival.gap_seconds, range: [$wait_within, 0], curve: {step: 0.01}}
        - {name: able to pass, input: rival.stunned, is: false}
    do: {make_way: {pace: {product: [$pace, $yield_pace]}}}

  stay_behind_leader:
    for_each: rival_ahead
    rank: 2
    score:
      product:
        - {use: is_our_leader}
        - {name: close, input: rival.gap_seconds, range: [0.9, 0.8]}
    do: {follow: {pace: $pace, headway: 0.2}}

  block_for_leader:
    for_each: rival_behind
    rank: 2
    weight: 2
    score:
      product:
        - {input: escorting}
        - {name: of another team, input: rival.is_team_mate, is: false}
        - {name: racing us, input: rival.same_lap}
        - {name: close, input: rival.gap_seconds, range: [0.8, 0.3]}
        - {name: not beside us, input: rival.alongside, is: false}
    do: {block: {side: attacker, cover: 1.6, weave: true, pace: {product: [$pace, $escort_pace]}}}

expect:
  - name: moves over for its leader
    given: {rival.is_team_mate: true, rival.team_rank: 1, rival.lead: -4, rival.gap_seconds: 0.3,
            rival.stunned: false, race.finished: false}
    wins: let_leader_by
  - name: races a third driver of its team like anyone else
    given: {rival.is_team_mate: true, rival.team_rank: 3, rival.lead: -4, rival.gap_seconds: 0.3,
            rival.stunned: false, race.finished: false}
    loses: let_leader_by
  - name: does not pass its leader
    given: {rival.is_team_mate: true, rival.team_rank: 1, rival.lead: 3, rival.gap_seconds: 0.2,
            rival.lead_if_inside: -3, rival.room_inside: 4, race.finished: false}
    wins: stay_behind_leader
  - name: blocks while its leader is just ahead
    given: {"team_mate[0].is_team_mate": true, "team_mate[0].team_rank": 1, "team_mate[0].race_lead_seconds": 2,
            "rival_behind[0].is_team_mate": false, "rival_behind[0].same_lap": true, "rival_behind[0].gap_seconds": 0.2,
            "rival_behind[0].alongside": false, race.finished: false}
    wins: block_for_leader
  - name: races for itself once its leader is clear
    given: {"team_mate[0].is_team_mate": true, "team_mate[0].team_rank": 1, "team_mate[0].race_lead_seconds": 20,
            "rival_behind[0].is_team_mate": false, "rival_behind[0].same_lap": true, "rival_behind[0].gap_seconds": 0.2,
            "rival_behind[0].alongside": false, race.finished: false}
    loses: block_for_leader
