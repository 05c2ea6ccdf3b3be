#include "base/files.h"

#ifdef _WIN32

#include "base/loader.h"

#include <errno.h>
#include <wchar.h>

/* Declared here because the macros of windows.h would reach every later file of the amalgamation. */
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned page, unsigned long flags, const char *text,
                                                        int bytes, wchar_t *out, int capacity);
__declspec(dllimport) unsigned long __stdcall GetFileAttributesW(const wchar_t *path);

#define UTF8_CODE_PAGE 65001u
#define REFUSE_BAD_TEXT 0x8ul
#define FOLDER_ATTRIBUTE 0x10ul
#define NO_ATTRIBUTES 0xfffffffful

/* fopen would take the path in the game's code page, which is seldom UTF-8. */
FILE *kwit_open_file(const char *path) {
    wchar_t wide[2 * KWIT_MAX_PATH_BYTES + 1]; /* a file's folder, and a path that it names */
    /* A path that is not UTF-8 comes from a game written for 1.0.0, which took that code page. */
    if (!MultiByteToWideChar(UTF8_CODE_PAGE, REFUSE_BAD_TEXT, path, -1, wide, (int)KWIT_COUNT(wide)))
        return fopen(path, "rb");
    unsigned long attributes = GetFileAttributesW(wide);
    if (attributes != NO_ATTRIBUTES && attributes & FOLDER_ATTRIBUTE) {
        errno = EISDIR;
        return NULL;
    }
    return _wfopen(wide, L"rb");
}

#else

FILE *kwit_open_file(const char *path) {
    return fopen(path, "rb");
}

#endif
