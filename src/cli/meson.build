# The tool is declared at the top level, so that it is built as build/kartwit.
cli_sources = files('call.c', 'help.c', 'main.c', 'output.c')
cli_sources += files('check.c')
cli_sources += files('plan.c')
cli_sources += files('tracks.c')
cli_sources += files('line.c')
cli_sources += files('supertuxkart.c', 'track.c', 'track_review.c', 'track_svg.c', 'track_yaml.c', 'xml.c')
cli_sources += files('pool.c', 'race.c', 'race_results.c')
cli_sources += files('compare.c', 'comparison.c')
cli_sources += files('recording.c', 'watch.c', 'dump_reader.c', 'inspect.c', 'export.c') + inspector_sources
cli_sources += files('stage.c', 'replay.c', 'explain.c', 'explanation.c', 'by_hand.c', 'why_not.c')
cli_sources += files('score.c')
cli_sources += files('learn.c')
cli_sources += files('bench.c')
