#include "race/director_keys.h"

const char *const kwit_focus_names[] = {"span", "leader", "nearest", NULL};

/* clang-format off */
const kwit_key kwit_director_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"extends", "text", "A director's file that this one changes."},
    {"params", "{constant", "Named numbers. `$name` stands for one wherever a number goes."},
    {"players", "focus", "Which player a racer is measured against, when there are several."},
    {"dead_zone", "number", "Seconds either side of the player in which a racer is left alone."},
    {"smoothing", "number", "Seconds in which a factor moves about two thirds of the way to a new value."},
    {"ahead", "band", "The factors for a racer that is ahead of the player."},
    {"behind", "band", "The factors for a racer that is behind the player."},
    {"trailing_player", "trailing_player", "Help for a player who is behind the leading player."},
    {"fade", "response", "The director's strength, by the share of the race that has been run."},
    {"script", "script", "Where in the field the player should be, as the race goes on."},
    {0},
};

#define POWER_KEY {"power", "response", "The factor on the engine, by the seconds beyond the dead zone."}

const kwit_key kwit_band_keys[] = {
    {"skill", "response", "The factor on the pace, by the seconds beyond the dead zone."},
    POWER_KEY,
    {0},
};

const kwit_key kwit_trailing_player_keys[] = {POWER_KEY, {0}};

const kwit_key kwit_script_keys[] = {
    {"spread", "number", "Seconds from the first racer to the last."},
    {"place", "response", "The share of the field that should be ahead of the player, by the share of the race."},
    {0},
};

const kwit_key kwit_response_keys[] = {
    {"range", "pair", "The inputs that count as 0 and as 1."},
    {"curve", "curve", "The shape between them; linear by default."},
    {"to", "pair", "What 0 and 1 become."},
    {0},
};
/* clang-format on */
