/* Runs during the build: writes files as a C table of kwit_builtin, each under its base name.
 * Usage: embed SYMBOL.c FILE... */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    BYTES_PER_LINE = 24
};

static const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

/* An array of numbers, since compilers limit the length of a string. */
static bool write_array(FILE *out, const char *path, int index) {
    FILE *in = fopen(path, "rb");
    if (!in)
        return false;
    fprintf(out, "static const unsigned char FILE_%d[] = {", index);
    for (int c, count = 0; (c = getc(in)) != EOF; count++)
        fprintf(out, "%s%d,", count % BYTES_PER_LINE == 0 ? "\n" : "", c);
    fprintf(out, "0};\n\n");
    bool ok = !ferror(in);
    return fclose(in) == 0 && ok;
}

int main(int argc, char **argv) {
    FILE *out = argc >= 2 ? fopen(argv[1], "wb") : NULL;
    if (!out) {
        fprintf(stderr, "usage: embed SYMBOL.c FILE..., with an output that can be written\n");
        return 2;
    }
    fprintf(out, "/* Made by src/embed. */\n#include \"base/loader.h\"\n\n");
    bool ok = true;
    for (int i = 2; i < argc; i++) {
        if (!write_array(out, argv[i], i)) {
            perror(argv[i]);
            ok = false;
        }
    }
    const char *symbol = base_name(argv[1]);
    fprintf(out, "const kwit_builtin %.*s[] = {\n", (int)strcspn(symbol, "."), symbol);
    for (int i = 2; i < argc; i++)
        fprintf(out, "    {\"%s\", (const char *)FILE_%d, sizeof FILE_%d - 1},\n", base_name(argv[i]), i, i);
    fprintf(out, "    {NULL, NULL, 0},\n};\n");
    ok &= !ferror(out);
    return fclose(out) == 0 && ok ? 0 : 1;
}
