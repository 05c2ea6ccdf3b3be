/* Tells a director's file from a behaviour's, since either may hold nothing but `extends` and `params`. */
#ifndef KWIT_CLI_DIRECTOR_KIND_H
#define KWIT_CLI_DIRECTOR_KIND_H

#include "base/loader.h"

/* Whether the file, or one that it extends, has a key that only a director has. These report nothing. */
bool cli_is_director(const kwit_host *host, const kwit_file *file);
bool cli_is_director_path(const kwit_host *host, const char *path);

#endif
