/* system.h for Windows. kartwit.manifest makes UTF-8 the program's code page, so the arguments, the C library
 * and the calls that end in A all use it. */
#include "cli/system.h"

#include "base/loader.h"
#include "cli/console_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define LONG_PREFIX "\\\\?\\"
#define LONG_SHARE_PREFIX "\\\\?\\UNC\\"

enum {
    TEMPORARY_DIGITS = 6,
    TEMPORARY_TRIES = 1000,
    /* A browser or a virus scanner holds a file for a moment, and meanwhile it cannot be replaced. */
    REPLACE_TRIES = 20,
    REPLACE_PAUSE = 50,   /* ms */
    CLOSING_GRACE = 4000, /* ms; Windows allows a program five seconds once its window is closed */
};

/* Windows' shells leave *.yaml for the program to expand. This asks MinGW's start-up code to do so. */
int _dowildcard = -1;

static void turn_slashes(char *path) {
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

void cli_system_begin(char **arguments) {
    for (; *arguments; arguments++)
        turn_slashes(*arguments);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    cli_console_begin();
}

/* ---- Files ---- */

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    HANDLE file = CreateFileA(path, access, SHARE_ALL, NULL, creation, flags, NULL);
    if (file == INVALID_HANDLE_VALUE)
        errno = errno_of(GetLastError());
    return file;
}

/* It asks for no access, so it gets in nobody's way. The flag lets it open a folder. */
static HANDLE open_to_ask(const char *path) {
    return open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool read_info(HANDLE file, cli_file_info *info) {
    DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        *info = (cli_file_info){.kind = type == FILE_TYPE_PIPE ? CLI_FILE_PIPE : CLI_FILE_DEVICE};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION about;
    if (!GetFileInformationByHandle(file, &about)) {
        errno = errno_of(GetLastError());
        return false;
    }
    *info = (cli_file_info){
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CLI_FILE_FOLDER : CLI_FILE_PLAIN,
        .device = about.dwVolumeSerialNumber,
        .node = join(about.nFileIndexHigh, about.nFileIndexLow),
        .size = join(about.nFileSizeHigh, about.nFileSizeLow),
        .modified = join(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
        .links = about.nNumberOfLinks,
    };
    return true;
}

bool cli_path_info(const char *path, cli_file_info *info) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool ok = read_info(file, info);
    CloseHandle(file);
    return ok;
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

bool cli_stream_info(FILE *stream, cli_file_info *info) {
    return read_info(handle_of(stream), info);
}

bool cli_is_same_name(const char *a, const char *b) {
    wchar_t wide_a[MAX_PATH], wide_b[MAX_PATH];
    return MultiByteToWideChar(CP_UTF8, 0, a, -1, wide_a, MAX_PATH) &&
           MultiByteToWideChar(CP_UTF8, 0, b, -1, wide_b, MAX_PATH) &&
           CompareStringOrdinal(wide_a, -1, wide_b, -1, TRUE) == CSTR_EQUAL;
}

char *cli_real_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char whole[KWIT_MAX_PATH_BYTES + 1], *real = whole;
    DWORD length = GetFinalPathNameByHandleA(file, whole, sizeof whole, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    /* Some virtual drives cannot answer. They have no links either, so the absolute path is the real one. */
    if ((length == 0 || length >= sizeof whole) && !_fullpath(whole, path, sizeof whole))
        return NULL;
    if (strncmp(whole, LONG_SHARE_PREFIX, strlen(LONG_SHARE_PREFIX)) == 0) {
        real += strlen(LONG_SHARE_PREFIX) - 2;
        real[0] = '\\';
    } else if (strncmp(whole, LONG_PREFIX, strlen(LONG_PREFIX)) == 0) {
        real += strlen(LONG_PREFIX);
    }
    turn_slashes(real);
    return _strdup(real);
}

char *cli_follow_links(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    return is_link ? cli_real_path(path) : _strdup(path);
}

/* The file inherits its folder's permissions. It is opened so that an interrupt can remove it while it is
 * being written. */
FILE *cli_create_temporary(char *path, const cli_file_info *old) {
    (void)old;
    char *digits = path + strlen(path) - TEMPORARY_DIGITS;
    for (unsigned long i = 0; i < TEMPORARY_TRIES; i++) {
        (void)snprintf(digits, TEMPORARY_DIGITS + 1, "%06lx", (GetCurrentProcessId() * 64 + i) & 0xffffff);
        HANDLE file = open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
        if (file != INVALID_HANDLE_VALUE)
            return _fdopen(_open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY), "wb");
        if (errno != EEXIST)
            break;
    }
    return NULL;
}

/* The file's permissions have been checked, so here "access denied" means that a program has it open. */
bool cli_replace_file(const char *from, const char *to) {
    for (int i = 0; i < REPLACE_TRIES; i++) {
        if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_COPY_ALLOWED))
            return true;
        int cause = errno_of(GetLastError());
        errno = cause == EACCES ? EBUSY : cause;
        if (errno != EBUSY)
            break;
        Sleep(REPLACE_PAUSE);
    }
    return false;
}

/* ---- Interrupts ---- */

/* Windows runs the handler on a thread of its own, which this lock holds back. */
static SRWLOCK interrupt_lock = SRWLOCK_INIT;
static cli_interrupt_handler *interrupt_handler;

static BOOL WINAPI on_console_event(DWORD event) {
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    cli_hold_interrupts();
    interrupt_handler(is_key ? SIGINT : SIGTERM);
    cli_release_interrupts();
    /* After any other event, the program is ended as soon as this returns. */
    if (!is_key)
        Sleep(CLOSING_GRACE);
    return TRUE;
}

cli_interrupt_handler *cli_catch_interrupts(cli_interrupt_handler *handler) {
    cli_hold_interrupts();
    cli_interrupt_handler *replaced = interrupt_handler;
    interrupt_handler = handler;
    cli_release_interrupts();
    if (!replaced)
        SetConsoleCtrlHandler(on_console_event, TRUE);
    return replaced;
}

void cli_hold_interrupts(void) {
    AcquireSRWLockExclusive(&interrupt_lock);
}

void cli_release_interrupts(void) {
    ReleaseSRWLockExclusive(&interrupt_lock);
}

void cli_end_by_interrupt(int number) {
    (void)number;
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

/* ---- Time ---- */

/* Windows counts tenths of a microsecond since 1601. */
int64_t cli_now(void) {
    const int64_t until_1970 = 116444736000000000;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return ((int64_t)join(now.dwHighDateTime, now.dwLowDateTime) - until_1970) * 100;
}

void cli_sleep(int32_t milliseconds) {
    Sleep((DWORD)milliseconds);
}

/* Windows counts processor time in steps of 16 ms, which is too coarse. */
double cli_stopwatch(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
