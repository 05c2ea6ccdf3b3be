/* Shows the tool's UTF-8 on a Windows console. */
#ifndef KWIT_CLI_CONSOLE_WINDOWS_H
#define KWIT_CLI_CONSOLE_WINDOWS_H

/* Takes over standard output and standard error, where they go to a console, until the program ends. */
void cli_console_begin(void);

#endif
