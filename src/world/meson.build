library_sources += files(
  'body.c',
  'order.c',
  'rolling_start.c',
  'world.c',
)
