library_sources += files(
  'calibration.c',
  'change.c',
  'corners.c',
  'learn.c',
  'limits.c',
  'new_line.c',
)
