library_sources += files(
  'branches.c',
  'events.c',
  'hazards.c',
  'items.c',
  'lookahead.c',
  'meters.c',
  'rivals.c',
  'road.c',
  'self.c',
  'sense.c',
)
