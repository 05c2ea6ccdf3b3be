/* The built-in inputs, lists of targets, manoeuvres and settings that a racing behaviour may use. */
#ifndef KWIT_RACE_VOCABULARY_H
#define KWIT_RACE_VOCABULARY_H

#include "utility/vocabulary.h"

kwit_vocabulary kwit_racing_vocabulary(void);

#endif
