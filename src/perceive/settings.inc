/* The keys of a behaviour's `settings`. Each row is also a member of kwit_settings.
 *
 *     NUMBER(name, default, low, high, unit, help)
 *     FLAG(name, default, help)
 *     CHOICE(name, default, choices, help)
 */
/* clang-format off */

/* How human the driver is */
NUMBER(reaction, 0.2f, 0, 5, "s", "The time before a new trap or shot is seen, and before a new item can be aimed.")
NUMBER(alertness, 1, 0, 1, "chance", "The chance of noticing each trap and shot. Below 1, players' traps and shots sometimes work.")
NUMBER(mistakes, 0, 0, 1, "chance", "The chance of misjudging a corner's speed.")
NUMBER(mistake_size, 0.12f, 0, 0.5f, "share", "The most by which a misjudged speed is too high or too low.")
NUMBER(form_spread, 0, 0, 0.2f, "share", "The most by which the driver's form lowers its pace. Its form is drawn from the race's seed for each lap. A racer that has the track to itself is always at its best.")

/* Which reflexes act */
NUMBER(clearance, 0.5f, 0, 5, "widths", "The room to keep beside racers and obstacles.")
NUMBER(greed, 1, 0, 10, "factor", "Scales the pull of the pick-ups that the game adds as hazards. At 0 the racer makes no detour for them.")
FLAG(pass_by_reflex, 1, "Steer round a much slower racer, as a manoeuvre's `go_round` says, even when no action is passing it. If this is off the racer follows it, on rails too.")
CHOICE(reflex_pass_side, KWIT_SIDE_ANY, kwit_reflex_sides, "The side on which a much slower racer is passed by reflex. `inside` means the inside of the coming corner, and `any` takes the lane of lowest cost.")
FLAG(expects_room, 1, "Count on a racer ahead to leave us room once we are out of its line and about to draw level. Turn it off against rivals that turn in regardless: a pass on the inside then concedes the corner too, and backs out of a gap sooner.")
FLAG(concede_corners, 1, "Drop in behind a racer alongside when a corner is coming and it leads by a manoeuvre's `concede`.")
NUMBER(concede_seconds, 0.8f, 0, 5, "s", "How long before a corner the racer starts to concede it.")
NUMBER(concede_widths, 3, 0, 20, "widths", "A racer further than this to the side is ignored when conceding.")
NUMBER(concede_corner_speed, 0.8f, 0, 3, "top speeds", "A bend counts as a corner if it is slower than this, or than our present speed.")
NUMBER(concede_pace, 0.92f, 0, 1, "share", "The fraction of the rival's speed to drive at while conceding.")
FLAG(back_out_of_gaps, 1, "Drop back when a racer alongside leads and squeezes us against an edge or another racer.")
NUMBER(back_out_pace, 0.92f, 0, 1, "share", "The fraction of that racer's speed to drive at while backing out.")
FLAG(stop_at_gates, 1, "Stop short of a gate that will be shut. Turn it off for gates that can be driven through.")
FLAG(run_up_to_jumps, 1, "Approach a jump at the line's own speed, whatever the pace, a mistake or the director says.")
NUMBER(attachment_wariness, 1, 0, 2, "factor", "Scales the extra room that is kept from a racer whose attached item could hurt us, such as a bomb or a close-range weapon.")
NUMBER(side_lane_reserve, 0.01f, 0, 0.5f, "share", "The fraction of its corner speed that a racer at full pace keeps in hand in traffic when it is well off the racing line.")
NUMBER(reflex_braking, 0.7f, 0.1f, 1, "share", "The fraction of the brakes that following and stopping count on. The rest is a reserve.")

/* How avoidance weighs the lanes. A cost of 1 is as bad as being one vehicle width off the lane wished for. */
NUMBER(avoid_urgent_seconds, 1.3f, 0, 4, "s", "A racer or hazard that we will reach within this time counts in full when a lane is chosen.")
NUMBER(avoid_horizon_seconds, 2.6f, 0, 4, "s", "A racer or hazard that is further off than this does not count when a lane is chosen.")
NUMBER(pass_clear_seconds, 0.9f, 0.1f, 4, "s", "A pass aims to be out beside its target within this time, even when it is not closing.")
NUMBER(lane_preview_seconds, 0.7f, 0, 4, "s", "How far ahead lanes are compared with the one that the action asks for.")
NUMBER(lane_change_cost, 0.35f, 0, 0.95f, "cost", "The cost of each width away from the present lane. Avoidance drives the lane of lowest cost, and a cost of 1 is as bad as being one width off the lane that the action asks for.")
NUMBER(braking_change_cost, 0.5f, 0, 100, "cost", "Added to `lane_change_cost` while the racer is braking hard, when it has no grip to spare.")
NUMBER(lane_hysteresis, 0.25f, 0, 10, "cost", "The cost of any change of lane at all, so that the racer does not change lane for a tiny gain.")
NUMBER(clearance_cost, 4, 0, 100, "cost", "The cost of each width inside the `clearance`.")
NUMBER(contact_cost, 12, 0, 1000, "cost", "The cost of touching a racer or a hazard. Deeper contact costs more.")
NUMBER(solid_cost_factor, 2, 0, 100, "factor", "Scales `clearance_cost` and `contact_cost` for a solid obstacle.")
NUMBER(learnt_wall_factor, 1, 0, 100, "factor", "Scales `clearance_cost` and `contact_cost` for a wall that the track does not have, which the racer has learnt of by running into it. At 0 it takes no notice of such walls.")
NUMBER(overspeed_cost, 120, 0, 10000, "cost", "The cost of a lane whose speed limit we exceed by 100%, and in proportion for less.")
NUMBER(edge_cost, 0.5f, 0, 100, "cost", "The cost of a lane that hugs a wall or an open edge.")
NUMBER(drop_cost, 3, 0, 100, "cost", "The cost of a lane that hugs a drop.")
NUMBER(pickup_detour_widths, 3, 0, 100, "widths", "The detour that a pick-up of strength 1 is worth, at a `greed` of 1.")

/* What some inputs count */
FLAG(friendly_fire, 0, "Let `rival.hit_chance` and `use_item` shoot at team-mates and past them.")
NUMBER(team_mate_risk, 0.2f, 0, 1, "chance", "Without friendly fire, a shot is held back if it is likelier than this to hit a team-mate on the way.")
NUMBER(blast_margin, 1, 0, 5, "factor", "A shot is held back if we would be within this many times its `blast` when it hits. At 0 the racer fires regardless.")
NUMBER(rough_ground_speed, 0.9f, 0, 1, "top speeds", "`road.rough_seconds` counts ground that allows less than this speed.")
NUMBER(boost_cut_gain, 0.5f, 0, 30, "s", "`road.boost_cut_seconds` counts branches on which a boost saves at least this much.")

/* Looking ahead */
NUMBER(rollouts, 7, 0, 64, "rollouts", "The budget of looking ahead at each decision. Less than 3 turns it off. It is also off if the behaviour reads none of its inputs.")
NUMBER(place_seconds, 0.1f, 0, 10, "s", "The value of gaining one place, when looking ahead.")
NUMBER(item_seconds, 0, 0, 10, "s", "The value of an `item_box` or a pick-up, when looking ahead.")
NUMBER(hit_seconds, 2, 0, 30, "s", "The cost of hitting a trap or an obstacle, when looking ahead.")
NUMBER(held_up_seconds, 5, 0, 60, "s", "How long looking ahead expects a slower racer that it does not pass to go on holding us up.")
NUMBER(cover_lane, 0.6f, 0, 1, "share", "How far towards the inside lane `ahead.cover` moves.")
NUMBER(blocking_chance, 0.7f, 0, 1, "chance", "When looking ahead, the assumed chance that a pursuer stays behind while we block it.")
NUMBER(tow_gain, 0, 0, 1, "share", "The fraction of the top speed that looking ahead expects a slipstream to add. Unless a file sets it, it is the game's `slipstream_gain`.")
NUMBER(tow_lengths, 10, 0, 100, "lengths", "How far behind a racer looking ahead expects a slipstream. Unless a file sets it, it is the game's `slipstream_lengths`.")
NUMBER(side_lane_cost, 0, 0, 1, "s/s", "The time that looking ahead expects to lose for each second in a side lane, beyond its longer or slower path. Unless a file sets it, it is the game's `side_lane_cost`.")
NUMBER(gain_bucket, 0, 0, 10, "s", "Looking ahead rounds its gains to this, so that a merely good option can tie with the best. 0 leaves them exact.")
NUMBER(drift_rollouts, 24, 0, 256, "rollouts", "The plans that are tried at each decision, for a vehicle whose drifts are planned. At 0 none is made.")

/* Control */
NUMBER(steering_gain, 1, 0.25f, 2, "factor", "Scales how quickly the racer closes on its lane. More is sharper, and may weave.")
NUMBER(slip_allowance, 1, 0.25f, 8, "factor", "Scales the slip angle that the racer allows before it countersteers and eases the pedals.")
NUMBER(anti_lock_slip, 0.15f, 0.01f, 1, "share", "The `wheel_lock` that anti-lock braking (ABS) holds on a straight. It holds two thirds of that in a turn.")
NUMBER(traction_slip, 0.15f, 0.01f, 10, "share", "The `wheel_spin` that traction control holds on a straight. It holds about half of that in a turn.")
/* clang-format on */
