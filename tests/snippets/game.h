/* The imaginary game around the manual's C fragments: whatever they use without declaring it. */
#include "sim/sim.h"
#include "support/check.h"

#include <kartwit/kartwit.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct game_object {
    kwit_vec3 position, forward, velocity;
    uint32_t condition;
} game_object;

extern kwit_error error;
extern kwit_host host;
extern kwit_track *track;
extern kwit_behaviour *behaviour, *stock, *easy, *expert;
extern kwit_race *race;
extern kwit_racer racer, bot, player;
extern kwit_agents *agents;
extern kwit_agent agent;
extern kwit_vehicle vehicle;
extern kwit_vec3 *points, position, forward;
extern float *widths, dt;
extern int32_t count, spot, gate;
extern float nitro_left, length, width, top_speed, speed, seconds;
extern bool counting_down, boosted, stunned;
extern kwit_sink sink;
extern game_object *car, *missile;
extern FILE *file;
extern uint32_t id;
extern struct { float hunger; } my_villager;
extern void *overlay, *pack;
extern kwit_vec3 *left, *right;
extern int32_t left_count, right_count;
extern void *level;

bool level_cast_ray(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_vec3 *at, kwit_vec3 *normal,
                    bool *is_grass);
char level_tile_at(void *user, double x, double y);
void drive(game_object *driven, float steer, float throttle, float brake);
void burn_nitro(game_object *user, float dt);
void use_item(game_object *user, int32_t slot, bool backwards);
void place_at_rest(game_object *placed, kwit_vec3 at, kwit_vec3 nose, kwit_vec3 up);
const void *find_in_pack(void *user, const char *path, size_t *length);
bool read_from_pack(void *user, const char *path, kwit_bytes *content);
void overlay_print(void *user, int32_t depth, const char *name, float score, const char *verdict);
void draw_debug_line(void *user, const kwit_vec3 *from, const kwit_vec3 *to, uint32_t colour);
void draw_debug_text(void *user, const kwit_vec3 *at, const char *text, uint32_t colour);
