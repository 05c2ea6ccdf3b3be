/* kartwit check: loads each file as the game would, and prints every error and warning. */
#include "cli/cli.h"
#include "text/yaml.h"

static int run(const cli_call *call) {
    int status = CLI_OK;
    for (int i = 0; i < call->operand_count; i++) {
        kwit_loader loader = kwit_loader_begin(&call->host, NULL);
        (void)kwit_yaml_document(&loader, kwit_loader_read(&loader, call->operands[i], KWIT_NOWHERE));
        if (kwit_loader_end(&loader) != KWIT_OK)
            status = CLI_FAILED;
    }
    return status;
}

const cli_command cli_check_command = {
    .name = "check",
    .operands = "FILE...",
    .least = 1,
    .most = -1,
    .summary = "Find the errors in kartwit's files",
    .run = run,
};
