#include "studio/engine/layers.h"

#include "race/vocabulary.h"
#include "studio/engine/bridge.h"

#include <stdlib.h>
#include <string.h>

extern const kwit_builtin kwit_shipped_behaviours[];

/* A dump holds the built-in files of the release that wrote it. The page has those, and they come first. */
static const kwit_builtin *gather_builtins(studio_layers *layers) {
    kwit_loader *loader = &layers->loader;
    size_t shipped = 0, count = 0, prefix = strlen(KWIT_BUILTIN_FOLDER);
    while (kwit_shipped_behaviours[shipped].name)
        shipped++;
    kwit_builtin *all =
        kwit_loader_take(loader, &loader->scratch, shipped + KWIT_MOST_LAYERS + 1, sizeof *all);
    if (!all)
        return NULL;
    for (int32_t i = 0; i < layers->count; i++) {
        const char *path = layers->layers[i].path;
        size_t length = 0;
        char *text =
            strncmp(path, KWIT_BUILTIN_FOLDER, prefix) == 0 ? studio_read(path, strlen(path), &length) : NULL;
        char *kept = text ? kwit_loader_take(loader, &loader->scratch, length + 1, 1) : NULL;
        if (kept)
            all[count++] = (kwit_builtin){path + prefix, memcpy(kept, text, length), length};
        free(text);
    }
    memcpy(all + count, kwit_shipped_behaviours, shipped * sizeof *all);
    return all;
}

static void print_error(void *user, const kwit_error *diagnostic) {
    (void)user;
    if (diagnostic->status != KWIT_OK)
        fprintf(stderr, "%s\n", diagnostic->text);
}

void studio_layers_begin(studio_layers *layers, const cli_call *call) {
    kwit_host host = call->host;
    host.report = print_error;
    *layers = (studio_layers){.loader = kwit_loader_begin(&host, NULL),
                              .count = kwit_mini(call->operand_count, KWIT_MOST_LAYERS),
                              .racing = cli_flag(call, "--racing")};
    for (int32_t i = 0; i < layers->count; i++)
        layers->layers[i].path = call->operands[i];
    if (layers->racing)
        layers->loader.builtins = gather_builtins(layers);
}

kwit_behaviour *studio_layers_build(studio_layers *layers) {
    kwit_vocabulary vocabulary = kwit_racing_vocabulary();
    return kwit_behaviour_build(&layers->loader, layers->racing ? &vocabulary : NULL, layers->layers,
                                layers->count);
}
