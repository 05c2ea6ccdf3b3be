/* Every public reader behind one signature, for the fault tests and the fuzzer. */
#ifndef KWIT_TESTS_FAULTS_READERS_H
#define KWIT_TESTS_FAULTS_READERS_H

#include <kartwit/base.h>

typedef struct reader {
    const char *name;
    const char *sample; /* a small file in tests/faults/samples that uses much of the format */
    /* Reads, uses and frees. Whether the bytes were taken; if not, `error` says why. */
    bool (*read)(const void *data, size_t length, const kwit_host *host, kwit_error *error);
} reader;

/* Ends with a NULL name. */
extern const reader READERS[];

/* In snapshot.c. */
bool read_snapshot(const void *data, size_t length, const kwit_host *host, kwit_error *error);
bool read_agent(const void *data, size_t length, const kwit_host *host, kwit_error *error);

/* In race_file.c. */
bool read_race_file(const void *data, size_t length, const kwit_host *host, kwit_error *error);

/* NULL if there is none. */
const reader *find_reader(const char *name);

#endif
