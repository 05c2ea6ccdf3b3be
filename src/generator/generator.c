/* From a recipe to a track: tries layouts until one has room for everything that was asked for. */
#include "generator/circuit.h"

#include "base/loader.h"

#define NARROW_SHORTCUT_CHANCE 0.5f

enum {
    LAYOUTS_PER_THEME = 20000 /* after which its bends are taken not to fit together */
};

static bool add_shortcuts(gen_circuit *circuit, uint32_t features, gen_random *random) {
    if (features & (GEN_GATES | GEN_SHORTCUTS)) {
        gen_sketch_line(circuit);
    }
    if ((features & GEN_GATES) && !gen_add_shortcut(circuit, GEN_GATED, random)) {
        return false;
    }
    if (!(features & GEN_SHORTCUTS)) {
        return true;
    }
    if (!gen_add_shortcut(circuit, GEN_ROUGH, random)) {
        return false;
    }
    if (gen_chance(random, NARROW_SHORTCUT_CHANCE)) {
        (void)gen_add_shortcut(circuit, GEN_NARROW, random);
    }
    return true;
}

static bool try_theme(gen_circuit *circuit, uint32_t features, gen_random *random) {
    gen_theme theme = gen_pick_theme(random, features);
    for (int32_t i = 0; i < LAYOUTS_PER_THEME; i++) {
        if (gen_lay_out(circuit, &theme, random) &&
            (!(features & GEN_JUMPS) || gen_add_jump(circuit, random)) &&
            add_shortcuts(circuit, features, random) && gen_add_spots(circuit, random)) {
            return true;
        }
    }
    return false;
}

/* Hills come last, so that a seed has the same plan with and without them. */
static void generate(gen_circuit *circuit, gen_recipe recipe) {
    gen_random random = {.key = recipe.seed};
    while (!try_theme(circuit, recipe.features, &random)) {
    }
    circuit->run_off = gen_between(&random, 1.5f, 4.5f);
    if (recipe.features & GEN_HILLS) {
        gen_add_hills(circuit, &random);
    }
}

kwit_track *gen_create_track(gen_recipe recipe, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    gen_circuit *circuit = kwit_loader_take(&loader, &loader.scratch, 1, sizeof *circuit);
    char *text = circuit ? kwit_loader_take(&loader, &loader.scratch, GEN_MOST_TEXT, 1) : NULL;
    kwit_track *track = NULL;
    if (text) {
        generate(circuit, recipe);
        char name[GEN_NAME_BYTES];
        gen_print_name(name, recipe);
        track = kwit_track_parse(name, text, gen_write_yaml(text, circuit, recipe), host, error);
    }
    (void)kwit_loader_end(&loader);
    return track;
}
