#include "text/yaml_syntax.h"

#include <string.h>

/* The first row whose text is in libyaml's context or problem wins. */
static const struct {
    const char *sign;
    bool at_context; /* the cause lies where the construct began */
    const char *message;
} CAUSES[] = {
    {" tag", true, KWIT_YAML_TAG_ADVICE},
    {"a tab character", false, "a tab cannot indent YAML; use spaces"},
    {"flow sequence", true, "this [ is not closed, or a comma is missing in it; add the ] or the comma"},
    {"flow mapping", true, "this { is not closed, or a comma is missing in it; add the } or the comma"},
    {"invalid Unicode character escape", false,
     "YAML has no escapes for halves of a character, which JSON writes for an emoji; type the character "
     "itself, or write it whole, as in \\U0001F600"},
    {"escape", false, "a backslash starts an escape inside double quotes; use single quotes, or / in a path"},
    {"hexdecimal", false,
     "a backslash starts an escape inside double quotes; use single quotes, or / in a path"},
    {"quoted scalar", true, "this quote is not closed; add the closing quote"},
    {"simple key", true, "expected 'key: value'; add the colon and a space, or indent the line"},
    {"mapping values", false,
     "a key cannot start here; check this line's indentation and the colon of the line above, or quote the "
     "text"},
    {"block sequence entries", false,
     "a list cannot start here; put the - on a line of its own, or write [a, b]"},
    {"block mapping", false,
     "this does not line up with the keys above it; check the indentation and the brackets"},
    {"block collection", false, "this does not line up with the - above it; check the indentation"},
    {"block scalar", true, "an unquoted > or | starts a block of text; put the value in quotes"},
    {"cannot start any token", false, "a value cannot start with this character; put it in quotes"},
    {"flow node", false, "a value is missing inside [ ] or { }; add it, or close the bracket above"},
};

static kwit_origin origin_of_offset(const kwit_file *file, size_t offset) {
    kwit_origin at = {file, 1, 1};
    for (size_t i = 0; i < offset && i < file->length; i++) {
        at.column += ((unsigned char)file->text[i] & 0xc0) != 0x80;
        if (file->text[i] == '\n')
            at = (kwit_origin){file, at.line + 1, 1};
    }
    return at;
}

/* The bytes of the character at `at` if libyaml ends a line there, and otherwise 0. */
static size_t break_length(const char *at) {
    if (*at == '\n')
        return 1;
    if (at[0] == '\xc2' && at[1] == '\x85')
        return 2;
    return at[0] == '\xe2' && at[1] == '\x80' && (at[2] == '\xa8' || at[2] == '\xa9') ? 3 : 0;
}

kwit_origin kwit_yaml_origin(kwit_yaml_cursor *cursor, yaml_mark_t mark) {
    if (mark.line < cursor->parser_line)
        *cursor = (kwit_yaml_cursor){.file = cursor->file};
    while (cursor->parser_line < mark.line) {
        const char *at = cursor->file->text + cursor->offset;
        size_t length = break_length(at);
        bool ends_line = *at == '\n' || *at == '\0'; /* libyaml ends an unfinished last line */
        cursor->parser_line += ends_line || length > 0;
        cursor->lines += ends_line;
        cursor->columns = ends_line ? 0 : cursor->columns + (((unsigned char)*at & 0xc0) != 0x80);
        cursor->offset += length > 0 ? length : *at != '\0';
    }
    return (kwit_origin){cursor->file, cursor->lines + 1, cursor->columns + (int32_t)mark.column + 1};
}

kwit_origin kwit_yaml_find_tag_directive(const kwit_file *file) {
    bool starts_line = true;
    for (const char *at = file->text; *at;) {
        if (starts_line && strncmp(at, "%TAG", 4) == 0 && (at[4] == ' ' || at[4] == '\t'))
            return origin_of_offset(file, (size_t)(at - file->text));
        size_t length = break_length(at);
        starts_line = length > 0;
        at += starts_line ? length : 1;
    }
    return KWIT_NOWHERE;
}

/* The first no-break space that is used as indentation, or as the space after a colon or a dash. */
static kwit_origin find_no_break_space(const kwit_file *file) {
    bool in_comment = false, indenting = true;
    for (const char *at = file->text; *at; at++) {
        if (!in_comment && strncmp(at, KWIT_NO_BREAK_SPACE, 2) == 0 && (indenting || at[-1] == ':'))
            return origin_of_offset(file, (size_t)(at - file->text));
        in_comment = *at != '\n' && (in_comment || *at == '#');
        indenting = *at == '\n' || (indenting && (*at == ' ' || *at == '-'));
    }
    return KWIT_NOWHERE;
}

/* A mark's index counts characters. */
static char character_at(const kwit_file *file, yaml_mark_t mark) {
    size_t seen = 0;
    for (const char *at = file->text; *at; at++)
        if (((unsigned char)*at & 0xc0) != 0x80 && seen++ == mark.index)
            return *at;
    return '\0';
}

void kwit_yaml_explain(kwit_loader *loader, const kwit_file *file, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR) {
        (void)kwit_out_of_memory(loader);
        return;
    }
    const char *problem = parser->problem ? parser->problem : "",
               *context = parser->context ? parser->context : "";
    kwit_yaml_cursor cursor = {.file = file};
    kwit_origin at = kwit_yaml_origin(&cursor, parser->problem_mark);
    char found = character_at(file, parser->problem_mark);
    kwit_origin space = find_no_break_space(file);
    const char *message = NULL;
    if (parser->error == YAML_READER_ERROR) {
        at = origin_of_offset(file, parser->problem_offset);
        message = "there is a control character here; remove it";
    } else if (strncmp(file->text, "```", 3) == 0 || found == '`') {
        at = file->text[0] == '`' ? (kwit_origin){file, 1, 1} : at;
        message = "a ` is Markdown, not YAML; remove the ``` lines, or put the value in quotes";
    } else if (space.file && space.line <= at.line) {
        at = space;
        message = KWIT_YAML_SPACE_ADVICE;
    } else if (found == '\t') {
        message = "a tab cannot indent YAML; use spaces";
    } else if (found == '!') {
        message = KWIT_YAML_TAG_ADVICE;
    }
    for (size_t i = 0; !message && i < KWIT_COUNT(CAUSES); i++) {
        if (!strstr(problem, CAUSES[i].sign) && !strstr(context, CAUSES[i].sign))
            continue;
        message = CAUSES[i].message;
        if (CAUSES[i].at_context && parser->context)
            at = kwit_yaml_origin(&cursor, parser->context_mark);
    }
    /* The cursor has been left on the line of `at`. */
    if (cursor.columns > 0 && parser->error != YAML_READER_ERROR)
        kwit_fail(loader, KWIT_BAD_FILE, at,
                  "%s, or remove the unseen line separator (such as U+2028) in column %d",
                  message ? message : "this is not valid YAML; check the line's punctuation",
                  (int)cursor.columns);
    else if (message)
        kwit_fail(loader, KWIT_BAD_FILE, at, "%s", message);
    else
        kwit_fail(loader, KWIT_BAD_FILE, at, "this is not valid YAML (%s); check the line's punctuation",
                  problem);
}
