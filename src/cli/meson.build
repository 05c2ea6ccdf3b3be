# The tool is declared at the top level, so that it is built as build/kartwit.
cli_sources = files('call.c', 'help.c', 'main.c', 'output.c')
cli_sources += files('check.c')
cli_sources += files('plan.c')
cli_sources += files('tracks.c')
cli_sources += files('line.c')
