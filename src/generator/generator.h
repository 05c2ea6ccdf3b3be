/* The track generator: a seed gives a circuit, the same on every platform (docs/tracks.md).
 *
 *     kwit_track *track = gen_create_track((gen_recipe){.seed = 7, .features = GEN_HILLS}, NULL, &error);
 */
#ifndef KWIT_GENERATOR_GENERATOR_H
#define KWIT_GENERATOR_GENERATOR_H

#include <kartwit/track.h>

#define GEN_PREFIX "generated:" /* begins the name of a generated track */

typedef enum gen_feature {
    GEN_HILLS = 1 << 0,
    GEN_SHORTCUTS = 1 << 1,
    GEN_GATES = 1 << 2,
    GEN_JUMPS = 1 << 3,
    GEN_ALL = GEN_HILLS | GEN_SHORTCUTS | GEN_GATES | GEN_JUMPS,
    GEN_LARGE = 1 << 4, /* twice the size with the same widths, for cars */
} gen_feature;

enum {
    GEN_LARGEST_SEED = 999999999,
    GEN_NAME_BYTES = 64, /* room for any one track's name */
};

typedef struct gen_recipe {
    uint32_t seed;
    uint32_t features; /* gen_feature bits */
} gen_recipe;

/* The tracks of consecutive seeds. */
typedef struct gen_range {
    gen_recipe first;
    uint32_t count;
} gen_range;

/* Safe on any thread. Returns NULL only when memory runs out or the host is invalid. */
kwit_track *gen_create_track(gen_recipe recipe, const kwit_host *host, kwit_error *error);

/* Whether a name starts with GEN_PREFIX. */
bool gen_is_name(const char *name);
/* Reads "generated:7" or "generated:1-40+hills+jumps". Returns false with the fault in `error`. */
bool gen_parse_name(const char *name, gen_range *range, kwit_error *error);
void gen_print_name(char name[GEN_NAME_BYTES], gen_recipe recipe);

#endif
