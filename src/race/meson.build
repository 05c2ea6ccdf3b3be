library_sources += custom_target(input: shipped_behaviours, output: 'kwit_shipped_behaviours.c', command: embed_command)
library_sources += files('exchange.c', 'props.c', 'race.c', 'racers.c', 'tick.c')
library_sources += files('draw.c', 'outline.c', 'record.c')
