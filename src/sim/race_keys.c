/* The words of race files. */
#include "sim/race_keys.h"

const char *const sim_role_names[] = {"usual", "player", "free", NULL};
const char *const sim_item_kind_names[] = {"shot", "trap", "shield", "boost", "strike", NULL};
const char *const sim_item_hits_names[] = {"nearby", "all_ahead", "leader", NULL};

/* clang-format off */
const kwit_key sim_race_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"track", "text", "A track's file or folder, or the name of a shipped or generated track."},
    {"vehicle", "text", "The vehicle file of racers that have none of their own."},
    {"laps", "constant", "How many laps; 3 by default."},
    {"seed", "constant", "The random seed, a whole number; 1 by default."},
    {"items", "items", "`false` for no item boxes, or a map from names to the race's own items and to changes of the stock ones."},
    {"item_slots", "constant", "How many items a kart can carry, from 1 to 4; 2 by default."},
    {"meters", "{meter", "Tanks that every racer has, such as nitro, by name. Each has a button of the same name."},
    {"inputs", "{timeline", "Values of the game's own inputs, for every racer. Each is one value, or a list of [seconds, value]."},
    {"reverse", "flag", "Race the track the other way."},
    {"racers", "[racer", "The field, in grid order."},
    {"obstacles", "[obstacle", "Solid posts on the track."},
    {"director", "value", "`true` for the shipped rubber band, or a director's file."},
    {"rolling_start", "flag", "Roll up to the line in formation."},
    {0},
};

#define NAME_KEY {"name", "text", "Its name in results and dumps."}
#define TEAM_KEY {"team", "constant", "Racers with the same number are team-mates; 0 is no team."}
#define TEAM_RANK_KEY {"team_rank", "constant", "1, the default, for its team's leader, 2 for the second driver, and so on."}
#define ROLE_KEY {"role", "role", "`player` stands in for a person, to the bots and the director. The director ignores a `free` racer."}
#define INPUTS_KEY {"inputs", "{timeline", "Values of the game's own inputs for this racer, over those of the race."}
#define GHOST_KEY {"ghost", "text", "A recorded lap to replay. It touches nobody unless its role is `player`."}

const kwit_key sim_racer_keys[] = {
    {"behaviour", "text", "Its behaviour file; racer.yaml by default."},
    {"vehicle", "text", "Its vehicle file."},
    {"style", "text", "A style file, to drive like the person that it was learnt from."},
    {"start", "start", "Where it starts, at rest, in place of its slot on the grid."},
    NAME_KEY,
    TEAM_KEY,
    TEAM_RANK_KEY,
    {"params", "{constant", "Values for the behaviour's parameters."},
    {"calibrate", "flag", "Learn the vehicle's limits while driving."},
    GHOST_KEY,
    ROLE_KEY,
    {"items", "[text", "The items that it starts with."},
    {"meters", "{constant", "The amount that it starts with in each meter."},
    INPUTS_KEY,
    {0},
};

/* The part of a racer's keys that a recorded lap may have. */
const kwit_key sim_ghost_keys[] = {GHOST_KEY, NAME_KEY, TEAM_KEY, TEAM_RANK_KEY, ROLE_KEY, INPUTS_KEY, {0}};

#define AT_KEY {"at", "[constant", "[x, y] in metres on the nearest road, or [x, y, z] to pick a level."}

const kwit_key sim_start_keys[] = {
    AT_KEY,
    {"heading", "constant", "Degrees anticlockwise from +x; along the road by default."},
    {0},
};

const kwit_key sim_obstacle_keys[] = {
    AT_KEY,
    {"radius", "constant", "Its radius in metres."},
    {0},
};

const kwit_key sim_item_keys[] = {
    {"kind", "item_kind", "What it is, which gives the defaults of the other keys. A new item must have one."},
    {"role", "text", "The word by which behaviours know it."},
    {"odds", "constant+", "Its weight in a box: one number, or several that are spread from the leader to the last racer."},
    {"charges", "constant", "How many times it can be used."},
    {"hits", "item_hits", "Whom a shot or a strike hits."},
    {"seconds", "constant", "How long it flies, lies or lasts."},
    {"speed", "constant", "A shot's speed, in top speeds."},
    {"homing", "flag", "A shot follows the road to the nearest rival."},
    {"radius", "constant", "The kart lengths within which it hits."},
    {"boost", "constant", "A boost's factor on the top speed."},
    {"backwards", "flag", "A shot can be sent backwards."},
    {"backwards_as", "text", "An item, listed before this one, that it becomes when it is sent backwards."},
    {"hold", "flag", "It can be trailed behind the kart, to stop one shot."},
    {"speed_kept", "constant", "The share of its speed that a victim keeps."},
    {"spin", "constant", "The seconds for which a victim has no control."},
    {"slow", "constant", "The factor on a victim's top speed, for `slow_seconds`."},
    {"slow_seconds", "constant", "How long a victim is slowed."},
    {0},
};

const kwit_key sim_meter_keys[] = {
    {"role", "text", "`boost` by default. A `shield` stops hits while it is spent. Any other word is for your behaviours."},
    {"capacity", "constant", "The amount in a full one; 3 by default."},
    {"start", "constant", "The amount at the start; full by default."},
    {"drain", "constant", "The amount spent in each second; 1 by default."},
    {"least", "constant", "The amount without which the button does not start it."},
    {"boost", "constant", "The factor on the top speed while it is spent."},
    {"acceleration", "constant", "The factor on the engine while it is spent."},
    {"linger", "constant", "The seconds for which the effect outlasts the button."},
    {"refill", "constant", "The amount that comes back in each second that it is not spent."},
    {"drift_refill", "constant", "The amount that each second of a drift adds."},
    {"pickups", "{constant", "The amount that each spot with a tag adds, by tag."},
    {0},
};
/* clang-format on */
