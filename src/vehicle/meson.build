library_sources += files(
  'file.c',
  'limits.c',
  'presets.c',
  'vehicle.c',
)
