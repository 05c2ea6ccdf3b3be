/* Behaviours as a release with other built-in files would load them. */
#ifndef KWIT_TESTS_SHIPPED_H
#define KWIT_TESTS_SHIPPED_H

#include "utility/vocabulary.h"

#include <stdio.h>
#include <string.h>

/* The game's file `own`, where the one built-in file is `shipped`. NULL after printing why not. */
static inline kwit_behaviour *load_on_shipped(const kwit_vocabulary *vocabulary, const char *name,
                                              const char *shipped, const char *own) {
    const kwit_builtin builtins[] = {{name, shipped, strlen(shipped)}, {0}};
    kwit_error error;
    kwit_loader loader = kwit_loader_begin(NULL, &error);
    loader.builtins = builtins;
    kwit_behaviour *behaviour =
        kwit_behaviour_build(&loader, vocabulary, &(kwit_layer){"own.yaml", own, strlen(own)}, 1);
    if (kwit_loader_end(&loader) != KWIT_OK)
        fprintf(stderr, "%s\n", error.text);
    return behaviour;
}

#endif
