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

static inline kwit_origin kwit_yaml_origin(const kwit_file *file, yaml_mark_t mark) {
    return (kwit_origin){file, (int32_t)mark.line + 1, (int32_t)mark.column + 1};
}

/* Reports why the parser stopped. */
void kwit_yaml_explain(kwit_loader *loader, const kwit_file *file, const yaml_parser_t *parser);

#endif
