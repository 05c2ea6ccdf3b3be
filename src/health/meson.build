library_sources += files(
  'corners.c',
  'diagnose.c',
  'figures.c',
  'monitor.c',
  'nose.c',
  'report.c',
  'speed.c',
  'steering.c',
  'surroundings.c',
  'units.c',
  'walls.c',
  'weaving.c',
)
