/* The second half of a message about a name that is not known: the nearest name, or else how to add it. */
#ifndef KWIT_UTILITY_LOAD_ADVICE_H
#define KWIT_UTILITY_LOAD_ADVICE_H

#include "text/yaml.h"

/* "did you mean 'x'?" for the nearest of some names, or else `otherwise`. It lasts as long as the load. */
const char *kwit_advice(kwit_loader *loader, const char *word, const char *const *names, size_t count,
                        size_t stride, const char *otherwise);
/* The same for the keys of a map, which may be NULL. */
const char *kwit_advice_from_keys(kwit_loader *loader, const char *word, const kwit_yaml *map,
                                  const char *otherwise);

#endif
