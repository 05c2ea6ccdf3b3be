/* XML through expat, with places for diagnostics. */
#include "cli/import/xml.h"

#include "base/number.h"
#include "cli/import/lax_xml.h"

#include <expat.h>
#include <math.h>
#include <string.h>

#define LARGEST 1e8 /* any number in a track's files */

enum {
    MOST_DEPTH = 64,
    MOST_MARKS = 1000000,
    TEXT_BYTES = 256,
};

typedef struct reader {
    XML_Parser parser;
    kwit_loader *loader;
    const kwit_file *file;
    const cli_xml_format *format;
    void *user;
    int depth;
    bool failed, finished;
    char text[TEXT_BYTES];
    size_t text_length;
} reader;

static kwit_origin here(const reader *in) {
    return (kwit_origin){in->file, (int32_t)XML_GetCurrentLineNumber(in->parser),
                         (int32_t)XML_GetCurrentColumnNumber(in->parser) + 1};
}

static void stop(reader *in) {
    in->failed = true;
    XML_StopParser(in->parser, XML_FALSE);
}

static void on_start(void *user, const char *name, const char **attributes) {
    reader *in = user;
    cli_element element = {in->loader, name, attributes, in->depth++, here(in)};
    in->text_length = 0;
    if (element.depth == 0 && strcmp(name, in->format->root) != 0) {
        kwit_fail(in->loader, KWIT_BAD_FILE, element.at, "the root is <%s>; this file should start with <%s>",
                  name, in->format->root);
    } else if (element.depth > MOST_DEPTH) {
        kwit_fail(in->loader, KWIT_OVER_LIMIT, element.at, "elements nest over %d deep; flatten them",
                  MOST_DEPTH);
    } else if (in->format->visit(in->user, &element)) {
        return;
    }
    stop(in);
}

static void on_text(void *user, const char *text, int length) {
    reader *in = user;
    for (int i = 0; i < length && in->text_length + 1 < TEXT_BYTES; i++) {
        if (in->text_length > 0 || (unsigned char)text[i] > ' ') {
            in->text[in->text_length++] = text[i];
        }
    }
}

static void on_end(void *user, const char *name) {
    reader *in = user;
    in->depth--;
    while (in->text_length > 0 && (unsigned char)in->text[in->text_length - 1] <= ' ') {
        in->text_length--;
    }
    in->text[in->text_length] = '\0';
    in->text_length = 0;
    if (in->format->leave && !in->failed) {
        cli_element element = {in->loader, name, (const char *[]){NULL}, in->depth, here(in)};
        if (!in->format->leave(in->user, &element, in->text)) {
            stop(in);
        }
    }
    if (in->depth == 0 && in->format->lax) {
        in->finished = true;
        XML_StopParser(in->parser, XML_FALSE);
    }
}

/* Entities can expand without bound, and no track uses them. */
static void on_doctype(void *user, const char *name, const char *system, const char *public, int has_subset) {
    reader *in = user;
    (void)name;
    (void)system;
    (void)public;
    if (has_subset) {
        kwit_fail(in->loader, KWIT_BAD_FILE, here(in), "a DOCTYPE with declarations is not read; remove it");
        stop(in);
    }
}

/* An upper bound on the tags and attributes. expat keeps a hundred bytes or more for each new name. */
static size_t count_marks(const kwit_file *file) {
    size_t marks = 0;
    for (size_t i = 0; i < file->length; i++) {
        marks += file->text[i] == '<' || file->text[i] == '=';
    }
    return marks;
}

bool cli_xml_read(kwit_loader *loader, const kwit_file *file, const cli_xml_format *format, void *user) {
    if (!file) {
        return false;
    }
    if (count_marks(file) > MOST_MARKS) {
        return kwit_fail(loader, KWIT_OVER_LIMIT, (kwit_origin){file, 0, 0},
                         "the file has over %d tags and attributes; use fewer", MOST_MARKS);
    }
    file = format->lax ? cli_mend_xml(loader, file) : file;
    if (!file) {
        return false;
    }
    /* The loader has made the text UTF-8, whatever the file says of itself. */
    reader in = {
        .parser = XML_ParserCreate("UTF-8"), .loader = loader, .file = file, .format = format, .user = user};
    if (!in.parser) {
        return kwit_out_of_memory(loader);
    }
    XML_SetUserData(in.parser, &in);
    XML_SetElementHandler(in.parser, on_start, on_end);
    XML_SetCharacterDataHandler(in.parser, on_text);
    XML_SetStartDoctypeDeclHandler(in.parser, on_doctype);
    bool ok = XML_Parse(in.parser, file->text, (int)file->length, XML_TRUE) == XML_STATUS_OK || in.finished;
    if (!ok && !in.failed) {
        kwit_fail(loader, KWIT_BAD_FILE, here(&in),
                  "this is not well-formed XML (%s); mend it, or export the track again",
                  XML_ErrorString(XML_GetErrorCode(in.parser)));
    }
    XML_ParserFree(in.parser);
    return ok && !in.failed;
}

bool cli_xml_is(const cli_element *element, int depth, const char *name) {
    return element->depth == depth && strcmp(element->name, name) == 0;
}

const char *cli_xml_text(const cli_element *element, const char *attribute) {
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], attribute) == 0) {
            return pair[1];
        }
    }
    return "";
}

bool cli_xml_numbers(const cli_element *element, const char *attribute, int count, double *values) {
    const char *text = cli_xml_text(element, attribute);
    const char *next = text + strspn(text, " ");
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        size_t length = strcspn(next, " ");
        ok = kwit_parse_number(next, length, &values[i]) && fabs(values[i]) <= LARGEST;
        next += length + strspn(next + length, " ");
    }
    return (ok && !*next) ||
           kwit_fail(element->loader, KWIT_BAD_FILE, element->at,
                     "%s=\"%.60s\" of <%s> is not %s; correct it", attribute, text, element->name,
                     count == 1 ? "a number" : "three numbers apart by spaces");
}
