library_sources += files(
  'forecast.c',
  'gates.c',
  'items.c',
  'lanes.c',
  'lookahead.c',
  'progress.c',
  'rollout.c',
  'scenario.c',
  'targets.c',
  'view.c',
)
