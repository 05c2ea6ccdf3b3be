/* libyaml's syntax errors in a designer's words. */
#ifndef KWIT_TEXT_YAML_SYNTAX_H
#define KWIT_TEXT_YAML_SYNTAX_H

#include "base/loader.h"

#include <yaml.h>

#define KWIT_YAML_TAG_ADVICE                                                                                 \
    "YAML takes an unquoted ! for a tag; put the whole value in quotes, as in \"!a b\""

/* Text copied from a web page has these. */
#define KWIT_NO_BREAK_SPACE "\xc2\xa0"
#define KWIT_YAML_SPACE_ADVICE "a no-break space is not a space to YAML; type the line's spaces again"

/* libyaml also ends a line at U+0085, U+2028 and U+2029, and editors do not. This is where one of libyaml's
 * lines starts in an editor. Start it as {file}. */
typedef struct kwit_yaml_cursor {
    const kwit_file *file;
    size_t offset, parser_line;
    int32_t lines, columns; /* before it */
} kwit_yaml_cursor;

/* The place of a mark as an editor shows it. It is quick when the marks come in order. */
kwit_origin kwit_yaml_origin(kwit_yaml_cursor *cursor, yaml_mark_t mark);
/* The place of the first %TAG directive, if there is one. */
kwit_origin kwit_yaml_find_tag_directive(const kwit_file *file);

/* Reports why the parser stopped. */
void kwit_yaml_explain(kwit_loader *loader, const kwit_file *file, const yaml_parser_t *parser);

#endif
