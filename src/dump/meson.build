library_sources += files('agents.c', 'decision.c', 'describe.c', 'dump.c', 'entries.c', 'explain.c', 'pen.c', 'tape.c')
