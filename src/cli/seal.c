#include "cli/seal.h"

#include "base/random.h"

#include <inttypes.h>
#include <string.h>

enum {
    LINE_BYTES = 256
};

static uint64_t hash_on(uint64_t hash, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = kwit_hash_join(hash, (unsigned char)text[i]);
    return hash;
}

static void print_seal(char line[LINE_BYTES], uint64_t hash) {
    (void)snprintf(line, LINE_BYTES,
                   "# kartwit may replace this file, unless it has been edited: %016" PRIx64 "\n", hash);
}

static bool write_and_hash(void *user, const void *data, size_t length) {
    cli_seal *seal = user;
    seal->hash = hash_on(seal->hash, data, length);
    return seal->sink.write(seal->sink.user, data, length);
}

kwit_sink cli_seal_sink(cli_seal *seal) {
    return (kwit_sink){write_and_hash, seal};
}

void cli_seal_end(const cli_seal *seal) {
    char line[LINE_BYTES];
    print_seal(line, seal->hash);
    (void)seal->sink.write(seal->sink.user, line, strlen(line));
}

bool cli_is_sealed(FILE *file) {
    char line[LINE_BYTES], wanted[LINE_BYTES];
    uint64_t hash = 0;
    bool sealed = false;
    while (fgets(line, sizeof line, file)) {
        print_seal(wanted, hash);
        sealed = strcmp(line, wanted) == 0;
        hash = hash_on(hash, line, strlen(line));
    }
    return sealed;
}
