/* One line a command, in the order of the help: COMMAND(name) stands for cli_name_command. */
COMMAND(check)
COMMAND(plan)
COMMAND(line)
COMMAND(track)
COMMAND(race)
COMMAND(compare)
