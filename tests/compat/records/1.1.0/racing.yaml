# The stock racer. Every choice that it makes is in this file, or is a setting that this file leaves at its
# default. Read it from top to bottom and you can write your own. docs/tutorial.md walks through one, and
# docs/reference/ lists every input, manoeuvre and setting.
#
# Several times a second each action is scored from 0 to 1, and the best one on each channel is carried out.
# A consideration such as
#
#     {input: rival.gap_seconds, range: [1, 0.2]}
#
# scores 0 at the first number, 1 at the second, and in between on the way. In a `product`, any 0 is a veto.
# Times are in seconds and distances in vehicle lengths or widths, so the file suits any game's scale.
kartwit: 1

# `$name` stands for one of these wherever a number goes. The difficulties change nothing else, and the game
# can set them while it runs.
params:
  pace: 1            # share of the speed that the road allows
  expertise: 1       # chance of making the expert's choice when one comes up
  reaction: 0.25     # s before it sees a new trap or can aim a new item
  alertness: 0.8     # chance of noticing a trap at all
  mistakes: 0        # chance of misjudging a corner
  reach: 0.7         # s behind a rival at which a pass starts to be considered
  aim: 0.55          # the chance to hit that is worth a shot
  cover: 0.8         # how far towards the inside it moves to defend
  fight_from: 2      # laps from the finish; before that, blocking costs more than the place is worth
  thrift: 4          # s for which it will sit on a boost, to spend it on a shortcut
  headway: 0.06      # s that it keeps behind a racer that it follows
  concede: 0.3       # lengths by which a rival must lead before it is given the corner
  clearance: 0.5     # widths that it keeps beside others
  lean: 0            # how much of a drift's extra grip it dares to use
  rollouts: 0        # its budget for looking ahead, at each decision; 0 for none
  form_spread: 0.04  # the most by which an off lap lowers its pace, when it has company
  outbrake: 0.04     # pace that it adds in corners during a pass or a block, if it has that in hand
  pass_headway: 0.01 # s that it keeps behind a racer that it is passing
  pass_tow: 1.5      # s before it would reach that racer, at which it leaves the slipstream
  pass_concede: 2    # as `concede`, during a pass; at 2 it holds on round the outside
  mirror_range: 0.35 # s within which an attacker is worth a block
  early_cover: 0     # how far it moves to defend before the attacker has moved
  hold_off: 0.04     # share by which a rival may be quicker, and still be worth blocking
  take_on: 0.015     # and still be worth attacking
  meter_price: 1.1   # the `our_meter.gain` for which it will spend a meter that is half full
  # Switches: 1 is on and 0 is off.
  detour_for_pickups: 1   # leave the line for item boxes and pick-ups
  pass_by_reflex: 1       # steer round a much slower racer, even when no action is passing it
  concede_corners: 1      # drop in behind a rival that leads into a corner
  friendly_fire: 0        # shoot at team-mates, and past them

# Settings tune the senses, the reflexes and the steering. Each can be a number, a parameter or a node.
settings:
  reaction: $reaction
  alertness: $alertness
  mistakes: $mistakes
  form_spread: $form_spread
  clearance: $clearance
  pass_by_reflex: $pass_by_reflex
  concede_corners: $concede_corners
  friendly_fire: $friendly_fire
  greed: {use: wants_an_item}   # pick-ups stop pulling once every slot is full
  # Looking ahead counts everything in seconds. These say what a place and a box are worth.
  rollouts: $rollouts
  place_seconds: {input: race.laps_left, range: [0.5, 0], to: [0.1, 0.6]}
  item_seconds: {use: wants_an_item}

# One action wins on each channel, so a racer can pass, drift and fire at once. This is the first channel,
# which drives. Inertia favours the running action, so that near-ties do not dither.
select: {inertia: 0.25, fallback: follow_line}
channels:
  route: {}
  errand: {min_score: 0.2, inertia: 0.5}
  item: {min_score: 0.3}
  drift: {}
  rear_guard: {}

actions:
  # ---- Driving ----

  # The baseline: anything else must score more than this to take the wheel.
  follow_line:
    score: 0.3
    do: {follow: {lane: racing, pace: $pace, headway: $headway, concede: $concede}}

  # Off the grid, everyone making for the racing line at once would only queue for it. An argument can be a
  # node too: this one is where we already are.
  launch:
    score:
      product:
        - {name: just started, input: race.seconds, range: [6, 3]}
        - {name: not at the corner yet, input: corner.brake_seconds, range: [1, 2]}
        - {name: in a crowd, input: race.place_share, range: [0, 0.01]}
      weight: 0.5
    do: {hold_offset: {offset: {input: offset, range: [-1, 1], to: [-1, 1]}, pace: $pace}}

  overtake_inside:
    for_each: rival_ahead     # scored once for each of them; no rival, no score
    rank: 1                   # while it scores more than min_score, it beats every action of rank 0
    min_score: 0.3
    chance: $expertise        # drawn once for each opportunity
    cooldown: 1               # before trying the same rival again
    score:
      product:
        - {name: near, input: rival.gap_seconds, range: [$reach, 0.15], curve: smoothstep}
        - {name: not much quicker than us, use: rival_is_much_quicker, range: [1, 0]}
        - {name: room, input: rival.room_inside, range: [1.2, 2]}
        - max:
            - {name: would get by, input: rival.lead_if_inside, range: [4, 2]}
            - name: could out-brake it
              product:
                - {name: braking soon, input: corner.brake_seconds, range: [2, 1]}
                - {name: not there yet, input: corner.seconds, range: [0.3, 0.6]}
                - {name: for a slow corner, input: corner.speed, range: [0.7, 0.6]}
                - {name: on its tail, input: rival.gap_seconds, range: [0.4, 0.35]}
    keep: {use: pass_is_on}   # replaces the score once under way: starting takes more than going on
    do:
      pass: {side: inside, tow: $pass_tow, outbrake: $outbrake, respects_blocks: {use: a_block_would_hold},
             go_round: 0.1, pace: $pace, headway: $pass_headway, concede: $pass_concede}

  # The long way round, when the inside is shut. Against a block this is the switchback: the defender's tight
  # line spoils its exit, and the forecast sees that.
  overtake_outside:
    for_each: rival_ahead
    rank: 1
    min_score: 0.3
    cooldown: 1
    weight: 0.8
    score:
      product:
        - {name: near, input: rival.gap_seconds, range: [$reach, 0.15], curve: smoothstep}
        - {name: not much quicker than us, use: rival_is_much_quicker, range: [1, 0]}
        - {name: room, input: rival.room_outside, range: [1.5, 2.5]}
        - max:
            - {name: inside shut, input: rival.room_inside, range: [2, 1.2]}
            - {name: inside covered, input: rival.inside_cover, range: [0.6, 1]}
        - max:
            - {name: would get well by, input: rival.lead_if_outside, range: [-2, -5]}
            - name: it is holding us up
              product:
                - {name: clearly slower, input: rival.slowness, range: [0.04, 0.06]}
                - {name: would stay close, input: rival.lead_if_outside, range: [4, 2]}
                - {name: not blocking, input: rival.inside_cover, range: [0.5, 0.2]}
    keep: {use: pass_is_on}
    do:
      pass: {side: outside, tow: $pass_tow, outbrake: $outbrake, respects_blocks: {use: a_block_would_hold},
             go_round: 0.1, pace: $pace, headway: $pass_headway, concede: $pass_concede}

  # Looking ahead tries ways through all the traffic at once: past slower racers, round traps, and to a box
  # that those ahead will have left. These take one when it promises enough.
  run_left:
    rank: 2
    score: {input: ahead.left, range: [0.15, 2]}
    keep: {input: ahead.left, range: [0.03, 2]}
    do:
      follow: {lane: left, amount: {input: ahead.left_lane}, go_round: 0.1, concede: 1,
               pace: $pace, headway: $headway}

  run_right:
    rank: 2
    score: {input: ahead.right, range: [0.15, 2]}
    keep: {input: ahead.right, range: [0.03, 2]}
    do:
      follow: {lane: right, amount: {input: ahead.right_lane}, go_round: 0.1, concede: 1,
               pace: $pace, headway: $headway}

  # Take the inside before the attacker can. A block makes one move for a corner, and leaves room for a racer
  # alongside. The racing line is quicker, so it goes back there once the attack is off.
  defend:
    for_each: rival_behind
    rank: 2
    min_score: 0.3
    chance: $expertise
    score: {use: under_attack}
    keep:
      product:
        - {name: still close, input: rival.gap_seconds, range: [0.7, 0.3]}
        - {name: still behind, input: rival.lead, range: [-0.3, -0.8]}
        - max:
            - {use: covers_early}
            - {name: still attacking, input: rival.is_attacking}
            - {name: only just moved, input: action.time_running, range: [1.3, 1.2]}
    do:
      block: {least: $early_cover, cover: $cover, outbrake: $outbrake, pace: $pace, headway: $headway,
              concede: $concede}

  # Step out of the line of a racer ahead that can shoot backwards.
  leave_line_of_fire:
    chance: $expertise
    min_time: 1
    score: {use: in_their_sights}
    do: {block: {cover: 0, least: 0.4, pace: $pace}}

  # Creep up to a gate that will be shut when we get there. Steering stops short of it by reflex.
  approach_gate:
    score:
      product:
        - {name: near, input: gate.seconds, range: [2.5, 1.5]}
        - {name: shut, input: gate.wait, range: [0, 0.5]}
    do: {follow: {pace: 0.6, go_round: 2}}

  # ---- Trouble: a higher rank wins whatever the scores below it ----

  recover:
    rank: 3
    commit: true              # until the manoeuvre says that it is racing again
    timeout: 12
    score:
      product:
        - {input: in_control}
        - max:
            - {name: stuck, input: stuck_seconds, range: [1.2, 1.5]}
            - name: boxed in
              product:
                - {input: road.blocked_seconds, range: [0.8, 0.6]}
                - {input: speed, range: [0.15, 0.1]}
            - name: facing an edge
              product:
                - {input: room_to_turn, range: [0, -0.1]}
                - {input: heading_error, range: [35, 40]}
                - {input: speed, range: [0.25, 0.2]}
            - {name: turned round, input: heading_error, range: [100, 120]}
            - {name: far off the road, input: off_road, range: [2.5, 3.5]}
    keep: 1
    do: {recover: {}}

  call_for_warp:
    rank: 4
    score:
      product:
        - {input: can_warp}
        - max:
            - {input: in_control}
            - name: in free fall
              product: [{input: fallen, range: [7, 8]}, {input: stunned, range: [1, 0]}]
        - max:
            - {name: getting nowhere, input: lost_seconds, range: [11, 12]}
            - {name: quicker than driving, input: warp_saving, range: [0.3, 0.5]}
            - {name: beached, input: beached_seconds, range: [2, 2.5]}
            - {name: fallen, input: fallen, range: [7, 8]}
            # A game's road may float above its real ground for a stretch. All is well if we race on.
            - name: stranded below the road
              product:
                - {input: fallen_seconds, range: [0, 0.1]}
                - name: not just under a floating road
                  range: [1, 0]
                  product:
                    - {name: making way, input: stuck_seconds, range: [0.7, 0.5]}
                    - {name: between its edges, input: off_road, range: [2, 1]}
                    - {name: not for long, input: fallen_seconds, range: [8, 7]}
    do: {warp: {}}

  stop_after_stage:
    rank: 5
    score: {product: [{input: race.finished}, {input: race.is_stage}]}
    do: {hold_speed: {speed: 0}}

  # ---- Which road ----

  take_shortcut:
    channel: route
    for_each: branch
    chance: $expertise
    commit: true              # half-way along is no place to think again
    score:
      product:
        - {name: saves time, input: branch.saving, range: [0.05, 1]}
        - name: worth the risk
          max:
            - {name: safe, input: branch.risk, range: [1, 0.5]}
            - {name: behind, input: race.place_share, range: [0.3, 0.8]}
            - {name: far behind, input: race.leader_seconds, range: [2, 6]}
        - {name: has not failed there, max: [{input: branch.setbacks, range: [1, 2]}], range: [1, 0]}
        - {name: about to fork, input: branch.seconds, range: [3, 2.5]}
        - {name: not past the fork, input: branch.seconds, range: [0, 0.05]}
        # A gate's timing can make a branch look good for one decision only.
        - {name: has looked good for a moment, input: branch.saving, delay: 0.2, range: [0, 0.05]}
        - {use: green_light}
    keep: 1
    do: {take_branch: {}}

  # ---- Small detours. This channel comes after the first, so its steering has the last word ----

  collect:
    channel: errand
    for_each: spot
    score:
      product:
        - name: wanted
          max:
            - {input: spot.tag, is: boost_pad}
            - {name: refills a meter, input: spot.meter_refill, range: [0, 0.1], weight: $detour_for_pickups}
            - product:
                - {input: spot.tag, is: item_box}
                - {name: has room for it, use: wants_an_item}
                - {name: not left to looking ahead, max: [$rollouts], range: [3, 2]}
                - name: the one we lack
                  to: [0.7, 1]
                  product:
                    - {input: spot.role, is: boost}
                    - {input: item.boosts, range: [1, 0]}
        - {name: within reach, input: spot.swerve, range: [1, 0.3]}
        - {name: cheap, input: spot.detour, range: [9, 0]}
        - {name: soon, input: spot.seconds, range: [1.6, 1.3]}
        - {use: green_light}
    do: {steer_at: {}}

  # ---- Items ----

  fire_item:
    channel: item
    for_each: rival           # ahead or behind: the manoeuvre sends the item whichever way the rival is
    cooldown: 1
    score:
      product:
        - {input: in_control}
        - name: likely to hit     # with every slot full, a poorer shot will do
          curve: {step: $aim}
          product:
            - {input: rival.hit_chance}
            - {use: every_slot_is_full, to: [1, 2]}
        - {name: likeliest, input: rival.hit_chance, to: [0.4, 1]}
        - name: can spare it      # the last item is worth more as a guard
          max:
            - {input: item.guards, range: [1, 2]}
            - {use: lately_defending, range: [1, 0]}
            - {input: race.laps_left, range: [0.15, 0.1]}
        - name: would not run into it
          max:
            - {input: rival.gap_seconds, range: [0.35, 0.5]}
            - {input: rival.lead, range: [0, -1]}
            - {input: rival.apart, range: [1.2, 1.6]}
        - {name: not hit already, input: rival.stunned, range: [1, 0]}
        - {use: both_still_racing}
        - {use: green_light}
    do: {use_item: {}}

  raise_shield:
    channel: item
    for_each: slot
    cooldown: 1
    score:
      product:
        - {input: slot.role, is: shield}
        - {name: danger, input: threat.seconds, range: [0.8, 0.5]}
        - {name: not safe already, input: immune, range: [1, 0]}
    do: {use_item: {}}

  spend_boost:
    channel: item
    for_each: slot
    cooldown: 1
    score:
      product:
        - {input: slot.role, is: boost}
        - {input: in_control}
        - {name: noticed, input: slot.held_seconds, range: [0, 5], curve: {step: 0.1}}
        - name: would not be wasted
          max:
            - {name: no boost running, input: speed_factor, range: [1.15, 1.1]}
            - name: would add to another kind of boost
              product: [{input: item.boosts_add_up}, {input: action.time_since, range: [3, 3.5]}]
        - max:
            - {name: over rough ground, input: road.rough_seconds, range: [0.4, 0.2]}
            - product:
                - name: a straight or a pass
                  range: [0.6, 1]
                  sum:
                    - {input: item.boost_gain, range: [0, 1]}
                    - {input: action.running, of: overtake_inside, weight: 0.3}
                - name: not saved for a shortcut
                  max:
                    - {input: item.boosts, range: [1, 2]}
                    - {input: road.boost_cut_seconds, range: [0, $thrift], curve: {step: 1}}
        - {use: green_light}
    do: {use_item: {}}

  # A shield or a boost that finds no use only keeps a better item out.
  clear_slot:
    channel: item
    for_each: slot
    cooldown: 1
    score:
      product:
        - {input: in_control}
        - {input: slot.role, is: [shield, boost]}
        - {name: no slot free, use: every_slot_is_full}
        - {name: held for long, input: slot.held_seconds, range: [8, 16]}
        - {use: green_light}
    do: {use_item: {}}

  # ---- Drifting ----

  # A drift that can be dropped at will is simply held through a bend. One that cannot go straight, or that kicks,
  # is planned ahead: the racer starts one that would save time, and holds it until it has earned its boost.
  drift:
    channel: drift
    chance: $expertise
    cooldown: 0.2
    score:
      product:
        - max:
            - {name: the plan saves time, input: drift.gain, range: [0.01, 0.03]}
            - product:
                - {use: drifts_at_will}
                - {name: turning, input: turn.lock, range: [0.25, 0.35]}
                - {name: a long bend, input: turn.lock_later, range: [0.25, 0.35]}
        - {use: green_light}
    keep:
      max:
        - name: the plan still pays
          product:
            - {input: drift.is_planned}
            - max:
                - {input: drift.gain, range: [-0.05, -0.04]}
                - name: a boost is on its way
                  product:
                    - {input: drift.tier, range: [0, 0.1]}
                    - {input: drift.planned_tier, range: [0, 1]}
        - product:
            - {use: drifts_at_will}
            - {name: still turning, input: turn.lock, range: [0.15, 0.25]}
    do: {drift: {lean: $lean, by_plan: true}}

  # ---- A rolling start ----

  # It outranks all racing, and leaves trouble to `recover`. The other channels wait for `green_light`.
  keep_formation:
    rank: 3
    score: {input: rolling_start.active, weight: 0.4}
    do: {keep_formation: {concede: 2}}

  # ---- Courtesy and cover ----

  # A racer that is being lapped moves over, and lifts a little so that it is soon done.
  yield_when_lapped:
    for_each: rival_behind
    rank: 2
    score:
      product:
        - {input: rival.is_lapping_us}
        - {name: behind us, input: rival.lead, range: [0.5, 0]}
        - {name: close, input: rival.gap_seconds, range: [0.8, 0.6]}
    do: {make_way: {pace: {max: [$pace], weight: 0.93}, headway: $headway}}

  # Trail an item against a shot from behind. It has a channel of its own, so it goes with any driving.
  guard_with_item:
    channel: rear_guard
    for_each: rival_behind
    chance: $expertise
    min_time: 1
    score:
      name: under fire
      product:
        - {input: item.guards, range: [0, 1]}
        - {use: green_light}
        - max:
            - {input: threat.behind_seconds, range: [3, 1.5]}
            - {name: in range, input: rival.gap_seconds, range: [3, 2.5], weight: 0.4}
    do: {hold_item: {}}

  # ---- Items that reach down the field, and meters such as nitro ----

  strike_from_afar:
    channel: item
    for_each: slot
    score:
      product:
        - {name: someone to hit, input: slot.victims, range: [0, 1]}
        - {input: in_control}
        - {use: green_light}
    do: {use_item: {}}

  # A meter is kept for the places where it saves the most time. The fuller it is, or the nearer the finish,
  # the less it asks. The low weight lets any item go first.
  spend_from_meter:
    channel: item
    for_each: our_meter
    weight: 0.35
    score:
      product:
        - max:
            - name: worth its price
              range: [0, $meter_price]
              curve: {step: 1}
              product:
                - {input: our_meter.gain, range: [0, 4], to: [0, 4]}
                - name: no gate to wait for
                  max: [{input: gate.wait, range: [0.5, 0]}, {input: gate.seconds, range: [3, 4]}]
                - name: plenty
                  to: [0.8, 16]
                  curve: {power: 6}
                  max:
                    - {input: our_meter.fill}
                    - {input: our_meter.finish_share, range: [0, 0.3]}
                    - {name: places are won at the start, input: race.seconds, range: [6, 5], weight: 0.8}
            - name: shields us
              product:
                - {input: our_meter.role, is: shield}
                - {input: our_meter.fill, range: [0, 0.001]}
                - {input: threat.seconds, range: [0.5, 0.4]}
        - {input: in_control}
        - {use: green_light}
    do: {spend_meter: {}}

  # Where a new box overwrites what is held, even a poor use is better than none.
  use_before_next_box:
    channel: item
    for_each: slot
    weight: 0.32
    score:
      product:
        - {name: about to lose it, input: item.overwrite_seconds, range: [1.6, 1.5]}
        - {input: in_control}
        - {use: green_light}
    do: {use_item: {}}

  # Make for a rival, to pass a bomb on or to bring a close-range weapon to bear.
  close_in_with_attachment:
    for_each: rival_ahead
    rank: 2
    chance: $expertise
    score:
      product:
        - {input: attachment.hurts_rivals}
        - {name: near, input: rival.gap_seconds, range: [0.6, 0.1]}
        - {name: can be hurt, input: rival.immune, range: [1, 0]}
        - {name: not hit already, input: rival.stunned, range: [1, 0]}
        - {name: not a team-mate, input: rival.is_team_mate, range: [1, 0]}
    do: {steer_at: {care: 0, pace: $pace}}

  # ---- Learning from failure ----

  # Where it has had to be put back on the road, doing the same again would only end the same way.
  retry_after_setback:
    rank: 2
    score:
      product:
        - {name: failed there before, input: setback.count, range: [0, 1]}
        - {name: nearly there, input: setback.seconds, range: [2.5, 2.4]}
    do: {try_differently: {pace: $pace, headway: $headway}}

# A named tree can be used in several places.
trees:
  drifts_at_will: {product: [{input: drift.possible}, {input: drift.is_planned, range: [1, 0]}]}
  green_light: {input: rolling_start.active, range: [1, 0]}
  both_still_racing: {max: [{input: race.finished}, {input: rival.finished}], range: [1, 0]}
  every_slot_is_full: {input: item.free_slots, range: [1, 0]}   # the game says how many slots there are
  wants_an_item: {use: every_slot_is_full, range: [1, 0], weight: $detour_for_pickups}
  lately_defending: {input: action.time_since, of: guard_with_item, range: [4, 3]}
  rival_is_much_quicker: {input: rival.slowness, range: [0, -1], curve: {step: $take_on}}
  a_block_would_hold: {input: rival.slowness, range: [0.12, 0.08]}   # a far slower rival is driven round
  pass_is_on:
    product:
      - {name: still near, input: rival.gap_seconds, range: [1.3, 0.8]}
      - {name: still hope, input: rival.lead_if_our_side, range: [12, 9]}
      - max:   # with no room, it waits for some unless there may be a quicker way by
          - {name: still room, input: rival.room_our_side, range: [0.7, 1.3]}
          - {name: evenly matched, input: rival.slowness, range: [0.02, 0.01]}
          - {name: it is blocking, input: rival.inside_cover, range: [0.2, 0.5]}
  in_their_sights:
    product:
      - {name: armed rival ahead, input: threat.armed_seconds, range: [1.2, 0.4], curve: smoothstep}
      - {name: on a straight, input: corner.brake_seconds, range: [0.8, 1.5]}
  covers_early: {max: [$early_cover], range: [0, 0.01]}
  under_attack:
    product:
      - {name: racing us, input: rival.same_lap}
      - {name: close, input: rival.gap_seconds, range: [$mirror_range, 0.1]}
      - max:
          - {use: covers_early}
          - name: going for the inside
            product:
              - {input: rival.is_attacking}
              - {input: rival.inside_cover, range: [0.6, 0.8]}
      - name: can be held off
        max:
          - {name: no quicker than us, input: rival.slowness, range: [0, -1], curve: {step: $hold_off}, to: [1, 0]}
          - {input: rival.is_player}
          - {name: near the finish, input: race.laps_left, range: [0.6, 0.5]}
      - {name: worth the time that it costs, input: race.laps_left, range: [$fight_from, 0], curve: {step: 0.01}}
      - {name: not yet beside us, input: rival.alongside, range: [1, 0]}

# Names that this file once had, so that the files which extend it keep working.
moved:
  nodes:
    defend:
      would get by: null
      under fire: {action: guard_with_item}
      in range: {action: guard_with_item}
      in_their_sights: {action: leave_line_of_fire}
      armed rival ahead: {action: leave_line_of_fire}
      on a straight: {action: leave_line_of_fire}
    overtake_inside: {lately_defending: null}
    overtake_outside: {lately_defending: null}
    run_left: {lately_defending: null}
    run_right: {lately_defending: null}
    collect:
      a hand free: {name: has room for it, was: {input: item.count, range: [2, 1]}}
    spend_boost:
      not boosted already: {name: would not be wasted, was: {input: speed_factor, range: [1.15, 1.1]}}
    clear_slot:
      hands full: {name: no slot free, was: {input: item.count, range: [1, 2]}}

# Regression tests without C: `kartwit check` runs them.
expect:
  - name: alone on the road
    given: {in_control: true}
    wins: follow_line
  - name: a slower rival with the inside open
    given: {in_control: true, rival.gap_seconds: 0.2, rival.lead_if_inside: -3, rival.room_inside: 4}
    wins: overtake_inside
  - name: no room to pass
    given: {in_control: true, rival.gap_seconds: 0.2, rival.lead_if_inside: -3, rival.room_inside: 0.5}
    loses: overtake_inside
  - name: a rival dives for the inside on the last lap
    given: {in_control: true, race.laps_left: 0.4, rival.same_lap: true, rival.gap_seconds: 0.15,
            rival.alongside: false, rival.is_attacking: true, rival.inside_cover: 1}
    wins: defend
  - name: a rival that only follows is not blocked
    given: {in_control: true, race.laps_left: 0.4, rival.same_lap: true, rival.gap_seconds: 0.15,
            rival.alongside: false, rival.is_attacking: false, rival.inside_cover: 0}
    loses: defend
  - name: about to be lapped
    given: {in_control: true, rival.is_lapping_us: true, rival.lead: -8, rival.gap_seconds: 0.5}
    wins: yield_when_lapped
  - name: last, behind an armed rival
    given: {in_control: true, threat.armed_seconds: 0.5, corner.brake_seconds: 3}
    wins: leave_line_of_fire
  - name: no passing before the green light
    given: {in_control: true, rolling_start.active: true, rival.gap_seconds: 0.2, rival.lead_if_inside: -3, rival.room_inside: 4}
    wins: keep_formation
  - name: nitro is kept when it would save little
    given: {in_control: true, rolling_start.active: false, gate.wait: 0, our_meter.gain: 0.5, our_meter.fill: 0.5}
    loses: spend_from_meter
  - name: a full meter is spent for less
    given: {in_control: true, rolling_start.active: false, gate.wait: 0, our_meter.gain: 0.5, our_meter.fill: 1}
    wins: spend_from_meter
  - name: stuck
    given: {in_control: true, stuck_seconds: 2}
    wins: recover
  - name: stunned is not stuck
    given: {in_control: false, stuck_seconds: 2}
    loses: recover
