/* Reads a SuperTuxKart track folder. */
#ifndef KWIT_CLI_IMPORT_SUPERTUXKART_H
#define KWIT_CLI_IMPORT_SUPERTUXKART_H

#include "track/source.h"

/* Whether a path is a folder, or one of the XML files by which a SuperTuxKart track may also be named. */
bool cli_is_supertuxkart(const char *path);
/* Returns false after reporting why. */
bool cli_read_supertuxkart(kwit_loader *loader, const char *path, kwit_source *source);

#endif
