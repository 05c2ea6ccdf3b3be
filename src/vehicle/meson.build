library_sources += files(
  'file.c',
  'limits.c',
  'vehicle.c',
)
