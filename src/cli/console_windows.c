/* The C library writes to a console one byte at a time, and a console garbles a character that comes in
 * pieces. So both streams go into one pipe, which keeps their order, and a thread passes on whole characters.
 * The console's code page, which outlives the program, is left as it is. */
#include "cli/console_windows.h"

#include "cli/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    PIPE_BYTES = 4096
};

static HANDLE console, pipe_end, thread;
static bool takes_stdout, takes_stderr;

/* How many bytes at the end belong to a character that is not yet whole. */
static DWORD unfinished_bytes(const char *bytes, DWORD count) {
    for (DWORD back = 1; back < 4 && back <= count; back++) {
        unsigned char byte = (unsigned char)bytes[count - back];
        if ((byte & 0xc0) != 0x80) {
            DWORD length = 1 + (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
            return back < length ? back : 0;
        }
    }
    return 0;
}

static DWORD WINAPI show_text(void *unused) {
    (void)unused;
    char bytes[PIPE_BYTES];
    wchar_t wide[PIPE_BYTES];
    DWORD held = 0, count;
    while (ReadFile(pipe_end, bytes + held, PIPE_BYTES - held, &count, NULL)) {
        held += count;
        DWORD whole = held - unfinished_bytes(bytes, held);
        int length = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)whole, wide, PIPE_BYTES);
        WriteConsoleW(console, wide, (DWORD)length, &count, NULL);
        held -= whole;
        memmove(bytes, bytes + whole, held);
    }
    return 0;
}

/* The thread ends once it has emptied a pipe that nobody writes to. */
static void finish(void) {
    if (takes_stdout)
        (void)fclose(stdout);
    if (takes_stderr)
        (void)fclose(stderr);
    WaitForSingleObject(thread, INFINITE);
}

static bool is_console(FILE *stream) {
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

static bool take_over(FILE *stream, int descriptor) {
    if (!is_console(stream) || _dup2(descriptor, _fileno(stream)) != 0)
        return false;
    (void)setvbuf(stream, NULL, _IONBF, 0);
    return true;
}

void cli_console_begin(void) {
    int ends[2];
    if (!(is_console(stdout) || is_console(stderr)) || _pipe(ends, PIPE_BYTES, _O_BINARY) != 0)
        return;
    console = (HANDLE)_get_osfhandle(_dup(_fileno(is_console(stdout) ? stdout : stderr)));
    pipe_end = (HANDLE)_get_osfhandle(ends[0]);
    thread = CreateThread(NULL, 0, show_text, NULL, 0, NULL);
    if (thread) {
        takes_stdout = take_over(stdout, ends[1]);
        takes_stderr = take_over(stderr, ends[1]);
        (void)atexit(finish);
    }
    (void)_close(ends[1]);
}

bool cli_is_terminal(FILE *stream) {
    return (stream == stdout && takes_stdout) || (stream == stderr && takes_stderr);
}
