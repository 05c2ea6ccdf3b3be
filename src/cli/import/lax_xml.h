/* XML as SuperTuxKart takes it. */
#ifndef KWIT_CLI_IMPORT_LAX_XML_H
#define KWIT_CLI_IMPORT_LAX_XML_H

#include "base/loader.h"

/* A copy that expat accepts, with the same lines. NULL for a NULL file, or after reporting that there is no
 * memory. */
const kwit_file *cli_mend_xml(kwit_loader *loader, const kwit_file *file);

#endif
