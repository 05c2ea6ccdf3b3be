/* The tool's readers that the engine goes without: zlib and expat. The browser unpacks a gzipped dump, and
 * the tool converts a track that is in XML. */
#include "cli/import/gpx.h"
#include "cli/import/supertuxkart.h"

#include <errno.h>
#include <stdio.h>
#include <zlib.h>

#define CONVERT_IT                                                                                           \
    "the studio cannot read a track in XML; convert it with 'kartwit track FILE --yaml OUT.yaml'"

gzFile gzopen(const char *path, const char *mode) {
    return (gzFile)fopen(path, mode);
}

gzFile gzdopen(int descriptor, const char *mode) {
    (void)descriptor;
    (void)mode;
    errno = EBADF;
    return NULL;
}

int gzread(gzFile file, voidp buffer, unsigned length) {
    size_t got = fread(buffer, 1, length, (FILE *)file);
    return ferror((FILE *)file) ? -1 : (int)got;
}

const char *gzerror(gzFile file, int *cause) {
    (void)file;
    *cause = Z_ERRNO;
    return "";
}

int gzclose(gzFile file) {
    return fclose((FILE *)file);
}

bool cli_is_gpx(const kwit_file *file) {
    return kwit_has_extension(file->path, ".gpx");
}

bool cli_gpx_read(kwit_loader *loader, const kwit_file *file, cli_gpx *gpx) {
    (void)gpx;
    return kwit_fail(loader, KWIT_BAD_FILE, (kwit_origin){file, 0, 0}, CONVERT_IT);
}

bool cli_is_supertuxkart(const char *path) {
    return kwit_has_extension(path, ".xml");
}

bool cli_read_supertuxkart(kwit_loader *loader, const char *path, kwit_source *source) {
    const kwit_file whole = {.path = path, .text = ""};
    (void)source;
    return kwit_fail(loader, KWIT_BAD_FILE, (kwit_origin){&whole, 0, 0}, CONVERT_IT);
}
