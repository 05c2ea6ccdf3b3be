/* A director's `extends` and `params`, resolved before its keys are read. */
#ifndef KWIT_RACE_DIRECTOR_LAYERS_H
#define KWIT_RACE_DIRECTOR_LAYERS_H

#include "utility/load/reader.h"

/* The file laid over those that it extends, with each `$name` replaced by its value. The files and
 * the parameters are kept in the reader's behaviour. NULL after reporting a fault. */
const kwit_yaml *kwit_director_resolve(kwit_reader *r, const kwit_file *file);

#endif
