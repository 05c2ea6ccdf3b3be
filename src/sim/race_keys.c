/* The words of race files. */
#include "sim/race_keys.h"

const char *const sim_role_names[] = {"usual", "player", "free", NULL};

/* clang-format off */
const kwit_key sim_race_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"track", "text", "A track's file or folder, or the name of a shipped or generated track."},
    {"vehicle", "text", "The vehicle file of racers that have none of their own."},
    {"laps", "constant", "How many laps; 3 by default."},
    {"seed", "constant", "The random seed, a whole number; 1 by default."},
    {"items", "flag", "Whether there are item boxes; true by default."},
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
    {0},
};

/* The part of a racer's keys that a recorded lap may have. */
const kwit_key sim_ghost_keys[] = {GHOST_KEY, NAME_KEY, TEAM_KEY, TEAM_RANK_KEY, ROLE_KEY, {0}};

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
/* clang-format on */
