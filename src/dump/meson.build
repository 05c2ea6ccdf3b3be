library_sources += files('decision.c', 'describe.c', 'dump.c', 'entries.c', 'explain.c', 'pen.c', 'tape.c')
