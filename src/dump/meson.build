library_sources += files(
  'agents.c',
  'decision.c',
  'describe.c',
  'dump.c',
  'emitter.c',
  'entries.c',
  'explain.c',
  'ring.c',
)
