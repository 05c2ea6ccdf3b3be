/* Loading the behaviour whose files a command's operands name, bases first. */
#ifndef KWIT_STUDIO_ENGINE_LAYERS_H
#define KWIT_STUDIO_ENGINE_LAYERS_H

#include "cli/cli.h"
#include "utility/tree.h"

typedef struct studio_layers {
    kwit_loader loader;
    kwit_layer layers[KWIT_MOST_LAYERS];
    int32_t count;
    bool racing;
} studio_layers;

/* Without --racing, the behaviour has no built-in inputs or files. End `loader` afterwards. */
void studio_layers_begin(studio_layers *layers, const cli_call *call);
/* NULL after printing each fault. */
kwit_behaviour *studio_layers_build(studio_layers *layers);

#endif
