library_sources += files(
  'body.c',
  'order.c',
  'world.c',
)
