/* The game's rules as numbers. Each is a time, a share, or a count of kart lengths, so that the game plays
 * the same at any scale. docs/reference-game.md gives them in words. */
#ifndef KWIT_SIM_RULES_H
#define KWIT_SIM_RULES_H

/* Driving */
#define BODY_LAG_SHARE 0.4f  /* of the steering lag, in the tyres or the hull; the rest is the wheel's */
#define MOST_POWER 2.0f      /* the largest factor that a director can put on an engine */
#define MOST_WHEEL_SPIN 0.3f /* reported when none of the engine's force reaches the road */
#define ROLLING_SLOPE 0.3f   /* tangent of the slip angle up to which a tyre rolls; at twice that it skids */
#define SLIDE_ANGLE 0.08f    /* radians that the nose can run ahead of the path when the tyres let go */
#define SLIDE_SECONDS 0.15f  /* in which it does so */
#define SCRUB_SHARE 0.3f     /* of the braking, lost when asking for twice the turn that grip allows */
#define REVERSE_SHARE 0.3f   /* of the top speed */
#define OVERSPEED_DRAG 0.25f /* share of the braking that slows a kart above its top speed */
#define ROUGH_DRAG 0.75f     /* the same on slow ground */

/* Vehicles that slide */
#define HULL_LONGEST_SPOOL 0.12f /* s that the engine lags, or the steering lag if that is less */
#define HULL_FULL_SLIP 1.5f      /* times the slip that would give all the grip if it did not round off */
#define HULL_MOST_SLIP 0.7f      /* sine of the widest angle that wheels can hold */
#define HULL_SKID_SHARE 0.8f     /* of the top speed sideways, which counts as a full slide */

/* Handbrake */
#define HANDBRAKE_GRIP 0.85f  /* factor on the sideways grip */
#define HANDBRAKE_RADIUS 0.5f /* factor on the turn radius, as the tail swings round the front wheels */
#define HANDBRAKE_SLIDE 0.6f  /* in place of SLIDE_ANGLE */
#define HANDBRAKE_BRAKE 0.3f  /* share of the braking */

/* Drift */
#define DRIFT_LEAST_STEER 0.05f /* that picks a direction */
#define DRIFT_WIDEST 0.3f       /* share of the tightest turn, which is all that steering out of it leaves */

/* Slipstream */
#define TOW_LENGTHS 10.0f
#define TOW_WIDTHS 1.0f      /* to either side */
#define TOW_LEAST_SPEED 0.5f /* share of the top speed, for both karts */
#define TOW_GAIN 0.06f       /* on the top speed */
#define TOW_RISE_SECONDS 1.0f
#define TOW_FADE_SECONDS 1.5f

/* Contact */
#define BOUNCE 0.3f         /* share of the closing speed that comes back */
#define WALL_FRICTION 0.5f  /* speed lost along a wall for each unit of the blow */
#define KART_FRICTION 0.15f /* the same between karts */
#define EPISODE_SECONDS 0.5
#define HARD_KNOCK 0.15f   /* share of the top speed; such a blow swings the nose fully, and ends a drift */
#define GLANCING_SINE 0.5f /* of the nose's angle into a wall, up to which the blow swings it along */
#define SQUARE_SINE 0.85f  /* and from which it does not */

/* Flight */
#define LIP_LENGTHS 0.25f /* how far below a road a kart can still scramble on to it */
#define FALL_LENGTHS 4.0f /* below the road, where a kart is lost */
#define FLIGHT_SECONDS 8.0f

/* Warps and rescues */
#define WARP_SECONDS 1.5f  /* held still */
#define GHOST_SECONDS 1.5f /* passing through karts after that */
#define WARP_PACE 0.6f     /* share of the top speed at which any road that a warp skips is waited out too */

/* Items */
#define BOX_RETURN_SECONDS 1.5f
#define BOX_ROW_SECONDS 0.5f      /* between two boxes for one kart, so that a row gives one item */
#define BOX_SPACING_SECONDS 12.0f /* at top speed, between the rows that the game places */
#define BOX_LENGTHS 0.45f         /* radius */
#define ITEM_GAP_SECONDS 0.3f
#define SHOT_LENGTHS 0.35f /* radius of a shell or a trap */
#define SHELL_SPEED 2.0f   /* times the top speed */
#define SHELL_SECONDS 2.5f
#define HOMING_SPEED 1.7f
#define HOMING_SECONDS 6.0f
#define HOMING_LENGTHS 10.0f /* from its target, where a homing shell stops following the road */
#define TRAP_SECONDS 60.0f
#define ARMING_SECONDS 1.0f /* before a trap can catch its owner */
#define SHIELD_SECONDS 6.0f
#define BOOST_SECONDS 2.0f
#define BOOST_FACTOR 1.3f
#define BOOST_THRUST 2.0f   /* factor on the engine during any boost */
#define STRIKE_LENGTHS 4.0f /* radius of a strike at those nearby */
#define LEADER_SHOT_SECONDS 60.0f
#define PAD_SECONDS 1.0f
#define HIT_SPEED_KEPT 0.45f
#define SPIN_SECONDS 1.2f
#define SPIN_BRAKE 0.35f
#define IMMUNE_SECONDS 1.5f /* after the spin */

/* Meters */
#define METER_CAPACITY 3.0f
#define METER_LEAST_SECONDS 0.1f /* of spending, without which the button does not start it */

/* A recorded lap that stands in for a player */
#define REJOIN_LENGTHS 10.0f /* of travel, in which it comes 63% of the way back to the recorded path */
#define REPLAY_AT_REST 0.02f /* share of the top speed below which the recording is taken to stand still */

/* A rolling start */
#define ROLLING_SECONDS 8.0f /* in formation, before the green light */
#define PACE_SHARE 0.5f      /* of the slowest kart's top speed */
#define MOST_SETBACK 0.12f   /* share of the lap that is rolled, which lowers the pace of fast vehicles */

/* The end of a race that cannot finish */
#define STALL_SECONDS 45.0       /* in which nobody has gained STALL_LENGTHS */
#define LONGEST_GATE_WAIT 3600.0 /* s that a race waits for a gate to open */
#define STALL_LENGTHS 3.0f
#define LIMIT_FACTOR 40.0 /* times the race's length at the slowest kart's top speed */

#endif
