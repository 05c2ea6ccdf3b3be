/* A behaviour's `settings`: the numbers that tune a driver's senses, reflexes and control. */
#ifndef KWIT_PERCEIVE_SETTINGS_H
#define KWIT_PERCEIVE_SETTINGS_H

#include "utility/run/blackboard.h"
#include "world/world.h"

/* A side of the road, as files name it. Each list of choices starts with these four, and may go on with its
 * own from KWIT_SIDE_ANY. */
typedef enum kwit_side_choice {
    KWIT_SIDE_LEFT,
    KWIT_SIDE_RIGHT,
    KWIT_SIDE_INSIDE,
    KWIT_SIDE_OUTSIDE,
    KWIT_SIDE_ANY,
} kwit_side_choice;

extern const char *const kwit_reflex_sides[];

/* A flag is 0 or 1, and a choice is its index; both may come from a node, so they are floats too. */
typedef struct kwit_settings {
#define NUMBER(name, ...) float name;
#define FLAG(name, ...) float name;
#define CHOICE(name, ...) float name;
#include "perceive/settings.inc"
#undef NUMBER
#undef FLAG
#undef CHOICE
} kwit_settings;

/* Of kwit_argument_row, for the vocabulary. */
kwit_table kwit_settings_table(void);

/* For a driver that has not decided yet: the defaults, but it notices no trap and does not look ahead. */
kwit_settings kwit_settings_initial(void);
/* As the racer's latest decision scored them. */
void kwit_settings_read(kwit_settings *settings, kwit_blackboard blackboard, const kwit_world *world);

/* Whether each is within its bounds. For data from outside. */
bool kwit_settings_valid(const kwit_settings *settings);

/* One of them for a racer that may never have decided, as on rails: the file's own value if it is a number or
 * a parameter, and otherwise the one in `settings`. `member` is the setting's offset in that struct. */
float kwit_setting_now(const kwit_settings *settings, kwit_blackboard blackboard, size_t member);

static inline bool kwit_is_on(float flag) {
    return flag > 0.5f;
}

#endif
