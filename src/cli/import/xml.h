/* The elements of an XML file, one call each. */
#ifndef KWIT_CLI_IMPORT_XML_H
#define KWIT_CLI_IMPORT_XML_H

#include "base/loader.h"

typedef struct cli_element {
    kwit_loader *loader;
    const char *name;
    const char **attributes; /* names and values in turn, ending with NULL */
    int depth;               /* 0 for the root */
    kwit_origin at;
} cli_element;

typedef struct cli_xml_format {
    const char *root;
    bool (*visit)(void *user, const cli_element *element);
    /* May be NULL. Called at an element's end, with no attributes, and the start of the text since the last
     * tag, trimmed. */
    bool (*leave)(void *user, const cli_element *element, const char *text);
    bool lax; /* take what SuperTuxKart takes, which includes anything after the root */
} cli_xml_format;

/* Calls the format's functions for each element until one returns false. Returns false after a fault has been
 * reported, here or by them, and silently for a NULL file. */
bool cli_xml_read(kwit_loader *loader, const kwit_file *file, const cli_xml_format *format, void *user);

bool cli_xml_is(const cli_element *element, int depth, const char *name);
/* "" when it is absent. */
const char *cli_xml_text(const cli_element *element, const char *attribute);
/* Exactly `count` numbers, separated by spaces. False after reporting why not. */
bool cli_xml_numbers(const cli_element *element, const char *attribute, int count, double *values);

#endif
