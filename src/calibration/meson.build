library_sources += files(
  'calibration.c',
  'corners.c',
  'limits.c',
)
