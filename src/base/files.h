/* The library's one way into the file system. */
#ifndef KWIT_BASE_FILES_H
#define KWIT_BASE_FILES_H

#include <stdio.h>

/* Opens the file at a UTF-8 path, to read its bytes. NULL with errno set. */
FILE *kwit_open_file(const char *path);

#endif
